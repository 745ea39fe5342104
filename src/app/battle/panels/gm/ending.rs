//! The GM's last word on the end of a fight, and the ways into free play.

use bevy_egui::egui::{Button, Ui};

use crate::{
    app::{
        battle::{Request, panels::Desk},
        ui::{
            theme,
            widgets::{bold, footer, muted},
        },
    },
    battle::{Command, Decision, Decree},
    content::Control,
    words::describe,
};

/// Begins free play for the players' party.
pub fn roam(desk: &Desk<'_>) -> Request {
    Request::Command(Command::Decree(Decree::Roam { party: super::players_party(desk) }))
}

/// Asks if the rules would end the fight, and says whether it did.
pub fn ask(ui: &mut Ui, answers: &mut Ui, desk: &mut Desk<'_>) -> bool {
    let view = &desk.scene.view;
    let Decision::End(outcome) = view.decision() else { return false };
    if !desk.session.awaits_person() {
        return false;
    }
    ui.label(bold(describe::outcome(view, outcome), 15.0).color(theme::GOLD));
    ui.label(muted("The players hear of it when you agree."));
    let answer = |agrees| Request::Command(Command::End { agrees });
    // With only the AI's units left, no turn would ever come back to the desk.
    let has_person = view
        .units()
        .iter()
        .any(|unit| view.is_in_play(unit) && desk.session.control(unit.party) != Control::Ai);
    let may_go_on = has_person && view.check(&Command::End { agrees: false }).is_ok();
    let stay = ui.button("End it, and stay on the map");
    if stay.on_hover_text("The party can move, search, roll and rest").clicked() {
        desk.requests.extend([answer(true), roam(desk)]);
    }
    let others = |ui: &mut Ui| {
        let go_on = ui.add_enabled(may_go_on, Button::new("Fight on"));
        desk.requests.extend(go_on.clicked().then(|| answer(false)));
        let undoes = desk.can_undo() && ui.button("Undo").clicked();
        desk.requests.extend(undoes.then_some(Request::Undo));
    };
    if footer(answers, "End the fight", others) {
        desk.requests.push(answer(true));
    }
    true
}
