//! The computer that the machine runs on, real or simulated.

mod refusal;
mod simulated;
mod update_restart;
mod zones;

use naqbu_records::{Millis, SystemQuery, SystemStatus};

pub use self::refusal::{WifiRefusal, check_password};
pub use self::simulated::SimulatedSystem;
pub(crate) use self::update_restart::UpdateRestart;
pub use self::zones::zone_page;

/// Wi-Fi, the clock, power and updates.
pub trait System: Send {
    /// Sets the query's order going, and says how things stand. It is called in a frame, so it
    /// must not wait or allocate.
    fn answer(&mut self, query: &SystemQuery, now: Millis) -> SystemStatus;
}
