//! Playing a plan on in every state that it can be in. Between commands, and at each question, the
//! ways that have come to the same state become one.

use std::{collections::HashMap, mem};

use super::{
    Assumptions, Forecast, Plan,
    tally::{Story, Tally},
    trail::{Scrutiny, Trail},
};
use crate::{
    battle::{Battle, Command, Event, Question, Strike, Swing, Task, Unit, luck::Luck},
    board::Hex,
    content::{Moment, UnitId},
    dice::SeededDice,
    platform::{Background, Platform},
};

/// The budget of one count. A way through a command costs about one for each unit in the battle.
const WORK: i64 = 200_000;
const PATIENCE: i64 = 25;
const OVERHEAD: i64 = 8;
const SAMPLES: std::ops::RangeInclusive<i64> = 200..=2_000;

pub struct Found {
    pub forecast: Forecast,
    pub is_entangled: bool,
}

#[derive(Clone, PartialEq)]
struct World {
    battle: Battle,
    /// How many of the plan's commands have begun.
    begun: usize,
    story: Story,
}

enum Move {
    Command(Command),
    Suppose(Strike),
}

/// `None` if the ways are too many.
pub fn count(
    battle: &Battle,
    plan: Plan<'_>,
    assumptions: Assumptions,
    scrutiny: Scrutiny,
) -> Option<Found> {
    let work = WORK * if assumptions.is_patient { PATIENCE } else { 1 };
    let mut run = Run::new(battle, plan, Trail::new(assumptions, Some(scrutiny), work));
    run.play(1.0)?;
    Some(Found { is_entangled: run.trail.is_entangled, forecast: run.tally.into_forecast(true) })
}

pub fn sample(battle: &Battle, plan: Plan<'_>, assumptions: Assumptions) -> Forecast {
    let mut run = Run::new(battle, plan, Trail::new(assumptions, None, i64::MAX));
    let samples = (WORK / run.cost()).clamp(*SAMPLES.start(), *SAMPLES.end());
    (0..samples).for_each(|_| _ = run.play(1.0 / samples as f64));
    run.tally.into_forecast(false)
}

struct Run<'a> {
    start: World,
    plan: Plan<'a>,
    trail: Trail,
    /// For sampling. They are not the battle's own, and always the same.
    dice: SeededDice,
    tally: Tally<'a>,
}

impl<'a> Run<'a> {
    fn new(battle: &'a Battle, plan: Plan<'a>, mut trail: Trail) -> Self {
        let mut start = World { battle: battle.clone(), begun: 0, story: Story::default() };
        if let Plan::Supposed { strike, target } = plan {
            start.battle.suppose(strike.user, battle.after_approach(strike).from);
            trail.is_supposed = true;
            trail.supposed_target =
                target.filter(|&id| battle.would_touch(strike, battle.unit(id)));
        }
        Self { start, plan, trail, dice: SeededDice::new(0), tally: Tally::new(battle) }
    }

    fn cost(&self) -> i64 {
        OVERHEAD + self.start.battle.units().len() as i64
    }

    fn play(&mut self, weight: f64) -> Option<()> {
        let mut worlds = vec![(self.start.clone(), weight)];
        while !worlds.is_empty() {
            let mut next = Merged::default();
            for (mut world, chance) in worlds {
                match self.next_move(&mut world) {
                    Some(step) => self.branch(&world, chance, &step, &mut next)?,
                    None => self.end(&world, chance),
                }
            }
            worlds = next.worlds;
        }
        Some(())
    }

    fn end(&mut self, world: &World, chance: f64) {
        // These may show only together with another target's fate: one of two like auras ends, or
        // a new trigger waits for an ally's fall.
        let ties = |unit: &Unit| {
            let content = world.battle.content();
            let triggers = unit.profile.statuses.iter().flat_map(|it| &content[it.status].triggers);
            let mourns = triggers.filter(|it| it.when == Moment::AllyGoesDown).count();
            if unit.is_up() { (unit.profile.gives_aura(), mourns) } else { (false, 0) }
        };
        let mut units = self.start.battle.units().iter().zip(world.battle.units());
        self.trail.is_entangled |= units.any(|(was, is)| ties(was) != ties(is));
        self.tally.end(&world.battle, &world.story, chance);
    }

    fn next_move(&self, world: &mut World) -> Option<Move> {
        let (battle, assumptions) = (&world.battle, self.trail.assumptions);
        let answer = battle.assumed_answer(assumptions).filter(|_| world.begun > 0);
        if let Some(answer) = answer {
            return battle.outcome().is_none().then_some(Move::Command(answer));
        }
        let step = match self.plan {
            Plan::Supposed { strike, .. } => (world.begun == 0).then_some(Move::Suppose(strike))?,
            Plan::Order(commands) => {
                let command = commands.get(world.begun)?;
                world.story.is_cut_short |=
                    world.story.is_surprised || battle.check(command).is_err();
                (!world.story.is_cut_short).then(|| Move::Command(command.clone()))?
            }
        };
        world.begun += 1;
        Some(step)
    }

    /// Goes every way through one move.
    fn branch(&mut self, world: &World, chance: f64, step: &Move, next: &mut Merged) -> Option<()> {
        let mut events = Vec::new();
        loop {
            Platform::breathe();
            let mut after = world.clone();
            let luck = Luck::new(&mut self.dice, Some(&mut self.trail));
            after.battle.resolve(luck, &mut |event: Event| events.push(event), |resolver| {
                match *step {
                    Move::Command(ref command) => resolver.begin(command),
                    Move::Suppose(Strike { user: unit, action, aim, .. }) => {
                        let swing = Swing { unit, action, aim, extra: 0 };
                        resolver.then(Task::Strike { swing, is_reroll: false });
                    }
                }
                resolver.work(false);
            });
            self.trail.work -= self.cost();
            if self.trail.work < 0 {
                return None;
            }
            let (notes, chance) = (mem::take(&mut self.trail.notes), chance * self.trail.chance());
            self.tally.follow(&events, notes, &mut after.story, chance);
            events.clear();
            next.add(after, chance);
            if !self.trail.turn() {
                return Some(());
            }
        }
    }
}

#[derive(Default)]
struct Merged {
    worlds: Vec<(World, f64)>,
    /// The worlds whose units have the same HP and places, which are the only ones to compare.
    alike: HashMap<u64, Vec<usize>>,
}

impl Merged {
    fn add(&mut self, world: World, chance: f64) {
        let parts = world.battle.units().iter().flat_map(|unit| {
            [unit.hp, unit.shield, unit.hex.x as u32, unit.hex.y as u32, unit.statuses.len() as u32]
        });
        let digest = parts.fold(0_u64, |sum, part| sum.wrapping_mul(1_000_003) ^ u64::from(part));
        let alike = self.alike.entry(digest).or_default();
        // Any further merging would only save time, and a long search wouldn't.
        match alike.iter().rev().take(8).find(|&&index| self.worlds[index].0 == world) {
            Some(&index) => self.worlds[index].1 += chance,
            None => {
                alike.push(self.worlds.len());
                self.worlds.push((world, chance));
            }
        }
    }
}

impl Battle {
    /// The answer to the open question, if there is one.
    pub(super) fn assumed_answer(&self, assumptions: Assumptions) -> Option<Command> {
        Some(match self.question()? {
            Question::Push(_) if assumptions.pushes => Command::Push { helpers: Vec::new() },
            Question::Push(_) => Command::LetGo,
            Question::HeroPoint(unit, _) => {
                Command::HeroPoint { spend: assumptions.spends_hero_point(self, unit) }
            }
            Question::React(reaction) => {
                Command::React { dice: Some(self.reaction_payment(reaction)), always: false }
            }
            Question::Roll(_) => Command::Roll,
            Question::End(_) => Command::End { agrees: true },
        })
    }

    /// Puts `unit` where it would act from, with nothing else under way.
    pub(super) fn suppose(&mut self, unit: UnitId, to: Hex) {
        if self.unit(unit).hex != to {
            self.apply(Event::Placed { unit, to });
        }
        self.question = None;
        self.agenda = None;
        if self.outcome().is_some() {
            self.stage = crate::battle::Stage::BetweenTurns;
        }
    }
}
