//! A battle in the window as plain data, which systems drive and panels draw.

mod draft;
mod playback;
mod proposal;
mod scene;
mod selection;
mod session;
mod spectacle;
mod viewport;

use bevy::prelude::Message;
pub use draft::{DeedPreview, Draft, Improvising};
pub use playback::{Pace, Playback};
pub use proposal::{Attack, Outlook, Proposal, Walk};
pub use scene::Scene;
pub use selection::{Dialog, Selection};
pub use session::{Match, Session};
pub use spectacle::{Emphasis, RollCard, ShownDie};
pub use viewport::{Viewport, centre_of};

use crate::{
    battle::Command,
    content::{Control, PartyId},
};

/// What a person asks for through a panel.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum Request {
    Begin(Match),
    Leave,
    Command(Command),
    /// Commands to carry out together, after a walk if there is one.
    Sequence(Option<Walk>, Vec<Command>),
    Undo,
    SetControl(PartyId, Control),
    SetPace(Pace),
    /// The next person in a hot seat is ready to look.
    RaiseCurtain,
}
