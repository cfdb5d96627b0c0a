use std::fs;
use std::ops::{Deref, DerefMut};
use std::path::Path;

use naqbu_host::{Engine, Playback, Storage};
use naqbu_machine::Setup;
use naqbu_records::{HouseId, Millis, Reply, Request, Run, RunHeader, RunId, Switch};
use naqbu_rules::stage::Stage;
use naqbu_rules::{Class, Depth, Game, MonsterKind};
use naqbu_store::Store;
use tempfile::TempDir;

use crate::stored::new_house;

/// Longer than any arrival, and than the tombstone ignores input.
const SETTLE: Millis = Millis(3000);
/// The database and its log: all that a power cut leaves.
const FILES: [&str; 2] = ["naqbu.db", "naqbu.db-wal"];

/// A cabinet on a virtual clock, with a state directory of its own.
pub struct Cabinet {
    playback: Playback,
    disk: TempDir,
}

impl Deref for Cabinet {
    type Target = Playback;

    fn deref(&self) -> &Playback {
        &self.playback
    }
}

impl DerefMut for Cabinet {
    fn deref_mut(&mut self) -> &mut Playback {
        &mut self.playback
    }
}

impl Cabinet {
    /// Switches on with an empty disk.
    pub fn new(setup: Setup) -> Self {
        Self::with_disk(setup, tempfile::tempdir().unwrap(), Storage::Immediate)
    }

    /// Switches on with this hero parked.
    pub fn with_parked(game: Game) -> Self {
        let disk = tempfile::tempdir().unwrap();
        park(disk.path(), game);
        Self::with_disk(Setup::default(), disk, Storage::Immediate)
    }

    /// Switches on with this disk, joined to the machine in this way.
    pub fn with_disk(setup: Setup, disk: TempDir, storage: fn(Store) -> Storage) -> Self {
        let storage = storage(Store::open(disk.path()).unwrap());
        Self { playback: Playback::new(Engine::start(setup, storage)), disk }
    }

    /// The state directory.
    pub fn disk(&self) -> &Path {
        self.disk.path()
    }

    /// Every stored byte.
    pub fn stored(&self) -> [Vec<u8>; 2] {
        FILES.map(|name| fs::read(self.disk().join(name)).unwrap())
    }

    /// Shuts down properly and starts again.
    pub fn restart(self) -> Self {
        self.playback.engine.shut_down();
        Self::boot_again(self.disk)
    }

    /// What would start if the power were cut now. This cabinet plays on.
    pub fn after_power_cut(&self) -> Self {
        let disk = tempfile::tempdir().unwrap();
        for (name, bytes) in FILES.into_iter().zip(self.stored()) {
            fs::write(disk.path().join(name), bytes).unwrap();
        }
        Self::boot_again(disk)
    }

    fn boot_again(disk: TempDir) -> Self {
        let id_entropy = naqbu_host::Config::default().setup().unwrap().id_entropy;
        Self::with_disk(Setup { id_entropy, ..Setup::default() }, disk, Storage::Immediate)
    }

    /// The name of the screen that is up.
    pub fn screen(&self) -> &'static str {
        self.engine.status().screen
    }

    /// The game on screen.
    pub fn game(&self) -> &Game {
        self.engine.machine().game().expect("a game on screen")
    }

    /// The screen as lines of text.
    pub fn text(&mut self) -> String {
        self.engine.text()
    }

    /// Taps each switch in turn.
    pub fn taps(&mut self, switches: &[Switch]) {
        switches.iter().for_each(|&switch| self.tap(&[switch]));
    }

    /// Waits for whatever is arriving to arrive.
    pub fn settle(&mut self) {
        self.wait(SETTLE);
    }

    /// From the title, opens its list and takes the row so many below New game.
    pub fn choose_on_title(&mut self, row: usize) {
        self.settle();
        self.tap(&[Switch::Start]);
        (0..row).for_each(|_| self.tap(&[Switch::Down]));
        self.tap(&[Switch::A]);
        self.settle();
    }

    /// From the title, starts as a guest.
    pub fn new_game(&mut self) {
        self.choose_on_title(0);
        assert_eq!(self.screen(), "play");
    }

    /// From the title, takes up the hero parked last.
    pub fn continue_game(&mut self) {
        self.choose_on_title(1);
        assert_eq!(self.screen(), "play", "{}", self.text());
    }

    /// Whether the title's list, which this opens, offers a parked hero.
    pub fn offers_continue(&mut self) -> bool {
        self.settle();
        self.tap(&[Switch::Start]);
        let list = self.text();
        assert!(list.contains("New game"), "{list}");
        list.contains("Continue")
    }
}

/// Stores a ranked guest in a state directory, as if they had walked away.
pub fn park(disk: &Path, game: Game) {
    let update = new_house(HouseId(u128::MAX));
    let header = RunHeader { guest: true, ..RunHeader::new(RunId(u128::MAX), update.house.id) };
    let reply = Store::open(disk).unwrap().serve(&Request::Save(update, Run { header, game }));
    assert!(matches!(reply, Reply::Stored));
}

/// A hero at 250 ft with one hit point, and a giant to the right.
pub fn doomed_guest() -> Game {
    let mut game = Stage::arena(1, Class::Warrior, Depth(5)).hp(1).finish();
    game.stage().monster(MonsterKind::BasaltGiant, 1, 0).unwrap();
    game
}
