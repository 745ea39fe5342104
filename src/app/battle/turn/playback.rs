//! Keeping each stage, and what is picked on the main one, in step with the battle.

use std::sync::Arc;

use bevy::prelude::*;

use crate::app::{
    battle::{
        Phase, Session,
        plan::Selection,
        session::{Listener, Viewing},
    },
    scene::Playback,
    ui::{explainer::Homebrew, settings::Settings},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (run_replay, play_back).chain().in_set(Phase::PlayBack));
}

/// Lets a running replay take its next step. No rule runs.
fn run_replay(mut session: ResMut<Session>, selection: Res<Selection>) {
    if let Some(viewing) = session.viewing().filter(|viewing| viewing.is_running)
        && session.is_shown()
        && !selection.is_paused()
        && !session.watch_next()
    {
        session.view(Some(Viewing { is_running: false, ..viewing }));
    }
}

fn play_back(
    mut stages: Query<(&mut Listener, &mut Playback)>,
    (time, settings): (Res<Time>, Res<Settings>),
    (mut session, mut selection): (ResMut<Session>, ResMut<Selection>),
    mut homebrew: ResMut<Homebrew>,
) {
    for (mut listener, mut playback) in &mut stages {
        let before = *listener;
        session.keep_in_step(&mut listener, &mut playback);
        let is_halted = listener.is_main() && (selection.is_paused() || session.curtain);
        let pace = settings.pace.speed().filter(|_| selection.skipping.is_none());
        let speed = if is_halted { Some(0.0) } else { pace };
        session.play_back(*listener, &mut playback, time.delta_secs(), speed);
        if !listener.is_main() {
            continue;
        }
        if !listener.has_audience_of(before) {
            selection.forget_units();
        } else if !listener.has_ids_of(before) {
            selection.choose(None);
        }
        let view = &playback.picture().view;
        // Somebody who only watches never has a choice to make, and skips a round at a time.
        let is_skipped = |round: &mut u32| !session.has_person() && *round != view.round();
        selection.skipping.take_if(|round| session.stands_still() || is_skipped(round));
        selection.tidy(view, session.party_in_panel(view));
        homebrew.0 = Some(Arc::clone(view.setup()));
    }
}
