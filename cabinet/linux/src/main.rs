//! The cabinet: framebuffer, evdev, console and systemd.

mod bench;
mod commands;
mod console;
mod display;
mod game;
mod run;
mod supervisor;
mod system;
mod tally;

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use naqbu_cabinet::{controls, finding, journal, node};
use naqbu_host::{ConfigFile, default_state_dir};
use naqbu_text::log;

use console::Console;

const USUAL_CONFIG: &str = "/etc/naqbu/naqbu.toml";

/// Runs Naqbu on a Linux framebuffer, with arcade controls.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The settings [default: /etc/naqbu/naqbu.toml, if it exists]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Where saves and scores are kept [default: the unit's or the user's state folder]
    #[arg(long, global = true, value_name = "DIR")]
    state_dir: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Operator(commands::Command),
    /// Brings back the text console after the game was killed
    RestoreConsole,
    /// Times whole frames of every scene, drawn into memory
    Bench(bench::Options),
}

fn execute(Arguments { config, state_dir, command }: Arguments) -> Result<()> {
    let config = config.map_or(ConfigFile::Usual(USUAL_CONFIG.into()), ConfigFile::Named);
    match command {
        None => run::run(&config, &state_dir.map_or_else(default_state_dir, Ok)?),
        Some(Command::Operator(command)) => {
            command.execute(&commands::CabinetFiles::find(config, state_dir)?)
        }
        Some(Command::RestoreConsole) => Console::take().map(drop).context("no console"),
        Some(Command::Bench(options)) => bench::run(&options),
    }
}

fn main() -> ExitCode {
    naqbu_host::on_large_stack(execute_and_report)
}

fn execute_and_report() -> ExitCode {
    let Err(error) = execute(Arguments::parse()) else { return ExitCode::SUCCESS };
    // A reader such as `head` closed the pipe, which is not an error.
    if error.downcast_ref::<io::Error>().is_none_or(|error| error.kind() != ErrorKind::BrokenPipe) {
        log(format_args!("{error:#}"));
    }
    ExitCode::FAILURE
}
