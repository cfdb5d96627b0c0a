//! Games of the Flood for a [`TestStore`], and a clock that a test sets.

use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use naqbu_records::{
    EventId, EventPlan, FloodBegin, FloodBoard, FloodCredit, FloodEnd, FloodGame, FloodRanks,
    FloodReply, FloodRequest, Payment, Posting, Reply, Request, RunId, ServiceRequest,
    TakingsDelta,
};
use naqbu_rules::{Class, Depth, FloodCommand, FloodResult, Name, Points, Replay};
use naqbu_store::{Calendar, StoreOptions};

use crate::test_store::TestStore;

/// Gives the hours since a moment in 2027, or nothing while it is unset.
#[derive(Clone, Default)]
pub struct Clock(Arc<Mutex<Option<u64>>>);

impl Clock {
    pub fn set(&self, hours: impl Into<Option<u64>>) {
        *self.0.lock().unwrap() = hours.into();
    }

    pub fn options(&self) -> StoreOptions {
        let clock = self.clone();
        let at = |hours| SystemTime::UNIX_EPOCH + Duration::from_secs(1_800_000_000 + hours * 3600);
        let calendar = Calendar::by_time(move || clock.0.lock().unwrap().map(at));
        StoreOptions { calendar, ..StoreOptions::default() }
    }

    /// In memory where possible, because the store syncs every write.
    pub fn store(&self) -> TestStore {
        let folder = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
        TestStore::open_with(folder, self.options())
    }
}

pub fn credit(game: u128, continues: u32) -> FloodCredit {
    FloodCredit { game: RunId(game), continues }
}

pub fn paid(credit: FloodCredit) -> FloodBegin {
    FloodBegin { credit, payment: Payment::Credit, event: None, takings: TakingsDelta::default() }
}

/// A ranked game whose replay has its id as the seed.
pub fn ending(id: u128, name: &str, points: u32) -> FloodEnd {
    let (points, class, name) = (Points(points), Class::Warrior, Name::new(name).unwrap());
    let result = FloodResult { points, depth: Depth(2), ticks: 1, kills: 3, class, won: false };
    let game = FloodGame { id: RunId(id), name, result, event: None, ranked: true };
    let mut replay = Replay::new(id as u64, class);
    replay.record(FloodCommand::Tick);
    FloodEnd { game, continues: 0, is_named: true, posting: Posting::Post, replay }
}

impl TestStore {
    pub fn flood(&mut self, request: FloodRequest) -> FloodReply {
        let Reply::Flood(reply) = self.inner.serve(&Request::Flood(request)) else {
            panic!("the store failed")
        };
        reply
    }

    /// Gives the credits left, and the event that the game counts for.
    pub fn begin(&mut self, begin: FloodBegin) -> (u32, Option<EventId>) {
        let FloodReply::Begun { purse, event } = self.flood(FloodRequest::Begin(begin)) else {
            panic!("not begun")
        };
        (purse.credits, event)
    }

    pub fn finish(&mut self, end: FloodEnd) -> FloodRanks {
        let FloodReply::Ended(ranks) = self.flood(FloodRequest::End(end)) else { panic!("no end") };
        ranks
    }

    /// Gives the credits left.
    pub fn abandon(&mut self, credit: FloodCredit) -> u32 {
        let FloodReply::Abandoned(purse) = self.flood(FloodRequest::Abandon(credit)) else {
            panic!("not abandoned")
        };
        purse.credits
    }

    pub fn replay(&mut self, game: u128) -> Option<Replay> {
        let FloodReply::Replay(replay) = self.flood(FloodRequest::Replay(RunId(game))) else {
            panic!("no answer")
        };
        replay
    }

    /// The ids of the games on a board.
    pub fn top(&mut self, board: FloodBoard) -> Vec<u128> {
        self.summary().flood.top(board).iter().map(|row| row.game.id.0).collect()
    }

    /// With no hours it runs until it is ended.
    pub fn start_event(&mut self, hours: u16) -> EventId {
        let (name, hours) = ("Friday".try_into().unwrap(), hours.try_into().ok());
        self.service_done(ServiceRequest::StartEvent(EventPlan { name, seed: 7, hours }));
        self.summary().flood.events[0].id
    }
}
