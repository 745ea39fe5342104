//! The fields for a condition.

use bevy_egui::egui::Ui;

use super::{Names, fields};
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

/// One of each kind.
pub fn usual() -> Vec<Condition> {
    let hurt = Condition::Below(Who::Target, half());
    vec![
        hurt.clone(),
        Condition::Has(Who::Target, "Rooted".to_owned()),
        Condition::Took(Who::Target, DamageKind::Ivris),
        Condition::AlliesBeside(1),
        Condition::Chance(half()),
        Condition::Not(Box::new(hurt.clone())),
        Condition::All(vec![hurt]),
    ]
}

pub fn show(ui: &mut Ui, condition: &mut Condition, names: &Names) {
    ui.horizontal_wrapped(|ui| {
        fields::variant(ui, condition, usual);
        match condition {
            Condition::Has(who, status) => {
                fields::variant(ui, who, keywords);
                fields::name(ui, status, names.of(List::Statuses));
            }
            Condition::Below(who, share) => {
                fields::variant(ui, who, keywords);
                fields::formula(ui, share, "Share of HP");
            }
            Condition::Took(who, kind) => {
                fields::variant(ui, who, keywords);
                fields::variant(ui, kind, keywords);
            }
            Condition::AlliesBeside(allies) => fields::inline(ui, allies, 1..=6, " or more"),
            Condition::Chance(share) => fields::formula(ui, share, "Chance"),
            Condition::Not(_) | Condition::All(_) => {}
        }
    });
    if let Condition::Not(opposite) = condition {
        ui.indent("opposite", |ui| show(ui, opposite, names));
    } else if let Condition::All(several) = condition {
        let first = || usual().swap_remove(0);
        ui.indent("several", |ui| {
            fields::list(ui, "condition", several, first, |ui, _, one| show(ui, one, names));
        });
    }
}
