//! A curve in words, as a table and as a chart. Numbers make a line, names a ranking, and two
//! values a heat map.

use super::{Axes, Curve, Vary, curve::Point};
use crate::{
    sim::{
        Cell, Table,
        chart::{Bar, Chart, Heat, Plot},
        draws_matter,
        statistics::{Difference, Mean},
    },
    words::percent,
};

impl Point {
    fn words(&self) -> String {
        format!("{} at {}", percent(self.win_rate), self.place())
    }

    /// Whether their intervals are apart. That asks more than a paired test, as it should of two that
    /// were picked for their results.
    fn is_surely_above(&self, other: &Self) -> bool {
        self.interval[0] > other.interval[1]
    }

    fn row(&self) -> Vec<Cell> {
        let rates = [
            Cell::text(&self.value),
            Cell::Share(self.win_rate),
            Cell::Range(self.interval),
            Cell::Share(self.draw_rate),
            Cell::Share(self.anyone_down),
            Cell::Amount(self.mean_rounds),
        ];
        let blank = || std::array::from_fn(|_| Cell::text(""));
        let difference = self.difference.as_ref().map_or_else(blank, Difference::cells);
        rates.into_iter().chain(difference).chain([Cell::Bar(self.win_rate)]).collect()
    }
}

impl Curve {
    fn highest_first(&self) -> Vec<&Point> {
        let mut sorted: Vec<_> = self.points.iter().collect();
        sorted.sort_by(|one, other| other.win_rate.total_cmp(&one.win_rate));
        sorted
    }

    pub(super) fn conclusion(&self, axes: &Axes) -> Vec<String> {
        match (&self.points[..], axes.each()) {
            ([], _) => Vec::new(),
            ([only], _) => {
                let draws = percent(only.draw_rate);
                vec![format!("Win rate of {}: {}, with {draws} draws.", self.party, only.words())]
            }
            (_, [down, across]) => self.over_a_grid([down, across]),
            ([_, _, _, ..], _) if axes.are_names() => self.among_names(),
            ([first, .., last], _) => self.along_a_line(first, last),
        }
    }

    /// From the first value to the last, and what lies between if the ends don't tell it.
    fn along_a_line(&self, first: &Point, last: &Point) -> Vec<String> {
        let ends = last.difference.as_ref().map(|whole| {
            let [first, last] = [first, last].map(Point::words);
            format!("Win rate of {}: from {first} to {last}, {}", self.party, whole.words())
        });
        let sorted = self.highest_first();
        let peak =
            sorted.first().filter(|it| it.is_surely_above(first) && it.is_surely_above(last));
        let dip = sorted.last().filter(|it| first.is_surely_above(it) && last.is_surely_above(it));
        let turns = [("higher", peak), ("lower", dip)].into_iter().filter_map(|(word, point)| {
            Some(format!("It is {word} in between than at either end: {}.", point?.words()))
        });
        let steps = self.points.windows(2).filter(|_| self.points.len() > 2);
        let steepest = steps
            .filter_map(|pair| Some((pair, pair[1].step.as_ref().filter(|step| !step.is_noise)?)))
            .max_by(|(_, one), (_, other)| one.win_rate.abs().total_cmp(&other.win_rate.abs()))
            .map(|(pair, step)| {
                let points = 100.0 * step.win_rate;
                let [from, to] = [&pair[0].value, &pair[1].value];
                format!("The largest step is from {from} to {to}: {points:+.1} points.")
            });
        ends.into_iter().chain(turns).chain(steepest).collect()
    }

    fn extremes(&self) -> String {
        let sorted = self.highest_first();
        let [highest, lowest] = [sorted[0], sorted[sorted.len() - 1]];
        let verdict = match highest.is_surely_above(lowest) {
            true => "That gap is real.",
            false => "That gap is within the noise.",
        };
        let [highest, lowest] = [highest, lowest].map(Point::words);
        format!(
            "Win rate of {}: highest with {highest}, and lowest with {lowest}. {verdict}",
            self.party
        )
    }

    fn among_names(&self) -> Vec<String> {
        const MOST_NAMED: usize = 8;
        let sorted = self.highest_first();
        let close = sorted[1..].iter().filter(|point| !sorted[0].is_surely_above(point));
        let close: Vec<_> = close.map(|point| point.value.as_str()).collect();
        let rivals = match close.len() {
            0 => Some(format!("{} is clearly ahead of all the others.", sorted[0].value)),
            all if all == sorted.len() - 1 => None,
            1..=MOST_NAMED => {
                Some(format!("Too close to the highest to tell: {}.", close.join(", ")))
            }
            many => Some(format!("{many} others are too close to the highest to tell.")),
        };
        [self.extremes()].into_iter().chain(rivals).collect()
    }

    fn over_a_grid(&self, axes: [&Vary; 2]) -> Vec<String> {
        let slope = |(vary, slope): (&Vary, Mean)| {
            let [first, .., last] = &vary.values[..] else { return None };
            let [low, high] = slope.interval().map(|end| 100.0 * end);
            let verdict = if low > 0.0 || high < 0.0 { "real" } else { "within the noise" };
            // Two names among several are no ends.
            (vary.is_numeric() || vary.values.len() == 2).then(|| {
                format!(
                    "{}, from {first} to {last}: {:+.1} points on average over the other (95% interval \
                     {low:+.1} to {high:+.1}). That is {verdict}.",
                    vary.name(),
                    100.0 * slope.mean()
                )
            })
        };
        let slopes = axes.into_iter().zip(self.slopes.into_iter().flatten()).filter_map(slope);
        [self.extremes()].into_iter().chain(slopes).collect()
    }

    pub(super) fn table(&self, axes: &Axes) -> Table {
        let columns = [
            if axes.grid().is_some() { "Values" } else { "Value" },
            "Win rate",
            "95% interval",
            "Draw rate",
            "Anyone down",
            "Mean rounds",
            "Points from the first",
            "Paired interval",
            "Verdict",
            "Chart",
        ];
        let points =
            if axes.are_names() { self.highest_first() } else { self.points.iter().collect() };
        let title = format!("{}: {}", self.scenario, self.party);
        Table::new(&title, &columns, points.into_iter().map(Point::row))
    }

    pub(super) fn chart(&self, axes: &Axes) -> Chart {
        let along = |of: fn(&Point) -> f64| self.points.iter().map(of).collect::<Vec<_>>();
        let plot = match axes.each() {
            [down, across] => Plot::Heat(Heat {
                axes: [down, across].map(|vary| (vary.name(), vary.values.clone())),
                rates: along(|point| point.win_rate),
            }),
            _ if axes.are_names() => {
                let bar = |point: &Point| Bar::new(&point.value, point.win_rate, point.interval);
                Plot::Rates(self.highest_first().into_iter().map(bar).collect())
            }
            _ => {
                let mut series = vec![
                    ("Wins", along(|point| point.win_rate)),
                    ("Anyone goes down", along(|point| point.anyone_down)),
                ];
                if self.points.iter().any(|point| draws_matter(point.draw_rate)) {
                    series.push(("Draws", along(|point| point.draw_rate)));
                }
                let labels = self.points.iter().map(|point| point.value.clone()).collect();
                Plot::Lines {
                    labels,
                    series,
                    intervals: self.points.iter().map(|it| it.interval).collect(),
                }
            }
        };
        Chart::new(format!("{}: win rate of {}", self.scenario, self.party), plot)
    }
}
