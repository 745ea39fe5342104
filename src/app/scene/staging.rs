//! What each sighting looks like, and how long it takes.

use super::spectacle::{
    Banner,
    Emphasis::{self, Bad, Faint, Good, Great, Plain},
    Flourish, Landing, Popup, RollCard, ShownDie, Speech,
};
use crate::{
    battle::{Battle, Departure, Presence},
    board::{Hex, distance},
    content::{DamageKind, UnitId},
    dice::{CHECK_DIE, Grade, Reading, System, Verdict},
    projection::{Die, Incident, Sighting, Test},
    words::rolls,
};

/// How a figure moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Step(Hex),
    Slide(Hex),
    Leap(Hex),
    Lunge(Hex),
    /// A blow from afar.
    Cast(Hex),
    Vanish,
    Appear,
    /// It vanishes, and appears somewhere else.
    Blink,
    Flinch,
    Dodge,
}

/// The default shows nothing, and takes no time.
#[derive(Clone, Debug, Default)]
pub struct Staging {
    /// The unit that it concerns, which the view follows.
    pub actor: Option<UnitId>,
    pub motion: Option<Motion>,
    /// Dice that tumble through the lead-in, with the look of their result.
    pub roll: Option<(RollCard, Emphasis)>,
    /// In seconds, before it lands and after.
    pub lead_in: f32,
    pub hold: f32,
    pub landing: Option<Landing>,
}

/// Builds a staging round one unit or one hex.
struct Stager<'a> {
    /// As it is once the staging has landed.
    battle: &'a Battle,
    /// `None` where it can't be seen.
    hex: Option<Hex>,
    staging: Staging,
}

impl Stager<'_> {
    fn hold(mut self, seconds: f32) -> Self {
        self.staging.hold = seconds;
        self
    }

    fn lead_in(mut self, seconds: f32) -> Self {
        self.staging.lead_in = seconds;
        self
    }

    fn moving(mut self, motion: impl Into<Option<Motion>>) -> Self {
        self.staging.motion = motion.into();
        self
    }

    /// To the hex that it is on afterwards.
    fn travelling(self, motion: fn(Hex) -> Motion, seconds: f32) -> Self {
        let motion = self.hex.map(motion);
        self.moving(motion).lead_in(seconds)
    }

    fn landing(mut self, landing: Option<Landing>, hold: f32) -> Self {
        self.staging.landing = landing;
        self.hold(hold)
    }

    fn words(self, text: impl Into<String>, emphasis: Emphasis, hold: f32) -> Self {
        let popup = |hex| Popup { hex, text: text.into(), emphasis, flourish: None, life: 0.0 };
        let landing = self.hex.map(popup).map(Landing::Popup);
        self.landing(landing, hold)
    }

    fn with(mut self, flourish: Flourish) -> Self {
        if let Some(Landing::Popup(popup)) = &mut self.staging.landing {
            popup.flourish = Some(flourish);
        }
        self
    }

    /// With no `dice`, nothing is rolled.
    fn after_roll(
        mut self,
        title: String,
        dice: Vec<ShownDie>,
        look: Emphasis,
        seconds: f32,
    ) -> Self {
        if dice.is_empty() {
            return self;
        }
        let card =
            RollCard { title, dice, goal: String::new(), result: None, near: self.hex, life: 0.0 };
        self.staging.roll = Some((card, look));
        self.lead_in(seconds)
    }

    fn name(&self) -> String {
        self.staging.actor.map(|unit| self.battle.name(unit).into_owned()).unwrap_or_default()
    }

    fn after_d20(self, title: String, face: Option<u16>, look: Emphasis, seconds: f32) -> Self {
        self.after_roll(title, vec![ShownDie::plain(CHECK_DIE, face)], look, seconds)
    }

    fn after_test(self, what: &str, reading: Option<Reading>, look: Emphasis) -> Self {
        let system = self.battle.rules().dice;
        // Where a roll is made under a number, that number is given time to be read first.
        let wind_up = if system == System::Fluxterra { 0.4 } else { 0.8 };
        let title = format!("{}: {what}", self.name());
        self.after_roll(title, ShownDie::of(system, reading), look, wind_up)
    }

    fn after_amount(self, what: &str, dice: &[Die], look: Emphasis) -> Self {
        let dice = dice.iter().map(|&(sides, face)| ShownDie::plain(sides, Some(face))).collect();
        let title = format!("{what} {}", self.name());
        self.after_roll(title, dice, look, 0.25)
    }

    fn test(self, test: &Test) -> Self {
        let crit = format!("{}!", rolls::grade(self.battle.rules().dice, Grade::Crit));
        let aimed = test.delivery.as_ref().map(|delivery| delivery.to);
        let motion = self.hex.zip(aimed).map(|(from, to)| match distance(from, to) {
            1 => Motion::Lunge(to),
            _ => Motion::Cast(to),
        });
        let (graded, look) = match test.grade {
            None => (self.hold(0.65), Plain),
            Some(Grade::Crit) => (self.words(crit, Great, 0.8).with(Flourish::Crit), Great),
            Some(Grade::Success) => (self.hold(0.55), Good),
            Some(Grade::Miss) => (self.words("Miss", Faint, 0.6), Faint),
            Some(Grade::Fumble) => (self.words("Fumble!", Bad, 0.9).with(Flourish::Fumble), Bad),
        };
        let mut rolled = graded.moving(motion).after_test(&test.name, test.reading, look);
        if let Some((card, _)) = &mut rolled.staging.roll {
            card.goal.clone_from(&test.procedure);
            card.near = aimed.or(card.near);
        }
        rolled
    }

    fn incident(self, incident: Incident) -> Self {
        match incident {
            Incident::Arrival => self.words("Arrives", Great, 0.4).moving(Motion::Appear),
            Incident::Revelation => self.words("Revealed!", Great, 0.6),
            Incident::Halt => self.words("Stopped", Faint, 0.2),
            Incident::Sight => self.words("A foe!", Great, 0.4),
            Incident::Knockout => self.words("Down!", Bad, 0.5).with(Flourish::Knockout),
            Incident::Revival => self.words("Awake", Good, 0.3),
            Incident::Ambush => self.words("Ambushed", Bad, 0.3),
            Incident::Immunity => self.words("Immune", Faint, 0.2),
            Incident::Stumble => self.words("Stumbles", Bad, 0.4),
            Incident::Sapping => self.words("Sapped", Bad, 0.3),
            Incident::ExtraDie => self.words("+1 die", Good, 0.3),
            Incident::ExtraTimeslot => self.words("+1 timeslot", Good, 0.3),
            Incident::ConcordStep => self.words("Concord", Great, 0.5),
            Incident::ConcordBreak => self.words("Concord broken", Bad, 0.5),
            Incident::HeroPoint => self.words("Hero Point", Great, 0.5),
        }
    }
}

impl Staging {
    /// `battle` is as `sighting` leaves it, and `told` is its first line in the log. `is_quiet` says
    /// that nobody did anything in the turn before.
    pub fn of(sighting: &Sighting, battle: &Battle, told: &str, is_quiet: bool) -> Self {
        let at = |hex| Stager { battle, hex, staging: Self::default() };
        let on = |id: UnitId| {
            let hex = Some(battle.unit(id))
                .filter(|unit| unit.presence != Presence::Unseen)
                .map(|it| it.hex);
            Stager { staging: Self { actor: Some(id), ..Self::default() }, ..at(hex) }
        };
        let stager = match *sighting {
            Sighting::Turn { party, is_lost } => {
                let banner = Banner { text: told.to_owned(), party, life: 0.0 };
                let hold = if is_lost {
                    1.3
                } else if is_quiet {
                    0.0
                } else {
                    0.5
                };
                at(None).landing(Some(Landing::Banner(banner)), hold)
            }
            Sighting::Initiative { party, face } => at(None).hold(0.45).after_d20(
                battle.setup().party(party).name.clone(),
                face,
                Plain,
                0.35,
            ),
            Sighting::BreaksTie { unit, face } => {
                on(unit).hold(0.45).after_d20("A tie".to_owned(), face, Plain, 0.35)
            }
            Sighting::Focuses { unit } => on(unit).lead_in(if is_quiet { 0.0 } else { 0.3 }),
            Sighting::Ends => at(None).hold(0.8),

            Sighting::Steps { unit } => on(unit).travelling(Motion::Step, 0.13),
            Sighting::IsShoved { unit } => on(unit).travelling(Motion::Slide, 0.16),
            Sighting::Leaps { unit } => on(unit).travelling(Motion::Leap, 0.45),
            Sighting::Teleports { unit } => on(unit).moving(Motion::Blink).lead_in(0.25).hold(0.4),
            Sighting::Leaves { unit, how } => {
                let parting = match how {
                    Departure::Surrendered => on(unit).words("Surrenders", Great, 0.5),
                    Departure::Fell => on(unit).words("Gone!", Bad, 0.4),
                    Departure::Withdrew => on(unit),
                };
                parting.moving(Motion::Vanish).lead_in(0.45)
            }

            // An action that takes no roll has no card to name it.
            Sighting::Acts { unit, ref name, is_automatic: true, .. } => {
                on(unit).words(name, Plain, 0.4)
            }
            Sighting::Acts { unit, is_automatic: false, .. } => on(unit),
            Sighting::Rolls { unit, ref test } => on(unit).test(test),
            Sighting::Saves { unit, reading, has_saved } => {
                let (text, look) = if has_saved { ("Saves", Good) } else { ("No save", Bad) };
                on(unit).words(text, look, 0.55).after_test("a save", reading, look)
            }
            Sighting::Evades { unit, face, evaded } => {
                let dodge = on(unit).words("Evaded", Plain, 0.6).with(Flourish::Evasion);
                let (result, look) = match evaded {
                    true => (dodge.moving(Motion::Dodge), Good),
                    false => (on(unit).hold(0.25), Faint),
                };
                result.after_d20(format!("{}: Evade", battle.name(unit)), face, look, 0.25)
            }
            Sighting::IsJudged { unit, verdict } => {
                let look = match verdict {
                    Verdict::Fumble => Bad,
                    Verdict::Miss => Faint,
                    Verdict::Tier1 | Verdict::Tier2 => Good,
                    Verdict::Tier3 => Great,
                };
                on(unit).words(told, look, 0.5)
            }

            Sighting::IsHurt { unit, amount, ref dice, kind, ref remark } => {
                let remark = remark.as_ref().map(|words| format!("\n{words}")).unwrap_or_default();
                on(unit)
                    .words(format!("−{amount}{remark}"), Emphasis::Damage(kind), 0.5)
                    .with(Flourish::Blow(kind))
                    .moving((amount > 0).then_some(Motion::Flinch))
                    .after_amount("Damage to", dice, Plain)
            }
            Sighting::IsHealed { unit, amount, ref dice } => {
                let text = amount.map_or("Healed".to_owned(), |hp| format!("+{hp}"));
                on(unit).words(text, Good, 0.5).with(Flourish::Healing).after_amount(
                    "Healing for",
                    dice,
                    Good,
                )
            }
            Sighting::IsShielded { unit, amount, ref dice } => {
                let text = amount.map_or("Shield".to_owned(), |hp| format!("Shield {hp}"));
                on(unit).words(text, Good, 0.5).after_amount("A shield for", dice, Good)
            }
            Sighting::Gains { unit, ref name } => on(unit).words(name, Plain, 0.25),
            Sighting::Unleashes { unit, ref name } => on(unit).words(name, Great, 0.6),
            Sighting::Undergoes { unit, what } => on(unit).incident(what),

            Sighting::PropIsHurt { at: hex, amount } => {
                let kind = DamageKind::Physical;
                at(Some(hex))
                    .words(format!("−{amount}"), Emphasis::Damage(kind), 0.45)
                    .with(Flourish::Blow(kind))
            }
            Sighting::PropBreaks { at: hex } => at(Some(hex)).words("Breaks", Plain, 0.3),
            Sighting::PropBursts { at: hex } => {
                at(Some(hex)).words("Goes off!", Great, 0.55).with(Flourish::Crit)
            }
            Sighting::TerrainChanges { .. } => at(None).hold(0.05),
            Sighting::Pings { at: hex } => {
                at(Some(hex)).words("Here", Great, 1.2).with(Flourish::Crit)
            }
            Sighting::Proclaims => {
                let speech = Speech { title: told.to_owned(), lines: Vec::new(), life: 0.0 };
                at(None).landing(Some(Landing::Speech(speech)), 0.8)
            }
            Sighting::Happens { ref name, ref speech } => {
                let speech = Speech { title: name.clone(), lines: speech.clone(), life: 0.0 };
                let hold = 0.7 * speech.seconds();
                at(None).landing(Some(Landing::Speech(speech)), hold)
            }
        };
        stager.staging
    }
}
