//! Changes to files that are whole and on the card when they return.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub const PUBLIC: u32 = 0o644;
pub const FOR_GROUP: u32 = 0o640;
pub const PRIVATE: u32 = 0o600;

/// The new file has the group of the one that it replaces. An equal one is left alone.
pub fn replace(file: &Path, contents: &[u8], mode: u32) -> Result<()> {
    if fs::read(file).is_ok_and(|old| old == contents) {
        return Ok(());
    }
    through_draft(file, |draft| {
        let mut options = File::options();
        let mut new = options.write(true).create_new(true).mode(PRIVATE).open(draft)?;
        // FAT has neither groups nor modes, and refuses to change them.
        if let Ok(old) = fs::metadata(file)
            && old.gid() != new.metadata()?.gid()
        {
            fchown(&new, None, Some(old.gid()))?;
        }
        if mode != PRIVATE {
            new.set_permissions(Permissions::from_mode(mode))?;
        }
        new.write_all(contents)?;
        new.sync_all()
    })
}

pub fn replace_with_link(file: &Path, target: &str) -> Result<()> {
    through_draft(file, |draft| std::os::unix::fs::symlink(target, draft))
}

fn through_draft(file: &Path, make: impl FnOnce(&Path) -> io::Result<()>) -> Result<()> {
    // NetworkManager, like most programs, passes over a name that ends so.
    let draft = PathBuf::from(format!("{}~", file.display()));
    remove(&draft)?;
    let made = fs::create_dir_all(folder_of(file)).and_then(|()| make(&draft));
    made.with_context(|| format!("cannot write {}", file.display()))?;
    rename(&draft, file)
}

pub fn rename(from: &Path, to: &Path) -> Result<()> {
    let renamed = fs::rename(from, to).and_then(|()| sync_folder_of(to));
    renamed.with_context(|| format!("cannot move {} to {}", from.display(), to.display()))
}

/// A file or a whole folder, if it is there.
pub fn remove(path: &Path) -> Result<()> {
    let removed = match fs::symlink_metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        Ok(found) if found.is_dir() => fs::remove_dir_all(path),
        _ => fs::remove_file(path),
    };
    let removed = removed.and_then(|()| sync_folder_of(path));
    removed.with_context(|| format!("cannot remove {}", path.display()))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn sync_folder_of(path: &Path) -> io::Result<()> {
    File::open(folder_of(path))?.sync_all()
}

/// The default, if the file is missing or damaged.
pub fn load<T: DeserializeOwned + Default>(file: &Path) -> T {
    fs::read(file).ok().and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default()
}

pub fn save(file: &Path, value: &impl Serialize) -> Result<()> {
    replace(file, &serde_json::to_vec(value)?, PRIVATE)
}

/// What a folder holds, each with its name in small letters, in the order of those names.
pub fn list(folder: &Path) -> Vec<(String, PathBuf)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut found: Vec<_> = entries
        .map(|entry| (entry.file_name().to_string_lossy().to_lowercase(), entry.path()))
        .collect();
    found.sort();
    found
}

/// The same without hidden files, such as the `._` twin that a Mac gives to each file on a stick.
pub fn list_visible(folder: &Path) -> Vec<(String, PathBuf)> {
    list(folder).into_iter().filter(|(name, _)| !name.starts_with('.')).collect()
}
