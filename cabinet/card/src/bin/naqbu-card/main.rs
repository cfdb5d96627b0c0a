//! What runs as root on the card image. `systemd/card/README.md` says when each command is run.

mod boot;
mod disk;
mod history;
mod places;
mod program;
mod settings;
mod state;
mod trial;
mod update;
mod version;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use naqbu_text::log;

use boot::Boot;
use history::History;
use places::Places;

/// Looks after the card image's settings file and updates.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Copies the state before a new system first runs, or brings the copy back if need be
    Start,
    /// Applies the files on the boot partition
    ReadSettings,
    /// Removes from the boot partition the secrets that have been stored
    WipeSecrets,
    /// Clears the operator's code, if the settings file has asked for that
    ClearCode,
    /// Tells the radio its country again, after the time zone has changed
    SetCountry,
    /// Keeps a new system once its game works. It fails if the old one is to come back.
    Prove,
    /// Installs a newer system from the USB stick or the configured address
    Update {
        /// Pass over a version that has failed here
        #[arg(long)]
        unasked: bool,
    },
}

fn start(places: &Places) -> Result<()> {
    let boot = Boot::read(places)?;
    let mut history = History::load(places);
    let before = history.clone();
    history.booted(boot.kind);
    let version = places.version()?;
    anyhow::ensure!(
        boot.kind != boot::BootKind::Trial || history.expects(&version),
        "{version} is not the version that was checked"
    );
    let failed = history.failed_version().filter(|failed| **failed > version);
    places.change_status(|status| {
        status.version = version.to_string();
        status.failed_version = failed.map(ToString::to_string);
    })?;
    state::get_ready(places, boot)?;
    if history == before { Ok(()) } else { history.save(places) }
}

fn main() -> ExitCode {
    let places = Places::under("/");
    let outcome = match Command::parse() {
        Command::Start => start(&places),
        Command::ReadSettings => settings::read(&places),
        Command::WipeSecrets => settings::wipe_secrets(&places),
        Command::ClearCode => state::code::clear_if_asked(&places),
        Command::SetCountry => settings::set_country(&places),
        Command::Prove => trial::prove(&places),
        Command::Update { unasked } => update::run(&places, &update::Rauc, unasked),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    log(format_args!("{error:#}"));
    ExitCode::FAILURE
}
