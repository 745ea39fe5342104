//! Battles of one fight between two players, with the number of foes kept where it is even.

use std::sync::Arc;

use super::fights::Fight;
use crate::{
    ai::{Ai, Level, tactical::Book, tactician_for},
    battle::Battle,
    content::{Setup, TeamId},
    dice::SeededDice,
};

/// What a draw earns each side. It is less than half, so that neither learns to play for one.
const DRAW: f32 = 0.3;
/// What the share of HP that is left adds. It tells a narrow result from a clear one.
const MARGIN: f32 = 0.15;
/// What each round takes off, so that of two ways to win the brisker is preferred.
const DAWDLING: f32 = 0.003;

#[derive(Clone, Copy)]
pub enum Player<'a> {
    Tactical(&'a Book),
    /// A level with the fitted weights.
    Other(Level),
}

/// By side.
#[derive(Clone, Copy, Default)]
pub struct Result {
    pub wins: [f32; 2],
    pub rewards: [f32; 2],
    pub rounds: u32,
}

pub struct Bout {
    pub fight: Fight,
    ai: Ai,
    foes: usize,
    /// By the number of foes.
    setups: Vec<Option<Arc<Setup>>>,
}

impl Bout {
    pub fn new(seed: u64) -> Self {
        let fight = Fight::new(seed);
        let setups = vec![None; fight.most_foes() + 1];
        Self { foes: fight.most_foes().div_ceil(2), fight, ai: Ai::default(), setups }
    }

    pub fn foes(&self) -> usize {
        self.foes
    }

    pub fn has_heroes(&self, side: usize) -> bool {
        self.fight.has_heroes[side]
    }

    pub fn play(&mut self, players: [Player<'_>; 2], seed: u64) -> Result {
        let setup = self.setups[self.foes].get_or_insert_with(|| self.fight.with_foes(self.foes));
        let (mut battle, mut dice) = (Battle::new(Arc::clone(setup)), SeededDice::new(seed));
        let level =
            |player| if let Player::Other(level) = player { level } else { Level::Tactical };
        self.ai.levels = players.map(level).into();
        self.ai.seed = seed;
        let mut playing = None;
        while battle.outcome().is_none() {
            let party =
                battle.deciding_party().filter(|&party| playing.replace(party) != Some(party));
            if let Some(player) = party.map(|party| players[party.index()]) {
                let book = if let Player::Tactical(book) = player { *book } else { Book::fitted() };
                tactician_for(&mut self.ai.tactician, &battle).book = book;
            }
            self.ai.play(&mut battle, &mut dice, &mut |_| {});
        }
        result(&battle)
    }

    /// Adds a foe if the heroes won all of `results`, and takes one away if they won none.
    pub fn even_out(&mut self, results: &[Result]) {
        if results.iter().all(|result| result.wins[0] > 0.0) {
            self.foes = (self.foes + 1).min(self.fight.most_foes());
        } else if results.iter().all(|result| result.wins[1] > 0.0) {
            self.foes = (self.foes - 1).max(1);
        }
    }
}

fn result(battle: &Battle) -> Result {
    let winner = battle.outcome().and_then(|outcome| outcome.winner);
    let health = |team| {
        let placed = &battle.units()[..battle.setup().placements.len()];
        let members = || placed.iter().filter(move |unit| battle.team(unit) == team);
        let left: u32 = members().filter(|unit| unit.is_up()).map(|unit| unit.hp).sum();
        left as f32 / members().map(|unit| battle.sheet(unit).hp).sum::<u32>() as f32
    };
    let wins = [0, 1].map(|side| f32::from(winner == Some(TeamId(side))));
    let rewards = [0, 1].map(|side| {
        let margin = health(TeamId(side)) - health(TeamId(1 - side));
        let result = if winner.is_none() { DRAW } else { wins[usize::from(side)] };
        result + MARGIN * margin - DAWDLING * battle.round() as f32
    });
    Result { wins, rewards, rounds: battle.round() }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn generated_fights_load_and_end_and_cover_every_objective() {
        let mut kinds = BTreeSet::new();
        for seed in 0..60 {
            let mut bout = Bout::new(seed);
            let result = bout.play([Player::Tactical(&Book::fitted()); 2], seed);
            assert!(result.wins[0] + result.wins[1] <= 1.0, "fight {seed}");
            kinds.insert(bout.fight.kind);
        }
        assert!(kinds.len() >= 6, "{kinds:?}");
    }
}
