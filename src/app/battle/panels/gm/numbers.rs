//! A unit's name, and every number that it has.

use bevy_egui::egui::{CollapsingHeader, Ui};

use super::give;
use crate::{
    app::{
        battle::panels::Desk,
        ui::{
            theme,
            widgets::{self, muted},
        },
    },
    battle::{Change, Command, Decree, Label, Number, Refusal, Unit},
    content::AttributeId,
    words::number_name,
};

const BEFORE_ATTRIBUTES: [Number; 10] = [
    Number::MaxHp,
    Number::Shield,
    Number::Defense,
    Number::Evade,
    Number::Speed,
    Number::SpeedLeft,
    Number::Funds,
    Number::Reactions,
    Number::Potential,
    Number::HeroPoints,
];

pub fn rename(ui: &mut Ui, desk: &mut Desk<'_>, unit: &Unit) {
    let field = widgets::field(ui, &mut desk.selection.gm.name, "A new name, then Enter");
    let typed = &desk.selection.gm.name;
    let decree = Label::new(typed).map(|name| Decree::Rename { unit: unit.id, name });
    let refusal = decree.clone().and_then(|it| desk.scene.view.check(&Command::Decree(it)).err());
    if decree.is_none() && !typed.trim().is_empty() {
        ui.label(muted("That name is too long.").color(theme::BAD));
    } else if refusal == Some(Refusal::NameTaken) {
        ui.label(muted("Another unit has that name.").color(theme::BAD));
    } else if widgets::is_entered(ui, &field) && decree.is_some_and(|decree| give(desk, decree)) {
        desk.selection.gm.name.clear();
    }
}

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>, unit: &Unit) {
    let view = &desk.scene.view;
    CollapsingHeader::new("All its numbers").show_unindented(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut hp = unit.hp;
        if widgets::number_row(ui, "HP", &mut hp, 0..=view.sheet(unit).hp) {
            give(desk, Decree::Hp { unit: unit.id, hp });
        }
        let attributes = (0..view.content().attributes.len() as u16).map(AttributeId);
        for number in BEFORE_ATTRIBUTES.into_iter().chain(attributes.map(Number::Rating)) {
            let Some(range) = view.range_of(unit, number) else { continue };
            let mut value = view.number(unit, number);
            if widgets::number_row(ui, number_name(view, unit, number), &mut value, range) {
                give(desk, Decree::Change(Change { unit: unit.id, number, value }));
            }
        }
    });
}
