//! Reading the effects and the conditions in a line.

use super::{Cursor, Slip};
use crate::{
    content::Who,
    scenario::{
        Formula,
        format::{Condition, CostDie, DamageKind, Effect},
        limits::MAX_DEPTH,
    },
};

type Read<T> = Result<Option<T>, Slip>;

impl Cursor<'_> {
    /// One effect, or several in brackets, with the condition that follows them.
    pub(super) fn effects(&mut self, depth: usize) -> Read<Vec<Effect>> {
        self.check_depth(depth)?;
        let effects = if self.mark('(') {
            let several = self.effect_list(depth + 1)?;
            self.close_bracket()?;
            several
        } else {
            let Some(effect) = self.effect(depth)? else { return Ok(None) };
            vec![effect]
        };
        let condition = if self.word(&["if"]) {
            self.conditions(0)?
        } else if self.word(&["unless"]) {
            Condition::Not(Box::new(self.conditions(0)?))
        } else {
            return Ok(Some(effects));
        };
        Ok(Some(vec![Effect::If(condition, effects)]))
    }

    fn check_depth(&self, depth: usize) -> Result<(), Slip> {
        // A level of a file may take two here: its brackets, and what is in them.
        match depth > 2 * MAX_DEPTH {
            true => Err(self.slip(format!("This is nested past the limit of {MAX_DEPTH} deep."))),
            false => Ok(()),
        }
    }

    fn close_bracket(&mut self) -> Result<(), Slip> {
        match self.mark(')') {
            true => Ok(()),
            false if self.is_at_end() => Err(self.lacks("a closing bracket")),
            false => Err(self.unknown("an effect", self.known.statuses.all())),
        }
    }

    fn effect_list(&mut self, depth: usize) -> Result<Vec<Effect>, Slip> {
        let mut all = Vec::new();
        loop {
            self.skip(&["nothing"]);
            self.skip_separators();
            let Some(effects) = self.effects(depth)? else { return Ok(all) };
            all.extend(effects);
        }
    }

    fn needed_amount(&mut self) -> Result<Formula, Slip> {
        self.skip(&["of", "for"]);
        let amount = self.amount()?.ok_or_else(|| self.lacks("a number or dice, such as 1D6+2"))?;
        self.skip(&["hp"]);
        Ok(amount)
    }

    fn needed_share(&mut self) -> Result<Formula, Slip> {
        self.share().ok_or_else(|| self.lacks("a share, such as 1/2"))
    }

    fn effect(&mut self, depth: usize) -> Read<Effect> {
        let known = self.known;
        let save = self.attempt(|it| it.name(&known.attributes).filter(|_| it.word(&["save"])));
        let effect = if let Some(attribute) = save {
            self.save(attribute, depth)?
        } else if let Some(status) = self.name(&known.statuses) {
            self.skip(&["for"]);
            let turns = self.number().unwrap_or(1);
            self.skip(&["turn", "turns"]);
            Effect::Status(status, turns)
        } else if let Some(dice) = self.amount()? {
            let kind = self.damage_kind().unwrap_or(DamageKind::Physical);
            self.skip(&["damage"]);
            Effect::Damage(dice, kind)
        } else if let Some(words) = self.quote() {
            Effect::Note(words)
        } else if let Some(effect) = self.on_the_ground()? {
            effect
        } else {
            return self.by_its_verb();
        };
        Ok(Some(effect))
    }

    fn by_its_verb(&mut self) -> Read<Effect> {
        let known = self.known;
        let no_longer = |it: &mut Self| (it.word(&["no"]) && it.word(&["longer"])).then_some(());
        Ok(Some(if self.word(&["heal", "heals"]) {
            Effect::Heal(self.needed_amount()?)
        } else if self.word(&["shield"]) {
            Effect::Shield(self.needed_amount()?)
        } else if self.word(&["push", "pushes"]) {
            Effect::Push(self.metres().unwrap_or(1))
        } else if self.word(&["pull", "pulls"]) {
            Effect::Pull(self.metres().unwrap_or(1))
        } else if self.word(&["cure", "cures"]) || self.attempt(no_longer).is_some() {
            Effect::Cure(self.needed_name(&known.statuses, "a status")?)
        } else if self.word(&["summon", "summons"]) {
            Effect::Summon(self.needed_name(&known.sheets, "a sheet")?)
        } else if self.word(&["reveal", "reveals"]) {
            self.skip(&["the", "concealed"]);
            Effect::Reveal
        } else if self.word(&["drain", "drains"]) {
            let share = self.needed_share()?;
            self.skip(&["of", "the", "hp", "taken"]);
            Effect::Drain(share)
        } else if self.word(&["sap", "saps"]) {
            Effect::Sap(self.number().unwrap_or(1))
        } else if self.word(&["gain", "gains"]) {
            self.skip(&["a", "die", "of"]);
            let die = self.die().unwrap_or(CostDie::Any);
            self.skip(&["or", "a", "timeslot"]);
            Effect::Gain(die)
        } else {
            return Ok(None);
        }))
    }

    fn on_the_ground(&mut self) -> Read<Effect> {
        let ground = &self.known.ground;
        Ok(Some(if self.word(&["leave", "leaves"]) {
            Effect::Terrain(self.needed_name(ground, "a terrain")?)
        } else if let Some(from) = self.attempt(|it| it.name(ground).filter(|_| it.word(&["to"]))) {
            Effect::Replace(from, self.needed_name(ground, "a terrain")?)
        } else if let Some(flux) = self.attempt(|it| it.flux().filter(|_| it.word(&["on"]))) {
            self.skip(&["the", "ground"]);
            Effect::Expose(flux)
        } else {
            return Ok(None);
        }))
    }

    /// What follows "Will save": "12 or Dazed 1", or "at 12 (failed: …; passed: …)".
    fn save(&mut self, attribute: String, depth: usize) -> Result<Effect, Slip> {
        self.skip(&["at", "dc"]);
        let difficulty = self.any_number().ok_or_else(|| self.lacks("the save's Difficulty"))?;
        let failed;
        let mut passed = Vec::new();
        if self.word(&["or"]) {
            failed = self.effects(depth + 1)?.ok_or_else(|| self.lacks("an effect"))?;
        } else if self.mark('(') {
            self.skip(&["failed", "fail"]);
            self.mark(':');
            failed = self.effect_list(depth + 1)?;
            if self.word(&["passed", "pass"]) {
                self.mark(':');
                passed = self.effect_list(depth + 1)?;
            }
            self.close_bracket()?;
        } else {
            return Err(self.lacks("“or”, and what a failed save brings"));
        }
        Ok(Effect::Save(attribute, difficulty, failed, passed))
    }

    /// One condition, or several with "and" between them.
    fn conditions(&mut self, depth: usize) -> Result<Condition, Slip> {
        let first = self.condition(depth)?;
        let further = |it: &mut Self| it.word(&["and"]).then(|| it.condition(depth).ok())?;
        let rest: Vec<_> = std::iter::from_fn(|| self.attempt(further)).collect();
        Ok(if rest.is_empty() { first } else { Condition::All([vec![first], rest].concat()) })
    }

    fn condition(&mut self, depth: usize) -> Result<Condition, Slip> {
        self.check_depth(depth)?;
        if self.word(&["not"]) {
            return Ok(Condition::Not(Box::new(self.condition(depth + 1)?)));
        } else if self.mark('(') {
            let several = self.conditions(depth + 1)?;
            return self.close_bracket().map(|()| several);
        } else if self.word(&["chance"]) {
            return self.needed_share().map(Condition::Chance);
        } else if let Some(allies) = self.counted(&["ally", "allies"]) {
            self.skip(&["beside", "the", "target"]);
            return Ok(Condition::AlliesBeside(allies));
        }
        self.skip(&["the"]);
        let who = if self.word(&["user"]) { Who::Actor } else { Who::Target };
        self.skip(&["target", "is", "has"]);
        if self.word(&["below"]) {
            let share = self.needed_share()?;
            self.skip(&["hp"]);
            Ok(Condition::Below(who, share))
        } else if self.word(&["took", "taken"]) {
            let kind = self.damage_kind().ok_or_else(|| self.lacks("a type of damage"))?;
            self.skip(&["damage", "since", "its", "last", "turn"]);
            Ok(Condition::Took(who, kind))
        } else {
            let known = self.known;
            let what = "a status or a condition, such as “below 1/2 HP”";
            Ok(Condition::Has(who, self.needed_name(&known.statuses, what)?))
        }
    }
}
