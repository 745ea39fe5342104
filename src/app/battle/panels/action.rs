//! An action as it is written: its limits, its rules and its Hit Table.

use bevy_egui::egui::{Label, RichText, Ui};

use crate::{
    app::ui::{
        theme,
        widgets::{self, bold, muted},
    },
    battle::{Aim, Battle, Forecast, Hit, Strike, Unit},
    content::ActionId,
    dice::{Grade, System},
    words::{
        count, describe, percent,
        rolls::{self, Told},
    },
};

/// An action on its own, with the chance of each row where nothing gives cover.
pub fn sheet(ui: &mut Ui, battle: &Battle, user: &Unit, id: ActionId) {
    let action = &battle.content()[id];
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.label(bold(&action.name, 15.0));
    let facts: Vec<_> =
        [describe::reach(action)].into_iter().chain(describe::limits(action)).collect();
    ui.label(muted(facts.join(" · ")));
    if !action.delays.is_empty() {
        let later: Vec<_> = action.delays.iter().map(|step| step.to_string()).collect();
        let steps = format!(
            "A Concord, one step a turn: {}, then {}. A missed step, a push or being Dazed breaks \
             it.",
            action.cost,
            later.join(", then ")
        );
        ui.label(muted(steps).color(theme::GOLD));
    }
    if !action.about.is_empty() {
        ui.label(muted(&action.about));
    }
    let strike = Strike { user: user.id, from: user.hex, action: id, aim: Aim::Hex(user.hex) };
    hit_table(ui, battle, strike, None);
    if let points @ 1.. = battle.hero_points(user) {
        let left = count(points, "Hero Point", "Hero Points");
        ui.label(muted(format!("Not counting {left} left")).size(11.0));
    }
}

/// The chances are `forecast`'s if there is one, and else those of the roll alone.
pub fn hit_table(ui: &mut Ui, battle: &Battle, strike: Strike, forecast: Option<&Forecast>) {
    let content = battle.content();
    let trial = battle.hit_trial(strike);
    let action = &content[strike.action];
    let system = trial.system;
    let results = forecast.map_or_else(|| battle.row_odds(strike), |it| it.results.clone());
    let chance = |counts: &dyn Fn(&Hit) -> bool| {
        percent(results.iter().filter(|(hit, _)| counts(hit)).map(|(_, chance)| chance).sum())
    };
    for rule in describe::action_rules(content, action) {
        ui.label(muted(rule).color(theme::GOLD));
    }
    if action.automatic {
        for row in action.hit_table.iter().filter(|row| !row.effects.is_empty()) {
            let words = describe::sentence(&describe::row(content, row));
            widgets::card(ui, |ui| _ = ui.label(RichText::new(words).size(12.5)));
        }
        return;
    }
    ui.add_space(2.0);
    ui.horizontal_wrapped(|ui| {
        ui.label(bold("HIT TABLE", 10.5).color(theme::MUTED))
            .on_hover_text(rolls::hit_table_rule(system));
        ui.label(RichText::new(Told::of_hit(battle, strike).procedure()).size(12.0));
    });
    for (index, row) in action.hit_table.iter().enumerate() {
        let effects = |ui: &mut Ui| {
            ui.add_sized(
                [if system == System::FantasyCrux { 44.0 } else { 28.0 }, 16.0],
                Label::new(bold(rolls::row(trial, row.number), 13.0).color(theme::ACCENT)),
            );
            ui.add(Label::new(RichText::new(describe::row(content, row)).size(12.0)).wrap());
        };
        // Evade is rolled afterwards, so this is no chance to hit, and says so.
        let rolled = format!("{} to roll", chance(&|hit| hit.rows > index));
        widgets::split_row(ui, effects, |ui| _ = ui.label(muted(rolled).size(11.0)));
    }
    let (crit, fumble) = describe::crit_and_fumble(battle.rules());
    let fumble = if battle.reaction_offer().is_some() { "a miss" } else { fumble };
    let notes = match system {
        System::FracturedLands => "These dice have no Crits or Fumbles.".to_owned(),
        System::Fluxterra | System::FantasyCrux => format!(
            "{} {}: {crit}\nFumble {}: {fumble}",
            rolls::grade(system, Grade::Crit),
            chance(&|hit| hit.grade == Grade::Crit),
            chance(&|hit| hit.grade == Grade::Fumble)
        ),
    };
    ui.label(muted(notes).size(11.0));
}
