//! Hexes that are lit, ringed or shaded.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::{Draw, MARKS, textures::Textures, to_world};
use crate::{
    app::{
        scene::{centre_of, mirror::OnStage},
        ui::art::Art,
    },
    board::Hex,
};

/// The marks that fill a whole hex.
pub mod shapes {
    use super::Art;

    pub const FILL: Art = Art::Glyph("hex");
    pub const LIT: Art = Art::Glyph("hex-lit");
    pub const RING: Art = Art::Glyph("hex-ring");
    pub const DASHED: Art = Art::Glyph("hex-dashed");
}

#[derive(Component)]
struct MarkSprite;

#[derive(Clone, Copy, PartialEq)]
struct Mark {
    hex: Hex,
    art: Art,
    size: f32,
    colour: Color32,
}

/// On the main stage, from the back. They are drawn again when this changes.
#[derive(Component, Default, PartialEq)]
pub struct Marks(Vec<Mark>);

impl Marks {
    pub fn add(&mut self, hexes: impl IntoIterator<Item = Hex>, art: Art, colour: Color32) {
        let is_whole = [shapes::FILL, shapes::LIT, shapes::RING, shapes::DASHED].contains(&art);
        let size = if is_whole { 2.0 } else { 0.8 };
        self.0.extend(hexes.into_iter().map(|hex| Mark { hex, art, size, colour }));
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, draw_marks.in_set(Draw::Sprites));
}

fn draw_marks(
    mut commands: Commands,
    stage: Single<(Entity, &Marks), Changed<Marks>>,
    mut textures: Textures,
    mut sprites: Query<(Entity, &mut Sprite, &mut Transform), With<MarkSprite>>,
) {
    let (stage, Marks(marks)) = *stage;
    let mut spare = sprites.iter_mut();
    for (index, mark) in marks.iter().enumerate() {
        let sprite = textures.sprite(mark.art, mark.size, mark.colour);
        let depth = MARKS + index as f32 / marks.len() as f32;
        let place = Transform::from_translation(to_world(centre_of(mark.hex), depth));
        match spare.next() {
            Some((_, mut old_sprite, mut old_place)) => {
                *old_sprite = sprite;
                *old_place = place;
            }
            None => _ = commands.spawn((MarkSprite, sprite, place, OnStage(stage))),
        }
    }
    spare.for_each(|(entity, ..)| commands.entity(entity).despawn());
}
