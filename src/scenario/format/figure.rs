//! A sheet's `figure`, as it is written.

use serde::{Deserialize, Serialize};

use crate::content::{
    Appearance,
    appearance::{Back, Body, Colour, Hat, Head, Held, Stature},
};

/// What is left out is as in the figure that the sheet would have without it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Figure {
    /// The name of a built-in figure to start from.
    pub like: Option<String>,
    pub body: Option<Body>,
    pub head: Option<Head>,
    pub hat: Option<Hat>,
    pub hand: Option<Held>,
    pub off_hand: Option<Held>,
    pub back: Option<Back>,
    pub main: Option<Colour>,
    pub trim: Option<Colour>,
    pub skin: Option<Colour>,
    pub hair: Option<Colour>,
    pub glow: Option<Colour>,
    pub stature: Option<Stature>,
}

impl Figure {
    /// `base` with what is written here. A `body` with no `like` takes only the colours of `base`,
    /// so that a wolf doesn't come out in a helmet that nobody asked for.
    pub fn over(&self, base: Appearance) -> Appearance {
        let starts_afresh = self.body.is_some() && self.like.is_none();
        let parts = if starts_afresh { Appearance::default() } else { base };
        Appearance {
            body: self.body.unwrap_or(parts.body),
            head: self.head.unwrap_or(parts.head),
            hat: self.hat.unwrap_or(parts.hat),
            hand: self.hand.unwrap_or(parts.hand),
            off_hand: self.off_hand.unwrap_or(parts.off_hand),
            back: self.back.unwrap_or(parts.back),
            main: self.main.unwrap_or(base.main),
            trim: self.trim.unwrap_or(base.trim),
            skin: self.skin.unwrap_or(base.skin),
            hair: self.hair.unwrap_or(base.hair),
            glow: self.glow.unwrap_or(base.glow),
            stature: self.stature.unwrap_or(parts.stature),
        }
    }

    pub fn like(name: &str) -> Self {
        Self { like: Some(name.to_owned()), ..Self::default() }
    }
}

/// The figure that looks like this on any sheet.
impl From<Appearance> for Figure {
    fn from(appearance: Appearance) -> Self {
        fn unusual<T: Default + PartialEq>(part: T) -> Option<T> {
            (part != T::default()).then_some(part)
        }
        Self {
            like: None,
            body: Some(appearance.body),
            head: unusual(appearance.head),
            hat: unusual(appearance.hat),
            hand: unusual(appearance.hand),
            off_hand: unusual(appearance.off_hand),
            back: unusual(appearance.back),
            main: Some(appearance.main),
            trim: Some(appearance.trim),
            skin: Some(appearance.skin),
            hair: Some(appearance.hair),
            glow: Some(appearance.glow),
            stature: unusual(appearance.stature),
        }
    }
}
