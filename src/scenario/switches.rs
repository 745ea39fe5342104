//! What a file and the Rules panel need of each switch, derived from its declaration in
//! `content::rules`.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Entries, Formula, KeyPath, resolve::Problems};
// The declarations name their types, and a new one needs no line here.
use crate::{content::*, dice::System};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Values {
    Keywords(&'static [&'static str]),
    Numbers(RangeInclusive<i64>),
    /// A fraction from 0 to 1.
    Share,
}

pub struct Switch {
    pub group: &'static str,
    pub key: &'static str,
    /// What the window calls it.
    pub name: &'static str,
    pub about: &'static str,
    /// Whether its default is a published rule, and not a house ruling.
    pub is_published: fn(&Rules) -> bool,
    pub values: Values,
    /// Its value as a file writes it.
    pub value: fn(&Rules) -> String,
}

/// The place of a switch in a file, for reporting a wrong value.
pub struct Slot<'a> {
    block: &'a KeyPath,
    key: &'static str,
    problems: &'a mut Problems,
}

/// A type that a switch can have.
pub trait Value: Sized {
    /// Its form in a file, which is wide enough to hold a wrong value too.
    type Written;
    /// What it can be, unless its switch is declared with a range.
    const VALUES: Values;

    fn written(self) -> Self::Written;
    fn read(written: Self::Written, allowed: Values, slot: Slot<'_>) -> Self;
    fn shown(self) -> String;
}

impl<T: Keyword> Value for T {
    type Written = Self;
    const VALUES: Values = Values::Keywords(T::VARIANTS);

    fn written(self) -> Self {
        self
    }

    fn read(written: Self, _: Values, _: Slot<'_>) -> Self {
        written
    }

    fn shown(self) -> String {
        format!("{self:?}")
    }
}

impl Value for bool {
    type Written = Self;
    const VALUES: Values = Values::Keywords(&["true", "false"]);

    fn written(self) -> Self {
        self
    }

    fn read(written: Self, _: Values, _: Slot<'_>) -> Self {
        written
    }

    fn shown(self) -> String {
        self.to_string()
    }
}

impl Value for Fraction {
    type Written = Formula;
    const VALUES: Values = Values::Share;

    fn written(self) -> Formula {
        Formula(self.to_string())
    }

    fn read(written: Formula, _: Values, slot: Slot<'_>) -> Self {
        slot.problems.fraction(&slot.block.field(slot.key), &written, 1)
    }

    fn shown(self) -> String {
        self.to_string()
    }
}

macro_rules! numbers {
    ($($type:ty),+) => {$(
        impl Value for $type {
            type Written = i64;
            const VALUES: Values = Values::Numbers(Self::MIN as i64..=Self::MAX as i64);

            fn written(self) -> i64 {
                self.into()
            }

            fn read(written: i64, allowed: Values, slot: Slot<'_>) -> Self {
                let Values::Numbers(range) = allowed else {
                    unreachable!("only a range takes the place of a number's own values")
                };
                slot.problems.field(slot.block, slot.key, written, range)
            }

            fn shown(self) -> String {
                self.to_string()
            }
        }
    )+};
}
numbers!(u32, i32);

/// The parts of a switch that depend on whether it has a range, or defaults by dice system.
macro_rules! field {
    (type $type:ty) => { <$type as Value>::Written };
    (type $type:ty, $($system:ident),+) => { Option<<$type as Value>::Written> };
    (default $type:ty, $default:expr) => { <$type as Value>::written($default) };
    (default $type:ty, $default:expr, $($system:ident),+) => { None };
    (values $type:ty) => { <$type as Value>::VALUES };
    (values $type:ty, $range:expr) => { Values::Numbers($range) };
}

macro_rules! block_and_table {
    ($($group:literal {$(
        $(#[doc = $about:literal])+
        $source:ident $key:ident $name:literal: $type:ty $([$range:expr])? = $default:expr
        $(, $system:ident => $there:expr)*;
    )+})+) => {
        /// A file's `rules`. A switch whose default follows `dice` is `None` until it is given.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields, rename = "Rules")]
        pub struct Block {
            $($(pub $key: field!(type $type $(, $system)*),)+)+
            /// The factor by attack type, then by the target's type.
            pub flux_table: Entries<Entries<Formula>>,
        }

        impl Default for Block {
            fn default() -> Self {
                Self {
                    $($($key: field!(default $type, $default $(, $system)*),)+)+
                    flux_table: Entries::default(),
                }
            }
        }

        impl Block {
            /// Validates the block, which is at `path`.
            pub(super) fn resolve(
                &self,
                flux_table: FluxTable,
                path: &KeyPath,
                problems: &mut Problems,
            ) -> Rules {
                Rules {
                    $($($key: match (Option::from(self.$key.clone()), self.dice) {
                        (Some(written), _) => {
                            let slot = Slot { block: path, key: stringify!($key), problems };
                            <$type>::read(written, field!(values $type $(, $range)?), slot)
                        }
                        $((None, System::$system) => $there,)*
                        (None, _) => $default,
                    },)+)+
                    flux_table,
                }
            }

            /// Gives every switch its value in `rules`, so that none depends on a default.
            pub(super) fn spell_out(&mut self, rules: &Rules) {
                $($(self.$key = rules.$key.written().into();)+)+
            }
        }

        pub const SWITCHES: &[Switch] = &[$($(Switch {
            group: $group,
            key: stringify!($key),
            name: $name,
            about: concat!($($about),+).trim_ascii_start(),
            is_published: $source,
            values: field!(values $type $(, $range)?),
            value: |rules| rules.$key.shown(),
        },)+)+];
    };
}
with_switches!(block_and_table);

fn published(_: &Rules) -> bool {
    true
}

fn house(_: &Rules) -> bool {
    false
}

fn in_crux(rules: &Rules) -> bool {
    rules.dice == System::FantasyCrux
}

/// The key of one cell of the Flux Table, below `rules`.
pub fn cell_key(attack: Flux, target: Flux) -> String {
    format!("flux_table.{attack}.{target}")
}

/// Every switch and every cell of the Flux Table, each by its key with its value.
pub fn values(rules: &Rules) -> impl Iterator<Item = (String, String)> {
    let cell = move |attack, target| {
        let factor = rules.flux_table.factor(DamageKind::Typed(attack), &[target]);
        (cell_key(attack, target), factor.to_string())
    };
    let cells =
        Flux::ALL.into_iter().flat_map(move |attack| Flux::ALL.map(|target| cell(attack, target)));
    SWITCHES.iter().map(|switch| (switch.key.to_owned(), (switch.value)(rules))).chain(cells)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::{Override, load, locate::Outline};

    #[test]
    fn every_switch_is_in_the_rulebook_and_in_a_standalone_scenario() {
        let (_, table) = include_str!("../../docs/rules.md").split_once("## Switches").unwrap();
        let standalone = load("toll-bridge".as_ref(), &[]).unwrap().to_standalone();
        let mut outline = Outline::new(&standalone);
        for Switch { key, name, .. } in SWITCHES {
            assert!(table.contains(&format!("`{key}`")) && table.contains(name), "{key}");
            let value = outline.span(&KeyPath::root("rules").field(key)).expect(key);
            assert_ne!(outline.text(&value), "None", "{key}");
        }
    }

    #[test]
    fn a_number_is_refused_just_outside_its_range() {
        let encounter = load("toll-bridge".as_ref(), &[]).unwrap();
        for Switch { key, values, .. } in SWITCHES {
            let Values::Numbers(range) = values else { continue };
            for wrong in [range.start() - 1, range.end() + 1] {
                let set = Override::new(format!("rules.{key}"), wrong.to_string());
                let cause = encounter.with(&[set]).unwrap_err().causes();
                assert!(cause.starts_with(&format!("{key} is {wrong}, out of range")), "{cause}");
            }
        }
    }
}
