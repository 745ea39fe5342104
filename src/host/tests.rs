use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{Denial, Follower, Host, Sender, Update};
use crate::{
    ai::Ai,
    battle::{Aim, Audience, Command, Decision, Decree, Presence, Refusal},
    board::hex_at,
    content::{ActionId, FluxPool, PartyId, TeamId, UnitId},
    projection::Projection,
    record::{DiceMode, Match, Record},
    scenario,
    testing::{HOMEBREW, Sketch, encounter, random_command},
    words::describe,
};

const RED: Sender = Sender::Player(PartyId(0));
const PLAYERS: Audience = Audience::Players(1);

/// Gives `follower` the news by way of their JSON, which it returns.
fn relay(host: &mut Host, audience: Audience, follower: &mut Follower) -> String {
    let text = serde_json::to_string(&host.news(audience)).unwrap();
    let updates: Vec<Update> = serde_json::from_str(&text).unwrap();
    updates.into_iter().for_each(|update| follower.follow(update).unwrap());
    text
}

fn known(host: &mut Host, audience: Audience) -> Projection {
    host.feed(audience).projector().projection().clone()
}

fn names(projection: &Projection) -> Vec<&str> {
    projection.setup.placements.iter().map(|placement| placement.name.as_str()).collect()
}

fn log(follower: &Follower) -> String {
    follower.log().iter().map(|line| line.text.clone() + "\n").collect()
}

/// At Red's first orders. Ana is unit 0, a concealed wolf unit 1, and the wolf beside her unit 2.
fn den(rest: &str) -> Host {
    let text = format!(
        r#"(map: [". . . . ."], {rest}
        parties: [
            (name: "Red", control: Player, initiator: true, units: [(sheet: "Ana", at: (0, 0))]),
            (name: "Blue", control: Gm, units: [
                (sheet: "Wolf", at: (4, 0), concealed: true), (sheet: "Wolf", at: (1, 0)),
            ]),
        ],
        sheets: {{
            "Ana": (turn: Timeslots(3), hp: 50, speed: 3, actions: ["Hit"]),
            "Wolf": (turn: Timeslots(3), hp: 77, speed: 3, actions: ["Hit"]),
        }},
        actions: {{"Hit": (timeslots: 1, hit_table: [(10, [Damage(3, Physical)])])}})"#
    );
    let mut host = Host::new(Record::new(Match::as_written(encounter(&text), 1)));
    host.order(Sender::Gm, &[Command::RollInitiative]).unwrap();
    host.order(Sender::Ai, &[Command::StartTurn]).unwrap();
    host
}

fn hit(unit: u16, target: u16) -> Command {
    let aim = Aim::Unit(UnitId(target));
    Command::Act { unit: UnitId(unit), action: ActionId(0), aim, dice: FluxPool::EMPTY }
}

fn end_turn() -> Command {
    Command::EndTurn { stored: Vec::new() }
}

#[test]
fn following_a_feed_rebuilds_the_projection_through_play_and_undo() {
    let everything = include_str!("../../tests/samples/scenario-v1.ron");
    let variants: [(&str, &[&str]); 4] = [
        (HOMEBREW, &[]),
        (HOMEBREW, &["rules.fog=true", "rules.sight=3", "rules.dice=FantasyCrux"]),
        (everything, &["rules.enemy_stats=Hidden"]),
        (everything, &["rules.fog=true"]),
    ];
    for (seed, (text, sets)) in (0..).zip(variants) {
        let sets: Vec<_> = sets.iter().map(|set| set.parse().unwrap()).collect();
        let terms = Match::as_written(scenario::parse("test", text, &sets).unwrap(), seed);
        let audiences = [Audience::Gm, Audience::Team(TeamId(1)), terms.players()];
        let mut followers = audiences.map(|_| Follower::default());
        let (mut host, mut ai) = (Host::new(Record::new(terms)), Ai::default());
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        for turn in 0..50 {
            let record = &mut host.record;
            _ = record.execute(&random_command(record.battle(), &mut rng), true);
            _ = record.carry_out(ai.order(record.battle()), false);
            if turn == 20 {
                record.seek(record.cursor() - 5);
            }
            for (&audience, follower) in
                audiences.iter().zip(&mut followers).filter(|_| turn % 5 == 0)
            {
                relay(&mut host, audience, follower);
                let rebuilt = follower.projection().unwrap();
                assert!(rebuilt == known(&mut host, audience), "{audience:?} of variant {seed}");
                rebuilt.battle().unwrap();
            }
        }
        relay(&mut host, Audience::Gm, &mut followers[0]);
        let whole: String =
            host.record.log(Audience::Gm).iter().map(|it| it.text.clone() + "\n").collect();
        assert_eq!(log(&followers[0]), whole);
        assert_eq!(
            followers[0].projection().unwrap().battle().unwrap().units(),
            host.record.battle().units()
        );
    }
}

#[test]
fn a_unit_keeps_its_id_and_name_and_neither_counts_the_unseen() {
    let mut host = den("");
    assert_eq!(names(&known(&mut host, PLAYERS)), ["Ana", "Wolf"]);
    host.order(RED, &[hit(0, 1)]).unwrap();
    let set_concealed =
        |unit, concealed| Command::Decree(Decree::Conceal { unit: UnitId(unit), concealed });
    host.order(Sender::Gm, &[set_concealed(2, true), set_concealed(1, false)]).unwrap();
    let projection = known(&mut host, PLAYERS);
    assert_eq!(names(&projection), ["Ana", "Wolf", "Wolf 2"]);
    assert_eq!(projection.state.units[1].presence, Presence::Unseen);
    assert_eq!(projection.state.units[2].hex, hex_at(4, 0));

    let said = |audience, words| host.record.log(audience).iter().any(|line| line.text == words);
    assert!(said(PLAYERS, "Ana uses Hit on Wolf") && said(Audience::Gm, "Ana uses Hit on Wolf 2"));
    assert!(said(PLAYERS, "Wolf 2 is revealed at (4, 0)"));
}

#[test]
fn hidden_numbers_are_absent() {
    let projection = known(&mut den("rules: (enemy_stats: Hidden),"), PLAYERS);
    let wolf = &projection.state.units[1];
    assert_eq!((wolf.hp, &projection.setup.content[wolf.sheet].actions), (4, &Vec::new()));
    assert!(projection.setup.content.sheets.iter().all(|sheet| sheet.hp != 77));
}

#[test]
fn showing_a_roll_reaches_the_feed_and_taking_back_a_secret_does_not() {
    let (mut host, mut follower) = (den(""), Follower::default());
    host.record.dice_modes[1] = DiceMode::Real;
    host.order(RED, &[end_turn()]).unwrap();
    host.order(Sender::Gm, &[Command::StartTurn]).unwrap();
    host.order(Sender::Gm, &[hit(2, 0)]).unwrap();
    assert_eq!(host.give_dice(RED, &[20]), Err(Denial::NotYours));
    host.give_dice(Sender::Gm, &[20]).unwrap();
    let text = relay(&mut host, PLAYERS, &mut follower);
    assert!(
        log(&follower).contains("A hit")
            && !text.contains("Crit")
            && !text.contains(r#""grade":"crit""#)
    );

    let step = Command::Move { unit: UnitId(1), path: [hex_at(3, 0)].into_iter().collect() };
    host.order(Sender::Gm, &[step]).unwrap();
    assert_eq!(host.news(PLAYERS), []);
    host.record.seek(host.record.cursor() - 1);
    assert_eq!(host.news(PLAYERS), []);

    for index in 0..host.record.event_count() {
        host.record.set_veil(index, false);
    }
    assert!(relay(&mut host, PLAYERS, &mut follower).starts_with(r#"[{"keep":"#));
    assert!(log(&follower).contains("D20 20 = 20: Crit") && !log(&follower).contains("A hit"));
}

#[test]
fn each_order_is_taken_only_from_whoever_may_give_it() {
    let mut host = den("");
    let heal = Command::Decree(Decree::Hp { unit: UnitId(0), hp: 1 });
    let forbidden = [
        (Sender::Gm, vec![hit(0, 2)]),
        (Sender::Ai, vec![end_turn()]),
        (Sender::Player(PartyId(1)), vec![end_turn()]),
        (RED, vec![heal.clone()]),
        (Sender::Ai, vec![heal.clone()]),
        (RED, vec![end_turn(), Command::StartTurn]),
    ];
    for (sender, order) in forbidden {
        assert_eq!(host.order(sender, &order), Err(Denial::NotYours), "{sender:?} {order:?}");
    }
    // The id that the lurker will have is as unknown as one that nobody will.
    assert_eq!([2, 9].map(|id| host.order(RED, &[hit(0, id)])), [Err(Denial::Unknown); 2]);
    assert_eq!(host.order(RED, &[hit(1, 0)]), Err(Denial::Refused(Refusal::NotActing)));
    host.order(Sender::Gm, &[heal]).unwrap();

    host.record.dice_modes[0] = DiceMode::Real;
    host.order(RED, &[hit(0, 1)]).unwrap();
    host.give_dice(RED, &[15]).unwrap();
    assert_eq!(host.record.battle().unit(UnitId(2)).hp, 74);
}

#[test]
fn a_question_is_told_to_and_answered_by_only_the_side_that_is_asked() {
    let sketch = Sketch::on(&[". . . ."])
        .party("Red", "control: Player, initiator: true")
        .party("Blue", "control: Player")
        .red("Ana", (1, 0), "")
        .blue("Orc", (0, 0), r#"actions: ["Hit"]"#)
        .action("Hit", "Damage(1, Physical)", "")
        .rules("opportunity_attacks: true");
    let mut host = Host::new(Record::new(Match::as_written(sketch.encounter(), 1)));
    host.record.carry_out(&[Command::RollInitiative, Command::StartTurn], false).unwrap();
    let flee = Command::Move { unit: UnitId(0), path: [hex_at(2, 0)].into_iter().collect() };
    host.order(RED, &[flee]).unwrap();
    assert_eq!(host.record.battle().decision(), Decision::React(UnitId(1)));
    let is_asked = |team| known(&mut host, Audience::Team(TeamId(team))).state.question.is_some();
    assert_eq!([0, 1].map(is_asked), [false, true]);

    let (blue, decline) =
        (Sender::Player(PartyId(1)), Command::React { dice: None, always: false });
    assert_eq!(host.order(RED, std::slice::from_ref(&decline)), Err(Denial::NotYours));
    assert_eq!(host.order(blue, &[decline.clone(), end_turn()]), Err(Denial::NotYours));
    host.order(blue, &[decline]).unwrap();
    assert_eq!(host.record.battle().unit(UnitId(0)).hex, hex_at(2, 0));
}

#[test]
fn a_feed_that_is_out_of_step_is_refused_with_the_place() {
    let mut host = den("");
    let mut updates = host.news(PLAYERS);
    updates.retain(|update| !update.changes.is_empty());
    let fault = Follower::default().follow(updates.swap_remove(1)).unwrap_err();
    assert!(fault.starts_with("update 1 of the feed: there is no /state"), "{fault}");
}

#[test]
fn bulletins_and_recaps_tell_what_the_json_feed_does_through_play_and_undo() {
    let sets = ["rules.fog=true", "rules.sight=3"].map(|set| set.parse().unwrap());
    let terms = Match::as_written(scenario::parse("test", HOMEBREW, &sets).unwrap(), 3);
    let audience = Audience::Team(TeamId(0));
    let mut host = Host::new(Record::new(terms));
    let mut ai = Ai::default();
    let mut follower = Follower::default();
    let mut shown = host.recap(audience, 0);
    for turn in 1..=90 {
        _ = host.record.carry_out(ai.order(host.record.battle()), false);
        while let Some(bulletin) = host.bulletin(audience) {
            shown.picture = bulletin.picture.unwrap_or(shown.picture);
            shown.log.truncate(shown.log.len() - usize::from(bulletin.revises));
            shown.log.extend(bulletin.lines);
        }
        if turn % 30 == 0 {
            host.record.seek(host.record.cursor() - 7);
            shown = host.recap(audience, usize::MAX);
        }
        if turn % 10 == 0 {
            relay(&mut host, audience, &mut follower);
            assert!(*shown.picture.view == follower.projection().unwrap().battle().unwrap());
            assert_eq!(shown.log, follower.log());
        }
    }
}

#[test]
fn with_a_gm_the_players_learn_how_hurt_a_foe_is_and_its_hp_only_if_the_gm_opens_them() {
    let mut host = den("");
    host.record.dice_modes[0] = DiceMode::Real;
    host.order(RED, &[hit(0, 1)]).unwrap();
    host.give_dice(RED, &[15]).unwrap();
    for (shows_foe_hp, health) in [(false, "hurt"), (true, "74 / 77")] {
        host.record.shows_foe_hp = shows_foe_hp;
        let view = &host.recap(PLAYERS, usize::MAX).picture.view;
        assert_eq!(describe::health(view, &view.units()[1]).label, health);
        assert_eq!(describe::health(view, &view.units()[0]).label, "50 / 50");
        let text = relay(&mut Host::new(host.record.clone()), PLAYERS, &mut Follower::default());
        assert_eq!(["74", "77"].map(|number| text.contains(number)), [shows_foe_hp; 2]);
    }
}
