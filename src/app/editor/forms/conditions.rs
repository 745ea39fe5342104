//! A condition, as a clause that is built from menus.

use bevy_egui::egui::Ui;

use super::{
    Context,
    fields::{self, Wording},
};
use crate::{
    content::{Who, keywords},
    scenario::{
        Formula,
        edit::List,
        format::{Condition, DamageKind},
    },
};

pub fn half() -> Formula {
    Formula("1/2".to_owned())
}

pub fn hurt() -> Condition {
    Condition::Below(Who::Target, half())
}

/// One of each kind that can stand there.
pub fn usual(context: Context<'_>) -> Vec<Condition> {
    let about = |who| {
        [
            Condition::Below(who, half()),
            Condition::Has(who, "Rooted".to_owned()),
            Condition::Took(who, DamageKind::Ivris),
        ]
    };
    let others = [
        Condition::AlliesBeside(1),
        Condition::Chance(half()),
        Condition::Not(Box::new(hurt())),
        Condition::All(vec![hurt()]),
    ];
    let all = [Who::Target, Who::Actor].into_iter().flat_map(about).chain(others);
    all.filter(|condition| condition.fits(context.site)).collect()
}

pub fn wording(condition: &Condition, context: Context<'_>) -> Wording {
    let of = |who: &Who, verb, rest| Wording::new(format!("{} {verb}", context.name(*who)), rest);
    match condition {
        Condition::Below(who, _) => of(who, "is below", " a share of its HP"),
        Condition::Has(who, _) => of(who, "has", " a status"),
        Condition::Took(who, _) => of(who, "has taken", " a type of damage"),
        Condition::AlliesBeside(_) => of(&Who::Actor, "has allies", " beside its target"),
        Condition::Chance(_) => Wording::new("a chance of", " one in so many comes up"),
        Condition::Not(_) => Wording::new("it isn't so that", "…"),
        Condition::All(_) => Wording::new("all of these hold", "…"),
    }
}

pub fn show(ui: &mut Ui, condition: &mut Condition, context: Context<'_>) {
    ui.horizontal_wrapped(|ui| {
        let before = condition.clone();
        if fields::phrase(ui, condition, || usual(context), |it| wording(it, context)) {
            // What was there goes inside, so that it needn't be built again.
            match condition {
                Condition::Not(opposite) => **opposite = before,
                Condition::All(several) => *several = vec![before],
                _ => {}
            }
        }
        match condition {
            Condition::Has(_, status) => {
                fields::name(ui, status, context.names.offer(List::Statuses));
            }
            Condition::Below(_, share) => {
                fields::formula(ui, share, "Share of HP");
                ui.label("HP");
            }
            Condition::Took(_, kind) => {
                fields::variant(ui, kind, keywords);
                ui.label("since its last turn");
            }
            Condition::AlliesBeside(allies) => {
                ui.label(format!("beside {}:", context.target));
                fields::inline(ui, allies, 1..=6, " or more");
            }
            Condition::Chance(share) => fields::formula(ui, share, "Chance"),
            Condition::Not(_) | Condition::All(_) => {}
        }
    });
    if let Condition::Not(opposite) = condition {
        ui.indent("opposite", |ui| show(ui, opposite, context));
    } else if let Condition::All(several) = condition {
        ui.indent("several", |ui| {
            fields::lines(ui, "condition", several, |ui, _, one| show(ui, one, context));
            let added = fields::added(ui, "and", || usual(context), |it| wording(it, context));
            several.extend(added);
        });
    }
}
