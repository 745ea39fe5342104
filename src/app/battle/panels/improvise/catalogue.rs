//! Everything that could be tried on one hex, each with its chance or with what stands in its way.

use bevy_egui::egui::{RichText, Ui, vec2};

use super::{scrolling, stakes, subject_on};
use crate::{
    ai,
    app::{
        battle::{
            panels::{Desk, hand},
            plan::{DeedDraft, DeedPreview},
        },
        ui::{
            keys, theme,
            widgets::{self, KeyButton, bold, muted},
        },
    },
    battle::{Audience, Battle, Refusal, Subject, Unit},
    board::Hex,
    content::{Cost, Ruling},
    words::{deeds, describe},
};

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>, hero: &Unit, hex: Hex) {
    let view = &desk.scene.view;
    let mut closes = false;
    ui.spacing_mut().item_spacing.y = 4.0;
    widgets::split_row(
        ui,
        |ui| _ = ui.label(bold("Improvise", 16.0).color(theme::ACCENT)),
        |ui| closes = ui.add(KeyButton::new("Close", "I")).clicked(),
    );
    let with = match subject_on(view, hex) {
        Subject::Unit(unit) if unit == hero.id => "right here".to_owned(),
        subject => format!("with {}", deeds::subject(view, subject)),
    };
    ui.label(muted(format!(
        "What {} could try {with}. Click the board for something else to work with.",
        view.name(hero.id)
    )));
    let mut picked = None;
    scrolling(ui, "deeds", 52.0, |ui| {
        for (index, preview) in desk.outlook.deeds.iter().enumerate() {
            if ui.push_id(index, |ui| entry(ui, desk, index, preview)).inner {
                picked = Some(DeedDraft::for_anybody(view, preview.deed, None));
            }
        }
    });
    if hand::improvises(desk, hero) && desk.session.home.is_strict() {
        ui.label(muted("In a strict run, only the referee rules."));
    } else if hand::improvises(desk, hero) {
        let card = widgets::button_card(ui, "Something else", None, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.label(bold("Something else…", 13.0).color(theme::ACCENT));
            ui.label(muted("Say what you do, and rule on it yourself.").size(11.5));
        });
        picked = picked.or(card.clicked().then(|| something_else(view, hero, hex)));
    } else if desk.outlook.deeds.is_empty() {
        ui.label(if view.rules().improvise {
            "Nothing: only heroes improvise."
        } else {
            "Nothing: improvising is switched off."
        });
    }
    if closes {
        desk.selection.choose(None);
    } else if let Some(draft) = picked {
        desk.selection.draft_deed(hex, draft);
    }
}

fn something_else(battle: &Battle, hero: &Unit, hex: Hex) -> DeedDraft {
    let price = if battle.sheet(hero).is_hero() { 2 } else { 1 };
    let ruling = Ruling { price, difficulty: 15, ..Ruling::default() };
    let intent = ruling.to_intent(battle.content());
    let is_seen = |unit: &&Unit| battle.can_see(Audience::Team(battle.team(hero)), unit);
    let target = battle.unit_at(hex).filter(is_seen);
    let subject = target.map_or(Subject::Hex(hex), |unit| Subject::Unit(unit.id));
    let deed = ai::plain_offer(battle, hero, None, &intent, subject, 0);
    DeedDraft::for_anybody(battle, deed, Some(ruling))
}

/// One deed of the list. Returns whether it was picked.
fn entry(ui: &mut Ui, desk: &mut Desk<'_>, index: usize, preview: &DeedPreview) -> bool {
    let view = &desk.scene.view;
    let DeedPreview { deed, intent, terms, quoted, .. } = preview;
    let key = keys::DIGITS.get(index);
    let card = widgets::button_card(ui, &intent.name, None, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let title = match deed.subject {
            Subject::Gear(gear) => format!("{}: {}", intent.name, view.content()[gear].name),
            Subject::Unit(_) | Subject::Hex(_) => intent.name.clone(),
        };
        let title = bold(title, 12.5).color(if terms.is_ok() { theme::TEXT } else { theme::MUTED });
        let price = match view.sheet(view.unit(deed.unit)).is_hero() {
            true => (Cost { any: quoted.price, ..Cost::default() }, 0),
            false => (Cost::default(), quoted.price),
        };
        let name = |ui: &mut Ui| {
            let (_, cap) = ui.allocate_space(vec2(14.0, 14.0));
            if let Some(key) = key {
                widgets::paint_key(ui.painter(), cap.left_center(), key.name(), theme::MUTED);
            }
            widgets::one_line(ui, title);
        };
        widgets::split_row(ui, name, |ui| {
            if let Ok(terms) = terms {
                ui.label(bold(stakes::gist_chance(terms), 13.0).color(theme::GOLD));
            }
            widgets::price(ui, price, 12.0);
        });
        let words = match terms {
            Ok(terms) => RichText::new(describe::sentence(&terms.gist.words)).color(theme::MUTED),
            Err(refusal) => {
                RichText::new(describe::sentence(&refusal.to_string())).color(theme::BAD)
            }
        };
        ui.label(words.size(11.0));
    });
    if card.gained_focus() {
        card.scroll_to_me(None);
    }
    if terms.is_ok() && desk.is_at(&card) {
        desk.selection.eyed = Some(*deed);
    }
    let is_waivable = |refusal: &Refusal| {
        desk.session.has_gm()
            && matches!(refusal, Refusal::Referee(objection) if objection.is_waivable())
    };
    let card = if intent.about.is_empty() { card } else { card.on_hover_text(&intent.about) };
    let is_keyed = key.is_some_and(|&key| keys::pressed(ui, key));
    (card.clicked() || is_keyed)
        && terms.as_ref().err().is_none_or(is_waivable)
        && desk.outlook.is_up_to_date()
}
