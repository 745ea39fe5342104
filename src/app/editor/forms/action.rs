//! The form for an action or a recipe, with its odds as it stands.

use std::sync::{Arc, Weak};

use bevy_egui::egui::{Id, Sense, Ui, WidgetInfo, WidgetType};

use super::{
    Context, Names, effects,
    fields::{self, AMOUNT, MODIFIER},
    homebrew, line,
};
use crate::{
    app::ui::{
        job::Job,
        theme,
        widgets::{self, bold, muted},
    },
    battle::{Hit, Sparring},
    content::{self, ActionId, Setup, SheetId, keywords},
    dice::Trial,
    scenario::{
        Review, fold,
        format::{Action, Area, CostDie, Effect, Site},
    },
    words::{names, percent},
};

/// How an action does in its first bearer's hands, against the sheets of the other kind.
#[derive(Clone, Debug, Default)]
pub struct Odds {
    /// Each row's number with its chance.
    rows: Vec<(i64, f64)>,
    headline: String,
    basis: String,
}

/// Works the odds out again whenever the draft has changed. Large dice take a while.
#[derive(Default)]
pub struct Reckoner {
    asked: Option<(Weak<Setup>, String, Job<Odds>)>,
    odds: Odds,
}

impl Reckoner {
    pub fn odds(&mut self, ui: &Ui, review: &Review, name: &str) -> &Odds {
        self.asked.take_if(|(setup, asked, _)| {
            setup.as_ptr() != Arc::as_ptr(&review.setup) || asked != name
        });
        let (.., job) = self.asked.get_or_insert_with(|| {
            // Stand-ins for wrong content have no odds, but a wrong map or party is no matter.
            let is_sound = review.has_sound_content() && !review.setup.parties.is_empty();
            let setup = Arc::clone(&review.setup);
            let action = name.to_owned();
            let missing = if is_sound {
                "Its odds show once a sheet on the map has it."
            } else {
                "Its odds show once the problems are mended."
            };
            let reckon = move |_| {
                is_sound
                    .then(|| reckon(&setup, &action))
                    .flatten()
                    .unwrap_or(Odds { basis: missing.to_owned(), ..Odds::default() })
            };
            (Arc::downgrade(&review.setup), name.to_owned(), Job::start(reckon))
        });
        job.poll().take().into_iter().for_each(|odds| self.odds = odds);
        if !job.is_done() {
            ui.ctx().request_repaint();
        }
        &self.odds
    }
}

/// Each row's number, with the chance that `user` reaches it.
pub fn row_chances(
    setup: &Setup,
    user: &content::Sheet,
    action: &content::Action,
) -> Vec<(i64, f64)> {
    let system = setup.rules.dice;
    let trial = Trial {
        system,
        rating: setup.content.rating(system, user, action.attribute),
        situation: 0,
        difficulty: action.hit_table[0].number,
    };
    let results = Hit::odds(trial, action);
    let chance = |row: usize| match action.automatic {
        true => 1.0,
        false => results.iter().filter(|(hit, _)| hit.rows > row).fold(0.0, |sum, it| sum + it.1),
    };
    action
        .hit_table
        .iter()
        .enumerate()
        .map(|(index, row)| (row.number.into(), chance(index)))
        .collect()
}

fn reckon(setup: &Setup, name: &str) -> Option<Odds> {
    let content = &setup.content;
    let id = ActionId(
        content.actions.iter().position(|action| fold(&action.name) == fold(name))? as u16
    );
    let sheets = (0..content.sheets.len() as u16).map(SheetId);
    let action = &content[id];
    let user = sheets
        .clone()
        .find(|&sheet| content.repertoire(&content[sheet]).contains(&id))
        .or(sheets.clone().next())?;
    let mut targets: Vec<_> =
        sheets.filter(|&sheet| content[sheet].is_hero() != content[user].is_hero()).collect();
    targets.extend(targets.is_empty().then_some(user));
    let rows = row_chances(setup, &content[user], action);
    let (headline, against) =
        match Sparring::new(setup).weigh(user, id, &targets).filter(|_| action.is_attack()) {
            Some(result) => {
                let names: Vec<_> =
                    targets.iter().take(4).map(|&sheet| content[sheet].name.as_str()).collect();
                let more = if targets.len() > 4 { " and the rest" } else { "" };
                (
                    format!(
                        "{} to hit · {:.1} mean damage · {} to knock out",
                        percent(result.hit),
                        result.damage,
                        percent(result.knockout)
                    ),
                    format!(", against {}{more}", names.join(", ")),
                )
            }
            None => (format!("{} to work", percent(rows[0].1)), String::new()),
        };
    Some(Odds { rows, headline, basis: format!("For {}{against}.", content[user].name) })
}

/// Dice to click away, and a menu that adds one.
fn cost(ui: &mut Ui, dice: &mut Vec<CostDie>) {
    ui.horizontal_wrapped(|ui| {
        let mut indices = 0..;
        dice.retain(|die| {
            let rect = widgets::die(ui, die.flux(), 22.0).rect;
            let button = ui.interact(rect, ui.id().with(Id::new(indices.next())), Sense::click());
            button.widget_info(|| {
                WidgetInfo::labeled(
                    WidgetType::Button,
                    true,
                    format!("Remove {}", names::variant(&die)),
                )
            });
            !button.clicked()
        });
        let all =
            || keywords::<CostDie>().into_iter().map(|die| (names::variant(&die), die)).collect();
        dice.extend(fields::menu(ui, "+ die", all));
    });
}

pub fn show(ui: &mut Ui, action: &mut Action, names: &Names, odds: &Odds) {
    line::of_action(ui, action, &names.vocabulary);
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        widgets::one_line(ui, bold(&odds.headline, 12.5).color(theme::GOLD));
        widgets::one_line(ui, muted(&odds.basis).size(11.0));
    });
    widgets::heading(ui, "Hit Table: every row that is reached applies");
    let next = action.hit_table.iter().map(|row| row.0 + 6).max().unwrap_or(10);
    fields::list(
        ui,
        "row",
        &mut action.hit_table,
        || (next, vec![Effect::Push(1)]),
        |ui, _, (number, row)| {
            widgets::card(ui, |ui| {
                let chance = odds
                    .rows
                    .iter()
                    .find(|row| row.0 == *number)
                    .map(|row| percent(row.1))
                    .unwrap_or_default();
                widgets::split_row(
                    ui,
                    |ui| _ = widgets::stepper(ui, "Row", number, MODIFIER),
                    |ui| _ = ui.label(bold(chance, 13.0).color(theme::ACCENT)),
                );
                effects::show(ui, row, Context::new(Site::HitTable, names));
            });
        },
    );
    fields::optional(
        ui,
        "Rolls an attribute",
        &mut action.attribute,
        || "Body".to_owned(),
        |ui, name| fields::name(ui, name, &names.attributes),
    );
    fields::number(ui, "Range in metres", &mut action.range, AMOUNT);
    fields::keyword(ui, "Targets", &mut action.targets, keywords);
    fields::optional(
        ui,
        "Area",
        &mut action.area,
        || Area::Burst(1),
        |ui, area| {
            if let Area::Burst(radius) = area {
                fields::inline(ui, radius, AMOUNT, " m");
            }
            fields::variant(ui, area, || vec![Area::Burst(1), Area::Line, Area::Cone]);
        },
    );
    fields::number(ui, "Timeslots, for an enemy", &mut action.timeslots, 0..=40);
    widgets::heading(ui, "Cost, for a hero: click a die to remove it");
    cost(ui, &mut action.cost);
    fields::number(ui, "Cooldown in turns", &mut action.cooldown, AMOUNT);
    fields::optional_number(ui, "Limited uses", &mut action.uses, 2, 1..=10_000);
    widgets::heading(ui, "As a recipe");
    fields::number(ui, "Potential that it needs", &mut action.potential, 0..=100);
    fields::list(
        ui,
        "later step of a Concord",
        &mut action.delays,
        || vec![CostDie::Any],
        |ui, _, step| cost(ui, step),
    );
    widgets::field(ui, &mut action.about, "A line of flavour");
    homebrew::action(ui, action, names);
}
