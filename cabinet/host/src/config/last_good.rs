//! What a cabinet runs on when its config is broken. When in doubt, it chooses coin mode.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use naqbu_text::{log, read_file};

use super::file::is_absence;
use super::keys::FREE_PLAY;
use super::lists::{LIST_LIMIT, MissingList};
use super::{Config, ConfigError, ConfigFile, ConfigTexts};

/// In the state directory.
const FOLDER: &str = "last-good";
const CONFIG: &str = "naqbu.toml";
const DENY: &str = "deny.txt";
const ALLOW: &str = "allow.txt";
/// What is used in place of a broken config that has no last good copy.
const COIN_MODE: &str = "[coins]\nfree_play = false\n";
/// The service menu has room for about this many messages.
const MOST_SKIPPED_SHOWN: usize = 2;

enum LastGood {
    Nothing,
    Good(Box<Config>),
    Unreadable,
}

impl ConfigFile {
    /// The settings, if the cabinet that keeps its state here would accept them. It writes nothing.
    pub fn check(&self, state_dir: &Path) -> Result<Config, ConfigError> {
        self.with_readable_lists(self.accept(&self.last_good(state_dir))?)
    }

    /// Settings to start on, whatever has happened to the file, and what to tell the operator.
    /// A good config becomes the last good one, with the word lists in force.
    pub fn boot(&self, state_dir: &Path) -> (Config, Option<String>) {
        self.choose(state_dir, |texts| keep(texts, &state_dir.join(FOLDER)))
    }

    /// What [`ConfigFile::boot`] would start on. It writes nothing.
    pub fn in_force(&self, state_dir: &Path) -> Config {
        self.choose(state_dir, |_| {}).0
    }

    fn choose(&self, state_dir: &Path, if_good: impl Fn(&ConfigTexts)) -> (Config, Option<String>) {
        let (mut config, mistake) = self.choose_settings(state_dir);
        let copy = |name| read_file(&state_dir.join(FOLDER).join(name), LIST_LIMIT).ok();
        let copies = [DENY, ALLOW].map(|name| copy(name).unwrap_or_default());
        // Whatever happened to the config may have taken the lists too.
        let absent = if mistake.is_some() { MissingList::IsLost } else { MissingList::IsEmpty };
        let unreadable = self.add_lists(&mut config, copies, absent);
        config.is_fallback = mistake.is_some();
        if mistake.is_none() {
            if_good(&config.texts);
        }

        let mut report = Vec::from_iter(mistake);
        report.extend(unreadable.iter().map(|list| format!("{list}. Its last good words hold.")));
        report.extend(config.skipped.iter().take(MOST_SKIPPED_SHOWN).map(|it| format!("{it}.")));
        if config.skipped.len() > MOST_SKIPPED_SHOWN {
            report.push("`naqbu-cabinet check-config` lists more.".into());
        }
        (config, (!report.is_empty()).then(|| report.join(" ")))
    }

    /// The file if it is good, else its last good copy, else coin mode.
    fn choose_settings(&self, state_dir: &Path) -> (Config, Option<String>) {
        let last_good = self.last_good(state_dir);
        let (config, mistake, outcome) = match (self.accept(&last_good), last_good) {
            (Ok(mut config), LastGood::Unreadable) if config.line_of(FREE_PLAY).is_none() => {
                config.assume_coin_mode();
                let why = format!("cannot be read, and the config does not set `{FREE_PLAY}`");
                let unreadable = format!("{} {why}", state_dir.join(FOLDER).display());
                (config, unreadable, "Starting in coin mode, to be safe")
            }
            (Ok(config), _) => return (config, None),
            (Err(mistake), LastGood::Good(config)) => {
                (*config, mistake.to_string(), "Running on the last good settings")
            }
            (Err(mistake), LastGood::Nothing | LastGood::Unreadable) => {
                let outcome = "Running on the defaults, in coin mode";
                (self.parse_built_in(COIN_MODE), mistake.to_string(), outcome)
            }
        };
        (config, Some(format!("{mistake}. {outcome}.")))
    }

    /// A file that was emptied or cut short still parses, so only an explicit `free_play` ends
    /// coin mode.
    fn accept(&self, last_good: &LastGood) -> Result<Config, ConfigError> {
        let config = self.read()?;
        let was_coin_mode = matches!(last_good, LastGood::Good(last) if !last.policy.free_play);
        if was_coin_mode && config.line_of(FREE_PLAY).is_none() {
            return Err(ConfigError::CoinModeLost(self.path().to_owned()));
        }
        Ok(config)
    }

    fn last_good(&self, state_dir: &Path) -> LastGood {
        let text = read_file(&state_dir.join(FOLDER).join(CONFIG), LIST_LIMIT);
        match text.map(|text| self.parse(&text)) {
            Ok(Ok(config)) => LastGood::Good(Box::new(config)),
            Err(cause) if is_absence(&cause) => LastGood::Nothing,
            _ => LastGood::Unreadable,
        }
    }
}

impl Config {
    /// For when something that may have set coin mode cannot be read: unless the file asks for free
    /// play explicitly, play must be paid for.
    pub fn assume_coin_mode(&mut self) {
        self.policy.free_play &= self.line_of(FREE_PLAY).is_some();
    }
}

fn keep(texts: &ConfigTexts, folder: &Path) {
    for (name, text) in [(DENY, &texts.deny), (ALLOW, &texts.allow), (CONFIG, &texts.config)] {
        let file = folder.join(name);
        if fs::read(&file).is_ok_and(|last_good| last_good == text.as_bytes()) {
            continue;
        }
        if let Err(error) = replace(folder, &file, text) {
            log(format_args!("cannot keep a copy of the settings as {}: {error}", file.display()));
            // An outdated copy could bring free play back.
            fs::remove_file(folder.join(CONFIG)).ok();
            return;
        }
    }
}

fn replace(folder: &Path, file: &Path, text: &str) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let draft = file.with_extension("new");
    let mut options = File::options();
    // The config can hold the token.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut copy = options.write(true).create(true).truncate(true).open(&draft)?;
    copy.write_all(text.as_bytes())?;
    copy.sync_all()?;
    fs::rename(draft, file)?;
    folder.ancestors().take(2).try_for_each(|folder| File::open(folder)?.sync_all())
}
