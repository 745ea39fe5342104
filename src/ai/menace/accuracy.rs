//! How often the intent that is shown at End turn comes true, as docs/performance.md describes.

use std::{error::Error, time::Instant};

use clap::Parser;

use super::{Augur, Prospect, Situation, witness::Witness};
use crate::{
    ai::{Ai, Level, Watcher},
    battle::{Audience, Battle, Command, Event},
    content::{Control, UnitId},
    dice::{SeededDice, battle_seed},
    scenario::{self, BUILT_IN},
};

const TARGET: f64 = 0.8;

#[derive(Parser)]
#[command(about = "Measures the foes' intent against what they do, in the built-in scenarios")]
struct Arguments {
    /// Of each scenario
    #[arg(long, default_value_t = 20)]
    battles: u64,
    /// The level that plays in the person's place
    #[arg(long, default_value = "tactical", value_parser = level)]
    heroes: Level,
    #[arg(long, default_value = "tactical", value_parser = level)]
    foes: Level,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Cargo gives this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

fn level(name: &str) -> Result<Level, String> {
    let found = Level::ALL.into_iter().find(|level| level.name() == name);
    found.ok_or_else(|| format!("the levels are {}", Level::ALL.map(Level::name).join(", ")))
}

#[derive(Clone, Copy, Default)]
struct Rate {
    times: u32,
    of: u32,
}

impl Rate {
    fn count(&mut self, holds: bool) {
        self.times += u32::from(holds);
        self.of += 1;
    }

    fn share(self) -> f64 {
        f64::from(self.times) / f64::from(self.of.max(1))
    }
}

#[derive(Default)]
struct Score {
    /// Of the foes that were shown a target, those whose first attack was on it.
    right: Rate,
    when_sure: Rate,
    when_unsure: Rate,
    /// Of the foes that attacked, those that were shown no target, unseen ones included.
    unannounced: Rate,
    /// Of the foes whose first attack was on a hero, those for whom the hex was marked.
    on_marked_ground: Rate,
}

impl Score {
    const HEADING: &str = "| Scenario | Right | When sure | When unsure | Attacks with no target \
                           shown | Attacks on marked ground |\n|---|---|---|---|---|---|";

    fn print(&self, name: &str) {
        let rates =
            [self.right, self.when_sure, self.when_unsure, self.unannounced, self.on_marked_ground];
        let cells = rates.map(|rate| format!("{:.1}% of {}", 100.0 * rate.share(), rate.of));
        println!("| {name} | {} |", cells.join(" | "));
    }

    fn add(&mut self, turn: &Turn) {
        let battle = &turn.situation.battle;
        let is_foe =
            |id: UnitId| !battle.is_own_party(turn.situation.audience, battle.unit(id).party);
        for foe in battle.units().iter().map(|unit| unit.id).filter(|&id| is_foe(id)) {
            let victims = turn.witness.of(foe).first_victims();
            let menace = turn.shown.menaces.iter().find(|menace| menace.foe == foe);
            let target = menace.and_then(|menace| Some((menace.errand.target()?, menace.is_sure)));
            if let Some((target, is_sure)) = target {
                let by_look = if is_sure { &mut self.when_sure } else { &mut self.when_unsure };
                by_look.count(victims.contains(&target));
                self.right.count(victims.contains(&target));
            }
            if !victims.is_empty() {
                self.unannounced.count(target.is_none());
            }
            if let Some(&hero) = victims.iter().find(|&&id| !is_foe(id)) {
                self.on_marked_ground.count(turn.marked.contains(&hero));
            }
        }
    }
}

/// What was shown as a turn ended, and what has happened since.
struct Turn {
    situation: Situation,
    shown: Prospect,
    /// The units that stood on ground that the foes could hit.
    marked: Vec<UnitId>,
    witness: Witness,
}

/// Looks over the shoulder of the party that a person would play.
struct Onlooker<'a> {
    augur: &'a mut Augur,
    levels: &'a [Level],
    turns: Vec<Turn>,
    milliseconds: &'a mut Vec<f64>,
}

impl Watcher for Onlooker<'_> {
    fn before(&mut self, battle: &Battle, command: &Command) {
        let setup = battle.setup();
        let party = battle.active_party().filter(|&id| setup.party(id).control == Control::Player);
        let is_end = matches!(command, Command::EndTurn { .. }) && battle.check(command).is_ok();
        if let Some(party) = party.filter(|_| is_end) {
            let situation = Situation {
                battle: battle.clone(),
                audience: Audience::Team(setup.party(party).team),
                controls: setup.parties.iter().map(|party| party.control).collect(),
                levels: self.levels.to_vec(),
            };
            let mut shown = Prospect::default();
            let start = Instant::now();
            self.augur.foresee(&situation, &[], &|| false, &mut |prospect| shown = prospect);
            self.milliseconds.push(1e3 * start.elapsed().as_secs_f64());
            let ground = self.augur.ground(&situation, None);
            let marked = battle
                .units()
                .iter()
                .filter(|unit| ground.iter().any(|it| it.1.contains(&unit.hex)));
            let marked = marked.map(|unit| unit.id).collect();
            self.turns.push(Turn {
                situation,
                shown,
                marked,
                witness: Witness::new(battle, party),
            });
        }
        self.turns.last_mut().into_iter().for_each(|turn| turn.witness.before(battle, command));
    }

    fn event(&mut self, event: Event) {
        self.turns.last_mut().into_iter().for_each(|turn| turn.witness.event(event));
    }
}

/// Runs the benchmark with the process's arguments. It fails if the target is missed.
pub fn run() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    let mut total = Score::default();
    let mut milliseconds = Vec::new();
    println!("{}", Score::HEADING);
    for entry in BUILT_IN {
        let setup = scenario::parse(entry.name, entry.text, &[])?.setup;
        let is_friend = |team| {
            setup.parties.iter().any(|party| party.team == team && party.control == Control::Player)
        };
        // The window knows the foes' level, and takes the person's side to play tactically.
        let levels = |friends| -> Vec<_> {
            let level = |team| if is_friend(team) { friends } else { arguments.foes };
            setup.parties.iter().map(|party| level(party.team)).collect()
        };
        let supposed = levels(Level::Tactical);
        let mut ai = Ai::new(levels(arguments.heroes));
        let mut augur = Augur::default();
        let mut score = Score::default();
        for number in 0..arguments.battles {
            ai.seed = battle_seed(arguments.seed, number);
            let mut dice = SeededDice::new(ai.seed);
            let mut battle = Battle::new(setup.clone());
            let mut onlooker = Onlooker {
                augur: &mut augur,
                levels: &supposed,
                turns: Vec::new(),
                milliseconds: &mut milliseconds,
            };
            while battle.outcome().is_none() {
                ai.play(&mut battle, &mut dice, &mut onlooker);
            }
            for turn in &onlooker.turns {
                score.add(turn);
                total.add(turn);
            }
        }
        score.print(&format!("`{}`", entry.name));
    }
    total.print("All");
    milliseconds.sort_by(f64::total_cmp);
    let at = |share: f64| milliseconds.get((share * milliseconds.len() as f64) as usize).copied();
    if let Some((median, slow)) = at(0.5).zip(at(0.99)) {
        println!(
            "\nAn answer takes {median:.0} ms at the median, and {slow:.0} ms at the 99th percentile."
        );
    }
    if total.right.share() < TARGET {
        return Err(format!("the target is {:.0}%", 100.0 * TARGET).into());
    }
    Ok(())
}
