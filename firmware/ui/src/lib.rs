//! The interface's toolkit: text, colours, the page model and the button row. It knows no game and
//! no screen.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]
#![expect(missing_docs, reason = "what is plain from its name has no comment")]

pub mod card;
pub mod card_layout;
pub mod input;
pub mod keyboard;
pub mod legend;
pub mod page;
pub mod page_layout;
pub mod pen;
pub mod picture;
pub mod qr;
mod rows;
pub mod score_list;
pub mod scramble;
pub mod screen_layout;
pub mod seal;
pub mod shopfront;
mod shopfront_layout;
pub mod stack;
mod tabs;
pub mod target;
pub mod text;
pub mod theme;
mod viewing;
