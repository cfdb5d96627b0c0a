//! Reading the config file.

use std::collections::BTreeMap;
use std::fmt;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use naqbu_sync::Server;
use naqbu_text::{TextError, read_file};

use super::keys::KEYS;
use super::value::Value;
use super::{Config, ConfigError};

/// The shipped config, comments and all, is about 5 KiB.
const CONFIG_LIMIT: u64 = 64 * 1024;

/// Where the config is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConfigFile {
    /// The operator named it, so it must exist.
    Named(PathBuf),
    /// It is the usual place, where no file means the defaults.
    Usual(PathBuf),
}

/// The text of the operator's files. A file that does not exist is empty.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct ConfigTexts {
    /// The config, which can hold the token.
    pub config: String,
    /// The list of denied words.
    pub deny: String,
    /// The list of allowed words.
    pub allow: String,
    /// The line and the value of each key that the config sets.
    pub(super) settings: BTreeMap<&'static str, (usize, String)>,
}

impl fmt::Debug for ConfigTexts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("ConfigTexts").finish_non_exhaustive()
    }
}

impl ConfigFile {
    /// Its path.
    pub fn path(&self) -> &Path {
        let (Self::Named(path) | Self::Usual(path)) = self;
        path
    }

    /// The settings, without the operator's word lists.
    pub(super) fn read(&self) -> Result<Config, ConfigError> {
        let config = self.parse(&self.text()?)?;
        if let Err(mistake) = Server::new(&config.sync) {
            let line = config.line_of(mistake.key).or(config.line_of("url")).unwrap_or(1);
            return Err(self.mistake(line, mistake));
        }
        Ok(config)
    }

    fn text(&self) -> Result<String, ConfigError> {
        match read_file(self.path(), CONFIG_LIMIT) {
            Err(cause) if is_absence(&cause) && matches!(self, Self::Usual(_)) => Ok(String::new()),
            text => text.map_err(|cause| ConfigError::File { file: self.path().into(), cause }),
        }
    }

    /// Paths are taken from the config's own folder, wherever the program was started.
    pub(super) fn parse(&self, text: &str) -> Result<Config, ConfigError> {
        let mut config = self.parse_toml(text)?;
        let file = std::path::absolute(self.path()).unwrap_or_else(|_| self.path().into());
        for key in KEYS {
            if let Value::Path(Some(path)) = (key.value)(&mut config) {
                *path = file.parent().unwrap_or(&file).join(&path);
            }
        }
        config.texts.config = text.to_owned();
        Ok(config)
    }

    /// The settings of a text that is part of the program.
    pub(super) fn parse_built_in(&self, text: &'static str) -> Config {
        self.parse(text).expect("the program's own settings are valid")
    }

    /// What is wrong with one of its lines, counted from 1.
    pub(super) fn mistake(&self, line: usize, cause: impl ToString) -> ConfigError {
        ConfigError::Line { file: self.path().to_owned(), line, cause: cause.to_string() }
    }
}

pub(super) fn is_absence(error: &TextError) -> bool {
    matches!(error, TextError::Unreadable(error) if error.kind() == ErrorKind::NotFound)
}
