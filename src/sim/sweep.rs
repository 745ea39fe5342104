//! The win rate along one value of a scenario.

use serde::Serialize;

use super::{
    Batch, Cell, Context, Page, Table, Tally, Vary, caveats,
    export::Figure,
    home_party,
    score::Score,
    statistics::{Difference, Fate, Pairs, wilson_interval},
    tally::ratio,
};
use crate::{
    content::PartyId,
    scenario::{Encounter, LoadError},
    words::{count, percent},
};

#[derive(Clone, Debug, Serialize)]
pub struct Point {
    pub value: String,
    pub battles: u64,
    pub wins: u64,
    pub draws: u64,
    pub win_rate: f64,
    pub interval: [f64; 2],
    pub draw_rate: f64,
    pub anyone_down: f64,
    pub mean_rounds: f64,
    /// From the first value, and from the one before, on the same seeds. The first has neither.
    pub difference: Option<Difference>,
    pub step: Option<Difference>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Curve {
    pub scenario: String,
    pub party: String,
    pub points: Vec<Point>,
    #[serde(skip)]
    context: Context,
}

/// One value's battles so far. A byte for each is all that pairing them needs.
struct Played {
    tally: Tally,
    party: PartyId,
    fates: Vec<Fate>,
}

impl Played {
    fn add(&mut self, number: u64, [score]: &[Score; 1]) {
        self.tally.add(number, score);
        self.fates.push(self.tally.fate(self.party, score));
    }

    /// `None` if no battles were played before.
    fn against(&self, earlier: &[Fate], name: &str) -> Option<Difference> {
        let mut pairs = Pairs::default();
        earlier.iter().zip(&self.fates).for_each(|(&one, &other)| pairs += Pairs::of(one, other));
        (pairs.battles > 0).then(|| pairs.difference(name))
    }
}

/// Every point is played on the same seeds. [`Vary::check`] finds the same errors sooner.
pub fn sweep(encounter: &Encounter, vary: &Vary, batch: &Batch) -> Result<Curve, LoadError> {
    let home = home_party(&encounter.setup);
    let name = &encounter.setup.party(home).name;
    let mut context = Context::new(&encounter.setup, batch);
    context.add_caveats(caveats::of_setup(&encounter.setup));
    context.add_caveats(caveats::warnings(encounter, &batch.changes));
    let mut points = Vec::new();
    let mut first = Vec::new();
    let mut previous = Vec::new();
    let mut by_value = Vec::new();
    for (value, variant) in vary.values.iter().zip(vary.variants(encounter)) {
        let variant = variant?;
        let setup = &*variant.setup;
        let party = home.min(PartyId(setup.parties.len() as u8 - 1));
        let played = Played { tally: Tally::new(setup), party, fates: Vec::new() };
        let played = batch.play([batch.side(setup)], 0..batch.battles, played, Played::add);
        let tally = &played.tally;
        context.interrupted = tally.battles < batch.battles;
        if tally.battles == 0 {
            break;
        }
        let counts = tally.parties[party.index()];
        points.push(Point {
            anyone_down: tally.rate(counts.with_a_fall),
            mean_rounds: tally.mean_rounds(),
            difference: played.against(&first, name),
            step: played.against(&previous, name),
            ..Point::new(value, tally.battles, counts.wins, tally.draw_count())
        });
        let own = caveats::of_draws(setup, tally)
            .into_iter()
            .chain(caveats::warnings(&variant, &batch.changes));
        let own = own.chain(caveats::of_wounds(&encounter.setup, setup));
        let own = own.filter(|caveat| !context.caveats.contains(caveat));
        by_value.extend(own.map(|caveat| (value.as_str(), caveat)));
        if first.is_empty() {
            first.clone_from(&played.fates);
        }
        previous = played.fates;
    }
    context.add_caveats(caveats::of_values(by_value));
    Ok(Curve { scenario: encounter.setup.name.clone(), party: name.clone(), points, context })
}

impl Point {
    fn new(value: &str, battles: u64, wins: u64, draws: u64) -> Self {
        Self {
            value: value.to_owned(),
            battles,
            wins,
            draws,
            win_rate: ratio(wins, battles),
            interval: wilson_interval(wins, battles),
            draw_rate: ratio(draws, battles),
            anyone_down: 0.0,
            mean_rounds: 0.0,
            difference: None,
            step: None,
        }
    }

    /// The same value's points in several scenarios, as one.
    fn together(points: &[&Self], name: &str) -> Self {
        let sum = |of: fn(&Self) -> u64| points.iter().map(|point| of(point)).sum::<u64>();
        let battles = sum(|point| point.battles);
        let mean = |of: fn(&Self) -> f64| {
            points.iter().map(|point| of(point) * point.battles as f64).sum::<f64>()
                / battles as f64
        };
        let paired = |of: fn(&Self) -> Option<&Difference>| {
            let mut pairs = Pairs::default();
            for point in points {
                pairs += of(point)?.pairs;
            }
            Some(pairs.difference(name))
        };
        Self {
            anyone_down: mean(|point| point.anyone_down),
            mean_rounds: mean(|point| point.mean_rounds),
            difference: paired(|point| point.difference.as_ref()),
            step: paired(|point| point.step.as_ref()),
            ..Self::new(
                &points[0].value,
                battles,
                sum(|point| point.wins),
                sum(|point| point.draws),
            )
        }
    }

    fn words(&self) -> String {
        format!("{} at {}", percent(self.win_rate), self.value)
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
    /// Each point of it is of the same scenarios, so one that was cut short is left out.
    fn overall(curves: &[Self], context: &Context) -> Self {
        const PARTY: &str = "the home parties";
        let length = curves.first().map_or(0, |first| first.points.len());
        let whole: Vec<_> = curves.iter().filter(|curve| curve.points.len() == length).collect();
        let point = |index: usize| {
            let points: Vec<_> = whole.iter().map(|curve| &curve.points[index]).collect();
            Point::together(&points, PARTY)
        };
        Self {
            scenario: "All together".to_owned(),
            party: PARTY.to_owned(),
            points: (0..length).map(point).collect(),
            context: context.clone(),
        }
    }

    /// From the first value to the last, and what lies between if the ends don't tell it.
    fn conclusion(&self) -> Vec<String> {
        let (Some(first), Some(last)) = (self.points.first(), self.points.last()) else {
            return Vec::new();
        };
        let Some(whole) = &last.difference else {
            let draws = percent(first.draw_rate);
            return vec![format!(
                "Win rate of {}: {}, with {draws} draws.",
                self.party,
                first.words()
            )];
        };
        let ends = format!(
            "Win rate of {}: from {} to {}, {}",
            self.party,
            first.words(),
            last.words(),
            whole.words()
        );
        let by_rate = |one: &&Point, other: &&Point| one.win_rate.total_cmp(&other.win_rate);
        let peak = self
            .points
            .iter()
            .max_by(by_rate)
            .filter(|peak| peak.interval[0] > first.interval[1].max(last.interval[1]));
        let dip = self
            .points
            .iter()
            .min_by(by_rate)
            .filter(|dip| dip.interval[1] < first.interval[0].min(last.interval[0]));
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
        [ends].into_iter().chain(turns).chain(steepest).collect()
    }

    fn table(&self) -> Table {
        let columns = [
            "Value",
            "Win rate",
            "95% interval",
            "Draw rate",
            "Anyone down",
            "Mean rounds",
            "Points from the first",
            "Paired interval",
            "Verdict",
            "Curve",
        ];
        let title = format!("{}: {}", self.scenario, self.party);
        Table::new(&title, &columns, self.points.iter().map(Point::row))
    }
}

/// One value, varied in one scenario or in several.
#[derive(Clone, Debug, Serialize)]
pub struct Sweep {
    key: String,
    seed: u64,
    conclusion: Vec<String>,
    #[serde(flatten)]
    context: Context,
    #[serde(skip_serializing_if = "Option::is_none")]
    overall: Option<Curve>,
    pub scenarios: Vec<Curve>,
}

impl Sweep {
    /// There must be at least one curve. `is_idle` is for values that make no difference.
    pub fn new(mut scenarios: Vec<Curve>, vary: &Vary, has_overall: bool, is_idle: bool) -> Self {
        let parts: Vec<_> = scenarios.iter().map(|one| (&*one.scenario, &one.context)).collect();
        let mut context = Context::joined(&parts);
        let idle = format!("Varying {} changes nothing that these battles use.", vary.key);
        context.add_caveats(is_idle.then_some(idle));
        // The one that is varied has no single value.
        let varied = format!("{}=", vary.key.trim_start_matches("rules."));
        context.settings.switches.retain(|switch| !switch.starts_with(&varied));
        scenarios.retain(|curve| !curve.points.is_empty());
        let overall = has_overall.then(|| Curve::overall(&scenarios, &context));
        let leading = overall.as_ref().or(scenarios.first());
        Self {
            key: vary.key.clone(),
            seed: context.settings.seed,
            conclusion: leading.map(Curve::conclusion).unwrap_or_default(),
            context,
            overall,
            scenarios,
        }
    }

    pub fn page(&self) -> Page {
        let played =
            self.scenarios.iter().flat_map(|curve| &curve.points).map(|point| point.battles);
        let fewest = played.clone().min().unwrap_or(0);
        let most = played.max().unwrap_or(0);
        let from = if fewest < most { format!("{fewest} to ") } else { String::new() };
        let battles = count(most, "battle", "battles");
        let title = format!("{}: {from}{battles} a value, seed {}", self.key, self.seed);
        if most == 0 {
            return Page::without_figures(title, &self.context);
        }
        let curves = || self.overall.iter().chain(&self.scenarios);
        let tables = curves().map(Curve::table).collect();
        Page {
            figures: curves().map(Figure::curve).collect(),
            ..Page::new(title, self.conclusion.clone(), &self.context, tables)
        }
    }
}
