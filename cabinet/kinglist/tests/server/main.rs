//! The server from outside: its API on both databases, its page, and its command line.

/// Makes two tests of each function that takes a [`fleet::Fleet`]: one server on SQLite, and two
/// copies on PostgreSQL. Any options of `serve` follow the function's name.
macro_rules! on_both_databases {
    ($($test:ident $($option:literal)*),* $(,)?) => {
        mod sqlite {$(
            #[test]
            fn $test() {
                super::$test(crate::fleet::Backend::sqlite().serve(&[$($option),*]));
            }
        )*}
        mod postgres {$(
            #[test]
            #[ignore = "needs PostgreSQL"]
            fn $test() {
                super::$test(crate::fleet::Backend::postgres().serve(&[$($option),*]));
            }
        )*}
    };
}

mod boards;
mod browser;
mod commands;
mod deployment;
mod events;
mod faults;
mod fixtures;
mod fleet;
mod fleet_calls;
mod fleet_page;
mod floods;
mod hiding;
mod in_browser;
mod openapi;
mod operators;
mod page;
mod pairing;
mod pictures;
#[path = "../support/postgres.rs"]
mod postgres;
mod posting;
#[path = "../support/program.rs"]
mod program;
mod refusals;
mod reports;
mod venues;
