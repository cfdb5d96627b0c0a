//! What has been fetched from the server. Storing the same again writes nothing.

use naqbu_records::{EventId, WorldPage, WorldTop, fitted};
use naqbu_rules::Name;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{StoreHandle, Unavailable};
use crate::record::{decode, encode};
use crate::singletons::events::{End, Event, EventPhase, Events};
use crate::singletons::server_clock::ServerClock;
use crate::singletons::table::{HiddenByServer, SyncCache, WorldFlood};
use crate::system::calendar::UnixTime;
use crate::tables::censor::Censor;
use crate::tables::outbox::Cached;
use crate::tables::scores;

/// An event that has begun, as its server describes it.
#[derive(Clone, Debug)]
pub struct ServerEvent {
    /// The server's own number for it.
    pub id: u64,
    /// In any alphabet.
    pub name: String,
    /// It means nothing unless the event is running.
    pub seed: u64,
    /// In seconds since 1970, by the server's clock.
    pub ends: i64,
    /// How far it has got.
    pub phase: EventPhase,
    /// Its standings.
    pub top: WorldTop,
}

impl From<&ServerEvent> for Event {
    fn from(event: &ServerEvent) -> Self {
        let ServerEvent { id, seed, ends, phase, .. } = *event;
        // The screen has only Latin letters.
        let name = fitted(deunicode::deunicode(&event.name));
        let end = End::ByServer(UnixTime(ends), phase);
        Self { id: EventId::Server(id), name, seed, end, world: event.top.clone() }
    }
}

impl StoreHandle {
    /// Takes the server's word that it is now so many seconds since 1970.
    pub fn set_server_time(&self, now: i64) -> Result<(), Unavailable> {
        self.locked(|store| {
            store.server_epoch = Some(UnixTime(now).plus(-store.uptime_seconds()))
        })?;
        self.transact(|tx, options| {
            tx.change(|clock: &mut ServerClock| clock.compare(&options.calendar))
        })
    }

    /// Replaces the server's events with as many of these as there is room for.
    pub fn set_server_events(&self, events: &[ServerEvent]) -> Result<(), Unavailable> {
        self.transact(|tx, options| {
            let before: Events = tx.singleton()?;
            let mut after = before.clone();
            after.set_servers(events.iter().map(Event::from));
            if after != before {
                tx.change(|clock: &mut ServerClock| clock.remember(&options.calendar))?;
            }
            tx.set(after)
        })
    }

    /// Replaces the world's board of the Flood.
    pub fn set_world_flood(&self, top: Option<&WorldTop>) -> Result<(), Unavailable> {
        self.transact(|tx, _| tx.set(WorldFlood(top.cloned())))
    }

    /// What [`Self::write_cache`] last wrote, if that was a `T`.
    pub fn read_cache<T: Serialize + DeserializeOwned>(&self) -> Result<Option<T>, Unavailable> {
        self.transact(|tx, _| {
            Ok(decode(&tx.singleton::<SyncCache>()?.0).ok().map(|Cached(cached)| cached))
        })
    }

    /// Keeps one value for sync, in place of the last.
    pub fn write_cache(&self, value: impl Serialize + DeserializeOwned) -> Result<(), Unavailable> {
        let cached = Cached(value);
        self.transact(|tx, _| tx.set(SyncCache(encode(&cached)?)))
    }

    /// Replaces the names that the server's moderator has hidden.
    pub fn set_hidden_by_server(&self, names: &[Name]) -> Result<(), Unavailable> {
        let folded = || names.iter().map(|name| name.as_str().to_lowercase()).collect();
        self.transact(|tx, _| tx.set(HiddenByServer(folded())))
    }

    /// The page without the names that may not be shown here, and the runs hidden here.
    pub fn censor(&self, page: WorldPage) -> Result<WorldPage, Unavailable> {
        self.transact(|tx, options| {
            let censor = Censor::new(tx, &options.words)?;
            let mut shown = WorldPage { query: page.query, rows: Default::default() };
            for &(place, score) in &page.rows {
                if censor.allows(score.name.as_str()) && !scores::is_hidden(tx, &score)? {
                    shown.rows.extend([(place, score)]);
                }
            }
            Ok(shown)
        })
    }
}
