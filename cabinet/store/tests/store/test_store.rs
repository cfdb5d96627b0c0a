//! A store in a temporary folder, with direct access to its database.

use std::fs;
use std::path::{Path, PathBuf};

use naqbu_records::{
    Board, BoardQuery, Denial, House, HouseFilter, HouseId, HousePage, HouseQuery, HouseUpdate,
    Measure, Millis, OpenHouse, Posting, Preferences, Reply, Request, Run, RunHeader, RunId,
    ScoredRun, Seal, ServiceReply, ServiceRequest, SettingOverride, StoreFault, StoreSummary,
    Takings, TakingsDelta,
};
use naqbu_rules::{Class, Command, Depth, Direction, Game, InheritanceRules, Name, Start};
use naqbu_store::{Backup, Inspection, Store, StoreOptions};
use rusqlite::Connection;
use tempfile::TempDir;

pub const SEAL: Seal = Seal::new([Direction::North; 6]);
pub const OTHER_SEAL: Seal = Seal::new([Direction::East; 6]);

pub struct TestStore {
    pub inner: Store,
    pub folder: TempDir,
}

/// A living hero, with what is stored beside them.
pub type Saved = (HouseUpdate, Run);

impl TestStore {
    pub fn new() -> Self {
        Self::open(tempfile::tempdir().unwrap())
    }

    pub fn open(folder: TempDir) -> Self {
        Self::open_with(folder, StoreOptions::default())
    }

    pub fn open_with(folder: TempDir, options: StoreOptions) -> Self {
        Self { inner: Store::open_with(folder.path(), options).unwrap(), folder }
    }

    pub fn close(self) -> TempDir {
        self.folder
    }

    pub fn restart(self) -> Self {
        Self::open(self.close())
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn sql(&self) -> Connection {
        Connection::open(database(&self.folder)).unwrap()
    }

    pub fn inspect(&self) -> Inspection {
        Inspection::open(self.folder.path()).unwrap()
    }

    pub fn count(&self, table: &str) -> u32 {
        let query = format!("SELECT count(*) FROM {table}");
        self.sql().query_row(&query, [], |row| row.get(0)).unwrap()
    }

    /// Every byte of the database and its log.
    pub fn bytes(&self) -> [Vec<u8>; 2] {
        ["naqbu.db", "naqbu.db-wal"].map(|name| fs::read(self.file(name)).unwrap())
    }

    pub fn commit(&mut self, request: Request) {
        assert!(matches!(self.inner.serve(&request), Reply::Stored));
    }

    pub fn choose(&mut self, choice: SettingOverride) {
        self.commit(Request::Override(choice));
    }

    pub fn save(&mut self, (update, run): &Saved) {
        self.commit(Request::Save(update.clone(), run.clone()));
    }

    pub fn try_open(&mut self, id: u128, seal: Option<Seal>, now: u64) -> Reply {
        self.inner.serve(&Request::Open(OpenHouse { house: HouseId(id), seal, now: Millis(now) }))
    }

    pub fn denial(&mut self, id: u128, seal: Option<Seal>, now: u64) -> Option<Denial> {
        match self.try_open(id, seal, now) {
            Reply::Denied(denial) => Some(denial),
            Reply::Opened(..) => None,
            _ => panic!("neither opened nor denied"),
        }
    }

    pub fn enter(&mut self, id: u128) -> Result<(House, Option<Run>), StoreFault> {
        match self.try_open(id, Some(SEAL), 0) {
            Reply::Opened(house, run) => Ok((house, run)),
            Reply::Failed(fault) => Err(fault),
            _ => panic!("the seal is refused"),
        }
    }

    pub fn load(&mut self, id: u128) -> Result<Game, StoreFault> {
        self.enter(id).map(|(_, run)| run.expect("a living hero").game)
    }

    pub fn summary(&mut self) -> StoreSummary {
        let Reply::Summary(summary) = self.inner.serve(&Request::Summary) else {
            panic!("no summary")
        };
        summary
    }

    pub fn page(&mut self, filter: HouseFilter, skip: u32) -> HousePage {
        let request = Request::Houses(HouseQuery { filter, skip });
        let Reply::Houses(page) = self.inner.serve(&request) else { panic!("no page") };
        page
    }

    /// The ids on the first page of a list.
    pub fn listed(&mut self, filter: HouseFilter) -> Vec<u128> {
        self.page(filter, 0).rows.iter().map(|listing| listing.house.0).collect()
    }

    /// Ends a guest's run, leaving an estate, and gives its places.
    pub fn end(&mut self, score: ScoredRun) -> [Option<u32>; 4] {
        self.end_in(update(house_with_estate(score.house.0, 1)), score)
    }

    pub fn end_in(&mut self, update: HouseUpdate, score: ScoredRun) -> [Option<u32>; 4] {
        let score = ScoredRun { house: update.house.id, ..score };
        let request = Request::End(update, score, Posting::Post);
        let Reply::Ended(ranks) = self.inner.serve(&request) else { panic!("not ended") };
        ranks.0
    }

    /// The ids of the runs on a board.
    pub fn board(&mut self, measure: Measure, self_made_only: bool) -> Vec<u128> {
        let request = Request::Board(BoardQuery { board: Board::of(measure), self_made_only });
        let Reply::Board(page) = self.inner.serve(&request) else { panic!("no board") };
        page.rows.iter().map(|score| score.id.0).collect()
    }

    pub fn kills_board(&mut self) -> Vec<u128> {
        self.board(Measure::Kills, false)
    }

    pub fn service(&mut self, request: ServiceRequest) -> ServiceReply {
        let Reply::Service(reply) = self.inner.serve(&Request::Service(request)) else {
            panic!("the store failed")
        };
        reply
    }

    pub fn service_done(&mut self, request: ServiceRequest) {
        assert_eq!(self.service(request), ServiceReply::Done);
    }

    /// Puts it in coin mode, with sealed hero 1, finished run 2 and so many credits.
    pub fn into_venue(mut self, coins: u32) -> Self {
        self.save(&sealed_hero(1, "Ea"));
        self.end(score(2, "Anu"));
        self.insert_coins(coins);
        self.choose(SettingOverride::FreePlay(false));
        self
    }

    pub fn insert_coins(&mut self, coins: u32) {
        self.commit(Request::Bank(takings_delta(Takings { coins, ..Takings::default() })));
    }
}

pub fn database(folder: &TempDir) -> PathBuf {
    folder.path().join("naqbu.db")
}

pub fn restore_to(folder: &TempDir, backup: &Path) {
    Backup::check(backup).unwrap().restore_to(folder.path(), StoreOptions::default()).unwrap();
}

pub fn takings_delta(takings: Takings) -> TakingsDelta {
    TakingsDelta { takings, ..TakingsDelta::default() }
}

pub fn update(house: House) -> HouseUpdate {
    HouseUpdate { house, new_seal: None, takings: TakingsDelta::default() }
}

/// The house as it is sealed with [`SEAL`].
pub fn sealing(house: House, name: &str) -> HouseUpdate {
    let house = House { name: Some(Name::new(name).unwrap()), ..house };
    HouseUpdate { new_seal: Some(SEAL), ..update(house) }
}

/// A guest who has seen the town and two floors. The run and the house share this id.
pub fn hero(id: u128) -> Saved {
    let house = House::new(HouseId(id), Preferences::default());
    let header = RunHeader::new(RunId(id), house.id);
    let mut game = Game::new(Start::new(1, Class::Warrior));
    game.stage().floor(Depth(1)).floor(Depth(2)).max_hp(1000);
    (update(house), Run { header, game })
}

pub fn sealed_hero(id: u128, name: &str) -> Saved {
    let (update, run) = hero(id);
    (sealing(update.house, name), run)
}

pub fn pass_a_turn((_, run): &mut Saved) {
    run.game.apply(Command::Wait).unwrap();
}

pub fn house_with_estate(id: u128, deaths: u32) -> House {
    let rules = InheritanceRules { bank: true, experience_percent: 5 };
    let estate = Some(Game::new(Start::new(1, Class::Warrior)).bequeath(rules));
    House { estate, deaths, ..House::new(HouseId(id), Preferences::default()) }
}

pub fn score(id: u128, name: &str) -> ScoredRun {
    hero(id).1.scored().with(|it| it.name = Name::new(name).unwrap())
}

pub fn same_world(one: &Game, other: &Game) -> bool {
    one.run_record() == other.run_record() && one.floor_records().eq(other.floor_records())
}

pub fn with_kills(id: u128, name: &str, kills: u64) -> ScoredRun {
    score(id, name).with(|it| it.kills = kills)
}
