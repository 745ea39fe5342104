//! The changes and the values that the Pick menus offer, as flags.

use super::Scope;
use crate::{
    content::Setup,
    dice::System,
    scenario::{SWITCHES, Values, default_rules},
};

fn setup(scope: &Scope) -> Option<&Setup> {
    match scope {
        Scope::One { written, .. } => Some(&written.setup),
        Scope::BuiltIn | Scope::Folder(_) => None,
    }
}

pub fn changes(scope: &Scope) -> Vec<String> {
    let relative =
        ["heroes.*.speed+=1", "heroes.*.focus+=1", "enemies.*.hp*=1.25", "enemies.*.evade=0"];
    let rules =
        setup(scope).map_or_else(|| default_rules(System::default()), |it| it.rules.clone());
    let switches = SWITCHES.iter().flat_map(|switch| {
        let now = (switch.value)(&rules);
        let values: Vec<String> = match &switch.values {
            Values::Keywords(words) => words.iter().map(|&word| word.to_owned()).collect(),
            Values::Numbers(range) => {
                let near = now.parse().into_iter().flat_map(|now: i64| [now - 1, now + 1]);
                near.filter(|one| range.contains(one)).map(|one| one.to_string()).collect()
            }
            Values::Share => ["0", "¼", "½"].map(str::to_owned).into(),
        };
        let others = values.into_iter().filter(move |value| *value != now);
        others.map(|value| format!("rules.{}={value}", switch.key))
    });
    relative.map(str::to_owned).into_iter().chain(switches).collect()
}

pub fn values(scope: &Scope) -> Vec<String> {
    const MOST_UNITS: usize = 30;
    let usual = [
        "rules.timeslot_bonus=-1..2",
        "rules.storage_share=0..1:0.25",
        "rules.affinity_share=0..1:0.25",
        "rules.cover=0..6",
        "heroes.*.focus+=-2..2",
        "heroes.*.speed+=-1..3",
        "enemies.*.hp*=0.5..1.5:0.25",
        "sheets.*.evade=0..10:2",
    ];
    let mut all: Vec<_> = usual.map(str::to_owned).into();
    all.extend(SWITCHES.iter().filter_map(|switch| match switch.values {
        Values::Keywords(words @ [_, _, _, ..]) => {
            Some(format!("rules.{}={}", switch.key, words.join(",")))
        }
        _ => None,
    }));
    let Scope::One { written, .. } = scope else { return all };
    let setup = &written.setup;
    all.extend(setup.content.sheets.iter().map(|sheet| {
        let hp = sheet.hp;
        format!("sheets.{}.hp={}..{}:{}", sheet.name, hp.div_ceil(2), 3 * hp, hp.div_ceil(4))
    }));
    let draft = written.draft();
    let is_hero = |sheet: &crate::scenario::format::Sheet| {
        matches!(sheet.turn, crate::scenario::format::Turn::Focus(_))
    };
    let heroes = draft.built_in().sheets.0.iter().filter(|(_, sheet)| is_hero(sheet));
    let heroes = heroes.map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(",");
    all.extend(setup.placements.iter().take(MOST_UNITS).map(|placed| {
        match setup.content[placed.sheet].is_hero() {
            true => format!("parties.*.units.{}.sheet={heroes}", placed.name),
            false => format!("parties.*.units.{}.count=1..4", placed.name),
        }
    }));
    all
}
