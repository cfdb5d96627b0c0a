//! Bringing a database of an earlier format up to the present one.
//!
//! Old records are read as they are (see `versions.rs`), so a migration writes only what has a new
//! meaning. It is one transaction: a kill leaves either the old format or the new.

use std::time::Duration;

use rusqlite::Connection;
use rusqlite::backup::Backup;

use super::houses::{HouseRecord, Place};
use super::record::FORMAT;
use super::session::Session;
use super::singles::{CabinetId, Single};
use super::{Result, format_1, heroes};

/// Migrates a database that is in this format, unless that is the present one.
pub(super) fn run(connection: &mut Connection, format: u32) -> Result<()> {
    if format == FORMAT {
        return Ok(());
    }
    let session = Session::writing(connection)?;
    from_format_1(&session)?;
    session.set(session.single::<CabinetId>()?)?;
    session.pragma_update(None, "user_version", FORMAT)?;
    Ok(session.commit()?)
}

/// The same for a database that may not be written, by way of a copy in memory.
pub(super) fn without_writing(connection: Connection, format: u32) -> Result<Connection> {
    if format == FORMAT {
        return Ok(connection);
    }
    let mut copy = Connection::open_in_memory()?;
    let page_size: u32 = connection.pragma_query_value(None, "page_size", |row| row.get(0))?;
    copy.pragma_update(None, "page_size", page_size)?;
    Backup::new(&connection, &mut copy)?.run_to_completion(i32::MAX, Duration::ZERO, None)?;
    run(&mut copy, format).map(|()| copy)
}

fn from_format_1(session: &Session<'_>) -> Result<()> {
    let mut new_singles = Single::defaults().into_iter().skip(format_1::SINGLES);
    new_singles.try_for_each(|single| session.set(single))?;
    let guests = [Place::GuestHero as u8, Place::GuestEstate as u8];
    for mut record in session.all::<HouseRecord>("WHERE place IN (?, ?)", guests)? {
        let snapshots = heroes::snapshots(session, record.house.id)?;
        record.note_payment(snapshots.first().map(|latest| latest.header));
        session.put(&record)?;
    }
    Ok(())
}
