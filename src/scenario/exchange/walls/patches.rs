//! The pieces that walls cut each hex into, and which of them are a step apart.

use smallvec::SmallVec;

use super::{
    hex_under, middle_of,
    raster::{Cell, Raster},
};
use crate::board::{Board, Hex, distance};

const NO_PATCH: u32 = u32::MAX;

/// Cells of one hex that hang together, and are all floor or all one doorway.
pub struct Patch {
    pub hex: Hex,
    /// The hex's index on the board.
    pub place: usize,
    pub door: Option<usize>,
    /// How much of its hex it fills.
    pub share: f32,
    /// The patches that share a border with it.
    pub touching: SmallVec<[usize; 8]>,
    /// The patches of the hexes round it that may be open along with it.
    pub links: SmallVec<[usize; 8]>,
}

pub struct Patches {
    pub all: Vec<Patch>,
    /// For each hex, the patch that holds its middle.
    pub central: Vec<Option<usize>>,
}

impl Patches {
    pub fn new(board: &Board, raster: &Raster) -> Self {
        let hexes: Vec<_> = board.hexes().collect();
        let place_of = |index| board.index(hex_under(raster.middle_of(index)));
        let places: Vec<_> = (0..raster.cells.len()).map(place_of).collect();
        let mut cells_a_hex = vec![0_u16; hexes.len()];
        places.iter().flatten().for_each(|&place| cells_a_hex[place] += 1);

        let mut all = Vec::<Patch>::new();
        let mut owners = vec![NO_PATCH; raster.cells.len()];
        let mut waiting = Vec::new();
        for (start, &kind) in raster.cells.iter().enumerate() {
            let Some(place) = places[start].filter(|_| owners[start] == NO_PATCH) else { continue };
            let door = match kind {
                Cell::Wall => continue,
                Cell::Floor => None,
                Cell::Doorway(door) => Some(usize::from(door)),
            };
            let id = all.len();
            let mut touching = SmallVec::new();
            let mut cells = 0.0;
            owners[start] = id as u32;
            waiting.push(start);
            while let Some(index) = waiting.pop() {
                cells += 1.0;
                for next in raster.beside(index) {
                    let owner = owners[next] as usize;
                    if owners[next] == NO_PATCH {
                        if places[next] == Some(place) && raster.cells[next] == kind {
                            owners[next] = id as u32;
                            waiting.push(next);
                        }
                    } else if owner != id && !touching.contains(&owner) {
                        touching.push(owner);
                        all[owner].touching.push(id);
                    }
                }
            }
            let share = cells / f32::from(cells_a_hex[place]);
            all.push(Patch {
                hex: hexes[place],
                place,
                door,
                share,
                touching,
                links: SmallVec::new(),
            });
        }
        let owner = |&hex| owners[raster.index_under(middle_of(hex))];
        let central = hexes.iter().map(owner).map(|id| (id != NO_PATCH).then_some(id as usize));
        let mut patches = Self { all, central: central.collect() };
        (0..patches.all.len()).for_each(|id| patches.link(id));
        patches
    }

    /// Floor is linked to floor round one corner at most, and never through a doorway. A doorway
    /// has slivers of floor on both sides in its own hex, so its links reach one patch further.
    fn link(&mut self, id: usize) {
        let Patch { hex, door, .. } = self.all[id];
        let mut found: SmallVec<[usize; 32]> = SmallVec::from_slice(&[id]);
        let mut done = 0;
        for _ in 0..if door.is_some() { 3 } else { 2 } {
            for index in std::mem::replace(&mut done, found.len())..found.len() {
                let through = &self.all[found[index]];
                if through.door.is_some() && through.door != door {
                    continue;
                }
                for &next in &through.touching {
                    if !found.contains(&next) {
                        found.push(next);
                    }
                }
            }
        }
        for other in found {
            if distance(hex, self.all[other].hex) == 1 && !self.are_linked(id, other) {
                self.all[id].links.push(other);
                self.all[other].links.push(id);
            }
        }
    }

    pub fn are_linked(&self, one: usize, other: usize) -> bool {
        self.all[one].links.contains(&other)
    }

    /// Whether both can be open.
    pub fn agree(&self, one: usize, other: usize) -> bool {
        distance(self.all[one].hex, self.all[other].hex) > 1 || self.are_linked(one, other)
    }

    /// The patches that `counts`, in groups that hang together by `ways`.
    pub fn groups(
        &self,
        counts: impl Fn(usize) -> bool,
        ways: impl Fn(&Patch) -> &[usize],
    ) -> Vec<Vec<usize>> {
        let mut is_met = vec![false; self.all.len()];
        let mut meets = |id: usize| counts(id) && !std::mem::replace(&mut is_met[id], true);
        let mut groups = Vec::new();
        for start in 0..self.all.len() {
            let mut group = Vec::from_iter(meets(start).then_some(start));
            let mut done = 0;
            while let Some(&id) = group.get(done) {
                group.extend(ways(&self.all[id]).iter().filter(|&&next| meets(next)));
                done += 1;
            }
            groups.extend((done > 0).then_some(group));
        }
        groups
    }
}
