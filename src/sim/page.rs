//! What a study found, in the one form that the terminal, the window, CSV and HTML all show.

use super::{Cell, Context, Report, Table, chart::Chart, export::Figure};
use crate::{board::Place, content::Setup, words::count};

/// The heading over a page's settings.
pub const SETTINGS: &str = "What was tested";
/// The heading over its caveats.
pub const CAVEATS: &str = "What the figures leave out";

#[derive(Clone, Debug)]
pub struct Page {
    pub title: String,
    /// The conclusion, which comes first.
    pub sentences: Vec<String>,
    pub context: Context,
    pub tables: Vec<Table>,
    pub charts: Vec<Chart>,
    /// For HTML alone, since the window has its own.
    pub(super) figures: Vec<Figure>,
    /// What the figures show, for CSV.
    pub(super) figure_data: Vec<Table>,
}

impl Page {
    pub fn new(
        title: String,
        conclusion: impl IntoIterator<Item = String>,
        context: &Context,
        mut tables: Vec<Table>,
    ) -> Self {
        tables.retain(|table| !table.rows.is_empty());
        Self {
            title,
            sentences: context.interruption().into_iter().chain(conclusion).collect(),
            context: context.clone(),
            tables,
            charts: Vec::new(),
            figures: Vec::new(),
            figure_data: Vec::new(),
        }
    }

    /// For a run that was stopped before its first result, where every rate would read 0%.
    pub fn without_figures(title: String, context: &Context) -> Self {
        Self::new(title, ["No battle had ended yet.".to_owned()], context, Vec::new())
    }

    pub fn of_report(setup: &Setup, report: &Report) -> Self {
        let battles = count(report.battles, "battle", "battles");
        let title = format!("{}: {battles}, seed {}", setup.name, report.seed);
        if report.battles == 0 {
            return Self::without_figures(title, &report.context);
        }
        let rounds = (report.rounds.iter())
            .map(|(&round, &battles)| vec![Cell::Count(round.into()), Cell::Count(battles)]);
        let falls = report.falls.iter().map(|fall| {
            let place = Place { column: fall.column, row: fall.row };
            vec![Cell::Text(place.to_string()), Cell::Amount(fall.rate)]
        });
        let headlines = [&report.headline].into_iter().chain(&report.careless);
        Self {
            charts: report.dice_splits().chart().into_iter().collect(),
            figures: vec![Figure::lengths(report), Figure::heat_map(setup, report)],
            figure_data: vec![
                Table::new("Rounds", &["Round", "Battles"], rounds),
                Table::new("Falls", &["Hex", "Falls a battle"], falls),
            ],
            ..Self::new(title, headlines.map(ToString::to_string), &report.context, report.tables())
        }
    }
}
