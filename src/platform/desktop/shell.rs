//! The terminal and the environment that the window is started from.

use std::{fs, path::PathBuf};

use bevy::{
    app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin},
    log::error_once,
};

use super::Desktop;
use crate::platform::{Probe, Shell};

impl Shell for Desktop {
    /// Bevy's own handler of Ctrl+C doesn't wake a window that sleeps.
    fn trim(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
        plugins.disable::<TerminalCtrlCHandlerPlugin>()
    }

    /// A second Ctrl+C ends the process.
    fn on_interrupt(close: impl Fn() + Send + 'static) {
        let mut was_asked = false;
        _ = ctrlc::set_handler(move || {
            if std::mem::replace(&mut was_asked, true) {
                std::process::exit(130);
            }
            close();
        });
    }

    fn probe() -> Option<Probe> {
        let path = PathBuf::from(std::env::var_os("FLUXHEX_PROBE")?);
        let draft = path.with_extension("draft");
        Some(Box::new(move |state| {
            if let Err(error) = fs::write(&draft, state).and_then(|()| fs::rename(&draft, &path)) {
                error_once!("can't write {}: {error}", path.display());
            }
        }))
    }
}
