//! What each event looks like, and how long it takes.

use super::spectacle::{Emphasis, Leftovers, Moment, RollCard, ShownDie, Speech};
use crate::{
    battle::{Departure, Event, Strike},
    board::Hex,
    content::{DamageKind, PartyId, UnitId},
    dice::{CHECK_DIE, Grade, Reading, System, Verdict},
    words::{
        Narrator, describe,
        rolls::{self, Told},
    },
};

/// How the token of an event's subject moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Motion {
    #[default]
    Still,
    Step(Hex),
    Slide(Hex),
    Leap(Hex),
    Vanish,
    Appear,
    /// It vanishes, and appears somewhere else.
    Blink,
    Flinch,
    Dodge,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Anchor {
    Unit(UnitId),
    Hex(Hex),
}

#[derive(Clone, Debug)]
pub(super) enum Text {
    Own(String),
    /// The event's line in the log.
    Told,
}

/// What shows once the event has been applied.
#[derive(Clone, Debug, Default)]
pub(super) enum Landing {
    #[default]
    Nothing,
    Words {
        at: Anchor,
        text: Text,
        emphasis: Emphasis,
        moment: Option<Moment>,
    },
    Banner(PartyId),
    Speech(Speech),
}

/// The default shows nothing, and takes no time.
#[derive(Clone, Debug, Default)]
pub(super) struct Cue {
    pub motion: Motion,
    /// Dice that tumble through the lead-in, with the look of their result.
    pub roll: Option<(RollCard, Emphasis)>,
    /// In seconds, before the event is applied and after.
    pub lead_in: f32,
    pub hold: f32,
    pub landing: Landing,
}

impl Cue {
    fn pause(hold: f32) -> Self {
        Self { hold, ..Self::default() }
    }

    fn moving(motion: Motion, lead_in: f32) -> Self {
        Self { motion, lead_in, ..Self::default() }
    }

    fn floating(at: Anchor, text: Text, emphasis: Emphasis, hold: f32) -> Self {
        Self { landing: Landing::Words { at, text, emphasis, moment: None }, ..Self::pause(hold) }
    }

    fn words(unit: UnitId, text: impl Into<String>, emphasis: Emphasis, hold: f32) -> Self {
        Self::floating(Anchor::Unit(unit), Text::Own(text.into()), emphasis, hold)
    }

    fn with(mut self, flourish: Moment) -> Self {
        if let Landing::Words { moment, .. } = &mut self.landing {
            *moment = Some(flourish);
        }
        self
    }

    /// With no `dice`, nothing is rolled.
    fn after_roll(self, title: String, dice: Vec<ShownDie>, look: Emphasis, lead_in: f32) -> Self {
        if dice.is_empty() {
            return self;
        }
        let card =
            RollCard { title, dice, goal: String::new(), result: None, near: None, life: 0.0 };
        Self { roll: Some((card, look)), lead_in, ..self }
    }

    /// `narrator` has yet to follow `event`.
    pub fn of(narrator: &Narrator, event: Event, leftovers: &mut Leftovers) -> Self {
        let battle = narrator.battle();
        let mut cue = Self::bare(narrator, event, leftovers);
        if let Some((card, _)) = &mut cue.roll {
            let told = if let Event::HitRolled { unit, action, aim, reading, .. } = event {
                let strike = Strike { user: unit, from: battle.unit(unit).hex, action, aim };
                Some(Told::of_rolled_hit(battle, strike, reading.trial))
            } else {
                event.roll().and_then(|roll| rolls::of_deed(battle, roll))
            };
            let is_open = event.subject().is_some_and(|unit| narrator.sees_dice(unit));
            card.goal = told.filter(|_| is_open).map(|told| told.procedure()).unwrap_or_default();
            card.near = event.subject().map(|unit| battle.unit(unit).hex);
        }
        cue
    }

    fn bare(narrator: &Narrator, event: Event, leftovers: &mut Leftovers) -> Self {
        use Emphasis::{Bad, Faint, Good, Great, Plain};
        let (battle, content) = (narrator.battle(), narrator.battle().content());
        let is_open = |unit| narrator.sees_dice(unit);
        let d20 = |face: u16, open: bool| vec![ShownDie::plain(CHECK_DIE, open.then_some(face))];
        let test = |cue: Self, unit, what: &str, reading: Reading, look| {
            // Where a roll is made under a number, that number is given time to be read first.
            let wind_up = if battle.rules().dice == System::Fluxterra { 0.4 } else { 0.8 };
            let title = format!("{}: {what}", battle.name(unit));
            cue.after_roll(title, ShownDie::of(reading, is_open(unit)), look, wind_up)
        };
        let amount = |cue: Self, what: &str, unit, dice: &mut Vec<ShownDie>, look| {
            let mut dice = std::mem::take(dice);
            dice.retain(|_| is_open(unit) && event.roller().is_none_or(is_open));
            cue.after_roll(format!("{what} {}", battle.name(unit)), dice, look, 0.25)
        };
        let on_hex = |hex, text: &str, emphasis, hold| {
            Self::floating(Anchor::Hex(hex), Text::Own(text.to_owned()), emphasis, hold)
        };
        match event {
            Event::InitiativeRolled { party, face, .. } => {
                let name = battle.setup().party(party).name.clone();
                Self::pause(0.45).after_roll(name, d20(face, !narrator.is_veiled()), Plain, 0.35)
            }
            Event::RolledOff { face, .. } => {
                let dice = d20(face, !narrator.is_veiled());
                Self::pause(0.45).after_roll("A tie".to_owned(), dice, Plain, 0.35)
            }
            Event::TurnStarted { party } => {
                let hold = if leftovers.is_quiet { 0.0 } else { 0.5 };
                Self { landing: Landing::Banner(party), ..Self::pause(hold) }
            }
            Event::TurnLost { party } => {
                Self { landing: Landing::Banner(party), ..Self::pause(1.3) }
            }
            Event::TurnEnded { .. } => {
                leftovers.is_quiet = battle.last_actor().is_none();
                Self::default()
            }
            Event::Ended { .. } => Self::pause(0.8),
            Event::Focused { unit, rolled, .. } => {
                let tumbles = is_open(unit) && !rolled.is_empty() && !leftovers.is_quiet;
                Self::moving(Motion::Still, if tumbles { 0.3 } else { 0.0 })
            }

            Event::Stepped { to, .. } => Self::moving(Motion::Step(to), 0.13),
            Event::Shoved { to, .. }
            | Event::BodyShifted { to, .. }
            | Event::Stopped { at: to, .. } => Self::moving(Motion::Slide(to), 0.16),
            Event::Leapt { to, .. } => Self::moving(Motion::Leap(to), 0.45),
            Event::Teleported { .. } => Self { hold: 0.4, ..Self::moving(Motion::Blink, 0.25) },
            Event::Halted { unit } => Self::words(unit, "Stopped", Faint, 0.2),
            Event::Spotted { unit } => Self::words(unit, "A foe!", Great, 0.4),
            Event::Arrived { unit, .. } | Event::Summoned { unit, .. } => {
                Self { motion: Motion::Appear, ..Self::words(unit, "Arrives", Great, 0.4) }
            }
            Event::Left { unit, how } => {
                let parting = match how {
                    Departure::Surrendered => Self::words(unit, "Surrenders", Great, 0.5),
                    Departure::Fell => Self::words(unit, "Gone!", Bad, 0.4),
                    Departure::Withdrew => Self::default(),
                };
                Self { motion: Motion::Vanish, lead_in: 0.45, ..parting }
            }

            // An action that takes no roll has no card to name it.
            Event::ActionUsed { unit, action, .. } => match content[action].automatic {
                true => Self::words(unit, &content[action].name, Plain, 0.4),
                false => Self::default(),
            },
            Event::HitRolled { unit, action, reading, hit, .. } => {
                let (cue, look) = match narrator.grade_as_told(hit.grade) {
                    Grade::Crit => {
                        let crit = format!("{}!", rolls::grade(battle.rules().dice, hit.grade));
                        (Self::words(unit, crit, Great, 0.8).with(Moment::Crit), Great)
                    }
                    Grade::Success => (Self::pause(0.55), Good),
                    Grade::Miss => (Self::words(unit, "Miss", Faint, 0.6), Faint),
                    Grade::Fumble => {
                        (Self::words(unit, "Fumble!", Bad, 0.9).with(Moment::Fumble), Bad)
                    }
                };
                test(cue, unit, &content[action].name, reading, look)
            }
            Event::EvadeRolled { unit, face, evaded, .. } => {
                let dodge = Self::words(unit, "Evaded", Plain, 0.6).with(Moment::Evasion);
                let (cue, look) = match evaded {
                    true => (Self { motion: Motion::Dodge, ..dodge }, Good),
                    false => (Self::pause(0.25), Faint),
                };
                let title = format!("{}: Evade", battle.name(unit));
                cue.after_roll(title, d20(face, is_open(unit)), look, 0.25)
            }
            Event::SaveRolled { unit, reading, .. } => {
                let has_saved = reading.grade() >= Grade::Success;
                let (text, look) = if has_saved { ("Saves", Good) } else { ("No save", Bad) };
                test(Self::words(unit, text, look, 0.55), unit, "a save", reading, look)
            }
            Event::CheckRolled { unit, reading, .. }
            | Event::Resisted { unit, reading, .. }
            | Event::CheckCalled { unit, reading, .. } => {
                let open = battle.attempt_open().filter(|open| open.call.is_none());
                let deed = open.and_then(|open| battle.intent_of(open.deed));
                test(Self::pause(0.65), unit, deed.map_or("a check", |it| &it.name), reading, Plain)
            }
            Event::Judged { unit, verdict, .. } => {
                let look = match verdict {
                    Verdict::Fumble => Bad,
                    Verdict::Miss => Faint,
                    Verdict::Tier1 | Verdict::Tier2 => Good,
                    Verdict::Tier3 => Great,
                };
                Self::floating(Anchor::Unit(unit), Text::Told, look, 0.5)
            }
            Event::HeroPointAnswered { unit, spent: true } => {
                Self::words(unit, "Hero Point", Great, 0.5)
            }

            Event::DieRolled { face, sides, .. } => {
                leftovers.dice.push(ShownDie::plain(sides, Some(face)));
                Self::default()
            }
            Event::DamageRolled { damage, .. } => {
                let typed = leftovers.kind.filter(|kind| kind.flux().is_some());
                leftovers.kind = typed.or(Some(damage.kind));
                Self::default()
            }
            Event::Damaged { unit, blow, .. } => {
                let kind = leftovers.kind.take().unwrap_or(DamageKind::Physical);
                let remark = describe::effectiveness(battle.factor(kind, battle.unit(unit)));
                let remark = remark.or((blow.shielded > 0).then_some("shielded"));
                let remark = remark.map(|words| format!("\n{words}")).unwrap_or_default();
                let text = format!("−{}{remark}", blow.amount());
                let motion = if blow.amount() > 0 { Motion::Flinch } else { Motion::Still };
                let cue = Self::words(unit, text, Emphasis::Damage(kind), 0.5);
                let cue = Self { motion, ..cue.with(Moment::Blow(kind)) };
                amount(cue, "Damage to", unit, &mut leftovers.dice, Plain)
            }
            Event::Healed { unit, amount: hp, .. } => {
                let text = if is_open(unit) { format!("+{hp}") } else { "Healed".to_owned() };
                let cue = Self::words(unit, text, Good, 0.5).with(Moment::Healing);
                amount(cue, "Healing for", unit, &mut leftovers.dice, Good)
            }
            Event::Shielded { unit, amount: hp, .. } => {
                let text = if is_open(unit) { format!("Shield {hp}") } else { "Shield".to_owned() };
                let cue = Self::words(unit, text, Good, 0.5);
                amount(cue, "A shield for", unit, &mut leftovers.dice, Good)
            }
            Event::Downed { unit } => Self::words(unit, "Down!", Bad, 0.5).with(Moment::Knockout),
            Event::Revived { unit } => Self::words(unit, "Awake", Good, 0.3),
            Event::Revealed { unit } => Self::words(unit, "Revealed!", Great, 0.6),
            Event::Ambushed { unit } => Self::words(unit, "Ambushed", Bad, 0.3),
            Event::HeldFast { unit } | Event::StatusResisted { unit, .. } => {
                Self::words(unit, "Immune", Faint, 0.2)
            }
            Event::StatusGained { unit, status, .. } => {
                Self::words(unit, &content[status].name, Plain, 0.25)
            }
            Event::Stumbled { unit, .. } => Self::words(unit, "Stumbles", Bad, 0.4),
            Event::Sapped { unit, .. } => Self::words(unit, "Sapped", Bad, 0.3),
            Event::Gained { unit, die, .. } => {
                Self::words(unit, if die.is_some() { "+1 die" } else { "+1 timeslot" }, Good, 0.3)
            }
            Event::ConcordStepped { unit, .. } => Self::words(unit, "Concord", Great, 0.5),
            Event::ConcordBroken { unit, .. } => Self::words(unit, "Concord broken", Bad, 0.5),
            Event::Equipped { unit, gear } => Self::words(unit, &content[gear].name, Plain, 0.3),
            Event::PhaseChanged { unit, phase: Some(index) } => {
                Self::words(unit, &battle.sheet(battle.unit(unit)).phases[index].name, Great, 0.8)
            }

            Event::Triggered { firing } | Event::Reacted { firing, .. } => {
                let name = describe::trigger_name(content, firing.trigger);
                Self::words(firing.bearer, name, Great, 0.55)
            }
            Event::Happened { id } => {
                let happening = battle.setup().happening(id);
                let (title, lines) = (happening.name.clone(), happening.say.clone());
                let landing = Landing::Speech(Speech { title, lines, life: 0.0 });
                Self { landing, ..Self::default() }
            }
            Event::PropDamaged { at, blow, .. } => {
                let kind = DamageKind::Physical;
                on_hex(at, &format!("−{}", blow.amount()), Emphasis::Damage(kind), 0.45)
                    .with(Moment::Blow(kind))
            }
            Event::PropBroke { at } => on_hex(at, "Breaks", Plain, 0.3),
            Event::PropBurst { at, .. } => on_hex(at, "Goes off!", Great, 0.55).with(Moment::Crit),
            Event::TerrainChanged { at, .. } => {
                Self::pause(if battle.is_in_view(narrator.audience(), at) { 0.05 } else { 0.0 })
            }

            Event::Seated { .. }
            | Event::RoundStarted { .. }
            | Event::OrderDissolved
            | Event::Readied { .. }
            | Event::FocusChanged { .. }
            | Event::SpeedBought { .. }
            | Event::Moving { .. }
            | Event::Scouted { .. }
            | Event::Fumbled { .. }
            | Event::ChanceRolled { .. }
            | Event::PhaseChanged { phase: None, .. }
            | Event::PhaseBegan { .. }
            | Event::StatusEnded { .. }
            | Event::Noted { .. }
            | Event::Ruled { .. }
            | Event::RuledEffect { .. }
            | Event::Improvised { .. }
            | Event::Joined { .. }
            | Event::Pushing { .. }
            | Event::HeroPointOffered { .. }
            | Event::HeroPointAnswered { spent: false, .. }
            | Event::TypeHeld { .. }
            | Event::LetGo { .. }
            | Event::TrickWorked { .. }
            | Event::Stored { .. }
            | Event::ObjectiveFailed { .. }
            | Event::ReactionOffered { .. }
            | Event::ReactionAnswered { .. }
            | Event::RollAwaited { .. }
            | Event::RollResumed
            | Event::Postponed { .. }
            | Event::Marked { .. }
            | Event::Called { .. }
            | Event::Assisted { .. }
            | Event::HpSet { .. }
            | Event::FundsSet { .. }
            | Event::Placed { .. }
            | Event::Concealed { .. }
            | Event::Amended { .. }
            | Event::Refused { .. }
            | Event::Remarked => Self::default(),
        }
    }
}
