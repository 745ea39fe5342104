//! Improvising. A rough estimate picks out the deed or two that might beat the best action, and
//! only those are put to the referee and priced exactly.

use smallvec::SmallVec;

use super::{
    Tactician,
    bits::Bits,
    survey::{Other, Survey},
    walks::Stop,
};
use crate::{
    ai::{improvise, worth::harm_each_turn},
    battle::{Battle, Deed, Subject},
    board::{Direction, Hex, TerrainId, distance, in_line},
    content::{Check, Effect, Flux, Fraction, Intent, IntentId, On, Scope},
};

/// A deed that yields fewer HP than this for each die is not worth dice that could be stored.
const LEAST_YIELD: f32 = 2.0;
const MOST_PRICED: usize = 2;
const MOST_SUBJECTS: usize = 4;
/// Roughly what it costs a unit that the ground under it turns harmful.
const ENGULFED: f32 = 7.0;

/// What a Success does within one scope.
#[derive(Clone, Debug, Default)]
struct Part {
    damage: f32,
    flux: Option<Flux>,
    healing: f32,
    /// Below 0 for helpful statuses.
    lasting: f32,
    shove: u32,
    removes: bool,
}

/// An intent as one sheet would try it.
#[derive(Clone, Debug)]
pub struct Trick {
    id: IntentId,
    chance: f32,
    parts: Vec<(Scope, Part)>,
    /// The most that it can yield for each die, on a foe that isn't preferred.
    ceiling: f32,
}

impl Trick {
    fn new(battle: &Battle, hero: &Other<'_>, id: IntentId, intent: &Intent) -> Option<Self> {
        let (content, mut parts) = (battle.content(), Vec::<(Scope, Part)>::new());
        for (weight, &(scope, effect)) in intent.tiers[0]
            .iter()
            .map(|one| (1.0, one))
            .chain(intent.tiers[1].iter().map(|one| (0.5, one)))
        {
            if parts.iter().all(|part| part.0 != scope) {
                parts.push((scope, Part::default()));
            }
            let part = &mut parts.iter_mut().find(|part| part.0 == scope)?.1;
            part.flux = part.flux.or(effect.exposure());
            // This only picks the deeds worth a closer look, so it may leave effects out.
            if let Effect::Damage(damage) = effect {
                part.damage += weight * content[damage.dice].mean() as f32;
            } else if let Effect::Heal(dice) = effect {
                part.healing += weight * content[dice].mean() as f32;
            } else if let Effect::Status(status, turns) = effect {
                let harm = harm_each_turn(battle, status, &battle.unaffected(hero.unit));
                part.lasting += weight * f32::from(turns.min(3)) * harm.clamp(-3.0, 3.0) as f32;
            } else if let Effect::Push(metres) | Effect::Pull(metres) = effect {
                part.shove += battle.rules().hexes(metres);
            } else if let Effect::Terrain { to, .. } = effect {
                part.lasting += if content.is_hazard(to) { weight * ENGULFED } else { 0.0 };
                part.removes |= content[to].fall && !content.is_hazard(to);
            }
            part.removes |= effect == Effect::Surrender;
        }
        parts.retain(|(_, part)| {
            part.damage + part.healing + part.lasting.abs() > 0.0 || part.shove > 0 || part.removes
        });
        let bonus = |id| battle.rules().dice.bonus(battle.rating(hero.unit, Some(id)));
        let attributes =
            if intent.is_fluxmancing() { &content.flux_categories[..] } else { &intent.suits };
        let best = attributes.iter().copied().map(bonus).max().unwrap_or(0);
        let once = match intent.check {
            Check::Routine => 1.0,
            Check::Difficulty(level) | Check::Fluxmancing(level) => {
                ((21 + best - level) as f32 / 20.0).clamp(0.05, 0.95)
            }
            Check::Opposed(_) | Check::Ranked(_) => (0.4 + best as f32 / 20.0).clamp(0.05, 0.95),
        };
        let chance = if battle.rules().dice.has_pushes() { once * (2.0 - once) } else { once };
        let ceiling = |(scope, part): &(Scope, Part)| {
            let is_status = part.damage == 0.0
                && part.healing == 0.0
                && part.shove == 0
                && !part.removes
                && part.flux.is_none();
            if is_status && matches!(scope, Scope::Target | Scope::Actor) {
                part.lasting.abs()
            } else {
                f32::INFINITY
            }
        };
        let ceiling = chance * parts.iter().map(ceiling).sum::<f32>() / intent.price as f32;
        (!parts.is_empty()).then_some(Self { id, chance, parts, ceiling })
    }
}

/// A deed on whatever is at `hex`, from the side that sends it `way` if that matters.
#[derive(Clone, Copy)]
struct Idea {
    yields: f32,
    intent: IntentId,
    hex: Hex,
    way: Option<Direction>,
}

/// The sum of `worth` over those who are touched, the unit itself included.
fn total(
    survey: &Survey<'_>,
    is_touched: impl Fn(&Other<'_>) -> bool,
    worth: &dyn Fn(&Other<'_>) -> f32,
) -> f32 {
    let mut sum = 0.0;
    for other in survey.near.as_slice() {
        if is_touched(other) {
            sum += worth(other);
        }
    }
    sum + if is_touched(&survey.me) { worth(&survey.me) } else { 0.0 }
}

impl Tactician {
    /// A deed that yields more for each die than `to_beat`, with its stop and its gain.
    pub(super) fn best_deed(
        &mut self,
        survey: &Survey<'_>,
        to_beat: f32,
    ) -> Option<(Stop, Deed, f32)> {
        let (battle, unit, content) = (survey.battle, survey.me.unit, survey.battle.content());
        if !battle.rules().improvise || unit.flux.is_empty() {
            return None;
        }
        let to_beat = to_beat.max(LEAST_YIELD);
        let tricks = self.tricks.remove(&unit.sheet.0).unwrap_or_else(|| {
            content
                .intent_ids()
                .filter_map(|id| Trick::new(battle, &survey.me, id, &content[id]))
                .collect()
        });
        let preference = survey.near.iter().map(|other| other.sign).fold(1.0, f32::max);
        let mut ideas = SmallVec::<[Idea; 8]>::new();
        for trick in &tricks {
            let intent = &content[trick.id];
            if intent.price <= survey.funds
                && trick.ceiling * preference > to_beat
                && (!intent.is_item || battle.items_left(unit, trick.id) > 0)
            {
                self.add_ideas(survey, trick, intent, to_beat, &mut ideas);
            }
        }
        self.tricks.insert(unit.sheet.0, tricks);
        ideas.sort_by(|a, b| b.yields.total_cmp(&a.yields));
        let mut priced = 0;
        for idea in ideas {
            let intent = &content[idea.intent];
            let Some(subject) = battle.subject_at(unit, intent, idea.hex) else { continue };
            let Some((stop, deed)) = self.place_deed(survey, idea, intent, subject) else {
                continue;
            };
            let gain = improvise::worth(&mut self.greedy.appraiser, battle, deed, intent) as f32;
            if gain > to_beat * (deed.dice.total() + survey.price_of(stop)) as f32
                && battle.quote(deed, &[]).is_ok()
            {
                return Some((stop, deed, gain));
            }
            priced += 1;
            if priced == MOST_PRICED {
                break;
            }
        }
        None
    }

    fn place_deed(
        &mut self,
        survey: &Survey<'_>,
        idea: Idea,
        intent: &Intent,
        subject: Subject,
    ) -> Option<(Stop, Deed)> {
        let (battle, unit) = (survey.battle, survey.me.unit);
        let reach = battle.rules().hexes(intent.reach);
        let price = intent.price
            + u32::from(
                !intent.flux.is_empty()
                    && intent.flux.iter().all(|&flux| unit.flux.count(flux) == 0),
            );
        let stop = match idea.way {
            _ if price > survey.funds => return None,
            _ if intent.on == On::Own => self.walks.here(),
            Some(way) => {
                self.first_stop(survey, price, Bits::disc(idea.hex - unit.hex, reach), |hex| {
                    in_line(hex, way, reach, idea.hex)
                })?
            }
            None => self.stop_for(survey, price, idea.hex, (0, reach), false)?.0,
        };
        // With nothing else to spend them on, dice that would be lost go into a stronger deed.
        let spare =
            (survey.funds - price - survey.price_of(stop)).saturating_sub(survey.dice_to_save());
        let extra =
            if self.offers.is_empty() || intent.is_fluxmancing() { spare.min(2) } else { 0 };
        let deed = Deed {
            from: stop.hex,
            ..improvise::plain_offer(battle, unit, Some(idea.intent), intent, subject, extra)
        };
        (stop.hazards == 0 && battle.check_possible(deed).is_ok()).then_some((stop, deed))
    }

    fn add_ideas(
        &self,
        survey: &Survey<'_>,
        trick: &Trick,
        intent: &Intent,
        to_beat: f32,
        ideas: &mut SmallVec<[Idea; 8]>,
    ) {
        let farthest =
            survey.stride_keeping(intent.price) + survey.battle.rules().hexes(intent.reach);
        let mut add = |hex, subject: Option<&Other<'_>>, way| {
            let yields = trick.chance * self.estimate(survey, trick, intent, (hex, subject), way)
                / intent.price as f32;
            if yields > to_beat {
                ideas.push(Idea {
                    yields: yields - 0.01 * distance(hex, survey.me.hex) as f32,
                    intent: trick.id,
                    hex,
                    way,
                });
            }
        };
        let is_weak = |other: &Other<'_>, share: Fraction| {
            u128::from(other.unit.hp) * share.denominator
                <= u128::from(survey.battle.sheet(other.unit).hp) * share.numerator
        };
        match &intent.on {
            On::Gear => {}
            On::Own => add(survey.me.hex, Some(&survey.me), None),
            On::Terrain(kinds)
                if kinds.iter().all(|kind| self.grid.props[usize::from(kind.0)].is_empty()) => {}
            On::Terrain(kinds) => {
                let falls = trick.parts.iter().any(|(scope, _)| matches!(scope, Scope::Beyond(_)));
                let most = if falls { MOST_SUBJECTS } else { 2 };
                for (.., hex) in self.best_props(survey, kinds, farthest, most) {
                    let subject = survey.with_me().find(|other| other.hex == hex);
                    match falls {
                        true => Direction::ALL
                            .into_iter()
                            .filter(|way| self.grid.cell(hex - way.step()).cost > 0)
                            .for_each(|way| add(hex, subject, Some(way))),
                        false => add(hex, subject, None),
                    }
                }
            }
            On::Foe | On::Hex | On::Ally => {
                let shove = trick.parts.iter().map(|part| part.1.shove).max().unwrap_or(0);
                let is_subject = |other: &&Other<'_>| {
                    other.is_foe != (intent.on == On::Ally)
                        && other.gap <= farthest
                        && intent.weakened.is_none_or(|share| is_weak(other, share))
                        && !survey.battle.sheet(other.unit).immune_to_intents.contains(&trick.id)
                };
                for other in survey.with_me().filter(is_subject).take(MOST_SUBJECTS) {
                    add(other.hex, Some(other), None);
                    if shove > 0 && !survey.battle.sheet(other.unit).immune_to_pushes {
                        self.perils(other.hex, shove)
                            .into_iter()
                            .for_each(|way| add(other.hex, Some(other), Some(way)));
                    }
                }
            }
        }
    }

    /// The `most` props of `kinds` that are best to try: those under a foe, and then the nearest.
    fn best_props(
        &self,
        survey: &Survey<'_>,
        kinds: &[TerrainId],
        farthest: u32,
        most: usize,
    ) -> SmallVec<[(u64, Hex); MOST_SUBJECTS + 1]> {
        let mut best = SmallVec::<[(u64, Hex); MOST_SUBJECTS + 1]>::new();
        for kind in kinds {
            for &hex in &self.grid.props[usize::from(kind.0)] {
                let gap = distance(hex, survey.me.hex);
                if gap > farthest {
                    continue;
                }
                let mut as_far = survey.near.iter().take_while(|other| other.gap <= gap);
                let is_bare = !as_far.any(|other| other.hex == hex && other.is_foe);
                let rank =
                    u64::from(is_bare) << 63 | u64::from(gap) << 32 | self.grid.index(hex) as u64;
                if best.get(most - 1).is_none_or(|last| rank < last.0) {
                    best.insert(best.partition_point(|kept| kept.0 <= rank), (rank, hex));
                    best.truncate(most);
                }
            }
        }
        best
    }

    /// Roughly what a Success at `hex` gains, with `subject` on it.
    fn estimate(
        &self,
        survey: &Survey<'_>,
        trick: &Trick,
        intent: &Intent,
        (hex, subject): (Hex, Option<&Other<'_>>),
        way: Option<Direction>,
    ) -> f32 {
        let (battle, mut gain) = (survey.battle, 0.0);
        let is_fuse = |at: Hex, flux| {
            self.grid.cell(at).chains
                && battle.terrain_at(at).is_some_and(|terrain| terrain.reaction(flux).is_some())
        };
        for (scope, part) in &trick.parts {
            let worth = |other: &Other<'_>| self.rough_worth(survey, part, intent, other, way);
            let is_within = |other: &Other<'_>, radius| distance(other.hex, hex) <= radius;
            gain += match (*scope, way) {
                (Scope::Target, _) => subject.map_or(0.0, worth),
                (Scope::Actor, _) => worth(&survey.me),
                (Scope::Burst(metres) | Scope::Across(metres), _) => {
                    let radius = battle.rules().hexes(metres);
                    total(survey, |other| is_within(other, radius), &worth)
                }
                (Scope::Around(metres), _) => {
                    let radius = 1..=battle.rules().hexes(metres);
                    let is_around =
                        |other: &Other<'_>| radius.contains(&distance(other.hex, survey.me.hex));
                    total(survey, is_around, &worth)
                }
                (Scope::Foes(metres) | Scope::Allies(metres), _) => {
                    let (radius, on_foes) =
                        (battle.rules().hexes(metres), matches!(scope, Scope::Foes(_)));
                    total(
                        survey,
                        |other| other.is_foe == on_foes && is_within(other, radius),
                        &worth,
                    )
                }
                (Scope::Beyond(_), None) => 0.0,
                (Scope::Beyond(metres), Some(way)) => {
                    let (length, step) = (battle.rules().hexes(metres), way.step());
                    // The cross product rules most units out at once.
                    let is_hit = |other: &Other<'_>| {
                        let offset = other.hex - hex;
                        offset.x * step.y == offset.y * step.x
                            && other.gap > 0
                            && in_line(hex, way, length, other.hex)
                    };
                    total(survey, is_hit, &worth)
                }
                (Scope::Connected, _) => {
                    let kind = battle.board().terrain(hex);
                    total(survey, |other| battle.board().terrain(other.hex) == kind, &worth)
                }
                (Scope::Linked, _) => {
                    let links = || battle.setup().links.iter().filter(|link| link.0 == hex);
                    total(survey, |other| links().any(|link| link.1.contains(&other.hex)), &worth)
                }
            };
            if let Some(flux) = part.flux.filter(|&flux| {
                is_fuse(hex, flux) || way.is_some_and(|way| is_fuse(hex + way.step(), flux))
            }) {
                gain += survey
                    .with_me()
                    .filter(|other| other.unit.hp > 0 && is_fuse(other.hex, flux))
                    .map(|other| 1.5 * ENGULFED * other.sign)
                    .sum::<f32>();
            }
        }
        gain
    }

    fn rough_worth(
        &self,
        survey: &Survey<'_>,
        part: &Part,
        intent: &Intent,
        other: &Other<'_>,
        way: Option<Direction>,
    ) -> f32 {
        let (sheet, hp, factors) = (
            survey.battle.sheet(other.unit),
            other.unit.hp as f32,
            self.tables.kits[other.kit].factors,
        );
        if other.unit.hp == 0 {
            return part.healing + other.stake * (part.healing / 8.0).min(1.0);
        }
        let shoved_into = way.filter(|_| part.shove > 0).map(|way| {
            (1..=part.shove.min(4) as i32)
                .any(|steps| self.grid.cell(other.hex + way.step() * steps).is_pit)
        });
        if part.removes || shoved_into == Some(true) {
            return other.sign * (hp + other.stake);
        }
        let factor = match part.flux {
            Some(flux) => factors[flux as usize],
            None if intent.is_fluxmancing() && part.damage > 0.0 => {
                survey.me.unit.flux.types().map(|flux| factors[flux as usize]).fold(0.0, f32::max)
            }
            None => 1.0,
        };
        let dealt = (part.damage * factor - sheet.defense as f32).clamp(0.0, hp)
            * if intent.is_evadable { 1.0 - sheet.evade as f32 / 20.0 } else { 1.0 };
        let healed = part.healing.min(sheet.hp as f32 - hp)
            * if 2.0 * hp <= sheet.hp as f32 { 1.2 } else { 0.5 };
        other.sign
            * (dealt * (1.0 + 0.6 * other.stake / hp)
                + part.lasting
                + shoved_into.map_or(0.0, |_| ENGULFED)
                - healed)
    }
}
