//! The homebrew parts of the forms. Triggers and events are shown in words, and written in the text.

use std::sync::{Arc, Weak};

use bevy_egui::egui::{Id, Ui};

use super::{
    Names, conditions, effects,
    fields::{self, MODIFIER},
    outcome::outcome,
};
use crate::{
    app::{
        editor::Editor,
        ui::widgets::{self, bold, muted},
    },
    content::{Setup, Side, keywords},
    scenario::{
        Review,
        edit::List,
        fold,
        format::{Action, DamageKind, Development, Happening, Phase, Status, Terrain, Unit},
    },
    words::{count, describe},
};

const METRES: std::ops::RangeInclusive<i64> = 1..=1_000;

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
        ui.indent("extra", |ui| effects::show(ui, added, names, false));
    }
    let mut has_effects = !action.user.is_empty();
    if ui.checkbox(&mut has_effects, "Has effects on its user").changed() {
        action.user = has_effects.then(effects::usual_shield).into_iter().collect();
    }
    if has_effects {
        ui.indent("user", |ui| effects::show(ui, &mut action.user, names, false));
    }
}

pub fn status(ui: &mut Ui, status: &mut Status, names: &Names) {
    widgets::heading(ui, "Homebrew");
    ui.checkbox(&mut status.flying, "Flies");
    ui.checkbox(&mut status.ends_with_giver, "Ends when its giver goes down");
    fields::number(ui, "Stacks up to", &mut status.stacks, 1..=100);
    let usual = || (Side::Allies, 2, "Inspired".to_owned());
    fields::optional(ui, "Has an aura", &mut status.aura, usual, |_, _| {});
    if let Some((side, radius, given)) = &mut status.aura {
        ui.horizontal_wrapped(|ui| {
            fields::variant(ui, side, keywords);
            fields::inline(ui, radius, METRES, " m");
            fields::name(ui, given, names.of(List::Statuses));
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
    fields::names(ui, "action that it grants", &mut status.grants, names.of(List::Actions));
    fields::names(ui, "action that it forbids", &mut status.forbids, names.of(List::Actions));
    if !status.triggers.is_empty() {
        let triggers = count(status.triggers.len() as u64, "trigger", "triggers");
        ui.label(muted(format!("It has {triggers}, to be changed in the file's text.")));
    }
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
                fields::pick(ui, kind.becomes.as_deref().unwrap_or("ground"), &names.ground);
            kind.becomes = picked.or(kind.becomes.take());
        });
        ui.label(muted("As it breaks"));
        outcome(ui, &mut kind.then, names);
    }
}

pub fn phase_outcome(ui: &mut Ui, phase: &mut Phase, names: &Names) {
    ui.label(muted("As it begins"));
    outcome(ui, &mut phase.then, names);
}

/// Lets a unit wait with one of the groups that `events` call.
pub fn group(ui: &mut Ui, unit: &mut Unit, events: &[Happening]) {
    let mut groups = Vec::<String>::new();
    for development in events.iter().flat_map(|event| &event.then) {
        if let Development::Arrive(group) = development
            && groups.iter().all(|known| fold(known) != fold(group))
        {
            groups.push(group.clone());
        }
    }
    if unit.group.is_some() || !groups.is_empty() {
        let first = || groups.first().cloned().unwrap_or_default();
        fields::optional(ui, "Waits for a call", &mut unit.group, first, |ui, group| {
            fields::name(ui, group, &groups);
        });
    }
}

pub fn events(ui: &mut Ui, written: &[Happening], review: &Review) {
    if written.is_empty() {
        return;
    }
    widgets::heading(ui, "Events, which are changed in the file's text");
    if !review.problems.is_empty() {
        let events = count(written.len() as u64, "event", "events");
        ui.label(muted(format!("{events}, to be shown once the problems are mended.")));
        return;
    }
    for happening in &review.setup.happenings {
        widgets::card(ui, |ui| {
            let foretold = if happening.foretold { " (foretold)" } else { "" };
            widgets::one_line(ui, bold(format!("{}{foretold}", happening.name), 12.5));
            ui.label(muted(describe::happening(&review.setup, happening)));
            for (speaker, line) in &happening.say {
                ui.label(muted(format!("{speaker} “{line}”").trim_start()));
            }
        });
    }
}

/// What an entry does, sentence by sentence.
fn sentences(review: &Review, list: List, name: &str) -> Vec<String> {
    if !review.has_sound_content() {
        return Vec::new();
    }
    let content = &review.setup.content;
    let is_it = |own: &str| fold(own) == fold(name);
    let words: Vec<_> = match list {
        List::Statuses => {
            let found = content.statuses.iter().filter(|status| is_it(&status.name));
            found.map(|status| describe::status(content, status)).collect()
        }
        List::Gear => {
            let found = content.gear.iter().filter(|gear| is_it(&gear.name));
            found.map(|gear| describe::gear(content, gear)).collect()
        }
        List::Terrain | List::Props => {
            let found = content.terrain.iter().filter(|kind| is_it(&kind.name));
            found.map(|kind| describe::terrain(content, kind)).collect()
        }
        List::Sheets | List::Actions | List::Items | List::Intents => Vec::new(),
    };
    words.iter().map(|words| describe::sentence(words) + ".").collect()
}

/// An entry's sentences, with the setup that they were made for.
#[derive(Clone)]
struct InWords(Weak<Setup>, Vec<String>);

impl Editor {
    /// The open entry as the players will read it, where its form doesn't show all of it.
    pub(super) fn entry_in_words(&self, ui: &mut Ui, list: List, name: &str) {
        if matches!(list, List::Sheets | List::Actions | List::Items | List::Intents) {
            return;
        }
        let id = Id::new(("in words", list, name));
        let setup = &self.review.setup;
        let known = ui.data(|data| data.get_temp::<InWords>(id));
        let words =
            known.filter(|known| known.0.as_ptr() == Arc::as_ptr(setup)).unwrap_or_else(|| {
                let mut lines = sentences(&self.review, list, name);
                if lines.is_empty() {
                    // A library's entry is resolved only once the file uses it or has it.
                    let mut draft = self.draft.clone();
                    draft.borrow(&self.campaign.library, list, name);
                    draft.copy_entry(list, name, name);
                    lines = sentences(&draft.review(), list, name);
                }
                InWords(Arc::downgrade(setup), lines)
            });
        if !words.1.is_empty() {
            widgets::heading(ui, "In words");
            words.1.iter().for_each(|line| _ = ui.label(muted(line)));
        }
        ui.data_mut(|data| _ = data.insert_temp(id, words));
    }
}
