//! An entity for each hex. Those with the same art are drawn as one mesh, since a sprite for each
//! would have to be culled, sorted and sent to the renderer on every frame.

use std::collections::HashMap;

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};
use bevy_egui::egui::Color32;

use super::{Stage, Sync, TILES, textures::Textures, tint, to_world};
use crate::{
    app::{
        Screen,
        art::{Art, scatter},
        play::{Playback, Sight, centre_of},
    },
    board::Hex,
    content::Look,
};

#[derive(Component)]
pub struct Tile {
    pub hex: Hex,
}

/// The mesh of all the tiles with this art.
#[derive(Component)]
struct Batch(Art);

/// What the tiles were last drawn for: the board's revision, and under fog how each hex was known.
#[derive(Resource, Default, PartialEq)]
struct Drawn(Option<(u64, Vec<Sight>)>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Drawn>()
        .add_systems(OnEnter(Screen::Battle), spawn_tiles)
        .add_systems(PostUpdate, draw_tiles.in_set(Sync));
}

fn spawn_tiles(mut commands: Commands, playback: Res<Playback>, mut drawn: ResMut<Drawn>) {
    let tile = |hex| {
        let place = Transform::from_translation(to_world(centre_of(hex), TILES));
        (Tile { hex }, place, DespawnOnExit(Screen::Battle))
    };
    commands.spawn_batch(playback.battle().board().hexes().map(tile));
    drawn.0 = None;
}

fn draw_tiles(
    mut commands: Commands,
    (stage, mut drawn): (Stage, ResMut<Drawn>),
    mut textures: Textures,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<ColorMaterial>>),
    tiles: Query<(&Tile, &Transform)>,
    batches: Query<(Entity, &Batch, &Mesh2d)>,
) {
    let scene = stage.scene();
    let battle = &scene.view;
    let sights = match scene.is_fogged() {
        true => battle.board().hexes().map(|hex| scene.sight(hex)).collect(),
        false => Vec::new(),
    };
    if !drawn.set_if_neq(Drawn(Some((battle.board().revision(), sights)))) {
        return;
    }
    let mut wanted: HashMap<Art, Quads> = HashMap::new();
    for (tile, place) in &tiles {
        let look = battle.terrain_at(tile.hex).map_or(Look::Void, |terrain| terrain.look);
        let art = Art::tile(look, battle.setup().theme, tile.hex);
        let (noise, sight) = (scatter(tile.hex), scene.sight(tile.hex));
        wanted.entry(art).or_default().add(place.translation, look, noise, sight);
    }
    for (entity, Batch(art), mesh) in &batches {
        match wanted.remove(art) {
            Some(quads) => _ = meshes.insert(mesh, quads.into()),
            None => commands.entity(entity).despawn(),
        }
    }
    for (art, quads) in wanted {
        let place = Transform::from_xyz(0.0, 0.0, quads.depth);
        let material = MeshMaterial2d(materials.add(textures.image(art)));
        let mesh = Mesh2d(meshes.add(quads));
        commands.spawn((Batch(art), mesh, material, place, DespawnOnExit(Screen::Battle)));
    }
}

#[derive(Default)]
struct Quads {
    corners: Vec<Vec3>,
    uvs: Vec<Vec2>,
    colours: Vec<[f32; 4]>,
    /// Neighbours' edges overlap, so the batches need a fixed order.
    depth: f32,
}

impl Quads {
    /// `noise` varies the shade and mirrors some tiles, so that a field shows no pattern.
    fn add(&mut self, centre: Vec3, look: Look, noise: u8, sight: Sight) {
        let is_mirrored =
            noise.is_multiple_of(2) && matches!(look, Look::Ground | Look::Rubble | Look::Water);
        let light = match sight {
            Sight::InView => Color32::from_gray(255 - noise / 12),
            Sight::Remembered => Color32::from_rgb(120, 126, 150),
            Sight::Unexplored => Color32::from_rgb(34, 36, 52),
        };
        let shade = tint(light).to_linear().to_f32_array();
        for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
            self.corners.push(centre + Vec3::new(x, y, 0.0));
            self.uvs.push(Vec2::new(if is_mirrored { -x } else { x }, -y) / 2.0 + 0.5);
            self.colours.push(shade);
        }
        self.depth = f32::from(look as u8) * 0.1 + f32::from(noise % 3) * 0.01;
    }
}

impl From<Quads> for Mesh {
    fn from(Quads { corners, uvs, colours, .. }: Quads) -> Self {
        let firsts = (0..corners.len() as u32).step_by(4);
        let indices = firsts.flat_map(|first| [0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        Self::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_indices(Indices::U32(indices.collect()))
            .with_inserted_attribute(Self::ATTRIBUTE_POSITION, corners)
            .with_inserted_attribute(Self::ATTRIBUTE_UV_0, uvs)
            .with_inserted_attribute(Self::ATTRIBUTE_COLOR, colours)
    }
}
