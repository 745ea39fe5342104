//! The battle log: every event that an audience may know of, with the arithmetic of every roll.

mod decrees;
mod homebrew;
mod lines;

use super::{
    describe,
    rolls::{self, Told},
};
use crate::{
    battle::{Audience, Battle, Blow, Cause, Event, Hit, Roll, Strike},
    board::{Hex, Place, TerrainId},
    content::{Damage, DiceId, Fraction, UnitId},
    dice::{Grade, Reading, System},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Heading,
    Deed,
    Arithmetic,
    /// Something that changes the fight: a knock-out, an arrival, the end.
    Notable,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub tone: Tone,
    pub text: String,
    /// The index of the event that it tells of, on the first line for that event.
    pub event: Option<usize>,
}

impl Line {
    /// As a terminal shows it.
    pub fn indented(&self) -> String {
        let indent = match self.tone {
            Tone::Heading => "",
            Tone::Deed | Tone::Notable => "  ",
            Tone::Arithmetic => "    ",
        };
        format!("{indent}{}", self.text)
    }
}

/// Follows a battle's events on its own copy, and tells them to one audience.
#[derive(Clone, Debug)]
pub struct Narrator {
    battle: Battle,
    audience: Audience,
    lines: Vec<Line>,
    /// The dice and the terms of the damage that is being added up.
    faces: Vec<u16>,
    terms: Vec<(String, Fraction)>,
    followed: usize,
    /// Whether the GM has hidden or shown the roll that comes next, if either.
    pub veil: Option<bool>,
}

impl Narrator {
    pub fn new(battle: Battle, audience: Audience) -> Self {
        Self {
            battle,
            audience,
            lines: Vec::new(),
            faces: Vec::new(),
            terms: Vec::new(),
            followed: 0,
            veil: None,
        }
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    pub fn audience(&self) -> Audience {
        self.audience
    }

    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Goes on from a recorded state, which outweighs what today's rules make of the events.
    pub fn resume_from(&mut self, battle: &Battle) {
        self.battle.clone_from(battle);
    }

    pub fn follow(&mut self, event: Event) {
        let told = self.lines.len();
        if self.battle.shows(self.audience, event) {
            self.tell(event);
        }
        if let Some(line) = self.lines.get_mut(told) {
            line.event = Some(self.followed);
        }
        self.battle.apply(event);
        (self.followed, self.veil) = (self.followed + 1, None);
    }

    fn say(&mut self, tone: Tone, text: String) {
        self.lines.push(Line { tone, text, event: None });
    }

    pub fn sees(&self, unit: UnitId) -> bool {
        self.battle.can_see(self.audience, self.battle.unit(unit))
    }

    pub fn is_veiled(&self) -> bool {
        self.veil == Some(true) && self.audience != Audience::Gm
    }

    /// Whether the audience may see the dice of the next event, as far as they are `unit`'s.
    pub fn sees_dice(&self, unit: UnitId) -> bool {
        !self.is_veiled() && (self.veil == Some(false) || self.knows_stats(unit))
    }

    fn knows_stats(&self, unit: UnitId) -> bool {
        self.battle.discloses_stats(self.audience, self.battle.unit(unit))
    }

    fn tell(&mut self, event: Event) {
        match event {
            Event::HitRolled { unit, action, aim, reading, hit } => {
                self.tell_hit(
                    Strike { user: unit, from: self.battle.unit(unit).hex, action, aim },
                    reading,
                    hit,
                );
            }
            _ if let Some(roll) = event.roll() => self.tell_check(roll),
            Event::TerrainChanged { at, from, to } => self.tell_terrain(at, from, to),
            Event::DieRolled { face, .. } => self.faces.push(face),
            Event::DamageRolled { unit, damage, total, maximum } => {
                self.add_term(unit, damage, total, maximum)
            }
            Event::Damaged { unit, blow, cause } => self.tell_damage(unit, blow, cause),
            Event::Healed { unit, dice, amount, cause } => {
                let (healed, name) = (self.battle.unit(unit), self.battle.name(unit));
                let regained = amount.min(self.battle.sheet(healed).hp - healed.hp);
                let from = self.source(cause);
                let text = match (self.sees_dice(unit), dice) {
                    (true, Some(_)) => format!("{name} regains {regained} HP{from}"),
                    (true, None) => format!("{name} drains {regained} HP"),
                    (false, _) => format!("{name} is healed{from}"),
                };
                self.tell_boon(unit, dice, amount, text);
            }
            Event::Shielded { unit, dice, amount, cause } => {
                let (name, shield) = (self.battle.name(unit), self.battle.unit(unit).shield);
                let text = match self.sees_dice(unit) {
                    true if shield > amount => format!("{name} keeps a shield of {shield}"),
                    true => format!("{name} has a shield of {amount}{}", self.source(cause)),
                    false => format!("{name} has a shield{}", self.source(cause)),
                };
                self.tell_boon(unit, Some(dice), amount, text);
            }
            Event::Happened { id } => self.tell_happening(id),
            _ => {
                if let Some((tone, text)) = self
                    .turn_line(event)
                    .or_else(|| self.decree_line(event))
                    .or_else(|| self.homebrew_line(event))
                    .or_else(|| self.unit_line(event))
                {
                    self.say(tone, text);
                }
            }
        }
    }

    /// Says `text`, after the roll of healing or of a shield where that may be seen.
    fn tell_boon(&mut self, unit: UnitId, dice: Option<DiceId>, amount: u32, text: String) {
        let faces = self.take_faces();
        let roll = dice.filter(|_| self.sees_dice(unit)).map(|dice| &self.battle.content()[dice]);
        let roll = roll.map(|dice| format!("{dice}{faces} = {amount}: ")).unwrap_or_default();
        self.say(Tone::Arithmetic, roll + &text);
    }

    /// " from Thorns". It is empty for an action or a deed, which the log has just named.
    fn source(&self, cause: Cause) -> String {
        let content = self.battle.content();
        match cause {
            Cause::Action(..) | Cause::Deed(_) | Cause::Reaction(..) => String::new(),
            Cause::Trigger(unit, _) | Cause::Phase(unit, _) if !self.sees(unit) => String::new(),
            Cause::Terrain(terrain) | Cause::Prop(terrain) => {
                format!(" from the {}", content[terrain].name)
            }
            Cause::Status(status) => format!(" from being {}", content[status].name),
            Cause::Trigger(..) | Cause::Phase(..) | Cause::Happening(_) => {
                format!(" from {}", describe::cause(&self.battle, cause))
            }
        }
    }

    fn tell_hit(&mut self, strike: Strike, reading: Reading, hit: Hit) {
        let (trial, is_open) = (reading.trial, self.sees_dice(strike.user));
        let table = &self.battle.content()[strike.action].hit_table;
        let applied = table.iter().take(hit.rows).map(|row| rolls::row(trial, row.number));
        let applied = applied.collect::<Vec<_>>().join(" and ");
        let result = match (hit.grade, trial.system) {
            (Grade::Fumble, _) => "Fumble!".to_owned(),
            (Grade::Crit, system) => {
                format!("{}! Every row applies", rolls::grade(system, hit.grade))
            }
            (Grade::Miss, _) if !is_open => "A miss".to_owned(),
            (Grade::Success, _) if !is_open => "A hit".to_owned(),
            (Grade::Miss, System::Fluxterra) => format!("short of {}, a miss", trial.difficulty),
            (Grade::Miss, _) => "a miss".to_owned(),
            (Grade::Success, System::Fluxterra) => format!("reaches {applied}"),
            (Grade::Success, _) => format!("hits on {applied}"),
        };
        let text = match is_open {
            true => {
                let told = Told::of_rolled_hit(&self.battle, strike, trial);
                format!("{}: {result}", told.arithmetic(reading))
            }
            false => result,
        };
        self.say(Tone::Arithmetic, text);
    }

    fn tell_check(&mut self, roll: Roll) {
        let Some(told) = rolls::of_deed(&self.battle, roll) else { return };
        let verb = if roll.resists.is_some() { "resists" } else { "rolls" };
        let purpose = roll.flux.map(|flux| format!(" for {flux}")).unwrap_or_default();
        let end = match told.trial.system {
            System::Fluxterra if !told.is_contest => format!(" against {}", told.trial.difficulty),
            system @ System::FantasyCrux => {
                format!(": {}", rolls::grade(system, roll.reading.grade()))
            }
            _ => String::new(),
        };
        let figures = match self.sees_dice(roll.unit) {
            true => format!(": {}{end}", told.arithmetic(roll.reading)),
            false => String::new(),
        };
        self.say(
            Tone::Arithmetic,
            format!("{} {verb}{purpose}{figures}", self.battle.name(roll.unit)),
        );
    }

    /// A run of like changes, as when oil goes up, shares one line.
    fn tell_terrain(&mut self, at: Hex, from: TerrainId, to: TerrainId) {
        let content = self.battle.content();
        let change = format!("The {} turns to {} at ", content[from].name, content[to].name);
        match self.lines.last_mut().filter(|line| line.text.starts_with(&change)) {
            Some(line) => line.text += &format!(", {}", Place::from(at)),
            None => self.say(Tone::Arithmetic, format!("{change}{}", Place::from(at))),
        }
    }

    /// Adds a player's own description of the deed that was just told.
    pub fn quote(&mut self, words: &str) {
        self.say(Tone::Notable, format!("“{}”", words.trim()));
    }

    fn take_faces(&mut self) -> String {
        let faces: Vec<_> = self.faces.drain(..).map(|face| face.to_string()).collect();
        if faces.is_empty() { String::new() } else { format!(" [{}]", faces.join(", ")) }
    }

    fn add_term(&mut self, unit: UnitId, damage: Damage, total: u32, maximum: bool) {
        let faces = if maximum { " [top]".to_owned() } else { self.take_faces() };
        let dice = &self.battle.content()[damage.dice];
        let roll =
            if dice.terms().is_empty() { String::new() } else { format!(" ({dice}{faces})") };
        let factor = self.battle.factor(damage.kind, self.battle.unit(unit));
        let times =
            if factor.against_one().is_eq() { String::new() } else { format!(" × {factor}") };
        self.terms.push((format!("{total} {}{roll}{times}", damage.kind), factor));
    }

    fn tell_damage(&mut self, unit: UnitId, blow: Blow, cause: Cause) {
        let (terms, factors): (Vec<_>, Vec<_>) = self.terms.drain(..).unzip();
        let (from, dealer) = (self.source(cause), cause.dealer().unwrap_or(unit));
        let verdict =
            factors.into_iter().find_map(describe::effectiveness).map(|words| format!(", {words}"));
        let hp = self.battle.unit(unit).hp.saturating_sub(blow.amount());
        let left = if self.knows_stats(unit) { format!(" ({hp} HP left)") } else { String::new() };
        let name = self.battle.name(unit);
        let result =
            format!("{name} takes {}{from}{}{left}", blow.amount(), verdict.unwrap_or_default());
        if self.sees_dice(unit) && self.sees_dice(dealer) {
            let doubled =
                if blow.doubled { format!(" = {}, doubled", blow.rounded) } else { String::new() };
            let defense = if blow.defense > 0 {
                format!(" − {} Defense", blow.defense)
            } else {
                String::new()
            };
            let shield = match blow.shielded {
                0 => String::new(),
                shielded => format!(" − {shielded} shield"),
            };
            self.say(
                Tone::Arithmetic,
                format!("{}{doubled}{defense}{shield} = {}", terms.join(" + "), blow.amount()),
            );
        }
        self.say(Tone::Deed, result);
    }
}
