//! A cabinet's disk and config, and the cabinet running on them.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use naqbu_bot::{Skill, play_flood};
use naqbu_host::{Config, Engine, Playback, Storage};
use naqbu_machine::Budget;
use naqbu_records::{
    FloodEnd, FloodGame, FloodRequest, HouseId, Millis, Network, Posting, Reply, Request, RunId,
    Score, ScoredRun, ServiceReply, ServiceRequest, Switch,
};
use naqbu_rules::{Class, Depth, Gold, Name, Numeral, Turn};
use naqbu_store::{Calendar, Store, StoreOptions};
use naqbu_sync::{Server, SyncReport, SyncSettings, sync_once};
use naqbu_tests::stored::{new_house, operate};
use tempfile::TempDir;

use super::proxy::FaultProxy;

/// From power-on until the first board of attract mode has rolled in.
pub const FIRST_BOARD: Millis = Millis(33_000);

pub struct Site {
    folder: TempDir,
    pub token: String,
    pub calendar: Calendar,
}

/// A server that is up, and one cabinet that it knows as "one".
pub fn online() -> (FaultProxy, Site) {
    let proxy = FaultProxy::up();
    let site = Site::new(&proxy, "one");
    (proxy, site)
}

impl Site {
    /// A new cabinet that the server knows by this name.
    pub fn new(proxy: &FaultProxy, name: &str) -> Self {
        Self::with_token(proxy, proxy.operate(&["cabinet", "add", name]))
    }

    pub fn at_venue(proxy: &FaultProxy, venue: &str) -> Self {
        Self::with_token(proxy, proxy.operate(&["cabinet", "add", venue, "--venue", venue]))
    }

    /// A new cabinet that no server knows.
    pub fn unjoined(config: &str) -> Self {
        let (folder, calendar) = (tempfile::tempdir().unwrap(), Calendar::default());
        fs::write(folder.path().join("naqbu.toml"), config).unwrap();
        Self { folder, token: String::new(), calendar }
    }

    fn with_token(proxy: &FaultProxy, token: String) -> Self {
        let site = Self { token, ..Self::unjoined("") };
        site.configure(&proxy.url(), "");
        site
    }

    pub fn configure(&self, url: &str, more: &str) {
        let config = format!("[sync]\nurl = {url:?}\ntoken = {:?}\n{more}", self.token);
        fs::write(self.file("naqbu.toml"), config).unwrap();
    }

    pub fn trust(&self, proxy: &FaultProxy, authority: &str) {
        fs::write(self.file("ca.pem"), authority).unwrap();
        self.configure(&proxy.url(), "ca_file = \"ca.pem\"");
    }

    pub fn file(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn config(&self) -> Config {
        Config::load(&self.file("naqbu.toml")).unwrap()
    }

    pub fn server(&self) -> Server {
        Server::new(&self.config().sync).unwrap().unwrap()
    }

    pub fn store(&self) -> Store {
        let options =
            StoreOptions { calendar: self.calendar.clone(), ..self.config().store_options() };
        Store::open_with(&self.file("state"), options).unwrap()
    }

    /// When each stored file was last written.
    pub fn disk(&self) -> Vec<(SystemTime, PathBuf)> {
        let files = fs::read_dir(self.file("state")).unwrap().map(|file| file.unwrap().path());
        let stored = files.filter(|file| file.is_file() && !file.ends_with("naqbu.db-shm"));
        stored.map(|file| (file.metadata().unwrap().modified().unwrap(), file)).collect()
    }

    pub fn store_floods(&self, games: impl IntoIterator<Item = FloodEnd>) {
        let mut store = self.store();
        for end in games {
            assert!(matches!(
                store.serve(&Request::Flood(FloodRequest::End(end))),
                Reply::Flood(_)
            ));
        }
    }

    /// Stores the deaths of these guests, each under its own name.
    pub fn store_deaths(&self, runs: Range<u32>) {
        self.store_runs(runs.map(|run| scored_run(run, &format!("Hero{run}"))));
    }

    pub fn store_runs(&self, runs: impl IntoIterator<Item = ScoredRun>) {
        let mut store = self.store();
        for run in runs {
            let reply = store.serve(&Request::End(new_house(run.house), run, Posting::Post));
            assert!(matches!(reply, Reply::Ended(_)));
        }
    }

    pub fn service(&self, request: ServiceRequest) -> ServiceReply {
        operate(&mut self.store(), request)
    }

    pub fn sync(&self) -> SyncReport {
        sync_once(&self.server(), &self.store())
    }

    pub fn boot(&self, storage: fn(Store) -> Storage) -> Playback {
        self.boot_with(storage, &self.config().sync)
    }

    pub fn boot_with(&self, storage: fn(Store) -> Storage, sync: &SyncSettings) -> Playback {
        let mut engine = Engine::start(self.config().setup().unwrap(), storage(self.store()));
        engine.start_sync(sync);
        Playback::new(engine)
    }
}

/// A death at 150 ft. A higher run has more of everything else.
pub fn scored_run(run: u32, name: &str) -> ScoredRun {
    let score = Score {
        name: Name::new(name).unwrap(),
        numeral: Numeral::FIRST,
        class: Class::Asipu,
        depth: Depth(3),
        level: 4,
        kills: 20 + u64::from(run),
        turns: Turn(900 + u64::from(run)),
        gold: Gold(300 + u64::from(run)),
        won: false,
        inherited: false,
    };
    let house = HouseId(1_000_000 + u128::from(run));
    ScoredRun { id: RunId(run.into()), house, score, ranked: true }
}

/// A game that was really played, on the seed that is its id.
pub fn flood_game(id: u32, name: &str) -> FloodEnd {
    let (game, replay) = play_flood(id.into(), Class::Warrior, Skill::Masher);
    let (name, result) = (Name::new(name).unwrap(), game.flood().unwrap().result());
    let game = FloodGame { id: RunId(id.into()), name, result, event: None, ranked: true };
    FloodEnd { game, continues: 0, is_named: true, posting: Posting::Post, replay }
}

/// What these tests do to a running cabinet.
pub trait PlaybackExt {
    fn network(&self) -> &Network;
    fn text(&mut self) -> String;
    fn taps(&mut self, switches: &[Switch]);
    /// Takes the row of the open list that starts with these words.
    fn choose(&mut self, row: &str);
    /// Runs frames, with the machine's clock stopped, until the other threads have done this.
    fn until(&mut self, done: impl Fn(&mut Self) -> bool);
    /// Lets the machine's time pass until the next call is due.
    fn wait_for_next_call(&mut self);
}

impl PlaybackExt for Playback {
    fn network(&self) -> &Network {
        self.engine.machine().network()
    }

    fn text(&mut self) -> String {
        self.engine.compose(Budget::FULL).plain_text().to_string()
    }

    fn taps(&mut self, switches: &[Switch]) {
        switches.iter().for_each(|&switch| self.tap(&[switch]));
    }

    fn choose(&mut self, row: &str) {
        for _ in 0..20 {
            if self.text().contains(&format!("► {row}")) {
                return self.tap(&[Switch::A]);
            }
            self.tap(&[Switch::Down]);
        }
        panic!("{}", self.text());
    }

    #[track_caller]
    fn until(&mut self, done: impl Fn(&mut Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(start.elapsed() < Duration::from_secs(120), "{:?}", self.network());
            sleep(Duration::from_millis(2));
            self.wait(Millis(0));
        }
    }

    fn wait_for_next_call(&mut self) {
        self.until(|cabinet| cabinet.network().next_call > Some(cabinet.now()));
        self.wait(self.network().next_call.unwrap() - self.now());
    }
}

/// The lines of the King List on screen that are this cabinet's, and those that are the world's.
pub fn halves(screen: &str) -> [String; 2] {
    let half = |skip| {
        let part = |line: &str| line.chars().skip(skip).take(40).chain(['\n']).collect::<String>();
        screen.lines().map(part).collect()
    };
    [half(0), half(40)]
}
