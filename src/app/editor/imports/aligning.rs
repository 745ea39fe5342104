//! Moving and scaling the map's picture. It takes the canvas's place until it is done.

use std::path::Path;

use bevy_egui::egui::{
    Button, Color32, CursorIcon, DragValue, Frame, Key, Painter, Panel, PointerButton, Pos2, Rect,
    Response, Sense, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType,
};

use crate::{
    app::{
        editor::Editor,
        scene::{
            centre_of, steer,
            underlay::{self, HEX_WIDTH, ORIGIN},
        },
        ui::{
            keys,
            map_image::Loading,
            theme,
            widgets::{self, muted},
        },
    },
    scenario::{
        LEAST_PICTURE_WIDTH,
        exchange::{self, METRES_A_SQUARE, USUAL_METRES_A_SQUARE},
        format::Hexes,
    },
};

/// How near a corner grasps it, in points.
const GRASP: f32 = 14.0;

pub struct Aligning {
    metres_a_square: f64,
    /// The next drag is along the picture's own grid.
    is_matching: bool,
    /// How many of its squares that drag spans.
    span: u32,
    /// Where the drag began and where the picture then lay, in board space.
    drag: Option<(Pos2, Rect)>,
}

impl Default for Aligning {
    fn default() -> Self {
        Self { metres_a_square: USUAL_METRES_A_SQUARE, is_matching: false, span: 5, drag: None }
    }
}

fn corners(rect: Rect) -> [Pos2; 4] {
    [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()]
}

/// `rect` at `factor` times its size, with `pivot` staying where it is.
fn scaled(rect: Rect, pivot: Pos2, factor: f32) -> Rect {
    let factor = factor.max(LEAST_PICTURE_WIDTH as f32 * HEX_WIDTH / rect.width());
    Rect::from_min_size(pivot + (rect.min - pivot) * factor, rect.size() * factor)
}

impl Editor {
    fn hexes_a_square(&self, metres: f64) -> f64 {
        metres / f64::from(self.review.setup.rules.metres_per_hex)
    }

    /// A map that nobody has painted yet takes the picture's shape.
    pub(super) fn lay_picture(&mut self, path: &Path, aspect: f64) {
        let squares = exchange::squares_in_name(path, aspect);
        let named = squares.map(|squares| squares * self.hexes_a_square(USUAL_METRES_A_SQUARE));
        self.draft.lay_picture(path, named.unwrap_or(self.plan.size().0 as f64 + 0.5));
        if self.plan.positions().all(|at| self.plan.at(at) == self.plan.at((0, 0))) {
            self.fit_to_picture(aspect);
        }
        self.name_after(path);
        self.aligning = Some(Aligning::default());
    }

    fn fit_to_picture(&mut self, aspect: f64) {
        self.messages.extend(self.draft.fit_to_picture(aspect).err().map(Err));
        self.viewport.is_fitted = true;
    }

    fn put_picture(&mut self, rect: Rect) {
        let hexes = |length: f32| Hexes::rounded(f64::from(length / HEX_WIDTH));
        if let Some(picture) = &mut self.draft.document.picture {
            picture.left = hexes(rect.left() - ORIGIN.x);
            picture.top = hexes(rect.top() - ORIGIN.y);
            picture.width = Some(hexes(rect.width()));
        }
    }

    /// Shows the picture being aligned in place of the canvas. Returns false if it isn't.
    pub(in crate::app::editor) fn align(&mut self, ui: &mut Ui) -> bool {
        let picture =
            self.review.setup.picture.clone().filter(|_| self.draft.document.picture.is_some());
        let Some(picture) = picture else {
            // A picture that has just been laid is in the review from the next frame on.
            self.aligning.take_if(|_| self.draft.document.picture.is_none());
            return false;
        };
        let Some(mut aligning) = self.aligning.take() else { return false };
        let loading = Loading::of(&picture.path);
        let rect = loading.get().and_then(Result::ok).map(|it| underlay::rect_of(&picture, it));
        let bar = Panel::top("aligning").frame(Frame::new().fill(theme::PANEL).inner_margin(8));
        let is_done = bar.show(ui, |ui| self.align_bar(ui, &mut aligning, rect)).inner;

        let (area, response) =
            ui.allocate_exact_size(ui.available_size().max(Vec2::ZERO), Sense::drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "The picture"));
        let board = self.review.setup.board.clone();
        self.viewport.frame(area.shrink(2.0 * GRASP), &board);
        let pan = if response.dragged_by(PointerButton::Primary) {
            Vec2::ZERO
        } else {
            response.drag_delta()
        };
        steer(ui, &response, pan, &mut self.viewport, &board);
        let painter = &ui.painter_at(area);
        self.paint_map(painter, &board, None);
        if let Some(rect) = rect {
            // The parts that lie off the hexes show faintly.
            underlay::paint(painter, &picture, self.viewport, rect, Color32::from_white_alpha(60));
            let on_screen = self.viewport.rect_on_screen(rect);
            painter.rect_stroke(on_screen, 0.0, (1.5, theme::GOLD), StrokeKind::Middle);
            for corner in corners(on_screen).into_iter().filter(|_| !aligning.is_matching) {
                painter.circle(corner, 7.0, theme::GOLD, (2.0, theme::BACKDROP));
            }
            self.drag_picture(painter, &response, &mut aligning, rect);
        }
        if keys::pressed(ui, Key::Escape) && !std::mem::take(&mut aligning.is_matching) {
            return true;
        }
        self.aligning = (!is_done).then_some(aligning);
        true
    }

    /// Returns whether the aligning is over. `rect` is `None` until the picture shows.
    fn align_bar(&mut self, ui: &mut Ui, aligning: &mut Aligning, rect: Option<Rect>) -> bool {
        let mut is_done = false;
        widgets::compact(ui);
        ui.horizontal_wrapped(|ui| {
            let Some(rect) = rect else { return };
            let aspect = f64::from(rect.height() / rect.width());
            let square = self.hexes_a_square(aligning.metres_a_square);
            let mut squares = f64::from(rect.width() / HEX_WIDTH) / square;
            let mut number = |label: &str, value: DragValue<'_>| {
                let label = ui.label(label);
                let value = value.clamp_existing_to_range(false).update_while_editing(false);
                ui.add(value.speed(0.05).max_decimals(2)).labelled_by(label.id).changed()
            };
            let is_changed =
                number("Squares across", DragValue::new(&mut squares).range(2.0..=500.0))
                    | number(
                        "Metres a square",
                        DragValue::new(&mut aligning.metres_a_square).range(METRES_A_SQUARE),
                    );
            let fits = ui
                .button("Fit the map to it")
                .on_hover_text("Add or cut columns and rows")
                .clicked();
            if is_changed || fits {
                let width =
                    (squares * self.hexes_a_square(aligning.metres_a_square)) as f32 * HEX_WIDTH;
                self.put_picture(scaled(rect, rect.min, width / rect.width()));
                self.fit_to_picture(aspect);
            }
        });
        ui.horizontal_wrapped(|ui| {
            let matching = Button::selectable(aligning.is_matching, "Match its grid")
                .frame_when_inactive(true);
            aligning.is_matching ^= ui.add_enabled(rect.is_some(), matching).clicked();
            if aligning.is_matching {
                let label = ui.label("Squares in the drag");
                ui.add(DragValue::new(&mut aligning.span).range(1..=250)).labelled_by(label.id);
            }
            if ui.button("Remove the picture").clicked() {
                self.draft.document.picture = None;
            }
            is_done = ui.add(widgets::primary("Done")).clicked();
        });
        ui.label(muted(match aligning.is_matching {
            true => format!(
                "Drag along {} squares of the picture. If it has hexes, go from one's middle to another's.",
                aligning.span
            ),
            false => "Drag the picture to move it, and a corner to scale it. Right-drag pans.".to_owned(),
        }));
        is_done
    }

    fn drag_picture(
        &mut self,
        painter: &Painter,
        response: &Response,
        aligning: &mut Aligning,
        rect: Rect,
    ) {
        let viewport = self.viewport;
        let grasped = |rect: Rect, at: Pos2| {
            corners(rect).iter().position(|corner| corner.distance(at) * viewport.zoom <= GRASP)
        };
        if let Some(at) = response.hover_pos().map(|at| viewport.to_board(at)) {
            painter.ctx().set_cursor_icon(match grasped(rect, at) {
                _ if aligning.is_matching => CursorIcon::Crosshair,
                Some(0 | 2) => CursorIcon::ResizeNwSe,
                Some(_) => CursorIcon::ResizeNeSw,
                None => CursorIcon::Move,
            });
        }
        if response.drag_started_by(PointerButton::Primary) {
            let origin = painter.ctx().input(|input| input.pointer.press_origin());
            aligning.drag = origin.map(|origin| (viewport.to_board(origin), rect));
        }
        let Some(((from, before), to)) = aligning.drag.zip(response.interact_pointer_pos()) else {
            return;
        };
        let to = viewport.to_board(to);
        let is_released = response.drag_stopped();
        if aligning.is_matching {
            let ends = [from, to].map(|end| viewport.to_screen(end));
            painter.line_segment(ends, (2.0, theme::GOLD));
            for mark in 0..=aligning.span {
                let at = ends[0].lerp(ends[1], mark as f32 / aligning.span as f32);
                painter.circle(at, 3.5, theme::GOLD, (1.0, theme::BACKDROP));
            }
            if is_released && ends[0].distance(ends[1]) > GRASP {
                self.match_grid(aligning, before, from, to);
            }
        } else if from != to {
            self.put_picture(match grasped(before, from) {
                Some(corner) => {
                    let pivot = corners(before)[(corner + 2) % 4];
                    scaled(
                        before,
                        pivot,
                        (to - pivot).dot(from - pivot) / (from - pivot).length_sq(),
                    )
                }
                None => before.translate(to - from),
            });
        }
        aligning.drag.take_if(|_| is_released);
    }

    /// Gives the drag its true length, and puts its start in the middle of a hex. Of all the hexes
    /// that would do, it takes the one that brings the picture's corner nearest to the map's.
    fn match_grid(&mut self, aligning: &mut Aligning, rect: Rect, from: Pos2, to: Pos2) {
        let hexes = f64::from(aligning.span) * self.hexes_a_square(aligning.metres_a_square);
        let rect = scaled(rect, from, hexes as f32 * HEX_WIDTH / from.distance(to));
        let start = ORIGIN + (from - rect.min);
        let middle = centre_of(self.viewport.hex_under(self.viewport.to_screen(start)));
        self.put_picture(rect.translate(middle - from));
        self.fit_to_picture(f64::from(rect.height() / rect.width()));
        aligning.is_matching = false;
    }
}
