//! Wi-Fi, through NetworkManager. Errors are sentences for the operator.

mod joining;
mod nmcli;
mod reading;

pub(super) use self::joining::{forget, join, retry_saved, scan};
pub use self::reading::read;
