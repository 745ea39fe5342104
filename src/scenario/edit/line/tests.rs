use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::{
    scenario::{BUILT_IN, locate},
    testing::HOMEBREW,
};

fn usual() -> Vocabulary {
    Vocabulary::new(&Draft::blank(), &Draft::empty())
}

fn bearer(sheet: &str) -> Bearer {
    Bearer::of(Draft::blank().look_up(|layer| &layer.sheets, sheet).unwrap())
}

#[track_caller]
fn reads(sheet: &str, line: &str, written: &str) {
    let expected: Action = locate::options().from_str(written).unwrap();
    assert_eq!(usual().read(line, &bearer(sheet)), Ok(expected), "{line}");
}

#[test]
fn every_action_that_ships_has_a_line() {
    let texts = BUILT_IN.iter().map(|scenario| scenario.text).chain([HOMEBREW]);
    let drafts = texts.map(|text| Draft::parse("f", text, None).unwrap());
    let mut library = Draft::blank();
    library.document.actions = library.built_in().actions.clone();
    for draft in drafts.chain([library]) {
        let known = Vocabulary::new(&draft, &Draft::empty());
        for (name, action) in &draft.document.actions.0 {
            let line = write::action(action, &Bearer::default());
            let read = known.read(&line, &Bearer::default());
            let back = known.line_for(action, &Bearer::default());
            assert!(back.is_some(), "{name}: {line}\n{read:?}");
        }
    }
}

#[test]
fn one_action_reads_the_same_however_it_is_put() {
    let blade = r#"(cost: [Ivris, Any], attribute: "Body", hit_table: [
        (8, [Damage("1D6+1", Ivris)]), (17, [Damage(2, Ivris), Status("Burning", 2)])])"#;
    for line in [
        "cost Ivris Any, adjacent, Body, 8: 1D6+1 Ivris, 17: 2 Ivris, Burning 2",
        "fire + any melee 8+ 1d6 + 1 fire damage; 17+ 2 fire and burning for 2 turns",
        "1 Ivris and 1 of any type · 1m · BODY · 8：1D6＋1 Ivris | 17: 2 Ivris Burning 2.",
        "8 1d6+1 ivris, 17: 2 ivris, burning 2, cost ivris 1 die",
    ] {
        let mut read = usual().read(line, &bearer("Ember Knight")).unwrap();
        let Some(crate::scenario::format::Effect::Damage(dice, _)) =
            read.hit_table[0].1.first_mut()
        else {
            panic!("{line}: {read:?}")
        };
        dice.0 = dice.0.parse::<crate::dice::DiceExpr>().unwrap().to_string();
        assert_eq!(read, locate::options().from_str(blade).unwrap(), "{line}");
    }
}

#[test]
fn what_is_left_out_follows_the_bearer() {
    reads(
        "Mire Brute",
        "2d6",
        r#"(timeslots: 1, attribute: "Body", hit_table: [(10, [Damage("2D6", Physical)])])"#,
    );
    reads(
        "Tide Mender",
        "4 m, heal 1d6",
        r#"(cost: [Any, Any], range: 4, targets: Ally, attribute: "Mind", hit_table: [(10, [Heal("1D6")])])"#,
    );
}

#[test]
fn homebrew_is_read_as_cards_put_it() {
    reads(
        "Mire Brute",
        "2 slots, self, burst 2, foes only, automatic, plain roll, Will save 12 or Frightened 2, \
         2D6 if the target is below ½ HP and not user has Rooted and push 2, user: shield of 3 HP",
        r#"(timeslots: 2, targets: Own, area: Burst(2), touches: Foes, automatic: true, user: [Shield(3)],
            hit_table: [(10, [Save("Will", 12, [Status("Frightened", 2)], []),
                If(All([Below(Target, "½"), Not(Has(Actor, "Rooted"))]), [Damage("2D6", Physical)]), Push(2)])])"#,
    );
}

#[test]
fn a_slip_points_at_its_word() {
    for (line, word, cause) in [
        ("1D6 Ivris, Burnign 2", "Burnign", "Did you mean Burning?"),
        ("cost Ivrs, 1D6", "Ivrs", "Did you mean Ivris?"),
        ("“é” summon mire welp", "mire welp", "Did you mean Mire Whelp?"),
        ("8: 9D fire", "9D", "aren't dice"),
        ("cone, 1D6", ",", "a distance"),
        ("adjacent, Body", "Body", "what it does"),
        ("Will save 12 (Dazed 1", "1", "a closing bracket"),
    ] {
        let slip = usual().read(line, &Bearer::default()).unwrap_err();
        assert_eq!(&line[slip.span], word, "{line}");
        assert!(slip.cause.contains(cause), "{line}: {}", slip.cause);
    }
}

#[test]
fn any_jumble_is_read_or_refused_at_a_place_in_it() {
    let pieces = "( ) : + - , \" ½ 1/0 8 -3 99999999999999999999 d D% 1D6 cost any fire on if not \
                  and Will save or Burning extra user delay heal chain é 🐺 \u{200b}";
    let pieces: Vec<_> = pieces.split(' ').collect();
    let known = usual();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut jumble = |_| {
        let length = rng.random_range(0..9);
        let mut piece =
            |_| [*pieces.choose(&mut rng).unwrap(), ["", " "].choose(&mut rng).unwrap()];
        (0..length).flat_map(&mut piece).collect::<String>()
    };
    let deep = ["(".repeat(5_000), format!("2 if {}", "not ".repeat(5_000))];
    for line in (0..1_500).map(&mut jumble).chain(deep) {
        if let Err(slip) = known.read(&line, &Bearer::default()) {
            assert!(line.get(slip.span).is_some(), "{line}");
        }
    }
}
