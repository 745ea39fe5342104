//! A battle in the window as plain data, which systems drive and panels draw.

mod clock;
pub mod counsel;
mod draft;
mod gm_picks;
mod measure;
mod playback;
mod proposal;
mod scene;
mod selection;
mod session;
mod spectacle;
mod viewport;

use bevy::prelude::Message;
pub use clock::Clock;
pub use draft::{DeedPreview, Draft, Improvising};
pub use gm_picks::{GmPicks, GmTab};
pub use measure::{Measure, Template};
pub use playback::{Pace, Playback};
pub use proposal::{Attack, Outlook, Proposal, Walk};
pub use scene::Scene;
pub use selection::{Dialog, Selection};
pub use session::{Home, Opening, Session, Viewing};
pub use spectacle::{Emphasis, Moment, Popup, RollCard, ShownDie};
pub use viewport::{Viewport, centre_of};

use crate::{
    app::settings::Settings,
    battle::Command,
    content::{Control, PartyId},
    record::DiceMode,
};

pub use crate::record::Match;

/// What a person asks for through a panel.
#[derive(Message, Clone, Debug)]
pub enum Request {
    Begin(Match),
    Open(Box<Opening>),
    /// Goes back to the editor or the menu.
    Leave,
    Edit(super::editor::Start),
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
    /// The faces of the roll that waits for the GM.
    Answer(Vec<u16>),
    /// The AI plays the rest of the GM's turn.
    Delegate,
    SetDiceMode(PartyId, DiceMode),
    /// Hides or shows the roll that is the event with this index.
    Veil(usize, bool),
    HideAll(bool),
    SetClock(Clock),
    OpenPlayerView,
    ExportForPlayers,
}
