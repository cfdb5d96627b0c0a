//! What the machine stores, and what it asks of the store.
//!
//! `postcard` is not self-describing, so any change to a stored type here needs a new version of
//! its record.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

mod board;
mod flood;
mod house;
mod money;
mod policy;
mod protocol;
mod run;
mod score;
mod seal;
mod switch;
mod time;
mod wiring;

pub use board::*;
pub use flood::*;
pub use house::*;
pub use money::*;
pub use policy::*;
pub use protocol::*;
pub use run::*;
pub use score::*;
pub use seal::*;
pub use switch::*;
pub use time::*;
pub use wiring::*;
