//! The forms for gear, statuses, terrain and props, and intents and items.

use bevy_egui::egui::Ui;

use super::{
    Context, Names, Wish, effects,
    fields::{self, AMOUNT, MODIFIER},
    homebrew,
    outcome::outcome,
    trigger,
};
use crate::{
    app::ui::widgets,
    content::{Flux, keywords},
    scenario::{
        Formula,
        edit::List,
        format::{Check, DamageKind, Gear, Intent, On, Site, Status, Terrain},
    },
};

fn numbers<const N: usize>(ui: &mut Ui, numbers: [(&str, &mut i64); N]) {
    numbers.into_iter().for_each(|(label, number)| _ = fields::number(ui, label, number, MODIFIER));
}

fn ticks<const N: usize>(ui: &mut Ui, ticks: [(&str, &mut bool); N]) {
    ticks.into_iter().for_each(|(label, tick)| _ = ui.checkbox(tick, label));
}

fn damage(ui: &mut Ui, label: &str, damage: &mut Option<(Formula, DamageKind)>) {
    fields::optional(ui, label, damage, effects::usual_damage, |ui, (dice, kind)| {
        effects::damage(ui, (dice, kind))
    });
}

pub fn gear(ui: &mut Ui, gear: &mut Gear, names: &Names) {
    widgets::field(ui, &mut gear.about, "A line of flavour");
    widgets::field(ui, &mut gear.slot, "Slot: one piece is worn in each");
    numbers(
        ui,
        [
            ("Defense", &mut gear.defense),
            ("Evade", &mut gear.evade),
            ("Situation", &mut gear.situation),
        ],
    );
    fields::optional_keyword(ui, "Armour of a Flux type", &mut gear.flux, keywords);
    fields::names(ui, "status while it is worn", &mut gear.statuses, names.offer(List::Statuses));
}

/// `sentences` are its triggers in words.
pub fn status(
    ui: &mut Ui,
    status: &mut Status,
    names: &Names,
    sentences: &[String],
) -> Option<Wish> {
    widgets::heading(ui, "Triggers");
    let wish = trigger::list(ui, &mut status.triggers, names, sentences);
    widgets::heading(ui, "While it lasts");
    damage(ui, "Hurts each turn", &mut status.damage);
    numbers(
        ui,
        [
            ("Speed", &mut status.speed),
            ("Focus", &mut status.focus),
            ("Timeslots", &mut status.timeslots),
            ("Defense", &mut status.defense),
            ("Evade", &mut status.evade),
            ("Situation", &mut status.situation),
            ("Situation, but not against its giver", &mut status.situation_against_others),
        ],
    );
    ticks(
        ui,
        [
            ("Can't move", &mut status.immobile),
            ("Halves Speed", &mut status.halves_speed),
            ("Ends on evading", &mut status.ends_on_evade),
            ("An enemy keeps away from its giver", &mut status.daunts),
        ],
    );
    homebrew::status(ui, status, names);
    widgets::field(ui, &mut status.about, "A line of flavour");
    ui.menu_button("Emblem", |ui| fields::icons(ui, &mut status.icon));
    wish
}

pub fn terrain(ui: &mut Ui, kind: &mut Terrain, names: &Names) {
    fields::optional_keyword(ui, "Drawn as", &mut kind.look, keywords);
    fields::number(ui, "Speed to enter", &mut kind.cost, 1..=20);
    ticks(
        ui,
        [
            ("Can't be entered", &mut kind.impassable),
            ("Blocks sight", &mut kind.blocks_sight),
            ("Who is pushed in is gone", &mut kind.fall),
        ],
    );
    fields::optional_keyword(ui, "Cover", &mut kind.cover, keywords);
    widgets::heading(ui, "On entering, or starting a turn there");
    damage(ui, "Hurts", &mut kind.damage);
    fields::optional(
        ui,
        "Gives",
        &mut kind.inflicts,
        || ("Slowed".to_owned(), 1),
        |ui, (status, turns)| effects::timed_status(ui, (status, turns), names),
    );
    fields::names(ui, "status that it ends", &mut kind.ends, names.offer(List::Statuses));
    widgets::heading(ui, "Flux");
    fields::list(
        ui,
        "reaction",
        &mut kind.reacts,
        || (Flux::Ivris, "flames".to_owned()),
        |ui, _, (flux, to)| {
            ui.horizontal_wrapped(|ui| {
                fields::variant(ui, flux, keywords);
                ui.label("turns it to");
                fields::name(ui, to, names.ground());
            });
        },
    );
    ui.checkbox(&mut kind.chains, "A reaction runs through all that touches");
    fields::flux_set(ui, "Conducts", &mut kind.conducts);
    fields::optional_keyword(ui, "Spreads each round", &mut kind.spreads, keywords);
    fields::optional(
        ui,
        "Dies down to",
        &mut kind.fades,
        || "ground".to_owned(),
        |ui, to| fields::name(ui, to, names.ground()),
    );
    let mut symbol = kind.symbol.clone().unwrap_or_default();
    if widgets::field(ui, &mut symbol, "Its symbol in the file's map, if it has one").changed() {
        kind.symbol = Some(symbol).filter(|symbol| !symbol.is_empty());
    }
    homebrew::terrain(ui, kind, names);
}

pub fn intent(ui: &mut Ui, deed: &mut Intent, names: &Names) {
    widgets::field(ui, &mut deed.about, "A line of flavour");
    fields::keyword(ui, "Tried on", &mut deed.on, || {
        vec![On::Foe, On::Ally, On::Own, On::Hex, On::Terrain(Vec::new()), On::Gear]
    });
    if let On::Terrain(kinds) = &mut deed.on {
        fields::names(ui, "prop or terrain", kinds, names.ground());
    }
    fields::number(ui, "Reach in metres", &mut deed.reach, AMOUNT);
    fields::number(ui, "Price", &mut deed.price, 1..=40);
    fields::row(ui, "Check", |ui| {
        match &mut deed.check {
            Check::Routine => {}
            Check::Difficulty(number) | Check::Fluxmancing(number) => {
                fields::inline(ui, number, MODIFIER, "")
            }
            Check::Opposed(attribute) | Check::Ranked(attribute) => {
                fields::name(ui, attribute, &names.attributes)
            }
        }
        let will = || "Will".to_owned();
        fields::variant(ui, &mut deed.check, || {
            vec![
                Check::Routine,
                Check::Difficulty(15),
                Check::Opposed(will()),
                Check::Ranked(will()),
                Check::Fluxmancing(15),
            ]
        });
    });
    fields::names(ui, "attribute that suits", &mut deed.suits, &names.attributes);
    fields::names(ui, "attribute, a stretch", &mut deed.stretch, &names.attributes);
    fields::flux_set(ui, "Flux that suits", &mut deed.flux);
    fields::optional(
        ui,
        "Only at this share of HP",
        &mut deed.weakened,
        || Formula("1/2".to_owned()),
        |ui, share| fields::formula(ui, share, "Share of HP"),
    );
    ticks(
        ui,
        [
            ("It is talk", &mut deed.talk),
            ("Enemies can do it too", &mut deed.anyone),
            ("It can be evaded", &mut deed.evadable),
        ],
    );
    let is_fluxmancing =
        matches!(deed.check, Check::Fluxmancing(_)) || deed.power.len() + deed.riders.len() > 0;
    let outcomes = [
        ("Success", &mut deed.success),
        ("Tier 2 adds", &mut deed.tier2),
        ("Tier 3 adds", &mut deed.tier3),
        ("Fail", &mut deed.fail),
        ("Fumble", &mut deed.fumble),
    ];
    for (title, own) in outcomes
        .into_iter()
        .chain(is_fluxmancing.then_some(("Each extra die adds", &mut deed.power)))
    {
        widgets::heading(ui, title);
        ui.push_id(title, |ui| outcome(ui, own, Context::new(Site::Intent, names)));
    }
    if is_fluxmancing {
        fields::list(
            ui,
            "rider of a type",
            &mut deed.riders,
            || (Flux::Ivris, Vec::new()),
            |ui, _, (flux, rider)| {
                fields::variant(ui, flux, keywords);
                outcome(ui, rider, Context::new(Site::Intent, names));
            },
        );
    }
}
