//! A filled database, and the copies of the server that share it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::time::Instant;

use naqbu_kinglist::Embedded;
use serde::{Deserialize, Serialize};

use crate::fleet::Fleet;
use crate::load::Load;
use crate::players;
use crate::program::{Serving, kinglist};

#[derive(Serialize, Deserialize)]
pub struct Site {
    url: String,
    tokens: Vec<String>,
    pub fleet: Fleet,
    /// Every run with a lower number is stored.
    filled: u64,
    /// How many times it has been used before. Each round posts runs and games of its own.
    pub round: u32,
    next: AtomicU64,
}

impl Site {
    /// Puts the cabinets and their takings in an empty database.
    pub fn new(url: String, cabinets: u32) -> Self {
        let server = Embedded::start(&url).unwrap();
        assert!(server.operate(&["cabinet", "list"]).unwrap().is_empty(), "the database is in use");
        let named =
            |cabinet: u64| (cabinet.to_string(), format!("Venue{}", cabinet % players::VENUES));
        let tokens = server.add_cabinets((0..players::CABINETS).map(named)).unwrap();
        let fleet = Fleet::add(&server, cabinets);
        let site = Self { url, tokens, fleet, filled: 0, round: 0, next: first_run(0) };
        let (copies, load) = site.serve();
        site.fleet.store_takings(&load);
        drop(copies);
        site
    }

    /// Like [`Self::new`] and [`Self::fill_to`], but it goes on with a database that this has filled before.
    pub fn kept(url: &str, cabinets: u32, size: u64) -> Self {
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(url);
        let notes = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("loopback-{hash:x}.json"));
        let mut site = match std::fs::read(&notes) {
            Ok(json) => serde_json::from_slice(&json).unwrap(),
            Err(_) => Self::new(url.to_owned(), cabinets),
        };
        site.round += 1;
        site.next = first_run(site.round);
        site.fill_to(size);
        std::fs::write(&notes, serde_json::to_vec(&site).unwrap()).unwrap();
        eprintln!("its tokens are in {}; delete that along with the database", notes.display());
        site
    }

    pub fn fill_to(&mut self, size: u64) {
        const AT_ONCE: u64 = 20_000;
        let (server, began) = (Embedded::start(&self.url).unwrap(), Instant::now());
        let run =
            |number| (self.tokens[players::cabinet_of(number)].as_str(), players::run(number));
        for first in (self.filled..size).step_by(AT_ONCE as usize) {
            server.preload((first..size.min(first + AT_ONCE)).map(run).collect()).unwrap();
        }
        self.filled = self.filled.max(size);
        eprintln!("filled to {size} runs in {:.0?}", began.elapsed());
    }

    fn is_sqlite(&self) -> bool {
        self.url.starts_with("sqlite:")
    }

    pub fn name(&self) -> &'static str {
        if self.is_sqlite() { "SQLite" } else { "PostgreSQL, two copies" }
    }

    pub fn serve(&self) -> (Vec<Serving>, Load<'_>) {
        let options = ["serve", "--post-rate=0", "--read-rate=0", "--database", &self.url];
        let copies = 0..if self.is_sqlite() { 1 } else { 2 };
        let copies = Vec::from_iter(copies.map(|_| Serving::start(kinglist().args(options))));
        let servers = copies.iter().map(|copy| copy.address).collect();
        (copies, Load { servers, tokens: &self.tokens, next: &self.next })
    }
}

/// Above every run of a filling or of an earlier round.
fn first_run(round: u32) -> AtomicU64 {
    (u64::from(round + 1) << 32).into()
}
