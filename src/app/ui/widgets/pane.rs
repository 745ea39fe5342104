//! Panes: the panels that float over the board. A pane keeps clicks, drags and the wheel to itself.

use bevy_egui::egui::{
    Align, Align2, Color32, Context, Frame, Id, Layout, Rect, Sense, Shadow, Ui, UiBuilder, Vec2,
};

use crate::app::ui::theme;

/// Between two panes, and between a pane and the window's edge.
pub const GAP: f32 = 8.0;

/// Where the panes were in the pass before, and where they are so far in this one.
#[derive(Clone, Default)]
struct Cover {
    pass: u64,
    earlier: Vec<Rect>,
    current: Vec<Rect>,
}

fn with_cover<R>(ctx: &Context, read: impl FnOnce(&mut Cover) -> R) -> R {
    let pass = ctx.cumulative_pass_nr();
    ctx.data_mut(|data| {
        let cover = data.get_temp_mut_or_default::<Cover>(Id::new("panes"));
        if std::mem::replace(&mut cover.pass, pass) != pass {
            cover.earlier = std::mem::take(&mut cover.current);
        }
        read(cover)
    })
}

/// All that floats over the board. The board is painted first, so these are of the pass before.
pub fn panes(ctx: &Context) -> Vec<Rect> {
    with_cover(ctx, |cover| cover.earlier.clone())
}

/// Those that have been shown in this pass.
pub fn panes_so_far(ctx: &Context) -> Vec<Rect> {
    with_cover(ctx, |cover| cover.current.clone())
}

fn frame(outline: Color32) -> Frame {
    let shadow =
        Shadow { offset: [0, 2], blur: 10, spread: 0, color: Color32::from_black_alpha(110) };
    Frame::new().fill(theme::PANEL).stroke((1.0, outline)).corner_radius(11.0).shadow(shadow)
}

/// An empty pane that fills `rect`, for whoever calls to draw on.
pub fn pane_at(ui: &Ui, id: Id, rect: Rect) {
    hold_place(ui, id, rect);
    ui.painter().add(frame(theme::LINE).paint(rect.shrink(1.0)));
}

/// The same, for a caller who paints all of it.
pub fn hold_place(ui: &Ui, id: Id, rect: Rect) {
    ui.interact(rect, id.with("pane"), Sense::CLICK | Sense::DRAG);
    with_cover(ui.ctx(), |cover| cover.current.push(rect));
}

/// A `Ui` that lays its widgets out in `rect`, whatever has gone before.
pub fn ui_at(ui: &mut Ui, name: &str, rect: Rect, layout: Layout) -> Ui {
    let rect = Rect::from_min_size(rect.min, rect.size().max(Vec2::ZERO));
    ui.new_child(UiBuilder::new().id(Id::new(name)).max_rect(rect).layout(layout))
}

/// A pane that is as large as what is put in it. With nothing in it, it isn't there.
pub struct Pane {
    name: &'static str,
    layout: Layout,
    margin: Vec2,
    outline: Color32,
    is_solid: bool,
}

impl Pane {
    /// Its widgets go from the top down.
    pub fn column(name: &'static str) -> Self {
        Self {
            name,
            layout: Layout::top_down(Align::Min),
            margin: Vec2::new(11.0, 9.0),
            outline: theme::LINE,
            is_solid: true,
        }
    }

    /// Its widgets go from the left, in the middle of its room's height.
    pub fn row(name: &'static str) -> Self {
        let layout = Layout::left_to_right(Align::Center);
        Self { layout, margin: Vec2::new(4.0, 3.0), ..Self::column(name) }
    }

    pub fn outlined(self, outline: Color32) -> Self {
        Self { outline, ..self }
    }

    /// One that isn't solid lets the pointer through, and so must get out of its way.
    pub fn solid(self, is_solid: bool) -> Self {
        Self { is_solid, ..self }
    }

    /// As it was last shown.
    pub fn size(&self, ctx: &Context) -> Vec2 {
        ctx.data(|data| data.get_temp(Id::new(self.name).with("size"))).unwrap_or_default()
    }

    /// Shows it at the `anchor` of `room`, and returns the place that it took.
    pub fn show(
        self,
        ui: &mut Ui,
        room: Rect,
        anchor: Align2,
        contents: impl FnOnce(&mut Ui),
    ) -> Option<Rect> {
        let id = Id::new(self.name);
        let before = self.size(ui.ctx());
        let place = anchor.align_size_within_rect(before, room);
        if self.is_solid && before != Vec2::ZERO {
            ui.interact(place, id.with("pane"), Sense::CLICK | Sense::DRAG);
        }
        // It may grow to the whole room, and is moved in the next pass if it does.
        let mut child =
            ui_at(ui, self.name, Rect::from_min_size(place.min, room.size()), self.layout);
        let mut framed = frame(self.outline).inner_margin(self.margin).begin(&mut child);
        contents(&mut framed.content_ui);
        let is_filled = framed.content_ui.min_rect().size().min_elem() > 0.0;
        let taken = is_filled.then(|| framed.end(&mut child).rect);
        let size = taken.map_or(Vec2::ZERO, |rect| rect.size());
        if (size - before).length() > 0.5 {
            ui.data_mut(|data| data.insert_temp(id.with("size"), size));
            ui.ctx().request_repaint();
        }
        with_cover(ui.ctx(), |cover| cover.current.extend(taken));
        taken
    }
}
