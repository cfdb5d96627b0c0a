//! Where things are on the card.

use std::fs::{self, File};
use std::os::unix::fs::OpenOptionsExt;
use std::path::PathBuf;

use anyhow::{Context, Result};
use naqbu_card::status::{CardStatus, STATUS_FILE};

use crate::disk;
use crate::version::Version;

/// The card's files, below a root that a test can choose.
pub struct Places(PathBuf);

impl Places {
    pub fn under(root: impl Into<PathBuf>) -> Self {
        Self(root.into())
    }

    /// What is at this absolute path on the card.
    pub fn at(&self, path: &str) -> PathBuf {
        self.0.join(path.trim_start_matches('/'))
    }

    /// A file of ours that lasts.
    pub fn kept(&self, name: &str) -> PathBuf {
        self.at("/var/lib/naqbu-card").join(name)
    }

    /// A file of ours that goes with the power.
    pub fn volatile(&self, name: &str) -> PathBuf {
        self.at("/run/naqbu-card").join(name)
    }

    pub fn boot_partition(&self) -> PathBuf {
        self.at("/boot/firmware")
    }

    /// Of the system that is running.
    pub fn version(&self) -> Result<Version> {
        let file = self.at("/usr/lib/naqbu-card/version");
        fs::read_to_string(&file).with_context(|| file.display().to_string())?.trim().parse()
    }

    pub fn status(&self) -> CardStatus {
        disk::load(&self.at(STATUS_FILE))
    }

    pub fn change_status(&self, change: impl FnOnce(&mut CardStatus)) -> Result<()> {
        // The country can change during an update.
        fs::create_dir_all(self.volatile(""))?;
        let lock = File::options()
            .append(true)
            .create(true)
            .mode(disk::PRIVATE)
            .open(self.volatile("lock"))?;
        lock.lock()?;
        let mut status = self.status();
        change(&mut status);
        disk::replace(&self.at(STATUS_FILE), &serde_json::to_vec(&status)?, disk::PUBLIC)
    }
}
