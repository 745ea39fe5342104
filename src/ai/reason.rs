//! Why a choice is good or bad, as facts that a player can check on the board.

use crate::{
    battle::Battle,
    content::{StatusId, UnitId},
    words::{count, percent},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reason {
    /// The unit that the fact is about.
    pub unit: UnitId,
    pub fact: Fact,
}

/// Numbers are means, and chances are from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fact {
    // What a ploy does to the unit.
    Wounded { hp: f32, falls: f32 },
    Removed(f32),
    Healed(f32),
    Woken,
    Shielded,
    Given(StatusId),
    Cured(StatusId),
    Upset,
    KeptFromHealing,
    Imperilled,
    IsDecisive,
    // What the unit does besides.
    Summons,
    Builds,
    Equips,
    Opens,
    Bars,
    Leaps,
    Looks,
    // Where the unit ends up.
    Wins,
    Nears(u32),
    Blocks,
    Waits,
    Searches,
    IsInReach,
    IsApproached,
    Safe,
    Exposed { foes: u32, hp: f32, falls: f32 },
    Narrow,
    Covered,
    Burns,
    Escapes,
    Threatened,
    InAura(StatusId),
    InZone,
}

fn about(hp: f32) -> String {
    if hp < 0.95 { "a little".to_owned() } else { format!("about {hp:.0}") }
}

impl Reason {
    /// A sentence, in which the unit is called `name`. Without `has_numbers` it gives no hidden
    /// number away, and some reasons can't be told at all.
    pub fn words(self, battle: &Battle, name: &str, has_numbers: bool) -> Option<String> {
        let status = |id: StatusId| &battle.content()[id].name;
        let chance = |chance: f32| percent(chance.into());
        Some(match self.fact {
            Fact::Wounded { .. } if !has_numbers => format!("It can hurt {name}."),
            Fact::Wounded { hp, falls: ..0.02 } => format!("It deals {name} {} damage.", about(hp)),
            Fact::Wounded { hp, falls } => {
                format!(
                    "It deals {name} {} damage, and downs them {} of the time.",
                    about(hp),
                    chance(falls)
                )
            }
            Fact::Removed(_) if !has_numbers => format!("It can take {name} out of the fight."),
            Fact::Removed(odds) => {
                format!("It takes {name} out of the fight {} of the time.", chance(odds))
            }
            Fact::Healed(_) if !has_numbers => format!("It heals {name}."),
            Fact::Healed(hp) => format!("It gives {name} {} HP back.", about(hp)),
            Fact::Woken => format!("It brings {name} back into the fight."),
            Fact::Shielded => format!("It shields {name}."),
            Fact::Given(id) => format!("It can leave {name} {}.", status(id)),
            Fact::Cured(id) => format!("{name} would no longer be {}.", status(id)),
            Fact::Upset => format!("It can break {name}'s Concord."),
            Fact::KeptFromHealing if !has_numbers => return None,
            Fact::KeptFromHealing => format!("This type of damage keeps {name} from recovering."),
            Fact::Imperilled => format!("It turns the ground against {name}."),
            Fact::IsDecisive => format!("The battle may hang on {name}."),
            Fact::Summons => "It brings one more fighter to their side.".to_owned(),
            Fact::Builds => "It readies a strong recipe for a later turn.".to_owned(),
            Fact::Equips => "That gear serves better against these foes.".to_owned(),
            Fact::Opens => "It opens the way on.".to_owned(),
            Fact::Bars => "It closes the foes' way.".to_owned(),
            Fact::Leaps => "It is quicker than walking round.".to_owned(),
            Fact::Looks => "Somebody may be hiding near by.".to_owned(),
            Fact::Wins => "Standing there wins the battle.".to_owned(),
            Fact::Nears(metres) => format!("It is {metres} m nearer to the place that wins."),
            Fact::Blocks => "The foes can't win while that hex is held.".to_owned(),
            Fact::Waits => "Time is on their side, so there is no need to close in.".to_owned(),
            Fact::Searches => "No foe is in sight, so they search.".to_owned(),
            Fact::IsInReach => format!("{name} can be attacked from there next turn."),
            Fact::IsApproached => format!("It is on the way to {name}."),
            Fact::Safe if !has_numbers => return None,
            Fact::Safe => "No foe can get at them there next turn.".to_owned(),
            Fact::Exposed { .. } if !has_numbers => "Foes may get at them there.".to_owned(),
            Fact::Exposed { foes, hp, falls } => {
                let foes = count(foes, "foe", "foes");
                let end = if falls > 0.25 { ", which could down them" } else { "" };
                format!("{foes} can get at them there, for {} damage{end}.", about(hp))
            }
            Fact::Narrow => "Few foes fit beside that hex.".to_owned(),
            Fact::Covered => "It has cover from the nearest shooter.".to_owned(),
            Fact::Burns => "The ground there hurts, or soon will.".to_owned(),
            Fact::Escapes => "It gets them off ground that is about to hurt.".to_owned(),
            Fact::Threatened => "An event is foretold for that hex.".to_owned(),
            Fact::InAura(id) => format!("{name}'s aura makes them {} there.", status(id)),
            Fact::InZone => "The Flux there bends their next Focus.".to_owned(),
        })
    }
}
