//! A bare field on which likenesses of units meet, so that the resolver can show what each does to
//! the other. Their HP are so many that no blow downs them.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{ActiveStatus, Battle, Concord, Habit, Stage, Unit};
use crate::{
    board::{Board, Cover, Ground, Hex, TerrainId, hex_at},
    content::{
        ActionId, Bend, DamageKinds, Flux, GearId, Party, PartyId, Rules, Setup, SheetId, StatusId,
        TeamId, Terrain, TriggerId, UnitId,
    },
};

/// All of a unit that its dealings with another can depend on, but for where it stands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Likeness {
    pub sheet: SheetId,
    pub hp: u32,
    pub worn: Option<Vec<GearId>>,
    /// Those that don't come with its sheet, its phase or its gear, each with its stacks.
    pub statuses: SmallVec<[(StatusId, u16); 2]>,
    pub took: DamageKinds,
    /// Those that are used up.
    pub spent_triggers: Vec<TriggerId>,
    pub can_react: bool,
    /// What bends its Focus where it stands.
    pub bends: Vec<Bend>,
}

/// How two likenesses meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meeting {
    /// In hexes, from 1 to [`Practice::WIDEST_GAP`].
    pub gap: u8,
    pub are_allies: bool,
    /// How many allies of the first stand beside the second.
    pub company: u8,
    /// The first has its statuses from the second.
    pub faces_giver: bool,
}

impl Meeting {
    pub const FACE_TO_FACE: Self =
        Self { gap: 1, are_allies: false, company: 0, faces_giver: false };
}

#[derive(Clone, Debug)]
pub struct Practice {
    empty: Battle,
    /// By sheet, how many HP here stand for one.
    scales: Vec<u32>,
}

/// `setup` with two empty parties on level ground, where nothing gives cover or can be pushed into.
pub(super) fn bare_setup(setup: &Setup, columns: usize, rows: usize) -> Setup {
    let mut content = setup.content.clone();
    let ground = Ground { cost: Some(1), blocks_sight: false, cover: Cover::None };
    content.terrain.push(Terrain {
        name: String::new(),
        look: content.terrain[0].look,
        ground,
        fall: false,
        damage: None,
        ends: Vec::new(),
        inflicts: None,
        reacts: Vec::new(),
        chains: false,
        conducts: Vec::new(),
        spreads: None,
        fades: None,
        is_prop: false,
        situation: 0,
        breakable: None,
    });
    let level = (TerrainId(content.terrain.len() as u16 - 1), ground);
    let party = |team| Party { team: TeamId(team), ambushed: false, ..setup.parties[0].clone() };
    Setup {
        name: String::new(),
        briefing: String::new(),
        notes: String::new(),
        theme: setup.theme,
        picture: None,
        rules: Rules { fog: false, ..setup.rules.clone() },
        content,
        board: Arc::new(Board::new(columns, vec![level; columns * rows])),
        parties: vec![party(0), party(1)],
        placements: Vec::new(),
        objectives: Vec::new(),
        environment: Vec::new(),
        links: Vec::new(),
        happenings: Vec::new(),
        groups: Vec::new(),
    }
}

impl Practice {
    pub const FIRST: UnitId = UnitId(0);
    pub const SECOND: UnitId = UnitId(1);
    pub const WIDEST_GAP: u8 = 8;
    const MARGIN: i32 = 2;
    const HP: u32 = 1_000_000_000;

    pub fn new(setup: &Setup) -> Self {
        let columns = usize::from(Self::WIDEST_GAP) + 2 * Self::MARGIN as usize;
        let mut setup = bare_setup(setup, columns, 3);
        let sheets = &mut setup.content.sheets;
        let scales: Vec<_> = sheets.iter().map(|sheet| Self::HP / sheet.hp.max(1)).collect();
        sheets.iter_mut().zip(&scales).for_each(|(sheet, scale)| sheet.hp *= scale);
        let empty = Battle { stage: Stage::BetweenTurns, ..Battle::new(Arc::new(setup)) };
        Self { empty, scales }
    }

    /// For its rules and content.
    pub fn field(&self) -> &Battle {
        &self.empty
    }

    /// The most HP that `sheet` has in the real battle.
    pub fn true_hp(&self, sheet: SheetId) -> u32 {
        self.empty.content()[sheet].hp / self.scales[usize::from(sheet.0)]
    }

    fn unit(&self, id: UnitId, likeness: &Likeness, party: u8, hex: Hex) -> Unit {
        // A GM may have given a unit more HP than its sheet has.
        let hp = likeness.hp.min(self.true_hp(likeness.sheet))
            * self.scales[usize::from(likeness.sheet.0)];
        let active = |&(status, stacks): &(StatusId, u16)| ActiveStatus {
            status,
            turns: 1,
            fresh: false,
            giver: None,
            extra_stacks: stacks - 1,
        };
        let spent = |&trigger: &TriggerId| Habit { trigger, times: u16::MAX, answer: None };
        let pays_with_dice = likeness.can_react && self.empty.content()[likeness.sheet].is_hero();
        Unit {
            worn: likeness.worn.clone(),
            statuses: likeness.statuses.iter().map(active).collect(),
            took: likeness.took,
            habits: likeness.spent_triggers.iter().map(spent).collect(),
            reactions_spent: if likeness.can_react { 0 } else { u16::MAX },
            flux: Flux::ALL.into_iter().filter(|_| pays_with_dice).collect(),
            ..Unit::new(id, likeness.sheet, PartyId(party), hex, hp)
        }
    }

    pub fn alone(&self, likeness: &Likeness) -> Battle {
        self.battle(vec![self.unit(Self::FIRST, likeness, 0, hex_at(Self::MARGIN, 1))])
    }

    /// The second holds a Concord, so that it shows what would break one.
    pub fn meet(&self, first: &Likeness, second: &Likeness, meeting: Meeting) -> Battle {
        let at = hex_at(Self::MARGIN + i32::from(meeting.gap), 1);
        let mut units = vec![
            self.unit(Self::FIRST, first, 0, hex_at(Self::MARGIN, 1)),
            self.unit(Self::SECOND, second, u8::from(!meeting.are_allies), at),
        ];
        let giver = meeting.faces_giver.then_some(Self::SECOND);
        units[0].statuses.iter_mut().for_each(|active| active.giver = giver);
        let any_recipe = Concord { action: ActionId(u16::MAX), steps: 1, is_fresh: false };
        units[1].concord = Some(any_recipe);
        let beside = at.all_neighbors().into_iter().filter(|hex| hex.y != at.y);
        for (id, hex) in (2..).zip(beside.take(meeting.company.into())) {
            let ally = Likeness { can_react: false, ..first.clone() };
            units.push(self.unit(UnitId(id), &ally, 0, hex));
        }
        self.battle(units)
    }

    fn battle(&self, units: Vec<Unit>) -> Battle {
        let mut battle = Battle { units, ..self.empty.clone() };
        battle.derive_profiles();
        battle
    }
}
