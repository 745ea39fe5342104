//! The two columns beside the board, and the place in them where a card hides least.

use bevy_egui::egui::{Align2, Id, Rect, ScrollArea, Ui};

use crate::app::ui::widgets::{GAP, Pane};

/// What it costs to cover the hex that is pointed at, another that the card is about, a figure, and a
/// pane or the mark of an arrival. Each outweighs several of the next.
pub const POINTED: f32 = 10_000.0;
pub const CONCERNED: f32 = 200.0;
pub const FIGURE: f32 = 5.0;
pub const NOTE: f32 = 1.0;
/// For all of a card being scrolled out of sight.
const CUT_OFF: f32 = 150.0;
/// For being on the left, and for being at the foot of a column. The eye looks to the top right first.
const ON_THE_LEFT: f32 = 0.5;
const AT_THE_FOOT: f32 = 0.4;
const LEAST_HEIGHT: f32 = 70.0;

/// Something on the screen, with what it costs to cover it.
pub type Spared = (Rect, f32);

pub struct Columns {
    /// The right one first.
    whole: [Rect; 2],
    /// The stretches of them that have no card yet.
    free: Vec<Rect>,
}

impl Columns {
    pub fn new(whole: [Rect; 2]) -> Self {
        Self { whole, free: whole.into() }
    }

    /// The top of the best place for a card of `height`, down to the end of its free stretch.
    pub fn choose(&self, height: f32, spared: &[Spared]) -> Option<Rect> {
        let rooms =
            self.free.iter().filter(|free| free.height() >= LEAST_HEIGHT).flat_map(|free| {
                let lowest = (free.bottom() - height).max(free.top());
                let inside = spared.iter().map(|it| it.0).filter(|it| it.intersects(*free));
                let beside = inside.flat_map(|it| [it.bottom() + GAP, it.top() - GAP - height]);
                let tops = [free.top(), lowest].into_iter().chain(beside);
                tops.map(move |top| free.with_min_y(top.clamp(free.top(), lowest).floor()))
            });
        let cost = |room: Rect| {
            let card = room.with_max_y(room.bottom().min(room.top() + height));
            // A figure with its head covered is no more use than one that is hidden whole.
            let hidden = spared.iter().filter(|it| it.0.intersects(card)).map(|&(rect, weight)| {
                weight * (0.1 + 2.0 * rect.intersect(card).area() / rect.area()).min(1.0)
            });
            let column = self.whole[0];
            hidden.sum::<f32>()
                + CUT_OFF * (1.0 - card.height() / height.clamp(1.0, column.height())).max(0.0)
                + AT_THE_FOOT * (card.top() - column.top()) / column.height()
                + if card.left() < column.left() { ON_THE_LEFT } else { 0.0 }
        };
        let costed = rooms.map(|room| (cost(room), room));
        costed.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, room)| room)
    }

    /// Shows `pane` at the top of `room`, and returns the place that it took.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        pane: Pane,
        room: Rect,
        fill: impl FnOnce(&mut Ui),
    ) -> Option<Rect> {
        let taken = pane.show(ui, room, Align2::LEFT_TOP, |ui| {
            ui.set_width(ui.available_width());
            fill(ui);
        })?;
        self.take(taken);
        Some(taken)
    }

    fn take(&mut self, card: Rect) {
        let round = |free: &Rect| match free.contains(card.center()) {
            true => vec![free.with_max_y(card.top() - GAP), free.with_min_y(card.bottom() + GAP)],
            false => vec![*free],
        };
        self.free = self.free.iter().flat_map(round).collect();
    }

    /// A card that is only read. It lets the pointer through, unless `is_solid`.
    pub fn show_reading(
        &mut self,
        ui: &mut Ui,
        name: &'static str,
        (spared, is_solid): (&[Spared], bool),
        fill: impl FnOnce(&mut Ui),
    ) {
        const MARGINS: f32 = 20.0;
        let id = Id::new(name).with("whole height");
        let height = ui.data(|data| data.get_temp(id)).unwrap_or(0.0);
        let Some(room) = self.choose(height + MARGINS, spared) else { return };
        self.show(ui, Pane::column(name).solid(is_solid), room, |ui| {
            let scroller = ScrollArea::vertical().min_scrolled_height(0.0);
            let whole = scroller.show(ui, fill).content_size.y;
            if whole > 0.0 && whole != height {
                ui.data_mut(|data| data.insert_temp(id, whole));
                ui.ctx().request_repaint();
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{pos2, vec2};

    use super::*;

    fn at(x: f32, y: f32, width: f32, height: f32) -> Rect {
        Rect::from_min_size(pos2(x, y), vec2(width, height))
    }

    fn columns() -> Columns {
        Columns::new([at(1000.0, 0.0, 280.0, 550.0), at(0.0, 0.0, 280.0, 550.0)])
    }

    #[test]
    fn a_card_goes_top_right_then_below_a_figure_there_and_then_below_the_party() {
        let mut spared = vec![(at(0.0, 0.0, 180.0, 200.0), 3.0 * NOTE)];
        let corner = |spared: &[Spared]| columns().choose(250.0, spared).unwrap().min;
        assert_eq!(corner(&spared), pos2(1000.0, 0.0));
        spared.push((at(1010.0, 100.0, 50.0, 70.0), FIGURE));
        assert_eq!(corner(&spared), pos2(1000.0, 170.0 + GAP));
        spared.push((at(1010.0, 350.0, 50.0, 70.0), FIGURE));
        assert_eq!(corner(&spared), pos2(0.0, 200.0 + GAP));
    }

    #[test]
    fn a_second_card_keeps_off_the_first_and_goes_where_it_fits_whole() {
        let mut columns = columns();
        columns.take(at(1000.0, 200.0, 280.0, 250.0));
        assert_eq!(columns.choose(150.0, &[]), Some(at(1000.0, 0.0, 280.0, 200.0 - GAP)));
        assert_eq!(columns.choose(300.0, &[]).unwrap().min, pos2(0.0, 0.0));
    }
}
