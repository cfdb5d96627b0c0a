//! Reading a state directory from outside, whether or not a cabinet is running in it.

use std::cell::RefCell;
use std::path::Path;

use naqbu_records::{Collection, FloodGame, Listing, Purse, ScoredRun, SettingOverride, Wiring};
use rusqlite::Connection;

use crate::archives::archive::{ArchiveHeader, ArchiveKind, ArchiveReader};
use crate::archives::backup::{self, Backup, BackupContents};
use crate::archives::items;
use crate::error::{ArchiveError, FileProblem, Result, StoreError};
use crate::singletons::membership::{Membership, ServerToken};
use crate::singletons::money::{Accounts, Restores};
use crate::singletons::settings::{CabinetId, CabinetLabel, RestoredSettings, SavedSettings};
use crate::singletons::table::{Notices, Overrides, ServiceCode};
use crate::sqlite::database;
use crate::system::calendar::Day;
use crate::system::state_dir::StateDir;
use crate::tables::books::{self, Ledger};
use crate::tables::flood::game_record::GameRecord;
use crate::tables::houses::{self, Category, HouseRecord};
use crate::tables::score_record::ScoreRecord;
use crate::tables::{collections, outbox};
use crate::transaction::Transaction;

/// How much a cabinet holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Houses and guests that can be continued.
    pub houses: u32,
    /// Houses that were archived to make room.
    pub archived_houses: u32,
    /// Living heroes.
    pub parked_heroes: u32,
    /// Finished runs.
    pub scores: u32,
    /// Games of the Flood that are kept.
    pub flood_games: u32,
    /// Runs that the server has yet to acknowledge.
    pub outbox: u32,
    /// Records that were damaged or refused.
    pub set_aside: u32,
}

/// A view of a state directory. It takes no lock, and makes and changes no file there.
pub struct Inspection {
    folder: StateDir,
    connection: RefCell<Connection>,
}

impl Inspection {
    /// Opens the database for reading.
    pub fn open(state_dir: &Path) -> Result<Self, StoreError> {
        let folder = StateDir(state_dir.to_owned());
        let file = folder.database();
        if !file.try_exists().map_err(StoreError::io(state_dir))? {
            return Err(match folder.good_copy().exists() {
                true => StoreError::Damaged { file, cause: "it is missing".into() },
                false => StoreError::NoState(folder.0),
            });
        }
        let opened = database::read_from_outside(&folder).map_err(|why| why.in_database(&file))?;
        Ok(Self { folder, connection: opened.into() })
    }

    fn transact<T>(&self, read: impl FnOnce(&Transaction<'_>) -> Result<T>) -> Result<T> {
        read(&Transaction::reading(&mut self.connection.borrow_mut())?)
    }

    fn read<T>(&self, read: impl FnOnce(&Transaction<'_>) -> Result<T>) -> Result<T, StoreError> {
        self.transact(read).map_err(|failure| failure.in_database(&self.folder.database()))
    }

    /// The operator's changes to the configured policy.
    pub fn choices(&self) -> Result<Vec<SettingOverride>, StoreError> {
        self.read(|tx| Ok(tx.singleton::<Overrides>()?.0.to_vec()))
    }

    /// The credits, and the coins toward the next.
    pub fn credits(&self) -> Result<Purse, StoreError> {
        self.read(|tx| Ok(tx.singleton::<Accounts>()?.purse))
    }

    /// The cabinet's identity.
    pub fn cabinet_id(&self) -> Result<CabinetId, StoreError> {
        self.read(|tx| tx.singleton())
    }

    /// The cabinet's identity and name.
    pub fn label(&self) -> Result<CabinetLabel, StoreError> {
        self.read(|tx| tx.label())
    }

    /// The settings that a backup has brought.
    pub fn restored_settings(&self) -> Result<SavedSettings, StoreError> {
        self.read(|tx| Ok(tx.singleton::<RestoredSettings>()?.0))
    }

    /// Whether restoring this file would undo the last restore.
    pub fn is_undone_by(&self, backup: &Backup) -> Result<bool, StoreError> {
        self.read(|tx| Ok(tx.singleton::<Restores>()?.undone_by(backup.undoes).is_some()))
    }

    /// The server that the cabinet has joined by a code.
    pub fn membership(&self) -> Result<Option<ServerToken>, StoreError> {
        self.read(|tx| Ok(tx.singleton::<Membership>()?.server))
    }

    /// Whether the service menu has a code.
    pub fn has_code(&self) -> Result<bool, StoreError> {
        self.read(|tx| Ok(tx.singleton::<ServiceCode>()?.0.is_some()))
    }

    /// What the wiring wizard was taught.
    pub fn wiring(&self) -> Result<Wiring, StoreError> {
        self.read(|tx| tx.singleton())
    }

    /// What was damaged or lost since the operator last read of it, newest first.
    pub fn notices(&self) -> Result<Vec<String>, StoreError> {
        self.read(|tx| Ok(tx.singleton::<Notices>()?.0))
    }

    /// How much there is.
    pub fn counts(&self) -> Result<Counts, StoreError> {
        self.read(|tx| {
            Ok(Counts {
                houses: houses::count_in_use(tx)?,
                archived_houses: houses::count(tx, Category::Archive)?,
                parked_heroes: tx.count("(SELECT DISTINCT house FROM snapshots)", [])?,
                scores: tx.count("scores", [])?,
                flood_games: tx.count("flood_games", [])?,
                outbox: outbox::count(tx)?,
                set_aside: tx.count("set_aside", [])?,
            })
        })
    }

    /// The books as they stand on that business day.
    pub fn books(&self, today: Option<Day>) -> Result<Ledger, StoreError> {
        self.read(|tx| books::ledger(tx, today))
    }

    /// Every collection, oldest first.
    pub fn collections(&self) -> Result<Vec<Collection>, StoreError> {
        Ok(self.read(collections::all)?.iter().map(|record| record.collection).collect())
    }

    /// Every finished run, oldest first.
    pub fn scores(&self) -> Result<Vec<ScoredRun>, StoreError> {
        let records = self.read(|tx| tx.all::<ScoreRecord>("ORDER BY id", []))?;
        Ok(records.iter().map(|record| record.run).collect())
    }

    /// Every game of the Flood that is kept, oldest first, with the day on which it began.
    pub fn flood_games(&self) -> Result<Vec<(FloodGame, Option<Day>)>, StoreError> {
        let records = self.read(|tx| tx.all::<GameRecord>("ORDER BY id", []))?;
        Ok(records.iter().map(|record| (record.game, record.began.day.date())).collect())
    }

    /// Every house and guest, archived ones too, most recently played first.
    pub fn houses(&self) -> Result<Vec<Listing>, StoreError> {
        let records = self.read(|tx| tx.all("ORDER BY played DESC", []))?;
        Ok(records.iter().map(HouseRecord::listing).collect())
    }

    /// Checks the database's structure and every record.
    pub fn verify(&self) -> Result<(), StoreError> {
        self.read(|tx| items::verify(tx, |_| Ok(())))
    }

    /// Writes the whole cabinet, as of one moment, to a file. An earlier backup there is replaced
    /// once the new one is whole.
    pub fn backup(&self, file: &Path, today: Option<Day>) -> Result<BackupContents, ArchiveError> {
        if self.folder.owns(file) {
            return Err(FileProblem::OwnFile.of(file));
        }
        let has_contents = file.metadata().is_ok_and(|found| found.is_file() && found.len() > 0);
        if has_contents && ArchiveReader::open(file, ArchiveKind::Backup).is_err() {
            return Err(FileProblem::Occupied.of(file));
        }
        self.transact(|tx| backup::write(tx, file, ArchiveHeader::new(ArchiveKind::Backup, today)))
            .map_err(|failure| failure.in_archiving(&self.folder.database()))
    }
}
