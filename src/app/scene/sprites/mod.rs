//! The main stage drawn by Bevy: tiles, marks and tokens that follow the mirrored components.

mod camera;
mod marks;
mod textures;
mod tiles;
mod tokens;

use bevy::{prelude::*, transform::TransformSystems};
use bevy_egui::{EguiPostUpdateSet, egui};
pub use marks::{Marks, shapes};

/// Runs after the panels, which set the viewport and the hover, so the board is never a frame late.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Draw {
    /// A screen says which hexes are to be lit.
    Marks,
    Sprites,
}

pub fn plugin(app: &mut App) {
    let sets = (Draw::Marks, Draw::Sprites).chain();
    app.configure_sets(
        PostUpdate,
        sets.after(EguiPostUpdateSet::EndPass).before(TransformSystems::Propagate),
    )
    .init_resource::<textures::Cache>()
    .add_plugins((camera::plugin, tiles::plugin, marks::plugin, tokens::plugin));
}

/// Depths, from the back.
const TILES: f32 = 0.0;
const MARKS: f32 = 10.0;
const TOKENS: f32 = 20.0;

/// Bevy's y points up, and the board's down.
pub fn to_world(point: egui::Pos2, depth: f32) -> Vec3 {
    Vec3::new(point.x, -point.y, depth)
}

fn tint(colour: egui::Color32) -> Color {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    Color::srgba_u8(red, green, blue, alpha)
}
