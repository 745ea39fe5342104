//! The events that are foretold and the reinforcements that are announced: their list, and their hexes on the board.

use bevy_egui::egui::{Color32, Rect, ScrollArea, Ui};

use crate::{
    app::{
        battle::session::telegraphs::Herald,
        scene::{Label, Labels, Mark, Marks, Rank, Viewport},
        ui::{
            art::Art,
            theme,
            widgets::{self, muted},
        },
    },
    battle::Battle,
    board::{Hex, Place, distance},
    content::{Development, Happening},
    words::{count, describe, short},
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

/// `heralds` in the groups that come on together, side by side.
fn bands(heralds: &[Herald]) -> Vec<Vec<&Herald>> {
    let mut bands: Vec<Vec<&Herald>> = Vec::new();
    for herald in heralds {
        let is_beside = |other: &&Herald| {
            (other.round, other.party) == (herald.round, herald.party)
                && distance(other.at, herald.at) <= 2
        };
        match bands.iter_mut().find(|band| band.iter().any(is_beside)) {
            Some(band) => band.push(herald),
            None => bands.push(vec![herald]),
        }
    }
    bands
}

/// "Wolf ×2, Troll".
fn names(band: &[&Herald]) -> String {
    let mut names: Vec<_> = band.iter().map(|herald| herald.name.as_str()).collect();
    names.sort_unstable();
    let counted = |alike: &[&str]| match alike.len() {
        1 => alike[0].to_owned(),
        many => format!("{} ×{many}", alike[0]),
    };
    names.chunk_by(PartialEq::eq).map(counted).collect::<Vec<_>>().join(", ")
}

fn when(battle: &Battle, round: u32) -> String {
    match round.saturating_sub(battle.round()) {
        0 => "This round".to_owned(),
        1 => "Next round".to_owned(),
        rounds => format!("In {}", count(rounds, "round", "rounds")),
    }
}

pub fn list(ui: &mut Ui, battle: &Battle, heralds: &[Herald]) {
    let event =
        |(happening, round)| (round, describe::happening(battle.setup(), happening), theme::GOLD);
    let arrival = |band: Vec<&Herald>| {
        let verb = if band.len() == 1 { "arrives at" } else { "arrive near" };
        let what = format!("{} {verb} {}", names(&band), Place::from(band[0].at));
        (band[0].round, what, theme::side(band[0].party))
    };
    let events = coming(battle).into_iter().map(event);
    let mut lines: Vec<(u32, String, Color32)> =
        events.chain(bands(heralds).into_iter().map(arrival)).collect();
    if lines.is_empty() {
        return;
    }
    lines.sort_by_key(|line| line.0);
    widgets::heading(ui, "Foretold");
    let height = (0.45 * ui.available_height()).max(84.0);
    ScrollArea::vertical().id_salt("omens").max_height(height).show(ui, |ui| {
        for (round, what, colour) in lines {
            ui.label(muted(format!("{}. {what}.", when(battle, round))).color(colour));
        }
    });
}

pub fn mark(marks: &mut Marks, battle: &Battle, heralds: &[Herald]) {
    let strength = |round| if round <= battle.round() + 1 { 1.0 } else { 0.6 };
    // The soonest goes on top. Gold is taken by what a click would attack.
    for (happening, round) in coming(battle).into_iter().rev() {
        let hexes = hexes(battle, happening);
        marks.add(
            hexes.iter().copied(),
            Mark::Shade,
            theme::BAD.gamma_multiply(0.28 * strength(round)),
        );
        marks.add(hexes, Mark::Dashed, theme::BAD.gamma_multiply(strength(round)));
    }
    for herald in heralds {
        let colour = theme::side(herald.party).gamma_multiply(strength(herald.round));
        marks.add([herald.at], Mark::Shade, theme::BACKDROP.gamma_multiply(0.45));
        marks.add([herald.at], Mark::Dashed, colour);
        marks.add([herald.at], Mark::Glyph(Art::side(herald.party)), colour);
    }
}

pub fn label(labels: &mut Labels, battle: &Battle, heralds: &[Herald], viewport: Viewport) {
    for (happening, round) in coming(battle) {
        if let Some(foot) = hexes(battle, happening).into_iter().max_by_key(|hex| (hex.y, hex.x)) {
            let label = Label::new(
                viewport.square(foot, 1.5),
                Rank::Omen,
                format!("Round {round}"),
                theme::BAD,
            );
            labels.add(label.below());
        }
    }
    for band in bands(heralds) {
        let Herald { round, party, .. } = *band[0];
        let rooms = band.iter().map(|herald| viewport.square(herald.at, 1.5));
        rooms.clone().for_each(|room| labels.keep_off(room));
        let text = format!("Round {round}: {}", short(&names(&band), 28));
        let label = Label::new(
            rooms.fold(Rect::NOTHING, Rect::union),
            Rank::Omen,
            text,
            theme::side(party),
        );
        labels.add(label.or_just(format!("Round {round}")).below());
    }
}
