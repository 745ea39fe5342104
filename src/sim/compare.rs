//! A scenario against a variant of it, on the same seeds.

use serde::Serialize;

use super::{
    Batch, Cell, Changes, Context, Page, Report, Table, Tally, caveats,
    chart::{Bar, Chart, Plot},
    home_party,
    lineup::{LeftOut, Levels, Lineup},
    partners,
    score::Score,
    statistics::{Difference, Pairs},
    tally::ratio,
};
use crate::{ai::Level, content::PartyId, scenario::Encounter, words::count};

/// What a scenario is compared with.
pub struct Variant {
    pub encounter: Encounter,
    /// The other scenario as it was asked for, if it is not the base with changes.
    pub source: Option<String>,
    pub changes: Changes,
    /// By party.
    pub levels: Vec<Level>,
}

impl Variant {
    fn words(&self) -> String {
        let other = self.source.as_ref().map(|source| {
            format!("{source} ({}) in place of the scenario", self.encounter.setup.name)
        });
        match (other, self.changes.words()) {
            (Some(other), Some(changes)) => format!("{other}, with {changes}"),
            (Some(only), None) | (None, Some(only)) => only,
            (None, None) => "nothing".to_owned(),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    pub name: String,
    /// What makes the variant, in words.
    pub change: String,
    /// Its settings are the variant's.
    #[serde(flatten)]
    pub context: Context,
    /// For each of the base's parties that the variant has too.
    pub difference: Vec<Difference>,
    pub base: Report,
    pub variant: Report,
    /// Each difference's party in the base and in the variant.
    #[serde(skip)]
    partners: Vec<[PartyId; 2]>,
    /// The index of the home party's difference.
    #[serde(skip)]
    home: usize,
}

/// The base's and the variant's battles so far.
struct Both {
    tallies: [Tally; 2],
    pairs: Vec<([PartyId; 2], Pairs)>,
}

impl Both {
    fn add(&mut self, number: u64, scores: &[Score; 2]) {
        self.tallies.iter_mut().zip(scores).for_each(|(tally, score)| tally.add(number, score));
        for (parties, pairs) in &mut self.pairs {
            let fate = |side: usize| self.tallies[side].fate(parties[side], &scores[side]);
            *pairs += Pairs::of(fate(0), fate(1));
        }
    }
}

/// `batch` has the base's levels and changes.
pub fn compare(base: &Encounter, variant: &Variant, batch: &Batch) -> Comparison {
    let varied =
        Batch { levels: variant.levels.clone(), changes: variant.changes.clone(), ..batch.clone() };
    let sides = [(base, batch), (&variant.encounter, &varied)];
    let partners = partners(&base.setup, &variant.encounter.setup);
    let both = Both {
        tallies: sides.map(|(encounter, _)| Tally::new(&encounter.setup)),
        pairs: partners.iter().map(|&parties| (parties, Pairs::default())).collect(),
    };
    let played = sides.map(|(encounter, batch)| batch.side(&encounter.setup));
    let Both { tallies, pairs } = batch.play(played, 0..batch.battles, both, Both::add);
    let [before, after] = [0, 1].map(|side| {
        let (encounter, batch) = sides[side];
        Report::new(&encounter.setup, &tallies[side], batch).warned_by(encounter)
    });
    let mut context =
        Context::joined(&[("In the base", &before.context), ("In the variant", &after.context)]);
    context.settings.switches.clone_from(&after.context.settings.switches);
    context.add_caveats(caveats::of_wounds(&base.setup, &variant.encounter.setup));
    if *base == variant.encounter {
        context.add_caveats(["The variant is the same as the scenario.".to_owned()]);
    }
    let difference =
        pairs.iter().map(|([party, _], pairs)| pairs.difference(&base.setup.party(*party).name));
    Comparison {
        name: base.setup.name.clone(),
        change: variant.words(),
        context,
        difference: difference.collect(),
        base: before,
        variant: after,
        home: partners.iter().position(|[party, _]| *party == home_party(&base.setup)).unwrap_or(0),
        partners,
    }
}

const COLUMNS: [&str; 8] = [
    "Party",
    "Base",
    "Variant",
    "Points",
    "95% interval",
    "Verdict",
    "Anyone down, base",
    "Anyone down, variant",
];

impl Comparison {
    /// Whether any battle went differently.
    fn is_moved(&self) -> bool {
        self.base.digest != self.variant.digest
    }

    /// With its name in the variant, if that is another.
    fn party_name(&self, index: usize) -> String {
        let [one, other] = self.partners[index];
        let names =
            [&self.base.parties[one.index()].name, &self.variant.parties[other.index()].name];
        match names[0] == names[1] {
            true => names[0].clone(),
            false => format!("{} ({} in the variant)", names[0], names[1]),
        }
    }

    fn row(&self, index: usize) -> Vec<Cell> {
        let [one, other] = self.partners[index];
        let parties = [&self.base.parties[one.index()], &self.variant.parties[other.index()]];
        let name = [Cell::Text(self.party_name(index))].into_iter();
        name.chain(parties.map(|party| Cell::Share(party.win_rate)))
            .chain(self.difference[index].cells())
            .chain(parties.map(|party| Cell::Share(party.anyone_down)))
            .collect()
    }

    fn title(&self, name: &str) -> String {
        let battles = count(self.base.battles, "battle", "battles");
        format!("{name}: {battles} each way, seed {}", self.base.seed)
    }

    fn change_sentence(&self) -> String {
        format!("The change: {}.", self.change)
    }

    pub fn page(&self) -> Page {
        if self.base.battles == 0 {
            return Page::without_figures(self.title(&self.name), &self.context);
        }
        let verdict =
            format!("{}: {}", self.party_name(self.home), self.difference[self.home].words());
        let rows = (0..self.difference.len()).map(|index| self.row(index));
        let tables = vec![Table::new("Win rates", &COLUMNS, rows), lengths(&[self])];
        let [one, other] = self.partners[self.home];
        let parties = [
            ("As written", &self.base.parties[one.index()]),
            ("The variant", &self.variant.parties[other.index()]),
        ];
        let bars = parties.map(|(name, party)| Bar::new(name, party.win_rate, party.interval));
        let title = format!("Win rate of {}", self.party_name(self.home));
        Page {
            charts: vec![Chart::new(title, Plot::Rates(bars.into()))],
            ..Page::new(
                self.title(&self.name),
                [self.change_sentence(), verdict],
                &self.context,
                tables,
            )
        }
    }
}

fn lengths(comparisons: &[&Comparison]) -> Table {
    let row = |one: &&Comparison| {
        let reports = [&one.base, &one.variant];
        let name = [Cell::text(&one.name)].into_iter();
        name.chain(reports.map(|report| Cell::Amount(report.mean_rounds)))
            .chain(reports.map(|report| Cell::Share(ratio(report.draws, report.battles))))
            .collect()
    };
    let columns = [
        "Scenario",
        "Mean rounds, base",
        "Mean rounds, variant",
        "Draw rate, base",
        "Draw rate, variant",
    ];
    Table::new("Length and draws", &columns, comparisons.iter().map(row))
}

/// One change, tried on several scenarios.
#[derive(Clone, Debug, Serialize)]
pub struct Comparisons {
    change: String,
    #[serde(flatten)]
    context: Context,
    /// The home parties of the scenarios that count, together.
    pub overall: Difference,
    pub left_out: Vec<LeftOut>,
    /// Those that were played, whether or not they count.
    scenarios: Vec<Comparison>,
    #[serde(skip)]
    omissions: Vec<String>,
}

/// `lineup` has been [changed](Lineup::changed) by `changes`. After an interruption, the scenarios with
/// no battles are dropped.
pub fn compare_all(
    lineup: &Lineup,
    changes: &Changes,
    batch: &Batch,
    levels: Levels<'_>,
) -> Comparisons {
    batch.progress.expect(batch.battles.saturating_mul(lineup.entrants.len() as u64));
    let mut scenarios = lineup.each(batch, levels, |entrant, batch| {
        let variant = Variant {
            encounter: entrant.changed.clone(),
            source: None,
            changes: changes.clone(),
            levels: batch.levels.clone(),
        };
        compare(&entrant.written, &variant, batch)
    });
    let parts: Vec<_> = scenarios.iter().map(|one| (one.name.as_str(), &one.context)).collect();
    let mut context = Context::joined(&parts);
    scenarios.truncate(scenarios.iter().take_while(|one| one.base.battles > 0).count().max(1));
    let is_any_moved = scenarios.iter().any(Comparison::is_moved);
    let mut left_out = lineup.left_out.clone();
    let mut pairs = Pairs::default();
    for one in &scenarios {
        match one.is_moved() || !is_any_moved {
            true => pairs += one.difference[one.home].pairs,
            false => left_out.push(LeftOut::unmoved(&one.name)),
        }
    }
    let omissions = LeftOut::tell(&left_out, &mut context);
    let change = scenarios[0].change.clone();
    Comparisons {
        change,
        context,
        overall: pairs.difference("All together"),
        left_out,
        scenarios,
        omissions,
    }
}

impl Comparisons {
    pub fn page(&self) -> Page {
        let first = &self.scenarios[0];
        let is_any_moved = self.scenarios.iter().any(Comparison::is_moved);
        let mut counted: Vec<_> =
            self.scenarios.iter().filter(|one| one.is_moved() || !is_any_moved).collect();
        let title = first.title(&count(counted.len() as u64, "scenario", "scenarios"));
        if first.base.battles == 0 {
            return Page::without_figures(title, &self.context);
        }
        let row = |one: &&Comparison| {
            [vec![Cell::text(&one.name), Cell::Count(one.base.battles)], one.row(one.home)].concat()
        };
        let columns = [&["Scenario", "Battles"], &COLUMNS[..]].concat();
        let rates = Table::new("Win rates", &columns, counted.iter().map(row));
        let tables = vec![rates, lengths(&counted)];

        let gain = |one: &Comparison| one.difference[one.home].win_rate;
        counted.sort_by(|one, other| gain(other).total_cmp(&gain(one)));
        let differences = counted.iter().map(|one| (&one.name, &one.difference[one.home]));
        let bars = [(&self.overall.name, &self.overall)].into_iter().chain(differences.clone());
        let bars = bars.map(|(name, it)| Bar::new(name, it.win_rate, it.interval)).collect();
        let real = |is_gain: bool| {
            differences
                .clone()
                .filter(move |(_, it)| !it.is_noise && (it.win_rate > 0.0) == is_gain)
        };
        let spread = format!(
            "It is a real gain in {} and a real loss in {} of {}.",
            real(true).count(),
            real(false).count(),
            count(counted.len() as u64, "scenario", "scenarios")
        );
        let verdict = format!("{}: {}", self.overall.name, self.overall.words());
        let sentences =
            [first.change_sentence(), verdict, spread].into_iter().chain(self.omissions.clone());
        Page {
            charts: vec![Chart::new("Points of win rate for the home party", Plot::Changes(bars))],
            ..Page::new(title, sentences, &self.context, tables)
        }
    }
}
