//! A name that fits in an event, which is `Copy`.

use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Label {
    bytes: [u8; Self::MOST_BYTES],
    length: u8,
}

impl Label {
    pub const MOST_BYTES: usize = 48;

    /// `None` if `name` is blank, too long, or has a control character in it.
    pub fn new(name: &str) -> Option<Self> {
        let name = name.trim();
        let mut bytes = [0; Self::MOST_BYTES];
        bytes.get_mut(..name.len())?.copy_from_slice(name.as_bytes());
        let is_readable = !name.is_empty() && !name.chars().any(char::is_control);
        is_readable.then_some(Self { bytes, length: name.len() as u8 })
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length.into()]).unwrap_or_default()
    }
}

impl fmt::Debug for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(formatter)
    }
}
