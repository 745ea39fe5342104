//! The rules. A [`Command`] is checked, then resolved into [`Event`]s, and applying events is the
//! only way that a [`Battle`] changes.

mod affect;
mod agenda;
mod apply;
mod approach;
mod attack;
mod check;
mod command;
mod concord;
mod condition;
mod decree;
mod effects;
mod estimate;
mod event;
mod event_facts;
mod focus;
mod focus_odds;
mod fog;
mod forecast;
mod ground;
mod happening;
mod hero_point;
mod impact;
mod improvise;
mod initiative;
mod luck;
mod means;
mod movement;
mod outcome;
mod practice;
mod profile;
mod projection;
mod prop;
mod reach;
mod reaction;
mod resolver;
mod room;
mod scope;
mod shove;
mod snapshot;
mod sparring;
mod stalemate;
mod state;
mod stats;
mod strike;
mod trigger;
mod turn;
mod unit;
mod view;
mod walk;

#[cfg(test)]
mod tests;

pub use affect::acts_on_ground;
pub use agenda::{Agenda, Entry, Firing, Mark, Question, Reflex, Task};
pub use attack::Swing;
pub use command::{Aim, Command, Decision, Refusal, Stored};
pub use decree::{Amendment, Decree, MOST_FUNDS};
pub use estimate::RowOdds;
pub use event::{Blow, Cause, Departure, Event, FocusChange, Hit};
pub use fog::{Knowledge, Recollection};
pub use forecast::{Assumptions, Forecast, Plan, Supposition, UnitOdds, Way};
pub use hero_point::Retry;
pub use impact::{Effects, Impact, Payload};
pub use improvise::{
    Attempt, Call, Deed, Goal, Helpers, Object, Objection, Quote, Roll, Subject, Test,
};
pub use movement::SpeedOffer;
pub use outcome::{Ending, Outcome};
pub use practice::{Likeness, Meeting, Practice};
pub use profile::{Held, Profile, Resistances, Tenure};
pub use projection::{Roster, StandIn};
pub use reach::{Reach, Route};
pub use reaction::Reaction;
pub use scope::Site;
pub use shove::ShoveEnd;
pub use snapshot::Snapshot;
pub use sparring::{Sparring, Yield};
pub use state::{Battle, Seat, Stage};
pub use stats::{Modifier, Source, Sum};
pub use strike::Strike;
pub use unit::{ActiveStatus, Concord, Habit, Presence, Standing, TurnState, Unit, Usage};
pub use view::{Audience, View};
pub use walk::Stride;
