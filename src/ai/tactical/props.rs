//! Offers in which the map takes part: pushes into perils, deeds on props, and blows that break them.

use smallvec::SmallVec;

use super::{
    Tactician,
    chart::LONGEST_SHOVE,
    figure::Figure,
    offers::{Hold, Offer},
    survey::{Near, Survey},
    weighing::Mark,
};
use crate::{
    ai::almanac::{Aimed, Means, Ploy, Shape},
    board::{Cell, Direction, Hex, TerrainId, away_from, distance, in_line},
    content::On,
};

/// A prop that breaks is taken to matter only with a foe this near.
const BLAST: u32 = 2;
const MOST_PROPS: usize = 2;

impl Tactician {
    /// Each of `ploys` that can push a foe into a pit or a hazard.
    pub(super) fn offer_shoves<'a>(
        &mut self,
        survey: &Survey<'_>,
        ploys: impl Iterator<Item = &'a Ploy>,
    ) {
        let is_near_peril = |foe: &&Near<'_>| {
            let is_in_reach = foe.gap <= survey.stride_keeping(1) + survey.me.span.max(1);
            is_in_reach && !foe.flies && self.chart.surrounds[foe.cell].perilous_ways != 0
        };
        let foes: SmallVec<[Near<'_>; 4]> =
            survey.foes.iter().filter(is_near_peril).take(4).copied().collect();
        let shoves = |ploy: &&Ploy| {
            ploy.shove > 0 && (ploy.aimed, ploy.shape) == (Aimed::Foe, Shape::Single)
        };
        for ploy in ploys
            .take_while(|_| !foes.is_empty())
            .filter(shoves)
            .filter_map(|ploy| survey.ready(ploy))
        {
            for foe in &foes {
                if self.need(survey, &ploy, foe.cell, foe.gap).is_some() {
                    self.offer_to_shove(survey, ploy, foe);
                }
            }
        }
    }

    /// From each side that sends `target` into a pit, or else from the nearest into a hazard.
    fn offer_to_shove(&mut self, survey: &Survey<'_>, ploy: Ploy, target: &Figure) {
        let (mark, ways) = (Mark::Unit(target.id), self.chart.surrounds[target.cell].perilous_ways);
        for way in Direction::ALL.into_iter().filter(|&way| ways >> way as u8 & 1 == 1) {
            let mut line = (1..=ploy.shove.min(LONGEST_SHOVE) as i32)
                .map(|steps| self.chart.tile_at(target.hex + way.step() * steps));
            let end = line.find(|tile| tile.costs[0] == 0 || tile.is_hazard);
            let Some(end) = end.filter(|tile| tile.is_pit || tile.is_hazard) else { continue };
            let harm = end.kind.map_or(0.0, |kind| self.tread(survey, target, kind));
            if harm < survey.me.turn * ploy.price as f32 / survey.me.funds {
                continue;
            }
            let side = if ploy.pulls { way.turned(3) } else { way };
            let most = if end.is_pit {
                survey.stride_keeping(ploy.price)
            } else {
                survey.free_speed.min(3)
            };
            let stop = self.first_stop(survey, (survey.free_speed, most), |chart, stop| {
                distance(stop.hex, target.hex) <= ploy.range
                    && away_from(stop.hex, target.hex) == Some(side)
                    && chart.sees(survey.battle, stop.cell, target.cell)
            });
            stop.into_iter().for_each(|stop| self.offer_closely(survey, ploy, mark, stop));
        }
    }

    /// The kinds of prop that a deed might do any good on: those under somebody, and the solid ones.
    pub(super) fn props_at_hand(&self, survey: &Survey<'_>) -> u64 {
        if survey.stakes.camps[0].waiting > 0.3 {
            return self.chart.prop_kinds;
        }
        let bit = |cell: Cell| self.chart.tiles[cell].kind.map_or(0, |kind| 1 << (kind.0 % 64));
        let solid = self
            .chart
            .props
            .iter()
            .filter_map(|cells| cells.first())
            .filter(|&&it| self.chart.tiles[it].costs[0] == 0);
        let underfoot = survey
            .others()
            .chain([survey.itself()])
            .filter(|it| it.is_foe != self.chart.tiles[it.cell].is_hazard);
        underfoot.map(|it| it.cell).chain(solid.copied()).fold(0, |bits, cell| bits | bit(cell))
            & self.chart.prop_kinds
    }

    /// A deed on terrain, wherever that may touch a foe.
    pub(super) fn offer_on_props(&mut self, survey: &Survey<'_>, ploy: Ploy) {
        let Means::Deed { id, .. } = ploy.means else { return };
        let On::Terrain(kinds) = &survey.battle.content()[id].on else { return };
        let farthest = survey.stride_keeping(ploy.price) + ploy.range;
        let cells = kinds.iter().flat_map(|kind| &self.chart.props[usize::from(kind.0)]);
        let gaps = cells.map(|&cell| (distance(self.chart.hexes[cell], survey.me.hex), cell));
        let props: SmallVec<[(u32, Cell); 16]> = gaps.filter(|it| it.0 <= farthest).collect();
        if props.is_empty() {
            return;
        }
        match ploy.shape {
            Shape::Other(u32::MAX) => self.offer_through(survey, ploy, kinds, &props),
            Shape::Other(length) => self.offer_to_topple(survey, ploy, length, &props),
            _ => {
                self.offer_underfoot(survey, ploy, &props);
                self.offer_through(survey, ploy, kinds, &props);
            }
        }
        if ploy.shapes_ground && survey.stakes.camps[0].waiting > 0.3 {
            self.offer_to_bar(survey, ploy, &props);
        }
    }

    /// Adds `ploy` at `cell` as a hope, if it can be got in range.
    fn offer_roughly(
        &mut self,
        survey: &Survey<'_>,
        ploy: Ploy,
        cell: Cell,
        least: u32,
        gain: f32,
    ) {
        let hex = self.chart.hexes[cell];
        if let Some(need) = self.need(survey, &ploy, cell, distance(hex, survey.me.hex)) {
            let (mark, hold) = (Mark::Hex(hex), Hold::Centred { centre: cell, least });
            self.add(survey, Offer { ploy, mark, gain, need, hold, stop: None, is_rough: true });
        }
    }

    /// What `ploy` would do to `target` if it took them in, whatever it does to the ground.
    fn gain_if_touched(&mut self, survey: &Survey<'_>, ploy: &Ploy, target: &Near<'_>) -> f32 {
        self.gain_on(survey, ploy, target, survey.stance(ploy, target, target.gap), survey.me.hex)
    }

    /// On the hex under somebody.
    fn offer_underfoot(&mut self, survey: &Survey<'_>, ploy: Ploy, props: &[(u32, Cell)]) {
        let is_on_prop = |it: &Near<'_>| it.is_up() && props.iter().any(|prop| prop.1 == it.cell);
        for near in survey.others().chain([survey.itself()]).filter(is_on_prop).take(MOST_PROPS + 1)
        {
            let direct = self.gain_if_touched(survey, &ploy, &near);
            if near.is_foe != self.chart.tiles[near.cell].is_hazard && direct >= 0.0 {
                let gain = self.hoped(survey, &ploy, near.cell, 1.5 * direct);
                self.offer_roughly(survey, ploy, near.cell, u32::from(near.is_foe), gain);
            }
        }
    }

    /// On the nearest hex from which it may run on to a foe, or that is linked to one's.
    fn offer_through(
        &mut self,
        survey: &Survey<'_>,
        ploy: Ploy,
        kinds: &[TerrainId],
        props: &[(u32, Cell)],
    ) {
        let (chart, links) = (&self.chart, &survey.battle.setup().links);
        let is_exposed = |foe: &&Near<'_>| {
            let tile = chart.tiles[foe.cell];
            tile.runs && tile.kind.is_some_and(|kind| kinds.contains(&kind))
        };
        let exposed = survey.foes.iter().find(is_exposed);
        let leads_to_foe = |&&(_, cell): &&(u32, Cell)| {
            let mut worked =
                links.iter().filter(|link| link.0 == chart.hexes[cell]).flat_map(|link| &link.1);
            (exposed.is_some() && chart.tiles[cell].runs)
                || worked.any(|&hex| survey.foes.iter().any(|foe| foe.hex == hex))
        };
        let detour = |&&(gap, cell): &&(u32, Cell)| {
            gap.max(ploy.range) + exposed.map_or(0, |foe| distance(foe.hex, chart.hexes[cell]))
        };
        if let Some(&(_, cell)) = props.iter().filter(leads_to_foe).min_by_key(detour) {
            let gain = 2.0 * survey.me.turn * ploy.price as f32 / survey.me.funds;
            self.offer_roughly(survey, ploy, cell, 1, gain);
        }
    }

    /// From the side that sends the prop towards a foe.
    fn offer_to_topple(
        &mut self,
        survey: &Survey<'_>,
        ploy: Ploy,
        length: u32,
        props: &[(u32, Cell)],
    ) {
        let mut ideas = SmallVec::<[(f32, Hex, Direction); 4]>::new();
        for &(_, cell) in props {
            let prop = self.chart.hexes[cell];
            for foe in survey.foes.iter().filter(|foe| distance(foe.hex, prop) <= length) {
                let is_in_line = |way: &Direction| in_line(prop, *way, length, foe.hex);
                let Some(way) = Direction::ALL.into_iter().find(is_in_line) else { continue };
                let gain = self.gain_if_touched(survey, &ploy, foe);
                match ideas.iter_mut().find(|idea| (idea.1, idea.2) == (prop, way)) {
                    Some(idea) => idea.0 += gain,
                    None => ideas.push((gain, prop, way)),
                }
            }
        }
        ideas.retain(|idea| {
            idea.0 > survey.least_yield() * ploy.price as f32 + survey.weights.deed_toll
        });
        ideas.sort_by(|a, b| b.0.total_cmp(&a.0));
        let most = survey.stride_keeping(ploy.price);
        for &(_, prop, way) in ideas.iter().take(MOST_PROPS) {
            let serves =
                |_: &mut _, stop: super::walks::Stop| in_line(stop.hex, way, ploy.range, prop);
            if let Some(stop) = self.first_stop(survey, (survey.free_speed, most), serves) {
                self.offer_closely(survey, ploy, Mark::Hex(prop), stop);
            }
        }
    }

    /// A blow on a prop whose breaking may hurt a foe.
    pub(super) fn offer_to_break(&mut self, survey: &Survey<'_>, ploys: &[Ploy]) {
        let (content, chart) = (survey.battle.content(), &self.chart);
        let matters = |kind: &&TerrainId| {
            let prop = content[**kind].breakable.as_ref();
            prop.is_some_and(|prop| !prop.outcome.is_empty() || content[prop.becomes].fall)
        };
        let cells = chart
            .breakables
            .iter()
            .filter(matters)
            .flat_map(|kind| &chart.props[usize::from(kind.0)]);
        let nearness = |&cell: &Cell| {
            let gaps = survey.foes.iter().map(|foe| distance(foe.hex, chart.hexes[cell]));
            let closeness: u32 = gaps.map(|gap| (BLAST + 1).saturating_sub(gap).pow(2)).sum();
            (closeness > 1).then_some((closeness, cell))
        };
        let mut props: SmallVec<[(u32, Cell); 8]> = cells.filter_map(nearness).collect();
        props.sort_by_key(|prop| std::cmp::Reverse(prop.0));
        let can_break = |ploy: &&Ploy| {
            matches!((ploy.aimed, ploy.means), (Aimed::Foe | Aimed::Hex, Means::Action { id, extra: 0 })
                if content[id].is_attack() && content[id].delays.is_empty() && !content[id].is_directed())
        };
        let ready = ploys.iter().filter(can_break).filter_map(|ploy| survey.ready(ploy));
        let Some(ploy) = ready.filter(|ploy| !ploy.travels).max_by_key(|ploy| ploy.range.min(5))
        else {
            return;
        };
        for &(closeness, cell) in props.iter().take(MOST_PROPS) {
            let gain = closeness as f32 * survey.me.turn * ploy.price as f32 / survey.me.funds;
            self.offer_roughly(survey, ploy, cell, ploy.range.min(BLAST), gain / 2.0);
        }
    }

    /// A deed on a unit or a hex whose shape only the engine knows, tried on the nearest foe.
    pub(super) fn offer_oddly(&mut self, survey: &Survey<'_>, ploy: Ploy) {
        let Some(foe) = survey.foes.first().filter(|_| !ploy.is_fluxmancing) else { return };
        let gain = self.gain_if_touched(survey, &ploy, foe);
        let Some(need) =
            self.need(survey, &Ploy { range: ploy.range.max(1), ..ploy }, foe.cell, foe.gap)
        else {
            return;
        };
        let mark = match ploy.aimed {
            Aimed::Foe => Mark::Unit(foe.id),
            Aimed::Hex => Mark::Hex(foe.hex),
            Aimed::Ally | Aimed::Own | Aimed::Prop | Aimed::Gear => Mark::Unit(survey.me.id),
        };
        let hold = Hold::Centred { centre: foe.cell, least: 1 };
        self.add(
            survey,
            Offer { ploy, mark, gain: 1.5 * gain, need, hold, stop: None, is_rough: true },
        );
    }
}
