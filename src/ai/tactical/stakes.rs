//! What every unit is worth to one side just now, as the race has it.

use smallvec::SmallVec;

use super::{
    Style, Weights,
    chart::Chart,
    figure::{Figure, Pace},
    race::{self, Camp, Goal, Race, Ways},
    tracks::Tracks,
};
use crate::{
    ai::almanac::{Almanac, GuiseId, Peril},
    battle::{Battle, Unit},
    board::{Hex, distance},
    content::{Objective, TeamId, UnitId},
};

/// A kind is measured against this many kinds of the other camp at most.
const MOST_KINDS: usize = 8;
/// Keeps a harmless unit from counting for nothing, and an unhurt one for everything.
const LEAST_DAMAGE: f32 = 0.15;
/// The most that a fall which ends the battle counts for, against all of an even fight.
const MOST_DOOM: f32 = 100.0;
/// A side keeps at most this many summoned units, or as many as it has others.
const RETINUE: f32 = 6.0;
/// What a plan's chosen foe counts for.
const FOCUS: f32 = 1.8;
/// A side with this share of its hope in the clock loses nothing by hanging back.
const PATIENT: f32 = 0.2;
/// Rounds after which even a fight with blows in it has gone on long.
const LONG_FIGHT: f32 = 12.0;

/// All the units of a camp that have one guise.
#[derive(Clone, Copy, Default)]
struct Kind {
    guise: GuiseId,
    count: f32,
    damage: f32,
    power: f32,
    frailty: f32,
}

#[derive(Default)]
pub struct Stakes {
    /// The conscious on the board, and the side's own unconscious, in order of id.
    pub figures: Vec<Figure>,
    /// The side's own, and then its foes'.
    pub camps: [Camp; 2],
    pub odds: f32,
    /// 0 while the fight is lively, or time is on this side. It grows by the round.
    pub impatience: f32,
    /// What one more summoned unit counts for.
    pub summoning: f32,
    /// The worth of stopping the foes' run for a place.
    pub siege: f32,
    pub has_auras: bool,
    kind_of: Vec<usize>,
    tracks: Tracks,
}

impl Stakes {
    pub fn index_of(&self, id: UnitId) -> Option<usize> {
        self.figures.binary_search_by_key(&id, |figure| figure.id).ok()
    }

    pub fn figure(&self, id: UnitId) -> Option<&Figure> {
        self.index_of(id).map(|index| &self.figures[index])
    }

    /// The kind that `figure` has most to do with.
    pub fn rival_of(&self, figure: &Figure) -> GuiseId {
        self.camps[usize::from(!figure.is_foe)].champion
    }

    pub fn foe_gap(&self, figure: &Figure) -> u32 {
        *figure.foe_gap.get_or_init(|| {
            let foes = self.figures.iter().filter(|it| it.is_foe != figure.is_foe && it.is_up());
            foes.map(|foe| distance(foe.hex, figure.hex)).min().unwrap_or(u32::MAX)
        })
    }

    /// What `me`'s side loses in a round of hanging back, as a share of the damage that it forgoes.
    pub fn outshot(&self, me: &Figure) -> f32 {
        let (mut deficit, mut idle) = (0.0, 0.0);
        for figure in self.figures.iter().filter(|figure| figure.is_up()) {
            match (figure.span > me.span + 1, figure.is_foe) {
                (true, true) => deficit += figure.power,
                (true, false) => deficit -= figure.power,
                (false, false) => idle += figure.power,
                (false, true) => {}
            }
        }
        let is_hunted = me.is_vital && self.camps[0].count > 1.0;
        let can_wait = is_hunted || self.camps[0].waiting > PATIENT;
        if can_wait { 0.0 } else { (deficit / idle).clamp(0.0, 1.0) }
    }

    pub fn assess(
        &mut self,
        almanac: &mut Almanac,
        chart: &Chart,
        (battle, team): (&Battle, TeamId),
        weights: &Weights,
        style: Style,
    ) {
        let mut kinds = self.muster(almanac, chart, battle, team);
        self.camps = Default::default();
        self.compare_kinds(almanac, &mut kinds, weights);
        self.add_up(almanac, battle, &kinds, weights);
        self.tracks.follow(battle, chart);
        let ways = Race { battle, team, figures: &self.figures, tracks: &self.tracks, weights }
            .ways(&mut self.camps);
        self.odds = race::odds(&self.camps, weights);
        self.share_out(battle, &ways, weights);
        self.settle(almanac, battle, weights, style);
        let own = &self.camps[0];
        let room = 1.0 - own.summoned / RETINUE.max(own.count - own.summoned);
        let future = 1.0 - 1.0 / own.time.min(self.camps[1].time).max(1.0);
        self.summoning = weights.summons * room.max(0.0) * future;
        self.impatience = impatience(battle) * (1.0 - own.waiting) * (1.0 - own.waiting);
    }

    fn muster(
        &mut self,
        almanac: &mut Almanac,
        chart: &Chart,
        battle: &Battle,
        team: TeamId,
    ) -> [SmallVec<[Kind; 8]>; 2] {
        let mut kinds = [SmallVec::<[Kind; 8]>::new(), SmallVec::new()];
        self.figures.clear();
        self.kind_of.clear();
        self.has_auras = false;
        for unit in battle.units().iter().filter(|unit| unit.is_on_board()) {
            let is_foe = battle.team(unit) != team;
            if is_foe && unit.hp == 0 {
                continue;
            }
            let (look, kinds) = (almanac.look(battle, unit), &mut kinds[usize::from(is_foe)]);
            let index =
                kinds.iter().position(|kind| kind.guise == look.kind).unwrap_or(kinds.len());
            if unit.hp > 0 {
                kinds.extend(
                    (index == kinds.len()).then(|| Kind { guise: look.kind, ..Kind::default() }),
                );
                kinds[index].count += 1.0;
            }
            self.kind_of.push(index);
            self.has_auras |= unit.profile.gives_aura();
            self.figures.push(Figure {
                id: unit.id,
                index: self.figures.len(),
                hex: unit.hex,
                cell: chart.cell(unit.hex),
                is_foe,
                flies: unit.profile.is_flying,
                hp: unit.hp.saturating_add(unit.shield) as f32,
                look,
                frailty: 1.0,
                ..Figure::default()
            });
        }
        kinds
    }

    fn compare_kinds(
        &mut self,
        almanac: &mut Almanac,
        kinds: &mut [SmallVec<[Kind; 8]>; 2],
        weights: &Weights,
    ) {
        for camp in 0..2 {
            // With no foe known, a side measures itself against its own.
            let other = if kinds[1 - camp].is_empty() { camp } else { 1 - camp };
            let rivals = SmallVec::<[Kind; 8]>::from_slice(
                &kinds[other][..kinds[other].len().min(MOST_KINDS)],
            );
            let share = 1.0 / rivals.iter().map(|rival| rival.count).sum::<f32>();
            for kind in &mut kinds[camp] {
                let (mut healing, mut range) = (0.0, 0);
                for rival in &rivals {
                    let threat = almanac.threat(kind.guise, rival.guise);
                    kind.damage += share * rival.count * threat.damage();
                    kind.frailty +=
                        share * rival.count * almanac.threat(rival.guise, kind.guise).damage();
                    healing = threat.healing;
                    range = range.max(threat.range());
                }
                let power = kind.damage + weights.healing_power * healing + LEAST_DAMAGE;
                kind.power =
                    power * (1.0 + weights.range_power * ((range.clamp(1, 9) as f32).sqrt() - 1.0));
            }
        }
        for (camp, kinds) in self.camps.iter_mut().zip(&mut *kinds) {
            let count: f32 = kinds.iter().map(|kind| kind.count).sum();
            let usual = kinds.iter().map(|kind| kind.count * kind.frailty).sum::<f32>() / count;
            let relative = |frailty: f32| (frailty + LEAST_DAMAGE) / (usual + LEAST_DAMAGE);
            kinds
                .iter_mut()
                .for_each(|kind| kind.frailty = relative(kind.frailty).clamp(0.25, 3.0));
            let weight = |kind: &&Kind| kind.count * kind.damage;
            let champion = kinds.iter().max_by(|a, b| weight(a).total_cmp(&weight(b)));
            camp.champion = champion.map_or(GuiseId::default(), |kind| kind.guise);
        }
        for camp in (0..2).filter(|&camp| kinds[camp].is_empty()) {
            self.camps[camp].champion = match kinds[1 - camp].is_empty() {
                true => self.figures.first().map_or(GuiseId::default(), |figure| figure.look.kind),
                false => self.camps[1 - camp].champion,
            };
        }
    }

    fn add_up(
        &mut self,
        almanac: &mut Almanac,
        battle: &Battle,
        kinds: &[SmallVec<[Kind; 8]>; 2],
        weights: &Weights,
    ) {
        let rivals = [self.camps[1].champion, self.camps[0].champion];
        for (figure, &kind) in self.figures.iter_mut().zip(&self.kind_of).filter(|it| it.0.is_up())
        {
            let (side, unit) = (usize::from(figure.is_foe), battle.unit(figure.id));
            let (camp, kind, kit) =
                (&mut self.camps[side], kinds[side][kind], almanac.kit(figure.look.kind));
            figure.funds = kit.funds.max(1) as f32;
            figure.span = kit.span;
            let stored = if unit.turn.is_some() { 0.0 } else { unit.flux.total() as f32 };
            let funds = figure.funds + weights.stored_threat * stored;
            figure.pace = Pace::of(battle, unit, funds, weights);
            let sway = almanac.condition(unit, figure.look.kind, rivals[side]);
            figure.output = (1.0 - sway.output).max(0.1) * funds / figure.funds;
            figure.intake = (1.0 + sway.intake).max(0.1);
            figure.power = kind.power;
            figure.frailty = kind.frailty;
            camp.count += 1.0;
            camp.summoned += f32::from(unit.id.index() >= battle.setup().placements.len());
            camp.power += kind.power;
            camp.toughness += race::toughness(figure, weights);
            camp.reach = camp.reach.max(figure.pace.reach() + figure.span as f32);
            camp.strides += figure.pace.stride;
            camp.hexes += figure.hex;
        }
        for camp in 0..2 {
            if self.camps[camp].count == 0.0 {
                self.camps[camp].power = self.camps[1 - camp].power.max(1.0);
                self.camps[camp].toughness = self.camps[1 - camp].toughness.max(1.0);
            }
        }
    }

    /// Gives each figure the worth of its HP and steps by the race alone, in `per_hp` and `per_hex`.
    fn share_out(&mut self, battle: &Battle, ways: &Ways, weights: &Weights) {
        self.siege = 0.0;
        for way in ways {
            let hunt = |prey: &mut Figure, share: f32| {
                prey.per_hp += share / (prey.hp + weights.overkill);
            };
            match way.goal {
                Goal::Rout => {
                    let victims = &mut self.camps[1 - way.camp];
                    victims.per_toughness = (way.share + weights.least_share) / victims.toughness;
                }
                Goal::Hunt(prey) => {
                    self.figures[prey].is_vital = true;
                    hunt(&mut self.figures[prey], way.share);
                }
                Goal::Run { objective, lead, rear, blocker, delay } => {
                    let (team, Objective::Reach(places)) = &battle.setup().objectives[objective]
                    else {
                        continue;
                    };
                    let is_runner = |it: &&mut Figure| battle.team(battle.unit(it.id)) == *team;
                    for runner in self.figures.iter_mut().filter(|it| it.is_up()).filter(is_runner)
                    {
                        let [gap, turns] = self.tracks.run(objective, places, runner);
                        let rank = match rear {
                            Some(rear) => weights.convoy * turns / rear,
                            None if turns <= lead => 1.0,
                            None => weights.following * lead / turns,
                        };
                        let can_finish = turns <= 1.0 && blocker.is_none();
                        let pace = if can_finish { weights.sprint } else { weights.racing };
                        runner.per_hex += pace * way.share * rank / gap.max(runner.pace.stride);
                        hunt(runner, weights.runner * way.share * rank);
                    }
                    if let Some(blocker) = blocker {
                        hunt(&mut self.figures[blocker], way.share * delay);
                        self.figures[blocker].blockade = way.share * delay;
                        self.camps[way.camp].fighting += way.share * delay;
                    }
                    self.siege += if way.camp == 1 { way.share } else { 0.0 };
                }
                Goal::Clock => {}
            }
        }
        for camp in &mut self.camps {
            camp.per_power = (camp.fighting + weights.least_share) / camp.power;
        }
    }

    /// Adds what each unit's part in the fight is worth, and puts all in the HP of an average foe.
    fn settle(&mut self, almanac: &mut Almanac, battle: &Battle, weights: &Weights, style: Style) {
        let doom = |odds: f32| weights.doom * (1.0 + odds).min(MOST_DOOM) / weights.steepness;
        let mut sums = [[0.0_f32; 2]; 2];
        for figure in self.figures.iter_mut().filter(|figure| figure.is_up()) {
            let camp = &self.camps[usize::from(figure.is_foe)];
            let (plain, life) = (
                figure.per_hp + camp.per_toughness / figure.frailty,
                figure.power * camp.per_power,
            );
            let [own_hp, wearing, finishing, odds] = match figure.is_foe {
                true => [1.0, weights.wearing, weights.finishing, 1.0 / self.odds],
                false => [weights.own_hp, weights.own_wearing, weights.own_finishing, self.odds],
            };
            figure.is_vital |= camp.count == 1.0 && !figure.is_foe;
            figure.per_hp = own_hp * plain + wearing * life / (figure.hp + weights.overkill);
            figure.per_fall = finishing * life + weights.overkill * figure.per_hp;
            figure.per_fall += if figure.is_vital { doom(odds) } else { 0.0 };
            let sum = &mut sums[usize::from(figure.is_foe)];
            *sum = [sum[0] + figure.per_hp / camp.count, sum[1] + life / camp.count];
        }
        let scale = 1.0 / if sums[1][0] > 0.0 { sums[1][0] } else { sums[0][0].max(f32::EPSILON) };
        self.siege *= scale;
        for (camp, [per_hp, _]) in self.camps.iter_mut().zip(sums) {
            camp.per_toughness *= scale;
            camp.per_power *= scale;
            camp.per_hp = if per_hp > 0.0 { per_hp * scale } else { 1.0 };
        }
        for index in 0..self.figures.len() {
            let figure = &mut self.figures[index];
            let side = usize::from(figure.is_foe);
            if !figure.is_up() {
                // What a fallen ally would be is taken from the average of those who stand.
                figure.per_hp = self.camps[0].per_hp;
                figure.per_fall = sums[0][1] * scale;
                continue;
            }
            let favour = if style.focus == Some(figure.id) { FOCUS } else { 1.0 };
            figure.per_hp *= scale * favour;
            figure.per_fall *= scale * favour;
            figure.per_hex *= scale;
            figure.blockade *= scale;
            figure.turn = figure.power * self.camps[1 - side].per_hp;
            if figure.look.listens {
                self.add_demise(almanac, battle, index);
            }
        }
    }

    /// A fall is worth less where the unit gets up again, or leaves others behind.
    fn add_demise(&mut self, almanac: &mut Almanac, battle: &Battle, index: usize) {
        let figure = &self.figures[index];
        let (unit, camp): (&Unit, _) =
            (battle.unit(figure.id), &self.camps[usize::from(figure.is_foe)]);
        let demise = almanac.peril(figure.look.kind, self.rival_of(figure), Peril::Demise);
        let Some(rest) = demise.rest.as_ref().filter(|_| unit.is_up()) else { return };
        let heirs = rest.summoned[0] * camp.per_toughness + rest.summoned[1] * camp.per_power;
        let figure = &mut self.figures[index];
        figure.per_fall = (figure.per_fall * rest.fate.removal.max(0.3) - 0.3 * heirs).max(0.0);
    }
}

/// The rounds that have passed without a blow, beyond those that it takes the sides to meet.
fn impatience(battle: &Battle) -> f32 {
    let (quiet, round) = (battle.quiet_rounds() as f32, battle.round() as f32);
    let starts = || battle.setup().placements.iter().map(|placement| placement.at);
    let width = |from: Hex| starts().map(|at| distance(from, at)).max().unwrap_or(0) as f32;
    let march = if quiet == round { starts().next().map_or(0.0, width) / 10.0 } else { 0.0 };
    (quiet - 1.0 - march).max(0.0) + (round / LONG_FIGHT - 1.0).max(0.0)
}
