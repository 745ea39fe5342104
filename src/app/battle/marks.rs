//! What is lit on the board: reach, sight, areas, and targets.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::plan::{Outlook, Selection};
use crate::{
    app::{
        scene::{
            Mark::{Dashed, Hatched, Region, Ring, Shade},
            Marks, Scene, is_drawn,
        },
        ui::theme,
    },
    battle::{Aim, Battle, Reach, Strike, Unit},
    board::Hex,
};

/// Sight is shaded this far from an inspected unit, which bounds the work on a huge map.
const SIGHT_SHOWN: u32 = 40;

/// `is_awaited` says that the battle waits for the selected unit's side.
pub fn of(scene: &Scene<'_>, is_awaited: bool, selection: &Selection, outlook: &Outlook) -> Marks {
    Lighting::of(scene, is_awaited, selection, outlook).0
}

#[derive(Default, Deref, DerefMut)]
struct Lighting(Marks);

impl Lighting {
    fn of(scene: &Scene<'_>, is_awaited: bool, selection: &Selection, outlook: &Outlook) -> Self {
        let view = &scene.view;
        let mut marks = Self::default();
        let pointed = selection.hovered.and_then(|hex| view.unit_at(hex));
        let bearer = pointed.or(selection.inspected.map(|id| view.unit(id)));
        if let Some(bearer) = bearer.filter(|unit| unit.is_up()) {
            marks.add_auras(view, bearer, 1.0);
        }
        if let Some(ground) = outlook.lookout.ground() {
            let hexes = selection.inspected.and_then(|foe| ground.of(foe)).unwrap_or(&ground.all);
            let is_open = |&hex: &Hex| view.board().ground(hex).cost.is_some();
            marks.add(hexes.iter().copied().filter(is_open), Hatched, theme::BAD);
        }
        let attack = outlook.attack();
        let aims_at_ground = selection.action.is_some_and(|id| view.content()[id].area.is_some());
        if let Some(unit) = selection.inspected {
            marks.add_inspection(view, view.unit(unit), outlook.inspected_reach.as_ref());
        } else if !outlook.range.is_empty() {
            marks.add(outlook.range.iter().copied(), Region, theme::GOLD.gamma_multiply(0.7));
        } else if let Some((_, reach)) = outlook
            .reach
            .as_ref()
            .filter(|_| !aims_at_ground && selection.improvising.is_none() && !view.is_roaming())
        {
            // Where all movement is paid for, the cheapest purchase is what is lit.
            let is_paid = selection.unit.is_some_and(|id| view.free_speed(view.unit(id)) == 0);
            let moves = || reach.stops().filter(|(_, route)| route.speed > 0);
            let price = moves().map(|(_, route)| route.price).min().filter(|_| is_paid);
            let free = moves().filter(|(_, route)| route.price == price.unwrap_or(0));
            let own = selection.unit.map(|id| view.unit(id).hex);
            let free: Vec<_> = free.map(|(hex, _)| hex).collect();
            marks.add(
                own.filter(|_| !free.is_empty()).into_iter().chain(free),
                Region,
                theme::ACCENT,
            );
        }
        marks.add(outlook.targets.iter().map(|&id| view.unit(id).hex), Dashed, theme::GOLD);
        marks.add(outlook.props.iter().copied(), Dashed, theme::GOLD.gamma_multiply(0.6));
        if let Some(attack) = attack {
            let colour = if attack.obstacle.is_some() { theme::MUTED } else { theme::GOLD };
            marks.add_aim(&attack.there, attack.strike, colour);
        } else if let Some(offer) = &outlook.reaction {
            marks.add_aim(view, offer.strike, theme::GOLD);
        } else {
            marks.add(
                selection.hovered,
                Ring,
                Color32::from_white_alpha(if selection.cursor.is_some() { 220 } else { 120 }),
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
            Dashed,
            theme::GOLD,
        );
        if let Some((delivery, _)) = scene.playback.beat().and_then(|beat| beat.blow()) {
            let area = delivery.area.iter().copied().filter(|&hex| is_drawn(view, hex));
            marks.add(area, Region, delivery.flux.map_or(theme::TEXT, theme::flux));
        }
        let actor = match &outlook.reaction {
            Some(offer) => Some(offer.strike.user),
            None if is_awaited => selection.unit,
            None => view.last_actor(),
        };
        let resting = actor
            .map(|id| view.unit(id))
            .filter(|unit| unit.is_on_board() && view.active_party().is_some());
        marks.add(resting.map(|unit| unit.hex), Ring, Color32::WHITE);
        marks
    }

    fn add_aim(&mut self, battle: &Battle, strike: Strike, colour: Color32) {
        let strike = battle.after_approach(strike);
        self.add_area(battle, strike, colour);
        let touched = battle.touched(strike).into_iter().map(|id| strike.hex_of(battle.unit(id)));
        let aimed = matches!(strike.aim, Aim::Hex(_)).then(|| battle.origin(strike));
        self.add(touched.chain(aimed), Ring, colour);
    }

    fn add_area(&mut self, battle: &Battle, strike: Strike, colour: Color32) {
        if battle.content()[strike.action].area.is_some() {
            self.add(
                battle.covered_hexes(strike).filter(|&hex| is_drawn(battle, hex)),
                Region,
                colour,
            );
        }
        self.add(battle.conducted_hexes(strike), Region, colour);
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
                Dashed,
                theme::GOLD.gamma_multiply(0.6),
            );
            self.add([improvising.hex], Ring, theme::GOLD);
        }
        let Some(stakes) = outlook.deed.as_ref().and_then(|deed| deed.shown(selection)) else {
            return;
        };
        let colour = if stakes.verdict.tier() > 0 { theme::GOLD } else { theme::BAD };
        self.add(stakes.hexes.iter().copied().filter(|&hex| is_drawn(battle, hex)), Region, colour);
    }

    /// Shades what `unit` can't see, and lights where a fresh turn could take it.
    fn add_inspection(&mut self, view: &Battle, unit: &Unit, reach: Option<&Reach>) {
        let stops = reach.into_iter().flat_map(Reach::stops).map(|(hex, _)| hex);
        self.add(stops, Region, theme::side(unit.party));
        let unseen = view
            .board()
            .within(unit.hex, SIGHT_SHOWN)
            .filter(|&hex| !view.board().sees(unit.hex, hex));
        self.add(unseen.filter(|&hex| is_drawn(view, hex)), Shade, Color32::from_black_alpha(130));
        self.add([unit.hex], Ring, theme::side(unit.party));
    }
}
