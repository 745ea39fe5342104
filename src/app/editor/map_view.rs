//! What the editor shows on the scene: the draft's units, its links, and what the tool would do.

use std::borrow::Cow;

use bevy_egui::egui::{Color32, Painter};

use super::{
    Editor,
    canvas::{Stroke, Tool, line},
    events::LANDING,
    forms::Focus,
};
use crate::{
    app::{
        scene::{Label, Labels, Likeness, Mark, Marks, Pose, Rank, Tableau},
        ui::{art::Art, theme},
    },
    board::Board,
    content::{Development, PartyId},
    projection::{Picture, Sight},
    scenario::{
        edit::{hex, position},
        format::{Position, Unit},
    },
    words,
};

/// The zoom from which there is room for names.
const NAMED: f32 = 18.0;

impl Editor {
    /// What one team knows, with the tool over it.
    pub(super) fn paint_picture(
        &self,
        painter: &Painter,
        picture: &Picture,
        hovered: Option<Position>,
    ) {
        let mut tableau = Tableau::of(&picture.view, |at| picture.sight(at));
        // The only events in a projection are the foretold ones.
        for development in picture.view.setup().happenings.iter().flat_map(|event| &event.then) {
            if let Development::At(hexes, _) = development {
                tableau.marks.add(hexes.iter().copied(), Mark::Hatched, LANDING);
            }
        }
        if let Some(at) = hovered {
            self.show_tool(&mut tableau, at, &self.review.setup.board);
        }
        tableau.paint(painter, self.viewport);
    }

    pub(super) fn paint_map(&self, painter: &Painter, board: &Board, hovered: Option<Position>) {
        let mut tableau = Tableau::of_map(&self.review.setup, board, |_| Sight::InView);
        for (place, unit) in self.draft.units() {
            let is_absent = unit.concealed || unit.arrives.is_some() || unit.group.is_some();
            tableau.figures.push(self.figure(place.party, unit, unit.at, is_absent, board));
            if self.trail.first() == Some(&Focus::Unit(place)) {
                tableau.marks.add([hex(unit.at)], Mark::Ring, Color32::WHITE);
            }
        }
        self.mark_places(&mut tableau.marks);
        self.mark_events(&mut tableau.marks);
        if let Some(at) = hovered {
            self.show_tool(&mut tableau, at, board);
        }
        tableau.paint(painter, self.viewport);
        for (prop, hexes) in &self.review.setup.links {
            for ends in hexes.iter().map(|linked| [*prop, *linked]) {
                let ends = ends.map(|at| self.viewport.hex_on_screen(at));
                painter.line_segment(ends, (2.0, theme::GOLD.gamma_multiply(0.6)));
            }
        }
        let mut labels = Labels::among(self.viewport, self.draft.units().map(|(_, it)| hex(it.at)));
        if self.viewport.zoom >= NAMED {
            self.label_units(&mut labels);
        }
        self.label_events(painter, &mut labels);
        labels.paint(painter);
    }

    /// It faces the middle of the map.
    fn figure(
        &self,
        party: usize,
        unit: &Unit,
        at: Position,
        is_faint: bool,
        board: &Board,
    ) -> (Cow<'static, Likeness>, Pose) {
        let sheet = [&self.draft, &self.campaign.library]
            .into_iter()
            .find_map(|source| source.look_up(|layer| &layer.sheets, &unit.sheet));
        let art =
            sheet.map_or(Art::Glyph("cross"), |sheet| Art::written_figure(&unit.sheet, sheet));
        let terrain = board.terrain(hex(at)).map(|id| &self.review.setup.content[id]);
        let is_raised = terrain.is_some_and(|terrain| terrain.situation > 0);
        let likeness = Likeness { is_faint, is_raised, ..Likeness::new(PartyId(party as u8), art) };
        let middle = crate::board::hex_at(board.columns() / 2, board.rows() / 2);
        (Cow::Owned(likeness), Pose::at(hex(at)).facing(middle))
    }

    fn mark_places(&self, marks: &mut Marks) {
        for zone in &self.review.setup.environment {
            marks.add(zone.centres.iter().copied(), Mark::Dashed, Color32::from_white_alpha(110));
        }
        if let Some(&Focus::Hex(at)) = self.trail.last() {
            marks.add([hex(at)], Mark::Ring, Color32::WHITE);
        }
    }

    fn label_units(&self, labels: &mut Labels) {
        for (index, (place, unit)) in self.draft.units().enumerate() {
            let placed = self.review.setup.placements.get(index);
            let name = placed.map_or(&unit.sheet, |placed| &placed.name);
            let state = unit
                .arrives
                .map(|round| format!("round {round}"))
                .or(unit.group.as_deref().map(|group| words::short(group, 12)))
                .or(unit.concealed.then(|| "concealed".to_owned()));
            let text = state.unwrap_or_else(|| words::short(name, 16));
            let colour = theme::side(PartyId(place.party as u8));
            let label = Label::new(self.viewport.room(hex(unit.at)), Rank::Name, text, colour);
            labels.add(label.or_just(words::short(name, 7)).below());
        }
    }

    /// What a click or a release on `at` would do.
    fn show_tool(&self, tableau: &mut Tableau<'_>, at: Position, board: &Board) {
        let held = self
            .canvas
            .held
            .and_then(|held| self.draft.units().find(|entry| entry.0 == held))
            .filter(|(_, unit)| unit.at != at);
        let ghost = match &self.canvas.tool {
            Tool::Place(sheet) => {
                Some((self.party_for(sheet), Unit { sheet: sheet.clone(), ..Unit::default() }))
            }
            _ => held.map(|(place, unit)| (place.party, unit.clone())),
        };
        match (&self.canvas.tool, ghost) {
            (_, Some((party, unit))) if self.draft.has_room(&self.plan, &unit, at) => {
                tableau.figures.push(self.figure(party, &unit, at, true, board));
            }
            (_, Some(_)) => tableau.marks.add([hex(at)], Mark::Hatched, theme::BAD),
            (Tool::Paint(_), _) => {
                let covered = match self.canvas.stroke {
                    Stroke::Wide => hex(at).range(1).map(position).collect(),
                    Stroke::Line => line(self.canvas.anchor.unwrap_or(at), at),
                    Stroke::Brush | Stroke::Fill => vec![at],
                };
                let covered = covered.into_iter().filter(|&at| self.plan.at(at).is_some());
                tableau.marks.add(covered.map(hex), Mark::Region, theme::GOLD);
            }
            _ => tableau.marks.add([hex(at)], Mark::Ring, Color32::from_white_alpha(130)),
        }
    }
}
