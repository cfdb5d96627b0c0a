//! Backing up the whole cabinet, and checking a backup.

use std::fmt;
use std::path::{Path, PathBuf};

use super::archive::{self, Heading, Kind, Reader, RestoreId};
use super::calendar::Day;
use super::items::{self, Item};
use super::session::Session;
use super::settings::{CabinetLabel, CabinetName, SavedSettings, SettingsInForce};
use super::singles::Single;
use super::{ArchiveError, Result, scores};

const QUEUED_PER_ITEM: usize = 100;

/// What a backup holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contents {
    /// Which cabinet it is of.
    pub cabinet: CabinetLabel,
    /// Houses and guests, archived ones too.
    pub houses: u32,
    /// Living heroes.
    pub heroes: u32,
    /// Finished runs.
    pub scores: u32,
    /// When it was made, unless the clock was unset.
    pub made: Option<Day>,
}

impl Contents {
    fn count(&mut self, item: &Item) {
        match item {
            Item::Single(Single::CabinetId(id)) => self.cabinet.id = *id,
            Item::Single(Single::CabinetName(CabinetName(name))) => {
                self.cabinet.name.clone_from(name)
            }
            Item::House(_) => self.houses += 1,
            Item::Hero(_) => self.heroes += 1,
            Item::Score(_) => self.scores += 1,
            Item::Single(_) | Item::Day(_) | Item::OutboxEntry(_) | Item::Queued(_) => {}
        }
    }
}

impl fmt::Display for Contents {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = |count, one, many| format!("{count} {}", if count == 1 { one } else { many });
        let houses = counted(self.houses, "house", "houses");
        let heroes = counted(self.heroes, "parked hero", "parked heroes");
        write!(out, "{houses}, {heroes}, {}", counted(self.scores, "score", "scores"))?;
        self.made.map_or(Ok(()), |made| write!(out, ", made {made}"))?;
        write!(out, ", from {}", self.cabinet)
    }
}

/// Checks everything stored, and writes it to a file.
pub(super) fn write(session: &Session<'_>, file: &Path, heading: Heading) -> Result<Contents> {
    let mut contents = Contents { made: heading.made, ..Contents::default() };
    archive::write(file, heading, |append| {
        let mut queued = Vec::new();
        items::verify(session, |item| {
            contents.count(&item);
            match item {
                Item::OutboxEntry(parcel)
                    if scores::parcel(session, parcel.score.run)? == Some(parcel) =>
                {
                    queued.push((parcel.score.run, parcel.revision));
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

/// A backup file that has been read to its end and found sound.
#[derive(Debug)]
pub struct Backup {
    pub(super) file: PathBuf,
    pub(super) contents: Contents,
    /// A backup of format 1 has none.
    pub(super) settings: Option<SavedSettings>,
    pub(super) undoes: Option<RestoreId>,
}

impl Backup {
    /// Checks every record of the file, and changes nothing.
    pub fn check(file: &Path) -> Result<Self, ArchiveError> {
        let reader = Reader::open(file, Kind::Backup)?;
        let Heading { made, undoes, .. } = reader.heading;
        let (mut contents, mut settings) = (Contents { made, ..Contents::default() }, None);
        let counted = reader.each(|item| {
            contents.count(&item);
            if let Item::Single(Single::SettingsInForce(SettingsInForce(found))) = item {
                settings = found;
            }
            Ok(())
        });
        counted.map_err(|failure| failure.in_archiving(file))?;
        Ok(Self { file: file.to_owned(), contents, settings, undoes })
    }

    /// What it holds.
    pub fn contents(&self) -> &Contents {
        &self.contents
    }
}
