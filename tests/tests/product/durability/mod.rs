//! What is stored, against kills, hostile files, old formats and a very long uptime.

mod fixtures;
#[cfg(unix)]
mod flood_kills;
mod fuzzing;
#[cfg(unix)]
mod kills;
#[cfg(unix)]
mod migration;
mod uptime;

use std::fs;
use std::path::Path;

use naqbu_records::{FileName, ServiceReply, ServiceRequest};
use naqbu_store::Store;
use naqbu_tests::stored::operate;
use tempfile::TempDir;

/// Has the store write a backup or a house, and gives the file's bytes.
fn exported(store: &mut Store, request: ServiceRequest) -> Vec<u8> {
    let ServiceReply::Written(file) = operate(store, request) else { panic!("nothing written") };
    fs::read(file.as_str()).unwrap()
}

/// Puts a file where the store looks for imports.
fn offer(disk: &Path, name: &str, bytes: &[u8]) -> FileName {
    fs::create_dir_all(disk.join("exports")).unwrap();
    fs::write(disk.join("exports").join(name), bytes).unwrap();
    name.try_into().unwrap()
}

/// A new state directory with these files of another.
fn copy_of(disk: &Path, names: &[&str]) -> TempDir {
    let copy = tempfile::tempdir().unwrap();
    names.iter().for_each(|name| _ = fs::copy(disk.join(name), copy.path().join(name)).unwrap());
    copy
}
