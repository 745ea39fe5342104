//! All that a panel may read of a stage.

use std::{borrow::Cow, sync::Arc};

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Painter, Pos2, Rect};

use super::{
    Marks, Playback, Tableau, Viewport,
    animation::Pose,
    centre_of,
    drawing::Drawing,
    effects,
    figures::Likeness,
    mirror::{Figure, OnStage, Prop, Setting, Tile},
    site::Site,
    tableau::{CLOSE, paint_drawing},
};
use crate::{
    app::ui::settings::Settings,
    battle::{Unit, View},
    board::Hex,
    content::UnitId,
    projection::Sight,
};

pub struct Scene<'a> {
    /// The battle as the stage's audience knows it, as far as it has been played back.
    pub view: View<'a>,
    pub playback: &'a Playback,
    pub settings: &'a Settings,
    site: &'a Arc<Site>,
    /// In the order of their ids.
    figures: Vec<(UnitId, &'a Likeness, Pose)>,
    /// Each prop in view that has HP, with the share of them that is left.
    props: Vec<(Hex, f32)>,
}

#[derive(SystemParam)]
pub struct Stages<'w, 's> {
    settings: Res<'w, Settings>,
    stages: Query<'w, 's, (&'static Playback, &'static Setting)>,
    figures: Query<'w, 's, (&'static OnStage, &'static Figure, &'static Likeness, &'static Pose)>,
    props: Query<'w, 's, (&'static OnStage, &'static Tile, &'static Prop)>,
}

impl Stages<'_, '_> {
    pub fn scene(&self, stage: Entity) -> Option<Scene<'_>> {
        let (playback, Setting(site)) = self.stages.get(stage).ok()?;
        let view = &playback.picture().view;
        let figures = self.figures.iter().filter(|(on, ..)| on.0 == stage);
        let mut figures: Vec<_> = figures.map(|(_, id, it, pose)| (id.0, it, *pose)).collect();
        figures.sort_unstable_by_key(|(id, ..)| id.index());
        let props = self.props.iter().filter(|(on, ..)| on.0 == stage);
        Some(Scene {
            view: View::whole(Cow::Borrowed(view), view.audience()),
            playback,
            settings: &self.settings,
            site,
            figures,
            props: props.map(|(_, tile, prop)| (tile.0, prop.health)).collect(),
        })
    }
}

impl Scene<'_> {
    pub fn sight(&self, hex: Hex) -> Sight {
        self.playback.picture().sight(hex)
    }

    fn figure(&self, id: UnitId) -> Option<(&Likeness, Pose)> {
        let index = self.figures.binary_search_by_key(&id.index(), |it| it.0.index()).ok()?;
        Some((self.figures[index].1, self.figures[index].2))
    }

    /// The point of the board where something is happening now.
    pub fn acting_at(&self) -> Option<Pos2> {
        Some(self.figure(self.playback.beat()?.staging.actor?)?.1.place)
    }

    /// Where the HP of those who are up are written on the screen.
    pub fn plates(&self, viewport: Viewport) -> Vec<Rect> {
        let up = self.figures.iter().filter(|(_, it, _)| viewport.zoom >= CLOSE && !it.is_down());
        up.map(|(_, it, pose)| viewport.rect_on_screen(it.plate(pose.place))).collect()
    }

    /// What `unit`'s figure and its plate cover of the screen, in mid-animation.
    pub fn room_of(&self, unit: &Unit, viewport: Viewport) -> Rect {
        match self.figure(unit.id) {
            Some((likeness, pose)) => viewport.rect_on_screen(likeness.room(pose.place)),
            None => viewport.room(unit.hex),
        }
    }
}

/// The stage, with `marks` on its ground, over all that `painter` doesn't clip.
pub fn paint(painter: &Painter, scene: &Scene<'_>, marks: &Marks, viewport: Viewport) {
    const AURA_AT_REST: f32 = 0.45;
    let view = &scene.view;
    let is_lively = !scene.settings.reduced_motion;
    let viewport =
        if is_lively { viewport.jolted(effects::jolt(scene.playback)) } else { viewport };

    let mut all = Marks::of_places(view.setup(), view.board(), |hex| scene.sight(hex));
    let seen = viewport.seen(painter.clip_rect());
    for unit in view.units().iter().filter(|it| it.is_up() && seen.contains(centre_of(it.hex))) {
        all.add_auras(view, unit, AURA_AT_REST);
    }
    all.extend(marks);
    let tableau = Tableau {
        site: Arc::clone(scene.site),
        picture: view.setup().picture.clone(),
        marks: all,
        figures: scene.figures.iter().map(|&(_, it, pose)| (Cow::Borrowed(it), pose)).collect(),
        props: scene.props.iter().copied().filter(|it| view.unit_at(it.0).is_none()).collect(),
    };
    tableau.paint(painter, viewport);
    let mut drawing = Drawing::default();
    effects::draw(&mut drawing, scene.playback, is_lively);
    paint_drawing(painter, drawing, viewport);
}
