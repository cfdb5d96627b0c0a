//! How the world looks: eras, places, creatures, spells and arrivals.
//!
//! [`Looks`] paints a game's map into a scene. Places, creatures and spells are rows in tables,
//! made of a few primitives, and all of them draw through one canvas that keeps letters readable.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

mod budget;
mod camera;
mod canvas;
mod colours;
mod creatures;
mod flash;
mod flood;
mod frame;
mod indicators;
mod last_seen;
mod looks;
mod marks;
mod maths;
mod noise;
mod object;
mod off_screen;
mod places;
mod point;
mod showcase;
mod spells;
mod transition;

pub use budget::Budget;
pub use camera::Placement;
pub use colours::{item_colour, name_shimmer, tier_colour, trade_colour};
pub use creatures::creature_colour;
pub use frame::{Frame, Pointer, Style};
pub use last_seen::LAST_SEEN;
pub use looks::Looks;
pub use object::{Object, UpgradeFrame, draw_object};
pub use places::{Sky, accent};
pub use showcase::Showcase;
pub use transition::{ArrivalView, Transition, Transitions};
