//! One roll in any of the three dice systems: how it is set up, and how its dice are read.

use std::{cmp::Ordering, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

/// Sides of the die that initiative, Evade and the two D20 systems roll.
pub const CHECK_DIE: u16 = 20;
/// The Difficulty that changes nothing in Fantasy Crux.
pub const EASY: i32 = 10;
const MOST_EXTRA_DICE: i32 = 3;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, strum::VariantNames,
)]
#[serde(remote = "Self")]
pub enum System {
    #[default]
    Fluxterra,
    FracturedLands,
    FantasyCrux,
}

impl System {
    pub const ALL: [Self; 3] = [Self::Fluxterra, Self::FracturedLands, Self::FantasyCrux];

    pub fn name(self) -> &'static str {
        ["Fluxterra", "Fractured Lands", "Fantasy Crux"][self as usize]
    }

    pub fn has_pushes(self) -> bool {
        self == Self::Fluxterra
    }

    /// The bonuses, scores or skills that a sheet may give.
    pub fn ratings(self) -> RangeInclusive<i32> {
        [-1_000..=1_000, 1..=20, 0..=100][self as usize].clone()
    }

    /// The bonus, score or skill that stands for an attribute's bonus.
    pub fn rating(self, bonus: i32) -> i32 {
        match self {
            Self::Fluxterra => bonus,
            Self::FracturedLands => (10 + bonus).clamp(1, 20),
            Self::FantasyCrux => (55 + 5 * bonus).clamp(0, 100),
        }
    }

    /// The bonus that a rating is nearest to.
    pub fn bonus(self, rating: i32) -> i32 {
        match self {
            Self::Fluxterra => rating,
            Self::FracturedLands => rating - 10,
            Self::FantasyCrux => (rating - 53).div_euclid(5),
        }
    }

    /// What one source of Situation comes to: points, or in Fantasy Crux, Bonus dice.
    pub fn situation(self, points: i32) -> i32 {
        match self {
            Self::FantasyCrux => points.signum() * if points.abs() >= 4 { 2 } else { 1 },
            _ => points,
        }
    }
}

/// How a roll went, worst first. Where it can be pushed, a `Miss` is a Hesitation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Fumble,
    Miss,
    Success,
    Crit,
}

/// A roll as it is set up, before any die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trial {
    pub system: System,
    /// The bonus, score or skill.
    pub rating: i32,
    /// In the system's own measure: see [`System::situation`].
    pub situation: i32,
    /// For a hit roll, the number of the first row.
    pub difficulty: i32,
}

impl Trial {
    /// Fractured Lands' goal before its clamp.
    pub fn unclamped_goal(self) -> i32 {
        self.rating + self.situation + self.goal_modifier()
    }

    pub fn goal_modifier(self) -> i32 {
        11 - self.difficulty
    }

    pub fn goal(self) -> i32 {
        self.unclamped_goal().clamp(1, 19)
    }

    /// The Bonus dice that Fantasy Crux gives for the Difficulty; below 0, Penalty dice.
    pub fn difficulty_dice(self) -> i32 {
        (EASY - self.difficulty) / 5
    }

    pub fn extra_dice(self) -> i32 {
        (self.situation + self.difficulty_dice()).clamp(-MOST_EXTRA_DICE, MOST_EXTRA_DICE)
    }

    /// The roll that a D100 must be above for a later row of a Hit Table to apply.
    pub fn floor_for(self, row_number: i32) -> i32 {
        5 * (row_number - self.difficulty)
    }

    /// How many dice to roll, and their sides. A D100 is a units die, then its tens dice.
    pub fn dice(self) -> (u16, u16) {
        match self.system {
            System::FantasyCrux => (2 + self.extra_dice().unsigned_abs() as u16, 10),
            _ => (1, CHECK_DIE),
        }
    }

    /// `faces` are those of [`Self::dice`].
    pub fn read(self, faces: &[u16]) -> Reading {
        if self.system != System::FantasyCrux {
            return self.showing(faces[0]);
        }
        let mut rolled = [0; 4];
        for (place, tens) in rolled.iter_mut().zip(&faces[1..]) {
            *place = percentile(tens % 10, faces[0] % 10) as u8;
        }
        let readings = rolled[..faces.len() - 1].iter().map(|&face| self.showing(face.into()));
        let kept = readings.max_by(|&one, &other| self.prefers(one, other));
        Reading { rolled, ..kept.unwrap_or(self.showing(100)) }
    }

    /// Bonus dice prefer the better reading, and Penalty dice the worse.
    fn prefers(self, one: Reading, other: Reading) -> Ordering {
        let order = one.rank().cmp(&other.rank());
        if self.extra_dice() < 0 { order.reverse() } else { order }
    }

    pub fn showing(self, face: u16) -> Reading {
        Reading { trial: self, face, rolled: [0; 4] }
    }

    /// Every face that can be kept, with how many of [`Self::throws`] keep it.
    pub fn outcomes(self) -> impl Iterator<Item = (Reading, u32)> {
        let is_d100 = self.system == System::FantasyCrux;
        let tens_dice = u32::from(self.dice().0) - 1;
        let with_units = move |units| {
            let mut readings: [_; 10] =
                std::array::from_fn(|tens| self.showing(percentile(tens as u16, units)));
            readings.sort_by(|&one, &other| self.prefers(one, other));
            // A reading is kept when no tens die shows a preferred one, and some die shows it.
            let kept = move |place: u32| (place + 1).pow(tens_dice) - place.pow(tens_dice);
            readings.into_iter().zip((0..).map(kept))
        };
        let d20 =
            (1..=if is_d100 { 0 } else { CHECK_DIE }).map(move |face| (self.showing(face), 1));
        d20.chain((0..if is_d100 { 10 } else { 0 }).flat_map(with_units))
    }

    /// How many different throws the dice have.
    pub fn throws(self) -> u32 {
        let (count, sides) = self.dice();
        u32::from(sides).pow(count.into())
    }
}

fn percentile(tens: u16, units: u16) -> u16 {
    if tens + units == 0 { 100 } else { 10 * tens + units }
}

/// A roll that has been made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    pub trial: Trial,
    /// The D20, or the D100 reading that was kept.
    pub face: u16,
    /// The reading of each tens die with the units die, and then zeros.
    pub rolled: [u8; 4],
}

impl Reading {
    /// A D20 with all that is added to it.
    pub fn total(self) -> i32 {
        i32::from(self.face) + self.trial.rating + self.trial.situation
    }

    pub fn grade(self) -> Grade {
        let (face, skill) = (i32::from(self.face), self.trial.rating);
        let plain = |succeeds| if succeeds { Grade::Success } else { Grade::Miss };
        match (self.trial.system, self.face) {
            (System::Fluxterra, 1) | (System::FantasyCrux, 100) => Grade::Fumble,
            (System::Fluxterra, CHECK_DIE) => Grade::Crit,
            (System::Fluxterra, _) => plain(self.total() >= self.trial.difficulty),
            (System::FracturedLands, _) => plain(face <= self.trial.goal()),
            (System::FantasyCrux, 99) if skill < 100 => Grade::Fumble,
            (System::FantasyCrux, _) if face <= (skill / 10).max(skill.min(1)) => Grade::Crit,
            (System::FantasyCrux, _) => plain(face <= skill),
        }
    }

    /// Whether a plain Success also applies the Hit Table's row with this number.
    pub fn reaches(self, number: i32) -> bool {
        match self.trial.system {
            System::Fluxterra => self.total() >= number,
            System::FracturedLands => {
                i32::from(self.face) <= Trial { difficulty: number, ..self.trial }.goal()
            }
            System::FantasyCrux => i32::from(self.face) > self.trial.floor_for(number),
        }
    }

    /// Higher is better, between two sides of a contest or two readings of a D100.
    pub fn rank(self) -> i32 {
        if self.trial.system != System::FantasyCrux {
            return self.total();
        }
        let (grade, face) = (self.grade(), i32::from(self.face));
        1_000 * grade as i32 + if grade >= Grade::Success { face } else { -face }
    }
}

#[cfg(test)]
mod tests {
    use super::{Grade::*, System::*, *};

    fn trial(system: System, rating: i32, situation: i32, difficulty: i32) -> Trial {
        Trial { system, rating, situation, difficulty }
    }

    #[test]
    fn a_total_that_reaches_the_difficulty_succeeds() {
        let grade = |face| trial(Fluxterra, 3, 2, 15).read(&[face]).grade();
        assert_eq!([10, 9].map(grade), [Success, Miss]);
    }

    #[test]
    fn one_fumbles_and_twenty_crits_whatever_the_total() {
        assert_eq!(trial(Fluxterra, 30, 5, 10).read(&[1]).grade(), Fumble);
        assert_eq!(trial(Fluxterra, -9, -5, 25).read(&[20]).grade(), Crit);
    }

    #[test]
    fn a_goal_is_summed_and_only_then_clamped() {
        assert_eq!(trial(FracturedLands, 20, 5, 20).goal(), 16);
        assert_eq!(trial(FracturedLands, 20, 5, 10).read(&[20]).grade(), Miss);
        assert_eq!(trial(FracturedLands, 1, -5, 25).read(&[1]).grade(), Success);
    }

    #[test]
    fn a_bonus_die_keeps_the_best_reading_and_a_penalty_die_the_worst() {
        let kept = |dice, faces: &[u16]| trial(FantasyCrux, 60, dice, EASY).read(faces).face;
        assert_eq!(kept(1, &[7, 2, 5]), 57, "the higher of two Successes");
        assert_eq!(kept(1, &[7, 9, 7]), 77, "the lower of two Failures");
        assert_eq!(kept(2, &[4, 5, 10, 9]), 4, "a Critical over a higher Success");
        assert_eq!(kept(-1, &[7, 2, 5]), 27);
        assert_eq!(kept(-1, &[10, 10, 3]), 100, "00 and 0");
    }

    #[test]
    fn the_listed_outcomes_are_what_every_throw_reads() {
        for (skill, dice) in [(0, 1), (35, -2), (64, 3), (100, -1), (99, 0)] {
            let trial = trial(FantasyCrux, skill, dice, EASY);
            let mut kept = [0; 101];
            for throw in 0..trial.throws() {
                let face = |die| (throw / 10_u32.pow(die) % 10 + 1) as u16;
                let faces: Vec<_> = (0..trial.dice().0.into()).map(face).collect();
                kept[usize::from(trial.read(&faces).face)] += 1;
            }
            assert_eq!(trial.outcomes().count(), 100);
            assert!(trial.outcomes().all(|(read, ways)| kept[usize::from(read.face)] == ways));
        }
    }

    #[test]
    fn bonus_zero_against_ten_succeeds_as_often_in_all_three() {
        for system in System::ALL {
            let trial = trial(system, system.rating(0), 0, EASY);
            let won = trial.outcomes().filter(|(reading, _)| reading.grade() >= Success);
            assert_eq!(100 * won.map(|(_, ways)| ways).sum::<u32>(), 55 * trial.throws());
        }
    }
}
