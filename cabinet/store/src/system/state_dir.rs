//! The state directory: its files, its lock, and writing in it safely.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use crate::error::StoreError;

/// [`is_running`] holds the lock for an instant, which must not keep a cabinet from starting.
const LOCK_TRIES: u32 = 10;
const BETWEEN_TRIES: Duration = Duration::from_millis(20);
pub(crate) const DRAFT_SUFFIX: &str = ".part";

#[derive(Clone, Debug, Default)]
pub(crate) struct StateDir(pub PathBuf);

impl StateDir {
    pub fn database(&self) -> PathBuf {
        self.0.join("naqbu.db")
    }

    /// A backup that the store makes for itself.
    pub fn good_copy(&self) -> PathBuf {
        self.0.join("naqbu.good")
    }

    /// The operator's settings again, which must not fall back to those of an older day.
    pub fn spare_settings(&self) -> PathBuf {
        self.0.join("naqbu.settings")
    }

    pub fn before_restore(&self) -> PathBuf {
        self.0.join("naqbu.before-restore")
    }

    pub fn crash_file(&self) -> PathBuf {
        self.0.join("naqbu.playing")
    }

    /// What the operator has said the time is.
    #[cfg(target_os = "linux")]
    pub fn clock(&self) -> PathBuf {
        self.0.join("naqbu.clock")
    }

    fn lock_file(&self) -> PathBuf {
        self.0.join("naqbu.lock")
    }

    /// Whether the store uses that name.
    pub fn owns(&self, file: &Path) -> bool {
        let is_here = fs::canonicalize(parent(file)).ok() == fs::canonicalize(&self.0).ok();
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let own = ["db", "good", "settings", "playing", "lock", "clock", "before-restore"];
        is_here && own.iter().any(|own| name.starts_with(&format!("naqbu.{own}")))
    }

    /// A disk that has no lock file and cannot take one has no writer to keep out.
    pub fn lock(&self) -> Result<Option<StateDirLock>, StoreError> {
        let path = self.lock_file();
        // Reading is enough for a lock, and is all that a read-only disk allows.
        create_for_owner(&path).ok();
        let Ok(file) = File::open(&path) else { return Ok(None) };
        for _ in 0..LOCK_TRIES {
            match file.try_lock() {
                Ok(()) => return Ok(Some(StateDirLock(file))),
                Err(TryLockError::WouldBlock) => sleep(BETWEEN_TRIES),
                Err(TryLockError::Error(cause)) => return Err(StoreError::io(&self.0)(cause)),
            }
        }
        Err(StoreError::InUse(self.0.clone()))
    }
}

pub(crate) struct StateDirLock(File);

impl Drop for StateDirLock {
    /// Closing the file is not enough: a child that another thread is starting holds a copy of it.
    fn drop(&mut self) {
        self.0.unlock().ok();
    }
}

/// Whether a cabinet or a mirror has this state directory open.
pub fn is_running(state_dir: &Path) -> bool {
    File::open(StateDir(state_dir.to_owned()).lock_file())
        .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

pub(crate) fn with_suffix(file: &Path, suffix: &str) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub(crate) fn parent(file: &Path) -> &Path {
    file.parent().filter(|parent| *parent != "").unwrap_or(Path::new("."))
}

/// Makes a new file to write. It belongs to its folder's owner even if root makes it, so that
/// the service can still use it.
pub(crate) fn create_for_owner(path: &Path) -> io::Result<File> {
    let file = File::options().write(true).create_new(true).open(path)?;
    #[cfg(unix)]
    if rustix::process::geteuid().is_root() {
        use std::os::unix::fs::{MetadataExt, fchown};
        let folder = fs::metadata(parent(path))?;
        // Some file systems have no owners.
        fchown(&file, Some(folder.uid()), Some(folder.gid())).ok();
    }
    Ok(file)
}

pub(crate) fn allowing_absence(outcome: io::Result<()>) -> io::Result<()> {
    outcome.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// Renames a file, and returns once the new name is on disk.
pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)?;
    // Not every system lets a folder be opened or synced.
    let Ok(folder) = File::open(parent(to)) else { return Ok(()) };
    folder.sync_all().or_else(|error| match error.kind() {
        ErrorKind::InvalidInput | ErrorKind::Unsupported => Ok(()),
        _ => Err(error),
    })
}

/// A file that is removed unless it has been renamed.
pub(crate) struct Draft(pub PathBuf);

impl Draft {
    /// Clears the way for a draft of `file`.
    pub fn of(file: &Path) -> io::Result<Self> {
        let draft = with_suffix(file, DRAFT_SUFFIX);
        allowing_absence(fs::remove_file(&draft)).map(|()| Self(draft))
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        fs::remove_file(&self.0).ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Windows refuses to lock a file that is open only for appending.
    #[test]
    fn a_new_lock_file_is_held_open_for_reading() {
        let folder = tempfile::tempdir().unwrap();
        let lock = StateDir(folder.path().to_owned()).lock().unwrap().unwrap();
        assert_eq!(io::read_to_string(&lock.0).unwrap(), "");
    }

    #[test]
    fn a_copy_of_the_lock_file_does_not_keep_the_folder_locked() {
        let folder = tempfile::tempdir().unwrap();
        let lock = StateDir(folder.path().to_owned()).lock().unwrap().unwrap();
        let _inherited = lock.0.try_clone().unwrap();
        assert!(is_running(folder.path()));
        drop(lock);
        assert!(!is_running(folder.path()));
    }
}
