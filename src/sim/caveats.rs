//! What a simulation's figures leave out, in sentences.

use super::{Changes, Tally, tally::DrawCause};
use crate::{
    content::{Effect, Placement, Setup},
    scenario::Encounter,
    words::{count, describe, percent},
};

/// Of one kind, since a file can have hundreds.
const MOST_LISTED: usize = 12;

/// How many battles nobody won, and why.
pub fn of_draws(setup: &Setup, tally: &Tally) -> Option<String> {
    let limit = setup.rules.round_limit;
    let cause = |cause| match cause {
        DrawCause::Stalemate => "a stalemate, as nobody can reach a foe".to_owned(),
        DrawCause::Awaiting => {
            format!("the round limit of {limit} came before a reinforcement had arrived")
        }
        DrawCause::Standoff => format!(
            "the round limit of {limit} came long after anybody was last hurt, as nobody reached \
             or harmed a foe"
        ),
        DrawCause::RoundLimit => format!("the round limit of {limit} cut the fight short"),
        DrawCause::NobodyLeft => "nobody was left in the fight".to_owned(),
        DrawCause::RivalObjectives => "rivals met their objectives at once".to_owned(),
        DrawCause::Event => "an event of the scenario ended it".to_owned(),
    };
    let causes = tally.draws.iter().map(|(&why, battles)| match tally.draws.len() {
        1 => cause(why),
        _ => format!("in {battles}, {}", cause(why)),
    });
    let draws = tally.draw_count();
    (draws > 0).then(|| {
        format!(
            "{} ({}), counted as neither won nor lost: {}.",
            count(draws, "battle was a draw", "battles were draws"),
            percent(tally.rate(draws)),
            causes.collect::<Vec<_>>().join("; ")
        )
    })
}

/// What `check` warns of, and each change that did nothing.
pub fn warnings(encounter: &Encounter, changes: &Changes) -> Vec<String> {
    let idle = changes.idle_in(encounter).into_iter();
    let idle = idle.map(|set| format!("{set} changes nothing that this battle uses."));
    let warnings = encounter.warnings();
    let warnings = warnings.iter().map(|warning| describe::sentence(&warning.cause) + ".");
    idle.chain(capped(warnings.collect(), "warnings")).collect()
}

/// The wounded units that a higher maximum in `variant` does nothing for.
pub fn of_wounds(base: &Setup, variant: &Setup) -> Vec<String> {
    let both = base.placements.iter().zip(&variant.placements);
    let unmoved = both.filter(|(one, other)| {
        (&one.name, one.hp) == (&other.name, other.hp)
            && variant.content[other.sheet].hp > base.content[one.sheet].hp
    });
    let words = |(Placement { name, hp, .. }, _): (&Placement, _)| {
        format!("{name} is wounded, and still starts with {hp} HP under a higher maximum.")
    };
    capped(unmoved.map(words).collect(), "wounded units")
}

/// The caveats of a sweep's single values. One that holds at several names them all.
pub fn of_values(by_value: Vec<(String, String)>) -> Vec<String> {
    let mut grouped: Vec<(Vec<String>, String)> = Vec::new();
    for (value, caveat) in by_value {
        match grouped.iter_mut().find(|(_, known)| *known == caveat) {
            Some((values, _)) => values.push(value),
            None => grouped.push((vec![value], caveat)),
        }
    }
    let words = |(values, caveat): (Vec<String>, _)| format!("At {}: {caveat}", values.join(", "));
    capped(grouped.into_iter().map(words).collect(), "caveats on single values")
}

/// What this scenario has that people would use, and the AI can't.
pub fn of_setup(setup: &Setup) -> Vec<String> {
    let mut caveats = capped(ignored_notes(setup), "notes for a GM");
    if setup.rules.turn_seconds > 0 {
        let seconds = count(setup.rules.turn_seconds, "second", "seconds");
        caveats.push(format!("The turn timer of {seconds} never hurries the AI."));
    }
    caveats
}

fn capped(mut sentences: Vec<String>, what: &str) -> Vec<String> {
    if sentences.len() > MOST_LISTED + 1 {
        let more = sentences.drain(MOST_LISTED..).count();
        sentences.push(format!("There are {more} more {what}."));
    }
    sentences
}

/// The words for a GM to act on, which do nothing in a simulation.
pub fn ignored_notes(setup: &Setup) -> Vec<String> {
    let content = &setup.content;
    let of_actions = (content.actions.iter())
        .flat_map(|action| action.all_effects().map(move |effect| (action.name.as_str(), effect)));
    let of_intents = content.intents.iter().flat_map(|intent| {
        let effects = intent.outcomes().flat_map(|outcome| content.effects_of(outcome));
        effects.map(|effect| (intent.name.as_str(), effect))
    });
    let mut notes = Vec::new();
    for (name, effect) in of_actions.chain(of_intents).chain(setup.side_effects()) {
        if let Effect::Note(note) = effect {
            notes.push(format!("Ignored, as it needs a GM: {name}: {}", content[note]));
        }
    }
    notes.sort();
    notes.dedup();
    notes
}

#[cfg(test)]
mod tests {
    use crate::testing::{HOMEBREW, encounter};

    #[test]
    fn a_note_in_a_trigger_or_an_event_is_said_to_be_ignored() {
        let text = HOMEBREW
            .replace("Heal(5)", r#"Note("It laughs")"#)
            .replace("Damage(1, Fenil)", r#"If(Chance(1), [Note("Dust")])"#);
        assert_eq!(
            super::ignored_notes(&encounter(&text).setup),
            [
                "Ignored, as it needs a GM: Tremor: Dust",
                "Ignored, as it needs a GM: Undying: It laughs"
            ]
        );
    }
}
