//! One unit's changing state.

use smallvec::SmallVec;

use crate::{
    board::Hex,
    content::{
        ActionId, FluxPool, GearId, IntentId, PartyId, Placement, SheetId, StatusId, UnitId,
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
        }
    }

    pub(super) fn placed(id: UnitId, placement: &Placement) -> Self {
        let active = |&(status, turns)| ActiveStatus { status, turns, fresh: false, giver: None };
        Self {
            presence: placement.arrives.map_or(Presence::OnBoard, |_| Presence::Awaited),
            statuses: placement.statuses.iter().map(active).collect(),
            ambushed: placement.ambushed,
            concealed: placement.concealed,
            items_used: placement.spent.clone(),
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

    pub fn usage_of(&self, action: ActionId) -> Usage {
        let recorded = self.usage.iter().find(|usage| usage.action == action);
        recorded.copied().unwrap_or(Usage { action, times: 0, cooldown: 0 })
    }
}
