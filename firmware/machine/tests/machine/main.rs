//! The machine, played as a player plays it, over the real store.

mod aiming;
mod audio;
mod coins;
mod deep;
mod exploring;
mod hints;
mod houses;
mod items;
mod keyboard;
mod largest;
mod messages;
mod online;
mod pages;
mod random_input;
mod runs;
mod service;
mod service_data;
mod site;
mod stick_run;
mod storage;
mod stuck;
mod tester;
mod touch;
mod walking;
mod wizard;
mod zoom;
