//! `fluxhex odds`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{
    args::AttackArgs,
    output::{Failure, Output, histogram, percent},
};
use crate::{
    battle::{Assumptions, Battle, Plan, Unit},
    board::distance,
    content::{ActionId, Targets},
    scenario::find_name,
    words::{count, describe, rolls::Told},
};

#[derive(Serialize)]
struct AttackOdds {
    hit: f64,
    knockout: f64,
    mean_damage: f64,
    damage: BTreeMap<i64, f64>,
    /// In hexes.
    distance: u32,
    in_range: bool,
    in_sight: bool,
    /// If not, the ways that it can go are too many, and some figures come from a sample.
    exact: bool,
    sets_off: Vec<SetOff>,
}

/// A trigger, reaction, phase, prop or event.
#[derive(Serialize)]
struct SetOff {
    unit: Option<String>,
    name: String,
    chance: f64,
}

pub fn attack(args: &AttackArgs, out: &mut Output) -> Result<(), Failure> {
    let battle = Battle::new(args.scenario.load()?.setup);
    let user = unit_named(&battle, "--attacker", &args.attacker)?;
    let target = unit_named(&battle, "--target", &args.target)?;
    let id = action_named(&battle, user, &args.action)?;
    let action = &battle.content()[id];
    let strike = battle.supposed_strike(user, id, target);
    let plan = Plan::Supposed { strike, target: Some(target.id) };
    let forecast =
        battle.forecast(plan, Assumptions { is_patient: true, ..Assumptions::default() });
    let odds = forecast.of(target.id);
    let set_off = forecast.set_off.iter().map(|&(cause, chance)| SetOff {
        unit: cause.dealer().map(|unit| battle.name(unit).into_owned()),
        name: describe::cause(&battle, cause),
        chance,
    });
    let report = AttackOdds {
        hit: odds.hit,
        knockout: odds.knockout,
        mean_damage: odds.damage.mean(),
        damage: odds.damage.iter().collect(),
        distance: distance(user.hex, target.hex),
        exact: forecast.is_exact,
        sets_off: set_off.collect(),
        in_range: match action.targets {
            Targets::Own if !action.is_directed() => battle.in_shape(strike, target.hex),
            _ => battle.in_range(id, user.hex, target.hex),
        },
        in_sight: battle.board().sees(user.hex, target.hex),
    };
    if args.json {
        return out.json(&report);
    }

    let within = |is_in, what| format!("{} {what}", if is_in { "in" } else { "out of" });
    out.line(format!("{}: {} on {}", battle.name(user.id), action.name, battle.name(target.id)))?;
    let gap = count(report.distance, "hex", "hexes");
    out.line(format!(
        "{gap} away, {}, {}",
        within(report.in_range, "range"),
        within(report.in_sight, "sight")
    ))?;
    let guard = battle.guard(target, action.flux());
    let evade = if action.is_friendly() { 0 } else { guard.evade.total() };
    let roll = match action.automatic {
        true => "No hit roll".to_owned(),
        false => Told::of_hit(&battle, battle.after_approach(strike)).procedure(),
    };
    out.line(format!("{roll}, against Evade {evade} and Defense {}", guard.defense.total()))?;
    if !battle.would_touch(strike, target) {
        out.line(format!("{} doesn't touch {}", action.name, battle.name(target.id)))?;
    }
    if !report.exact {
        out.line(format!("Estimated: {} can go too many ways to count them all", action.name))?;
    }
    for SetOff { unit, name, chance } in &report.sets_off {
        let whose = unit.as_ref().map(|unit| format!("{unit}'s ")).unwrap_or_default();
        out.line(format!("Sets off {whose}{name}: {}", percent(*chance).trim()))?;
    }
    out.line("")?;
    out.table(&[
        ["To hit".to_owned(), percent(report.hit)],
        ["To knock out".to_owned(), percent(report.knockout)],
        ["Mean damage".to_owned(), format!("{:6.2}", report.mean_damage)],
    ])?;
    out.line("")?;
    out.table(&histogram("Damage", &odds.damage))
}

fn unit_named<'a>(battle: &'a Battle, flag: &str, name: &str) -> Result<&'a Unit, Failure> {
    let names = battle.setup().placements.iter().map(|unit| unit.name.as_str());
    let missing = |hint| Failure::Input(format!("{flag}: there is no unit \"{name}\"{hint}"));
    Ok(&battle.units()[find_name(name, names).map_err(missing)?])
}

/// One of the unit's actions, in any of its phases or from a status.
fn action_named(battle: &Battle, user: &Unit, name: &str) -> Result<ActionId, Failure> {
    let mut ids = battle.sheet(user).every_action();
    ids.extend(battle.actions(user).iter().filter(|id| !ids.contains(id)).collect::<Vec<_>>());
    let names = ids.iter().map(|&id| battle.content()[id].name.as_str());
    let missing = |hint| {
        Failure::Input(format!("--action: {} has no action \"{name}\"{hint}", battle.name(user.id)))
    };
    Ok(ids[find_name(name, names).map_err(missing)?])
}
