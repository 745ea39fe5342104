//! What every screen is made of: the theme, widgets, art, notices, settings and background jobs. It
//! knows no screen.

pub mod ambient;
pub mod art;
pub mod explainer;
mod fallback_fonts;
pub mod figure;
pub mod folder;
mod input;
pub mod job;
pub mod keys;
pub mod map_image;
pub mod notices;
mod outside;
pub mod palette;
pub mod path_prompt;
pub mod pictures;
pub mod question;
pub mod settings;
pub mod settings_form;
pub mod share;
pub mod sleep;
pub mod sound;
#[cfg(test)]
pub mod testing;
pub mod textures;
pub mod theme;
pub mod widgets;

use bevy::{core_pipeline::tonemapping::Tonemapping, ecs::system::SystemParam, prelude::*};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use self::{explainer::Homebrew, notices::Notices, settings::Settings};

/// The systems that draw a screen. Notices and explanations go on top of them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Screens;

/// Needs a [`folder::DataFolder`].
pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>()
        .init_resource::<Homebrew>()
        .add_plugins((settings::plugin, sound::plugin))
        .add_systems(EguiPrimaryContextPass, over_all.after(Screens));
}

/// For a window that egui fills. The art is smooth already, and multisampling is slow on a software
/// renderer.
pub fn camera() -> impl Bundle {
    let [red, green, blue, _] = theme::BACKDROP.to_array();
    let clear_color = Color::srgb_u8(red, green, blue).into();
    (Camera2d, Camera { clear_color, ..default() }, Msaa::Off, Tonemapping::None)
}

/// What only a real window needs.
pub fn window_plugin(app: &mut App) {
    app.add_plugins((
        ambient::plugin,
        input::plugin,
        outside::plugin,
        sleep::plugin,
        sound::window_plugin,
    ));
}

/// The smallest screen that every layout is made for, in points.
const DESIGN_SIZE: egui::Vec2 = egui::vec2(1280.0, 720.0);

/// The scale for a window of this many of the screen's own points.
fn zoom_for(size: egui::Vec2, settings: &Settings) -> f32 {
    let room = (size / DESIGN_SIZE).min_elem();
    // A large window shares its gain between larger type and more room.
    let fitting = if room > 1.0 { (room * 0.85).max(1.0) } else { room };
    let chosen =
        settings.scale_percent.map_or(fitting, |percent| (percent as f32 / 100.0).min(room * 1.25));
    ((chosen * 20.0).floor() / 20.0).clamp(0.35, 4.0)
}

/// The whole window as one `Ui`, once the theme is in force.
pub fn root(ctx: &egui::Context, settings: &Settings) -> Option<egui::Ui> {
    let zoom =
        zoom_for(ctx.viewport_rect().size() * ctx.zoom_factor() + egui::Vec2::splat(0.5), settings);
    // It takes a frame for the window's size to follow, and until then this would chase itself.
    let settled = egui::Id::new("zoom settles");
    if zoom != ctx.zoom_factor()
        && ctx
            .data(|data| data.get_temp(settled))
            .is_none_or(|frame: u64| ctx.cumulative_frame_nr() > frame)
    {
        ctx.set_zoom_factor(zoom);
        let frame = ctx.cumulative_frame_nr() + 2;
        ctx.data_mut(|data| data.insert_temp(settled, frame));
    }
    let builder =
        egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(ctx.viewport_rect());
    theme::ensure(ctx).then(|| egui::Ui::new(ctx.clone(), "root".into(), builder))
}

#[derive(SystemParam)]
pub struct MainWindow<'w, 's> {
    contexts: EguiContexts<'w, 's>,
    settings: Res<'w, Settings>,
}

impl MainWindow<'_, '_> {
    /// As [`root`] gives it.
    pub fn ui(&mut self) -> Option<egui::Ui> {
        root(self.contexts.ctx_mut().ok()?, &self.settings)
    }
}

fn over_all(
    mut contexts: EguiContexts,
    mut notices: ResMut<Notices>,
    mut settings: ResMut<Settings>,
    homebrew: Res<Homebrew>,
    folder: Res<folder::DataFolder>,
) {
    if let Some(ctx) = contexts.ctx_mut().ok().filter(|ctx| theme::ensure(ctx)) {
        if sound::controls::mute_by_key(ctx, settings.muted, &mut notices) {
            settings.muted = !settings.muted;
        }
        if let Some(address) = share::show(ctx, &settings.web_address, &folder, &mut notices) {
            settings.web_address = address;
        }
        map_image::take_faults().into_iter().for_each(|fault| notices.warn(fault));
        notices.show(ctx);
        explainer::show(ctx, &homebrew);
    }
}
