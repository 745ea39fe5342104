//! What a place is worth apart from the foes' blows: its terrain, events foretold for it, auras, Flux
//! zones, and the place that the foes must reach.

use smallvec::SmallVec;

use super::{
    Tactician, figure::Figure, race::WIDEST_BLOCKED, spans::HORIZON, survey::Survey, walks::Stop,
};
use crate::{
    ai::almanac::Peril,
    battle::{Battle, Practice, Tenure},
    board::{Cell, Hex, distance},
    content::{Aura, Development, Objective, Side},
};

/// What an event counts for that leaves the unit one more turn to get away.
const LATER: f32 = 0.15;
/// What is left of a zone's worth for each further turn of walking to it.
const ZONE_FADING: f32 = 0.5;
/// How far a guard strays from its post at no charge.
const LEASH: u32 = 2;

/// The auras that `figure` gives.
pub fn auras<'a>(battle: &'a Battle, figure: &Figure) -> impl Iterator<Item = Aura> + 'a {
    let profile = &battle.unit(figure.id).profile;
    let own =
        profile.statuses.iter().filter(|held| profile.gives_aura() && held.tenure != Tenure::Aura);
    own.filter_map(|held| battle.content()[held.status].aura)
}

impl<'a> Survey<'a> {
    /// The places on which the foes would win.
    pub fn besieged(&self) -> impl Iterator<Item = &'a [Hex]> + use<'a> {
        let (team, objectives) = (self.battle.team(self.unit), &self.battle.setup().objectives);
        objectives.iter().filter_map(move |(owner, objective)| match objective {
            Objective::Reach(places) if *owner != team => Some(places.as_slice()),
            _ => None,
        })
    }

    /// Each aura that would be on the unit within its radius, with its bearer.
    pub fn auras_near(&self) -> impl Iterator<Item = (&'a Figure, Aura)> {
        let bearers = self.others().filter(|it| self.stakes.has_auras && it.is_up());
        bearers.flat_map(|bearer| {
            let is_for_me = move |aura: &Aura| (aura.side == Side::Foes) == bearer.is_foe;
            auras(self.battle, bearer.figure)
                .filter(is_for_me)
                .map(move |aura| (bearer.figure, aura))
        })
    }

    /// A guard's post: its side's ward, or else where it started.
    fn post(&self) -> Option<Hex> {
        let ward = self.allies.iter().find(|ally| ally.is_vital).map(|ward| ward.hex);
        ward.or_else(|| Some(self.battle.setup().placements.get(self.me.id.index())?.at))
    }
}

impl Tactician {
    /// What standing on `cell` costs the unit by the start of its next turn.
    pub(super) fn footing(&mut self, survey: &Survey<'_>, cell: Cell) -> f32 {
        let (battle, me, tile) = (survey.battle, survey.me, self.chart.tiles[cell]);
        let Some(kind) = tile.kind.filter(|_| tile.is_lively && !me.flies) else { return 0.0 };
        let coming = battle.catches(self.chart.hexes[cell]).filter(|_| self.chart.perils > 0);
        let mut harm = 0.0;
        if coming.is_some()
            || tile.is_hazard
            || !survey.unit.statuses.is_empty()
            || battle.content()[kind].inflicts.is_some()
        {
            harm -= survey.weights.hazards * self.tread(survey, me, coming.unwrap_or(kind));
        }
        if !tile.stirred_by.is_empty() && !tile.is_hazard && battle.rules().improvise {
            // A hero can set it off from afar.
            let is_hero =
                |foe: &&super::survey::Near<'_>| battle.sheet(battle.unit(foe.id)).is_hero();
            let hero = survey.foes.iter().find(is_hero).filter(|_| survey.weights.caution > 0.0);
            let weight = if tile.runs { survey.weights.tinder } else { survey.weights.kindling };
            harm +=
                hero.map_or(0.0, |hero| weight * hero.power * me.per_hp * survey.engagement(me));
        }
        harm
    }

    /// The share by which auras make the unit's attacks better from `hex` than from where it is.
    #[inline]
    pub(super) fn aura_output(&mut self, survey: &Survey<'_>, hex: Hex) -> f32 {
        if !survey.stakes.has_auras || hex == survey.me.hex {
            return 0.0;
        }
        let (me, mut change) = (survey.me, 0.0);
        for (bearer, aura) in survey.auras_near() {
            let [now, then] = [me.hex, hex]
                .map(|hex| f32::from(survey.battle.aura_reaches(aura, bearer.hex, hex)));
            change += (now - then)
                * self.almanac.sway(me.look.kind, aura.status, survey.stakes.rival_of(me)).output;
        }
        change.max(-0.9)
    }

    /// What it is worth to keep the foes from winning by standing on `cell`.
    pub(super) fn post_worth(&self, survey: &Survey<'_>, cell: Cell) -> f32 {
        let (hex, siege) = (self.chart.hexes[cell], survey.stakes.siege);
        let mut places = survey.besieged().filter(|_| siege > 0.0);
        let Some(place) =
            places.find(|place| place.len() <= WIDEST_BLOCKED && place.contains(&hex))
        else {
            return 0.0;
        };
        survey.weights.blocking * siege / place.len() as f32
    }

    pub(super) fn add_surroundings(
        &mut self,
        survey: &Survey<'_>,
        stops: &[Stop],
        gains: &mut [f32],
    ) {
        let (battle, me) = (survey.battle, survey.me);
        let mut add = |worth: &mut dyn FnMut(Stop) -> f32| {
            gains.iter_mut().zip(stops).for_each(|(gain, &stop)| *gain += worth(stop));
        };
        if let Some(foe) = survey.foes.first().filter(|_| survey.liking.distance != 0.0) {
            let (per_hex, most) = (survey.liking.distance * me.turn, me.span + me.pace.free as u32);
            add(&mut |stop| {
                per_hex
                    * distance(stop.hex, foe.hex).min(if per_hex > 0.0 { most } else { u32::MAX })
                        as f32
            });
        }
        if let Some(post) = (survey.liking.post > 0.0).then(|| survey.post()).flatten() {
            add(&mut |stop| {
                -survey.liking.post
                    * me.turn
                    * distance(stop.hex, post).saturating_sub(LEASH) as f32
            });
        }
        if survey.stakes.siege > 0.0 {
            self.add_siege(survey, &mut add);
        }
        if !battle.setup().happenings.is_empty() {
            self.add_omens(survey, &mut add);
        }
        if survey.stakes.has_auras {
            self.add_auras(survey, &mut add);
        }
        for foe in survey.foes.iter().filter(|foe| foe.look.listens && foe.pace.free == 0.0) {
            add(&mut |stop| {
                let gap = distance(stop.hex, foe.hex).clamp(1, Practice::WIDEST_GAP.into()) as u8;
                -survey.harm(
                    self.almanac.peril(me.look.as_target, foe.look.kind, Peril::Nearness(gap)),
                    me,
                )
            });
        }
        if battle.sheet(survey.unit).is_hero() && !battle.setup().environment.is_empty() {
            self.add_zones(survey, &mut add);
        }
    }

    /// The nearest units make for the hexes that the foes must reach, and the others for its sides.
    fn add_siege(
        &mut self,
        survey: &Survey<'_>,
        add: &mut impl FnMut(&mut dyn FnMut(Stop) -> f32),
    ) {
        let me = survey.me;
        for place in survey.besieged() {
            let is_held =
                |hex: &Hex| survey.allies.iter().any(|ally| ally.hex == *hex && ally.is_up());
            let nearest = |hex: &&Hex| (is_held(hex), distance(**hex, me.hex));
            let Some(goal) = place.iter().min_by_key(nearest) else { continue };
            let turns = |it: &Figure| distance(it.hex, *goal) as f32 / it.pace.stride;
            let ahead =
                survey.allies.iter().filter(|ally| ally.is_up() && turns(ally) < turns(me)).count();
            let rank = if ahead < place.len() && place.len() <= WIDEST_BLOCKED {
                1.0
            } else {
                0.3 / (1 + ahead) as f32
            };
            let per_hex = survey.weights.guarding * survey.stakes.siege * rank / me.pace.stride;
            let span = self.spans.of(&self.chart, self.chart.cell(*goal), me.flies, 0);
            let walk = |stop: Stop| match u32::from(self.spans.read(span).at(stop.cell)) {
                near @ ..=HORIZON => near,
                _ => HORIZON + distance(stop.hex, *goal),
            };
            add(&mut |stop| self.post_worth(survey, stop.cell) - per_hex * walk(stop) as f32);
        }
    }

    fn add_omens(
        &mut self,
        survey: &Survey<'_>,
        add: &mut impl FnMut(&mut dyn FnMut(Stop) -> f32),
    ) {
        let (battle, me) = (survey.battle, survey.me);
        for (id, round) in battle.foretold().filter(|it| it.1 <= battle.round() + 2) {
            let weight =
                survey.weights.hazards * if round == battle.round() + 1 { 1.0 } else { LATER };
            for development in &battle.setup().happening(id).then {
                let Development::At(hexes, effects) = development else { continue };
                if hexes.iter().any(|&hex| distance(hex, me.hex) <= survey.stride_keeping(0)) {
                    let omen =
                        self.almanac.omen(me.look.as_target, survey.stakes.rival_of(me), effects);
                    let worth = weight * survey.worth(&omen, me);
                    add(&mut |stop| if hexes.contains(&stop.hex) { worth } else { 0.0 });
                }
            }
        }
    }

    fn add_auras(
        &mut self,
        survey: &Survey<'_>,
        add: &mut impl FnMut(&mut dyn FnMut(Stop) -> f32),
    ) {
        let (battle, me) = (survey.battle, survey.me);
        let given = auras(battle, me).flat_map(|aura| {
            let audience = if aura.side == Side::Foes { &survey.foes } else { &survey.allies };
            audience
                .iter()
                .filter(|it| it.is_up())
                .map(move |other| (other.figure, other.figure, aura))
        });
        let mut all: SmallVec<[_; 8]> = given.collect();
        for (bearer, aura) in survey.auras_near() {
            // An aura counts once, however many give it.
            if all.iter().all(|it| it.0.id != me.id || it.2.status != aura.status) {
                all.push((me, bearer, aura));
            }
        }
        for (subject, other, aura) in all {
            let sway =
                self.almanac.sway(subject.look.kind, aura.status, survey.stakes.rival_of(subject));
            let harm = survey.weights.aura * survey.harm_in_a_turn(sway, subject);
            let worth = if subject.is_foe { harm } else { -harm };
            add(&mut |stop| {
                if battle.aura_reaches(aura, other.hex, stop.hex) { worth } else { 0.0 }
            });
        }
    }

    /// A zone is worth what it adds to the next turn's attacks, and draws a hero from farther off.
    fn add_zones(
        &mut self,
        survey: &Survey<'_>,
        add: &mut impl FnMut(&mut dyn FnMut(Stop) -> f32),
    ) {
        let (battle, me, rival) = (survey.battle, survey.me, survey.stakes.camps[1].champion);
        let mut worth_at = |hex: Hex| {
            let kind = self.almanac.look_from(battle, survey.unit, hex).kind;
            survey.weights.zone
                * self.almanac.threat(kind, rival).damage()
                * survey.stakes.camps[1].per_hp
        };
        let zones = battle.setup().environment.iter().filter(|zone| !zone.centres.is_empty());
        let Some(outside) =
            battle.board().hexes().find(|&hex| zones.clone().all(|zone| !zone.holds_at(hex)))
        else {
            return;
        };
        let plain = worth_at(outside);
        for zone in zones {
            let Some(&centre) = zone.centres.iter().min_by_key(|&&hex| distance(hex, me.hex))
            else {
                continue;
            };
            let worth = worth_at(centre) - plain;
            let draw = |stop: Stop| {
                let turns =
                    distance(stop.hex, centre).saturating_sub(zone.radius) as f32 / me.pace.stride;
                ZONE_FADING * (1.0 - ZONE_FADING * turns).max(0.0) * (worth - plain).max(0.0)
            };
            add(&mut |stop| if zone.holds_at(stop.hex) { worth } else { draw(stop) });
        }
    }
}
