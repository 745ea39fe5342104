//! A battle being played: who may order what, and what each audience is told.

mod authority;
mod basis;
mod channel;
mod feed;
mod follower;
mod patch;
#[cfg(test)]
mod secrecy_tests;
#[cfg(test)]
mod table_tests;
#[cfg(test)]
mod tests;

pub use authority::Sender;
pub use channel::{Bulletin, Recap};
pub use feed::Update;
pub use follower::Follower;

use self::{channel::Channel, feed::Feed};
use crate::{
    battle::{Audience, Command, Decision, Decree, Objection, Refusal},
    content::{EnemyStats, PartyId},
    projection::Projector,
    record::Record,
};

/// Why an order was not carried out. None of it tells of anything that the sender doesn't know.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Denial {
    #[error("that is not yours to order now")]
    NotYours,
    #[error("that names something that isn't there")]
    Unknown,
    #[error(transparent)]
    Refused(Refusal),
}

pub struct Host {
    /// Whoever runs the host may undo, or show a roll, on it directly. The feeds notice.
    pub record: Record,
    /// The GM has left the rest of this turn to the AI.
    pub is_delegated: bool,
    /// These two have only the audiences that somebody has listened to or spoken for.
    feeds: Vec<Feed>,
    channels: Vec<Channel>,
}

impl Host {
    pub fn new(record: Record) -> Self {
        Self { record, is_delegated: false, feeds: Vec::new(), channels: Vec::new() }
    }

    /// Who must give the orders, or answer the question, that the battle is waiting for.
    pub fn decider(&self) -> Option<Sender> {
        let usual = authority::decider(&self.record.terms, self.record.battle())?;
        let battle = self.record.battle();
        let is_gms_own = matches!(battle.decision(), Decision::End(_)) || battle.is_roaming();
        Some(if usual == Sender::Gm && self.is_delegated && !is_gms_own {
            Sender::Ai
        } else {
            usual
        })
    }

    /// Starts `audience`'s bulletins, or starts them again, after the record's first `events`.
    pub fn recap(&mut self, audience: Audience, events: usize) -> Recap {
        let found = self.channels.iter().position(|channel| channel.audience == audience);
        let place = found.unwrap_or_else(|| {
            self.channels.push(Channel::new(&self.record, audience));
            self.channels.len() - 1
        });
        self.channels[place].recap(&self.record, events)
    }

    /// What `audience` learns next, since its recap.
    pub fn bulletin(&mut self, audience: Audience) -> Option<Bulletin> {
        self.channels.iter_mut().find(|channel| channel.audience == audience)?.next(&self.record)
    }

    /// What has made `audience`'s bulletins so far, and so knows its ids.
    pub fn projector(&self, audience: Audience) -> Option<&Projector> {
        self.channels.iter().find(|channel| channel.audience == audience).map(Channel::projector)
    }

    /// The JSON updates that `audience` has not had yet. The first call gives its feed from the start.
    pub fn news(&mut self, audience: Audience) -> Vec<Update> {
        self.feed(audience).take_news()
    }

    fn feed(&mut self, audience: Audience) -> &mut Feed {
        let found = self.feeds.iter().position(|feed| feed.audience == audience);
        let place = found.unwrap_or_else(|| {
            self.feeds.push(Feed::new(&self.record, audience));
            self.feeds.len() - 1
        });
        self.feeds[place].catch_up(&self.record);
        &mut self.feeds[place]
    }

    /// Carries out `order`. A player's is in the ids of their team's projection, and the GM's or the
    /// AI's in those of the whole battle.
    pub fn order(&mut self, sender: Sender, order: &[Command]) -> Result<(), Denial> {
        if !authority::may_order(&self.record, self.decider(), sender, order) {
            return Err(Denial::NotYours);
        }
        let order = match sender {
            Sender::Player(party) => self.in_whole_battle(party, order).ok_or(Denial::Unknown)?,
            Sender::Ai | Sender::Gm | Sender::Table => order.to_vec(),
        };
        // An undo stops at what a person chose, and a Focus may leave nothing to choose.
        let battle = self.record.battle();
        let is_forced = matches!(order[..], [Command::Focus { unit, .. }]
        if battle.units().get(unit.index()).is_some_and(|it| battle.only_affinity(it).is_some()));
        // The record says when a GM has come or gone. While nothing has changed, this is refused.
        let preside = Command::Decree(Decree::Preside(self.record.terms.has_gm()));
        if battle.check(&preside).is_ok()
            && order.first().is_some_and(|it| battle.check(it).is_ok())
        {
            self.record.carry_out(&[preside], false).map_err(Denial::Refused)?;
        }
        let verdict = self.record.carry_out(&order, sender != Sender::Ai && !is_forced);
        verdict.map_err(|refusal| Denial::Refused(self.discreet(sender, refusal)))
    }

    fn in_whole_battle(&mut self, party: PartyId, order: &[Command]) -> Option<Vec<Command>> {
        let audience = Audience::Team(self.record.terms.setup().party(party).team);
        match self.projector(audience) {
            Some(projector) => projector.in_whole_battle(order.to_vec()),
            None => self.feed(audience).projector().in_whole_battle(order.to_vec()),
        }
    }

    /// Goes on from the roll that waits, with these faces.
    pub fn give_dice(&mut self, sender: Sender, faces: &[u16]) -> Result<(), Denial> {
        if !authority::may_give_dice(&self.record, sender) {
            return Err(Denial::NotYours);
        }
        self.record.answer(faces).map_err(Denial::Refused)
    }

    /// Where numbers are hidden, the referee doesn't say which of a foe's stands in the way.
    fn discreet(&self, sender: Sender, refusal: Refusal) -> Refusal {
        let is_hidden = matches!(sender, Sender::Player(_))
            && self.record.battle().rules().enemy_stats == EnemyStats::Hidden;
        match refusal {
            Refusal::Referee(Objection::Immune | Objection::TooStrong(_)) if is_hidden => {
                Objection::Futile.into()
            }
            other => other,
        }
    }
}
