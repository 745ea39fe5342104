//! Opposed and ranked rolls.

use std::cmp::Ordering;

use super::{EASY, Grade, Odds, Reading, System, Trial, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contest {
    Opposed,
    /// Only who rolls below the initiator is beaten, so a tie needs no breaking.
    Ranked,
}

impl Trial {
    /// The side that starts a contest. In Fantasy Crux the referee's `handicap` costs it dice.
    pub fn initiating(system: System, rating: i32, situation: i32, handicap: i32) -> Self {
        Self { system, rating, situation, difficulty: EASY + handicap }
    }

    /// The other side. Under a D20 the `handicap` is added to its roll.
    pub fn resisting(system: System, rating: i32, handicap: i32) -> Self {
        let situation = if system == System::FantasyCrux { 0 } else { handicap };
        Self { system, rating, situation, difficulty: EASY }
    }
}

impl Reading {
    /// Of several on one side, the highest speaks for it.
    pub fn standing(self) -> (i32, i32) {
        (self.rank(), self.trial.rating)
    }
}

impl Contest {
    /// The initiator's verdict, or `None` if the two must roll again.
    pub fn verdict(self, ours: Reading, theirs: Reading) -> Option<Verdict> {
        let (lead, order) = (ours.rank() - theirs.rank(), ours.standing().cmp(&theirs.standing()));
        Some(match (ours.trial.system, order) {
            (System::FantasyCrux, Ordering::Greater) => ours.verdict().max(Verdict::Tier1),
            (System::FantasyCrux, _) if ours.grade() == Grade::Fumble => Verdict::Fumble,
            (System::FantasyCrux, _) => Verdict::Miss,
            (System::FracturedLands, _) if lead == 0 && self == Self::Opposed => {
                return Self::tie_break(order);
            }
            _ => Verdict::by_margin(lead - 1),
        })
    }

    /// A tie is settled by the scores and then by bare dice, and winning it is a plain Success.
    pub fn tie_break(ours_to_theirs: Ordering) -> Option<Verdict> {
        match ours_to_theirs {
            Ordering::Greater => Some(Verdict::Tier1),
            Ordering::Less => Some(Verdict::Miss),
            Ordering::Equal => None,
        }
    }

    /// The best of `ours` against each of `theirs`, taking the best verdict.
    pub fn odds(self, ours: &[Trial], theirs: &[Trial]) -> Odds {
        self.odds_by(ours, theirs, |each| Odds::best_of(each.iter().copied()))
    }

    /// The same, taking the worst: a success beats them all.
    pub fn odds_against_all(self, ours: &[Trial], theirs: &[Trial]) -> Odds {
        self.odds_by(ours, theirs, |each| Odds::worst_of(each.iter().copied()))
    }

    fn odds_by(self, ours: &[Trial], theirs: &[Trial], join: impl Fn(&[Odds]) -> Odds) -> Odds {
        if theirs.is_empty() {
            return Odds::certain(Verdict::Miss as usize);
        }
        let chances = |trial: &Trial| -> Vec<(Reading, f64)> {
            let all = f64::from(trial.throws());
            trial.outcomes().map(|(reading, ways)| (reading, f64::from(ways) / all)).collect()
        };
        let rivals: Vec<_> = theirs.iter().map(chances).collect();
        let by_roller = |(roller, trial)| chances(trial).into_iter().map(move |one| (roller, one));
        let mut rising: Vec<_> = ours.iter().enumerate().flat_map(by_roller).collect();
        rising.sort_by_key(|(_, (reading, _))| reading.standing());

        // Going up the readings, `at_most` is each roller's chance to have none higher.
        let (mut at_most, mut odds) = (vec![0.0; ours.len()], Odds([0.0; 5]));
        for (roller, (reading, chance)) in rising {
            let before: f64 = at_most.iter().product();
            at_most[roller] += chance;
            let is_best = at_most.iter().product::<f64>() - before;
            let each: Vec<_> = rivals.iter().map(|rival| self.given(reading, rival)).collect();
            odds.0.iter_mut().zip(join(&each).0).for_each(|(sum, given)| *sum += is_best * given);
        }
        odds
    }

    fn given(self, ours: Reading, theirs: &[(Reading, f64)]) -> Odds {
        let mut odds = [0.0; 5];
        for &(reading, chance) in theirs {
            let verdicts =
                self.verdict(ours, reading).map_or([Verdict::Miss, Verdict::Tier1], |v| [v; 2]);
            verdicts.into_iter().for_each(|verdict| odds[verdict as usize] += chance / 2.0);
        }
        Odds(odds)
    }
}
