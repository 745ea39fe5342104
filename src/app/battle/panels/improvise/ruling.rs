//! "Something else": a person sets the price, the roll and the outcomes.

use bevy_egui::egui::{self, DragValue, ScrollArea, Ui, vec2};

use super::MOST_WORDS;
use crate::{
    ai,
    app::{
        battle::plan::DeedDraft,
        ui::widgets::{self, bold, muted},
    },
    battle::{Battle, Subject},
    board::TerrainId,
    content::{
        AttributeId, Content, Cost, Damage, DamageKind, Flux, FluxPool, Ruled, Ruling, StatusId,
    },
    dice::Verdict,
    words::{deeds, describe},
};

const PLAIN: [Verdict; 2] = [Verdict::Tier1, Verdict::Miss];
const GRADED: [Verdict; 5] =
    [Verdict::Tier1, Verdict::Tier2, Verdict::Tier3, Verdict::Miss, Verdict::Fumble];

/// A ruling needs words or an effect.
pub fn says_anything(draft: &DeedDraft) -> bool {
    draft.ruling.as_ref().is_none_or(|ruling| {
        !draft.words.trim().is_empty()
            || ruling.saying(Verdict::Tier3).is_some()
            || ruling.every_effect().next().is_some()
    })
}

/// With a GM, the price and the Difficulty are in the GM's own card.
pub fn show(ui: &mut Ui, battle: &Battle, draft: &mut DeedDraft, has_gm: bool) {
    if draft.ruling.is_none() {
        return;
    }
    let before = draft.ruling.clone();
    widgets::card(ui, |ui| {
        ui.spacing_mut().button_padding = vec2(7.0, 3.0);
        ui.spacing_mut().item_spacing.y = 3.0;
        words(ui, &mut draft.words, "What is being tried");
        ui.horizontal_wrapped(|ui| terms(ui, battle, draft, has_gm));
        if let Some(ruling) = &mut draft.ruling {
            outcomes(ui, battle.content(), ruling);
        }
        if !says_anything(draft) {
            ui.label(muted("Say what is being tried, or give it an effect."));
        }
    });
    draft.is_allowed &= draft.ruling == before;
}

fn words(ui: &mut Ui, text: &mut String, hint: &str) {
    if widgets::field(ui, text, hint).changed() {
        *text = text.chars().take(MOST_WORDS).collect();
    }
}

fn terms(ui: &mut Ui, battle: &Battle, draft: &mut DeedDraft, has_gm: bool) {
    let DeedDraft { deed, ruling: Some(ruling), amendment, .. } = draft else { return };
    let content = battle.content();
    let was_opposed = ruling.against.is_some();
    if matches!(deed.subject, Subject::Unit(id) if id != deed.unit && battle.unit(id).is_up()) {
        let label = |against: Option<AttributeId>| {
            against.map_or("Unopposed".to_owned(), |id| format!("Against {}", content[id].name))
        };
        ui.menu_button(label(ruling.against), |ui| {
            let attributes = (0..content.attributes.len() as u16).map(AttributeId);
            for against in [None].into_iter().chain(attributes.map(Some)) {
                ui.selectable_value(&mut ruling.against, against, label(against));
            }
        });
    }
    // A GM's Difficulty is the handicap of an opposed roll.
    if let Some(terms) = amendment.as_mut().filter(|_| was_opposed != ruling.against.is_some()) {
        terms.difficulty = if was_opposed { ruling.difficulty } else { 0 };
    }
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
    if ruling.against.is_none() {
        ui.menu_button(deeds::difficulty(ruling.difficulty), |ui| {
            for level in [10, 15, 20, 25] {
                ui.selectable_value(&mut ruling.difficulty, level, deeds::difficulty(level));
            }
        });
    }
}

fn outcomes(ui: &mut Ui, content: &Content, ruling: &mut Ruling) {
    if ui.checkbox(&mut ruling.is_graded, "A different outcome for each tier").changed() {
        // Each starts as what the plainer one does, and none is left behind unseen.
        let start = |from: &[Ruled]| if ruling.is_graded { from.to_vec() } else { Vec::new() };
        let [tier2, tier3, fumble] =
            [&ruling.success, &ruling.success, &ruling.setback].map(|from| start(from));
        ruling.tier2 = tier2;
        ruling.tier3 = tier3;
        ruling.fumble = fumble;
        ruling.sayings.retain(|saying| PLAIN.contains(&saying.0));
    }
    for &verdict in if ruling.is_graded { &GRADED[..] } else { &PLAIN[..] } {
        let name = match verdict {
            Verdict::Tier2 => "tier 2",
            Verdict::Tier3 => "tier 3",
            Verdict::Tier1 => "a Success",
            Verdict::Miss => "a Fail",
            Verdict::Fumble => "a Fumble",
        };
        ui.label(bold(deeds::verdict(verdict, true), 11.5));
        let place = ruling.sayings.iter().position(|saying| saying.0 == verdict);
        let mut saying = place.map(|place| ruling.sayings.remove(place).1).unwrap_or_default();
        words(ui, &mut saying, &format!("What comes of {name}, in words"));
        ruling.sayings.extend((!saying.is_empty()).then_some((verdict, saying)));
        ruling.sayings.sort();
        effects(ui, content, &format!("Add to {name}"), ruling.list(verdict));
        if verdict == Verdict::Tier1 && !ruling.is_graded && !ruling.success.is_empty() {
            let [_, reward, _] = ruling.to_intent(content).tiers;
            let reward = reward.iter().map(|&(_, effect)| describe::effect(content, effect));
            let reward = reward.collect::<Vec<_>>().join(", ");
            ui.label(muted(format!("Tiers 2 and 3 each add: {reward}. A Crit is tier 3.")));
        }
    }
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
