//! The cards that come and go beside the board. They take no room from it, so each goes where it
//! hides nothing that is being looked at.

use bevy_egui::egui::{Align2, Id, Rect, ScrollArea, Ui, vec2};

use super::{Desk, counsel, forecast, gm, improvise, inspector, layout::Places, measure, reaction};
use crate::{
    app::{
        battle::plan::OpenTools,
        scene::Viewport,
        ui::{
            theme,
            widgets::{self, GAP, Pane},
        },
    },
    battle::Aim,
    board::Hex,
    content::{ActionId, UnitId},
};

/// What is left of the two columns, the right one first.
struct Columns {
    whole: [Rect; 2],
    free: [Rect; 2],
}

impl Columns {
    /// The first column that has room for a card of `height` and where it covers nothing in
    /// `spared`. Failing that it gives up what comes last in `spared`, and then the room.
    fn choose(&self, height: f32, spared: &[Rect]) -> usize {
        let is_clear = |side: usize, spared: &[Rect]| {
            let card = self.free[side].with_max_y(self.free[side].top() + height);
            !spared.iter().any(|&room| room.intersects(card.intersect(self.free[side])))
        };
        let has_room =
            |side: usize| self.free[side].height() >= height.min(self.whole[side].height());
        let most_room = if self.free[1].height() > self.free[0].height() { [1, 0] } else { [0, 1] };
        let first = &spared[..spared.len().min(1)];
        let fitting = |spared| (0..2).find(|&side| has_room(side) && is_clear(side, spared));
        fitting(spared)
            .or_else(|| fitting(first))
            .or_else(|| most_room.into_iter().find(|&side| is_clear(side, first)))
            .unwrap_or(most_room[0])
    }

    fn show(
        &mut self,
        ui: &mut Ui,
        pane: Pane,
        side: usize,
        fill: impl FnOnce(&mut Ui),
    ) -> Option<Rect> {
        const LEAST_HEIGHT: f32 = 70.0;
        let room = Some(self.free[side]).filter(|room| room.height() >= LEAST_HEIGHT)?;
        let taken = pane.show(ui, room, Align2::LEFT_TOP, |ui| {
            ui.set_width(ui.available_width());
            fill(ui);
        })?;
        self.free[side].min.y = taken.bottom() + GAP;
        Some(taken)
    }

    /// A card that is only read. It steps aside for the pointer, unless `is_solid`.
    fn show_reading(
        &mut self,
        ui: &mut Ui,
        name: &'static str,
        (spared, is_solid): (&[Rect], bool),
        fill: impl FnOnce(&mut Ui),
    ) {
        const MARGINS: f32 = 20.0;
        let id = Id::new(name).with("whole height");
        let height = ui.data(|data| data.get_temp(id)).unwrap_or(0.0);
        let side = self.choose(height + MARGINS, spared);
        self.show(ui, Pane::column(name).solid(is_solid), side, |ui| {
            let scroller = ScrollArea::vertical().min_scrolled_height(0.0);
            let whole = scroller.show(ui, fill).content_size.y;
            if whole > 0.0 && whole != height {
                ui.data_mut(|data| data.insert_temp(id, whole));
                ui.ctx().request_repaint();
            }
        });
    }
}

/// Whose card in the party's column is pointed at, or which in the tray.
#[derive(Clone, Copy)]
pub struct Pointed {
    pub member: Option<UnitId>,
    pub action: Option<ActionId>,
}

pub fn show(
    ui: &mut Ui,
    desk: &mut Desk<'_>,
    places: &Places,
    viewport: Viewport,
    Pointed { member, action }: Pointed,
) {
    let view = &desk.scene.view;
    // Only a card that goes with the pointer may lie over the party.
    let stays = desk.selection.open_tools() != OpenTools::default()
        || desk.selection.inspected.is_some()
        || desk.outlook.deed.is_some()
        || member.is_some();
    let shift = if stays { places.party.width() + GAP } else { 0.0 };
    let whole = [places.right, places.left.translate(vec2(shift, 0.0))];
    let mut columns = Columns { whole, free: whole };
    let rooms = |hexes: &[Option<Hex>]| -> Vec<Rect> {
        hexes.iter().flatten().map(|&hex| viewport.room(hex)).collect()
    };
    let hex_of = |unit: UnitId| view.unit(unit).hex;

    let reaction = desk.outlook.reaction.as_ref().map(|offer| offer.strike);
    let subject = desk.selection.improvising.as_ref().map(|open| open.hex);
    let subject = subject.or(desk.outlook.deed.as_ref().map(|it| view.subject_hex(it.deed)));
    let has_tool = reaction.is_none() && {
        let side = match desk.selection.gm.tab {
            Some(_) => 0,
            None => {
                let spared = rooms(&[desk.selection.cursor, subject]);
                let side = columns.choose(places.right.height(), &spared);
                side ^ usize::from(desk.selection.is_card_moved)
            }
        };
        let outline =
            if desk.selection.improvising.is_some() { theme::ACCENT } else { theme::LINE };
        let mut is_alone = true;
        let pane = Pane::column("tool").outlined(outline);
        let taken = columns.show(ui, pane, side, |ui| is_alone = tool(ui, desk));
        match taken {
            Some(card) if desk.selection.gm.tab.is_none() => mover(ui, desk, card, side),
            _ => desk.selection.is_card_moved = false,
        }
        taken.is_some() && is_alone
    };
    if has_tool && action.is_none() {
        return;
    }

    let pinned = desk.selection.inspected.map(hex_of);
    let striker = desk.attack().map(|attack| attack.strike.from).or(reaction.map(|it| it.from));
    let reacted_to = reaction.and_then(|strike| match strike.aim {
        Aim::Unit(unit) => Some(hex_of(unit)),
        Aim::Hex(_) | Aim::Direction(_) => None,
    });
    let spared = rooms(&[desk.selection.hovered, subject, reacted_to, striker]);
    let is_off_board = desk.selection.hovered.is_none();
    columns.show_reading(ui, "odds", (&spared, is_off_board), |ui| {
        if let Some((unit, id)) = desk.selected().zip(action) {
            super::action::sheet(ui, view, unit, id);
        } else if !(reaction::odds(ui, desk) || improvise::foretaste(ui, desk)) {
            forecast::show(ui, view, desk.selection, desk.outlook);
        }
    });
    // A sheet that has been pinned stays put, so that it can be scrolled and pointed at.
    let is_pinned = pinned.is_some() && desk.attack().is_none();
    let spared = if is_pinned { rooms(&[desk.selection.cursor, pinned]) } else { spared };
    columns.show_reading(ui, "sheet", (&spared, is_off_board || is_pinned), |ui| {
        inspector::show(ui, desk, member)
    });
}

/// The card that is worked in, if one is open. Returns whether it leaves no place for others.
fn tool(ui: &mut Ui, desk: &mut Desk<'_>) -> bool {
    // A question that the battle is waiting on goes first.
    let is_alone = improvise::ask_to_push(ui, desk)
        || measure::show(ui, desk)
        || gm::show(ui, desk)
        || improvise::show(ui, desk);
    if !is_alone {
        counsel::show(ui, desk);
    }
    is_alone
}

/// A tab on a card's inner edge that sends it to the other side, off the hexes that it covers.
fn mover(ui: &Ui, desk: &mut Desk<'_>, card: Rect, side: usize) {
    let (anchor, edge, sign) = match side {
        0 => (Align2::RIGHT_TOP, card.left_top() + vec2(-2.0, 8.0), "‹"),
        _ => (Align2::LEFT_TOP, card.right_top() + vec2(2.0, 8.0), "›"),
    };
    let rect = anchor.anchor_size(edge, vec2(16.0, 26.0));
    let label = "Move this card to the other side";
    let tab = widgets::tile(ui, Id::new("mover"), rect, label, (theme::PANEL, theme::LINE), false);
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, sign, theme::bold(14.0), theme::MUTED);
    desk.selection.is_card_moved ^= tab.on_hover_text(label).clicked();
}
