//! The GM's last word on the end of a fight.

use super::Fiat;
use crate::battle::{
    Battle, Ending, Event, Outcome, Question, Refusal, resolver::Resolver, state::Stage,
};

impl Outcome {
    /// Whether it comes of there being fewer than two sides.
    pub(in crate::battle) fn is_for_want_of_foes(self) -> bool {
        matches!(self.ending, Ending::LastStanding | Ending::NobodyLeft)
    }
}

impl Battle {
    pub(in crate::battle) fn check_fighting_on(&self) -> Result<(), Refusal> {
        let has_anybody = self.units.iter().any(|unit| self.is_in_play(unit));
        if has_anybody || self.is_roaming() { Ok(()) } else { Err(Refusal::NobodyLeft) }
    }
}

impl Resolver<'_> {
    /// A forecast takes the GM's agreement for granted.
    pub fn propose_end(&mut self, outcome: Outcome) {
        if self.battle.gm().is_presiding && self.luck.trail().is_none() {
            self.ask(Question::End(outcome));
        } else {
            self.emit(Event::Ended { outcome });
        }
    }

    pub fn answer_end(&mut self, agrees: bool) {
        let Some(Question::End(outcome)) = self.battle.question else { return };
        if agrees {
            self.emit(Event::Fiat(Fiat::Agreed));
            self.emit(Event::Ended { outcome });
        } else {
            self.emit(Event::Fiat(Fiat::FoughtOn { outcome }));
        }
    }

    /// Whether the rules may end the battle now. Free play has no end but a scenario's event before
    /// the fight, and the GM's word.
    pub fn may_end(&self, is_by_event: bool) -> bool {
        !matches!(self.battle.stage, Stage::Roaming(_))
            || (is_by_event && self.battle.gm().result.is_none())
    }
}
