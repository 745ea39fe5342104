//! What one use of a ploy is worth: quickly on one unit, or closely with all that the map adds.

use smallvec::SmallVec;

use super::{Tactician, figure::Figure, survey::Survey, walks::Stop};
use crate::{
    ai::{
        almanac::{Aimed, Fate, Gambit, Means, Peril, Ploy, Shape, Stance, Table, TableId},
        plain_offer,
    },
    battle::{Aim, Deed, Impact, Practice, ShoveEnd, Strike, Subject, Supposition},
    board::{Direction, Hex, TerrainId, distance},
    content::{GearId, UnitId},
};

/// Playing a blow out on the real map follows no way that is less likely.
const LEAST_CHANCE: f64 = 0.2;
/// A result of the roll that is less likely adds nothing from the map.
const UNLIKELY: f32 = 0.06;

/// What a ploy is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Unit(UnitId),
    Hex(Hex),
    Direction(Direction),
    Gear(GearId),
}

impl Survey<'_> {
    /// `ploy` as the engine takes it. A deed gets the plainest offer, with `more` dice on top.
    pub fn gambit(&self, ploy: &Ploy, mark: Mark, from: Hex, more: u32) -> Gambit {
        let (battle, unit) = (self.battle, self.unit);
        match ploy.means {
            Means::Action { id: action, extra } => {
                let aim = match mark {
                    Mark::Unit(target) => Aim::Unit(target),
                    Mark::Hex(hex) => Aim::Hex(hex),
                    Mark::Direction(way) => Aim::Direction(way),
                    Mark::Gear(_) => Aim::Unit(unit.id),
                };
                Gambit::Strike { strike: Strike { user: unit.id, from, action, aim }, extra }
            }
            Means::Deed { id, extra, flux } => {
                let subject = match mark {
                    Mark::Unit(target) => Subject::Unit(target),
                    Mark::Hex(hex) => Subject::Hex(hex),
                    Mark::Direction(way) => Subject::Hex(from + way.step()),
                    Mark::Gear(gear) => Subject::Gear(gear),
                };
                let intent = &battle.content()[id];
                let offer =
                    plain_offer(battle, unit, Some(id), intent, subject, u32::from(extra) + more);
                Gambit::Deed(Deed {
                    from,
                    ..flux.map_or(offer, |flux| crate::ai::offer::woven(battle, offer, flux))
                })
            }
        }
    }

    /// How `ploy` meets `target` on level ground, with no cover between them.
    #[inline]
    pub fn stance(&self, ploy: &Ploy, target: &Figure, gap: u32) -> Stance {
        let mut stance = Stance { is_ally: !target.is_foe, ..Stance::default() };
        if self.me.look.listens || target.look.listens {
            stance.gap = gap.clamp(1, Practice::WIDEST_GAP.into()) as u8;
        }
        stance.faces_giver = self.taunter == Some(target.id);
        if let (Means::Deed { id, .. }, true) = (ploy.means, target.is_foe) {
            stance.times_worked =
                self.battle.times_worked(id, self.battle.unit(target.id).party).min(3) as u8;
        }
        stance
    }
}

impl Tactician {
    #[inline]
    pub(super) fn table(
        &mut self,
        survey: &Survey<'_>,
        ploy: &Ploy,
        target: &Figure,
        mut stance: Stance,
    ) -> TableId {
        if self.almanac.counts_company() {
            let is_beside = |ally: &&super::survey::Near<'_>| {
                ally.is_up() && distance(ally.hex, target.hex) == 1
            };
            stance.company = survey.allies.iter().filter(is_beside).count().min(3) as u8;
        }
        let rival =
            if target.is_foe { survey.me.look.kind } else { survey.stakes.camps[1].champion };
        // Few statuses bear much on help or on a deed's odds, and each would need tables of its own.
        let is_attack = matches!(ploy.means, Means::Action { .. }) && !ploy.is_friendly();
        let user = if is_attack { survey.me.look.as_user } else { survey.me.look.kind };
        let target =
            if ploy.wounds || is_attack { target.look.as_target } else { target.look.kind };
        self.almanac.table(ploy, user, Some(target), rival, stance)
    }

    /// What `ploy` does to its user, whoever it touches.
    #[inline]
    pub(super) fn own_table(
        &mut self,
        survey: &Survey<'_>,
        ploy: &Ploy,
        stance: Stance,
    ) -> TableId {
        let stance = Stance {
            times_worked: stance.times_worked,
            is_last_try: stance.is_last_try,
            ..Stance::default()
        };
        self.almanac.table(ploy, survey.me.look.kind, None, survey.stakes.camps[1].champion, stance)
    }

    /// The part of a use's worth that is the same whoever it touches.
    pub(super) fn own_gain(&mut self, survey: &Survey<'_>, ploy: &Ploy, stance: Stance) -> f32 {
        let (weights, table) = (&survey.weights, self.own_table(survey, ploy, stance));
        let Table { on_target: upshot, fumbles, .. } = &self.almanac[table];
        let summons = upshot.rest.as_ref().is_some_and(|rest| !rest.fate.summons.is_empty());
        if summons && survey.battle.nearest_free_hex(survey.me.hex).is_none() {
            return 0.0;
        }
        let (is_spent, toll) = match ploy.means {
            Means::Action { id, .. } => (survey.battle.content()[id].uses.is_some(), 0.0),
            Means::Deed { id, .. } => (survey.battle.content()[id].is_item, weights.deed_toll),
        };
        let sparing = weights.sparing * survey.me.turn * ploy.price as f32 / survey.me.funds;
        survey.worth(upshot, survey.me)
            - toll
            - fumbles * survey.at_stake
            - if is_spent { sparing } else { 0.0 }
    }

    /// The chance that `ploy` ends its user's turn on the spot.
    pub(super) fn stranding(&mut self, survey: &Survey<'_>, ploy: &Ploy) -> f32 {
        if survey.at_stake == 0.0 {
            return 0.0;
        }
        let table = self.own_table(survey, ploy, Stance::default());
        self.almanac[table].fumbles
    }

    /// The part that comes from `target`, for a user on `from`.
    #[inline]
    pub(super) fn gain_on(
        &mut self,
        survey: &Survey<'_>,
        ploy: &Ploy,
        target: &Figure,
        stance: Stance,
        from: Hex,
    ) -> f32 {
        let table = self.table(survey, ploy, target, stance);
        let table = &self.almanac[table];
        let mut gain = survey.worth(&table.on_target, target);
        if let Some(recoil) = &table.recoil {
            gain += survey.worth(recoil, survey.me);
        }
        if target.look.listens {
            let knockout = table.on_target.wound(target.hp)[1];
            gain +=
                if knockout > 0.0 { knockout * self.aftermath(survey, target, from) } else { 0.0 };
        }
        gain
    }

    /// What the fall of `victim` does to those round it.
    #[cold]
    fn aftermath(&mut self, survey: &Survey<'_>, victim: &Figure, from: Hex) -> f32 {
        let mut gain = 0.0;
        for other in
            survey.others().chain([survey.itself()]).filter(|it| it.id != victim.id && it.is_up())
        {
            let gap = distance(if other.gap == 0 { from } else { other.hex }, victim.hex);
            if gap <= Practice::WIDEST_GAP.into() {
                let fall =
                    Peril::Fall { gap: gap.max(1) as u8, is_ally: other.is_foe == victim.is_foe };
                gain += survey.worth(
                    self.almanac.peril(other.look.as_target, victim.look.kind, fall),
                    &other,
                );
            }
        }
        gain
    }

    /// The stance of a single blow from `stop`, with the cover, high ground and flanking there.
    pub(super) fn stance_from(
        &mut self,
        survey: &Survey<'_>,
        ploy: &Ploy,
        target: &Figure,
        stop: Stop,
    ) -> Stance {
        let (battle, mut stance) =
            (survey.battle, survey.stance(ploy, target, distance(stop.hex, target.hex)));
        let Means::Action { id: action, .. } = ploy.means else { return stance };
        if ploy.shape != Shape::Single || !target.is_foe {
            return stance;
        }
        if self.chart.has_ledges || battle.rules().flanking != 0 || target.flies {
            let strike =
                Strike { user: survey.me.id, from: stop.hex, action, aim: Aim::Unit(target.id) };
            stance.situation = Some(battle.situation(strike).total().clamp(-100, 100) as i8);
        } else {
            stance.is_covered = self.chart.is_covered(battle, stop.hex, target.cell);
        }
        stance
    }

    /// The whole worth of `gambit`, with the engine's word on whom it touches, where it pushes them
    /// and what it does to the ground.
    pub(super) fn weigh_closely(
        &mut self,
        survey: &Survey<'_>,
        ploy: &Ploy,
        gambit: Gambit,
        is_last_try: bool,
    ) -> f32 {
        let battle = survey.battle;
        let gambit = match gambit {
            Gambit::Strike { strike, extra } => {
                Gambit::Strike { strike: battle.after_approach(strike), extra }
            }
            deed => deed,
        };
        let stop = Stop { hex: gambit.from(), ..Stop::default() };
        let plain = Stance { is_last_try, ..Stance::default() };
        let own = self.own_table(survey, ploy, plain);
        let mut odds = SmallVec::<[_; 5]>::from_slice(&self.almanac[own].odds);
        let Some(&(success, _)) = odds.iter().find(|entry| entry.0.is_success()) else {
            return 0.0;
        };
        let landings = gambit.landings(battle, success);
        let touched =
            landings.iter().filter(|landing| landing.1).flat_map(|landing| &landing.0.units);
        let mut gain = self.own_gain(survey, ploy, plain);
        let mut lands = SmallVec::<[(UnitId, f32); 8]>::new();
        for target in touched.filter_map(|&id| survey.stakes.figure(id)) {
            let stance = Stance { is_last_try, ..self.stance_from(survey, ploy, target, stop) };
            gain += self.gain_on(survey, ploy, target, stance, stop.hex);
            let table = self.table(survey, ploy, target, stance);
            if lands.is_empty() {
                odds = self.almanac[table].odds[..].into();
            }
            lands.push((target.id, self.almanac[table].lands));
        }
        let is_stirring = ploy.shove > 0 || ploy.shapes_ground || !ploy.exposure.is_empty();
        if !is_stirring && self.chart.breakables.is_empty() {
            return gain;
        }
        // A rare result is taken to do to the map what the next one down does.
        let mut chance = 0.0;
        for &(outcome, own) in odds.iter().rev().filter(|entry| entry.0.is_success()) {
            chance += own;
            if outcome == success {
                gain += chance * self.gain_from_the_map(survey, ploy, &landings, &lands);
            } else if chance >= UNLIKELY {
                let landings = gambit.landings(battle, outcome);
                gain += std::mem::take(&mut chance)
                    * self.gain_from_the_map(survey, ploy, &landings, &lands);
            }
        }
        gain
    }

    fn gain_from_the_map(
        &mut self,
        survey: &Survey<'_>,
        ploy: &Ploy,
        landings: &[(Impact, bool)],
        lands: &[(UnitId, f32)],
    ) -> f32 {
        let (battle, mut gain) = (survey.battle, 0.0);
        for (impact, _) in landings {
            let thrust = impact.payload.thrust;
            for (at, to) in battle.ground_changes(&impact.payload.effects, &impact.ground) {
                let is_there = |it: &&Figure| it.is_up() && thrust.hex_of(battle.unit(it.id)) == at;
                if let Some(figure) = survey.stakes.figures.iter().find(is_there) {
                    let before = battle
                        .board()
                        .terrain(at)
                        .map_or(0.0, |was| self.tread(survey, figure, was));
                    gain += self.tread(survey, figure, to) - before;
                }
            }
            for figure in impact
                .units
                .iter()
                .filter(|_| ploy.shove > 0)
                .filter_map(|&id| survey.stakes.figure(id))
            {
                let (path, end) = battle.foresee_shove(&impact.payload, battle.unit(figure.id));
                let lands = lands.iter().find(|it| it.0 == figure.id).map_or(1.0, |it| it.1);
                // It meets the last hex again as its turn starts, unless that is the end of it.
                let stays = path.last().filter(|_| end != ShoveEnd::Falls);
                for &hex in path.iter().chain(stays) {
                    let tile = self.chart.tile_at(hex);
                    let kind = tile.kind.filter(|_| tile.is_hazard || tile.is_pit);
                    gain += kind.map_or(0.0, |kind| lands * self.tread(survey, figure, kind));
                }
            }
            gain += self.gain_from_props(survey, ploy, impact);
        }
        gain
    }

    /// The gain for the side if `figure` meets `terrain`.
    pub(super) fn tread(
        &mut self,
        survey: &Survey<'_>,
        figure: &Figure,
        terrain: TerrainId,
    ) -> f32 {
        let rival = survey.stakes.rival_of(figure);
        survey.worth(
            self.almanac.peril(figure.look.as_target, rival, Peril::Terrain(terrain)),
            figure,
        )
    }

    /// Plays out what `impact` does by breaking props, since one may set off the next.
    fn gain_from_props(&mut self, survey: &Survey<'_>, ploy: &Ploy, impact: &Impact) -> f32 {
        let battle = survey.battle;
        let matters = |hex: &Hex| {
            let prop = battle.breakable_at(*hex);
            prop.is_some_and(|prop| !prop.outcome.is_empty() || battle.content()[prop.becomes].fall)
        };
        if !impact.strikes_props || ploy.aimed == Aimed::Own || !impact.ground.iter().any(matters) {
            return 0.0;
        }
        let on_props = [Impact { units: SmallVec::new(), ..impact.clone() }];
        let figures: SmallVec<[_; 16]> = survey.others().chain([survey.itself()]).collect();
        let mut fates = vec![Fate::default(); figures.len()];
        battle.imagine(Supposition::Lands(&on_props), LEAST_CHANCE, &mut |way| {
            fates.iter_mut().zip(&figures).for_each(|(fate, it)| fate.add_way(battle, &way, it.id));
        });
        let struck = fates
            .into_iter()
            .zip(figures)
            .filter(|(fate, _)| fate.loss.width() > 0 || fate.removal > 0.0);
        let worth = |(fate, figure): (Fate, super::survey::Near<'_>)| {
            let rival = survey.stakes.rival_of(&figure);
            survey.worth(
                &self.almanac.upshot(Fate { moved: 0.0, ..fate }, figure.look.kind, rival),
                &figure,
            )
        };
        struck.map(worth).sum()
    }
}
