//! Where the service menu's backups and exported houses go.

use std::cmp::Reverse;
use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};

use naqbu_records::{FILE_ROWS, FileKind, FileName};

use crate::system::calendar::Day;
use crate::system::disk;

/// A stick that is also used for other things may hold very many files.
const MOST_FILES_SEEN: usize = 20_000;
/// In a file's name, in place of its day.
pub(crate) const UNDATED: &str = "undated";

/// The place for backups and exported houses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Media {
    /// `exports` in the state directory.
    #[default]
    BesideState,
    /// This folder, which is made if need be.
    Folder(PathBuf),
    /// A USB stick, which must be mounted here.
    Mounted(PathBuf),
}

/// The place, once it is known to be there.
pub(crate) struct MediaFolder(pub PathBuf);

impl Media {
    /// The error is a sentence for the operator.
    pub(crate) fn folder(&self, state_dir: &Path) -> Result<MediaFolder, String> {
        match self {
            Self::BesideState => Ok(MediaFolder(state_dir.join("exports"))),
            Self::Mounted(folder) if !disk::is_mount_point(folder) => Err(format!(
                "No USB stick is mounted at {}. Plug one in, wait a moment and try again.",
                folder.display()
            )),
            Self::Folder(folder) | Self::Mounted(folder) => Ok(MediaFolder(folder.clone())),
        }
    }

    /// The place for daily backups, if it is there. Nothing makes it.
    pub(crate) fn stick(&self) -> Option<MediaFolder> {
        match self {
            Self::Folder(folder) if folder.is_dir() => Some(MediaFolder(folder.clone())),
            Self::Mounted(folder) if disk::is_mount_point(folder) => {
                Some(MediaFolder(folder.clone()))
            }
            _ => None,
        }
    }
}

fn extension(kind: FileKind) -> &'static str {
    match kind {
        FileKind::Backup => "naqbu-backup",
        FileKind::House => "naqbu-house",
    }
}

impl MediaFolder {
    /// A name that replaces no file.
    pub fn new_file(&self, kind: FileKind, of: &str, made: Option<Day>) -> PathBuf {
        // If this fails, so does the write, with the reason.
        fs::create_dir_all(&self.0).ok();
        let made = made.map_or(UNDATED.into(), |day| day.to_string());
        let name = |number| self.0.join(format!("{of}-{made}-{number}.{}", extension(kind)));
        (1_u32..).map(name).find(|file| !file.exists()).unwrap_or_default()
    }

    /// A name that leads out of the folder gives the folder itself, which no reader takes.
    pub fn file(&self, name: &str) -> PathBuf {
        let is_plain = Path::new(name).file_name().is_some_and(|last| last == name);
        if is_plain { self.0.join(name) } else { self.0.clone() }
    }

    fn entries(&self) -> impl Iterator<Item = DirEntry> {
        fs::read_dir(&self.0).into_iter().flatten().flatten().take(MOST_FILES_SEEN)
    }

    /// Of everything in it that is not hidden.
    pub fn names(&self) -> impl Iterator<Item = String> {
        let names = self.entries().filter_map(|entry| entry.file_name().into_string().ok());
        names.filter(|name| !name.starts_with('.'))
    }

    /// The newest, leaving out the hidden companions that macOS writes.
    pub fn files(&self, kind: FileKind) -> heapless::Vec<FileName, FILE_ROWS> {
        let mut files: Vec<_> = self
            .entries()
            .filter_map(|entry| {
                let name = FileName::try_from(entry.file_name().to_str()?).ok()?;
                let is_kind = name.rsplit('.').next()?.eq_ignore_ascii_case(extension(kind));
                let found = entry.metadata().ok().filter(|found| !found.is_dir())?;
                (is_kind && !name.starts_with('.')).then(|| (found.modified().ok(), name))
            })
            .collect();
        files.sort_by_key(|(written, name)| Reverse((*written, name.len(), name.clone())));
        files.into_iter().take(FILE_ROWS).map(|(_, name)| name).collect()
    }
}
