//! Thinking on a team's projection, and putting the result back into the whole battle's ids.

use std::borrow::Cow;

use super::{Act, Ai, Choice, Level, tactical::Tactician, tactician_for};
use crate::{
    battle::{Audience, Battle, Command, Decision, Deed, Event, View},
    content::{FluxPool, PartyId},
    dice::Verdict,
};

/// How often the AI thinks again after a refusal, before it gives up the turn.
const MOST_REFUSALS: usize = 12;

impl Ai {
    /// What its team doesn't know, such as a foe's immunity, can make an order illegal. Then it
    /// learns no more than a person would, which is that it must try something else.
    pub(super) fn think_in_the_dark(&mut self, battle: &Battle, mut view: View<'_>, level: Level) {
        for _ in 0..MOST_REFUSALS {
            self.think(&view, level);
            let Some(first) = self.order.first().cloned() else { break };
            let lens = &self.lens;
            self.order = self.order.drain(..).map_while(|it| lens.in_whole_battle(it)).collect();
            if self.order.first().is_some_and(|command| battle.check(command).is_ok()) {
                return;
            }
            self.order.clear();
            let mut wiser = Battle::clone(&view);
            rule_out(&mut wiser, &first);
            view = View::whole(Cow::Owned(wiser), view.audience());
        }
        self.order.extend(decline(battle.decision()));
    }

    /// `weigh` is given `party` and `commands` in the ids of the view.
    pub(super) fn weigh_for(
        &mut self,
        battle: &Battle,
        party: PartyId,
        commands: &[Command],
        weigh: impl FnOnce(&mut Tactician, &View<'_>, PartyId, &[Command]) -> Vec<Choice>,
    ) -> Vec<Choice> {
        let team = battle.setup().party(party).team;
        let Some(view) = self.lens.project(battle, team) else {
            let view = View::whole(Cow::Borrowed(battle), Audience::Team(team));
            return weigh(tactician_for(&mut self.tactician, &view), &view, party, commands);
        };
        let lens = &self.lens;
        let Some(party) = lens.in_projection(party) else { return Vec::new() };
        let commands: Vec<_> =
            commands.iter().map_while(|it| lens.in_projection(it.clone())).collect();
        let restored = |mut choice: Choice| {
            choice.unit = lens.in_whole_battle(choice.unit)?;
            match &mut choice.act {
                Act::Action { aim, .. } => *aim = lens.in_whole_battle(*aim)?,
                Act::Deed(deed) => *deed = lens.in_whole_battle(*deed)?,
                Act::Stand => {}
            }
            for reason in &mut choice.reasons {
                reason.unit = lens.in_whole_battle(reason.unit)?;
            }
            Some(choice)
        };
        let choices = weigh(tactician_for(&mut self.tactician, &view), &view, party, &commands);
        choices.into_iter().filter_map(restored).collect()
    }
}

/// Imagines that a refused deed has ended in a Fail, or that a unit whose other command was refused
/// has nothing left of its turn.
fn rule_out(battle: &mut Battle, refused: &Command) {
    if let Command::Improvise { deed, .. } = *refused {
        let unpaid = Deed { dice: FluxPool::EMPTY, ..deed };
        battle.apply(Event::Improvised { deed: unpaid, timeslots: 0 });
        battle.apply(Event::Judged { unit: deed.unit, verdict: Verdict::Miss, is_final: true });
    } else if let Command::Act { unit, .. } | Command::Move { unit, .. } = *refused {
        battle.apply(Event::Fumbled { unit });
    }
}

/// The answer that is always legal.
pub(super) fn decline(decision: Decision) -> Option<Command> {
    match decision {
        Decision::Orders(_) => Some(Command::EndTurn { stored: Vec::new() }),
        Decision::Push(_) => Some(Command::LetGo),
        Decision::HeroPoint(_) => Some(Command::HeroPoint { spend: false }),
        Decision::React(_) => Some(Command::React { dice: None, always: false }),
        // No secret bears on these.
        Decision::Initiative
        | Decision::StartTurn
        | Decision::Focus(_)
        | Decision::Roll(_)
        | Decision::End(_)
        | Decision::Over(_) => None,
    }
}
