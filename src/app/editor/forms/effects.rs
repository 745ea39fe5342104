//! The fields for a list of effects.

use bevy_egui::egui::{TextEdit, Ui};

use super::{
    Names, conditions,
    fields::{self, AMOUNT, MODIFIER, TURNS},
};
use crate::{
    app::ui::widgets::muted,
    content::{Flux, keywords},
    scenario::{
        Formula,
        edit::List,
        format::{CostDie, DamageKind, Effect},
    },
};

pub fn usual_damage() -> (Formula, DamageKind) {
    (Formula("1D6".to_owned()), DamageKind::Physical)
}

pub fn usual_shield() -> Effect {
    Effect::Shield(usual_damage().0)
}

/// One of each kind. The last four are for deeds alone.
fn usual(is_deed: bool) -> Vec<Effect> {
    let (dice, kind) = usual_damage();
    let text = str::to_owned;
    let mut all = vec![
        Effect::Damage(dice.clone(), kind),
        Effect::Heal(dice),
        Effect::Status(text("Dazed"), 1),
        Effect::Cure(text("Burning")),
        Effect::Push(1),
        Effect::Pull(1),
        Effect::Terrain(text("rubble")),
        Effect::Replace(text("thicket"), text("ground")),
        Effect::Expose(Flux::Ivris),
        Effect::Summon(text("Mire Whelp")),
        Effect::Reveal,
        Effect::Note(String::new()),
        usual_shield(),
        Effect::Drain(conditions::half()),
        Effect::Sap(1),
        Effect::Gain(CostDie::Any),
        Effect::If(conditions::usual().swap_remove(0), Vec::new()),
        Effect::Save(text("Will"), 12, Vec::new(), Vec::new()),
    ];
    all.extend(
        [Effect::Surrender, Effect::Leap, Effect::Equip, Effect::EndTurn]
            .into_iter()
            .filter(|_| is_deed),
    );
    all
}

pub fn damage(ui: &mut Ui, (dice, kind): (&mut Formula, &mut DamageKind)) {
    fields::formula(ui, dice, "Damage dice");
    fields::variant(ui, kind, keywords);
}

pub fn timed_status(ui: &mut Ui, (status, turns): (&mut String, &mut i64), names: &Names) {
    fields::name(ui, status, names.of(List::Statuses));
    fields::inline(ui, turns, TURNS, if *turns == 1 { " turn" } else { " turns" });
}

pub fn show(ui: &mut Ui, effects: &mut Vec<Effect>, names: &Names, is_deed: bool) {
    fields::list(
        ui,
        "effect",
        effects,
        || usual(false).swap_remove(0),
        |ui, _, effect| {
            ui.horizontal_wrapped(|ui| {
                fields::variant(ui, effect, || usual(is_deed));
                match effect {
                    Effect::Damage(dice, kind) => damage(ui, (dice, kind)),
                    Effect::Heal(dice) => fields::formula(ui, dice, "Healing dice"),
                    Effect::Status(status, turns) => timed_status(ui, (status, turns), names),
                    Effect::Cure(status) => fields::name(ui, status, names.of(List::Statuses)),
                    Effect::Push(metres) | Effect::Pull(metres) => {
                        fields::inline(ui, metres, AMOUNT, " m")
                    }
                    Effect::Terrain(to) => fields::name(ui, to, &names.ground),
                    Effect::Replace(from, to) => [from, to]
                        .into_iter()
                        .for_each(|kind| fields::name(ui, kind, &names.ground)),
                    Effect::Expose(flux) => fields::variant(ui, flux, keywords),
                    Effect::Summon(sheet) => fields::name(ui, sheet, names.of(List::Sheets)),
                    Effect::Note(words) => {
                        _ = ui.add(
                            TextEdit::singleline(words)
                                .hint_text("For the GM to act on")
                                .desired_width(150.0),
                        )
                    }
                    Effect::Shield(dice) => fields::formula(ui, dice, "Shield dice"),
                    Effect::Drain(share) => fields::formula(ui, share, "Share that is drained"),
                    Effect::Sap(number) => fields::inline(ui, number, 1..=40, " dice or timeslots"),
                    Effect::Gain(die) => fields::variant(ui, die, keywords),
                    Effect::Save(attribute, difficulty, ..) => {
                        fields::name(ui, attribute, &names.attributes);
                        fields::inline(ui, difficulty, MODIFIER, " or more");
                    }
                    Effect::If(..)
                    | Effect::Reveal
                    | Effect::Surrender
                    | Effect::Leap
                    | Effect::Equip
                    | Effect::EndTurn => {}
                }
            });
            branches(ui, effect, names, is_deed);
        },
    );
}

/// What an `If` or a `Save` holds.
fn branches(ui: &mut Ui, effect: &mut Effect, names: &Names, is_deed: bool) {
    let branch = |ui: &mut Ui, title: &str, effects: &mut Vec<Effect>| {
        ui.label(muted(title));
        ui.indent(title, |ui| show(ui, effects, names, is_deed));
    };
    if let Effect::If(condition, effects) = effect {
        conditions::show(ui, condition, names);
        branch(ui, "Then", effects);
    } else if let Effect::Save(_, _, failed, passed) = effect {
        branch(ui, "If it fails", failed);
        branch(ui, "If it passes", passed);
    }
}
