//! Answers to the questions that a roll can open: a push, a Hero Point and a reaction.

use super::{Style, Tactician, survey::Survey};
use crate::{
    ai::{
        almanac::{Aimed, Gambit, Ploy},
        payment,
    },
    battle::{Attempt, Battle, Command, Decision, Deed, Helpers, Retry, Strike, Test},
    board::distance,
    content::{Cost, FluxPool, UnitId},
};

/// A Hero Point is kept for a later roll unless this one is worth this share of a turn.
const HERO_POINT: f32 = 0.28;
/// The rounds of fighting after which a point is less and less worth keeping.
const PROSPECT: f32 = 2.5;
/// What a die is worth to an ally who has had their turn, against one who hasn't.
const LEFT_OVER: f32 = 0.4;

impl Tactician {
    /// `None` unless such a question is open.
    pub fn answer(&mut self, battle: &Battle) -> Option<Command> {
        let (Decision::Push(unit) | Decision::HeroPoint(unit) | Decision::React(unit)) =
            battle.decision()
        else {
            return None;
        };
        let answer =
            self.with_survey(battle, unit, Style::USUAL, |this, survey| match battle.decision() {
                Decision::Push(_) => this.push(survey, battle.attempt_open()?),
                Decision::HeroPoint(_) => {
                    Some(Command::HeroPoint { spend: this.spends_hero_point(survey)? })
                }
                _ => this.react(survey),
            });
        answer.flatten().or_else(|| crate::ai::secrets::decline(battle.decision()))
    }

    /// What a deed or a strike, as a person would make it, gains for its doer's side.
    pub fn appraise(&mut self, battle: &Battle, gambit: Gambit) -> f32 {
        let user = match gambit {
            Gambit::Strike { strike, .. } => strike.user,
            Gambit::Deed(deed) => deed.unit,
        };
        self.with_survey(battle, user, Style::USUAL, |this, survey| {
            this.weigh_gambit(survey, gambit, false)
        })
        .unwrap_or(0.0)
    }

    pub(super) fn weigh_gambit(
        &mut self,
        survey: &Survey<'_>,
        gambit: Gambit,
        is_last_try: bool,
    ) -> f32 {
        let ploy = Ploy::of(survey.battle, gambit);
        ploy.map_or(0.0, |ploy| self.weigh_closely(survey, &ploy, gambit, is_last_try))
    }

    /// A deed that gains nothing in itself was tried to get on, and still has to be done.
    fn worth_of_deed(&mut self, survey: &Survey<'_>, deed: Deed) -> f32 {
        let is_errand = |ploy: Ploy| {
            ploy.hops || ploy.reveals || (ploy.aimed == Aimed::Prop && ploy.shapes_ground)
        };
        let is_errand = Ploy::of(survey.battle, Gambit::Deed(deed)).is_none_or(is_errand);
        let errand = if is_errand {
            survey.me.turn + survey.me.per_hex * survey.me.pace.stride
        } else {
            0.0
        };
        self.weigh_gambit(survey, Gambit::Deed(deed), true) + survey.weights.deed_toll + errand
    }

    fn push(&mut self, survey: &Survey<'_>, attempt: &Attempt) -> Option<Command> {
        let gain = self.worth_of_deed(survey, attempt.deed);
        (gain > 0.0).then(|| Command::Push { helpers: helpers(survey, attempt, gain) })
    }

    fn spends_hero_point(&mut self, survey: &Survey<'_>) -> Option<bool> {
        let (battle, me) = (survey.battle, survey.me);
        let gain = match battle.hero_point_offer()?.1 {
            Retry::Hit { action, aim, fumbled, extra, .. } => {
                let rest_of_turn =
                    if fumbled { me.turn * survey.funds as f32 / me.funds } else { 0.0 };
                let strike = Strike { user: me.id, from: me.hex, action, aim };
                rest_of_turn + self.weigh_gambit(survey, Gambit::Strike { strike, extra }, true)
            }
            // Whatever is saved against is taken to be worth a point.
            Retry::Save { .. } => return Some(true),
            Retry::Check { .. } => match battle.attempt_open()?.deed {
                deed if deed.unit == me.id => self.worth_of_deed(survey, deed),
                _ => return Some(true),
            },
        };
        // Points don't outlast the battle or the hero.
        let camps = &survey.stakes.camps;
        let health = me.hp / battle.sheet(survey.unit).hp as f32;
        let future = (camps[0].time.min(camps[1].time) / PROSPECT).min(health.sqrt()).min(1.0);
        Some(gain > HERO_POINT * me.turn * future)
    }

    fn react(&mut self, survey: &Survey<'_>) -> Option<Command> {
        let (battle, reaction) = (survey.battle, survey.battle.reaction_offer()?);
        let gambit = Gambit::Strike { strike: battle.reaction_strike(reaction), extra: 0 };
        let dice = payment(
            battle,
            survey.unit,
            battle.price(survey.unit, reaction.action).0,
            FluxPool::EMPTY,
        );
        let cost = survey.worth_of_keeping(survey.funds)
            - survey.worth_of_keeping(survey.funds.saturating_sub(dice.total()));
        let pays = self.weigh_gambit(survey, gambit, true) >= cost;
        Some(Command::React { dice: pays.then_some(dice), always: false })
    }
}

/// The allies whose die is worth less than what their roll adds to an `attempt` that gains `gain`.
pub(super) fn helpers(survey: &Survey<'_>, attempt: &Attempt, gain: f32) -> Helpers {
    let (battle, deed, mut helpers) = (survey.battle, attempt.deed, Helpers::new());
    let mut joined = None;
    let is_new = |id: &UnitId| !attempt.helpers.contains(id);
    for ally in
        survey.allies.iter().filter(|ally| distance(ally.hex, deed.from) == 1 && is_new(&ally.id))
    {
        let unit = battle.unit(ally.id);
        let has_acted = (unit.flux.total() as f32) < ally.funds;
        let cost = ally.turn / ally.funds * if has_acted { LEFT_OVER } else { 1.0 };
        let Some(intent) =
            battle.intent_of(deed).filter(|_| battle.can_help(deed, unit) && gain > 3.0 * cost)
        else {
            continue;
        };
        let quote = battle.terms(deed, intent);
        let chance = |attempt: &Attempt| {
            let once = battle.deed_odds(attempt, intent, &quote);
            (if quote.is_final { once } else { once.then_pushing(once) }).success() as f32
        };
        let joined = joined.get_or_insert_with(|| attempt.clone());
        let without = chance(joined);
        joined.helpers.push(ally.id);
        let die = payment(battle, unit, Cost { typed: FluxPool::EMPTY, any: 1 }, FluxPool::EMPTY)
            .dice()
            .next();
        match die.filter(|_| {
            quote.test != Test::NoRoll && gain * (chance(joined) - without) > cost * without
        }) {
            Some(die) => helpers.push((ally.id, die)),
            None => _ = joined.helpers.pop(),
        }
    }
    helpers
}
