//! Every weight of the tactical level. Their values are data, which `training` fits by self-play.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::battle::{Battle, Unit};

/// Each is above 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    // The race: how many rounds each way to win will take.
    /// The odds go by this power of the ratio of the two sides' times to win.
    pub steepness: f32,
    /// What the time to down every foe is, against their HP over a turn's damage.
    pub rout_time: f32,
    /// The same for one foe that decides the battle, and keeps out of the way.
    pub hunt_time: f32,
    /// What the time to reach a place is, against the distance over a turn's Speed.
    pub race_time: f32,
    /// What the rounds left to hold out count for.
    pub clock_time: f32,
    /// What fighting counts for where something else will decide the battle.
    pub least_share: f32,
    /// The HP that a last blow wastes.
    pub overkill: f32,
    /// What a turn's healing counts for, against as much damage.
    pub healing_power: f32,
    /// What a unit's damage gains by the root of its range.
    pub range_power: f32,

    // What harm and help are worth.
    /// The share of a foe's part in the fight that is won by wearing it down.
    pub wearing: f32,
    /// And the share that is won by the knock-out.
    pub finishing: f32,
    /// What harm to a foe gains where allies can join in to down it in this turn.
    pub ganging: f32,
    /// What its own side's HP count for.
    pub own_hp: f32,
    /// As `wearing`, for its own side.
    pub own_wearing: f32,
    /// As `finishing`, for its own side.
    pub own_finishing: f32,
    /// What a fall that ends the battle counts for.
    pub doom: f32,
    /// What the HP of a unit that races for a place count for.
    pub runner: f32,
    /// What harm that it does to its own side counts for.
    pub friendly_fire: f32,
    /// What restored HP count for, against lost ones.
    pub healing: f32,
    /// What waking an ally counts for, against keeping one up.
    pub waking: f32,
    /// What a status's effect on a foe's attacks counts for.
    pub hindrance: f32,
    /// The same on an ally's.
    pub boon: f32,
    /// How many turns of its foes' damage a unit is taken to get in a round.
    pub exposure: f32,
    /// What later damage counts for, and a status's turns after its first.
    pub lingering: f32,
    /// The share of a turn that a unit loses if it can't move and has nobody in range.
    pub pinning: f32,
    /// The same where it has somebody in range.
    pub hobbling: f32,
    /// What breaking a Concord is worth, in turns of its holder.
    pub concord: f32,
    /// What moving a foe is worth, in turns of that foe.
    pub shoving: f32,
    /// What a summoned unit counts for, against one that is there.
    pub summons: f32,
    /// The chance that a Concord lasts a turn and still finds its target.
    pub building: f32,

    // What acting costs.
    /// What a stored die is worth, against a die of an average turn.
    pub thrift: f32,
    /// The same for a die or timeslot that can't be stored, but could buy Speed.
    pub loose_die: f32,
    /// In HP, what a deed must gain for the risk of a Fumble.
    pub deed_toll: f32,
    /// The share of a turn that an item, or a limited use, is worth for later.
    pub sparing: f32,
    /// In HP, the charge for each hex walked to an attack.
    pub step: f32,
    /// What harm on the way, or underfoot, counts for.
    pub hazards: f32,
    /// The share of a turn that a Fumble is taken to cost, where that ends the turn.
    pub fumbling: f32,

    // Danger.
    /// What the foes' next turn counts for, where it ends its own.
    pub caution: f32,
    /// The same, where it goes to attack.
    pub rashness: f32,
    /// What that grows by, as a share of `caution`, where it wins by staying away.
    pub reluctance: f32,
    /// The share of a foe's attacks that it expects where an ally is the better target.
    pub spill: f32,
    /// The share of a foe's next attacks that will land on somebody whatever it does.
    pub inevitability: f32,
    /// What that share grows by for each hex by which the foe's reach exceeds its own.
    pub outranged: f32,
    /// The share of their Speed by which allies are expected to fall back.
    pub trust: f32,
    /// The share of its Speed left that takes it out of reach after an attack.
    pub retreat: f32,
    /// A unit that spends a share of its turn on Speed loses this many times that share.
    pub fading: f32,
    /// What a foe's stored dice count for, against its Focus.
    pub stored_threat: f32,
    /// What the chance to be downed by all the foes in reach together counts for.
    pub lethality: f32,
    /// What a foe counts for that needs another turn to get there.
    pub dread: f32,
    /// What that grows by when it plays for time, or its fall would end the battle.
    pub flight: f32,
    /// How many of the foes that fight hand to hand are taken to come for it.
    pub crowding: f32,
    /// What a place is worth that few of those can get at, before they come.
    pub shelter: f32,
    /// The share of the damage from afar that cover is taken to stop.
    pub cover: f32,
    /// What standing where an area would catch it with an ally counts for.
    pub huddle: f32,
    /// The chance to be pushed in, beside a chasm and near a foe that pushes.
    pub brink: f32,
    /// The chance that a hero sets off the oil or the water that it stands in.
    pub tinder: f32,
    /// The same for a thicket, or whatever else catches one hex at a time.
    pub kindling: f32,

    // What a place promises for the next turn.
    /// What being able to attack in the next turn counts for.
    pub idleness: f32,
    /// How far the worth of a foe decides which one it heads for.
    pub aim: f32,
    /// The share of a turn that it loses by each further turn of walking.
    pub pull: f32,
    /// The same for walking that its next turn has the Speed for.
    pub lean: f32,
    /// The share of their Speed by which the foes are expected to come closer.
    pub anticipation: f32,
    /// How far it stops closing in where time is on its side.
    pub waiting: f32,
    /// What each round without a blow takes from its caution, where time is not.
    pub impatience: f32,
    /// What being outshot from afar takes from its caution.
    pub attrition: f32,
    /// What an ally close by is worth, in its own turns.
    pub company: f32,
    /// What each hex towards a place that wins counts for.
    pub racing: f32,
    /// The same for those behind the first runner.
    pub following: f32,
    /// The same for the last of them, where the foes will close the place and all must get there.
    pub convoy: f32,
    /// As `racing`, for one who can get there in this turn.
    pub sprint: f32,
    /// What standing on the place that the foes must reach counts for.
    pub blocking: f32,
    /// What each turn of walking from that place counts for.
    pub guarding: f32,
    /// What the Flux of its next Focus counts for.
    pub zone: f32,
    /// What an aura counts for.
    pub aura: f32,
}

/// Heroes and enemies pay for their turns so differently that each have their own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Book {
    pub heroes: Weights,
    pub enemies: Weights,
}

impl Book {
    pub fn fitted() -> Self {
        static FITTED: LazyLock<Book> = LazyLock::new(|| {
            ron::from_str(include_str!("../../../assets/weights.ron"))
                .expect("it names every weight")
        });
        *FITTED
    }

    pub fn of(&self, battle: &Battle, unit: &Unit) -> &Weights {
        if battle.sheet(unit).is_hero() { &self.heroes } else { &self.enemies }
    }
}
