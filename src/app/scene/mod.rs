//! The board: a feed played back, the entities that mirror it, their animation, and their drawing.
//! Nothing here can reach a battle's record, so nothing here can show a secret.
//!
//! A *stage* is an entity with a [`Playback`] and a [`Viewport`]. Each window that shows a battle has
//! one, with its own units, parties and tiles.

mod animation;
pub mod exports;
mod flourishes;
pub mod map_picture;
pub mod mirror;
mod playback;
pub mod popups;
mod spectacle;
pub mod sprites;
mod stage;
mod staging;
mod viewport;

#[cfg(test)]
pub use animation::Animation;
use bevy::prelude::*;
pub use playback::Playback;
pub use popups::{paint_rolled, tag};
pub use spectacle::{Emphasis, Flourish, Popup, RollCard, ShownDie, Speech};
pub use stage::{Scene, Stages};
pub use viewport::{Viewport, centre_of, steer};

/// Brings the entities up to date with each stage's playback.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mirror;

/// Needs no renderer. [`sprites::plugin`] draws the main stage.
pub fn plugin(app: &mut App) {
    let systems = (mirror::mirror, animation::announce_beats, animation::animate);
    app.register_required_components::<Playback, mirror::Mirrored>();
    app.register_required_components::<mirror::Figure, animation::Pose>();
    app.add_systems(Update, systems.chain().in_set(Mirror)).add_observer(animation::start);
}
