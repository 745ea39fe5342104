//! Reading a whole action. Its parts may come in any order, and most may be left out.

use super::{Bearer, Cursor, Slip};
use crate::{
    content::{Approach, Flux, Side, Targets},
    scenario::format::{Action, Area, CostDie, Effect, Turn},
};

const USUAL_ROW: i64 = 10;
const USUAL_JUMP: i64 = 3;
/// More than any cost may have, so that the limit is named and a slip takes no memory.
const MOST_DICE: i64 = 100;

/// The words that a slip is most likely meant for.
const KEYWORDS: &str = "cost Any timeslots adjacent range self ally hex line cone burst charge \
                        teleport chain automatic cooldown uses recipe delay extra user Physical \
                        heal shield push pull cure summon reveal drain sap gain leave save";

/// Where the next effects go.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Heading,
    LastRow,
    User,
    Extra,
}

struct Reading<'a> {
    cursor: Cursor<'a>,
    action: Action,
    part: Part,
    targets: Option<Targets>,
}

/// Whether all that its Hit Table does is help, so that it is for an ally unless a line says not.
pub fn only_helps(action: &Action) -> bool {
    let mut effects = action.hit_table.iter().flat_map(|(_, effects)| effects).peekable();
    let helps = |effect: &Effect| {
        matches!(effect, Effect::Heal(_) | Effect::Cure(_) | Effect::Shield(_) | Effect::Gain(_))
    };
    effects.peek().is_some() && effects.all(helps)
}

pub fn read(cursor: Cursor<'_>, bearer: &Bearer) -> Result<Action, Slip> {
    let action = Action { range: 1, attribute: bearer.attribute.clone(), ..Action::default() };
    let mut reading = Reading { cursor, action, part: Part::Heading, targets: None };
    loop {
        reading.cursor.skip_separators();
        if reading.cursor.is_at_end() {
            return reading.finish(bearer);
        }
        reading.phrase()?;
    }
}

impl Reading<'_> {
    fn phrase(&mut self) -> Result<(), Slip> {
        if self.opens_a_part()
            || self.price()?
            || self.reach()?
            || self.limit()?
            || self.effects()?
            || self.roll()
        {
            return Ok(());
        }
        let known = self.cursor.known;
        let types = Flux::ALL.into_iter().flat_map(|flux| [flux.name(), flux.element()]);
        let names = known.statuses.all().chain(known.attributes.all());
        let choices = types.chain(KEYWORDS.split_whitespace()).chain(names);
        Err(self.cursor.unknown("a cost, a reach, an attribute or an effect", choices))
    }

    fn opens_a_part(&mut self) -> bool {
        let cursor = &mut self.cursor;
        if let Some(number) = cursor.row_number() {
            self.action.hit_table.push((number, Vec::new()));
            self.part = Part::LastRow;
        } else if cursor.word(&["user"]) {
            cursor.mark(':');
            self.part = Part::User;
        } else if cursor.word(&["extra"]) {
            self.action.extra = Some((cursor.any_number().unwrap_or(1), Vec::new()));
            cursor.skip(&["die", "dice"]);
            cursor.mark(':');
            self.part = Part::Extra;
        } else {
            return cursor.word(&["nothing"]);
        }
        true
    }

    /// "Ivris Any", "Ivris + 2 Any" or "1 Ivris and 1 of any type".
    fn dice(&mut self) -> Vec<CostDie> {
        let some = |it: &mut Cursor<'_>| {
            let _ = it.mark('+') || it.word(&["and"]);
            let number = it.number().unwrap_or(1).clamp(0, MOST_DICE);
            it.skip(&["of"]);
            let die = it.die()?;
            // "Ivris on the ground" is an effect.
            (!it.word(&["on"])).then(|| vec![die; number as usize])
        };
        std::iter::from_fn(|| self.cursor.attempt(some)).flatten().collect()
    }

    fn needed_dice(&mut self) -> Result<Vec<CostDie>, Slip> {
        let dice = Some(self.dice()).filter(|dice| !dice.is_empty());
        let choices = Flux::ALL.into_iter().map(Flux::name).chain(["Any"]);
        dice.ok_or_else(|| self.cursor.unknown("a die, such as Ivris or Any", choices))
    }

    fn price(&mut self) -> Result<bool, Slip> {
        let is_named = self.cursor.word(&["cost", "costs"]);
        if let Some(number) = self.cursor.counted(&["timeslot", "timeslots", "slot", "slots"]) {
            self.action.timeslots = number;
            return Ok(true);
        }
        // "2 Ivris" is damage, but for where it comes before the first row.
        let is_before_rows = self.part == Part::Heading && self.cursor.has_a_row_ahead();
        let is_damage = self.cursor.sees(|it| it.number().is_some() && it.flux().is_some());
        let dice = match is_named {
            true => self.needed_dice()?,
            false if is_damage && !is_before_rows => Vec::new(),
            false => self.dice(),
        };
        self.action.cost.extend(&dice);
        Ok(!dice.is_empty())
    }

    fn needed_metres(&mut self) -> Result<i64, Slip> {
        self.cursor.metres().ok_or_else(|| self.cursor.lacks("a distance, such as 3 m"))
    }

    fn reach(&mut self) -> Result<bool, Slip> {
        let cursor = &mut self.cursor;
        let action = &mut self.action;
        let sides = [("foes", Side::Foes), ("allies", Side::Allies)];
        let only = |it: &mut Cursor<'_>| {
            let side = sides.into_iter().find(|side| it.word(&[side.0]))?;
            it.word(&["only"]).then_some(side.1)
        };
        let targets = [
            ("foe", Targets::Foe),
            ("ally", Targets::Ally),
            ("self", Targets::Own),
            ("hex", Targets::Hex),
        ];
        let shapes = [("line", Area::Line), ("cone", Area::Cone)];
        let approaches = [("charge", Approach::Charge), ("teleport", Approach::Teleport)];
        if let Some(side) = cursor.attempt(only) {
            action.touches = Some(side);
        } else if let Some((_, named)) = targets.into_iter().find(|it| cursor.word(&[it.0])) {
            self.targets = Some(named);
        } else if let Some((_, shape)) = shapes.into_iter().find(|it| cursor.word(&[it.0])) {
            action.area = Some(shape);
            self.action.range = self.needed_metres()?;
        } else if let Some((_, way)) = approaches.into_iter().find(|it| cursor.word(&[it.0])) {
            action.moves = Some(way);
            self.action.range = self.needed_metres()?;
        } else if cursor.word(&["burst"]) {
            action.area = Some(Area::Burst(cursor.metres().unwrap_or(1)));
        } else if cursor.word(&["chain", "chains"]) {
            let jumps = cursor.number().ok_or_else(|| cursor.lacks("the number of jumps"))?;
            let jump = if cursor.word(&["within"]) { self.needed_metres()? } else { USUAL_JUMP };
            self.action.chain = Some((jumps, jump));
        } else if cursor.word(&["adjacent", "melee"]) {
            action.range = 1;
        } else if cursor.word(&["range", "reach"]) {
            self.action.range = self.needed_metres()?;
        } else if let Some(metres) = cursor.distance() {
            action.range = metres;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn limit(&mut self) -> Result<bool, Slip> {
        let cursor = &mut self.cursor;
        let needed = |it: &mut Cursor<'_>, what| it.number().ok_or_else(|| it.lacks(what));
        if cursor.word(&["cooldown"]) {
            self.action.cooldown = needed(cursor, "a number of turns")?;
            cursor.skip(&["turn", "turns"]);
        } else if let Some(uses) = cursor.counted(&["use", "uses"]) {
            self.action.uses = Some(uses);
        } else if cursor.word(&["uses"]) {
            self.action.uses = Some(needed(cursor, "a number of uses")?);
        } else if cursor.word(&["recipe", "potential"]) {
            cursor.skip(&["of", "potential"]);
            self.action.potential = cursor.number().unwrap_or(1);
        } else if cursor.word(&["delay"]) {
            let step = self.needed_dice()?;
            self.action.delays.push(step);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn roll(&mut self) -> bool {
        let cursor = &mut self.cursor;
        let known = cursor.known;
        if let Some(attribute) = cursor.name(&known.attributes) {
            self.action.attribute = Some(attribute);
        } else if cursor.word(&["automatic"]) {
            self.action.automatic = true;
        } else if cursor.word(&["plain"]) {
            cursor.skip(&["roll"]);
            self.action.attribute = None;
        } else {
            return false;
        }
        true
    }

    fn effects(&mut self) -> Result<bool, Slip> {
        let Some(effects) = self.cursor.effects(0)? else { return Ok(false) };
        let action = &mut self.action;
        if self.part == Part::Heading {
            action.hit_table.push((USUAL_ROW, Vec::new()));
            self.part = Part::LastRow;
        }
        let list = match self.part {
            Part::Heading | Part::LastRow => action.hit_table.last_mut().map(|row| &mut row.1),
            Part::User => Some(&mut action.user),
            Part::Extra => action.extra.as_mut().map(|extra| &mut extra.1),
        };
        list.into_iter().for_each(|list| list.extend(effects.iter().cloned()));
        Ok(true)
    }

    fn finish(self, bearer: &Bearer) -> Result<Action, Slip> {
        let mut action = self.action;
        let is_for_its_user = action.moves.is_some() || !action.user.is_empty();
        if action.hit_table.is_empty() && !(action.automatic && is_for_its_user) {
            return Err(self.cursor.lacks("what it does, such as 1D6+1 Ivris"));
        }
        let usual = if only_helps(&action) { Targets::Ally } else { Targets::Foe };
        action.targets = self.targets.unwrap_or(usual);
        let is_free = action.cost.is_empty() && action.timeslots == 0;
        let needs_dice = bearer.turn.map_or(is_free, |turn| matches!(turn, Turn::Focus(_)));
        let needs_slots = bearer.turn.map_or(is_free, |turn| matches!(turn, Turn::Timeslots(_)));
        if needs_dice && action.cost.is_empty() {
            action.cost = vec![CostDie::Any; 2];
        }
        if needs_slots && action.timeslots == 0 {
            action.timeslots = 1;
        }
        Ok(action)
    }
}
