//! What can go wrong with the store.

use std::io;
use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;

use crate::record::{FORMAT, Flaw};

/// Why a state directory cannot be used.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum StoreError {
    #[error("{} is in use by another running Naqbu; close that one, or give this one its own --state-dir", .0.display())]
    InUse(PathBuf),
    #[error("nothing has been stored in {} yet", .0.display())]
    NoState(PathBuf),
    #[error("{} is in format {found} and this Naqbu reads only up to format {FORMAT}; it is untouched, so upgrade Naqbu", file.display())]
    Newer { file: PathBuf, found: u32 },
    #[error("{} is not a Naqbu database; it is untouched", .0.display())]
    Foreign(PathBuf),
    /// It was only being inspected, and so has not been repaired.
    #[error("{} is damaged ({cause}); Naqbu mends it when it next starts", file.display())]
    Damaged { file: PathBuf, cause: String },
    /// The file system refused.
    #[error("cannot keep state in {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    /// SQLite refused.
    #[error("cannot use {}: {cause}", file.display())]
    Database { file: PathBuf, cause: String },
}

impl StoreError {
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        |cause| Self::Io { path: path.to_owned(), cause }
    }
}

/// Why a backup or a house's file could not be written or taken in. Nothing has been changed.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum ArchiveError {
    /// The file itself.
    #[error("{} {problem}", file.display())]
    File { file: PathBuf, problem: FileProblem },
    /// The cabinet's own state.
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// What is wrong with a backup or a house's file.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum FileProblem {
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("cannot be written: {0}")]
    Unwritable(io::Error),
    #[error("is not an ordinary file")]
    NotAFile,
    #[error("is one of the cabinet's own files; choose another name")]
    OwnFile,
    #[error("is already there and is not a backup, so it is left alone; choose another name")]
    Occupied,
    #[error("is larger than the limit of {} MiB", .0 >> 20)]
    TooLarge(u64),
    #[error("is not {0}")]
    WrongKind(&'static str),
    #[error("is in format {0} and this Naqbu reads only up to format {FORMAT}; upgrade Naqbu")]
    Newer(u32),
    #[error("is cut short")]
    CutShort,
    #[error("is damaged in record {record}: {cause}")]
    Damaged { record: u64, cause: String },
}

impl FileProblem {
    pub(crate) fn of(self, file: &Path) -> ArchiveError {
        ArchiveError::File { file: file.to_owned(), problem: self }
    }
}

/// Why a transaction failed. It is rolled back.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    Sql(#[from] rusqlite::Error),
    #[error("a record cannot be encoded: {0}")]
    Encoding(#[from] postcard::Error),
    #[error("a record is in the newer format {0}, and is untouched")]
    Newer(u32),
    #[error("{0}")]
    Damaged(String),
    #[error(transparent)]
    Open(#[from] StoreError),
    #[error(transparent)]
    Archive(#[from] ArchiveError),
}

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

impl Failure {
    pub fn flawed(table: &str, flaw: &Flaw) -> Self {
        match flaw.newer_format() {
            Some(found) => Self::Newer(found),
            None => Self::Damaged(format!("a record of {table}: {flaw}")),
        }
    }

    pub fn code(&self) -> Option<ErrorCode> {
        if let Self::Sql(error) = self { error.sqlite_error_code() } else { None }
    }

    /// Whether the fault lies in what is stored, and not in the disk or the request.
    pub fn is_damage(&self) -> bool {
        use rusqlite::Error::{IntegralValueOutOfRange, InvalidColumnType, Utf8Error};
        match self {
            Self::Damaged(_) => true,
            Self::Sql(InvalidColumnType(..) | IntegralValueOutOfRange(..) | Utf8Error(..)) => true,
            _ => matches!(self.code(), Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase)),
        }
    }

    pub fn in_database(self, file: &Path) -> StoreError {
        let (file, cause) = (file.to_owned(), self.to_string());
        match self {
            Self::Open(error) | Self::Archive(ArchiveError::Store(error)) => error,
            Self::Newer(found) => StoreError::Newer { file, found },
            _ if self.is_damage() => StoreError::Damaged { file, cause },
            _ => StoreError::Database { file, cause },
        }
    }

    pub fn in_archiving(self, database: &Path) -> ArchiveError {
        match self {
            Self::Archive(error) => error,
            other => other.in_database(database).into(),
        }
    }
}
