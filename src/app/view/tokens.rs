//! An entity for each unit that can be seen, with its emblem, HP bar, statuses and pips.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::{Stage, Sync, TOKENS, textures::Textures, tint, to_world};
use crate::{
    app::{Screen, art::Art, play::Scene, theme},
    battle::{Tenure, Unit},
    content::{Flux, Icon, PartyId, Turn, UnitId},
};

const MOST_PIPS: u32 = 6;
const MOST_BADGES: usize = 3;
const BAR: Vec2 = Vec2::new(1.05, 0.15);

#[derive(Component)]
pub struct Token(pub UnitId);

/// All that a token shows. Its parts are rebuilt when this changes.
#[derive(Component, Clone, PartialEq)]
struct Face {
    party: PartyId,
    emblem: Art,
    health: f32,
    /// As a share of its HP.
    shield: f32,
    flux: Vec<Flux>,
    /// Each with whether it is harmful.
    statuses: Vec<(Icon, bool)>,
    /// Timeslots left, and in all.
    pips: (u32, u32),
    is_concealed: bool,
    /// The type of the Concord that it holds, for all to see.
    concord: Option<Color32>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, follow_units.in_set(Sync));
}

fn follow_units(
    mut commands: Commands,
    stage: Stage,
    mut textures: Textures,
    mut tokens: Query<(Entity, &Token, &mut Face, &mut Transform)>,
) {
    let scene = stage.scene();
    let mut lacks_token: Vec<bool> = scene.view.units().iter().map(Unit::is_on_board).collect();
    for (entity, &Token(id), mut face, mut transform) in &mut tokens {
        if !lacks_token.get_mut(id.index()).is_some_and(std::mem::take) {
            commands.entity(entity).despawn();
            continue;
        }
        let unit = scene.view.unit(id);
        transform.set_if_neq(pose(&scene, unit));
        if face.set_if_neq(Face::of(&scene, unit)) {
            commands
                .entity(entity)
                .despawn_children()
                .with_children(|parts| face.build(parts, &mut textures));
        }
    }
    for unit in scene.view.units().iter().filter(|unit| lacks_token[unit.id.index()]) {
        let face = Face::of(&scene, unit);
        commands
            .spawn((
                Token(unit.id),
                face.clone(),
                pose(&scene, unit),
                Visibility::default(),
                DespawnOnExit(Screen::Battle),
            ))
            .with_children(|parts| face.build(parts, &mut textures));
    }
}

fn pose(scene: &Scene<'_>, unit: &Unit) -> Transform {
    let (place, size) = scene.token_pose(unit);
    let is_moving = scene.playback.beat().is_some_and(|beat| beat.event.subject() == Some(unit.id));
    let depth = TOKENS + f32::from(u8::from(unit.is_up()) + u8::from(is_moving));
    Transform::from_translation(to_world(place, depth)).with_scale(Vec3::new(size, size, 1.0))
}

impl Face {
    fn of(scene: &Scene<'_>, unit: &Unit) -> Self {
        let (view, sheet) = (&scene.view, scene.view.sheet(unit));
        let pips = match view.allowance(unit) {
            Turn::Timeslots(all) if view.knows_stats(unit) => {
                (unit.turn.map_or(all, |turn| turn.timeslots), all)
            }
            _ => (0, 0),
        };
        let is_open = view.knows_stats(unit);
        let is_shown =
            |status, tenure| unit.status(status).is_some() || (is_open && tenure == Tenure::Aura);
        let held = unit.profile.statuses.iter().filter(|held| is_shown(held.status, held.tenure));
        let statuses = held.map(|held| &view.content()[held.status]);
        let shield = match unit.shield {
            0 => 0.0,
            shield if is_open => (shield as f32 / sheet.hp as f32).clamp(0.15, 1.0),
            _ => 0.5,
        };
        Self {
            party: unit.party,
            emblem: Art::emblem(sheet),
            health: crate::words::describe::health(&scene.view, unit).share,
            shield,
            flux: sheet.flux.clone(),
            statuses: statuses.map(|status| (status.icon, status.is_harmful())).collect(),
            pips,
            is_concealed: unit.concealed,
            concord: unit
                .concord
                .map(|held| view.content()[held.action].flux().map_or(theme::TEXT, theme::flux)),
        }
    }

    fn build(&self, parts: &mut ChildSpawnerCommands<'_>, textures: &mut Textures) {
        let mut depth = 0.0;
        let mut put = |sprite: Sprite, at: Vec2| {
            depth += 0.01;
            parts.spawn((sprite, Transform::from_translation(at.extend(depth))));
        };
        let (shape, side) = (Art::side(self.party), theme::side(self.party));
        if self.health == 0.0 {
            put(textures.sprite(shape, 1.05, side.lerp_to_gamma(theme::BACKDROP, 0.6)), Vec2::ZERO);
            put(textures.sprite(shape, 0.92, theme::PANEL), Vec2::ZERO);
            put(textures.sprite(Art::Glyph("cross"), 0.5, theme::MUTED), Vec2::ZERO);
            return;
        }
        if let Some(colour) = self.concord {
            put(textures.sprite(Art::Glyph("side-5"), 2.05, colour), Vec2::ZERO);
        }
        let opacity = if self.is_concealed { 0.35 } else { 1.0 };
        put(
            textures.sprite(shape, 1.52, Color32::from_black_alpha(150).gamma_multiply(opacity)),
            Vec2::new(0.03, -0.06),
        );
        for (art, size, colour) in self.emblem.on_token(self.party) {
            put(textures.sprite(art, 1.42 * size, colour.gamma_multiply(opacity)), Vec2::ZERO);
        }
        let block = |colour, size| Sprite::from_color(tint(colour), size);
        put(block(theme::BACKDROP, BAR + 0.07), Vec2::new(0.0, -0.68));
        let filled = Vec2::new(BAR.x * self.health, BAR.y);
        put(block(theme::health(self.health), filled), Vec2::new((filled.x - BAR.x) / 2.0, -0.68));
        if self.shield > 0.0 {
            let size = Vec2::new(BAR.x * self.shield, 0.09);
            let at = Vec2::new((size.x - BAR.x) / 2.0, -0.53);
            put(block(theme::BACKDROP, size + 0.06), at);
            put(block(theme::ACCENT, size), at);
        }

        // Many timeslots share the pips, so that the row still shows how much is left.
        let (left, all) = self.pips;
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

        let flux =
            self.flux.iter().map(|&flux| (Art::flux(flux), theme::flux(flux), theme::BACKDROP));
        let statuses = self.statuses.iter().map(|&(icon, is_harmful)| {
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
