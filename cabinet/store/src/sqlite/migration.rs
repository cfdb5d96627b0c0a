//! Bringing a database of an earlier format up to the present one.
//!
//! Old records are read as they are (see `versions.rs`), so a migration writes only what has a new
//! meaning. It is one transaction: a kill leaves either the old format or the new.

use std::time::Duration;

use rusqlite::Connection;
use rusqlite::backup::Backup;

use crate::error::Result;
use crate::format_1;
use crate::record::FORMAT;
use crate::singletons::settings::CabinetId;
use crate::singletons::table::Singleton;
use crate::tables::houses::{Category, HouseRecord};
use crate::tables::{heroes, withdrawals};
use crate::transaction::Transaction;

pub(crate) const FORMAT_2_SCHEMA: &str = include_str!("format_2.sql");

/// Migrates a database that is in this format, unless that is the present one.
pub(crate) fn run(connection: &mut Connection, format: u32) -> Result<()> {
    if format == FORMAT {
        return Ok(());
    }
    let tx = Transaction::writing(connection)?;
    from_format_1(&tx)?;
    tx.set(tx.singleton::<CabinetId>()?)?;
    tx.pragma_update(None, "user_version", FORMAT)?;
    Ok(tx.commit()?)
}

/// The same for a database that may not be written, by way of a copy in memory.
pub(crate) fn without_writing(connection: Connection, format: u32) -> Result<Connection> {
    if format == FORMAT {
        return Ok(connection);
    }
    let mut copy = Connection::open_in_memory()?;
    let page_size: u32 = connection.pragma_query_value(None, "page_size", |row| row.get(0))?;
    copy.pragma_update(None, "page_size", page_size)?;
    Backup::new(&connection, &mut copy)?.run_to_completion(i32::MAX, Duration::ZERO, None)?;
    run(&mut copy, format).map(|()| copy)
}

fn from_format_1(tx: &Transaction<'_>) -> Result<()> {
    tx.execute_batch(FORMAT_2_SCHEMA)?;
    let mut added = Singleton::defaults().into_iter().skip(format_1::SINGLETONS);
    added.try_for_each(|singleton| tx.set(singleton))?;
    let guests = [Category::GuestHero as u8, Category::GuestEstate as u8];
    for mut record in tx.all::<HouseRecord>("WHERE place IN (?, ?)", guests)? {
        let snapshots = heroes::snapshots(tx, record.house.id)?;
        record.note_payment(snapshots.first().map(|latest| latest.header));
        tx.put(&record)?;
    }
    // Format 1 left a score on the server when it was hidden.
    withdrawals::reconcile(tx)
}
