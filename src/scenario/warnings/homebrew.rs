//! Homebrew that can never do what it says, and what homebrew lets units do after all.

use super::entries::negative_effect;
use crate::{
    battle::{Battle, Unit},
    content::{
        Approach, Content, Cue, Development, Effect, Response, Setup, Sheet, Status, StatusId,
    },
    scenario::{
        problem::{KeyPath, Problem},
        resolve::Origins,
    },
};

pub fn in_entries(content: &Content, origins: &Origins) -> Vec<Problem> {
    let mut found = Vec::new();
    let mut add = |path: KeyPath, cause: Option<String>| {
        found.extend(cause.map(|cause| Problem { path, cause }));
    };
    for (sheet, path) in content.sheets.iter().zip(origins.paths(&["sheets"])) {
        for status in content.lasting_statuses(sheet, sheet.phases.last()) {
            add(path.clone(), unpriced_grant(content, sheet, &content[status]));
            add(path.field("reactions"), idle_reaction(sheet, &content[status]));
        }
        let outcomes = sheet.phases.iter().flat_map(|phase| content.effects_of(&phase.outcome));
        add(path.field("phases"), negative_effect(content, &sheet.name, outcomes));
    }
    for (action, path) in content.actions.iter().zip(origins.paths(&["actions"])) {
        let name = &action.name;
        let on_user = content.unfolded(action.user.iter().copied()).into_iter();
        add(path.field("user"), negative_effect(content, name, on_user));
        let cause =
            || format!("only a hero can pay extra dice, and \"{name}\" has no cost in Flux");
        add(path.field("extra"), (action.extra.is_some() && action.cost.total() == 0).then(cause));
    }
    let statuses = (0..).map(StatusId).zip(&content.statuses);
    for ((id, status), path) in statuses.zip(origins.paths(&["statuses"])) {
        add(
            path.field("triggers"),
            negative_effect(content, &status.name, content.triggered_by(id)),
        );
        add(path.field("aura"), aura_of_an_aura(content, id));
    }
    for (kind, path) in content.terrain.iter().zip(origins.paths(&["terrain", "props"])) {
        let effects = kind.breakable.iter().flat_map(|prop| content.effects_of(&prop.outcome));
        add(path.field("then"), negative_effect(content, &kind.name, effects));
    }
    found
}

fn unpriced_grant(content: &Content, sheet: &Sheet, status: &Status) -> Option<String> {
    let mut granted = status.grants.iter().map(|&id| &content[id]);
    let (action, kind, price) = match sheet.is_hero() {
        true => (granted.find(|action| action.cost.total() == 0)?, "a hero", "cost in Flux"),
        false => (granted.find(|action| action.timeslots == 0)?, "an enemy", "timeslots"),
    };
    Some(format!(
        "\"{}\" is {kind}, so it never gets \"{}\" from \"{}\": that action has no {price}",
        sheet.name, action.name, status.name
    ))
}

fn idle_reaction(sheet: &Sheet, status: &Status) -> Option<String> {
    let reacts = status.triggers.iter().any(|it| matches!(it.response, Response::Reaction(_)));
    (reacts && sheet.reactions == 0).then(|| {
        format!("\"{}\" has 0 reactions, so it never reacts with \"{}\"", sheet.name, status.name)
    })
}

/// An aura that gives its own status is meant to share the rest of it.
fn aura_of_an_aura(content: &Content, id: StatusId) -> Option<String> {
    let given = content[id].aura.map(|aura| aura.status).filter(|&given| given != id)?;
    content[given].aura.map(|_| {
        format!(
            "\"{}\" gives no aura of its own to those who have it from the aura of \"{}\"",
            content[given].name, content[id].name
        )
    })
}

pub fn in_events(setup: &Setup) -> Vec<Problem> {
    let (content, limit) = (&setup.content, setup.rules.round_limit);
    let mut found = Vec::new();
    for (index, happening) in setup.happenings.iter().enumerate() {
        let (path, name) = (KeyPath::root("events").index(index), &happening.name);
        if matches!(happening.when, Cue::Round { first, .. } if first > limit) {
            let cause = format!("\"{name}\" never happens: the round limit is {limit}");
            found.push(Problem { path: path.field("when"), cause });
        }
        let effects =
            content.unfolded(happening.then.iter().flat_map(Development::effects).copied());
        let negative = negative_effect(content, name, effects.into_iter());
        found.extend(negative.map(|cause| Problem { path: path.field("then"), cause }));
    }
    found
}

/// What a battle's homebrew may give to anybody in the course of it.
pub struct Gifts {
    /// Flight, or an action that teleports.
    passage: bool,
    /// Dice or timeslots above a sheet's own.
    pub funds: bool,
}

impl Gifts {
    pub fn of(setup: &Setup) -> Self {
        let content = &setup.content;
        let outcomes = content.intents.iter().flat_map(|intent| intent.outcomes());
        let effects: Vec<_> = (content.actions.iter().flat_map(|action| action.all_effects()))
            .chain(outcomes.flat_map(|outcome| content.effects_of(outcome)))
            .chain(setup.side_effects().into_iter().map(|(_, effect)| effect))
            .collect();
        let timed = effects.iter().filter_map(|effect| {
            if let Effect::Status(status, _) = *effect { Some(status) } else { None }
        });
        let auras = content.statuses.iter().filter_map(|status| Some(status.aura?.status));
        let of_terrain = content.terrain.iter().filter_map(|kind| Some(kind.inflicts?.0));
        let phases = content.sheets.iter().flat_map(|sheet| &sheet.phases);
        let mut lasting =
            auras.clone().chain(phases.flat_map(|phase| phase.traits.iter().copied()));
        Self {
            passage: timed.chain(auras).chain(of_terrain).any(|status| carries(content, status)),
            funds: effects.iter().any(|effect| matches!(effect, Effect::Gain(_)))
                || lasting.any(|status| content[status].focus > 0 || content[status].timeslots > 0),
        }
    }

    /// Whether `unit` may come to fly or teleport over what can't be walked on.
    pub fn lets_cross(&self, battle: &Battle, unit: &Unit) -> bool {
        let (content, sheet) = (battle.content(), battle.sheet(unit));
        let timed = unit.statuses.iter().map(|active| active.status);
        let mut statuses = content.lasting_statuses(sheet, sheet.phases.last()).chain(timed);
        self.passage
            || statuses.any(|status| carries(content, status))
            || sheet.every_action().iter().any(|&id| content[id].moves == Some(Approach::Teleport))
    }
}

fn carries(content: &Content, status: StatusId) -> bool {
    let mut actions = content.actions_through(status);
    content[status].flying || actions.any(|id| content[id].moves == Some(Approach::Teleport))
}
