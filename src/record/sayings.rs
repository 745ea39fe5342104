//! A person's own words. Events hold no text, so the log takes these from the commands.

use super::{Record, Step};
use crate::{
    battle::{Battle, Command, Decree, Event, Fiat},
    dice::Verdict,
};

impl Record {
    /// The words that follow the event with this index, which `step` holds and which is about to be
    /// applied to `battle`.
    pub(super) fn saying<'a>(
        &'a self,
        index: usize,
        (step, event): (&'a Step, Event),
        battle: &Battle,
    ) -> Option<&'a str> {
        let words = if let (Event::Improvised { .. }, Command::Improvise { words, .. })
        | (
            Event::Called { .. },
            Command::Decree(Decree::Check { goal: words, .. }),
        )
        | (
            Event::Fiat(Fiat::PartyCalled { .. }),
            Command::Decree(Decree::PartyCheck { goal: words, .. }),
        ) = (event, &step.command)
        {
            words.as_str()
        } else if let Event::Judged { verdict, is_final, .. } = event
            && (is_final || verdict != Verdict::Miss)
            && battle.attempt_open().is_some_and(|it| it.deed.intent.is_none() && it.call.is_none())
        {
            let earlier = self.steps.partition_point(|step| step.events_so_far <= index);
            let ruling = self.steps[..earlier].iter().rev().find_map(|step| match &step.command {
                Command::Rule(ruling) => Some(ruling),
                _ => None,
            });
            ruling?.saying(verdict)?
        } else {
            return None;
        };
        Some(words).filter(|words| !words.trim().is_empty())
    }
}
