//! How the world looks: eras, places, creatures, spells and arrivals.
//!
//! [`Looks`] paints a game's map into a scene. Places, creatures and spells are rows in tables,
//! made of a few primitives, and all of them draw through one canvas that keeps letters readable.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

mod budget;
mod camera;
mod canvas;
mod chance;
mod colours;
mod creatures;
mod flash;
mod frame;
mod ghosts;
mod looks;
mod maths;
mod object;
mod places;
mod showcase;
mod signals;
mod spells;
mod subjects;
mod transition;

pub use budget::Budget;
pub use colours::{item_colour, name_shimmer, tier_colour};
pub use creatures::creature_colour;
pub use frame::{Frame, Pointer, Style};
pub use ghosts::LAST_SEEN;
pub use looks::Looks;
pub use object::{Object, UpgradeFrame, draw_object};
pub use places::{Sky, accent, trade_colour};
pub use showcase::Showcase;
pub use transition::{Arrival, Transition, Transitions};
