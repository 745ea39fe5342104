//! What lies between a pair of brackets, cut into items that can go, come and move with the commas,
//! spaces and comments around them.

use super::{
    tidy::WIDTH,
    tree::{Node, blank_length, comments},
};

#[derive(Clone, Default)]
pub struct Item {
    /// The line break, the comments and the spaces before it.
    lead: String,
    /// Its key and its value.
    pub body: String,
    before_comma: String,
    /// What follows on its line, if it ends one.
    remark: String,
    /// The width of the line that it ends on.
    width: usize,
}

impl Item {
    pub fn new(body: String) -> Self {
        Self { body, ..Self::default() }
    }

    pub fn starts_line(&self) -> bool {
        self.lead.contains('\n')
    }

    pub fn has_comment(&self) -> bool {
        !comments(&[&self.body, &self.before_comma, &self.remark].map(String::as_str).join("\n"))
            .is_empty()
    }
}

/// An item of the result.
pub enum Slot {
    /// By its index among those that were there.
    Kept(usize),
    New,
}

pub struct Items {
    /// What follows the opening bracket on its line, if it ends one.
    opening: String,
    pub items: Vec<Item>,
    closing: String,
    ends_with_comma: bool,
    is_one_a_line: bool,
    /// What a line that starts with one of the items is indented by.
    indent: String,
    /// The spaces before the first item.
    padding: String,
}

/// The spaces that the line at `offset` starts with.
pub fn indent_at(text: &str, offset: usize) -> &str {
    let line = &text[text[..offset].rfind('\n').map_or(0, |end| end + 1)..offset];
    &line[..line.len() - line.trim_start().len()]
}

/// The width of the line at `offset`, as far as it matters.
fn width_at(text: &str, offset: usize) -> usize {
    let before = text[..offset].chars().rev().take(WIDTH).take_while(|&c| c != '\n');
    before.count() + text[offset..].chars().take(WIDTH).take_while(|&c| c != '\n').count()
}

/// Splits `gap` where its first line ends, if it has more than one.
fn split_line(gap: &str) -> (&str, &str) {
    let end = blank_length(gap, Some('\n'));
    if gap[end..].starts_with('\n') { gap.split_at(end) } else { ("", gap) }
}

/// The line break and the indent that `lead` ends with, or its spaces if it is within a line.
fn spacing(lead: &str) -> &str {
    let spaces = &lead[lead.trim_end().len()..];
    &spaces[spaces.rfind('\n').unwrap_or(0)..]
}

impl Items {
    /// `step` is one level of indent.
    pub fn of(text: &str, node: &Node, step: &str) -> Self {
        let starts: Vec<_> =
            node.children.iter().map(|child| child.start).chain([node.inside.end]).collect();
        let (opening, mut lead) = split_line(&text[node.inside.start..starts[0]]);
        let padding = spacing(lead).to_owned();
        let mut ends_with_comma = true;
        let mut items = Vec::new();
        for (child, &next) in node.children.iter().zip(&starts[1..]) {
            let gap = &text[child.value.end..next];
            let (blanks, rest) = gap.split_at(blank_length(gap, None));
            let (before_comma, rest) = rest.strip_prefix(',').map_or(("", gap), |r| (blanks, r));
            let (remark, next_lead) = split_line(rest);
            ends_with_comma = rest.len() < gap.len();
            items.push(Item {
                lead: std::mem::replace(&mut lead, next_lead).to_owned(),
                body: text[child.start..child.value.end].to_owned(),
                before_comma: before_comma.to_owned(),
                remark: remark.to_owned(),
                width: width_at(text, child.value.end),
            });
        }
        let indent = match items.iter().rposition(Item::starts_line) {
            Some(index) => indent_at(text, starts[index]).to_owned(),
            None => [indent_at(text, node.inside.start), step].concat(),
        };
        Self {
            opening: opening.to_owned(),
            closing: lead.to_owned(),
            is_one_a_line: items.iter().all(Item::starts_line),
            items,
            ends_with_comma,
            indent,
            padding,
        }
    }

    /// The text with the items of `slots`. `make` is given a new item's index among them, and the
    /// indent of a line of its own.
    pub fn rearranged(
        mut self,
        slots: &[Slot],
        mut make: impl FnMut(usize, &str) -> Item,
    ) -> String {
        let mut is_kept = vec![false; self.items.len()];
        for slot in slots {
            if let Slot::Kept(index) = *slot {
                is_kept[index] = true;
            }
        }
        (0..is_kept.len()).filter(|&index| !is_kept[index]).for_each(|index| self.vacate(index));
        let mut result: Vec<Item> = Vec::new();
        for (place, slot) in slots.iter().enumerate() {
            let mut item = match *slot {
                Slot::Kept(index) => std::mem::take(&mut self.items[index]),
                Slot::New => self.placed(make(place, &self.indent), result.last()),
            };
            let was_first = matches!(slot, Slot::Kept(0));
            if item.lead.trim().is_empty() && !item.starts_line() && was_first != (place == 0) {
                item.lead = if place == 0 { self.padding.clone() } else { " ".to_owned() };
            }
            result.push(item);
        }
        self.joined(&result)
    }

    /// Hands what stood before an item that goes on to what follows it. A comment on a line above
    /// may be a heading or about something else, so only one on the item's own line goes with it.
    fn vacate(&mut self, index: usize) {
        let gone = std::mem::take(&mut self.items[index]);
        let is_last = index + 1 == self.items.len();
        let next = self.items.get_mut(index + 1).map_or(&mut self.closing, |next| &mut next.lead);
        *next = if next.starts_with('\n') {
            let shared_remark = if gone.starts_line() { "" } else { &gone.remark };
            [gone.lead.trim_end(), shared_remark, next].concat()
        } else if is_last && gone.lead.trim().is_empty() {
            std::mem::take(next)
        } else {
            gone.lead + next.trim_start()
        };
    }

    /// Puts a new item on the line of `previous` where the others share lines and there is room.
    fn placed(&self, mut item: Item, previous: Option<&Item>) -> Item {
        let width = item.body.chars().count() + 2;
        let shared = previous.map_or(0, |previous| previous.width) + width;
        let shares_line = !self.is_one_a_line
            && shared <= WIDTH
            && !item.body.contains('\n')
            && previous.is_none_or(|previous| previous.remark.trim().is_empty());
        item.lead = if shares_line { " ".to_owned() } else { format!("\n{}", self.indent) };
        item.width = if shares_line { shared } else { self.indent.len() + width };
        item
    }

    fn joined(&self, items: &[Item]) -> String {
        let mut text = self.opening.clone();
        let mut is_in_comment = ends_in_line_comment(&self.opening);
        // Nothing may follow a `//` comment on its line.
        let follow = |text: &mut String, is_in_comment: bool, lead: &str| {
            if is_in_comment && !lead.starts_with('\n') {
                *text += &format!("\n{}{}", self.indent, lead.trim_start());
            } else {
                *text += lead;
            }
        };
        for (index, item) in items.iter().enumerate() {
            let comma = if index + 1 < items.len() || self.ends_with_comma { "," } else { "" };
            follow(&mut text, is_in_comment, &item.lead);
            text.extend([&item.body, &item.before_comma, comma, &item.remark]);
            is_in_comment = ends_in_line_comment(&item.remark);
        }
        follow(&mut text, is_in_comment, &self.closing);
        text
    }
}

fn ends_in_line_comment(remark: &str) -> bool {
    comments(remark).last().is_some_and(|last| last.starts_with("//"))
}
