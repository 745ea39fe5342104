//! A scenario's own events: their cues, what they bring, and the groups that they call.

use smallvec::smallvec;

use super::{
    Battle, Cause, Departure, Ending, Event, Mark, Outcome, Presence, Reflex, Site, Unit,
    resolver::{Resolver, Rolled},
};
use crate::content::{Cue, Development, GroupId, HappeningId, Scope};

impl Battle {
    pub fn has_happened(&self, id: HappeningId) -> bool {
        self.happened.contains(&id)
    }

    /// The next round whose start will bring `id`, if there is one within the round limit.
    pub fn round_due(&self, id: HappeningId) -> Option<u32> {
        let due = self.setup.happening(id).round_from(self.round + 1);
        due.filter(|&round| round <= self.rules().round_limit)
    }

    /// Each event that everybody knows to be coming, with its round.
    pub fn foretold(&self) -> impl Iterator<Item = (HappeningId, u32)> {
        let known = self.setup.happenings().filter(|(_, happening)| happening.foretold);
        known.filter_map(|(id, _)| Some((id, self.round_due(id)?)))
    }

    pub fn is_called(&self, group: GroupId) -> bool {
        self.happened.iter().any(|&id| self.setup.happening(id).calls(group))
    }

    /// Whether `unit` is fighting, or is sure to come and fight.
    pub fn is_in_play(&self, unit: &Unit) -> bool {
        let will_come = |group| {
            let mut calls = self.setup.happenings().filter(|(_, it)| it.calls(group));
            calls.any(|(id, _)| self.has_happened(id) || self.round_due(id).is_some())
        };
        !unit.is_defeated()
            && (unit.presence != Presence::Awaited
                || self.setup.placements[unit.id.index()].group.is_none_or(will_come))
    }

    /// Whether `event`, which has just been applied, is `cue`.
    fn is_cue(&self, cue: &Cue, event: Event) -> bool {
        match *cue {
            Cue::Round { .. } => false,
            Cue::GoesDown(unit) => {
                [Event::Downed { unit }, Event::Left { unit, how: Departure::Fell }]
                    .contains(&event)
            }
            Cue::Surrenders(unit) => event == Event::Left { unit, how: Departure::Surrendered },
            Cue::Below(id, share) => {
                matches!(event, Event::Damaged { unit, .. } | Event::HpSet { unit, .. } if unit == id)
                    && share.fraction().exceeds(self.unit(id).hp, self.sheet(self.unit(id)).hp)
            }
            Cue::Enters(party, ref place) => event.mover().is_some_and(|id| {
                let unit = self.unit(id);
                unit.party == party && unit.is_up() && place.contains(&unit.hex)
            }),
            Cue::Becomes(hex, terrain) => {
                matches!(event, Event::TerrainChanged { at, to, .. } if (at, to) == (hex, terrain))
            }
        }
    }
}

impl Resolver<'_> {
    pub(super) fn notice_cues(&mut self, event: Event) {
        for (id, happening) in self.setup.happenings() {
            let is_cued = if let Event::RoundStarted { round } = event {
                happening.round_from(round) == Some(round)
            } else {
                self.battle.is_cue(&happening.when, event) && !self.battle.has_happened(id)
            };
            if is_cued && !self.set_off.contains(&Reflex::Happening(id)) {
                self.set_off.push(Reflex::Happening(id));
            }
        }
    }

    pub fn happen(&mut self, id: HappeningId) -> Rolled {
        let happening = self.setup.happening(id);
        if self.battle.has_happened(id) && !matches!(happening.when, Cue::Round { .. }) {
            return Ok(());
        }
        self.emit(Event::Happened { id });
        for development in &happening.then {
            let verdict = |winner| Mark::Verdict(Outcome { winner, ending: Ending::Happening(id) });
            let cause = Cause::Happening(id);
            let impact = match development {
                Development::At(hexes, effects) => {
                    let site = Site::on(hexes.first().copied().unwrap_or_default());
                    let ground = hexes.iter().copied().collect();
                    self.battle.impact_on(site, Scope::Linked, effects[..].into(), ground, cause)
                }
                Development::On(unit, effects) if self.unit(*unit).is_on_board() => {
                    let site = Site::between(self.unit(*unit), self.unit(*unit));
                    let ground = smallvec![site.at];
                    self.battle.impact_on(site, Scope::Actor, effects[..].into(), ground, cause)
                }
                // A group counts as called once this event has happened.
                Development::On(..) | Development::Arrive(_) => continue,
                Development::Win(team) => {
                    self.agenda.mark(verdict(Some(*team)));
                    continue;
                }
                Development::Draw => {
                    self.agenda.mark(verdict(None));
                    continue;
                }
            };
            self.land_all(&[impact])?;
        }
        Ok(())
    }
}
