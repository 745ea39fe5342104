//! The battle screen's messages.

use bevy::prelude::Message;

use super::{
    plan::Walk,
    session::{Clock, Viewing},
};
use crate::{
    app::ui::settings::Settings,
    battle::Command,
    content::{Control, PartyId},
    record::DiceMode,
};

/// What a person asks for through a panel. Its ids are those of the picture on the screen.
#[derive(Message, Clone, Debug)]
pub enum Request {
    /// Goes back to the editor or the menu.
    Leave,
    /// The same scenario from its start, with new dice.
    Rematch,
    /// The fight that follows the tutorial, or a built-in scenario.
    Sequel,
    /// A new battle that goes on from the step that is being watched.
    Branch,
    Command(Command),
    /// Commands to carry out together, after a walk if there is one.
    Sequence(Option<Walk>, Vec<Command>),
    Undo,
    Redo,
    /// Starts, changes or ends the watching of recorded steps.
    View(Option<Viewing>),
    /// Starts watching the battle that is being played, from its start or from where it stands.
    LookBack {
        from_start: bool,
    },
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
    ShowFoeHp(bool),
    SetClock(Clock),
    OpenPlayerView,
    ExportForPlayers,
}
