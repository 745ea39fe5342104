//! What an order would come to. The resolver foresees it, on what the person at the screen knows.

use super::Walk;
use crate::{
    battle::{
        Assumptions, Audience, Battle, Command, Decree, Departure, Event, Forecast, Plan, Strike,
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
}

impl Preview {
    /// Whether it may say what would be set off, and what that would cost.
    pub fn tells_consequences(&self) -> bool {
        self.blind_spot != Some(BlindSpot::HiddenNumbers)
    }
}

/// Makes previews for one audience.
#[derive(Clone, Copy)]
pub(super) struct Seer<'a> {
    pub view: &'a View<'a>,
    pub audience: Audience,
}

impl Seer<'_> {
    /// `walk`, and `then` on arriving.
    pub fn order(self, actor: UnitId, walk: Option<&Walk>, then: &[Command]) -> Preview {
        let counts_the_way = self.view.knows_all_stats();
        let start = self.after(walk.filter(|_| !counts_the_way));
        let way = walk.filter(|_| counts_the_way).map(Walk::commands).unwrap_or_default();
        self.foresee(&start, actor, Plan::Order(&[&way, then].concat()))
    }

    /// A strike that is taken to be paid for and in range.
    pub fn supposed(self, strike: Strike) -> Preview {
        self.foresee(&self.after(None), strike.user, Plan::Supposed { strike, target: None })
    }

    /// A walk for its own sake. Foes whose numbers are hidden take no part in it.
    pub fn walk(self, walk: &Walk) -> Preview {
        let mut start = self.after(None);
        let units = self.view.units().iter();
        for foe in units.filter(|unit| unit.is_on_board() && !self.view.knows_stats(unit)) {
            start.apply(Event::Left { unit: foe.id, how: Departure::Withdrew });
        }
        self.foresee(&start, walk.unit, Plan::Order(&walk.commands()))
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
        // An event that has happened doesn't come again, so no preview gives a secret one away.
        for (id, happening) in self.view.setup().happenings() {
            if !happening.foretold && self.audience != Audience::Gm {
                battle.apply(Event::Happened { id });
            }
        }
        battle
    }

    fn foresee(self, start: &Battle, actor: UnitId, plan: Plan<'_>) -> Preview {
        let team = start.team(start.unit(actor));
        let plain = Assumptions { team: Some(team), ..Assumptions::default() };
        let forecast = start.forecast(plan, plain);
        let variant = |is_possible: bool, assumptions| {
            let other = is_possible.then(|| start.forecast(plan, assumptions));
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
            (start.rules().fog && self.audience != Audience::Gm).then_some(BlindSpot::Fog)
        };
        Preview {
            actor,
            with_hero_point: variant(has_points, Assumptions { spends_hero_points: true, ..plain }),
            with_push: variant(may_push, Assumptions { pushes: true, ..plain }),
            forecast,
            blind_spot,
        }
    }
}
