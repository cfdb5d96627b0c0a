//! The public pages. They are rendered here and work without their script, which only keeps them
//! fresh. `maud` escapes all that is put in them.

pub(crate) mod assets;
mod board;
mod card;
mod events;
mod filters;
mod frame;
mod rows;
mod tv;
mod view;
pub(crate) mod words;

pub(crate) use board::{BoardScreen, OtherResults, Rows};
pub(crate) use card::{CardScreen, is_replay_withheld};
pub(crate) use frame::{Site, error};
pub(crate) use tv::{Slide, TvQuery, TvScreen};
pub(crate) use view::{BoardTab, View};
