//! The rules reference: the glossary and the manual's own rules page, to search.

use std::sync::LazyLock;

use bevy_egui::egui::{RichText, ScrollArea, Ui};

use crate::{
    app::ui::{
        theme,
        widgets::{self, bold, muted},
    },
    scenario::fold,
    words::{describe, glossary::GLOSSARY, names},
};

struct Entry {
    section: String,
    lead: String,
    text: String,
}

/// What the manual sets as code, by the name that the window has for it.
fn named(code: &str) -> String {
    let name = match code.split_once(": ") {
        _ if code.chars().count() < 2 => return code.to_owned(),
        Some((key, value)) => names::setting(key, value),
        None => names::switch(code).unwrap_or_else(|| names::keyword(code)),
    };
    format!("“{name}”")
}

/// Markdown's text without its marks or its links' targets.
fn plain(markdown: &str) -> String {
    let spans = markdown.split('`').zip([false, true].into_iter().cycle());
    let markdown: String =
        spans.map(|(span, is_code)| if is_code { named(span) } else { span.to_owned() }).collect();
    let mut parts = markdown.split("](");
    let first = parts.next().unwrap_or_default().to_owned();
    let linked =
        parts.fold(first, |text, part| text + part.split_once(')').map_or(part, |(_, rest)| rest));
    linked.replace("**", "").replace('[', "").trim().to_owned()
}

/// One entry for each paragraph and each row of a table.
fn read(page: &str) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut section = String::new();
    for block in page.replace('\r', "").split("\n\n").map(str::trim) {
        if block.starts_with('#') {
            section = plain(block.trim_start_matches('#'));
        } else if block.starts_with('|') {
            let cells = |row: &str| {
                row.trim().trim_start_matches('|').split('|').map(plain).collect::<Vec<_>>()
            };
            let columns = cells(block.lines().next().unwrap_or_default());
            for row in block.lines().skip(2).map(cells) {
                let named = columns.iter().zip(&row).skip(1).filter(|(_, cell)| !cell.is_empty());
                let parts: Vec<_> =
                    named
                        .map(|(column, cell)| {
                            if columns.len() > 3 {
                                format!("{column}: {cell}")
                            } else {
                                cell.clone()
                            }
                        })
                        .collect();
                let lead = match row[0].as_str() {
                    "P" => "Published",
                    "H" => "House ruling",
                    other => other,
                };
                entries.push(Entry {
                    section: section.clone(),
                    lead: lead.to_owned(),
                    text: parts.join(" · "),
                });
            }
        } else if section != "Rules" {
            entries.push(Entry {
                section: section.clone(),
                lead: String::new(),
                text: plain(&block.replace('\n', " ")),
            });
        }
    }
    entries
}

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let terms = GLOSSARY.iter().map(|term| Entry {
        section: "Terms".to_owned(),
        lead: describe::sentence(term.forms[0]),
        text: term.meaning.to_owned(),
    });
    let dice = read(include_str!("../../../docs/dice.md"))
        .into_iter()
        .filter(|entry| entry.section.starts_with('F'));
    // The table of switches is about files, and the Rules panel has the same.
    let rules = read(include_str!("../../../docs/rules.md"))
        .into_iter()
        .filter(|entry| entry.section != "Switches");
    terms.chain(rules).chain(dice).collect()
});

/// The entries that have every word of `search`.
pub fn entries(ui: &mut Ui, search: &str) {
    let wanted = fold(search);
    let is_wanted = |entry: &&Entry| {
        let text = fold(&format!("{} {} {}", entry.section, entry.lead, entry.text));
        wanted.split_whitespace().all(|word| text.contains(word))
    };
    let found: Vec<_> =
        ENTRIES.iter().filter(|entry| wanted.is_empty() || is_wanted(entry)).collect();
    if found.is_empty() {
        ui.label(muted("No rule has all of those words."));
    }
    for section in found.chunk_by(|one, next| one.section == next.section) {
        ui.add_space(6.0);
        ui.label(bold(&section[0].section, 16.0).color(theme::ACCENT));
        for entry in section {
            ui.horizontal_wrapped(|ui| {
                let is_source = ["Published", "House ruling"].contains(&entry.lead.as_str());
                ui.label(bold(&entry.lead, 12.5).color(if is_source {
                    theme::MUTED
                } else {
                    theme::TEXT
                }));
                ui.label(RichText::new(&entry.text).size(12.5));
            });
        }
    }
}

pub fn page(ui: &mut Ui, search: &mut String) {
    ui.label(bold("Rules reference", 26.0));
    widgets::field(ui, search, "Search the whole rulebook");
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| entries(ui, search));
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manuals_rules_are_read_as_plain_text() {
        let has = |section: &str, lead: &str, words: &str| {
            super::ENTRIES.iter().any(|entry| {
                entry.section == section && entry.lead == lead && entry.text.contains(words)
            })
        };
        assert!(has("Checks", "House ruling", "held within “Situation limit”."));
        for super::Entry { lead, text, .. } in super::ENTRIES.iter() {
            assert_eq!(crate::testing::code_name_in(&format!("{lead} {text}")), None, "{text}");
        }
        assert!(has("The board", "~", "Speed to enter: 2 · Also: ends Burning"));
        assert!(super::ENTRIES.iter().any(|entry| entry.section == "Fractured Lands"));
        assert!(
            super::ENTRIES
                .iter()
                .all(|entry| !entry.text.contains(".md") && !entry.text.contains("---"))
        );
    }
}
