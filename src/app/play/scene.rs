//! All that the panels and the board may read: the displayed battle as its audience sees it.

use bevy_egui::egui::{Pos2, Vec2, vec2};

use super::{Playback, Session, centre_of, cue::Motion};
use crate::{
    app::settings::Settings,
    battle::{Aim, Audience, Decision, Event, Strike, Unit, View},
    board::{Hex, distance},
    content::PartyId,
};

pub struct Scene<'a> {
    pub view: View<'a>,
    pub session: &'a Session,
    pub playback: &'a Playback,
    pub settings: &'a Settings,
}

/// How well a hex is known under fog.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
    Unexplored,
    Remembered,
    InView,
}

/// The share of a hit roll's hold in which the blow is struck, after the die has been read.
const BLOW: f32 = 0.45;

impl<'a> Scene<'a> {
    pub fn new(session: &'a Session, playback: &'a Playback, settings: &'a Settings) -> Self {
        Self { view: playback.battle().view(playback.audience()), session, playback, settings }
    }

    /// Whether the display has caught up with a battle that waits for the person at the screen.
    pub fn awaits_person(&self) -> bool {
        self.playback.has_caught_up(self.session)
            && self.session.awaits_person()
            && !self.session.curtain
    }

    /// Whether the battle stands still, so that a person can go back or forth in it.
    fn is_waiting(&self) -> bool {
        let is_halted = self.session.held().is_some()
            || self.session.awaits_initiative()
            || self.view.outcome().is_some();
        self.awaits_person() || (is_halted && self.playback.has_caught_up(self.session))
    }

    pub fn can_undo(&self) -> bool {
        self.is_waiting() && self.session.undo_point(self.settings.rewind).is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.is_waiting() && self.session.redo_point().is_some()
    }

    /// Whether fog hides anything from the audience.
    pub fn is_fogged(&self) -> bool {
        self.view.rules().fog && self.playback.audience() != Audience::Gm
    }

    pub fn sight(&self, hex: Hex) -> Sight {
        let (battle, audience) = (self.playback.battle(), self.playback.audience());
        let is_ours = |&party: &PartyId| match audience {
            Audience::Gm => true,
            Audience::Team(team) => battle.setup().party(party).team == team,
            Audience::Players(parties) => parties >> party.0 & 1 == 1,
        };
        let has_explored = |party| {
            let known = battle.knowledge(battle.setup().party(party).team);
            known.is_some_and(|known| known.has_explored(hex))
        };
        if battle.is_in_view(audience, hex) {
            Sight::InView
        } else if battle.setup().party_ids().filter(is_ours).any(has_explored) {
            Sight::Remembered
        } else {
            Sight::Unexplored
        }
    }

    pub fn takes_orders(&self) -> bool {
        self.awaits_person() && matches!(self.view.decision(), Decision::Orders(_))
    }

    /// The party in the side panel: the viewer's, or for somebody who watches, the one that acts.
    pub fn party(&self) -> Option<PartyId> {
        self.session.viewer().or(self.view.latest_party()).or(Some(PartyId(0)))
    }

    /// The point of the board where something is happening now.
    pub fn acting_at(&self) -> Option<Pos2> {
        let unit = self
            .view
            .units()
            .get(self.playback.beat()?.event.subject()?.index())
            .filter(|unit| unit.is_on_board())?;
        Some(self.token_pose(unit).0)
    }

    /// The strike that is being delivered now, and how far along it is, from 0 to 1.
    pub fn blow(&self) -> Option<(Strike, f32)> {
        let beat = self.playback.beat().filter(|beat| beat.landed)?;
        let Event::HitRolled { unit, action, aim, .. } = beat.event else { return None };
        let is_seen = !matches!(aim, Aim::Unit(target) if !self.view.unit(target).is_on_board());
        let strike = Strike { user: unit, from: self.view.unit(unit).hex, action, aim };
        Some((strike, (beat.progress() - (1.0 - BLOW)) / BLOW))
            .filter(|&(_, progress)| is_seen && progress >= 0.0)
    }

    /// Where `unit`'s token is on the board, and its size, in mid-animation.
    pub fn token_pose(&self, unit: &Unit) -> (Pos2, f32) {
        let rest = centre_of(unit.hex);
        let Some(beat) = self
            .playback
            .beat()
            .filter(|beat| beat.event.subject() == Some(unit.id) && !self.settings.reduced_motion)
        else {
            return (rest, 1.0);
        };
        let progress = beat.progress();
        let swing = |progress: f32| (progress * std::f32::consts::PI).sin();
        let offset = match (beat.motion, beat.landed) {
            (Motion::Step(to), false) => {
                (centre_of(to) - rest) * progress - vec2(0.0, 0.1 * swing(progress))
            }
            (Motion::Slide(to), false) => (centre_of(to) - rest) * progress,
            (Motion::Leap(to), false) => {
                (centre_of(to) - rest) * progress - vec2(0.0, swing(progress))
            }
            (Motion::Vanish | Motion::Blink, false) => return (rest, 1.0 - progress),
            (Motion::Appear | Motion::Blink, true) => return (rest, (2.0 * progress).min(1.0)),
            (Motion::Flinch, true) => vec2(0.12 * (progress * 30.0).sin() * (1.0 - progress), 0.0),
            (Motion::Dodge, true) => vec2(0.45 * swing(progress), 0.0),
            _ => self.blow().map_or(Vec2::ZERO, |(strike, progress)| {
                let target = self.view.origin(strike);
                let lunge = if distance(unit.hex, target) == 1 { 0.45 } else { 0.0 };
                (centre_of(target) - rest) * lunge * swing(progress)
            }),
        };
        (rest + offset, 1.0)
    }
}
