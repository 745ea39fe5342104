//! What an audience saw of one event: its lines in the log, and what a screen would animate. The
//! projection says what has changed, so nothing here has to be applied.

use serde_json::Value;

use super::sighting::{Delivery, Die, Incident, Sighting, Test};
use crate::{
    battle::{Aim, Deed, Event, Fiat, Strike, Subject},
    content::{DamageKind, Setup},
    dice::{Grade, Purpose},
    record::wire::{self, Names, Read, Wire, fields, variants},
    words::{
        Narrator, Showing, Tone, describe,
        rolls::{self, Told},
    },
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caption {
    pub sighting: Option<Sighting>,
    pub lines: Vec<(Tone, String)>,
    /// Its first line takes the place of the log's last, as when a walk goes on.
    pub revises: bool,
}

variants! {
    Tone { "heading": Heading, "deed": Deed, "arithmetic": Arithmetic, "notable": Notable }
}

fields! {
    Caption { "saw": sighting, "lines": lines, "revises": revises }
}

/// Remembers what has been captioned, and the dice of the damage or healing that is being added up.
#[derive(Clone, Debug, Default)]
pub struct Captioner {
    told: usize,
    last_line: String,
    dice: Vec<Die>,
    kind: Option<DamageKind>,
}

fn delivery(narrator: &Narrator, strike: Strike) -> Option<Delivery> {
    let battle = narrator.battle();
    if matches!(strike.aim, Aim::Unit(target) if !narrator.sees(target)) {
        return None;
    }
    let action = &battle.content()[strike.action];
    let covered = battle.covered_hexes(strike).filter(|_| action.area.is_some());
    let area = covered.chain(battle.conducted_hexes(strike));
    Some(Delivery {
        to: battle.origin(strike),
        flux: action.flux(),
        area: area.filter(|&hex| battle.is_in_view(narrator.audience(), hex)).collect(),
    })
}

impl Captioner {
    /// In the whole battle's ids. `narrator` has just followed `event`, whose roll was hidden from
    /// its audience if `is_veiled`.
    pub fn caption(
        &mut self,
        narrator: &Narrator,
        event: Event,
        is_veiled: bool,
    ) -> Option<Caption> {
        let log = narrator.lines();
        let revises = self.told > 0 && log[self.told - 1].text != self.last_line;
        let new = &log[self.told - usize::from(revises)..];
        let lines: Vec<_> = new.iter().map(|line| (line.tone, line.text.clone())).collect();
        self.told = log.len();
        if let Some((_, text)) = lines.last() {
            self.last_line.clone_from(text);
        }
        let sighting = match narrator.showing() {
            Showing::Unseen => None,
            Showing::WithoutDice | Showing::Open => self.sighting(narrator, event, is_veiled),
        };
        let sighting = sighting.filter(|it| *it != Sighting::Proclaims || !lines.is_empty());
        (sighting.is_some() || !lines.is_empty()).then_some(Caption { sighting, lines, revises })
    }

    fn sighting(&mut self, narrator: &Narrator, event: Event, is_veiled: bool) -> Option<Sighting> {
        let battle = narrator.battle();
        let content = narrator.battle().content();
        let is_open = narrator.showing() == Showing::Open;
        let shown = |dice: &mut Vec<Die>| dice.drain(..).filter(|_| is_open).collect();
        let procedure = |told: Option<Told>| {
            told.filter(|_| is_open).map(|told| told.procedure()).unwrap_or_default()
        };
        let seen = |aim: &Aim| !matches!(*aim, Aim::Unit(target) if !narrator.sees(target));
        let undergoes = |unit, what| Sighting::Undergoes { unit, what };
        Some(match event {
            Event::TurnStarted { party } => Sighting::Turn { party, is_lost: false },
            Event::TurnLost { party } => Sighting::Turn { party, is_lost: true },
            Event::InitiativeRolled { party, face, .. } => {
                Sighting::Initiative { party, face: is_open.then_some(face) }
            }
            Event::RolledOff { unit, face, .. } => {
                Sighting::BreaksTie { unit, face: is_open.then_some(face) }
            }
            Event::Focused { unit, rolled, .. } => {
                (is_open && !rolled.is_empty()).then_some(Sighting::Focuses { unit })?
            }
            Event::Ended { .. } => Sighting::Ends,
            Event::Fiat(Fiat::Pinged { at }) => Sighting::Pings { at },
            Event::Fiat(Fiat::Roamed { party, is_fresh: true }) => {
                Sighting::Turn { party, is_lost: false }
            }
            Event::Fiat(
                Fiat::Cast { .. } | Fiat::PartyCalled { .. } | Fiat::Tallied | Fiat::Rested { .. },
            ) => Sighting::Proclaims,

            Event::Stepped { unit, .. } => Sighting::Steps { unit },
            Event::Shoved { unit, .. }
            | Event::BodyShifted { unit, .. }
            | Event::Stopped { unit, .. } => Sighting::IsShoved { unit },
            Event::Leapt { unit, .. } => Sighting::Leaps { unit },
            Event::Teleported { unit, .. } => Sighting::Teleports { unit },
            Event::Left { unit, how } => Sighting::Leaves { unit, how },

            Event::ActionUsed { unit, action, aim, .. } => Sighting::Acts {
                unit,
                name: content[action].name.clone(),
                aim: Some(aim).filter(seen),
                is_automatic: content[action].automatic,
            },
            Event::Improvised { deed: deed @ Deed { unit, subject, .. }, .. } => {
                let aim = match subject {
                    Subject::Unit(target) => Some(Aim::Unit(target)),
                    Subject::Hex(hex) => Some(Aim::Hex(hex)),
                    Subject::Gear(_) => None,
                };
                let name = battle.intent_of(deed)?.name.clone();
                Sighting::Acts { unit, name, aim: aim.filter(seen), is_automatic: false }
            }
            Event::HitRolled { unit, action, aim, reading, hit, .. } => {
                let strike = Strike { user: unit, from: battle.unit(unit).hex, action, aim };
                let plain = hit.grade.clamp(Grade::Miss, Grade::Success);
                let test = Test {
                    purpose: Purpose::Hit,
                    name: content[action].name.clone(),
                    procedure: procedure(Some(Told::of_rolled_hit(battle, strike, reading.trial))),
                    reading: is_open.then_some(reading),
                    grade: Some(if is_veiled { plain } else { hit.grade }),
                    delivery: delivery(narrator, strike),
                };
                Sighting::Rolls { unit, test }
            }
            Event::CheckRolled { unit, reading, .. }
            | Event::Resisted { unit, reading, .. }
            | Event::CheckCalled { unit, reading, .. } => {
                let open = battle.attempt_open();
                let open = open.filter(|open| open.call.is_none() && narrator.sees(open.deed.unit));
                let deed = open.and_then(|open| battle.intent_of(open.deed));
                let resists = matches!(event, Event::Resisted { .. });
                let test = Test {
                    purpose: if resists { Purpose::Resistance } else { Purpose::Check },
                    name: deed.map_or("a check", |intent| &intent.name).to_owned(),
                    procedure: procedure(event.roll().and_then(|it| rolls::of_deed(battle, it))),
                    reading: is_open.then_some(reading),
                    grade: None,
                    delivery: None,
                };
                Sighting::Rolls { unit, test }
            }
            Event::SaveRolled { unit, reading, .. } => Sighting::Saves {
                unit,
                reading: is_open.then_some(reading),
                has_saved: reading.grade() >= Grade::Success,
            },
            Event::EvadeRolled { unit, face, evaded, .. } => {
                Sighting::Evades { unit, face: is_open.then_some(face), evaded }
            }
            Event::Judged { unit, verdict, .. } => Sighting::IsJudged { unit, verdict },

            // Whether these dice are hidden is known only with the event that adds them up.
            Event::DieRolled { sides, face, .. } => {
                self.dice.push((sides, face));
                return None;
            }
            Event::DamageRolled { damage, .. } => {
                self.kind = self.kind.filter(|kind| kind.flux().is_some()).or(Some(damage.kind));
                return None;
            }
            Event::Damaged { unit, blow, .. } => {
                let kind = self.kind.take().unwrap_or(DamageKind::Physical);
                let remark = describe::effectiveness(battle.factor(kind, battle.unit(unit)));
                let remark =
                    remark.or((blow.shielded > 0).then_some("shielded")).map(str::to_owned);
                let dice = shown(&mut self.dice);
                Sighting::IsHurt { unit, amount: blow.amount(), dice, kind, remark }
            }
            Event::Healed { unit, amount, .. } => {
                let dice = shown(&mut self.dice);
                Sighting::IsHealed { unit, amount: is_open.then_some(amount), dice }
            }
            Event::Shielded { unit, amount, .. } => {
                let dice = shown(&mut self.dice);
                Sighting::IsShielded { unit, amount: is_open.then_some(amount), dice }
            }

            Event::StatusGained { unit, status, .. } => {
                Sighting::Gains { unit, name: content[status].name.clone() }
            }
            Event::Equipped { unit, gear } => {
                Sighting::Gains { unit, name: content[gear].name.clone() }
            }
            Event::PhaseChanged { unit, phase } => {
                let name = battle.sheet(battle.unit(unit)).phases[phase?].name.clone();
                Sighting::Unleashes { unit, name }
            }
            Event::Triggered { firing } | Event::Reacted { firing, .. } => {
                let name = describe::trigger_name(content, firing.trigger).to_owned();
                Sighting::Unleashes { unit: firing.bearer, name }
            }

            Event::Arrived { unit, .. } | Event::Summoned { unit, .. } => {
                undergoes(unit, Incident::Arrival)
            }
            Event::Revealed { unit } => undergoes(unit, Incident::Revelation),
            // That a foe stopped short would tell where it had meant to go.
            Event::Halted { unit } => {
                let is_own = battle.is_privy(narrator.audience(), battle.unit(unit));
                is_own.then(|| undergoes(unit, Incident::Halt))?
            }
            Event::Spotted { unit } => undergoes(unit, Incident::Sight),
            Event::Downed { unit } => undergoes(unit, Incident::Knockout),
            Event::Revived { unit } => undergoes(unit, Incident::Revival),
            Event::Ambushed { unit } => undergoes(unit, Incident::Ambush),
            Event::HeldFast { unit } | Event::StatusResisted { unit, .. } => {
                undergoes(unit, Incident::Immunity)
            }
            Event::Stumbled { unit, .. } => undergoes(unit, Incident::Stumble),
            Event::Sapped { unit, .. } => undergoes(unit, Incident::Sapping),
            Event::Gained { unit, die: Some(_), .. } => undergoes(unit, Incident::ExtraDie),
            Event::Gained { unit, die: None, .. } => undergoes(unit, Incident::ExtraTimeslot),
            Event::ConcordStepped { unit, .. } => undergoes(unit, Incident::ConcordStep),
            Event::ConcordBroken { unit, .. } => undergoes(unit, Incident::ConcordBreak),
            Event::HeroPointAnswered { unit, spent } => {
                spent.then(|| undergoes(unit, Incident::HeroPoint))?
            }

            Event::PropDamaged { at, blow, .. } => {
                self.dice.clear();
                Sighting::PropIsHurt { at, amount: blow.amount() }
            }
            Event::PropBroke { at } => Sighting::PropBreaks { at },
            Event::PropBurst { at, .. } => Sighting::PropBursts { at },
            Event::TerrainChanged { at, .. } => Sighting::TerrainChanges { at },
            Event::Happened { id } => Sighting::Happens {
                name: narrator.roster().happening_name(id),
                speech: battle.setup().happening(id).say.clone(),
            },

            // These show in the projection or in the log alone, if at all.
            Event::Seated { .. }
            | Event::RoundStarted { .. }
            | Event::Readied { .. }
            | Event::FocusChanged { .. }
            | Event::SpeedBought { .. }
            | Event::Moving { .. }
            | Event::Fumbled { .. }
            | Event::PhaseBegan { .. }
            | Event::StatusEnded { .. }
            | Event::Joined { .. }
            | Event::Assisted { .. }
            | Event::Called { .. }
            | Event::Pushing { .. }
            | Event::LetGo { .. }
            | Event::Stored { .. }
            | Event::ChanceRolled { .. }
            | Event::Refused { .. }
            | Event::TurnEnded { .. }
            | Event::ObjectiveFailed { .. }
            | Event::Scouted { .. }
            | Event::Noted { .. }
            | Event::Ruled { .. }
            | Event::RuledEffect { .. }
            | Event::Amended { .. }
            | Event::TypeHeld { .. }
            | Event::TrickWorked { .. }
            | Event::HeroPointOffered { .. }
            | Event::ReactionOffered { .. }
            | Event::ReactionAnswered { .. }
            | Event::HpSet { .. }
            | Event::FundsSet { .. }
            | Event::Placed { .. }
            | Event::Concealed { .. }
            | Event::RollAwaited { .. }
            | Event::Postponed { .. }
            | Event::Marked { .. }
            | Event::OrderDissolved
            | Event::Remarked
            | Event::Fiat(_)
            | Event::RollResumed => return None,
        })
    }
}
