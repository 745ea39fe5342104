//! What is said of each kind of event.

use super::{
    Narrator, Showing,
    Tone::{Arithmetic, Deed, Heading, Notable},
};
use crate::{
    battle::{Audience, Departure, Event, FocusChange, Strike},
    board::Place,
    words::describe,
};

impl Narrator {
    pub(super) fn tell(&mut self, event: Event) {
        let setup = std::sync::Arc::clone(self.battle.setup());
        let content = &setup.content;
        let is_open = self.showing == Showing::Open;
        let is_gm = self.audience == Audience::Gm;
        match event {
            Event::InitiativeRolled { party, face, again } => {
                self.tell_initiative(party, face, again)
            }
            Event::Seated { party, roll: None } => {
                self.say(Deed, format!("{} started the fight", setup.party(party).name));
            }
            Event::OrderDissolved => {
                self.say(Heading, format!("Round {}: initiative", self.battle.round()));
            }
            Event::TurnStarted { party } => self.tell_turn(party, ""),
            Event::TurnLost { party } => self.tell_turn(party, " ambushed, turn lost"),
            Event::Ambushed { unit } => {
                self.say_of(unit, Notable, "is ambushed and loses the turn")
            }
            Event::ObjectiveFailed { team, unit } => {
                let team = self.team_name(team);
                let ward = self.battle.name(unit);
                self.say(Notable, format!("{team} failed to protect {ward}"));
            }
            Event::Ended { outcome } => self.tell_outcome(outcome),

            Event::Focused { unit, placed, forced, rolled } if is_open => {
                self.tell_focus(unit, [placed, forced, rolled]);
            }
            Event::FocusChanged { unit, from, to, how } if is_open => {
                let how = if how == FocusChange::Rerolled { "rolls again as" } else { "turns to" };
                let name = self.battle.name(unit);
                self.say(Arithmetic, format!("In this place {name}'s {from} die {how} {to}"));
            }
            Event::Stored { unit, dice } if is_open && !dice.is_empty() => {
                self.say_of(unit, Arithmetic, &format!("stores {dice}"));
            }
            Event::SpeedBought { unit, dice, hexes, .. } => self.tell_speed(unit, dice, hexes),
            Event::Gained { unit, die, is_kept } => self.tell_gain(unit, die, is_kept),
            Event::Sapped { unit, amount } => {
                let lost = self.funds(unit, amount.into());
                self.say_of(
                    unit,
                    Arithmetic,
                    &format!("is sapped, and has {lost} fewer next turn"),
                );
            }
            Event::Stumbled { unit, dice, timeslots } => {
                let lost = self.funds(unit, dice.total() + timeslots);
                self.say_of(unit, Notable, &format!("stumbles, and loses {lost}"));
            }
            Event::Fumbled { unit } => self.say_of(unit, Notable, "loses the rest of the turn"),

            Event::Moving { unit, to, hexes } if is_gm => self.tell_move(unit, to, hexes),
            Event::Stepped { unit, to, .. } if !is_gm => self.tell_step(unit, to),
            Event::Halted { unit } if is_gm => {
                let at = Place::from(self.battle.unit(unit).hex);
                self.say_of(unit, Deed, &format!("gets no farther than {at}"));
            }
            Event::Spotted { unit } => self.say_of(unit, Notable, "sights a foe"),
            Event::Revealed { unit } => {
                let at = Place::from(self.battle.unit(unit).hex);
                self.say_of(unit, Notable, &format!("is revealed at {at}"));
            }
            Event::Arrived { unit, at } => {
                self.say_of(unit, Notable, &format!("arrives at {}", Place::from(at)));
            }
            Event::Summoned { unit, at, .. } => {
                self.say_of(unit, Notable, &format!("appears at {}", Place::from(at)));
            }
            Event::BodyShifted { unit, to } => {
                self.say_of(unit, Arithmetic, &format!("is shifted to {}", Place::from(to)));
            }
            Event::Shoved { unit, to, pulled } => {
                let how = if pulled { "pulled" } else { "pushed" };
                self.say_of(unit, Arithmetic, &format!("is {how} to {}", Place::from(to)));
            }
            Event::HeldFast { unit } => self.say_of(unit, Arithmetic, "can't be moved"),
            Event::Leapt { unit, to } => {
                self.say_of(unit, Deed, &format!("leaps to {}", Place::from(to)));
            }
            Event::Teleported { unit, to } => {
                self.say_of(unit, Deed, &format!("teleports to {}", Place::from(to)));
            }
            Event::Left { unit, how } => match how {
                Departure::Fell => self.say_of(unit, Notable, "falls, and is gone for good"),
                Departure::Surrendered => self.say_of(unit, Notable, "surrenders"),
                Departure::Withdrew => self.say_of(unit, Deed, "withdraws"),
            },

            Event::ActionUsed { unit, action, aim, dice, .. } => {
                self.tell_action(unit, action, aim, dice);
            }
            Event::ConcordStepped { unit, action, dice, .. } => {
                self.tell_concord(unit, action, dice)
            }
            Event::ConcordBroken { unit, action } => {
                let rest = format!("loses the Concord for {}", content[action].name);
                self.say_of(unit, Notable, &rest);
            }
            Event::HitRolled { unit, action, aim, reading, hit } => {
                let from = self.battle.unit(unit).hex;
                self.tell_hit(Strike { user: unit, from, action, aim }, reading, hit);
            }
            Event::EvadeRolled { unit, face, evade, evaded } => {
                self.tell_evade(unit, face, evade, evaded);
            }
            Event::SaveRolled { unit, attribute, reading } => {
                self.tell_save(unit, attribute, reading)
            }
            Event::ChanceRolled { share, face, .. } if is_open => self.tell_chance(share, face),
            Event::HeroPointAnswered { unit, spent: true } => {
                self.say_of(unit, Notable, "spends a Hero Point, and rolls again");
            }

            Event::DieRolled { face, .. } => self.faces.push(face),
            Event::DamageRolled { unit, damage, total, maximum } => {
                self.add_term(unit, damage, total, maximum);
            }
            Event::Damaged { unit, blow, cause } => self.tell_damage(unit, blow, cause),
            Event::Healed { unit, dice, amount, cause } => {
                self.tell_healing(unit, dice, amount, cause)
            }
            Event::Shielded { unit, dice, amount, cause } => {
                self.tell_shield(unit, dice, amount, cause)
            }
            Event::Downed { unit } => self.say_of(unit, Notable, "falls unconscious"),
            Event::Revived { unit } => self.say_of(unit, Notable, "wakes"),
            Event::StatusGained { unit, status, turns, .. } => {
                self.tell_status(unit, status, turns)
            }
            Event::StatusResisted { unit, status } => {
                self.say_of(unit, Arithmetic, &format!("can't be {}", content[status].name));
            }
            Event::StatusEnded { unit, status } => {
                self.say_of(unit, Arithmetic, &format!("is no longer {}", content[status].name));
            }
            Event::PhaseChanged { unit, phase: Some(index) } => {
                let phase = &content[self.battle.unit(unit).sheet].phases[index].name;
                self.say_of(unit, Notable, &format!("enters a new phase: {phase}"));
            }
            Event::PhaseChanged { unit, phase: None } => {
                self.say_of(unit, Notable, "is as at the start again");
            }

            Event::Improvised { deed, .. } => self.tell_deed(deed),
            Event::Called { call } => {
                self.say_of(call.unit, Deed, &format!("makes {}", self.called_check(call)));
            }
            Event::Fiat(fiat) => self.tell_fiat(fiat),
            Event::Assisted { unit } => self.say_of(unit, Deed, "helps"),
            Event::Joined { unit, die } => self.say_of(unit, Deed, &format!("helps (1 {die})")),
            Event::CheckRolled { .. } | Event::Resisted { .. } => {
                event.roll().into_iter().for_each(|roll| self.tell_check(roll));
            }
            Event::RolledOff { unit, face } if !self.is_veiled() => {
                self.say_of(unit, Arithmetic, &format!("rolls again on the tie: D20 {face}"));
            }
            Event::Judged { unit, verdict, is_final } => {
                self.note_verdict(unit, verdict);
                self.tell_verdict(verdict, is_final);
            }
            Event::Pushing { unit } => self.say_of(unit, Deed, "pushes on"),
            Event::LetGo { unit } => self.say_of(unit, Deed, "lets it go"),
            Event::Equipped { unit, gear } => {
                self.say_of(unit, Deed, &format!("puts on {}", content[gear].name));
            }

            Event::TerrainChanged { at, from, to } => self.tell_terrain(at, from, to),
            Event::PropDamaged { at, blow, .. } => self.tell_prop_damage(at, blow),
            Event::PropBroke { at } => self.say(Notable, format!("{} breaks", self.prop_at(at))),
            Event::PropBurst { at, terrain } => {
                let prop = &content[terrain].name;
                let at = Place::from(at);
                self.say(Notable, format!("The broken {prop} at {at} goes off"));
            }
            Event::Triggered { firing } => self.tell_trigger(firing),
            Event::Reacted { firing, .. } => {
                let trigger = describe::trigger_name(content, firing.trigger);
                self.say_of(firing.bearer, Notable, &format!("reacts: {trigger}"));
            }
            Event::PhaseBegan { unit, phase } => {
                let phase = &content[self.battle.unit(unit).sheet].phases[usize::from(phase)].name;
                let name = self.battle.name(unit);
                let entry = format!("{name} enters a new phase: {phase}");
                if self.lines.last().is_none_or(|line| line.text != entry) {
                    self.say(Deed, format!("{name}: {phase} begins"));
                }
            }
            Event::Happened { id } => self.tell_happening(id),
            Event::Noted { note } => self.say(Notable, format!("For the GM: {}", content[note])),

            Event::CheckCalled { unit, attribute, reading } => {
                self.tell_called_check(unit, attribute, reading);
            }
            Event::Refused { unit, intent } => {
                let deed = intent.map_or("idea", |id| &content[id].name);
                self.say(Notable, format!("The GM refuses {}'s {deed}", self.battle.name(unit)));
            }
            Event::Amended { amendment } => self.confide_amendment(amendment),
            Event::FundsSet { unit, dice, timeslots } => self.confide_funds(unit, dice, timeslots),
            Event::HpSet { unit, hp } => {
                self.confide(format!("The GM sets {} to {hp} HP", self.battle.name(unit)));
            }
            Event::Placed { unit, to } => {
                let name = self.battle.name(unit);
                self.confide(format!("The GM puts {name} at {}", Place::from(to)));
            }
            Event::Concealed { unit } => {
                self.confide(format!("The GM conceals {}", self.battle.name(unit)));
            }

            // These have a line only in the cases above.
            Event::Seated { .. }
            | Event::Focused { .. }
            | Event::FocusChanged { .. }
            | Event::Stored { .. }
            | Event::Moving { .. }
            | Event::Stepped { .. }
            | Event::Halted { .. }
            | Event::ChanceRolled { .. }
            | Event::HeroPointAnswered { .. }
            | Event::RolledOff { .. } => {}
            // These have none. A GM's remark is in its command.
            Event::RoundStarted { .. }
            | Event::Readied { .. }
            | Event::TurnEnded { .. }
            | Event::Stopped { .. }
            | Event::Scouted { .. }
            | Event::Ruled { .. }
            | Event::RuledEffect { .. }
            | Event::HeroPointOffered { .. }
            | Event::TypeHeld { .. }
            | Event::TrickWorked { .. }
            | Event::ReactionOffered { .. }
            | Event::ReactionAnswered { .. }
            | Event::RollAwaited { .. }
            | Event::RollResumed
            | Event::Postponed { .. }
            | Event::Marked { .. }
            | Event::Remarked => {}
        }
    }
}
