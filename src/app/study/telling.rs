//! Entries in words, whether or not the encounter uses them.

use crate::{
    content::{Content, Row},
    scenario::{
        Draft,
        edit::List,
        fold,
        format::{Sheet, Turn},
    },
    words::{describe, names},
};

#[derive(Clone, Debug, Default)]
pub struct Told {
    /// All that it does. It is empty while the entry has a problem.
    pub whole: String,
    /// A status's triggers, one by one.
    pub triggers: Vec<String>,
}

/// What a sheet is, in a few words that can also be searched for.
pub fn summary(sheet: &Sheet) -> String {
    let kind = match (sheet.turn, sheet.temperament) {
        (Turn::Focus(_), _) => "hero".to_owned(),
        _ if !sheet.phases.is_empty() => "boss".to_owned(),
        (_, temperament) => {
            temperament.map_or("enemy".to_owned(), |kind| names::variant(&kind).to_lowercase())
        }
    };
    let types: String = sheet.flux.iter().map(|flux| format!(" · {flux}")).collect();
    format!("{kind} · {} HP{types}", sheet.hp)
}

fn sheet_told(sheet: &Sheet) -> Told {
    let has = [&sheet.actions[..], &sheet.recipes, &sheet.traits].concat().join(", ");
    let whole = if has.is_empty() { summary(sheet) } else { format!("{}. {has}", summary(sheet)) };
    Told { whole: describe::sentence(&whole) + ".", triggers: Vec::new() }
}

fn told(content: &Content, list: List, name: &str) -> Option<Told> {
    let is_it = |own: &str| fold(own) == fold(name);
    let mut triggers = Vec::new();
    let whole = match list {
        List::Sheets => return None,
        List::Actions => {
            let action = content.actions.iter().find(|it| is_it(&it.name))?;
            let row = |row: &Row| format!("{}: {}", row.number, describe::row(content, row));
            let parts =
                [describe::reach(action)].into_iter().chain(action.hit_table.iter().map(row));
            parts.collect::<Vec<_>>().join(" · ")
        }
        List::Statuses => {
            let status = content.statuses.iter().find(|it| is_it(&it.name))?;
            triggers.extend(status.triggers.iter().map(|each| describe::trigger(content, each)));
            describe::status(content, status)
        }
        List::Gear => describe::gear(content, content.gear.iter().find(|it| is_it(&it.name))?),
        List::Terrain | List::Props => {
            describe::terrain(content, content.terrain.iter().find(|it| is_it(&it.name))?)
        }
        List::Items | List::Intents => {
            describe::success(content, content.intents.iter().find(|it| is_it(&it.name))?)
        }
    };
    Some(Told { whole: describe::sentence(&whole) + ".", triggers })
}

/// Each of `names`, as `draft` has it or else `campaign`.
pub fn tell(draft: &Draft, campaign: &Draft, list: List, names: &[String]) -> Vec<Told> {
    if list == List::Sheets {
        let sources = [draft, campaign];
        let sheet = |name: &str| sources.into_iter().find_map(|it| it.look_up(|l| &l.sheets, name));
        return names.iter().map(|name| sheet(name).map(sheet_told).unwrap_or_default()).collect();
    }
    let review = draft.specimen(campaign, list, names).review();
    if review.has_sound_content() {
        let each = names.iter().map(|name| told(&review.setup.content, list, name));
        each.map(Option::unwrap_or_default).collect()
    } else if names.len() > 1 {
        // One with a problem mustn't silence the rest.
        let halves: [_; 2] = names.split_at(names.len() / 2).into();
        halves.into_iter().flat_map(|half| tell(draft, campaign, list, half)).collect()
    } else {
        vec![Told::default(); names.len()]
    }
}
