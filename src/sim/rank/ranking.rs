//! What the heats come to: each entry's strength, with a verdict.

use serde::Serialize;

use super::{
    Standings,
    contest::{Contest, Pool, Subject},
    meet::size,
};
use crate::{
    sim::{
        Cell, Context, Page, Table,
        chart::{Bar, Chart, Plot},
        tally::ratio,
    },
    words::{count, percent},
};

/// An entry is an outlier once its whole interval is farther than this from what is expected of it.
const TOLERANCE: f64 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    #[strum(to_string = "too strong")]
    TooStrong,
    #[strum(to_string = "too weak")]
    TooWeak,
    /// These battles don't show it to be an outlier.
    #[strum(to_string = "in line")]
    InLine,
    /// It is meant to outweigh the others.
    #[strum(to_string = "a boss")]
    Boss,
}

#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    pub name: String,
    /// Whose it is: "heroes" or "enemies".
    side: &'static str,
    /// What its party's win rate gains by having it in place of an average other.
    pub strength: f64,
    pub interval: [f64; 2],
    /// The strength that an enemy's HP and timeslots promise. It is 0 for heroes and actions.
    expected: f64,
    pub verdict: Verdict,
    battles: u64,
    /// In a battle.
    dealt: f64,
    down: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Ranking {
    kind: &'static str,
    library: String,
    seed: u64,
    conclusion: Vec<String>,
    #[serde(flatten)]
    context: Context,
    /// Strongest first.
    pub entries: Vec<Entry>,
    #[serde(skip)]
    subject: Subject,
}

/// The least-squares line through `points`.
fn line_through(points: &[(f64, f64)]) -> impl Fn(f64) -> f64 + use<> {
    let count = points.len().max(1) as f64;
    let mean_x = points.iter().map(|point| point.0).sum::<f64>() / count;
    let mean_y = points.iter().map(|point| point.1).sum::<f64>() / count;
    let variance: f64 = points.iter().map(|(x, _)| (x - mean_x).powi(2)).sum();
    let covariance: f64 = points.iter().map(|(x, y)| (x - mean_x) * (y - mean_y)).sum();
    let slope = if variance > 1e-9 { (covariance / variance).max(0.0) } else { 0.0 };
    move |x| mean_y + slope * (x - mean_x)
}

fn entries(contest: &Contest, pool: &Pool, standings: &Standings) -> Vec<Entry> {
    let members = || {
        let all = pool.members.iter().zip(&standings.members).enumerate();
        let played = all.filter(|(_, (_, standing))| standing.strength.count() > 0);
        played.map(|(index, (member, standing))| (member, pool.sheet(index), standing))
    };
    let is_by_size = contest.subject == Subject::Enemies;
    let ordinary = members().filter(|(_, sheet, _)| is_by_size && sheet.phases.is_empty());
    let points: Vec<_> = ordinary.map(|(_, sheet, it)| (size(sheet), it.strength.mean())).collect();
    let promise = line_through(&points);
    let listed = members().filter(|(member, ..)| member.is_listed);
    let entries = listed.map(|(member, sheet, standing)| {
        let is_boss = is_by_size && !sheet.phases.is_empty();
        let strength = standing.strength.mean();
        let expected = if is_boss { strength } else { promise(size(sheet)) };
        let interval = standing.strength.interval();
        let battles = standing.strength.count();
        Entry {
            name: member.name.clone(),
            side: if pool.are_heroes { "heroes" } else { "enemies" },
            strength,
            interval,
            expected,
            verdict: match interval {
                _ if is_boss => Verdict::Boss,
                [low, _] if low > expected + TOLERANCE => Verdict::TooStrong,
                [_, high] if high < expected - TOLERANCE => Verdict::TooWeak,
                _ => Verdict::InLine,
            },
            battles,
            dealt: ratio(standing.dealt, battles),
            down: ratio(standing.falls, battles),
        }
    });
    entries.collect()
}

fn conclusion(subject: Subject, entries: &[Entry]) -> Vec<String> {
    const MOST_NAMED: usize = 8;
    let excess = |entry: &Entry| entry.strength - entry.expected;
    let for_its_size = if subject == Subject::Enemies { " for their HP and timeslots" } else { "" };
    let outliers =
        [("strong", Verdict::TooStrong), ("weak", Verdict::TooWeak)].map(|(word, verdict)| {
            let mut found: Vec<_> =
                entries.iter().filter(|entry| entry.verdict == verdict).collect();
            found.sort_by(|one, other| excess(other).abs().total_cmp(&excess(one).abs()));
            let named = found.iter().take(MOST_NAMED);
            let mut named: Vec<_> =
                named.map(|it| format!("{} ({:+.1})", it.name, 100.0 * excess(it))).collect();
            named.extend(
                (found.len() > MOST_NAMED)
                    .then(|| format!("and {} more", found.len() - MOST_NAMED)),
            );
            match named.is_empty() {
                true => format!("None is shown to be too {word}{for_its_size}."),
                false => format!("Too {word}{for_its_size}: {}.", named.join(", ")),
            }
        });
    let widest =
        entries.iter().map(|it| (it.interval[1] - it.interval[0]) / 2.0).fold(0.0, f64::max);
    let one = match subject {
        Subject::Heroes => "a hero in place of an average one",
        Subject::Enemies => "an enemy in place of an average one",
        Subject::Actions => "an action in place of an average one, on one plain bearer",
    };
    let meaning = format!(
        "Strength is the points of win rate that a party gains from {one}. Each is good to {:.1} \
         points, and an outlier is surely more than {:.0} off.",
        100.0 * widest,
        100.0 * TOLERANCE
    );
    outliers.into_iter().chain([meaning]).collect()
}

fn caveats(contest: &Contest, pool: &Pool, standings: &Standings) -> impl Iterator<Item = String> {
    let kind = contest.subject.name();
    let has_guests = pool.members.iter().any(|member| !member.is_listed);
    let guests = format!(
        "The library has too few {kind} to make up parties, so the built-in ones join them and count in \
         the average."
    );
    let win_rate = standings.win_rate.mean();
    let is_uneven = standings.win_rate.count() > 0 && !(0.25..=0.75).contains(&win_rate);
    let uneven = format!(
        "The parties won {}, so the fights were uneven and every gap reads too small.",
        percent(win_rate)
    );
    [(has_guests, guests), (is_uneven, uneven)]
        .into_iter()
        .filter_map(|(holds, it)| holds.then_some(it))
}

impl Ranking {
    pub(super) fn new(contest: &Contest, standings: &[Standings], mut context: Context) -> Self {
        let pools = || contest.pools.iter().zip(standings);
        let mut entries: Vec<_> =
            pools().flat_map(|(pool, it)| entries(contest, pool, it)).collect();
        entries.sort_by(|one, other| other.strength.total_cmp(&one.strength));
        context.add_caveats(pools().flat_map(|(pool, it)| caveats(contest, pool, it)));
        let method = match contest.subject {
            Subject::Heroes | Subject::Enemies => {
                "These are fights to the finish on generated maps, so what an entry does for an objective \
                 isn't counted."
            }
            Subject::Actions => {
                "A bearer has the action and one weak attack, so an action that needs its owner's other \
                 actions or traits reads low. Heroes' and enemies' actions each have their own average."
            }
        };
        context.add_caveats([method.to_owned()]);
        Self {
            kind: contest.subject.name(),
            library: contest.source.clone(),
            seed: context.settings.seed,
            conclusion: if entries.is_empty() {
                Vec::new()
            } else {
                conclusion(contest.subject, &entries)
            },
            context,
            entries,
            subject: contest.subject,
        }
    }

    pub fn page(&self) -> Page {
        let battles = count(self.context.settings.battles, "battle", "battles");
        let title =
            format!("The {} of {}: {battles} each, seed {}", self.kind, self.library, self.seed);
        if self.entries.is_empty() {
            return Page::without_figures(title, &self.context);
        }
        let [weakest, strongest] =
            [&self.entries[self.entries.len() - 1], &self.entries[0]].map(|it| it.strength);
        let only = |subject, cell| if self.subject == subject { cell } else { Cell::text("") };
        let row = |entry: &Entry| {
            let has_promise = entry.verdict != Verdict::Boss;
            vec![
                Cell::text(&entry.name),
                only(Subject::Actions, Cell::text(entry.side)),
                Cell::Points(entry.strength),
                Cell::Range(entry.interval),
                only(
                    Subject::Enemies,
                    if has_promise {
                        Cell::Points(entry.strength - entry.expected)
                    } else {
                        Cell::text("")
                    },
                ),
                Cell::Text(entry.verdict.to_string()),
                Cell::Amount(entry.dealt),
                Cell::Share(entry.down),
                Cell::Bar(
                    0.05 + 0.95 * (entry.strength - weakest) / (strongest - weakest).max(0.2),
                ),
            ]
        };
        let columns = [
            "Name",
            "For",
            "Strength",
            "95% interval",
            "For its size",
            "Verdict",
            "Dealt",
            "Goes down",
            "Chart",
        ];
        let table = Table::new("Strongest first", &columns, self.entries.iter().map(row));
        let bars =
            self.entries.iter().map(|it| Bar::new(&it.name, it.strength, it.interval)).collect();
        Page {
            charts: vec![Chart::new("Strength, in points of win rate", Plot::Changes(bars))],
            ..Page::new(title, self.conclusion.clone(), &self.context, vec![table.without_blanks()])
        }
    }
}
