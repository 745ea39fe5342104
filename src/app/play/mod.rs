//! A battle in the window as plain data, which systems drive and panels draw.

mod call;
mod clock;
pub mod counsel;
mod cue;
mod draft;
mod gm_picks;
mod measure;
mod outlook;
mod playback;
mod preview;
mod proposal;
mod reaction;
mod scene;
mod selection;
mod session;
mod spectacle;
mod viewport;

use bevy::prelude::Message;
pub use call::{CallPicks, CallPreview};
pub use clock::Clock;
pub use draft::{DeedPreview, Draft, Improvising};
pub use gm_picks::{GmPicks, GmTab};
pub use measure::{Measure, Template};
pub use outlook::Outlook;
pub use playback::{Pace, Playback};
pub use preview::{BlindSpot, Preview};
pub use proposal::{Attack, Proposal, Walk};
pub use reaction::ReactionPreview;
pub use scene::{Scene, Sight};
pub use selection::{Dialog, Selection, most_extra};
pub use session::{Home, Opening, Session, Viewing};
pub use spectacle::{Emphasis, Moment, Popup, RollCard, ShownDie, Speech};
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
