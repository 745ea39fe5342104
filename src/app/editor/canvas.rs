//! The map in the editor: what is drawn on it, and what the pointer does there.

use bevy_egui::egui::{
    Align, Align2, Color32, CursorIcon, Key, Modifiers, Painter, PointerButton, Rect, Response,
    Sense, Ui, Vec2, WidgetInfo, WidgetType, text::LayoutJob, vec2,
};

use super::{Editor, forms::Focus};
use crate::{
    app::{
        scene::{map_picture, steer},
        ui::{art::Art, keys, theme, widgets},
    },
    content::{Bend, PartyId},
    scenario::{
        Draft,
        edit::{Brush, UnitRef, hex, position},
        format::{Objective, Placed, Position, Sheet, Turn, Unit},
    },
    words,
};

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
    anchor: Option<Position>,
    held: Option<UnitRef>,
}

pub fn emblem(sheet: Option<&Sheet>) -> Art {
    sheet.map_or(Art::Glyph("cross"), |sheet| {
        Art::emblem_from(sheet.picture.as_deref(), sheet.icon, matches!(sheet.turn, Turn::Focus(_)))
    })
}

fn line(from: Position, to: Position) -> Vec<Position> {
    hex(from).line_to(hex(to)).map(position).collect()
}

impl Editor {
    pub(super) fn canvas(&mut self, ui: &mut Ui) {
        let (area, response) =
            ui.allocate_exact_size(ui.available_size().max(Vec2::ZERO), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "The map"));
        let board = self.review.setup.board.clone();
        self.viewport.frame(area.with_max_y(area.bottom() - 24.0).shrink(8.0), &board);
        let pans = !response.dragged_by(PointerButton::Primary)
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
        self.point(ui, &response, hovered);
        self.keys(ui, hovered);

        let painter = &ui.painter_at(area);
        map_picture::terrain(painter, self.viewport, &self.review.setup, &board);
        self.paint_places(painter);
        self.paint_units(painter);
        hovered.into_iter().for_each(|at| self.paint_tool(painter, at));
        painter.rect_filled(area.with_min_y(area.bottom() - 24.0), 0.0, theme::BACKDROP);
        painter.text(
            area.center_bottom() - vec2(0.0, 12.0),
            Align2::CENTER_CENTER,
            self.hint(hovered),
            theme::font(12.5),
            theme::MUTED,
        );
    }

    fn hint(&self, hovered: Option<Position>) -> String {
        let here = hovered
            .and_then(|at| Some(format!("{at:?} {} · ", self.plan.at(at)?.name)))
            .unwrap_or_default();
        here + &match &self.canvas.tool {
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

    fn party_for(&self, sheet: &str) -> usize {
        let mut known = self.draft.clone();
        known.borrow(&self.campaign.library, crate::scenario::edit::List::Sheets, sheet);
        self.canvas
            .party
            .filter(|&party| party < known.document.parties.len())
            .unwrap_or_else(|| known.party_for(sheet))
    }

    fn place(&mut self, sheet: String, at: Position) {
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
        match list {
            Some(list) if list.contains(&at) => list.retain(|&other| other != at),
            Some(list) => list.push(at),
            None => {}
        }
    }

    fn mark(&self, painter: &Painter, art: &'static str, at: Position, colour: Color32) {
        widgets::paint(painter, Art::Glyph(art), self.viewport.square(hex(at), 2.0), colour);
    }

    fn paint_places(&self, painter: &Painter) {
        let setup = &self.review.setup;
        let viewport = self.viewport;
        for zone in setup.environment.iter().filter(|zone| !zone.centres.is_empty()) {
            let (Bend::Forced { flux, .. }
            | Bend::Rerolled { flux, .. }
            | Bend::Converting { to: flux, .. }) = zone.bend;
            for at in setup.board.hexes().filter(|&at| zone.holds_at(at)) {
                widgets::paint(
                    painter,
                    Art::flux(flux),
                    viewport.square(at, 0.8),
                    theme::flux(flux).gamma_multiply(if zone.centres.contains(&at) {
                        0.9
                    } else {
                        0.4
                    }),
                );
            }
        }
        for (prop, linked) in setup
            .links
            .iter()
            .flat_map(|(prop, hexes)| hexes.iter().map(move |linked| (prop, linked)))
        {
            painter.line_segment(
                [*prop, *linked].map(|at| viewport.hex_on_screen(at)),
                (2.0, theme::GOLD.gamma_multiply(0.6)),
            );
        }
        if let Some(&Focus::Hex(at)) = self.trail.last() {
            self.mark(painter, "hex-ring", at, Color32::WHITE);
        }
    }

    fn sheet_of<'a>(draft: &'a Draft, library: &'a Draft, name: &str) -> Option<&'a Sheet> {
        [draft, library].into_iter().find_map(|source| source.look_up(|layer| &layer.sheets, name))
    }

    fn paint_token(&self, painter: &Painter, party: usize, sheet: &str, rect: Rect, opacity: f32) {
        let emblem = emblem(Self::sheet_of(&self.draft, &self.campaign.library, sheet));
        widgets::paint_emblem(painter, PartyId(party as u8), emblem, rect, opacity);
    }

    fn paint_units(&self, painter: &Painter) {
        for (index, (place, unit)) in self.draft.units().enumerate() {
            let rect = self.viewport.square(hex(unit.at), 1.42);
            if !painter.clip_rect().intersects(rect) {
                continue;
            } else if self.trail.first() == Some(&Focus::Unit(place)) {
                self.mark(painter, "hex-ring", unit.at, Color32::WHITE);
            }
            self.paint_token(
                painter,
                place.party,
                &unit.sheet,
                rect,
                if unit.concealed || unit.arrives.is_some() || unit.group.is_some() {
                    0.5
                } else {
                    1.0
                },
            );
            let name =
                self.review.setup.placements.get(index).map_or(&unit.sheet, |placed| &placed.name);
            let state = unit
                .arrives
                .map(|round| format!("round {round}"))
                .or(unit.group.as_deref().map(|group| words::short(group, 12)))
                .or(unit.concealed.then(|| "concealed".to_owned()));
            if self.viewport.zoom >= 18.0 {
                let text = state.unwrap_or(words::short(name, (self.viewport.zoom / 1.6) as usize));
                let job = LayoutJob::simple(
                    text,
                    theme::font(9.5),
                    theme::TEXT,
                    (1.7 * self.viewport.zoom).max(68.0),
                );
                let label = painter.layout_job(LayoutJob { halign: Align::Center, ..job });
                let top = rect.center_bottom() - vec2(0.0, 6.0);
                let plate = label.rect.translate(top.to_vec2());
                painter.rect_filled(
                    plate.expand2(vec2(2.0, 0.0)),
                    3.0,
                    theme::BACKDROP.gamma_multiply(0.85),
                );
                painter.galley(top, label, theme::TEXT);
            }
        }
    }

    /// What a click or a release on `at` would do.
    fn paint_tool(&self, painter: &Painter, at: Position) {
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
            (_, Some((party, unit))) if self.draft.has_room(&self.plan, &unit, at) => self
                .paint_token(painter, party, &unit.sheet, self.viewport.square(hex(at), 1.42), 0.6),
            (_, Some(_)) => self.mark(painter, "hex-dashed", at, theme::BAD),
            (Tool::Paint(brush), _) => {
                let covered = match self.canvas.stroke {
                    Stroke::Wide => hex(at).range(1).map(position).collect(),
                    Stroke::Line => line(self.canvas.anchor.unwrap_or(at), at),
                    Stroke::Brush | Stroke::Fill => vec![at],
                };
                for at in covered.into_iter().filter(|&at| self.plan.at(at).is_some()) {
                    widgets::paint(
                        painter,
                        Art::tile(brush.look, self.draft.document.theme, hex(at)),
                        self.viewport.square(hex(at), 2.0),
                        Color32::from_white_alpha(190),
                    );
                    self.mark(painter, "hex-ring", at, theme::GOLD);
                }
            }
            _ => self.mark(painter, "hex-ring", at, Color32::from_white_alpha(90)),
        }
    }
}
