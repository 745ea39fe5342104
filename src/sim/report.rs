//! What a batch of battles comes to.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{
    home_party,
    tally::{Bane, Tally, deeds_per_party},
};
use crate::{
    content::{Flux, PartyId, Setup},
    dice::battle_seed,
};

pub const Z: f64 = 1.959_963_984_540_054;

/// The results of a batch of battles.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// How many were played.
    pub battles: u64,
    /// The seed of the batch.
    pub seed: u64,
    /// How many nobody won.
    pub draws: u64,
    /// The mean length, counting the round in which each ended.
    pub mean_rounds: f64,
    /// In the scenario's order. Every party of a winning team counts the win.
    pub parties: Vec<PartyResult>,
    pub(crate) draw_interval: [f64; 2],
    pub(crate) headline: Headline,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) careless: Option<Headline>,
    pub(crate) rounds: BTreeMap<u32, u64>,
    /// How many turns units took, in all the battles together.
    pub(crate) unit_turns: u64,
    pub(crate) units: Vec<UnitResult>,
    pub(crate) actions: Vec<ActionResult>,
    pub(crate) falls: Vec<Fall>,
    pub(crate) notable: Vec<Notable>,
}

/// How one party fared in a batch of battles.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PartyResult {
    /// The party's name.
    pub name: String,
    /// How many battles its team won.
    pub wins: u64,
    /// From 0 to 1.
    pub win_rate: f64,
    /// The 95% Wilson interval of the win rate.
    pub interval: [f64; 2],
    pub(crate) loss_rate: f64,
    pub(crate) loss_interval: [f64; 2],
    pub(crate) anyone_down: f64,
    pub(crate) mean_down: f64,
    pub(crate) hp_left: f64,
}

/// The home party's prospects in brief.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Headline {
    pub party: String,
    pub battles: u64,
    pub difficulty: &'static str,
    pub win_rate: f64,
    pub interval: [f64; 2],
    pub anyone_down: f64,
}

/// Amounts are means for a battle, or for a turn where the name says so.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct UnitResult {
    pub name: String,
    pub party: String,
    pub is_hero: bool,
    pub dealt: f64,
    pub taken: f64,
    pub healed: f64,
    pub down: f64,
    /// What downs it most often.
    pub downed_by: Option<String>,
    pub funds_per_turn: f64,
    pub wasted_per_turn: BTreeMap<Flux, f64>,
    pub stored_per_turn: f64,
    pub turns_at_cap: f64,
    pub unspent_timeslots_per_turn: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ActionResult {
    pub name: String,
    pub party: String,
    pub is_improvised: bool,
    /// In a battle.
    pub uses: f64,
    pub hit_rate: f64,
    /// For a use.
    pub damage: f64,
    pub healing: f64,
    /// Damage and healing for each die or timeslot.
    pub yields: f64,
}

/// How often somebody falls on a hex, in a battle.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fall {
    pub column: i32,
    pub row: i32,
    pub rate: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Notable {
    pub kind: &'static str,
    /// Counted from 1.
    pub battle: u64,
    /// Text, because many readers of JSON round large numbers.
    pub seed: String,
    /// The winners' HP left in percent, below 0 where the home side lost.
    pub margin: i32,
}

fn ratio(count: u64, of: u64) -> f64 {
    count as f64 / of.max(1) as f64
}

fn difficulty(win_rate: f64, anyone_down: f64) -> &'static str {
    match win_rate {
        0.98.. if anyone_down < 0.2 => "Trivial",
        0.88.. => "Easy",
        0.68.. => "Fair",
        0.45.. => "Hard",
        0.15.. => "Deadly",
        _ => "Hopeless",
    }
}

impl Report {
    pub(crate) fn new(setup: &Setup, tally: &Tally, seed: u64) -> Self {
        let battles = tally.battles;
        let parties = setup.parties.iter().zip(&tally.parties).map(|(party, counts)| {
            let losses = battles - counts.wins - tally.draws;
            PartyResult {
                name: party.name.clone(),
                wins: counts.wins,
                win_rate: ratio(counts.wins, battles),
                interval: wilson_interval(counts.wins, battles),
                loss_rate: ratio(losses, battles),
                loss_interval: wilson_interval(losses, battles),
                anyone_down: ratio(counts.with_a_fall, battles),
                mean_down: ratio(counts.fallen, battles),
                hp_left: ratio(counts.hp_left, battles) / 1_000.0,
            }
        });
        let parties: Vec<_> = parties.collect();
        let PartyResult { ref name, win_rate, interval, anyone_down, .. } =
            parties[home_party(setup).index()];
        Self {
            battles,
            seed,
            draws: tally.draws,
            draw_interval: wilson_interval(tally.draws, battles),
            mean_rounds: ratio(
                tally.rounds.iter().map(|(&round, count)| u64::from(round) * count).sum(),
                battles,
            ),
            headline: Headline {
                party: name.clone(),
                battles,
                difficulty: difficulty(win_rate, anyone_down),
                win_rate,
                interval,
                anyone_down,
            },
            careless: None,
            parties,
            rounds: tally.rounds.clone(),
            unit_turns: tally.units.iter().map(|unit| unit.turns).sum(),
            units: (0..tally.units.len())
                .filter(|&row| row < setup.placements.len() || tally.units[row].turns > 0)
                .map(|row| unit(setup, tally, row))
                .collect(),
            actions: setup.party_ids().flat_map(|party| actions(setup, tally, party)).collect(),
            falls: tally
                .heat
                .iter()
                .map(|(&(row, column), &count)| Fall { column, row, rate: ratio(count, battles) })
                .collect(),
            notable: notable(tally, seed),
        }
    }
}

fn unit_name(setup: &Setup, row: usize) -> &str {
    setup.placements.get(row).map_or("(summoned)", |placed| &placed.name)
}

fn deed_name(setup: &Setup, row: usize) -> &str {
    let content = &setup.content;
    let intent = || {
        content
            .intents
            .get(row - content.actions.len())
            .map_or("Something else", |intent| &intent.name)
    };
    content.actions.get(row).map_or_else(intent, |action| &action.name)
}

fn unit(setup: &Setup, tally: &Tally, row: usize) -> UnitResult {
    let (counts, placed) = (tally.units[row], setup.placements.get(row));
    let banes = tally.banes.range((row, Bane::Deed(0, 0))..(row + 1, Bane::Deed(0, 0)));
    UnitResult {
        name: unit_name(setup, row).to_owned(),
        party: setup.parties
            [placed.map_or_else(|| row - setup.placements.len(), |placed| placed.party.index())]
        .name
        .clone(),
        is_hero: placed.is_some_and(|placed| setup.content[placed.sheet].is_hero()),
        dealt: ratio(counts.dealt, tally.battles),
        taken: ratio(counts.taken, tally.battles),
        healed: ratio(counts.healed, tally.battles),
        down: ratio(counts.falls, tally.battles).min(1.0),
        downed_by: banes.max_by_key(|entry| entry.1).map(|(&(_, bane), _)| match bane {
            Bane::Deed(doer, deed) => {
                format!("{} from {}", deed_name(setup, deed), unit_name(setup, doer))
            }
            Bane::Terrain(kind) => setup.content.terrain[usize::from(kind)].name.clone(),
            Bane::Status(status) => setup.content.statuses[usize::from(status)].name.clone(),
        }),
        funds_per_turn: ratio(counts.funds, counts.turns),
        wasted_per_turn: Flux::ALL
            .into_iter()
            .zip(tally.wasted[row].map(|dice| ratio(dice, counts.turns)))
            .collect(),
        stored_per_turn: ratio(counts.stored, counts.turns),
        turns_at_cap: ratio(counts.turns_at_cap, counts.turns),
        unspent_timeslots_per_turn: ratio(counts.unspent_timeslots, counts.turns),
    }
}

/// All that the party used, and the actions that it has and never did.
fn actions(setup: &Setup, tally: &Tally, party: PartyId) -> Vec<ActionResult> {
    let members = setup.placements.iter().filter(|placed| placed.party == party);
    let owned: Vec<_> = members
        .flat_map(|placed| setup.content[placed.sheet].every_action())
        .map(|id| usize::from(id.0))
        .collect();
    let rows = tally
        .deeds
        .chunks(deeds_per_party(setup))
        .nth(party.index())
        .into_iter()
        .flatten()
        .enumerate();
    let mut results: Vec<_> = rows
        .filter(|(row, counts)| counts.uses > 0 || owned.contains(row))
        .map(|(row, counts)| ActionResult {
            name: deed_name(setup, row).to_owned(),
            party: setup.party(party).name.clone(),
            is_improvised: row >= setup.content.actions.len(),
            uses: ratio(counts.uses, tally.battles),
            hit_rate: ratio(counts.hits, counts.uses),
            damage: ratio(counts.damage, counts.uses),
            healing: ratio(counts.healing, counts.uses),
            yields: ratio(counts.damage + counts.healing, counts.paid),
        })
        .collect();
    results.sort_by(|a, b| b.uses.total_cmp(&a.uses));
    results
}

fn notable(tally: &Tally, seed: u64) -> Vec<Notable> {
    let mut below = 0;
    let median = tally.margins.iter().find(|(_, (count, _))| {
        below += count;
        2 * below >= tally.battles
    });
    let picks = [
        ("typical", median),
        ("closest defeat", tally.margins.range(..0).next_back()),
        ("closest win", tally.margins.range(1..).next()),
        ("worst", tally.margins.iter().next()),
    ];
    let named = |(kind, pick): (_, Option<(&i32, &(u64, u64))>)| {
        pick.map(|(&margin, &(_, number))| Notable {
            kind,
            battle: number + 1,
            seed: battle_seed(seed, number).to_string(),
            margin,
        })
    };
    picks.into_iter().filter_map(named).collect()
}

pub fn wilson_interval(successes: u64, trials: u64) -> [f64; 2] {
    let (wins, n) = (successes as f64, trials as f64);
    let centre = wins + Z * Z / 2.0;
    let spread = Z * (wins * (n - wins) / n.max(1.0) + Z * Z / 4.0).sqrt();
    // The ends are exact, where rounding would leave them a hair outside the rate.
    let low = if successes == 0 { 0.0 } else { (centre - spread) / (n + Z * Z) };
    let high = if successes == trials { 1.0 } else { (centre + spread) / (n + Z * Z) };
    [low, high]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        let [low, high] = wilson_interval(70, 100);
        assert!((low - 0.604_151).abs() < 1e-6 && (high - 0.781_051).abs() < 1e-6);
        assert_eq!((wilson_interval(0, 10)[0], wilson_interval(10, 10)[1]), (0.0, 1.0));
    }
}
