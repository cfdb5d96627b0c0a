//! The database, which holds all the server's state. One set of SQL serves SQLite and PostgreSQL.
//!
//! `runs` is the record. Every write brings `standings` into line with it in the same transaction,
//! so that a board is one short index scan however many runs there are.

mod arrival;
mod boards;
mod browsing;
mod cabinets;
mod cards;
mod connect;
mod doubts;
mod events;
mod fleet;
mod flood;
mod flood_row;
#[cfg(test)]
mod flood_tests;
mod hiding;
mod labels;
mod list_copy;
mod listing;
mod lists;
mod moderation;
mod names;
mod operators;
mod packed;
mod pairings;
mod posting;
mod rank_index;
mod receipts;
mod reports;
mod reranking;
mod revisions;
mod row_numbers;
mod run_card;
mod runs;
mod seeds;
mod shortlists;
mod sql;
mod standings;
mod takings;
#[cfg(test)]
mod tests;
mod tournaments;
mod upgrade;
mod venue_changes;
mod venues;
mod withdrawing;

use sqlx::pool::PoolConnection;
use sqlx::{Any, AnyConnection, AnyPool, Transaction};

pub(crate) use arrival::{Arrival, Month};
pub(crate) use boards::{BoardScope, MAX_ROWS};
pub(crate) use browsing::ListLength;
pub(crate) use cabinets::{Cabinet, Token};
pub(crate) use cards::RunReference;
pub(crate) use connect::{Database, IfMissing};
pub(crate) use events::GRACE_MINUTES;
pub(crate) use fleet::FleetScope;
pub(crate) use flood_row::Eligibility;
pub(crate) use hiding::Visibility;
pub(crate) use list_copy::ListCopy;
pub(crate) use listing::ListedRun;
pub(crate) use lists::{ListId, Ranking};
pub(crate) use moderation::Moderation;
pub(crate) use operators::{Operator, SESSION_SECONDS};
pub(crate) use pairings::{Approval, Naming};
pub(crate) use reports::ArrivedReport;
pub(crate) use revisions::Post;
pub(crate) use row_numbers::{CabinetNumber, OperatorNumber, RunNumber};
pub(crate) use run_card::{CardPlace, RunCard};
pub(crate) use runs::card_of;
pub(crate) use takings::{Grouping, MOST_WEEKS, TakingsRow, Weeks};
pub(crate) use tournaments::NewTournament;
pub(crate) use venue_changes::PastRuns;
pub(crate) use venues::KnownVenue;

/// The database failed, or holds something that no server wrote.
pub(crate) type Result<T, E = sqlx::Error> = std::result::Result<T, E>;

/// A connection, or a transaction on one.
type Db = AnyConnection;

/// Bytes that nobody can guess.
fn random<const N: usize>() -> std::io::Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|cause| std::io::Error::other(cause.to_string()))?;
    Ok(bytes)
}

/// Connections to one database.
#[derive(Clone)]
pub(crate) struct Store {
    readers: AnyPool,
    /// One connection, so that a crowd of readers cannot starve it, nor it them.
    writer: AnyPool,
}

/// One connection for all that a page reads, since giving each back costs a round trip. Whoever
/// holds one must not wait for another.
pub(crate) struct Reader(PoolConnection<Any>);

impl Store {
    pub(crate) async fn reader(&self) -> Result<Reader> {
        self.readers.acquire().await.map(Reader)
    }

    /// Begins a transaction that no other writer overlaps, in any copy of the server.
    async fn write(&self) -> Result<Transaction<'static, Any>> {
        let mut transaction = self.writer.begin().await?;
        sql::run(&mut transaction, "UPDATE ledger SET runs = runs", []).await?;
        Ok(transaction)
    }

    /// Commits so many bytes that mean nothing, to learn whether a post could be saved.
    pub(crate) async fn try_writing(&self, bytes: usize) -> Result<()> {
        // PostgreSQL would compress anything regular.
        let mut filler = Vec::with_capacity(bytes);
        while filler.len() < bytes {
            filler.extend(random::<256>()?);
        }
        let mut db = self.write().await?;
        sql::run(&mut db, "UPDATE probe SET filler = $1", [sql::Value::Bytes(filler)]).await?;
        db.commit().await
    }

    /// How many runs are stored, hidden ones too.
    pub(crate) async fn count_runs(&self) -> Result<i64> {
        self.reader().await?.count_runs().await
    }

    /// Waits for the connections to end. SQLite then folds its log into the one file.
    pub(crate) async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}

impl Reader {
    /// Hidden ones too.
    pub(crate) async fn count_runs(&mut self) -> Result<i64> {
        runs::count(&mut self.0).await
    }
}
