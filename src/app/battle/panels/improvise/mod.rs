//! The Improvise panel: what could be tried, the offer, the referee's answer, and the push.

mod amendment;
mod offer;
mod ruling;
mod stakes;

use bevy_egui::egui::{self, ScrollArea, Ui};

use super::Desk;
use crate::{
    ai,
    app::{
        battle::{
            Request,
            plan::{DeedDraft, DeedPreview},
        },
        ui::{
            keys, theme,
            widgets::{self, bold, muted},
        },
    },
    battle::{Battle, Command, Decision, Decree, Deed, Refusal, Subject, Unit},
    board::Hex,
    content::{Ruling, Topic},
    words::{deeds, describe},
};

pub use offer::dice;

/// Takes the side panel while a Hesitation waits for its answer, and says whether it did.
pub fn ask_to_push(ui: &mut Ui, desk: &mut Desk<'_>) -> bool {
    let is_asked = matches!(desk.scene.view.decision(), Decision::Push(_));
    let preview = desk.outlook.deed.as_ref().filter(|_| is_asked);
    preview.inspect(|preview| push(ui, desk, preview)).is_some()
}

/// Takes the side panel if a deed is being made, and says whether it did.
pub fn show(ui: &mut Ui, desk: &mut Desk<'_>) -> bool {
    let hex = desk
        .selection
        .improvising
        .as_ref()
        .map(|improvising| improvising.hex)
        .filter(|_| desk.session.takes_orders());
    match (&desk.outlook.deed, hex.zip(desk.selected())) {
        (Some(preview), Some(_)) => drafting(ui, desk, preview),
        (None, Some((hex, hero))) => catalogue(ui, desk, hero, hex),
        (_, None) => return false,
    }
    true
}

fn draft<'d>(desk: &'d mut Desk<'_>) -> Option<&'d mut DeedDraft> {
    desk.selection.improvising.as_mut()?.draft.as_mut()
}

/// Two buttons that stay at the panel's foot. Returns which was pressed: true for the main one.
fn foot(ui: &mut Ui, main: &str, is_enabled: bool, other: &str) -> Option<bool> {
    let frame = egui::Frame::new().inner_margin(egui::Margin { top: 8, ..egui::Margin::ZERO });
    let panel =
        egui::Panel::bottom("foot").frame(frame).resizable(false).show_separator_line(false);
    let buttons = |[left, right]: &mut [Ui; 2]| {
        let size = [left.available_width().max(0.0), 36.0];
        let declined =
            left.add_sized(size, widgets::keyed(egui::Button::new(other), "L")).clicked()
                || keys::pressed(left, egui::Key::L);
        let main = |ui: &mut Ui| {
            ui.add_sized(size, widgets::keyed(widgets::primary(main), "⏎")).clicked()
                || (is_enabled && keys::confirms(ui))
        };
        let accepted = right.add_enabled_ui(is_enabled, main).inner;
        (accepted || declined).then_some(accepted)
    };
    panel.exact_size(46.0).show(ui, |ui| ui.columns_const(buttons)).inner
}

fn subject_on(battle: &Battle, hex: Hex) -> Subject {
    battle.unit_at(hex).map_or(Subject::Hex(hex), |unit| Subject::Unit(unit.id))
}

fn catalogue(ui: &mut Ui, desk: &mut Desk<'_>, hero: &Unit, hex: Hex) {
    let view = &desk.scene.view;
    let mut closes = false;
    widgets::split_row(
        ui,
        |ui| _ = ui.label(bold("Improvise", 16.0)),
        |ui| closes = ui.button("Close").clicked(),
    );
    let with = match subject_on(view, hex) {
        Subject::Unit(unit) if unit == hero.id => "right here".to_owned(),
        subject => format!("with {}", deeds::subject(view, subject)),
    };
    ui.label(muted(format!(
        "What {} could try {with}. Click the board for something else to work with.",
        view.name(hero.id)
    )));
    let mut picked = None;
    ScrollArea::vertical().id_salt("deeds").auto_shrink(false).show(ui, |ui| {
        for (index, &(deed, refusal)) in desk.outlook.deeds.iter().enumerate() {
            if ui.push_id(index, |ui| entry(ui, desk, index, deed, refusal)).inner {
                picked = Some(DeedDraft::new(deed, None));
            }
        }
        if view.rules().improvise && view.sheet(hero).is_hero() {
            let card = widgets::button_card(ui, "Something else", None, |ui| {
                ui.label(bold("Something else…", 13.0));
                ui.label(muted("Say what you do, and rule on it yourself."));
            });
            if card.clicked() {
                let ruling = Ruling {
                    price: 2,
                    difficulty: 15,
                    radius: 0,
                    success: Vec::new(),
                    setback: Vec::new(),
                    topic: Topic::default(),
                };
                let deed = ai::plain_offer(
                    view,
                    hero,
                    None,
                    &ruling.to_intent(view.content()),
                    Subject::Hex(hex),
                    0,
                );
                picked = Some(DeedDraft::new(deed, Some(ruling)));
            }
        } else if desk.outlook.deeds.is_empty() {
            ui.label(if view.rules().improvise {
                "Nothing: only heroes improvise."
            } else {
                "Nothing: improvising is switched off."
            });
        }
    });
    if closes {
        desk.selection.choose(None);
    } else if picked.is_some()
        && let Some(improvising) = &mut desk.selection.improvising
    {
        improvising.draft = picked;
    }
}

/// One deed of the list. Returns whether it was picked.
fn entry(ui: &mut Ui, desk: &Desk<'_>, index: usize, deed: Deed, refusal: Option<Refusal>) -> bool {
    let view = &desk.scene.view;
    let Some(intent) = view.intent_of(deed) else { return false };
    let card = widgets::button_card(ui, &intent.name, None, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let title = match deed.subject {
            Subject::Gear(gear) => format!("{}: {}", intent.name, view.content()[gear].name),
            _ => intent.name.clone(),
        };
        let title =
            bold(title, 13.0).color(if refusal.is_some() { theme::MUTED } else { theme::TEXT });
        let price = view.terms(deed, intent).price;
        let price = match view.sheet(view.unit(deed.unit)).is_hero() {
            true => (crate::content::Cost { any: price, ..Default::default() }, 0),
            false => (Default::default(), price),
        };
        widgets::split_row(
            ui,
            |ui| {
                if index < keys::DIGITS.len() {
                    ui.label(bold((index + 1).to_string(), 12.0).color(theme::MUTED));
                }
                widgets::one_line(ui, title);
            },
            |ui| widgets::price(ui, price, 13.0),
        );
        ui.label(
            refusal
                .map_or(muted(&intent.about), |refusal| {
                    muted(describe::sentence(&refusal.to_string())).color(theme::BAD)
                })
                .size(11.5),
        );
    });
    let is_waivable = |refusal| {
        desk.session.has_gm()
            && matches!(refusal, Refusal::Referee(objection) if objection.is_waivable())
    };
    let is_keyed = keys::DIGITS.get(index).is_some_and(|&key| keys::pressed(ui, key));
    (card.clicked() || is_keyed) && refusal.is_none_or(is_waivable) && desk.outlook.is_up_to_date()
}

fn drafting(ui: &mut Ui, desk: &mut Desk<'_>, preview: &DeedPreview) {
    let view = &desk.scene.view;
    let is_ruled = draft(desk)
        .is_some_and(|draft| draft.ruling.as_ref().is_none_or(|ruling| !ruling.success.is_empty()));
    let has_gm = desk.session.has_gm();
    let awaits_gm = has_gm && draft(desk).is_some_and(|draft| !draft.is_allowed);
    let (main, other) = if awaits_gm { ("Allow", "Refuse") } else { ("Accept", "Decline") };
    // Allowing waives what the referee holds against it.
    let is_waived = |refusal: &Refusal| {
        awaits_gm && matches!(refusal, Refusal::Referee(objection) if objection.is_waivable())
    };
    let answer = foot(
        ui,
        main,
        preview.terms.as_ref().err().is_none_or(is_waived)
            && is_ruled
            && desk.outlook.is_up_to_date(),
        other,
    );
    ScrollArea::vertical().id_salt(("draft", &preview.intent.name)).auto_shrink(false).show(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing.y = 5.0;
            ui.label(bold(&preview.intent.name, 16.0));
            let walk = preview
                .walk
                .as_ref()
                .map(|walk| format!(", after {}", super::walk::words(view, walk)));
            let subject = match preview.deed {
                Deed { intent: None, subject: Subject::Hex(hex), .. } => subject_on(view, hex),
                deed => deed.subject,
            };
            ui.label(muted(format!(
                "{}{}",
                describe::sentence(&deeds::subject(view, subject)),
                walk.unwrap_or_default()
            )));
            if let Some(draft) = draft(desk) {
                let field = egui::TextEdit::singleline(&mut draft.words)
                    .hint_text("Describe it, for the log")
                    .char_limit(300);
                ui.add(field.desired_width(f32::INFINITY).margin(egui::vec2(8.0, 5.0)));
                if let Some(ruling) = &mut draft.ruling {
                    ruling::show(ui, view, ruling, &mut draft.deed, has_gm);
                }
                if has_gm {
                    amendment::show(ui, view, draft, preview);
                }
            }
            offer::show(ui, desk, preview);
            stakes::referee(ui, preview);
            stakes::outcomes(ui, desk, preview);
        },
    );
    let (Some(is_yes), Some(drafted)) = (answer, draft(desk)) else { return };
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
    let answer = foot(ui, "Push", desk.outlook.is_up_to_date(), "Let it go");
    ScrollArea::vertical().id_salt("push").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 5.0;
        ui.label(bold(format!("{}: a Hesitation", preview.intent.name), 16.0).color(theme::GOLD));
        let view = &desk.scene.view;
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
        stakes::outcomes(ui, desk, preview);
    });
    if let Some(pushes) = answer {
        desk.requests.push(Request::Command(if pushes {
            Command::Push { helpers: preview.helpers.clone() }
        } else {
            Command::LetGo
        }));
        desk.selection.choose(None);
    }
}
