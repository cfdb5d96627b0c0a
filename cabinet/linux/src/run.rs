//! Running the cabinet, from power-on to a signal.

use std::env;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::sleep;

use anyhow::{Context, Result, ensure};
use framebuffer::Framebuffer;
use naqbu_audio::Speaker;
use naqbu_card::tally::{TALLY_FILE, books_beside};
use naqbu_host::{Config, ConfigFile, Engine, Keyboard, Pacer, Storage};
use naqbu_machine::{KeyLayout, Setup, Trouble};
use naqbu_records::{Reply, Request};
use naqbu_store::{CabinetClock, Media, StoreError, StoreOptions, is_running};
use naqbu_text::log;
use signal_hook::consts::{SIGABRT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use crate::console::Console;
use crate::controls::{self, DeviceRules};
use crate::display::Display;
use crate::game::GameLoop;
use crate::supervisor::Heartbeat;
use crate::system::{Computer, LinuxSystem};
use crate::tally::TallyWriter;

/// Where the package's mount unit puts a stick.
const USB_STICK: &str = "/media/naqbu/usb";

/// Why the game loop ended.
enum Exit {
    Signal,
    NewSettings,
}

/// Plays until a signal. Settings that a restore has brought start the program over.
pub fn run(file: &ConfigFile, state_dir: &Path) -> Result<()> {
    match run_once(file, state_dir)? {
        Exit::Signal => Ok(()),
        Exit::NewSettings => {
            log("starting again, on the changed settings");
            let mut again = Command::new(env::current_exe()?);
            Err(again.args(env::args_os().skip(1)).exec()).context("cannot start again")
        }
    }
}

/// The game starts whatever mistakes the operator has made in its files.
fn run_once(file: &ConfigFile, state_dir: &Path) -> Result<Exit> {
    let stop = Arc::new(AtomicBool::new(false));
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&stop))?;
    }
    // A second copy of the game must leave the first one's last good settings and console alone.
    ensure!(!is_running(state_dir), StoreError::InUse(state_dir.to_owned()));
    let (mut config, mistake) = file.boot(state_dir);
    let storage = open_storage(&mut config, state_dir)?;
    let mut mistakes = Vec::from_iter(mistake);
    let rules = DeviceRules::load_or_built_in(&config.controls, |mistake| mistakes.push(mistake))?;
    mistakes.iter().for_each(log);
    let system = Box::new(LinuxSystem::start(Computer::new(state_dir))?);
    let setup = Setup { offers_guide: true, ..config.setup()? };
    let mut engine = Engine::start_on(setup, storage, system);
    engine.start_sync(&config.sync);
    let notice = (!mistakes.is_empty()).then(|| mistakes.join(" "));
    engine.tell_operator(Trouble::Config, notice.as_deref());
    if config.controls.keyboard == Keyboard::Roguelike {
        engine.set_key_layout(KeyLayout::Roguelike);
    }
    let _console = Console::take()
        .inspect_err(|error| log(format_args!("the console may draw over the game: {error}")));
    let display = Display::start(config.display.clone())?;
    let controls = controls::start(rules, engine.machine().wiring())?;
    let heartbeat = Heartbeat::to_systemd(state_dir, mistakes)?;
    let tally = TallyWriter::start(state_dir)?;
    let mut game = GameLoop::new(engine, display, controls, heartbeat, tally);
    let outcome = play(&mut game, Speaker::start(&config.sound), &stop);
    game.engine.shut_down();
    outcome
}

fn open_storage(config: &mut Config, state_dir: &Path) -> Result<Storage> {
    let options = |config: &Config| StoreOptions {
        calendar: CabinetClock::new(state_dir).into(),
        media: config.usb.clone().map_or(Media::Mounted(USB_STICK.into()), Media::Folder),
        warn_if_volatile: true,
        trial_file: Some(state_dir.join(TALLY_FILE)),
        trial_books: Some(books_beside(&state_dir.join(TALLY_FILE))),
        ..config.store_options()
    };
    match config.open_store(state_dir, options) {
        Ok(mut store) => {
            if matches!(store.serve(&Request::Summary), Reply::Failed(_)) {
                config.assume_coin_mode();
            }
            // The watchdog kills with this signal, and the next start must not count it as a power
            // cut.
            if let Some(file) = store.crash_file() {
                signal_hook::low_level::pipe::register(SIGABRT, file)?;
                signal_hook::flag::register_conditional_default(SIGABRT, Arc::new(true.into()))?;
            }
            Ok(Storage::Background(store))
        }
        Err(error @ StoreError::InUse { .. }) => Err(error.into()),
        Err(error) => {
            log(format_args!("nothing will be saved: {error}"));
            // The service menu's choice of coin mode would be in the store.
            config.assume_coin_mode();
            Ok(Storage::None)
        }
    }
}

fn play(game: &mut GameLoop<Framebuffer>, mut speaker: Speaker, stop: &AtomicBool) -> Result<Exit> {
    let mut pacer = Pacer::start();
    while !stop.load(Ordering::Relaxed) {
        game.advance(pacer.begin_frame(), pacer.budget())?;
        game.engine.play_sound(&mut speaker, None);
        pacer.end_frame();
        game.present();
        if game.engine.machine().wants_restart() {
            return Ok(Exit::NewSettings);
        }
        sleep(pacer.until_next_frame());
    }
    Ok(Exit::Signal)
}
