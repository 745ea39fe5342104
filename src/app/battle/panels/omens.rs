//! The events that are foretold: their list, and their hexes on the board.

use bevy_egui::egui::{Painter, ScrollArea, Ui, vec2};

use crate::{
    app::{
        scene::{Viewport, tag},
        ui::{
            art::Art,
            theme,
            widgets::{self, muted},
        },
    },
    battle::Battle,
    board::Hex,
    content::{Development, Happening},
    words::{count, describe},
};

/// Each with its round, the soonest first.
fn coming(battle: &Battle) -> Vec<(&Happening, u32)> {
    let foretold = battle.foretold().filter(|_| battle.outcome().is_none());
    let mut coming: Vec<_> =
        foretold.map(|(id, round)| (battle.setup().happening(id), round)).collect();
    coming.sort_by_key(|&(_, round)| round);
    coming
}

fn hexes(battle: &Battle, happening: &Happening) -> Vec<Hex> {
    let of = |development: &Development| match *development {
        Development::At(ref hexes, _) => hexes.clone(),
        Development::On(unit, _) if battle.unit(unit).is_on_board() => vec![battle.unit(unit).hex],
        Development::On(..) | Development::Arrive(_) | Development::Win(_) | Development::Draw => {
            Vec::new()
        }
    };
    happening.then.iter().flat_map(of).collect()
}

pub fn list(ui: &mut Ui, battle: &Battle) {
    let coming = coming(battle);
    if coming.is_empty() {
        return;
    }
    ui.add_space(4.0);
    widgets::heading(ui, "Foretold");
    ScrollArea::vertical().id_salt("omens").max_height(84.0).show(ui, |ui| {
        for (happening, round) in coming {
            let when = match round - battle.round() {
                1 => "Next round".to_owned(),
                rounds => format!("In {}", count(rounds, "round", "rounds")),
            };
            let what = describe::happening(battle.setup(), happening);
            ui.label(muted(format!("{when}. {what}.")).color(theme::GOLD));
        }
    });
}

pub fn paint(painter: &Painter, battle: &Battle, viewport: Viewport) {
    // The soonest goes on top.
    for (happening, round) in coming(battle).into_iter().rev() {
        let hexes = hexes(battle, happening);
        // Gold is taken by what a click would attack.
        let colour = theme::BAD;
        let wash = colour.gamma_multiply(if round == battle.round() + 1 { 0.3 } else { 0.12 });
        for &hex in &hexes {
            if battle.unit_at(hex).is_none() {
                widgets::paint(painter, Art::Glyph("hex"), viewport.square(hex, 1.8), wash);
            }
            widgets::paint(painter, Art::Glyph("hex-dashed"), viewport.square(hex, 1.8), colour);
        }
        let foot =
            hexes.iter().max_by_key(|hex| (hex.y, hex.x)).map(|&hex| viewport.hex_on_screen(hex));
        if let Some(foot) = foot.filter(|&foot| viewport.area.contains(foot)) {
            tag(painter, foot + vec2(0.0, viewport.zoom), &format!("Round {round}"), colour);
        }
    }
}
