//! The cards that come and go beside the board. They take no room from it, so each goes where it
//! hides least, and never over what is being looked at.

use bevy_egui::egui::{Align2, Id, Rect, Ui, vec2};

use super::{
    Desk,
    columns::{CONCERNED, Columns, FIGURE, NOTE, POINTED, Spared},
    counsel, forecast, gm, improvise, inspector,
    layout::Places,
    measure, reaction,
};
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
    let mut columns = Columns::new(whole);
    // The first of `hexes` is the one that matters most.
    let rooms = |hexes: &[Option<Hex>]| -> Vec<Spared> {
        let weights = [POINTED].into_iter().chain(std::iter::repeat(CONCERNED));
        hexes.iter().flatten().map(|&hex| viewport.room(hex)).zip(weights).collect()
    };
    let figures = view.units().iter().filter(|unit| unit.is_up());
    let figures = figures.map(|unit| (viewport.room(unit.hex), FIGURE));
    let arrivals = desk.session.heralds().into_iter().map(|herald| viewport.square(herald.at, 1.5));
    let notes = arrivals.chain(widgets::panes_so_far(ui.ctx())).map(|rect| (rect, NOTE));
    let is_in_the_way = |it: &Spared| whole.iter().any(|column| column.intersects(it.0));
    let others: Vec<_> = figures.chain(notes).filter(is_in_the_way).collect();
    let hex_of = |unit: UnitId| view.unit(unit).hex;

    let reaction = desk.outlook.reaction.as_ref().map(|offer| offer.strike);
    let subject = desk.selection.improvising.as_ref().map(|open| open.hex);
    let subject = subject.or(desk.outlook.deed.as_ref().map(|it| view.subject_hex(it.deed)));
    let has_tool = reaction.is_none() && {
        let side = match desk.selection.gm.tab {
            Some(_) => 0,
            None => {
                let spared = rooms(&[desk.selection.cursor, subject]);
                let room = columns.choose(places.right.height(), &spared);
                let is_left = room.is_some_and(|room| room.left() < places.right.left());
                usize::from(is_left != desk.selection.is_card_moved)
            }
        };
        let outline =
            if desk.selection.improvising.is_some() { theme::ACCENT } else { theme::LINE };
        let mut is_alone = true;
        let pane = Pane::column("tool").outlined(outline);
        let taken = columns.show(ui, pane, whole[side], |ui| is_alone = tool(ui, desk));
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
    let and_others = |rooms: Vec<Spared>| [&rooms[..], &others].concat();
    let spared = and_others(rooms(&[desk.selection.hovered, subject, reacted_to, striker]));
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
    let spared =
        if is_pinned { and_others(rooms(&[desk.selection.cursor, pinned])) } else { spared };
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
