//! The systems that change the battle, and keep it saved.

use bevy::prelude::*;

use super::Order;
use crate::{
    app::{
        battle::{Close, Ended, Open, Opening, Phase, Request, Session, session::Awaited},
        ui::{folder::DataFolder, notices::Notices, settings::Settings},
    },
    host::Denial,
    modes,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (resolve, grant, autosave).chain().in_set(Phase::Resolve));
}

fn resolve(
    mut session: ResMut<Session>,
    (mut orders, mut requests): (MessageReader<Order>, MessageReader<Request>),
    mut notices: ResMut<Notices>,
    mut ends: MessageWriter<Ended>,
) {
    let was_open = session.awaited() != Awaited::Nothing;
    for order in orders.read() {
        match order {
            // What the person doesn't know, such as a foe's immunity, can stand in the way.
            Order::ByPerson(commands) => match session.order_by_person(commands) {
                Err(Denial::Refused(refusal)) => notices.tell(format!("Not done: {refusal}.")),
                // A second click on an order finds that it is no longer the person's to give.
                Ok(()) | Err(Denial::NotYours | Denial::Unknown) => {}
            },
            // The rest of an order is refused when it has been overtaken, and the AI thinks again.
            Order::ByAi(commands) => _ = session.order_by_ai(commands),
        }
    }
    for request in requests.read() {
        match request {
            Request::Answer(faces) => _ = session.answer(faces),
            &Request::SetDiceMode(party, mode) => session.set_dice_mode(party, mode),
            _ => {}
        }
    }
    if let Some(record) = was_open.then(|| session.finished()).flatten() {
        ends.write(Ended(Box::new(record)));
    }
}

/// The requests that play nothing.
fn grant(
    mut commands: Commands,
    mut session: ResMut<Session>,
    mut requests: MessageReader<Request>,
    (mut settings, mut notices, folder): (ResMut<Settings>, ResMut<Notices>, Res<DataFolder>),
) {
    let open = |opening| Open(Box::new(opening));
    for request in requests.read() {
        match *request {
            Request::Leave => _ = commands.write_message(Close),
            Request::Rematch => _ = commands.write_message(open(session.rematch())),
            Request::Sequel => {
                if let Some(terms) = modes::sequel(session.terms()) {
                    commands.write_message(open(Opening::begin(terms)));
                }
            }
            Request::Branch => _ = commands.write_message(open(session.branch())),
            Request::Undo => session
                .undo_point(settings.rewind)
                .into_iter()
                .for_each(|step| session.leap_to(step)),
            Request::Redo => {
                session.redo_point().into_iter().for_each(|step| session.leap_to(step))
            }
            Request::View(viewing) => session.view(viewing),
            Request::LookBack { from_start } => session.look_back(from_start),
            Request::LeapTo(step) => session.leap_to(step),
            Request::WatchNext => _ = session.watch_next(),
            Request::SaveAs(ref label) => session.save_as(label, &folder, &mut notices),
            Request::ExportForPlayers => session.export_for_players(&folder, &mut notices),
            Request::SetControl(party, control) => session.set_control(party, control),
            Request::Set(ref wanted) => *settings = wanted.clone(),
            Request::RaiseCurtain => session.curtain = false,
            Request::Delegate => session.delegate(),
            Request::Veil(event, is_hidden) => session.set_veil(event, is_hidden),
            Request::HideAll(hides_all) => session.hide_all(hides_all),
            Request::ShowFoeHp(shows) => session.show_foe_hp(shows),
            Request::SetClock(clock) => session.clock = clock,
            Request::Command(_)
            | Request::Sequence(..)
            | Request::Answer(_)
            | Request::SetDiceMode(..)
            | Request::OpenPlayerView => {}
        }
    }
}

fn autosave(mut session: ResMut<Session>, folder: Res<DataFolder>, mut notices: ResMut<Notices>) {
    notices.standing = session.autosave(&folder);
}
