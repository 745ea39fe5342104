//! Units, parties, terrain and props as entities. Their components mirror the picture that a stage
//! has played back to, one way: systems read them, and only [`mirror`] writes them.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Playback,
    figures::Likeness,
    site::{Ground, Site},
};
use crate::{
    battle::{Battle, Unit},
    board::Hex,
    content::{FluxPool, Look, Turn, UnitId},
    projection::{Picture, Sight},
};

/// On the main window's stage, and on all that is on it.
#[derive(Component, Clone, Copy, PartialEq)]
pub struct Main;

#[derive(Component)]
#[relationship(relationship_target = Cast)]
pub struct OnStage(pub Entity);

/// All that goes when the stage does.
#[derive(Component)]
#[relationship_target(relationship = OnStage, linked_spawn)]
pub struct Cast(Vec<Entity>);

/// A unit that is on the board.
#[derive(Component, PartialEq)]
pub struct Figure(pub UnitId);

#[derive(Component, PartialEq)]
pub struct OnHex(pub Hex);

#[derive(Component, PartialEq)]
pub struct FluxDice(pub FluxPool);

/// A hero has none. Out of its turn, an enemy shows all that the next will have.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Timeslots {
    pub left: u32,
    pub all: u32,
}

impl Timeslots {
    pub(super) fn of(battle: &Battle, unit: &Unit) -> Self {
        let all = match battle.allowance(unit) {
            Turn::Timeslots(all) => all,
            Turn::Focus(_) => 0,
        };
        Self { left: unit.turn.map_or(all, |turn| turn.timeslots), all }
    }
}

/// In hexes. Out of its turn, it is what a fresh turn would give for nothing.
#[derive(Component, PartialEq)]
pub struct SpeedLeft(pub u32);

/// On a hero whose turn has begun, until their dice are rolled.
#[derive(Component, PartialEq)]
pub struct AwaitsFocus;

/// On a unit that can take orders now.
#[derive(Component, PartialEq)]
pub struct Ready;

#[derive(Component, PartialEq)]
pub struct Party;

/// On a party that has its place in the turn order.
#[derive(Component, PartialEq)]
pub struct Seated;

#[derive(Component, PartialEq)]
pub struct Tile(pub Hex);

/// On a stage: the [`Ground`] of all its tiles, gathered for drawing.
#[derive(Component)]
pub struct Setting(pub(super) Arc<Site>);

/// On a tile in view whose terrain can be broken.
#[derive(Component, PartialEq)]
pub struct Prop {
    /// The share of its HP that is left.
    pub health: f32,
}

/// A stage's entities, in the order of its picture's lists.
#[derive(Component, Default)]
pub struct Mirrored {
    picture: Option<Arc<Picture>>,
    units: Vec<Option<Entity>>,
    parties: Vec<Option<Entity>>,
    tiles: Vec<Option<Entity>>,
}

impl Mirrored {
    pub(super) fn unit(&self, id: UnitId) -> Option<Entity> {
        *self.units.get(id.index())?
    }
}

/// Leaves a component that is right already alone, so that `Changed` tells the truth.
fn keep<C: Component + PartialEq>(entity: &mut EntityWorldMut<'_>, wanted: C) {
    if entity.get::<C>() != Some(&wanted) {
        entity.insert(wanted);
    }
}

fn keep_or_remove<C: Component + PartialEq>(entity: &mut EntityWorldMut<'_>, wanted: Option<C>) {
    match wanted {
        Some(wanted) => keep(entity, wanted),
        None => _ = entity.remove::<C>(),
    }
}

/// Gives each of `items` an entity on `stage`, and has `fill` bring that up to date.
fn match_up<T>(
    world: &mut World,
    stage: Entity,
    entities: &mut Vec<Option<Entity>>,
    items: Vec<Option<T>>,
    mut fill: impl FnMut(&mut EntityWorldMut<'_>, T),
) {
    let main = world.get::<Main>(stage).copied();
    for gone in entities.drain(items.len().min(entities.len())..).flatten() {
        world.despawn(gone);
    }
    entities.resize(items.len(), None);
    for (slot, item) in entities.iter_mut().zip(items) {
        if let Some(item) = item {
            let id = *slot.get_or_insert_with(|| world.spawn(OnStage(stage)).id());
            let entity = &mut world.entity_mut(id);
            keep_or_remove(entity, main);
            fill(entity, item);
        } else if let Some(gone) = slot.take() {
            world.despawn(gone);
        }
    }
}

pub(super) fn mirror(world: &mut World, stages: &mut QueryState<(Entity, &Playback, &Mirrored)>) {
    let is_behind = |(stage, playback, mirrored): (Entity, &Playback, &Mirrored)| {
        let is_current =
            mirrored.picture.as_ref().is_some_and(|it| Arc::ptr_eq(it, playback.picture()));
        (!is_current).then(|| (stage, Arc::clone(playback.picture())))
    };
    let behind: Vec<_> = stages.iter(world).filter_map(is_behind).collect();
    for (stage, picture) in behind {
        let Some(mut mirrored) =
            world.get_mut::<Mirrored>(stage).map(|mut it| std::mem::take(&mut *it))
        else {
            continue;
        };
        let battle: &Battle = &picture.view;
        let units = battle.units().iter().map(|unit| unit.is_on_board().then_some(unit)).collect();
        match_up(world, stage, &mut mirrored.units, units, |entity, it| unit(entity, battle, it));
        let parties = battle.setup().party_ids().map(Some).collect();
        match_up(world, stage, &mut mirrored.parties, parties, |entity, id| {
            keep(entity, Party);
            keep_or_remove(
                entity,
                battle.order().iter().any(|seat| seat.party == id).then_some(Seated),
            );
        });
        if mirrored.picture.as_ref().is_none_or(|before| has_other_terrain(before, &picture)) {
            let hexes = battle.board().hexes().map(Some).collect();
            match_up(world, stage, &mut mirrored.tiles, hexes, |entity, hex| {
                tile(entity, &picture, hex)
            });
            let grounds = mirrored.tiles.iter().filter_map(|&id| world.get::<Ground>(id?).copied());
            let site = Site::new(battle.setup().theme, battle.board().columns(), grounds.collect());
            world.entity_mut(stage).insert(Setting(Arc::new(site)));
        } else {
            let props = battle.board().hexes().zip(battle.board().kinds()).zip(&mirrored.tiles);
            for ((hex, _), entity) in
                props.filter(|((_, kind), _)| battle.content()[*kind].breakable.is_some())
            {
                entity.iter().for_each(|&id| tile(&mut world.entity_mut(id), &picture, hex));
            }
        }
        world.entity_mut(stage).insert(Mirrored { picture: Some(picture), ..mirrored });
    }
}

fn has_other_terrain(before: &Picture, now: &Picture) -> bool {
    !Arc::ptr_eq(before.view.setup(), now.view.setup())
        || before.view.board().revision() != now.view.board().revision()
        || before.sights() != now.sights()
}

fn tile(entity: &mut EntityWorldMut<'_>, picture: &Picture, hex: Hex) {
    let battle = &picture.view;
    let sight = picture.sight(hex);
    let ground = battle.terrain_at(hex).map(|terrain| Ground::of(terrain, sight));
    let prop = battle.breakable_at(hex).zip(battle.prop_hp(hex)).filter(|_| sight == Sight::InView);
    keep(entity, Tile(hex));
    keep(entity, ground.unwrap_or(Ground::plain(Look::Void)));
    keep_or_remove(entity, prop.map(|(prop, hp)| Prop { health: hp as f32 / prop.hp as f32 }));
}

fn unit(entity: &mut EntityWorldMut<'_>, battle: &Battle, unit: &Unit) {
    let speed = if unit.turn.is_some() { battle.speed_left(unit) } else { battle.free_speed(unit) };
    keep(entity, Figure(unit.id));
    keep(entity, OnHex(unit.hex));
    keep(entity, Likeness::of(battle, unit));
    keep(entity, FluxDice(unit.flux));
    keep(entity, Timeslots::of(battle, unit));
    keep(entity, SpeedLeft(speed));
    keep_or_remove(entity, unit.turn.filter(|turn| turn.awaits_focus).map(|_| AwaitsFocus));
    keep_or_remove(entity, unit.can_act().then_some(Ready));
}
