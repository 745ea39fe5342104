//! The referee's words: its quote, the stakes, and the rolls of a deed.

use super::{
    count, describe,
    effects::{Telling, telling},
    rolls::{self, Told},
    signed,
};
use crate::{
    battle::{Attempt, Battle, Deed, Impact, Quote, ShoveEnd, Source, Subject, Test, Unit, View},
    board::{Place, TerrainId},
    content::{Effect, Flux, Intent, Scope, UnitId},
    dice::{Trial, Verdict},
};

/// What [`outcome`] says where nothing would change.
pub const NOTHING: &str = "nothing happens";

pub fn verdict(verdict: Verdict, is_final: bool) -> &'static str {
    match verdict {
        Verdict::Fumble => "Fumble",
        Verdict::Miss if is_final => "Fail",
        Verdict::Miss => "Hesitation",
        Verdict::Tier1 => "Success",
        Verdict::Tier2 => "Success, tier 2",
        Verdict::Tier3 => "Success, tier 3",
    }
}

/// "Hard 20", or just the number where the rulebook has no word for it.
pub fn difficulty(number: i32) -> String {
    let named = [(10, "Easy"), (15, "Average"), (20, "Hard"), (25, "Extreme")];
    named
        .iter()
        .find(|entry| entry.0 == number)
        .map_or(number.to_string(), |(_, name)| format!("{name} {number}"))
}

pub fn subject(battle: &Battle, subject: Subject) -> String {
    match subject {
        Subject::Unit(unit) => battle.name(unit).into_owned(),
        Subject::Gear(gear) => battle.content()[gear].name.clone(),
        Subject::Hex(hex) => format!(
            "the {} at {}",
            battle.terrain_at(hex).map_or("edge", |terrain| &terrain.name),
            Place::from(hex)
        ),
    }
}

fn names(battle: &Battle, units: impl IntoIterator<Item = UnitId>) -> String {
    units.into_iter().map(|unit| battle.name(unit)).collect::<Vec<_>>().join(", ")
}

/// The price and the test in a sentence, with the reasons for both.
pub fn quote(view: &View<'_>, deed: Deed, intent: &Intent, quote: &Quote) -> String {
    let content = view.content();
    let price = match view.sheet(view.unit(deed.unit)).is_hero() {
        true => count(quote.price, "die", "dice"),
        false => count(quote.price, "timeslot", "timeslots"),
    };
    let suitable: Vec<_> = intent.flux.iter().map(|flux| flux.name()).collect();
    let surcharge = if quote.is_surcharged {
        format!(" (one more, as none is {})", suitable.join(" or "))
    } else {
        String::new()
    };
    let attribute =
        |flux: Option<Flux>| view.deed_attribute(deed, flux).map_or("", |id| &content[id].name);
    let reasons = quote.difficulty.parts().iter().map(|part| match part.source {
        Source::Stretch => format!("{} as {} is a stretch", signed(part.value), attribute(None)),
        Source::RepeatedTrick => format!("{} as they have seen it work", signed(part.value)),
        Source::Gm => format!("{} from the GM", signed(part.value)),
        _ => difficulty(part.value),
    });
    let reasons = reasons.collect::<Vec<_>>().join(", ");
    let level = match quote.difficulty.parts() {
        [] | [_] => difficulty(quote.difficulty.total()),
        _ => format!("{} ({reasons})", quote.difficulty.total()),
    };
    let test = match &quote.test {
        Test::NoRoll => "no roll, since nothing can go wrong".to_owned(),
        Test::Difficulty if intent.is_fluxmancing() => {
            let checks: Vec<_> = deed
                .types
                .types()
                .map(|flux| format!("{} for {flux}", attribute(Some(flux))))
                .collect();
            format!("a check for each type ({}) at {level}", checks.join(", "))
        }
        Test::Difficulty => format!("a check of {} at {level}", attribute(None)),
        Test::Contest(_, theirs, defenders) => {
            let bonus = |&(unit, trial): &(UnitId, Trial)| match view.knows_stats(view.unit(unit)) {
                true => {
                    format!("{} ({})", view.name(unit), rolls::rating(trial.system, trial.rating))
                }
                false => view.name(unit).into_owned(),
            };
            let defenders: Vec<_> = defenders.iter().map(bonus).collect();
            let handicap = if reasons.is_empty() { String::new() } else { format!(", {reasons}") };
            format!(
                "your {} against the {} of {}{handicap}",
                attribute(None),
                content[*theirs].name,
                defenders.join(", ")
            )
        }
    };
    let pushed = if quote.is_pushed {
        " This has been tried before, so falling short is a Fail."
    } else if quote.is_final && quote.test != Test::NoRoll {
        " These dice have no pushes: falling short is a Fail."
    } else {
        ""
    };
    format!("That takes {price}{surcharge} and {test}.{pushed}")
}

/// What the hero rolls, with every modifier by name.
pub fn roll(battle: &Battle, attempt: &Attempt, intent: &Intent, quote: &Quote) -> String {
    let deed = attempt.deed;
    let situation = battle.deed_situation(deed, intent, quote, battle.unit(deed.unit));
    let procedure = |flux| {
        let trial = battle.trials(attempt, intent, quote, flux)[0].1;
        let told =
            Told::new(battle.content(), trial, battle.deed_attribute(deed, flux), &situation);
        Told { is_contest: matches!(quote.test, Test::Contest(..)), ..told }.procedure()
    };
    let plain = (!intent.is_fluxmancing()).then_some(None);
    let checks = attempt.open_types.types().map(Some).chain(plain);
    checks.map(procedure).collect::<Vec<_>>().join(" and ")
}

/// What happens to each unit in an impact: its damage by type, then the rest, then its push.
fn personal_effects(battle: &Battle, impact: &Impact) -> Vec<String> {
    let payload = &impact.payload;
    let content = battle.content();
    let mut damages: Vec<_> = payload.effects().filter_map(Effect::damage).collect();
    damages.sort_by_key(|damage| damage.kind.flux());
    let others =
        payload.effects().filter(|&effect| telling(battle, impact, effect) == Telling::Personal);
    let shoves = battle.shoves(payload.effects()).into_iter().map(|shove| {
        let metres = battle.rules().metres(shove.hexes);
        if shove.pull { Effect::Pull(metres) } else { Effect::Push(metres) }
    });
    let all: Vec<_> = damages.into_iter().map(Effect::Damage).chain(others).chain(shoves).collect();
    describe::effects(content, &all)
}

/// What an outcome would do, as the board stands.
pub fn outcome(battle: &Battle, impacts: &[(Scope, Impact)]) -> String {
    let content = battle.content();
    let mut parts = Vec::new();
    let mut changed = Vec::new();
    for (_, impact @ Impact { payload, units, ground, .. }) in impacts {
        let effects = personal_effects(battle, impact);
        if !units.is_empty() && !effects.is_empty() {
            parts.push(format!("{}: {}", names(battle, units.iter().copied()), effects.join(", ")));
        }
        let changes = battle.ground_changes(&payload.effects, ground);
        let falls = |unit: &&Unit| {
            let is_dropped = changes
                .iter()
                .any(|&(at, to)| at == payload.thrust.hex_of(unit) && content[to].fall);
            unit.is_on_board()
                && (is_dropped
                    || (units.contains(&unit.id)
                        && battle.foresee_shove(payload, unit).1 == ShoveEnd::Falls))
        };
        let fallen = names(battle, battle.units().iter().filter(falls).map(|unit| unit.id));
        parts.extend((!fallen.is_empty()).then(|| format!("{fallen}: gone over the edge")));
        let general =
            payload.effects().filter(|&effect| telling(battle, impact, effect) == Telling::General);
        parts.extend(general.map(|effect| describe::effect(content, effect)));
        changed.extend(changes.into_iter().map(|(at, to)| (to.0, at.to_array())));
    }
    changed.sort_unstable();
    changed.dedup();
    for same in changed.chunk_by(|a, b| a.0 == b.0) {
        let terrain = TerrainId(same[0].0);
        let is_caught = |unit: &&Unit| {
            let hex =
                impacts.first().map_or(unit.hex, |(_, impact)| impact.payload.thrust.hex_of(unit));
            unit.is_up()
                && content.is_hazard(terrain)
                && same.iter().any(|change| change.1 == hex.to_array())
        };
        let caught = names(battle, battle.units().iter().filter(is_caught).map(|unit| unit.id));
        let caught = if caught.is_empty() { caught } else { format!(", under {caught}") };
        parts.push(format!(
            "{} of {}{caught}",
            count(same.len() as u64, "hex", "hexes"),
            content[terrain].name
        ));
    }
    parts.dedup();
    if parts.is_empty() { NOTHING.to_owned() } else { parts.join("; ") }
}
