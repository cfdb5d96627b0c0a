//! The operator's service menu. It lies over whatever else the machine is doing, which stands still
//! meanwhile, and has its own pages, actions and stack of menus.

mod action;
mod code_entry;
mod devices;
mod drawing;
mod exchange;
mod notices;
mod opening;
mod pages;
mod panel;
mod setting_rows;
mod state;
mod steering;
mod tasks;
mod usage;
mod wiring;
mod wizard;

pub use self::action::{
    ClockField, Confirmation, HouseTask, Notice, ServiceAction, ServicePage, Trouble,
};
pub(crate) use self::state::Operator;
