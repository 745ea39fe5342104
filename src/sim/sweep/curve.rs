//! Playing one scenario at each point of a sweep, and adding up several.

use serde::Serialize;

use super::Axes;
use crate::{
    content::PartyId,
    scenario::{Encounter, LoadError},
    sim::{
        Batch, Context, Tally, caveats, home_party,
        score::Score,
        statistics::{Difference, Fate, Mean, Pairs, wilson_interval},
        tally::ratio,
    },
};

#[derive(Clone, Debug, Serialize)]
pub struct Point {
    /// `values` as one text.
    pub value: String,
    pub values: Vec<String>,
    pub battles: u64,
    pub wins: u64,
    pub draws: u64,
    pub win_rate: f64,
    pub interval: [f64; 2],
    pub draw_rate: f64,
    pub anyone_down: f64,
    pub mean_rounds: f64,
    /// From the first point, and from the one before, on the same seeds. The first has neither.
    pub difference: Option<Difference>,
    pub step: Option<Difference>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Curve {
    pub scenario: String,
    pub party: String,
    pub points: Vec<Point>,
    /// Once a grid is whole, for each axis: what a battle gains from its first value to its last,
    /// on average over the other.
    #[serde(skip)]
    pub(super) slopes: Option<[Mean; 2]>,
    /// Some battle went differently at some point.
    #[serde(skip)]
    pub(super) is_moved: bool,
    #[serde(skip)]
    pub(super) context: Context,
}

/// One point's battles so far. A byte for each is all that pairing them needs.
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

/// For each axis of a grid and each seed: the wins at its last value less those at its first.
#[derive(Default)]
struct Gains([Vec<i16>; 2]);

impl Gains {
    fn add(&mut self, [rows, columns]: [usize; 2], point: usize, fates: &[Fate]) {
        let places = [(point / columns, rows), (point % columns, columns)];
        for (gains, (place, count)) in self.0.iter_mut().zip(places) {
            let sign = i16::from(place == count - 1) - i16::from(place == 0);
            gains.resize(gains.len().max(fates.len()), 0);
            let won = gains.iter_mut().zip(fates).filter(|(_, fate)| **fate == Fate::Won);
            won.for_each(|(gain, _)| *gain += sign);
        }
    }

    fn slopes(&self, sizes: [usize; 2]) -> [Mean; 2] {
        let each = |axis: usize| {
            self.0[axis].iter().map(move |&gain| f64::from(gain) / sizes[1 - axis] as f64)
        };
        [each(0).collect(), each(1).collect()]
    }
}

impl Curve {
    /// Every point is played on the same seeds.
    pub(super) fn play(
        encounter: &Encounter,
        axes: &Axes,
        batch: &Batch,
    ) -> Result<Self, LoadError> {
        let home = home_party(&encounter.setup);
        let name = &encounter.setup.party(home).name;
        let mut context = Context::new(&encounter.setup, batch);
        context.add_caveats(caveats::of_setup(&encounter.setup));
        context.add_caveats(caveats::warnings(encounter, &batch.changes));
        let mut points = Vec::new();
        let mut first = Vec::new();
        let mut previous = Vec::new();
        let mut by_value = Vec::new();
        let mut digests = Vec::new();
        let mut gains = Gains::default();
        for (index, values) in axes.points().enumerate() {
            let variant = axes.variant(encounter, &values)?;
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
            let point = Point {
                anyone_down: tally.rate(counts.with_a_fall),
                mean_rounds: tally.mean_rounds(),
                difference: played.against(&first, name),
                step: played.against(&previous, name),
                ..Point::new(values, tally.battles, counts.wins, tally.draw_count())
            };
            let own = caveats::of_draws(setup, tally)
                .into_iter()
                .chain(caveats::warnings(&variant, &batch.changes));
            let own = own.chain(caveats::of_wounds(&encounter.setup, setup));
            let own = own.filter(|caveat| !context.caveats.contains(caveat));
            by_value.extend(own.map(|caveat| (point.place(), caveat)));
            points.push(point);
            digests.push(tally.digest);
            axes.grid().into_iter().for_each(|sizes| gains.add(sizes, index, &played.fates));
            if first.is_empty() {
                first.clone_from(&played.fates);
            }
            previous = played.fates;
        }
        context.add_caveats(caveats::of_values(by_value));
        Ok(Self {
            scenario: encounter.setup.name.clone(),
            party: name.clone(),
            points,
            slopes: axes.grid().filter(|_| !context.interrupted).map(|sizes| gains.slopes(sizes)),
            is_moved: digests.iter().any(|digest| *digest != digests[0]),
            context,
        })
    }

    /// Each point of it is of the same scenarios, so one that was cut short is left out.
    pub(super) fn overall(curves: &[&Self], context: &Context) -> Self {
        const PARTY: &str = "the home parties";
        let length = curves.first().map_or(0, |first| first.points.len());
        let whole: Vec<_> = curves.iter().filter(|curve| curve.points.len() == length).collect();
        let point = |index: usize| {
            let points: Vec<_> = whole.iter().map(|curve| &curve.points[index]).collect();
            Point::together(&points, PARTY)
        };
        let slopes = whole.iter().filter_map(|curve| curve.slopes);
        Self {
            scenario: "All together".to_owned(),
            party: PARTY.to_owned(),
            points: (0..length).map(point).collect(),
            slopes: slopes.reduce(|sum, more| [sum[0].with(more[0]), sum[1].with(more[1])]),
            is_moved: whole.iter().any(|curve| curve.is_moved),
            context: context.clone(),
        }
    }
}

impl Point {
    fn new(values: Vec<String>, battles: u64, wins: u64, draws: u64) -> Self {
        Self {
            value: values.join(", "),
            values,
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

    /// Its values, to follow "at".
    pub(super) fn place(&self) -> String {
        self.values.join(" and ")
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
                points[0].values.clone(),
                battles,
                sum(|point| point.wins),
                sum(|point| point.draws),
            )
        }
    }
}
