//! What an order would come to. The resolver foresees it, on what the person at the screen knows.

use super::Walk;
use crate::{
    battle::{
        Assumptions, Audience, Battle, Command, Decree, Event, Forecast, Plan, Strike, UnitOdds,
        View,
    },
    content::UnitId,
    dice::NoDice,
};

/// What a preview can't count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlindSpot {
    /// What the foes would do about it, which would give their sheets away.
    HiddenNumbers,
    Fog,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    pub actor: UnitId,
    /// With every failed test of the actor's side left to stand.
    pub forecast: Forecast,
    /// These two are there only where they differ from it.
    pub with_hero_point: Option<Forecast>,
    pub with_push: Option<Forecast>,
    pub blind_spot: Option<BlindSpot>,
    /// The targets whose numbers are hidden. The forecasts leave them out, as odds against a stand-in
    /// would mean nothing.
    pub unknown_targets: Vec<UnitId>,
}

impl Preview {
    /// The chance that the order downs its own unit.
    pub fn chance_to_fall(&self) -> f64 {
        self.forecast.of(self.actor).knockout
    }

    /// Whether it may say what would be set off, and what that would cost.
    pub fn tells_consequences(&self) -> bool {
        self.blind_spot != Some(BlindSpot::HiddenNumbers)
    }
}

/// Makes previews on one audience's picture.
#[derive(Clone, Copy)]
pub(super) struct Seer<'a> {
    pub view: &'a View<'a>,
}

impl Seer<'_> {
    /// `walk`, and `then` on arriving.
    pub fn order(self, actor: UnitId, walk: Option<&Walk>, then: &[Command]) -> Preview {
        let way = walk.map(Walk::commands).unwrap_or_default();
        self.foresee(actor, Plan::Order(&[&way, then].concat()))
    }

    /// A strike that is taken to be paid for and in range.
    pub fn supposed(self, strike: Strike) -> Preview {
        self.foresee(strike.user, Plan::Supposed { strike, target: None })
    }

    /// The battle with the walker at the end of `walk`, as if nothing had happened on the way.
    pub fn after(self, walk: Option<&Walk>) -> Battle {
        let mut battle = Battle::clone(self.view);
        if let Some((walk, &to)) = walk.and_then(|walk| Some((walk, walk.path.last()?))) {
            let purchases = walk.commands().into_iter();
            for buy in purchases.filter(|command| matches!(command, Command::BuySpeed { .. })) {
                _ = battle.execute(&buy, &mut NoDice, &mut |_| {});
            }
            battle.apply(Event::Placed { unit: walk.unit, to });
        }
        battle
    }

    fn foresee(self, actor: UnitId, plan: Plan<'_>) -> Preview {
        let start = self.view;
        let team = start.team(start.unit(actor));
        let plain = Assumptions { team: Some(team), ..Assumptions::default() };
        let is_known = |odds: &UnitOdds| {
            start.units().get(odds.unit.index()).is_some_and(|unit| start.knows_stats(unit))
        };
        let of_the_known = |mut forecast: Forecast| {
            forecast.units.retain(is_known);
            forecast
        };
        let forecast = start.forecast(plan, plain);
        let unknown_targets =
            forecast.targets().filter(|odds| !is_known(odds)).map(|odds| odds.unit).collect();
        let forecast = of_the_known(forecast);
        let variant = |is_possible: bool, assumptions| {
            let other = is_possible.then(|| of_the_known(start.forecast(plan, assumptions)));
            other.filter(|other| *other != forecast)
        };
        let has_points = (start.units().iter())
            .any(|unit| start.team(unit) == team && start.hero_points(unit) > 0);
        let is_attempt = matches!(
            plan,
            Plan::Order([.., Command::Improvise { .. } | Command::Decree(Decree::Check { .. })])
        );
        let may_push = is_attempt && start.rules().dice.has_pushes();
        let blind_spot = if !self.view.knows_all_stats() {
            Some(BlindSpot::HiddenNumbers)
        } else {
            (start.rules().fog && start.audience() != Audience::Gm).then_some(BlindSpot::Fog)
        };
        Preview {
            actor,
            with_hero_point: variant(has_points, Assumptions { spends_hero_points: true, ..plain }),
            with_push: variant(may_push, Assumptions { pushes: true, ..plain }),
            forecast,
            blind_spot,
            unknown_targets,
        }
    }
}
