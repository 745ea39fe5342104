//! The tray's line of help.

use super::Desk;
use crate::{
    app::battle::{plan::Proposal, session::Awaited},
    battle::{Aim, Decision, Refusal},
    content::Targets,
    words::{describe, short},
};

/// What to do next, for somebody who has read nothing.
pub fn hint(desk: &Desk<'_>) -> String {
    let view = &desk.scene.view;
    if desk.selection.measure.is_some() {
        return "Click where to measure from, and again to leave it there. Esc puts it away."
            .to_owned();
    }
    if let Some(hint) = super::gm::hint(desk) {
        return hint;
    }
    if let Some(unit) = desk.selection.inspected {
        return format!(
            "Lit: where {} can move in a turn. Dark: what it can't see. Click the ground to go \
             back.",
            view.name(unit)
        );
    }
    let Some(unit) = desk.selected().filter(|_| desk.session.takes_orders()) else {
        return match view.decision() {
            Decision::Over(outcome) => describe::outcome(view, outcome),
            _ if desk.session.viewing().is_some() => {
                "A replay. Point at a unit for its sheet.".to_owned()
            }
            Decision::Orders(party) if desk.session.awaited() == Awaited::Ai => {
                format!(
                    "Waiting for {}… Space skips the animations.",
                    view.setup().party(party).name
                )
            }
            Decision::Push(_) if desk.session.awaits_person() => {
                "A Hesitation. Push on (Enter), or let it go (L).".to_owned()
            }
            _ => String::new(),
        };
    };
    let name = short(&view.name(unit.id), 20);
    match (&desk.outlook.proposal, desk.selection.action.map(|id| &view.content()[id])) {
        (Proposal::Unreachable(Refusal::Immobile), _) => format!("{name} can't move now."),
        (Proposal::Unreachable(_), _) => format!("{name} can't get there this turn."),
        _ if let Some(deed) = desk.selection.draft().and(desk.outlook.deed.as_ref()) => {
            let extra = if deed.intent.is_fluxmancing() { "more power" } else { "Situation +1" };
            format!(
                "Enter does it. Click dice to change the offer: each above the price is {extra}."
            )
        }
        _ if desk.outlook.deed.is_some() && desk.selection.improvising.is_none() => {
            "Click once to pick this deed, and again to do it.".to_owned()
        }
        _ if desk.selection.improvising.is_some() => {
            "Click a foe, an ally, a prop or a hex, and pick a deed from the list.".to_owned()
        }
        (Proposal::Attack(attack), None) if matches!(attack.strike.aim, Aim::Hex(_)) => {
            "Click to attack it. To try something else with it, pick Improvise first.".to_owned()
        }
        (Proposal::Routine(routine), _) if let Some(intent) = view.intent_of(routine.deed) => {
            format!("Click: {}. For anything else with it, pick Improvise first.", intent.name)
        }
        (Proposal::Improvise(_), _) => format!("Click to see what {name} could try with this."),
        (_, Some(action)) if desk.selection.action.is_some_and(|id| view.is_building(unit, id)) => {
            format!(
                "Click the card again to pay this step of {}. It is aimed at its last step.",
                action.name
            )
        }
        (_, Some(action)) => {
            let what = match action.targets {
                _ if action.is_directed() => "in a direction".to_owned(),
                Targets::Hex if action.moves.is_some() => "a lit hex".to_owned(),
                Targets::Hex => "a hex".to_owned(),
                Targets::Own => name,
                _ if !desk.outlook.props.is_empty() => "a marked foe or prop".to_owned(),
                _ if desk.outlook.targets.is_empty() => {
                    return format!(
                        "Nobody is in reach of {} this turn. Right-click to put it away.",
                        action.name
                    );
                }
                Targets::Foe => "a marked foe".to_owned(),
                Targets::Ally => "a marked ally".to_owned(),
            };
            format!("Click {what} to use {}. Right-click to put it away.", action.name)
        }
        _ if desk.selection.cursor.is_some() => "Arrows move the cursor and F finds a target. \
                                                 Enter moves or attacks, N is the next hero."
            .to_owned(),
        _ if view.is_roaming() => {
            format!("Click anywhere to walk {name} there. Letting time pass brings new dice.")
        }
        _ if !desk.outlook.targets.is_empty() => format!(
            "Click a marked foe to attack with {name}, or a lit hex to move. Pick a card for \
             another action."
        ),
        _ if desk.outlook.can_attack.contains(&unit.id) => {
            format!("{name} can still attack: pick a card.")
        }
        _ if !desk.outlook.can_attack.is_empty() => format!(
            "{name} has no attack left, but {} has. Click a hero to switch.",
            view.name(desk.outlook.can_attack[0])
        ),
        _ => "Nobody can attack now. Move to lit hexes if you like, then End turn.".to_owned(),
    }
}
