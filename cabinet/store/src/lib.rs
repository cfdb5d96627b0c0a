//! Everything the machine keeps, in one SQLite file.
//!
//! The modules are layers, and each uses only those before it: `record` and `format_1`,
//! `error`, `system`, `options`, `transaction`, `singletons`, `tables`, `trial`, `archives`,
//! `sqlite`, then `open` and `inspection`. `versions` gives each stored type its version.

mod archives;
mod error;
mod format_1;
mod inspection;
mod open;
mod options;
mod record;
mod singletons;
mod sqlite;
mod system;
mod tables;
mod transaction;
mod trial;
mod versions;

pub use archives::backup::{Backup, BackupContents};
pub use error::{ArchiveError, FileProblem, StoreError};
pub use inspection::{Counts, Inspection};
pub use open::handle::{
    Answered, Hidings, ServerEvent, StoreHandle, StoreReport, Unavailable, UnsentGame,
};
pub use open::start::StartSettings;
pub use open::store::Store;
pub use options::StoreOptions;
pub use singletons::events::{EventPhase, MOST_SERVER_EVENTS};
pub use singletons::membership::ServerToken;
pub use singletons::settings::{CabinetId, CabinetLabel, SavedSettings};
pub use sqlite::maintenance::STACK_SIZE;
pub use system::calendar::{Calendar, Day};
#[cfg(target_os = "linux")]
pub use system::clock::CabinetClock;
pub use system::disk::disk_health;
pub use system::media::Media;
pub use system::state_dir::is_running;
pub use tables::books::Ledger;
pub use tables::crashes::CrashMarker;
pub use tables::outbox::OutboxEntry;
