//! Validating an adventure: its files, its numbers, its rewards and its ways.

use std::{collections::VecDeque, path::Path};

use super::{Adventure, Goal, Itinerary, Leg, Reward, Stage};
use crate::{
    content::Setup,
    platform::{Platform, Storage},
    scenario::{
        Draft, Encounter, KeyPath, LoadError, Override, Problem, edit::hex, find_name, fold, load,
        parse, resolve::Problems,
    },
};

const MOST_STAGES: usize = 200;
const MOST_VARIED: usize = 100;

/// For each stage, how many come before it by the shortest way from the first, if there is one.
pub(super) fn depths(ways: &[Vec<usize>]) -> Vec<Option<usize>> {
    let mut depths = vec![None; ways.len()];
    let mut queue = VecDeque::from([(0, 0)]);
    while let Some((stage, depth)) = queue.pop_front() {
        if let Some(place @ None) = depths.get_mut(stage) {
            *place = Some(depth);
            queue.extend(ways[stage].iter().map(|&next| (next, depth + 1)));
        }
    }
    depths
}

/// Whether an ending can be reached from each stage.
fn leads_out(ways: &[Vec<usize>]) -> Vec<bool> {
    let mut is_out: Vec<_> = ways.iter().map(Vec::is_empty).collect();
    let is_new =
        |is_out: &[bool], stage: usize| !is_out[stage] && ways[stage].iter().any(|&it| is_out[it]);
    while let Some(stage) = (0..ways.len()).find(|&stage| is_new(&is_out, stage)) {
        is_out[stage] = true;
    }
    is_out
}

fn first_line(error: &LoadError) -> String {
    error.to_string().lines().next().unwrap_or_default().to_owned()
}

struct Checker<'a> {
    written: &'a Itinerary,
    folder: &'a Path,
    problems: Problems,
}

impl Itinerary {
    /// `folder` is where its paths start from.
    pub fn resolve(&self, folder: &Path) -> Result<Adventure, Vec<Problem>> {
        let mut checker = Checker { written: self, folder, problems: Problems::default() };
        let adventure = checker.adventure();
        adventure.filter(|_| checker.problems.found.is_empty()).ok_or(checker.problems.found)
    }

    /// The file that it means by `name`, which is otherwise a built-in scenario's.
    pub fn path_of(name: &str, folder: &Path) -> std::path::PathBuf {
        let path = folder.join(name.trim().replace('\\', "/"));
        let is_built_in = crate::scenario::BUILT_IN.iter().any(|entry| entry.name == fold(name));
        if is_built_in && !Platform::is_file(&path) { name.into() } else { path }
    }

    /// The scenario or the party that it calls `name`, whatever problems that has.
    pub fn draft_of(&self, name: &str, folder: &Path) -> Result<Draft, LoadError> {
        match self.files.get(name) {
            Some(text) => Draft::parse(name, text, None),
            None => Draft::open(&Self::path_of(name, folder)),
        }
    }
}

impl Checker<'_> {
    fn adventure(&mut self) -> Option<Adventure> {
        let written = self.written;
        let root = KeyPath::default();
        let path = KeyPath::root("stages");
        if !(1..=MOST_STAGES).contains(&written.stages.len()) {
            self.problems.add(&path, "an adventure needs at least one stage, and the limit is 200");
            return None;
        }
        self.problems.field::<i64>(&root, "version", written.version, 1..=super::format::VERSION);
        self.problems.field::<i64>(&root, "offer", written.offer, 1..=6);
        let least_hp = self.problems.fraction(
            &KeyPath::root("carry").field("least_hp"),
            &written.carry.least_hp,
            1,
        );
        let stages =
            || written.stages.iter().enumerate().map(|(index, stage)| (path.index(index), stage));
        let encounters: Vec<_> = stages().map(|(path, stage)| self.stage(&path, stage)).collect();
        let name =
            |(stage, encounter): (&Stage, &Option<Encounter>)| match (stage.name.trim(), encounter)
            {
                ("", Some(encounter)) => encounter.setup.name.clone(),
                ("", None) => stage.scenario.clone(),
                (name, _) => name.to_owned(),
            };
        let names: Vec<_> = written.stages.iter().zip(&encounters).map(name).collect();
        let ways = self.ways(&names);
        let company = self.company()?;
        let legs = names.into_iter().zip(encounters).zip(ways);
        let legs =
            legs.map(|((name, encounter), next)| Some(Leg { name, encounter: encounter?, next }));
        Some(Adventure {
            written: written.clone(),
            legs: legs.collect::<Option<_>>()?,
            company,
            least_hp,
        })
    }

    fn stage(&mut self, path: &KeyPath, stage: &Stage) -> Option<Encounter> {
        self.problems.field::<i64>(path, "picks", stage.picks, 0..=5);
        self.problems.field::<i64>(path, "spread", stage.spread, 0..=20);
        if stage.scenario.trim().is_empty() {
            self.problems.add(path, "this stage needs a `scenario`");
            return None;
        }
        let loaded = match self.written.files.get(&stage.scenario) {
            Some(text) => parse(&stage.scenario, text, &[]),
            None => load(&Itinerary::path_of(&stage.scenario, self.folder), &[]),
        };
        let unfit = |error| format!("this stage can't be played: {}", first_line(&error));
        let encounter = loaded
            .map_err(|error| self.problems.add(&path.field("scenario"), unfit(error)))
            .ok()?;
        if let Some(cause) = stage.goal.as_ref().and_then(|goal| fault_in(goal, &encounter.setup)) {
            self.problems.add(&path.field("goal"), cause);
        }
        if stage.vary.0.iter().map(|(_, values)| values.len()).sum::<usize>() > MOST_VARIED {
            self.problems.add(&path.field("vary"), "the limit is 100 values to vary in a stage");
            return Some(encounter);
        }
        for (index, (key, values)) in stage.vary.0.iter().enumerate() {
            let path = path.field("vary").index(index);
            let tried = values.iter().map(|value| encounter.with(&[Override::new(key, &value.0)]));
            if let Some((place, Err(error))) = tried.enumerate().find(|(_, tried)| tried.is_err()) {
                self.problems
                    .add(&path.index(place), format!("{key} can't be that: {}", error.causes()));
            }
        }
        Some(encounter)
    }

    /// For each stage, those that it leads to.
    fn ways(&mut self, names: &[String]) -> Vec<Vec<usize>> {
        let path = |stage: usize| KeyPath::root("stages").index(stage);
        let before = self.problems.found.len();
        let mut ways = Vec::new();
        for (index, stage) in self.written.stages.iter().enumerate() {
            if names[..index].iter().any(|earlier| fold(earlier) == fold(&names[index])) {
                let cause = format!(
                    "the stage name \"{}\" is given twice; give this one a `name`",
                    names[index]
                );
                self.problems.add(&path(index).field("name"), cause);
            }
            let Some(next) = &stage.next else {
                ways.push((index + 1..names.len()).take(1).collect());
                continue;
            };
            let mut found = Vec::new();
            for (place, name) in next.iter().enumerate() {
                match find_name(name, names.iter().map(String::as_str)) {
                    Ok(stage) if found.contains(&stage) => {}
                    Ok(stage) => found.push(stage),
                    Err(hint) => {
                        let cause = format!("there is no stage \"{name}\"{hint}");
                        self.problems.add(&path(index).field("next").index(place), cause);
                    }
                }
            }
            ways.push(found);
        }
        // A misspelt way would make all that lies beyond it seem cut off.
        if self.problems.found.len() == before {
            let depths = depths(&ways);
            let is_out = leads_out(&ways);
            for stage in (0..ways.len()).filter(|&stage| depths[stage].is_none()) {
                let cause = format!(
                    "the stage \"{}\" is unreachable: no way from the first leads to it",
                    names[stage]
                );
                self.problems.add(&path(stage), cause);
            }
            let goes_back =
                |&stage: &usize| ways[stage].iter().any(|&next| depths[next] <= depths[stage]);
            let trapped =
                (0..ways.len()).filter(|&stage| depths[stage].is_some() && !is_out[stage]);
            for stage in trapped.filter(goes_back) {
                let cause = format!(
                    "this is a loop with no way out: no ending can be reached from \"{}\"; an ending has `next: []`",
                    names[stage]
                );
                self.problems.add(&path(stage).field("next"), cause);
            }
        }
        ways
    }

    fn company(&mut self) -> Option<Draft> {
        let written = self.written;
        let path = KeyPath::root("party");
        let company = match &written.party {
            None => written.draft_of(&written.stages[0].scenario, self.folder).ok()?,
            Some(name) => (written.draft_of(name, self.folder))
                .map_err(|error| {
                    self.problems
                        .add(&path, format!("the party can't be read: {}", first_line(&error)))
                })
                .ok()?,
        };
        if let Some(problem) = company.problems_as_library().first() {
            self.problems.add(&path, format!("the party's file has a problem: {}", problem.cause));
        } else if company.heroes().is_empty() {
            self.problems.add(&path, "the party has no heroes, which are sheets with Focus");
        }
        let most = company.hero_sheets().len().min(12) as i64;
        written.choose.map(|number| {
            self.problems.field::<i64>(&KeyPath::default(), "choose", number, 1..=most.max(1))
        });
        let of_stages = written.stages.iter().enumerate();
        let lists = of_stages.map(|(index, stage)| {
            (KeyPath::root("stages").index(index).field("rewards"), &stage.rewards)
        });
        for (path, rewards) in lists.chain([(KeyPath::root("rewards"), &written.rewards)]) {
            for (index, reward) in rewards.iter().enumerate() {
                fault_in_reward(reward, &company)
                    .into_iter()
                    .for_each(|cause| self.problems.add(&path.index(index), cause));
            }
        }
        Some(company)
    }
}

fn fault_in(goal: &Goal, setup: &Setup) -> Option<String> {
    match goal {
        Goal::NobodyDown => None,
        Goal::Within(round) => (*round < 1).then(|| "the round to win by is at least 1".to_owned()),
        Goal::Defeat(name) | Goal::Spare(name) => {
            let names = setup.placements.iter().map(|placed| placed.name.as_str());
            Some(format!("there is no unit \"{name}\"{}", find_name(name, names).err()?))
        }
        Goal::Keep(at) => {
            setup.board.terrain(hex(*at)).is_none().then(|| "this hex is off the map".to_owned())
        }
    }
}

fn fault_in_reward(reward: &Reward, company: &Draft) -> Option<String> {
    let name = reward.name();
    let names = company.all_names(reward.list());
    if let Err(hint) = find_name(name, names.iter().map(String::as_str)) {
        let newer = crate::scenario::builtin::hint_for_name(&[reward.list().key()], name);
        let hint = newer.map_or(hint, |newer| newer.replace("the file", "the party's file"));
        return Some(format!(
            "there is no {} \"{name}\" for the party{hint}",
            reward.list().noun()
        ));
    }
    let action = company
        .look_up(|layer| &layer.actions, name)
        .filter(|_| matches!(reward, Reward::Action(_)));
    action
        .filter(|action| action.cost.is_empty())
        .map(|_| format!("no hero can use \"{name}\", which has no cost in Flux"))
}
