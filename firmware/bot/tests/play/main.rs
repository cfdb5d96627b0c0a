//! The bot at play: whole runs, demos, and set pieces.

mod bounds;
mod deep;
mod demo;
mod flood;
mod runs;
mod tactics;

/// The small count, or the full one under `NAQBU_FULL=1`.
fn count(small: u64, full: u64) -> u64 {
    if std::env::var("NAQBU_FULL").is_ok_and(|value| value == "1") { full } else { small }
}
