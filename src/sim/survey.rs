//! Many scenarios simulated, and reported together.

use serde::Serialize;

use super::{
    Batch, Cell, Context, Page, Report, Table,
    chart::{Bar, Chart, Plot},
    dice_split::DiceSplits,
    lineup::{LeftOut, Levels, Lineup},
    statistics::wilson_interval,
    tally::ratio,
};
use crate::words::{count, percent};

#[derive(Clone, Debug, Serialize)]
struct Named {
    name: String,
    #[serde(flatten)]
    report: Report,
}

/// The home parties of all the scenarios together.
#[derive(Clone, Debug, Serialize)]
struct Overall {
    battles: u64,
    wins: u64,
    win_rate: f64,
    interval: [f64; 2],
}

#[derive(Clone, Debug, Serialize)]
pub struct Survey {
    seed: u64,
    conclusion: Vec<String>,
    #[serde(flatten)]
    context: Context,
    overall: Overall,
    left_out: Vec<LeftOut>,
    scenarios: Vec<Named>,
}

/// `assesses` adds how careless play fares to each report.
pub fn survey(lineup: &Lineup, batch: &Batch, levels: Levels<'_>, assesses: bool) -> Survey {
    let careless = |setup| if assesses { batch.careless(setup).battles } else { 0 };
    let planned = lineup.entrants.iter().map(|it| batch.battles + careless(&it.changed.setup));
    batch.progress.expect(planned.fold(0, u64::saturating_add));
    let mut scenarios = lineup.each(batch, levels, |entrant, batch| {
        let encounter = &entrant.changed;
        let report = if assesses { batch.assess(encounter) } else { batch.report(encounter) };
        Named { name: encounter.setup.name.clone(), report }
    });
    let parts: Vec<_> = scenarios.iter().map(|one| (&*one.name, &one.report.context)).collect();
    let mut context = Context::joined(&parts);
    scenarios.retain(|one| one.report.battles > 0);
    let headlines = || scenarios.iter().map(|one| &one.report.headline);
    let battles = headlines().map(|it| it.battles).sum();
    let wins = headlines().map(|it| (it.win_rate * it.battles as f64).round() as u64).sum();
    let overall = Overall {
        battles,
        wins,
        win_rate: ratio(wins, battles),
        interval: wilson_interval(wins, battles),
    };
    let mut conclusion = conclusion(&scenarios, &overall);
    conclusion.extend(LeftOut::tell(&lineup.left_out, &mut context));
    Survey {
        seed: batch.seed,
        conclusion,
        context,
        overall,
        left_out: lineup.left_out.clone(),
        scenarios,
    }
}

fn easiest_first(scenarios: &[Named]) -> Vec<&Named> {
    let mut sorted: Vec<_> = scenarios.iter().collect();
    sorted.sort_by(|a, b| b.report.headline.win_rate.total_cmp(&a.report.headline.win_rate));
    sorted
}

fn conclusion(scenarios: &[Named], overall: &Overall) -> Vec<String> {
    let [low, high] = overall.interval.map(|end| 100.0 * end);
    let total = format!(
        "All together, the home parties win {} (95% interval {low:.1} to {high:.1}).",
        percent(overall.win_rate)
    );
    let words = |one: &Named| format!("{} at {}", one.name, percent(one.report.headline.win_rate));
    match easiest_first(scenarios)[..] {
        [] => Vec::new(),
        [_] => vec![total],
        [first, .., last] => {
            vec![
                total,
                format!("The easiest is {}, and the hardest {}.", words(first), words(last)),
            ]
        }
    }
}

impl Named {
    fn row(&self) -> Vec<Cell> {
        let headline = &self.report.headline;
        vec![
            Cell::text(&self.name),
            Cell::text(&headline.party),
            Cell::Text(headline.difficulty.to_string()),
            Cell::Share(headline.win_rate),
            Cell::Range(headline.interval),
            Cell::Share(headline.draw_rate),
            Cell::Share(headline.anyone_down),
            Cell::Amount(self.report.mean_rounds),
            self.report.careless.as_ref().map_or(Cell::text(""), |it| Cell::Share(it.win_rate)),
            Cell::Bar(headline.win_rate),
        ]
    }
}

impl Survey {
    pub fn page(&self) -> Page {
        let scenarios = count(self.scenarios.len() as u64, "scenario", "scenarios");
        let battles = count(self.context.settings.battles, "battle", "battles");
        let title = format!("{scenarios}: {battles} each, seed {}", self.seed);
        if self.scenarios.is_empty() {
            return Page::without_figures(title, &self.context);
        }
        let columns = [
            "Scenario",
            "Party",
            "Difficulty",
            "Win rate",
            "95% interval",
            "Draw rate",
            "Anyone down",
            "Mean rounds",
            "Careless",
            "Chart",
        ];
        let sorted = easiest_first(&self.scenarios);
        let rates = Table::new("Win rates", &columns, sorted.iter().map(|one| one.row()));
        let bar = |one: &&Named| {
            Bar::new(&one.name, one.report.headline.win_rate, one.report.headline.interval)
        };
        let bars =
            Chart::new("Win rate of the home party", Plot::Rates(sorted.iter().map(bar).collect()));
        let units = self.scenarios.iter().flat_map(|one| &one.report.units);
        let dice =
            DiceSplits::new(units.filter_map(|it| Some((it.sheet.as_deref()?, it.dice.as_ref()?))));
        let tables = vec![rates.without_blanks(), dice.table()];
        Page {
            charts: [bars].into_iter().chain(dice.chart()).collect(),
            ..Page::new(title, self.conclusion.clone(), &self.context, tables)
        }
    }
}
