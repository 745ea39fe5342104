//! What a GM may do by fiat. A decree is a command like any other, so it is recorded and undone.

use super::{
    Battle, Call, Change, Departure, Ending, Event, Fiat, Label, Outcome, Refusal, Rest, Unit,
    resolver::{Resolver, Rolled},
};
use crate::{
    board::{Hex, TerrainId},
    content::{FluxPool, IntentId, MAX_UNITS, PartyId, SheetId, StatusId, TeamId, UnitId},
    dice::{DiceExpr, Purpose, RollRequest, Verdict},
};

/// The most dice or timeslots that a GM can hand out.
pub const MOST_FUNDS: u32 = 100;

/// A GM's terms for the deed that follows, in place of the referee's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Amendment {
    pub price: u32,
    /// In a contest, the handicap. A routine deed takes no roll while it is 0.
    pub difficulty: i32,
    /// Added after the cap.
    pub situation: i32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decree {
    Hp {
        unit: UnitId,
        hp: u32,
    },
    /// A hero's dice, or the timeslots that an acting enemy has left.
    Funds {
        unit: UnitId,
        dice: FluxPool,
        timeslots: u32,
    },
    /// With no turns, it ends.
    Status {
        unit: UnitId,
        status: StatusId,
        turns: u16,
    },
    /// Also brings on a unit that is awaited or gone.
    Place {
        unit: UnitId,
        to: Hex,
    },
    Conceal {
        unit: UnitId,
        concealed: bool,
    },
    Remove {
        unit: UnitId,
    },
    Add {
        sheet: SheetId,
        party: PartyId,
        at: Hex,
        concealed: bool,
    },
    Terrain {
        at: Hex,
        to: TerrainId,
    },
    /// `goal` is the GM's own words for the log. The rules read only the call's topic.
    Check {
        call: Call,
        helpers: Vec<UnitId>,
        goal: String,
    },
    Amend(Amendment),
    Refuse {
        unit: UnitId,
        intent: Option<IntentId>,
    },
    /// For the GM's own log.
    Remark(String),
    /// With no winner, in a draw.
    End {
        winner: Option<TeamId>,
    },
    /// Whether the end of the fight waits for the GM. The host gives it as a GM comes or goes.
    Preside(bool),
    Rename {
        unit: UnitId,
        name: Label,
    },
    Change(Change),
    Ping {
        at: Hex,
    },
    /// Dice that decide nothing in the rules.
    Roll {
        dice: DiceExpr,
        is_secret: bool,
    },
    /// Each conscious member of the party of the call's unit makes it.
    PartyCheck {
        call: Call,
        goal: String,
    },
    /// Whether the next roll waits for the GM, whoever makes it.
    HoldNextRoll(bool),
    /// Begins free play, or hands it to another party.
    Roam {
        party: PartyId,
    },
    /// For the party that is in free play.
    Rest(Rest),
}

impl Amendment {
    pub(super) fn is_in_range(self) -> bool {
        self.price <= 40
            && self.difficulty.unsigned_abs().max(self.situation.unsigned_abs()) <= 1_000
    }
}

impl Battle {
    pub(super) fn check_decree(&self, decree: &Decree) -> Result<(), Refusal> {
        let content = self.content();
        let is =
            |id: UnitId, test: &dyn Fn(&Unit) -> bool| self.units.get(id.index()).is_some_and(test);
        let is_open = |unit: Option<UnitId>, hex| {
            let is_aloft = unit.is_some_and(|id| self.unit(id).flies_over(&self.board, hex));
            if self.board.ground(hex).cost.is_none() && !is_aloft {
                Err(Refusal::NoFooting)
            } else if self.unit_at(hex).is_some() {
                Err(Refusal::Occupied)
            } else {
                Ok(true)
            }
        };
        let is_possible = match *decree {
            Decree::Hp { unit, hp } => {
                is(unit, &|unit| unit.is_on_board() && hp <= self.sheet(unit).hp)
            }
            Decree::Funds { unit, dice, timeslots } => is(unit, &|unit| {
                let fits = match self.sheet(unit).is_hero() {
                    true => timeslots == 0,
                    false => dice.is_empty() && unit.turn.is_some(),
                };
                fits && unit.is_up() && dice.total().max(timeslots) <= MOST_FUNDS
            }),
            Decree::Status { unit, status, turns } => {
                is(unit, &Unit::is_up)
                    && usize::from(status.0) < content.statuses.len()
                    && turns <= 1_000
            }
            Decree::Place { unit, to } => is(unit, &|_| true) && is_open(Some(unit), to)?,
            Decree::Conceal { unit, concealed } => {
                is(unit, &|unit| unit.is_up() && unit.concealed != concealed)
            }
            Decree::Remove { unit } => is(unit, &|unit| unit.presence != super::Presence::Gone),
            Decree::Add { sheet, party, at, .. } => {
                usize::from(sheet.0) < content.sheets.len()
                    && party.index() < self.setup.parties.len()
                    && self.units.len() < MAX_UNITS
                    && is_open(None, at)?
            }
            Decree::Terrain { at, to } => match content.terrain.get(usize::from(to.0)) {
                Some(kind)
                    if kind.ground.cost.is_none() && !kind.fall && self.unit_at(at).is_some() =>
                {
                    return Err(Refusal::Occupied);
                }
                kind => kind.is_some() && self.board.terrain(at).is_some_and(|here| here != to),
            },
            Decree::Check { call, ref helpers, .. } => return self.check_call(call, helpers),
            Decree::Amend(amendment) => amendment.is_in_range(),
            Decree::Refuse { unit, intent } => {
                is(unit, &|_| true)
                    && intent.is_none_or(|id| usize::from(id.0) < content.intents.len())
            }
            Decree::Remark(_) => true,
            Decree::End { winner } => {
                winner.is_none_or(|team| self.setup.teams().any(|own| own == team))
            }
            Decree::Preside(is_presiding) => is_presiding != self.gm().is_presiding,
            Decree::Rename { unit, name } => {
                let has_it = |other: &&Unit| self.name(other.id) == name.as_str();
                match self.units.iter().find(has_it) {
                    Some(other) if other.id != unit => return Err(Refusal::NameTaken),
                    same => same.is_none() && is(unit, &|_| true),
                }
            }
            Decree::Change(change) => self.is_in_range(change),
            Decree::Ping { at } => self.board.terrain(at).is_some(),
            Decree::Roll { ref dice, .. } => dice.terms().iter().any(|term| term.count > 0),
            Decree::PartyCheck { call, .. } => return self.check_party_call(call),
            Decree::HoldNextRoll(is_held) => is_held != self.gm().holds_next_roll,
            Decree::Roam { party } => self.may_roam(party),
            Decree::Rest(_) => self.is_roaming(),
        };
        if is_possible { Ok(()) } else { Err(Refusal::BadDecree) }
    }
}

impl Resolver<'_> {
    pub fn decree(&mut self, decree: &Decree) {
        match *decree {
            Decree::Hp { unit, hp } => self.change_hp(unit, Event::HpSet { unit, hp }),
            Decree::Funds { unit, dice, timeslots } => {
                self.emit(Event::FundsSet { unit, dice, timeslots })
            }
            Decree::Status { unit, status, turns } => {
                // A status keeps its longer time, so the old one goes first.
                if turns == 0 || self.unit(unit).status(status).is_some() {
                    self.emit(Event::StatusEnded { unit, status });
                }
                if turns > 0 {
                    self.emit(Event::StatusGained { unit, status, turns, giver: None });
                }
            }
            Decree::Place { unit, to } => self.emit(Event::Placed { unit, to }),
            Decree::Conceal { unit, concealed: true } => self.emit(Event::Concealed { unit }),
            Decree::Conceal { unit, concealed: false } => self.reveal(unit),
            Decree::Remove { unit } => self.emit(Event::Left { unit, how: Departure::Withdrew }),
            Decree::Add { sheet, party, at, concealed } => {
                let unit = UnitId(self.battle.units.len() as u16);
                self.emit(Event::Summoned { unit, sheet, party, at, concealed });
            }
            Decree::Terrain { at, to } => self.set_terrain(at, to),
            Decree::Check { call, ref helpers, .. } => return self.call_check(call, helpers),
            Decree::Amend(amendment) => self.emit(Event::Amended { amendment }),
            Decree::Refuse { unit, intent } => self.emit(Event::Refused { unit, intent }),
            Decree::Remark(_) => self.emit(Event::Remarked),
            Decree::End { winner } => {
                let earlier = self.battle.gm().result.filter(|result| result.winner == winner);
                let outcome = earlier.unwrap_or(Outcome { winner, ending: Ending::Decreed });
                self.emit(Event::Ended { outcome });
            }
            Decree::Change(change) => self.change_number(change),
            Decree::Rest(rest) => self.rest(rest),
            // The rest can't decide the fight.
            Decree::Preside(is_presiding) => {
                return self.emit(Event::Fiat(Fiat::Presided { is_presiding }));
            }
            Decree::Rename { unit, name } => {
                return self.emit(Event::Fiat(Fiat::Renamed { unit, name }));
            }
            Decree::Ping { at } => return self.emit(Event::Fiat(Fiat::Pinged { at })),
            Decree::Roll { ref dice, is_secret } => return self.roll_freely(dice, is_secret),
            Decree::PartyCheck { call, .. } => return self.call_party(call),
            Decree::HoldNextRoll(is_held) => {
                return self.emit(Event::Fiat(Fiat::NextRollHeld { is_held }));
            }
            Decree::Roam { party } => return self.roam(party),
        }
        self.agenda.judge_afterwards();
    }

    /// The GM's last word on a deed that they have ruled on. It is asked for like a roll, with
    /// what the dice came to already on the die.
    pub fn last_word(&mut self, unit: UnitId, rolled: Verdict) -> Rolled<Verdict> {
        let sides = Verdict::ALL.len() as u16;
        let mut face = [rolled as u16 + 1];
        self.throw(
            RollRequest { roller: unit.into(), purpose: Purpose::Outcome, count: 1, sides },
            &mut face,
        )?;
        Ok(Verdict::ALL[usize::from(face[0]) - 1])
    }
}
