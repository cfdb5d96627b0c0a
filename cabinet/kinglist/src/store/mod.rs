//! The database, which holds all the server's state. One set of SQL serves SQLite and PostgreSQL.
//!
//! `runs` is the record. Every write brings `standings` into line with it in the same transaction,
//! so that a board is one short index scan however many runs there are.

mod boards;
mod browsing;
mod cabinets;
mod cards;
mod connect;
mod hiding;
mod labels;
mod lists;
mod names;
mod posting;
mod rank_index;
mod ranking;
mod run_card;
mod runs;
mod shortlists;
mod sql;
mod standings;
#[cfg(test)]
mod tests;
mod upgrade;
mod venues;
mod withdrawing;

use sqlx::{Any, AnyConnection, AnyPool, Transaction};

pub(crate) use boards::{BoardScope, MAX_ROWS};
pub(crate) use browsing::{List, ListLength, ListedRun};
pub(crate) use cabinets::{Cabinet, Token};
pub(crate) use cards::RunReference;
pub(crate) use connect::{Database, IfMissing};
pub(crate) use hiding::Visibility;
pub(crate) use lists::{Arrival, Month};
pub(crate) use posting::Post;
pub(crate) use run_card::{CardPlace, RunCard};
pub(crate) use runs::card_of;
pub(crate) use venues::{KnownVenue, PastRuns};

/// The database failed, or holds something that no server wrote.
pub(crate) type Result<T, E = sqlx::Error> = std::result::Result<T, E>;

/// A connection, or a transaction on one.
type Db = AnyConnection;

/// Connections to one database.
#[derive(Clone)]
pub(crate) struct Store {
    readers: AnyPool,
    /// One connection, so that a crowd of readers cannot starve it, nor it them.
    writer: AnyPool,
}

impl Store {
    /// Begins a transaction that no other writer overlaps, in any copy of the server.
    async fn write(&self) -> Result<Transaction<'static, Any>> {
        let mut transaction = self.writer.begin().await?;
        sql::run(&mut transaction, "UPDATE ledger SET runs = runs", []).await?;
        Ok(transaction)
    }

    /// How many runs are stored, hidden ones too.
    pub(crate) async fn count_runs(&self) -> Result<i64> {
        runs::count(&mut *self.readers.acquire().await?).await
    }

    /// Waits for the connections to end. SQLite then folds its log into the one file.
    pub(crate) async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}
