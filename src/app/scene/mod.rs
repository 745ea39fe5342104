//! The board: a feed played back, the entities that mirror it, their animation, and their drawing.
//! Nothing here can reach a battle's record, so nothing here can show a secret.
//!
//! A *stage* is an entity with a [`Playback`] and a [`Viewport`]. Each window that shows a battle has
//! one, with its own units, parties and tiles.

mod animation;
mod cues;
mod drawing;
mod effects;
pub mod exports;
mod figures;
mod labels;
mod marks;
pub mod mirror;
mod playback;
mod pools;
pub mod popups;
mod scenery;
mod shapes;
mod site;
mod spectacle;
mod stage;
mod staging;
mod strips;
mod tableau;
#[cfg(test)]
mod tests;
mod tracing;
pub mod underlay;
mod viewport;
mod weather;

#[cfg(test)]
pub use animation::Animation;
pub use animation::Pose;
use bevy::prelude::*;
pub use figures::Likeness;
pub use labels::{Label, Labels, Rank};
pub use marks::{Mark, Marks, is_drawn};
pub use playback::Playback;
pub use popups::paint_rolled;
pub use spectacle::{Emphasis, Flourish, Popup, RollCard, ShownDie, Speech};
pub use stage::{Scene, Stages, paint};
pub use tableau::{CLOSE, Tableau, paint_ghost, paint_sample};
pub use viewport::{Viewport, centre_of, steer};

/// Brings the entities up to date with each stage's playback.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mirror;

pub fn plugin(app: &mut App) {
    let systems = (mirror::mirror, animation::announce_beats, animation::animate);
    app.register_required_components::<Playback, mirror::Mirrored>();
    app.register_required_components::<mirror::Figure, Pose>();
    app.add_systems(Update, systems.chain().in_set(Mirror)).add_observer(animation::start);
}
