//! Backing up the whole cabinet, and checking a backup.

use std::fmt;
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use naqbu_records::{Currency, Money, SettingOverride};

use crate::archives::archive::{self, ArchiveHeader, ArchiveKind, ArchiveReader};
use crate::archives::items::{self, Item};
use crate::error::{ArchiveError, FileProblem, Result};
use crate::singletons::money::RestoreId;
use crate::singletons::settings::{CabinetLabel, CabinetName, SavedSettings, SettingsInForce};
use crate::singletons::table::Singleton;
use crate::system::calendar::Day;
use crate::tables::scores;
use crate::transaction::Transaction;

const QUEUED_PER_ITEM: usize = 100;

/// What a backup holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BackupContents {
    /// Which cabinet it is of.
    pub cabinet: CabinetLabel,
    /// Houses and guests, archived ones too.
    pub houses: u32,
    /// Living heroes.
    pub heroes: u32,
    /// Finished runs and games of the Flood.
    pub scores: u32,
    /// What all its coins were worth.
    pub money: Money,
    /// What that is in, if anything was set.
    currency: Option<Currency>,
    /// Emptyings of the cash box.
    pub collections: u32,
    /// When it was made, unless the clock was unset.
    pub made: Option<Day>,
}

impl BackupContents {
    fn count(&mut self, item: &Item) {
        match item {
            Item::Singleton(Singleton::CabinetId(id)) => self.cabinet.id = *id,
            // These come before the config's, and win over them.
            Item::Singleton(Singleton::Overrides(choices)) => {
                self.cabinet.name = choices.name();
                self.currency = choices.0.iter().find_map(|choice| match choice {
                    SettingOverride::Currency(currency) => Some(*currency),
                    _ => None,
                });
            }
            Item::Singleton(Singleton::CabinetName(CabinetName(name))) => {
                self.cabinet.name = self.cabinet.name.take().or(name.clone());
            }
            Item::Singleton(Singleton::SettingsInForce(SettingsInForce(Some(settings)))) => {
                self.currency = self.currency.or(settings.currency());
            }
            Item::Singleton(Singleton::Accounts(accounts)) => self.money = accounts.lifetime.money,
            Item::Collection(_) => self.collections += 1,
            Item::House(_) => self.houses += 1,
            Item::Hero(_) => self.heroes += 1,
            Item::Score(_) | Item::FloodGame(_) => self.scores += 1,
            Item::Singleton(_) | Item::Day(_) | Item::OutboxEntry(_) | Item::Queued(_) => {}
            Item::Replay(_) | Item::QueuedGame(_) | Item::Withdrawal(_) => {}
        }
    }
}

impl fmt::Display for BackupContents {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = |count, one, many| format!("{count} {}", if count == 1 { one } else { many });
        let houses = counted(self.houses, "house", "houses");
        let heroes = counted(self.heroes, "parked hero", "parked heroes");
        write!(out, "{houses}, {heroes}, {}", counted(self.scores, "score", "scores"))?;
        if self.money != Money::default() {
            write!(out, ", {} taken", self.money.as_sum(self.currency.unwrap_or_default()))?;
        }
        if self.collections > 0 {
            write!(out, ", {}", counted(self.collections, "collection", "collections"))?;
        }
        self.made.map_or(Ok(()), |made| write!(out, ", made {made}"))?;
        write!(out, ", from {}", self.cabinet)
    }
}

/// Checks everything stored, and writes it to a file.
pub(crate) fn write(
    tx: &Transaction<'_>,
    file: &Path,
    header: ArchiveHeader,
) -> Result<BackupContents> {
    archive::write_whole(file, header.kind, |out| write_to(tx, out, file, header))
}

/// The same in memory, which needs no room on the cabinet's own disk.
pub(crate) fn to_bytes(tx: &Transaction<'_>, header: ArchiveHeader) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write_to(tx, &mut bytes, Path::new("The backup"), header)?;
    Ok(bytes)
}

fn write_to(
    tx: &Transaction<'_>,
    out: &mut dyn Write,
    file: &Path,
    header: ArchiveHeader,
) -> Result<BackupContents> {
    let mut contents = BackupContents { made: header.made, ..BackupContents::default() };
    archive::write_to(out, file, header, |append| {
        let mut queued = Vec::new();
        items::verify(tx, |item| {
            contents.count(&item);
            match item {
                Item::OutboxEntry(entry)
                    if scores::outbox_entry(tx, entry.run.id)? == Some(entry) =>
                {
                    queued.push((entry.run.id, entry.revision));
                }
                item => append(item)?,
            }
            match queued.len() {
                QUEUED_PER_ITEM => append(Item::Queued(std::mem::take(&mut queued))),
                _ => Ok(()),
            }
        })?;
        append(Item::Queued(queued))
    })?;
    Ok(contents)
}

/// A backup file that has been read to its end and found undamaged.
#[derive(Debug)]
pub struct Backup {
    file: PathBuf,
    /// Once it has been fetched, the file is never touched again.
    bytes: Option<Arc<[u8]>>,
    pub(crate) contents: BackupContents,
    /// A backup of format 1 has none.
    pub(crate) settings: Option<SavedSettings>,
    pub(crate) undoes: Option<RestoreId>,
}

impl Backup {
    /// Checks every record of the file, and changes nothing.
    pub fn check(file: &Path) -> Result<Self, ArchiveError> {
        Self::read(file, ArchiveReader::open(file, ArchiveKind::Backup)?)
    }

    /// The same, and takes it into memory.
    pub(crate) fn fetch(file: &Path) -> Result<Self, ArchiveError> {
        // A large file that is no backup must not fill the memory.
        Self::check(file)?;
        let (kind, mut bytes) = (ArchiveKind::Backup, Vec::new());
        File::open(file)
            .and_then(|source| source.take(kind.size_limit()).read_to_end(&mut bytes))
            .map_err(|cause| FileProblem::Unreadable(cause).of(file))?;
        let bytes = Arc::<[u8]>::from(bytes);
        let backup = Self::read(file, ArchiveReader::of_bytes(file, Arc::clone(&bytes), kind)?)?;
        Ok(Self { bytes: Some(bytes), ..backup })
    }

    pub(crate) fn reader(&self) -> Result<ArchiveReader, ArchiveError> {
        match self.bytes.clone() {
            Some(bytes) => ArchiveReader::of_bytes(&self.file, bytes, ArchiveKind::Backup),
            None => ArchiveReader::open(&self.file, ArchiveKind::Backup),
        }
    }

    /// Whether [`Self::reader`] reads that file.
    pub(crate) fn is_read_from(&self, file: &Path) -> bool {
        self.bytes.is_none() && self.file.canonicalize().ok() == file.canonicalize().ok()
    }

    fn read(file: &Path, reader: ArchiveReader) -> Result<Self, ArchiveError> {
        let ArchiveHeader { made, undoes, .. } = reader.header;
        let mut contents = BackupContents { made, ..BackupContents::default() };
        let mut settings = None;
        let counted = reader.each(|item| {
            contents.count(&item);
            if let Item::Singleton(Singleton::SettingsInForce(SettingsInForce(found))) = item {
                settings = found;
            }
            Ok(())
        });
        counted.map_err(|failure| failure.in_archiving(file))?;
        Ok(Self { file: file.to_owned(), bytes: None, contents, settings, undoes })
    }

    /// What it holds.
    pub fn contents(&self) -> &BackupContents {
        &self.contents
    }
}
