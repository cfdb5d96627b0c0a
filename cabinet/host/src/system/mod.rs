//! The computer that the machine runs on, real or simulated.

mod refusal;
mod simulated;
mod update_restart;
mod zones;

use std::fmt::{self, Display, Write};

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

/// As much of the text as fits, on one line.
pub fn fitted<const N: usize>(text: impl Display) -> heapless::String<N> {
    struct Filler<const N: usize>(heapless::String<N>);
    impl<const N: usize> Write for Filler<N> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            let letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
            { letters }.try_for_each(|letter| self.0.write_char(letter))
        }
    }
    let mut filler = Filler(heapless::String::new());
    write!(filler, "{text}").ok();
    filler.0
}
