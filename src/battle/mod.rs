//! The rules. A [`Command`] is checked, then resolved into [`Event`]s, and applying events is the
//! only way that a [`Battle`] changes.

mod apply;
mod attack;
mod check;
mod command;
mod concord;
mod decree;
mod effects;
mod event;
mod focus;
mod focus_odds;
mod forecast;
mod ground;
mod hero_point;
mod impact;
mod improvise;
mod initiative;
mod movement;
mod outcome;
mod reach;
mod resolver;
mod shove;
mod snapshot;
mod sparring;
mod state;
mod stats;
mod strike;
mod suspend;
mod turn;
mod unit;
mod view;

#[cfg(test)]
mod tests;

pub use command::{Aim, Command, Decision, Refusal, Stored};
pub use decree::{Amendment, Decree, MOST_FUNDS};
pub use event::{Blow, Cause, Departure, Event, FocusChange, Hit};
pub use forecast::{Forecast, RowOdds, TargetOdds};
pub use hero_point::Retry;
pub use impact::{Impact, Payload};
pub use improvise::{Attempt, Deed, Goal, Helpers, Object, Objection, Quote, Roll, Subject, Test};
pub use movement::SpeedOffer;
pub use outcome::{Ending, Outcome};
pub use reach::{Reach, Route};
pub use shove::ShoveEnd;
pub use snapshot::Snapshot;
pub use sparring::{Sparring, Yield};
pub use state::{Battle, Seat, Stage};
pub use stats::{Guard, Modifier, Source, Sum};
pub use strike::Strike;
pub use suspend::Progress;
pub use unit::{ActiveStatus, Concord, Presence, TurnState, Unit, Usage};
pub use view::{Audience, View};
