//! Plans turned to any angle, held against the engine's own sight and paths.

use std::f32::consts::TAU;

use proptest::prelude::*;

use super::*;
use crate::board::Field;

const SIDE: f32 = 20.0;

/// Walls and doors in squares, round the middle of a map, before they are turned.
#[derive(Default)]
struct Plan {
    walls: Vec<Segment>,
    doors: Vec<Door>,
}

impl Plan {
    fn line(mut self, points: &[(f32, f32)]) -> Self {
        self.walls.extend(points.windows(2).map(|pair| [pair[0], pair[1]].map(Vec2::from)));
        self
    }

    fn door(mut self, from: (f32, f32), to: (f32, f32)) -> Self {
        self.doors.push(Door { ends: [from.into(), to.into()], is_closed: true });
        self
    }

    /// A room to each side, with a corridor of this `width` between them.
    fn two_rooms(width: f32) -> Self {
        let half = width / 2.0;
        let side = |up: f32| {
            let points = [(-7.0, 0.0), (-7.0, 2.0), (-3.0, 2.0), (-3.0, half)];
            let mirrored = points.iter().rev().map(|&(x, y)| (-x, y));
            points.into_iter().chain(mirrored).map(|(x, y)| (x, y * up)).collect::<Vec<_>>()
        };
        Self::default().line(&side(1.0)).line(&side(-1.0))
    }

    fn on_hexes(&self, pose: Pose) -> Map {
        let floor = Floor::new(Vec2::splat(SIDE), pose.scale);
        let turned = |ends: Segment| ends.map(|end| pose.place(end));
        let walls: Vec<_> = self.walls.iter().copied().map(turned).collect();
        let doors = self.doors.iter().map(|&door| Door { ends: turned(door.ends), ..door });
        let laid = lay_out(&floor, &walls, &doors.collect::<Vec<_>>());
        Map { floor, pose, laid }
    }
}

#[derive(Clone, Copy, Debug)]
struct Pose {
    angle: f32,
    shift: (f32, f32),
    /// Hexes for each square.
    scale: f32,
}

impl Pose {
    fn place(self, point: Vec2) -> Vec2 {
        Vec2::from_angle(self.angle).rotate(point) + Vec2::from(self.shift) + SIDE / 2.0
    }
}

/// Half of them are square to the map, as most real walls are.
fn poses(scales: std::ops::Range<f32>) -> impl Strategy<Value = Pose> {
    let angles =
        prop_oneof![0.0..TAU, (0..4_u8).prop_map(|quarter| f32::from(quarter) * TAU / 4.0)];
    (angles, (-1.0..1.0_f32, -1.0..1.0_f32), scales).prop_map(|(angle, shift, scale)| Pose {
        angle,
        shift,
        scale,
    })
}

struct Map {
    floor: Floor,
    pose: Pose,
    laid: Laid,
}

impl Map {
    /// With each door as `door`, which is `.` or `#`.
    fn board(&self, door: &str) -> Board {
        let rows = self.laid.symbols.iter().map(|row| String::from_iter(row).replace('D', door));
        Board::sketch(&rows.collect::<Vec<_>>().iter().map(String::as_str).collect::<Vec<_>>())
    }

    /// The open hex that is nearest to a point of the plan.
    fn hex(&self, point: (f32, f32)) -> Hex {
        let board = self.board("#");
        let point = self.floor.point(self.pose.place(point.into()));
        let open = board.hexes().filter(|&hex| board.ground(hex).cost.is_some());
        let gap = |hex: &Hex| middle_of(*hex).distance(point);
        let nearest = open.min_by(|one, other| gap(one).total_cmp(&gap(other))).unwrap();
        assert!(gap(&nearest) < 1.2, "the room at {point} is gone\n{self}");
        nearest
    }

    fn walks_from(&self, point: (f32, f32), door: &str) -> Field {
        let board = self.board(door);
        let enter = |hex| board.ground(hex).cost.map(|_| Field::STEP);
        Field::explore(&board, self.hex(point), Field::ANY_WAY, enter, |_, _| true)
    }

    fn joins(&self, from: (f32, f32), to: (f32, f32), door: &str) -> bool {
        self.walks_from(from, door).weight(self.hex(to)).is_some()
    }

    /// Whether nobody who starts at one point can ever meet or see somebody from the other.
    fn parts(&self, one: (f32, f32), other: (f32, f32), door: &str) -> bool {
        let board = self.board(door);
        let [near, far] = [one, other].map(|point| self.walks_from(point, door));
        near.hexes().all(|from| far.hexes().all(|to| from != to && !board.sees(from, to)))
    }
}

impl std::fmt::Display for Map {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.laid.symbols.iter().enumerate().try_for_each(|(index, row)| {
            let spaced: String = row.iter().flat_map(|&symbol| [symbol, ' ']).collect();
            writeln!(f, "{}{spaced}", " ".repeat(index % 2))
        })
    }
}

const LEFT: (f32, f32) = (-5.0, 0.0);
const RIGHT: (f32, f32) = (5.0, 0.0);
const OUTSIDE: (f32, f32) = (0.0, 6.0);

proptest! {
    #![proptest_config(crate::testing::seeded(48))]

    #[test]
    fn a_wall_at_any_angle_stops_sight_and_steps_and_is_thin(pose in poses(0.5..1.6)) {
        // Its halves don't quite meet, as when they are drawn by hand.
        let plan = Plan::default().line(&[(0.0, -20.0), (0.0, -0.02)]).line(&[(0.0, 0.02), (0.0, 20.0)]);
        let map = plan.on_hexes(pose);
        prop_assert!(map.parts(LEFT, RIGHT, "#"), "\n{map}");
        let board = map.board("#");
        let [near, far] = [Vec2::ZERO, Vec2::Y].map(|end| map.floor.point(pose.place(end)));
        let off_wall = |hex| (far - near).normalize().perp_dot(middle_of(hex) - near);
        let left = map.walks_from(LEFT, "#");
        for hex in board.hexes() {
            match board.ground(hex).cost {
                Some(_) => prop_assert_eq!(left.weight(hex).is_some(), off_wall(hex) > 0.0, "\n{}", map),
                None => prop_assert!(off_wall(hex).abs() < 1.5, "\n{map}"),
            }
        }
    }

    #[test]
    fn a_corridor_narrower_than_a_hex_survives(pose in poses(1.0..2.0), width in 0.5..1.2_f32) {
        let map = Plan::two_rooms(width).on_hexes(pose);
        prop_assert!(map.joins(LEFT, RIGHT, "#") && map.laid.cut_off.is_empty(), "\n{map}");
        prop_assert!(map.parts(LEFT, OUTSIDE, "#"), "\n{map}");
    }

    #[test]
    fn a_door_parts_two_rooms_until_it_opens(
        pose in poses(1.0..2.0),
        width in 0.6..2.0_f32,
        x in prop_oneof![Just(-3.0), -3.0..3.0_f32],
        is_wall_uncut: bool,
    ) {
        let ends = [(x, -width / 2.0), (x, width / 2.0)];
        let plan = Plan::two_rooms(width).door(ends[0], ends[1]);
        let map = plan.line(if is_wall_uncut { &ends } else { &[] }).on_hexes(pose);
        prop_assert!(map.parts(LEFT, RIGHT, "#"), "\n{map}");
        prop_assert!(map.joins(LEFT, RIGHT, "."), "\n{map}");
        prop_assert!(map.parts(LEFT, OUTSIDE, "."), "\n{map}");
    }

    #[test]
    fn a_narrow_way_round_a_door_survives_beside_it(pose in poses(1.0..2.0)) {
        let plan = Plan::default().line(&[(0.0, -20.0), (0.0, -2.0)]).door((0.0, -2.0), (0.0, -1.0));
        let plan = plan.line(&[(0.0, -1.0), (0.0, 1.5)]).line(&[(0.0, 2.1), (0.0, 20.0)]);
        let map = plan.on_hexes(pose);
        prop_assert!(map.joins(LEFT, RIGHT, "#") && map.laid.symbols.concat().contains(&'D'), "\n{map}");
    }

    /// Each wall between sixteen rooms is whole, or has a gap or a door.
    #[test]
    fn rooms_are_joined_just_as_they_were(
        pose in poses(1.0..2.0),
        openings in prop::collection::vec((0..4_u8, 0.2..1.8_f32), 24),
    ) {
        let mut plan = Plan::default().line(&[(-6., -6.), (6., -6.), (6., 6.), (-6., 6.), (-6., -6.)]);
        let middle = |room: usize| ((room % 4) as f32 * 3.0 - 4.5, (room / 4) as f32 * 3.0 - 4.5);
        let pairs = (0..16).flat_map(|room| [(room, room + 1), (room, room + 4)]);
        let pairs = pairs.filter(|&(room, next)| next < 16 && (next == room + 4 || next % 4 > 0));
        // Each room's group, with the doors shut and open.
        let mut groups = [[0; 16]; 2].map(|_| Vec::from_iter(0..16));
        for ((room, next), (kind, start)) in pairs.zip(openings) {
            let (x, y) = middle(room);
            let at = |along: f32| match next == room + 1 {
                true => (x + 1.5, y - 1.5 + along),
                false => (x - 1.5 + along, y + 1.5),
            };
            plan = plan.line(&[at(0.0), at(start)]).line(&[at(start + 1.0), at(3.0)]);
            let joined = match kind {
                0 => &mut groups[..],
                1 => {
                    plan = plan.door(at(start), at(start + 1.0));
                    &mut groups[1..]
                }
                _ => {
                    plan = plan.line(&[at(start), at(start + 1.0)]);
                    &mut groups[..0]
                }
            };
            for group in joined {
                let (old, new) = (group[room], group[next]);
                group.iter_mut().filter(|own| **own == old).for_each(|own| *own = new);
            }
        }
        let map = plan.on_hexes(pose);
        let hexes: Vec<_> = (0..16).map(|room| map.hex(middle(room))).collect();
        for (group, door) in groups.iter().zip(["#", "."]) {
            for room in 0..16 {
                let walks = map.walks_from(middle(room), door);
                let reached: Vec<_> = hexes.iter().map(|&hex| walks.weight(hex).is_some()).collect();
                let wanted: Vec<_> = group.iter().map(|&other| other == group[room]).collect();
                prop_assert_eq!(reached, wanted, "from {} with doors as {}\n{}", room, door, map);
            }
        }
    }
}

const SQUARE_ON: Pose = Pose { angle: 0.0, shift: (0.0, 0.0), scale: 1.5 };

#[test]
fn a_pillar_is_solid_and_a_wide_gate_has_several_hexes() {
    let pillar = [(3.0, 3.0), (4.0, 3.0), (4.0, 4.0), (3.0, 4.0), (3.0, 3.0)];
    let map = Plan::default().line(&pillar).door((-2.0, -5.0), (2.0, -5.0)).on_hexes(SQUARE_ON);
    let count = |symbol| map.laid.symbols.concat().iter().filter(|&&it| it == symbol).count();
    assert_eq!(map.walks_from(LEFT, "#").hexes().count(), count('.'), "\n{map}");
    assert!(!map.board("#").sees(map.hex((1.5, 3.5)), map.hex((5.5, 3.5))), "\n{map}");
    assert!((5..=7).contains(&count('D')), "\n{map}");
}

#[test]
fn a_way_that_cannot_fit_is_reported_and_does_not_leak() {
    // At the small scale, each bend of this winding way is under a hex from the next.
    let mut plan = Plan::default();
    for (x, up) in [(-2.0, -1.0), (-1.0, 1.0), (0.0, -1.0), (1.0, 1.0), (2.0, -1.0)] {
        plan = plan.line(&[(x, 20.0 * up), (x, -6.0 * up)]);
    }
    let [small, large] = [0.6, 3.0].map(|scale| plan.on_hexes(Pose { scale, ..SQUARE_ON }));
    assert!(large.joins(LEFT, RIGHT, "#") && large.laid.cut_off.is_empty(), "\n{large}");
    assert!(small.parts(LEFT, RIGHT, "#") && !small.laid.cut_off.is_empty(), "\n{small}");
}
