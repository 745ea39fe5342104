//! What is lit on the board: reach, sight, areas, targets, goals and Flux zones.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::{
    Session,
    plan::{Outlook, Proposal, Selection},
    session::Awaited,
};
use crate::{
    app::{
        scene::{
            Scene, Stages,
            sprites::{
                Marks,
                shapes::{DASHED, FILL, LIT, RING},
            },
        },
        ui::{art::Art, theme},
    },
    battle::{Aim, Battle, Reach, Strike, Tenure, Unit},
    board::Hex,
    content::{Bend, Look, Objective, Side},
    projection::Sight,
};

/// Sight is shaded this far from an inspected unit, which bounds the work on a huge map.
const SIGHT_SHOWN: u32 = 40;

pub fn light(
    stage: Single<(Entity, &mut Marks)>,
    stages: Stages,
    (session, selection, outlook): (Res<Session>, Res<Selection>, Res<Outlook>),
) {
    let (stage, mut marks) = stage.into_inner();
    if let Some(scene) = stages.scene(stage) {
        marks.set_if_neq(Lighting::of(&scene, &session, &selection, &outlook).0);
    }
}

#[derive(Default, Deref, DerefMut)]
struct Lighting(Marks);

impl Lighting {
    fn of(scene: &Scene<'_>, session: &Session, selection: &Selection, outlook: &Outlook) -> Self {
        let view = &scene.view;
        let mut marks = Self::default();
        marks.add_places(scene);
        marks.add_auras(scene, selection);
        let attack = match &outlook.proposal {
            Proposal::Attack(attack) => Some(attack),
            _ => None,
        };
        let aims_at_ground = selection.action.is_some_and(|id| view.content()[id].area.is_some());
        if let Some(unit) = selection.inspected {
            marks.add_inspection(view, view.unit(unit), outlook.inspected_reach.as_ref());
        } else if !outlook.range.is_empty() {
            marks.add(outlook.range.iter().copied(), LIT, theme::GOLD.gamma_multiply(0.4));
        } else if let Some((_, reach)) =
            outlook.reach.as_ref().filter(|_| !aims_at_ground && selection.improvising.is_none())
        {
            // Where all movement is paid for, the cheapest purchase is what is lit.
            let is_paid = selection.unit.is_some_and(|id| view.free_speed(view.unit(id)) == 0);
            let moves = || reach.stops().filter(|(_, route)| route.speed > 0);
            let price = moves().map(|(_, route)| route.price).min().filter(|_| is_paid);
            let free = moves().filter(|(_, route)| route.price == price.unwrap_or(0));
            marks.add(free.map(|(hex, _)| hex), LIT, theme::ACCENT.gamma_multiply(0.55));
        }
        marks.add(outlook.targets.iter().map(|&id| view.unit(id).hex), DASHED, theme::GOLD);
        marks.add(outlook.props.iter().copied(), DASHED, theme::GOLD.gamma_multiply(0.6));
        if let Some(attack) = attack {
            let colour = if attack.obstacle.is_some() { theme::MUTED } else { theme::GOLD };
            marks.add_aim(&attack.there, attack.strike, colour);
        } else if let Some(offer) = &outlook.reaction {
            marks.add_aim(view, offer.strike, theme::GOLD);
        } else {
            marks.add(
                selection.hovered,
                RING,
                Color32::from_white_alpha(if selection.cursor.is_some() { 220 } else { 70 }),
            );
        }
        marks.add_deed(view, selection, outlook);
        let picked = selection
            .gm
            .unit
            .filter(|_| selection.gm.tab.is_some())
            .and_then(|id| view.units().get(id.index()));
        marks.add(
            picked.filter(|unit| unit.is_on_board()).map(|unit| unit.hex),
            DASHED,
            theme::GOLD,
        );
        if let Some((delivery, _)) = scene.playback.beat().and_then(|beat| beat.blow()) {
            let area = delivery.area.iter().copied().filter(|&hex| is_drawn(view, hex));
            marks.add(area, LIT, delivery.flux.map_or(theme::TEXT, theme::flux));
        }
        let actor = match &outlook.reaction {
            Some(offer) => Some(offer.strike.user),
            None if session.awaited() == Awaited::Person => selection.unit,
            None => view.last_actor(),
        };
        let resting = actor
            .map(|id| view.unit(id))
            .filter(|unit| unit.is_on_board() && view.active_party().is_some());
        marks.add(resting.map(|unit| unit.hex), RING, Color32::WHITE);
        marks
    }

    fn add_aim(&mut self, battle: &Battle, strike: Strike, colour: Color32) {
        let strike = battle.after_approach(strike);
        self.add_area(battle, strike, colour);
        let touched = battle.touched(strike).into_iter().map(|id| strike.hex_of(battle.unit(id)));
        let aimed = matches!(strike.aim, Aim::Hex(_)).then(|| battle.origin(strike));
        self.add(touched.chain(aimed), RING, colour);
    }

    /// How far the auras of the unit that is pointed at or inspected reach.
    fn add_auras(&mut self, scene: &Scene<'_>, selection: &Selection) {
        let view = &scene.view;
        let pointed = selection.hovered.and_then(|hex| view.unit_at(hex));
        let bearer = pointed.or(selection.inspected.map(|id| view.unit(id)));
        let Some(bearer) = bearer.filter(|unit| unit.is_up()) else {
            return;
        };
        let own = bearer.profile.statuses.iter().filter(|held| held.tenure != Tenure::Aura);
        for aura in own.filter_map(|held| view.content()[held.status].aura) {
            let near = view.board().within(bearer.hex, view.rules().hexes(aura.radius));
            let reached =
                near.filter(|&hex| view.board().sees(bearer.hex, hex) && is_drawn(view, hex));
            let colour = if aura.side == Side::Allies { theme::GOOD } else { theme::BAD };
            self.add(reached, FILL, colour.gamma_multiply(0.16));
        }
    }

    fn add_area(&mut self, battle: &Battle, strike: Strike, colour: Color32) {
        if battle.content()[strike.action].area.is_some() {
            self.add(
                battle.covered_hexes(strike).filter(|&hex| is_drawn(battle, hex)),
                LIT,
                colour,
            );
        }
        self.add(battle.conducted_hexes(strike), LIT, colour);
    }

    /// The props while one is being picked, and all that the previewed outcome would touch.
    fn add_deed(&mut self, battle: &Battle, selection: &Selection, outlook: &Outlook) {
        if let Some(improvising) = &selection.improvising {
            let is_prop = |&hex: &Hex| {
                battle
                    .terrain_at(hex)
                    .is_some_and(|terrain| terrain.is_prop && terrain.ground.cost.is_none())
            };
            self.add(
                battle.board().hexes().filter(|_| improvising.draft.is_none()).filter(is_prop),
                DASHED,
                theme::GOLD.gamma_multiply(0.6),
            );
            self.add([improvising.hex], RING, theme::GOLD);
        }
        let Some(stakes) = outlook.deed.as_ref().and_then(|deed| deed.shown(selection)) else {
            return;
        };
        let colour = if stakes.verdict.tier() > 0 { theme::GOLD } else { theme::BAD };
        self.add(stakes.hexes.iter().copied().filter(|&hex| is_drawn(battle, hex)), LIT, colour);
    }

    /// Flux zones, and the places that a team must reach.
    fn add_places(&mut self, scene: &Scene<'_>) {
        let battle = &scene.view;
        let setup = scene.view.setup();
        for zone in &setup.environment {
            let (Bend::Forced { flux, .. }
            | Bend::Rerolled { flux, .. }
            | Bend::Converting { to: flux, .. }) = zone.bend;
            let mut hexes: Vec<_> = zone
                .centres
                .iter()
                .flat_map(|&at| battle.board().within(at, zone.radius))
                .collect();
            hexes.sort_by_key(|hex| hex.to_array());
            hexes.dedup();
            hexes.retain(|&hex| battle.board().ground(hex).cost.is_some());
            hexes.retain(|&hex| scene.sight(hex) != Sight::Unexplored);
            self.add(hexes, Art::flux(flux), theme::flux(flux).gamma_multiply(0.22));
        }
        for (team, objective) in &setup.objectives {
            if let Objective::Reach(places) = objective
                && let Some(party) =
                    setup.party_ids().find(|&party| setup.party(party).team == *team)
            {
                self.add(places.iter().copied(), DASHED, theme::side(party));
                self.add(places.iter().copied(), Art::Glyph("flag"), theme::side(party));
            }
        }
    }

    /// Shades what `unit` can't see, and lights where a fresh turn could take it.
    fn add_inspection(&mut self, view: &Battle, unit: &Unit, reach: Option<&Reach>) {
        let stops = reach.into_iter().flat_map(Reach::stops).map(|(hex, _)| hex);
        self.add(stops, LIT, theme::side(unit.party).gamma_multiply(0.6));
        let unseen = view
            .board()
            .within(unit.hex, SIGHT_SHOWN)
            .filter(|&hex| !view.board().sees(unit.hex, hex));
        self.add(unseen.filter(|&hex| is_drawn(view, hex)), FILL, Color32::from_black_alpha(205));
        self.add([unit.hex], RING, theme::side(unit.party));
    }
}

fn is_drawn(battle: &Battle, hex: Hex) -> bool {
    battle.terrain_at(hex).is_some_and(|terrain| terrain.look != Look::Void)
}
