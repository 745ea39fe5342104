//! Which items of a list or a map are the same ones after a change, though edited, moved or renamed.

use std::collections::{HashMap, VecDeque};

use super::{
    tidy::in_one_line,
    tree::{Node, Shape},
};

/// The most pairs of items that are weighed against each other.
const MOST_WEIGHED: usize = 250_000;
/// How alike two items must be to count as one, though the place or the name is another.
const ALIKE: f32 = 0.5;
/// What a pair is worth for standing in the same place, and for nothing else.
const SAME_PLACE: f32 = 0.01;

/// For each child of `new`, the index of the child of `old` that it comes from.
pub fn origins(old: &Node, new: &Node) -> Vec<Option<usize>> {
    let (before, after) = (&old.children[..], &new.children[..]);
    // Such as the rows of a map, which stay where they are whatever is painted on them.
    let is_plain = |item: &Node| item.key.is_empty() && item.shape == Shape::Plain;
    if before.len() == after.len() && before.iter().chain(after).all(is_plain) {
        return (0..after.len()).map(Some).collect();
    }
    let mut pairing = Pairing {
        before,
        after,
        origins: vec![None; after.len()],
        is_taken: vec![false; before.len()],
    };
    if new.shape == Shape::Map {
        pairing.pair_by(|entry| entry.key.clone());
    } else {
        pairing.pair_ends();
        pairing.pair_by(in_one_line);
    }
    pairing.pair_by_likeness();
    pairing.origins
}

struct Pairing<'a> {
    before: &'a [Node],
    after: &'a [Node],
    origins: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Pairing<'_> {
    fn pair(&mut self, old: usize, new: usize) {
        self.origins[new] = Some(old);
        self.is_taken[old] = true;
    }

    /// The items that are still alone, before and after.
    fn rest(&self) -> (Vec<usize>, Vec<usize>) {
        (
            (0..self.before.len()).filter(|&old| !self.is_taken[old]).collect(),
            (0..self.after.len()).filter(|&new| self.origins[new].is_none()).collect(),
        )
    }

    /// Pairs what is unchanged at the start and at the end.
    fn pair_ends(&mut self) {
        let (before, after) = (self.before, self.after);
        let is_same = |&(old, new): &(usize, usize)| before[old].equals(&after[new]);
        for (old, new) in (0..before.len()).zip(0..after.len()).take_while(is_same) {
            self.pair(old, new);
        }
        let (olds, news) = self.rest();
        for (old, new) in olds.into_iter().rev().zip(news.into_iter().rev()).take_while(is_same) {
            self.pair(old, new);
        }
    }

    fn pair_by(&mut self, mark: impl Fn(&Node) -> String) {
        let (olds, news) = self.rest();
        let mut waiting = HashMap::<_, VecDeque<_>>::new();
        for old in olds {
            waiting.entry(mark(&self.before[old])).or_default().push_back(old);
        }
        for new in news {
            if let Some(old) =
                waiting.get_mut(&mark(&self.after[new])).and_then(VecDeque::pop_front)
            {
                self.pair(old, new);
            }
        }
    }

    /// Of all ways to pair the rest without crossing, takes the one with the most likeness.
    fn pair_by_likeness(&mut self) {
        let (olds, news) = self.rest();
        if olds.len() * news.len() > MOST_WEIGHED {
            return olds.into_iter().zip(news).for_each(|(old, new)| self.pair(old, new));
        }
        // How many of the items that are paired already stand before one of the rest.
        let gap = |rest: &[usize], index: usize| rest[index] - index;
        let last_gap = self.after.len() - news.len();
        let (before, after) = (self.before, self.after);
        let worth = |row: usize, column: usize| {
            let place = match (gap(&olds, row), gap(&news, column)) {
                (old, new) if old != new => Place::Other,
                (gap, _) if gap == last_gap => Place::End,
                _ => Place::Same,
            };
            worth(&before[olds[row]], &after[news[column]], place)
        };
        let mut best = vec![vec![0.0_f32; news.len() + 1]; olds.len() + 1];
        for row in (0..olds.len()).rev() {
            for column in (0..news.len()).rev() {
                let paired = worth(row, column).unwrap_or(0.0) + best[row + 1][column + 1];
                best[row][column] = paired.max(best[row + 1][column]).max(best[row][column + 1]);
            }
        }
        let (mut row, mut column) = (0, 0);
        while row < olds.len() && column < news.len() {
            let is_best = |worth: f32| worth + best[row + 1][column + 1] >= best[row][column];
            if worth(row, column).is_some_and(is_best) {
                self.pair(olds[row], news[column]);
                row += 1;
                column += 1;
            } else if best[row + 1][column] >= best[row][column + 1] {
                row += 1;
            } else {
                column += 1;
            }
        }
    }
}

/// Where an item stands among the unchanged ones, compared with another.
enum Place {
    Same,
    /// Both are at the end, which is also where a new item comes after an old one has gone.
    End,
    Other,
}

/// `None` for two items that are not the same one.
fn worth(old: &Node, new: &Node, place: Place) -> Option<f32> {
    let likeness = likeness(old, new);
    let may_be_same = match place {
        Place::Same => true,
        Place::End if !new.key.is_empty() => likeness >= ALIKE,
        Place::End => likeness > 0.0 || new.shape != Shape::Struct || !new.head.is_empty(),
        Place::Other => likeness > ALIKE,
    };
    may_be_same.then_some(likeness + SAME_PLACE)
}

/// From 0 for values that share nothing to 1 for equal ones.
fn likeness(old: &Node, new: &Node) -> f32 {
    if !old.has_form_of(new) {
        return 0.0;
    }
    let most = old.stated().count().max(new.stated().count());
    let shared: f32 = if new.shape == Shape::Struct {
        new.stated().filter_map(|field| Some(likeness(old.child(&field.key)?, field))).sum()
    } else {
        let pairs = old.children.iter().zip(&new.children);
        pairs.filter(|(old, new)| old.key == new.key).map(|(old, new)| likeness(old, new)).sum()
    };
    if most == 0 { 1.0 } else { shared / most as f32 }
}
