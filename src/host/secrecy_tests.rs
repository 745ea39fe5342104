//! Battles that differ only in their secrets.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Host;
use crate::{
    ai::{Ai, Level},
    battle::{Aim, Call, Change, Command, Decision, Decree, Label, Number, Unit},
    board::{distance, hex_at},
    content::{Control, EnemyStats, FluxPool, PartyId, Topic},
    dice::Purpose,
    projection::Lens,
    record::{DiceMode, Held, Ids, Kind, Match, Record},
    testing::encounter,
};

/// Two heroes against two wolves, above a sealed vault. `open` draws what the players can see, and
/// `secret` the rest. Every name that they must never hear has "SECRET" in it.
fn scenario(open: &mut ChaCha8Rng, secret: &mut ChaCha8Rng) -> String {
    let (fog, hidden) = (open.random_bool(0.5), open.random_bool(0.3));
    let stats = if hidden { "Hidden" } else { "Open" };
    let (first, second) = (open.random_range(2..6), open.random_range(2..6));
    let mut maybe = |text: &str| if secret.random() { text.to_owned() } else { String::new() };
    let out_of_sight = if fog { String::new() } else { "concealed: true".to_owned() };
    let vault = if fog && maybe("flooded").is_empty() { ". . . . ~ ~" } else { ". . . . . ." };
    let cabal = maybe(&format!(
        r#"(name: "SECRET cabal", control: Gm, units: [(sheet: "SECRET agent", at: (0, 4), {out_of_sight})]),"#
    ));
    let lurkers = [
        maybe(&format!(r#"(sheet: "Wolf", at: (1, 4), {out_of_sight}),"#)),
        maybe(r#"(sheet: "SECRET agent", at: (2, 4), concealed: true),"#),
        maybe(r#"(sheet: "Wolf", at: (5, 1), arrives: 9),"#),
    ]
    .concat();
    let group = maybe(r#"(sheet: "Wolf", at: (4, 1), group: "SECRET pack"),"#);
    let call =
        if group.is_empty() { "" } else { r#"(when: Round(8), then: [Arrive("SECRET pack")]),"# };
    let flood = maybe(
        r#"(name: "SECRET flood", when: Round(7), then: [At([(0, 0)], [Terrain("chasm")])]),"#,
    );
    let objective = maybe("objectives: [HoldOut(12)],");
    let (notes, note) = (maybe("SECRET plot"), maybe(r#", Note("SECRET omen")"#));
    let trick = if hidden { maybe(r#", "SECRET curse""#) } else { String::new() };
    format!(
        r##"(notes: "{notes}",
        map: [". . . . . .", " . . . , . .", ". . . . . .", " # # # # # #", "{vault}"],
        rules: (fog: {fog}, enemy_stats: {stats}, crit: Plain, improvise: false),
        parties: [
            {cabal}
            (name: "Pack", control: Gm, {objective} units: [
                {lurkers} (sheet: "Wolf", at: ({first}, 0)), {group} (sheet: "Wolf", at: ({second}, 2)),
            ]),
            (name: "Heroes", control: Player, initiator: true, units: [
                (name: "Ana", sheet: "Hero", at: (0, 0)), (name: "Bo", sheet: "Hero", at: (0, 2), concealed: true),
            ]),
        ],
        sheets: {{
            "Hero": (turn: Focus(2), hp: 60, speed: 3, actions: ["Cut"]),
            "Wolf": (turn: Timeslots(2), hp: 90, speed: 3, actions: ["Bite"{trick}]),
            "SECRET agent": (turn: Timeslots(1), hp: 5, speed: 2, actions: ["SECRET curse"]),
        }},
        actions: {{
            "Cut": (cost: [Any], hit_table: [(8, [Damage("1D6", Physical)])]),
            "Bite": (timeslots: 1, hit_table: [(10, [Damage("2D6", Physical){note}])]),
            "SECRET curse": (timeslots: 1, hit_table: [(10, [Status("Burning", 2)])]),
        }},
        events: [{flood} {call} (when: Round(2), foretold: true, then: [At([(5, 1)], [Terrain("rubble")])])],
        )"##
    )
}

/// The players' dice come of `open` alone. The GM's differ in all but what comes of them.
fn faces(held: &Held, open: &mut ChaCha8Rng, secret: &mut ChaCha8Rng) -> Vec<u16> {
    let request = held.request;
    match (&held.natural, request.purpose) {
        (None, _) => (0..request.count).map(|_| open.random_range(1..=request.sides)).collect(),
        (Some(_), Purpose::Hit) if open.random() => vec![[10, 14, 20][secret.random_range(0..3)]],
        (Some(_), Purpose::Hit) => vec![[1, 2, 9][secret.random_range(0..3)]],
        (Some(_), Purpose::Damage) => {
            let face = secret.random_range(1..=6);
            vec![face, 7 - face]
        }
        (Some(natural), _) => natural.clone(),
    }
}

/// What a GM can do to `unit`, or to a hero, without the players' hearing of it.
fn meddle_in_secret(record: &mut Record, unit: &Unit, secret: &mut ChaCha8Rng) {
    let battle = record.battle();
    let hero = battle.units().iter().find(|it| battle.name(it.id) == "Ana").unwrap().id;
    let call = Call {
        unit: hero,
        attribute: None,
        difficulty: secret.random_range(5..25),
        situation: 0,
        against: None,
        is_immediate: false,
        is_secret: true,
        topic: Topic::of("SECRET trap"),
    };
    let change = |number, value| Decree::Change(Change { unit: unit.id, number, value });
    let mut decrees = vec![
        Decree::Check { call, helpers: Vec::new(), goal: "SECRET trap".to_owned() },
        Decree::PartyCheck { call, goal: "SECRET trap".to_owned() },
        Decree::Roll { dice: "3D6".parse().unwrap(), is_secret: true },
        Decree::HoldNextRoll(true),
        Decree::Preside(true),
    ];
    let is_unseen = unit.hex.y == 4;
    if is_unseen {
        let name = Label::new(&format!("SECRET no. {}", unit.id.0)).unwrap();
        let hp = change(Number::MaxHp, secret.random_range(80..99));
        decrees.extend([Decree::Rename { unit: unit.id, name }, change(Number::Speed, 1), hp]);
    }
    if battle.rules().enemy_stats == EnemyStats::Hidden {
        decrees.push(change(Number::Potential, secret.random_range(2..9)));
    }
    for decree in decrees {
        if secret.random() {
            _ = record.carry_out(&[Command::Decree(decree)], true);
        }
        while let Some(held) = record.held() {
            record.answer(&held.natural.unwrap()).unwrap();
        }
    }
}

/// Has the wolves in the open bite once, and does as `secret` pleases in the vault.
fn play_the_gm(
    record: &mut Record,
    party: PartyId,
    open: &mut ChaCha8Rng,
    secret: &mut ChaCha8Rng,
) {
    let in_vault = |secret: &mut ChaCha8Rng| hex_at(secret.random_range(0..4), 4);
    let members: Vec<Unit> =
        record.battle().members(party).filter(|it| it.can_act()).cloned().collect();
    for unit in members {
        let battle = record.battle();
        let is_prey = |hero: &&Unit| {
            record.terms.controls[hero.party.index()] == Control::Player
                && battle.is_known_foe(&unit, hero)
                && distance(hero.hex, unit.hex) == 1
        };
        let command = match battle.foes(&unit).find(is_prey) {
            _ if unit.hex.y == 4 => {
                let path = battle.reach(&unit).path(in_vault(secret)).unwrap_or_default();
                // To bump into a rival would reveal it.
                if path.iter().any(|&hex| battle.unit_at(hex).is_some()) {
                    continue;
                }
                Command::Move { unit: unit.id, path }
            }
            Some(hero) => {
                let (action, aim) = (battle.actions(&unit)[0], Aim::Unit(hero.id));
                Command::Act { unit: unit.id, action, aim, dice: FluxPool::EMPTY }
            }
            None => Command::Move {
                unit: unit.id,
                path: [unit.hex + hex_at(-1, 0)].into_iter().collect(),
            },
        };
        _ = record.carry_out(&[command], true);
        while let Some(held) = record.held() {
            record.answer(&faces(&held, open, secret)).unwrap();
        }
        if secret.random() {
            let add =
                Decree::Add { sheet: unit.sheet, party, at: in_vault(secret), concealed: true };
            let decrees = [Decree::Remark("SECRET remark".to_owned()), add];
            _ = record.carry_out(&decrees.map(Command::Decree), true);
        }
        meddle_in_secret(record, &unit, secret);
    }
    record.carry_out(&[Command::EndTurn { stored: Vec::new() }], true).unwrap();
}

/// The players' feed, and the orders that the AI gave for them in its projection's ids.
fn play(case: u64, secrets: u64, level: Level, rounds: u32) -> (Vec<String>, Vec<Command>) {
    let (open, secret) =
        (&mut ChaCha8Rng::seed_from_u64(case), &mut ChaCha8Rng::seed_from_u64(secrets));
    let terms = Match::as_written(encounter(&scenario(open, secret)), secrets);
    let mode =
        |control: &Control| if *control == Control::Gm { DiceMode::Held } else { DiceMode::Real };
    let (modes, players) = (terms.controls.iter().map(mode).collect(), terms.players());
    let mut ai = Ai::new(vec![level; terms.controls.len()]);
    let mut host = Host::new(Record::new(terms));
    host.record.dice_modes = modes;
    let (mut feed, mut orders) = (Vec::new(), Vec::new());
    loop {
        let record = &mut host.record;
        let (battle, held) = (record.battle(), record.held());
        match (battle.decision(), held) {
            (_, Some(held)) => record.answer(&faces(&held, open, secret)).unwrap(),
            (Decision::Focus(_) | Decision::Over(_), _) if battle.round() > rounds => break,
            (Decision::Orders(party), _) if record.terms.controls[party.index()] == Control::Gm => {
                play_the_gm(record, party, open, secret);
            }
            _ => {
                let order = ai.order(battle).to_vec();
                if let Some(party) = battle.deciding_party() {
                    let mut lens = Lens::default();
                    let team = battle.setup().party(party).team;
                    let is_projected = lens.project(battle, team).is_some();
                    let own = |it: &Command| match is_projected {
                        true => lens.in_projection(it.clone()).unwrap(),
                        false => it.clone(),
                    };
                    // The heroes' one action has another id in each file.
                    let alike = |kind, id| Some(if kind == Kind::Action { 0 } else { id });
                    orders.extend(order.iter().filter_map(|it| own(it).renumbered(alike)));
                }
                record.carry_out(&order, false).unwrap();
            }
        }
        feed.extend(host.news(players).iter().map(|it| serde_json::to_string(it).unwrap()));
    }
    (feed, orders)
}

#[test]
fn battles_that_differ_only_in_secrets_give_the_players_one_feed() {
    let mut all = String::new();
    for case in 0..16 {
        let [one, other] =
            [0, 1].map(|side| play(case, 100 + 2 * case + side, Level::Tactical, 3).0);
        for (number, (one, other)) in one.iter().zip(&other).enumerate() {
            assert_eq!(one, other, "update {number} of case {case}");
        }
        assert_eq!(one.len(), other.len(), "case {case}");
        all += &one.concat();
    }
    assert!(["A hit", "A miss", "Wolf 2", "Bo", "rubble"].iter().all(|open| all.contains(open)));
    assert!(!all.contains("SECRET") && !all.contains("Wolf 3"));
}

#[test]
fn the_ai_gives_the_same_orders_whatever_its_team_doesnt_know() {
    for (case, level) in (20..29).zip(Level::ALL.into_iter().cycle()) {
        let rounds = if level == Level::Planner { 1 } else { 3 };
        let [one, other] = [0, 1].map(|side| play(case, 2 * case + side, level, rounds).1);
        assert!(one.len() > 2);
        assert_eq!(one, other, "{level:?} in case {case}");
    }
}
