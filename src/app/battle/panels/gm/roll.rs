//! The roll that waits for the GM. It takes the hand's place.

use bevy_egui::egui::{ScrollArea, Ui};

use crate::{
    app::{
        battle::{Request, panels::Desk},
        ui::{
            theme,
            widgets::{self, bold, footer_if, muted},
        },
    },
    battle::{Attempt, Battle},
    content::{Flux, FluxPool, PartyId, UnitId},
    dice::{Purpose, RollRequest, Roller, Verdict},
    record::Held,
    words::{Line, Tone, deeds, short},
};

const MOST_ROLLS_HEIGHT: f32 = 68.0;

/// Whether the dice are a D100's: a units die, and then tens dice.
fn is_percentile(request: RollRequest) -> bool {
    request.sides == 10
        && matches!(request.purpose, Purpose::Hit | Purpose::Check | Purpose::Resistance)
}

/// The faces in `text`, with anything but digits between them. A ten-sided die's 0 is its 10,
/// and a tens die may be given as it reads, such as 70.
fn faces_in(text: &str, request: RollRequest) -> Vec<u16> {
    let face = |(index, digits): (usize, &str)| match digits.parse().unwrap_or(u16::MAX) {
        0 if request.sides == 10 => 10,
        tens if index > 0 && is_percentile(request) && tens % 10 == 0 => tens / 10,
        face => face,
    };
    text.split(|c: char| !c.is_ascii_digit())
        .filter(|digits| !digits.is_empty())
        .enumerate()
        .map(face)
        .collect()
}

fn title(battle: &Battle, request: RollRequest) -> String {
    let RollRequest { roller, purpose, count, sides } = request;
    let name = match roller {
        Roller::Party(party) => short(&battle.setup().party(PartyId(party as u8)).name, 24),
        Roller::Field => "The field".to_owned(),
        Roller::Unit(unit) => short(&battle.name(UnitId(unit)), 24),
    };

    let what = match purpose {
        Purpose::Initiative => "Initiative",
        Purpose::Focus => "Focus",
        Purpose::Hit => "Hit",
        Purpose::Evade => "Evade",
        Purpose::Damage => "Damage",
        Purpose::Healing => "Healing",
        Purpose::Check => "Check",
        Purpose::Resistance => "Resistance",
        Purpose::Chance => "Chance",
        Purpose::Free => return format!("A free roll, {count}D{sides}"),
        Purpose::Outcome => return format!("{name}: choose the outcome"),
    };
    if is_percentile(request) {
        format!("{name}: {what}, the units die and then {} for tens, 0 to 9 each", count - 1)
    } else {
        format!("{name}: {what}, {count}D{sides}")
    }
}

/// What the roll is for: the latest deed in the log, and all that has come of it, told or not.
fn lead_up(desk: &Desk<'_>) -> Vec<String> {
    let log = desk.scene.playback.log();
    let begins = |line: &Line| matches!(line.tone, Tone::Deed | Tone::Heading);
    let is_help = |line: &Line| line.event.is_some_and(|event| desk.session.is_help(event));
    let start = log.iter().rposition(|line| begins(line) && !is_help(line)).unwrap_or_default();
    let logged = log[start..].iter().filter(|line| !is_help(line)).map(|line| line.text.clone());
    logged.chain(desk.session.tell_of_held(None)).collect()
}

/// Whether the open attempt can't be pushed, so that falling short is a Fail.
fn is_final(battle: &Battle) -> bool {
    let terms = |open: &Attempt| Some(battle.terms(open.deed, battle.intent_of(open.deed)?));
    battle.attempt_open().and_then(terms).is_none_or(|quote| quote.is_final)
}

/// Shows it if there is one, and says whether it did.
pub fn held_roll(ui: &mut Ui, answers: &mut Ui, desk: &mut Desk<'_>) -> bool {
    let session = desk.session;
    if session.awaits_initiative() {
        super::table::before_initiative(ui, answers, desk);
        return true;
    }
    let Some(held) = session.held().filter(|_| desk.session.is_shown()) else {
        return false;
    };
    let battle = &desk.scene.view;
    ui.spacing_mut().item_spacing.y = 2.0;
    // What began it comes first, and the roll that an outcome is chosen for last.
    let lines = lead_up(desk);
    ui.horizontal(|ui| {
        ui.label(bold(title(battle, held.request), 15.0).color(theme::GOLD));
        widgets::one_line(ui, muted(lines.first().cloned().unwrap_or_default()));
    });
    match &lines[..] {
        // An outcome is chosen for all the rolls of a deed: the helpers' and the foe's too.
        [_, rolls @ ..] if held.request.purpose == Purpose::Outcome => {
            ScrollArea::vertical().max_height(MOST_ROLLS_HEIGHT).show(ui, |ui| {
                rolls.iter().for_each(|roll| _ = widgets::one_line(ui, muted(roll)));
            });
        }
        [_, .., latest] => _ = widgets::one_line(ui, muted(latest)).on_hover_text(lines.join("\n")),
        [] | [_] => {}
    }
    let is_new = desk.selection.gm.faces.as_ref().is_none_or(|typed| typed.0 != session.revision());
    let natural: Vec<_> = held
        .natural
        .iter()
        .flatten()
        .map(|&face| if is_percentile(held.request) { face % 10 } else { face }.to_string())
        .collect();
    desk.selection.gm.faces.take_if(|_| is_new);
    let (_, text) =
        desk.selection.gm.faces.get_or_insert_with(|| (session.revision(), natural.join(" ")));
    let is_entered = ui.horizontal(|ui| entry(ui, battle, held, text, is_new)).inner;

    let faces = faces_in(text, held.request);
    let RollRequest { count, sides, .. } = held.request;
    let fits = held.fits(&faces);
    let sequel = match fits {
        true => muted(session.tell_of_held(Some(&faces)).join(" · ")).color(theme::TEXT),
        false if count == 1 => {
            muted(format!("Type a number from 1 to {sides}.")).color(theme::GOLD)
        }
        false => muted(format!("Type {count} numbers from 1 to {sides}, with spaces between."))
            .color(theme::GOLD),
    };
    widgets::one_line(ui, sequel);
    let label = match &held.natural {
        Some(natural) if *natural == faces => "Let it stand",
        Some(_) if held.request.purpose == Purpose::Outcome => "Overrule the dice",
        Some(_) => "Fudge it",
        None => "Enter the roll",
    };
    let undo = |ui: &mut Ui| {
        desk.requests.extend(
            (desk.can_undo() && ui.button("Take the order back").clicked())
                .then_some(Request::Undo),
        );
        let redoes = desk.session.can_redo() && ui.button("Redo").clicked();
        desk.requests.extend(redoes.then_some(Request::Redo));
    };
    if footer_if(answers, label, fits, undo) || (is_entered && fits) {
        desk.requests.push(Request::Answer(faces));
    }
    true
}

/// Returns whether Enter was pressed in it.
fn entry(ui: &mut Ui, battle: &Battle, held: &Held, text: &mut String, is_new: bool) -> bool {
    if held.request.purpose == Purpose::Outcome {
        let is_final = is_final(battle);
        for (face, verdict) in (1..).zip(Verdict::ALL) {
            ui.selectable_value(text, format!("{face}"), deeds::verdict(verdict, is_final));
        }
        return false;
    }
    if held.request.purpose == Purpose::Focus
        && let Some((flux, _)) = widgets::dice_picker(
            ui,
            Flux::ALL.into_iter().collect(),
            FluxPool::EMPTY,
            28.0,
            "Rolled",
        )
    {
        if faces_in(text, held.request).len() >= held.request.count.into() {
            text.clear();
        }
        *text += &format!(" {}", flux as u8 + 1);
    }
    let field = widgets::field(ui, text, "The faces");
    if is_new {
        widgets::select_all(ui, &field, text);
    }
    widgets::is_entered(ui, &field)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_d100_is_typed_as_its_dice_read() {
        let request =
            RollRequest { roller: Roller::Unit(0), purpose: Purpose::Hit, count: 2, sides: 10 };
        assert_eq!(
            ["3 70", "3, 10", "3 1", "0 00"].map(|text| faces_in(text, request)),
            [[3, 7], [3, 1], [3, 1], [10, 10]]
        );
        assert_eq!(faces_in("3 10", RollRequest { purpose: Purpose::Damage, ..request }), [3, 10]);
    }
}
