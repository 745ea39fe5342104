//! Trying a ploy out. Its odds, the target's guard and what each result does are asked of the engine
//! apart, since each is the same for many tables.

use std::{borrow::Cow, sync::Arc};

use super::{
    Aimed, Almanac, Fate, Gambit, GuiseId, Means, Outcome, Ploy, Stance,
    ploy::Landing,
    probe::{LEAST_CHANCE, with_ailments},
    table::Odds,
};
use crate::{
    ai::{hashing::mix, offer::best_attribute},
    battle::{
        Aim, Attempt, Battle, Deed, Event, Hit, Impact, Meeting, Practice, Strike, Subject,
        Supposition,
    },
    board::TerrainId,
    content::{DamageKind, Effect, Flux},
    dice::Verdict,
};

/// The user's guise, and the target's if there is one.
pub(super) type Pair = (GuiseId, Option<GuiseId>);

/// What a guise meets an attack of one type with.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Guard {
    pub defense: i32,
    /// The chance that it doesn't evade.
    pub lands: f32,
    pub factor: f32,
}

fn pair_code((user, target): (Option<GuiseId>, Option<GuiseId>)) -> u64 {
    let code = |guise: Option<GuiseId>| guise.map_or(0, |it| u64::from(it.0) + 1);
    mix(1, code(user) << 32 | code(target))
}

impl Almanac {
    fn bout(&self, ploy: &Ploy, (user, target): Pair, stance: Stance) -> Battle {
        let meeting = Meeting {
            gap: if stance.gap > 0 { stance.gap } else { ploy.span().clamp(1, 2) as u8 },
            are_allies: stance.is_ally,
            company: stance.company,
            faces_giver: stance.faces_giver,
        };
        self.practice.meet(
            self.likeness_of(user),
            self.likeness_of(target.unwrap_or(user)),
            meeting,
        )
    }

    pub(super) fn guard(&mut self, guise: GuiseId, attack: Option<Flux>) -> Guard {
        let (guise, practice) = (&mut self.entries.guises[guise.index()], &self.practice);
        let guards = guise.guards.get_or_insert_with(|| {
            let alone = practice.alone(&guise.likeness);
            let unit = alone.unit(Practice::FIRST);
            std::array::from_fn(|index| {
                let flux = Flux::ALL.get(index).copied();
                let guard = alone.guard(unit, flux);
                let kind = flux.map_or(DamageKind::Physical, DamageKind::Typed);
                let factor = alone.factor(kind, unit).approximately() as f32;
                Guard {
                    defense: guard.defense.total(),
                    lands: guard.landing_chance() as f32,
                    factor,
                }
            })
        });
        guards[attack.map_or(Flux::ALL.len(), |flux| flux as usize)]
    }

    pub(super) fn odds(&mut self, ploy: &Ploy, (user, target): Pair, stance: Stance) -> Odds {
        let opponent = target.filter(|_| ploy.is_contest).map(|target| self.kind_of(target));
        let stance = Stance { gap: 0, company: 0, is_ally: false, ..stance };
        let means = match ploy.means {
            Means::Action { id, .. } => Means::Action { id, extra: 0 },
            Means::Deed { id, flux, .. } => Means::Deed { id, flux, extra: 0 },
        };
        let key = mix(pair_code((Some(user), opponent)), means.code() << 32 | stance.code());
        if let Some(known) = self.entries.odds.get(&key) {
            return Arc::clone(known);
        }
        let mut bout = self.bout(ploy, (user, opponent), stance);
        let gambit = gambit(&bout, &Ploy { means, ..*ploy });
        Arc::clone(self.entries.odds.entry(key).or_insert(odds_in(&mut bout, gambit, stance)))
    }

    /// Shows `visit` what each result does to the user and the target, with its chance. Returns the
    /// odds, and the chance that the target doesn't evade.
    pub(super) fn try_ploy(
        &mut self,
        ploy: &Ploy,
        pair @ (user, target): Pair,
        stance: Stance,
        visit: &mut dyn FnMut(&[Fate; 2], f32),
    ) -> (Odds, f32) {
        let odds = self.odds(ploy, pair, stance);
        let guard = target.map(|target| self.guard(target, ploy.flux));
        let lands = guard.filter(|_| ploy.is_evadable).map_or(1.0, |guard| guard.lands);
        // A plain blow does the same whoever deals it, and meets nothing but a kind and its Defense.
        let answers = target.is_some_and(|target| self.listens(target));
        let is_plain = !(ploy.branches || answers || self.listens(user));
        let key = match target.zip(guard).filter(|_| is_plain) {
            Some((target, guard)) => {
                mix(pair_code((None, Some(self.kind_of(target)))), guard.defense as u64)
            }
            None if is_plain => pair_code((Some(self.kind_of(user)), None)),
            None => mix(pair_code((Some(user), target)), u64::MAX),
        };
        let seen = Stance {
            gap: stance.gap,
            company: stance.company,
            is_ally: stance.is_ally,
            ..Stance::default()
        };
        let key = mix(key, ploy.means.code() << 32 | seen.code());
        let (mut bout, mut missed) = (None, 0.0);
        for &(outcome, chance) in odds.iter() {
            let landed = if outcome.is_success() { chance * lands } else { chance };
            missed += if outcome.is_success() { chance - landed } else { chance };
            if target.is_some() && matches!(outcome, Outcome::Hit(Hit { rows: 0, .. })) {
                continue;
            }
            let key = mix(key, outcome.code());
            if !self.entries.blows.contains_key(&key) {
                let pair = if is_plain { (self.kind_of(user), target) } else { pair };
                let bout = bout.get_or_insert_with(|| self.bout(ploy, pair, seen));
                self.entries.blows.insert(key, land(bout, ploy, outcome, target.is_some()));
            }
            self.entries.blows[&key].iter().for_each(|blow| visit(blow, landed));
        }
        if answers && !ploy.is_friendly() {
            let key = mix(key, u64::MAX);
            if !self.entries.blows.contains_key(&key) {
                let miss = Supposition::Misses { user: Practice::FIRST, target: Practice::SECOND };
                let bout = bout.get_or_insert_with(|| self.bout(ploy, pair, seen));
                let fates = Fate::of(bout, miss, LEAST_CHANCE, [Practice::FIRST, Practice::SECOND]);
                self.entries.blows.insert(key, Some(Box::new(fates)));
            }
            self.entries.blows[&key].iter().for_each(|blow| visit(blow, missed));
        }
        (odds, lands)
    }
}

/// The impact as it lands on the second unit alone, or else on all but that unit.
fn aimed((mut impact, is_main): Landing, is_on_target: bool) -> Impact {
    impact.payload.is_evadable = false;
    impact.subject = None;
    impact.ground.truncate(1);
    impact.units.retain(|unit| *unit == Practice::FIRST && !is_main);
    if is_on_target {
        impact.units.push(Practice::SECOND);
    }
    // What happens to the ground depends on the real map, and a summons counts once.
    let is_left_out = |effect: &Effect| {
        matches!(effect, Effect::Terrain { .. })
            || (is_on_target && matches!(effect, Effect::Summon(_)))
    };
    impact.payload.effects.retain(|effect| !is_left_out(effect));
    impact
}

/// `None` where nothing comes of it.
fn land(
    bout: &Battle,
    ploy: &Ploy,
    outcome: Outcome,
    is_on_target: bool,
) -> Option<Box<[Fate; 2]>> {
    let gambit = gambit(bout, ploy);
    if matches!(gambit, Gambit::Deed(deed) if is_on_target && bout.is_immune(bout.unit(Practice::SECOND), deed))
    {
        return None;
    }
    let landings = gambit.landings(bout, outcome).into_iter().filter(|it| it.1 || !is_on_target);
    let mut impacts: Vec<_> = landings.map(|landing| aimed(landing, is_on_target)).collect();
    let summons = |it: &Impact| {
        it.payload.effects().any(|effect| effect.branches() || matches!(effect, Effect::Summon(_)))
    };
    impacts.retain(|impact| !impact.units.is_empty() || summons(impact));
    let mut bout = Cow::Borrowed(bout);
    for impact in &impacts {
        let cures = impact.payload.effects().filter_map(|effect| {
            let Effect::Cure(status) = effect else { return None };
            Some(status)
        });
        impact.units.iter().for_each(|&unit| with_ailments(&mut bout, unit, cures.clone()));
    }
    let (lands, units) = (Supposition::Lands(&impacts), [Practice::FIRST, Practice::SECOND]);
    (!impacts.is_empty()).then(|| Box::new(Fate::of(&bout, lands, LEAST_CHANCE, units)))
}

/// `ploy` as the first unit of `bout` would use it on the second.
pub(super) fn gambit(bout: &Battle, ploy: &Ploy) -> Gambit {
    let (user, target) = (bout.unit(Practice::FIRST), bout.unit(Practice::SECOND));
    match ploy.means {
        Means::Action { id: action, extra } => {
            let strike =
                Strike { user: user.id, from: user.hex, action, aim: Aim::Unit(target.id) };
            Gambit::Strike { strike, extra }
        }
        Means::Deed { id, extra, flux } => {
            let intent = &bout.content()[id];
            let suited = flux.or(intent.flux.first().copied()).unwrap_or(Flux::Ivris);
            let dice = std::iter::repeat_n(suited, (intent.price + u32::from(extra)) as usize);
            Gambit::Deed(Deed {
                unit: user.id,
                from: user.hex,
                intent: Some(id),
                subject: match ploy.aimed {
                    Aimed::Foe | Aimed::Ally => Subject::Unit(target.id),
                    Aimed::Own | Aimed::Gear => Subject::Unit(user.id),
                    Aimed::Hex | Aimed::Prop => Subject::Hex(target.hex),
                },
                attribute: best_attribute(bout, user, intent),
                dice: dice.collect(),
                types: flux.into_iter().collect(),
            })
        }
    }
}

/// A deed's have a push after a Hesitation, unless it is the last try.
fn odds_in(bout: &mut Battle, gambit: Gambit, stance: Stance) -> Odds {
    match gambit {
        Gambit::Strike { strike, .. } => {
            let user = bout.unit(strike.user);
            let shelter = stance.is_covered.then_some(TerrainId(0));
            let situation =
                bout.situation_given(user, strike.action, shelter, |_| !stance.faces_giver);
            let mut trial = bout.hit_trial_with(user, strike.action, &situation);
            trial.situation = stance.situation.map_or(trial.situation, i32::from);
            let odds = Hit::odds(trial, &bout.content()[strike.action]).into_iter();
            odds.map(|(hit, chance)| (Outcome::Hit(hit), chance as f32)).collect()
        }
        Gambit::Deed(deed) => {
            let party = bout.unit(Practice::SECOND).party;
            for intent in deed.intent.into_iter().cycle().take(stance.times_worked.into()) {
                bout.apply(Event::TrickWorked { intent, party });
            }
            let Some(intent) = bout.intent_of(deed) else { return Odds::default() };
            let quote = bout.terms(deed, intent);
            let once = bout.deed_odds(&Attempt::new(deed, Vec::new()), intent, &quote);
            let mut odds =
                if quote.is_final || stance.is_last_try { once } else { once.then_pushing(once) };
            // The top tier is rare and adds little, so it counts as the second.
            odds.0[Verdict::Tier2 as usize] += std::mem::take(&mut odds.0[Verdict::Tier3 as usize]);
            let all = Verdict::ALL.into_iter().map(|it| (Outcome::Verdict(it), odds.of(it) as f32));
            all.filter(|entry| entry.1 > 0.0).collect()
        }
    }
}
