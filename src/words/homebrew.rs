//! Triggers, auras, events and the other homebrew in words.

use super::{
    count,
    effects::{self, Cast, Landing},
    list, sentence,
};
use crate::{
    board::{Hex, Place},
    content::{
        Action, ActionId, Approach, Breakable, Content, Cue, DamageKind, Development, Fraction,
        Happening, Intent, Moment, Phase, Response, Scope, Setup, Side, Status, Targets, Trigger,
        TriggerId, UnitId,
    },
};

const BEARER: &str = "the bearer";

pub fn trigger_name(content: &Content, id: TriggerId) -> &str {
    match id {
        TriggerId::Status(status, _) => &content[status].name,
        TriggerId::Opportunity => "Opportunity attack",
    }
}

/// How a trigger's sentence starts, and what it calls the Target.
pub fn moment(when: Moment) -> (&'static str, &'static str) {
    match when {
        Moment::TurnStarts => ("At the start of its turn", BEARER),
        Moment::TurnEnds => ("At the end of its turn", BEARER),
        Moment::GoesDown => ("On going down", BEARER),
        Moment::Fumbles => ("On a Fumble", BEARER),
        Moment::Hits => ("On hitting", "the target"),
        Moment::Crits => ("On a Crit", "the target"),
        Moment::IsHit => ("When hit", "the attacker"),
        Moment::IsMissed => ("When missed", "the attacker"),
        Moment::DownsFoe => ("On downing a foe", "the fallen foe"),
        Moment::AllyGoesDown => ("When an ally goes down", "the fallen ally"),
        Moment::FoeEnters => ("When a foe steps", "that foe"),
        Moment::FoeLeaves => ("When a foe steps out from", "that foe"),
    }
}

/// What an item or a deed does when it works.
pub fn success(content: &Content, intent: &Intent) -> String {
    let cast = Cast { actor: "the user", target: "the target" };
    effects::outcome(content, &intent.tiers[0], cast, |scope| Landing::of(scope, cast))
}

/// "When hit, within 1 m: the attacker takes 2 Physical".
pub fn trigger(content: &Content, trigger: &Trigger) -> String {
    let (moment, other) = moment(trigger.when);
    let cast = Cast { actor: BEARER, target: other };
    let is_a_step = matches!(trigger.when, Moment::FoeEnters | Moment::FoeLeaves);
    let mut words = moment.to_owned();
    if let Some(metres) = trigger.within {
        words += &format!("{} within {metres} m", if is_a_step { "" } else { "," });
    }
    if let Some(condition) = &trigger.condition {
        words += &format!(", if {}", effects::condition(content, condition, cast));
    }
    words += &match trigger.uses {
        None => String::new(),
        Some(1) => ", once a battle".to_owned(),
        Some(uses) => format!(", {uses} times a battle"),
    };
    let response = match trigger.response {
        Response::Outcome(ref outcome) => {
            effects::outcome(content, outcome, cast, |scope| Landing::of(scope, cast))
        }
        Response::Reaction(action) => {
            format!(
                "may react with {}",
                action.map_or("its cheapest attack", |id| &content[id].name)
            )
        }
    };
    format!("{words}: {response}")
}

/// A status's homebrew but for its triggers and its aura, phrase by phrase.
pub(super) fn qualities(content: &Content, status: &Status) -> impl Iterator<Item = String> {
    let actions = |verb: &str, ids: &[ActionId]| {
        let names: Vec<_> = ids.iter().map(|&id| content[id].name.as_str()).collect();
        (!names.is_empty()).then(|| format!("{verb} {}", names.join(" and ")))
    };
    let resistances = status.resists.iter().map(|&(kind, factor)| resistance(kind, factor));
    let others = [
        status.flying.then(|| "flies".to_owned()),
        actions("can use", &status.grants),
        actions("can't use", &status.forbids),
        (status.stacks > 1).then(|| format!("stacks up to {} times", status.stacks)),
        status.ends_with_giver.then(|| "ends when its giver goes down".to_owned()),
    ];
    resistances.chain(others.into_iter().flatten())
}

fn resistance(kind: DamageKind, factor: Fraction) -> String {
    match factor.numerator {
        0 => format!("takes no {kind} damage"),
        _ => format!("takes {kind} damage × {factor}"),
    }
}

/// What sets an action apart from a plain roll on its Hit Table, sentence by sentence.
pub fn action_rules(content: &Content, action: &Action) -> Vec<String> {
    let on_a_unit = action.targets != Targets::Hex;
    let approach = action.moves.map(|approach| match (approach, on_a_unit) {
        (Approach::Charge, true) => "the user first charges in a straight line up to the target",
        (Approach::Charge, false) => "the user first charges in a straight line onto the hex",
        (Approach::Teleport, true) => "the user first teleports beside the target",
        (Approach::Teleport, false) => "the user first teleports onto the hex",
    });
    let side = action.touches.map(|side| match side {
        Side::Foes => "its area touches only foes",
        Side::Allies => "its area touches only allies",
    });
    let chain = action.chain.map(|chain| {
        let times = if chain.times == 1 {
            "once".to_owned()
        } else {
            format!("up to {} times", chain.times)
        };
        format!(
            "it jumps {times} to the nearest other foe within {} m, on the same roll",
            chain.jump
        )
    });
    let extra = action.extra.as_ref().map(|extra| {
        let effects = list(effects::effects(content, &extra.effects), "nothing");
        format!("each extra die, up to {}, adds: {effects}", extra.most)
    });
    let user = (!action.user.is_empty()).then(|| {
        let cast = Cast::alone("the user");
        let clauses = effects::clauses(content, &action.user, &Landing::on(cast.actor), cast);
        let unless = if action.automatic { "" } else { "unless it is a Fumble, " };
        format!("{unless}{}", clauses.join("; "))
    });
    let automatic = action.automatic.then_some("it takes no roll, and every row applies");
    let fixed = [approach, automatic, side].map(|words| words.map(str::to_owned));
    let all = fixed.into_iter().chain([chain, extra, user]).flatten();
    all.map(|words| sentence(&words) + ".").collect()
}

pub(super) fn breakable(content: &Content, prop: &Breakable) -> String {
    let defense =
        if prop.defense == 0 { String::new() } else { format!(" and Defense {}", prop.defense) };
    let words =
        format!("has {} HP{defense}, and breaks into {}", prop.hp, content[prop.becomes].name);
    if prop.outcome.is_empty() {
        return words;
    }
    let landing = |scope| match scope {
        Scope::Target => Landing::area("there".to_owned()),
        _ => Landing::of(scope, Cast::alone("it")),
    };
    format!(
        "{words}: {}",
        effects::outcome(content, &prop.outcome, Cast::alone("the unit"), landing)
    )
}

/// "Furious below ½ HP, with Undying", and what happens as it begins.
pub fn phase(content: &Content, phase: &Phase) -> String {
    let mut words = format!("{} below {} HP", phase.name, phase.below);
    let traits: Vec<_> = phase.traits.iter().map(|&id| content[id].name.as_str()).collect();
    if !traits.is_empty() {
        words += &format!(", with {}", traits.join(" and "));
    }
    if !phase.outcome.is_empty() {
        let cast = Cast::alone("it");
        let outcome =
            effects::outcome(content, &phase.outcome, cast, |scope| Landing::of(scope, cast));
        words += &format!(". As that begins: {outcome}");
    }
    words
}

/// "(4, 2) and (5, 2)", or the first few of many.
fn places(hexes: &[Hex], joint: &str) -> String {
    const MOST_NAMED: usize = 4;
    let shown = if hexes.len() > MOST_NAMED { MOST_NAMED - 1 } else { hexes.len() };
    let mut names: Vec<_> =
        hexes[..shown].iter().map(|&hex| Place::from(hex).to_string()).collect();
    names.extend((shown < hexes.len()).then(|| format!("{} more hexes", hexes.len() - shown)));
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} {joint} {last}", names.join(", ")) }
}

fn cue(setup: &Setup, cue: &Cue) -> String {
    let name = |unit: UnitId| &setup.placements[unit.index()].name;
    match *cue {
        Cue::Round { first, every: None } => format!("As round {first} starts"),
        Cue::Round { first, every: Some(1) } => {
            format!("As round {first} and each later one starts")
        }
        Cue::Round { first, every: Some(rounds) } => {
            format!("As round {first} starts, and every {} after", count(rounds, "round", "rounds"))
        }
        Cue::GoesDown(unit) => format!("When {} goes down", name(unit)),
        Cue::Surrenders(unit) => format!("When {} surrenders", name(unit)),
        Cue::Below(unit, share) => {
            format!("When {} drops below {} HP", name(unit), effects::level(share))
        }
        Cue::Enters(party, ref hexes) => {
            format!("When one of {} enters {}", setup.party(party).name, places(hexes, "or"))
        }
        Cue::Becomes(hex, terrain) => {
            format!("When {} becomes {}", Place::from(hex), setup.content[terrain].name)
        }
    }
}

fn development(setup: &Setup, development: &Development) -> Vec<String> {
    let content = &setup.content;
    match *development {
        Development::At(ref hexes, ref effects) => {
            let landing = Landing::area(format!("at {}", places(hexes, "and")));
            effects::clauses(content, effects, &landing, Cast::alone("the unit"))
        }
        Development::On(unit, ref effects) => {
            let name = &setup.placements[unit.index()].name;
            effects::clauses(content, effects, &Landing::on(name), Cast::alone(name))
        }
        Development::Arrive(group) => {
            vec![format!("reinforcements are called ({})", setup.groups[usize::from(group.0)])]
        }
        Development::Win(team) => {
            let parties = setup.parties.iter().filter(|party| party.team == team);
            let names: Vec<_> = parties.map(|party| party.name.as_str()).collect();
            vec![format!("victory for {}", names.join(" and "))]
        }
        Development::Draw => vec!["the battle ends in a draw".to_owned()],
    }
}

/// "As round 3 starts: the ground at (4, 2) becomes chasm". Its lines of speech are kept for when
/// it happens.
pub fn happening(setup: &Setup, happening: &Happening) -> String {
    let mut parts: Vec<_> = happening.then.iter().flat_map(|one| development(setup, one)).collect();
    if parts.is_empty() {
        parts.push(
            if happening.say.is_empty() { "nothing happens" } else { "somebody speaks" }.to_owned(),
        );
    }
    format!("{}: {}", cue(setup, &happening.when), parts.join("; "))
}
