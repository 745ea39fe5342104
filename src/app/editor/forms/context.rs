//! Where some effects stand, which decides what their menus offer and what those call the units.

use super::Names;
use crate::{content::Who, scenario::format::Site};

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub names: &'a Names,
    pub site: Site,
    pub actor: &'a str,
    pub target: &'a str,
    /// They are inside a condition or a save.
    pub is_nested: bool,
}

impl<'a> Context<'a> {
    pub fn new(site: Site, names: &'a Names) -> Self {
        let [actor, target] = match site {
            Site::HitTable | Site::Intent => ["the user", "the target"],
            Site::User => ["the user"; 2],
            Site::Trigger => ["the bearer"; 2],
            Site::Phase => ["the boss"; 2],
            Site::Prop | Site::EventAt => ["whoever is there"; 2],
            Site::EventOn => ["the unit"; 2],
        };
        Self { names, site, actor, target, is_nested: false }
    }

    pub fn name(self, who: Who) -> &'a str {
        match who {
            Who::Actor => self.actor,
            Who::Target => self.target,
        }
    }
}
