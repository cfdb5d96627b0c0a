//! The screens that are neither the map nor a page.

pub(crate) mod backdrop;
pub(crate) mod closed;
pub(crate) mod ending;
pub(crate) mod name;
pub(crate) mod play_on;
pub(crate) mod sign;
pub(crate) mod title;
