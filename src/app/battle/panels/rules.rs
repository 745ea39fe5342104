//! The rules in brief, as this battle's switches set them, with the published ones told apart
//! from house rulings.

use bevy_egui::egui::{Grid, RichText, Ui};

use super::Desk;
use crate::{
    app::{
        study::{rulebook, rules_panel},
        ui::{
            theme,
            widgets::{self, bold, muted},
        },
    },
    content::{DamageKind, EnemyMovement, Flux, Rules},
    dice::System,
    words::describe,
};

/// The keys and clicks, each with what it does.
const CONTROLS: [(&str, &str); 13] = [
    ("Click, Enter", "select a hero, move, or attack"),
    ("Right-click, X", "a unit's reach and sight"),
    ("Arrows, F", "move the cursor, next target"),
    ("Drag, scroll", "pan, zoom"),
    ("+, −, 0", "zoom, fit"),
    ("1 to 9, Esc", "pick a card, put it away"),
    ("I, N, E", "improvise, next hero, end turn"),
    ("Enter, L", "accept, decline or let go"),
    ("A, V", "always react, never react"),
    ("H, T, W", "hint, the ground in danger, why"),
    ("R, G", "ruler, GM's desk"),
    ("Ctrl+Z, Ctrl+Y", "undo, redo"),
    ("Tab", "go through every button"),
];

/// Each topic with what Fluxterra publishes, and what we ruled where it is silent.
fn topics(rules: &Rules) -> [(&'static str, String, String); 8] {
    let (crit, fumble) = describe::crit_and_fumble(rules);
    let (roll, reading) = match rules.dice {
        System::Fluxterra => (
            "Roll a D20 and add the attribute and Situation. Every row that the total reaches \
             applies. A 20 is a Crit and a 1 a Fumble.",
            format!("Crit: {crit}. Fumble: {fumble}."),
        ),
        System::FracturedLands => (
            "Fractured Lands: roll a D20 at or under a goal, which is a score plus all modifiers, \
             held within 1 to 19.",
            "Each row has its own goal, with 11 − its number as a modifier. There are no Crits, \
             Fumbles or pushes."
                .to_owned(),
        ),
        System::FantasyCrux => (
            "Fantasy Crux: roll a D100 at or under a skill. A tenth of the skill is a Critical, \
             and 99 or 100 a Fumble. A Bonus or Penalty die is another tens die. A Hero Point \
             rolls a failure again.",
            format!(
                "Each source of Situation is a die, or two from 4 up. A high Success applies \
                 later rows. There are no pushes. Critical: {crit}. Fumble: {fumble}."
            ),
        ),
    };
    let enemy_movement = match rules.enemy_movement {
        EnemyMovement::Free => "They move up to their Speed for nothing",
        EnemyMovement::Timeslot => "Each Speed's worth of movement takes a timeslot",
    };
    [
        (
            "Turns",
            "Parties take turns, and all of a party's members act at once.".to_owned(),
            format!(
                "Mix their moves and actions in any order. After round {} it is a draw.",
                rules.round_limit
            ),
        ),
        (
            "Focus",
            "Each turn a hero gets a Flux die for each point of Focus, some placed as their \
             Affinity. Actions cost dice, any die buys Speed, and some can be stored."
                .to_owned(),
            format!(
                "Here {} of Focus is placed and {} can be stored, on top of the next Focus.",
                rules.affinity_share, rules.storage_share
            ),
        ),
        (
            "Hit Tables",
            roll.to_owned(),
            format!(
                "{reading} Cover is Situation −{}, except from a neighbouring hex.",
                rules.cover
            ),
        ),
        (
            "Evade and Defense",
            "A target evades on a D20 at or below its Evade. Damage is scaled by the Flux Table, \
             and Defense reduces it."
                .to_owned(),
            "Evading cancels everything, even a Crit. Defense counts once for each hit.".to_owned(),
        ),
        (
            "Enemies",
            "Enemies have timeslots instead of dice, and act until those are used.".to_owned(),
            format!("{enemy_movement}."),
        ),
        (
            "Improvising",
            "Propose a deed, an attribute and dice. If you accept the price, a check decides. A \
             Hesitation may be pushed once, and falling short again is a Fail."
                .to_owned(),
            if rules.improvise {
                "A referee stands in for the GM. Each extra die is Situation +1, and a trick gets \
                 harder each time that it works."
            } else {
                "It is switched off in this battle."
            }
            .to_owned(),
        ),
        (
            "Triggers and reactions",
            "The published rules have none.".to_owned(),
            format!(
                "A trait can answer a moment, once the action has landed. A reaction is an action \
                 out of turn, as a rule one a round, which a hero pays for from stored dice.{}",
                if rules.opportunity_attacks {
                    " Stepping away from a foe lets it attack."
                } else {
                    ""
                }
            ),
        ),
        (
            "Going down",
            "At 0 HP a character is unconscious.".to_owned(),
            "Healing wakes them, Dazed, from their party's next turn. Who is pushed into a chasm \
             is gone for good."
                .to_owned(),
        ),
    ]
}

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>) {
    let rules = desk.scene.view.rules();
    ui.set_width(820.0_f32.min(ui.ctx().content_rect().width() - 60.0).max(100.0));
    ui.horizontal(|ui| {
        ui.heading("Rulebook");
        widgets::field(ui, &mut desk.selection.search, "Search the whole rulebook")
    });
    widgets::scrolling(ui, |ui| {
        if !desk.selection.search.trim().is_empty() {
            return rulebook::entries(ui, &desk.selection.search);
        }
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width((ui.available_width() - 290.0).max(100.0));
                ui.spacing_mut().item_spacing.y = 2.0;
                for (title, published, house) in topics(rules) {
                    ui.label(bold(title, 13.0).color(theme::ACCENT));
                    ui.label(RichText::new(published).size(12.5));
                    ui.label(muted(format!("House ruling: {house}")));
                    ui.add_space(6.0);
                }
            });
            ui.add_space(12.0);
            ui.vertical(|ui| {
                widgets::heading(ui, "Flux Table: attack against target");
                flux_table(ui, rules);
                ui.add_space(8.0);
                let switched: Vec<_> = rules_panel::unusual(rules)
                    .map(|(key, value)| crate::words::names::setting(&key, &value))
                    .collect();
                if !switched.is_empty() {
                    widgets::heading(ui, "Switches off their default");
                    ui.label(muted(switched.join(", ")).color(theme::GOLD));
                }
                widgets::heading(ui, "Controls");
                Grid::new("controls").spacing([10.0, 3.0]).show(ui, |ui| {
                    for (input, effect) in CONTROLS {
                        ui.label(bold(input, 11.5));
                        ui.add(bevy_egui::egui::Label::new(muted(effect).size(11.5)).extend());
                        ui.end_row();
                    }
                });
            });
        });
    });
    let credit = |ui: &mut Ui| {
        _ = widgets::one_line(
            ui,
            muted("Fluxhex is unofficial. Rules not marked as house rulings are published."),
        )
    };
    let closes = widgets::footer(ui, "Close", credit);
    desk.selection.dialog.take_if(|_| closes);
}

fn flux_table(ui: &mut Ui, rules: &Rules) {
    Grid::new("flux table").min_col_width(26.0).spacing([8.0, 5.0]).show(ui, |ui| {
        ui.label("");
        Flux::ALL.into_iter().for_each(|target| _ = widgets::die(ui, Some(target), 22.0));
        ui.end_row();
        for attack in Flux::ALL {
            widgets::die(ui, Some(attack), 22.0);
            for target in Flux::ALL {
                let factor = rules.flux_table.factor(DamageKind::Typed(attack), &[target]);
                let colour = if factor.against_one().is_gt() { theme::GOOD } else { theme::MUTED };
                ui.label(bold(format!("×{factor}"), 12.0).color(colour));
            }
            ui.end_row();
        }
    });
}
