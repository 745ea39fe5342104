//! Playing the battle on once, from the end of a party's turn to the start of its next.

use super::witness::Witness;
use crate::{
    ai::{
        Ai, Level, carry_out, dice::dice_to_keep, hashing::mix, routine, secrets::decline, view_for,
    },
    battle::{Battle, Command, Decision},
    content::PartyId,
    dice::SeededDice,
};

/// Rehearsals with the same number have the same dice, so two hexes are compared on equal luck. A
/// battle's own seed plays no part.
const IMAGINED: u64 = 0x6d65_6e61_6365;
/// No turn of a sane scenario comes near it.
const MOST_WORK: usize = 4_000;

pub struct Stage<'a> {
    pub ai: &'a mut Ai,
    pub battle: &'a Battle,
    pub party: PartyId,
    /// What the party does before it ends its turn.
    pub order: &'a [Command],
    /// `battle` is a GM's, and no projection.
    pub has_secrets: bool,
}

pub struct Rehearsal {
    pub witness: Witness,
    pub end: Battle,
    /// In orders of the tactical level.
    pub work: usize,
}

impl Stage<'_> {
    /// `None` if it was cancelled.
    pub fn rehearse(
        &mut self,
        number: usize,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Option<Rehearsal> {
        let seed = mix(IMAGINED, number as u64);
        self.ai.seed = mix(seed, 1);
        let mut dice = SeededDice::new(seed);
        let mut battle = self.battle.clone();
        let mut witness = Witness::new(&battle, self.party);
        let mut own = self.order;
        let mut work = 0;
        while work < MOST_WORK {
            if is_cancelled() {
                return None;
            }
            let decision = battle.decision();
            let is_late = witness.is_back() || battle.round() > self.battle.round() + 1;
            let order = match decision {
                Decision::Over(_) => break,
                Decision::StartTurn | Decision::Focus(_) | Decision::Orders(_) if is_late => break,
                // What looks like a stalemate may be none to those who know more.
                Decision::StartTurn => vec![Command::StartTurn],
                Decision::Orders(party) if party == self.party => match own.split_off_first() {
                    Some(next) if battle.check(next).is_ok() => vec![next.clone()],
                    _ => vec![end_turn(&battle)],
                },
                _ => self.think(&battle),
            };
            // What a side doesn't know, such as where a concealed hero is, can make an order illegal.
            let is_legal = order.first().is_some_and(|first| battle.check(first).is_ok());
            let declined = || decline(decision).map(|command| vec![command]);
            let Some(order) = is_legal.then_some(order).or_else(declined) else { break };
            work += battle.deciding_party().map_or(1, |party| effort(self.ai.level(party)));
            carry_out(&order, &mut battle, &mut dice, &mut witness);
        }
        Some(Rehearsal { witness, end: battle, work })
    }

    fn think(&mut self, battle: &Battle) -> Vec<Command> {
        let Some(party) = battle.deciding_party() else {
            return routine(battle).into_iter().collect();
        };
        if self.has_secrets {
            return self.ai.order(battle).to_vec();
        }
        self.ai.order.clear();
        self.ai.think(&view_for(battle), self.ai.level(party));
        std::mem::take(&mut self.ai.order)
    }
}

/// Roughly what an order of `level` takes. The planner's rehearsals are counted apart.
fn effort(level: Level) -> usize {
    match level {
        Level::Greedy | Level::Random => 3,
        Level::Careless | Level::Tactical | Level::Planner => 1,
    }
}

fn end_turn(battle: &Battle) -> Command {
    let heroes = battle.units().iter().filter(|unit| unit.can_act() && !unit.flux.is_empty());
    Command::EndTurn { stored: heroes.map(|hero| (hero.id, dice_to_keep(battle, hero))).collect() }
}
