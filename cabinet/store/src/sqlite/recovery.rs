//! Making a database: the first one, or one to replace a damaged one.
//!
//! It is built from the last good copy, then the spare settings, then whatever the damaged file
//! still yields, each overruling the one before. A power cut at any moment leaves either the old
//! file or the whole new one.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use naqbu_text::log;
use rusqlite::Connection;

use crate::archives::archive::{ArchiveKind, ArchiveReader};
use crate::archives::items::{self, WhichSnapshots};
use crate::error::{Failure, Result, StoreError};
use crate::singletons::settings::CabinetId;
use crate::singletons::table::{OffersGuide, Singleton};
use crate::sqlite::database::{self, Database};
use crate::system::disk;
use crate::system::entropy::entropy;
use crate::system::state_dir::{
    Draft, StateDir, allowing_absence, create_for_owner, rename, with_suffix,
};
use crate::transaction::Transaction;

/// What follows the database's name in the names of its files. The log moves before it does.
const FILE_SUFFIXES: [&str; 3] = ["-shm", "-wal", ""];

/// Opens the database, making or repairing it if need be, and says whether it was repaired.
pub(crate) fn open(folder: &StateDir) -> Result<(Database, bool)> {
    let file = folder.database();
    // On a disk that cannot be written the old file is repaired again, in memory.
    put_in_place(&file).ok();
    if !file.try_exists().map_err(StoreError::io(&file))? {
        let was_used = folder.good_copy().exists() || folder.spare_settings().exists();
        return Ok((rebuild(folder, was_used.then_some("it is missing"))?, was_used));
    }
    match Database::open(folder) {
        Err(damage) if damage.is_damage() => {
            Ok((rebuild(folder, Some(&damage.to_string()))?, true))
        }
        opened => Ok((opened?, false)),
    }
}

/// Sets the damaged database aside and opens a new one, which is in memory if the disk cannot
/// take it.
pub(crate) fn rebuild(folder: &StateDir, damage: Option<&str>) -> Result<Database> {
    let file = folder.database();
    if let Some(damage) = damage {
        log(format_args!("{} is damaged: {damage}", file.display()));
    }
    let size = |file: PathBuf| fs::metadata(file).map_or(0, |found| found.len());
    let room_needed = size(file.clone()).max(size(folder.good_copy()));
    if disk::is_writable(&folder.0) && disk::has_room(&folder.0, room_needed) {
        match build_on_disk(folder, damage.is_some()) {
            Ok(()) => return Database::open(folder),
            Err(failure) => log(format_args!("cannot write a new {}: {failure}", file.display())),
        }
    }
    let mut connection = Connection::open_in_memory()?;
    fill(&mut connection, folder, damage.is_some())?;
    Database::read_only(connection)
}

fn build_on_disk(folder: &StateDir, is_damaged: bool) -> Result<()> {
    let file = folder.database();
    let refused = StoreError::io(&folder.0);
    let draft = Draft::of(&file).map_err(&refused)?;
    for suffix in FILE_SUFFIXES {
        allowing_absence(fs::remove_file(with_suffix(&draft.0, suffix))).map_err(&refused)?;
    }
    let handle = create_for_owner(&draft.0).map_err(&refused)?;
    let mut connection = Connection::open(&draft.0)?;
    fill(&mut connection, folder, is_damaged)?;
    connection.pragma_update(None, "journal_mode", "WAL")?;
    connection.close().map_err(|(_, error)| error)?;
    handle.sync_all().map_err(&refused)?;
    drop(handle);
    rename(&draft.0, &replacement(&file)).and_then(|()| put_in_place(&file)).map_err(&refused)?;
    Ok(())
}

/// A new database that is whole, and has only to take the old one's place.
fn replacement(file: &Path) -> PathBuf {
    with_suffix(file, ".new")
}

fn damaged_name(file: &Path) -> PathBuf {
    let mut names = (1_u32..).map(|number| with_suffix(file, &format!(".damaged-{number}")));
    names.find(|name| !name.exists()).unwrap_or_default()
}

fn put_in_place(file: &Path) -> io::Result<()> {
    if !replacement(file).exists() {
        return Ok(());
    }
    let damaged_name = damaged_name(file);
    for suffix in FILE_SUFFIXES {
        allowing_absence(rename(&with_suffix(file, suffix), &with_suffix(&damaged_name, suffix)))?;
    }
    rename(&replacement(file), file)
}

fn fill(connection: &mut Connection, folder: &StateDir, is_damaged: bool) -> Result<()> {
    database::create_tables(connection)?;
    let tx = Transaction::writing(connection)?;
    Singleton::defaults().into_iter().try_for_each(|singleton| tx.set(singleton))?;
    tx.set(CabinetId(entropy()?))?;
    if is_damaged {
        let copy = import_archive(&tx, &folder.good_copy(), ArchiveKind::GoodCopy)?;
        import_archive(&tx, &folder.spare_settings(), ArchiveKind::Settings)?;
        let is_whole = salvage(&tx, &folder.database())?;
        items::reconcile(&tx)?;
        let outcome = match (is_whole, copy) {
            (true, _) => "Everything in it could still be read.".into(),
            (false, None) => "There was no good copy, so what could not be read is lost.".into(),
            (false, Some(made)) => format!(
                "What could not be read came from the last good copy{made}; later play may be lost."
            ),
        };
        tx.notify_operator(format!("The database was damaged and has been set aside. {outcome}"))?;
    }
    tx.set(OffersGuide(!is_damaged))?;
    Ok(tx.commit()?)
}

/// Stores as much of one of the store's own files as is undamaged, and gives its date in words.
fn import_archive(tx: &Transaction<'_>, file: &Path, kind: ArchiveKind) -> Result<Option<String>> {
    if !file.exists() {
        return Ok(None);
    }
    let Ok(reader) = ArchiveReader::open(file, kind).inspect_err(|error| log(error)) else {
        return Ok(None);
    };
    let made = reader.header.made.map(|day| format!(", of {day}")).unwrap_or_default();
    reader.salvage(|item| item.put(tx))?;
    Ok(Some(made))
}

/// Stores what the damaged file still yields, and says whether that was everything.
fn salvage(tx: &Transaction<'_>, file: &Path) -> Result<bool> {
    let Ok(mut damaged) = database::read_unlocked(file) else { return Ok(false) };
    // This lets SQLite read a file that is shorter than its header says, or has a bad schema.
    damaged.pragma_update(None, "writable_schema", true).ok();
    let Ok(damaged) = Transaction::reading(&mut damaged) else { return Ok(false) };
    let mut is_whole = items::verify(&damaged, |_| Ok(())).is_ok();
    let mut stored: Result<(), Failure> = Ok(());
    let walked = items::walk(&damaged, WhichSnapshots::Both, &mut |found| {
        if stored.is_ok() {
            stored = match found {
                Ok(item) => item.put(tx),
                Err(lost) => lost.remains.map_or(Ok(()), |remains| {
                    tx.set_aside(lost.table, &lost.failure.to_string(), &remains)
                }),
            };
        }
        Ok(())
    });
    is_whole &= walked.is_ok();
    stored.map(|()| is_whole)
}
