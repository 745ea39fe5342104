//! How well a stage was won.

use serde::{Deserialize, Serialize};

use crate::{
    battle::{Battle, Unit},
    scenario::{adventure::Goal, edit::hex, fold},
    sim::Score,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grade {
    pub nobody_fell: bool,
    /// The party ended with at least half the HP that it came with.
    pub kept_strength: bool,
    /// `None` where the stage has no optional goal.
    pub met_goal: Option<bool>,
    pub rounds: u32,
}

impl Grade {
    /// `members` are the party's units.
    pub(super) fn of(
        battle: &Battle,
        score: &Score,
        members: &[&Unit],
        goal: Option<&Goal>,
    ) -> Self {
        let has_fallen =
            |unit: &Unit| score.units[unit.id.index()].counts.falls > 0 || unit.is_defeated();
        let nobody_fell = !members.iter().any(|unit| has_fallen(unit));
        let setup = battle.setup();
        let before: u32 = members.iter().map(|unit| setup.placements[unit.id.index()].hp).sum();
        let after: u32 = members.iter().map(|unit| score.units[unit.id.index()].hp).sum();
        let named = |name: &str| {
            let mut placed = setup.placements.iter().zip(battle.units());
            placed.find(|(placed, _)| fold(&placed.name) == fold(name)).map(|(_, unit)| unit)
        };
        let met_goal = goal.map(|goal| match goal {
            Goal::NobodyDown => nobody_fell,
            Goal::Within(round) => i64::from(battle.round()) <= *round,
            Goal::Defeat(name) => named(name).is_some_and(Unit::is_defeated),
            Goal::Spare(name) => !named(name).is_some_and(has_fallen),
            Goal::Keep(at) => battle.board().terrain(hex(*at)) == setup.board.terrain(hex(*at)),
        });
        Self { nobody_fell, kept_strength: 2 * after >= before, met_goal, rounds: battle.round() }
    }

    /// Each test, with whether it was passed.
    pub fn marks(self) -> impl Iterator<Item = (&'static str, bool)> {
        let always = [
            ("Nobody went down", self.nobody_fell),
            ("Half the party's HP kept", self.kept_strength),
        ];
        always.into_iter().chain(self.met_goal.map(|is_met| ("The optional goal", is_met)))
    }

    /// A, less one letter for each test that was failed.
    pub fn letter(self) -> &'static str {
        ["A", "B", "C", "D"][self.marks().filter(|(_, is_passed)| !is_passed).count()]
    }
}

pub fn goal_words(goal: &Goal, setup: &crate::content::Setup) -> String {
    match goal {
        Goal::NobodyDown => "Win with nobody going down".to_owned(),
        Goal::Within(round) => format!("Win by the end of round {round}"),
        Goal::Defeat(name) => format!("Defeat {name}"),
        Goal::Spare(name) => format!("Win with {name} still standing"),
        Goal::Keep(at @ (column, row)) => {
            let terrain =
                setup.board.terrain(hex(*at)).map_or("hex", |kind| &setup.content[kind].name);
            format!("Keep the {terrain} at ({column}, {row}) whole")
        }
    }
}
