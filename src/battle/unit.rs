//! One unit's changing state.

use smallvec::SmallVec;

use super::Profile;
use crate::{
    board::{Board, Hex},
    content::{
        ActionId, DamageKinds, FluxPool, GearId, IntentId, PartyId, Placement, SheetId, StatusId,
        TriggerId, UnitId,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// A reinforcement that has not come yet.
    Awaited,
    OnBoard,
    /// Fallen, fled or surrendered.
    Gone,
    /// Only in a view: somewhere that its audience can't tell.
    Unseen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActiveStatus {
    pub status: StatusId,
    pub turns: u16,
    /// Gained in the bearer's present turn, which doesn't count.
    pub fresh: bool,
    pub giver: Option<UnitId>,
    /// Beyond the first.
    pub extra_stacks: u16,
}

/// The use made so far of a trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Habit {
    pub trigger: TriggerId,
    pub times: u16,
    /// For a reaction, the answer that stands for the rest of the battle.
    pub answer: Option<Standing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Always,
    Never,
}

/// The use made so far of an action that has a cooldown or limited uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Usage {
    pub action: ActionId,
    pub times: u16,
    pub cooldown: u16,
}

/// A recipe that is partly paid for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Concord {
    pub action: ActionId,
    pub steps: usize,
    /// Its last step was paid in this turn.
    pub is_fresh: bool,
}

/// What a unit has left of its turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TurnState {
    pub awaits_focus: bool,
    pub timeslots: u32,
    /// Both in hexes. The unit's own Speed is looked up when needed, so a status bites at once.
    pub speed_bought: u32,
    pub speed_spent: u32,
    pub fumbled: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit {
    pub id: UnitId,
    pub sheet: SheetId,
    pub party: PartyId,
    pub presence: Presence,
    pub hex: Hex,
    pub hp: u32,
    pub flux: FluxPool,
    pub statuses: SmallVec<[ActiveStatus; 2]>,
    pub usage: SmallVec<[Usage; 2]>,
    pub concord: Option<Concord>,
    /// `None` until it has switched from what its sheet says.
    pub worn: Option<Vec<GearId>>,
    pub items_used: Vec<IntentId>,
    pub hero_points_spent: u32,
    pub ambushed: bool,
    pub concealed: bool,
    /// `None` unless it is taking a turn.
    pub turn: Option<TurnState>,
    /// Temporary HP.
    pub shield: u32,
    /// The types of damage that it has taken since its previous turn ended.
    pub took: DamageKinds,
    /// Those of the blow that is being added up.
    pub incoming: DamageKinds,
    /// Since its turn last started. An ambushed unit starts with all of them spent.
    pub reactions_spent: u16,
    pub habits: Vec<Habit>,
    /// The dice or timeslots that its next turn will lack.
    pub sapped: u16,
    /// The dice or timeslots that it has gained in the present turn, whoever's that is.
    pub gained: u16,
    /// The timeslots that it has gained for its next turn.
    pub banked: u16,
    /// How many of its phases have had their outcome, or been passed over.
    pub phases_begun: u8,
    /// 0 if it was there from the start, and else higher than all that came before it.
    pub arrival: u16,
    /// Derived from all the rest.
    pub profile: Profile,
}

impl Unit {
    pub(super) fn new(id: UnitId, sheet: SheetId, party: PartyId, hex: Hex, hp: u32) -> Self {
        Self {
            id,
            sheet,
            party,
            presence: Presence::OnBoard,
            hex,
            hp,
            flux: FluxPool::EMPTY,
            statuses: SmallVec::new(),
            usage: SmallVec::new(),
            concord: None,
            worn: None,
            items_used: Vec::new(),
            hero_points_spent: 0,
            ambushed: false,
            concealed: false,
            turn: None,
            shield: 0,
            took: DamageKinds::default(),
            incoming: DamageKinds::default(),
            reactions_spent: 0,
            habits: Vec::new(),
            sapped: 0,
            gained: 0,
            banked: 0,
            phases_begun: 0,
            arrival: 0,
            profile: Profile::default(),
        }
    }

    pub(super) fn placed(id: UnitId, placement: &Placement, party_is_ambushed: bool) -> Self {
        let is_awaited = placement.arrives.is_some() || placement.group.is_some();
        let active = |&(status, turns)| ActiveStatus {
            status,
            turns,
            fresh: false,
            giver: None,
            extra_stacks: 0,
        };
        Self {
            presence: if is_awaited { Presence::Awaited } else { Presence::OnBoard },
            reactions_spent: if placement.ambushed || party_is_ambushed { u16::MAX } else { 0 },
            statuses: placement.statuses.iter().map(active).collect(),
            ambushed: placement.ambushed,
            concealed: placement.concealed,
            items_used: placement.spent.clone(),
            hero_points_spent: placement.hero_points_spent,
            ..Self::new(id, placement.sheet, placement.party, placement.at, placement.hp)
        }
    }

    pub fn is_on_board(&self) -> bool {
        self.presence == Presence::OnBoard
    }

    /// On the board and conscious.
    pub fn is_up(&self) -> bool {
        self.is_on_board() && self.hp > 0
    }

    pub fn is_defeated(&self) -> bool {
        self.hp == 0 || self.presence == Presence::Gone
    }

    /// Taking a turn that a Fumble hasn't ended.
    pub fn can_act(&self) -> bool {
        self.turn.is_some_and(|turn| !turn.fumbled)
    }

    pub fn timeslots(&self) -> u32 {
        self.turn.map_or(0, |turn| turn.timeslots)
    }

    pub fn status(&self, status: StatusId) -> Option<&ActiveStatus> {
        self.statuses.iter().find(|active| active.status == status)
    }

    /// Whether it is above `hex`'s terrain, which then does nothing for it or to it.
    pub fn flies_over(&self, board: &Board, hex: Hex) -> bool {
        self.profile.is_flying && !board.ground(hex).blocks_sight
    }

    /// The Speed that it takes this unit to enter `hex`, if it can.
    #[inline]
    pub fn cost_of(&self, board: &Board, hex: Hex) -> Option<u32> {
        if self.flies_over(board, hex) { Some(1) } else { board.ground(hex).cost.map(u32::from) }
    }

    pub fn habit(&self, trigger: TriggerId) -> Habit {
        let recorded = self.habits.iter().find(|habit| habit.trigger == trigger);
        recorded.copied().unwrap_or(Habit { trigger, times: 0, answer: None })
    }

    pub(super) fn habit_mut(&mut self, trigger: TriggerId) -> &mut Habit {
        let index = self.habits.iter().position(|habit| habit.trigger == trigger);
        let index = index.unwrap_or_else(|| {
            self.habits.push(self.habit(trigger));
            self.habits.len() - 1
        });
        &mut self.habits[index]
    }

    pub fn usage_of(&self, action: ActionId) -> Usage {
        let recorded = self.usage.iter().find(|usage| usage.action == action);
        recorded.copied().unwrap_or(Usage { action, times: 0, cooldown: 0 })
    }
}
