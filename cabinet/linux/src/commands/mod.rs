//! What an operator does from a shell.

mod audit;
mod backup;
mod diagnose_audio;
mod diagnose_system;
mod doctor;
mod going_back;
mod report;
mod scrub;
mod status;

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, bail, ensure};
use clap::Subcommand;
use naqbu_host::{Config, ConfigFile, default_state_dir};
use naqbu_records::SettingOverride;
use naqbu_store::{CabinetClock, Day, Inspection, ServerToken, StoreError};
use naqbu_text::log;

use crate::controls::DeviceRules;

const UNIT_STATE_DIR: &str = "/var/lib/naqbu";

#[derive(Subcommand)]
pub enum Command {
    /// Checks the config, word lists and controller profiles, and prints the settings in force
    CheckConfig,
    /// Checks the config, display, controls, storage, clock, network and server, and says what to fix
    Doctor {
        /// Print JSON
        #[arg(long)]
        json: bool,
        /// Also write a file to send with a bug report; it holds no secret
        #[arg(long, value_name = "FILE")]
        report: Option<PathBuf>,
    },
    /// Says what the cabinet is doing and what it holds
    Status {
        /// Print one line of JSON
        #[arg(long)]
        json: bool,
    },
    /// Prints the books, or another table, as CSV
    Audit {
        #[arg(default_value = "books", ignore_case = true)]
        table: audit::AuditTable,
    },
    /// Copies the whole state to one file, even while the game runs
    Backup { file: PathBuf },
    /// Checks a backup, asks, and puts it in place of the state; the game must be stopped
    Restore {
        file: PathBuf,
        /// Do not ask
        #[arg(long, short)]
        yes: bool,
    },
    /// Forgets the operator's code; the game must be stopped
    ClearCode,
    /// Says that the system's date is right, so that takings are dated until the power goes off
    ConfirmClock,
    /// For the card image: fails unless the state is whole, and books what it lacks of this copy's tally
    #[command(hide = true)]
    KeepState { copy: PathBuf },
    /// For the card image: adds a failed update's money to the books and credits
    #[command(hide = true)]
    BookTally { file: PathBuf },
}

impl Command {
    pub fn execute(self, cabinet: &CabinetFiles) -> Result<()> {
        let out = &mut io::stdout().lock();
        match self {
            Self::CheckConfig => check_config(cabinet, out),
            Self::Doctor { json, report } => doctor::run(cabinet, json, report.as_deref(), out),
            Self::Status { json } => status::print(cabinet, json, out),
            Self::Audit { table } => audit::print(cabinet, table, out),
            Self::Backup { file } => backup::back_up(cabinet, &file, out),
            Self::Restore { file, yes } => backup::restore(cabinet, &file, yes, out),
            Self::ClearCode => backup::clear_code(cabinet, out),
            Self::ConfirmClock => backup::confirm_clock(cabinet, out),
            Self::KeepState { copy } => going_back::keep_state(cabinet, &copy),
            Self::BookTally { file } => going_back::book_tally(cabinet, &file),
        }
    }
}

/// A cabinet's files, whether or not its game is running.
pub struct CabinetFiles {
    config: ConfigFile,
    state_dir: PathBuf,
}

impl CabinetFiles {
    /// For root, and on a machine where the systemd unit has run, the default is the unit's state
    /// folder.
    pub fn find(config: ConfigFile, state_dir: Option<PathBuf>) -> Result<Self> {
        let means_the_unit = env::var_os("STATE_DIRECTORY").is_none()
            && (rustix::process::geteuid().is_root() || Path::new(UNIT_STATE_DIR).exists());
        let state_dir = state_dir.or(means_the_unit.then(|| UNIT_STATE_DIR.into()));
        Ok(Self { config, state_dir: state_dir.map_or_else(default_state_dir, Ok)? })
    }

    fn settings(&self) -> Result<Config> {
        let config = self.with_restored(self.config.check(&self.state_dir)?);
        DeviceRules::load(&config.controls)?;
        Ok(config)
    }

    /// What the game would start on, whatever has happened to the config.
    fn in_force(&self) -> Config {
        self.with_restored(self.config.in_force(&self.state_dir))
    }

    /// Each command reports for itself a store that cannot be read.
    fn with_restored(&self, mut config: Config) -> Config {
        let store = Inspection::open(&self.state_dir);
        if let Ok(restored) = store.and_then(|store| store.restored_settings()) {
            config.add_restored(&restored);
        }
        config
    }

    fn today(&self) -> Option<Day> {
        CabinetClock::new(&self.state_dir).trusted_day().map(|(day, _)| day)
    }

    /// The store, to read; none if nothing has been stored yet.
    fn inspect(&self) -> Result<Option<Inspection>> {
        self.require_access()?;
        match Inspection::open(&self.state_dir) {
            Err(StoreError::NoState(_)) => Ok(None),
            opened => Ok(Some(opened?)),
        }
    }

    fn nothing_stored(&self) -> String {
        format!("nothing is stored in {}; is that the right --state-dir?", self.state_dir.display())
    }

    fn require_access(&self) -> Result<()> {
        if fs::read_dir(&self.state_dir).is_err_and(|why| why.kind() == ErrorKind::PermissionDenied)
        {
            bail!("this user may not read {}; use sudo", self.state_dir.display());
        }
        Ok(())
    }

    /// What joining a server by a code has stored.
    fn membership(&self) -> Option<ServerToken> {
        self.inspect().ok()??.membership().ok()?
    }

    fn choices(&self) -> Result<Vec<SettingOverride>> {
        Ok(self.inspect()?.map(|store| store.choices()).transpose()?.unwrap_or_default())
    }
}

fn check_config(cabinet: &CabinetFiles, out: &mut impl Write) -> Result<()> {
    let config = cabinet.settings()?;
    let choices = cabinet.choices().unwrap_or_else(|error| {
        log(format_args!("changes made in the service menu are not shown: {error:#}"));
        Vec::new()
    });
    write!(out, "{}\n{}", config.effective(&choices), config.word_counts())?;
    cabinet.config.unused_settings(&config, &choices).iter().chain(&config.skipped).for_each(log);
    ensure!(config.skipped.is_empty(), "correct the above; everything else can be used");
    Ok(())
}
