//! Homebrew in files: what it resolves to, what is refused, and that nothing of it is lost.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{Draft, Encounter, parse, parse_standalone};
use crate::{
    battle::Battle,
    board::hex_at,
    content::{
        Action, Condition, Content, Cue, DamageKind, Development, Effect, Flux, Fraction, GroupId,
        Response, Share, Status, TeamId, UnitId, Who,
    },
    dice::SeededDice,
    testing::{self, HOMEBREW},
    words::stat_blocks,
};

fn everything() -> Encounter {
    parse("f.ron", HOMEBREW, &[]).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn edited(from: &str, to: &str) -> Result<Encounter, String> {
    assert!(HOMEBREW.contains(from), "{from}");
    parse("f.ron", &HOMEBREW.replacen(from, to, 1), &[]).map_err(|error| error.to_string())
}

fn status<'a>(content: &'a Content, name: &str) -> &'a Status {
    content.statuses.iter().find(|status| status.name == name).unwrap()
}

fn action<'a>(content: &'a Content, name: &str) -> &'a Action {
    content.actions.iter().find(|action| action.name == name).unwrap()
}

#[test]
fn statuses_and_actions_resolve_with_their_defaults() {
    let setup = everything().setup;
    let content = &setup.content;
    let burnt = Condition::Took(Who::Actor, DamageKind::Typed(Flux::Ivris));
    let regenerates = &status(content, "Regenerating").triggers[0];
    assert_eq!(regenerates.condition, Some(Condition::Not(Box::new(burnt))));
    assert_eq!(regenerates.within, None);
    let leaves = &status(content, "Riposte").triggers[1];
    assert_eq!(leaves.within, Some(1));
    assert!(matches!(leaves.response, Response::Reaction(Some(id)) if content[id].name == "Parry"));
    assert_eq!(
        status(content, "Ghostly").resists,
        [
            (DamageKind::Physical, Fraction::new(1, 2)),
            (DamageKind::Typed(Flux::Lumir), Fraction::new(2, 1))
        ]
    );
    assert_eq!(["Venom", "Thorns"].map(|name| status(content, name).stacks), [5, 1]);
    assert_eq!(
        content.sheets.iter().map(|sheet| sheet.reactions).collect::<Vec<_>>(),
        [2, 1, 1, 1]
    );

    let half = Share { numerator: 1, denominator: 2 };
    assert!(matches!(
        action(content, "Leech").possible[..],
        [Effect::Damage(_), Effect::Drain(share), Effect::Status(..), Effect::Damage(_)] if share == half
    ));
    assert!(matches!(action(content, "Dread").possible[..], [Effect::Save(_), Effect::Status(..)]));
    assert_eq!(action(content, "Blink").hit_table.len(), 1);
}

#[test]
fn a_phase_keeps_what_the_earlier_ones_added_unless_it_replaces_the_actions() {
    let names = |encounter: Encounter| {
        let content = &encounter.setup.content;
        let last = &content.sheets[2].phases[1];
        let actions = last.actions.iter().map(|&id| content[id].name.as_str());
        let traits = last.traits.iter().map(|&id| content[id].name.as_str());
        actions.chain(traits).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(names(everything()), "Finish Dread Rush Undying Volatile");
    let replaced = edited(r#"adds: ["Rush"]"#, r#"actions: ["Sting"], adds: ["Rush"]"#).unwrap();
    assert_eq!(names(replaced), "Sting Rush Undying Volatile");
}

#[test]
fn events_resolve_and_are_named_after_their_cues() {
    let setup = everything().setup;
    assert_eq!(setup.groups, ["Second wave"]);
    assert_eq!(setup.placements[4].group, Some(GroupId(0)));
    assert_eq!(setup.happenings[1].when, Cue::GoesDown(UnitId(2)));
    assert_eq!(setup.happenings[2].when, Cue::Round { first: 2, every: Some(3) });
    assert_eq!(setup.happenings[4].then, [Development::Win(TeamId(0))]);
    assert_eq!(setup.happenings[5].then, [Development::Win(TeamId(0))]);
    assert_eq!(
        setup.happenings.iter().map(|event| event.name.as_str()).collect::<Vec<_>>(),
        [
            "Round 3",
            "Captain goes down",
            "Tremor",
            "Captain drops below ¼ HP",
            "Captain surrenders",
            "Wardens at (7, 3)",
            "(6, 1) becomes rubble",
            "Round 30",
        ]
    );
}

#[test]
fn a_foretold_events_name_does_not_count_a_secret_one() {
    let setup = edited("events: [", "events: [(when: Round(3), then: [Draw]),").unwrap().setup;
    assert_eq!([0, 1].map(|index| &setup.happenings[index].name), ["Round 3 (2)", "Round 3"]);
}

#[test]
fn a_flier_may_start_wherever_sight_is_not_blocked() {
    assert_eq!(everything().setup.placements[3].at, hex_at(4, 0));
    let over_the_chasm = r#"sheet: "Knight", at: (4, 1)"#;
    let knight = |change: &str| HOMEBREW.replace(r#"sheet: "Knight", at: (0, 1)"#, change);
    let read =
        |text: String| parse("f.ron", &text, &[]).map(drop).map_err(|error| error.to_string());
    assert!(read(knight(over_the_chasm)).unwrap_err().contains("where nobody can stand"));
    read(knight(&format!(r#"{over_the_chasm}, statuses: [("Ghostly", 2)]"#))).unwrap();
    read(knight(over_the_chasm).replace(r#"["Thorns"]"#, r#"["Ghostly"]"#)).unwrap();
    assert!(edited("L . _", "L . #").unwrap_err().contains("\"Bat\" is on wall"));
}

#[test]
fn keywords_and_names_read_in_any_letter_case() {
    let words = [
        "TurnStarts",
        "Not(",
        "Took(",
        "Actor",
        "Target",
        "Around(",
        "If(",
        "Save(",
        "Drain(",
        "Gain(Any)",
        "Allies,",
        "Foes",
        "Charge",
        "Round(",
        "At(",
        "Draw",
        "Arrive(\"Second wave\")",
        "Win(\"Light\")",
        "\"Physical\"",
    ];
    let text = words.iter().fold(HOMEBREW.to_owned(), |text, word| {
        assert!(text.contains(word), "{word}");
        text.replace(word, &word.to_uppercase())
    });
    assert_eq!(parse("f.ron", &text, &[]), Ok(everything()));
}

#[test]
fn it_all_survives_being_embedded_included_and_set() {
    let encounter = everything();
    assert_eq!(parse_standalone(&encounter.to_standalone()).as_ref(), Ok(&encounter));

    let (battle, rest) = HOMEBREW.split_once("    sheets: {").unwrap();
    let (entries, events) = rest.split_once("    placed: [").unwrap();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("f.ron");
    std::fs::write(folder.path().join("lib.ron"), format!("(sheets: {{{entries})")).unwrap();
    std::fs::write(&file, format!("{battle} include: [\"lib.ron\"], placed: [{events}")).unwrap();
    let split = super::load(&file, &[]).unwrap();
    assert_eq!(split, encounter);
    assert_eq!(parse_standalone(&split.to_standalone()).as_ref(), Ok(&encounter));

    let sets = [
        ("statuses.Thorns.triggers.0.within=2", "IsHit, within: 1", "IsHit, within: 2"),
        ("statuses.Ghostly.resists.Physical=0", r#""Physical": "1/2""#, r#""Physical": 0"#),
        ("statuses.Undying.triggers.0.if=Chance(1)", r#"Chance("1/3")"#, "Chance(1)"),
        ("events.Tremor.every=5", "every: 3", "every: 5"),
        ("events.0.when.Round=4", "Round(3)", "Round(4)"),
        ("props.keg.hp=9", "hp: 5", "hp: 9"),
        ("sheets.Knight.reactions=0", "reactions: 2", "reactions: 0"),
        ("actions.Arc.chain.0=4", "chain: (2", "chain: (4"),
    ];
    for (set, from, to) in sets {
        let varied = split.with(&[set.parse().unwrap()]).map_err(|error| error.to_string());
        assert_eq!(varied, Ok(edited(from, to).unwrap()), "{set}");
    }
}

/// `inner` inside `depth` of what `open` and `close` make.
fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn the_deepest_nesting_that_is_allowed_can_be_read_embedded_and_set() {
    let condition = nested("All([", r#"Has(Target, "Venom")"#, "])", 8);
    let deepest = format!("If({condition}, [Push(1)])");
    let effect = nested(r#"Save("Will", 9, ["#, &deepest, "], [])", 7);
    for from in [r#"Heal("1D6")"#, "Push(1)", "Surrender]"] {
        let to = if from.ends_with(']') {
            format!("Push(1)]), {effect}, If(Chance(1), []")
        } else {
            effect.clone()
        };
        let encounter = edited(from, &to).unwrap();
        assert_eq!(parse_standalone(&encounter.to_standalone()).as_ref(), Ok(&encounter));
        let sets =
            ["statuses.*.triggers.*.uses=1", "sheets.*.phases.*.name=x", "events.*.name=None"];
        encounter.with(&sets.map(|set| set.parse().unwrap())).unwrap();
        let text = encounter.draft().text_for("f.ron".as_ref());
        assert_eq!(parse("f.ron", &text, &[]), Ok(encounter));
    }
}

#[test]
fn deeper_nesting_is_refused_by_its_limit_however_deep_it_is() {
    for depth in [9, 12, 20, 30, 60, 100_000] {
        let condition = nested("Not(", "Chance(1)", ")", depth);
        let effect = nested("If(Chance(1), [", "Push(1)", "])", depth);
        for error in [edited(r#"Chance("1/3")"#, &condition), edited("Heal(5)", &effect)] {
            let error = error.unwrap_err();
            assert!(
                error.starts_with("f.ron:38:") && error.contains("limit of 8 deep"),
                "{depth}: {error:.300}"
            );
        }
    }
}

/// Each is a piece of the file, what it is changed to, and words of the one problem that follows.
/// `§` marks the place that the message must point at.
#[rustfmt::skip]
const FAULTS: &[(&str, &str, &str)] = &[
    ("when: IsHit", "when: §IsHurt", "unknown keyword \"IsHurt\""),
    ("when: IsHit, within", "when: IsHit, §withn", "did you mean \"within\""),
    ("IsHit, within: 1", "IsHit, within: §0", "within is 0, out of range"),
    ("when: TurnStarts", "when: TurnStarts, within: §2", "TurnStarts has no other unit"),
    ("uses: 1", "uses: §0", "uses is 0, out of range"),
    ("(when: GoesDown, uses: 1,", "§(when: GoesDown,", "would never stay down; give it uses"),
    (r#"(when: GoesDown, then: [(Burst(1), ["#, r#"§(when: GoesDown, then: [(Foes(1), [Drain(1), "#, "give it uses"),
    (r#"(when: GoesDown, then: [(Burst(1), ["#, r#"§(when: GoesDown, then: [(Burst(1), [If(Chance(1), [Heal(1)]), "#, "give it uses"),
    (r#"(when: FoeLeaves, react: "Parry")"#, "§(when: FoeLeaves)", "this trigger does nothing"),
    (r#"FoeLeaves, react: "Parry""#, r#"FoeLeaves, react: §"Parry", then: [(Actor, [])]"#, "then or react, not both"),
    (r#"FoeLeaves, react: "Parry""#, r#"GoesDown, react: §"Parry""#, "can't react"),
    (r#"FoeLeaves, react: "Parry""#, r#"FoeLeaves, react: §"Pary""#, "no action \"Pary\"; did you mean \"Parry\""),
    (r#"Has(Target, "Venom")"#, r#"Has(Target, §"Venim")"#, "no status \"Venim\"; did you mean \"Venom\""),
    ("AlliesBeside(1)", "AlliesBeside(§7)", "the limits are 1 and 6"),
    (r#"Chance("1/3")"#, r#"Chance(§"4/3")"#, "the limits are 0 and 1"),
    (r#"Chance("1/3")"#, "Chance(§0.3333)", "its denominator is 1000"),
    (r#"Chance("1/3")"#, r#"Chance(§"often")"#, "expected a fraction"),
    (r#"Chance("1/3")"#, "§All([])", "at least one condition"),
    ("Sap(1)", "Sap(§0)", "the limits are 1 and 40"),
    ("Sap(1)", "§Leap", "Leap is for intents, not for a trigger"),
    (r#"2, "Inspired")"#, r#"2, §"Inspierd")"#, "did you mean \"Inspired\""),
    ("(Allies, 2,", "(Allies, §0,", "the radius is 0"),
    (r#""lumir": 2"#, r#""lumir": §11"#, "the limits are 0 and 10"),
    (r#""lumir": 2"#, r#""lumir": §"1/101""#, "its denominator is 100"),
    (r#""lumir": 2"#, r#""lumer": §2"#, "no type of damage \"lumer\"; did you mean \"Lumir\""),
    (r#""lumir": 2"#, r#""physical": §2"#, "Physical is given twice"),
    ("stacks: 5", "stacks: §101", "the limits are 1 and 100"),
    (r#"grants: ["Sting"]"#, r#"grants: [§"Stung"]"#, "there is no action \"Stung\""),
    (r#"forbids: ["Finish"]"#, r#"forbids: [§"Finnish"]"#, "there is no action \"Finnish\""),
    (r#"statuses: ["Thorns"]"#, r#"statuses: [§"Thorn"]"#, "there is no status \"Thorn\""),
    ("reactions: 2", "reactions: §41", "the limits are 0 and 40"),
    (r#"adds: ["Dread"]"#, r#"adds: [§"Parry"]"#, "is an enemy, but \"Parry\" has no timeslots"),
    (r#"traits: ["Undying"]"#, r#"traits: [§"Undyng"]"#, "did you mean \"Undying\""),
    (r#"Save("Will""#, r#"Save(§"Wil""#, "there is no attribute \"Wil\""),
    ("2)], [])", "2)], [§Surrender])", "Surrender is for intents, triggers, phases and events"),
    ("user: [Shield(2)]", "user: [§Drain(1)]", "belongs in the hit_table"),
    ("user: [Shield(2)]", "user: [§EndTurn]", "not for an action's effects on its user"),
    ("user: [Shield(2)]", r#"user: [Shield(§"2D")]"#, "of \"2D\""),
    ("extra: (2", "extra: (§41", "the limits are 1 and 40"),
    ("chain: (2, 3)", "chain: (§0, 3)", "the limits are 1 and 100"),
    ("chain: (2, 3)", "chain: §(2, 3), area: Burst(1)", "needs targets: Foe and no area"),
    ("chain: (2, 3)", "chain: §(2, 3), targets: Ally", "needs targets: Foe and no area"),
    ("moves: Charge", "moves: §Charge, area: Cone", "can't be a Line or a Cone"),
    ("moves: Charge", "moves: §Charge, targets: Own", "needs targets: Foe or targets: Hex"),
    ("area: Burst(2), touches: Foes", "touches: §Foes", "has no area"),
    ("(cost: [Any], automatic: true, targets: Hex", "§(cost: [Any], targets: Hex", "needs a hit_table"),
    ("situation: 2", "situation: 2, becomes: §\"rubble\"", "can't be broken; give it hp"),
    ("hp: 5", "hp: §0", "hp is 0"),
    (r#"becomes: "rubble""#, r#"becomes: §"ruble""#, "did you mean \"rubble\""),
    ("            then: [(Burst(1), [", "then: [(§Foes(1), [", "needs an Actor, and a prop's outcome has none"),
    ("            then: [(Burst(1), [", "then: [(Burst(1), [§Summon(\"Bat\"), ", "Summon needs an Actor"),
    ("            then: [(Burst(1), [", "then: [(Burst(1), [§Drain(1), ", "Drain heals the Actor"),
    ("Damage(1, Fenil)", "§Summon(\"Bat\")", "an event's At has none"),
    ("Damage(1, Fenil)", "If(Not(§Has(Actor, \"Venom\")), [])", "is about the Actor"),
    (r#"group: "Second wave""#, r#"group: §"Second wave", arrives: 2"#, "arrives or group, not both"),
    (r#"group: "Second wave""#, r#"group: "Second wave", ambushed: §true"#, "a reinforcement can't be ambushed"),
    ("at: (4, 0)", r#"at: (4, 0), group: §"Third""#, "the group \"Third\" is never called; add an event"),
    ("then: [Draw]", r#"then: [Arrive(§"Secnd wave")]"#, "no group \"Secnd wave\"; did you mean \"Second wave\""),
    (r#"GoesDown("Captain")"#, r#"GoesDown(§"Captin")"#, "no unit \"Captin\"; did you mean \"Captain\""),
    (r#"On("Kara""#, r#"On(§"Cara""#, "did you mean \"Kara\""),
    (r#"Win("Light")"#, r#"Win(§"Dark")"#, "no party or team \"Dark\"; the choices are Wardens, Mire, Light"),
    (r#"Enters("Wardens""#, r#"Enters(§"Warden""#, "there is no party \"Warden\""),
    ("[(7, 3)]", "[§(8, 3)]", "is off the map"),
    ("[(7, 3)]", "§[]", "at least one place"),
    (r#"(6, 1), "rubble""#, r#"(6, 1), §"lava""#, "there is no terrain or prop \"lava\""),
    ("Round(30)", "Round(§0)", "the round is 0"),
    ("every: 3", "every: §0", "every is 0"),
    (r#"Surrenders("Captain")"#, r#"Surrenders("Captain"), every: §2"#, "every is only for an event with when: Round"),
    (r#"Surrenders("Captain")"#, r#"Surrenders("Captain"), foretold: §true"#, "foretold is only for"),
    ("(when: Round(30), then: [Draw])", "§(when: Round(30))", "this event does nothing"),
    ("(when: Round(30)", r#"(name: §"tremor", when: Round(30)"#, "\"tremor\" is given twice"),
];

#[test]
fn each_fault_is_named_with_its_place_and_its_cause() {
    let mut wrong = Vec::new();
    for &(from, to, cause) in FAULTS {
        let marked = HOMEBREW.replacen(from, to, 1);
        let before = marked.split_once('§').unwrap_or_else(|| panic!("{from}")).0;
        let column = before.lines().last().unwrap().chars().count() + 1;
        let place = format!("f.ron:{}:{column}: ", before.lines().count());
        let error = edited(from, &to.replace('§', "")).err().unwrap_or_default();
        let is_alone = error.matches("f.ron:").count() == 1;
        if !(error.starts_with(&place) && error.contains(cause) && is_alone) {
            wrong.push(format!("{to}: expected {place}{cause}, not\n{error}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn faults_that_lie_between_entries_are_named() {
    let delayed = edited(r#""Parry": (cost: [Any],"#, r#""Parry": (cost: [Any], delays: [[Any]],"#);
    assert!(delayed.unwrap_err().contains("\"Parry\" has delays, so it can't be a reaction"));
    let leap =
        r#"intents: {"Hop": (on: Hex, success: [(Actor, [If(Chance(1), [Leap])])])}, events:"#;
    assert!(edited("events:", leap).unwrap_err().contains("can't be inside an If or a Save"));
    let ungrouped = edited(r#"at: (7, 1), group: "Second wave""#, "at: (7, 0)");
    assert!(ungrouped.unwrap_err().contains("give its units group: \"Second wave\""));
}

#[test]
fn long_lists_are_refused_by_their_limits_and_not_before() {
    let pushes = |number| format!("If(Chance(1), [{}])", "Push(1),".repeat(number));
    let trigger = r#"(when: FoeLeaves, react: "Parry")"#;
    let event = "(when: Round(30), then: [Draw]),";
    type Text<'a> = &'a dyn Fn(usize) -> String;
    let limits: [(&str, Text, usize, &str); 7] = [
        (r#"Damage("1D4", Physical)"#, &pushes, 99, "a Hit Table is 100 effects"),
        ("Shield(2)", &pushes, 99, "this list is 100 effects"),
        ("Heal(5)", &pushes, 99, "this list is 100 effects"),
        ("Sap(1)", &pushes, 98, "an outcome is 100 effects"),
        (
            "Draw",
            &|number| format!("On(\"Kara\", [{}]), On(\"Mira\", [Push(1)])", pushes(number)),
            98,
            "an event is 100 effects",
        ),
        (trigger, &|number| format!("{trigger},").repeat(number), 15, "16 triggers"),
        (event, &|number| event.repeat(number), 193, "200 events"),
    ];
    for (from, text, most, cause) in limits {
        edited(from, &text(most)).unwrap();
        let error = edited(from, &text(most + 1)).unwrap_err();
        assert!(error.contains(cause), "{cause}: {error:.300}");
    }
}

#[test]
fn no_mutation_of_homebrew_panics_the_reader_the_words_or_the_battle() {
    let mut read = 0;
    for seed in testing::fuzz_cases(600) {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let text = testing::mutated(HOMEBREW, &mut rng);
        match parse("f.ron", &text, &[]) {
            Err(error) => {
                assert!(error.to_string().starts_with("f.ron:"), "{error}");
                // The editor resolves as far as it can, with stand-ins.
                Draft::parse("f.ron", &text, None).iter().for_each(|draft| _ = draft.review());
            }
            Ok(encounter) => {
                read += 1;
                encounter.warnings();
                let again = parse_standalone(&encounter.to_standalone()).unwrap();
                let mut battle = Battle::new(again.setup);
                stat_blocks::page(&battle);
                testing::play_a_little(battle.clone());
                let mut dice = SeededDice::new(seed);
                for _ in 0..200 {
                    let command = testing::random_command(&battle, &mut rng);
                    _ = battle.execute(&command, &mut dice, &mut |_| {});
                }
            }
        }
    }
    assert!(read > 40, "only {read} mutants got past the reader");
}

#[test]
fn the_references_example_is_valid_and_has_no_warnings() {
    let page = include_str!("../../docs/homebrew.md");
    let example = page.split("```ron").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let encounter = parse("homebrew.md", example, &[]).unwrap_or_else(|error| panic!("{error}"));
    assert!(encounter.warnings().is_empty(), "{}", encounter.warnings());
}
