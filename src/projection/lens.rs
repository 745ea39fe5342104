//! A team's projection of a battle as it stands, made cheaply enough for each order of the AI.
//!
//! Units, parties and teams are numbered anew each time. The content keeps its ids, for the AI's
//! caches go by them, but nothing in the projection leads to an entry that the team hasn't met.

use std::{borrow::Cow, sync::Arc};

use smallvec::SmallVec;

use super::{bare_sheet, foretelling};
use crate::{
    battle::{Audience, Battle, GmState, Presence, StandIn, Unit, View},
    content::{EnemyStats, Party, PartyId, Placement, Setup, Sheet, SheetId, TeamId, UnitId},
    record::{Ids, Kind},
};

#[derive(Default)]
pub struct Lens {
    /// The scenario that was last looked at, and the copy that is filled anew for each projection.
    setups: Option<(Arc<Setup>, Arc<Setup>)>,
    known: Known,
}

/// The whole battle's ids of what the latest projection holds, at the places that are its own.
#[derive(Default)]
struct Known {
    units: Vec<usize>,
    parties: Vec<usize>,
    teams: Vec<usize>,
    happenings: Vec<usize>,
}

impl Known {
    fn list(&self, kind: Kind) -> Option<&[usize]> {
        match kind {
            Kind::Unit => Some(&self.units),
            Kind::Party => Some(&self.parties),
            Kind::Team => Some(&self.teams),
            Kind::Happening => Some(&self.happenings),
            Kind::Group => Some(&[]),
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
            | Kind::Save => None,
        }
    }

    fn take_in<T: Ids>(&self, value: T) -> Option<T> {
        value.sifted(|kind, id| self.list(kind).map_or(Some(id), |it| it.binary_search(&id).ok()))
    }

    fn take_all<T: Ids>(&self, values: impl Iterator<Item = T>) -> Vec<T> {
        values.filter_map(|value| self.take_in(value)).collect()
    }
}

impl Lens {
    /// `None` if `battle` has no secret from `team`, and so is its own projection.
    pub fn project(&mut self, battle: &Battle, team: TeamId) -> Option<View<'static>> {
        self.project_expecting(battle, team, &[])
    }

    /// The same for a team that has been told of the reinforcements in `expected`.
    pub fn project_expecting(
        &mut self,
        battle: &Battle,
        team: TeamId,
        expected: &[UnitId],
    ) -> Option<View<'static>> {
        let audience = Audience::Team(team);
        if !has_secrets(battle, audience) {
            return None;
        }
        self.take_stock(battle, audience, expected);
        let setup = self.fill_setup(battle, audience);
        let mut state = battle.bare_state();
        let stand_in = || {
            let sheet = SheetId((battle.content().sheets.len() + usize::from(team.0)) as u16);
            StandIn { sheet, hp: setup.content[sheet].hp }
        };
        let units = self.known.units.iter().map(|&id| &battle.units()[id]);
        state.units = units.map(|unit| battle.unit_as_known(audience, unit, stand_in)).collect();
        // The AI plans for the end that the rules give, less those that the GM has played past.
        state.gm = GmState { is_presiding: false, holds_next_roll: false, ..state.gm };
        state
            .gm
            .changes
            .retain(|change| battle.discloses_stats(audience, battle.unit(change.unit)));
        state.dents.retain(|dent| battle.is_in_view(audience, dent.0));
        let earlier = &state.order[..state.seat.map_or(0, |seat| seat + 1)];
        let seated = earlier.iter().filter(|seat| self.known.parties.contains(&seat.party.index()));
        state.seat = seated.count().checked_sub(1);
        let own = Audience::Team(self.known.take_in(team)?);
        let projected = battle.narrowed(team, Arc::clone(&setup), self.known.take_in(state)?);
        Some(View::whole(Cow::Owned(projected.expect("its units are numbered in order")), own))
    }

    /// `value`, which is in the ids of the latest projection, in those of the whole battle.
    pub fn in_whole_battle<T: Ids>(&self, value: T) -> Option<T> {
        value
            .renumbered(|kind, id| self.known.list(kind).map_or(Some(id), |it| it.get(id).copied()))
    }

    /// The other way round.
    pub fn in_projection<T: Ids>(&self, value: T) -> Option<T> {
        self.known.take_in(value)
    }

    fn take_stock(&mut self, battle: &Battle, audience: Audience, expected: &[UnitId]) {
        let setup = battle.setup();
        // Under fog, a foe may have left unseen.
        let is_known = |unit: &&Unit| {
            let may_have_left_unseen = unit.presence == Presence::Gone && battle.rules().fog;
            (battle.can_see(audience, unit) || expected.contains(&unit.id))
                && (!may_have_left_unseen || battle.is_privy(audience, unit))
        };
        let units: SmallVec<[&Unit; 16]> = battle.units().iter().filter(is_known).collect();
        let is_met = |&party: &PartyId| {
            battle.is_own_party(audience, party) || units.iter().any(|unit| unit.party == party)
        };
        let parties: Vec<_> = setup.party_ids().filter(is_met).collect();
        let foretold = setup.happenings().filter(|(_, happening)| happening.foretold);
        let mut teams: Vec<_> = parties.iter().map(|&id| setup.party(id).team.0.into()).collect();
        teams.sort_unstable();
        teams.dedup();
        self.known = Known {
            units: units.iter().map(|unit| unit.id.index()).collect(),
            parties: parties.into_iter().map(PartyId::index).collect(),
            teams,
            happenings: foretold.map(|(id, _)| id.0.into()).collect(),
        };
    }

    /// The content is copied once for each scenario. The rest is small.
    fn fill_setup(&mut self, battle: &Battle, audience: Audience) -> Arc<Setup> {
        let whole = battle.setup();
        let known = &self.known;
        self.setups.take_if(|setups| !Arc::ptr_eq(&setups.0, whole));
        let fresh = || (Arc::clone(whole), Arc::new(with_stand_ins(whole)));
        let (_, shared) = self.setups.get_or_insert_with(fresh);
        let setup = Arc::make_mut(shared);

        let party = |&id: &usize| Party { name: String::new(), ..whole.parties[id] };
        setup.parties = known.take_all(known.parties.iter().map(party));
        let placement = |&id: &usize| {
            let unit = battle.unit(UnitId(id as u16));
            let written = whole.placements.get(id)?;
            let now = Placement { sheet: SheetId(0), hp: 1, ..unit.placement(String::new()) };
            let saw_it_placed = battle.is_privy(audience, unit) || !battle.rules().fog;
            let at = if saw_it_placed { written.at } else { unit.hex };
            Some(Placement { at, arrives: written.arrives, ..now })
        };
        setup.placements = known.take_all(known.units.iter().filter_map(placement));
        let is_open = |(team, _): &&(TeamId, _)| {
            battle.discloses_objectives(audience, *team, whole.parties.iter().map(|it| it.control))
        };
        setup.objectives = known.take_all(whole.objectives.iter().filter(is_open).cloned());
        setup.happenings = known.take_all(whole.happenings.iter().filter_map(foretelling));
        setup.board = battle.board_known_by(audience);
        setup.links = battle.links_known_by(audience);
        setup.environment = battle.environment_known_by(audience);
        Arc::clone(shared)
    }
}

fn has_secrets(battle: &Battle, audience: Audience) -> bool {
    let setup = battle.setup();
    let controls = || setup.parties.iter().map(|party| party.control);
    let may_be_unknown = |unit: &&Unit| unit.concealed || !unit.is_on_board();
    setup.rules.fog
        || battle.gm().is_presiding
        || setup.rules.enemy_stats == EnemyStats::Hidden
        || setup.happenings.iter().any(|happening| !happening.foretold)
        || !setup
            .objectives
            .iter()
            .all(|it| battle.discloses_objectives(audience, it.0, controls()))
        || battle.units().iter().filter(may_be_unknown).any(|unit| !battle.can_see(audience, unit))
}

/// A copy without notes. Where numbers are hidden, it has a further sheet for each team, which that
/// team takes each of its foes to have: a plain copy of its own middling member's.
fn with_stand_ins(whole: &Setup) -> Setup {
    let mut setup = Setup { notes: String::new(), groups: Vec::new(), ..whole.clone() };
    setup.content.notes.iter_mut().for_each(String::clear);
    for team in whole.teams().filter(|_| whole.rules.enemy_stats == EnemyStats::Hidden) {
        let members = whole.placements.iter().filter(|it| whole.party(it.party).team == team);
        let mut members: Vec<_> = members.collect();
        if members.iter().any(|member| member.group.is_none()) {
            members.retain(|member| member.group.is_none());
        }
        members.sort_by_key(|member| whole.content[member.sheet].hp);
        let model = &whole.content[members[members.len() / 2].sheet];
        setup.content.sheets.push(Sheet {
            speed: model.speed,
            actions: model.actions.clone(),
            attributes: model.attributes.clone(),
            potential: model.potential,
            ..bare_sheet(String::new(), model.turn, model.hp)
        });
    }
    setup
}
