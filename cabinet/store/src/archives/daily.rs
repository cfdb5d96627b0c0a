//! The daily backups on a USB stick: finding this cabinet's, adding one and dropping the oldest.

use std::fs;
use std::path::Path;

use crate::archives::archive::{self, ArchiveHeader, ArchiveKind, ArchiveReader};
use crate::archives::backup::Backup;
use crate::archives::items::Item;
use crate::error::Result;
use crate::singletons::membership::Membership;
use crate::singletons::settings::{CabinetLabel, RestoredSettings, SettingsInForce};
use crate::singletons::table::{ServiceCode, Singleton};
use crate::system::calendar::Day;
use crate::system::media::{MediaFolder, UNDATED};
use crate::system::state_dir::DRAFT_SUFFIX;

const EXTENSION: &str = ".naqbu-backup";

/// A file named as in `harbour-bar-3f9a1c-daily-2026-12-25-17.naqbu-backup`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct DailyFile {
    /// One more than the highest on the stick, which orders them with no clock.
    number: u32,
    pub day: Option<Day>,
    name: String,
}

impl DailyFile {
    /// It goes by the cabinet's id, since its name may have changed.
    fn parse(name: &str, cabinet: &CabinetLabel) -> Option<Self> {
        let mark = format!("-{}-daily-", cabinet.id.short());
        let (day, number) = name.strip_suffix(EXTENSION)?.rsplit_once(&mark)?.1.rsplit_once('-')?;
        let day = if day == UNDATED { None } else { Some(Day::parse(day)?) };
        Some(Self { number: number.parse().ok()?, day, name: name.to_owned() })
    }
}

/// This cabinet's, oldest first.
pub(crate) fn list(stick: &MediaFolder, cabinet: &CabinetLabel) -> Vec<DailyFile> {
    let mut files: Vec<_> = stick.names().filter_map(|it| DailyFile::parse(&it, cabinet)).collect();
    files.sort();
    files
}

/// Writes a backup from the good copy. Once that reads back whole, it drops all but the latest
/// `kept`.
pub(crate) fn add(
    stick: &MediaFolder,
    good_copy: &Path,
    (cabinet, day): (&CabinetLabel, Option<Day>),
    kept: u8,
) -> Result<()> {
    let is_draft = |name: &String| {
        name.strip_suffix(DRAFT_SUFFIX).is_some_and(|it| DailyFile::parse(it, cabinet).is_some())
    };
    for name in stick.names().filter(is_draft) {
        fs::remove_file(stick.file(&name)).ok();
    }
    let earlier = list(stick, cabinet);
    let number = earlier.last().map_or(1, |latest| u64::from(latest.number) + 1);
    let day = day.map_or(UNDATED.into(), |day| day.to_string());
    let file = stick.file(&format!("{}-daily-{day}-{number}{EXTENSION}", cabinet.file_stem()));

    let source = ArchiveReader::open(good_copy, ArchiveKind::GoodCopy)?;
    let header = ArchiveHeader::new(ArchiveKind::Backup, source.header.made);
    archive::write(&file, header, |append| source.each(|item| append(without_secrets(item))))?;
    Backup::check(&file).inspect_err(|_| _ = fs::remove_file(&file))?;

    // A name proves nothing: the file may be another cabinet's, or no backup at all.
    let files = earlier.iter().rev().map(|file| stick.file(&file.name));
    let own = files.filter(|file| ArchiveReader::cabinet_of(file) == Some(cabinet.id));
    for file in own.skip(usize::from(kept).saturating_sub(1)) {
        fs::remove_file(file).ok();
    }
    Ok(())
}

/// Nobody has given the operator's code for this backup, and the stick may be anybody's.
fn without_secrets(mut item: Item) -> Item {
    match &mut item {
        Item::Singleton(Singleton::ServiceCode(code)) => *code = ServiceCode::default(),
        Item::Singleton(Singleton::Membership(joined)) => *joined = Membership::default(),
        Item::Singleton(
            Singleton::SettingsInForce(SettingsInForce(Some(settings)))
            | Singleton::RestoredSettings(RestoredSettings(settings)),
        ) => settings.drop_secrets(),
        _ => {}
    }
    item
}
