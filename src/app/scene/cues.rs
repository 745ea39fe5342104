//! What each sighting sounds like. All that is heard is shown too, and comes from the same sighting.

use crate::{
    app::ui::sound::{Cue, Sound},
    battle::{Battle, Departure, Presence},
    board::{Hex, Place, distance},
    content::{DamageKind, Look, Theme, UnitId},
    dice::{Grade, Verdict},
    projection::{Die, Incident, Sighting, Test},
};

/// How far to one side the edge of the board is heard.
const WIDEST_PAN: f32 = 0.5;

/// The sounds of one beat.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cues {
    /// As it begins.
    pub opening: Option<Sound>,
    /// At the end of its lead-in.
    pub landing: Option<Sound>,
    /// As an attack is delivered.
    pub blow: Option<Sound>,
}

impl Cues {
    /// `battle` is as `sighting` leaves it.
    pub fn of(sighting: &Sighting, battle: &Battle) -> Self {
        let hex_of = |id: UnitId| {
            Some(battle.unit(id)).filter(|unit| unit.presence != Presence::Unseen).map(|it| it.hex)
        };
        let heard = |hex: Option<Hex>, opening: Option<Cue>, landing: Option<Cue>| {
            let placed = |cue| Sound { cue, pan: hex.map_or(0.0, |hex| pan(battle, hex)) };
            Self { opening: opening.map(placed), landing: landing.map(placed), blow: None }
        };
        let opens = |unit, cue| heard(hex_of(unit), Some(cue), None);
        let lands = |unit, cue| heard(hex_of(unit), None, Some(cue));
        let rolls = |unit, dice, cue| heard(hex_of(unit), dice, cue);
        let d20 = Some(Cue::Die);
        match *sighting {
            Sighting::Turn { is_lost: true, .. } => heard(None, None, Some(Cue::Setback)),
            Sighting::Turn { party, is_lost: false } => {
                let has_hero = battle.members(party).any(|unit| battle.sheet(unit).is_hero());
                heard(None, None, Some(if has_hero { Cue::HeroesTurn } else { Cue::FoesTurn }))
            }
            Sighting::Initiative { .. } => heard(None, d20, None),
            Sighting::BreaksTie { unit, .. } => opens(unit, Cue::Die),
            Sighting::Focuses { unit } => opens(unit, Cue::Handful),

            Sighting::Steps { unit } if battle.unit(unit).profile.is_flying => {
                lands(unit, Cue::Wingbeat)
            }
            Sighting::Steps { unit } => lands(unit, footfall(battle, hex_of(unit))),
            Sighting::IsShoved { unit } => opens(unit, Cue::Scrape),
            Sighting::Leaps { unit } => {
                heard(hex_of(unit), Some(Cue::Leap), Some(footfall(battle, hex_of(unit))))
            }
            Sighting::Teleports { unit } => opens(unit, Cue::Blink),
            Sighting::Leaves { unit, how } => match how {
                Departure::Fell => opens(unit, Cue::Plunge),
                Departure::Surrendered => lands(unit, Cue::Setback),
                Departure::Withdrew => Self::default(),
            },

            Sighting::Acts { unit, is_automatic: true, .. } => lands(unit, Cue::Cast),
            Sighting::Rolls { unit, ref test } => {
                let graded = test.grade.and_then(|grade| match grade {
                    Grade::Crit => Some(Cue::Crit),
                    Grade::Fumble => Some(Cue::Fumble),
                    Grade::Miss if test.delivery.is_none() => Some(Cue::Miss),
                    Grade::Success | Grade::Miss => None,
                });
                let blow = heard(hex_of(unit), delivery(test, hex_of(unit)), None).opening;
                Self { blow, ..rolls(unit, d20, graded) }
            }
            Sighting::Saves { unit, has_saved, .. } => {
                rolls(unit, d20, Some(if has_saved { Cue::Parry } else { Cue::Setback }))
            }
            Sighting::Evades { unit, evaded, .. } => rolls(unit, d20, evaded.then_some(Cue::Evade)),
            Sighting::IsJudged { unit, verdict } => match verdict {
                Verdict::Fumble => lands(unit, Cue::Fumble),
                Verdict::Miss => lands(unit, Cue::Setback),
                Verdict::Tier1 | Verdict::Tier2 => lands(unit, Cue::Boon),
                Verdict::Tier3 => lands(unit, Cue::Crit),
            },

            Sighting::IsHurt { unit, amount, ref dice, kind, .. } => {
                let blow = match kind {
                    _ if amount == 0 => Cue::Parry,
                    DamageKind::Physical => Cue::Blow,
                    DamageKind::Typed(flux) => Cue::of_flux(flux),
                };
                rolls(unit, rattle(dice), Some(blow))
            }
            Sighting::IsHealed { unit, ref dice, .. } => {
                rolls(unit, rattle(dice), Some(Cue::Healing))
            }
            Sighting::IsShielded { unit, ref dice, .. } => {
                rolls(unit, rattle(dice), Some(Cue::Shield))
            }
            Sighting::Gains { unit, .. } => lands(unit, Cue::Status),
            Sighting::Unleashes { unit, .. } => lands(unit, Cue::Omen),
            Sighting::Undergoes { unit, what } => lands(unit, incident(what)),

            Sighting::PropIsHurt { at, .. } => heard(Some(at), None, Some(Cue::Blow)),
            Sighting::PropBreaks { at } => heard(Some(at), None, Some(Cue::Shatter)),
            Sighting::PropBursts { at } => heard(Some(at), None, Some(Cue::Blast)),
            Sighting::TerrainChanges { at } => {
                let is_alight = battle.terrain_at(at).is_some_and(|it| it.look == Look::Flames);
                heard(Some(at), None, Some(if is_alight { Cue::Ivris } else { Cue::Scrape }))
            }
            Sighting::Happens { .. } => heard(None, None, Some(Cue::Omen)),
            Sighting::Pings { at } => heard(Some(at), None, Some(Cue::Blink)),
            Sighting::Proclaims => heard(None, None, Some(Cue::Status)),
            // How the end sounds depends on whose side the listener is.
            Sighting::Acts { is_automatic: false, .. } | Sighting::Ends => Self::default(),
        }
    }
}

fn pan(battle: &Battle, hex: Hex) -> f32 {
    let share = (Place::from(hex).column as f32 + 0.5) / battle.board().columns() as f32;
    WIDEST_PAN * (2.0 * share - 1.0).clamp(-1.0, 1.0)
}

fn rattle(dice: &[Die]) -> Option<Cue> {
    match dice {
        [] => None,
        [_] => Some(Cue::Die),
        _ => Some(Cue::Handful),
    }
}

fn delivery(test: &Test, from: Option<Hex>) -> Option<Cue> {
    let delivery = test.delivery.as_ref()?;
    match test.grade {
        Some(Grade::Fumble) => None,
        Some(Grade::Miss) => Some(Cue::Miss),
        _ if from.is_some_and(|from| distance(from, delivery.to) == 1) => Some(Cue::Swing),
        _ if delivery.flux.is_some() || from == Some(delivery.to) => Some(Cue::Cast),
        _ => Some(Cue::Shot),
    }
}

fn footfall(battle: &Battle, hex: Option<Hex>) -> Cue {
    let look = hex.and_then(|hex| battle.terrain_at(hex)).map(|terrain| terrain.look);
    match (look, battle.setup().theme) {
        (Some(Look::Water | Look::Oil), _) => Cue::StepInWater,
        (Some(look), _) if look.is_deck() || look == Look::Trapdoor => Cue::StepOnWood,
        (Some(Look::Rubble | Look::Ledge), _) | (_, Theme::Stone | Theme::Cellar | Theme::Ruin) => {
            Cue::StepOnStone
        }
        (_, Theme::Grass | Theme::Forest | Theme::Marsh) => Cue::StepOnGrass,
        (_, Theme::Sand | Theme::Ash | Theme::Shore) => Cue::StepOnSand,
        (_, Theme::Snow) => Cue::StepOnSnow,
    }
}

fn incident(incident: Incident) -> Cue {
    match incident {
        Incident::Knockout => Cue::Fall,
        Incident::Arrival | Incident::Revelation | Incident::Sight => Cue::Omen,
        Incident::Revival => Cue::Healing,
        Incident::Immunity => Cue::Parry,
        Incident::Halt
        | Incident::Ambush
        | Incident::Stumble
        | Incident::Sapping
        | Incident::ConcordBreak => Cue::Setback,
        Incident::ExtraDie
        | Incident::ExtraTimeslot
        | Incident::ConcordStep
        | Incident::HeroPoint => Cue::Boon,
    }
}
