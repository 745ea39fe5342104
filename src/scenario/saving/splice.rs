//! Applying the difference between two values to the text that one of them was read from.

use std::collections::HashMap;

use super::{
    align,
    items::{Item, Items, Slot, indent_at},
    tidy::{self, Margin},
    tree::{Node, Shape},
};

/// `text`, which reads as `old`, changed as little as it takes to read as `new`.
pub fn spliced(text: &str, old: &Node, new: &Node) -> Option<String> {
    let root = Node::read(text)?;
    let step = root.children.first().map(|first| indent_at(text, first.start));
    let step = step.filter(|step| !step.is_empty()).unwrap_or(tidy::USUAL_STEP);
    let mut splicer = Splicer { text, step, removed: HashMap::new() };
    let mut value = splicer.value(&root, old, new, 0);
    // What has left one list may have gone to an earlier one.
    if !splicer.removed.is_empty() {
        value = splicer.value(&root, old, new, 0);
    }
    Some([&text[..root.value.start], &value, &text[root.value.end..]].concat())
}

struct Splicer<'a> {
    text: &'a str,
    /// One level of the text's indent.
    step: &'a str,
    /// The items with comments that have left their lists, by their key and value.
    removed: HashMap<String, Item>,
}

/// A value as it is written, as that reads, and as it should read.
#[derive(Clone, Copy)]
struct Change<'a> {
    written: &'a Node,
    old: &'a Node,
    new: &'a Node,
    depth: usize,
}

impl Splicer<'_> {
    /// The text to take the place of the value of `written`.
    fn value(&mut self, written: &Node, old: &Node, new: &Node, depth: usize) -> String {
        let text = self.text;
        let filled = |hole: &std::ops::Range<usize>, filling: String| {
            [&text[written.value.start..hole.start], &filling, &text[hole.end..written.value.end]]
                .concat()
        };
        if old.equals(new) {
            return text[written.value.clone()].to_owned();
        }
        if let ("Some", [inner]) = (written.head.as_str(), &written.children[..])
            && new.head != "None"
        {
            return filled(&inner.value, self.value(inner, old, new, depth));
        }
        let change = Change { written, old, new, depth };
        let is_blank = text[written.inside.clone()].trim().is_empty();
        let is_parallel =
            written.shape == old.shape && written.children.len() == old.children.len();
        let inside = match new.shape {
            _ if is_blank || !old.has_form_of(new) => None,
            Shape::Struct if written.shape == Shape::Struct || written.children.is_empty() => {
                Some(self.fields(change))
            }
            Shape::Tuple | Shape::List | Shape::Map if is_parallel => Some(self.items(change)),
            _ => None,
        };
        match inside {
            Some(inside) => filled(&written.inside, inside),
            None => self.replacement(change),
        }
    }

    fn replacement(&self, Change { written, new, depth, .. }: Change) -> String {
        // A number that goes without quotes stays so.
        let is_number = |text: &str| text.parse::<u32>().is_ok_and(|read| read.to_string() == text);
        let unquoted = new.head.trim_matches('"');
        if is_number(&written.head) && is_number(unquoted) {
            return unquoted.to_owned();
        }
        if new.shape == Shape::Plain {
            return new.head.clone();
        }
        let margin = Margin { depth, indent: indent_at(self.text, written.start), step: self.step };
        tidy::laid_out(new, margin).split_off(new.label().len())
    }

    /// The key and the value of an item that stays.
    fn body(&mut self, Change { written, old, new, depth }: Change) -> String {
        let text = self.text;
        let label = &text[written.start..written.value.start];
        let label = if old.key == new.key { label.to_owned() } else { new.label() };
        label + &self.value(written, old, new, depth)
    }

    fn fields(&mut self, Change { written, old, new, depth }: Change) -> String {
        let mut items = Items::of(self.text, written, self.step);
        let mut fields: Vec<(Slot, &Node)> = Vec::new();
        for (index, field) in written.children.iter().enumerate() {
            match (old.child(&field.key), new.child(&field.key)) {
                (Some(old), Some(new)) if old.equals(new) => fields.push((Slot::Kept(index), new)),
                (Some(_), Some(new))
                    if new.is_default.get() && !items.items[index].has_comment() => {}
                (Some(old), Some(new)) => {
                    let change = Change { written: field, old, new, depth: depth + 1 };
                    items.items[index].body = self.body(change);
                    fields.push((Slot::Kept(index), new));
                }
                (None, Some(new)) => {
                    let change = Change { written: field, old: new, new, depth: depth + 1 };
                    items.items[index].body = new.label() + &self.replacement(change);
                    fields.push((Slot::Kept(index), new));
                }
                (None, None) => fields.push((Slot::Kept(index), field)),
                (Some(_), None) => {}
            }
        }
        // A field that wasn't written follows the one that the format has before it.
        let mut next_place = 0;
        for field in &new.children {
            let is_changed = old.child(&field.key).is_none_or(|old| !old.equals(field));
            if let Some(place) = fields.iter().position(|(_, kept)| kept.key == field.key) {
                next_place = place + 1;
            } else if is_changed && !field.is_default.get() {
                fields.insert(next_place, (Slot::New, field));
                next_place += 1;
            }
        }
        let (slots, nodes): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
        items.rearranged(&slots, |place, indent| self.fresh(nodes[place], depth + 1, indent))
    }

    fn items(&mut self, Change { written, old, new, depth }: Change) -> String {
        let mut items = Items::of(self.text, written, self.step);
        let origins = if new.shape == Shape::Tuple && old.children.len() == new.children.len() {
            (0..new.children.len()).map(Some).collect()
        } else {
            align::origins(old, new)
        };
        let mut is_kept = vec![false; old.children.len()];
        for (new, &origin) in new.children.iter().zip(&origins) {
            if let Some(index) = origin {
                let (written, old) = (&written.children[index], &old.children[index]);
                items.items[index].body = self.body(Change { written, old, new, depth: depth + 1 });
                is_kept[index] = true;
            }
        }
        for ((item, old), is_kept) in items.items.iter().zip(&old.children).zip(is_kept) {
            if !is_kept && old.shape == Shape::Struct && item.starts_line() && item.has_comment() {
                self.removed.insert(old.label() + &tidy::in_one_line(old), item.clone());
            }
        }
        let slots: Vec<_> =
            origins.iter().map(|origin| origin.map_or(Slot::New, Slot::Kept)).collect();
        items
            .rearranged(&slots, |place, indent| self.fresh(&new.children[place], depth + 1, indent))
    }

    /// An item that wasn't in its list, as it was written in another or else tidily.
    fn fresh(&self, new: &Node, depth: usize, indent: &str) -> Item {
        let moved = self.removed.get(&(new.label() + &tidy::in_one_line(new))).cloned();
        let margin = Margin { depth, indent, step: self.step };
        moved.unwrap_or_else(|| Item::new(tidy::laid_out(new, margin)))
    }
}
