//! Cabinets and the real server, with a faulty network between them. All of it is on loopback.

mod boards;
mod commands;
mod endings;
mod faults;
mod network;
mod operator;
mod outbox;
mod proxy;
mod site;
