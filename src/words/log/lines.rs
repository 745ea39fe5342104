//! The events that are told in one line each, with nothing to remember from those before.

use super::{Narrator, Tone};
use crate::{
    battle::{Aim, Departure, Event, FocusChange, Subject, Test},
    board::Place,
    content::{FluxPool, UnitId},
    words::{count, deeds, describe},
};

impl Narrator {
    /// The line for an event of the battle as a whole.
    pub(super) fn turn_line(&self, event: Event) -> Option<(Tone, String)> {
        let (battle, content) = (&self.battle, self.battle.content());
        let party = |id| &battle.setup().party(id).name;
        Some(match event {
            Event::InitiativeRolled { party: id, face, again } => {
                let why = if again { "Tie rolled again" } else { "Initiative" };
                let face = if self.is_veiled() {
                    "a hidden roll".to_owned()
                } else {
                    format!("D20 {face}")
                };
                (Tone::Arithmetic, format!("{why}: {}, {face}", party(id)))
            }
            Event::Seated { party: id, roll: None } => {
                (Tone::Deed, format!("{} started the fight", party(id)))
            }
            Event::TurnStarted { party: id } => {
                (Tone::Heading, format!("Round {}: {}", battle.round(), party(id)))
            }
            Event::TurnLost { party: id } => (
                Tone::Heading,
                format!("Round {}: {} ambushed, turn lost", battle.round(), party(id)),
            ),
            Event::Revealed { unit } => (
                Tone::Notable,
                format!(
                    "{} is revealed at {}",
                    battle.name(unit),
                    Place::from(battle.unit(unit).hex)
                ),
            ),
            Event::Judged { verdict, is_final, .. } => {
                let deed = battle.attempt_open()?.deed;
                let is_rolled = battle.terms(deed, battle.intent_of(deed)?).test != Test::NoRoll;
                (Tone::Notable, is_rolled.then(|| deeds::verdict(verdict, is_final).to_owned())?)
            }
            Event::Summoned { unit, at, .. } => {
                let mut after = battle.clone();
                after.apply(event);
                (Tone::Notable, format!("{} appears at {}", after.name(unit), Place::from(at)))
            }
            Event::Noted { note } => (Tone::Notable, format!("For the GM: {}", content[note])),
            Event::ObjectiveFailed { team, unit } => (
                Tone::Notable,
                format!("{} failed to protect {}", describe::team(battle, team), battle.name(unit)),
            ),
            Event::Ended { outcome } => (Tone::Heading, describe::outcome(battle, outcome)),
            _ => return None,
        })
    }

    /// The line for an event of one unit, which begins with its name.
    pub(super) fn unit_line(&self, event: Event) -> Option<(Tone, String)> {
        let (battle, content) = (&self.battle, self.battle.content());
        let unit = battle.unit(event.subject()?);
        let is_open = self.sees_dice(unit.id);
        let metres = |hexes| battle.rules().metres(hexes);
        let (tone, rest) = match event {
            Event::Ambushed { .. } => (Tone::Notable, "is ambushed and loses the turn".to_owned()),
            Event::Arrived { at, .. } => (Tone::Notable, format!("arrives at {}", Place::from(at))),
            Event::Focused { placed, forced, rolled, .. } if is_open => {
                let parts = [
                    (unit.flux, "kept"),
                    (placed, "places"),
                    (forced, "is given"),
                    (rolled, "rolls"),
                ];
                let parts = parts.iter().filter(|(dice, _)| !dice.is_empty());
                let parts: Vec<_> = parts.map(|(dice, how)| format!("{how} {dice}")).collect();
                (
                    Tone::Arithmetic,
                    if parts.is_empty() { "has no Focus".to_owned() } else { parts.join("; ") },
                )
            }
            Event::FocusChanged { from, to, how, .. } if is_open => {
                let how = if how == FocusChange::Rerolled { "rolled again" } else { "converted" };
                (Tone::Arithmetic, format!("has {from} {how} by this place, to {to}"))
            }
            Event::SpeedBought { dice, hexes, .. } => {
                let price =
                    if dice.is_empty() { "a timeslot".to_owned() } else { dice.to_string() };
                (Tone::Arithmetic, format!("gives up {price} for {} m of Speed", metres(hexes)))
            }
            Event::Moving { to, hexes, .. } => {
                (Tone::Deed, format!("moves {} m to {}", metres(hexes), Place::from(to)))
            }
            Event::Halted { .. } => {
                (Tone::Deed, format!("gets no farther than {}", Place::from(unit.hex)))
            }
            Event::BodyShifted { to, .. } => {
                (Tone::Arithmetic, format!("is shifted to {}", Place::from(to)))
            }
            Event::ActionUsed { action, aim, dice, .. } => {
                let paying =
                    if dice == FluxPool::EMPTY { String::new() } else { format!(" ({dice})") };
                (
                    Tone::Deed,
                    format!(
                        "uses {}{}{paying}",
                        content[action].name,
                        self.aim_words(unit.id, aim)
                    ),
                )
            }
            Event::ConcordStepped { action, dice, .. } => {
                let (step, steps) =
                    (battle.steps_paid(unit, action) + 1, content[action].delays.len() + 1);
                let paying = if dice.is_empty() { String::new() } else { format!(" ({dice})") };
                (
                    Tone::Deed,
                    format!(
                        "builds a Concord for {}, step {step} of {steps}{paying}",
                        content[action].name
                    ),
                )
            }
            Event::ConcordBroken { action, .. } => {
                (Tone::Notable, format!("loses the Concord for {}", content[action].name))
            }
            Event::Improvised { deed, .. } => {
                let on = deeds::subject_seen(battle, self.audience, deed.subject)
                    .filter(|_| deed.subject != Subject::Unit(unit.id))
                    .map(|subject| format!(", {subject}"))
                    .unwrap_or_default();
                let paying =
                    if deed.dice.is_empty() { String::new() } else { format!(" ({})", deed.dice) };
                let verb = if battle.sheet(unit).is_hero() { "improvises" } else { "tries" };
                (Tone::Deed, format!("{verb}: {}{on}{paying}", battle.intent_of(deed)?.name))
            }
            Event::Called { call } => {
                let attribute = call.attribute.map(|id| format!(" of {}", content[id].name));
                let kind = if call.is_immediate { "an immediate check" } else { "a check" };
                (Tone::Deed, format!("makes {kind}{}", attribute.unwrap_or_default()))
            }
            Event::Assisted { .. } => (Tone::Deed, "helps".to_owned()),
            Event::Joined { die, .. } => (Tone::Deed, format!("helps (1 {die})")),
            Event::Pushing { .. } => (Tone::Deed, "pushes on".to_owned()),
            Event::LetGo { .. } => (Tone::Deed, "lets it go".to_owned()),
            Event::RolledOff { face, .. } if !self.is_veiled() => {
                (Tone::Arithmetic, format!("rolls again on the tie: D20 {face}"))
            }
            Event::HeroPointAnswered { spent: true, .. } => {
                (Tone::Notable, "spends a Hero Point, and rolls again".to_owned())
            }
            Event::Leapt { to, .. } => (Tone::Deed, format!("leaps to {}", Place::from(to))),
            Event::Equipped { gear, .. } => (Tone::Deed, format!("puts on {}", content[gear].name)),
            Event::Left { how: Departure::Surrendered, .. } => {
                (Tone::Notable, "surrenders".to_owned())
            }
            Event::Fumbled { .. } => (Tone::Notable, "loses the rest of the turn".to_owned()),
            Event::EvadeRolled { face, evade, evaded, .. } => {
                let roll = if is_open {
                    format!(": D20 {face} against Evade {evade}")
                } else {
                    String::new()
                };
                (
                    Tone::Arithmetic,
                    format!("{}{roll}", if evaded { "evades" } else { "fails to evade" }),
                )
            }
            Event::Downed { .. } => (Tone::Notable, "falls unconscious".to_owned()),
            Event::Revived { .. } => (Tone::Notable, "wakes".to_owned()),
            Event::PhaseChanged { phase: Some(index), .. } => {
                (Tone::Notable, format!("changes: {}", battle.sheet(unit).phases[index].name))
            }
            Event::PhaseChanged { phase: None, .. } => {
                (Tone::Notable, "is as at the start again".to_owned())
            }
            Event::StatusGained { status, turns, .. } => {
                let held = unit.status(status).map_or(0, |had| had.extra_stacks + 1);
                let stacks = match content[status].stacks.min(held + 1) {
                    1 => String::new(),
                    stacks => format!(" ×{stacks}"),
                };
                let time = count(turns, "turn", "turns");
                (Tone::Arithmetic, format!("is {}{stacks} for {time}", content[status].name))
            }
            Event::StatusResisted { status, .. } => {
                (Tone::Arithmetic, format!("can't be {}", content[status].name))
            }
            Event::StatusEnded { status, .. } => {
                (Tone::Arithmetic, format!("is no longer {}", content[status].name))
            }
            Event::Shoved { to, pulled, .. } => (
                Tone::Arithmetic,
                format!("is {} to {}", if pulled { "pulled" } else { "pushed" }, Place::from(to)),
            ),
            Event::HeldFast { .. } => (Tone::Arithmetic, "can't be moved".to_owned()),
            Event::Left { how: Departure::Fell, .. } => {
                (Tone::Notable, "falls, and is gone for good".to_owned())
            }
            Event::Left { how: Departure::Withdrew, .. } => (Tone::Deed, "withdraws".to_owned()),
            Event::Stored { dice, .. } if is_open && !dice.is_empty() => {
                (Tone::Arithmetic, format!("stores {dice}"))
            }
            _ => return None,
        };
        Some((tone, format!("{} {rest}", battle.name(unit.id))))
    }

    fn aim_words(&self, user: UnitId, aim: Aim) -> String {
        match aim {
            Aim::Unit(target) if target == user => String::new(),
            Aim::Unit(target) if self.battle.can_see(self.audience, self.battle.unit(target)) => {
                format!(" on {}", self.battle.name(target))
            }
            Aim::Unit(_) => " on somebody unseen".to_owned(),
            Aim::Hex(hex) => format!(" at {}", Place::from(hex)),
            Aim::Direction(way) => format!(" to the {}", way.name()),
        }
    }
}
