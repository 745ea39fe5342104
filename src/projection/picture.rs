//! A projection in the form that a screen draws and previews orders on.

use std::borrow::Cow;

use crate::{
    battle::{Audience, Battle, View},
    board::Hex,
};

/// How well a hex is known under fog.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    Unexplored,
    Remembered,
    InView,
}

/// The battle as one audience knows it at one moment.
#[derive(Debug)]
pub struct Picture {
    pub view: View<'static>,
    /// For each hex in reading order. It is empty where fog hides nothing.
    sights: Vec<Sight>,
}

impl Picture {
    /// Of a battle in which nothing is hidden.
    pub fn whole(battle: Battle) -> Self {
        Self { view: View::whole(Cow::Owned(battle), Audience::Gm), sights: Vec::new() }
    }

    /// `view` is what `audience` knows of `whole`.
    pub(super) fn new(view: View<'static>, whole: &Battle, audience: Audience) -> Self {
        let sight = |hex| match whole.is_in_view(audience, hex) {
            true => Sight::InView,
            false if whole.has_explored(audience, hex) => Sight::Remembered,
            false => Sight::Unexplored,
        };
        let hexes = whole.rules().fog.then(|| whole.board().hexes());
        Self { view, sights: hexes.into_iter().flatten().map(sight).collect() }
    }

    pub fn sight(&self, hex: Hex) -> Sight {
        let known = self.view.board().index(hex).and_then(|index| self.sights.get(index));
        known.copied().unwrap_or(Sight::InView)
    }

    pub fn sights(&self) -> &[Sight] {
        &self.sights
    }
}
