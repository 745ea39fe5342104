//! The homebrew parts of the forms.

use bevy_egui::egui::Ui;

use super::{
    Context, Names, conditions, effects,
    fields::{self, METRES, MODIFIER},
    outcome::outcome,
};
use crate::{
    app::ui::widgets::{self, muted},
    content::{Side, keywords},
    scenario::{
        edit::List,
        format::{Action, DamageKind, Phase, Site, Status, Terrain, Unit},
    },
};

pub fn action(ui: &mut Ui, action: &mut Action, names: &Names) {
    widgets::heading(ui, "Homebrew");
    ui.checkbox(&mut action.automatic, "Automatic: no roll, and every row applies");
    fields::optional_keyword(ui, "Moves its user", &mut action.moves, keywords);
    fields::optional_keyword(ui, "Its area touches only", &mut action.touches, keywords);
    fields::optional(
        ui,
        "Chains",
        &mut action.chain,
        || (2, 3),
        |ui, (times, jump)| {
            fields::inline(ui, jump, METRES, " m");
            fields::inline(ui, times, 1..=100, " jumps");
        },
    );
    fields::optional(
        ui,
        "Takes extra dice",
        &mut action.extra,
        || (2, Vec::new()),
        |ui, (most, _)| {
            fields::inline(ui, most, 1..=40, " at most");
        },
    );
    if let Some((_, added)) = &mut action.extra {
        ui.indent("extra", |ui| effects::show(ui, added, Context::new(Site::HitTable, names)));
    }
    let mut has_effects = !action.user.is_empty();
    if ui.checkbox(&mut has_effects, "Has effects on its user").changed() {
        action.user = has_effects.then(effects::usual_shield).into_iter().collect();
    }
    if has_effects {
        ui.indent("user", |ui| {
            effects::show(ui, &mut action.user, Context::new(Site::User, names))
        });
    }
}

pub fn status(ui: &mut Ui, status: &mut Status, names: &Names) {
    ui.checkbox(&mut status.flying, "Flies");
    ui.checkbox(&mut status.ends_with_giver, "Ends when its giver goes down");
    fields::number(ui, "Stacks up to", &mut status.stacks, 1..=100);
    let usual = || (Side::Allies, 2, "Inspired".to_owned());
    fields::optional(ui, "Has an aura", &mut status.aura, usual, |_, _| {});
    if let Some((side, radius, given)) = &mut status.aura {
        ui.horizontal_wrapped(|ui| {
            fields::variant(ui, side, keywords);
            ui.label("within");
            fields::inline(ui, radius, METRES, " m");
            ui.label("have");
            fields::name(ui, given, names.offer(List::Statuses));
        });
    }
    fields::lines(ui, "factor", &mut status.resists.0, |ui, _, (kind, factor)| {
        fields::row(ui, &format!("Factor on {kind}"), |ui| {
            fields::formula(ui, factor, &format!("Factor on {kind} damage"));
        });
    });
    let kinds = keywords::<DamageKind>().into_iter().map(|kind| format!("{kind:?}"));
    let missing: Vec<_> = kinds.filter(|kind| status.resists.get(kind).is_none()).collect();
    let added = fields::pick(ui, "+ factor on damage", &missing);
    status.resists.0.extend(added.map(|kind| (kind, conditions::half())));
    fields::names(ui, "action that it grants", &mut status.grants, names.offer(List::Actions));
    fields::names(ui, "action that it forbids", &mut status.forbids, names.offer(List::Actions));
}

pub fn terrain(ui: &mut Ui, kind: &mut Terrain, names: &Names) {
    widgets::heading(ui, "Homebrew");
    fields::number(ui, "Situation, as high ground", &mut kind.situation, MODIFIER);
    let had_hp = kind.hp.is_some();
    fields::optional_number(ui, "Has HP, and can be broken", &mut kind.hp, 10, 1..=1_000_000);
    if had_hp && kind.hp.is_none() {
        kind.defense = 0;
        kind.becomes = None;
        kind.then.clear();
    }
    if kind.hp.is_some() {
        fields::number(ui, "Defense", &mut kind.defense, 0..=1_000_000);
        fields::row(ui, "Breaks into", |ui| {
            let picked =
                fields::pick(ui, kind.becomes.as_deref().unwrap_or("ground"), names.ground());
            kind.becomes = picked.or(kind.becomes.take());
        });
        ui.label(muted("As it breaks"));
        outcome(ui, &mut kind.then, Context::new(Site::Prop, names));
    }
}

pub fn phase_outcome(ui: &mut Ui, phase: &mut Phase, names: &Names) {
    ui.label(muted("As it begins"));
    outcome(ui, &mut phase.then, Context::new(Site::Phase, names));
}

/// Lets a unit wait with one of the groups that events call.
pub fn group(ui: &mut Ui, unit: &mut Unit, groups: Vec<String>) {
    if unit.group.is_some() || !groups.is_empty() {
        let first = || groups.first().cloned().unwrap_or_default();
        fields::optional(ui, "Waits for a call", &mut unit.group, first, |ui, group| {
            fields::name(ui, group, &groups);
        });
    }
}
