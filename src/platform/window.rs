//! What the window needs of its platform: dialogs, sound, fonts, and whatever surrounds it.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use bevy::app::PluginGroupBuilder;

/// What the system's file dialog is opened for.
pub struct FileQuery<'a> {
    pub title: &'a str,
    pub extensions: &'a [&'a str],
    pub folder: &'a Path,
    /// The name to save as. With none, a file is picked to open.
    pub name: Option<&'a str>,
}

/// It is set once the dialog has closed, to `None` both for Cancel and for a failure.
pub type Picker = Arc<OnceLock<Option<PathBuf>>>;

pub trait Dialogs {
    /// Shows a file dialog. `None` where there is none.
    fn file_picker(query: FileQuery<'_>) -> Option<Picker>;

    /// Whether a file that is dropped on the window reaches it.
    fn takes_drops() -> bool;

    /// What shows the stored files, where a person has no other way to them.
    fn file_list() -> Option<fn()> {
        None
    }
}

/// A second screen that is sent pictures, where there can be no second window.
pub trait PopUp: Send + Sync {
    fn is_open(&self) -> bool;
    fn show(&self, width: u32, rgba: &[u8]);
}

/// Takes the window's description of itself, for a test.
pub type Probe = Box<dyn Fn(&str) + Send + Sync>;

/// The terminal or the page that the window was opened from.
pub trait Shell {
    /// Bevy's plugins, without those that don't suit it.
    fn trim(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
        plugins
    }

    /// Calls `close` when the program is asked to end.
    fn on_interrupt(_close: impl Fn() + Send + 'static) {}

    /// Calls `open` with each file or link that is given to the program and that Bevy doesn't hear of.
    fn on_arrival(_open: impl Fn(PathBuf) + 'static) {}

    /// Where others can open this same Fluxhex.
    fn own_address() -> Option<String> {
        None
    }

    /// `None` where Bevy can open a second window.
    fn pop_up() -> Option<Box<dyn PopUp>> {
        None
    }

    /// `None` unless a test has asked for it.
    fn probe() -> Option<Probe> {
        None
    }
}

/// A sound device that kira can play through. It is open until it is dropped.
pub trait Speaker: kira::backend::Backend<Settings: Default> {
    /// Whether the device has gone away, so that another must be opened.
    fn is_lost(&self) -> bool;
}

/// kira moves to another device by itself.
#[cfg(not(target_os = "linux"))]
impl Speaker for kira::DefaultBackend {
    fn is_lost(&self) -> bool {
        false
    }
}

pub struct SystemFont {
    pub name: String,
    pub file: Vec<u8>,
    /// Of the font among those in its file.
    pub index: u32,
}

pub trait Media {
    type Speaker: Speaker;

    /// One font of each family, the likeliest to be of use first. Each is read only once it is
    /// reached. This is slow, and so is for background work.
    fn system_fonts() -> Box<dyn Iterator<Item = SystemFont>>;
}
