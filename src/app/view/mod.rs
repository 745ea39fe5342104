//! The board as entities: tiles, marks and tokens that follow the displayed battle.

mod camera;
mod marks;
mod textures;
mod tiles;
mod tokens;

use bevy::{ecs::system::SystemParam, prelude::*, transform::TransformSystems};
use bevy_egui::{EguiPostUpdateSet, egui};
pub use tiles::Tile;
pub use tokens::Token;

use super::{
    Screen,
    play::{Playback, Scene, Session},
    settings::Settings,
};

/// Runs after the panels, which set the viewport and the hover, so the board is never a frame late.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Sync;

pub fn plugin(app: &mut App) {
    let sync = Sync.after(EguiPostUpdateSet::EndPass).before(TransformSystems::Propagate);
    app.configure_sets(PostUpdate, sync.run_if(in_state(Screen::Battle)))
        .init_resource::<textures::Cache>()
        .add_plugins((camera::plugin, tiles::plugin, marks::plugin, tokens::plugin));
}

/// The resources that a [`Scene`] is made from.
#[derive(SystemParam)]
pub struct Stage<'w> {
    session: Res<'w, Session>,
    playback: Res<'w, Playback>,
    settings: Res<'w, Settings>,
}

impl Stage<'_> {
    pub fn scene(&self) -> Scene<'_> {
        Scene::new(&self.session, &self.playback, &self.settings)
    }
}

/// Depths, from the back.
const TILES: f32 = 0.0;
const MARKS: f32 = 10.0;
const TOKENS: f32 = 20.0;

/// Bevy's y points up, and the board's down.
fn to_world(point: egui::Pos2, depth: f32) -> Vec3 {
    Vec3::new(point.x, -point.y, depth)
}

fn tint(colour: egui::Color32) -> Color {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    Color::srgba_u8(red, green, blue, alpha)
}
