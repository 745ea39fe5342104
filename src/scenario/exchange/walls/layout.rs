//! Choosing the patch that each hex stands for. Open patches always agree, so nothing leaks.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
};

use super::{
    Segment, middle_of,
    patches::Patches,
    raster::{Raster, share_along},
};
use crate::board::{Board, Hex};

/// Fewer hexes than this, with no way to them, are a nook and no room.
const LEAST_ROOM: usize = 3;
/// A passage needs no hexes of its own if the way round is at most twice as long and this much more.
const DETOUR: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Doors {
    Shut,
    Open,
}

pub struct Layout<'a> {
    board: &'a Board,
    patches: &'a Patches,
    /// For each hex, its patch, or `None` for a wall.
    open: Vec<Option<usize>>,
    /// The hexes that a door or a passage needs, which never change again.
    is_pinned: Vec<bool>,
}

/// The cheapest way to a patch from any open one.
#[derive(Clone, Copy)]
struct Reached {
    cost: u32,
    from: Option<usize>,
    source: usize,
}

impl<'a> Layout<'a> {
    pub fn new(board: &'a Board, patches: &'a Patches) -> Self {
        let hexes = patches.central.len();
        Self { board, patches, open: vec![None; hexes], is_pinned: vec![false; hexes] }
    }

    pub fn open(&self) -> &[Option<usize>] {
        &self.open
    }

    fn is_open(&self, id: usize) -> bool {
        self.open[self.patches.all[id].place] == Some(id)
    }

    fn is_passable(&self, id: usize, doors: Doors) -> bool {
        doors == Doors::Open || self.patches.all[id].door.is_none()
    }

    /// The open patches of the hexes round that of `id`.
    fn open_round(&self, id: usize) -> impl Iterator<Item = usize> {
        let round = self.patches.all[id].hex.all_neighbors().into_iter();
        round.filter_map(|hex| self.open[self.board.index(hex)?])
    }

    /// The open patches that would have to close for `id` to open.
    fn rivals(&self, id: usize) -> impl Iterator<Item = usize> {
        let own = self.open[self.patches.all[id].place].filter(|&other| other != id);
        self.open_round(id).filter(move |&other| !self.patches.are_linked(id, other)).chain(own)
    }

    fn may_pin(&self, id: usize) -> bool {
        self.rivals(id).all(|rival| !self.is_pinned[self.patches.all[rival].place])
    }

    fn pin(&mut self, id: usize) {
        for rival in self.rivals(id).collect::<Vec<_>>() {
            self.open[self.patches.all[rival].place] = None;
        }
        let place = self.patches.all[id].place;
        self.open[place] = Some(id);
        self.is_pinned[place] = true;
    }

    /// Of two hexes with a wall between their middles, the one that has more of it becomes the wall.
    pub fn open_the_floor(&mut self, raster: &Raster) {
        let all = &self.patches.all;
        let mut central: Vec<_> = self.patches.central.iter().flatten().copied().collect();
        central.retain(|&id| all[id].door.is_none());
        // Shares that are nearly equal count as equal, so that a straight wall keeps to one side.
        central.sort_by_key(|&id| Reverse((all[id].share * 8.0) as u8));
        for id in central {
            let is_clear =
                |other: usize| raster.is_clear(middle_of(all[id].hex), middle_of(all[other].hex));
            if self.rivals(id).next().is_none() && self.open_round(id).all(is_clear) {
                self.open[all[id].place] = Some(id);
            }
        }
    }

    /// Gives each door the hex that is nearest to its middle, and each closet behind one a hex.
    pub fn hang_doors(&mut self, doorways: &[Segment]) {
        const LARGEST_CLOSET: f32 = 6.0;
        const SMALLEST_CLOSET: f32 = 0.6;
        let patches = self.patches;
        let all = &patches.all;
        let off_middle = |id: usize, door: usize| {
            let [from, to] = doorways[door];
            middle_of(all[id].hex).distance(from.midpoint(to)) - all[id].share
        };
        let mut choices: Vec<_> =
            (0..all.len()).filter_map(|id| Some((id, all[id].door?))).collect();
        choices.sort_by(|one, other| {
            off_middle(one.0, one.1).total_cmp(&off_middle(other.0, other.1))
        });
        let mut is_hung = vec![false; doorways.len()];
        for (id, door) in choices {
            if !is_hung[door] && !all[id].links.is_empty() && self.may_pin(id) {
                self.pin(id);
                is_hung[door] = true;
            }
        }

        for mut room in patches.groups(|id| all[id].door.is_none(), |patch| &patch.touching) {
            let area: f32 = room.iter().map(|&id| all[id].share).sum();
            let has_door = |&id: &usize| all[id].touching.iter().any(|&it| all[it].door.is_some());
            if (SMALLEST_CLOSET..LARGEST_CLOSET).contains(&area) && room.iter().any(has_door) {
                room.sort_by(|&one, &other| all[other].share.total_cmp(&all[one].share));
                room.into_iter()
                    .find(|&id| self.may_pin(id))
                    .into_iter()
                    .for_each(|id| self.pin(id));
            }
        }
    }

    /// Making room for one passage may close another, so it goes on until there is none to make.
    /// Each pins a hex, so that ends.
    pub fn join_rooms(&mut self) {
        while self.make_passages(Doors::Shut) | self.make_passages(Doors::Open) {}
    }

    /// Returns whether it made any.
    fn make_passages(&mut self, doors: Doors) -> bool {
        let reached = self.spread(doors);
        let all = &self.patches.all;
        let mut meetings = Vec::new();
        for (one, near) in reached.iter().enumerate().filter_map(|(id, it)| Some((id, (*it)?))) {
            for &other in all[one].links.iter().filter(|&&other| other > one) {
                let far = reached[other].filter(|far| far.source != near.source);
                let cost = far.map(|far| near.cost + far.cost).filter(|&cost| cost > 0);
                meetings.extend(cost.map(|cost| (cost, one, other)));
            }
        }
        meetings.sort_unstable();

        let mut has_made = false;
        for (_, one, other) in meetings {
            let mut way: Vec<_> = way_back(&reached, one).collect();
            way.reverse();
            way.extend(way_back(&reached, other));
            if self.is_needed(&way, doors) && self.has_room_for(&way) {
                way.into_iter().for_each(|id| self.pin(id));
                has_made = true;
            }
        }
        has_made
    }

    /// From every open patch at once, through those that could be opened.
    fn spread(&self, doors: Doors) -> Vec<Option<Reached>> {
        /// A way can come round to touch itself after this many patches at most.
        const TURN: usize = 6;
        let all = &self.patches.all;
        let mut reached = vec![None; all.len()];
        let mut waiting = BinaryHeap::new();
        for &id in self.open.iter().flatten().filter(|&&id| self.is_passable(id, doors)) {
            reached[id] = Some(Reached { cost: 0, from: None, source: id });
            waiting.push(Reverse((0, id)));
        }
        // The cost is for entering a patch, so the first way to one is the cheapest.
        while let Some(Reverse((spent, id))) = waiting.pop() {
            for &next in &all[id].links {
                let is_free = reached[next].is_none() && self.is_passable(next, doors);
                let agrees = |earlier| self.patches.agree(earlier, next);
                if is_free && self.may_pin(next) && way_back(&reached, id).take(TURN).all(agrees) {
                    let squeeze = (4.0 * (1.0 - all[next].share)) as u32;
                    let cost = spent + 4 + squeeze + 3 * self.rivals(next).count() as u32;
                    let source = reached[id].map_or(id, |earlier: Reached| earlier.source);
                    reached[next] = Some(Reached { cost, from: Some(id), source });
                    waiting.push(Reverse((cost, next)));
                }
            }
        }
        reached
    }

    /// Whether the ends of `way` are open, with no short walk between them.
    fn is_needed(&self, way: &[usize], doors: Doors) -> bool {
        let &[start, .., goal] = way else { return false };
        if !self.is_open(start) || !self.is_open(goal) {
            return false;
        }
        // A door has to lead somewhere itself, even beside another.
        let is_at_door = [start, goal].iter().any(|&end| self.patches.all[end].door.is_some());
        let steps = 2 * (way.len() - 1) + if is_at_door { 0 } else { DETOUR };
        let mut met = HashSet::from([start]);
        let mut edge = vec![start];
        for _ in 0..steps {
            let round = edge.iter().flat_map(|&id| self.open_round(id));
            edge = round.filter(|&id| self.is_passable(id, doors) && met.insert(id)).collect();
            if met.contains(&goal) {
                return false;
            }
        }
        true
    }

    fn has_room_for(&self, way: &[usize]) -> bool {
        way.iter().enumerate().all(|(index, &id)| {
            self.may_pin(id) && way[..index].iter().all(|&other| self.patches.agree(id, other))
        })
    }

    /// A door that is two hexes wide or more gets all the hexes along it.
    pub fn widen_doors(&mut self, doorways: &[Segment]) {
        let patches = self.patches;
        for (id, patch) in patches.all.iter().enumerate() {
            let Some(ends) = patch.door.map(|door| doorways[door]) else { continue };
            let is_along = (0.0..=1.0).contains(&share_along(ends, middle_of(patch.hex)));
            if ends[0].distance(ends[1]) >= 1.99 && is_along && self.rivals(id).next().is_none() {
                self.open[patch.place] = Some(id);
            }
        }
    }

    /// The open patches, in groups that can be walked through.
    fn rooms(&self, doors: Doors) -> Vec<Vec<usize>> {
        let counts = |id| self.is_open(id) && self.is_passable(id, doors);
        self.patches.groups(counts, |patch| &patch.links)
    }

    /// Such as the inside of a pillar.
    pub fn fill_nooks(&mut self) {
        let all = &self.patches.all;
        let least = LEAST_ROOM.min(self.open.len());
        for nook in self.rooms(Doors::Open).into_iter().filter(|room| room.len() < least) {
            nook.into_iter().for_each(|id| self.open[all[id].place] = None);
        }
    }

    /// A hex of each room that has lost its way to a larger one.
    pub fn cut_off(&self) -> Vec<Hex> {
        let all = &self.patches.all;
        let mut lost = Vec::new();
        for doors in [Doors::Shut, Doors::Open] {
            let areas = self.patches.groups(|id| self.is_passable(id, doors), |it| &it.touching);
            let mut area_of = vec![0; all.len()];
            for (number, area) in areas.iter().enumerate() {
                area.iter().for_each(|&id| area_of[id] = number);
            }
            let mut rooms = self.rooms(doors);
            rooms.retain(|room| room.len() >= LEAST_ROOM);
            rooms.sort_by_key(|room| Reverse(room.len()));
            let mut has_room = vec![false; areas.len()];
            for first in rooms.into_iter().map(|room| room[0]) {
                let is_second = std::mem::replace(&mut has_room[area_of[first]], true);
                if is_second && !lost.contains(&all[first].hex) {
                    lost.push(all[first].hex);
                }
            }
        }
        lost
    }
}

/// From `id` to the open patch that it was reached from.
fn way_back(reached: &[Option<Reached>], id: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(id), |&id| reached[id]?.from)
}
