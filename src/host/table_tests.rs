//! A game night, given through the host as the GM's screen gives it.

use super::{Denial, Follower, Host, Sender};
use crate::{
    ai::{self, Ai},
    battle::{
        Aim, Amendment, Audience, Battle, Call, Change, Command, Decision, Decree, Deed, Ending,
        Label, Number, Objection, Refusal, Rest, Subject,
    },
    board::hex_at,
    content::{
        ActionId, AttributeId, Control, FluxPool, PartyId, Ruled, Ruling, SheetId, TeamId, Topic,
        UnitId,
    },
    dice::{Purpose, Verdict},
    projection::Projector,
    record::{DiceMode, Match, Record},
    testing::Sketch,
};

const ANA: UnitId = UnitId(0);
const BO: UnitId = UnitId(1);
const ORC: UnitId = UnitId(2);
const RED: PartyId = PartyId(0);
const BLUE: PartyId = PartyId(1);

fn sketch() -> Sketch {
    Sketch::on(&[". . . . . . . . . . . .", " . . . . . . . . . . . ."])
        .party("Red", "control: Player, initiator: true")
        .party("Blue", "control: Gm")
        .red("Ana", (0, 0), r#"turn: Focus(4), actions: ["Hit"]"#)
        .red("Bo", (0, 1), "turn: Focus(4) | hp: 4")
        .blue("Orc", (1, 0), r#"actions: ["Hit"]"#)
        .action("Hit", r#"Damage("5", Physical)"#, "uses: 2")
}

struct Night(Host);

impl Night {
    fn before(sketch: Sketch) -> Self {
        Self(Host::new(Record::new(Match::as_written(sketch.encounter(), 1))))
    }

    /// At Red's first orders.
    fn of(sketch: Sketch) -> Self {
        let mut night = Self::before(sketch);
        night.give(Command::RollInitiative);
        night
    }

    fn battle(&self) -> &Battle {
        self.0.record.battle()
    }

    /// Also starts the next turn and Focuses, where that is due.
    fn give(&mut self, command: Command) {
        self.0.order(Sender::Table, &[command]).unwrap();
        while let Decision::StartTurn | Decision::Focus(_) = self.battle().decision() {
            let order = Ai::default().order(self.battle()).to_vec();
            self.0.order(Sender::Table, &order).unwrap();
        }
    }

    fn decree(&mut self, decree: Decree) {
        self.give(Command::Decree(decree));
    }

    fn end_turn(&mut self) {
        self.give(Command::EndTurn { stored: Vec::new() });
    }

    /// Gives `order` with real dice that show `faces`.
    fn roll(&mut self, order: &[Command], faces: &[u16]) {
        self.0.record.dice_modes.fill(DiceMode::Real);
        self.0.order(Sender::Table, order).unwrap();
        for &face in faces {
            self.0.give_dice(Sender::Gm, &[face]).unwrap();
        }
        assert_eq!(self.0.record.held(), None);
        self.0.record.dice_modes.fill(DiceMode::Seeded);
    }

    fn strike(&self, unit: UnitId, target: UnitId) -> Command {
        let dice: FluxPool = self.battle().unit(unit).flux.dice().take(1).collect();
        Command::Act { unit, action: ActionId(0), aim: Aim::Unit(target), dice }
    }

    /// Ana's deed on the Orc under `ruling`.
    fn ruled(&self, ruling: Ruling, helpers: &[UnitId]) -> [Command; 2] {
        let battle = self.battle();
        let intent = ruling.to_intent(battle.content());
        let deed = ai::plain_offer(battle, battle.unit(ANA), None, &intent, Subject::Unit(ORC), 0);
        let paying = |&id: &UnitId| (id, battle.unit(id).flux.dice().next().unwrap());
        let helpers = helpers.iter().map(paying).collect();
        [Command::Rule(ruling), Command::Improvise { deed, helpers, words: "I bluff him".into() }]
    }

    fn log(&self, audience: Audience) -> String {
        self.0.record.log(audience).iter().map(|line| line.text.clone() + "\n").collect()
    }

    fn players_log(&self) -> String {
        self.log(self.0.record.terms.players())
    }

    fn as_players_know(&self) -> Battle {
        let record = &self.0.record;
        let mut projector = Projector::new(record, record.terms.players());
        while projector.followed() < record.event_count() {
            projector.follow(record);
        }
        projector.projection().battle().unwrap()
    }

    /// At every step so far, it saves, opens and verifies. Its feeds can be followed too.
    fn confirm(&mut self) {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut record = self.0.record.clone();
        for cursor in (0..=record.cursor()).rev() {
            record.seek(cursor);
            record.save(file.path(), "").unwrap();
            let loaded = Record::load(file.path()).unwrap();
            assert_eq!((loaded.damage, loaded.record.verify()), (None, Ok(())), "step {cursor}");
            assert_eq!(loaded.record.battle(), record.battle(), "step {cursor}");
        }
        for audience in [Audience::Gm, self.0.record.terms.players()] {
            let mut follower = Follower::default();
            self.0.news(audience).into_iter().for_each(|update| follower.follow(update).unwrap());
            follower.projection().unwrap().battle().unwrap();
        }
    }
}

fn call(unit: UnitId) -> Call {
    Call {
        unit,
        attribute: None,
        difficulty: 15,
        situation: 0,
        against: None,
        is_immediate: false,
        is_secret: false,
        topic: Topic::default(),
    }
}

#[test]
fn the_fight_ends_when_the_gm_agrees() {
    let mut night = Night::of(sketch());
    night.decree(Decree::Hp { unit: ORC, hp: 0 });
    let Decision::End(outcome) = night.battle().decision() else { panic!("the GM isn't asked") };
    assert_eq!((outcome.winner, outcome.ending), (Some(TeamId(0)), Ending::LastStanding));
    assert_eq!(night.as_players_know().outcome(), None);
    let agree = [Command::End { agrees: true }];
    assert_eq!(night.0.order(Sender::Player(RED), &agree), Err(Denial::NotYours));

    night.give(Command::End { agrees: false });
    night.end_turn();
    assert_eq!((night.battle().decision(), night.battle().round()), (Decision::Orders(RED), 2));
    let at = hex_at(5, 0);
    night.decree(Decree::Add { sheet: SheetId(2), party: BLUE, at, concealed: false });
    night.decree(Decree::Remove { unit: UnitId(3) });
    assert_eq!(night.battle().decision(), Decision::End(outcome), "a second wave asks again");
    night.give(Command::End { agrees: true });
    assert_eq!(night.as_players_know().outcome(), Some(outcome));
    night.confirm();
}

#[test]
fn playing_on_past_a_lost_ward_or_the_round_limit_takes_nobody_off() {
    let ward = r#"control: Player, initiator: true, objectives: [Protect("Bo")]"#;
    let mut night = Night::of(sketch().party("Red", ward).rules("round_limit: 1"));
    night.decree(Decree::Hp { unit: BO, hp: 0 });
    night.give(Command::End { agrees: false });
    night.end_turn();
    night.end_turn();
    assert!(
        matches!(night.battle().decision(), Decision::End(it) if it.ending == Ending::RoundLimit)
    );
    night.give(Command::End { agrees: false });
    (0..4).for_each(|_| night.end_turn());
    assert_eq!((night.battle().round(), night.battle().unit(ANA).is_up()), (4, true));
    night.confirm();
}

#[test]
fn once_the_gm_has_gone_the_fight_ends_by_itself() {
    let mut night = Night::of(sketch().blue("Imp", (9, 0), "| hp: 1"));
    night.decree(Decree::Remove { unit: UnitId(3) });
    night.decree(Decree::Hp { unit: ORC, hp: 1 });
    night.0.record.terms.controls[1] = Control::Ai;
    while night.battle().outcome().is_none() {
        assert!(!matches!(night.battle().decision(), Decision::End(_)));
        night.0.record.terms.controls[0] = Control::Ai;
        let order = Ai::default().order(night.battle()).to_vec();
        _ = night.0.order(Sender::Ai, &order);
    }
}

#[test]
fn before_and_after_the_fight_the_party_moves_searches_rolls_and_rests() {
    let mut night = Night::before(sketch());
    night.decree(Decree::Roam { party: RED });
    let path = night.battle().reach(night.battle().unit(BO)).path(hex_at(11, 1)).unwrap();
    night.give(Command::Move { unit: BO, path });
    let battle = night.battle();
    let content = battle.content();
    let search = content.intent_ids().find(|&id| content[id].name == "Look around").unwrap();
    let own = Subject::Unit(ANA);
    let deed = ai::plain_offer(battle, battle.unit(ANA), Some(search), &content[search], own, 0);
    let terms = Amendment { price: 0, difficulty: 10, situation: 0 };
    let improvise = Command::Improvise { deed, helpers: Vec::new(), words: String::new() };
    night.roll(&[Command::Decree(Decree::Amend(terms)), improvise], &[15, 3]);
    night.end_turn();
    let battle = night.battle();
    assert_eq!((battle.decision(), battle.round()), (Decision::Orders(RED), 0));
    assert_eq!(battle.unit(ANA).flux.total(), 4, "a moment's pause brings a new Focus");
    assert!(night.as_players_know().is_roaming());

    night.give(Command::RollInitiative);
    assert_eq!(
        (night.battle().round(), night.battle().speed_left(night.battle().unit(BO))),
        (1, 4)
    );
    night.roll(&[night.strike(ANA, ORC)], &[12]);
    night.decree(Decree::Hp { unit: BO, hp: 0 });
    night.decree(Decree::Hp { unit: ORC, hp: 0 });
    night.give(Command::End { agrees: true });
    let outcome = night.battle().outcome();

    night.decree(Decree::Roam { party: RED });
    let uses = |night: &Night| night.battle().uses_left(night.battle().unit(ANA), ActionId(0));
    night.decree(Decree::Rest(Rest::Short));
    let bo = night.battle().unit(BO);
    assert_eq!((bo.hp, bo.can_act(), bo.statuses.len(), uses(&night)), (10, true, 0, Some(1)));
    night.decree(Decree::Rest(Rest::Long));
    assert_eq!((night.battle().unit(BO).hp, uses(&night)), (20, Some(2)));
    night.decree(Decree::End { winner: Some(TeamId(0)) });
    assert_eq!(night.battle().outcome(), outcome);
    night.confirm();
}

#[test]
fn a_changed_number_counts_for_that_unit_alone_and_a_new_name_reaches_the_players() {
    let mut night = Night::of(sketch());
    let at = hex_at(5, 0);
    night.decree(Decree::Add { sheet: SheetId(2), party: BLUE, at, concealed: false });
    for (number, value) in [(Number::MaxHp, 77), (Number::Defense, 3), (Number::Funds, 5)] {
        night.decree(Decree::Change(Change { unit: ORC, number, value }));
    }
    night.decree(Decree::Change(Change { unit: ANA, number: Number::SpeedLeft, value: 9 }));
    let name = Label::new(" Grukk ").unwrap();
    night.decree(Decree::Rename { unit: ORC, name });
    let twin = Command::Decree(Decree::Rename { unit: BO, name });
    assert_eq!(night.battle().check(&twin), Err(Refusal::NameTaken));
    night.roll(&[night.strike(ANA, ORC)], &[12]);
    assert_eq!(night.battle().speed_left(night.battle().unit(ANA)), 9);
    night.end_turn();
    let numbers = |id| (night.battle().unit(id).hp, night.battle().unit(id).timeslots());
    assert_eq!([ORC, UnitId(3)].map(numbers), [(75, 5), (20, 3)]);

    let known = night.as_players_know();
    let sheet = known.sheet(known.unit(ORC));
    assert_eq!((&*known.name(ORC), sheet.defense, sheet.hp), ("Grukk", 3, 4));
    assert!(night.players_log().contains("Orc is now called Grukk\nAna uses Hit on Grukk"));
    night.confirm();
}

#[test]
fn fudging_the_next_roll_holds_that_roll_only_and_no_focus() {
    let mut night = Night::of(sketch());
    night.decree(Decree::HoldNextRoll(true));
    night.end_turn();
    night.end_turn();
    night.give(night.strike(ANA, ORC));
    assert_eq!(night.0.record.held().unwrap().request.purpose, Purpose::Hit);
    night.0.give_dice(Sender::Gm, &[19]).unwrap();
    assert_eq!(night.battle().unit(ORC).hp, 15);
    night.give(night.strike(ANA, ORC));
    assert_eq!(night.0.record.held(), None);
    assert!(night.log(Audience::Gm).contains("Fudged") && !night.players_log().contains("udge"));
    night.confirm();
}

#[test]
fn a_free_roll_a_ping_and_a_partys_check_are_told_to_the_table() {
    let mut night = Night::of(sketch());
    let dice = "1D6 - 1D4 + 2".parse().unwrap();
    night.roll(&[Command::Decree(Decree::Roll { dice, is_secret: false })], &[5, 3]);
    night.decree(Decree::Ping { at: hex_at(4, 1) });
    let check = Decree::PartyCheck { call: call(ANA), goal: "Spot the tripwire".to_owned() };
    night.roll(&[Command::Decree(check)], &[3, 16]);
    let told = night.players_log();
    for line in [
        "The GM rolls 1D6 [5] − 1D4 [3] + 2 = 4\n",
        "The GM points at (4, 1)\n",
        "Red: each makes a check\n“Spot the tripwire”\n",
        "Passed: Bo. Failed: Ana\n",
    ] {
        assert!(told.contains(line), "{line} in {told}");
    }
    night.confirm();
}

#[test]
fn a_secret_check_announces_nothing_and_hides_that_roll_only() {
    for rules in ["", "dice: FantasyCrux"] {
        let mut night = Night::of(sketch().rules(rules));
        let players = night.0.record.terms.players();
        night.0.news(players);
        night.0.record.dice_modes[0] = DiceMode::Real;
        let call = Call { is_secret: true, difficulty: 900, ..call(ANA) };
        night.decree(Decree::Check { call, helpers: vec![BO], goal: "Notice".to_owned() });
        night.decree(Decree::PartyCheck { call, goal: "Notice".to_owned() });
        night.decree(Decree::Roll { dice: "D20".parse().unwrap(), is_secret: true });
        assert_eq!(night.battle().decision(), Decision::Orders(RED));
        assert!(night.0.news(players).is_empty());
        assert_eq!(night.log(Audience::Gm).matches("Ana rolls").count(), 2 + 1, "with her Focus");

        night.0.record.dice_modes[0] = DiceMode::Seeded;
        night.give(night.strike(ANA, ORC));
        assert!(night.players_log().contains(if rules.is_empty() { "\nD20 " } else { "\nD100 " }));
    }
}

#[test]
fn a_ruling_of_words_alone_is_opposed_names_its_target_and_shows_every_roll() {
    let mut night = Night::of(sketch());
    let sayings = vec![(Verdict::Tier1, "He lets you pass".to_owned())];
    let against = Some(AttributeId(0));
    let ruling = Ruling { price: 1, against, is_graded: true, sayings, ..Ruling::default() };
    night.roll(&night.ruled(ruling, &[BO]), &[4, 19, 6]);
    let told = night.players_log();
    for line in ["Something else, Orc (", "Ana rolls: D20 4", "Bo rolls: D20 19", "Orc resists\n"] {
        assert!(told.contains(line), "{line} in {told}");
    }
    assert!(told.ends_with("Success, tier 3\n“He lets you pass”\n"), "{told}");
    assert_eq!((night.battle().unit(ANA).flux.total(), night.battle().unit(ORC).hp), (3, 20));
    night.confirm();
}

#[test]
fn each_tier_of_a_graded_ruling_does_its_own_and_nothing_of_the_others() {
    for (face, (orc, is_ana_dazed)) in
        [(10, (2, false)), (15, (1, false)), (20, (4, false)), (1, (1, true))]
    {
        let mut night = Night::of(sketch());
        let dazed = night.battle().content().dazed;
        let ruling = Ruling {
            price: 1,
            difficulty: 10,
            is_graded: true,
            success: vec![Ruled::Push(1)],
            tier2: vec![Ruled::Status(dazed, 1)],
            tier3: vec![Ruled::Push(3)],
            fumble: vec![Ruled::Status(dazed, 1)],
            ..Ruling::default()
        };
        night.roll(&night.ruled(ruling, &[]), &[face]);
        let is_dazed = |id| night.battle().unit(id).status(dazed).is_some();
        assert_eq!(night.battle().unit(ORC).hex, hex_at(orc, 0), "on {face}");
        assert_eq!((is_dazed(ORC), is_dazed(ANA)), (face == 15, is_ana_dazed), "on {face}");
        assert!(night.battle().unit(ANA).can_act());
        night.confirm();
    }
}

#[test]
fn on_the_gms_terms_a_monster_attempts_any_deed_for_timeslots() {
    let mut night = Night::of(sketch());
    night.end_turn();
    let battle = night.battle();
    let content = battle.content();
    let trip = content.intent_ids().find(|&id| content[id].name == "Trip").unwrap();
    let on = Subject::Unit(ANA);
    let deed: Deed = ai::plain_offer(battle, battle.unit(ORC), Some(trip), &content[trip], on, 0);
    let improvise = Command::Improvise { deed, helpers: Vec::new(), words: String::new() };
    assert_eq!(battle.check(&improvise), Err(Objection::NotAHero.into()));
    let terms = Amendment { price: 2, difficulty: 0, situation: 0 };
    night.roll(&[Command::Decree(Decree::Amend(terms)), improvise], &[18, 2, 3]);
    assert_eq!(night.battle().unit(ORC).timeslots(), 1);
    assert!(!night.battle().unit(ANA).statuses.is_empty());
    night.confirm();
}
