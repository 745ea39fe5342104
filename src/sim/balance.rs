//! Scaling the opposition until a party's fight is as hard as a GM wants.

use serde::Serialize;

use super::{Batch, Report};
use crate::{
    battle::Battle,
    board::Place,
    content::{MAX_UNITS, Objective, PartyId, Setup, SheetId, Turn, UnitId},
    scenario::{Draft, Encounter, format},
    words::percent,
};

/// HP is scaled by 2 to the power of a 64th of this at most, either way: 8 times.
const HP_STEPS: i32 = 192;
const MOST_HP: f64 = 1e6;
/// How many batches a search takes for each knob at most, with the check at the end.
const BATCHES: u64 = 11;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Knob {
    // The coarsest come first, and the finer ones close the gap that they leave.
    Numbers,
    Timeslots,
    Hp,
}

impl Knob {
    pub const ALL: [Self; 3] = [Self::Numbers, Self::Timeslots, Self::Hp];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    WinRate(f64),
    /// The mean number of the party who go down.
    Down(f64),
}

impl Goal {
    fn measured(self, report: &Report, party: PartyId) -> f64 {
        let party = &report.parties[party.index()];
        if matches!(self, Self::WinRate(_)) { party.win_rate } else { party.mean_down }
    }

    /// Above 0 where the fight is too easy, in units of what counts as reached.
    fn slack(self, measured: f64) -> f64 {
        match self {
            Self::WinRate(wanted) => (measured - wanted) / 0.04,
            Self::Down(wanted) => (wanted - measured) / 0.12,
        }
    }

    fn words(self, measured: f64) -> String {
        match self {
            Self::WinRate(_) => format!("a win rate of {}", percent(measured)),
            Self::Down(_) => format!("{measured:.2} down on average"),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Balanced {
    #[serde(skip)]
    pub draft: Draft,
    pub seed: u64,
    pub changes: Vec<String>,
    pub before: f64,
    /// On seeds that the search didn't use.
    pub after: f64,
    pub checked_battles: u64,
    pub is_reached: bool,
    #[serde(skip)]
    pub verdict: String,
}

/// How far each knob is turned, by its index. Above 0 is harder.
type Turns = [i32; 3];

struct Opposition<'a> {
    encounter: &'a Encounter,
    home: PartyId,
    /// The foes' sheets, the most used first.
    sheets: Vec<SheetId>,
    /// The foes that may be dropped or copied, the weakest first.
    extras: Vec<UnitId>,
}

impl<'a> Opposition<'a> {
    fn new(encounter: &'a Encounter, home: PartyId) -> Self {
        let setup = &*encounter.setup;
        let foes = || {
            (0..)
                .map(UnitId)
                .zip(&setup.placements)
                .filter(|(_, placed)| setup.party(placed.party).team != setup.party(home).team)
        };
        let mut sheets: Vec<_> = foes().map(|(_, placed)| placed.sheet).collect();
        sheets.sort_by_cached_key(|&sheet| {
            (std::cmp::Reverse(foes().filter(|(_, placed)| placed.sheet == sheet).count()), sheet.0)
        });
        sheets.dedup();
        let is_named = |id| {
            setup.objectives.iter().any(|(_, objective)| matches!(*objective, Objective::Defeat(unit) | Objective::Protect(unit) if unit == id))
        };
        let mut extras: Vec<_> = foes().map(|(id, _)| id).filter(|&id| !is_named(id)).collect();
        extras.sort_by_key(|id| setup.placements[id.index()].hp);
        Self { encounter, home, sheets, extras }
    }

    fn range(&self, knob: Knob) -> (i32, i32) {
        let (sheets, extras) = (self.sheets.len() as i32, self.extras.len() as i32);
        match knob {
            Knob::Numbers => (
                -extras,
                (2 * extras + 2).min((MAX_UNITS - self.encounter.setup.placements.len()) as i32)
                    * extras.min(1),
            ),
            Knob::Timeslots => (-3 * sheets, 5 * sheets),
            Knob::Hp => (-HP_STEPS, HP_STEPS),
        }
    }

    fn turned(&self, turns: Turns) -> (Draft, Vec<String>) {
        let (mut draft, mut changes) = (self.encounter.draft(), Vec::new());
        for (rank, &sheet) in self.sheets.iter().enumerate() {
            self.scale_sheet(&mut draft, sheet, rank as i32, turns, &mut changes);
        }
        self.change_numbers(&mut draft, turns[Knob::Numbers as usize], &mut changes);
        (draft, changes)
    }

    fn scale_sheet(
        &self,
        draft: &mut Draft,
        id: SheetId,
        rank: i32,
        turns: Turns,
        changes: &mut Vec<String>,
    ) {
        let (setup, sheets) = (&*self.encounter.setup, self.sheets.len() as i32);
        let sheet = &setup.content[id];
        // Each sheet rounds at a point of its own, so that small steps change one at a time.
        let factor = (f64::from(turns[Knob::Hp as usize]) / 64.0).exp2();
        let scaled = |hp: u32| {
            (f64::from(hp) * factor + (f64::from(rank) + 0.5) / f64::from(sheets))
                .clamp(1.0, MOST_HP) as i64
        };
        let cheapest = sheet
            .actions
            .iter()
            .map(|&action| i64::from(setup.content[action].timeslots))
            .min()
            .unwrap_or(1);
        let more =
            i64::from((turns[Knob::Timeslots as usize] + sheets - 1 - rank).div_euclid(sheets));
        let slots = |had: i64| (had + more).clamp(cheapest.min(had), 40);
        let (hp, timeslots) = (
            scaled(sheet.hp),
            if let Turn::Timeslots(had) = sheet.turn {
                Some((i64::from(had), slots(had.into())))
            } else {
                None
            },
        );
        let timeslots = timeslots.filter(|(had, has)| had != has);
        if hp == i64::from(sheet.hp) && timeslots.is_none() {
            return;
        }
        // A sheet that the party's side has or may summon too is copied, so that only foes change.
        let is_foe = |party| setup.party(party).team != setup.party(self.home).team;
        let is_summoned = setup
            .content
            .actions
            .iter()
            .flat_map(|action| action.all_effects())
            .any(|effect| effect == crate::content::Effect::Summon(id));
        let mut name = sheet.name.clone();
        if is_summoned
            || setup.placements.iter().any(|placed| placed.sheet == id && !is_foe(placed.party))
        {
            let copy = draft.look_up(|document| &document.sheets, &name).cloned();
            while draft.look_up(|document| &document.sheets, &name).is_some() {
                name += " (foe)";
            }
            draft.document.sheets.0.extend(copy.map(|copy| (name.clone(), copy)));
        }
        let written = draft.document.parties.iter_mut().flat_map(|party| &mut party.units);
        for (unit, placed) in written.zip(&setup.placements) {
            if placed.sheet == id && name != sheet.name {
                unit.name = Some(placed.name.clone());
            }
            if placed.sheet == id && is_foe(placed.party) {
                (unit.sheet, unit.hp) = (name.clone(), unit.hp.map(|_| scaled(placed.hp)));
            }
        }
        let Some(own) = draft.own_sheet(&name) else { return };
        if std::mem::replace(&mut own.hp, hp) != hp {
            changes.push(format!("{name}: HP from {} to {hp}", sheet.hp));
        }
        if let Some((had, has)) = timeslots {
            own.turn = format::Turn::Timeslots(has);
            own.phases.iter_mut().for_each(|phase| phase.timeslots = phase.timeslots.map(slots));
            changes.push(format!("{name}: timeslots from {had} to {has}"));
        }
    }

    fn change_numbers(&self, draft: &mut Draft, more: i32, changes: &mut Vec<String>) {
        let (setup, parties): (&Setup, _) = (&self.encounter.setup, &mut draft.document.parties);
        let mut units: Vec<_> = parties
            .iter_mut()
            .flat_map(|party| std::mem::take(&mut party.units))
            .zip(&setup.placements)
            .map(Some)
            .collect();
        // Names are fixed first, since the numbers in them would otherwise shift under an objective.
        let named =
            units.iter_mut().flatten().filter(|_| more != 0 && !setup.objectives.is_empty());
        named.for_each(|(unit, placed)| unit.name = Some(placed.name.clone()));
        for id in self.extras.iter().take((-more).max(0) as usize) {
            let party = setup.placements[id.index()].party;
            if units.iter().flatten().filter(|(_, placed)| placed.party == party).count() > 1 {
                changes.extend(
                    units[id.index()]
                        .take()
                        .map(|(_, placed)| format!("{} is left out", placed.name)),
                );
            }
        }
        let mut battle = Battle::new(self.encounter.setup.clone());
        // The stronger half are leaders, and aren't copied.
        for id in
            self.extras[..self.extras.len().div_ceil(2)].iter().cycle().take(more.max(0) as usize)
        {
            let Some(((original, placed), at)) = units[id.index()]
                .clone()
                .zip(battle.nearest_free_hex(setup.placements[id.index()].at))
            else {
                break;
            };
            battle.apply(crate::battle::Event::Summoned {
                unit: UnitId(battle.units().len() as u16),
                sheet: placed.sheet,
                party: placed.party,
                at,
                concealed: false,
            });
            let place = Place::from(at);
            changes.push(format!("another {} at {place}", original.sheet));
            units.push(Some((
                format::Unit {
                    name: None,
                    at: (place.column.into(), place.row.into()),
                    ..original
                },
                placed,
            )));
        }
        units
            .into_iter()
            .flatten()
            .for_each(|(unit, placed)| parties[placed.party.index()].units.push(unit));
    }
}

/// Searches on the batch's seeds, and checks on twice as many fresh ones. After a cancel, it gives
/// the best that it has found.
pub fn balance(
    encounter: &Encounter,
    party: PartyId,
    goal: Goal,
    knobs: &[Knob],
    batch: &Batch,
) -> Balanced {
    let opposition = Opposition::new(encounter, party);
    batch.progress.expect(batch.battles * (BATCHES + 5 * (knobs.len().max(1) as u64 - 1) + 1));
    let measure = |turns: Turns, numbers: std::ops::Range<u64>| {
        let setup = opposition.turned(turns).0.encounter().ok()?.setup;
        let report = Report::new(&setup, &batch.tally(&setup, numbers.clone()), batch.seed);
        (report.battles == numbers.end - numbers.start).then(|| goal.measured(&report, party))
    };
    let before = measure([0; 3], 0..batch.battles);
    let search = |knobs: &[Knob]| {
        let mut best = ([0; 3], before.map_or(0.0, |measured| goal.slack(measured)));
        for knob in Knob::ALL.into_iter().filter(|knob| knobs.contains(knob)) {
            let (start, (least, most)) = (best.0, opposition.range(knob));
            let (mut low, mut high) = if best.1 > 0.0 { (1, most) } else { (least, -1) };
            while low <= high && best.1.abs() > 0.2 {
                let mut turns = start;
                turns[knob as usize] = (low + high).div_euclid(2);
                let Some(slack) =
                    measure(turns, 0..batch.battles).map(|measured| goal.slack(measured))
                else {
                    break;
                };
                if slack.abs() < best.1.abs() {
                    best = (turns, slack);
                }
                if slack > 0.0 {
                    low = turns[knob as usize] + 1
                } else {
                    high = turns[knob as usize] - 1
                }
            }
        }
        best.0
    };
    let check = |turns| (turns, measure(turns, batch.battles..3 * batch.battles));
    let miss =
        |checked: Option<f64>| checked.map_or(f64::INFINITY, |after| goal.slack(after).abs());
    let mut best = check(search(knobs));
    // A coarse step can leave a gap that the finest knob alone would never have opened.
    if let Some(&finest) = knobs.iter().max().filter(|_| knobs.len() > 1 && miss(best.1) > 1.0) {
        batch.progress.expect(batch.battles * BATCHES);
        best = std::cmp::min_by(best, check(search(&[finest])), |one, other| {
            miss(one.1).total_cmp(&miss(other.1))
        });
    }
    let checked = best.1;
    let (before, after, (draft, changes)) =
        (before.unwrap_or(f64::NAN), checked.unwrap_or(f64::NAN), opposition.turned(best.0));
    let (is_reached, name) = (goal.slack(after).abs() <= 1.0, &encounter.setup.party(party).name);
    let (Goal::WinRate(wanted) | Goal::Down(wanted)) = goal;
    let verdict = match checked {
        None => "It was stopped before the result could be checked.".to_owned(),
        Some(_) if is_reached => format!(
            "{name} had {}, and now {} on fresh seeds.",
            goal.words(before),
            goal.words(after)
        ),
        Some(_) => format!(
            "{} can't be reached by changing only this. The nearest for {name} is {}.",
            crate::words::describe::sentence(&goal.words(wanted)),
            goal.words(after)
        ),
    };
    Balanced {
        seed: batch.seed,
        draft,
        changes,
        before,
        after,
        checked_battles: checked.map_or(0, |_| 2 * batch.battles),
        is_reached,
        verdict,
    }
}
