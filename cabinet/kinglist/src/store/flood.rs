//! Posted Flood games, their replays and their boards.

use std::collections::HashSet;

use naqbu_wire::{EventId, FloodPage, FloodRun, FloodScore, HouseId, Period, Run, Seed, UnixTime};
use sha2::{Digest, Sha256};
use sqlx::Row;

use super::events::StoredEvent;
use super::flood_row::{Eligibility, LATE, RANKED, StoredFlood};
use super::lists::ListId;
use super::seeds::{Origin, Seeds};
use super::sql::{self, Value};
use super::{BoardScope, Cabinet, Db, Result, RunNumber, Store, boards, events, hiding, venues};
use crate::verify::Fingerprint;

/// A Flood game that is ready to be saved.
pub(crate) struct FloodPost {
    pub(super) run: Run,
    pub(super) stored: StoredFlood,
    replay: Vec<u8>,
    /// None if it is unverified.
    fingerprint: Option<Fingerprint>,
}

impl FloodPost {
    pub(super) fn new(
        game: FloodRun,
        fingerprint: Option<Fingerprint>,
        eligibility: Eligibility,
    ) -> Self {
        let FloodScore { class, depth, kills, ticks, won, .. } = game.result;
        // A player is a house on a cabinet, and here the name stands in for the house.
        let house = Sha256::digest(format!("flood {}", game.name).to_ascii_lowercase());
        let run = Run {
            run: game.run,
            revision: game.revision,
            house: HouseId(u128::from_be_bytes(house.as_chunks().0[0])),
            cabinet: game.cabinet,
            name: game.name,
            class,
            depth,
            level: 1,
            kills: kills.into(),
            turns: ticks.into(),
            gold: 0,
            won,
            inherited: false,
        };
        let stored = StoredFlood { score: game.result, eligibility };
        Self { run, stored, replay: game.replay.0, fingerprint }
    }

    pub(super) fn has_replay(&self) -> bool {
        !self.replay.is_empty()
    }

    fn hashes(&self) -> impl Iterator<Item = (u64, u64)> {
        self.fingerprint.iter().flat_map(|print| print.hashes().map(|hash| (print.seed, hash)))
    }
}

fn hash_values((seed, hash): (u64, u64)) -> [Value; 2] {
    [seed.cast_signed().into(), hash.cast_signed().into()]
}

/// The earlier games that a transaction's posts may be copies of, and the replays that it adds.
#[derive(Default)]
pub(super) struct KnownReplays {
    known: HashSet<(u64, u64)>,
    new_hashes: Vec<[Value; 2]>,
    new_replays: Vec<[Value; 2]>,
}

impl KnownReplays {
    pub(super) async fn load(db: &mut Db, posts: Vec<&FloodPost>) -> Result<Self> {
        let select = "WITH asked (its_seed, its_hash) AS (VALUES {rows}) SELECT seed, hash
            FROM asked CROSS JOIN fingerprints WHERE seed = its_seed AND hash = its_hash";
        let asked = posts.into_iter().flat_map(FloodPost::hashes).map(hash_values).collect();
        let mut replays = Self::default();
        for row in sql::run_for(db, select, asked).await? {
            let word = |column| row.try_get(column).map(i64::cast_unsigned);
            replays.known.insert((word("seed")?, word("hash")?));
        }
        Ok(replays)
    }

    pub(super) fn is_copy(&self, post: &FloodPost) -> bool {
        let is_copy =
            |print: &Fingerprint| print.is_copy(|hash| self.known.contains(&(print.seed, hash)));
        post.fingerprint.as_ref().is_some_and(is_copy)
    }

    pub(super) fn add(&mut self, run: RunNumber, post: &FloodPost) {
        let new = post.hashes().filter(|&hash| self.known.insert(hash));
        self.new_hashes.extend(new.map(hash_values));
        self.new_replays.push([run.into(), post.replay.as_slice().into()]);
    }

    pub(super) async fn save(self, db: &mut Db) -> Result<()> {
        sql::run_for(db, "INSERT INTO fingerprints VALUES {rows}", self.new_hashes).await?;
        sql::run_for(db, "INSERT INTO replays VALUES {rows}", self.new_replays).await.map(drop)
    }
}

/// Puts the games that meet a condition on an event's board, and returns how many they are. In the
/// condition, `$1` is the event and `$2` is `second`.
pub(super) async fn add_to_event(
    db: &mut Db,
    event: EventId,
    condition: &str,
    second: Option<Value>,
) -> Result<usize> {
    let update =
        format!("UPDATE runs SET flood = {RANKED}, event = $1 WHERE {condition} RETURNING number");
    let values = Vec::from_iter([i64::from(event.0).into()].into_iter().chain(second));
    let rows = sql::run(db, &update, values).await?;
    let numbers = rows.iter().map(|row| Ok(vec![row.try_get::<i64, _>("number")?.into()]));
    let numbers = numbers.collect::<Result<Vec<_>>>()?;
    hiding::rank_again(db, "number = $1", numbers).await
}

impl Store {
    /// Works out where a game that has just arrived counts. It has a fingerprint if it is verified.
    pub(crate) async fn admit_flood(
        &self,
        sender: &Cabinet,
        game: FloodRun,
        fingerprint: Option<Fingerprint>,
        now: UnixTime,
    ) -> Result<FloodPost> {
        let Some(print) = &fingerprint else {
            return Ok(FloodPost::new(game, None, Eligibility::Unverified));
        };
        let mut db = self.readers.acquire().await?;
        let (seed, judge) =
            (Seed(print.seed), |event: StoredEvent| event.judge(sender.venue, &game, now));
        let eligibility = match Seeds::load(&mut db).await?.origin(seed) {
            Origin::Daily(day) => judge(StoredEvent::daily(day, now)),
            Origin::Tournament(key) => events::with_seed(&mut db, seed)
                .await?
                .map_or(Eligibility::TournamentLost(key), judge),
            Origin::Ordinary => Eligibility::MainBoards,
        };
        Ok(FloodPost::new(game, fingerprint, eligibility))
    }

    /// Counts the games that were played in an event but arrived after it closed, and returns how
    /// many there were.
    pub(crate) async fn admit_late_games(&self, event: EventId) -> Result<usize> {
        let mut db = self.write().await?;
        let late = format!("flood = {LATE} AND event = $1");
        let games = add_to_event(&mut db, event, &late, None).await?;
        db.commit().await?;
        Ok(games)
    }

    /// The top of the Flood's board. Nothing if there is no such venue.
    pub(crate) async fn flood_board(
        &self,
        scope: &BoardScope,
        period: Period,
        rows: u8,
    ) -> Result<Option<FloodPage>> {
        let mut db = self.readers.acquire().await?;
        let Some(venue) = venues::chosen(&mut db, scope.venue.as_ref()).await? else {
            return Ok(None);
        };
        let (id, venue) = venue.map(|known| (known.id, known.name)).unzip();
        let list = ListId::flood((period == Period::Month).then_some(scope.month), id);
        let entries = boards::tops(&mut db, &[list], rows).await?.concat();
        Ok(Some(FloodPage { period, venue, entries }))
    }
}
