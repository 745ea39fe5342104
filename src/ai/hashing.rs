//! Quick hashes, for keys that nobody outside chooses.

use std::{
    collections::HashMap,
    hash::{BuildHasherDefault, Hasher},
};

pub type QuickMap<K, V> = HashMap<K, V, BuildHasherDefault<Mixer>>;

pub fn mix(one: u64, other: u64) -> u64 {
    let product = (one.rotate_left(26) ^ other).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 32
}

pub struct Mixer(u64);

impl Default for Mixer {
    /// Not 0, to which leading zeros would make no difference.
    fn default() -> Self {
        Self(1)
    }
}

impl Hasher for Mixer {
    fn finish(&self) -> u64 {
        self.0
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0 = mix(self.0, u64::from_le_bytes(word));
        }
    }
}
