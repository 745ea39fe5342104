//! What each event looks like and how long it takes: rolling dice, floating words and banners.

use crate::{
    battle::{Departure, Event, Strike},
    board::Hex,
    content::{DamageKind, PartyId, UnitId},
    dice::{CHECK_DIE, Grade, Reading, System},
    words::{
        Line, Narrator, describe,
        rolls::{self, Told},
    },
};

const POPUP_SECONDS: f32 = 1.5;
const BANNER_SECONDS: f32 = 1.3;
const CARD_SECONDS: f32 = 1.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emphasis {
    Plain,
    Faint,
    Good,
    Bad,
    Great,
    Damage(DamageKind),
}

/// What is drawn on a hex besides the words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Blow(DamageKind),
    Healing,
    Crit,
    Fumble,
    Evasion,
    Knockout,
}

/// Words that float up from a hex.
#[derive(Clone, Debug)]
pub struct Popup {
    pub hex: Hex,
    pub text: String,
    pub emphasis: Emphasis,
    pub moment: Option<Moment>,
    /// From 0 to 1. It starts below 0 to wait for an earlier one on the same hex.
    pub life: f32,
}

#[derive(Clone, Debug)]
pub struct Banner {
    pub text: String,
    pub party: PartyId,
    pub life: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShownDie {
    pub sides: u16,
    /// `None` where the audience may not know it.
    pub face: Option<u16>,
    pub is_tens: bool,
    /// A tens die whose reading was not kept.
    pub is_dropped: bool,
}

impl ShownDie {
    pub fn plain(sides: u16, face: Option<u16>) -> Self {
        Self { sides, face, is_tens: false, is_dropped: false }
    }

    /// A D20, or every tens die and then the units die.
    pub fn of(reading: Reading, is_open: bool) -> Vec<Self> {
        if reading.trial.system != System::FantasyCrux {
            return vec![Self::plain(CHECK_DIE, is_open.then_some(reading.face))];
        }
        let digit = |number: u16| Self::plain(10, is_open.then_some(number % 10));
        let shown = reading.rolled.into_iter().map(u16::from).filter(|&one| one > 0);
        let kept = shown.clone().position(|one| one == reading.face);
        let tens = shown.enumerate().filter(|&(index, _)| is_open || Some(index) == kept);
        let tens = tens.map(|(index, one)| Self {
            is_tens: true,
            is_dropped: Some(index) != kept,
            ..digit(one / 10)
        });
        tens.chain([digit(reading.face)]).collect()
    }
}

/// Dice on the table.
#[derive(Clone, Debug)]
pub struct RollCard {
    pub title: String,
    pub dice: Vec<ShownDie>,
    /// What is being rolled for, until the dice have stopped.
    pub goal: String,
    /// The arithmetic, once the dice have stopped.
    pub result: Option<(String, Emphasis)>,
    /// Where the action is, so that the card can keep out of the way.
    pub near: Option<Hex>,
    pub life: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Spectacle {
    pub popups: Vec<Popup>,
    pub banner: Option<Banner>,
    pub card: Option<RollCard>,
    /// The dice and the type of the damage that is being added up.
    dice: Vec<(u16, u16)>,
    kind: Option<DamageKind>,
    /// Nobody has done anything since a turn last began, so the next one needs no pause.
    is_quiet: bool,
    /// The audience may not see the dice of the event on stage.
    is_secret: bool,
}

impl Spectacle {
    pub fn is_still(&self) -> bool {
        self.popups.is_empty() && self.banner.is_none() && self.card.is_none()
    }

    pub fn age(&mut self, seconds: f32) {
        let lives_on = |life: &mut f32, span: f32| {
            *life += seconds / span;
            *life < 1.0
        };
        self.popups.retain_mut(|popup| lives_on(&mut popup.life, POPUP_SECONDS));
        self.banner.take_if(|banner| !lives_on(&mut banner.life, BANNER_SECONDS));
        self.card.take_if(|card| card.result.is_some() && !lives_on(&mut card.life, CARD_SECONDS));
    }

    /// Starts an event that is not applied yet, and returns the seconds until it should be.
    pub fn lead_in(&mut self, narrator: &Narrator, event: Event) -> f32 {
        let battle = narrator.battle();
        let is_open = |unit| narrator.sees_dice(unit);
        self.is_secret = event.subject().is_some_and(|unit| !is_open(unit));
        let d20 = |face: u16, open: bool| vec![ShownDie::plain(CHECK_DIE, open.then_some(face))];
        // Where a roll is made under a number, that number is given time to be read first.
        let wind_up = if battle.rules().dice == System::Fluxterra { 0.4 } else { 0.8 };
        let (title, dice, seconds) = match event {
            Event::Stepped { .. } => return 0.13,
            Event::Shoved { .. } | Event::BodyShifted { .. } => return 0.16,
            Event::Left { .. } | Event::Leapt { .. } => return 0.45,
            Event::CheckRolled { unit, reading, .. } | Event::Resisted { unit, reading, .. } => {
                let deed = battle.attempt_open().and_then(|open| battle.intent_of(open.deed));
                (
                    deed.map(|intent| intent.name.clone()).unwrap_or_default(),
                    ShownDie::of(reading, is_open(unit)),
                    wind_up,
                )
            }
            Event::Focused { unit, rolled, .. }
                if is_open(unit) && !rolled.is_empty() && !self.is_quiet =>
            {
                return 0.3;
            }
            Event::InitiativeRolled { party, face, .. } => {
                (battle.setup().party(party).name.clone(), d20(face, !narrator.is_veiled()), 0.35)
            }
            Event::HitRolled { unit, action, reading, .. } => (
                format!("{}: {}", battle.name(unit), battle.content()[action].name),
                ShownDie::of(reading, is_open(unit)),
                wind_up,
            ),
            Event::RolledOff { face, .. } => {
                ("A tie".to_owned(), d20(face, !narrator.is_veiled()), 0.35)
            }
            Event::CheckCalled { unit, reading, .. } => (
                format!("{}: a check", battle.name(unit)),
                ShownDie::of(reading, is_open(unit)),
                wind_up,
            ),
            Event::EvadeRolled { unit, face, .. } => {
                (format!("{}: Evade", battle.name(unit)), d20(face, is_open(unit)), 0.25)
            }
            Event::Damaged { unit, .. } | Event::Healed { unit, .. } if !self.dice.is_empty() => {
                let dealer_is_open = match event {
                    Event::Damaged { cause, .. } => cause.dealer().is_none_or(is_open),
                    _ => true,
                };
                let what =
                    if matches!(event, Event::Healed { .. }) { "Healing for" } else { "Damage to" };
                let dice = std::mem::take(&mut self.dice)
                    .into_iter()
                    .map(|(sides, face)| ShownDie::plain(sides, Some(face)));
                if !(is_open(unit) && dealer_is_open) {
                    return 0.0;
                }
                (format!("{what} {}", battle.name(unit)), dice.collect(), 0.25)
            }
            _ => return 0.0,
        };
        let near = event.subject().map(|unit| battle.unit(unit).hex);
        let told = match event {
            Event::HitRolled { unit, action, aim, reading, .. } => Some(Told::of_rolled_hit(
                battle,
                Strike { user: unit, from: battle.unit(unit).hex, action, aim },
                reading.trial,
            )),
            _ => event.roll().and_then(|roll| rolls::of_deed(battle, roll)),
        };
        let goal =
            told.filter(|_| event.subject().is_some_and(is_open)).map(|told| told.procedure());
        self.card = Some(RollCard {
            title,
            dice,
            goal: goal.unwrap_or_default(),
            result: None,
            near,
            life: 0.0,
        });
        seconds
    }

    /// Shows an event that has just been applied and `told`, and returns the seconds to hold it.
    pub fn land(&mut self, narrator: &Narrator, event: Event, told: &[Line]) -> f32 {
        let (battle, content) = (narrator.battle(), narrator.battle().content());
        if let Some(card) = self.card.as_mut().filter(|card| card.result.is_none()) {
            card.result = Some((
                told.first().map(|line| line.text.clone()).unwrap_or_default(),
                emphasis(event),
            ));
        }
        let (unit, text, emphasis, seconds): (UnitId, String, _, _) = match event {
            Event::TurnStarted { party } | Event::TurnLost { party } => {
                let text = told.first().map(|line| line.text.clone()).unwrap_or_default();
                (self.banner, self.card) = (Some(Banner { text, party, life: 0.0 }), None);
                let is_lost = matches!(event, Event::TurnLost { .. });
                return if is_lost {
                    1.3
                } else if self.is_quiet {
                    0.0
                } else {
                    0.5
                };
            }
            Event::TurnEnded { .. } => {
                self.is_quiet = battle.last_actor().is_none();
                return 0.0;
            }
            Event::DieRolled { face, sides, .. } => {
                self.dice.push((sides, face));
                return 0.0;
            }
            Event::DamageRolled { damage, .. } => {
                self.kind = self.kind.filter(|kind| kind.flux().is_some()).or(Some(damage.kind));
                return 0.0;
            }
            Event::InitiativeRolled { .. } | Event::RolledOff { .. } => return 0.45,
            Event::HeroPointAnswered { unit, spent: true } => {
                (unit, "Hero Point".to_owned(), Emphasis::Great, 0.5)
            }
            Event::CheckRolled { .. } | Event::Resisted { .. } | Event::CheckCalled { .. } => {
                return 0.65;
            }
            Event::Judged { unit, verdict, .. } if !told.is_empty() => {
                let emphasis = [
                    Emphasis::Bad,
                    Emphasis::Faint,
                    Emphasis::Good,
                    Emphasis::Good,
                    Emphasis::Great,
                ][verdict as usize];
                (unit, told[0].text.clone(), emphasis, 0.5)
            }
            Event::Left { unit, how: Departure::Surrendered } => {
                (unit, "Surrenders".to_owned(), Emphasis::Great, 0.5)
            }
            Event::ConcordStepped { unit, .. } => {
                (unit, "Concord".to_owned(), Emphasis::Great, 0.5)
            }
            Event::ConcordBroken { unit, .. } => {
                (unit, "Concord broken".to_owned(), Emphasis::Bad, 0.5)
            }
            Event::Equipped { unit, gear } => {
                (unit, content[gear].name.clone(), Emphasis::Plain, 0.3)
            }
            Event::TerrainChanged { .. } => return 0.05,
            Event::Ended { .. } => return 0.8,
            Event::HitRolled { unit, hit, .. } => match hit.grade {
                Grade::Crit => (
                    unit,
                    format!("{}!", rolls::grade(battle.rules().dice, hit.grade)),
                    Emphasis::Great,
                    0.8,
                ),
                Grade::Fumble => (unit, "Fumble!".to_owned(), Emphasis::Bad, 0.9),
                Grade::Miss => (unit, "Miss".to_owned(), Emphasis::Faint, 0.6),
                Grade::Success => return 0.55,
            },
            Event::EvadeRolled { unit, evaded: true, .. } => {
                (unit, "Evaded".to_owned(), Emphasis::Plain, 0.6)
            }
            Event::EvadeRolled { .. } => return 0.25,
            Event::Damaged { unit, blow, .. } => {
                let kind = self.kind.take().unwrap_or(DamageKind::Physical);
                let verdict = describe::effectiveness(battle.factor(kind, battle.unit(unit)));
                let verdict = verdict.map(|words| format!("\n{words}")).unwrap_or_default();
                (unit, format!("−{}{verdict}", blow.amount()), Emphasis::Damage(kind), 0.5)
            }
            Event::Healed { unit, .. } if self.is_secret => {
                (unit, "Healed".to_owned(), Emphasis::Good, 0.5)
            }
            Event::Healed { unit, amount, .. } => (unit, format!("+{amount}"), Emphasis::Good, 0.5),
            Event::Downed { unit } => (unit, "Down!".to_owned(), Emphasis::Bad, 0.5),
            Event::Left { unit, how: Departure::Fell } => {
                (unit, "Gone!".to_owned(), Emphasis::Bad, 0.4)
            }
            Event::Revived { unit } => (unit, "Awake".to_owned(), Emphasis::Good, 0.3),
            Event::Revealed { unit } => (unit, "Revealed!".to_owned(), Emphasis::Great, 0.6),
            Event::Ambushed { unit } => (unit, "Ambushed".to_owned(), Emphasis::Bad, 0.3),
            Event::Arrived { unit, .. } | Event::Summoned { unit, .. } => {
                (unit, "Arrives".to_owned(), Emphasis::Great, 0.4)
            }
            Event::HeldFast { unit } | Event::StatusResisted { unit, .. } => {
                (unit, "Immune".to_owned(), Emphasis::Faint, 0.2)
            }
            Event::StatusGained { unit, status, .. } => {
                (unit, content[status].name.clone(), Emphasis::Plain, 0.25)
            }
            Event::PhaseChanged { unit, phase: Some(index) } => (
                unit,
                battle.sheet(battle.unit(unit)).phases[index].name.clone(),
                Emphasis::Great,
                0.8,
            ),
            _ => return 0.0,
        };
        let hex = battle.unit(unit).hex;
        let youngest = self.popups.iter().filter(|popup| popup.hex == hex).map(|popup| popup.life);
        let life = (youngest.fold(1.0, f32::min) - 0.45).min(0.0);
        let moment = match (event, emphasis) {
            (_, Emphasis::Damage(kind)) => Some(Moment::Blow(kind)),
            (Event::Healed { .. }, _) => Some(Moment::Healing),
            (Event::HitRolled { .. }, Emphasis::Great) => Some(Moment::Crit),
            (Event::HitRolled { .. }, Emphasis::Bad) => Some(Moment::Fumble),
            (Event::EvadeRolled { .. }, _) => Some(Moment::Evasion),
            (Event::Downed { .. }, _) => Some(Moment::Knockout),
            _ => None,
        };
        self.popups.push(Popup { hex, text, emphasis, moment, life });
        seconds
    }
}

fn emphasis(event: Event) -> Emphasis {
    match event {
        Event::HitRolled { hit, .. } => match hit.grade {
            Grade::Crit => Emphasis::Great,
            Grade::Success => Emphasis::Good,
            Grade::Miss => Emphasis::Faint,
            Grade::Fumble => Emphasis::Bad,
        },
        Event::EvadeRolled { evaded: true, .. } | Event::Healed { .. } => Emphasis::Good,
        Event::EvadeRolled { .. } => Emphasis::Faint,
        _ => Emphasis::Plain,
    }
}
