//! A map as it is drawn: for each hex, its look, what it does and how well it is known.

use bevy::prelude::Component;
use bevy_egui::egui::{Rect, vec2};

use super::centre_of;
use crate::{
    board::{Board, Cover, Hex, Place, hex_at},
    content::{Look, Setup, Terrain, Theme},
    projection::Sight,
};

/// How many hexes of scenery lie round the board.
const MARGIN: i32 = 9;

/// A rule of terrain that has a small sign on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Fall,
    Harm,
    Status,
    Height,
    Cover,
    Slow,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ground {
    pub look: Look,
    pub is_raised: bool,
    /// The two that matter most.
    pub signs: [Option<Sign>; 2],
    pub sight: Sight,
}

impl Ground {
    pub fn plain(look: Look) -> Self {
        Self { look, is_raised: look == Look::Ledge, signs: [None; 2], sight: Sight::InView }
    }

    /// The signs come from the rules, so they hold for anybody's terrain, whatever its look.
    pub fn of(terrain: &Terrain, sight: Sight) -> Self {
        let rules = [
            (Sign::Fall, terrain.fall),
            (Sign::Harm, terrain.damage.is_some()),
            (Sign::Status, terrain.inflicts.is_some() && terrain.damage.is_none()),
            (Sign::Height, terrain.situation > 0),
            (Sign::Cover, terrain.ground.cover != Cover::None),
            (Sign::Slow, terrain.ground.cost.is_some_and(|cost| cost > 1)),
        ];
        let mut signs = rules.into_iter().filter_map(|(sign, holds)| holds.then_some(sign));
        let plain = Self::plain(terrain.look.for_terrain(&terrain.name));
        Self {
            is_raised: plain.is_raised || terrain.situation > 0,
            signs: [signs.next(), signs.next()],
            sight,
            ..plain
        }
    }
}

/// The art of a look that is one thing standing on its hex.
pub fn standing_art(look: Look) -> Option<&'static str> {
    Some(match look {
        Look::LowWall => "low-wall",
        Look::Pillar => "pillar",
        Look::Barrel => "barrel",
        Look::OilBarrel => "oil-barrel",
        Look::Keg => "keg",
        Look::Crate => "crate",
        Look::Brazier => "brazier",
        Look::Door => "door",
        Look::OpenDoor => "open-door",
        Look::BarredDoor => "barred-door",
        Look::Barricade => "barricade",
        Look::Gate => "gate",
        Look::Lever => "lever",
        Look::PulledLever => "pulled-lever",
        Look::Ground
        | Look::Wall
        | Look::CrackedWall
        | Look::Trees
        | Look::Ledge
        | Look::Rubble
        | Look::Water
        | Look::Chasm
        | Look::Embers
        | Look::Flames
        | Look::Oil
        | Look::Planks
        | Look::RottenPlanks
        | Look::RopeBridge
        | Look::Trapdoor
        | Look::Void => return None,
    })
}

#[derive(Debug, PartialEq)]
pub struct Site {
    pub theme: Theme,
    columns: i32,
    /// In reading order.
    cells: Vec<Ground>,
}

impl Site {
    pub fn new(theme: Theme, columns: i32, cells: Vec<Ground>) -> Self {
        Self { theme, columns: columns.max(1), cells }
    }

    pub fn of(setup: &Setup, board: &Board, sight: impl Fn(Hex) -> Sight) -> Self {
        let kinds: Vec<_> =
            setup.content.terrain.iter().map(|kind| Ground::of(kind, Sight::InView)).collect();
        let cells = board.hexes().zip(board.kinds());
        let cells = cells.map(|(hex, id)| Ground { sight: sight(hex), ..kinds[usize::from(id.0)] });
        Self::new(setup.theme, board.columns(), cells.collect())
    }

    fn rows(&self) -> i32 {
        self.cells.len() as i32 / self.columns
    }

    fn cell(&self, column: i32, row: i32) -> Option<Ground> {
        let is_on_map = (0..self.columns).contains(&column) && (0..self.rows()).contains(&row);
        is_on_map.then(|| self.cells[(row * self.columns + column) as usize])
    }

    /// `None` off the board.
    pub fn at(&self, hex: Hex) -> Option<Ground> {
        let Place { column, row } = hex.into();
        self.cell(column, row).filter(|ground| ground.look != Look::Void)
    }

    /// What lies flat on `hex`. A prop that has a deck all round it stands on that deck.
    pub fn floor_at(&self, hex: Hex) -> Option<Look> {
        let look = self.at(hex)?.look;
        let is_deck = |near: &Hex| self.at(*near).is_some_and(|it| it.look.is_deck());
        let is_aboard = standing_art(look).is_some() && hex.ring(1).filter(is_deck).count() >= 4;
        Some(if is_aboard { Look::Planks } else { look })
    }

    /// The hex of the map that the scenery at `hex` carries on from. What runs off the map meanders.
    pub fn source_of(&self, hex: Hex) -> Option<Ground> {
        let Place { column, row } = hex.into();
        let within = |value: i32, count: i32| value.clamp(0, (count - 1).max(0));
        let meander = |past: i32| (1.25 * (0.55 * past as f32).sin()).round() as i32;
        self.cell(
            within(column + meander(row - within(row, self.rows())), self.columns),
            within(row + meander(column - within(column, self.columns)), self.rows()),
        )
    }

    /// How far `hex` lies off the map, in columns or rows.
    pub fn distance_to(&self, hex: Hex) -> i32 {
        let Place { column, row } = hex.into();
        (-column).max(column + 1 - self.columns).max(-row).max(row + 1 - self.rows()).max(0)
    }

    fn hexes_within(&self, margin: i32) -> impl Iterator<Item = Hex> {
        let columns = -margin..self.columns + margin;
        (-margin..self.rows() + margin)
            .flat_map(move |row| columns.clone().map(move |column| hex_at(column, row)))
    }

    /// The board, in reading order.
    pub fn grounds(&self) -> impl Iterator<Item = (Hex, Ground)> {
        let cells = self.hexes_within(0).zip(self.cells.iter().copied());
        cells.filter(|(_, ground)| ground.look != Look::Void)
    }

    /// The hexes that are scenery, and no part of the board.
    pub fn beyond(&self) -> impl Iterator<Item = Hex> {
        self.hexes_within(MARGIN).filter(|&hex| self.at(hex).is_none())
    }

    /// A box round the board's hexes, which reaches less than a hex past them.
    pub fn bounds(&self) -> Rect {
        let far = centre_of(hex_at(self.columns - 1, self.rows() - 1));
        Rect::from_two_pos(centre_of(Hex::ZERO), far).expand2(vec2(1.8, 1.0))
    }

    /// What the board and its scenery fill, with no gap.
    pub fn extent(&self) -> Rect {
        let far = hex_at(self.columns + MARGIN - 1, self.rows() + MARGIN - 1);
        Rect::from_two_pos(centre_of(hex_at(-MARGIN, -MARGIN)), centre_of(far))
            .shrink2(vec2(0.9, 0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crate_stands_on_the_deck_that_is_round_it_and_else_on_the_ground() {
        for (round_it, floor) in [(Look::Planks, Look::Planks), (Look::Ground, Look::Crate)] {
            let mut cells = vec![Ground::plain(round_it); 9];
            cells[4] = Ground::plain(Look::Crate);
            assert_eq!(Site::new(Theme::Shore, 3, cells).floor_at(hex_at(1, 1)), Some(floor));
        }
    }
}
