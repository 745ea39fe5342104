//! How long a scenario's lists may be. One that is a little too long is read, and listed with the
//! other problems. Reading gives up on one that is far too long, so that it is refused at once.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{Error, SeqAccess, Visitor},
};

use crate::content::MAX_UNITS;

#[derive(Clone, Copy)]
pub struct Limit {
    pub most: usize,
    pub refusal: &'static str,
}

pub const SIDE: Limit =
    Limit { most: 256, refusal: "this map is larger than the limit of 256 × 256 hexes" };
pub const PARTIES: Limit = Limit { most: 16, refusal: "this is more than the limit of 16 parties" };
pub const UNITS: Limit =
    Limit { most: MAX_UNITS, refusal: "this is more than the limit of 1,000 units" };

pub fn rows<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<String>, D::Error> {
    source.deserialize_seq(Bounded(SIDE, PhantomData))
}

pub fn parties<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    source: D,
) -> Result<Vec<T>, D::Error> {
    source.deserialize_seq(Bounded(PARTIES, PhantomData))
}

pub fn units<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    source: D,
) -> Result<Vec<T>, D::Error> {
    source.deserialize_seq(Bounded(UNITS, PhantomData))
}

struct Bounded<T>(Limit, PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Bounded<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element()? {
            if list.len() == 2 * self.0.most {
                return Err(A::Error::custom(self.0.refusal));
            }
            list.push(item);
        }
        Ok(list)
    }
}

/// For `If` and `Save` inside one another, and likewise for conditions.
pub const MAX_DEPTH: usize = 8;
