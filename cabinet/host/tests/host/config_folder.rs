//! A temporary folder for a config, its word lists and a cabinet's state.

use std::fs;
use std::path::PathBuf;

use naqbu_host::{Config, ConfigFile};
use tempfile::TempDir;

pub struct ConfigFolder(TempDir);

impl ConfigFolder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    /// The text with this folder left out of its paths.
    pub fn relative(&self, text: impl ToString) -> String {
        text.to_string().replace(&self.path("").display().to_string(), "")
    }

    /// The config that these bytes give, or the message.
    pub fn load(&self, bytes: impl AsRef<[u8]>) -> Result<Config, String> {
        self.write("naqbu.toml", bytes);
        Config::load(&self.path("naqbu.toml")).map_err(|error| self.relative(error))
    }

    pub fn boot(&self) -> (Config, Option<String>) {
        ConfigFile::Usual(self.path("naqbu.toml")).boot(&self.path("state"))
    }

    pub fn boot_on(&self, bytes: impl AsRef<[u8]>) -> (Config, Option<String>) {
        self.write("naqbu.toml", bytes).boot()
    }

    pub fn passes_check(&self) -> bool {
        ConfigFile::Usual(self.path("naqbu.toml")).check(&self.path("state")).is_ok()
    }
}
