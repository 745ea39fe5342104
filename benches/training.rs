//! Fits the AI's weights, as docs/ai.md describes.
//!
//! `cargo bench --no-default-features --features unstable --bench training -- fit`

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // `cargo test --all-targets` starts this too, but without the flag.
    if std::env::args().any(|argument| argument == "--bench") { fluxhex::train() } else { Ok(()) }
}
