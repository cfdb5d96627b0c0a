//! Reading the word lists that the config names. Nothing wrong with one affects the settings.

use std::path::{Path, PathBuf};

use naqbu_text::read_file;
use naqbu_words::{Skipped, WordFilter, WordList};

use super::file::is_absence;
use super::keys::{ALLOW_LIST, DENY_LIST};
use super::misnamed::misnamed_files;
use super::{Config, ConfigError, ConfigFile};

/// Room for some 20,000 words.
pub(super) const LIST_LIMIT: u64 = 256 * 1024;
/// After this many of one list's skipped entries, the rest are only counted.
const MOST_REPORTED: usize = 100;

/// What it means when a list is not in its usual place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MissingList {
    /// The operator has none.
    IsEmpty,
    /// Its last good copy is used.
    IsLost,
}

impl ConfigFile {
    /// Adds the word lists, and fails if one cannot be read at all.
    pub(super) fn with_readable_lists(&self, mut config: Config) -> Result<Config, ConfigError> {
        let unreadable = self.add_lists(&mut config, Default::default(), MissingList::IsEmpty);
        unreadable.into_iter().next().map_or(Ok(config), Err)
    }

    /// Adds the deny list and the allow list. For one that cannot be read it uses the copy, and
    /// gives the reason.
    pub(super) fn add_lists(
        &self,
        config: &mut Config,
        [deny_copy, allow_copy]: [String; 2],
        absent: MissingList,
    ) -> Vec<ConfigError> {
        let files = config.lists.clone();
        let mut unreadable = Vec::new();
        let lists = [(DENY_LIST, &files.deny, deny_copy), (ALLOW_LIST, &files.allow, allow_copy)];
        let [deny, allow] = lists.map(|(key, file, copy)| {
            let Some(file) = file else { return Default::default() };
            let text = match self.list_text(config, key, file) {
                Ok(Some(text)) => text,
                Ok(None) if absent == MissingList::IsEmpty => String::new(),
                Ok(None) => copy,
                Err(error) => {
                    unreadable.push(error);
                    copy
                }
            };
            (config.read_words(file, &text), text)
        });
        config.words = WordFilter::with(deny.0, allow.0);
        (config.texts.deny, config.texts.allow) = (deny.1, allow.1);

        let in_use = [Some(self.path()), files.deny.as_deref(), files.allow.as_deref()];
        config.skipped.extend(misnamed_files(&Vec::from_iter(in_use.into_iter().flatten())));
        unreadable
    }

    /// A list in its usual place need not exist.
    fn list_text(
        &self,
        config: &Config,
        key: &str,
        file: &PathBuf,
    ) -> Result<Option<String>, ConfigError> {
        let usual = self.parse_built_in("").lists;
        let is_usual = [usual.deny, usual.allow].iter().flatten().any(|usual| usual == file);
        match (read_file(file, LIST_LIMIT), config.line_of(key).filter(|_| !is_usual)) {
            (Ok(text), _) => Ok(Some(text)),
            (Err(cause), None) if is_absence(&cause) => Ok(None),
            (Err(cause), None) => Err(ConfigError::File { file: file.clone(), cause }),
            (Err(cause), Some(line)) => {
                Err(self.mistake(line, format!("`{key}` is {}, which {cause}", file.display())))
            }
        }
    }
}

impl Config {
    /// The words of one list. Their count and what was skipped are noted.
    fn read_words(&mut self, file: &Path, text: &str) -> WordList {
        let mut count = 0;
        let words = WordList::parse(text, |skipped: Skipped| {
            count += 1;
            if count <= MOST_REPORTED {
                self.skipped.push(format!("{}:{}: {skipped}", file.display(), skipped.line));
            }
        });
        if count > MOST_REPORTED {
            let more = count - MOST_REPORTED;
            self.skipped.push(format!("{}: skipped {more} more", file.display()));
        }
        self.word_counts.push((file.to_owned(), words.count()));
        words
    }
}
