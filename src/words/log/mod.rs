//! The battle log: every event that an audience may know of, with the arithmetic of every roll.

mod lines;

use super::{describe, signed};
use crate::{
    battle::{Audience, Battle, Blow, Cause, Event, Hit, Strike},
    board::{Hex, Place, TerrainId},
    content::{Damage, Flux, Fraction, UnitId},
    dice::{Grade, Reading},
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
}

impl Narrator {
    pub fn new(battle: Battle, audience: Audience) -> Self {
        Self { battle, audience, lines: Vec::new(), faces: Vec::new(), terms: Vec::new() }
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

    pub fn follow(&mut self, event: Event) {
        if self.battle.shows(self.audience, event) {
            self.tell(event);
        }
        self.battle.apply(event);
    }

    fn say(&mut self, tone: Tone, text: String) {
        self.lines.push(Line { tone, text });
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
            Event::CheckRolled { unit, reading, flux, difficulty } => {
                self.tell_check(unit, reading, flux, difficulty)
            }
            Event::TerrainChanged { at, from, to } => self.tell_terrain(at, from, to),
            Event::DieRolled { face, .. } => self.faces.push(face),
            Event::DamageRolled { unit, damage, total, maximum } => {
                self.add_term(unit, damage, total, maximum)
            }
            Event::Damaged { unit, blow, cause } => self.tell_damage(unit, blow, cause),
            Event::Healed { unit, dice, amount } => {
                let faces = self.take_faces();
                let roll = format!("{}{faces}", self.battle.content()[dice]);
                let (healed, name) = (self.battle.unit(unit), self.battle.name(unit));
                let regained = amount.min(self.battle.sheet(healed).hp - healed.hp);
                let text = match self.knows_stats(unit) {
                    true => format!("{roll} = {amount}: {name} regains {regained} HP"),
                    false => format!("{name} is healed"),
                };
                self.say(Tone::Arithmetic, text);
            }
            _ => {
                if let Some((tone, text)) = self.turn_line(event).or_else(|| self.unit_line(event))
                {
                    self.say(tone, text);
                }
            }
        }
    }

    fn tell_hit(&mut self, strike: Strike, reading: Reading, hit: Hit) {
        let content = self.battle.content();
        let action = &content[strike.action];
        let rows = action.hit_table[..hit.rows].iter().map(|row| format!("{}+", row.number));
        let result = match hit.grade {
            Grade::Fumble => "Fumble!".to_owned(),
            Grade::Crit => "Crit! Every row applies".to_owned(),
            Grade::Hesitation if self.knows_stats(strike.user) => {
                format!("short of {}, a miss", action.hit_table[0].number)
            }
            Grade::Success if self.knows_stats(strike.user) => {
                format!("reaches {}", rows.collect::<Vec<_>>().join(" and "))
            }
            Grade::Hesitation => "A miss".to_owned(),
            Grade::Success => "A hit".to_owned(),
        };
        let text = if self.knows_stats(strike.user) {
            let attribute = action
                .attribute
                .map(|id| format!(" {} {}", signed(reading.attribute), content[id].name));
            let situation = describe::terms(content, &self.battle.situation(strike));
            let (face, total) = (reading.face, reading.total());
            format!("D20 {face}{}{situation} = {total}: {result}", attribute.unwrap_or_default())
        } else {
            result
        };
        self.say(Tone::Arithmetic, text);
    }

    fn tell_check(
        &mut self,
        unit: UnitId,
        reading: Reading,
        flux: Option<Flux>,
        difficulty: Option<i32>,
    ) {
        let (battle, content) = (&self.battle, self.battle.content());
        let Some((deed, intent)) =
            battle.attempt_open().and_then(|open| Some((open.deed, battle.intent_of(open.deed)?)))
        else {
            return;
        };
        let situation =
            battle.deed_situation(deed, intent, &battle.terms(deed, intent), battle.unit(unit));
        let attribute = battle.deed_attribute(deed, flux).map_or("", |id| &content[id].name);
        let sum = format!(
            "D20 {} {} {attribute}{} = {}",
            reading.face,
            signed(reading.attribute),
            describe::terms(content, &situation),
            reading.total()
        );
        let against = difficulty.map(|number| format!(" against {number}")).unwrap_or_default();
        let purpose = flux.map(|flux| format!(" for {flux}")).unwrap_or_default();
        let roll = if self.knows_stats(unit) { format!(": {sum}{against}") } else { String::new() };
        self.say(Tone::Arithmetic, format!("{} rolls{purpose}{roll}", battle.name(unit)));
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
        let content = self.battle.content();
        let (from, dealer) = match cause {
            Cause::Action(user, _) | Cause::Deed(user) => (String::new(), user),
            Cause::Terrain(terrain) => (format!(" from the {}", content[terrain].name), unit),
            Cause::Status(status) => (format!(" from being {}", content[status].name), unit),
        };
        let verdict =
            factors.into_iter().find_map(describe::effectiveness).map(|words| format!(", {words}"));
        let hp = self.battle.unit(unit).hp.saturating_sub(blow.amount());
        let left = if self.knows_stats(unit) { format!(" ({hp} HP left)") } else { String::new() };
        let name = self.battle.name(unit);
        let result =
            format!("{name} takes {}{from}{}{left}", blow.amount(), verdict.unwrap_or_default());
        if self.knows_stats(unit) && self.knows_stats(dealer) {
            let doubled =
                if blow.doubled { format!(" = {}, doubled", blow.rounded) } else { String::new() };
            let defense = if blow.defense > 0 {
                format!(" − {} Defense", blow.defense)
            } else {
                String::new()
            };
            self.say(
                Tone::Arithmetic,
                format!("{}{doubled}{defense} = {}", terms.join(" + "), blow.amount()),
            );
        }
        self.say(Tone::Deed, result);
    }
}
