//! Fluxhex is an unofficial hex-grid battle simulator for the tabletop game Fluxterra.
//!
//! ```
//! let scenario = fluxhex::Scenario::load("toll-bridge")?;
//! println!("{}", scenario.run(7).join("\n"));
//!
//! let report = scenario.simulate(20, 1);
//! assert_eq!(report.parties[0].name, "Wardens");
//! # Ok::<(), fluxhex::LoadError>(())
//! ```

#![warn(missing_docs)]
// The layers below the window hold what only it calls; the build with `gui` finds dead code.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]
// Likewise for the command line, which a browser lacks.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

// Each module may use only those above it; the command line also opens the window.
mod platform;

mod files;

mod typography;

mod dice;

mod board;

mod content;

mod battle;

mod scenario;

mod words;

mod record;

mod projection;

mod ai;

mod sim;

mod modes;

mod host;

#[cfg(feature = "gui")]
mod app;

mod facade;

#[cfg(not(target_family = "wasm"))]
mod cli;

#[cfg(test)]
mod testing;

#[cfg(not(target_family = "wasm"))]
pub use cli::run_command_line;
pub use facade::Scenario;
pub use scenario::LoadError;
pub use sim::{PartyResult, Report};

#[cfg(feature = "unstable")]
#[doc(hidden)]
pub use ai::menace::accuracy::run as measure_intent;
#[cfg(feature = "unstable")]
#[doc(hidden)]
pub use ai::training::run as train;
#[cfg(all(feature = "gui", feature = "unstable"))]
#[doc(hidden)]
pub use app::frames;

/// Opens the window on the page that `web/build` makes.
#[cfg(target_family = "wasm")]
#[doc(hidden)]
pub fn run_in_browser() {
    platform::Platform::report_panics();
    if let Err(cause) = app::run(app::Launch::Menu) {
        panic!("{cause}");
    }
}
