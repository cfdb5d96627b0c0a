//! The machine, played as a player plays it, over a store kept in memory.

mod advice;
mod aiming;
mod coins;
mod deep;
mod exploring;
mod goods;
mod hearing;
mod houses;
mod keyboard;
mod messages;
mod monkey;
mod office;
mod online;
mod pages;
mod rig;
mod runs;
mod service;
mod service_data;
mod site;
mod stick_run;
mod store;
mod stuck;
mod touch;
mod walking;
mod wizard;
mod zoom;
