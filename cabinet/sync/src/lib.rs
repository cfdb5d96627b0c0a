//! Sends finished runs and reports to the King List server, and fetches its boards and events.
//!
//! Calls are made on a thread of their own, which nothing ever waits for: not a frame, not the
//! store, not a shutdown. Only a script, which has no frames to lose, makes them itself.

mod address;
mod caller;
mod error;
mod events;
mod hiding;
mod joining;
mod posting;
mod receipts;
mod report;
mod round;
mod schedule;
mod server;
mod settings;
mod state;
mod syncer;
mod world;

pub use error::CallError;
pub use round::{SyncReport, sync_once};
pub use server::Server;
pub use settings::{SyncSettings, SyncSettingsError, Token};
pub use state::SyncHandle;
pub use syncer::{CallMode, Syncer};
