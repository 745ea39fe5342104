//! Actions, statuses and sheets that can't do what they seem to be for.

use std::collections::HashMap;

use crate::{
    content::{Action, Content, DiceId, Effect, Leaning, Phase, Sheet, Side, Targets},
    scenario::{
        format::{self, Document},
        names::is_unprintable,
        problem::{KeyPath, Problem},
        resolve::Origins,
    },
};

pub fn find(content: &Content, document: &Document, origins: &Origins) -> Vec<Problem> {
    let paths = |lists| origins.paths(lists);
    let mut found = Vec::new();
    let mut add = |path: KeyPath, cause: Option<String>| {
        found.extend(cause.map(|cause| Problem { path, cause }));
    };
    for (action, path) in content.actions.iter().zip(paths(&["actions"])) {
        add(path.field("targets"), aimed_at_the_wrong_side(content, action));
        add(path.field("delays"), cut_concord(action, document, path));
        add(path.field("hit_table"), negative_effect(content, &action.name, action.all_effects()));
    }
    for (intent, path) in content.intents.iter().zip(paths(&["intents", "items"])) {
        let effects = intent.outcomes().flat_map(|outcome| content.effects_of(outcome));
        add(path.clone(), negative_effect(content, &intent.name, effects));
    }
    let statuses = content.statuses.iter().map(|status| (&status.name, status.damage));
    let terrain = content.terrain.iter().map(|terrain| (&terrain.name, terrain.damage));
    let hazards =
        statuses.zip(paths(&["statuses"])).chain(terrain.zip(paths(&["terrain", "props"])));
    for ((name, damage), path) in hazards {
        let effects = damage.into_iter().map(Effect::Damage);
        add(path.field("damage"), negative_effect(content, name, effects));
    }
    for (sheet, path) in content.sheets.iter().zip(paths(&["sheets"])) {
        let Some((_, index)) = path.entry() else { continue };
        if let Some((phase, cause)) = disarming_phase(content, sheet, &document.sheets.0[index].1) {
            add(path.field("phases").index(phase).field("actions"), Some(cause));
        }
        let is_garbled = sheet.picture.as_ref().is_some_and(|file| file.contains(is_unprintable));
        let cause = || {
            format!(
                "the picture of \"{}\" has a backslash that was read as an escape; write the \
                 path with /",
                sheet.name
            )
        };
        add(path.field("picture"), is_garbled.then(cause));
    }
    found
}

fn cut_concord(action: &Action, document: &Document, path: &KeyPath) -> Option<String> {
    let written = &document.actions.0[path.entry()?.1].1;
    let played = action.delays.len();
    (written.delays.len() > played)
        .then(|| format!("only the first {played} delays of \"{}\" are played", action.name))
}

pub fn negative_effect(
    content: &Content,
    name: &str,
    mut effects: impl Iterator<Item = Effect>,
) -> Option<String> {
    let is_negative = |&dice: &DiceId| content[dice].highest() <= 0 && content[dice].lowest() < 0;
    effects.find_map(|effect| {
        let (dice, what, mistake) = match effect.damage() {
            Some(damage) => (damage.dice, "damage", "heal"),
            None => (effect.healing()?, "healing", "harm"),
        };
        is_negative(&dice).then(|| {
            format!(
                "the {what} of \"{name}\" is {}, which counts as 0: negative {what} doesn't \
                 {mistake}",
                content[dice]
            )
        })
    })
}

/// Harm to one ally may be the price of a gift, but harm to an area of them is meant for foes.
fn aimed_at_the_wrong_side(content: &Content, action: &Action) -> Option<String> {
    let Action { name, targets, .. } = action;
    let leanings = || {
        action
            .all_effects()
            .filter(|effect| !effect.branches())
            .map(|effect| content.leaning(effect))
    };
    let only = |wanted| leanings().next().is_some() && leanings().all(|found| found == wanted);
    let is_gift = |effect| {
        content.leaning(effect) == Leaning::Helps
            || matches!(effect, Effect::Cure(_) | Effect::Summon(_))
            || matches!(effect, Effect::Status(status, _) if !content[status].is_harmful())
    };
    let harms_allies = leanings().any(|found| found == Leaning::Harms)
        && (!action.all_effects().any(is_gift)
            || (action.area.is_some() && action.all_effects().any(|one| one.damage().is_some())));
    if action.touches == Some(Side::Allies) && harms_allies {
        Some(format!("\"{name}\" can harm only allies, as it has touches: Allies"))
    } else if action.is_friendly() && harms_allies {
        let fix = match action.area {
            Some(_) => "with targets: Foe or Hex, an area touches everybody in it",
            None => "an attack needs targets: Foe",
        };
        Some(format!(
            "\"{name}\" can harm only allies, as targets: {targets:?} never touches a foe; {fix}"
        ))
    } else if *targets == Targets::Foe && action.area.is_none() && only(Leaning::Helps) {
        let verb = if action.heals() { "heal" } else { "help" };
        Some(format!("\"{name}\" can {verb} only foes; give it targets: Ally or targets: Own"))
    } else {
        None
    }
}

/// The first phase that takes away every attack, by its index as written.
fn disarming_phase(
    content: &Content,
    sheet: &Sheet,
    written: &format::Sheet,
) -> Option<(usize, String)> {
    let can_attack = |phase: Option<&Phase>| {
        let granted = content.lasting_statuses(sheet, phase).flat_map(|id| &content[id].grants);
        let own = phase.map_or(&sheet.actions, |phase| &phase.actions);
        own.iter().chain(granted).any(|&id| content[id].is_attack())
    };
    let earlier = [None].into_iter().chain(sheet.phases.iter().map(Some));
    let (phase, _) = (sheet.phases.iter().zip(earlier))
        .find(|&(phase, before)| can_attack(before) && !can_attack(Some(phase)))?;
    let index = written
        .phases
        .iter()
        .position(|other| other.actions.is_some() && other.below.0.parse() == Ok(phase.below))?;
    let cause = format!(
        "\"{}\" has no attack in the phase \"{}\": a phase's actions replace the earlier ones, so \
         list those that it keeps too, or use adds",
        sheet.name, phase.name
    );
    Some((index, cause))
}

pub fn unused(origins: &Origins) -> impl Iterator<Item = Problem> {
    let kinds = HashMap::from([
        ("sheets", "sheet"),
        ("actions", "action"),
        ("gear", "gear"),
        ("items", "item"),
        ("statuses", "status"),
    ]);
    origins.idle.iter().filter_map(move |(path, name)| {
        let kind = kinds.get(path.entry()?.0)?;
        let cause = format!("the {kind} \"{name}\" is not used in this battle");
        Some(Problem { path: path.clone(), cause })
    })
}
