//! Cabinets and the real server, with a faulty network between them. All of it is on loopback.

mod boards;
mod commands;
mod endings;
mod faults;
mod floods;
mod joining;
mod names;
mod network;
mod operator;
mod outbox;
#[cfg(unix)]
#[path = "../../../../cabinet/kinglist/tests/support/postgres.rs"]
#[expect(dead_code, reason = "the server's own tests use the rest")]
mod postgres;
mod proxy;
mod released;
mod reports;
mod restored;
mod site;
mod tournament;
