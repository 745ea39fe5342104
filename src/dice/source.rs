//! Where rolls come from.

use rand::{Rng, SeedableRng, TryRng};
use rand_chacha::ChaCha8Rng;

/// Who rolls, by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Roller {
    Party(u16),
    Unit(u16),
    /// For a prop or an event.
    Field,
}

/// What a roll decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Initiative,
    Focus,
    Hit,
    Evade,
    Damage,
    Healing,
    Check,
    Resistance,
    Chance,
    /// No die: a GM may change the face that is given.
    Outcome,
    /// A GM's own, which no rule reads.
    Free,
}

impl Purpose {
    /// Whether "the next roll" means such a one to a GM who is about to fudge it.
    pub fn is_worth_holding(self) -> bool {
        !matches!(self, Self::Focus | Self::Outcome)
    }
}

/// Dice that the rules need now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RollRequest {
    pub roller: Roller,
    pub purpose: Purpose,
    pub count: u16,
    pub sides: u16,
}

/// A request that the source leaves to somebody else. The battle then waits for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unanswered(pub RollRequest);

pub trait RollSource {
    /// Fills `faces`, which has a place for each die of the request.
    fn roll(&mut self, request: RollRequest, faces: &mut [u16]) -> Result<(), Unanswered>;

    /// A source that answers every request spares the resolver being ready to wait.
    fn may_decline(&self) -> bool {
        true
    }
}

/// Answers nothing, so a command runs only as far as its first roll.
pub struct NoDice;

impl RollSource for NoDice {
    fn roll(&mut self, request: RollRequest, _: &mut [u16]) -> Result<(), Unanswered> {
        Err(Unanswered(request))
    }
}

/// The stream after the last party's.
const FIELD_STREAM: usize = 32;

/// Repeatable dice. Each roller has its own stream, so that one unit's extra roll in a variant
/// of a scenario leaves everybody else's luck as it was.
#[derive(Clone, Debug)]
pub struct SeededDice {
    seed: u64,
    streams: Vec<Option<ChaCha8Rng>>,
}

impl SeededDice {
    pub fn new(seed: u64) -> Self {
        Self { seed, streams: Vec::new() }
    }

    /// How many words of its stream `roller` has used.
    pub fn position(&mut self, roller: Roller) -> u64 {
        self.stream(roller).get_word_pos() as u64
    }

    pub fn seek(&mut self, roller: Roller, position: u64) {
        self.stream(roller).set_word_pos(position.into());
    }

    /// For a roll outside a battle.
    pub fn throw(&mut self, roller: Roller, count: u16, sides: u16) -> Vec<u16> {
        let stream = self.stream(roller);
        (0..count).map(|_| unbiased_face(stream, sides)).collect()
    }

    fn stream(&mut self, roller: Roller) -> &mut ChaCha8Rng {
        let index = match roller {
            Roller::Party(party) => 2 * usize::from(party),
            Roller::Unit(unit) => 2 * usize::from(unit) + 1,
            Roller::Field => FIELD_STREAM,
        };
        if self.streams.len() <= index {
            self.streams.resize(index + 1, None);
        }
        self.streams[index].get_or_insert_with(|| generator(self.seed, index as u64))
    }
}

impl RollSource for SeededDice {
    fn roll(&mut self, request: RollRequest, faces: &mut [u16]) -> Result<(), Unanswered> {
        if request.purpose != Purpose::Outcome {
            let stream = self.stream(request.roller);
            faces.fill_with(|| unbiased_face(stream, request.sides));
        }
        Ok(())
    }

    fn may_decline(&self) -> bool {
        false
    }
}

/// The key is laid out here because `seed_from_u64` may change between releases of `rand`.
fn generator(seed: u64, stream: u64) -> ChaCha8Rng {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    let mut generator = ChaCha8Rng::from_seed(key);
    generator.set_stream(stream);
    generator
}

fn unbiased_face(generator: &mut ChaCha8Rng, sides: u16) -> u16 {
    let sides = u32::from(sides);
    let fair_below = u32::MAX - u32::MAX % sides;
    loop {
        let word = generator.next_u32();
        if word < fair_below {
            return (word % sides) as u16 + 1;
        }
    }
}

/// The seed of one battle in a batch. Batches with neighbouring seeds share no battles.
pub fn battle_seed(batch_seed: u64, battle: u64) -> u64 {
    generator(batch_seed, u64::MAX - battle).next_u64()
}

/// A seed for somebody who gave none, short enough to type again.
pub fn fresh_seed() -> u64 {
    let drawn = rand::rngs::SysRng.try_next_u32().unwrap_or_else(|_| std::process::id());
    u64::from(drawn) % 1_000_000_000
}

#[cfg(test)]
mod tests {
    use super::*;

    fn roll<const N: usize>(dice: &mut SeededDice, unit: u16) -> [u16; N] {
        let roller = Roller::Unit(unit);
        let request = RollRequest { roller, purpose: Purpose::Hit, count: N as u16, sides: 20 };
        let mut faces = [0; N];
        dice.roll(request, &mut faces).unwrap();
        faces
    }

    #[test]
    fn a_seed_gives_the_same_faces_in_every_release() {
        assert_eq!(roll::<8>(&mut SeededDice::new(1), 0), [1, 5, 7, 14, 6, 3, 6, 1]);
    }

    #[test]
    fn one_units_rolls_leave_anothers_alone() {
        let mut busy = SeededDice::new(7);
        roll::<30>(&mut busy, 0);
        assert_eq!(roll::<8>(&mut busy, 1), roll::<8>(&mut SeededDice::new(7), 1));
    }

    #[test]
    fn faces_come_up_evenly() {
        let faces = roll::<20_000>(&mut SeededDice::new(3), 0);
        for face in 1..=20 {
            let count = faces.iter().filter(|&&rolled| rolled == face).count();
            assert!((880..1120).contains(&count), "{face} came up {count} times");
        }
    }
}
