//! The form for a sheet.

use bevy_egui::egui::{Button, Ui};

use super::{
    Names, Wish,
    fields::{self, AMOUNT, MOST_HP},
    figure, homebrew,
};
use crate::{
    app::ui::widgets,
    content::keywords,
    dice::System,
    scenario::{
        Entries, Formula,
        edit::List,
        format::{Phase, Sheet, Turn},
    },
};

pub fn show(
    ui: &mut Ui,
    name: &str,
    sheet: &mut Sheet,
    names: &Names,
    system: System,
) -> Option<Wish> {
    let mut wish = None;
    ui.horizontal_wrapped(|ui| {
        if ui
            .button("Quick edit")
            .on_hover_text("All of it on one form, actions as lines")
            .clicked()
        {
            wish = Some(Wish::Quick);
        }
        if ui.button("Pick traits").on_hover_text("Ready-made, or one of its own").clicked() {
            wish = Some(Wish::Traits);
        }
    });
    let is_hero = matches!(sheet.turn, Turn::Focus(_));
    widgets::split_row(
        ui,
        |ui| _ = ui.label(if is_hero { "A hero, with" } else { "An enemy, with" }),
        |ui| {
            let (Turn::Focus(funds) | Turn::Timeslots(funds)) = &mut sheet.turn;
            widgets::stepper(ui, if is_hero { "Focus" } else { "Timeslots" }, funds, 0..=40);
            fields::variant(ui, &mut sheet.turn, || vec![Turn::Focus(6), Turn::Timeslots(2)]);
        },
    );
    fields::number(ui, "HP", &mut sheet.hp, 1..=MOST_HP);
    fields::number(ui, "Speed", &mut sheet.speed, AMOUNT);
    fields::number(ui, "Defense", &mut sheet.defense, 0..=MOST_HP);
    fields::number(ui, "Evade", &mut sheet.evade, 0..=15);
    fields::flux_set(ui, if is_hero { "Affinity" } else { "Flux type" }, &mut sheet.flux);
    fields::optional_keyword(ui, "Temperament", &mut sheet.temperament, keywords);

    let mut listed = |ui: &mut Ui, noun: &str, list: List, own: &mut Vec<String>| {
        wish = fields::names(ui, noun, own, names.offer(list))
            .map(|name| Wish::Open(list, name))
            .or(wish.take());
    };
    widgets::heading(ui, "Actions: click one to change it");
    listed(ui, "action", List::Actions, &mut sheet.actions);
    let adds_action = ui.button("New action").clicked();
    widgets::heading(ui, "Traits: click one to change it");
    listed(ui, "trait", List::Statuses, &mut sheet.traits);
    widgets::heading(ui, "Looks");
    let wants_picture = looks(ui, name, sheet);
    widgets::heading(ui, "Attributes");
    ratings(ui, "bonus", &mut sheet.attributes, names, System::Fluxterra);
    for (own, noun, native) in [
        (&mut sheet.scores, "score", System::FracturedLands),
        (&mut sheet.skills, "skill", System::FantasyCrux),
    ] {
        if system == native || !own.0.is_empty() {
            ratings(ui, noun, own, names, native);
        }
    }
    widgets::heading(ui, "Gear and items");
    listed(ui, "worn", List::Gear, &mut sheet.equipped);
    listed(ui, "carried", List::Gear, &mut sheet.carried);
    listed(ui, "item", List::Items, &mut sheet.items);
    widgets::heading(ui, "Immunities and reactions");
    fields::names(
        ui,
        "immunity",
        &mut sheet.immune,
        &[&["Push".to_owned()], names.of(List::Statuses), names.of(List::Intents)].concat(),
    );
    fields::number(ui, "Reactions", &mut sheet.reactions, 0..=40);
    widgets::heading(ui, "Fluxmancing");
    fields::number(ui, "Potential", &mut sheet.potential, 0..=100);
    listed(ui, "recipe", List::Actions, &mut sheet.recipes);
    widgets::heading(ui, "Boss phases");
    let usual = || Phase {
        below: Formula("1/2".to_owned()),
        name: "Enraged".to_owned(),
        actions: None,
        timeslots: None,
        adds: Vec::new(),
        traits: Vec::new(),
        then: Vec::new(),
    };
    fields::list(ui, "phase", &mut sheet.phases, usual, |ui, _, phase| {
        widgets::card(ui, |ui| {
            widgets::field(ui, &mut phase.name, "Name of the phase");
            fields::row(ui, "Below this share of HP", |ui| {
                fields::formula(ui, &mut phase.below, "Share of HP")
            });
            fields::optional_number(ui, "Timeslots", &mut phase.timeslots, 3, 0..=40);
            fields::optional(
                ui,
                "Other actions",
                &mut phase.actions,
                || sheet.actions.clone(),
                |_, _| {},
            );
            phase
                .actions
                .iter_mut()
                .for_each(|actions| listed(ui, "action", List::Actions, actions));
            listed(ui, "added action", List::Actions, &mut phase.adds);
            listed(ui, "added trait", List::Statuses, &mut phase.traits);
            homebrew::phase_outcome(ui, phase, names);
        });
    });
    wish.or(adds_action.then_some(Wish::NewAction)).or(wants_picture)
}

fn looks(ui: &mut Ui, name: &str, sheet: &mut Sheet) -> Option<Wish> {
    let mut wish = None;
    widgets::field(ui, &mut sheet.about, "A line of flavour");
    figure::show(ui, name, sheet, |ui, sheet| {
        wish = ui
            .button("Own picture")
            .on_hover_text("A PNG or a JPEG. It can also be dropped on the window.")
            .clicked()
            .then_some(Wish::Picture);
        sheet.picture.take_if(|name| {
            ui.add(Button::new(format!("{name} ×")).truncate())
                .on_hover_text("Back to the figure")
                .clicked()
        });
    });
    wish
}

fn ratings(ui: &mut Ui, noun: &str, own: &mut Entries<i64>, names: &Names, system: System) {
    let (least, most) = system.ratings().into_inner();
    fields::lines(ui, noun, &mut own.0, |ui, _, (name, number)| {
        _ = fields::number(ui, &format!("{name} {noun}"), number, least.into()..=most.into())
    });
    let missing: Vec<_> =
        names.attributes.iter().filter(|name| own.get(name).is_none()).cloned().collect();
    own.0.extend(
        fields::pick(ui, &format!("+ {noun}"), &missing)
            .map(|name| (name, system.rating(2).into())),
    );
}
