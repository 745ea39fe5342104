//! Where effects and actions come from, besides Hit Tables and a sheet's own list.

use super::{
    ActionId, Consequences, Content, Development, Effect, Phase, Response, Setup, Sheet, StatusId,
};

impl Content {
    /// The effects of an outcome, conditions and saves unfolded.
    pub fn effects_of(&self, outcome: &Consequences) -> Vec<Effect> {
        self.unfolded(outcome.iter().map(|&(_, effect)| effect))
    }

    /// The statuses that `sheet` has for good in `phase`, or could by putting on what it carries.
    pub fn lasting_statuses<'a>(
        &'a self,
        sheet: &'a Sheet,
        phase: Option<&'a Phase>,
    ) -> impl Iterator<Item = StatusId> + 'a {
        let gear = sheet.equipped.iter().chain(&sheet.carried).flat_map(|&id| &self[id].statuses);
        let phased = phase.into_iter().flat_map(|phase| &phase.traits);
        sheet.traits.iter().chain(phased).chain(gear).copied()
    }

    /// The actions that `status` lets its bearer use, on its turn or as reactions.
    pub fn actions_through(&self, status: StatusId) -> impl Iterator<Item = ActionId> {
        let reactions = self[status].triggers.iter().filter_map(|trigger| match trigger.response {
            Response::Reaction(action) => action,
            Response::Outcome(_) => None,
        });
        self[status].grants.iter().copied().chain(reactions)
    }

    /// Every action that `sheet` has in any phase or through a lasting status, each once.
    pub fn repertoire(&self, sheet: &Sheet) -> Vec<ActionId> {
        let mut all = sheet.every_action();
        let statuses = self.lasting_statuses(sheet, sheet.phases.last());
        for action in statuses.flat_map(|status| self.actions_through(status)) {
            if !all.contains(&action) {
                all.push(action);
            }
        }
        all
    }

    /// The effects of all the outcomes of a status's triggers.
    pub fn triggered_by(&self, status: StatusId) -> impl Iterator<Item = Effect> {
        self[status].triggers.iter().flat_map(|trigger| match &trigger.response {
            Response::Outcome(outcome) => self.effects_of(outcome),
            Response::Reaction(_) => Vec::new(),
        })
    }
}

impl Setup {
    /// Every effect on an action's user and of a trigger, a phase, a prop or an event, with the
    /// name of what has it.
    pub fn side_effects(&self) -> Vec<(&str, Effect)> {
        let content = &self.content;
        let mut lists = Vec::new();
        for action in &content.actions {
            lists.push((&action.name, content.unfolded(action.user.iter().copied())));
        }
        for (id, status) in (0..).map(StatusId).zip(&content.statuses) {
            lists.push((&status.name, content.triggered_by(id).collect()));
        }
        for phase in content.sheets.iter().flat_map(|sheet| &sheet.phases) {
            lists.push((&phase.name, content.effects_of(&phase.outcome)));
        }
        for kind in &content.terrain {
            lists.extend(
                kind.breakable.as_ref().map(|it| (&kind.name, content.effects_of(&it.outcome))),
            );
        }
        for happening in &self.happenings {
            let effects = happening.then.iter().flat_map(Development::effects).copied();
            lists.push((&happening.name, content.unfolded(effects)));
        }
        let named = lists.into_iter().flat_map(|(name, effects)| {
            effects.into_iter().map(move |effect| (name.as_str(), effect))
        });
        named.collect()
    }
}

impl Development {
    pub fn effects(&self) -> &[Effect] {
        match self {
            Self::At(_, effects) | Self::On(_, effects) => effects,
            Self::Arrive(_) | Self::Win(_) | Self::Draw => &[],
        }
    }
}
