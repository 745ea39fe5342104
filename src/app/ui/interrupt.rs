//! Ctrl+C in the terminal closes the window. Bevy's own handler doesn't wake one that sleeps.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};

/// The first closes it in good order, so that autosaves are written. A second ends the process.
pub fn plugin(app: &mut App) {
    let event_loop = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let is_asked = Arc::new(AtomicBool::new(false));
    let asked = Arc::clone(&is_asked);
    _ = ctrlc::set_handler(move || {
        if asked.swap(true, Relaxed) {
            std::process::exit(130);
        }
        _ = event_loop.send_event(WinitUserEvent::WakeUp);
    });
    app.add_systems(Update, move |mut exits: MessageWriter<AppExit>| {
        if is_asked.load(Relaxed) {
            exits.write(AppExit::Success);
        }
    });
}
