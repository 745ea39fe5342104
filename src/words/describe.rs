//! Short descriptions of content, made from its numbers so that they can't go stale.

use std::cmp::Ordering;

use super::{count, homebrew, list, signed};
use crate::{
    battle::{Battle, Cause, Ending, Outcome, Source, Sum, Unit},
    board::{Cover, Place},
    content::{
        Action, Approach, Area, Aura, Bend, Content, CritRule, Fraction, FumbleRule, Gear,
        Objective, Row, Rules, Side, Status, Targets, TeamId, Terrain,
    },
};

pub use super::{
    effects::{damage, effect, effects},
    homebrew::{action_rules, happening, moment, phase, success, trigger, trigger_name},
    sentence,
};

pub fn row(content: &Content, row: &Row) -> String {
    list(effects(content, &row.effects), "nothing")
}

/// "adjacent", "6 m · burst 1 m", "cone 3 m".
pub fn reach(action: &Action) -> String {
    let range = match (action.area, action.targets, action.range) {
        (Some(Area::Line), _, metres) => format!("line {metres} m"),
        (Some(Area::Cone), _, metres) => format!("cone {metres} m"),
        (_, Targets::Own, _) | (_, _, 0) => "self".to_owned(),
        (_, Targets::Ally, metres) => format!("ally {metres} m"),
        (_, _, 1) => "adjacent".to_owned(),
        (_, _, metres) => format!("{metres} m"),
    };
    let range = match action.moves {
        Some(Approach::Charge) => format!("charge {} m", action.range),
        Some(Approach::Teleport) => format!("teleport {} m", action.range),
        None => range,
    };
    match (action.area, action.chain) {
        (Some(Area::Burst(metres)), _) => format!("{range} · burst {metres} m"),
        (_, Some(chain)) => format!("{range} · chain {}", chain.times),
        _ => range,
    }
}

/// What holds an action back besides its price.
pub fn limits(action: &Action) -> impl Iterator<Item = String> {
    [
        (action.potential > 0).then(|| format!("recipe of Potential {}", action.potential)),
        (action.cooldown > 0).then(|| format!("cooldown {}", action.cooldown)),
        action.uses.map(|uses| count(uses, "use", "uses")),
    ]
    .into_iter()
    .flatten()
}

fn modifiers<const N: usize>(numbers: [(&str, i32); N]) -> impl Iterator<Item = String> {
    let given = numbers.into_iter().filter(|&(_, value)| value != 0);
    given.map(|(name, value)| format!("{name} {}", signed(value).replace(' ', "")))
}

pub fn status(content: &Content, status: &Status) -> String {
    status_with(content, status, status.aura)
}

fn aura(content: &Content, Aura { side, radius, status }: Aura) -> String {
    let side = if side == Side::Allies { "allies" } else { "foes" };
    // An aura's status gives no aura itself.
    let what = status_with(content, &content[status], None);
    format!("{side} in sight within {radius} m have {} ({what})", content[status].name)
}

/// A list of what it does at all times, and then a sentence for each trigger.
fn status_with(content: &Content, status: &Status, aura: Option<Aura>) -> String {
    let numbers = modifiers([
        ("Speed", status.speed),
        ("Focus", status.focus),
        ("timeslots", status.timeslots),
        ("Defense", status.defense),
        ("Evade", status.evade),
        ("Situation", status.situation),
        ("Situation against anyone but its giver", status.situation_against_others),
    ]);
    let phrases = [
        status
            .damage
            .map(|hurt| format!("{} damage at the start of each turn", damage(content, hurt))),
        status.immobile.then(|| "can't move or buy Speed".to_owned()),
        status.halves_speed.then(|| "half Speed".to_owned()),
        status.ends_on_evade.then(|| "until it has evaded once".to_owned()),
    ];
    let phrases = numbers
        .chain(phrases.into_iter().flatten())
        .chain(homebrew::qualities(content, status))
        .chain(aura.map(|aura| self::aura(content, aura)));
    let lasting = Some(list(phrases, "")).filter(|words| !words.is_empty());
    let triggers = status.triggers.iter().map(|each| trigger(content, each));
    let sentences: Vec<_> = lasting.into_iter().chain(triggers).collect();
    if sentences.is_empty() { "no effect on the numbers".to_owned() } else { sentences.join(". ") }
}

pub fn gear(content: &Content, gear: &Gear) -> String {
    let numbers = modifiers([
        ("Defense", gear.defense),
        ("Evade", gear.evade),
        ("Situation", gear.situation),
    ]);
    let armour = gear.flux.map(|flux| format!("{flux} armour"));
    let statuses = (gear.statuses.iter().map(|&id| &content[id]))
        .map(|given| format!("gives {} ({})", given.name, status(content, given)));
    list(numbers.chain(armour).chain(statuses), "no effect on the numbers")
}

pub fn terrain(content: &Content, terrain: &Terrain) -> String {
    let ground = terrain.ground;
    let phrases = [
        Some(
            ground
                .cost
                .map_or("can't be entered".to_owned(), |cost| format!("{cost} Speed to enter")),
        ),
        ground.blocks_sight.then(|| "blocks sight".to_owned()),
        (ground.cover == Cover::Inside).then(|| "cover for who stands in it".to_owned()),
        (ground.cover == Cover::Behind).then(|| "cover for who stands behind it".to_owned()),
        match terrain.situation {
            0 => None,
            above @ 1.. => {
                Some(format!("high ground (Situation +{above} against targets on level ground)"))
            }
            below => {
                Some(format!("low ground (Situation +{} for attackers on level ground)", -below))
            }
        },
        terrain.chains.then(|| "all that touches goes up at once".to_owned()),
        terrain.spreads.map(|flux| format!("spreads {flux} each round")),
        terrain.fades.map(|to| format!("dies down to {}", content[to].name)),
        terrain.conducts.first().map(|flux| format!("carries {flux}")),
        terrain.fall.then(|| "who is pushed in is gone for good".to_owned()),
        terrain
            .damage
            .map(|hurt| format!("{} on entering or starting a turn", damage(content, hurt))),
        terrain.inflicts.map(|(status, turns)| format!("gives {} {turns}", content[status].name)),
    ];
    let ends = terrain.ends.iter().map(|&status| format!("ends {}", content[status].name));
    let reacts =
        terrain.reacts.iter().map(|&(flux, to)| format!("{flux} turns it to {}", content[to].name));
    let breaks = terrain.breakable.as_ref().map(|prop| homebrew::breakable(content, prop));
    list(phrases.into_iter().flatten().chain(ends).chain(reacts).chain(breaks), "")
}

pub fn bend(bend: Bend) -> String {
    match bend {
        Bend::Forced { flux, dice } => {
            format!("{} fixed to {flux}", count(dice, "Focus die is", "Focus dice are"))
        }
        Bend::Rerolled { flux, every: 1 } => format!("{flux} dice are rolled again"),
        Bend::Rerolled { flux, every } => format!("one {flux} die in {every} is rolled again"),
        Bend::Converting { from, to } => format!("{from} dice turn to {to}"),
    }
}

/// What a modifier is called.
pub fn source(content: &Content, source: Source) -> String {
    match source {
        Source::Sheet => "own".to_owned(),
        Source::Gear(gear) => content[gear].name.clone(),
        Source::Status(status) => content[status].name.clone(),
        Source::Cover(terrain) => format!("cover ({})", content[terrain].name),
        Source::HighGround => "high ground".to_owned(),
        Source::Flanking => "flanking".to_owned(),
        Source::Intent => "Difficulty".to_owned(),
        Source::Stretch => "a stretch".to_owned(),
        Source::RepeatedTrick => "seen before".to_owned(),
        Source::ExtraDice => "extra dice".to_owned(),
        Source::Gm => "from the GM".to_owned(),
        Source::Cap => "over the limit".to_owned(),
    }
}

/// Each part as " + 2 Inspired", to follow other terms.
pub fn terms(content: &Content, sum: &Sum) -> String {
    let term = |part: &crate::battle::Modifier| {
        format!(" {} {}", signed(part.value), source(content, part.source))
    };
    sum.parts().iter().map(term).collect()
}

/// How the Flux Table's factor is announced, unless it is 1.
pub fn effectiveness(factor: Fraction) -> Option<&'static str> {
    match factor.against_one() {
        Ordering::Greater => Some("very effective"),
        Ordering::Less if factor.numerator == 0 => Some("no effect"),
        Ordering::Less => Some("resisted"),
        Ordering::Equal => None,
    }
}

/// What a Crit does, and what a Fumble does.
pub fn crit_and_fumble(rules: &Rules) -> (&'static str, &'static str) {
    let crit = match rules.crit {
        CritRule::IgnoreDefense => "every row, no Defense",
        CritRule::Double => "every row, double damage",
        CritRule::Maximum => "every row, top damage, no Defense",
        CritRule::Plain => "every row",
    };
    let fumble = match rules.fumble {
        FumbleRule::EndTurn => "ends this unit's turn",
        FumbleRule::Stumble => "costs half the dice or timeslots left",
        FumbleRule::Plain => "a miss",
    };
    (crit, fumble)
}

pub fn team(battle: &Battle, team: TeamId) -> String {
    let parties = battle.setup().parties.iter().filter(|party| party.team == team);
    parties.map(|party| party.name.as_str()).collect::<Vec<_>>().join(" and ")
}

pub fn objective(battle: &Battle, objective: &Objective) -> String {
    match objective {
        Objective::Defeat(unit) => format!("defeat {}", battle.name(*unit)),
        Objective::Protect(unit) => format!("keep {} standing", battle.name(*unit)),
        Objective::Reach(places) if places.len() == 1 => {
            format!("reach {}", Place::from(places[0]))
        }
        Objective::Reach(_) => "reach a flag".to_owned(),
        Objective::HoldOut(round) => format!("hold out to the end of round {round}"),
    }
}

/// All that `team` is fighting for, as one sentence.
pub fn goal(battle: &Battle, team: TeamId) -> String {
    let (duties, ways): (Vec<_>, Vec<_>) =
        battle.setup().objectives_of(team).partition(|each| matches!(each, Objective::Protect(_)));
    let ways: Vec<_> = ways.into_iter().map(|way| objective(battle, way)).collect();
    let win = if ways.is_empty() { "defeat every foe".to_owned() } else { ways.join(", or ") };
    let duties: String =
        duties.into_iter().map(|duty| format!(", and {}", objective(battle, duty))).collect();
    sentence(&format!("{win}{duties}"))
}

/// The name of what dealt damage or healed, without whose it is.
pub fn cause(battle: &Battle, cause: Cause) -> String {
    let content = battle.content();
    match cause {
        Cause::Action(_, action) | Cause::Reaction(_, action) => content[action].name.clone(),
        Cause::Terrain(terrain) | Cause::Prop(terrain) => content[terrain].name.clone(),
        Cause::Status(status) => content[status].name.clone(),
        Cause::Deed(_) => "a deed".to_owned(),
        Cause::Trigger(_, trigger) => trigger_name(content, trigger).to_string(),
        Cause::Phase(unit, phase) => {
            battle.sheet(battle.unit(unit)).phases[usize::from(phase)].name.clone()
        }
        Cause::Happening(id) => battle.setup().happening(id).name.clone(),
    }
}

pub fn outcome(battle: &Battle, outcome: Outcome) -> String {
    let why = match outcome.ending {
        Ending::LastStanding => {
            let lost_ward =
                battle.setup().objectives.iter().find_map(|(_, objective)| match *objective {
                    Objective::Protect(ward) if battle.unit(ward).hp == 0 => Some(ward),
                    _ => None,
                });
            lost_ward.map_or("no foe is left in the fight".to_owned(), |ward| {
                format!("{} has fallen", battle.name(ward))
            })
        }
        Ending::Objective(index) => match battle.setup().objectives[index].1 {
            Objective::Defeat(unit) => format!("{} is defeated", battle.name(unit)),
            Objective::Protect(unit) => format!("{} still stands", battle.name(unit)),
            Objective::Reach(_) => "the goal is reached".to_owned(),
            Objective::HoldOut(_) => "they have held out".to_owned(),
        },
        Ending::RivalObjectives => "rivals met their objectives at once".to_owned(),
        Ending::NobodyLeft => "nobody is left in the fight".to_owned(),
        Ending::Stalemate => "nobody can reach a foe".to_owned(),
        Ending::Happening(id) => battle.setup().happening(id).name.clone(),
        Ending::Decreed => "the GM has called it".to_owned(),
        Ending::RoundLimit => "the round limit has come".to_owned(),
    };
    let who = outcome
        .winner
        .map_or("A draw".to_owned(), |winner| format!("Victory for {}", team(battle, winner)));
    match battle.round() {
        0 => format!("{who} without a fight: {why}"),
        round => format!("{who} in round {round}: {why}"),
    }
}

/// A unit's HP as far as the audience knows it.
pub struct Health {
    pub share: f32,
    /// `None` where they are known only roughly.
    pub exact: Option<u32>,
    pub label: String,
}

pub fn knows_hp(view: &Battle, unit: &Unit) -> bool {
    !view.sheet(unit).name.ends_with(STAND_IN_MARK)
}

pub fn health(view: &Battle, unit: &Unit) -> Health {
    let full = view.sheet(unit).hp;
    let share = unit.hp as f32 / full as f32;
    let (share, label) = match share {
        _ if unit.hp == 0 => (0.0, "down"),
        _ if knows_hp(view, unit) => {
            return Health { share, exact: Some(unit.hp), label: format!("{} / {full}", unit.hp) };
        }
        ..=0.25 => (0.25, "failing"),
        ..=0.5 => (0.5, "badly hurt"),
        ..1.0 => (0.75, "hurt"),
        _ => (1.0, "unhurt"),
    };
    Health { share, exact: None, label: label.to_owned() }
}

/// How far a battle has come.
pub fn progress(battle: &Battle) -> String {
    match (battle.outcome(), battle.active_party()) {
        (Some(end), _) => outcome(battle, end),
        (None, _) if battle.is_roaming() => "Free play".to_owned(),
        (None, Some(party)) => {
            format!("Round {}, {} to play", battle.round(), battle.setup().party(party).name)
        }
        (None, None) => format!("Round {}", battle.round().max(1)),
    }
}

/// Ends the name of a sheet that stands in for one that its audience doesn't know in full. Its HP
/// are steps of health.
pub const STAND_IN_MARK: &str = " (?)";
