//! What a player meets: controls, screens, attract mode and the life of a run.
//!
//! A host gives the [`Machine`] its [`Input`], the time and each reply, and takes each request and
//! scene from it. It reads no clock, file or entropy of its own.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

mod action;
mod attract;
mod audio;
mod controls;
mod draft;
mod effect;
mod flood;
mod hud;
mod input;
mod machine;
mod menus;
mod online;
mod operator;
mod play;
mod player;
mod screen;
mod screen_words;
mod screens;
mod session;
mod setup;
mod shared;
mod site;
mod words;
mod world;

pub use audio::Narration;
pub use controls::{Repeat, Timings};
pub use input::{Familiarity, Finger, Gate, Input, Pixel, Pointing, Signal, Zooming};
pub use machine::{HeroStatus, Machine, Status, stage};
pub use naqbu_looks::Budget;
pub use naqbu_rules::Direction;
pub use naqbu_sound::{Announcement, Heard, Urgency};
pub use naqbu_ui::input::{Key, KeyLayout};
pub use naqbu_ui::screen_layout::{Monitor, PointingDevice};
pub use operator::Trouble;
pub use setup::{Mode, Seeding, Setup, Shell, rotation_of};
