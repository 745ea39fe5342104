//! The tutorial: an ordinary battle, with a lesson that follows from what has happened in it. So
//! undo, a save and a player who wanders off all keep their place.

use crate::{
    battle::{Battle, Event},
    content::PartyId,
    dice::Verdict,
    record::Match,
    scenario,
};

pub const TITLE: &str = "The Training Yard";
const SEED: u64 = 1_225;

pub struct Lesson {
    pub title: &'static str,
    pub teaching: &'static str,
    pub task: &'static str,
    /// The six dice are shown with it, each with its name.
    pub shows_flux: bool,
    is_done_by: fn(&Battle, Event) -> bool,
}

const RECRUITS: PartyId = PartyId(0);
const TARGETS: PartyId = PartyId(1);

const fn teach(
    title: &'static str,
    teaching: &'static str,
    task: &'static str,
    is_done_by: fn(&Battle, Event) -> bool,
) -> Lesson {
    Lesson { title, teaching, task, shows_flux: false, is_done_by }
}

fn is_attack(battle: &Battle, event: Event) -> bool {
    matches!(event, Event::HitRolled { unit, .. } if battle.unit(unit).party == RECRUITS)
}

fn ends_turn_of(party: PartyId, event: Event) -> bool {
    event == Event::TurnEnded { party }
}

pub const LESSONS: [Lesson; 12] = [
    teach(
        "Moving",
        "In a turn Kara can walk as many metres as her Speed. A hex is a metre.",
        "Click a lit hex next to the Dummy.",
        |_, event| matches!(event, Event::Moving { .. }),
    ),
    Lesson {
        shows_flux: true,
        ..teach(
            "Six types of Flux",
            "Each turn a hero rolls a die for each point of Focus. Each face is a type of Flux. \
             Dice pay for cards, where grey means any type. Any die also buys a metre of Speed.",
            "Press Buy +1 Speed.",
            |battle, event| matches!(event, Event::SpeedBought { .. }) || is_attack(battle, event),
        )
    },
    teach(
        "The Hit Table",
        "Point at a foe to see the odds. Kara rolls a D20 and adds her Body. Every row of the Hit \
         Table that the total reaches applies.",
        "Click the Dummy to attack it.",
        is_attack,
    ),
    teach(
        "Several actions in a turn",
        "An attack doesn't end a turn. A hero acts for as long as the dice last, and can walk \
         before, between and after.",
        "Attack the Dummy again.",
        |battle, event| is_attack(battle, event) || ends_turn_of(RECRUITS, event),
    ),
    teach(
        "What the foes will do",
        "An arc shows whom a foe is likely to attack, and its plate says how hard. They follow \
         the pointer: point at a hex to see what Kara would take there.",
        "Press T to see the ground that the foes can hit, and walk Kara out of it.",
        |_, event| matches!(event, Event::Moving { .. }) || ends_turn_of(RECRUITS, event),
    ),
    teach(
        "Storage",
        "A hero can store up to half their Focus for the next turn, on top of the new dice. The \
         rest are lost.",
        "Press End turn. If you are asked, keep the ringed dice.",
        |_, event| ends_turn_of(TARGETS, event),
    ),
    teach(
        "The Flux Table",
        "Foes have types too, shown on their badges. Ivris is fire: it does double damage to the \
         earthen Golem, and half to the Puddle.",
        "With Kara, pick Warm Blade, point at each of them, and strike the Golem.",
        |battle, event| matches!(event, Event::ActionUsed { action, .. } if battle.content()[action].flux().is_some()),
    ),
    teach(
        "Improvising",
        "Anything can be tried, not only what is on a hero's sheet. The referee names a price and \
         a Difficulty, and shows what each outcome would do.",
        "Click Odo, then the pillar beside him. Pick Topple, and accept.",
        |_, event| matches!(event, Event::Improvised { .. }),
    ),
    teach(
        "Pushing",
        "Falling short once is a Hesitation, and costs only the dice. You may push and roll \
         again, but falling short twice is a Fail, which hurts.",
        "Read what a Fail would cost, and press Push.",
        |_, event| match event {
            Event::Judged { verdict, is_final, .. } => is_final || verdict != Verdict::Miss,
            _ => matches!(event, Event::LetGo { .. }),
        },
    ),
    teach(
        "Timeslots",
        "Foes roll no Flux. They pay for their actions with timeslots, which are the pips by \
         their HP. The Golem has two, so it throws twice in a turn.",
        "Press End turn, and watch the Golem spend them.",
        |_, event| ends_turn_of(TARGETS, event),
    ),
    teach(
        "Evade",
        "A target with Evade rolls a D20 when it is hit, and takes nothing if that is its Evade \
         or less. The Puddle has Evade 10, so it slips half of all hits. The odds count that in.",
        "Attack the Puddle until it has to roll.",
        |_, event| matches!(event, Event::EvadeRolled { .. }) || ends_turn_of(RECRUITS, event),
    ),
    teach(
        "On your own",
        "That is the game. Rest the pointer on any term to have it explained, and press Hint if \
         you are stuck.",
        "Finish off the targets.",
        |_, _| false,
    ),
];

pub fn terms() -> Match {
    let encounter = scenario::parse("tutorial", include_str!("../../assets/tutorial.ron"), &[]);
    Match::as_written(encounter.expect("a test plays the tutorial"), SEED)
}

pub fn is_tutorial(terms: &Match) -> bool {
    terms.seed == SEED && terms.setup().name == TITLE
}

/// The index of the lesson that `events` have led to. There is none once they have ended the battle.
pub fn lesson(battle: &Battle, mut events: impl Iterator<Item = Event>) -> Option<usize> {
    events.try_fold(0, |lesson, event| {
        let is_done = (LESSONS[lesson].is_done_by)(battle, event);
        (!matches!(event, Event::Ended { .. })).then_some(lesson + usize::from(is_done))
    })
}
