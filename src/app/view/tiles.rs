//! An entity for each hex.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::{Sync, TILES, textures::Textures, to_world};
use crate::{
    app::{
        Screen,
        art::{Art, scatter},
        play::{Playback, centre_of},
    },
    board::{Hex, TerrainId},
    content::Look,
};

#[derive(Component)]
pub struct Tile {
    pub hex: Hex,
    /// What is drawn now.
    terrain: Option<TerrainId>,
}

/// The board's revision when the tiles were last drawn.
#[derive(Resource, Default, PartialEq)]
struct Drawn(Option<u64>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Drawn>()
        .add_systems(OnEnter(Screen::Battle), spawn_tiles)
        .add_systems(PostUpdate, draw_tiles.in_set(Sync));
}

fn spawn_tiles(mut commands: Commands, playback: Res<Playback>, mut drawn: ResMut<Drawn>) {
    let tile =
        |hex| (Tile { hex, terrain: None }, Sprite::default(), DespawnOnExit(Screen::Battle));
    commands.spawn_batch(playback.battle().board().hexes().map(tile));
    drawn.0 = None;
}

fn draw_tiles(
    playback: Res<Playback>,
    mut drawn: ResMut<Drawn>,
    mut textures: Textures,
    mut tiles: Query<(&mut Tile, &mut Sprite, &mut Transform)>,
) {
    let battle = playback.battle();
    if !drawn.set_if_neq(Drawn(Some(battle.board().revision()))) {
        return;
    }
    for (mut tile, mut sprite, mut transform) in &mut tiles {
        let terrain = battle.board().terrain(tile.hex);
        if tile.terrain != terrain {
            tile.terrain = terrain;
            let look = terrain.map_or(Look::Void, |terrain| battle.content()[terrain].look);
            let (art, noise) = (Art::tile(look, battle.setup().theme, tile.hex), scatter(tile.hex));
            *sprite = textures.sprite(art, 2.0, Color32::from_gray(255 - noise / 12));
            sprite.flip_x = noise.is_multiple_of(2)
                && matches!(look, Look::Ground | Look::Rubble | Look::Water);
            // Tiles that share an image share a depth, so that they are drawn in one batch.
            let batch = f32::from(look as u8) * 0.1 + f32::from(noise % 3) * 0.01;
            transform.translation = to_world(centre_of(tile.hex), TILES + batch);
        }
    }
}
