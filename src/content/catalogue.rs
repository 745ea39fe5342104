//! Everything that a scenario names, by id.

use std::ops::Index;

use super::{
    Action, Conditional, Effect, Gear, Intent, Save, Sheet, Status, Terrain, Trigger, TriggerId,
};
use crate::{
    board::TerrainId,
    dice::{DiceExpr, System},
};

/// An Attribute, or a Category of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attribute {
    pub name: String,
    pub category: Option<AttributeId>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Content {
    pub sheets: Vec<Sheet>,
    pub actions: Vec<Action>,
    pub gear: Vec<Gear>,
    pub statuses: Vec<Status>,
    pub terrain: Vec<Terrain>,
    pub intents: Vec<Intent>,
    pub attributes: Vec<Attribute>,
    /// These four are listed here so that effects and events stay small and `Copy`.
    pub dice: Vec<DiceExpr>,
    pub notes: Vec<String>,
    pub conditionals: Vec<Conditional>,
    pub saves: Vec<Save>,
    /// Under fog, the open ground that a team takes a hex for until it has seen it.
    pub unexplored: Option<TerrainId>,
    /// The status that a unit wakes with.
    pub dazed: StatusId,
    /// The dice that a person's own ruling can choose among, smallest first.
    pub stock_dice: Vec<DiceId>,
    /// The category that Fluxmancing rolls for each Flux type.
    pub flux_categories: [AttributeId; 6],
}

macro_rules! ids {
    ($($id:ident($width:ty) => $list:ident: $item:ty),+ $(,)?) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub $width);

        impl Index<$id> for Content {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$list[id.0 as usize]
            }
        }
    )+};
}

ids! {
    SheetId(u16) => sheets: Sheet,
    ActionId(u16) => actions: Action,
    GearId(u16) => gear: Gear,
    StatusId(u16) => statuses: Status,
    AttributeId(u16) => attributes: Attribute,
    IntentId(u16) => intents: Intent,
    DiceId(u32) => dice: DiceExpr,
    NoteId(u32) => notes: String,
    ConditionalId(u32) => conditionals: Conditional,
    SaveId(u32) => saves: Save,
}

impl Index<TriggerId> for Content {
    type Output = Trigger;

    fn index(&self, id: TriggerId) -> &Trigger {
        static OPPORTUNITY: Trigger = Trigger::OPPORTUNITY;
        match id {
            TriggerId::Status(status, index) => &self[status].triggers[usize::from(index)],
            TriggerId::Opportunity => &OPPORTUNITY,
        }
    }
}

impl Index<TerrainId> for Content {
    type Output = Terrain;

    fn index(&self, id: TerrainId) -> &Terrain {
        &self.terrain[usize::from(id.0)]
    }
}

impl Content {
    /// The bonus, score or skill that `sheet` rolls with. An attribute with no number takes its
    /// category's, a native number comes before a converted bonus, and no bonus at all is 0.
    pub fn rating(&self, system: System, sheet: &Sheet, attribute: Option<AttributeId>) -> i32 {
        let look_up = |numbers: &[(AttributeId, i32)]| {
            let written = |id| numbers.iter().find(|entry| entry.0 == id).map(|entry| entry.1);
            written(attribute?).or_else(|| written(self[attribute?].category?))
        };
        let native = match system {
            System::Fluxterra => None,
            System::FracturedLands => look_up(&sheet.scores),
            System::FantasyCrux => look_up(&sheet.skills),
        };
        native.unwrap_or_else(|| system.rating(look_up(&sheet.attributes).unwrap_or(0)))
    }

    /// The smallest of the stock dice that is rolled.
    pub fn bonus_die(&self) -> DiceId {
        let is_rolled = |&&id: &&DiceId| !self[id].terms().is_empty();
        self.stock_dice.iter().find(is_rolled).copied().unwrap_or_default()
    }

    pub fn intent_ids(&self) -> impl Iterator<Item = IntentId> + use<> {
        (0..self.intents.len() as u16).map(IntentId)
    }

    /// Whether standing on it hurts or hinders.
    pub fn is_hazard(&self, terrain: TerrainId) -> bool {
        let Terrain { damage, inflicts, .. } = &self[terrain];
        damage.is_some() || inflicts.is_some_and(|(status, _)| self[status].is_harmful())
    }

    /// Whether anyone may try `intent`, and a Success turns `terrain` into ground to walk on.
    pub fn opens(&self, intent: &Intent, terrain: TerrainId) -> bool {
        let clears = |&(_, effect): &(_, Effect)| {
            matches!(effect, Effect::Terrain { from, to }
                if from == Some(terrain) && self[to].ground.cost.is_some())
        };
        intent.is_for_anyone && intent.tiers[0].iter().any(clears)
    }
}
