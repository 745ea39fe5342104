//! Keywords that read the same in any letter case: `ivris` is `Ivris`.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, IntoDeserializer, Visitor};

/// Implements serde's traits, ignoring letter case, for enums that derive them with
/// `#[serde(remote = "Self")]`.
macro_rules! any_case {
    ($($name:ty),+ $(,)?) => {$(
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                <$name>::deserialize($crate::content::AnyCase(source))
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                <$name>::serialize(self, out)
            }
        }
    )+};
}
pub(crate) use any_case;

/// A deserializer for one enum that mends the case of the variant's name.
pub struct AnyCase<D>(pub D);

/// Carries the variants' names through serde's visitor, access and seed in turn.
struct Mending<T> {
    inner: T,
    variants: &'static [&'static str],
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for AnyCase<D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        inner: V,
    ) -> Result<V::Value, D::Error> {
        self.0.deserialize_enum(name, variants, Mending { inner, variants })
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Mending<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(f)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, inner: A) -> Result<V::Value, A::Error> {
        self.inner.visit_enum(Mending { inner, variants: self.variants })
    }
}

impl<'de, A: EnumAccess<'de>> EnumAccess<'de> for Mending<A> {
    type Error = A::Error;
    type Variant = A::Variant;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        inner: S,
    ) -> Result<(S::Value, A::Variant), A::Error> {
        self.inner.variant_seed(Mending { inner, variants: self.variants })
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Mending<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<S::Value, D::Error> {
        source.deserialize_identifier(VariantName(self))
    }
}

struct VariantName<S>(Mending<S>);

impl<'de, S: DeserializeSeed<'de>> Visitor<'de> for VariantName<S> {
    type Value = S::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a keyword")
    }

    fn visit_str<E: de::Error>(self, written: &str) -> Result<S::Value, E> {
        let known = self.0.variants.iter().find(|name| name.eq_ignore_ascii_case(written));
        self.0.inner.deserialize(known.copied().unwrap_or(written).into_deserializer())
    }
}

/// Every value of an enum of plain keywords, which serde lists for one that it doesn't know.
pub fn keywords<T: de::DeserializeOwned>() -> Vec<T> {
    match ron::from_str::<T>("Nonesuch").map_err(|error| error.code) {
        Err(ron::Error::NoSuchEnumVariant { expected, .. }) => {
            expected.iter().filter_map(|name| ron::from_str(name).ok()).collect()
        }
        _ => Vec::new(),
    }
}
