//! The deeds in the tray: the best of each kind, and the card that opens all the rest.

use bevy_egui::egui::{Align2, Color32, Id, Key, Rect, Ui, vec2};

use super::{answer, stakes};
use crate::{
    app::{
        battle::{
            panels::{Desk, hand},
            plan::{DeedDraft, DeedKind, Suggestion},
        },
        ui::{art::Art, keys, theme, widgets},
    },
    battle::Unit,
    content::Cost,
    words::describe,
};

/// In the order of [`DeedKind::ALL`].
pub const DEED_KEYS: [Key; 3] = [Key::A, Key::S, Key::D];
const WIDEST: f32 = 170.0;
const LEAST_FOR_THE_REST: f32 = 62.0;

fn key_of(kind: DeedKind) -> Key {
    let [on_foe, with_surroundings, for_own_side] = DEED_KEYS;
    match kind {
        DeedKind::OnFoe => on_foe,
        DeedKind::WithSurroundings => with_surroundings,
        DeedKind::ForOwnSide => for_own_side,
    }
}

/// The fill and the rim that tell a deed from an action.
fn colours(is_chosen: bool) -> (Color32, Color32) {
    let rim = if is_chosen { theme::GOLD } else { theme::ACCENT.gamma_multiply(0.75) };
    (theme::PANEL.lerp_to_gamma(theme::ACCENT, 0.1), rim)
}

pub fn cards(ui: &Ui, desk: &mut Desk<'_>, hero: &Unit, mut room: Rect) {
    let found = desk.outlook.suggestions.found();
    let share = (room.width() - LEAST_FOR_THE_REST) / found.len().max(1) as f32 - hand::BETWEEN;
    let width = share.clamp(0.0, WIDEST).floor();
    for suggestion in found {
        deed_card(ui, desk, suggestion, room.with_max_x(room.left() + width));
        room.min.x += width + hand::BETWEEN;
    }
    the_rest(ui, desk, hero, room);
}

fn deed_card(ui: &Ui, desk: &mut Desk<'_>, suggestion: &Suggestion, rect: Rect) {
    let view = &desk.scene.view;
    let preview = &suggestion.preview;
    let deed = preview.deed;
    let is_chosen = desk.selection.draft().is_some_and(|draft| {
        (draft.deed.intent, draft.deed.subject) == (deed.intent, deed.subject)
    });
    // Once it is chosen, the card follows the changes that are made to the offer.
    let drafted = desk.outlook.deed.as_ref().filter(|_| is_chosen);
    let shown = drafted.unwrap_or(preview);
    let key = key_of(suggestion.kind);
    let label = format!("Try {}", preview.intent.name);
    let card =
        widgets::tile(ui, Id::new(("deed", key)), rect, &label, colours(is_chosen), is_chosen);

    let below = hand::card_title(
        ui,
        rect.shrink2(vec2(6.0, 6.0)),
        key.name(),
        &preview.intent.name,
        theme::ACCENT,
    );
    let figures = below.with_min_y(below.top() + 1.0).with_max_y(below.top() + 20.0);
    let (words, colour) = match &shown.terms {
        Ok(terms) => {
            let chance = stakes::gist_chance(terms);
            let font = theme::bold(16.0);
            widgets::write(ui, figures, Align2::RIGHT_CENTER, chance, font, theme::GOLD);
            (describe::sentence(terms.gist.first_clause()), theme::TEXT)
        }
        Err(refusal) => (describe::sentence(&refusal.to_string()), theme::BAD),
    };
    let price = figures.shrink2(vec2(0.0, 2.0)).with_max_x(figures.right() - 46.0);
    let cost = Cost { typed: shown.deed.dice, any: 0 };
    widgets::price_at(ui, price, (cost, 0));
    let rest = below.with_min_y(figures.bottom()).with_max_y(below.bottom() + 2.0);
    widgets::write(ui, rest, Align2::LEFT_TOP, words, theme::font(11.0), colour);

    if desk.is_at(&card) {
        desk.selection.eyed = Some(deed);
    }
    if card.clicked() || keys::struck(ui, key) {
        match drafted {
            Some(drafted) => answer(desk, drafted, true),
            None => desk.selection.draft_deed(view.subject_hex(deed), DeedDraft::new(deed, None)),
        }
    }
}

fn the_rest(ui: &Ui, desk: &mut Desk<'_>, hero: &Unit, rect: Rect) {
    let is_open = desk.selection.improvising.as_ref().is_some_and(|open| open.draft.is_none());
    let is_possible = hero.can_act() && desk.scene.view.funds(hero) > 0;
    let colours = if is_possible { colours(is_open) } else { (theme::PANEL, theme::LINE) };
    let card = widgets::tile(ui, Id::new("improvise"), rect, "Improvise", colours, is_open);
    let inside = rect.shrink2(vec2(7.0, 6.0));
    let ink = if is_possible { theme::ACCENT } else { theme::MUTED };
    if rect.width() >= 100.0 {
        let below = hand::card_title(ui, inside, "I", "Improvise…", ink);
        let words = match desk.outlook.suggestions.found() {
            _ if !desk.scene.view.sheet(hero).is_hero() => "Any deed, on your own terms",
            _ if !is_possible && hero.turn.is_some() => "It takes dice.",
            [] => "Shove, topple, talk, use an item or raw Flux, or make a deed up",
            _ => "Anything else that you can think of",
        };
        let room = below.with_min_y(below.top() + 5.0);
        widgets::write(ui, room, Align2::LEFT_TOP, words, theme::font(11.0), theme::MUTED);
    } else {
        widgets::paint_key(ui.painter(), inside.center_top() + vec2(-7.0, 7.5), "I", theme::MUTED);
        let sign = Rect::from_center_size(rect.center() + vec2(0.0, 2.0), vec2(16.0, 16.0));
        widgets::paint(ui.painter(), Art::Glyph("plus"), sign, ink);
        let foot = rect.shrink2(vec2(2.0, 4.0)).with_min_y(rect.bottom() - 20.0);
        widgets::write(ui, foot, Align2::CENTER_CENTER, "Improvise", theme::font(11.0), ink);
    }
    if card.on_hover_text("Improvise: everything that could be tried, here or anywhere").clicked() {
        hand::toggle_improvising(desk, hero);
    }
}
