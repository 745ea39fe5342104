//! The difference between two JSON documents, as the `add`, `remove` and `replace` of RFC 6902.

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
pub enum Change {
    Add { path: String, value: Value },
    Remove { path: String },
    Replace { path: String, value: Value },
}

/// Adds to `changes` what turns `old`, which is at `path`, into `new`. Keys are the format's own
/// words, so none needs escaping.
pub fn compare(path: &str, old: &Value, new: &Value, changes: &mut Vec<Change>) {
    let below = |key: &dyn std::fmt::Display| format!("{path}/{key}");
    match (old, new) {
        _ if old == new => {}
        (Value::Object(old), Value::Object(new)) => {
            let dropped = old.keys().filter(|key| !new.contains_key(*key));
            changes.extend(dropped.map(|key| Change::Remove { path: below(key) }));
            for (key, value) in new {
                match old.get(key) {
                    Some(was) => compare(&below(key), was, value, changes),
                    None => changes.push(Change::Add { path: below(key), value: value.clone() }),
                }
            }
        }
        // A hex is replaced whole.
        (Value::Array(old), Value::Array(items)) if items.len() != 2 || !items[0].is_number() => {
            let dropped = (items.len()..old.len()).rev();
            changes.extend(dropped.map(|index| Change::Remove { path: below(&index) }));
            for (index, value) in items.iter().enumerate() {
                match old.get(index) {
                    Some(was) if was == value => {}
                    Some(was) => compare(&below(&index), was, value, changes),
                    None => changes.push(Change::Add { path: below(&index), value: value.clone() }),
                }
            }
        }
        _ => changes.push(Change::Replace { path: path.to_owned(), value: new.clone() }),
    }
}

impl Change {
    pub fn path(&self) -> &str {
        let (Self::Add { path, .. } | Self::Remove { path } | Self::Replace { path, .. }) = self;
        path
    }

    /// `None` if `document` has no such place.
    pub fn apply(&self, document: &mut Value) -> Option<()> {
        let (parent, key) = self.path().rsplit_once('/')?;
        let index = key.parse::<usize>().ok();
        match (self, document.pointer_mut(parent)?) {
            (Self::Add { value, .. }, Value::Object(map)) => {
                _ = map.insert(key.to_owned(), value.clone())
            }
            (Self::Remove { .. }, Value::Object(map)) => _ = map.remove(key)?,
            (Self::Replace { value, .. }, Value::Object(map)) => {
                map.get_mut(key)?.clone_from(value)
            }
            (Self::Add { value, .. }, Value::Array(list)) if index? <= list.len() => {
                list.insert(index?, value.clone());
            }
            (Self::Remove { .. }, Value::Array(list)) if index? < list.len() => {
                _ = list.remove(index?)
            }
            (Self::Replace { value, .. }, Value::Array(list)) => {
                list.get_mut(index?)?.clone_from(value)
            }
            _ => return None,
        }
        Some(())
    }
}
