//! What a player meets: controls, screens, attract mode and the life of a run.
//!
//! A host gives the [`Machine`] its [`Input`], the time and each reply, and takes each request and
//! scene from it. It reads no clock, file or entropy of its own.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

mod action;
mod controls;
mod hud;
mod input;
mod machine;
mod menus;
mod play;
mod screens;
mod service;
mod setup;
mod site;
mod ui;
mod words;
mod world;

pub use controls::{Repeat, Timings};
pub use input::{Finger, Input, Key, Pixel, Pointing, Signal, Standing};
pub use machine::{
    Announcement, Heard, HeroStatus, Machine, NamedScene, Narration, Status, Urgency,
};
pub use naqbu_looks::Budget;
pub use naqbu_rules::Direction;
pub use service::Trouble;
pub use setup::{
    Gate, KeyLayout, Mode, Monitor, PointingDevice, Seeding, Setup, Shell, Zooming, rotation_of,
};
