//! Each emptying of the cash box. They are in the order of their rows, and none is ever dropped.

use naqbu_records::Collection;
use rusqlite::types::Value;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::transaction::{TableRecord, Transaction, key};

#[derive(Serialize, Deserialize)]
pub(crate) struct CollectionRecord {
    /// Random, so that a restore can tell which it has already.
    pub id: u128,
    pub collection: Collection,
}

impl TableRecord for CollectionRecord {
    const TABLE: &str = "collections";
    const KEYS: &[&str] = &["collection"];
    const IS_STORED_TWICE: bool = true;

    fn keys(&self) -> Vec<Value> {
        vec![key(self.id)]
    }
}

/// Oldest first.
pub(crate) fn all(tx: &Transaction<'_>) -> Result<Vec<CollectionRecord>> {
    tx.all("ORDER BY id", [])
}

/// Newest first.
pub(crate) fn latest(tx: &Transaction<'_>, most: usize) -> Result<Vec<Collection>> {
    let records = tx.all::<CollectionRecord>("ORDER BY id DESC LIMIT ?", [most as i64])?;
    Ok(records.into_iter().map(|record| record.collection).collect())
}

pub(crate) fn remove(tx: &Transaction<'_>, id: u128) -> Result<()> {
    tx.run("DELETE FROM collections WHERE collection = ?", [key(id)])
}
