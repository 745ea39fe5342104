//! "Something else": a person sets the price, the Difficulty and the outcome.

use bevy_egui::egui::{self, DragValue, ScrollArea, Ui, vec2};

use crate::{
    ai,
    app::ui::widgets::{self, muted},
    battle::{Battle, Deed},
    board::TerrainId,
    content::{Content, Cost, Damage, DamageKind, Flux, FluxPool, Ruled, Ruling, StatusId},
    words::{deeds, describe},
};

/// With a GM, the price and the Difficulty are in the GM's own card.
pub fn show(ui: &mut Ui, battle: &Battle, ruling: &mut Ruling, deed: &mut Deed, has_gm: bool) {
    widgets::card(ui, |ui| {
        ui.spacing_mut().button_padding = vec2(7.0, 3.0);
        widgets::heading(ui, if has_gm { "What it does" } else { "Your ruling" });
        ui.horizontal_wrapped(|ui| {
            ui.label("Radius");
            ui.add(DragValue::new(&mut ruling.radius).range(0..=10).speed(0.05).suffix(" m"));
            if has_gm {
                return;
            }
            ui.label("Price");
            if ui.add(DragValue::new(&mut ruling.price).range(1..=12).speed(0.05)).changed() {
                let cost = Cost { typed: FluxPool::EMPTY, any: ruling.price };
                deed.dice = ai::payment(battle, battle.unit(deed.unit), cost, FluxPool::EMPTY);
            }

            ui.menu_button(deeds::difficulty(ruling.difficulty), |ui| {
                for level in [10, 15, 20, 25] {
                    ui.selectable_value(&mut ruling.difficulty, level, deeds::difficulty(level));
                }
            });
        });
        effects(ui, battle.content(), "Add to a Success", &mut ruling.success);
        if !ruling.success.is_empty() {
            let [_, reward, _] = ruling.to_intent(battle.content()).tiers;
            let reward =
                reward.iter().map(|&(_, effect)| describe::effect(battle.content(), effect));
            let reward = reward.collect::<Vec<_>>().join(", ");
            ui.label(muted(format!("Tiers 2 and 3 each add: {reward}. A Crit is tier 3.")));
        }
        effects(ui, battle.content(), "Add to a Fail", &mut ruling.setback);
        if ruling.success.is_empty() {
            ui.label(muted("A Success needs at least one effect."));
        }
    });
}

fn effects(ui: &mut Ui, content: &Content, adder: &str, effects: &mut Vec<Ruled>) {
    ui.horizontal_wrapped(|ui| {
        let added = ui.menu_button(adder, |ui| menu(ui, content)).inner.flatten();
        effects.retain(|&effect| {
            let chip =
                egui::Button::new(format!("{}  ×", describe::effect(content, effect.into())))
                    .selected(true);
            !ui.add(chip).on_hover_text("Remove").clicked()
        });
        effects.extend(added);
    });
}

/// Every effect that a ruling can hold, by kind. Returns the one that is clicked.
fn menu(ui: &mut Ui, content: &Content) -> Option<Ruled> {
    let pick = |ui: &mut Ui, choices: Vec<Ruled>| {
        let clicked = choices.into_iter().filter(|&effect| {
            ui.button(describe::sentence(&describe::effect(content, effect.into()))).clicked()
        });
        clicked.reduce(|first, _| first)
    };
    let submenu = |ui: &mut Ui, title: &str, choices: Vec<Ruled>| {
        ui.menu_button(title, |ui| {
            ScrollArea::vertical().max_height(360.0).show(ui, |ui| pick(ui, choices)).inner
        })
        .inner
        .flatten()
    };
    let dice = || content.stock_dice.iter().copied();
    let statuses = || (0..content.statuses.len() as u16).map(StatusId);
    let damage = ui.menu_button("Damage", |ui| {
        let kinds = std::iter::once(DamageKind::Physical).chain(Flux::ALL.map(DamageKind::Typed));
        let menus = kinds.filter_map(|kind| {
            submenu(
                ui,
                &kind.to_string(),
                dice().map(|dice| Ruled::Damage(Damage { dice, kind })).collect(),
            )
        });
        menus.reduce(|first, _| first)
    });
    let picks = [
        damage.inner.flatten(),
        submenu(ui, "Heal", dice().map(Ruled::Heal).collect()),
        submenu(ui, "Status", statuses().map(|status| Ruled::Status(status, 1)).collect()),
        submenu(ui, "Cure", statuses().map(Ruled::Cure).collect()),
        submenu(ui, "Move", (1..=3).map(Ruled::Push).chain((1..=3).map(Ruled::Pull)).collect()),
        submenu(
            ui,
            "Terrain",
            (0..content.terrain.len() as u16)
                .map(|to| Ruled::Terrain { from: None, to: TerrainId(to) })
                .collect(),
        ),
        pick(ui, vec![Ruled::Surrender, Ruled::Reveal, Ruled::EndTurn]),
    ];
    picks.into_iter().flatten().next()
}
