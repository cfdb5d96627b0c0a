//! What the file system says of a folder.

use std::path::Path;

use naqbu_records::Health;

/// With less than this left a disk counts as full, while those who have paid can still be saved.
const LEAST_ROOM: u64 = 256 << 10;

/// How the disk under a state directory stands. It writes nothing, and the folder need not exist.
pub fn disk_health(state_dir: &Path) -> Health {
    let folder = state_dir.ancestors().find(|folder| folder.exists()).unwrap_or(Path::new("."));
    if is_read_only(folder) {
        Health::ReadOnly
    } else if !has_room(folder, 0) {
        Health::Full
    } else if is_volatile(folder) {
        Health::Volatile
    } else {
        Health::Sound
    }
}

/// Whether so many bytes could be written without making the disk full.
pub(crate) fn has_room(folder: &Path, bytes: u64) -> bool {
    room(folder).is_none_or(|room| room >= bytes.saturating_add(LEAST_ROOM))
}

#[cfg(unix)]
fn room(folder: &Path) -> Option<u64> {
    // A file system that has no size gives zeros.
    let disk = rustix::fs::statvfs(folder).ok().filter(|disk| disk.f_blocks > 0)?;
    Some(disk.f_bavail.saturating_mul(disk.f_frsize))
}

#[cfg(unix)]
fn is_read_only(folder: &Path) -> bool {
    use rustix::fs::{StatVfsMountFlags, statvfs};
    statvfs(folder).is_ok_and(|disk| disk.f_flag.contains(StatVfsMountFlags::RDONLY))
}

/// Whether this process may make files there.
#[cfg(unix)]
pub(crate) fn is_writable(folder: &Path) -> bool {
    rustix::fs::access(folder, rustix::fs::Access::WRITE_OK).is_ok()
}

/// Whether a file system of its own is mounted there. Looking inside wakes an automount.
#[cfg(unix)]
pub(crate) fn is_mount_point(folder: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let device = |step| folder.join(step).metadata().map(|found| found.dev());
    let is_listed = folder.read_dir().is_ok();
    is_listed
        && matches!((device("."), device("..")), (Ok(own), Ok(outer)) if own != outer)
        && file_system(folder) != Some(AUTOFS)
}

#[cfg(unix)]
const AUTOFS: u32 = 0x0187;
const OVERLAY: u32 = 0x794c_7630;
const TMPFS: u32 = 0x0102_1994;
const RAMFS: u32 = 0x8584_58f6;

/// Whether what was in the folder at boot will be there again at the next, whatever is written.
pub(crate) fn is_on_overlay(folder: &Path) -> bool {
    file_system(folder) == Some(OVERLAY)
}

fn is_volatile(folder: &Path) -> bool {
    matches!(file_system(folder), Some(OVERLAY | TMPFS | RAMFS))
}

#[cfg(target_os = "linux")]
fn file_system(folder: &Path) -> Option<u32> {
    rustix::fs::statfs(folder).ok().map(|disk| disk.f_type as u32)
}

#[cfg(not(target_os = "linux"))]
fn file_system(_: &Path) -> Option<u32> {
    None
}

// Elsewhere a bad disk is known only by a write that fails.

#[cfg(not(unix))]
fn room(_: &Path) -> Option<u64> {
    None
}

#[cfg(not(unix))]
fn is_read_only(_: &Path) -> bool {
    false
}

#[cfg(not(unix))]
pub(crate) fn is_writable(_: &Path) -> bool {
    true
}

#[cfg(not(unix))]
pub(crate) fn is_mount_point(folder: &Path) -> bool {
    folder.is_dir()
}
