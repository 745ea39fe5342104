//! The rules of what an audience knows: which units and parties it has met, which events it sees,
//! and how much of a unit or of the map shows.

mod roster;
mod shown;

use std::sync::Arc;

pub use roster::Roster;

use super::{
    ActiveStatus, Audience, Battle, Knowledge, Profile, Recollection, Snapshot, Tenure, TurnState,
    Unit,
};
use crate::{
    board::{Board, Hex},
    content::{
        Control, DamageKinds, Development, Effect, Environment, Happening, Setup, SheetId, TeamId,
    },
};

/// The sheet that takes the place of one whose numbers are hidden.
#[derive(Clone, Copy, Debug)]
pub struct StandIn {
    pub sheet: SheetId,
    pub hp: u32,
}

impl StandIn {
    /// The steps of health that can be told apart without the numbers.
    pub const STEPS: u32 = 4;

    pub fn hp_for(self, hp: u32, full: u32) -> u32 {
        let hurt = (Self::STEPS * hp).div_ceil(full).min(Self::STEPS - 1);
        let steps = if hp == full { Self::STEPS } else { hurt };
        (steps * self.hp).div_ceil(Self::STEPS)
    }

    /// `unit` with nothing left of it but its id and its party.
    pub fn blank(self, unit: &Unit) -> Unit {
        Unit::new(unit.id, self.sheet, unit.party, Hex::ZERO, self.hp)
    }
}

impl Battle {
    /// A battle of what one audience knows. It may be in the middle of a command.
    pub fn of_projection(setup: Arc<Setup>, mut state: Snapshot) -> Result<Self, &'static str> {
        let recollections = std::mem::take(&mut state.recollections);
        let mut battle = Self::assemble(setup, state)?;
        battle.derive_knowledge(&recollections);
        Ok(battle)
    }

    /// The same for one of this battle's teams, which takes the others to know the map as it does.
    /// That spares looking round again.
    pub fn narrowed(
        &self,
        team: TeamId,
        setup: Arc<Setup>,
        state: Snapshot,
    ) -> Result<Self, &'static str> {
        let mut battle = Self::assemble(setup, state)?;
        if let Some(known) = self.knowledge.get(usize::from(team.0)) {
            battle.knowledge = battle.setup.teams().map(|_| Arc::clone(known)).collect();
        }
        Ok(battle)
    }

    /// The state without its units, its map or its agenda, for a projection to fill and to sift.
    pub fn bare_state(&self) -> Snapshot {
        Snapshot {
            round: self.round,
            last_blow: self.last_blow,
            stage: self.stage,
            order: self.order.to_vec(),
            seat: self.seat,
            terrain: Vec::new(),
            units: Vec::new(),
            last_actor: self.last_actor,
            question: self.question,
            agenda: Vec::new(),
            marks: Vec::new(),
            dents: self.dents.clone(),
            happened: self.happened.clone(),
            recollections: Vec::new(),
            attempt: self.memory.attempt.clone(),
            goals: self.memory.goals.clone(),
            tricks: self.memory.tricks.clone(),
            ruling: self.memory.ruling().cloned(),
            amendment: self.memory.amendment,
            gm: self.gm().clone(),
        }
    }

    /// What shows of a unit that `audience` can see, without its profile. Where its numbers are
    /// hidden, `stand_in` gives it others.
    pub fn unit_as_known(
        &self,
        audience: Audience,
        unit: &Unit,
        stand_in: impl FnOnce() -> StandIn,
    ) -> Unit {
        let is_open = self.discloses_stats(audience, unit);
        let mut known = if is_open {
            Unit { profile: Profile::default(), ..unit.clone() }
        } else {
            let stand_in = stand_in();
            Unit {
                presence: unit.presence,
                hex: unit.hex,
                hp: stand_in.hp_for(unit.hp, self.sheet(unit).hp),
                statuses: unit.statuses.clone(),
                ambushed: unit.ambushed,
                turn: unit.turn.map(|_| TurnState::default()),
                arrival: unit.arrival,
                ..stand_in.blank(unit)
            }
        };
        known.incoming = DamageKinds::default();
        if !self.is_privy(audience, unit) {
            known.habits.retain(|habit| habit.times > 0);
            known.habits.iter_mut().for_each(|habit| habit.answer = None);
        }
        // An aura is felt and flight is seen, even where their source is not known.
        for held in &unit.profile.statuses {
            let lacks_source = match held.tenure {
                Tenure::Timed => false,
                Tenure::Lasting => !is_open && self.content()[held.status].flying,
                Tenure::Aura => held.giver.map(|id| self.unit(id)).is_some_and(|bearer| {
                    !self.can_see(audience, bearer) || !self.discloses_stats(audience, bearer)
                }),
            };
            if lacks_source && known.status(held.status).is_none() {
                known.statuses.push(ActiveStatus {
                    status: held.status,
                    turns: 1,
                    fresh: false,
                    giver: None,
                    extra_stacks: 0,
                });
            }
        }
        known
    }

    pub fn is_own_team(&self, audience: Audience, team: TeamId) -> bool {
        let mut parties = self.setup.party_ids();
        parties.any(|id| self.setup.party(id).team == team && self.is_own_party(audience, id))
    }

    /// Objectives are open to all, but for those of a party that a GM is playing.
    pub fn discloses_objectives(
        &self,
        audience: Audience,
        team: TeamId,
        controls: impl Iterator<Item = Control>,
    ) -> bool {
        let mut parties = self.setup.parties.iter().zip(controls);
        !parties.any(|(party, control)| party.team == team && control == Control::Gm)
            || self.is_own_team(audience, team)
    }

    /// What each of the audience's teams knows of the map. There is none without fog, or for a GM.
    pub fn lookouts(&self, audience: Audience) -> impl Iterator<Item = &Knowledge> {
        let is_own = move |team| audience != Audience::Gm && self.is_own_team(audience, team);
        let teams = (0..).map(TeamId).zip(&self.knowledge);
        teams.filter(move |&(team, _)| is_own(team)).map(|(_, known)| &**known)
    }

    pub fn has_explored(&self, audience: Audience, hex: Hex) -> bool {
        audience == Audience::Gm
            || self.knowledge.is_empty()
            || self.lookouts(audience).any(|known| known.has_explored(hex))
    }

    /// The map as `audience` takes it to be.
    pub fn board_known_by(&self, audience: Audience) -> Arc<Board> {
        let lookouts: Vec<_> = self.lookouts(audience).collect();
        let open = self.content().unexplored.filter(|_| !self.knowledge.is_empty());
        match (open, lookouts.as_slice()) {
            (_, [only]) => Arc::clone(only.board()),
            (Some(open), _) if audience != Audience::Gm => {
                let cell = |hex| {
                    let seeing = lookouts.iter().find(|known| known.sees(hex));
                    let best = seeing.or_else(|| lookouts.iter().find(|it| it.has_explored(hex)));
                    let kind = best.and_then(|known| known.board().terrain(hex)).unwrap_or(open);
                    (kind, self.content()[kind].ground)
                };
                let cells = self.board.hexes().map(cell).collect();
                Arc::new(Board::new(self.board.columns() as usize, cells))
            }
            _ => Arc::clone(&self.board),
        }
    }

    /// What each team has explored, as far as `audience` knows. It is empty without fog.
    pub fn recollections_known_by(&self, audience: Audience) -> Vec<Recollection> {
        let sifted = |(team, recollection): (TeamId, Recollection)| match audience {
            Audience::Gm => recollection,
            Audience::Team(_) | Audience::Players(_) => Recollection {
                runs: if self.is_own_team(audience, team) { recollection.runs } else { Vec::new() },
                stale: Vec::new(),
            },
        };
        self.setup.teams().zip(self.recollections()).map(sifted).collect()
    }

    pub fn links_known_by(&self, audience: Audience) -> Vec<(Hex, Vec<Hex>)> {
        let is_known = |hex: &Hex| self.has_explored(audience, *hex);
        let links = self.setup.links.iter().filter(|(prop, _)| is_known(prop));
        let sifted = links.map(|(prop, worked)| {
            (*prop, worked.iter().copied().filter(is_known).collect::<Vec<_>>())
        });
        sifted.filter(|(_, worked)| !worked.is_empty()).collect()
    }

    pub fn environment_known_by(&self, audience: Audience) -> Vec<Environment> {
        let sifted = |place: &Environment| {
            let mut known = place.clone();
            known.centres.retain(|&hex| self.has_explored(audience, hex));
            (place.centres.is_empty() || !known.centres.is_empty()).then_some(known)
        };
        self.setup.environment.iter().filter_map(sifted).collect()
    }

    /// Whether anything that `happening` brings can be noticed. Notes and calls can't.
    pub(super) fn is_noticed(&self, audience: Audience, happening: &Happening) -> bool {
        let does_anything = |effects: &[Effect]| {
            let is_felt = |effect: &Effect| !matches!(effect, Effect::Note(_) | Effect::If(_));
            self.content().any_effect(effects, is_felt)
        };
        let is_noticed = |development: &Development| match development {
            Development::At(hexes, effects) => {
                does_anything(effects) && hexes.iter().any(|&hex| self.is_in_view(audience, hex))
            }
            Development::On(unit, effects) => {
                let unit = self.unit(*unit);
                does_anything(effects) && unit.is_on_board() && self.can_see(audience, unit)
            }
            Development::Arrive(_) => false,
            Development::Win(_) | Development::Draw => true,
        };
        happening.foretold || !happening.say.is_empty() || happening.then.iter().any(is_noticed)
    }
}
