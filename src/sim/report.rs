//! What a batch of battles comes to.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{
    Batch, Context, Headline, caveats,
    credit::Means,
    dice_split::{DiceSplit, DiceSplits},
    score::{Bane, Hazard},
    set_offs::{self, SetOffResult},
    statistics::wilson_interval,
    tally::{DrawCause, Tally, ratio},
};
use crate::{
    content::{Flux, PartyId, Setup},
    dice::battle_seed,
    scenario::Encounter,
};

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
    /// How many of the draws came about because nothing more could happen.
    pub stalemates: u64,
    /// The mean length, counting the round in which each ended.
    pub mean_rounds: f64,
    /// In the scenario's order. Every party of a winning team counts the win.
    pub parties: Vec<PartyResult>,
    #[serde(flatten)]
    pub(crate) context: Context,
    pub(crate) draw_interval: [f64; 2],
    pub(crate) draw_causes: BTreeMap<DrawCause, u64>,
    pub(crate) headline: Headline,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) careless: Option<Headline>,
    pub(crate) rounds: BTreeMap<u32, u64>,
    /// How many turns units took, in all the battles together.
    pub(crate) unit_turns: u64,
    pub(crate) units: Vec<UnitResult>,
    pub(crate) actions: Vec<ActionResult>,
    pub(crate) set_off: Vec<SetOffResult>,
    pub(crate) falls: Vec<Fall>,
    pub(crate) notable: Vec<Notable>,
    #[serde(skip)]
    pub(super) digest: u64,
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

/// Amounts are means for a battle, or for a turn where the name says so.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct UnitResult {
    pub name: String,
    pub party: String,
    /// `None` for the row of the summoned.
    pub sheet: Option<String>,
    pub is_hero: bool,
    pub dealt: f64,
    pub taken: f64,
    pub healed: f64,
    pub down: f64,
    /// What downs it most often.
    pub downed_by: Option<String>,
    pub funds_per_turn: f64,
    /// Only a hero has it.
    pub dice: Option<DiceSplit>,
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
    /// For a target: a row applies and is not evaded. For a deed: it succeeds.
    pub hit_rate: f64,
    /// For a use, with what its statuses, terrain and falls do later.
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
    #[serde(serialize_with = "as_text")]
    pub seed: u64,
    /// The winners' HP left in percent, below 0 where the home side lost.
    pub margin: i32,
}

/// Many readers of JSON round large numbers.
fn as_text<S: serde::Serializer>(seed: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(seed)
}

impl Report {
    /// Sentences on what the figures leave out. It is empty if they leave out nothing.
    pub fn caveats(&self) -> &[String] {
        &self.context.caveats
    }

    pub(crate) fn new(setup: &Setup, tally: &Tally, batch: &Batch) -> Self {
        let battles = tally.battles;
        let draws = tally.draw_count();
        let parties = setup.parties.iter().zip(&tally.parties).map(|(party, counts)| {
            let losses = battles - counts.wins - draws;
            PartyResult {
                name: party.name.clone(),
                wins: counts.wins,
                win_rate: tally.rate(counts.wins),
                interval: wilson_interval(counts.wins, battles),
                loss_rate: tally.rate(losses),
                loss_interval: wilson_interval(losses, battles),
                anyone_down: tally.rate(counts.with_a_fall),
                mean_down: tally.rate(counts.fallen),
                hp_left: tally.rate(counts.hp_left) / 1_000.0,
            }
        });
        let mut context = Context::new(setup, batch);
        context.interrupted &= battles < batch.battles;
        context.add_caveats(caveats::of_draws(setup, tally));
        context.add_caveats(caveats::of_setup(setup));
        let has_row = |&row: &usize| {
            row < setup.placements.len() || tally.units[row].turns + tally.units[row].taken > 0
        };
        Self {
            battles,
            seed: batch.seed,
            draws,
            stalemates: tally.draws.get(&DrawCause::Stalemate).copied().unwrap_or(0),
            mean_rounds: tally.mean_rounds(),
            parties: parties.collect(),
            context,
            draw_interval: wilson_interval(draws, battles),
            draw_causes: tally.draws.clone(),
            headline: Headline::new(setup, tally, batch),
            careless: None,
            rounds: tally.rounds.clone(),
            unit_turns: tally.units.iter().map(|unit| unit.turns).sum(),
            units: (0..tally.units.len())
                .filter(has_row)
                .map(|row| unit(setup, tally, row))
                .collect(),
            actions: setup.party_ids().flat_map(|party| actions(setup, tally, party)).collect(),
            set_off: set_offs::results(setup, tally),
            falls: (tally.heat.iter())
                .map(|(&(row, column), &count)| Fall { column, row, rate: tally.rate(count) })
                .collect(),
            notable: notable(tally, batch.seed),
            digest: tally.digest,
        }
    }

    pub(crate) fn dice_splits(&self) -> DiceSplits {
        DiceSplits::new(self.units.iter().filter_map(|it| Some((&*it.name, it.dice.as_ref()?))))
    }

    pub(crate) fn warned_by(mut self, encounter: &Encounter) -> Self {
        self.context.add_caveats(caveats::warnings(encounter, &self.context.settings.changes));
        self
    }

    /// With a second headline, from the battles of [`Batch::careless`] if there were any.
    pub(crate) fn with_careless(mut self, setup: &Setup, tally: &Tally, careless: &Batch) -> Self {
        self.careless = (tally.battles > 0).then(|| Headline::new(setup, tally, careless));
        self.context.interrupted |=
            careless.progress.is_cancelled() && tally.battles < careless.battles;
        self
    }
}

fn unit_name(setup: &Setup, row: usize) -> &str {
    setup.placements.get(row).map_or("(summoned)", |placed| &placed.name)
}

/// Such as "Slam from Brute", "fire" or "Burning, by Kindle from Ada".
fn bane_name(setup: &Setup, Bane { hazard, credit }: Bane) -> String {
    let hazard = hazard.map(|hazard| match hazard {
        Hazard::Terrain(kind) => setup.content.terrain[usize::from(kind)].name.clone(),
        Hazard::Status(status) => setup.content.statuses[usize::from(status)].name.clone(),
        Hazard::Fall => "a fall".to_owned(),
        Hazard::Happening(id) => setup.happening(id).name.clone(),
    });
    let doer = credit.map(|credit| {
        format!("{} from {}", credit.means.name(setup), unit_name(setup, credit.unit.index()))
    });
    hazard.into_iter().chain(doer).collect::<Vec<_>>().join(", by ")
}

fn unit(setup: &Setup, tally: &Tally, row: usize) -> UnitResult {
    let counts = tally.units[row];
    let placed = setup.placements.get(row);
    let sheet = placed.map(|placed| &setup.content[placed.sheet]);
    let is_hero = sheet.is_some_and(|sheet| sheet.is_hero());
    let bane = tally.banes[row].iter().max_by_key(|entry| entry.1);
    UnitResult {
        name: unit_name(setup, row).to_owned(),
        party: setup.parties
            [placed.map_or_else(|| row - setup.placements.len(), |placed| placed.party.index())]
        .name
        .clone(),
        sheet: sheet.map(|sheet| sheet.name.clone()),
        is_hero,
        dice: is_hero.then(|| DiceSplit::of(counts)),
        dealt: ratio(counts.dealt, tally.battles),
        taken: ratio(counts.taken, tally.battles),
        healed: ratio(counts.healed, tally.battles),
        down: ratio(counts.falls, tally.battles),
        downed_by: bane.map(|(&bane, _)| bane_name(setup, bane)),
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
    let owned = members.flat_map(|placed| setup.content[placed.sheet].every_action());
    let mut rows: BTreeMap<_, _> =
        owned.map(|action| (Means::Action(action.0), Default::default())).collect();
    let used =
        tally.means.iter().filter(|((user, means), _)| *user == party && !means.is_set_off());
    rows.extend(used.map(|(&(_, means), &counts)| (means, counts)));
    let mut results: Vec<_> = rows
        .into_iter()
        .map(|(means, counts)| ActionResult {
            name: means.name(setup).to_owned(),
            party: setup.party(party).name.clone(),
            is_improvised: means.is_improvised(),
            uses: tally.rate(counts.uses),
            hit_rate: ratio(counts.hits, counts.tries),
            damage: ratio(counts.damage, counts.uses),
            healing: ratio(counts.healing, counts.uses),
            yields: match counts.paid {
                0 => 0.0,
                paid => ratio(counts.damage + counts.healing, paid),
            },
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
            seed: battle_seed(seed, number),
            margin,
        })
    };
    picks.into_iter().filter_map(named).collect()
}
