//! A check that the GM is about to call for, with its odds.

use super::{Preview, preview::Seer};
use crate::{
    battle::{Battle, Call, Command, Decree, Quote, Refusal},
    content::{AttributeId, Topic, UnitId},
};

#[derive(Clone, Debug, PartialEq)]
pub struct CallPicks {
    pub attribute: Option<AttributeId>,
    pub difficulty: i32,
    pub situation: i32,
    pub goal: String,
    pub helpers: Vec<UnitId>,
    pub against: Option<(UnitId, AttributeId)>,
    pub is_immediate: bool,
    pub is_secret: bool,
}

impl Default for CallPicks {
    fn default() -> Self {
        Self {
            attribute: None,
            difficulty: 15,
            situation: 0,
            goal: String::new(),
            helpers: Vec::new(),
            against: None,
            is_immediate: false,
            is_secret: false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct CallPreview {
    pub quote: Quote,
    pub preview: Preview,
}

impl CallPicks {
    /// Drops whoever can't take part in a check by `roller`.
    pub fn tidy(&mut self, battle: &Battle, roller: Option<UnitId>) {
        let can_join = |id: UnitId| {
            Some(id) != roller && battle.units().get(id.index()).is_some_and(|it| it.is_on_board())
        };
        self.against.take_if(|(opponent, _)| !can_join(*opponent));
        let opponent = self.against.map(|(opponent, _)| opponent);
        self.helpers.retain(|&id| can_join(id) && Some(id) != opponent);
    }

    pub fn call(&self, unit: UnitId) -> Call {
        let Self { attribute, difficulty, situation, against, is_immediate, is_secret, .. } = *self;
        let topic = Topic::of(&self.goal);
        Call { unit, attribute, difficulty, situation, against, is_immediate, is_secret, topic }
    }

    pub fn decree(&self, unit: UnitId) -> Decree {
        let goal = self.goal.trim().to_owned();
        Decree::Check { call: self.call(unit), helpers: self.helpers.clone(), goal }
    }

    pub(super) fn quote(&self, battle: &Battle, unit: UnitId) -> Result<Quote, Refusal> {
        battle.called_odds(self.call(unit), &self.helpers).map(|(quote, _)| quote)
    }

    pub(super) fn preview(&self, seer: Seer<'_>, unit: UnitId) -> Result<CallPreview, Refusal> {
        let quote = self.quote(seer.view, unit)?;
        let preview = seer.order(unit, None, &[Command::Decree(self.decree(unit))]);
        Ok(CallPreview { quote, preview })
    }
}
