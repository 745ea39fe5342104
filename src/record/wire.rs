//! How values are written in a record. Content goes by name and hexes by column and row, so a
//! file doesn't depend on the order in which a release numbers them. Reading checks that
//! everything named exists.

use std::collections::HashMap;

use serde_json::{Map, Value, json};
use smallvec::{Array, SmallVec};

use crate::{
    battle::Label,
    board::{Board, Hex, Place, TerrainId, hex_at},
    content::{
        ActionId, AttributeId, ConditionalId, Content, DamageKinds, DiceId, Flux, FluxPool, GearId,
        GroupId, HappeningId, IntentId, NoteId, PartyId, SaveId, Setup, SheetId, StatusId, TeamId,
        Topic, TriggerId, UnitId,
    },
};

pub type Read<T> = Result<T, String>;

/// What a record's names and numbers are read against.
#[derive(Default)]
pub struct Names<'a> {
    /// Each entry's id, by its list and its name.
    ids: HashMap<(&'static str, String), usize>,
    /// These two are `None` while the content or the map itself is being read.
    pub(super) content: Option<&'a Content>,
    pub(super) board: Option<&'a Board>,
    pub(super) parties: usize,
    pub(super) teams: usize,
    pub(super) happenings: usize,
    pub(super) groups: usize,
    pub(super) conditionals: usize,
    pub(super) saves: usize,
    /// How many units there are so far.
    pub units: usize,
}

pub trait Wire: Sized {
    fn write(&self, setup: &Setup) -> Value;
    fn read(value: &Value, names: &Names<'_>) -> Read<Self>;
}

pub fn unexpected<T>(value: &Value, wanted: &str) -> Read<T> {
    Err(format!(
        "expected {wanted}, found {}",
        value.to_string().chars().take(40).collect::<String>()
    ))
}

/// A field that is left out reads as `null`, which is how a later version adds one.
pub fn field<T: Wire>(object: &Value, key: &str, names: &Names<'_>) -> Read<T> {
    T::read(&object[key], names).map_err(|fault| format!("{key}: {fault}"))
}

pub fn object<const N: usize>(fields: [(&str, Value); N]) -> Value {
    let given = fields.into_iter().filter(|(_, value)| !value.is_null());
    Value::Object(given.map(|(key, value)| (key.to_owned(), value)).collect())
}

/// A variant's name, and what it holds.
pub fn variant(value: &Value) -> Option<(&str, &Value)> {
    match value {
        Value::String(name) => Some((name, &Value::Null)),
        Value::Object(map) if map.len() == 1 => {
            map.iter().next().map(|(name, inner)| (name.as_str(), inner))
        }
        _ => None,
    }
}

macro_rules! numbers {
    ($($type:ty: $range:expr),+) => {$(
        impl Wire for $type {
            fn write(&self, _: &Setup) -> Value {
                json!(self)
            }

            fn read(value: &Value, _: &Names<'_>) -> Read<Self> {
                let number = value.as_number().and_then(|number| Self::try_from(number.as_i128()?).ok());
                number.filter(|number| ($range).contains(number)).map_or_else(|| unexpected(value, "a number in range"), Ok)
            }
        }
    )+};
}

// Signed numbers are added up, so they stay far from overflowing.
numbers!(u8: 0.., u16: 0.., u32: 0.., u64: 0.., usize: 0..=u32::MAX as usize, i32: -10_000_000..=10_000_000);

impl Wire for bool {
    fn write(&self, _: &Setup) -> Value {
        if *self { Value::Bool(true) } else { Value::Null }
    }

    fn read(value: &Value, _: &Names<'_>) -> Read<Self> {
        value
            .as_bool()
            .or(value.is_null().then_some(false))
            .map_or_else(|| unexpected(value, "true or false"), Ok)
    }
}

impl Wire for Topic {
    fn write(&self, setup: &Setup) -> Value {
        (self.0 != 0).then_some(self.0).write(setup)
    }

    fn read(value: &Value, names: &Names<'_>) -> Read<Self> {
        Ok(Self(Option::read(value, names)?.unwrap_or(0)))
    }
}

impl Wire for DamageKinds {
    fn write(&self, setup: &Setup) -> Value {
        self.iter().map(|kind| kind.write(setup)).collect()
    }

    fn read(value: &Value, names: &Names<'_>) -> Read<Self> {
        let mut kinds = Self::default();
        Vec::read(value, names)?.into_iter().for_each(|kind| kinds.insert(kind));
        Ok(kinds)
    }
}

/// A status and the trigger's place in it, or `"opportunity"`.
impl Wire for TriggerId {
    fn write(&self, setup: &Setup) -> Value {
        match *self {
            Self::Status(status, index) => (status, index).write(setup),
            Self::Opportunity => json!("opportunity"),
        }
    }

    fn read(value: &Value, names: &Names<'_>) -> Read<Self> {
        if value == "opportunity" {
            return Ok(Self::Opportunity);
        }
        let (status, index): (StatusId, u8) = Wire::read(value, names)?;
        match names.content.is_some_and(|it| usize::from(index) < it[status].triggers.len()) {
            true => Ok(Self::Status(status, index)),
            false => unexpected(value, "one of the status's triggers"),
        }
    }
}

impl Wire for String {
    fn write(&self, _: &Setup) -> Value {
        json!(self)
    }

    fn read(value: &Value, _: &Names<'_>) -> Read<Self> {
        value.as_str().map_or_else(|| unexpected(value, "text"), |text| Ok(text.to_owned()))
    }
}

impl Wire for Label {
    fn write(&self, _: &Setup) -> Value {
        json!(self.as_str())
    }

    fn read(value: &Value, _: &Names<'_>) -> Read<Self> {
        value.as_str().and_then(Self::new).map_or_else(|| unexpected(value, "a short name"), Ok)
    }
}

impl<T: Wire> Wire for Option<T> {
    fn write(&self, setup: &Setup) -> Value {
        self.as_ref().map_or(Value::Null, |inner| inner.write(setup))
    }

    fn read(value: &Value, names: &Names<'_>) -> Read<Self> {
        (!value.is_null()).then(|| T::read(value, names)).transpose()
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn write(&self, setup: &Setup) -> Value {
        self.iter().map(|item| item.write(setup)).collect()
    }

    fn read(value: &Value, names: &Names<'_>) -> Read<Self> {
        let Some(items) = value.as_array() else { return unexpected(value, "a list") };
        items.iter().map(|item| T::read(item, names)).collect()
    }
}

impl<A: Array<Item: Wire>> Wire for SmallVec<A> {
    fn write(&self, setup: &Setup) -> Value {
        self.iter().map(|item| item.write(setup)).collect()
    }

    fn read(value: &Value, names: &Names<'_>) -> Read<Self> {
        Vec::read(value, names).map(Self::from_vec)
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    fn write(&self, setup: &Setup) -> Value {
        json!([self.0.write(setup), self.1.write(setup)])
    }

    fn read(value: &Value, names: &Names<'_>) -> Read<Self> {
        Ok((A::read(&value[0], names)?, B::read(&value[1], names)?))
    }
}

/// The readings of a D100's tens dice.
impl Wire for [u8; 4] {
    fn write(&self, setup: &Setup) -> Value {
        let rolled: Vec<u8> = self.iter().copied().filter(|&reading| reading > 0).collect();
        (!rolled.is_empty()).then_some(rolled).write(setup)
    }

    fn read(value: &Value, names: &Names<'_>) -> Read<Self> {
        let rolled = Option::<Vec<u8>>::read(value, names)?.unwrap_or_default();
        Ok(std::array::from_fn(|index| rolled.get(index).copied().unwrap_or(0)))
    }
}

impl Wire for Hex {
    fn write(&self, _: &Setup) -> Value {
        let Place { column, row } = (*self).into();
        json!([column, row])
    }

    fn read(value: &Value, names: &Names<'_>) -> Read<Self> {
        let (column, row) = Wire::read(value, names)?;
        let hex = hex_at(column, row);
        names
            .board
            .and_then(|board| board.terrain(hex))
            .map_or_else(|| unexpected(value, "a hex of the map"), |_| Ok(hex))
    }
}

impl Wire for FluxPool {
    fn write(&self, _: &Setup) -> Value {
        Value::Object(
            self.types()
                .map(|flux| (flux.name().to_owned(), json!(self.count(flux))))
                .collect::<Map<_, _>>(),
        )
    }

    fn read(value: &Value, names: &Names<'_>) -> Read<Self> {
        let Some(counts) = value.as_object() else { return unexpected(value, "dice by type") };
        counts.iter().try_fold(Self::EMPTY, |pool, (name, count)| {
            let dice = std::iter::repeat_n(
                Flux::read(&json!(name), names)?,
                u8::read(count, names)?.into(),
            );
            Ok(pool + dice.collect::<Self>())
        })
    }
}

macro_rules! indices {
    ($($id:ident $what:literal $count:expr;)+) => {$(
        impl Wire for $id {
            fn write(&self, _: &Setup) -> Value {
                json!(self.0)
            }

            fn read(value: &Value, names: &Names<'_>) -> Read<Self> {
                let count: fn(&Names<'_>) -> usize = $count;
                let id = Self(Wire::read(value, names)?);
                if (id.0 as usize) < count(names) { Ok(id) } else { unexpected(value, $what) }
            }
        }
    )+};
}

indices! {
    UnitId "a unit" |names| names.units;
    PartyId "a party" |names| names.parties;
    TeamId "a team" |names| names.teams;
    HappeningId "one of the scenario's events" |names| names.happenings;
    GroupId "a group" |names| names.groups;
    ConditionalId "a condition" |names| names.conditionals;
    SaveId "a save" |names| names.saves;
}

macro_rules! named {
    ($($id:ident $list:ident $(. $name:ident)?;)+) => {
        impl<'a> Names<'a> {
            pub fn new(setup: &'a Setup) -> Self {
                let mut ids = HashMap::new();
                $(for (index, entry) in setup.content.$list.iter().enumerate() {
                    ids.insert((stringify!($list), entry$(.$name)?.to_string()), index);
                })+
                Self {
                    ids,
                    content: Some(&setup.content),
                    board: Some(&setup.board),
                    parties: setup.parties.len(),
                    teams: setup.teams().count(),
                    happenings: setup.happenings.len(),
                    groups: setup.groups.len(),
                    conditionals: setup.content.conditionals.len(),
                    saves: setup.content.saves.len(),
                    units: setup.placements.len(),
                }
            }

            /// The names in written content, whose entries refer to each other.
            pub(super) fn in_content(content: &Value) -> Self {
                let list = |key: &str| content[key].as_array().map_or(&[][..], Vec::as_slice);
                let mut ids = HashMap::new();
                $(for (index, entry) in list(stringify!($list)).iter().enumerate() {
                    let name = entry$([stringify!($name)])?.as_str().unwrap_or_default();
                    ids.insert((stringify!($list), name.to_owned()), index);
                })+
                let conditionals = list("conditionals").len();
                Self { ids, conditionals, saves: list("saves").len(), ..Self::default() }
            }
        }

        $(impl Wire for $id {
            fn write(&self, setup: &Setup) -> Value {
                json!(setup.content[*self]$(.$name)?.to_string())
            }

            fn read(value: &Value, names: &Names<'_>) -> Read<Self> {
                let found = names.ids.get(&(stringify!($list), String::read(value, names)?));
                let wanted = concat!("one of the scenario's ", stringify!($list));
                found.map_or_else(|| unexpected(value, wanted), |&index| Ok(Self(index as _)))
            }
        })+
    };
}

named! {
    SheetId sheets.name;
    ActionId actions.name;
    GearId gear.name;
    StatusId statuses.name;
    TerrainId terrain.name;
    IntentId intents.name;
    AttributeId attributes.name;
    DiceId dice;
    NoteId notes;
}

/// One field's value, which is left out where it is the default.
macro_rules! written {
    ($value:expr, $setup:ident) => {
        $value.write($setup)
    };
    ($value:expr, $setup:ident, $default:expr) => {
        if *$value == $default { Value::Null } else { $value.write($setup) }
    };
}

macro_rules! read {
    ($object:ident, $key:literal, $names:ident $(, $default:expr)?) => {
        $(if $object[$key].is_null() { $default } else)? { wire::field($object, $key, $names)? }
    };
}

/// Gives a struct its written form: `"key": field` for each field, with `= default` for one that
/// may be left out. The fields after a `;` are not written.
macro_rules! fields {
    ($($type:ident {
        $($key:literal: $field:ident $(= $default:expr)?),+ $(,)? $(; $($derived:ident),+)?
    })+) => {$(
        impl Wire for $type {
            fn write(&self, setup: &Setup) -> Value {
                wire::object([$(($key, wire::written!(&self.$field, setup $(, $default)?))),+])
            }

            fn read(value: &Value, names: &Names<'_>) -> Read<Self> {
                Ok(Self {
                    $($field: wire::read!(value, $key, names $(, $default)?),)+
                    $($($derived: Default::default()),+)?
                })
            }
        }

        impl $crate::record::Ids for $type {
            fn renumber(&mut self, by: &mut $crate::record::Renumbering<'_>) -> Option<()> {
                $($crate::record::Ids::renumber(&mut self.$field, by)?;)+
                Some(())
            }
        }
    )+};
}

/// Gives an enum its written form: `"name"` alone, or `{"name": what it holds}`.
macro_rules! variants {
    ($($type:ident { $($name:literal: $variant:ident
        $({ $($key:literal: $field:ident $(= $default:expr)?),+ $(,)? })?
        $(($($item_key:literal: $item:ident),+))?
    ),+ $(,)? })+) => {$(
        impl Wire for $type {
            fn write(&self, _setup: &Setup) -> Value {
                match self {$(
                    Self::$variant $({ $($field),+ })? $(($($item),+))? => {
                        let held = wire::object([
                            $($(($key, wire::written!($field, _setup $(, $default)?))),+)?
                            $($(($item_key, $item.write(_setup))),+)?
                        ]);
                        let is_bare = held.as_object().is_some_and(|held| held.is_empty());
                        if is_bare { $name.into() } else { wire::object([($name, held)]) }
                    }
                )+}
            }

            fn read(value: &Value, _names: &Names<'_>) -> Read<Self> {
                match wire::variant(value) {
                    $(Some(($name, _held)) => Ok(Self::$variant
                        $({ $($field: wire::read!(_held, $key, _names $(, $default)?)),+ })?
                        $(($(wire::field(_held, $item_key, _names)?),+))?),)+
                    _ => wire::unexpected(value, concat!("a kind of ", stringify!($type))),
                }
            }
        }

        impl $crate::record::Ids for $type {
            fn renumber(&mut self, _by: &mut $crate::record::Renumbering<'_>) -> Option<()> {
                match self {$(
                    Self::$variant $({ $($field),+ })? $(($($item),+))? => {
                        $($($crate::record::Ids::renumber($field, _by)?;)+)?
                        $($($crate::record::Ids::renumber($item, _by)?;)+)?
                    }
                )+}
                Some(())
            }
        }
    )+};
}

pub(crate) use {fields, read, variants, written};
