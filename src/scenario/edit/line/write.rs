//! Writing an action as a line.

use super::{Bearer, action::only_helps};
use crate::{
    content::{self, Approach, Flux, Side, Targets, Who},
    scenario::format::{Action, Area, Condition, CostDie, Effect},
};

fn die(die: CostDie) -> &'static str {
    die.flux().map_or("Any", Flux::name)
}

fn dice(dice: &[CostDie]) -> String {
    dice.iter().copied().map(die).collect::<Vec<_>>().join(" ")
}

fn counted(number: i64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn reach(action: &Action) -> String {
    let range = action.range;
    let targets = match action.targets {
        Targets::Foe if only_helps(action) => "foe ",
        Targets::Foe => "",
        Targets::Ally => "ally ",
        Targets::Own if range == 1 && action.moves.is_none() && !is_directed(action) => {
            return "self".to_owned();
        }
        Targets::Own => "self ",
        Targets::Hex => "hex ",
    };
    let way = match (action.area, action.moves) {
        (Some(Area::Line), _) => "line ",
        (Some(Area::Cone), _) => "cone ",
        (_, Some(Approach::Charge)) => "charge ",
        (_, Some(Approach::Teleport)) => "teleport ",
        _ if range == 1 && targets.is_empty() => return "adjacent".to_owned(),
        _ => "",
    };
    format!("{targets}{way}{range} m")
}

fn is_directed(action: &Action) -> bool {
    matches!(action.area, Some(Area::Line | Area::Cone))
}

pub fn action(action: &Action, bearer: &Bearer) -> String {
    let radius = if let Some(Area::Burst(radius)) = action.area { Some(radius) } else { None };
    let heading = [
        (!action.cost.is_empty()).then(|| format!("cost {}", dice(&action.cost))),
        (action.timeslots != 0).then(|| counted(action.timeslots, "timeslot")),
        Some(reach(action)),
        radius.map(|radius| format!("burst {radius} m")),
        action.touches.map(|side| match side {
            Side::Foes => "foes only".to_owned(),
            Side::Allies => "allies only".to_owned(),
        }),
        action.chain.map(|(jumps, metres)| format!("chain {jumps} within {metres} m")),
        action.automatic.then(|| "automatic".to_owned()),
        action.attribute.clone().or(bearer.attribute.as_ref().map(|_| "plain roll".to_owned())),
        (action.cooldown != 0).then(|| format!("cooldown {}", action.cooldown)),
        action.uses.map(|uses| counted(uses, "use")),
        (action.potential != 0).then(|| format!("recipe {}", action.potential)),
    ];
    let mut parts: Vec<_> = heading.into_iter().flatten().collect();
    parts.extend(action.delays.iter().map(|step| format!("delay {}", dice(step))));
    parts.extend(action.hit_table.iter().map(|(number, row)| format!("{number}: {}", list(row))));
    parts.extend(action.extra.iter().map(|(most, added)| format!("extra {most}: {}", list(added))));
    parts.extend((!action.user.is_empty()).then(|| format!("user: {}", list(&action.user))));
    parts.join(", ")
}

fn list(effects: &[Effect]) -> String {
    let each: Vec<_> = effects.iter().map(effect).collect();
    if each.is_empty() { "nothing".to_owned() } else { each.join(", ") }
}

fn effect(effect: &Effect) -> String {
    match effect {
        Effect::Damage(dice, kind) => format!("{} {}", dice.0, content::DamageKind::from(*kind)),
        Effect::Heal(dice) => format!("heal {}", dice.0),
        Effect::Status(status, turns) => format!("{status} {turns}"),
        Effect::Push(metres) => format!("push {metres} m"),
        Effect::Pull(metres) => format!("pull {metres} m"),
        Effect::Terrain(to) => format!("leave {to}"),
        Effect::Replace(from, to) => format!("{from} to {to}"),
        Effect::Summon(sheet) => format!("summon {sheet}"),
        Effect::Note(words) => format!("\"{words}\""),
        Effect::Cure(status) => format!("cure {status}"),
        Effect::Expose(flux) => format!("{flux} on the ground"),
        Effect::Reveal => "reveal".to_owned(),
        Effect::If(test, held) => match held.as_slice() {
            [] | [Effect::If(..)] | [_, _, ..] => {
                format!("({}) if {}", list(held), condition(test))
            }
            [_] => format!("{} if {}", list(held), condition(test)),
        },
        Effect::Save(attribute, difficulty, failed, passed) => {
            let passed = if passed.is_empty() {
                String::new()
            } else {
                format!("; passed: {}", list(passed))
            };
            format!("{attribute} save {difficulty} (failed: {}{passed})", list(failed))
        }
        Effect::Drain(share) => format!("drain {}", share.0),
        Effect::Shield(dice) => format!("shield {}", dice.0),
        Effect::Sap(number) => format!("sap {number}"),
        Effect::Gain(gained) => format!("gain {}", die(*gained)),
        // No action may have these, so no line does.
        Effect::Surrender | Effect::Leap | Effect::Equip | Effect::EndTurn => String::new(),
    }
}

fn condition(test: &Condition) -> String {
    let name = |who: &Who| if *who == Who::Actor { "user" } else { "target" };
    let inner = |test: &Condition| match test {
        Condition::All(_) => format!("({})", condition(test)),
        _ => condition(test),
    };
    match test {
        Condition::Has(who, status) => format!("{} has {status}", name(who)),
        Condition::Below(who, share) => format!("{} is below {} HP", name(who), share.0),
        Condition::Took(who, kind) => {
            format!("{} took {}", name(who), content::DamageKind::from(*kind))
        }
        Condition::AlliesBeside(1) => "1 ally beside".to_owned(),
        Condition::AlliesBeside(allies) => format!("{allies} allies beside"),
        Condition::Chance(share) => format!("chance {}", share.0),
        Condition::Not(opposite) => format!("not {}", inner(opposite)),
        Condition::All(several) => several.iter().map(inner).collect::<Vec<_>>().join(" and "),
    }
}
