//! One audience's feed as JSON: an update for each event that changed what they know, or that they saw.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    basis::Basis,
    patch::{self, Change},
};
use crate::{
    battle::Audience,
    projection::{Caption, Changed, Projector},
    record::{Record, wire::Wire, write_scene},
};

pub const VERSION: u64 = 1;

/// docs/feeds.md describes the format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Update {
    /// First, all but this many of the updates so far are taken back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keep: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
    #[serde(skip_serializing_if = "Value::is_null")]
    pub caption: Value,
}

pub struct Feed {
    pub audience: Audience,
    basis: Basis,
    projector: Projector,
    /// The projection as the updates so far have written it.
    document: Value,
    updates: Vec<Update>,
    /// How many of the updates the listener has, and whether it has others that must go.
    sent: usize,
    has_sent_too_many: bool,
}

impl Feed {
    pub fn new(record: &Record, audience: Audience) -> Self {
        let projector = Projector::new(record, audience);
        let projection = projector.projection();
        let own = projection.audience.write(&projection.setup);
        let changes = vec![
            Change::Add { path: "/version".to_owned(), value: json!(VERSION) },
            Change::Add { path: "/audience".to_owned(), value: own },
        ];
        let mut feed = Self {
            audience,
            basis: Basis::of(record),
            projector,
            document: json!({}),
            updates: Vec::new(),
            sent: 0,
            has_sent_too_many: false,
        };
        feed.publish(changes, Changed::ALL, None);
        feed
    }

    pub fn projector(&self) -> &Projector {
        &self.projector
    }

    /// Projects the steps that are new. If earlier ones have changed, it starts again.
    pub fn catch_up(&mut self, record: &Record) {
        let still_holds = self.basis.events_unchanged(record) >= Some(self.projector.followed());
        let outdated =
            (!still_holds).then(|| std::mem::replace(self, Self::new(record, self.audience)));
        self.basis = Basis::of(record);
        while self.projector.followed() < record.event_count() {
            let (changed, caption) = self.projector.follow(record);
            self.publish(Vec::new(), changed, caption);
        }
        // Taking back what was secret leaves the updates as they were, so nobody hears of it.
        if let Some(old) = outdated {
            let pairs = old.updates[..old.sent].iter().zip(&self.updates);
            self.sent = pairs.take_while(|(was, is)| was == is).count();
            self.has_sent_too_many = old.has_sent_too_many || self.sent < old.sent;
        }
    }

    fn publish(&mut self, mut changes: Vec<Change>, changed: Changed, caption: Option<Caption>) {
        let projection = self.projector.projection();
        let setup = &projection.setup;
        let parts = [
            ("content", changed.content.then(|| setup.content.write(setup))),
            ("scene", changed.scene.then(|| write_scene(setup))),
            ("state", changed.state.then(|| projection.state.write(setup))),
        ];
        for (key, new) in parts {
            let Some(new) = new else { continue };
            let path = format!("/{key}");
            match self.document.get(key) {
                Some(old) => patch::compare(&path, old, &new, &mut changes),
                None => changes.push(Change::Add { path, value: new.clone() }),
            }
            self.document[key] = new;
        }
        let update = Update { keep: None, changes, caption: caption.write(setup) };
        if update != Update::default() {
            self.updates.push(update);
        }
    }

    pub fn take_news(&mut self) -> Vec<Update> {
        let keep = std::mem::take(&mut self.has_sent_too_many).then_some(self.sent);
        let taking_back = keep.map(|_| Update { keep, ..Update::default() });
        let news = self.updates[self.sent..].iter().cloned();
        self.sent = self.updates.len();
        taking_back.into_iter().chain(news).collect()
    }
}
