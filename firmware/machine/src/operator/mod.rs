//! The operator's service menu. It lies over whatever else the machine is doing, which stands still
//! meanwhile, and has its own pages, actions and stack of menus.

mod action;
mod code_entry;
mod computer;
mod devices;
mod drawing;
mod exchange;
mod guide;
mod hours;
mod hours_grid;
mod idle;
mod notices;
mod opening;
mod orders;
mod pages;
mod panel;
mod setting_rows;
mod state;
mod steering;
mod tasks;
mod title_band;
mod typing;
mod usage;
mod wiring;
mod wizard;

pub use self::action::{
    ClockField, Confirmation, GuideStep, HouseTask, Notice, ServiceAction, ServicePage,
    SystemAction, TextField, Trouble,
};
pub(crate) use self::state::Operator;
