//! What the machine stores, and what it asks of the store.
//!
//! `postcard` is not self-describing, so any change to a stored type here needs a new version of
//! its record.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

mod board;
mod chosen_name;
mod currency;
mod flood;
mod house;
mod money;
mod policy;
mod prices;
mod protocol;
mod run;
mod schedule;
mod score;
mod seal;
mod switch;
mod text;
mod time;
mod wiring;

pub use board::*;
pub use chosen_name::*;
pub use currency::*;
pub use flood::*;
pub use house::*;
pub use money::*;
pub use policy::*;
pub use prices::*;
pub use protocol::*;
pub use run::*;
pub use schedule::*;
pub use score::*;
pub use seal::*;
pub use switch::*;
pub use text::*;
pub use time::*;
pub use wiring::*;
