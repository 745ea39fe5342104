//! Improvising: the deeds in the tray, all else that could be tried, the offer, the referee's
//! answer, and the push.

mod amendment;
mod cards;
mod catalogue;
mod offer;
mod ruling;
mod stakes;

use bevy_egui::egui::{self, ScrollArea, Ui};

use super::Desk;
use crate::{
    app::{
        battle::{
            Request,
            plan::{DeedDraft, DeedPreview},
        },
        ui::{
            keys, theme,
            widgets::{KeyButton, bold, muted},
        },
    },
    battle::{Battle, Command, Decision, Decree, Refusal, Subject, Test, View},
    board::Hex,
    words::{deeds, describe},
};

pub use cards::{DEED_KEYS, cards};
pub use offer::toggle_offered;

const FOOT_HEIGHT: f32 = 34.0;
/// In characters, of anything that a person says of a deed.
const MOST_WORDS: usize = 300;

/// Fills the card while a Hesitation waits for its answer, and says whether it did.
pub fn ask_to_push(ui: &mut Ui, desk: &mut Desk<'_>) -> bool {
    let is_asked = matches!(desk.scene.view.decision(), Decision::Push(_));
    let preview = desk.outlook.deed.as_ref().filter(|_| is_asked);
    preview.inspect(|preview| push(ui, desk, preview)).is_some()
}

/// Fills the card if a deed is being made, and says whether it did.
pub fn show(ui: &mut Ui, desk: &mut Desk<'_>) -> bool {
    let open = desk.selection.improvising.as_ref().filter(|_| desk.session.takes_orders());
    let Some((hex, hero)) = open.map(|open| open.hex).zip(desk.selected()) else { return false };
    match desk.outlook.deed.as_ref().filter(|_| desk.selection.draft().is_some()) {
        Some(preview) => drafting(ui, desk, preview),
        None => catalogue::show(ui, desk, hero, hex),
    }
    true
}

/// Fills the card with the stakes of the deed that is pointed at in the tray, and says whether it did.
pub fn foretaste(ui: &mut Ui, desk: &mut Desk<'_>) -> bool {
    let Some(preview) = &desk.outlook.deed else { return false };
    ui.spacing_mut().item_spacing.y = 5.0;
    title(ui, &desk.scene.view, preview);
    stakes::headline(ui, &desk.scene.view, preview);
    desk.selection.previewed = stakes::outcomes(ui, &desk.scene.view, preview);
    true
}

/// A deed's whole terms, to be read and not changed.
pub fn terms(ui: &mut Ui, view: &View<'_>, preview: &DeedPreview) {
    ui.spacing_mut().item_spacing.y = 4.0;
    title(ui, view, preview);
    stakes::referee(ui, preview);
    stakes::headline(ui, view, preview);
    stakes::outcomes(ui, view, preview);
}

fn draft<'d>(desk: &'d mut Desk<'_>) -> Option<&'d mut DeedDraft> {
    desk.selection.improvising.as_mut()?.draft.as_mut()
}

/// A card's body, which leaves `foot` points of the card for what follows it.
fn scrolling(ui: &mut Ui, name: &str, foot: f32, contents: impl FnOnce(&mut Ui)) {
    let height = (ui.available_height() - foot - ui.spacing().item_spacing.y).max(40.0);
    ScrollArea::vertical().id_salt(name).max_height(height).show(ui, contents);
}

/// The two buttons at the card's foot. Returns which was pressed: true for the main one.
fn foot(ui: &mut Ui, main: &str, is_enabled: bool, other: &str) -> Option<bool> {
    let size = egui::vec2((ui.available_width() - ui.spacing().item_spacing.x) / 2.0, FOOT_HEIGHT);
    let buttons = |ui: &mut Ui| {
        let declined = ui.add(KeyButton::new(other, "L").sized(size)).clicked()
            || keys::pressed(ui, egui::Key::L);
        let main = KeyButton::new(main, "⏎").primary().sized(size);
        let accepted =
            ui.add_enabled(is_enabled, main).clicked() || (is_enabled && keys::confirms(ui));
        (accepted || declined).then_some(accepted)
    };
    ui.horizontal(buttons).inner
}

fn subject_on(battle: &Battle, hex: Hex) -> Subject {
    battle.unit_at(hex).map_or(Subject::Hex(hex), |unit| Subject::Unit(unit.id))
}

fn title(ui: &mut Ui, battle: &Battle, preview: &DeedPreview) {
    let walk =
        preview.walk.as_ref().map(|walk| format!(", after {}", super::walk::words(battle, walk)));
    let subject = describe::sentence(&deeds::subject(battle, preview.deed.subject));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.label(bold(&preview.intent.name, 16.0).color(theme::ACCENT));
        ui.label(muted(format!("{subject}{}", walk.unwrap_or_default())));
    });
}

/// A deed needs no leave if it is the GM's own, or a routine one that anybody can do, as long as the
/// referee has nothing against it.
fn awaits_gm(desk: &Desk<'_>) -> bool {
    let needs_no_leave = desk.outlook.deed.as_ref().is_some_and(|preview| {
        preview.terms.as_ref().is_ok_and(|terms| {
            desk.session.awaits_gm() || (preview.intent.is_for_anyone && terms.test == Test::NoRoll)
        })
    });
    let is_pending = desk.selection.draft().is_some_and(|draft| !draft.is_allowed);
    desk.session.has_gm() && is_pending && !needs_no_leave
}

/// Whether the draft can be accepted, or allowed by a GM, who thereby waives what can be waived.
fn is_acceptable(desk: &Desk<'_>, preview: &DeedPreview) -> bool {
    let is_waived = |refusal: &Refusal| {
        awaits_gm(desk) && matches!(refusal, Refusal::Referee(objection) if objection.is_waivable())
    };
    preview.terms.as_ref().err().is_none_or(is_waived)
        && desk.selection.draft().is_some_and(ruling::says_anything)
        && desk.outlook.is_up_to_date()
}

fn drafting(ui: &mut Ui, desk: &mut Desk<'_>, preview: &DeedPreview) {
    let view = &desk.scene.view;
    let has_gm = desk.session.has_gm();
    ui.spacing_mut().item_spacing.y = 5.0;
    title(ui, view, preview);
    // What can be changed comes before what follows from it, so that it stays under the pointer.
    scrolling(ui, &preview.intent.name, FOOT_HEIGHT, |ui| {
        if let Some(draft) = draft(desk) {
            ruling::show(ui, view, draft, has_gm);
            if has_gm {
                amendment::show(ui, view, draft, preview);
            }
        }
        offer::show(ui, desk, preview);
        if let Some(draft) = draft(desk).filter(|draft| draft.ruling.is_none()) {
            let field = egui::TextEdit::singleline(&mut draft.words)
                .hint_text("Describe it, for the log")
                .char_limit(MOST_WORDS);
            ui.add(field.desired_width(f32::INFINITY).margin(egui::vec2(8.0, 4.0)));
        }
        stakes::referee(ui, preview);
        stakes::headline(ui, &desk.scene.view, preview);
        desk.selection.previewed = stakes::outcomes(ui, &desk.scene.view, preview);
    });
    let (main, other) = if awaits_gm(desk) { ("Allow", "Refuse") } else { ("Accept", "Decline") };
    if let Some(is_yes) = foot(ui, main, is_acceptable(desk, preview), other) {
        answer(desk, preview, is_yes);
    }
}

/// The GM's answer to the draft if that is due, and else the player's.
fn answer(desk: &mut Desk<'_>, preview: &DeedPreview, is_yes: bool) {
    let view = &desk.scene.view;
    let awaits_gm = awaits_gm(desk);
    let counts = !is_yes || is_acceptable(desk, preview);
    let Some(drafted) = draft(desk).filter(|_| counts) else { return };
    let request = match (is_yes, awaits_gm) {
        (true, true) => {
            drafted.amendment = drafted.amendment.or(Some(preview.quoted));
            drafted.is_allowed = true;
            return;
        }
        (true, false) => {
            let commands = drafted.commands(view.content(), preview.deed, &preview.helpers);
            Some(Request::Sequence(preview.walk.clone(), commands))
        }
        (false, true) => Some(Request::Command(Command::Decree(Decree::Refuse {
            unit: preview.deed.unit,
            intent: preview.deed.intent,
        }))),
        (false, false) => None,
    };
    match request {
        Some(request) => {
            desk.requests.push(request);
            desk.selection.choose(None);
        }
        None => desk.selection.improvise(
            desk.selection.improvising.as_ref().map_or(preview.deed.from, |open| open.hex),
        ),
    }
}

fn push(ui: &mut Ui, desk: &mut Desk<'_>, preview: &DeedPreview) {
    let view = &desk.scene.view;
    ui.spacing_mut().item_spacing.y = 5.0;
    ui.label(bold(format!("{}: a Hesitation", preview.intent.name), 16.0).color(theme::GOLD));
    scrolling(ui, "push", FOOT_HEIGHT, |ui| {
        let (price, later) = match view.attempt_open().is_some_and(|open| open.call.is_some()) {
            true => ("", "If you let it go, the next check for this goal is Pushed."),
            false => (
                " for no more dice",
                "If you let it go, anybody can push it later, and pays again.",
            ),
        };
        ui.label(format!(
            "{} can push on{price}. Falling short again is a Fail, and there is no third attempt.",
            view.name(preview.deed.unit)
        ));
        ui.label(muted(later));
        offer::helpers(ui, desk, preview);
        stakes::headline(ui, &desk.scene.view, preview);
        desk.selection.previewed = stakes::outcomes(ui, &desk.scene.view, preview);
        if let Ok(terms) = &preview.terms {
            ui.label(muted(&terms.roll).size(11.0));
        }
    });
    if let Some(pushes) = foot(ui, "Push", desk.outlook.is_up_to_date(), "Let it go") {
        desk.requests.push(Request::Command(if pushes {
            Command::Push { helpers: preview.helpers.clone() }
        } else {
            Command::LetGo
        }));
        desk.selection.choose(None);
    }
}
