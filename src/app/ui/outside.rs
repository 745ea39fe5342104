//! What reaches the window from outside without Bevy hearing of it: Ctrl+C in a terminal, or a file or
//! a link that a page is given. Each wakes the window.

use std::{
    path::PathBuf,
    sync::{Mutex, PoisonError, mpsc},
};

use bevy::{
    prelude::*,
    window::FileDragAndDrop,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};

use crate::platform::{Platform, Shell};

enum Errand {
    /// In good order, so that autosaves are written.
    Close,
    Open(PathBuf),
}

pub fn plugin(app: &mut App) {
    let event_loop = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let (sender, errands) = mpsc::channel();
    let send = move |errand| {
        _ = sender.send(errand);
        _ = event_loop.send_event(WinitUserEvent::WakeUp);
    };
    let send_too = send.clone();
    Platform::on_interrupt(move || send(Errand::Close));
    Platform::on_arrival(move |path| send_too(Errand::Open(path)));
    let errands = Mutex::new(errands);
    app.add_systems(PreUpdate, move |mut commands: Commands| {
        for errand in errands.lock().unwrap_or_else(PoisonError::into_inner).try_iter() {
            match errand {
                Errand::Close => _ = commands.write_message(AppExit::Success),
                Errand::Open(path_buf) => {
                    let window = Entity::PLACEHOLDER;
                    commands.write_message(FileDragAndDrop::DroppedFile { window, path_buf });
                }
            }
        }
    });
}
