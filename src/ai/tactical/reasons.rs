//! The facts behind a choice, whichever level has made it.

use super::{Style, Tactician, survey::Survey, walks::Stop};
use crate::{
    ai::{
        Act, Choice,
        almanac::{Aimed, Gambit, Outcome, Ploy, Stance, Upshot},
        goals,
        reason::{Fact, Reason},
    },
    battle::{Battle, Strike},
    board::{Hex, distance},
    content::Development,
};

/// A status that is less likely goes unmentioned.
const WORTH_MENTIONING: f32 = 0.15;

impl Tactician {
    pub fn reasons(&mut self, battle: &Battle, choice: &Choice) -> Vec<Reason> {
        let reasons = self.with_survey(battle, choice.unit, Style::USUAL, |this, survey| {
            let (mut reasons, from) = (Vec::new(), choice.hex);
            match choice.act {
                Act::Stand => this.add_place_reasons(survey, from, &mut reasons),
                Act::Deed(deed) => this.add_act_reasons(survey, Gambit::Deed(deed), &mut reasons),
                Act::Action { action, .. } if battle.is_building(survey.unit, action) => {
                    reasons.push(Reason { unit: choice.unit, fact: Fact::Builds });
                }
                Act::Action { action, aim } => {
                    let strike =
                        battle.after_approach(Strike { user: choice.unit, from, action, aim });
                    this.add_act_reasons(survey, Gambit::Strike { strike, extra: 0 }, &mut reasons);
                }
            }
            if choice.act != Act::Stand && from != survey.me.hex {
                let fact = this.exposure(survey, from);
                reasons.extend((fact != Fact::Safe).then_some(Reason { unit: choice.unit, fact }));
            }
            reasons
        });
        reasons.unwrap_or_default()
    }

    fn add_act_reasons(&mut self, survey: &Survey<'_>, gambit: Gambit, reasons: &mut Vec<Reason>) {
        let (battle, me) = (survey.battle, survey.me);
        let Some(ploy) = Ploy::of(battle, gambit) else { return };
        let own = self.own_table(survey, &ploy, Stance::default());
        let mut successes = self.almanac[own]
            .odds
            .iter()
            .map(|it| it.0)
            .filter(|it| it.is_success() && !it.is_rare());
        let Some(success): Option<Outcome> = successes.next_back() else { return };
        let stop = Stop { hex: gambit.from(), ..Stop::default() };
        let mut add = |unit, fact| reasons.push(Reason { unit, fact });
        for (impact, is_main) in gambit.landings(battle, success) {
            for target in
                impact.units.iter().filter(|_| is_main).filter_map(|&id| survey.stakes.figure(id))
            {
                let stance = self.stance_from(survey, &ploy, target, stop);
                let table = self.table(survey, &ploy, target, stance);
                facts(survey, &self.almanac[table].on_target, target, &mut add);
                let path = battle.foresee_shove(&impact.payload, battle.unit(target.id)).0;
                if path.iter().any(|&hex| battle.is_hazard(hex) || self.chart.tile_at(hex).is_pit) {
                    add(target.id, Fact::Imperilled);
                }
                if target.is_foe
                    && (target.is_vital || target.blockade > 0.0 || target.per_hex > 0.0)
                {
                    add(target.id, Fact::IsDecisive);
                }
            }
            let mut ways = None;
            for (hex, to) in battle.ground_changes(&impact.payload.effects, &impact.ground) {
                let is_harmful = battle.content().is_hazard(to) || battle.content()[to].fall;
                let victim = battle.unit_at(hex).filter(|unit| unit.is_up() && is_harmful);
                victim.into_iter().for_each(|unit| add(unit.id, Fact::Imperilled));
                match (battle.board().ground(hex).cost, battle.content()[to].ground.cost) {
                    (None, Some(_)) if !ploy.wounds => ways = Some(Fact::Opens),
                    (_, None) if !is_harmful => ways = ways.or(Some(Fact::Bars)),
                    _ => {}
                }
            }
            ways.into_iter().for_each(|fact| add(me.id, fact));
        }
        match ploy.aimed {
            Aimed::Gear => add(me.id, Fact::Equips),
            _ if ploy.hops => add(me.id, Fact::Leaps),
            Aimed::Own if ploy.reveals => add(me.id, Fact::Looks),
            Aimed::Own | Aimed::Hex => {
                facts(survey, &self.almanac[own].on_target, me, &mut |unit, fact| {
                    if !matches!(fact, Fact::Wounded { .. }) {
                        add(unit, fact);
                    }
                })
            }
            Aimed::Foe | Aimed::Ally | Aimed::Prop => {}
        }
    }

    /// Who can get at the unit on `hex` in their next turn.
    fn exposure(&mut self, survey: &Survey<'_>, hex: Hex) -> Fact {
        let (me, cell, mut foes, mut hp) = (survey.me, self.chart.cell(hex), 0, 0.0);
        for foe in &survey.foes {
            let threat = self.almanac.threat(foe.look.kind, me.look.kind);
            let damages = threat.rungs().iter().map(|rung| {
                let need = self.spans.needs(&self.chart, foe.cell, foe.flies, rung.range).at(cell);
                rung.damage * foe.output * me.intake * foe.pace.share(need.into())
            });
            let damage = damages.fold(0.0, f32::max);
            foes += u32::from(damage > 0.0);
            hp += damage;
        }
        if foes == 0 { Fact::Safe } else { Fact::Exposed { foes, hp, falls: me.fall_chance(hp) } }
    }

    fn add_place_reasons(&mut self, survey: &Survey<'_>, hex: Hex, reasons: &mut Vec<Reason>) {
        let (battle, me, cell) = (survey.battle, survey.me, self.chart.cell(hex));
        let mut add = |unit, fact| reasons.push(Reason { unit, fact });
        let to_go = |from| goals(battle, survey.unit).map(|goal| distance(goal, from)).min();
        match to_go(me.hex).zip(to_go(hex)) {
            Some((_, 0)) => return add(me.id, Fact::Wins),
            Some((was, is)) if is < was => {
                add(me.id, Fact::Nears((was - is) * battle.rules().metres_per_hex))
            }
            _ => {}
        }
        let is_foretold = |hex: Hex| {
            let mut due = battle.foretold().filter(|it| it.1 == battle.round() + 1);
            let covers =
                |it: &Development| matches!(it, Development::At(hexes, _) if hexes.contains(&hex));
            due.any(|(id, _)| battle.setup().happening(id).then.iter().any(covers))
        };
        let hurts = |hex: Hex| battle.harms(survey.unit, hex) || battle.catches(hex).is_some();
        let is_plain = |hex| !hurts(hex) && !is_foretold(hex);
        let is_in_zone =
            |zone: &crate::content::Environment| !zone.centres.is_empty() && zone.holds_at(hex);
        let shooter = survey.foes.iter().find(|foe| foe.span > 1);
        let is_open_handed = survey.foes.iter().filter(|foe| foe.span <= 1).count() > 1;
        for (holds, fact) in [
            (self.post_worth(survey, cell) > 0.0, Fact::Blocks),
            (!is_plain(me.hex) && is_plain(hex), Fact::Escapes),
            (hurts(hex), Fact::Burns),
            (is_foretold(hex), Fact::Threatened),
            (survey.stakes.camps[0].waiting > 0.5, Fact::Waits),
            (survey.foes.is_empty() && survey.eagerness() > 0.0, Fact::Searches),
            (me.is_vital && survey.stakes.camps[0].count > 1.0, Fact::IsDecisive),
            (is_open_handed && self.chart.surrounds[cell].open.count_ones() <= 3, Fact::Narrow),
            (
                shooter.is_some_and(|foe| self.chart.is_covered(battle, foe.hex, cell)),
                Fact::Covered,
            ),
            (
                battle.sheet(survey.unit).is_hero()
                    && battle.setup().environment.iter().any(is_in_zone),
                Fact::InZone,
            ),
        ] {
            if holds {
                add(me.id, fact);
            }
        }
        for (bearer, aura) in
            survey.auras_near().filter(|it| battle.aura_reaches(it.1, it.0.hex, hex))
        {
            add(bearer.id, Fact::InAura(aura.status));
        }
        let quarries = self.quarries(survey);
        let mut need = |it: &super::places::Quarry<'_>| {
            self.spans.needs(&self.chart, it.foe.cell, me.flies, it.rung.range).at(cell)
        };
        if let Some(quarry) = quarries.iter().find(|it| me.pace.share(need(it).into()) > 0.5) {
            add(quarry.foe.id, Fact::IsInReach);
        } else if let Some(quarry) =
            quarries.iter().find(|it| distance(hex, it.foe.hex) < it.foe.gap)
        {
            add(quarry.foe.id, Fact::IsApproached);
        }
        if !survey.foes.is_empty() {
            add(me.id, self.exposure(survey, hex));
        }
    }
}

/// What is worth telling of `upshot` as it befalls `who`.
fn facts(
    survey: &Survey<'_>,
    upshot: &Upshot,
    who: &super::figure::Figure,
    add: &mut impl FnMut(crate::content::UnitId, Fact),
) {
    let ([hp, falls], unit) = (upshot.wound(who.hp), survey.battle.unit(who.id));
    let mut add = |holds: bool, fact| {
        if holds {
            add(who.id, fact);
        }
    };
    add(hp > 0.0 && who.is_up(), Fact::Wounded { hp, falls });
    let Some(rest) = &upshot.rest else { return };
    let (fate, missing) = (&rest.fate, (survey.battle.sheet(unit).hp - unit.hp) as f32);
    add(fate.removal > 0.0, Fact::Removed(fate.removal));
    add(
        fate.healing > 0.0 && missing > 0.0,
        if who.is_up() { Fact::Healed(fate.healing.min(missing)) } else { Fact::Woken },
    );
    add(fate.shield > 0.0, Fact::Shielded);
    add(fate.upset > 0.0 && unit.concord.is_some(), Fact::Upset);
    add(rest.denial > 0.0, Fact::KeptFromHealing);
    add(!fate.summons.is_empty(), Fact::Summons);
    for grant in fate.statuses.iter().filter(|_| who.is_up()) {
        add(grant.chance > WORTH_MENTIONING, Fact::Given(grant.status));
        add(grant.chance < 0.0 && unit.status(grant.status).is_some(), Fact::Cured(grant.status));
    }
}
