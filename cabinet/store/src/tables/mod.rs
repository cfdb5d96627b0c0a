//! Reading and changing each table, within a transaction.

pub mod boards;
pub mod books;
pub mod censor;
pub mod collections;
pub mod crashes;
pub mod entries;
pub mod flood;
pub mod heroes;
pub mod houses;
pub mod outbox;
pub mod renaming;
pub mod score_record;
pub mod scores;
pub mod withdrawals;
