//! For a test that asks for it, the window describes itself in JSON after each frame. The test reads
//! that to know where to click and when to wait. It takes no input.

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiOutput, PrimaryEguiContext, egui::Pos2};
use serde_json::{Value, json};

use super::{
    battle::{
        Session,
        plan::{Outlook, Proposal, Selection},
    },
    scene::{
        Playback, Pose, Viewport, centre_of,
        mirror::{Figure, Main, Tile},
    },
};
use crate::{
    board::Place,
    platform::{self, Platform, Shell},
};

#[derive(Resource)]
struct Probe {
    tell: platform::Probe,
    battle: Value,
}

pub fn plugin(app: &mut App) {
    if let Some(tell) = Platform::probe() {
        app.insert_resource(Probe { tell, battle: Value::Null })
            .add_systems(Last, (describe_battle.run_if(resource_exists::<Session>), write).chain());
    }
}

/// Places come from the entities, in physical pixels, as a person sees them.
fn describe_battle(
    mut probe: ResMut<Probe>,
    stage: Single<(&Playback, &Viewport), With<Main>>,
    (session, selection, outlook): (Res<Session>, Res<Selection>, Res<Outlook>),
    mut egui: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    tiles: Query<&Tile, With<Main>>,
    tokens: Query<(&Figure, &Pose), With<Main>>,
) {
    let (playback, viewport) = *stage;
    let view = &playback.picture().view;
    let scale = egui.get_mut().pixels_per_point();
    let pixel = |at: Pos2| <[f32; 2]>::from((viewport.to_screen(at) * scale).round());
    let place = |hex| Place::from(hex).to_string();
    let units = tokens.iter().map(|(&Figure(id), at)| {
        let unit = view.unit(id);
        json!({
            "name": view.name(id), "hex": place(unit.hex), "pixel": pixel(at.place), "hp": unit.hp,
            "can_attack": outlook.can_attack.contains(&id), "is_target": outlook.targets.contains(&id),
            "party": unit.party.0,
        })
    });
    let hexes = tiles.iter().map(|&Tile(hex)| (place(hex), json!(pixel(centre_of(hex)))));
    probe.battle = json!({
        "revision": session.revision(),
        "takes_orders": session.takes_orders() && !outlook.is_working(),
        "asks_to_react": outlook.reaction.is_some(),
        "zoom": viewport.zoom,
        "selected": selection.unit.map(|id| view.name(id)),
        "hovered": selection.hovered.map(place),
        "walks": matches!(outlook.proposal, Proposal::Walk(..)),
        "units": units.collect::<Value>(),
        "hexes": hexes.collect::<serde_json::Map<_, _>>(),
        "log": playback.log().iter().map(|line| line.text.as_str()).collect::<Value>(),
    });
}

fn write(
    mut probe: ResMut<Probe>,
    egui: Single<(&mut EguiContext, &EguiOutput), With<PrimaryEguiContext>>,
    mut frame: Local<u64>,
) {
    let (mut context, output) = egui.into_inner();
    context.get_mut().enable_accesskit();
    let scale = f64::from(context.get_mut().pixels_per_point());
    let nodes = output.platform_output.accesskit_update.iter().flat_map(|update| &update.nodes);
    let widgets = nodes.filter_map(|(_, node)| {
        let label = node.label().or(node.value())?;
        let bounds = node.bounds()?;
        let pixel =
            [bounds.x0 + bounds.x1, bounds.y0 + bounds.y1].map(|sum| (sum / 2.0 * scale).round());
        Some(json!({ "label": label, "pixel": pixel, "enabled": !node.is_disabled(), "role": format!("{:?}", node.role()) }))
    });
    *frame += 1;
    let state = json!({ "frame": *frame, "widgets": widgets.collect::<Value>(), "battle": probe.battle.take() });
    (probe.tell)(&state.to_string());
}
