//! The tutorial: an ordinary battle, with a lesson that follows from what has happened in it. So
//! undo, a save and a player who wanders off all keep their place.

use crate::{
    battle::{Battle, Event},
    content::PartyId,
    record::Match,
    scenario,
};

pub const TITLE: &str = "The Training Yard";
const SEED: u64 = 1_225;

pub struct Lesson {
    pub title: &'static str,
    pub teaching: &'static str,
    pub task: &'static str,
    is_done_by: fn(&Battle, Event) -> bool,
}

const RECRUITS: PartyId = PartyId(0);

pub const LESSONS: [Lesson; 8] = [
    Lesson {
        title: "Moving",
        teaching: "Kara can go as many metres in a turn as her Speed, before, between or after \
                   her actions. A hex is a metre.",
        task: "Click a lit hex near the Dummy.",
        is_done_by: |_, event| matches!(event, Event::Moving { .. }),
    },
    Lesson {
        title: "Focus",
        teaching: "Each turn a hero rolls a Flux die for each point of Focus: those are Kara's, \
                   below. Each card shows its cost, where a grey die is any type. Any die also \
                   buys a metre of Speed.",
        task: "Press Buy +1 Speed, or click a hex just beyond the lit ones.",
        is_done_by: |_, event| matches!(event, Event::SpeedBought { .. }),
    },
    Lesson {
        title: "The Hit Table",
        teaching: "Point at a foe, and the odds show at the right. She rolls a D20 and adds Body. \
                   Every row of the Hit Table that the total reaches applies.",
        task: "Click the Dummy, or another marked foe, to attack it.",
        is_done_by: |battle, event| matches!(event, Event::HitRolled { unit, .. } if battle.unit(unit).party == RECRUITS),
    },
    Lesson {
        title: "Storage",
        teaching: "A hero can store up to half their Focus for the next turn, on top of the new \
                   dice. The rest are lost. Keeping a rare type is how to afford a costly card.",
        task: "Press End turn, keep the ringed dice, and confirm.",
        is_done_by: |_, event| matches!(event, Event::TurnEnded { party: RECRUITS }),
    },
    Lesson {
        title: "The Flux Table",
        teaching: "Ivris is fire. It does double damage to the earthen Golem, and half to the \
                   Puddle. A token's corner shows its type.",
        task: "With Kara, pick the Warm Blade card, point at each of them, and strike one.",
        is_done_by: |battle, event| matches!(event, Event::ActionUsed { action, .. } if battle.content()[action].flux().is_some()),
    },
    Lesson {
        title: "Improvising",
        teaching: "Anything that isn't on a card can still be tried. The referee names a price \
                   and a Difficulty, and shows what each outcome would do.",
        task: "Click Odo, then the pillar beside him. Pick Topple, and accept.",
        is_done_by: |_, event| matches!(event, Event::Improvised { .. }),
    },
    Lesson {
        title: "Pushing",
        teaching: "Falling short once is a Hesitation, and costs only the dice. You may push and \
                   roll again, but falling short twice is a Fail, which hurts.",
        task: "Read what a Fail would cost, and press Push.",
        is_done_by: |_, event| match event {
            Event::Judged { verdict, is_final, .. } => {
                is_final || verdict != crate::dice::Verdict::Miss
            }
            _ => matches!(event, Event::LetGo { .. }),
        },
    },
    Lesson {
        title: "On your own",
        teaching: "That is the game. Rest the pointer on any term to have it explained, and press \
                   Hint if you are stuck. Toll Bridge is a good first fight.",
        task: "Finish off the targets.",
        is_done_by: |_, _| false,
    },
];

pub fn terms() -> Match {
    let encounter = scenario::parse("tutorial", include_str!("../../assets/tutorial.ron"), &[]);
    Match::as_written(encounter.expect("a test plays the tutorial"), SEED)
}

pub fn is_tutorial(terms: &Match) -> bool {
    terms.seed == SEED && terms.setup().name == TITLE
}

/// The index of the lesson that `events` have led to.
pub fn lesson(battle: &Battle, events: impl Iterator<Item = Event>) -> usize {
    events
        .fold(0, |lesson, event| lesson + usize::from((LESSONS[lesson].is_done_by)(battle, event)))
}
