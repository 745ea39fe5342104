//! A check on its own, away from any battle: its exact odds, and a roll of it.

use super::{CHECK_DIE, Contest, Odds, Reading, Roller, SeededDice, Trial, Verdict};

/// How the rolls of one side make a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// A plain or cooperative check.
    Best,
    /// Improvised Fluxmancing, where every check must succeed.
    Worst,
    Contest(Contest),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Experiment {
    pub method: Method,
    pub ours: Vec<Trial>,
    /// The defenders in a contest.
    pub theirs: Vec<Trial>,
    /// A Hesitation is pushed.
    pub pushes: bool,
}

/// One attempt: each roll by its index, counting ours and then theirs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub rolls: Vec<(usize, Reading)>,
    /// Our die and theirs, for each time that a tie was rolled again.
    pub roll_offs: Vec<[u16; 2]>,
    pub verdict: Verdict,
}

impl Experiment {
    pub fn verdicts(&self) -> Odds {
        match self.method {
            Method::Contest(contest) => self.pushed(contest.odds(&self.ours, &self.theirs)),
            _ => self.joined(Trial::verdicts),
        }
    }

    /// For anything but a contest.
    pub fn grades(&self) -> Odds<4> {
        self.joined(Trial::grades)
    }

    fn joined<const N: usize>(&self, odds: impl Fn(Trial) -> Odds<N>) -> Odds<N> {
        let each = self.ours.iter().copied().map(odds);
        match self.method {
            Method::Worst => Odds::worst_of(each.map(|once| self.pushed(once))),
            _ => self.pushed(Odds::best_of(each)),
        }
    }

    fn pushed<const N: usize>(&self, once: Odds<N>) -> Odds<N> {
        if self.pushes { once.then_pushing(once) } else { once }
    }

    /// The first attempt, and the push if there is one.
    pub fn roll(&self, dice: &mut SeededDice) -> Vec<Round> {
        let first = self.attempt(dice, &[]);
        let held = |(_, reading): &(usize, Reading)| {
            self.method == Method::Worst && reading.verdict().tier() > 0
        };
        let held: Vec<_> = first.rolls.iter().copied().filter(held).collect();
        let push =
            (self.pushes && first.verdict == Verdict::Miss).then(|| self.attempt(dice, &held));
        std::iter::once(first).chain(push).collect()
    }

    fn attempt(&self, dice: &mut SeededDice, held: &[(usize, Reading)]) -> Round {
        let mut throw = |(count, sides)| dice.throw(Roller::Party(0), count, sides);
        let open = self.ours.iter().chain(&self.theirs).enumerate();
        let open = open.filter(|(index, _)| held.iter().all(|roll| roll.0 != *index));
        let rolls: Vec<_> =
            open.map(|(index, trial)| (index, trial.read(&throw(trial.dice())))).collect();
        let (ours, theirs) = rolls.split_at(rolls.len() - self.theirs.len());
        let verdicts = ours.iter().chain(held).map(|(_, reading)| reading.verdict());
        let mut roll_offs = Vec::new();
        let verdict = match self.method {
            Method::Best => verdicts.max(),
            Method::Worst => verdicts.min(),
            Method::Contest(contest) => {
                let champion =
                    ours.iter().map(|roll| roll.1).max_by_key(|reading| reading.standing());
                let against = |&(_, defender): &(usize, Reading)| {
                    let mut verdict = contest.verdict(champion?, defender);
                    while verdict.is_none() {
                        let faces = throw((2, CHECK_DIE));
                        roll_offs.push([faces[0], faces[1]]);
                        verdict = Contest::tie_break(faces[0].cmp(&faces[1]));
                    }
                    verdict
                };
                theirs.iter().filter_map(against).max()
            }
        };
        Round { rolls, roll_offs, verdict: verdict.unwrap_or(Verdict::Miss) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::System;

    #[test]
    fn rolls_come_up_as_often_as_the_odds_say() {
        const ROLLS: usize = 20_000;
        let contests = [Contest::Opposed, Contest::Ranked].map(Method::Contest);
        for system in System::ALL {
            for method in [Method::Best, Method::Worst].into_iter().chain(contests) {
                let trial = |bonus| Trial {
                    system,
                    rating: system.rating(bonus),
                    situation: 1,
                    difficulty: 15,
                };
                let theirs =
                    if contests.contains(&method) { vec![trial(2), trial(5)] } else { Vec::new() };
                let experiment = Experiment {
                    method,
                    ours: vec![trial(2), trial(0)],
                    theirs,
                    pushes: system.has_pushes(),
                };
                let (mut dice, mut seen) = (SeededDice::new(1), [0.0; 5]);
                for _ in 0..ROLLS {
                    seen[experiment.roll(&mut dice).last().unwrap().verdict as usize] +=
                        1.0 / ROLLS as f64;
                }
                for (seen, exact) in seen.into_iter().zip(experiment.verdicts().0) {
                    assert!((seen - exact).abs() < 0.013, "{experiment:?}: {seen}, not {exact}");
                }
            }
        }
    }
}
