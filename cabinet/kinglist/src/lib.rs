//! The King List online: the score server. `docs/king-list.md` is its manual.
//!
//! The program is [`Cli`]. Tests of other crates start an [`Embedded`] server.

mod cli;
mod embedded;
mod fleet_page;
mod http;
mod page;
mod store;
mod times;
mod verify;
mod write_batcher;

pub use cli::Cli;
pub use embedded::Embedded;

/// Tells the time, which decides the month and times the events.
pub type Clock = std::sync::Arc<dyn Fn() -> std::time::SystemTime + Send + Sync>;
