//! The map in the editor, and what the pointer does there.

use bevy_egui::egui::{
    Align2, CursorIcon, Key, Modifiers, PointerButton, Response, Sense, Ui, Vec2, WidgetInfo,
    WidgetType, vec2,
};

use super::{Editor, events::Pick, forms::Focus};
use crate::{
    app::{
        scene::steer,
        ui::{keys, theme, widgets},
    },
    scenario::{
        edit::{Brush, UnitRef, hex, position},
        format::{Objective, Placed, Position, Unit},
    },
};

/// For the terrain and the place that are pointed at.
const PLACE_WIDTH: f32 = 150.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stroke {
    #[default]
    Brush,
    Wide,
    Line,
    Fill,
}

/// A list of hexes in the draft, which clicks add to and take from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hexes {
    Zone(usize),
    Goal { party: usize, objective: usize },
    Links(Position),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Select,
    Paint(Brush),
    /// Places a unit of this sheet.
    Place(String),
    Pick(Hexes),
    Event(Pick),
}

#[derive(Default)]
pub struct Canvas {
    pub tool: Tool,
    pub stroke: Stroke,
    /// The party for new units. With none, heroes join the players and the rest their foes.
    pub party: Option<usize>,
    /// A sheet is being dragged in from the list.
    pub is_dragging_in: bool,
    /// Where a line began, or where a brush has come to.
    pub(super) anchor: Option<Position>,
    pub(super) held: Option<UnitRef>,
}

pub(super) fn line(from: Position, to: Position) -> Vec<Position> {
    hex(from).line_to(hex(to)).map(position).collect()
}

/// Adds `at`, or takes it away if it is there.
pub(super) fn toggle(places: &mut Vec<Position>, at: Position) {
    match places.contains(&at) {
        true => places.retain(|&other| other != at),
        false => places.push(at),
    }
}

impl Editor {
    pub(super) fn canvas(&mut self, ui: &mut Ui) {
        let (area, response) =
            ui.allocate_exact_size(ui.available_size().max(Vec2::ZERO), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "The map"));
        let board = self.review.setup.board.clone();
        self.viewport.frame(area.with_max_y(area.bottom() - 24.0).shrink(8.0), &board);
        let pans = self.proposal.is_some()
            || !response.dragged_by(PointerButton::Primary)
            || (self.canvas.tool == Tool::Select
                && self.canvas.anchor.is_some()
                && self.canvas.held.is_none());
        steer(
            ui,
            &response,
            if pans { response.drag_delta() } else { Vec2::ZERO },
            &mut self.viewport,
            &board,
        );

        let pointer =
            ui.input(|input| input.pointer.latest_pos()).filter(|_| ui.rect_contains_pointer(area));
        let hovered = pointer
            .map(|pointer| self.viewport.hex_under(pointer))
            .filter(|&at| board.terrain(at).is_some())
            .map(position);
        if self.proposal.is_none() {
            self.point(ui, &response, hovered);
            self.keys(ui, hovered);
        }

        let painter = &ui.painter_at(area);
        match (&self.proposal, &self.eyes.picture) {
            (Some(proposal), _) => proposal.paint(painter, self.viewport),
            (None, Some(picture)) => self.paint_picture(painter, picture, hovered),
            (None, None) => self.paint_map(painter, &board, hovered),
        }
        painter.rect_filled(area.with_min_y(area.bottom() - 24.0), 0.0, theme::BACKDROP);
        let line = area.with_min_y(area.bottom() - 24.0).shrink2(vec2(8.0, 0.0));
        let write = |room, anchor, words| {
            widgets::write(ui, room, anchor, words, theme::font(12.5), theme::MUTED);
        };
        let (hint, place) = line.split_left_right_at_x(line.right() - PLACE_WIDTH);
        write(hint, Align2::LEFT_CENTER, self.hint());
        if let Some((at, kind)) = hovered.and_then(|at| Some((at, self.plan.at(at)?))) {
            write(place, Align2::RIGHT_CENTER, format!("{} {at:?}", kind.name));
        }
    }

    fn hint(&self) -> String {
        match &self.canvas.tool {
            _ if self.proposal.is_some() => "Nothing changes until you accept.".to_owned(),
            Tool::Event(pick) => self.pick_hint(*pick).to_owned(),
            Tool::Select => {
                "Drag a unit to move it, or with Ctrl to copy it. Delete removes it.".to_owned()
            }
            Tool::Paint(brush) => {
                format!("Painting {}. Right-drag pans, and Esc stops.", brush.name)
            }
            Tool::Place(sheet) => format!("Click a free hex to place {sheet}. Esc stops."),
            Tool::Pick(_) => "Click hexes to add them or take them away. Esc stops.".to_owned(),
        }
    }

    fn point(&mut self, ui: &Ui, response: &Response, hovered: Option<Position>) {
        let (is_down, is_released, copies) = ui.input(|input| {
            (
                input.pointer.primary_down(),
                input.pointer.primary_released(),
                input.modifiers.command,
            )
        });
        let is_held = is_down && response.is_pointer_button_down_on();
        if is_held && self.canvas.anchor.is_none() {
            let origin = ui
                .input(|input| input.pointer.press_origin())
                .map(|origin| position(self.viewport.hex_under(origin)));
            self.canvas.anchor = origin;
            self.canvas.held = origin
                .and_then(|at| self.draft.unit_at(at))
                .filter(|_| self.canvas.tool == Tool::Select);
        }
        if self.canvas.is_dragging_in || (self.canvas.held.is_some() && response.dragged()) {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        }
        let is_clicked = response.clicked();
        let stroke = self.canvas.stroke;
        match (self.canvas.tool.clone(), hovered) {
            _ if response.secondary_clicked() => self.canvas.tool = Tool::Select,
            (Tool::Paint(brush), Some(at)) if is_clicked || self.canvas.anchor.is_some() => {
                let trail = line(self.canvas.anchor.unwrap_or(at), at);
                match stroke {
                    Stroke::Brush => self.draft.paint(trail, &brush),
                    Stroke::Wide => self.draft.paint(
                        trail.into_iter().flat_map(|at| hex(at).range(1).map(position)),
                        &brush,
                    ),
                    Stroke::Line if is_released => self.draft.paint(trail, &brush),
                    Stroke::Fill if is_released => self.draft.paint(self.plan.region(at), &brush),
                    Stroke::Line | Stroke::Fill => {}
                }
                self.canvas.anchor =
                    if stroke == Stroke::Line { self.canvas.anchor } else { Some(at) };
            }
            (Tool::Place(_), Some(at)) if is_clicked && self.draft.unit_at(at).is_some() => {
                self.canvas.tool = Tool::Select;
                self.select(at);
            }
            (Tool::Place(sheet), Some(at))
                if is_clicked || (self.canvas.is_dragging_in && is_released) =>
            {
                self.place(sheet, at)
            }
            (Tool::Pick(hexes), Some(at)) if is_clicked => self.toggle(hexes, at),
            (Tool::Event(pick), Some(at)) if is_clicked => self.pick_for_event(pick, at),
            (Tool::Select, Some(at)) if is_clicked => self.select(at),
            (Tool::Select, Some(at)) if is_released && let Some(unit) = self.canvas.held => {
                let unit = if copies {
                    self.draft.copy_unit(unit, at)
                } else {
                    Some(unit).inspect(|&unit| self.draft.move_unit(unit, at))
                };
                unit.into_iter().for_each(|unit| self.focus_on(Focus::Unit(unit)));
            }
            _ => {}
        }
        if !is_down {
            self.canvas.anchor = None;
            self.canvas.held = None;
            if std::mem::take(&mut self.canvas.is_dragging_in) {
                self.canvas.tool = Tool::Select;
            }
        }
    }

    fn keys(&mut self, ui: &Ui, hovered: Option<Position>) {
        if keys::pressed(ui, Key::Escape) {
            self.canvas.tool = Tool::Select;
        }
        let Some(&Focus::Unit(unit)) = self.trail.last() else { return };
        if keys::pressed(ui, Key::Delete) || keys::pressed(ui, Key::Backspace) {
            self.draft.remove_unit(unit);
            self.trail.clear();
        } else if self.dialog.is_none()
            && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::D))
        {
            let near = hovered.or(self.draft.unit_mut(unit).map(|unit| unit.at));
            near.and_then(|near| self.draft.copy_unit(unit, near));
        }
    }

    fn select(&mut self, at: Position) {
        self.focus_on(self.draft.unit_at(at).map_or(Focus::Hex(at), Focus::Unit));
    }

    pub(super) fn party_for(&self, sheet: &str) -> usize {
        let mut known = self.draft.clone();
        known.borrow(&self.campaign.library, crate::scenario::edit::List::Sheets, sheet);
        self.canvas
            .party
            .filter(|&party| party < known.document.parties.len())
            .unwrap_or_else(|| known.party_for(sheet))
    }

    fn place(&mut self, sheet: String, at: Position) {
        self.draft.ensure_parties();
        let is_editing_it =
            matches!(self.trail.last(), Some(Focus::Entry(_, name)) if *name == sheet);
        let placed =
            self.draft.add_unit(self.party_for(&sheet), Unit { sheet, at, ..Unit::default() });
        placed
            .into_iter()
            .filter(|_| !is_editing_it)
            .for_each(|unit| self.focus_on(Focus::Unit(unit)));
    }

    fn toggle(&mut self, hexes: Hexes, at: Position) {
        let document = &mut self.draft.document;
        let list = match hexes {
            Hexes::Zone(index) => document.environment.get_mut(index).map(|place| &mut place.zone),
            Hexes::Goal { party, objective } => match document
                .parties
                .get_mut(party)
                .and_then(|party| party.objectives.get_mut(objective))
            {
                Some(Objective::Reach(places)) if self.plan.is_open(at) || places.contains(&at) => {
                    Some(places)
                }
                _ => None,
            },
            Hexes::Links(prop) => {
                if document.placed.iter().all(|placed| placed.at != prop) {
                    document.placed.extend(self.plan.at(prop).map(|kind| Placed {
                        prop: kind.name.clone(),
                        at: prop,
                        links: Vec::new(),
                    }));
                }
                document
                    .placed
                    .iter_mut()
                    .find(|placed| placed.at == prop)
                    .map(|placed| &mut placed.links)
            }
        };
        list.into_iter().for_each(|list| toggle(list, at));
    }
}
