//! The window's colours and type.

use std::sync::{Arc, LazyLock};

use bevy_egui::egui::{
    self, Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, FontTweak, Stroke,
    TextStyle, epaint::text::VariationCoords, vec2,
};

use super::fallback_fonts::FallbackFonts;
use crate::content::{DamageKind, Flux, PartyId};

pub const BACKDROP: Color32 = Color32::from_rgb(0x0f, 0x12, 0x18);
pub const PANEL: Color32 = Color32::from_rgb(0x17, 0x1c, 0x26);
pub const CARD: Color32 = Color32::from_rgb(0x22, 0x29, 0x37);
pub const RAISED: Color32 = Color32::from_rgb(0x2e, 0x37, 0x49);
pub const LINE: Color32 = Color32::from_rgb(0x3a, 0x44, 0x58);
pub const TEXT: Color32 = Color32::from_rgb(0xe9, 0xed, 0xf3);
pub const MUTED: Color32 = Color32::from_rgb(0x9b, 0xa6, 0xb8);
pub const ACCENT: Color32 = Color32::from_rgb(0x5f, 0xd0, 0xc5);
pub const GOLD: Color32 = Color32::from_rgb(0xff, 0xd1, 0x66);
pub const GOOD: Color32 = Color32::from_rgb(0x7d, 0xdc, 0x8a);
pub const BAD: Color32 = Color32::from_rgb(0xf7, 0x78, 0x80);
pub const BAR: Color32 = Color32::from_rgb(0x56, 0x76, 0x99);

pub fn flux(flux: Flux) -> Color32 {
    let [red, green, blue] = match flux {
        Flux::Ivris => [0xf2, 0x74, 0x3c],
        Flux::Wava => [0x4c, 0xa6, 0xf2],
        Flux::Voltik => [0xf2, 0xd4, 0x3a],
        Flux::Fenil => [0x5b, 0xc2, 0x7b],
        Flux::Nirum => [0xa5, 0x7c, 0xec],
        Flux::Lumir => [0xff, 0xf3, 0xd6],
    };
    Color32::from_rgb(red, green, blue)
}

pub fn damage(kind: DamageKind) -> Color32 {
    kind.flux().map_or(TEXT, flux)
}

/// Eight colours against six shapes give each of 16 parties a pair of its own.
pub fn side(party: PartyId) -> Color32 {
    const SIDES: [Color32; 8] = [
        ACCENT,
        Color32::from_rgb(0xf2, 0x60, 0x6e),
        Color32::from_rgb(0xf0, 0xa8, 0x48),
        Color32::from_rgb(0xb9, 0x92, 0xf5),
        Color32::from_rgb(0x74, 0xb2, 0xff),
        Color32::from_rgb(0xc2, 0xdc, 0x62),
        Color32::from_rgb(0xf5, 0x96, 0xd2),
        Color32::from_rgb(0xd5, 0xd9, 0xe0),
    ];
    SIDES[party.index() % SIDES.len()]
}

/// The dark ground that a side's emblems stand on.
pub fn side_ground(party: PartyId) -> Color32 {
    BACKDROP.lerp_to_gamma(side(party), 0.2)
}

pub fn health(share: f32) -> Color32 {
    match share {
        ..=0.25 => BAD,
        ..=0.5 => Color32::from_rgb(0xf5, 0xb0, 0x41),
        _ => GOOD,
    }
}

pub fn font(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    static BOLD: LazyLock<FontFamily> = LazyLock::new(|| FontFamily::Name("bold".into()));
    FontId::new(size, BOLD.clone())
}

/// Sets the fonts and the style. They hold from the next pass on, so this returns whether they
/// are in force and it is safe to draw.
pub fn ensure(ctx: &egui::Context) -> bool {
    if ctx.fonts(|fonts| fonts.families().contains(&bold(1.0).family)) {
        return true;
    }
    ctx.set_fonts(fonts());
    ctx.add_plugin(FallbackFonts::default());
    ctx.set_theme(egui::Theme::Dark);
    ctx.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // A field is then read before the click that leaves it can close its form.
        options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
    });
    ctx.all_styles_mut(style);
    ctx.request_repaint();
    false
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (name, weight, family) in
        [("Inter", 420.0, font(1.0).family), ("Inter Bold", 680.0, bold(1.0).family)]
    {
        let tweak =
            FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..FontTweak::default() };
        let data = FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).tweak(tweak);
        fonts.font_data.insert(name.to_owned(), Arc::new(data));
        fonts
            .families
            .insert(family, [name.to_owned()].into_iter().chain(fallbacks.clone()).collect());
    }
    fonts
}

fn style(style: &mut egui::Style) {
    style.text_styles.extend([
        (TextStyle::Body, font(13.0)),
        (TextStyle::Button, font(13.0)),
        (TextStyle::Small, font(11.0)),
        (TextStyle::Heading, bold(18.0)),
        (TextStyle::Monospace, FontId::monospace(12.5)),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.3;
    style.spacing.item_spacing = vec2(6.0, 6.0);
    style.spacing.button_padding = vec2(12.0, 6.0);
    style.spacing.interact_size.y = 16.0;
    style.spacing.tooltip_width = 340.0;
    style.spacing.scroll = egui::style::ScrollStyle::thin();
    let visuals = &mut style.visuals;
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.extreme_bg_color = BACKDROP;
    visuals.text_edit_bg_color = Some(Color32::from_rgb(0x03, 0x04, 0x07));
    // A cursor that blinks would wake the window twice a second.
    visuals.text_cursor.blink = false;
    visuals.window_stroke = Stroke::new(1.0, LINE);
    visuals.selection.bg_fill = side_ground(PartyId(0));
    visuals.selection.stroke = Stroke::new(1.0, ACCENT);
    let widgets = &mut visuals.widgets;
    let states = [
        (&mut widgets.noninteractive, CARD),
        (&mut widgets.inactive, RAISED),
        (&mut widgets.hovered, LINE),
        (&mut widgets.active, LINE),
        (&mut widgets.open, LINE),
    ];
    for (state, fill) in states {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.bg_stroke = Stroke::NONE;
        state.fg_stroke.color = TEXT;
        state.corner_radius = CornerRadius::same(7);
        state.expansion = 0.0;
    }
    // Also shows where the keyboard's focus is.
    widgets.active.bg_stroke = Stroke::new(1.0, TEXT);
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, RAISED);
}
