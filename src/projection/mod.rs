//! A battle as one audience knows it. What they don't know is absent, and so is every id, number
//! and name that would count it.
//!
//! A [`Projector`] follows a record event by event, and so remembers what was seen. A [`Lens`]
//! takes a battle as it stands, which is all that the AI has.

mod caption;
mod catalogue;
mod lens;
mod picture;
mod projector;
mod recall;
mod sighting;

use std::sync::Arc;

pub use caption::Caption;
pub use lens::Lens;
pub use picture::{Picture, Sight};
pub use projector::{Changed, Projector};
pub use sighting::{Delivery, Die, Incident, Sighting, Test};

use crate::{
    battle::{Audience, Battle, Snapshot},
    content::{Appearance, Cue, Happening, Setup, Sheet, Turn},
};

/// A whole battle of its own, so the engine's previews run on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Projection {
    /// In the projection's own ids.
    pub audience: Audience,
    /// Its map is the terrain as last seen, and it places every unit that is known.
    pub setup: Setup,
    pub state: Snapshot,
}

impl Projection {
    pub fn battle(&self) -> Result<Battle, &'static str> {
        Battle::of_projection(Arc::new(self.setup.clone()), self.state.clone())
    }
}

/// What can be known of an event before it comes. Its speech is heard only then.
fn foretelling(happening: &Happening) -> Option<Happening> {
    (happening.foretold && matches!(happening.when, Cue::Round { .. }))
        .then(|| Happening { say: Vec::new(), ..happening.clone() })
}

/// A sheet that can do nothing.
fn bare_sheet(name: String, turn: Turn, hp: u32) -> Sheet {
    Sheet {
        name,
        about: String::new(),
        icon: None,
        figure: Appearance::default(),
        picture: None,
        temperament: None,
        turn,
        hp,
        speed: 0,
        defense: 0,
        evade: 0,
        flux: Vec::new(),
        attributes: Vec::new(),
        scores: Vec::new(),
        skills: Vec::new(),
        equipped: Vec::new(),
        actions: Vec::new(),
        traits: Vec::new(),
        immune: Vec::new(),
        immune_to_pushes: false,
        immune_to_intents: Vec::new(),
        carried: Vec::new(),
        items: Vec::new(),
        potential: 0,
        reactions: 0,
        phases: Vec::new(),
    }
}
