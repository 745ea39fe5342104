//! The content that an audience has come across, numbered in the order in which it did.

use std::{collections::BTreeMap, sync::Arc};

use super::bare_sheet;
use crate::{
    battle::{Audience, StandIn},
    board::TerrainId,
    content::{Content, Effect, EnemyStats, Intent, IntentId, On, Setup, Sheet, SheetId, Turn},
    record::{Ids, Kind},
    words::{Narrator, describe::STAND_IN_MARK},
};

/// The whole battle's ids of each kind, at the places that are the audience's.
#[derive(Clone, Debug, Default)]
pub struct Numbering {
    lists: BTreeMap<Kind, Vec<usize>>,
    places: BTreeMap<(Kind, usize), usize>,
}

impl Numbering {
    pub fn list(&self, kind: Kind) -> &[usize] {
        self.lists.get(&kind).map_or(&[], Vec::as_slice)
    }

    pub fn find(&self, kind: Kind, id: usize) -> Option<usize> {
        self.places.get(&(kind, id)).copied()
    }

    pub fn learn(&mut self, kind: Kind, id: usize) -> usize {
        *self.places.entry((kind, id)).or_insert_with(|| {
            let list = self.lists.entry(kind).or_default();
            list.push(id);
            list.len() - 1
        })
    }
}

#[derive(Clone, Debug)]
pub struct Catalogue {
    /// The whole battle's.
    setup: Arc<Setup>,
    pub numbering: Numbering,
    is_for_gm: bool,
    withholds_notes: bool,
    /// How many ids were known when the content was last put together.
    compiled: Option<usize>,
}

impl Catalogue {
    /// A GM knows all the content, under the ids that it has.
    pub fn new(setup: Arc<Setup>, narrator: &Narrator) -> Self {
        let is_for_gm = narrator.audience() == Audience::Gm;
        let mut numbering = Numbering::default();
        let content = &setup.content;
        let counts = [
            (Kind::Sheet, content.sheets.len()),
            (Kind::Action, content.actions.len()),
            (Kind::Gear, content.gear.len()),
            (Kind::Status, content.statuses.len()),
            (Kind::Terrain, content.terrain.len()),
            (Kind::Intent, content.intents.len()),
            (Kind::Attribute, content.attributes.len()),
            (Kind::Dice, content.dice.len()),
            (Kind::Conditional, content.conditionals.len()),
            (Kind::Save, content.saves.len()),
            (Kind::Note, content.notes.len()),
        ];
        for (kind, count) in counts.into_iter().filter(|_| is_for_gm) {
            (0..count).for_each(|id| _ = numbering.learn(kind, id));
        }
        Self {
            setup,
            numbering,
            is_for_gm,
            withholds_notes: narrator.withheld().notes,
            compiled: None,
        }
    }

    /// For a unit with `sheet` whose numbers or HP are hidden, or with none for one that was never seen.
    /// Their ids follow the real sheets'.
    pub fn stand_in(&self, sheet: Option<SheetId>) -> StandIn {
        let count = self.setup.content.sheets.len() as u16;
        let sheet = SheetId(count + sheet.map_or(count, |sheet| sheet.0));
        StandIn { sheet, hp: StandIn::STEPS }
    }

    /// `value` in the audience's ids, less what it can't know. The content that it names is known
    /// from here on.
    pub fn take_in<T: Ids>(&mut self, value: T) -> Option<T> {
        value.sifted(|kind, id| self.number(kind, id))
    }

    pub fn take_all<T: Ids>(&mut self, values: impl IntoIterator<Item = T>) -> Vec<T> {
        values.into_iter().filter_map(|value| self.take_in(value)).collect()
    }

    pub fn number(&mut self, kind: Kind, id: usize) -> Option<usize> {
        match kind {
            Kind::Unit | Kind::Party | Kind::Team | Kind::Happening => {
                self.numbering.find(kind, id)
            }
            Kind::Group => self.is_for_gm.then_some(id),
            Kind::Note if self.withholds_notes => None,
            Kind::Conditional if self.withholds_notes && self.holds_only_notes(id) => None,
            Kind::Sheet
            | Kind::Action
            | Kind::Gear
            | Kind::Status
            | Kind::Terrain
            | Kind::Intent
            | Kind::Attribute
            | Kind::Dice
            | Kind::Note
            | Kind::Conditional
            | Kind::Save => Some(self.numbering.learn(kind, id)),
        }
    }

    fn holds_only_notes(&self, conditional: usize) -> bool {
        let content = &self.setup.content;
        let does_more = |effect: &Effect| !matches!(effect, Effect::Note(_) | Effect::If(_));
        !content.any_effect(&content.conditionals[conditional].effects, does_more)
    }

    /// All that is known and all that it names, if that is more than the last time.
    pub fn new_content(&mut self) -> Option<Content> {
        let mut content = None;
        while self.compiled != Some(self.numbering.places.len()) {
            self.compiled = Some(self.numbering.places.len());
            content = self.compile();
        }
        content
    }

    fn compile(&mut self) -> Option<Content> {
        let setup = Arc::clone(&self.setup);
        let all = &setup.content;
        if self.is_for_gm {
            return Some(all.clone());
        }
        self.learn_common_intents();
        let known = Content {
            sheets: self.numbering.list(Kind::Sheet).iter().map(|&id| self.sheet(id)).collect(),
            actions: self.known(Kind::Action, &all.actions),
            gear: self.known(Kind::Gear, &all.gear),
            statuses: self.known(Kind::Status, &all.statuses),
            terrain: self.known(Kind::Terrain, &all.terrain),
            intents: (self.known(Kind::Intent, &all.intents).into_iter())
                .map(|intent| self.on_known_terrain(intent))
                .collect(),
            attributes: self.known(Kind::Attribute, &all.attributes),
            dice: self.known(Kind::Dice, &all.dice),
            notes: self.known(Kind::Note, &all.notes),
            conditionals: self.known(Kind::Conditional, &all.conditionals),
            saves: self.known(Kind::Save, &all.saves),
            unexplored: all.unexplored,
            dazed: all.dazed,
            stock_dice: all.stock_dice.clone(),
            flux_categories: all.flux_categories,
        };
        self.take_in(known)
    }

    fn known<T: Clone>(&self, kind: Kind, all: &[T]) -> Vec<T> {
        self.numbering.list(kind).iter().map(|&id| all[id].clone()).collect()
    }

    fn sheet(&self, id: usize) -> Sheet {
        let all = &self.setup.content.sheets;
        if let Some(open) = all.get(id) {
            return open.clone();
        }
        let Some(hidden) = all.get(id - all.len()) else {
            return bare_sheet(STAND_IN_MARK.to_owned(), Turn::Timeslots(0), StandIn::STEPS);
        };
        let name = format!("{}{STAND_IN_MARK}", hidden.name);
        // Where numbers are open, all that a stand-in hides is the HP.
        if self.setup.rules.enemy_stats == EnemyStats::Open {
            return Sheet { name, hp: StandIn::STEPS, ..hidden.clone() };
        }
        let turn = if hidden.is_hero() { Turn::Focus(0) } else { Turn::Timeslots(0) };
        Sheet {
            icon: hidden.icon,
            figure: hidden.figure,
            picture: hidden.picture.clone(),
            flux: hidden.flux.clone(),
            ..bare_sheet(name, turn, StandIn::STEPS)
        }
    }

    /// The deeds that anybody may try, but for those on terrain that hasn't been seen. They go by
    /// name, since their order in the content may come of who uses them.
    fn learn_common_intents(&mut self) {
        let content = &self.setup.content;
        let is_common = |&id: &IntentId| {
            let is_known = |kind: &TerrainId| self.knows_terrain(*kind);
            !content[id].is_item
                && !matches!(&content[id].on, On::Terrain(kinds) if !kinds.iter().any(is_known))
        };
        let mut common: Vec<_> = content.intent_ids().filter(is_common).collect();
        common.sort_by_key(|&id| &content[id].name);
        for id in common {
            self.numbering.learn(Kind::Intent, id.0.into());
        }
    }

    fn knows_terrain(&self, id: TerrainId) -> bool {
        self.numbering.find(Kind::Terrain, id.0.into()).is_some()
    }

    fn on_known_terrain(&self, mut intent: Intent) -> Intent {
        if let On::Terrain(kinds) = &mut intent.on {
            kinds.retain(|&kind| self.knows_terrain(kind));
        }
        intent
    }
}
