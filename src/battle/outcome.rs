//! How a battle ends.

use smallvec::SmallVec;

use super::{Battle, Departure, Event, Fiat, Mark, Presence, resolver::Resolver};
use crate::content::{HappeningId, Objective, TeamId, UnitId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    LastStanding,
    /// The index of the objective in the setup.
    Objective(usize),
    RivalObjectives,
    NobodyLeft,
    RoundLimit,
    /// Nobody can reach a foe or an objective.
    Stalemate,
    Happening(HappeningId),
    Decreed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` is a draw.
    pub winner: Option<TeamId>,
    pub ending: Ending,
}

impl Battle {
    fn has_anybody(&self, team: TeamId) -> bool {
        self.units.iter().any(|unit| self.team(unit) == team && self.is_in_play(unit))
    }

    /// The units that `team` had to protect and lost, unless a GM has played on past that.
    pub(super) fn lost_wards(&self, team: TeamId) -> impl Iterator<Item = UnitId> {
        let lost = self.setup.objectives_of(team).filter_map(|objective| match *objective {
            Objective::Protect(ward) if self.unit(ward).is_defeated() => Some(ward),
            _ => None,
        });
        lost.filter(|ward| !self.gm().forgiven.contains(ward))
    }

    fn lost_ward(&self, team: TeamId) -> Option<UnitId> {
        self.lost_wards(team).next()
    }

    fn is_met(&self, team: TeamId, objective: &Objective, ends_round: bool) -> bool {
        match objective {
            Objective::Defeat(foe) => self.unit(*foe).is_defeated(),
            Objective::Protect(_) => false,
            Objective::Reach(places) => (self.units.iter())
                .any(|unit| unit.is_up() && self.team(unit) == team && places.contains(&unit.hex)),
            Objective::HoldOut(round) => ends_round && self.round >= *round,
        }
    }

    fn standing_teams(&self) -> SmallVec<[TeamId; 16]> {
        let in_the_fight =
            |team: &TeamId| self.has_anybody(*team) && self.lost_ward(*team).is_none();
        self.setup.teams().filter(in_the_fight).collect()
    }

    /// The end that the rules give, other than those that a GM has played on past.
    fn verdict(&self, ends_round: bool) -> Option<Outcome> {
        let counts = |winner, ending| !self.gm().waived.contains(&Outcome { winner, ending });
        let standing = self.standing_teams();
        let objectives = self.setup.objectives.iter().enumerate();
        let mut met = objectives.filter(|&(index, (team, objective))| {
            standing.contains(team)
                && self.is_met(*team, objective, ends_round)
                && counts(Some(*team), Ending::Objective(index))
                && counts(None, Ending::RivalObjectives)
        });
        let is_late = ends_round && self.round >= self.rules().round_limit;
        let (winner, ending) = match (met.next(), standing.as_slice()) {
            (Some((_, (team, _))), _) if met.any(|(_, (rival, _))| rival != team) => {
                (None, Ending::RivalObjectives)
            }
            (Some((index, (team, _))), _) => (Some(*team), Ending::Objective(index)),
            // With nobody in play, there is no turn to play on in.
            (None, []) => (None, Ending::NobodyLeft),
            (None, [team]) if counts(Some(*team), Ending::LastStanding) => {
                (Some(*team), Ending::LastStanding)
            }
            _ if is_late && counts(None, Ending::RoundLimit) => (None, Ending::RoundLimit),
            _ => return None,
        };
        Some(Outcome { winner, ending })
    }
}

impl Resolver<'_> {
    /// Ends the battle if it is decided, and else takes off any team that has failed.
    pub fn judge(&mut self, ends_round: bool) {
        let foregone = self.agenda.take_marks(|mark| match mark {
            Mark::Verdict(outcome) => Some(outcome),
            _ => None,
        });
        if !self.may_end(!foregone.is_empty()) {
            return;
        } else if let Some(&outcome) = foregone.first() {
            return self.propose_end(outcome);
        }
        if self.battle.gm().waived.iter().any(|end| end.is_for_want_of_foes())
            && self.battle.standing_teams().len() > 1
        {
            self.emit(Event::Fiat(Fiat::Rekindled));
        }
        let mut failed = SmallVec::<[TeamId; 4]>::new();
        for team in self.setup.teams() {
            if let Some(unit) = self.battle.lost_ward(team)
                && self.battle.has_anybody(team)
            {
                self.emit(Event::ObjectiveFailed { team, unit });
                failed.push(team);
            }
        }
        if let Some(outcome) = self.battle.verdict(ends_round) {
            self.propose_end(outcome);
        } else if !failed.is_empty() {
            let battle = &*self.battle;
            let leaving =
                |u: &super::Unit| u.presence != Presence::Gone && failed.contains(&battle.team(u));
            for unit in self.units_where(leaving) {
                self.emit(Event::Left { unit, how: Departure::Withdrew });
            }
            // Their leaving may meet, or fail, somebody else's objective.
            self.judge(ends_round);
        }
    }
}
