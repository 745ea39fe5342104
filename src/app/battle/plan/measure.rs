//! The ruler and the area templates, which use the rules' own shapes and sight.

use crate::{
    battle::Battle,
    board::{Hex, away_from, distance, in_cone, in_line},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    Ruler,
    Burst,
    Line,
    Cone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measure {
    pub template: Template,
    pub metres: u32,
    from: Option<Hex>,
    to: Option<Hex>,
}

impl Measure {
    pub fn new(template: Template, metres: u32) -> Self {
        Self { template, metres, from: None, to: None }
    }

    /// The first click fixes the start and the second the end. A Burst has only a centre.
    pub fn click(&mut self, hex: Hex) {
        (self.from, self.to) = match (self.from, self.to) {
            (Some(from), None) if self.template != Template::Burst => (Some(from), Some(hex)),
            _ => (Some(hex), None),
        };
    }

    /// With the pointer's hex for whatever isn't fixed.
    pub fn ends(self, hovered: Option<Hex>) -> Option<(Hex, Hex)> {
        let from = self.from.or(hovered)?;
        Some((
            from,
            self.to.or(hovered).filter(|_| self.template != Template::Burst).unwrap_or(from),
        ))
    }

    pub fn covered(self, battle: &Battle, (from, to): (Hex, Hex)) -> Vec<Hex> {
        let board = battle.board();
        let size = battle.rules().hexes(self.metres);
        let way = away_from(from, to);
        let is_inside = |&hex: &Hex| match self.template {
            Template::Ruler => false,
            Template::Burst => true,
            Template::Line => way.is_some_and(|way| in_line(from, way, size, hex)),
            Template::Cone => way.is_some_and(|way| in_cone(from, way, size, hex)),
        };
        board.within(from, size).filter(is_inside).filter(|&hex| board.sees(from, hex)).collect()
    }

    pub fn reading(self, battle: &Battle, (from, to): (Hex, Hex)) -> String {
        let board = battle.board();
        let sight = match board.cover(from, to) {
            _ if !board.sees(from, to) => ", out of sight",
            Some(_) => ", in cover",
            None => "",
        };
        match self.template {
            Template::Ruler => format!("{} m{sight}", battle.rules().metres(distance(from, to))),
            shape => format!("{shape:?} {} m", self.metres),
        }
    }
}
