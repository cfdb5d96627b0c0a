//! The one format of backups, exported houses and the store's own copies: a header, items and an
//! ending, each a record with its own checksum.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Cursor, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use naqbu_text::log;
use serde::{Deserialize, Serialize};

use crate::archives::items::Item;
use crate::error::{ArchiveError, FileProblem, Result};
use crate::record::{Flaw, HEADER_LENGTH, Record, checksum, crc_of, decode, encode, length_of};
use crate::singletons::money::RestoreId;
use crate::singletons::settings::CabinetId;
use crate::singletons::table::Singleton;
use crate::system::calendar::Day;
use crate::system::state_dir::{Draft, create_for_owner, rename};

/// The largest record holds the config and both word lists.
const RECORD_LIMIT: u32 = 2 << 20;

/// What a file is for.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum ArchiveKind {
    Backup,
    House,
    Settings,
    /// A backup that is kept in the state directory.
    GoodCopy,
}

impl ArchiveKind {
    /// In bytes.
    pub fn size_limit(self) -> u64 {
        match self {
            Self::Backup => 512 << 20,
            Self::House => 1 << 20,
            Self::Settings | Self::GoodCopy => u64::MAX,
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Backup | Self::GoodCopy => "a backup of a Naqbu cabinet",
            Self::House => "an exported Naqbu house",
            Self::Settings => "a Naqbu cabinet's spare settings",
        }
    }

    fn serves_as(self, wanted: Self) -> bool {
        self == wanted || (self, wanted) == (Self::GoodCopy, Self::Backup)
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct ArchiveHeader {
    pub kind: ArchiveKind,
    pub made: Option<Day>,
    /// The restore that this file was written to undo.
    pub undoes: Option<RestoreId>,
}

impl ArchiveHeader {
    pub fn new(kind: ArchiveKind, made: Option<Day>) -> Self {
        Self { kind, made, undoes: None }
    }
}

#[derive(Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
pub(crate) enum ArchiveEntry {
    Item(Item),
    /// The chain of every earlier record's checksum, which shows that none is missing or moved.
    Ending(u32),
}

fn chained(chain: u32, record: &[u8]) -> u32 {
    checksum(&chain.to_le_bytes(), &crc_of(record).to_le_bytes())
}

/// Writes a file whole or not at all. `fill` hands over each item.
pub(crate) fn write(
    file: &Path,
    header: ArchiveHeader,
    fill: impl FnOnce(&mut dyn FnMut(Item) -> Result<()>) -> Result<()>,
) -> Result<()> {
    write_whole(file, header.kind, |out| write_to(out, file, header, fill))
}

/// Makes a file of the bytes that `fill` writes, whole or not at all.
pub(crate) fn write_whole<T>(
    file: &Path,
    kind: ArchiveKind,
    fill: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    let unwritable = |cause| FileProblem::Unwritable(cause).of(file);
    if fs::metadata(file).is_ok_and(|found| !found.is_file()) {
        return Err(FileProblem::NotAFile.of(file).into());
    }
    let draft = Draft::of(file).map_err(unwritable)?;
    let mut out = BufWriter::new(create(&draft.0, kind).map_err(unwritable)?);
    let value = fill(&mut out)?;
    let synced = out.into_inner().map_err(io::Error::from).and_then(|out| out.sync_all());
    synced.and_then(|()| rename(&draft.0, file)).map_err(unwritable)?;
    Ok(value)
}

/// `file` is only named in errors.
pub(crate) fn write_to(
    out: &mut dyn Write,
    file: &Path,
    header: ArchiveHeader,
    fill: impl FnOnce(&mut dyn FnMut(Item) -> Result<()>) -> Result<()>,
) -> Result<()> {
    let unwritable = |cause| FileProblem::Unwritable(cause).of(file);
    let (mut chain, mut size, limit) = (0, 0, header.kind.size_limit());
    let mut append = |record: &dyn Fn(u32) -> Result<Vec<u8>, postcard::Error>| -> Result<()> {
        let record = record(chain)?;
        (chain, size) = (chained(chain, &record), size + record.len() as u64);
        if size > limit {
            return Err(FileProblem::TooLarge(limit).of(file).into());
        }
        if record.len() - HEADER_LENGTH > RECORD_LIMIT as usize {
            return Err(FileProblem::TooLarge(RECORD_LIMIT.into()).of(file).into());
        }
        Ok(out.write_all(&record).map_err(unwritable)?)
    };
    append(&|_| encode(&header))?;
    fill(&mut |item| {
        let entry = ArchiveEntry::Item(item);
        append(&|_| encode(&entry))
    })?;
    append(&|chain| encode(&ArchiveEntry::Ending(chain)))
}

fn create(path: &Path, kind: ArchiveKind) -> io::Result<File> {
    if matches!(kind, ArchiveKind::Settings | ArchiveKind::GoodCopy) {
        return create_for_owner(path);
    }
    let mut options = File::options();
    // It holds the hashes of seals, which are few enough to try one by one.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

trait Source: Read + Seek {}
impl<T: Read + Seek> Source for T {}

/// Reads one record at a time, so a file's size does not choose how much memory it takes.
pub(crate) struct ArchiveReader {
    pub header: ArchiveHeader,
    file: PathBuf,
    source: BufReader<Box<dyn Source>>,
    records_read: u64,
    chain: u32,
}

impl ArchiveReader {
    pub fn open(file: &Path, kind: ArchiveKind) -> Result<Self, ArchiveError> {
        Self::start(file, kind).map_err(|problem| problem.of(file))
    }

    /// Reads what has been fetched from `file`, which it does not touch.
    pub fn of_bytes(
        file: &Path,
        bytes: Arc<[u8]>,
        kind: ArchiveKind,
    ) -> Result<Self, ArchiveError> {
        Self::start_on(Box::new(Cursor::new(bytes)), file, kind).map_err(|problem| problem.of(file))
    }

    /// Which cabinet a backup is of, by its first item alone.
    pub fn cabinet_of(file: &Path) -> Option<CabinetId> {
        match Self::start(file, ArchiveKind::Backup).ok()?.item() {
            Ok(Some(Item::Singleton(Singleton::CabinetId(id)))) => Some(id),
            _ => None,
        }
    }

    fn start(file: &Path, kind: ArchiveKind) -> Result<Self, FileProblem> {
        let found = fs::metadata(file).map_err(FileProblem::Unreadable)?;
        if !found.is_file() {
            return Err(FileProblem::NotAFile);
        }
        if found.len() > kind.size_limit() {
            return Err(FileProblem::TooLarge(kind.size_limit()));
        }
        Self::start_on(Box::new(File::open(file).map_err(FileProblem::Unreadable)?), file, kind)
    }

    fn start_on(
        source: Box<dyn Source>,
        file: &Path,
        kind: ArchiveKind,
    ) -> Result<Self, FileProblem> {
        let (source, header) = (BufReader::new(source), ArchiveHeader::new(kind, None));
        let mut reader = Self { header, file: file.to_owned(), source, records_read: 0, chain: 0 };
        match reader.record().and_then(|record| reader.decode::<ArchiveHeader>(&record)) {
            Ok(header) if header.kind.serves_as(kind) => Ok(Self { header, ..reader }),
            Err(problem @ (FileProblem::Newer(_) | FileProblem::Unreadable(_))) => Err(problem),
            _ => Err(FileProblem::WrongKind(kind.noun())),
        }
    }

    /// Yields every item, checked, and fails unless the file is whole.
    pub fn each(mut self, mut visit: impl FnMut(Item) -> Result<()>) -> Result<()> {
        while let Some(item) = self.item().map_err(|problem| problem.of(&self.file))? {
            visit(item)?;
        }
        Ok(())
    }

    /// Yields every item that is undamaged, passing over any that is not.
    pub fn salvage(mut self, mut visit: impl FnMut(Item) -> Result<()>) -> Result<()> {
        let mut first_problem = None;
        while let Some(found) = self.item().transpose() {
            let is_last = matches!(found, Err(FileProblem::CutShort | FileProblem::Unreadable(_)));
            match found {
                Ok(item) => visit(item)?,
                Err(problem) => first_problem = first_problem.or(Some(problem)),
            }
            if is_last {
                break;
            }
        }
        first_problem.into_iter().for_each(|problem| log(problem.of(&self.file)));
        Ok(())
    }

    fn item(&mut self) -> Result<Option<Item>, FileProblem> {
        let chain = self.chain;
        match self.record().and_then(|record| self.decode(&record))? {
            ArchiveEntry::Item(item) => {
                item.check().map(|()| Some(item)).map_err(|flaw| self.flawed(&flaw))
            }
            ArchiveEntry::Ending(claimed) if claimed != chain => {
                Err(self.damaged("an earlier record is missing or out of place"))
            }
            ArchiveEntry::Ending(_) => {
                match self.source.read(&mut [0]).map_err(FileProblem::Unreadable)? {
                    0 => Ok(None),
                    _ => Err(self.damaged("something follows the file's ending")),
                }
            }
        }
    }

    fn record(&mut self) -> Result<Vec<u8>, FileProblem> {
        let cut_short = |error: io::Error| match error.kind() {
            ErrorKind::UnexpectedEof => FileProblem::CutShort,
            _ => FileProblem::Unreadable(error),
        };
        self.records_read += 1;
        let mut start = [0; HEADER_LENGTH];
        self.source.read_exact(&mut start).map_err(cut_short)?;
        let Some(length) = length_of(&start).filter(|length| *length <= RECORD_LIMIT) else {
            // A salvage looks for the next record from one byte further on.
            self.source.seek_relative(1 - HEADER_LENGTH as i64).map_err(cut_short)?;
            return Err(self.flawed(&Flaw::Header));
        };
        let mut record = start.to_vec();
        record.resize(HEADER_LENGTH + length as usize, 0);
        self.source.read_exact(&mut record[HEADER_LENGTH..]).map_err(cut_short)?;
        self.chain = chained(self.chain, &record);
        Ok(record)
    }

    fn decode<T: Record>(&self, record: &[u8]) -> Result<T, FileProblem> {
        decode(record).map_err(|flaw| self.flawed(&flaw))
    }

    fn flawed(&self, flaw: &Flaw) -> FileProblem {
        flaw.newer_format().map_or_else(|| self.damaged(flaw), FileProblem::Newer)
    }

    fn damaged(&self, cause: impl ToString) -> FileProblem {
        FileProblem::Damaged { record: self.records_read, cause: cause.to_string() }
    }
}
