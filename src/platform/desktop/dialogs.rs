//! The system's own file dialog.

use bevy::{tasks::block_on, winit::WINIT_WINDOWS};

use super::Desktop;
use crate::platform::{Background, Dialogs, FileQuery, Picker};

impl Dialogs for Desktop {
    fn file_picker(query: FileQuery<'_>) -> Option<Picker> {
        let FileQuery { title, extensions, folder, name } = query;
        // Filters on Linux mind the letter case, and cameras write `IMG.JPG`.
        let spellings = extensions.iter().flat_map(|it| [it.to_lowercase(), it.to_uppercase()]);
        let dialog = rfd::AsyncFileDialog::new()
            .set_title(title)
            .set_directory(folder)
            .add_filter(extensions.join(", "), &spellings.collect::<Vec<_>>());
        // With no parent, the dialog can fall behind the window.
        let dialog = WINIT_WINDOWS.with_borrow(|open| {
            match open.windows.values().max_by_key(|window| window.has_focus()) {
                Some(window) => dialog.set_parent(&**window),
                None => dialog,
            }
        });
        let name = name.map(str::to_owned);
        let picker = Picker::default();
        let answer = picker.clone();
        Self::spawn(move || {
            let file = match name {
                Some(name) => block_on(dialog.set_file_name(name).save_file()),
                None => block_on(dialog.pick_file()),
            };
            _ = answer.set(file.map(|file| file.path().to_owned()));
        });
        Some(picker)
    }

    /// winit, which Bevy opens its windows with, hears of no drop under Wayland.
    fn takes_drops() -> bool {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        !is_set("WAYLAND_DISPLAY") && !is_set("WAYLAND_SOCKET")
    }
}
