//! The command line.

use std::path::PathBuf;
use std::sync::Once;

use anyhow::Result;
use clap::{Args, Parser, Subcommand, ValueEnum};
use naqbu_host::{Config, Storage};
use naqbu_machine::{Mode, Monitor, PointingDevice, Seeding};
use naqbu_records::GameMode;
use naqbu_rules::Depth;
use naqbu_scenes::NamedScene;
use naqbu_store::Store;

use crate::launch::Launcher;
use crate::picture::Size;
use crate::{scenes, soak};

/// The Naqbu arcade cabinet on a desktop. With no command, it opens a window and plays.
#[derive(Parser)]
#[command(name = "naqbu-sim", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten, next_help_heading = "Window options")]
    pub window: WindowOptions,
    #[command(flatten, next_help_heading = "Common options")]
    pub common: CommonOptions,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a script from power-on, on a virtual clock and with no window
    Script {
        /// The script, or - for standard input
        file: PathBuf,
        #[command(flatten)]
        audio: AudioOptions,
        /// Write the replay of the last game of the Flood to this file
        #[arg(long, value_name = "FILE")]
        record: Option<PathBuf>,
    },
    /// Show a recorded game of the Flood in the window, or check it
    Replay {
        /// A file that `script --record` wrote
        file: PathBuf,
        /// Print its score, floor and seconds as JSON, and open no window
        #[arg(long)]
        json: bool,
    },
    /// Send the outbox to the King List server and fetch its boards, once
    Sync,
    /// List the named scenes
    Scenes,
    /// Draw one named scene
    Shot {
        /// One of the names that `scenes` lists
        #[arg(value_parser = scenes::parse)]
        scene: NamedScene,
        /// The PNG file to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// How far into the scene, in milliseconds; at most ten minutes
        #[arg(long, value_name = "MS", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=600_000))]
        at: u32,
    },
    /// Let the bot play many seeds, and report how they went
    Soak(soak::SoakOptions),
    /// Print the tables that the game runs on
    Catalog {
        /// Print JSON instead of tables
        #[arg(long)]
        json: bool,
    },
    /// Draw the README's and the manual's screenshots and animations
    Pictures {
        /// The folder to write them to
        #[arg(long, value_name = "DIR", default_value = "assets/pictures")]
        out: PathBuf,
    },
}

#[derive(Args, Default, PartialEq)]
pub struct WindowOptions {
    /// Let the bot play, until Start is pressed
    #[arg(long)]
    pub watch: bool,
    /// The keyboard's layout, which F1 switches [default: panel]
    #[arg(long, value_name = "LAYOUT", ignore_case = true)]
    pub keys: Option<Keys>,
    /// Print a line of status JSON whenever it changes
    #[arg(long)]
    pub trace: bool,
    /// Print what spoken mode would say, whether or not it is on
    #[arg(long)]
    pub announce: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Keys {
    /// Arrows for the stick, Z X C V A S for the buttons, Enter for Start
    #[default]
    Panel,
    /// A key for every command
    Roguelike,
    /// MAME's keys, which an I-PAC and other keyboard encoders send
    Encoder,
}

#[derive(Args)]
pub struct CommonOptions {
    /// Give every new run this seed; such runs are unranked
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// The screen's size in pixels [default: 1280x720]
    #[arg(long, global = true, value_name = "WxH")]
    pub size: Option<Size>,
    /// Lay the screen out for a touchscreen, with a pad of keys
    #[arg(long, global = true)]
    pub touch: bool,
    /// Where saves and scores are kept [default: your state folder; for a script, a temporary one]
    #[arg(long, global = true, value_name = "DIR")]
    pub state_dir: Option<PathBuf>,
    /// A TOML file of settings
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Start new runs on this floor, suitably equipped and unranked
    #[arg(long, global = true, value_name = "N", value_parser = parse_floor)]
    pub floor: Option<Depth>,
    /// Put this game first on the title; with --watch or `soak`, play it
    #[arg(long, global = true, value_name = "GAME", ignore_case = true)]
    pub mode: Option<Game>,
    /// With new state, begin with the guide that a new cabinet shows
    #[arg(long, global = true)]
    pub first_boot: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Game {
    /// The long game, with a town and saved heroes
    Descent,
    /// The five-minute game, with one score
    Flood,
}

impl From<Game> for GameMode {
    fn from(game: Game) -> Self {
        match game {
            Game::Descent => Self::Descent,
            Game::Flood => Self::Flood,
        }
    }
}

impl CommonOptions {
    pub fn monitor(&self) -> Monitor {
        let pointer = if self.touch { PointingDevice::Touch } else { PointingDevice::None };
        self.size.unwrap_or_default().monitor(pointer)
    }

    pub fn config(&self) -> Result<Config> {
        static REPORTED: Once = Once::new();
        let config = self.config.as_deref().map(Config::load).transpose()?.unwrap_or_default();
        REPORTED.call_once(|| config.skipped.iter().for_each(naqbu_text::log));
        Ok(config)
    }

    /// A start as the options and the config ask for it, with this state and way of storing it.
    pub fn launch(&self, state_dir: PathBuf, storage: fn(Store) -> Storage) -> Result<Launcher> {
        let (config, seeding) = (self.config()?, self.seed.map(Seeding::Shared));
        let (floor, first_game) = (self.floor, self.mode.map(GameMode::from));
        let (mode, offers_guide) = (Mode::Arcade, self.first_boot);
        Ok(Launcher { config, state_dir, storage, seeding, floor, mode, first_game, offers_guide })
    }
}

fn parse_floor(text: &str) -> Result<Depth, String> {
    let last = Depth::LAST.0;
    let floor = text.trim().parse().ok().filter(|floor| *floor <= last);
    floor.map(Depth).ok_or_else(|| format!("the floors are 0 (the town) to {last}"))
}

#[derive(Args, Default)]
pub struct AudioOptions {
    /// Write the sound, with any speech, to this WAV file
    #[arg(long, value_name = "FILE")]
    pub wav: Option<PathBuf>,
    /// Print what spoken mode would say, whether or not it is on
    #[arg(long)]
    pub announce: bool,
}
