//! What a reader needs beside the figures: what was tested, and what they leave out.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Batch, Cell};
use crate::{
    content::Setup,
    scenario::{Encounter, default_rules, switches},
    words::count,
};

/// What a command or the Rules panel did to a scenario.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Changes {
    /// Each `KEY=VALUE`, as typed.
    pub set: Vec<String>,
    /// The preset, as it was asked for.
    pub rules: Option<String>,
}

impl Changes {
    /// Those of `set` without which the battle would be the same.
    pub fn idle_in(&self, encounter: &Encounter) -> Vec<&str> {
        if self.set.is_empty() {
            return Vec::new();
        }
        let mut idle = encounter.idle_overrides();
        let is_idle = |typed: &&str| {
            let found = idle.iter().position(|one| typed.parse().as_ref() == Ok(one));
            found.map(|index| idle.remove(index)).is_some()
        };
        self.set.iter().map(String::as_str).filter(is_idle).collect()
    }

    /// Such as "the preset grim and rules.crit=Double". `None` if nothing was changed.
    pub fn words(&self) -> Option<String> {
        let preset = self.rules.iter().map(|preset| format!("the preset {preset}"));
        let all: Vec<_> = preset.chain(self.set.iter().cloned()).collect();
        (!all.is_empty()).then(|| all.join(" and "))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Settings {
    pub release: &'static str,
    pub seed: u64,
    /// As asked for, for each thing that is measured.
    pub battles: u64,
    /// What `battles` counts, for people.
    #[serde(skip)]
    pub counted: &'static str,
    #[serde(flatten)]
    pub changes: Changes,
    /// The dice system and each switch that is off its default, as `KEY=VALUE`. Of several
    /// scenarios, those that they all share.
    pub switches: Vec<String>,
    /// Each party's level.
    pub ai: BTreeMap<String, &'static str>,
}

/// Every report carries one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Context {
    pub settings: Settings,
    /// It was stopped before all its battles were played.
    pub interrupted: bool,
    pub caveats: Vec<String>,
}

fn switches_of(setup: &Setup) -> Vec<String> {
    let usual = default_rules(setup.rules.dice);
    let both = switches::values(&setup.rules).zip(switches::values(&usual));
    let unusual = both.filter(|(own, usual)| own != usual || own.0 == "dice");
    unusual.map(|((key, value), _)| format!("{key}={value}")).collect()
}

impl Context {
    /// With no caveats yet.
    pub fn new(setup: &Setup, batch: &Batch) -> Self {
        let level = |party| (setup.party(party).name.clone(), batch.level(party).name());
        let settings = Settings {
            release: env!("CARGO_PKG_VERSION"),
            seed: batch.seed,
            battles: batch.battles,
            counted: "Battles",
            changes: batch.changes.clone(),
            switches: switches_of(setup),
            ai: setup.party_ids().map(level).collect(),
        };
        Self { settings, interrupted: batch.progress.is_cancelled(), caveats: Vec::new() }
    }

    /// Adds those that it doesn't have yet.
    pub fn add_caveats(&mut self, caveats: impl IntoIterator<Item = String>) {
        for caveat in caveats {
            if !self.caveats.contains(&caveat) {
                self.caveats.push(caveat);
            }
        }
    }

    /// One for a report on several parts, each with its name. A caveat says which part it is about,
    /// unless all have it. There must be at least one.
    pub fn joined(parts: &[(&str, &Self)]) -> Self {
        let mut whole = Self { caveats: Vec::new(), ..parts[parts.len() - 1].1.clone() };
        for (name, part) in parts {
            whole.interrupted |= part.interrupted;
            whole.settings.ai.extend(part.settings.ai.clone());
            whole.settings.switches.retain(|switch| part.settings.switches.contains(switch));
            whole.add_caveats(part.caveats.iter().map(|caveat| {
                match parts.iter().all(|(_, other)| other.caveats.contains(caveat)) {
                    true => caveat.clone(),
                    false => format!("{name}: {caveat}"),
                }
            }));
        }
        whole
    }

    /// The sentence that leads a report that was interrupted.
    pub fn interruption(&self) -> Option<String> {
        self.interrupted.then(|| {
            format!(
                "Interrupted: these figures are only of the battles played so far. The run was for \
                 {} of each thing measured.",
                count(self.settings.battles, "battle", "battles")
            )
        })
    }
}

impl Settings {
    /// Each setting with its label, for people.
    pub fn facts(&self) -> [(String, Cell); 6] {
        let Changes { set, rules } = &self.changes;
        let set = if set.is_empty() { "none".to_owned() } else { set.join("; ") };
        let source = rules.as_ref().map(|preset| format!("the preset {preset}"));
        let switches = (!self.switches.is_empty()).then(|| self.switches.join(", "));
        let rules = match (source, switches) {
            (Some(source), Some(switches)) => format!("{source}, giving {switches}"),
            (Some(only), None) | (None, Some(only)) => only,
            (None, None) => "each scenario's own".to_owned(),
        };
        [
            ("Release", Cell::Text(format!("Fluxhex {}", self.release))),
            ("Seed", Cell::Seed(self.seed)),
            (&format!("{} asked for", self.counted), Cell::Count(self.battles)),
            ("Changes", Cell::Text(set)),
            ("Rules", Cell::Text(rules)),
            ("AI", Cell::Text(self.levels())),
        ]
        .map(|(label, cell): (&str, _)| (label.to_owned(), cell))
    }

    /// The parties of each level, such as "planner for Wardens; tactical for Mire, Wolves".
    fn levels(&self) -> String {
        let mut parties = BTreeMap::<_, Vec<_>>::new();
        for (party, level) in &self.ai {
            parties.entry(level).or_default().push(party.as_str());
        }
        let words = |(level, parties): (_, Vec<_>)| format!("{level} for {}", parties.join(", "));
        parties.into_iter().map(words).collect::<Vec<_>>().join("; ")
    }
}
