//! Starting the machine on the config, the state directory and the command line.

use std::mem;
use std::path::PathBuf;

use anyhow::Result;
use naqbu_host::{Config, Engine, Storage};
use naqbu_machine::{Mode, Seeding, Setup, Shell};
use naqbu_records::GameMode;
use naqbu_rules::Depth;
use naqbu_store::Store;
use naqbu_sync::Server;

/// All that it takes to start the machine, as often as need be.
pub struct Launcher {
    /// The config file's settings, without any that a backup has brought.
    pub config: Config,
    pub state_dir: PathBuf,
    pub storage: fn(Store) -> Storage,
    /// With none, runs draw their seeds from the system.
    pub seeding: Option<Seeding>,
    pub floor: Option<Depth>,
    pub mode: Mode,
    pub first_game: Option<GameMode>,
    pub offers_guide: bool,
}

impl Launcher {
    /// Gives the running machine and the settings in force.
    pub fn start(&self) -> Result<(Engine, Config)> {
        let mut config = self.config.clone();
        let store = config.open_store(&self.state_dir, Config::store_options)?;
        // On a desktop, a mistake is reported to whoever gave the command.
        Server::new(&config.sync)?;
        let (setup, floor, mode) = (config.setup()?, self.floor, self.mode);
        let seeding = self.seeding.unwrap_or(setup.seeding);
        let setup = Setup {
            seeding,
            floor,
            mode,
            first_game: self.first_game,
            offers_guide: self.offers_guide,
            shell: Shell::Mirror,
            ..setup
        };
        let mut engine = Engine::start(setup, (self.storage)(store));
        engine.start_sync(&config.sync);
        Ok((engine, config))
    }

    /// Starts the machine again if a restore has changed its settings, and says whether it did.
    pub fn restart_if_wanted(&self, engine: &mut Engine) -> Result<bool> {
        if !engine.machine().wants_restart() {
            return Ok(false);
        }
        let monitor = engine.machine().monitor();
        // The old one must let go of the state directory first.
        mem::replace(engine, Engine::start(Setup::default(), Storage::None)).shut_down();
        *engine = self.start()?.0;
        engine.set_monitor(monitor);
        Ok(true)
    }
}
