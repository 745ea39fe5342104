//! Commands that stop at a roll which somebody else must answer, and go on from there.
//!
//! A suspended command is the command and the faces so far. It resumes by running again from the
//! battle before it, so no rule needs to know that it can be interrupted.

use super::{Battle, Command, Event, Refusal};
use crate::dice::{RollRequest, RollSource, Unanswered};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suspended {
    command: Command,
    faces: Vec<u16>,
    pub request: RollRequest,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    Done {
        after: Battle,
        events: Vec<Event>,
    },
    /// `events` are those up to the roll. The finished command will begin with the same ones.
    Waiting {
        suspended: Suspended,
        events: Vec<Event>,
    },
}

/// Gives the faces so far again, then asks the live source and notes its answers.
struct Retracing<'a> {
    faces: Vec<u16>,
    given: usize,
    live: &'a mut dyn RollSource,
}

impl RollSource for Retracing<'_> {
    fn roll(&mut self, request: RollRequest, faces: &mut [u16]) -> Result<(), Unanswered> {
        let fit = |faces: &[u16]| faces.iter().all(|face| (1..=request.sides).contains(face));
        match self.faces.get(self.given..self.given + faces.len()).filter(|known| fit(known)) {
            Some(known) => faces.copy_from_slice(known),
            None => {
                self.faces.truncate(self.given);
                self.live.roll(request, faces)?;
                // A mistyped die is asked for again.
                if !fit(faces) {
                    return Err(Unanswered(request));
                }
                self.faces.extend_from_slice(faces);
            }
        }
        self.given += faces.len();
        Ok(())
    }
}

impl Battle {
    /// Runs a command on a copy, as far as `dice` will answer.
    pub fn attempt(
        &self,
        command: &Command,
        dice: &mut dyn RollSource,
    ) -> Result<Progress, Refusal> {
        self.retrace(command, Vec::new(), dice)
    }

    /// Goes on with a command that was suspended on this battle. `dice` gets the open request.
    #[cfg_attr(not(test), expect(dead_code, reason = "no front end takes real dice yet"))]
    pub fn resume(&self, from: &Suspended, dice: &mut dyn RollSource) -> Result<Progress, Refusal> {
        self.retrace(&from.command, from.faces.clone(), dice)
    }

    fn retrace(
        &self,
        command: &Command,
        faces: Vec<u16>,
        live: &mut dyn RollSource,
    ) -> Result<Progress, Refusal> {
        self.check(command)?;
        let mut dice = Retracing { faces, given: 0, live };
        let (mut after, mut events) = (self.clone(), Vec::new());
        Ok(match after.resolve(command, &mut dice, &mut |event| events.push(event)) {
            Ok(()) => Progress::Done { after, events },
            Err(Unanswered(request)) => {
                let suspended = Suspended { command: command.clone(), faces: dice.faces, request };
                Progress::Waiting { suspended, events }
            }
        })
    }
}
