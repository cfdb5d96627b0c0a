//! What the tests of the whole product share: a cabinet with a disk, a screen and a restless player.

mod cabinet;
pub mod fuzz;
mod masher;
mod monitor;
pub mod runs;
pub mod stored;

pub use cabinet::{Cabinet, doomed_guest, park};
pub use masher::Masher;
pub use monitor::Monitor;

/// Whether the environment has `NAQBU_FULL=1`, which asks for the long form of every test.
pub fn is_full() -> bool {
    std::env::var_os("NAQBU_FULL").is_some_and(|value| value == "1")
}

/// The `quick` count, or the `full` one if [`is_full`].
pub fn count(quick: u64, full: u64) -> u64 {
    if is_full() { full } else { quick }
}
