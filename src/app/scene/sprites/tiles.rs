//! The terrain. Tiles with the same art are drawn as one mesh, since a sprite for each
//! would have to be culled, sorted and sent to the renderer on every frame.

use std::collections::HashMap;

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};
use bevy_egui::egui::Color32;

use super::{Draw, TILES, textures::Textures, tint, to_world};
use crate::{
    app::{
        scene::{
            centre_of,
            mirror::{Ground, Main, OnStage, Tile},
        },
        ui::art::{Art, scatter},
    },
    content::Look,
    projection::Sight,
};

/// The mesh of all the tiles with this art.
#[derive(Component)]
struct Batch(Art);

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, draw_tiles.in_set(Draw::Sprites));
}

fn draw_tiles(
    mut commands: Commands,
    changed: Query<&OnStage, (With<Main>, Changed<Ground>)>,
    mut textures: Textures,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<ColorMaterial>>),
    tiles: Query<(&Tile, &Ground), With<Main>>,
    batches: Query<(Entity, &Batch, &Mesh2d)>,
) {
    let Some(&OnStage(stage)) = changed.iter().next() else { return };
    let mut wanted: HashMap<Art, Quads> = HashMap::new();
    for (&Tile(hex), &Ground { look, art, sight }) in &tiles {
        wanted.entry(art).or_default().add(
            to_world(centre_of(hex), TILES),
            look,
            scatter(hex),
            sight,
        );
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
        commands.spawn((Batch(art), mesh, material, place, OnStage(stage)));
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
