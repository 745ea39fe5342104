//! The order in which parties take their turns.

use std::cmp::Reverse;

use super::{
    Event,
    resolver::{Resolver, Rolled},
};
use crate::{
    content::PartyId,
    dice::{Purpose, Roller},
};

/// A party, and its first roll once it has made one.
type Contender = (PartyId, Option<u16>);

impl Resolver<'_> {
    pub fn roll_initiative(&mut self) -> Rolled {
        let parties = self.setup.party_ids().map(|party| (party, None));
        let (mut order, others): (Vec<Contender>, _) = parties
            .partition(|&(party, _)| self.setup.party(party).initiator && self.battle.round == 0);
        self.rank(&others, &mut order)?;
        for (party, roll) in order {
            self.emit(Event::Seated { party, roll });
        }
        Ok(())
    }

    /// Rolls for each of `parties` and adds them to `order`, with ties rolling again.
    fn rank(&mut self, parties: &[Contender], order: &mut Vec<Contender>) -> Rolled {
        let mut rolls = Vec::new();
        for &(party, first) in parties {
            let face = self.d20(Roller::Party(party.0.into()), Purpose::Initiative)?;
            self.emit(Event::InitiativeRolled { party, face, again: first.is_some() });
            rolls.push((face, (party, first.or(Some(face)))));
        }
        rolls.sort_by_key(|&(face, _)| Reverse(face));
        for tied in rolls.chunk_by(|one, other| one.0 == other.0) {
            match tied {
                [(_, alone)] => order.push(*alone),
                _ => self.rank(&tied.iter().map(|roll| roll.1).collect::<Vec<_>>(), order)?,
            }
        }
        Ok(())
    }
}
