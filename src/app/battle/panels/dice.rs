//! The left end of the tray: the selected unit's dice or timeslots, and buying Speed with them.

use bevy_egui::egui::{Align, Align2, Id, Key, Layout, Pos2, Rect, Sense, Ui, Vec2, pos2, vec2};

use super::{Desk, improvise, party};
use crate::{
    app::{
        battle::{
            Request,
            plan::{Proposal, most_extra},
        },
        ui::{
            keys, theme,
            widgets::{self, KeyButton, muted},
        },
    },
    battle::{Command, Unit},
    content::{ActionId, Flux, FluxPool, Turn},
    words::{count, describe},
};

pub const WIDTH: f32 = 180.0;
const FOOT_HEIGHT: f32 = 20.0;

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>, unit: &Unit, room: Rect) {
    let view = &desk.scene.view;
    let foot = room.with_min_y(room.bottom() - FOOT_HEIGHT);
    let table = room.with_max_y(foot.top() - 3.0);
    ui.painter().rect_filled(table, 8.0, theme::BACKDROP);
    let note = match view.allowance(unit) {
        Turn::Timeslots(all) => {
            let left = unit.timeslots();
            for (pip, square) in (0..).zip(grid(table, all.max(left) as usize)) {
                widgets::paint_pip(ui.painter(), square.shrink(square.width() * 0.1), pip < left);
            }
            Note::Timeslots(left)
        }
        Turn::Focus(_) => {
            flux_dice(ui, desk, unit, table);
            Note::Storage(view.storage(unit))
        }
    };
    let mut row = widgets::ui_at(ui, "dice foot", foot, Layout::right_to_left(Align::Center));
    let extra = desk.selection.action.map(|id| (id, most_extra(view, unit, id)));
    if let Some((id, most)) = extra.filter(|&(_, most)| most > 0) {
        return extra_dice(&mut row, desk, id, most);
    }
    buy_speed(&mut row, desk, unit);
    note.show(ui, foot.with_max_x(row.min_rect().left() - 2.0));
}

enum Note {
    Timeslots(u32),
    Storage(u32),
}

impl Note {
    fn show(self, ui: &Ui, mut room: Rect) {
        let (words, hint) = match self {
            Self::Timeslots(left) => (
                format!("{left} left"),
                "An enemy's actions take timeslots. None carry over.".to_owned(),
            ),
            Self::Storage(0) => return,
            Self::Storage(slots) => {
                paint_stored(ui, room.left_center() + vec2(6.0, 0.0));
                room = room.with_min_x(room.left() + 14.0);
                let hint = format!(
                    "Up to {} can be kept for the next turn: those with this dot. Right-click a \
                     die to change which.",
                    count(slots, "die", "dice")
                );
                (format!("Store {slots}"), hint)
            }
        };
        let font = theme::font(11.0);
        let taken = widgets::write(ui, room, Align2::LEFT_CENTER, words, font, theme::MUTED);
        ui.interact(taken, Id::new("funds note"), Sense::hover()).on_hover_text(hint);
    }
}

/// The mark of a die that would be stored.
fn paint_stored(ui: &Ui, centre: Pos2) {
    ui.painter().circle(centre, 4.0, theme::TEXT, (1.5, theme::BACKDROP));
}

/// The largest `many` squares that fit in rows in the middle of `room`.
fn grid(room: Rect, many: usize) -> impl Iterator<Item = Rect> {
    const LARGEST: f32 = 40.0;
    let side_in = |rows: usize| {
        let columns = many.div_ceil(rows).max(1);
        (room.width() / columns as f32).min(room.height() / rows as f32).min(LARGEST)
    };
    let rows = (1..=12).min_by(|&a, &b| side_in(b).total_cmp(&side_in(a))).unwrap_or(1);
    let side = side_in(rows).floor().max(1.0);
    let columns = many.div_ceil(rows).max(1);
    let corner = (room.center() - vec2(columns as f32, rows as f32) * side / 2.0).round();
    (0..many).map(move |index| {
        let place = pos2((index % columns) as f32, (index / columns) as f32);
        Rect::from_min_size(corner + place.to_vec2() * side, Vec2::splat(side))
    })
}

/// The dice that a click on the board, or on Accept, would spend.
fn to_be_spent(desk: &Desk<'_>, hero: &Unit) -> FluxPool {
    match (&desk.outlook.proposal, desk.selection.action) {
        _ if let Some(preview) = &desk.outlook.deed => preview.deed.dice,
        (Proposal::Attack(attack), _) => {
            attack.dice + attack.walk.as_ref().map_or(FluxPool::EMPTY, |walk| walk.dice)
        }
        (Proposal::Walk(walk), _) if !walk.dice.is_empty() => walk.dice,
        (_, Some(action)) => desk.selection.dice_for(&desk.scene.view, hero, action),
        (_, None) => desk.selection.spare.into_iter().collect(),
    }
}

fn flux_dice(ui: &Ui, desk: &mut Desk<'_>, hero: &Unit, room: Rect) {
    let view = &desk.scene.view;
    let dice: Vec<_> = party::shown_dice(desk.scene, hero).collect();
    let placed = dice.iter().copied().zip(grid(room, dice.len()));
    if !desk.session.takes_orders() {
        for (flux, square) in placed {
            widgets::paint_die(ui.painter(), Some(flux), square.scale_from_center(0.82));
        }
        return;
    }
    let verb = if desk.selection.draft().is_some() { "Offer" } else { "Spend" };
    let mut spent = to_be_spent(desk, hero);
    let kept = desk.selection.dice_to_keep(view, hero);
    let mut later = hero.flux;
    for (index, (flux, square)) in placed.enumerate() {
        // The first dice of a type are the ones that are spent, and the last the ones that are kept.
        let is_spent = spent.count(flux) > 0;
        let is_kept = later.count(flux) <= kept.count(flux);
        spent = spent - flux;
        later = later - flux;
        let die = ui.interact(square, Id::new(("tray die", index)), Sense::click());
        let die = widgets::as_die(ui, die, flux, is_spent, verb);
        if is_kept {
            paint_stored(ui, square.right_bottom() - Vec2::splat(square.width() * 0.17));
        }
        if index == 0 {
            keys::reach_dice(ui, &die);
        }
        if die.clicked() {
            spend(desk, hero, flux, is_spent);
        } else if die.secondary_clicked() {
            desk.selection.toggle_kept(view, hero, flux, is_kept);
        }
    }
}

fn spend(desk: &mut Desk<'_>, hero: &Unit, flux: Flux, is_spent: bool) {
    match desk.selection.action {
        _ if desk.selection.draft().is_some() => improvise::toggle_offered(desk, flux, is_spent),
        Some(action) => desk.selection.swap_payment(&desk.scene.view, hero, action, flux, is_spent),
        None => desk.selection.spare = Some(flux).filter(|_| !is_spent),
    }
}

fn extra_dice(ui: &mut Ui, desk: &mut Desk<'_>, action: ActionId, most: u32) {
    let content = desk.scene.view.content();
    let mut extra = desk.selection.extra;
    widgets::stepper(ui, "Extra dice", &mut extra, 0..=most);
    if keys::pressed(ui, Key::B) {
        extra = (extra + 1) % (most + 1);
    }
    desk.selection.set_extra(extra);
    let rules = describe::action_rules(content, &content[action]).join(" ");
    ui.label(muted("Extra dice").size(11.0)).on_hover_text(format!("{rules} B adds one."));
}

fn buy_speed(ui: &mut Ui, desk: &mut Desk<'_>, unit: &Unit) {
    let view = &desk.scene.view;
    let Some(offer) = view.speed_offer(unit).filter(|_| desk.session.viewer().is_some()) else {
        return;
    };
    let dice = desk.selection.dice_for_speed(view, unit, offer.price, FluxPool::EMPTY);
    let command = Command::BuySpeed { unit: unit.id, dice };
    let gain = format!("+{} Speed", view.rules().metres(offer.hexes));
    let price = if view.sheet(unit).is_hero() { dice.to_string() } else { "a timeslot".to_owned() };
    let is_possible = desk.session.takes_orders() && view.check(&command).is_ok();
    let label = format!("Buy {gain}");
    let buy =
        ui.add_enabled(is_possible, KeyButton::new(&label, "B").sized(vec2(114.0, FOOT_HEIGHT)));
    let hint =
        format!("Give up {price} for {gain}. Clicking beyond the lit hexes does this for you.");
    let buy = buy.on_hover_text(hint).on_disabled_hover_text("Nothing to give up for Speed now");
    if buy.clicked() || (is_possible && keys::struck(ui, Key::B)) {
        desk.requests.push(Request::Command(command));
    }
}
