//! A scenario against a variant of it, on the same seeds.

use serde::Serialize;

use super::{Batch, Cell, Page, Report, Table, Tally, batch::Player, home_party, report::Z};
use crate::{ai::Level, battle::Battle, content::Setup, scenario::fold, words::count};

/// How one party's results differ, battle for battle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pairs {
    battles: u64,
    /// Won in the variant alone, and in the base alone.
    gained: u64,
    lost: u64,
}

impl Pairs {
    fn plus(self, other: Self) -> Self {
        Self {
            battles: self.battles + other.battles,
            gained: self.gained + other.gained,
            lost: self.lost + other.lost,
        }
    }

    /// With Agresti and Min's interval, which stays honest when few battles differ.
    fn difference(self, name: &str) -> Difference {
        let (gained, lost, n) =
            (self.gained as f64 + 0.5, self.lost as f64 + 0.5, self.battles as f64 + 2.0);
        let (centre, spread) =
            ((gained - lost) / n, Z * (gained + lost - (gained - lost).powi(2) / n).sqrt() / n);
        let (win_rate, interval) = (
            (gained - lost) / self.battles.max(1) as f64,
            [(centre - spread).max(-1.0), (centre + spread).min(1.0)],
        );
        Difference {
            name: name.to_owned(),
            win_rate,
            interval,
            is_noise: interval[0] <= 0.0 && 0.0 <= interval[1],
            pairs: self,
        }
    }
}

/// The variant's win rate less the base's.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    pub name: String,
    pub win_rate: f64,
    pub interval: [f64; 2],
    pub is_noise: bool,
    #[serde(skip)]
    pairs: Pairs,
}

impl Difference {
    fn sentence(&self) -> String {
        let (points, [low, high]) = (100.0 * self.win_rate, self.interval.map(|end| 100.0 * end));
        let verdict = match (self.is_noise, points > 0.0) {
            (true, _) => {
                "That is within the noise: these battles don't show that anything changed."
            }
            (false, true) => "That is a real gain.",
            (false, false) => "That is a real loss.",
        };
        format!(
            "{}: {points:+.1} points of win rate (95% interval {low:+.1} to {high:+.1}). {verdict}",
            self.name
        )
    }

    fn cells(&self) -> [Cell; 3] {
        [
            Cell::Points(self.win_rate),
            Cell::Range(self.interval),
            Cell::text(if self.is_noise { "within the noise" } else { "real" }),
        ]
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    pub name: String,
    pub base: Report,
    pub variant: Report,
    /// For each of the base's parties that the variant has too.
    pub difference: Vec<Difference>,
    /// Each difference's party in the base and in the variant.
    #[serde(skip)]
    partners: Vec<[usize; 2]>,
    #[serde(skip)]
    home: usize,
}

/// `variant_levels` are the variant's, where `batch` has the base's.
pub fn compare(
    base: &Setup,
    variant: &Setup,
    batch: &Batch,
    variant_levels: &[Level],
) -> Comparison {
    // Parties go by name, and one that was renamed by its place.
    let named = |setup: &Setup, name: &str| {
        setup.parties.iter().position(|party| fold(&party.name) == fold(name))
    };
    let partners = base.parties.iter().enumerate().filter_map(|(index, party)| {
        let is_renamed =
            variant.parties.get(index).is_some_and(|other| named(base, &other.name).is_none());
        Some([index, named(variant, &party.name).or(is_renamed.then_some(index))?])
    });
    let partners: Vec<_> = partners.collect();
    let has_won = |end: &Battle, party: usize| {
        end.outcome().and_then(|outcome| outcome.winner) == Some(end.setup().parties[party].team)
    };
    let worker = || {
        (
            [Player::new(base, &batch.levels), Player::new(variant, variant_levels)],
            vec![Pairs::default(); partners.len()],
        )
    };
    let workers = batch.share_out(0..batch.battles, worker, |(players, pairs), number| {
        let ends = players.each_mut().map(|player| player.play(batch.seed, number));
        for (pair, parties) in pairs.iter_mut().zip(&partners) {
            let [before, after] = [0, 1].map(|side| has_won(&ends[side], parties[side]));
            *pair = pair.plus(Pairs {
                battles: 1,
                gained: (after && !before).into(),
                lost: (before && !after).into(),
            });
        }
    });
    let report = |side: usize, setup| {
        Report::new(
            setup,
            &workers
                .iter()
                .fold(Tally::new(setup), |sum, worker| sum.merged(&worker.0[side].tally)),
            batch.seed,
        )
    };
    let difference = partners.iter().enumerate().map(|(index, parties)| {
        workers
            .iter()
            .fold(Pairs::default(), |sum, worker| sum.plus(worker.1[index]))
            .difference(&base.parties[parties[0]].name)
    });
    let home =
        partners.iter().position(|parties| parties[0] == home_party(base).index()).unwrap_or(0);
    Comparison {
        name: base.name.clone(),
        base: report(0, base),
        variant: report(1, variant),
        difference: difference.collect(),
        partners,
        home,
    }
}

/// The home parties of all the scenarios together.
pub fn overall(comparisons: &[Comparison]) -> Difference {
    let homes = comparisons.iter().filter_map(|one| one.difference.get(one.home));
    homes.fold(Pairs::default(), |sum, home| sum.plus(home.pairs)).difference("All together")
}

impl Comparison {
    fn row(&self, index: usize) -> Vec<Cell> {
        let [base, variant] = [
            &self.base.parties[self.partners[index][0]],
            &self.variant.parties[self.partners[index][1]],
        ];
        let rates =
            [Cell::text(&base.name), Cell::Share(base.win_rate), Cell::Share(variant.win_rate)];
        let falls = [Cell::Share(base.anyone_down), Cell::Share(variant.anyone_down)];
        rates.into_iter().chain(self.difference[index].cells()).chain(falls).collect()
    }

    pub fn page(comparisons: &[Self]) -> Page {
        const COLUMNS: [&str; 8] = [
            "Party",
            "Base",
            "Variant",
            "Points",
            "95% interval",
            "Verdict",
            "Down, base",
            "Down, variant",
        ];
        let Some(first) = comparisons.first() else { return Page::default() };
        let title = |name: &str| {
            format!(
                "{name}: {} each way, seed {}",
                count(first.base.battles, "battle", "battles"),
                first.base.seed
            )
        };
        let lengths = comparisons.iter().map(|one| {
            vec![
                Cell::text(&one.name),
                Cell::Amount(one.base.mean_rounds),
                Cell::Amount(one.variant.mean_rounds),
            ]
        });
        let lengths = Table::new("Mean rounds", &["Scenario", "Base", "Variant"], lengths);
        if comparisons.len() == 1 {
            let rates = Table::new(
                "Win rates",
                &COLUMNS,
                (0..first.difference.len()).map(|index| first.row(index)),
            );
            return Page::new(
                title(&first.name),
                first.difference.get(first.home).iter().map(|home| home.sentence()).collect(),
                vec![rates, lengths],
            );
        }
        let rows = comparisons
            .iter()
            .filter(|one| !one.difference.is_empty())
            .map(|one| [vec![Cell::text(&one.name)], one.row(one.home)].concat());
        let rates = Table::new("Win rates", &[&["Scenario"], &COLUMNS[..]].concat(), rows);
        Page::new(
            title(&format!("{} scenarios", comparisons.len())),
            vec![overall(comparisons).sentence()],
            vec![rates, lengths],
        )
    }
}
