//! Commands that stop at a roll which somebody else must answer.
//!
//! Such a command goes on by running again from the battle before it, with the answers so far, so
//! no rule needs to know that it can be interrupted.

use super::{Battle, Command, Event, Refusal};
use crate::dice::{RollRequest, RollSource, Unanswered};

#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "it is matched at once and never stored")]
pub enum Progress {
    Done {
        after: Battle,
        events: Vec<Event>,
    },
    /// `events` are those up to the roll. The finished command will begin with the same ones.
    Waiting {
        request: RollRequest,
        events: Vec<Event>,
    },
}

impl Battle {
    /// Runs a command on a copy, as far as `dice` will answer.
    pub fn attempt(
        &self,
        command: &Command,
        dice: &mut dyn RollSource,
    ) -> Result<Progress, Refusal> {
        self.check(command)?;
        let (mut after, mut events) = (self.clone(), Vec::new());
        Ok(match after.resolve(command, dice, &mut |event| events.push(event)) {
            Ok(()) => Progress::Done { after, events },
            Err(Unanswered(request)) => Progress::Waiting { request, events },
        })
    }
}
