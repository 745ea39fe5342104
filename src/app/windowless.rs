//! The whole app with no window and no renderer.

use std::path::Path;

use bevy::{
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    window::WindowResolution,
    winit::WinitPlugin,
};

use super::ui::folder::DataFolder;

pub fn app(data_folder: &Path) -> Result<App, String> {
    let window = Window { resolution: WindowResolution::new(1280, 720), ..default() };
    let render = RenderPlugin {
        render_creation: WgpuSettings { backends: None, ..default() }.into(),
        ..default()
    };
    let bevy =
        super::bevy_plugins(window).set(render).disable::<WinitPlugin>().disable::<LogPlugin>();
    let mut app = super::build(bevy, DataFolder(data_folder.to_owned()))?;
    app.finish();
    app.cleanup();
    Ok(app)
}

#[cfg(test)]
mod tests {
    use bevy_egui::{EguiContext, egui};

    use super::*;

    #[test]
    fn the_renderer_hears_of_a_texture_in_the_frame_that_first_draws_it() {
        let folder = tempfile::tempdir().unwrap();
        let mut app = app(folder.path()).unwrap();
        (0..5).for_each(|_| app.update());
        let world = app.world_mut();
        let mut context = world.query::<&mut EguiContext>().single_mut(world).unwrap();
        let image = egui::ColorImage::filled([3, 7], egui::Color32::WHITE);
        let _kept = context.get_mut().load_texture("new", image, egui::TextureOptions::LINEAR);
        app.update();

        let images = app.world().resource::<Assets<Image>>();
        let (id, _) = images.iter().find(|(_, image)| image.size() == UVec2::new(3, 7)).unwrap();
        let news = app.world().resource::<Messages<AssetEvent<Image>>>();
        assert!(news.get_cursor().read(news).any(|event| event.is_added(id)));
    }
}
