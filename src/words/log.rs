//! The battle log: every event that an audience may know of, with the arithmetic of every roll.

use super::{count, deeds, describe, signed};
use crate::{
    battle::{
        Aim, Audience, Battle, Blow, Cause, Departure, Event, FocusChange, Hit, Strike, Subject,
        Test,
    },
    board::{Hex, Place, TerrainId},
    content::{Damage, Flux, FluxPool, Fraction, UnitId},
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

    /// The line for an event of the battle as a whole.
    fn turn_line(&self, event: Event) -> Option<(Tone, String)> {
        let (battle, content) = (&self.battle, self.battle.content());
        let party = |id| &battle.setup().party(id).name;
        Some(match event {
            Event::InitiativeRolled { party: id, face, again } => {
                let why = if again { "Tie rolled again" } else { "Initiative" };
                (Tone::Arithmetic, format!("{why}: {}, D20 {face}", party(id)))
            }
            Event::Seated { party: id, roll: None } => {
                (Tone::Deed, format!("{} started the fight", party(id)))
            }
            Event::TurnStarted { party: id } => {
                (Tone::Heading, format!("Round {}: {}", battle.round(), party(id)))
            }
            Event::TurnLost { party: id } => (
                Tone::Heading,
                format!("Round {}: {} ambushed, turn lost", battle.round(), party(id)),
            ),
            Event::Revealed { unit } => (
                Tone::Notable,
                format!(
                    "{} is revealed at {}",
                    battle.name(unit),
                    Place::from(battle.unit(unit).hex)
                ),
            ),
            Event::Judged { verdict, is_pushed, .. } => {
                let deed = battle.attempt_open()?.deed;
                let is_rolled = battle.terms(deed, battle.intent_of(deed)?).test != Test::NoRoll;
                (Tone::Notable, is_rolled.then(|| deeds::verdict(verdict, is_pushed).to_owned())?)
            }
            Event::Summoned { sheet, at, .. } => (
                Tone::Notable,
                format!("{} is summoned at {}", content[sheet].name, Place::from(at)),
            ),
            Event::Noted { note } => (Tone::Notable, format!("For the GM: {}", content[note])),
            Event::ObjectiveFailed { team, unit } => (
                Tone::Notable,
                format!("{} failed to protect {}", describe::team(battle, team), battle.name(unit)),
            ),
            Event::Ended { outcome } => (Tone::Heading, describe::outcome(battle, outcome)),
            _ => return None,
        })
    }

    /// The line for an event of one unit, which begins with its name.
    fn unit_line(&self, event: Event) -> Option<(Tone, String)> {
        let (battle, content) = (&self.battle, self.battle.content());
        let unit = battle.unit(event.subject()?);
        let is_open = self.knows_stats(unit.id);
        let metres = |hexes| battle.rules().metres(hexes);
        let (tone, rest) = match event {
            Event::Ambushed { .. } => (Tone::Notable, "is ambushed and loses the turn".to_owned()),
            Event::Arrived { at, .. } => (Tone::Notable, format!("arrives at {}", Place::from(at))),
            Event::Focused { placed, forced, rolled, .. } if is_open => {
                let parts = [
                    (unit.flux, "kept"),
                    (placed, "places"),
                    (forced, "is given"),
                    (rolled, "rolls"),
                ];
                let parts = parts.iter().filter(|(dice, _)| !dice.is_empty());
                let parts: Vec<_> = parts.map(|(dice, how)| format!("{how} {dice}")).collect();
                (
                    Tone::Arithmetic,
                    if parts.is_empty() { "has no Focus".to_owned() } else { parts.join("; ") },
                )
            }
            Event::FocusChanged { from, to, how, .. } if is_open => {
                let how = if how == FocusChange::Rerolled { "rolled again" } else { "converted" };
                (Tone::Arithmetic, format!("has {from} {how} by this place, to {to}"))
            }
            Event::SpeedBought { dice, hexes, .. } => {
                let price =
                    if dice.is_empty() { "a timeslot".to_owned() } else { dice.to_string() };
                (Tone::Arithmetic, format!("gives up {price} for {} m of Speed", metres(hexes)))
            }
            Event::Moving { to, hexes, .. } => {
                (Tone::Deed, format!("moves {} m to {}", metres(hexes), Place::from(to)))
            }
            Event::BodyShifted { to, .. } => {
                (Tone::Arithmetic, format!("is shifted to {}", Place::from(to)))
            }
            Event::ActionUsed { action, aim, dice, .. } => {
                let paying =
                    if dice == FluxPool::EMPTY { String::new() } else { format!(" ({dice})") };
                (
                    Tone::Deed,
                    format!(
                        "uses {}{}{paying}",
                        content[action].name,
                        self.aim_words(unit.id, aim)
                    ),
                )
            }
            Event::ConcordStepped { action, dice, .. } => {
                let (step, steps) =
                    (battle.steps_paid(unit, action) + 1, content[action].delays.len() + 1);
                let paying = if dice.is_empty() { String::new() } else { format!(" ({dice})") };
                (
                    Tone::Deed,
                    format!(
                        "builds a Concord for {}, step {step} of {steps}{paying}",
                        content[action].name
                    ),
                )
            }
            Event::ConcordBroken { action, .. } => {
                (Tone::Notable, format!("loses the Concord for {}", content[action].name))
            }
            Event::Improvised { deed, .. } => {
                let on = match deed.subject {
                    Subject::Unit(id)
                        if id == unit.id || !battle.can_see(self.audience, battle.unit(id)) =>
                    {
                        String::new()
                    }
                    subject => format!(", {}", deeds::subject(battle, subject)),
                };
                let paying =
                    if deed.dice.is_empty() { String::new() } else { format!(" ({})", deed.dice) };
                let verb = if battle.sheet(unit).is_hero() { "improvises" } else { "tries" };
                (Tone::Deed, format!("{verb}: {}{on}{paying}", battle.intent_of(deed)?.name))
            }
            Event::Joined { die, .. } => (Tone::Deed, format!("helps (1 {die})")),
            Event::Pushing { .. } => (Tone::Deed, "pushes on".to_owned()),
            Event::LetGo { .. } => (Tone::Deed, "lets it go".to_owned()),
            Event::Resisted { attribute, reading, .. } if is_open => {
                let handicap = if reading.situation == 0 {
                    String::new()
                } else {
                    format!(" {} from the referee", signed(reading.situation))
                };
                let bonus = format!("{} {}", signed(reading.attribute), content[attribute].name);
                (
                    Tone::Arithmetic,
                    format!(
                        "resists: D20 {} {bonus}{handicap} = {}",
                        reading.face,
                        reading.total()
                    ),
                )
            }
            Event::Resisted { .. } => (Tone::Arithmetic, "resists".to_owned()),
            Event::Leapt { to, .. } => (Tone::Deed, format!("leaps to {}", Place::from(to))),
            Event::Equipped { gear, .. } => (Tone::Deed, format!("puts on {}", content[gear].name)),
            Event::Left { how: Departure::Surrendered, .. } => {
                (Tone::Notable, "surrenders".to_owned())
            }
            Event::Fumbled { .. } => (Tone::Notable, "loses the rest of the turn".to_owned()),
            Event::EvadeRolled { face, evade, evaded, .. } => {
                let roll = if is_open {
                    format!(": D20 {face} against Evade {evade}")
                } else {
                    String::new()
                };
                (
                    Tone::Arithmetic,
                    format!("{}{roll}", if evaded { "evades" } else { "fails to evade" }),
                )
            }
            Event::Downed { .. } => (Tone::Notable, "falls unconscious".to_owned()),
            Event::Revived { .. } => (Tone::Notable, "wakes".to_owned()),
            Event::PhaseChanged { phase: Some(index), .. } => {
                (Tone::Notable, format!("changes: {}", battle.sheet(unit).phases[index].name))
            }
            Event::PhaseChanged { phase: None, .. } => {
                (Tone::Notable, "is as at the start again".to_owned())
            }
            Event::StatusGained { status, turns, .. } => (
                Tone::Arithmetic,
                format!("is {} for {}", content[status].name, count(turns, "turn", "turns")),
            ),
            Event::StatusResisted { status, .. } => {
                (Tone::Arithmetic, format!("can't be {}", content[status].name))
            }
            Event::StatusEnded { status, .. } => {
                (Tone::Arithmetic, format!("is no longer {}", content[status].name))
            }
            Event::Shoved { to, pulled, .. } => (
                Tone::Arithmetic,
                format!("is {} to {}", if pulled { "pulled" } else { "pushed" }, Place::from(to)),
            ),
            Event::HeldFast { .. } => (Tone::Arithmetic, "can't be moved".to_owned()),
            Event::Left { how: Departure::Fell, .. } => {
                (Tone::Notable, "falls, and is gone for good".to_owned())
            }
            Event::Left { how: Departure::Withdrew, .. } => (Tone::Deed, "withdraws".to_owned()),
            Event::Stored { dice, .. } if is_open && !dice.is_empty() => {
                (Tone::Arithmetic, format!("stores {dice}"))
            }
            _ => return None,
        };
        Some((tone, format!("{} {rest}", battle.name(unit.id))))
    }

    fn aim_words(&self, user: UnitId, aim: Aim) -> String {
        match aim {
            Aim::Unit(target) if target == user => String::new(),
            Aim::Unit(target) if self.battle.can_see(self.audience, self.battle.unit(target)) => {
                format!(" on {}", self.battle.name(target))
            }
            Aim::Unit(_) => " on somebody unseen".to_owned(),
            Aim::Hex(hex) => format!(" at {}", Place::from(hex)),
            Aim::Direction(way) => format!(" to the {}", way.name()),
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
