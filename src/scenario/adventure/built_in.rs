//! The adventures that are part of the binary.

pub struct BuiltIn {
    pub name: &'static str,
    pub text: &'static str,
    /// Those beside it, by name.
    pub files: &'static [(&'static str, &'static str)],
}

macro_rules! adventure {
    ($name:literal: $($file:literal),+ $(,)?) => {
        BuiltIn {
            name: $name,
            text: include_str!(concat!("../../../adventures/", $name, "/adventure.ron")),
            files: &[$(($file, include_str!(concat!("../../../adventures/", $name, "/", $file)))),+],
        }
    };
}

pub const BUILT_IN: &[BuiltIn] = &[adventure!("lantern-road":
    "party.ron",
    "last-lit-lamp.ron",
    "tallow-works.ron",
    "reed-causeway.ron",
    "snuffers-gate.ron",
    "wick-wagon.ron",
    "false-lights.ron",
    "night-ferry.ron",
    "oil-store.ron",
    "moth-abbey.ron",
    "long-stair.ron",
    "mirror-house.ron",
    "first-lamp.ron",
)];
