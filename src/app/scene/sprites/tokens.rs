//! Each unit as a token, with its emblem, HP bar, statuses and pips.

use bevy::{ecs::query::QueryData, prelude::*};
use bevy_egui::egui::Color32;

use super::{Draw, TOKENS, textures::Textures, tint, to_world};
use crate::app::{
    scene::{
        animation::{Animation, Pose},
        mirror::{Health, Likeness, Main, Statuses, Timeslots},
    },
    ui::{art::Art, theme},
};

const MOST_PIPS: u32 = 6;
const MOST_BADGES: usize = 3;
const BAR: Vec2 = Vec2::new(1.05, 0.15);

/// All that a token shows.
#[derive(QueryData)]
struct Face {
    likeness: Ref<'static, Likeness>,
    health: Ref<'static, Health>,
    timeslots: Ref<'static, Timeslots>,
    statuses: Ref<'static, Statuses>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (build_tokens, place_tokens).chain().in_set(Draw::Sprites));
}

fn build_tokens(
    mut commands: Commands,
    mut textures: Textures,
    units: Query<(Entity, Face), With<Main>>,
) {
    for (entity, face) in units.iter().filter(|(_, face)| face.is_changed()) {
        commands
            .entity(entity)
            .insert_if_new((Transform::default(), Visibility::default()))
            .despawn_children()
            .with_children(|parts| face.build(parts, &mut textures));
    }
}

/// A token that moves passes over the others, and one that is down lies under them.
fn place_tokens(mut tokens: Query<(&Pose, &Health, Has<Animation>, &mut Transform)>) {
    for (pose, health, is_moving, mut transform) in &mut tokens {
        let depth = TOKENS + f32::from(u8::from(health.left > 0.0) + u8::from(is_moving));
        let place = Transform::from_translation(to_world(pose.place, depth));
        transform.set_if_neq(place.with_scale(Vec3::new(pose.size, pose.size, 1.0)));
    }
}

impl FaceItem<'_, '_> {
    fn is_changed(&self) -> bool {
        self.likeness.is_changed()
            || self.health.is_changed()
            || self.timeslots.is_changed()
            || self.statuses.is_changed()
    }

    fn build(&self, parts: &mut ChildSpawnerCommands<'_>, textures: &mut Textures) {
        let mut depth = 0.0;
        let mut put = |sprite: Sprite, at: Vec2| {
            depth += 0.01;
            parts.spawn((sprite, Transform::from_translation(at.extend(depth))));
        };
        let shape = Art::side(self.likeness.party);
        let side = theme::side(self.likeness.party);
        if self.health.left == 0.0 {
            put(textures.sprite(shape, 1.05, side.lerp_to_gamma(theme::BACKDROP, 0.6)), Vec2::ZERO);
            put(textures.sprite(shape, 0.92, theme::PANEL), Vec2::ZERO);
            put(textures.sprite(Art::Glyph("cross"), 0.5, theme::MUTED), Vec2::ZERO);
            return;
        }
        if let Some(colour) = self.statuses.concord {
            put(textures.sprite(Art::Glyph("side-5"), 2.05, colour), Vec2::ZERO);
        }
        let opacity = if self.statuses.is_concealed { 0.35 } else { 1.0 };
        put(
            textures.sprite(shape, 1.52, Color32::from_black_alpha(150).gamma_multiply(opacity)),
            Vec2::new(0.03, -0.06),
        );
        for (art, size, colour) in self.likeness.emblem.on_token(self.likeness.party) {
            put(textures.sprite(art, 1.42 * size, colour.gamma_multiply(opacity)), Vec2::ZERO);
        }
        let block = |colour, size| Sprite::from_color(tint(colour), size);
        put(block(theme::BACKDROP, BAR + 0.07), Vec2::new(0.0, -0.68));
        let filled = Vec2::new(BAR.x * self.health.left, BAR.y);
        put(
            block(theme::health(self.health.left), filled),
            Vec2::new((filled.x - BAR.x) / 2.0, -0.68),
        );
        if self.health.shield > 0.0 {
            let size = Vec2::new(BAR.x * self.health.shield, 0.09);
            let at = Vec2::new((size.x - BAR.x) / 2.0, -0.53);
            put(block(theme::BACKDROP, size + 0.06), at);
            put(block(theme::ACCENT, size), at);
        }

        // Many timeslots share the pips, so that the row still shows how much is left.
        let Timeslots { left, all } = *self.timeslots;
        let pips = all.min(MOST_PIPS);
        for pip in 0..pips {
            let at = Vec2::new(-0.7, (pip as f32 - (pips - 1) as f32 / 2.0) * 0.2 - 0.06);
            put(block(theme::BACKDROP, Vec2::splat(0.22)), at);
            put(
                block(
                    if pip * all < left * pips { theme::GOLD } else { theme::LINE },
                    Vec2::splat(0.14),
                ),
                at,
            );
        }

        let flux = self
            .likeness
            .types
            .iter()
            .map(|&flux| (Art::flux(flux), theme::flux(flux), theme::BACKDROP));
        let statuses = self.statuses.badges.iter().map(|&(icon, is_harmful)| {
            (Art::Icon(icon), theme::BACKDROP, if is_harmful { theme::BAD } else { theme::GOOD })
        });
        let down_the_right =
            (0..MOST_BADGES).map(|index| Vec2::from_angle(0.8 - 0.62 * index as f32) * 0.72);
        let along_the_top =
            (0..MOST_BADGES).map(|index| Vec2::from_angle(2.5 - 0.56 * index as f32) * 0.74);
        for ((art, ground, ink), at) in flux.zip(down_the_right).chain(statuses.zip(along_the_top))
        {
            put(textures.sprite(Art::Glyph("side-0"), 0.6, ink), at);
            put(textures.sprite(Art::Glyph("side-0"), 0.53, ground), at);
            put(textures.sprite(art, 0.37, ink), at);
        }
    }
}
