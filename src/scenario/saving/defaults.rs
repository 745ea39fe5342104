//! Which fields may be left out. The format's own types are asked, by reading a small document
//! without the field, so that no list of defaults has to be kept in step with them.

use std::{
    any::type_name,
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
};

use serde::{Serialize, de::DeserializeOwned};

use super::tree::{Node, Shape};
use crate::scenario::locate::options;

/// The default of each field that has one, by the route to its struct and then by its name.
static KNOWN: Mutex<BTreeMap<String, BTreeMap<String, Node>>> = Mutex::new(BTreeMap::new());

/// The values around another, the outermost first, each with the index of the next one in it.
type Trail<'a> = Vec<(&'a Node, usize)>;

/// The tree of `value`, in which the fields that may be left out are marked.
pub fn tree_of<T: Serialize + DeserializeOwned>(value: &T) -> Node {
    let root = Node::of(value);
    mark::<T>(&root, type_name::<T>(), &mut Vec::new());
    root
}

fn mark<'a, T: Serialize + DeserializeOwned>(node: &'a Node, route: &str, trail: &mut Trail<'a>) {
    if node.shape == Shape::Struct {
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let defaults = known.entry(route.to_owned()).or_insert_with(|| {
            let keys = node.children.iter().map(|field| &field.key);
            keys.filter_map(|key| Some((key.clone(), default::<T>(node, key, trail)?))).collect()
        });
        for field in &node.children {
            field.is_default.set(defaults.get(&field.key).is_some_and(|usual| usual.equals(field)));
        }
    }
    for (index, child) in node.children.iter().enumerate() {
        if child.children.is_empty() {
            continue;
        }
        let step = match node.shape {
            Shape::Struct => child.key.clone(),
            Shape::Tuple => index.to_string(),
            Shape::Plain | Shape::List | Shape::Map => String::new(),
        };
        trail.push((node, index));
        mark::<T>(child, &format!("{route}/{step} {}", child.head), trail);
        trail.pop();
    }
}

/// What the field `key` of `node` reads as when it is left out.
fn default<T: Serialize + DeserializeOwned>(node: &Node, key: &str, trail: &Trail) -> Option<Node> {
    let others = node.children.iter().filter(|field| field.key != key);
    let mut text = node.label() + &node.around(others.map(hollow));
    for &(outer, wanted) in trail.iter().rev() {
        let children = outer.children.iter().enumerate();
        let kept = children.filter(|(index, _)| *index == wanted || !is_collection(outer));
        let written =
            kept.map(|(at, child)| if at == wanted { text.clone() } else { hollow(child) });
        text = outer.label() + &outer.around(written);
    }
    let read = Node::of(&options().from_str::<T>(&text).ok()?);
    let same_place = trail.iter().try_fold(&read, |found, &(outer, index)| match outer.shape {
        Shape::Struct => found.child(&outer.children[index].key),
        Shape::Tuple => found.children.get(index),
        Shape::Plain | Shape::List | Shape::Map => found.children.first(),
    });
    same_place?.child(key).cloned()
}

fn is_collection(node: &Node) -> bool {
    matches!(node.shape, Shape::List | Shape::Map)
}

/// `node` with its key, and with nothing in its lists and maps.
fn hollow(node: &Node) -> String {
    let children = node.children.iter().filter(|_| !is_collection(node));
    node.label() + &node.around(children.map(hollow))
}
