//! Every attack against a sheet, in a table that shows which one is out of line.

use std::sync::Arc;

use bevy_egui::egui::{self, Color32, ComboBox, Label, RichText, ScrollArea, Ui, vec2};

use crate::{
    app::ui::{
        theme,
        widgets::{self, bold, muted},
    },
    battle::{Sparring, View, Yield},
    content::{Setup, SheetId},
    dice::System,
    scenario::{Encounter, Override},
    words::{count, percent},
};

/// A yield this many times the median of its kind, or this many times less, is pointed out.
const OUT_OF_LINE: f64 = 1.5;
/// The mean over all sheets takes no more than these, so that the table stays instant.
const MOST_TARGETS: usize = 60;
const MOST_ROWS: usize = 1_000;
const COLUMNS: [(&str, f32); 7] = [
    ("Action", 0.19),
    ("Used by", 0.16),
    ("Price", 0.1),
    ("To hit", 0.08),
    ("Damage", 0.09),
    ("Knock-out", 0.1),
    ("Per die or timeslot", 0.28),
];

#[derive(Clone, Default, PartialEq)]
struct Question {
    /// With none, the mean over all.
    target: Option<String>,
    system: Option<System>,
    whole_library: bool,
    /// Sheets whose numbers the viewer may not know.
    hidden: Vec<String>,
}

struct Row {
    action: String,
    user: String,
    is_hero: bool,
    price: u32,
    yields: Yield,
    /// Its damage for the price, over the median of heroes' or of enemies' actions.
    standing: f64,
}

impl Row {
    fn per_price(&self) -> f64 {
        self.yields.damage / f64::from(self.price)
    }

    fn order(&self, other: &Self, column: usize) -> std::cmp::Ordering {
        let numbers = |row: &Self| {
            [
                row.price.into(),
                row.yields.hit,
                row.yields.damage,
                row.yields.knockout,
                row.per_price(),
            ]
        };
        match column {
            0 => other.action.cmp(&self.action),
            1 => other.user.cmp(&self.user),
            _ => numbers(self)[column - 2].total_cmp(&numbers(other)[column - 2]),
        }
    }
}

#[derive(Default)]
pub struct Actions {
    question: Question,
    answered: Option<(Arc<Setup>, Question)>,
    sheets: Vec<String>,
    rows: Vec<Row>,
    /// The attacks that can go too many ways to count.
    uncounted: Vec<String>,
    /// The column, counted from the last, and whether it is turned round.
    sorting: (usize, bool),
}

impl Actions {
    fn answer(&mut self, encounter: &Encounter) {
        let Question { target, system, whole_library, hidden } = &self.question;
        let dice = system.map(|system| Override::new("rules.dice", format!("{system:?}")));
        let varied = encounter.with(dice.as_slice()).unwrap_or_else(|_| encounter.clone());
        let setup = whole_library
            .then(|| varied.with_every_sheet(None).ok())
            .flatten()
            .unwrap_or(varied)
            .setup;
        let content = &setup.content;
        let sparring = Sparring::new(&setup);
        let ids = (0..content.sheets.len() as u16).map(SheetId);
        let known: Vec<_> = ids.filter(|&id| !hidden.contains(&content[id].name)).collect();
        self.sheets = known.iter().map(|&id| content[id].name.clone()).collect();
        let chosen = self.sheets.iter().position(|name| Some(name) == target.as_ref());
        let targets =
            chosen.map_or(&known[..known.len().min(MOST_TARGETS)], |index| &known[index..=index]);
        let attacks = known
            .iter()
            .flat_map(|&user| content[user].every_action().into_iter().map(move |id| (user, id)));
        let mut uncounted = Vec::new();
        let rows = attacks.filter(|&(_, id)| content[id].is_attack()).take(MOST_ROWS).filter_map(
            |(user, id)| {
                let area = if content[id].area.is_some() { " (area)" } else { "" };
                let Some(yields) = sparring.weigh(user, id, targets) else {
                    uncounted.push(format!("{}'s {}", content[user].name, content[id].name));
                    return None;
                };
                Some(Row {
                    action: format!("{}{area}", content[id].name),
                    user: content[user].name.clone(),
                    is_hero: content[user].is_hero(),
                    price: sparring.price(user, id),
                    yields,
                    standing: 1.0,
                })
            },
        );
        self.rows = rows.collect();
        self.uncounted = uncounted;
        self.rows.sort_by(|a, b| {
            a.is_hero.cmp(&b.is_hero).then(a.per_price().total_cmp(&b.per_price()))
        });
        for kind in self.rows.chunk_by_mut(|a, b| a.is_hero == b.is_hero) {
            let median =
                (kind[kind.len() / 2].per_price() + kind[(kind.len() - 1) / 2].per_price()) / 2.0;
            kind.iter_mut().for_each(|row| row.standing = row.per_price() / median.max(0.01));
        }
        self.question.target.take_if(|_| chosen.is_none());
        self.answered = Some((Arc::clone(&encounter.setup), self.question.clone()));
    }

    pub fn show(&mut self, ui: &mut Ui, encounter: &Encounter, view: &View<'_>) {
        // The lab can change the dice, so it weighs the scenario's sheets, of which `view` may lack some.
        let is_unknown =
            |name: &String| view.content().sheets.iter().all(|known| known.name != *name);
        let names = encounter.setup.content.sheets.iter().map(|sheet| sheet.name.clone());
        self.question.hidden = names.filter(is_unknown).collect();
        if !self.answered.as_ref().is_some_and(|(setup, asked)| {
            Arc::ptr_eq(setup, &encounter.setup) && *asked == self.question
        }) {
            self.answer(encounter);
        }
        self.controls(ui, view.rules().dice);
        let column = COLUMNS.len() - 1 - self.sorting.0;
        let width = ui.available_width() - 60.0;
        self.rows
            .sort_by(|a, b| if self.sorting.1 { a.order(b, column) } else { b.order(a, column) });
        ui.horizontal(|ui| {
            for (index, (title, share)) in COLUMNS.into_iter().enumerate() {
                let arrow = if index != column {
                    ""
                } else if self.sorting.1 {
                    " ↑"
                } else {
                    " ↓"
                };
                let button = egui::Button::new(bold(format!("{title}{arrow}"), 12.0))
                    .frame(false)
                    .truncate();
                if cell(ui, share * width, |ui| ui.add(button)).clicked() {
                    self.sorting = (COLUMNS.len() - 1 - index, index == column && !self.sorting.1);
                }
            }
        });
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            20.0,
            self.rows.len(),
            |ui, shown| {
                self.rows[shown]
                    .iter()
                    .for_each(|row| _ = ui.horizontal(|ui| show_row(ui, row, width)));
            },
        );
    }

    fn controls(&mut self, ui: &mut Ui, written: System) {
        let question = &mut self.question;
        let all = if self.sheets.len() > MOST_TARGETS {
            format!("the first {MOST_TARGETS} sheets")
        } else {
            "all sheets".to_owned()
        };
        let all = format!("The mean of {all}");
        ui.horizontal_wrapped(|ui| {
            widgets::compact(ui);
            ui.label("Against");
            ComboBox::from_id_salt("target")
                .selected_text(question.target.as_ref().unwrap_or(&all))
                .show_ui(ui, |ui| {
                    ui.selectable_value(&mut question.target, None, &all);
                    self.sheets.iter().for_each(|name| {
                        _ = ui.selectable_value(&mut question.target, Some(name.clone()), name)
                    });
                });
            for system in System::ALL {
                if ui
                    .selectable_label(question.system.unwrap_or(written) == system, system.name())
                    .clicked()
                {
                    question.system = Some(system);
                }
            }
            ui.checkbox(&mut question.whole_library, "The whole library");
        });
        ui.label(muted(
            "Exact mean damage to one target in the open, with misses and Evade counted and no \
             Hero Points or extra dice. The bar compares a hero's action with the median of \
             heroes', and an enemy's with enemies'.",
        ));
        if !self.uncounted.is_empty() {
            let names = self.uncounted.join(", ");
            let words = format!("Left out, as they can go too many ways to count: {names}");
            widgets::one_line(ui, muted(words).color(theme::GOLD));
        }
    }
}

fn cell<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    let fixed = |ui: &mut Ui| {
        ui.set_min_size(vec2(width.max(0.0), 20.0));
        contents(ui)
    };
    ui.allocate_ui_with_layout(vec2(width.max(0.0), 20.0), layout, fixed).inner
}

fn show_row(ui: &mut Ui, row: &Row, width: f32) {
    let (colour, note): (Color32, _) = match row.standing {
        OUT_OF_LINE.. => (theme::GOLD, "strong"),
        weak if weak <= 1.0 / OUT_OF_LINE => (theme::BAD, "weak"),
        _ => (theme::BAR, ""),
    };
    let price = if row.is_hero {
        count(row.price, "die", "dice")
    } else {
        count(row.price, "timeslot", "timeslots")
    };
    let Yield { hit, damage, knockout } = row.yields;
    let texts = [
        row.action.clone(),
        row.user.clone(),
        price,
        percent(hit),
        format!("{damage:.2}"),
        percent(knockout),
    ];
    for (text, (_, share)) in texts.into_iter().zip(COLUMNS) {
        cell(ui, share * width, |ui| ui.add(Label::new(text).truncate()));
    }
    cell(ui, 36.0, |ui| ui.label(format!("{:.2}", row.per_price())));
    widgets::meter(ui, row.standing / 2.5, COLUMNS[6].1 * width - 130.0, colour);
    ui.label(
        RichText::new(format!("×{:.1} {note}", row.standing))
            .size(12.0)
            .color(if note.is_empty() { theme::MUTED } else { colour }),
    );
}
