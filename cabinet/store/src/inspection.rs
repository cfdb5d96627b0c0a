//! Reading a state directory from outside, whether or not a cabinet is running in it.

use std::cell::RefCell;
use std::path::Path;

use naqbu_records::{Listing, Purse, Score, SettingOverride, Wiring};

use rusqlite::Connection;

use super::archive::{Heading, Kind, Reader};
use super::backup::{self, Backup, Contents};
use super::books::{self, Ledger, Till};
use super::calendar::Day;
use super::error::Problem;
use super::folder::Folder;
use super::houses::{self, HouseRecord, Place};
use super::restore::Restores;
use super::scores::ScoreRecord;
use super::session::Session;
use super::settings::{CabinetLabel, RestoredSettings, SavedSettings};
use super::singles::{CabinetId, Choices, Code, Notices};
use super::{ArchiveError, Result, StoreError, database, items};

/// How much a cabinet holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Houses and guests that can be continued.
    pub houses: u32,
    /// Houses that have made way for others.
    pub archived_houses: u32,
    /// Living heroes.
    pub parked_heroes: u32,
    /// Finished runs.
    pub scores: u32,
    /// Runs that the server has yet to acknowledge.
    pub outbox: u32,
    /// Records that were damaged or refused.
    pub set_aside: u32,
}

/// A view of a state directory. It takes no lock, and makes and changes no file there.
pub struct Inspection {
    folder: Folder,
    connection: RefCell<Connection>,
}

impl Inspection {
    /// Opens the database for reading.
    pub fn open(state_dir: &Path) -> Result<Self, StoreError> {
        let folder = Folder(state_dir.to_owned());
        let file = folder.database();
        if !file.try_exists().map_err(StoreError::io(state_dir))? {
            return Err(match folder.good_copy().exists() {
                true => StoreError::Damaged { file, cause: "it is missing".into() },
                false => StoreError::NoState(folder.0),
            });
        }
        let connection = database::read_beside(&folder).map_err(|why| why.in_database(&file))?;
        Ok(Self { folder, connection: connection.into() })
    }

    fn transact<T>(&self, read: impl FnOnce(&Session<'_>) -> Result<T>) -> Result<T> {
        read(&Session::reading(&mut self.connection.borrow_mut())?)
    }

    fn read<T>(&self, read: impl FnOnce(&Session<'_>) -> Result<T>) -> Result<T, StoreError> {
        self.transact(read).map_err(|failure| failure.in_database(&self.folder.database()))
    }

    /// The operator's changes to the configured policy.
    pub fn choices(&self) -> Result<Vec<SettingOverride>, StoreError> {
        self.read(|session| Ok(session.single::<Choices>()?.0.to_vec()))
    }

    /// The credits, and the coins toward the next.
    pub fn credits(&self) -> Result<Purse, StoreError> {
        self.read(|session| Ok(session.single::<Till>()?.purse))
    }

    /// The cabinet's identity.
    pub fn cabinet_id(&self) -> Result<CabinetId, StoreError> {
        self.read(|session| session.single())
    }

    /// The cabinet's identity and name.
    pub fn label(&self) -> Result<CabinetLabel, StoreError> {
        self.read(CabinetLabel::of)
    }

    /// The settings that a backup has brought.
    pub fn restored_settings(&self) -> Result<SavedSettings, StoreError> {
        self.read(|session| Ok(session.single::<RestoredSettings>()?.0))
    }

    /// Whether restoring this file would undo the last restore.
    pub fn is_undone_by(&self, backup: &Backup) -> Result<bool, StoreError> {
        self.read(|session| Ok(session.single::<Restores>()?.undone_by(backup).is_some()))
    }

    /// Whether the service menu has a code.
    pub fn has_code(&self) -> Result<bool, StoreError> {
        self.read(|session| Ok(session.single::<Code>()?.0.is_some()))
    }

    /// What the wiring wizard was taught.
    pub fn wiring(&self) -> Result<Wiring, StoreError> {
        self.read(|session| session.single())
    }

    /// What was damaged or lost since the operator last read of it, newest first.
    pub fn notices(&self) -> Result<Vec<String>, StoreError> {
        self.read(|session| Ok(session.single::<Notices>()?.0))
    }

    /// How much there is.
    pub fn counts(&self) -> Result<Counts, StoreError> {
        self.read(|session| {
            Ok(Counts {
                houses: houses::count_in_use(session)?,
                archived_houses: houses::count(session, Place::Archive)?,
                parked_heroes: session.count("(SELECT DISTINCT house FROM snapshots)", [])?,
                scores: session.count("scores", [])?,
                outbox: session.count("outbox", [])?,
                set_aside: session.count("set_aside", [])?,
            })
        })
    }

    /// The books as they stand on that day.
    pub fn books(&self, today: Option<Day>) -> Result<Ledger, StoreError> {
        self.read(|session| books::ledger(session, today))
    }

    /// Every finished run, oldest first.
    pub fn scores(&self) -> Result<Vec<Score>, StoreError> {
        let records = self.read(|session| session.all::<ScoreRecord>("ORDER BY id", []))?;
        Ok(records.iter().map(|record| record.score).collect())
    }

    /// Every house and guest, archived ones too, most recently played first.
    pub fn houses(&self) -> Result<Vec<Listing>, StoreError> {
        let records = self.read(|session| session.all("ORDER BY played DESC", []))?;
        Ok(records.iter().map(HouseRecord::listing).collect())
    }

    /// Checks the database's structure and every record.
    pub fn verify(&self) -> Result<(), StoreError> {
        self.read(|session| items::verify(session, |_| Ok(())))
    }

    /// Writes the whole cabinet, as of one moment, to a file. An earlier backup there is replaced
    /// once the new one is whole.
    pub fn backup(&self, file: &Path, today: Option<Day>) -> Result<Contents, ArchiveError> {
        if self.folder.owns(file) {
            return Err(Problem::OwnFile.of(file));
        }
        let has_contents = file.metadata().is_ok_and(|found| found.is_file() && found.len() > 0);
        if has_contents && Reader::open(file, Kind::Backup).is_err() {
            return Err(Problem::Occupied.of(file));
        }
        self.transact(|session| backup::write(session, file, Heading::new(Kind::Backup, today)))
            .map_err(|failure| failure.in_archiving(&self.folder.database()))
    }
}
