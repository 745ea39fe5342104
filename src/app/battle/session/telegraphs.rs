//! The foes' intent, and the reinforcements that are announced, in the words and ids of the screen.

use super::Session;
use crate::{
    ai::{
        Level,
        menace::{Attack, Errand, Menace, Ploy, Prospect, Situation, Toll},
    },
    battle::{Arrival, Audience, Battle, Command, Presence},
    board::Hex,
    content::{Control, PartyId, UnitId},
    words::{describe, percent, short},
};

const LONGEST_NAME: usize = 14;
const LONGEST_PLOYS: usize = 22;

/// A reinforcement that is no secret.
#[derive(Clone, Debug, PartialEq)]
pub struct Herald {
    /// Its sheet's.
    pub name: String,
    pub party: PartyId,
    pub round: u32,
    pub at: Hex,
}

impl Herald {
    /// Those that `audience` may know of in `battle`, the soonest first.
    pub fn all(battle: &Battle, audience: Audience, controls: &[Control]) -> Vec<Self> {
        let herald = |Arrival { unit, round, at }| {
            let unit = battle.unit(unit);
            Self { name: battle.sheet(unit).name.clone(), party: unit.party, round, at }
        };
        let arrivals = battle.arrivals(audience, controls).into_iter();
        arrivals.filter(|_| battle.outcome().is_none()).map(herald).collect()
    }
}

/// Somebody whom an intent concerns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Somebody {
    Unit(UnitId),
    /// A reinforcement that will have come on here.
    Coming(Hex),
}

/// One foe's intent, ready to be shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Telegraph {
    pub foe: Somebody,
    pub party: PartyId,
    /// The one that it goes for first, and then any others.
    pub targets: Vec<Somebody>,
    pub is_sure: bool,
    /// "Bite ×3 on Kara · ≈7", and "≈7".
    pub plate: String,
    pub compact: String,
    /// "Bite ×3 on Kara", and "About 7 damage, may shove."
    pub headline: String,
    pub details: String,
}

/// What would come of ending the turn, after some order or at once.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Foresight {
    pub telegraphs: Vec<Telegraph>,
    pub tolls: Vec<Toll>,
    /// A better one is still to come.
    pub is_rough: bool,
}

impl Foresight {
    pub fn of(&self, foe: UnitId) -> Option<&Telegraph> {
        self.telegraphs.iter().find(|telegraph| telegraph.foe == Somebody::Unit(foe))
    }
}

/// "7", for a mean in HP.
pub fn roughly(mean: f32) -> String {
    if mean > 0.0 { mean.round().max(1.0).to_string() } else { "0".to_owned() }
}

impl Session {
    pub fn heralds(&self) -> Vec<Herald> {
        let heralds = Herald::all(self.battle(), self.audience(), &self.terms().controls);
        let known = |herald: Herald| Some(Herald { party: self.known(herald.party)?, ..herald });
        heralds.into_iter().filter_map(known).collect()
    }

    pub(super) fn situation(&self, foes: Level) -> Situation {
        Situation {
            battle: self.battle().clone(),
            audience: self.audience(),
            controls: self.terms().controls.clone(),
            levels: self.levels(foes),
        }
    }

    /// As much of `order` as names only what is known.
    pub(super) fn whole_order(&self, order: &[Command]) -> Vec<Command> {
        order.iter().map_while(|command| self.in_whole_battle(command.clone())).collect()
    }

    /// `prospect` is of the battle as it stands, and `shown` is that on the main stage.
    pub(super) fn foresight(&self, shown: &Battle, prospect: Prospect) -> Foresight {
        let toll = |toll: Toll| Some(Toll { unit: self.known(toll.unit)?, ..toll });
        Foresight {
            telegraphs: prospect
                .menaces
                .iter()
                .filter_map(|it| self.telegraph(shown, it))
                .collect(),
            tolls: prospect.tolls.into_iter().filter_map(toll).collect(),
            is_rough: prospect.is_rough,
        }
    }

    /// With a name.
    fn somebody(&self, shown: &Battle, unit: UnitId) -> Option<(Somebody, String)> {
        let whole = self.battle().unit(unit);
        if whole.presence == Presence::Awaited {
            return Some((Somebody::Coming(whole.hex), self.battle().sheet(whole).name.clone()));
        }
        let known = shown.units().get(self.known(unit)?.index())?.id;
        Some((Somebody::Unit(known), shown.name(known).into_owned()))
    }

    fn telegraph(&self, shown: &Battle, menace: &Menace) -> Option<Telegraph> {
        let battle = self.battle();
        let doubt = if menace.is_sure { "" } else { "?" };
        let likely = match self.control(battle.unit(menace.foe).party) {
            Control::Ai => format!("About {} likely.", percent(menace.chance.into())),
            Control::Player | Control::Gm => "That is what the AI would do.".to_owned(),
        };
        let (foe, _) = self.somebody(shown, menace.foe)?;
        let party = self.known(battle.unit(menace.foe).party)?;
        let plain = |words: &str, compact: &str| Telegraph {
            foe,
            party,
            targets: Vec::new(),
            is_sure: menace.is_sure,
            plate: format!("{}{doubt}", short(words, LONGEST_PLOYS)),
            compact: format!("{compact}{doubt}"),
            headline: format!("{}{doubt}", describe::sentence(words)),
            details: if menace.is_sure { String::new() } else { likely.clone() },
        };
        Some(match &menace.errand {
            Errand::Attack(attack) => {
                let (target, name) = self.somebody(shown, attack.target)?;
                let others = attack.others.iter().filter_map(|&unit| self.somebody(shown, unit));
                let (others, names): (Vec<_>, Vec<_>) = others.unzip();
                let ploys = ploys(battle, attack);
                let more =
                    if others.is_empty() { String::new() } else { format!(" +{}", others.len()) };
                let on = format!("on {}{more}{doubt}", short(&name, LONGEST_NAME));
                let damage = (attack.damage > 0.0).then(|| format!("≈{}", roughly(attack.damage)));
                let figure = damage.as_ref().map(|it| format!(" · {it}")).unwrap_or_default();
                let told = plain(&ploys, damage.as_deref().unwrap_or("!"));
                let details = [harms(battle, attack), also(&names), told.details.clone()];
                Telegraph {
                    targets: [target].into_iter().chain(others).collect(),
                    plate: format!("{} {on}{figure}", briefly(attack, &ploys)),
                    headline: format!("{ploys} on {name}{doubt}"),
                    details: details
                        .into_iter()
                        .filter(|it| !it.is_empty())
                        .collect::<Vec<_>>()
                        .join(" "),
                    ..told
                }
            }
            Errand::Hidden(None) => {
                Telegraph { details: "Its numbers are hidden.".to_owned(), ..plain("", "") }
            }
            &Errand::Hidden(Some(target)) => {
                let (target, name) = self.somebody(shown, target)?;
                Telegraph {
                    targets: vec![target],
                    details: "A guess, since its numbers are hidden.".to_owned(),
                    ..plain(&format!("after {name}"), "")
                }
            }
            &Errand::Use(ploy) => plain(&ploy_name(battle, ploy), "uses"),
            Errand::Advance => plain("closing in", "nears"),
            Errand::Move => plain("moving", "moves"),
            Errand::Hold => plain("holding", "holds"),
            Errand::Wait => plain("no turn yet", "waits"),
        })
    }
}

fn ploy_name(battle: &Battle, ploy: Ploy) -> String {
    match ploy {
        Ploy::Action(action) => battle.content()[action].name.clone(),
        Ploy::Step(action) => format!("preparing {}", battle.content()[action].name),
        Ploy::Deed(intent) => battle.content()[intent].name.clone(),
    }
}

/// "Slam + Claw ×2".
fn ploys(battle: &Battle, attack: &Attack) -> String {
    let counted = |&(ploy, times): &(Ploy, u32)| match times {
        1 => ploy_name(battle, ploy),
        _ => format!("{} ×{times}", ploy_name(battle, ploy)),
    };
    attack.ploys.iter().map(counted).collect::<Vec<_>>().join(" + ")
}

/// `ploys` for a plate, where a long mixture is only counted.
fn briefly(attack: &Attack, ploys: &str) -> String {
    match attack.ploys.len() > 1 && ploys.chars().count() > LONGEST_PLOYS {
        true => format!("{} attacks", attack.ploys.iter().map(|ploy| ploy.1).sum::<u32>()),
        false => short(ploys, LONGEST_PLOYS),
    }
}

/// "About 9 damage, may shove, may inflict Burning."
fn harms(battle: &Battle, attack: &Attack) -> String {
    let damage = (attack.damage > 0.0).then(|| format!("about {} damage", roughly(attack.damage)));
    let shove = attack.may_shove.then(|| "may shove".to_owned());
    let statuses =
        attack.may_inflict.iter().map(|&id| format!("may inflict {}", battle.content()[id].name));
    let parts: Vec<_> = damage.into_iter().chain(shove).chain(statuses).collect();
    if parts.is_empty() { String::new() } else { describe::sentence(&(parts.join(", ") + ".")) }
}

fn also(names: &[String]) -> String {
    if names.is_empty() { String::new() } else { format!("Also attacks {}.", names.join(", ")) }
}
