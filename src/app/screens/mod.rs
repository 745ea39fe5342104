//! The systems that draw each screen's panels and pass on what they ask for.

mod menu;

use bevy::{prelude::*, window::FileDragAndDrop};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
pub use menu::Menu;

use super::{
    Screen,
    notices::Notices,
    panels,
    play::{Outlook, Request, Selection, Viewport},
    settings::Settings,
    storage::DataFolder,
    theme,
    view::Stage,
};

pub fn plugin(app: &mut App) {
    let menu = Menu::new(app.world().resource::<DataFolder>().clone());
    app.insert_resource(menu)
        .add_systems(OnEnter(Screen::Menu), |mut menu: ResMut<Menu>| menu.refresh())
        .add_systems(
            EguiPrimaryContextPass,
            (
                menu_screen.run_if(in_state(Screen::Menu)),
                battle_screen.run_if(in_state(Screen::Battle)),
                show_notices,
            )
                .chain(),
        )
        .add_systems(Update, open_dropped_file.run_if(in_state(Screen::Menu)));
}

/// The whole window as one `Ui`, once the theme is in force.
fn root(contexts: &mut EguiContexts) -> Option<egui::Ui> {
    let ctx = contexts.ctx_mut().ok().filter(|ctx| theme::ensure(ctx))?;
    let builder =
        egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(ctx.viewport_rect());
    Some(egui::Ui::new(ctx.clone(), "root".into(), builder))
}

fn menu_screen(
    mut contexts: EguiContexts,
    mut menu: ResMut<Menu>,
    settings: Res<Settings>,
    mut requests: MessageWriter<Request>,
) {
    if let Some(mut ui) = root(&mut contexts) {
        requests.write_batch(menu.show(&mut ui, &settings));
    }
}

fn battle_screen(
    mut contexts: EguiContexts,
    stage: Stage,
    mut selection: ResMut<Selection>,
    mut outlook: ResMut<Outlook>,
    mut viewport: ResMut<Viewport>,
    mut requests: MessageWriter<Request>,
) {
    if let Some(mut ui) = root(&mut contexts) {
        requests.write_batch(panels::show(
            &mut ui,
            &stage.scene(),
            &mut selection,
            &mut outlook,
            &mut viewport,
        ));
    }
}

fn open_dropped_file(mut drops: MessageReader<FileDragAndDrop>, mut menu: ResMut<Menu>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            menu.open(path_buf);
        }
    }
}

fn show_notices(mut contexts: EguiContexts, mut notices: ResMut<Notices>) {
    if let Some(ui) = root(&mut contexts) {
        notices.show(ui.ctx());
    }
}
