//! The real store in a temporary folder, with a way to stall it and to make it fail.

use std::fs;
use std::path::PathBuf;

use naqbu_host::{SimulatedSystem, System};
use naqbu_machine::Direction::{East, North, South, West};
use naqbu_records::{
    Contents, FileKind, FileName, FloodRequest, Health, House, HouseId, HouseUpdate, Listing,
    Millis, OpenHouse, Posting, Preferences, Purse, Reply, Request, Run, ScoredRun, Seal,
    ServiceReply, ServiceRequest, SettingOverride, StoreFault, StoreSummary, SyncStatus, Takings,
    TakingsDelta, WeekTime,
};
use naqbu_store::{Counts, Inspection, Media, Store, StoreOptions};
use tempfile::TempDir;

/// The moves of the seal that [`TestStore`] gives to houses, and opens them with.
pub const SEAL: &str = "up up left right down left";

fn seal() -> Seal {
    Seal::new([North, North, West, East, South, West])
}

pub struct TestStore {
    pub disk: Disk,
    /// The server's news, which comes from the host and not from the store.
    pub sync_status: SyncStatus,
    pub system: SimulatedSystem,
    /// What the venue's clock showed at power-on, if it is trusted.
    pub clock: Option<WeekTime>,
    pub now: Millis,
    /// Every request so far, once this is given a list.
    pub log: Option<Vec<Request>>,
    /// Changes each reply on its way to the machine, as [`crate::largest::enlarge`] does.
    pub rewrite: fn(&Request, Reply) -> Reply,
    store: Store,
    folder: TempDir,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Disk {
    Working,
    /// No request is taken.
    Stalled,
    /// Heroes, scores, coins and settings cannot be written.
    Full,
    /// Every request fails.
    Failing,
}

impl Default for TestStore {
    fn default() -> Self {
        Self::open(temporary_folder(), StoreOptions::default())
    }
}

/// In memory where possible, because the store syncs every write.
fn temporary_folder() -> TempDir {
    TempDir::new_in("/dev/shm").or_else(|_| TempDir::new()).unwrap()
}

/// Opening it and answering the machine.
impl TestStore {
    fn open(folder: TempDir, options: StoreOptions) -> Self {
        let store = Store::open_with(folder.path(), options).unwrap();
        let (sync_status, system, clock, now, log) = Default::default();
        Self {
            disk: Disk::Working,
            sync_status,
            system,
            clock,
            now,
            log,
            rewrite: |_, reply| reply,
            store,
            folder,
        }
    }

    pub fn without_usb_stick() -> Self {
        let folder = temporary_folder();
        let media = Media::Mounted(folder.path().join("usb"));
        Self::open(folder, StoreOptions { media, ..StoreOptions::default() })
    }

    /// It has found its database damaged, and has a notice for the operator.
    pub fn after_damage() -> Self {
        let folder = temporary_folder();
        fs::write(folder.path().join("naqbu.db"), "").unwrap();
        Self::open(folder, StoreOptions::default())
    }

    pub fn holding(house: House, run: Run) -> Self {
        let mut store = Self::default();
        store.save(house, run);
        store
    }

    pub fn answer(&mut self, request: &Request) -> Reply {
        use FloodRequest::{Abandon, Begin};
        use Request::{Bank, End, Online, Override, Record, Save};
        self.log.iter_mut().for_each(|log| log.push(request.clone()));
        let reply = match (self.disk, request) {
            (_, Request::System(query)) => Reply::System(self.system.answer(query, self.now)),
            (Disk::Failing, _)
            | (Disk::Full, Override(_) | Bank(_) | Save(..) | End(..) | Record(..))
            | (Disk::Full, Request::Flood(Begin(_) | FloodRequest::End(_) | Abandon(_))) => {
                Reply::Failed(StoreFault::Unavailable)
            }
            (_, Online(_)) => Reply::Online(self.sync_status.clone()),
            _ => match self.store.serve(request) {
                Reply::Summary(summary) => {
                    let health =
                        if self.disk == Disk::Full { Health::Full } else { summary.health };
                    let time = self.clock.map(|clock| clock.after(self.now));
                    Reply::Summary(StoreSummary { health, time, ..summary })
                }
                reply => reply,
            },
        };
        (self.rewrite)(request, reply)
    }
}

/// Setting it up, whatever the state of [`Self::disk`].
impl TestStore {
    #[track_caller]
    fn request(&mut self, request: Request) -> Reply {
        let reply = self.store.serve(&request);
        assert!(!matches!(reply, Reply::Failed(_) | Reply::Service(ServiceReply::Refused(_))));
        reply
    }

    #[track_caller]
    pub fn service(&mut self, request: ServiceRequest) -> ServiceReply {
        let Reply::Service(reply) = self.request(Request::Service(request)) else { panic!() };
        reply
    }

    pub fn set(&mut self, setting: SettingOverride) {
        self.request(Request::Override(setting));
    }

    pub fn add_credits(&mut self, service_credits: u32) {
        let takings = Takings { service_credits, ..Takings::default() };
        self.request(Request::Bank(TakingsDelta { takings, ..TakingsDelta::default() }));
    }

    pub fn save(&mut self, house: House, run: Run) {
        let update = HouseUpdate { house, new_seal: None, takings: TakingsDelta::default() };
        self.request(Request::Save(update, run));
    }

    /// Changes the only house and its hero.
    #[track_caller]
    pub fn edit(&mut self, change: impl FnOnce(&mut House, &mut Run)) {
        let (mut house, mut run) = (self.house(), self.hero());
        change(&mut house, &mut run);
        self.save(house, run);
    }

    /// Stores a finished run, and a sealed house of its hero's name.
    pub fn add_score(&mut self, run: ScoredRun) {
        let house =
            House { name: Some(run.score.name), ..House::new(run.house, Preferences::default()) };
        let update =
            HouseUpdate { house, new_seal: Some(seal()), takings: TakingsDelta::default() };
        self.request(Request::End(update, run, Posting::Keep));
    }

    /// Writes a backup or exports a house, and gives the file.
    pub fn write_file(&mut self, request: ServiceRequest) -> PathBuf {
        let ServiceReply::Written(path) = self.service(request) else { panic!() };
        path.as_str().into()
    }
}

/// Reading it.
impl TestStore {
    pub fn inspect(&self) -> Inspection {
        Inspection::open(self.folder.path()).unwrap()
    }

    pub fn counts(&self) -> Counts {
        self.inspect().counts().unwrap()
    }

    pub fn purse(&self) -> Purse {
        self.inspect().credits().unwrap()
    }

    pub fn takings(&self) -> Takings {
        self.inspect().books(None).unwrap().lifetime
    }

    /// The most recently played first.
    pub fn listings(&self) -> Vec<Listing> {
        self.inspect().houses().unwrap()
    }

    pub fn sealed_houses(&self) -> usize {
        self.listings().iter().filter(|listing| listing.sealed).count()
    }

    /// The only finished run.
    #[track_caller]
    pub fn score(&self) -> ScoredRun {
        only(self.inspect().scores().unwrap())
    }

    /// Gives nothing if the seal is wrong.
    pub fn open_house(&mut self, house: HouseId, seal: Seal) -> Option<(House, Option<Run>)> {
        match self.request(Request::Open(OpenHouse { house, seal: Some(seal), now: Millis(0) })) {
            Reply::Opened(house, hero) => Some((house, hero)),
            _ => None,
        }
    }

    /// The only house.
    #[track_caller]
    pub fn house(&mut self) -> House {
        self.open_house(only(self.listings()).house, seal()).unwrap().0
    }

    /// The only house's living hero.
    #[track_caller]
    pub fn hero(&mut self) -> Run {
        self.open_house(only(self.listings()).house, seal()).unwrap().1.expect("a living hero")
    }

    pub fn files(&mut self, kind: FileKind) -> Vec<FileName> {
        let ServiceReply::Files(folder) = self.service(ServiceRequest::Files(kind)) else {
            panic!()
        };
        folder.files.to_vec()
    }

    /// What the only exported file holds.
    #[track_caller]
    pub fn exported_house(&mut self) -> Listing {
        let file = only(self.files(FileKind::House));
        match self.service(ServiceRequest::Check(FileKind::House, file)) {
            ServiceReply::Checked(Contents::House { listing, .. }) => listing,
            other => panic!("{other:?}"),
        }
    }
}

#[track_caller]
fn only<T: std::fmt::Debug>(mut items: Vec<T>) -> T {
    assert_eq!(items.len(), 1, "{items:?}");
    items.remove(0)
}
