//! What many runs of an adventure come to: how far the party gets, and what its choices are worth.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Grade, Rehearsal};
use crate::{
    scenario::adventure::{Adventure, Reward},
    sim::{
        Cell, Context, Page, Table,
        chart::{Bar, Chart, Plot},
        difference_interval, ratio, wilson_interval,
    },
    words::{count, percent},
};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Choice {
    Hero(String),
    /// By the stage that it leads to.
    Way(usize),
    Reward(Reward),
}

/// One battle of a run. HP are shares of the party's whole.
pub(super) struct Visit {
    pub stage: usize,
    pub arrived_with: f64,
    pub left_with: f64,
    /// `None` for a defeat.
    pub grade: Option<Grade>,
}

/// One run.
#[derive(Default)]
pub(super) struct Course {
    pub visits: Vec<Visit>,
    /// Each thing that it could have chosen, and whether it did.
    pub choices: Vec<(Choice, bool)>,
    pub is_finished: bool,
}

#[derive(Clone, Copy, Default)]
struct StageCounts {
    reached: u64,
    battles: u64,
    wins: u64,
    goals: u64,
    rounds: u64,
    arrived_with: f64,
    left_with: f64,
}

pub(super) struct Tally {
    pub runs: u64,
    pub fault: Option<String>,
    finished: u64,
    stages: Vec<StageCounts>,
    /// Where it was passed over and where it was chosen: how many runs finished, and of how many.
    choices: BTreeMap<Choice, [[u64; 2]; 2]>,
}

impl Tally {
    pub fn new(adventure: &Adventure) -> Self {
        let stages = vec![StageCounts::default(); adventure.legs.len()];
        Self { runs: 0, fault: None, finished: 0, stages, choices: BTreeMap::new() }
    }

    pub fn add(&mut self, course: &Result<Course, String>) {
        self.runs += 1;
        let course = match course {
            Ok(course) => course,
            Err(fault) => {
                self.fault.get_or_insert_with(|| fault.clone());
                return;
            }
        };
        self.finished += u64::from(course.is_finished);
        let mut is_reached = vec![false; self.stages.len()];
        for visit in &course.visits {
            let counts = &mut self.stages[visit.stage];
            counts.reached += u64::from(!std::mem::replace(&mut is_reached[visit.stage], true));
            counts.battles += 1;
            counts.arrived_with += visit.arrived_with;
            if let Some(grade) = visit.grade {
                counts.wins += 1;
                counts.goals += u64::from(grade.met_goal == Some(true));
                counts.rounds += u64::from(grade.rounds);
                counts.left_with += visit.left_with;
            }
        }
        for (choice, is_chosen) in &course.choices {
            let [finished, runs] =
                &mut self.choices.entry(choice.clone()).or_default()[usize::from(*is_chosen)];
            *finished += u64::from(course.is_finished);
            *runs += 1;
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct StageOutlook {
    pub name: String,
    /// How many runs came to it, and their share of all.
    pub reached: u64,
    pub reach_rate: f64,
    /// Of the battles fought there.
    pub win_rate: f64,
    interval: [f64; 2],
    /// The share of all runs that end there in defeat.
    pub ends_here: f64,
    /// Shares of the party's full HP: as it comes, and as it wins, before any rest.
    pub hp_before: f64,
    hp_after: f64,
    mean_rounds: f64,
    /// Of the wins. `None` where it has no optional goal.
    goal_rate: Option<f64>,
}

/// How often a run is finished after a choice, and after passing it over.
#[derive(Clone, Debug, Serialize)]
pub struct ChoiceOutlook {
    kind: &'static str,
    pub name: String,
    times: u64,
    if_chosen: f64,
    if_passed: f64,
    /// Of the first less the second.
    pub interval: [f64; 2],
    /// The gap is more than chance would give any of the choices of its kind.
    is_real: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Outlook {
    name: String,
    pub runs: u64,
    seed: u64,
    /// The share of runs that are finished without a defeat.
    pub completed: f64,
    pub interval: [f64; 2],
    pub conclusion: Vec<String>,
    #[serde(flatten)]
    context: Context,
    pub stages: Vec<StageOutlook>,
    pub choices: Vec<ChoiceOutlook>,
}

impl ChoiceOutlook {
    fn gain(&self) -> f64 {
        self.if_chosen - self.if_passed
    }

    /// Of many 95% intervals, some miss 0 by luck. So each is first widened, about as Bonferroni would.
    fn stands_out_among(&self, rivals: usize) -> bool {
        let widening = (1.0 + (rivals as f64).ln() / 1.92).sqrt();
        let [low, high] = self.interval.map(|end| self.gain() + widening * (end - self.gain()));
        low > 0.0 || high < 0.0
    }

    fn row(&self) -> Vec<Cell> {
        vec![
            Cell::text(&self.name),
            Cell::Count(self.times),
            Cell::Share(self.if_chosen),
            Cell::Share(self.if_passed),
            Cell::Points(self.gain()),
            Cell::Range(self.interval),
            Cell::text(if self.is_real { "real" } else { "within the noise" }),
        ]
    }
}

impl Outlook {
    pub(super) fn new(rehearsal: &Rehearsal, tally: &Tally, mut context: Context) -> Self {
        let adventure = &rehearsal.adventure;
        let stage = |(index, counts): (usize, &StageCounts)| StageOutlook {
            name: adventure.legs[index].name.clone(),
            reached: counts.reached,
            reach_rate: ratio(counts.reached, tally.runs),
            win_rate: ratio(counts.wins, counts.battles),
            interval: wilson_interval(counts.wins, counts.battles),
            ends_here: ratio(counts.battles - counts.wins, tally.runs),
            hp_before: counts.arrived_with / counts.battles.max(1) as f64,
            hp_after: counts.left_with / counts.wins.max(1) as f64,
            mean_rounds: ratio(counts.rounds, counts.wins),
            goal_rate: adventure.written.stages[index]
                .goal
                .as_ref()
                .map(|_| ratio(counts.goals, counts.wins)),
        };
        let choice = |(choice, &[passed, chosen]): (&Choice, &[[u64; 2]; 2])| {
            let (kind, name) = match choice {
                Choice::Hero(name) => ("hero", name.as_str()),
                Choice::Way(stage) => ("way", adventure.legs[*stage].name.as_str()),
                Choice::Reward(reward) => ("reward", reward.name()),
            };
            (passed[1] > 0 && chosen[1] > 0).then(|| ChoiceOutlook {
                kind,
                name: name.to_owned(),
                times: chosen[1],
                if_chosen: ratio(chosen[0], chosen[1]),
                if_passed: ratio(passed[0], passed[1]),
                interval: difference_interval(chosen, passed),
                is_real: false,
            })
        };
        let mut choices: Vec<_> = tally.choices.iter().filter_map(choice).collect();
        let kinds: Vec<_> = choices.iter().map(|choice| choice.kind).collect();
        for choice in &mut choices {
            let rivals = kinds.iter().filter(|&&kind| kind == choice.kind).count();
            choice.is_real = choice.stands_out_among(rivals);
        }
        choices.sort_by(|one, other| other.gain().total_cmp(&one.gain()));
        let party = match &rehearsal.heroes[..] {
            [] if adventure.written.choose.is_some() => "Each run has a random party. ".to_owned(),
            [] => String::new(),
            heroes => format!("The party is {}. ", heroes.join(", ")),
        };
        context.add_caveats([format!(
            "{party}The AI takes ways and rewards at random, leaves the heroes where each stage has them, \
             doesn't play for optional goals, and keeps nothing back for later stages."
        )]);
        context.add_caveats(adventure.legs.iter().flat_map(|leg| {
            let caveats = crate::sim::ignored_notes(&leg.encounter.setup).into_iter();
            caveats
                .chain(crate::sim::warnings(&leg.encounter, &Default::default()))
                .map(|it| format!("{}: {it}", leg.name))
        }));
        let mut outlook = Self {
            name: adventure.name().to_owned(),
            runs: tally.runs,
            seed: context.settings.seed,
            completed: ratio(tally.finished, tally.runs),
            interval: wilson_interval(tally.finished, tally.runs),
            conclusion: Vec::new(),
            context,
            stages: tally.stages.iter().enumerate().map(stage).collect(),
            choices,
        };
        outlook.conclusion = outlook.sentences();
        outlook
    }

    fn sentences(&self) -> Vec<String> {
        let [low, high] = self.interval.map(percent);
        let mut all = vec![format!(
            "The party gets through without a defeat in {} of runs (95% interval {low} to {high}).",
            percent(self.completed)
        )];
        let worst =
            self.stages.iter().max_by(|one, other| one.ends_here.total_cmp(&other.ends_here));
        all.extend(worst.filter(|stage| stage.ends_here > 0.0).map(|stage| {
            format!(
                "It runs dry at {}: {} of all runs end there. The party comes to it with {} of its HP, and wins {}.",
                stage.name,
                percent(stage.ends_here),
                percent(stage.hp_before),
                percent(stage.win_rate)
            )
        }));
        let rewards = self.choices.iter().filter(|choice| choice.kind == "reward");
        let surest = rewards.max_by(|one, other| one.interval[0].total_cmp(&other.interval[0]));
        all.extend(surest.map(|best| match best.is_real && best.gain() > 0.0 {
            true => format!(
                "The surest reward is {}: {} finish after picking it first, and {} after picking another.",
                best.name,
                percent(best.if_chosen),
                percent(best.if_passed)
            ),
            false => "These runs show no reward to be better than the others on offer.".to_owned(),
        }));
        all
    }

    pub fn page(&self) -> Page {
        let title =
            format!("{}: {}, seed {}", self.name, count(self.runs, "run", "runs"), self.seed);
        if self.runs == 0 {
            return Page::without_figures(title, &self.context);
        }
        let row = |stage: &StageOutlook| {
            let if_won = |cell| if stage.win_rate > 0.0 { cell } else { Cell::text("") };
            let if_reached = |cell| if stage.reached > 0 { cell } else { Cell::text("") };
            vec![
                Cell::text(&stage.name),
                Cell::Share(stage.reach_rate),
                if_reached(Cell::Share(stage.hp_before)),
                if_reached(Cell::Share(stage.win_rate)),
                if_reached(Cell::Range(stage.interval)),
                if_won(Cell::Share(stage.hp_after)),
                if_won(Cell::Amount(stage.mean_rounds)),
                if_won(stage.goal_rate.map_or(Cell::text(""), Cell::Share)),
                Cell::Bar(stage.reach_rate),
            ]
        };
        let columns = [
            "Stage",
            "Reached",
            "HP before",
            "Win rate",
            "95% interval",
            "HP after",
            "Rounds",
            "Goal met",
            "Chart",
        ];
        let mut tables =
            vec![Table::new("Stages", &columns, self.stages.iter().map(row)).without_blanks()];
        for (kind, title, heading) in [
            ("way", "Ways", "To"),
            ("reward", "Rewards", "Picked first"),
            ("hero", "Heroes", "Hero"),
        ] {
            let columns =
                [heading, "Times", "Finished", "Otherwise", "Points", "95% interval", "Verdict"];
            let own = self.choices.iter().filter(|choice| choice.kind == kind);
            tables.push(Table::new(title, &columns, own.map(ChoiceOutlook::row)));
        }
        let reach = self
            .stages
            .iter()
            .map(|it| Bar::new(&it.name, it.reach_rate, wilson_interval(it.reached, self.runs)));
        let reach = reach.chain([Bar::new("The end", self.completed, self.interval)]).collect();
        let reached = self.stages.iter().filter(|stage| stage.reached > 0);
        let hp = reached
            .map(|it| Bar { label: it.name.clone(), value: it.hp_before, interval: None })
            .collect();
        let mut page = Page::new(title, self.conclusion.clone(), &self.context, tables);
        page.charts = vec![
            Chart::new("Runs that reach each stage", Plot::Rates(reach)),
            Chart::new("The party's HP as it comes to each", Plot::Rates(hp)),
        ];
        page
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_that_would_be_real_alone_is_noise_among_many_choices() {
        let choice = ChoiceOutlook {
            kind: "reward",
            name: String::new(),
            times: 30,
            if_chosen: 0.5,
            if_passed: 0.3,
            interval: [0.03, 0.37],
            is_real: false,
        };
        assert!(choice.stands_out_among(1) && !choice.stands_out_among(26));
    }
}
