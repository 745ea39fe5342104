//! Measures how often the foes' intent comes true, as docs/performance.md describes.
//!
//! `cargo bench --no-default-features --features unstable --bench intent`

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // `cargo test --all-targets` starts this too, but without the flag.
    let is_wanted = std::env::args().any(|argument| argument == "--bench");
    if is_wanted { fluxhex::measure_intent() } else { Ok(()) }
}
