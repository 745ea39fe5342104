//! A scenario's sheets as a page to print.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{count, describe, rolls};
use crate::{
    battle::{Aim, Battle, Strike, Unit},
    content::{ActionId, Turn},
    dice::System,
    scenario::printable,
};

const STYLE: &str = include_str!("../../assets/pages/stat-blocks.css");

/// What a sheet lists besides its numbers and actions, each with the words that lead it.
pub fn sheet_lists(battle: &Battle, unit: &Unit) -> Vec<String> {
    let sheet = battle.sheet(unit);
    let content = battle.content();
    let system = battle.rules().dice;
    let native = match system {
        System::Fluxterra => &sheet.attributes,
        System::FracturedLands => &sheet.scores,
        System::FantasyCrux => &sheet.skills,
    };
    let converted = sheet.attributes.iter().filter(|one| native.iter().all(|own| own.0 != one.0));
    let attributes = native.iter().chain(converted).map(|&(id, _)| {
        format!("{} {}", content[id].name, rolls::rating(system, battle.rating(unit, Some(id))))
    });
    let gear = battle
        .equipped(unit)
        .map(|id| format!("{} ({})", content[id].name, describe::gear(content, &content[id])));
    let immune = sheet
        .immune
        .iter()
        .map(|&id| content[id].name.clone())
        .chain(sheet.immune_to_intents.iter().map(|&id| content[id].name.clone()))
        .chain(sheet.immune_to_pushes.then(|| "pushes".to_owned()));
    let items = content
        .intent_ids()
        .flat_map(|id| std::iter::repeat_n(content[id].name.clone(), battle.items_left(unit, id)));
    let carried = items.chain(battle.spare_gear(unit).map(|id| content[id].name.clone()));
    let phases = sheet.phases.iter().map(|phase| describe::phase(content, phase));
    let reactions = (sheet.reactions != 1)
        .then(|| count(sheet.reactions, "reaction", "reactions") + " a round");
    let lists: [(&str, Vec<String>); 5] = [
        ("Carries ", carried.collect()),
        ("", attributes.collect()),
        ("Wears ", gear.collect()),
        ("Immune to ", immune.collect()),
        ("", reactions.into_iter().collect()),
    ];
    let given = lists.into_iter().filter(|(_, items)| !items.is_empty());
    given.map(|(lead, items)| format!("{lead}{}", items.join(", "))).chain(phases).collect()
}

/// An action's Hit Table on one line.
pub fn hit_table(battle: &Battle, unit: &Unit, action: crate::content::ActionId) -> String {
    let trial =
        battle.hit_trial(Strike { user: unit.id, from: unit.hex, action, aim: Aim::Hex(unit.hex) });
    let rows = battle.content()[action].hit_table.iter();
    if battle.content()[action].automatic {
        let effects: Vec<_> = rows.flat_map(|row| row.effects.iter().copied()).collect();
        return super::list(describe::effects(battle.content(), &effects), "no other effect");
    }
    let rows = rows.map(|row| {
        format!("{} {}", rolls::row(trial, row.number), describe::row(battle.content(), row))
    });
    rows.collect::<Vec<_>>().join(" · ")
}

fn allowance(turn: Turn) -> String {
    match turn {
        Turn::Focus(focus) => format!("Focus {focus}"),
        Turn::Timeslots(timeslots) => count(timeslots, "timeslot", "timeslots"),
    }
}

fn paragraph(text: &str) -> Markup {
    html! { p { (printable(text)) } }
}

fn action_block(battle: &Battle, unit: &Unit, id: ActionId) -> Markup {
    let content = battle.content();
    let is_hero = battle.sheet(unit).is_hero();
    let action = &content[id];
    let steps = [&action.cost].into_iter().chain(&action.delays).map(ToString::to_string);
    let price = match is_hero {
        true => (action.cost.total() > 0).then(|| steps.collect::<Vec<_>>().join(", then ")),
        false => (action.timeslots > 0).then(|| count(action.timeslots, "timeslot", "timeslots")),
    };
    let facts = price.into_iter().chain([describe::reach(action)]).chain(describe::limits(action));
    let strike = Strike { user: unit.id, from: unit.hex, action: id, aim: Aim::Hex(unit.hex) };
    let roll = match action.automatic {
        true => "Automatic".to_owned(),
        false => rolls::Told::of_hit(battle, strike).procedure(),
    };
    html! {
        h3 { (printable(&action.name)) " " small { (facts.collect::<Vec<_>>().join(" · ")) } }
        (paragraph(&format!("{roll}: {}", hit_table(battle, unit, id))))
        @for rule in describe::action_rules(content, action) { (paragraph(&rule)) }
    }
}

fn block(battle: &Battle, unit: &Unit) -> Markup {
    let sheet = battle.sheet(unit);
    let content = battle.content();
    let guard = battle.guard(unit, None);
    let types: String = sheet.flux.iter().map(|flux| format!(" · {flux}")).collect();
    let numbers = format!(
        "HP {} · {} · Speed {} · Defense {} · Evade {}{types}",
        sheet.hp,
        allowance(battle.allowance(unit)),
        sheet.speed,
        guard.defense.total(),
        guard.evade.total()
    );
    let phased = sheet.phases.last().into_iter().flat_map(|phase| &phase.traits);
    let traits = sheet.traits.iter().chain(phased).map(|&id| &content[id]);
    let traits = traits.map(|it| format!("{}: {}", it.name, describe::status(content, it)));
    let phases = sheet.phases.iter().map(|phase| {
        let actions: Vec<_> = phase.actions.iter().map(|&id| content[id].name.as_str()).collect();
        format!("{}: {}; {}", phase.name, allowance(phase.turn), actions.join(", "))
    });
    let lines = [numbers].into_iter().chain(sheet_lists(battle, unit)).chain(traits).chain(phases);
    html! {
        section {
            h2 { (printable(&sheet.name)) }
            p { i { (printable(&sheet.about)) } }
            @for line in lines { (paragraph(&line)) }
            @for id in content.repertoire(sheet) { (action_block(battle, unit, id)) }
            h3 { "HP" }
            p {
                @for bearer in battle.units().iter().filter(|other| other.sheet == unit.sheet) {
                    (printable(&battle.name(bearer.id))) " (" (bearer.hp) ")" span.hp {} " "
                }
            }
        }
    }
}

/// One block for each sheet on the board, with a box for each bearer's HP.
pub fn page(battle: &Battle) -> String {
    let setup = battle.setup();
    let mut seen = std::collections::HashSet::new();
    let page = html! {
        (DOCTYPE)
        meta charset="utf-8";
        title { (printable(&setup.name)) }
        style { (PreEscaped(STYLE)) }
        h1 { (printable(&setup.name)) }
        @for line in setup.notes.lines() { (paragraph(line)) }
        @for event in &setup.happenings { (paragraph(&describe::happening(setup, event))) }
        main {
            @for unit in battle.units().iter().filter(|unit| seen.insert(unit.sheet)) {
                (block(battle, unit))
            }
        }
    };
    page.into_string()
}

#[cfg(test)]
mod tests {
    use crate::testing::Sketch;

    #[test]
    fn a_block_has_the_numbers_and_keeps_names_as_text() {
        let sketch = Sketch::on(&[". ."])
            .red("<b>Ana", (0, 0), r#"hp: 17, actions: ["Hit"]"#)
            .blue("Orc", (1, 0), "");
        let page = super::page(&sketch.action("Hit", r#"Damage("2D6", Wava)"#, "").table().battle);
        assert!(page.contains("<h2>&lt;b&gt;Ana</h2>") && !page.contains("<b>"));
        assert!(page.contains("HP 17 · 3 timeslots") && page.contains("10+ 2D6 Wava"), "{page}");
    }
}
