//! The Fluxterra check: D20 + attribute + Situation against a Difficulty.

/// Sides of the die that checks, initiative and Evade roll.
pub const CHECK_DIE: u16 = 20;

/// How a check went, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Fumble,
    Hesitation,
    Success,
    Crit,
}

/// One rolled die with everything that is added to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    pub face: u16,
    pub attribute: i32,
    pub situation: i32,
}

impl Reading {
    pub fn total(self) -> i32 {
        i32::from(self.face) + self.attribute + self.situation
    }

    pub fn grade(self, difficulty: i32) -> Grade {
        match self.face {
            1 => Grade::Fumble,
            CHECK_DIE => Grade::Crit,
            _ if self.total() >= difficulty => Grade::Success,
            _ => Grade::Hesitation,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grade(face: u16, attribute: i32, situation: i32, difficulty: i32) -> Grade {
        Reading { face, attribute, situation }.grade(difficulty)
    }

    #[test]
    fn a_total_that_reaches_the_difficulty_succeeds() {
        assert_eq!(grade(10, 3, 2, 15), Grade::Success);
        assert_eq!(grade(9, 3, 2, 15), Grade::Hesitation);
    }

    #[test]
    fn one_fumbles_and_twenty_crits_whatever_the_total() {
        assert_eq!(grade(1, 30, 5, 10), Grade::Fumble);
        assert_eq!(grade(20, -9, -5, 25), Grade::Crit);
    }
}
