//! Calling for a check of each member of a party.

use bevy_egui::egui::{RichText, Ui};

use super::{button, check};
use crate::{
    app::{
        battle::panels::{Desk, odds},
        ui::widgets::{self, muted},
    },
    battle::Decree,
    content::PartyId,
    words::{percent, rolls},
};

/// Each one's odds take a copy of the battle.
const MOST_LISTED: usize = 12;

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>, party: PartyId) {
    let view = &desk.scene.view;
    let Some(first) = view.members(party).find(|unit| unit.is_up()) else {
        ui.label(muted("Nobody in that party is conscious."));
        return;
    };
    let picks = &mut desk.selection.gm.party_call;
    widgets::field(ui, &mut picks.goal, "What the check is for");
    ui.horizontal_wrapped(|ui| {
        for id in check::attributes(view) {
            let is_picked = picks.attribute == Some(id);
            if ui.selectable_label(is_picked, &view.content()[id].name).clicked() {
                picks.attribute = (!is_picked).then_some(id);
            }
        }
    });
    widgets::number_row(ui, "Difficulty", &mut picks.difficulty, -100..=100);
    widgets::number_row(ui, "Situation", &mut picks.situation, -100..=100);
    check::secrecy(ui, picks);
    let call = picks.call(first.id);
    let goal = picks.goal.trim().to_owned();
    for own in view.party_calls(call).into_iter().take(MOST_LISTED) {
        let Ok((_, chances)) = view.called_odds(own, &[]) else { continue };
        let rating = view.rating(view.unit(own.unit), own.attribute);
        let name = format!("{} {}", view.name(own.unit), rolls::rating(view.rules().dice, rating));
        odds::row(ui, RichText::new(name).size(12.0), &percent(chances.success()));
    }
    button(ui, desk, "Everybody rolls", Decree::PartyCheck { call, goal });
}
