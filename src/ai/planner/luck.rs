//! The dice that the planner imagines. They keep luck from drowning the difference between plans.

use smallvec::SmallVec;

use crate::{
    ai::hashing::mix,
    dice::{Purpose, RollRequest, RollSource, Roller, Unanswered},
};

/// 2^32 over the golden ratio. Steps of it spread most evenly round a circle.
const GOLDEN: u32 = 0x9e37_79b9;

/// Each die is fair, but a unit's rolls for one purpose in one turn even each other out. They
/// don't depend on any other roll, so two plans on one seed meet the same luck.
pub struct Luck {
    seed: u64,
    /// For each run of rolls in this turn, its key and how many it has had.
    runs: SmallVec<[(u32, u32); 32]>,
}

impl Luck {
    pub fn new(seed: u64) -> Self {
        Self { seed, runs: SmallVec::new() }
    }

    pub fn next_turn(&mut self) {
        self.seed = mix(self.seed, 1);
        self.runs.clear();
    }

    fn draw(&mut self, run: u32) -> u32 {
        let index = self.runs.iter().position(|entry| entry.0 == run).unwrap_or_else(|| {
            self.runs.push((run, 0));
            self.runs.len() - 1
        });
        self.runs[index].1 += 1;
        let start = mix(mix(self.seed, run.into()), 0);
        ((start >> 32) as u32).wrapping_add(GOLDEN.wrapping_mul(self.runs[index].1))
    }
}

impl RollSource for Luck {
    fn roll(&mut self, request: RollRequest, faces: &mut [u16]) -> Result<(), Unanswered> {
        let roller = match request.roller {
            Roller::Unit(index) | Roller::Party(index) => index,
            Roller::Field => u16::MAX,
        };
        // The dice of a D100 are read together, so they mustn't follow from each other.
        let are_alike =
            matches!(request.purpose, Purpose::Focus | Purpose::Damage | Purpose::Healing);
        for (place, face) in (0..).zip(faces) {
            let run = u32::from(roller) << 16 | (request.purpose as u32) << 8;
            let draw = self.draw(run | if are_alike { 0 } else { place });
            *face = ((u64::from(draw) * u64::from(request.sides)) >> 32) as u16 + 1;
        }
        Ok(())
    }

    fn may_decline(&self) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn d20(luck: &mut Luck, unit: u16) -> u16 {
        let (roller, mut faces) = (Roller::Unit(unit), [0]);
        let request = RollRequest { roller, purpose: Purpose::Hit, count: 1, sides: 20 };
        luck.roll(request, &mut faces).unwrap();
        faces[0]
    }

    #[test]
    fn a_die_is_fair_and_no_other_units_roll_changes_it() {
        let mut counts = [0; 20];
        for seed in 0..20_000 {
            let (mut busy, face) = (Luck::new(seed), d20(&mut Luck::new(seed), 1));
            d20(&mut busy, 0);
            assert_eq!(d20(&mut busy, 1), face);
            counts[usize::from(face) - 1] += 1;
        }
        assert!(counts.iter().all(|count| (880..1120).contains(count)), "{counts:?}");
    }
}
