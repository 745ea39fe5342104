//! How a battle comes to the screen, and where leaving it leads.

use crate::{
    files::Seen,
    record::{Match, Record},
};

/// A record to put on the screen.
#[derive(Clone, Debug)]
pub struct Opening {
    pub record: Record,
    /// It is watched from its start, and not played on from its end.
    pub is_replay: bool,
    pub file: Option<Seen>,
    pub home: Home,
}

impl Opening {
    pub fn begin(terms: Match) -> Self {
        Self::play(Record::new(terms))
    }

    pub fn play(record: Record) -> Self {
        Self { record, is_replay: false, file: None, home: Home::Menu }
    }

    pub fn watch(record: Record) -> Self {
        Self { is_replay: true, ..Self::play(record) }
    }
}

/// Where leaving a battle leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Menu,
    Editor,
    Adventure { is_strict: bool },
}

impl Home {
    pub fn way_back(self) -> &'static str {
        match self {
            Self::Menu => "Back to menu",
            Self::Editor => "Back to editor",
            Self::Adventure { .. } => "On with the adventure",
        }
    }

    /// An adventure's battle counts once.
    pub fn allows_rematch(self) -> bool {
        !matches!(self, Self::Adventure { .. })
    }

    /// Whether nothing may be taken back, played twice or ruled on by the player.
    pub fn is_strict(self) -> bool {
        self == Self::Adventure { is_strict: true }
    }
}
