//! A battle in the window as plain data, which systems drive and panels draw.

pub mod counsel;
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
pub use session::{Opening, Session, Viewing};
pub use spectacle::{Emphasis, RollCard, ShownDie};
pub use viewport::{Viewport, centre_of};

use crate::{
    app::settings::Settings,
    battle::Command,
    content::{Control, PartyId},
};

pub use crate::record::Match;

/// What a person asks for through a panel.
#[derive(Message, Clone, Debug)]
pub enum Request {
    Begin(Match),
    Open(Box<Opening>),
    Leave,
    Command(Command),
    /// Commands to carry out together, after a walk if there is one.
    Sequence(Option<Walk>, Vec<Command>),
    Undo,
    Redo,
    /// Starts, changes or ends the watching of recorded steps.
    View(Option<Viewing>),
    LeapTo(usize),
    WatchNext,
    SaveAs(String),
    SetControl(PartyId, Control),
    Set(Settings),
    /// The next person in a hot seat is ready to look.
    RaiseCurtain,
}
