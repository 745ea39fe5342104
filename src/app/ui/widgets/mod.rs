//! Small parts that several panels draw.

mod dialogs;
mod inputs;
mod pane;
mod placed;
mod plot;
mod standing;

use bevy_egui::egui::{
    self, Align, Color32, Label, Layout, Painter, Rect, Response, RichText, Sense, Stroke,
    StrokeKind, Ui, UiBuilder, Vec2, WidgetInfo, WidgetType, emath::GuiRounding, pos2, vec2,
};

use super::{art::Art, keys, textures, theme};
use crate::{
    battle::{Battle, Unit},
    content::{Control, Cost, Flux, FluxPool, PartyId},
};

pub use dialogs::{footer, footer_if, modal, scrolling};
pub use inputs::{field, is_entered, keyed, named_button, number_row, select_all, stepper, swatch};
pub use pane::{GAP, Pane, hold_place, pane_at, panes, panes_so_far, ui_at};
pub use placed::{KeyButton, paint_key, price_at, tile, write};
pub use plot::plot;
pub use standing::{Bearing, Standing};

const ROUNDING: f32 = 8.0;
/// A higher price is told in words.
const MOST_DRAWN: u32 = 6;

pub fn bold(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(theme::bold(size))
}

pub fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).size(12.0).color(theme::MUTED)
}

pub fn heading(ui: &mut Ui, text: &str) -> Response {
    one_line(ui, bold(text.to_uppercase(), 10.5).color(theme::MUTED))
}

/// Text that is cut short where it doesn't fit, and then shows whole on hover.
pub fn one_line(ui: &mut Ui, text: RichText) -> Response {
    ui.add(Label::new(text).truncate())
}

/// A row whose right end is laid out first, so that the left takes what remains.
pub fn split_row(ui: &mut Ui, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            right(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), left);
        });
    });
}

pub fn panel(panel: egui::Panel, size: f32, margin: i8) -> egui::Panel {
    let frame = egui::Frame::new().fill(theme::PANEL).inner_margin(margin);
    panel.resizable(false).exact_size(size).frame(frame).show_separator_line(false)
}

pub fn primary(label: &str) -> egui::Button<'static> {
    egui::Button::new(bold(label, 14.0).color(theme::BACKDROP)).fill(theme::ACCENT)
}

fn card_frame() -> egui::Frame {
    egui::Frame::new().fill(theme::CARD).corner_radius(ROUNDING).inner_margin(vec2(9.0, 7.0))
}

pub fn card(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) -> Response {
    let fill_width = |ui: &mut Ui| {
        ui.set_width(ui.available_width().max(0.0));
        contents(ui);
    };
    card_frame().show(ui, fill_width).response
}

/// A card that is one button, called `label`.
pub fn button_card(
    ui: &mut Ui,
    label: &str,
    outline: Option<Color32>,
    contents: impl FnOnce(&mut Ui),
) -> Response {
    let response = ui
        .scope_builder(UiBuilder::new().id_salt(label).sense(Sense::click()), |ui| {
            card(ui, contents)
        })
        .response;
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), label));
    if let Some(colour) = response
        .has_focus()
        .then_some(theme::TEXT)
        .or(outline)
        .or(response.hovered().then_some(theme::LINE))
    {
        ui.painter().rect_stroke(
            response.rect,
            ROUNDING,
            Stroke::new(1.5, colour),
            StrokeKind::Inside,
        );
    }
    response
}

const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

pub fn paint(painter: &Painter, art: Art, rect: Rect, tint: Color32) {
    painter.image(textures::sharp(painter.ctx(), art, rect.width()), rect, WHOLE, tint);
}

pub fn glyph(ui: &mut Ui, art: Art, size: f32, tint: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    paint(ui.painter(), art, rect, tint);
    response
}

/// In a frame of its side's colour, and dimmed if it is down.
pub fn paint_portrait(painter: &Painter, battle: &Battle, unit: &Unit, rect: Rect) {
    let tint = if unit.is_up() { Color32::WHITE } else { Color32::from_gray(90) };
    paint(painter, Art::portrait(battle.sheet(unit)), rect, tint);
    let frame = Stroke::new(1.5, theme::side(unit.party));
    painter.rect_stroke(rect, rect.width() * 0.17, frame, StrokeKind::Inside);
}

/// A Flux die; `None` stands for any type.
pub fn paint_die(painter: &Painter, flux: Option<Flux>, rect: Rect) {
    let pixels_per_point = painter.pixels_per_point();
    let square = Rect::from_min_size(
        rect.min.round_to_pixels(pixels_per_point),
        rect.size().round_to_pixels(pixels_per_point),
    );
    paint(painter, Art::Die(flux), square, Color32::WHITE);
}

fn die_name(flux: Option<Flux>) -> String {
    flux.map_or("A die of any type".to_owned(), |flux| format!("{flux} ({})", flux.element()))
}

pub fn die(ui: &mut Ui, flux: Option<Flux>, size: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    paint_die(ui.painter(), flux, rect);
    response.on_hover_text(die_name(flux))
}

/// A die that can be clicked, and is ringed while picked.
pub fn die_button(ui: &mut Ui, flux: Flux, size: f32, is_picked: bool, label: &str) -> Response {
    let response = ui.allocate_response(Vec2::splat(size), Sense::click());
    as_die(ui, response, flux, is_picked, label)
}

/// Makes a [`die_button`] of a square that has its place already.
pub fn as_die(ui: &Ui, response: Response, flux: Flux, is_picked: bool, label: &str) -> Response {
    let rect = response.rect;
    let size = rect.width();
    response.widget_info(|| {
        WidgetInfo::selected(
            WidgetType::Button,
            ui.is_enabled(),
            is_picked,
            format!("{label} {flux}"),
        )
    });
    paint_die(ui.painter(), Some(flux), rect.shrink((size * 0.1).min(3.5)));
    if is_picked || response.hovered() {
        let ring = if is_picked { (2.0, Color32::WHITE) } else { (1.0, theme::MUTED) };
        ui.painter().rect_stroke(rect, size * 0.26, ring, StrokeKind::Inside);
    }
    if response.has_focus() {
        let under = rect
            .shrink2(vec2(size * 0.2, 0.0))
            .with_min_y(rect.bottom() - 3.0)
            .translate(vec2(0.0, 2.0));
        ui.painter().rect(under, 2.0, theme::ACCENT, (1.0, theme::BACKDROP), StrokeKind::Outside);
    }
    response.on_hover_text(die_name(Some(flux)))
}

/// A row of `dice` with `picked` among them. Returns a clicked die, and whether it was picked.
pub fn dice_picker(
    ui: &mut Ui,
    dice: FluxPool,
    picked: FluxPool,
    size: f32,
    label: &str,
) -> Option<(Flux, bool)> {
    let mut unmarked = picked;
    let mut clicked = None;
    ui.spacing_mut().item_spacing.x = 1.0;
    for (index, flux) in dice.dice().enumerate() {
        let is_picked = unmarked.count(flux) > 0;
        unmarked = unmarked - flux;
        let die = die_button(ui, flux, size, is_picked, label);
        if index == 0 {
            keys::reach_dice(ui, &die);
        }
        if die.clicked() {
            clicked = Some((flux, is_picked));
        }
    }
    clicked
}

/// A timeslot, which is hollow once it is spent.
pub fn paint_pip(painter: &Painter, rect: Rect, is_left: bool) {
    let (fill, rim) =
        if is_left { (theme::GOLD, theme::GOLD) } else { (Color32::TRANSPARENT, theme::MUTED) };
    let size = rect.width();
    painter.rect(rect.shrink(size * 0.12), size * 0.2, fill, (1.0, rim), StrokeKind::Inside);
}

/// A bar of `share` from 0 to 1.
pub fn paint_bar(painter: &Painter, bar: Rect, share: f32, colour: Color32) {
    painter.rect_filled(bar, 3.0, theme::BACKDROP);
    painter.rect_filled(
        bar.with_max_x(bar.left() + bar.width() * share.clamp(0.0, 1.0)),
        3.0,
        colour,
    );
}

/// An action's price, in dice or in timeslots.
pub fn price(ui: &mut Ui, (cost, timeslots): (Cost, u32), size: f32) {
    ui.spacing_mut().item_spacing.x = 3.0;
    if cost.total() + timeslots > MOST_DRAWN {
        one_line(
            ui,
            muted(if timeslots > 0 { format!("{timeslots} timeslots") } else { cost.to_string() }),
        );
        return;
    }
    let mut dice: Vec<_> = cost.typed.dice().map(Some).chain((0..cost.any).map(|_| None)).collect();
    if ui.layout().prefer_right_to_left() {
        dice.reverse();
    }
    dice.into_iter().for_each(|flux| _ = die(ui, flux, size));
    for _ in 0..timeslots {
        let (_, rect) = ui.allocate_space(Vec2::splat(size));
        paint_pip(ui.painter(), rect, true);
    }
}

/// A unit's portrait, name and HP.
pub fn unit_header(ui: &mut Ui, battle: &Battle, unit: &Unit) {
    let health = crate::words::describe::health(battle, unit);
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(30.0), Sense::hover());
        paint_portrait(ui.painter(), battle, unit, rect);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            split_row(
                ui,
                |ui| _ = one_line(ui, bold(battle.name(unit.id), 14.0)),
                |ui| _ = ui.label(muted(&health.label)),
            );
            let (bar, _) =
                ui.allocate_exact_size(vec2(ui.available_width().max(0.0), 6.0), Sense::hover());
            paint_bar(ui.painter(), bar, health.share, theme::health(health.share));
        });
    });
}

/// A party with a choice of who plays it.
pub fn party_control(
    ui: &mut Ui,
    battle: &Battle,
    party: PartyId,
    detail: &str,
    control: &mut Control,
) {
    let name = &battle.setup().party(party).name;
    let about = |ui: &mut Ui| {
        glyph(ui, Art::side(party), 16.0, theme::side(party));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            one_line(ui, bold(name, 13.0));
            one_line(ui, muted(detail));
        });
    };
    card(ui, |ui| {
        ui.spacing_mut().interact_size.y = 30.0;
        split_row(ui, about, |ui| {
            for (choice, label) in
                [(Control::Gm, "GM"), (Control::Ai, "AI"), (Control::Player, "Person")]
            {
                let response = ui.selectable_value(control, choice, label);
                response.widget_info(|| {
                    WidgetInfo::selected(
                        WidgetType::Button,
                        true,
                        *control == choice,
                        format!("{name}: {label}"),
                    )
                });
            }
        });
    });
}

/// Makes buttons small, for a row of them.
pub fn compact(ui: &mut Ui) {
    ui.spacing_mut().button_padding = vec2(8.0, 3.0);
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().interact_size.y = 22.0;
}

/// A bar of `share` from 0 to 1.
pub fn meter(ui: &mut Ui, share: f64, width: f32, colour: Color32) -> Response {
    let (bar, response) = ui.allocate_exact_size(vec2(width.max(0.0), 10.0), Sense::hover());
    paint_bar(ui.painter(), bar, share as f32, colour);
    response
}

/// Equal columns whose text is ragged, where egui's own would stretch it.
pub fn columns<const N: usize, R>(ui: &mut Ui, contents: impl FnOnce(&mut [Ui; N]) -> R) -> R {
    ui.columns_const(|columns: &mut [Ui; N]| {
        let ragged = || UiBuilder::new().layout(Layout::top_down(Align::Min));
        let mut inner = columns.each_mut().map(|column| column.new_child(ragged()));
        let result = contents(&mut inner);
        columns
            .iter_mut()
            .zip(&inner)
            .for_each(|(column, used)| _ = column.advance_cursor_after_rect(used.min_rect()));
        result
    })
}

/// Leaves an empty place for an item of a long list if it is out of view, and says whether it did.
pub fn skips(ui: &mut Ui, item: impl std::hash::Hash + std::fmt::Debug) -> bool {
    let Some(height) = ui.data(|data| data.get_temp::<f32>(ui.id().with(item))) else {
        return false;
    };
    let is_hidden = !ui
        .clip_rect()
        .y_range()
        .intersects((ui.cursor().top()..=ui.cursor().top() + height).into());
    if is_hidden {
        ui.allocate_space(vec2(0.0, height));
    }
    is_hidden
}

/// For [`skips`].
pub fn note_height(ui: &Ui, item: impl std::hash::Hash + std::fmt::Debug, height: f32) {
    ui.data_mut(|data| data.insert_temp(ui.id().with(item), height));
}
