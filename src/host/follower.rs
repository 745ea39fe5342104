//! The other end of a feed: it rebuilds the projection and the log from the updates alone.

use serde_json::{Value, json};

use super::{Update, feed::VERSION};
use crate::{
    battle::Snapshot,
    content::Setup,
    projection::{Caption, Projection},
    record::{
        read_setup,
        wire::{self, Names, Read, Wire},
    },
    words::Line,
};

pub struct Follower {
    /// Kept for when some are taken back.
    updates: Vec<Update>,
    document: Value,
    /// `None` until it is needed after a change.
    setup: Option<Setup>,
    log: Vec<Line>,
    caption: Option<Caption>,
}

impl Default for Follower {
    fn default() -> Self {
        Self {
            updates: Vec::new(),
            document: json!({}),
            setup: None,
            log: Vec::new(),
            caption: None,
        }
    }
}

impl Follower {
    /// After a fault, the feed must be followed again from its start.
    pub fn follow(&mut self, mut update: Update) -> Read<()> {
        if let Some(keep) = update.keep.take() {
            let earlier = std::mem::take(self).updates;
            let kept = earlier.get(..keep).ok_or("the feed keeps more updates than it has had")?;
            kept.iter().try_for_each(|update| self.follow(update.clone()))?;
        }
        if update == Update::default() {
            return Ok(());
        }
        let number = self.updates.len() + 1;
        self.apply(&update).map_err(|fault| format!("update {number} of the feed: {fault}"))?;
        self.updates.push(update);
        Ok(())
    }

    fn apply(&mut self, update: &Update) -> Read<()> {
        for change in &update.changes {
            let path = change.path();
            change.apply(&mut self.document).ok_or_else(|| format!("there is no {path}"))?;
            if !path.starts_with("/state") {
                self.setup = None;
            }
        }
        if self.document["version"] != VERSION {
            return Err(format!("this Fluxhex reads only feeds of version {VERSION}"));
        }
        self.caption = None;
        if !update.caption.is_null() {
            let names = Names::new(read(&mut self.setup, &self.document)?);
            let caption = Caption::read(&update.caption, &names)?;
            if caption.revises {
                self.log.pop();
            }
            let lines = caption.lines.iter().cloned();
            self.log.extend(lines.map(|(tone, text)| Line { tone, text, event: None }));
            self.caption = Some(caption);
        }
        Ok(())
    }

    pub fn log(&self) -> &[Line] {
        &self.log
    }

    /// That of the latest update.
    pub fn caption(&self) -> Option<&Caption> {
        self.caption.as_ref()
    }

    pub fn projection(&mut self) -> Read<Projection> {
        let setup = read(&mut self.setup, &self.document)?;
        let names = Names::new(setup);
        let state: Snapshot = wire::field(&self.document, "state", &names)?;
        if state.seat.is_some_and(|seat| seat >= state.order.len()) {
            return Err("state: there is no such seat".to_owned());
        }
        let audience = wire::field(&self.document, "audience", &names)?;
        Ok(Projection { audience, setup: setup.clone(), state })
    }
}

fn read<'a>(setup: &'a mut Option<Setup>, document: &Value) -> Read<&'a Setup> {
    match setup {
        Some(setup) => Ok(setup),
        None => Ok(setup.insert(read_setup(&document["scene"], &document["content"])?)),
    }
}
