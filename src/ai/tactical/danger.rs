//! What the foes' next turn may cost, by where a unit stands.
//!
//! Each foe's turn goes to its best target. So a place is charged only with how much more it offers
//! a foe than that foe would get anyway, from an ally or because somebody has to close in.

use smallvec::SmallVec;

use super::{
    Tactician,
    chart::Chart,
    figure::Figure,
    spans::{Needs, Span},
    survey::{Near, Survey},
    walks::Occupant,
};
use crate::{
    ai::almanac::Threat,
    board::{Cell, distance},
};

const MOST_FEARED: usize = 8;
/// A foe is minded from this many of its turns away.
const DREADED_TURNS: f32 = 2.0;
/// What an ally counts for in a huddle: beside a hex, and one farther.
const HUDDLES: [u8; 2] = [8, 5];

/// Lists with a place for each spot, kept so that weighing allocates nothing.
#[derive(Default)]
pub struct Scratch {
    needs: Vec<f32>,
    hits: Vec<f32>,
    wounds: Vec<f32>,
    /// The share of the blows by hand, and of the shots, that can get at each spot.
    shares: [Vec<f32>; 2],
    huddles: Vec<f32>,
    /// By cell, and 0 between uses.
    crowd: Vec<u8>,
}

/// A foe that can do the unit harm.
struct Menace<'a> {
    foe: Near<'a>,
    threat: Threat,
}

/// Puts the Speed that each of `cells` needs in `list`.
#[inline]
pub fn gather(list: &mut Vec<f32>, needs: Needs<'_>, cells: &[Cell]) {
    list.clear();
    list.extend(cells.iter().map(|&cell| f32::from(needs.at(cell))));
}

fn zeroed(list: &mut Vec<f32>, count: usize) {
    list.clear();
    list.resize(count, 0.0);
}

#[inline]
fn larger(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

/// How many foes can get beside `cell` from the side that `walks` come from. `mover` has left its hex.
fn slots(chart: &Chart, occupants: &[Occupant], walks: Needs<'_>, cell: Cell, mover: Cell) -> u32 {
    let (mut open, mut front) = (chart.surrounds[cell].open, 0_u8);
    let own = walks.at(cell);
    for (way, next) in chart.lattice.neighbours(cell).into_iter().enumerate() {
        open &= !(u8::from(occupants[next] == Occupant::Ally && next != mover) << way);
        front |= u8::from(walks.at(next) <= own) << way;
    }
    front &= open;
    for _ in 0..4 {
        front |= (front << 1 | front >> 1 | front << 5 | front >> 5) & open;
    }
    front.count_ones()
}

impl Survey<'_> {
    /// From 0 to 1, how far the unit wins by staying away.
    pub fn fleeing(&self) -> f32 {
        let is_hunted = self.me.is_vital && self.stakes.camps[0].count > 1.0;
        self.stakes.camps[0].waiting.max(if is_hunted {
            self.stakes.camps[1].fighting
        } else {
            0.0
        })
    }
}

impl Tactician {
    /// Adds `weight` times the danger on each of `cells` to `risks`. `retreats`, unless it is empty,
    /// has for each how much farther the unit could still get from its foes.
    pub(super) fn add_danger(
        &mut self,
        survey: &Survey<'_>,
        cells: &[Cell],
        retreats: &[f32],
        weight: f32,
        risks: &mut [f32],
    ) {
        let (me, weights) = (survey.me, &survey.weights);
        let most = if retreats.is_empty() { MOST_FEARED } else { MOST_FEARED / 2 + 1 };
        let menaces = if weight > 0.0 { self.menaces(survey, most) } else { SmallVec::new() };
        if menaces.is_empty() {
            return;
        }
        let mut scratch = std::mem::take(&mut self.scratch);
        zeroed(&mut scratch.wounds, cells.len());
        self.measure_huddles(survey, cells, &mut scratch);
        let (comers, walks) = self.comers(survey, &menaces);
        self.measure_shares(survey, &menaces, (comers, walks), cells, &mut scratch);
        let fleeing = survey.fleeing();
        let dread = weights.dread + weights.flight * fleeing;
        let (per_hp, mut certainty) = (weight * me.per_hp, 0.0);
        for menace in &menaces {
            let Menace { foe, threat } = menace;
            let (scale, pace) = (foe.output * me.intake, foe.pace);
            let Scratch { needs, hits, wounds, shares, huddles, .. } = &mut scratch;
            zeroed(hits, cells.len());
            for (rank, rung) in threat.rungs().iter().enumerate() {
                gather(
                    needs,
                    self.spans.needs(&self.chart, foe.cell, foe.flies, rung.range),
                    cells,
                );
                needs.iter_mut().zip(retreats).for_each(|(need, retreat)| *need += retreat);
                let (damage, shares) = (scale * rung.damage, &shares[usize::from(rung.range > 1)]);
                for ((hit, &need), share) in hits.iter_mut().zip(&*needs).zip(shares) {
                    *hit = larger(*hit, damage * share * pace.share(need));
                }
                if rank == 0 {
                    // One that can't get there yet will in a turn or two, unless few fit beside it.
                    let (fading, shelter) = (
                        1.0 / (DREADED_TURNS * pace.stride),
                        weights.shelter * f32::from(rung.range <= 1),
                    );
                    for ((risk, &need), share) in risks.iter_mut().zip(&*needs).zip(shares) {
                        let nearness = larger(1.0 - larger(need - pace.free, 0.0) * fading, 0.0);
                        *risk += per_hp * damage * (dread * nearness + shelter * (share - 1.0));
                    }
                }
            }
            let inevitable = inevitability(survey, menace) * (1.0 - fleeing);
            let anyway = weight * self.anyway(survey, menace, inevitable, (comers, walks));
            let splash = weights.huddle * threat.splash / threat.damage()
                * weight
                * survey.stakes.camps[0].per_hp;
            let spill = weights.spill.min(1.0);
            for (((risk, wound), &hit), huddle) in
                risks.iter_mut().zip(wounds).zip(&*hits).zip(&*huddles)
            {
                let gain = hit * per_hp;
                *risk += spill * gain
                    + (1.0 - spill) * larger(gain - anyway, 0.0)
                    + hit * splash * huddle;
                *wound += hit;
            }
            certainty += inevitable / menaces.len() as f32;
        }
        let fall = weight * weights.lethality * me.per_fall * (1.0 - 0.5 * certainty);
        let company = weights.company * me.turn;
        for ((risk, &wound), huddle) in risks.iter_mut().zip(&scratch.wounds).zip(&scratch.huddles)
        {
            *risk += fall * me.fall_chance(wound) - company * huddle;
        }
        if self.chart.perils > 0 && !me.flies && menaces.iter().any(|menace| menace.threat.shoves) {
            for ((risk, &cell), &wound) in risks.iter_mut().zip(cells).zip(&scratch.wounds) {
                let is_on_brink = self.chart.surrounds[cell].has_pit && wound > 0.0;
                *risk += if is_on_brink { weight * weights.brink * me.whole() } else { 0.0 };
            }
        }
        self.scratch = scratch;
    }

    fn menaces<'a>(
        &mut self,
        survey: &Survey<'a>,
        most: usize,
    ) -> SmallVec<[Menace<'a>; MOST_FEARED]> {
        let stride = survey.stride_keeping(0) as f32;
        let is_near = |foe: &&Near<'_>| {
            foe.gap as f32
                <= stride + foe.span.max(1) as f32 + (1.0 + DREADED_TURNS) * foe.pace.stride
        };
        let menace = |foe: &Near<'a>| {
            let threat = self.almanac.threat(foe.look.kind, survey.me.look.kind);
            (threat.damage() > 0.0).then_some(Menace { foe: *foe, threat })
        };
        survey.foes.iter().filter(is_near).filter_map(menace).take(most).collect()
    }

    /// How many foes are taken to come at one unit hand to hand, and the walks of the nearest.
    fn comers(&mut self, survey: &Survey<'_>, menaces: &[Menace<'_>]) -> (f32, Option<Span>) {
        let mut by_hand = menaces.iter().filter(|it| it.threat.range() <= 1);
        let count = by_hand.clone().count() as f32;
        let nearest =
            by_hand.next().map(|it| self.spans.of(&self.chart, it.foe.cell, it.foe.flies, 0));
        ((survey.weights.crowding * count).clamp(1.0, count.max(1.0)).min(6.0), nearest)
    }

    /// The share of the blows by hand that can get at `cell`.
    fn openness(&self, (comers, walks): (f32, Option<Span>), cell: Cell, mover: Cell) -> f32 {
        let Some(walks) = walks else { return 1.0 };
        let slots = slots(&self.chart, &self.walks.occupants, self.spans.read(walks), cell, mover);
        (slots as f32 / comers).min(1.0)
    }

    fn measure_huddles(&self, survey: &Survey<'_>, cells: &[Cell], scratch: &mut Scratch) {
        let (offsets, crowd) = (self.chart.lattice.offsets(), &mut scratch.crowd);
        crowd.resize(self.chart.tiles.len(), 0);
        scratch.huddles.clear();
        let reach = survey.stride_keeping(0).min(survey.free_speed + 3) + 2;
        let allies = || {
            survey.allies.iter().take_while(|ally| ally.gap <= reach).filter(|ally| ally.is_up())
        };
        if cells.len() <= 8 {
            let huddle = |cell: &Cell| {
                let gaps =
                    allies().map(|ally| distance(ally.hex, self.chart.hexes[*cell]) as usize);
                gaps.filter_map(|gap| HUDDLES.get(gap.max(1) - 1))
                    .map(|&it| f32::from(it))
                    .sum::<f32>()
            };
            return scratch
                .huddles
                .extend(cells.iter().map(|cell| huddle(cell) / f32::from(HUDDLES[0])));
        }
        for ally in allies() {
            for (way, &offset) in offsets.iter().enumerate() {
                let steps = [offset, 2 * offset, offset + offsets[(way + 1) % 6]];
                for (step, weight) in steps.into_iter().zip([HUDDLES[0], HUDDLES[1], HUDDLES[1]]) {
                    if let Some(count) = crowd.get_mut(ally.cell.wrapping_add_signed(step)) {
                        *count = count.saturating_add(weight);
                    }
                }
            }
        }
        scratch
            .huddles
            .extend(cells.iter().map(|&cell| f32::from(crowd[cell]) / f32::from(HUDDLES[0])));
        crowd[self.chart.lattice.around(survey.me.cell..survey.me.cell + 1, reach + 2)].fill(0);
    }

    fn measure_shares(
        &self,
        survey: &Survey<'_>,
        menaces: &[Menace<'_>],
        comers: (f32, Option<Span>),
        cells: &[Cell],
        scratch: &mut Scratch,
    ) {
        let [by_hand, by_shot] = &mut scratch.shares;
        let share = |(&cell, &huddle): (&Cell, &f32)| {
            // Allies take hexes beside it, and one step of a wall cuts off no more than itself.
            let open = self.chart.surrounds[cell].open.count_ones() as f32 - huddle;
            let is_plainly_open = comers.1.is_none() || open >= comers.0.max(4.0);
            if is_plainly_open { 1.0 } else { self.openness(comers, cell, survey.me.cell) }
        };
        by_hand.clear();
        by_hand.extend(cells.iter().zip(&scratch.huddles).map(share));
        let archer =
            menaces.iter().find(|it| it.threat.farthest() > 1).filter(|_| !survey.me.flies);
        let is_covered =
            |cell| archer.is_some_and(|it| self.chart.is_covered(survey.battle, it.foe.hex, cell));
        let covered = 1.0 / (1.0 + survey.weights.cover);
        by_shot.clear();
        by_shot.extend(cells.iter().map(|&cell| if is_covered(cell) { covered } else { 1.0 }));
    }

    /// What `menace` gets from its next turn wherever the unit goes.
    fn anyway(
        &mut self,
        survey: &Survey<'_>,
        menace: &Menace<'_>,
        inevitable: f32,
        comers: (f32, Option<Span>),
    ) -> f32 {
        let (Menace { foe, threat }, me) = (menace, survey.me);
        let openness = |this: &Self, range: u32, at: &Figure| match range <= 1
            && this.chart.surrounds[at.cell].open.count_ones() < 5
        {
            true => this.openness(comers, at.cell, me.cell),
            false => 1.0,
        };
        let typical = threat.damage() / me.frailty * survey.stakes.camps[0].per_hp;
        let mut best = inevitable * typical * openness(self, threat.range(), me);
        for rung in threat.rungs() {
            let span = self.spans.of(&self.chart, foe.cell, foe.flies, rung.range);
            let needs = self.spans.read(span);
            for ally in survey.allies.iter().filter(|ally| ally.is_up()) {
                let gain = rung.damage * ally.frailty / me.frailty * ally.intake * ally.per_hp;
                if gain > best {
                    let speed = if ally.is_settled {
                        0
                    } else {
                        survey.battle.speed_left(survey.battle.unit(ally.id))
                    };
                    let need = f32::from(needs.at(ally.cell)) + survey.weights.trust * speed as f32;
                    let gain = gain * foe.pace.share(need);
                    best = if gain > best {
                        best.max(gain * openness(self, rung.range, ally))
                    } else {
                        best
                    };
                }
            }
        }
        best * foe.output
    }
}

/// The share of a foe's next turn that the side can't deny it by keeping away.
fn inevitability(survey: &Survey<'_>, Menace { foe, threat }: &Menace<'_>) -> f32 {
    let (me, weights) = (survey.me, &survey.weights);
    let outreach = foe.pace.reach() + threat.farthest() as f32 - me.pace.reach() - me.span as f32;
    (weights.inevitability + weights.outranged * outreach + 0.2 * survey.stakes.impatience)
        .clamp(0.0, 1.0)
}
