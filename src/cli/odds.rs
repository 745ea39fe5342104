//! `fluxhex odds`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{
    args::AttackArgs,
    output::{Failure, Output, histogram, percent},
};
use crate::{
    battle::{Battle, Strike, Unit},
    board::distance,
    content::{ActionId, Targets},
    scenario::find_name,
    words::{count, rolls::Told},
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
}

pub fn attack(args: &AttackArgs, out: &mut Output) -> Result<(), Failure> {
    let battle = Battle::new(args.scenario.load()?.setup);
    let user = unit_named(&battle, "--attacker", &args.attacker)?;
    let target = unit_named(&battle, "--target", &args.target)?;
    let id = action_named(&battle, user, &args.action)?;
    let action = &battle.content()[id];
    let strike = Strike {
        user: user.id,
        from: user.hex,
        action: id,
        aim: battle.aim_at(id, user.hex, target),
    };
    let odds = battle
        .target_odds(strike, target)
        .map_err(|error| Failure::Input(format!("{}: {error}", action.name)))?;
    let report = AttackOdds {
        hit: odds.hit,
        knockout: odds.knockout,
        mean_damage: odds.damage.mean(),
        damage: odds.damage.iter().collect(),
        distance: distance(user.hex, target.hex),
        in_range: match action.targets {
            Targets::Own if !action.is_directed() => battle
                .in_shape(Strike { aim: battle.aim_at(id, user.hex, user), ..strike }, target.hex),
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
    let (evade, defense) = (
        if action.is_friendly() { 0 } else { odds.guard.evade.total() },
        odds.guard.defense.total(),
    );
    out.line(format!(
        "{}, against Evade {evade} and Defense {defense}",
        Told::of_hit(&battle, strike).procedure()
    ))?;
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

/// One of the unit's actions, in any of its phases.
fn action_named(battle: &Battle, user: &Unit, name: &str) -> Result<ActionId, Failure> {
    let ids = battle.sheet(user).every_action();
    let names = ids.iter().map(|&id| battle.content()[id].name.as_str());
    let missing = |hint| {
        Failure::Input(format!("--action: {} has no action \"{name}\"{hint}", battle.name(user.id)))
    };
    Ok(ids[find_name(name, names).map_err(missing)?])
}
