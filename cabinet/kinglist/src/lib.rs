//! The King List online: the score server. `docs/king-list.md` is its manual.
//!
//! The program is [`Cli`]. Tests of other crates start an [`Embedded`] server.

mod cli;
mod embedded;
mod http;
mod page;
mod store;
mod write_batcher;

pub use cli::Cli;
pub use embedded::Embedded;

/// Tells the time, which decides the month.
pub type Clock = std::sync::Arc<dyn Fn() -> std::time::SystemTime + Send + Sync>;
