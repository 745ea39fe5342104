//! Improvising: finding the deed that is worth most for its dice, and whether to push it.

use super::worth::Appraiser;
use crate::{
    ai::offer::{plain_offer, stands},
    battle::{Attempt, Battle, Deed, Quote, Reach, Subject, Test, Unit},
    board::{Hex, distance},
    content::{Effect, Intent, On},
    dice::{Contest, Verdict},
};

/// For each intent, this many of the nearest subjects are weighed.
const SUBJECTS: usize = 6;
/// The most dice that are offered above the price.
const EXTRA_DICE: u32 = 2;

/// What each verdict is worth to the actor's side.
fn stakes(appraiser: &mut Appraiser, battle: &Battle, deed: Deed, intent: &Intent) -> [f64; 5] {
    let mut below = 0.0;
    Verdict::ALL.map(|verdict| {
        // A tier with no effects of its own does what the one below does.
        if verdict.tier() < 2 || !intent.tiers[verdict.tier() - 1].is_empty() {
            below = appraiser.outcome(battle, deed, intent, verdict);
        }
        below
    })
}

/// The worth of rolling now, with a push to follow a Hesitation if that pays.
fn expected(
    battle: &Battle,
    attempt: &Attempt,
    intent: &Intent,
    quote: &Quote,
    stakes: [f64; 5],
) -> f64 {
    let mut quote = quote.clone();
    if let Test::Contest(Contest::Ranked, _, defenders) = &mut quote.test {
        // The stakes count every foe, so the odds must be those against each, not against any.
        defenders.truncate(1);
    }
    let odds = battle.deed_odds(attempt, intent, &quote);
    let decided: f64 = Verdict::ALL
        .into_iter()
        .filter(|&v| v != Verdict::Miss)
        .map(|v| odds.of(v) * stakes[v as usize])
        .sum();
    let if_pushed = decided + odds.of(Verdict::Miss) * stakes[Verdict::Miss as usize];
    if quote.is_final { if_pushed } else { decided + odds.of(Verdict::Miss) * if_pushed.max(0.0) }
}

fn worth(appraiser: &mut Appraiser, battle: &Battle, deed: Deed, intent: &Intent) -> f64 {
    let stakes = stakes(appraiser, battle, deed, intent);
    expected(battle, &Attempt::new(deed, Vec::new()), intent, &battle.terms(deed, intent), stakes)
}

pub fn should_push(appraiser: &mut Appraiser, battle: &Battle, attempt: &Attempt) -> bool {
    battle.intent_of(attempt.deed).is_some_and(|intent| {
        let stakes = stakes(appraiser, battle, attempt.deed, intent);
        // A deed worth nothing in itself was tried to clear the way, and still has to be done.
        stakes[Verdict::Tier1 as usize] == 0.0
            || expected(battle, attempt, intent, &battle.terms(attempt.deed, intent), stakes) > 0.0
    })
}

/// What either side stands to gain by rolling a deed's test again.
pub fn worth_of_retrying(appraiser: &mut Appraiser, battle: &Battle, attempt: &Attempt) -> f64 {
    battle.intent_of(attempt.deed).map_or(0.0, |intent| {
        let stakes = stakes(appraiser, battle, attempt.deed, intent);
        let swing = stakes[Verdict::Tier1 as usize] - stakes[Verdict::Miss as usize];
        swing * battle.deed_odds(attempt, intent, &battle.terms(attempt.deed, intent)).success()
    })
}

fn subjects(battle: &Battle, unit: &Unit, intent: &Intent) -> Vec<Subject> {
    let near = battle.stride(unit) + battle.rules().hexes(intent.reach);
    let mut hexes: Vec<Hex> = match &intent.on {
        On::Gear => Vec::new(),
        On::Terrain(kinds) => battle
            .board()
            .within(unit.hex, near)
            .filter(|&hex| battle.board().terrain(hex).is_some_and(|kind| kinds.contains(&kind)))
            .collect(),
        On::Hex if intent.tiers[0].iter().any(|(_, effect)| *effect == Effect::Leap) => Vec::new(),
        On::Hex | On::Foe => battle.foes(unit).map(|foe| foe.hex).collect(),
        On::Own | On::Ally => battle
            .units()
            .iter()
            .filter(|other| other.is_on_board())
            .map(|other| other.hex)
            .collect(),
    };
    hexes.sort_by_key(|&hex| distance(unit.hex, hex));
    let within = hexes.into_iter().take_while(|&hex| distance(unit.hex, hex) <= near);
    within.filter_map(|hex| battle.subject_at(unit, intent, hex)).take(SUBJECTS).collect()
}

/// The deed that yields most for each die, if any yields more than `to_beat`.
pub fn best<'r>(
    appraiser: &mut Appraiser,
    battle: &Battle,
    unit: &Unit,
    reach: impl Fn() -> &'r Reach,
    mut to_beat: f64,
) -> Option<Deed> {
    let mut best = None;
    for (id, intent) in battle.content().intent_ids().map(|id| (id, &battle.content()[id])) {
        if intent.price > unit.flux.total() || battle.check_known(unit, Some(id), intent).is_err() {
            continue;
        }
        for subject in subjects(battle, unit, intent) {
            let offer = |extra| plain_offer(battle, unit, Some(id), intent, subject, extra);
            let plain = offer(0);
            if battle.check_possible(plain).is_err() {
                continue;
            }
            // Up close, the side matters: things fall and slide away from the hero.
            let sides = if intent.reach <= 1 && !intent.is_friendly() { 6 } else { 1 };
            for (deed, route) in stands(battle, reach(), plain, intent)
                .filter(|(_, route)| route.hazards == 0)
                .take(sides)
            {
                let spare = unit.flux.total() - deed.dice.total() - route.price;
                let spent = |deed: Deed| f64::from(deed.dice.total() + route.price);
                if appraiser.outcome(battle, deed, intent, Verdict::Tier2) <= to_beat * spent(deed)
                {
                    continue;
                }
                let richer =
                    (spare > 0).then(|| Deed { from: deed.from, ..offer(spare.min(EXTRA_DICE)) });
                for deed in std::iter::once(deed)
                    .chain(richer)
                    .filter(|&deed| battle.quote(deed, &[]).is_ok())
                {
                    let yields = worth(appraiser, battle, deed, intent) / spent(deed);
                    if yields > to_beat {
                        (best, to_beat) = (Some(deed), yields);
                    }
                }
            }
        }
    }
    best
}

/// The cheapest deed by which `unit` could make the terrain on `hex` passable, as with a door.
pub fn opening(battle: &Battle, unit: &Unit, hex: Hex) -> Option<Deed> {
    let here = battle.board().terrain(hex).filter(|&here| battle.content()[here].is_prop)?;
    let intents = battle.content().intent_ids().map(|id| (id, &battle.content()[id]));
    let openers = intents.filter(|(_, intent)| battle.content().opens(intent, here));
    let deeds = openers.map(|(id, intent)| {
        (intent.price, plain_offer(battle, unit, Some(id), intent, Subject::Hex(hex), 0))
    });
    deeds
        .filter(|(_, deed)| battle.check_possible(*deed).is_ok())
        .min_by_key(|(price, _)| *price)
        .map(|(_, deed)| deed)
}
