//! The cabinet's controls, with which the mirror's window also reads gamepads on Linux.

#![expect(missing_docs, reason = "these are the program's own modules, shared with one other")]

pub mod controls;
pub mod finding;
pub mod journal;
pub mod node;
