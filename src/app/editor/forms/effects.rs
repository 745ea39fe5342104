//! A list of effects, each as the end of a sentence: "takes 2 Physical".

use bevy_egui::egui::{TextEdit, Ui};

use super::{
    Context, Names, conditions,
    fields::{self, AMOUNT, MODIFIER, TURNS, Wording},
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

pub fn usual_harm() -> Effect {
    let (dice, kind) = usual_damage();
    Effect::Damage(dice, kind)
}

pub fn usual_shield() -> Effect {
    Effect::Shield(usual_damage().0)
}

/// One of each kind that can stand there.
pub fn usual(context: Context<'_>) -> Vec<Effect> {
    let text = str::to_owned;
    let mut all = vec![
        usual_harm(),
        Effect::Heal(usual_damage().0),
        Effect::Status(text("Dazed"), 1),
        Effect::Cure(text("Burning")),
        Effect::Push(1),
        Effect::Pull(1),
        usual_shield(),
        Effect::Save(text("Will"), 12, vec![Effect::Status(text("Frightened"), 1)], Vec::new()),
        Effect::If(conditions::hurt(), vec![usual_harm()]),
        Effect::Terrain(text("rubble")),
        Effect::Replace(text("thicket"), text("ground")),
        Effect::Expose(Flux::Ivris),
        Effect::Summon(text("Mire Whelp")),
        Effect::Drain(conditions::half()),
        Effect::Sap(1),
        Effect::Gain(CostDie::Any),
        Effect::Reveal,
        Effect::Surrender,
        Effect::EndTurn,
        Effect::Leap,
        Effect::Equip,
        Effect::Note(String::new()),
    ];
    all.retain(|effect| effect.fits(context.site, context.is_nested));
    all
}

fn wording(effect: &Effect) -> Wording {
    let (lead, rest) = match effect {
        Effect::Damage(..) => ("takes", " damage"),
        Effect::Heal(_) => ("heals", ""),
        Effect::Status(..) => ("gets", " a status"),
        Effect::Cure(_) => ("loses", " a status"),
        Effect::Push(_) => ("is pushed", ""),
        Effect::Pull(_) => ("is pulled", ""),
        Effect::Shield(_) => ("gets a shield", ""),
        Effect::Save(..) => ("rolls a save", ""),
        Effect::If(..) => ("only if", " a condition holds"),
        Effect::Terrain(_) => ("the ground becomes", " other terrain"),
        Effect::Replace(..) => ("any", " terrain of one kind changes"),
        Effect::Expose(_) => ("the ground reacts to", " a Flux type"),
        Effect::Summon(_) => ("a summons brings", " a unit"),
        Effect::Drain(_) => ("is drained", " of HP"),
        Effect::Sap(_) => ("has next turn", " fewer dice or timeslots"),
        Effect::Gain(_) => ("gains a die", " or a timeslot"),
        Effect::Reveal => ("is revealed", ""),
        Effect::Surrender => ("surrenders", ""),
        Effect::EndTurn => ("loses the rest of its turn", ""),
        Effect::Leap => ("leaps across", ""),
        Effect::Equip => ("puts the gear on", ""),
        Effect::Note(_) => ("a note", " for the GM"),
    };
    Wording::new(lead, rest)
}

pub fn damage(ui: &mut Ui, (dice, kind): (&mut Formula, &mut DamageKind)) {
    fields::formula(ui, dice, "Damage dice");
    fields::variant(ui, kind, keywords);
}

pub fn timed_status(ui: &mut Ui, (status, turns): (&mut String, &mut i64), names: &Names) {
    fields::name(ui, status, names.offer(List::Statuses));
    fields::inline(ui, turns, TURNS, if *turns == 1 { " turn" } else { " turns" });
}

pub fn show(ui: &mut Ui, effects: &mut Vec<Effect>, context: Context<'_>) {
    fields::lines(ui, "effect", effects, |ui, _, effect| {
        ui.horizontal_wrapped(|ui| {
            fields::phrase(ui, effect, || usual(context), wording);
            details(ui, effect, context);
        });
        branches(ui, effect, Context { is_nested: true, ..context });
    });
    effects.extend(fields::added(ui, "effect", || usual(context), wording));
}

fn details(ui: &mut Ui, effect: &mut Effect, context: Context<'_>) {
    let names = context.names;
    match effect {
        Effect::Damage(dice, kind) => damage(ui, (dice, kind)),
        Effect::Heal(dice) => fields::formula(ui, dice, "Healing dice"),
        Effect::Status(status, turns) => timed_status(ui, (status, turns), names),
        Effect::Cure(status) => fields::name(ui, status, names.offer(List::Statuses)),
        Effect::Push(metres) | Effect::Pull(metres) => fields::inline(ui, metres, AMOUNT, " m"),
        Effect::Terrain(to) => fields::name(ui, to, names.ground()),
        Effect::Replace(from, to) => {
            fields::name(ui, from, names.ground());
            ui.label("becomes");
            fields::name(ui, to, names.ground());
        }
        Effect::Expose(flux) => fields::variant(ui, flux, keywords),
        Effect::Summon(sheet) => fields::name(ui, sheet, names.offer(List::Sheets)),
        Effect::Note(words) => {
            ui.add(
                TextEdit::singleline(words).hint_text("For the GM to act on").desired_width(150.0),
            );
        }
        Effect::Shield(dice) => fields::formula(ui, dice, "Shield dice"),
        Effect::Drain(share) => {
            fields::formula(ui, share, "Share that is drained");
            ui.label(format!("of the damage heals {}", context.actor));
        }
        Effect::Sap(number) => fields::inline(ui, number, 1..=40, " fewer dice or timeslots"),
        Effect::Gain(die) => fields::variant(ui, die, keywords),
        Effect::Save(attribute, difficulty, ..) => {
            fields::name(ui, attribute, &names.attributes);
            fields::inline(ui, difficulty, MODIFIER, "+");
        }
        Effect::If(..)
        | Effect::Reveal
        | Effect::Surrender
        | Effect::Leap
        | Effect::Equip
        | Effect::EndTurn => {}
    }
}

/// What an `If` or a `Save` holds.
fn branches(ui: &mut Ui, effect: &mut Effect, context: Context<'_>) {
    let branch = |ui: &mut Ui, title: &str, effects: &mut Vec<Effect>| {
        ui.label(muted(title));
        ui.indent(title, |ui| show(ui, effects, context));
    };
    if let Effect::If(condition, effects) = effect {
        ui.indent("condition", |ui| conditions::show(ui, condition, context));
        branch(ui, "Then", effects);
    } else if let Effect::Save(_, _, failed, passed) = effect {
        branch(ui, "If it fails", failed);
        branch(ui, "If it passes", passed);
    }
}
