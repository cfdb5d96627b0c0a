//! Opening the SQLite file, and telling damage from a file that is not ours to touch.
//!
//! When a process closes any handle to a file, it loses all of its locks on that file, and another
//! program would then delete the log from under the game. SQLite guards against this only among its
//! ordinary connections. So while the game has one, nothing here opens the file in any other way.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags, Row};

use crate::error::{Failure, Result, StoreError};
use crate::format_1::SCHEMA;
use crate::record::{FORMAT, checked_payload};
use crate::sqlite::migration::{self, FORMAT_2_SCHEMA};
use crate::system::disk;
use crate::system::state_dir::{StateDir, with_suffix};
use crate::transaction::{Transaction, bytes};

const APPLICATION_ID: u32 = u32::from_be_bytes(*b"NAQB");
/// A save touches some twenty pages, each in only a few bytes, so small pages spare the card.
const PAGE_SIZE: u32 = 1024;
/// What the log shrinks back to after a large transaction.
const LOG_SIZE: u32 = 2 << 20;
/// How long a write waits for another program's to end.
const WRITE_TIMEOUT: Duration = Duration::from_secs(5);
const CACHED_STATEMENTS: usize = 128;
/// The write and read versions of a database in WAL mode, and where its header has them.
const WAL_VERSIONS: (usize, [u8; 2]) = (18, [2, 2]);

pub(crate) struct Database {
    pub connection: Connection,
    pub access: Access,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Access {
    Shared,
    /// A full disk has no room for the index that SQLite shares with other readers. Doing without
    /// them lets saving resume once there is room.
    Exclusive,
    /// The disk cannot be written, so this is the file opened for reading or a repaired copy in
    /// memory.
    ReadOnly,
}

impl Database {
    /// Opens a file that exists, for the holder of the lock, and migrates it. Until it is known to
    /// be ours and undamaged, nothing writes to it.
    pub fn open(folder: &StateDir) -> Result<Self> {
        let file = folder.database();
        check_header(&file)?;
        let format = identify(&read_unlocked(&file).map_err(as_damage)?, folder)?;
        let connect = |access| Some(Self { connection: connect(&file, access).ok()??, access });
        if disk::is_writable(&folder.0)
            && let Some(mut database) =
                [Access::Shared, Access::Exclusive].into_iter().find_map(connect)
        {
            match migration::run(&mut database.connection, format) {
                Ok(()) => return Ok(database),
                Err(_) => database.close_untouched(),
            }
        }
        Self::read_only(migration::without_writing(read_unlocked(&file)?, format)?)
    }

    pub fn read_only(connection: Connection) -> Result<Self> {
        connection.pragma_update(None, "query_only", true)?;
        Ok(Self { connection, access: Access::ReadOnly })
    }

    pub fn tx(&mut self) -> rusqlite::Result<Transaction<'_>> {
        match self.access {
            Access::ReadOnly => Transaction::reading(&mut self.connection),
            _ => Transaction::writing(&mut self.connection),
        }
    }

    /// Lets the log be written again from its start, which takes no new room.
    pub fn reuse_log(&self) {
        self.connection.execute_batch("PRAGMA wal_checkpoint(RESTART)").ok();
    }

    /// Copies the log into the file and empties it, and says whether that was done. A reader of an
    /// earlier moment is waited for no longer than `timeout`.
    pub fn checkpoint(&self, timeout: Duration) -> bool {
        let connection = &self.connection;
        let was_busy = connection.busy_timeout(timeout).and_then(|()| {
            connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))
        });
        connection.busy_timeout(WRITE_TIMEOUT).ok();
        was_busy == Ok(false)
    }

    /// Closes a damaged database without folding its log into it.
    pub fn close_untouched(self) {
        // If this fails the log is folded in as usual, which loses nothing.
        self.connection.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).ok();
    }
}

fn connect(file: &Path, access: Access) -> rusqlite::Result<Option<Connection>> {
    let connection = Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    if connection.is_readonly(MAIN_DB)? {
        return Ok(None);
    }
    if access == Access::Exclusive {
        connection.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
    }
    connection.busy_timeout(WRITE_TIMEOUT)?;
    connection.pragma_update(None, "journal_mode", "WAL")?;
    connection.pragma_update(None, "synchronous", "FULL")?;
    connection.pragma_update(None, "temp_store", "MEMORY")?;
    connection.pragma_update(None, "journal_size_limit", LOG_SIZE)?;
    connection.pragma_update(None, "cell_size_check", true)?;
    connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    Ok(Some(connection))
}

/// Gives an empty database its tables. The caller syncs it, once it is whole.
pub(crate) fn create_tables(connection: &Connection) -> rusqlite::Result<()> {
    connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    connection.execute_batch(&format!(
        "PRAGMA page_size = {PAGE_SIZE}; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF;
         PRAGMA temp_store = MEMORY; BEGIN; PRAGMA application_id = {APPLICATION_ID};
         PRAGMA user_version = {FORMAT}; {SCHEMA} {FORMAT_2_SCHEMA} COMMIT;"
    ))
}

/// A second connection for the game itself, which leaves the first one's locks alone.
pub(crate) fn read_shared(folder: &StateDir) -> Result<Connection> {
    check_length(&folder.database())?;
    Ok(read(&folder.database(), "readonly_shm=1")?)
}

/// Reads a database that another process may be writing. It makes and changes no file.
pub(crate) fn read_from_outside(folder: &StateDir) -> Result<Connection> {
    let file = folder.database();
    if ["-wal", "-shm"].iter().all(|suffix| with_suffix(&file, suffix).exists())
        && let Ok(connection) = read_shared(folder)
    {
        match identify(&connection, folder) {
            Ok(format) => return migration::without_writing(connection, format),
            Err(Failure::Sql(_)) => {}
            Err(refusal) => return Err(refusal),
        }
    }
    let connection = read_unlocked(&file).map_err(as_damage)?;
    let format = identify(&connection, folder)?;
    migration::without_writing(connection, format)
}

/// Reads a database and its log without locks or a shared index, and so on any disk.
pub(crate) fn read_unlocked(file: &Path) -> Result<Connection> {
    check_length(file)?;
    if !with_suffix(file, "-wal").exists() {
        return Ok(read(file, "immutable=1")?);
    }
    let connection = read(file, if cfg!(windows) { "vfs=win32-none" } else { "vfs=unix-none" })?;
    connection.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
    Ok(connection)
}

fn read(file: &Path, how: &str) -> rusqlite::Result<Connection> {
    let path = file.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}"));
    let uri = format!("file:{}?{how}", path.collect::<String>());
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let connection = Connection::open_with_flags(uri, flags)?;
    connection.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    connection.pragma_update(None, "temp_store", "MEMORY")?;
    connection.pragma_update(None, "cell_size_check", true)?;
    connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    Ok(connection)
}

/// SQLite would take an empty file for a new database, and delete its log.
fn check_length(file: &Path) -> Result<()> {
    match fs::metadata(file).map_err(StoreError::io(file))?.len() {
        0 | 1 => Err(Failure::Damaged("it is empty".into())),
        _ => Ok(()),
    }
}

/// SQLite would take a flipped bit here for a file that it may only read.
fn check_header(file: &Path) -> Result<()> {
    let (at, expected) = WAL_VERSIONS;
    let mut header = [0; 20];
    match File::open(file).and_then(|mut file| file.read_exact(&mut header)) {
        Err(error) if error.kind() != ErrorKind::UnexpectedEof => {
            Err(StoreError::io(file)(error).into())
        }
        // Versions 1 and 1 are those of a copy that SQLite's own tools have made.
        Ok(()) if header[at..] == expected || header[at..] == [1, 1] => Ok(()),
        _ => Err(Failure::Damaged("its header is not SQLite's".into())),
    }
}

/// SQLite has only its general error for a header or schema that it cannot make sense of.
fn as_damage(failure: Failure) -> Failure {
    let is_general = matches!(failure, Failure::Sql(_))
        && matches!(failure.code(), None | Some(ErrorCode::Unknown | ErrorCode::TooBig));
    if is_general { Failure::Damaged(failure.to_string()) } else { failure }
}

/// Gives the format of a database that is Naqbu's, and that this release can read.
pub(crate) fn identify(connection: &Connection, folder: &StateDir) -> Result<u32> {
    let number = |name| -> Result<u32> {
        Ok(connection.pragma_query_value(None, name, |row| row.get::<_, i64>(0))? as u32)
    };
    let owner = number("application_id").map_err(as_damage)?;
    let format = number("user_version").map_err(as_damage)?;
    // The header has no checksum. A flipped bit in it is told from a true difference by this
    // record, whose version is the format of the release that last wrote here.
    let version = |row: &Row<'_>| Ok(checked_payload(bytes(row, 0)).ok().map(|found| found.0));
    let identity = "SELECT record FROM singles WHERE kind = 0";
    let recorded = connection.query_row(identity, [], version).ok().flatten();
    let recorded = recorded.filter(|version| *version <= FORMAT);
    let is_flip = |found: u32, expected: u32| (found ^ expected).is_power_of_two();
    let file = folder.database();
    let is_ours = owner == APPLICATION_ID || recorded.is_some() && is_flip(owner, APPLICATION_ID);
    if !is_ours && !folder.good_copy().exists() {
        return Err(StoreError::Foreign(file).into());
    }
    let is_newer = format > FORMAT && !recorded.is_some_and(|recorded| is_flip(format, recorded));
    if owner == APPLICATION_ID && is_newer {
        return Err(StoreError::Newer { file, found: format }.into());
    }
    if owner != APPLICATION_ID || format == 0 || recorded.is_some_and(|recorded| recorded != format)
    {
        return Err(Failure::Damaged("its header is wrong".into()));
    }
    check_schema(connection, format).map_err(as_damage).map(|()| format)
}

fn check_schema(connection: &Connection, format: u32) -> Result<()> {
    let squeezed = |text: &[u8]| -> Vec<u8> {
        text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect()
    };
    let mut query = connection.prepare("SELECT sql FROM sqlite_schema")?;
    let found = query.query_map([], |row| Ok(squeezed(bytes(row, 0))))?;
    let found = found.collect::<Result<Vec<_>, _>>()?;
    let added = if format == 1 { "" } else { FORMAT_2_SCHEMA };
    let statements = SCHEMA.split(';').chain(added.split(';'));
    let mut expected = statements.filter_map(|text| Some(&text[text.find("CREATE")?..]));
    let has_all = expected.all(|statement| found.contains(&squeezed(statement.as_bytes())));
    if has_all { Ok(()) } else { Err(Failure::Damaged("its tables are not Naqbu's".into())) }
}
