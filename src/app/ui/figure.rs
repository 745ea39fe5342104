//! A sheet's figure and portrait, as SVG.

use crate::{
    content::{Icon, Sheet},
    scenario::format,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Appearance(Option<Icon>);

impl Appearance {
    pub fn of(sheet: &Sheet) -> Self {
        Self(sheet.icon)
    }

    pub fn stature(self) -> f32 {
        if self.0 == Some(Icon::Crown) { 1.5 } else { 1.0 }
    }

    pub fn hovers(self) -> bool {
        self.0 == Some(Icon::Wisp)
    }
}

pub fn of_written(_name: &str, sheet: &format::Sheet) -> Appearance {
    Appearance(sheet.icon)
}

pub fn svg(_: Appearance) -> String {
    r##"<path d="M-26 56-14-10H14L26 56ZM0-50A20 20 0 1 0 .1-50Z" fill="#c9c2d6" stroke="#241c2e" stroke-width="3"/>"##.to_owned()
}

pub fn portrait_svg(appearance: Appearance) -> String {
    svg(appearance)
}
