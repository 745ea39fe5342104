//! Packs its input with xz, which leaves a third less of the game than gzip does. No browser reads xz,
//! so this same program unpacks it on the page.

use std::io;

#[cfg(not(target_family = "wasm"))]
fn main() -> io::Result<()> {
    let options = lzma_rust2::XzOptions::with_preset(6);
    let mut packer = lzma_rust2::XzWriter::new(io::BufWriter::new(io::stdout()), options)?;
    io::copy(&mut io::stdin(), &mut packer)?;
    io::Write::flush(&mut packer.finish()?)
}

#[cfg(target_family = "wasm")]
fn main() {}

#[cfg(target_family = "wasm")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn unpack(packed: &[u8]) -> Result<Vec<u8>, wasm_bindgen::JsError> {
    let mut bytes = Vec::new();
    io::copy(&mut lzma_rust2::XzReader::new(packed, false), &mut bytes)?;
    Ok(bytes)
}
