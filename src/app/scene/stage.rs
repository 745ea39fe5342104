//! All that a panel may read of a stage.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::Pos2;

use super::{
    Playback,
    animation::{Animation, Pose},
    centre_of,
    mirror::{Figure, OnStage, Prop, Tile},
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
    /// Of the tokens that are being animated.
    poses: Vec<(UnitId, Pose)>,
    /// Each prop in view that has HP, with the share of them that is left.
    pub props: Vec<(Hex, f32)>,
}

#[derive(SystemParam)]
pub struct Stages<'w, 's> {
    settings: Res<'w, Settings>,
    playbacks: Query<'w, 's, &'static Playback>,
    animated: Query<'w, 's, (&'static OnStage, &'static Figure, &'static Pose), With<Animation>>,
    props: Query<'w, 's, (&'static OnStage, &'static Tile, &'static Prop)>,
}

impl Stages<'_, '_> {
    pub fn scene(&self, stage: Entity) -> Option<Scene<'_>> {
        let playback = self.playbacks.get(stage).ok()?;
        let view = &playback.picture().view;
        let animated = self.animated.iter().filter(|(on, ..)| on.0 == stage);
        let props = self.props.iter().filter(|(on, ..)| on.0 == stage);
        Some(Scene {
            view: View::whole(std::borrow::Cow::Borrowed(view), view.audience()),
            playback,
            settings: &self.settings,
            poses: animated.map(|(_, figure, pose)| (figure.0, *pose)).collect(),
            props: props.map(|(_, tile, prop)| (tile.0, prop.health)).collect(),
        })
    }
}

impl Scene<'_> {
    pub fn sight(&self, hex: Hex) -> Sight {
        self.playback.picture().sight(hex)
    }

    /// The point of the board where something is happening now.
    pub fn acting_at(&self) -> Option<Pos2> {
        let unit = self.view.units().get(self.playback.beat()?.staging.actor?.index())?;
        unit.is_on_board().then(|| self.token_pose(unit).0)
    }

    /// Where `unit`'s token is on the board, and its size, in mid-animation.
    pub fn token_pose(&self, unit: &Unit) -> (Pos2, f32) {
        let pose = self.poses.iter().find(|pose| pose.0 == unit.id);
        pose.map_or((centre_of(unit.hex), 1.0), |(_, pose)| (pose.place, pose.size))
    }
}
