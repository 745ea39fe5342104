//! Building a sheet's figure from parts, with a preview.

use std::hash::{DefaultHasher, Hash, Hasher};

use bevy_egui::egui::{
    Color32, Popup, PopupCloseBehavior, RectAlign, ScrollArea, Sense, StrokeKind, Ui, Vec2,
    WidgetInfo, WidgetType, pos2, vec2,
};
use strum::VariantArray;

use crate::{
    app::ui::{art::Art, figure, theme, widgets},
    content::{
        Appearance,
        appearance::{Back, Body, Colour, Hat, Head, Held, Stature},
    },
    scenario::{
        built_in_figures,
        format::{Figure, Sheet},
    },
};

const PREVIEW: f32 = 104.0;
const THUMBNAIL: f32 = 60.0;
const THUMBNAILS_IN_A_ROW: f32 = 7.0;
const GAP: f32 = 3.0;

/// `beside` adds to the buttons at the right of the preview.
pub fn show(ui: &mut Ui, name: &str, sheet: &mut Sheet, beside: impl FnOnce(&mut Ui, &mut Sheet)) {
    let before = sheet.appearance(name);
    let mut after = before;
    ui.horizontal(|ui| {
        let (stand, _) = ui.allocate_exact_size(Vec2::splat(PREVIEW), Sense::hover());
        ui.painter().rect_filled(stand, 8.0, theme::LINE);
        widgets::paint(ui.painter(), Art::written_figure(name, sheet), stand, Color32::WHITE);
        widgets::glyph(ui, Art::written_portrait(name, sheet), 48.0, Color32::WHITE);
        ui.vertical(|ui| {
            // A picture hides the figure, so there would be nothing to see of a change.
            if sheet.picture.is_none() {
                picker(ui, "Start from", |ui| models(ui, before, &mut sheet.figure));
                if ui.button("Shuffle").on_hover_text("Another of the same sort").clicked() {
                    after = shuffled(before, ui.ctx().cumulative_pass_nr());
                }
            }
            beside(ui, sheet);
        });
    });
    if sheet.picture.is_none() {
        ui.horizontal_wrapped(|ui| parts(ui, &mut after));
    }
    if after != before {
        sheet.figure = Some(after.into());
    }
}

/// A button with choices beside it, which stay open so that several can be tried.
fn picker(ui: &mut Ui, label: &str, choices: impl FnOnce(&mut Ui)) {
    let button = ui.button(label);
    // They go beside the form, where they don't cover the preview.
    let edge = pos2(ui.clip_rect().left() - 12.0, button.rect.center().y);
    Popup::menu(&button)
        .at_position(edge)
        .align(RectAlign::LEFT)
        .align_alternatives(&[])
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(choices);
}

fn models(ui: &mut Ui, current: Appearance, figure: &mut Option<Figure>) {
    gallery(ui, |ui| {
        for (name, model) in built_in_figures() {
            if thumbnail(ui, Art::Figure(*model), name, *model == current) {
                *figure = Some(Figure::like(name));
            }
        }
    });
}

/// A picker for each part that the body has a place for. Thumbnails are of a plain figure, so that
/// each is drawn only once.
fn parts(ui: &mut Ui, own: &mut Appearance) {
    let shown = figure::fields_shown(*own);
    let plain = Appearance::default();
    let mut body = own.body;
    // "Body" is a game term, and would be explained as one.
    part(ui, "Build", &mut body, |body| Art::Figure(model_with(body)));
    if body != own.body {
        // Clothes are changed with all else kept, and a creature comes as its thumbnail shows it.
        let is_dressing = is_person(own.body) && is_person(body);
        *own = if is_dressing { Appearance { body, ..*own } } else { model_with(body) };
    }
    if shown.contains("head") {
        part(ui, "Head", &mut own.head, |head: Head| Art::Portrait(Appearance { head, ..plain }));
    }
    if shown.contains("hat") {
        part(ui, "Hat", &mut own.hat, |hat: Hat| Art::Figure(Appearance { hat, ..plain }));
    }
    if shown.contains("hand") {
        let holding = |hand: Held| Art::Figure(Appearance { hand, ..plain });
        part(ui, "Hand", &mut own.hand, holding);
        part(ui, "Off hand", &mut own.off_hand, holding);
    }
    if shown.contains("back") {
        part(ui, "On the back", &mut own.back, |back: Back| {
            Art::Figure(Appearance { back, ..plain })
        });
    }
    picker(ui, "Colours", |ui| {
        for (label, colour) in [
            ("Main", &mut own.main),
            ("Trim", &mut own.trim),
            ("Skin", &mut own.skin),
            ("Hair", &mut own.hair),
            ("Glow", &mut own.glow),
        ] {
            if shown.contains(label.to_lowercase().as_str()) {
                swatches(ui, label, colour);
            }
        }
    });
    ui.menu_button(format!("Size: {}", <&str>::from(own.stature)), |ui| {
        for stature in [Stature::Small, Stature::Medium, Stature::Large, Stature::Huge] {
            ui.selectable_value(&mut own.stature, stature, <&str>::from(stature));
        }
    });
}

fn part<T>(ui: &mut Ui, label: &str, chosen: &mut T, art: impl Fn(T) -> Art)
where
    T: VariantArray + Copy + PartialEq + Into<&'static str>,
{
    picker(ui, label, |ui| {
        gallery(ui, |ui| {
            for &choice in T::VARIANTS {
                if thumbnail(ui, art(choice), choice.into(), choice == *chosen) {
                    *chosen = choice;
                }
            }
        });
    });
}

fn gallery(ui: &mut Ui, thumbnails: impl FnOnce(&mut Ui)) {
    ui.set_width(THUMBNAILS_IN_A_ROW * (THUMBNAIL + GAP) + 10.0);
    ScrollArea::vertical().max_height(6.0 * (THUMBNAIL + GAP)).show(ui, |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        ui.horizontal_wrapped(thumbnails);
    });
}

/// Returns whether it was clicked.
fn thumbnail(ui: &mut Ui, art: Art, name: &str, is_chosen: bool) -> bool {
    choice(ui, THUMBNAIL, theme::LINE, Some(art), name, is_chosen)
}

fn swatches(ui: &mut Ui, label: &str, chosen: &mut Colour) {
    const SIDE: f32 = 20.0;
    ui.set_width(Colour::VARIANTS.len().div_ceil(2) as f32 * (SIDE + GAP));
    widgets::heading(ui, &format!("{label}: {}", <&str>::from(*chosen)));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        for &colour in Colour::VARIANTS {
            let name = format!("{label}: {}", <&str>::from(colour));
            if choice(ui, SIDE, figure::colour(colour), None, &name, colour == *chosen) {
                *chosen = colour;
            }
        }
    });
}

fn choice(
    ui: &mut Ui,
    side: f32,
    ground: Color32,
    art: Option<Art>,
    name: &str,
    is_chosen: bool,
) -> bool {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_chosen, name));
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if ui.is_rect_visible(rect) {
        ui.painter().rect_filled(rect, 5.0, ground);
        art.into_iter().for_each(|art| widgets::paint(ui.painter(), art, rect, Color32::WHITE));
    }
    if is_chosen || response.hovered() || response.has_focus() {
        let colour = if is_chosen { theme::GOLD } else { theme::TEXT };
        ui.painter().rect_stroke(rect, 5.0, (2.0, colour), StrokeKind::Outside);
    }
    response.on_hover_text(name).clicked()
}

/// The first built-in figure that has `body`.
fn model_with(body: Body) -> Appearance {
    let mut models = built_in_figures().iter().map(|&(_, model)| model);
    models.find(|model| model.body == body).unwrap_or(Appearance { body, ..Appearance::default() })
}

fn is_person(body: Body) -> bool {
    figure::fields_shown(Appearance { body, ..Appearance::default() }).contains("head")
}

/// A person for a person and a creature for a creature. What goes together, such as a head and its
/// skin, comes from one built-in figure, so that the mixture looks meant.
fn shuffled(current: Appearance, seed: u64) -> Appearance {
    let wants_person = is_person(current.body);
    let models = built_in_figures().iter().map(|&(_, model)| model);
    let models: Vec<_> = models.filter(|model| is_person(model.body) == wants_person).collect();
    let mut dice = DefaultHasher::new();
    seed.hash(&mut dice);
    let [build, face, headwear, arms, palette] = [0, 1, 2, 3, 4].map(|draw: u8| {
        draw.hash(&mut dice);
        models[(dice.finish() % models.len() as u64) as usize]
    });
    Appearance {
        body: build.body,
        back: build.back,
        head: face.head,
        skin: face.skin,
        hair: face.hair,
        hat: headwear.hat,
        hand: arms.hand,
        off_hand: arms.off_hand,
        main: palette.main,
        trim: palette.trim,
        glow: palette.glow,
        stature: current.stature,
    }
}
