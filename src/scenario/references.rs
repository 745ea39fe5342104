//! Every place where a document names one of its entries, for renaming and copying them.

use super::{
    edit::List,
    format::{
        Condition, Cue, Development, Document, Effect, Intent, On, Outcome, Sheet, Status, Terrain,
    },
};

/// The lists that a name may be of.
type Lists = &'static [List];

pub const GROUND: Lists = &[List::Terrain, List::Props];
pub const STATUS: Lists = &[List::Statuses];
pub const SHEET: Lists = &[List::Sheets];
const ACTION: Lists = &[List::Actions];
const ITEM: Lists = &[List::Items];

#[derive(Default)]
pub struct References<'a>(Vec<(Lists, &'a mut String)>);

impl<'a> References<'a> {
    pub fn add(&mut self, lists: Lists, names: impl IntoIterator<Item = &'a mut String>) {
        self.0.extend(names.into_iter().map(|name| (lists, name)));
    }

    pub fn effects(&mut self, effects: impl IntoIterator<Item = &'a mut Effect>) {
        effects.into_iter().for_each(|effect| effect.refer(self));
    }

    pub fn condition(&mut self, condition: &'a mut Condition) {
        match condition {
            Condition::Has(_, status) => self.add(STATUS, [status]),
            Condition::Not(opposite) => self.condition(opposite),
            Condition::All(several) => several.iter_mut().for_each(|one| self.condition(one)),
            Condition::Below(..)
            | Condition::Took(..)
            | Condition::AlliesBeside(_)
            | Condition::Chance(_) => {}
        }
    }

    fn outcome(&mut self, outcome: &'a mut Outcome) {
        self.effects(outcome.iter_mut().flat_map(|(_, effects)| effects));
    }

    fn sheet(&mut self, sheet: &'a mut Sheet) {
        self.add(ACTION, sheet.actions.iter_mut().chain(&mut sheet.recipes));
        self.add(&[List::Gear], sheet.equipped.iter_mut().chain(&mut sheet.carried));
        self.add(ITEM, &mut sheet.items);
        self.add(STATUS, &mut sheet.traits);
        self.add(&[List::Statuses, List::Intents], &mut sheet.immune);
        for phase in &mut sheet.phases {
            self.add(ACTION, phase.actions.iter_mut().flatten().chain(&mut phase.adds));
            self.add(STATUS, &mut phase.traits);
            self.outcome(&mut phase.then);
        }
    }

    fn status(&mut self, status: &'a mut Status) {
        self.add(ACTION, status.grants.iter_mut().chain(&mut status.forbids));
        self.add(STATUS, status.aura.as_mut().map(|(.., given)| given));
        for trigger in &mut status.triggers {
            trigger.condition.iter_mut().for_each(|condition| self.condition(condition));
            self.outcome(&mut trigger.then);
            self.add(ACTION, &mut trigger.react);
        }
    }

    fn intent(&mut self, deed: &'a mut Intent) {
        let outcomes = [
            &mut deed.success,
            &mut deed.tier2,
            &mut deed.tier3,
            &mut deed.fail,
            &mut deed.fumble,
            &mut deed.power,
        ];
        let riders = deed.riders.iter_mut().map(|(_, rider)| rider);
        outcomes.into_iter().chain(riders).for_each(|outcome| self.outcome(outcome));
        if let On::Terrain(kinds) = &mut deed.on {
            self.add(GROUND, kinds);
        }
    }

    fn terrain(&mut self, kind: &'a mut Terrain) {
        self.add(STATUS, &mut kind.ends);
        self.add(STATUS, kind.inflicts.as_mut().map(|(status, _)| status));
        self.add(GROUND, kind.reacts.iter_mut().map(|(_, to)| to));
        self.add(GROUND, kind.fades.iter_mut().chain(&mut kind.becomes));
        self.outcome(&mut kind.then);
    }
}

impl Document {
    /// Each name of an entry that it uses, with the lists that the entry may be of.
    pub(super) fn references(&mut self) -> Vec<(Lists, &mut String)> {
        let mut found = References::default();
        for unit in self.parties.iter_mut().flat_map(|party| &mut party.units) {
            found.add(SHEET, [&mut unit.sheet]);
            found.add(ITEM, &mut unit.spent);
            found.add(STATUS, unit.statuses.iter_mut().map(|(status, _)| status));
        }
        self.sheets.0.iter_mut().for_each(|(_, sheet)| found.sheet(sheet));
        for (_, action) in &mut self.actions.0 {
            let lists = action.hit_table.iter_mut().chain(&mut action.extra);
            found.effects(lists.flat_map(|(_, effects)| effects).chain(&mut action.user));
        }
        found.add(STATUS, self.gear.0.iter_mut().flat_map(|(_, gear)| &mut gear.statuses));
        self.statuses.0.iter_mut().for_each(|(_, status)| found.status(status));
        let deeds = self.intents.0.iter_mut().chain(&mut self.items.0);
        deeds.for_each(|(_, deed)| found.intent(deed));
        let kinds = self.terrain.0.iter_mut().chain(&mut self.props.0);
        kinds.for_each(|(_, kind)| found.terrain(kind));
        found.add(GROUND, self.placed.iter_mut().map(|placed| &mut placed.prop));
        for event in &mut self.events {
            if let Cue::Becomes(_, kind) = &mut event.when {
                found.add(GROUND, [kind]);
            }
            for development in &mut event.then {
                if let Development::At(_, effects) | Development::On(_, effects) = development {
                    found.effects(effects);
                }
            }
        }
        found.0
    }
}
