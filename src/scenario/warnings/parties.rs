//! Units that can't take part, and objectives that make no sense.

use std::collections::HashSet;

use super::{homebrew::Gifts, ways::Ways};
use crate::{
    battle::{Battle, Unit},
    content::{Action, Cost, FluxPool, Objective, Setup, Turn},
    scenario::{
        format::{Document, Party},
        problem::{KeyPath, Problem},
    },
};

pub fn find(battle: &Battle, document: &Document) -> Vec<Problem> {
    let setup = battle.setup();
    let mut found = Vec::new();
    let gifts = Gifts::of(setup);
    let mut ways = Ways::new(battle, &gifts);
    let mut seen_sheets = HashSet::new();
    let units = paths(document, "units", |party| party.units.len());
    for ((unit, placement), path) in battle.units().iter().zip(&setup.placements).zip(units) {
        let name = &placement.name;
        if seen_sheets.insert(unit.sheet) {
            for id in battle.sheet(unit).every_action() {
                let action = &battle.content()[id];
                found.extend(unaffordable(battle, unit, action, &gifts).map(|reason| Problem {
                    path: path.field("sheet"),
                    cause: format!("\"{name}\" can never use \"{}\": {reason}", action.name),
                }));
            }
        }
        found.extend(placement.arrives.and_then(|round| {
            let cause = format!(
                "\"{name}\" never arrives: it is due in round {round}, but {}",
                ends_before(setup, round)?
            );
            Some(Problem { path: path.field("arrives"), cause })
        }));
        found.extend(ways.check_unit(unit, &path));
    }
    let objectives = paths(document, "objectives", |party| party.objectives.len());
    for ((team, objective), path) in setup.objectives.iter().zip(objectives) {
        match objective {
            Objective::Defeat(id) if battle.team(battle.unit(*id)) == *team => {
                let cause = format!(
                    "this objective is to defeat \"{}\", who is on the same team, so the team \
                     wins by losing them; name a foe, or use Protect",
                    battle.name(*id)
                );
                found.push(Problem { path, cause });
            }
            Objective::Reach(places) => found.extend(ways.check_goal(*team, places, &path)),
            Objective::Defeat(_) | Objective::Protect(_) | Objective::HoldOut(_) => {}
        }
    }
    found
}

/// The path of each item of every party's `list`, in the order that a setup has them.
fn paths(
    document: &Document,
    list: &'static str,
    length: fn(&Party) -> usize,
) -> impl Iterator<Item = KeyPath> {
    document.parties.iter().enumerate().flat_map(move |(index, party)| {
        let path = KeyPath::root("parties").index(index).field(list);
        (0..length(party)).map(move |item| path.index(item))
    })
}

/// Why no battle lasts until `round`, if none does.
fn ends_before(setup: &Setup, round: u32) -> Option<String> {
    let limit = setup.rules.round_limit;
    if round > limit {
        return Some(format!(
            "the round limit is {limit}. Its team can't be beaten while it is awaited, so battles \
             end in draws"
        ));
    }
    // Among more teams, the one that holds out may be beaten while the others fight on.
    let held = setup.objectives.iter().filter_map(|(_, objective)| match *objective {
        Objective::HoldOut(last) if last < round && setup.teams().count() == 2 => Some(last),
        _ => None,
    });
    held.min().map(|last| format!("HoldOut({last}) ends the battle before that"))
}

fn unaffordable(battle: &Battle, unit: &Unit, action: &Action, gifts: &Gifts) -> Option<String> {
    let (sheet, mut rested) = (battle.sheet(unit), unit.clone());
    rested.statuses.clear();
    if action.potential > sheet.potential {
        return Some(format!(
            "it needs Potential {}, and they have {}",
            action.potential, sheet.potential
        ));
    }
    if gifts.funds {
        return None;
    }
    if let Turn::Timeslots(now) = battle.allowance(&rested) {
        let later = sheet
            .phases
            .iter()
            .map(|phase| phase.turn.funds().saturating_add_signed(battle.rules().timeslot_bonus));
        let most = later.fold(now, u32::max);
        return (action.timeslots > most)
            .then(|| format!("its timeslots are {}, and they have {most}", action.timeslots));
    }
    let most = battle.focus(&rested) + battle.storage(&rested);
    let mut steps = [&action.cost].into_iter().chain(&action.delays);
    if let Some(step) = steps.clone().find(|step| step.total() > most) {
        return Some(format!(
            "its cost in dice is {}, and Focus and storage come to {most}",
            step.total()
        ));
    }
    let is_same_everywhere =
        battle.setup().environment.iter().all(|place| place.centres.is_empty());
    let never_comes = |&flux: &_| {
        battle.chance_to_afford(
            &rested,
            FluxPool::EMPTY,
            Cost { typed: FluxPool::from(flux), any: 0 },
        ) == 0.0
    };
    let lacking = steps
        .find_map(|step| step.typed.types().find(never_comes))
        .filter(|_| is_same_everywhere)?;
    Some(format!("their Focus never gives {lacking} here"))
}
