//! The AI plays an adventure through, many times. It takes every choice at random, so that what follows
//! a choice is that choice's doing.

use std::sync::Arc;

use rand::{
    RngExt, SeedableRng,
    seq::{IndexedRandom, SliceRandom},
};
use rand_chacha::ChaCha8Rng;

use super::{
    Outlook, Phase, Run,
    outlook::{Choice, Course, Tally, Visit},
};
use crate::{
    ai::{Ai, Level},
    battle::Battle,
    scenario::{
        Override,
        adventure::{Adventure, Reward},
        format::Sheet,
    },
    sim::{Batch, Context, Progress, play_out},
};

/// A run that goes round a loop for longer than this is given up.
const MOST_BATTLES: usize = 1_000;

#[derive(Clone)]
pub struct Rehearsal {
    pub adventure: Arc<Adventure>,
    /// The heroes' sheets. With none, it is the adventure's party, or a random one where it has a choice.
    pub heroes: Vec<String>,
    /// For each stage that they fit.
    pub overrides: Vec<Override>,
    /// By stage, and then by party.
    pub levels: Vec<Vec<Level>>,
}

impl Rehearsal {
    pub fn of(adventure: Arc<Adventure>) -> Self {
        Self { adventure, heroes: Vec::new(), overrides: Vec::new(), levels: Vec::new() }
    }

    fn members(
        &self,
        rng: &mut ChaCha8Rng,
        choices: &mut Vec<(Choice, bool)>,
    ) -> Vec<(String, String)> {
        let company = &self.adventure.company;
        let sheets = match self.adventure.written.choose {
            _ if !self.heroes.is_empty() => self.heroes.clone(),
            None => return company.heroes(),
            Some(number) => {
                let mut all = company.hero_sheets();
                all.shuffle(rng);
                let picked = all
                    .iter()
                    .enumerate()
                    .map(|(at, it)| (Choice::Hero(it.clone()), (at as i64) < number));
                choices.extend(picked);
                all.truncate(number as usize);
                all
            }
        };
        sheets.into_iter().map(|sheet| (sheet.clone(), sheet)).collect()
    }

    fn fight(&self, run: &mut Run, progress: &Progress) -> Result<Visit, String> {
        let encounter = run.encounter(&self.adventure)?;
        let changed =
            (!self.overrides.is_empty()).then(|| encounter.with(&self.overrides).ok()).flatten();
        let mut ai = Ai::new(self.levels.get(run.stage).cloned().unwrap_or_default());
        let battle = Battle::new(changed.unwrap_or(encounter).setup);
        let (battle, score) = play_out(battle, &mut ai, run.battle_seed(), progress);
        let arrived_with = run.health();
        run.conclude(&self.adventure, &battle, &score);
        let members = &score.units[super::run::members(battle.setup(), &run.party)];
        let [left, full] = [
            members.iter().map(|it| it.hp).sum::<u32>(),
            members.iter().map(|it| it.full_hp).sum(),
        ];
        let grade =
            run.victories.last().filter(|_| run.phase != Phase::Defeated).and_then(|it| it.grade);
        Ok(Visit {
            stage: run.stage,
            arrived_with,
            left_with: f64::from(left) / f64::from(full.max(1)),
            grade,
        })
    }

    fn run(&self, seed: u64, progress: &Progress) -> Result<Course, String> {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut course = Course::default();
        let members = self.members(rng, &mut course.choices);
        let mut run = Run::new(&self.adventure, &members, seed, rng.random());
        while course.visits.len() < MOST_BATTLES {
            match run.phase.clone() {
                Phase::Preparing | Phase::Fighting => {
                    course.visits.push(self.fight(&mut run, progress)?)
                }
                Phase::Choosing { mut offer, .. } => {
                    offer.shuffle(rng);
                    // Only the first pick is the same chance for a strong party and a weak one.
                    let picks = offer
                        .iter()
                        .enumerate()
                        .map(|(at, it)| (Choice::Reward(it.clone()), at == 0));
                    course.choices.extend(picks.filter(|_| offer.len() > 1));
                    offer.iter().for_each(|reward| give(&mut run, reward, rng));
                    run.decline();
                }
                Phase::Travelling => {
                    let ways = &self.adventure.legs[run.stage].next;
                    let to = *ways.choose(rng).ok_or("a stage has no way on")?;
                    let picks = ways.iter().map(|&way| (Choice::Way(way), way == to));
                    course.choices.extend(picks.filter(|_| ways.len() > 1));
                    run.travel(&self.adventure, to);
                }
                Phase::Defeated | Phase::Finished => break,
            }
        }
        course.is_finished = run.phase == Phase::Finished;
        Ok(course)
    }
}

/// To any member who can have it, with those first whose Affinity pays for it.
fn give(run: &mut Run, reward: &Reward, rng: &mut ChaCha8Rng) {
    let action = run
        .party
        .look_up(|layer| &layer.actions, reward.name())
        .filter(|_| matches!(reward, Reward::Action(_)));
    let types: Vec<_> =
        action.iter().flat_map(|it| &it.cost).filter_map(|die| die.flux()).collect();
    let is_suited = |sheet: &Sheet| sheet.flux.iter().any(|flux| types.contains(flux));
    let mut members: Vec<_> =
        run.party.members().map(|(_, sheet)| !is_suited(sheet)).zip(0..).collect();
    members.shuffle(rng);
    members.sort_by_key(|&(is_unsuited, _)| is_unsuited);
    _ = members.into_iter().any(|(_, member)| run.take(reward, member).is_ok());
}

/// Plays `batch.battles` runs, with no retry. `publish` is given the outlook each time that the runs have
/// doubled, for a meter. Fails if the party can't enter a stage.
pub fn rehearse(
    rehearsal: &Rehearsal,
    batch: &Batch,
    publish: Option<&dyn Fn(Outlook)>,
) -> Result<Outlook, String> {
    const FIRST_RUNS: u64 = 8;
    batch.progress.expect(batch.battles);
    let outlook = |tally: &Tally| {
        let first = Batch {
            levels: rehearsal.levels.first().cloned().unwrap_or_default(),
            ..batch.clone()
        };
        let mut context = Context::new(&rehearsal.adventure.legs[0].encounter.setup, &first);
        context.settings.counted = "Runs";
        Outlook::new(rehearsal, tally, context)
    };
    let mut tally = Tally::new(&rehearsal.adventure);
    loop {
        let end = publish.map_or(u64::MAX, |_| (2 * tally.runs).max(FIRST_RUNS)).min(batch.battles);
        let [shared, counted] = [(); 2].map(|()| Arc::clone(&batch.progress));
        let own = rehearsal.clone();
        let worker = move || {
            let (own, progress) = (own.clone(), Arc::clone(&shared));
            move |_, seed| own.run(seed, &progress)
        };
        let numbers = tally.runs..end;
        tally = batch.run(worker, numbers, tally, move |tally, _, course| {
            tally.add(course);
            counted.advance(1);
        });
        if let Some(fault) = tally.fault.take() {
            return Err(fault);
        } else if tally.runs >= batch.battles || batch.progress.is_cancelled() {
            return Ok(outlook(&tally));
        }
        publish.into_iter().for_each(|publish| publish(outlook(&tally)));
    }
}
