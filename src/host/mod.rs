//! A battle being played: who may order what, and what each audience is told.

mod authority;
mod feed;
mod follower;
mod patch;
#[cfg(test)]
mod secrecy_tests;
#[cfg(test)]
mod tests;

pub use authority::{Sender, decider};
pub use feed::Update;
pub use follower::Follower;

use self::feed::Feed;
use crate::{
    battle::{Audience, Command, Objection, Refusal},
    content::EnemyStats,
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
    /// Only of the audiences that somebody has listened to or spoken for.
    feeds: Vec<Feed>,
}

impl Host {
    pub fn new(record: Record) -> Self {
        Self { record, feeds: Vec::new() }
    }

    /// What `audience` has not been told yet. The first call gives its feed from the start.
    pub fn news(&mut self, audience: Audience) -> Vec<Update> {
        self.feed(audience).take_news()
    }

    fn feed(&mut self, audience: Audience) -> &mut Feed {
        let found = self.feeds.iter().position(|feed| feed.audience == audience);
        let place = found.unwrap_or_else(|| {
            self.feeds.push(Feed::new(&self.record.terms, audience));
            self.feeds.len() - 1
        });
        self.feeds[place].catch_up(&self.record);
        &mut self.feeds[place]
    }

    /// Carries out `order`. A player's is in the ids of their team's projection, and the GM's or the
    /// AI's in those of the whole battle.
    #[cfg_attr(not(test), expect(dead_code, reason = "the window gives orders to its record"))]
    pub fn order(&mut self, sender: Sender, order: &[Command]) -> Result<(), Denial> {
        if !authority::may_order(&self.record, sender, order) {
            return Err(Denial::NotYours);
        }
        let Sender::Player(party) = sender else {
            return self.record.carry_out(order, sender == Sender::Gm).map_err(Denial::Refused);
        };
        let team = self.record.terms.setup().party(party).team;
        let projector = self.feed(Audience::Team(team)).projector();
        let order = projector.in_whole_battle(order.to_vec()).ok_or(Denial::Unknown)?;
        self.record
            .carry_out(&order, true)
            .map_err(|refusal| Denial::Refused(self.discreet(refusal)))
    }

    /// Goes on from the roll that waits, with these faces.
    #[cfg_attr(not(test), expect(dead_code, reason = "the window types dice into its record"))]
    pub fn give_dice(&mut self, sender: Sender, faces: &[u16]) -> Result<(), Denial> {
        if !authority::may_give_dice(&self.record, sender) {
            return Err(Denial::NotYours);
        }
        self.record.answer(faces).map_err(Denial::Refused)
    }

    /// Where numbers are hidden, the referee doesn't say which of a foe's stands in the way.
    fn discreet(&self, refusal: Refusal) -> Refusal {
        let is_hidden = self.record.battle().rules().enemy_stats == EnemyStats::Hidden;
        match refusal {
            Refusal::Referee(Objection::Immune | Objection::TooStrong(_)) if is_hidden => {
                Objection::Futile.into()
            }
            other => other,
        }
    }
}
