//! The desktop mirror of the cabinet: a window, scripts, screenshots and soak runs.

mod catalog;
mod cli;
mod launch;
mod picture;
mod pictures;
mod replay;
mod scenes;
mod script;
mod soak;
mod sync;
#[cfg_attr(not(feature = "window"), path = "no_window.rs")]
mod window;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use naqbu_host::{default_state_dir, on_large_stack};
use naqbu_records::Millis;
use naqbu_rules::Depth;

use cli::{Cli, Command, WindowOptions};
use replay::CheckedReplay;

fn main() -> ExitCode {
    // macOS allows windows on the first thread only, so there `build.rs` enlarges that one's stack.
    if cfg!(target_os = "macos") { run_and_report() } else { on_large_stack(run_and_report) }
}

fn run_and_report() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            naqbu_text::log(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// Whether the reader of our output, such as `head`, closed the pipe.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

fn run(Cli { command, window, common }: Cli) -> Result<()> {
    let is_flood = common.mode == Some(cli::Game::Flood);
    let has_floor = common.floor.is_none_or(|it| (Depth::FIRST..=Depth::BOTTOM).contains(&it));
    ensure!(!is_flood || has_floor, "--floor: the Flood has only floors 1 to 10");
    let Some(command) = command else { return window::run(&window, &common) };
    ensure!(
        !window.announce,
        "--announce before a command is for the window; write `script FILE --announce`"
    );
    ensure!(
        window == WindowOptions::default(),
        "--watch, --keys and --trace are for the window, which a command does not open"
    );
    // Every command reads the config, so that none passes over a mistake in it.
    let config = common.config()?;
    let monitor = common.monitor();
    let out = &mut io::stdout().lock();
    match command {
        Command::Script { file, audio, record } => {
            script::run(&file, &audio, record.as_deref(), &common, out)
        }
        Command::Replay { file, json } => {
            let checked = CheckedReplay::load(&file)?;
            if json {
                checked.print_json(out)
            } else {
                window::show_replay(checked.replay, &common)
            }
        }
        Command::Sync => {
            let state_dir = common.state_dir.clone().map_or_else(default_state_dir, Ok)?;
            sync::run(config, &state_dir, out)
        }
        Command::Scenes => scenes::list(out),
        Command::Shot { scene, out, at } => {
            scenes::draw(scene, Millis(at.into()), config.preferences.zoom, monitor)?.save(&out)
        }
        Command::Soak(options) if is_flood => {
            soak::flood::run(&options, common.seed, common.floor, out)
        }
        Command::Soak(options) => soak::run(&options, common.seed, common.floor, out),
        Command::Catalog { json } => catalog::print(json, out),
        Command::Pictures { out } => pictures::draw_all(&out),
    }
}
