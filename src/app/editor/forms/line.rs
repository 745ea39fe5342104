//! Fields that take a line of text, and point at the word that can't be read.

use bevy_egui::egui::{
    Label, Response, Stroke, TextBuffer, TextEdit, TextFormat, Ui, text::LayoutJob, vec2,
};

use crate::{
    app::ui::{
        theme,
        widgets::{self, muted},
    },
    scenario::{
        edit::{Bearer, Slip, Vocabulary},
        format::Action,
    },
};

const EXAMPLES: [(&str, &str); 8] = [
    ("Price", "cost Ivris Any · 2 timeslots"),
    ("Reach", "adjacent · 6 m · ally 4 m · hex 5 m · self · cone 3 m · line 6 m · charge 4 m"),
    ("Area", "burst 1 m · foes only · chain 2 within 3 m"),
    ("Roll", "Body · automatic · cooldown 2 · 3 uses · recipe 1 · delay Any Any"),
    ("Rows", "8: 1D6+1 Ivris, 17: Burning 2 · user: shield 3 · extra 2: 1D4 Ivris"),
    ("Effects", "heal 1D6 · push 2 m · cure Burning · leave rubble · summon Mire Whelp"),
    ("More", "drain 1/2 · sap 1 · gain Any · Will save 12 or Frightened 2"),
    ("If", "2D6 if target is below 1/2 HP · (Dazed 1, push 1 m) if chance 1/3"),
];

fn marked(text: &str, slip: Option<&Slip>) -> LayoutJob {
    let plain = TextFormat::simple(theme::font(13.0), theme::TEXT);
    let wrong =
        TextFormat { color: theme::BAD, underline: Stroke::new(1.5, theme::BAD), ..plain.clone() };
    // The slip is a frame older than the text.
    let span = slip.map(|slip| slip.span.clone()).filter(|span| text.get(span.clone()).is_some());
    let span = span.unwrap_or(0..0);
    let mut job = LayoutJob::default();
    job.append(&text[..span.start], 0.0, plain.clone());
    job.append(&text[span.clone()], 0.0, wrong);
    job.append(&text[span.end..], 0.0, plain);
    job
}

/// As wide as there is room for. A long line wraps, and Enter ends the typing.
pub fn field(
    ui: &mut Ui,
    text: &mut String,
    (label, hint): (&str, &str),
    slip: Option<&Slip>,
) -> Response {
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
        let mut job = marked(text.as_str(), slip);
        job.wrap.max_width = width;
        ui.painter().layout_job(job)
    };
    let edit = TextEdit::singleline(text)
        .clip_text(false)
        .hint_text(hint)
        .margin(vec2(7.0, 4.0))
        .desired_width((ui.available_width() - 2.0).max(0.0))
        .layouter(&mut layouter);
    let response = ui.add(edit);
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(label));
    response
}

pub fn fault(ui: &mut Ui, cause: &str) {
    ui.add(Label::new(muted(cause).color(theme::BAD)).wrap());
}

/// A button with examples of all that a line can say.
pub fn help(ui: &mut Ui) {
    ui.menu_button("What a line can say", |ui| {
        ui.set_width(520.0);
        ui.label(muted("In any order and letter case. Only what it does is needed."));
        for (title, examples) in EXAMPLES {
            ui.horizontal(|ui| {
                ui.add_sized([52.0, 16.0], Label::new(muted(title)));
                ui.label(examples);
            });
        }
    });
}

/// What is being typed, with the line that the action had when that was last read.
#[derive(Clone, Default)]
struct Typed {
    text: String,
    against: String,
    slip: Option<Slip>,
}

/// An action's line above its form. Each follows the other.
pub fn of_action(ui: &mut Ui, action: &mut Action, known: &Vocabulary) {
    let bearer = Bearer::default();
    let id = ui.id().with("line");
    let line = known.line_for(action, &bearer);
    let hint = if line.is_some() { "" } else { "No line says this. One typed here replaces it." };
    let line = line.unwrap_or_default();
    let typed = ui.data_mut(|data| data.remove_temp::<Typed>(id));
    let mut typed = typed.filter(|typed| typed.against == line).unwrap_or(Typed {
        text: line.clone(),
        against: line,
        slip: None,
    });
    let response = field(ui, &mut typed.text, ("The action as a line", hint), typed.slip.as_ref());
    if response.changed() {
        let read = known.read(&typed.text, &bearer);
        typed.slip = read.map(|it| *action = Action { about: action.about.clone(), ..it }).err();
        typed.against = known.line_for(action, &bearer).unwrap_or_default();
    }
    // One scope for either, so that the fields below keep their ids.
    ui.scope(|ui| match &typed.slip {
        Some(slip) => fault(ui, &slip.cause),
        None => widgets::split_row(ui, |_| {}, help),
    });
    if response.has_focus() || typed.slip.is_some() {
        ui.data_mut(|data| _ = data.insert_temp(id, typed));
    }
}
