//! What the player offers: an attribute or Flux types, dice, and helpers.

use bevy_egui::egui::{RichText, Ui, vec2};

use super::draft;
use crate::{
    app::{
        battle::{
            panels::Desk,
            plan::{DeedDraft, DeedPreview},
        },
        ui::{theme, widgets},
    },
    battle::{Test, Unit},
    content::{AttributeId, Flux, FluxPool},
    words::rolls,
};

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>, preview: &DeedPreview) {
    let hero = desk.scene.view.unit(preview.deed.unit);
    let is_rolled = !preview.terms.as_ref().is_ok_and(|terms| terms.test == Test::NoRoll);
    if preview.intent.is_fluxmancing() {
        types(ui, desk, hero, preview);
    } else if is_rolled {
        attributes(ui, desk, hero, preview);
    }
    if is_rolled {
        helpers(ui, desk, preview);
    }
}

/// Adds a die to the offer, or takes one that `is_offered` out of it.
pub fn toggle_offered(desk: &mut Desk<'_>, flux: Flux, is_offered: bool) {
    if let Some(DeedDraft { deed, .. }) = draft(desk) {
        deed.dice = if is_offered { deed.dice - flux } else { deed.dice + flux };
    }
}

fn types(ui: &mut Ui, desk: &mut Desk<'_>, hero: &Unit, preview: &DeedPreview) {
    let has_dice = desk.scene.view.sheet(hero).is_hero();
    let held: FluxPool =
        Flux::ALL.into_iter().filter(|&flux| !has_dice || hero.flux.count(flux) > 0).collect();
    let clicked = ui.horizontal_wrapped(|ui| {
        widgets::heading(ui, "Types ").on_hover_text(
            "Each type in the Concord takes a check of its own, and adds its rider.",
        );
        widgets::dice_picker(ui, held, preview.deed.types, 28.0, "Weave")
    });
    if let Some(((flux, is_picked), draft)) = clicked.inner.zip(draft(desk)) {
        let deed = &mut draft.deed;
        deed.types = if is_picked { deed.types - flux } else { deed.types + flux };
        if has_dice {
            deed.dice = deed.dice + (deed.types - deed.dice);
        }
    }
}

fn attributes(ui: &mut Ui, desk: &mut Desk<'_>, hero: &Unit, preview: &DeedPreview) {
    let view = &desk.scene.view;
    let content = desk.scene.view.content();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding = vec2(5.0, 2.0);
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        for (attribute, id) in content
            .attributes
            .iter()
            .zip((0..).map(AttributeId))
            .filter(|(attribute, _)| attribute.category.is_some())
        {
            let rating = rolls::rating(view.rules().dice, view.rating(hero, Some(id)));
            let label = RichText::new(format!("{} {rating}", attribute.name)).size(11.5);
            let (label, hint) = match view.strain(&preview.intent, id) {
                Some(0) => (label.color(theme::TEXT), "It suits this deed."),
                Some(_) => (label.color(theme::GOLD).italics(), "A stretch: 5 harder."),
                None => (label.color(theme::MUTED).strikethrough(), "It can't fit this deed."),
            };
            if ui
                .selectable_label(preview.deed.attribute == Some(id), label)
                .on_hover_text(hint)
                .clicked()
                && let Some(draft) = draft(desk)
            {
                draft.deed.attribute = Some(id);
            }
        }
    });
}

pub fn helpers(ui: &mut Ui, desk: &mut Desk<'_>, preview: &DeedPreview) {
    let view = &desk.scene.view;
    let has_joined =
        |ally: &Unit| view.attempt_open().is_some_and(|open| open.helpers.contains(&ally.id));
    for ally in
        view.units().iter().filter(|ally| view.can_help(preview.deed, ally) && !has_joined(ally))
    {
        let paying =
            preview.helpers.iter().find(|helper| helper.0 == ally.id).map(|helper| helper.1);
        let label = format!(
            "{} helps, for {}",
            view.name(ally.id),
            paying.map_or("a die".to_owned(), |die| format!("1 {die}"))
        );
        if ui
            .checkbox(&mut paying.is_some(), label)
            .on_hover_text("All roll, and the best result counts.")
            .clicked()
        {
            desk.selection.helpers.retain(|&id| id != ally.id);
            desk.selection.helpers.extend(paying.is_none().then_some(ally.id));
        }
    }
}
