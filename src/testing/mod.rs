//! What the unit tests share: a small table to play on, with every roll scripted.

mod brew;
mod enumeration;
mod mutation;
mod random_play;
mod wording;

pub use brew::brew;
pub use enumeration::confirm;
pub use mutation::{fuzz_cases, mutated};
pub use random_play::random_command;
pub use wording::code_name_in;

use std::{collections::VecDeque, sync::Arc};

use proptest::test_runner::{Config, RngSeed};

use crate::{
    ai,
    battle::{
        Aim, Assumptions, Battle, Command, Decision, Deed, Event, Forecast, Plan, Refusal, Strike,
        Subject, Unit,
    },
    board::{Place, hex_at},
    content::{ActionId, FluxPool, Setup, UnitId},
    dice::{RollRequest, RollSource, Unanswered},
    scenario::{self, BUILT_IN, Encounter},
};

/// A scenario with every piece of homebrew.
pub const HOMEBREW: &str = include_str!("../../tests/cases/homebrew.ron");

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn encounter(text: &str) -> Encounter {
    scenario::parse("test", text, &[]).unwrap_or_else(|error| panic!("{error}"))
}

pub fn varied_setups() -> Vec<Arc<Setup>> {
    varied_encounters().into_iter().map(|encounter| encounter.setup).collect()
}

/// The shipped scenarios, and one that uses every feature, under several sets of rules.
pub fn varied_encounters() -> Vec<Encounter> {
    let everything = include_str!("../../tests/samples/scenario-v1.ron");
    let variants: [&[&str]; 5] = [
        &[],
        &["rules.dice=FracturedLands"],
        &["rules.dice=FantasyCrux"],
        &[
            "rules.metres_per_hex=2",
            "rules.crit=Double",
            "rules.fumble=Plain",
            "rules.damage_rounding=Up",
        ],
        &["rules.enemy_movement=Timeslot", "rules.crit=Maximum", "rules.enemy_stats=Hidden"],
    ];
    let varied = variants.iter().map(|sets| {
        let sets: Vec<_> = sets.iter().map(|set| set.parse().unwrap()).collect();
        scenario::parse("test", everything, &sets).unwrap()
    });
    BUILT_IN.iter().map(|entry| encounter(entry.text)).chain(varied).collect()
}

/// Gives its faces in order, and then no more.
pub struct Script(pub VecDeque<u16>);

impl Script {
    pub fn new(faces: &[u16]) -> Self {
        Self(faces.iter().copied().collect())
    }
}

impl RollSource for Script {
    fn roll(&mut self, request: RollRequest, faces: &mut [u16]) -> Result<(), Unanswered> {
        if self.0.len() < faces.len() {
            return Err(Unanswered(request));
        }
        faces.fill_with(|| self.0.pop_front().unwrap());
        Ok(())
    }
}

/// `battle` once `command` has gone as far as `faces` take it, with the events on the way.
pub fn after(battle: &Battle, command: &Command, faces: &[u16]) -> (Battle, Vec<Event>) {
    let (mut battle, mut events) = (battle.clone(), Vec::new());
    battle.execute(command, &mut Script::new(faces), &mut |event| events.push(event)).unwrap();
    (battle, events)
}

/// A scenario in the making. Red starts the fight against Blue, and each unit has a sheet of its
/// own, whose fields are given as RON over plain defaults.
#[derive(Default)]
pub struct Sketch {
    map: Vec<String>,
    /// Each party's name, fields and units.
    parties: Vec<(String, String, String)>,
    sheets: String,
    actions: String,
    rest: String,
}

/// `fields`, with each of `defaults` that it doesn't give.
fn over(defaults: &[(&str, &str)], fields: &str) -> String {
    let missing = defaults.iter().filter(|(name, _)| !fields.contains(&format!("{name}:")));
    missing.map(|(name, value)| format!("{name}: {value}, ")).chain([fields.to_owned()]).collect()
}

impl Sketch {
    pub fn on(map: &[&str]) -> Self {
        let map = map.iter().map(|row| format!("{row:?}")).collect();
        Self { map, ..Self::default() }.party("Red", "initiator: true").party("Blue", "")
    }

    /// Adds a party, or replaces its fields.
    pub fn party(mut self, name: &str, fields: &str) -> Self {
        match self.parties.iter_mut().find(|party| party.0 == name) {
            Some(party) => fields.clone_into(&mut party.1),
            None => self.parties.push((name.to_owned(), fields.to_owned(), String::new())),
        }
        self
    }

    /// `fields` are the sheet's, and after a `|` the placed unit's.
    pub fn unit(mut self, party: &str, name: &str, at: (i32, i32), fields: &str) -> Self {
        let (sheet, placed) = fields.split_once('|').unwrap_or((fields, ""));
        let defaults = [("turn", "Timeslots(3)"), ("hp", "20"), ("speed", "4")];
        self.sheets += &format!("{name:?}: ({}),", over(&defaults, sheet));
        let party = self.parties.iter_mut().find(|each| each.0 == party).unwrap();
        party.2 += &format!("(sheet: {name:?}, at: {at:?}, {placed}),");
        self
    }

    pub fn red(self, name: &str, at: (i32, i32), fields: &str) -> Self {
        self.unit("Red", name, at, fields)
    }

    pub fn blue(self, name: &str, at: (i32, i32), fields: &str) -> Self {
        self.unit("Blue", name, at, fields)
    }

    /// An action with one row at 10 that holds `effects`, unless `fields` has a whole table.
    pub fn action(mut self, name: &str, effects: &str, fields: &str) -> Self {
        let table = format!("[(10, [{effects}])]");
        let defaults = [("cost", "[Any]"), ("timeslots", "1"), ("hit_table", table.as_str())];
        self.actions += &format!("{name:?}: ({}),", over(&defaults, fields));
        self
    }

    /// Any other fields of the scenario.
    pub fn with(mut self, fields: &str) -> Self {
        self.rest += &format!("{fields},");
        self
    }

    pub fn statuses(self, entries: &str) -> Self {
        self.with(&format!("statuses: {{{entries}}}"))
    }

    pub fn rules(self, switches: &str) -> Self {
        self.with(&format!("rules: ({switches})"))
    }

    pub fn text(&self) -> String {
        let party = |(name, fields, units): &(String, String, String)| {
            format!("(name: {name:?}, units: [{units}], {fields}),")
        };
        let (map, parties) =
            (self.map.join(","), self.parties.iter().map(party).collect::<String>());
        let Self { sheets, actions, rest, .. } = self;
        format!(
            "(map: [{map}], parties: [{parties}], sheets: {{{sheets}}}, actions: {{{actions}}}, \
             {rest})"
        )
    }

    pub fn encounter(&self) -> Encounter {
        encounter(&self.text())
    }

    pub fn setup(&self) -> Arc<Setup> {
        self.encounter().setup
    }

    /// Before initiative.
    pub fn table(&self) -> Table {
        Table { battle: Battle::new(self.setup()), events: Vec::new() }
    }

    /// At Red's first orders, with `faces` for its Focus and whatever else starts the turn.
    pub fn start(&self, faces: &[u16]) -> Table {
        let mut table = self.table();
        let initiative: Vec<u16> = (1..self.parties.len() as u16).rev().collect();
        table.run(Command::RollInitiative, &initiative);
        table.start_turn(faces);
        table
    }
}

/// A battle in which a roll that isn't scripted, or a face that isn't used, fails the test.
pub struct Table {
    pub battle: Battle,
    pub events: Vec<Event>,
}

impl Table {
    fn feed(&mut self, command: &Command, script: &mut Script) {
        let verdict = self.battle.execute(command, script, &mut |event| self.events.push(event));
        verdict.unwrap_or_else(|refusal| panic!("{command:?} was refused: {refusal}"));
        if let Decision::Roll(request) = self.battle.decision() {
            panic!("unscripted: {request:?}");
        }
        assert_eq!(self.battle.check_sound(), Ok(()));
    }

    pub fn run(&mut self, command: Command, faces: &[u16]) {
        let mut script = Script::new(faces);
        self.feed(&command, &mut script);
        assert!(script.0.is_empty(), "never rolled: {:?}", script.0);
    }

    pub fn start_turn(&mut self, faces: &[u16]) {
        let mut script = Script::new(faces);
        self.feed(&Command::StartTurn, &mut script);
        while let Decision::Focus(unit) = self.battle.decision() {
            let affinity = ai::affinity_choice(&self.battle, self.battle.unit(unit));
            self.feed(&Command::Focus { unit, affinity }, &mut script);
        }
        assert!(script.0.is_empty(), "never rolled: {:?}", script.0);
    }

    pub fn end_turn(&mut self) {
        self.run(Command::EndTurn { stored: Vec::new() }, &[]);
    }

    pub fn next_turn(&mut self, faces: &[u16]) {
        self.end_turn();
        self.start_turn(faces);
    }

    /// Passes this turn and the other party's.
    pub fn next_round(&mut self, faces: &[u16]) {
        self.next_turn(&[]);
        self.next_turn(faces);
    }

    pub fn id(&self, name: &str) -> UnitId {
        self.battle.units().iter().find(|unit| self.battle.name(unit.id) == name).unwrap().id
    }

    pub fn unit(&self, name: &str) -> &Unit {
        self.battle.unit(self.id(name))
    }

    pub fn hp(&self, name: &str) -> u32 {
        self.unit(name).hp
    }

    pub fn at(&self, name: &str) -> (i32, i32) {
        let Place { column, row } = self.unit(name).hex.into();
        (column, row)
    }

    pub fn statuses(&self, name: &str) -> Vec<&str> {
        self.battle.statuses(self.unit(name)).map(|(_, status)| status.name.as_str()).collect()
    }

    pub fn terrain(&self, (column, row): (i32, i32)) -> &str {
        &self.battle.terrain_at(hex_at(column, row)).unwrap().name
    }

    pub fn action(&self, name: &str) -> ActionId {
        ActionId(self.battle.content().actions.iter().position(|a| a.name == name).unwrap() as u16)
    }

    pub fn strike(&self, user: &str, action: &str, target: &str) -> Strike {
        let (user, action) = (self.unit(user), self.action(action));
        let aim = self.battle.aim_at(action, user.hex, self.unit(target));
        Strike { user: user.id, from: user.hex, action, aim }
    }

    /// As `odds attack` gives them.
    pub fn odds(&self, strike: Strike) -> Forecast {
        self.battle.forecast(Plan::Supposed { strike, target: None }, Assumptions::default())
    }

    pub fn command(&self, Strike { user, action, aim, .. }: Strike) -> Command {
        let cost = self.battle.price(self.battle.unit(user), action).0;
        let dice = ai::payment(&self.battle, self.battle.unit(user), cost, FluxPool::EMPTY);
        Command::Act { unit: user, action, aim, dice }
    }

    pub fn act(&mut self, user: &str, action: &str, target: &str, faces: &[u16]) {
        self.run(self.command(self.strike(user, action, target)), faces);
    }

    pub fn act_at(&mut self, user: &str, action: &str, (column, row): (i32, i32), faces: &[u16]) {
        let strike =
            Strike { aim: Aim::Hex(hex_at(column, row)), ..self.strike(user, action, user) };
        self.run(self.command(strike), faces);
    }

    pub fn refusal(&self, user: &str, action: &str, target: &str) -> Option<Refusal> {
        self.battle.check(&self.command(self.strike(user, action, target))).err()
    }

    /// The referee's favourite way for `user` to try `intent` on whatever is at `(column, row)`.
    pub fn deed(&self, user: &str, intent: &str, (column, row): (i32, i32)) -> Deed {
        let (content, user, hex) = (self.battle.content(), self.unit(user), hex_at(column, row));
        let id = content.intent_ids().find(|&id| content[id].name == intent).unwrap();
        let gear = || self.battle.spare_gear(user).next().map(Subject::Gear);
        let subject = self
            .battle
            .subject_at(user, &content[id], hex)
            .or_else(gear)
            .unwrap_or(Subject::Hex(hex));
        ai::plain_offer(&self.battle, user, Some(id), &content[id], subject, 0)
    }

    pub fn improvise(&mut self, deed: Deed, faces: &[u16]) {
        self.run(Command::Improvise { deed, helpers: Vec::new(), words: String::new() }, faces);
    }

    pub fn push(&mut self, faces: &[u16]) {
        self.run(Command::Push { helpers: Vec::new() }, faces);
    }

    /// Answers the reaction that is offered.
    pub fn react(&mut self, accepts: bool, faces: &[u16]) {
        let dice = self.battle.reaction_payment(self.battle.reaction_offer().unwrap());
        self.run(Command::React { dice: accepts.then_some(dice), always: false }, faces);
    }

    /// All that has been set off so far, as "Orc Thorns".
    pub fn set_off(&self) -> Vec<String> {
        let told = |cause: crate::battle::Cause| {
            let whose = cause.dealer().map(|unit| format!("{} ", self.battle.name(unit)));
            whose.unwrap_or_default() + &crate::words::describe::cause(&self.battle, cause)
        };
        self.events.iter().filter_map(|event| event.announces()).map(told).collect()
    }

    /// The latest verdict, in the log's words.
    pub fn verdict(&self) -> &'static str {
        let judged = |event: &Event| match *event {
            Event::Judged { verdict, is_final, .. } => {
                Some(crate::words::deeds::verdict(verdict, is_final))
            }
            _ => None,
        };
        self.events.iter().rev().find_map(judged).unwrap()
    }

    /// Runs `command` with the face that `face` gives for each die.
    pub fn run_with(&mut self, command: &Command, mut face: impl FnMut(RollRequest) -> u16) {
        let mut faces = Vec::new();
        while let Decision::Roll(request) = after(&self.battle, command, &faces).0.decision() {
            faces.push(face(request));
        }
        self.run(command.clone(), &faces);
    }

    pub fn move_along(&self, name: &str, path: &[(i32, i32)]) -> Command {
        let path = path.iter().map(|&(column, row)| hex_at(column, row)).collect();
        Command::Move { unit: self.id(name), path }
    }

    pub fn walk(&mut self, name: &str, path: &[(i32, i32)], faces: &[u16]) {
        self.run(self.move_along(name, path), faces);
    }

    pub fn active_party(&self) -> &str {
        &self.battle.setup().party(self.battle.active_party().unwrap()).name
    }

    /// `None` while it goes on, and "draw" for a draw.
    pub fn winner(&self) -> Option<String> {
        let team = |team| crate::words::describe::team(&self.battle, team);
        self.battle.outcome().map(|outcome| outcome.winner.map_or("draw".to_owned(), team))
    }
}

/// Lets the AI give some orders, each of which must begin with a legal command.
pub fn play_a_little(mut battle: Battle) {
    let (mut ai, mut dice) = (ai::Ai::default(), crate::dice::SeededDice::new(1));
    (0..20).for_each(|_| ai.play(&mut battle, &mut dice, &mut |_| {}));
}

/// Ana against an Orc who is her equal.
pub fn even_duel() -> Sketch {
    let sheet = r#"hp: 30, turn: Timeslots(2), actions: ["Hit"]"#;
    Sketch::on(&[". .", " . ."])
        .party("Red", "")
        .red("Ana", (0, 0), sheet)
        .blue("Orc", (1, 0), sheet)
        .action("Hit", r#"Damage("1D8", Physical)"#, "")
}

/// A whole battle with every party at one level, and its events.
pub fn play_out(encounter: &Encounter, seed: u64, level: ai::Level) -> (Battle, Vec<Event>) {
    let record = crate::sim::record(
        encounter,
        seed,
        &mut ai::Ai::new(vec![level; encounter.setup.parties.len()]),
    );
    (record.battle().clone(), record.events().collect())
}
