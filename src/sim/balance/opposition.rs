//! A scenario with its foes made stronger or weaker, and nothing else changed.

use super::{
    Knob, Tuning,
    sides::{Sides, is_foe, name_among, units},
};
use crate::{
    battle::{Battle, Event},
    board::Place,
    content::{MAX_UNITS, Objective, PartyId, Setup, SheetId, Turn, UnitId},
    scenario::{Draft, Encounter, edit::List, format},
};

/// So many steps double a sheet's HP.
const HP_STEPS: i32 = 64;
/// A thousand times, either way.
const HP_REACH: i32 = 10 * HP_STEPS;
const MOST_HP: f64 = 1e6;
const MOST_TIMESLOTS: i32 = 40;
/// Alone, the head count may grow by this many times itself.
const MOST_COPIES: i32 = 10;

/// How far each knob is turned. Above 0 is harder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turns {
    pub numbers: i32,
    /// One step changes one sheet.
    pub timeslots: i32,
    pub hp: i32,
    /// How many units start with the HP of one step less.
    pub wounded: usize,
}

impl Turns {
    pub fn plus(self, knob: Knob, steps: i32) -> Self {
        match knob {
            Knob::Numbers => Self { numbers: self.numbers + steps, ..self },
            Knob::Timeslots => Self { timeslots: self.timeslots + steps, ..self },
            Knob::Hp => Self { hp: self.hp + steps, ..self },
        }
    }
}

pub struct Opposition<'a> {
    encounter: &'a Encounter,
    setup: &'a Setup,
    pub home: PartyId,
    sides: Sides<'a>,
    /// The foes' sheets that may change, the most used first.
    sheets: Vec<SheetId>,
    /// The foes that may be dropped or copied, the weakest first.
    extras: Vec<UnitId>,
}

impl<'a> Opposition<'a> {
    pub fn new(encounter: &'a Encounter, tuning: &Tuning) -> Self {
        let setup = &*encounter.setup;
        let sides = Sides::new(encounter, tuning.party);
        let mut sheets = sides.foes_sheets();
        sheets.retain(|sheet| tuning.sheets.is_empty() || tuning.sheets.contains(sheet));
        let is_named = |id| {
            setup.objectives.iter().any(|(_, objective)| {
                matches!(*objective, Objective::Defeat(unit) | Objective::Protect(unit) if unit == id)
            }) || setup.happenings.iter().any(|happening| happening.names(id))
        };
        // A group that an event calls must keep somebody.
        let leads_a_group = |id: UnitId| {
            let group = setup.placements[id.index()].group;
            group.is_some()
                && setup.placements[..id.index()].iter().all(|other| other.group != group)
        };
        let extras = (0..).map(UnitId).zip(&setup.placements).filter(|&(id, placed)| {
            is_foe(setup, tuning.party, placed)
                && sheets.contains(&placed.sheet)
                && !is_named(id)
                && !leads_a_group(id)
        });
        let mut extras: Vec<_> = extras.map(|(id, _)| id).collect();
        extras.sort_by_key(|id| setup.placements[id.index()].hp);
        Self { encounter, setup, home: tuning.party, sides, sheets, extras }
    }

    /// Rung `rung` of a ladder on which all of `knobs` turn. With HP among them, it takes the
    /// larger part: when it has doubled, there are a quarter more foes with a timeslot more each.
    pub fn together(&self, knobs: &[Knob], rung: i32) -> Turns {
        let doublings = f64::from(rung) / f64::from(HP_STEPS);
        let steps = |knob| match (knob, knobs.contains(&Knob::Hp)) {
            (Knob::Numbers, true) => {
                (self.extras.len() as f64 * ((doublings / 3.0).exp2() - 1.0)).round() as i32
            }
            (Knob::Timeslots, true) => (self.sheets.len() as f64 * doublings).round() as i32,
            (Knob::Numbers, false) => rung / knobs.len() as i32,
            (Knob::Timeslots, false) if knobs.len() > 1 => rung - rung / 2,
            (Knob::Timeslots | Knob::Hp, _) => rung,
        };
        knobs.iter().fold(Turns::default(), |turns, &knob| turns.plus(knob, steps(knob)))
    }

    /// How many rungs that ladder has, each way.
    pub fn reach(&self, knobs: &[Knob]) -> i32 {
        let alone = |knob: &Knob| match knob {
            Knob::Numbers => MOST_COPIES * self.extras.len() as i32,
            Knob::Timeslots => MOST_TIMESLOTS * self.sheets.len() as i32,
            Knob::Hp => HP_REACH,
        };
        if knobs.contains(&Knob::Hp) { HP_REACH } else { knobs.iter().map(alone).sum() }
    }

    pub fn first_stride(&self, knobs: &[Knob]) -> i32 {
        if knobs.contains(&Knob::Hp) { HP_STEPS / 2 } else { 1 }
    }

    /// The scenario, and what differs from the original in words.
    pub fn turned(&self, turns: Turns) -> (Draft, Vec<String>) {
        let mut draft = self.encounter.draft();
        let mut changes = Vec::new();
        let is_changed = |&&sheet: &&SheetId| {
            let hp = self.setup.content[sheet].hp;
            self.scaled(sheet, hp, turns.hp) != hp || self.timeslots(sheet, turns).is_some()
        };
        let changed: Vec<_> = self.sheets.iter().filter(is_changed).copied().collect();
        let copies = self.sides.set_apart(&mut draft, &changed);
        for &sheet in &changed {
            let name = name_among(&copies, List::Sheets, &self.setup.content[sheet].name);
            self.scale_sheet(&mut draft, sheet, name, turns, &mut changes);
        }
        self.set_wounds(&mut draft, turns, &mut changes);
        self.change_numbers(&mut draft, turns.numbers, &mut changes);
        (draft, changes)
    }

    fn rank(&self, sheet: SheetId) -> Option<i32> {
        self.sheets.iter().position(|&own| own == sheet).map(|rank| rank as i32)
    }

    /// Each sheet rounds at a point of its own, so that small steps change one at a time.
    fn scaled(&self, sheet: SheetId, hp: u32, steps: i32) -> u32 {
        let Some(rank) = self.rank(sheet) else { return hp };
        let factor = (f64::from(steps) / f64::from(HP_STEPS)).exp2();
        let rounding = (f64::from(rank) + 0.5) / self.sheets.len() as f64;
        (f64::from(hp) * factor + rounding).clamp(1.0, MOST_HP) as u32
    }

    /// What a sheet that `had` so many timeslots gets. It can always pay for something.
    fn more_timeslots(&self, sheet: SheetId, had: i64, turns: Turns) -> i64 {
        let sheets = self.sheets.len() as i32;
        let rank = self.rank(sheet).unwrap_or(0);
        let more = i64::from((turns.timeslots + sheets - 1 - rank).div_euclid(sheets));
        let prices = self.setup.content[sheet].actions.iter();
        let cheapest = prices.map(|&action| i64::from(self.setup.content[action].timeslots)).min();
        (had + more).clamp(cheapest.unwrap_or(1).min(had), MOST_TIMESLOTS.into())
    }

    /// What the sheet had and has, if they differ.
    fn timeslots(&self, sheet: SheetId, turns: Turns) -> Option<[i64; 2]> {
        let Turn::Timeslots(had) = self.setup.content[sheet].turn else { return None };
        let has = self.more_timeslots(sheet, had.into(), turns);
        (has != i64::from(had)).then_some([had.into(), has])
    }

    fn scale_sheet(
        &self,
        draft: &mut Draft,
        sheet: SheetId,
        name: &str,
        turns: Turns,
        changes: &mut Vec<String>,
    ) {
        let Some(own) = draft.own_sheet(name) else { return };
        let had = self.setup.content[sheet].hp;
        let has = self.scaled(sheet, had, turns.hp);
        if has != had {
            own.hp = has.into();
            changes.push(format!("{name}: HP from {had} to {has}"));
        }
        if let Some([had, has]) = self.timeslots(sheet, turns) {
            own.turn = format::Turn::Timeslots(has);
            for phase in &mut own.phases {
                phase.timeslots = phase.timeslots.map(|had| self.more_timeslots(sheet, had, turns));
            }
            changes.push(format!("{name}: timeslots from {had} to {has}"));
        }
    }

    /// The foes, by their index, whose HP differs between this step and the one before.
    pub fn woundable(&self, turns: Turns) -> Vec<usize> {
        let differs = |&index: &usize| {
            let placed = &self.setup.placements[index];
            let at = |steps| self.scaled(placed.sheet, placed.hp, steps);
            is_foe(self.setup, self.home, placed) && at(turns.hp) != at(turns.hp - 1)
        };
        (0..self.setup.placements.len()).filter(differs).collect()
    }

    /// A foe that starts wounded keeps its share of its HP.
    fn set_wounds(&self, draft: &mut Draft, turns: Turns, changes: &mut Vec<String>) {
        let mut wounded = self.woundable(turns);
        wounded.truncate(turns.wounded);
        for (index, (unit, placed)) in units(draft).zip(&self.setup.placements).enumerate() {
            let steps = turns.hp - i32::from(wounded.contains(&index));
            let hp = self.scaled(placed.sheet, placed.hp, steps);
            let is_written = unit.hp.is_some() && placed.hp > 0 && hp != placed.hp;
            if is_foe(self.setup, self.home, placed) && (is_written || wounded.contains(&index)) {
                unit.hp = Some(hp.into());
                changes.push(format!("{} starts with {hp} HP", placed.name));
            }
        }
    }

    fn change_numbers(&self, draft: &mut Draft, more: i32, changes: &mut Vec<String>) {
        if more == 0 {
            return;
        }
        let setup = self.setup;
        // Names are fixed first, since their numbers would shift under an objective or an event.
        if !setup.objectives.is_empty() || !setup.happenings.is_empty() {
            for (unit, placed) in units(draft).zip(&setup.placements) {
                unit.name = Some(placed.name.clone());
            }
        }
        let written: Vec<_> = units(draft).map(|unit| unit.clone()).collect();
        let parties = &mut draft.document.parties;
        for id in self.extras.iter().take((-more).max(0) as usize) {
            let placed = &setup.placements[id.index()];
            let party = &mut parties[placed.party.index()].units;
            if party.len() > 1
                && let Some(index) = party.iter().position(|unit| *unit == written[id.index()])
            {
                party.remove(index);
                changes.push(format!("{} is left out", placed.name));
            }
        }
        let mut battle = Battle::new(self.encounter.setup.clone());
        let added = (more.max(0) as usize).min(MAX_UNITS - setup.placements.len());
        // The stronger half are leaders, and aren't copied.
        for id in self.extras[..self.extras.len().div_ceil(2)].iter().cycle().take(added) {
            let placed = &setup.placements[id.index()];
            let Some(at) = battle.nearest_free_hex(placed.at) else { break };
            battle.apply(Event::Summoned {
                unit: UnitId(battle.units().len() as u16),
                sheet: placed.sheet,
                party: placed.party,
                at,
                concealed: false,
            });
            let place = Place::from(at);
            let original = written[id.index()].clone();
            changes.push(format!("another {} at {place}", original.sheet));
            let at = (place.column.into(), place.row.into());
            parties[placed.party.index()].units.push(format::Unit { name: None, at, ..original });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Opposition, Tuning, Turns};
    use crate::{
        content::PartyId,
        sim::Goal,
        testing::{HOMEBREW, encounter},
    };

    #[test]
    fn no_number_of_foes_takes_a_unit_or_a_group_from_an_event() {
        let text = HOMEBREW.replace(r#"Surrenders("Captain")"#, r#"Surrenders("Bat 2")"#).replace(
            r#"(sheet: "Bat", at: (4, 0)),"#,
            r#"(sheet: "Bat", at: (4, 0)), (sheet: "Bat", at: (5, 0)),"#,
        );
        let encounter = encounter(&text);
        let opposition = Opposition::new(&encounter, &Tuning::new(PartyId(0), Goal::WinRate(0.5)));
        for (numbers, units) in [(-4, 5), (2, 8)] {
            let (draft, _) = opposition.turned(Turns { numbers, ..Turns::default() });
            assert_eq!(draft.encounter().unwrap().setup.placements.len(), units);
        }
    }
}
