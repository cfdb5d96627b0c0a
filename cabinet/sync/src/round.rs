//! One visit to the server: send the outbox, then fetch the boards. The store is held only
//! between calls, never during one.

use std::thread;
use std::time::Duration;

use naqbu_records::{Delivery, RunId, WorldRank};
use naqbu_rules::{Class, Name};
use naqbu_store::{OutboxEntry, Store, StoreHandle, Unavailable};
use naqbu_text::log;
use naqbu_wire::{self as wire, Acks, Batch, HeroName, MAX_BATCH, Outcome};
use sha2::{Digest, Sha256};

use crate::error::{CallError, printable};
use crate::server::Server;
use crate::world::WorldBoards;

/// If more single runs than this are refused in one round, the runs are not the cause.
const MOST_SKIPPED: usize = 4;
/// The longest pause that [`sync_once`] sits out when the server asks for one.
const SHORT_PAUSE: Duration = Duration::from_secs(10);

impl From<Unavailable> for CallError {
    fn from(_: Unavailable) -> Self {
        Self::Storage
    }
}

/// What [`sync_once`] did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SyncReport {
    /// Runs that the server acknowledged.
    pub sent: u32,
    /// Runs that it refused, which are set aside.
    pub refused: u32,
    /// Runs still in the outbox.
    pub outbox: u32,
    /// What stopped it from sending everything and fetching the boards.
    pub error: Option<CallError>,
}

/// Sends the outbox and fetches the boards, and waits until that is done or has failed.
pub fn sync_once(server: &Server, store: &Store) -> SyncReport {
    let (store, mut synced) = (store.handle(), SyncReport::default());
    loop {
        let sent_before = synced.sent;
        let outcome = round(server, &store, &mut |_, delivery| match delivery {
            Delivery::Refused => synced.refused += 1,
            _ => synced.sent += 1,
        });
        let asked = outcome.error.as_ref().and_then(CallError::retry_after);
        let has_sent_more = synced.sent > sent_before;
        let Some(pause) = asked.filter(|&pause| pause <= SHORT_PAUSE && has_sent_more) else {
            let outbox = store.outbox_len().unwrap_or(0);
            return SyncReport { outbox, error: outcome.error, ..synced };
        };
        thread::sleep(pause);
    }
}

/// How a round ended.
pub(crate) struct RoundOutcome {
    pub error: Option<CallError>,
    pub has_fetched: bool,
}

/// Called for each run as it leaves the outbox.
type OnDelivery<'a> = &'a mut dyn FnMut(RunId, Delivery);

pub(crate) fn round(server: &Server, store: &StoreHandle, report: OnDelivery) -> RoundOutcome {
    let unsent = send_outbox(server, store, report).err();
    let still_allows_fetch = |error: &CallError| {
        matches!(error, CallError::NoToken | CallError::BadToken | CallError::Status(_))
    };
    let fetched = unsent.as_ref().is_none_or(still_allows_fetch).then(|| fetch(server, store));
    let has_fetched = fetched == Some(Ok(()));
    RoundOutcome { error: unsent.or(fetched.and_then(Result::err)), has_fetched }
}

fn fetch(server: &Server, store: &StoreHandle) -> Result<(), CallError> {
    let overview = server.overview()?;
    let world = WorldBoards::of(&overview)?;
    let hidden = overview.hidden_names.iter().filter_map(|name| Name::new(name.as_str()).ok());
    store.set_hidden_by_server(&hidden.collect::<Vec<_>>())?;
    Ok(store.write_cache(Some(world))?)
}

/// The King List answers for each run, but a proxy before it may turn a whole batch away. Halving
/// finds a size that passes, or the run to skip until the next round.
fn send_outbox(server: &Server, store: &StoreHandle, report: OnDelivery) -> Result<(), CallError> {
    let (mut size, mut after, mut skipped, mut outcome) = (MAX_BATCH, 0, 0, Ok(()));
    loop {
        let (positions, queue): (Vec<_>, Vec<_>) =
            store.outbox(after, size as u32)?.into_iter().unzip();
        let Some(&first) = positions.first() else { return outcome };
        let cabinet = wire::CabinetId(store.cabinet_id()?.0);
        let runs = queue.iter().map(|entry| wire_run(entry, cabinet)).collect();
        match server.post(&Batch { runs }) {
            Ok(acks) => {
                apply_acks(&queue, &acks, store, report)?;
                size = MAX_BATCH.min(2 * size);
            }
            Err(error) if !error.may_be_caused_by_batch() => return Err(error),
            Err(_) if queue.len() > 1 => size = queue.len() / 2,
            Err(error) if skipped == MOST_SKIPPED => return Err(error),
            Err(error) => (after, skipped, outcome) = (first, skipped + 1, Err(error)),
        }
    }
}

/// A run leaves the outbox only when the answer names it and the revision that was sent.
fn apply_acks(
    queue: &[OutboxEntry],
    Acks { acks, .. }: &Acks,
    store: &StoreHandle,
    report: OnDelivery,
) -> Result<(), CallError> {
    let (mut stored, mut deliveries) = (Vec::new(), Vec::new());
    for &OutboxEntry { run, revision, .. } in queue {
        let sent = (run.id.0, revision);
        let Some(ack) = acks.iter().find(|ack| (ack.run.0, ack.revision.0) == sent) else {
            continue;
        };
        let delivery = match &ack.outcome {
            Outcome::Stored { ranks } | Outcome::Duplicate { ranks } => {
                stored.push((run.id, revision));
                let rank =
                    |rank: wire::Rank| WorldRank { place: rank.rank, is_this_run: rank.this_run };
                Delivery::Ranked(wire::Board::ALL.map(|board| ranks.on(board).map(rank)))
            }
            Outcome::Rejected { reason } => {
                let reason = printable(reason);
                store.reject(run.id, revision, &reason)?;
                log(format_args!("the server refused run {}, now set aside: {reason}", ack.run));
                Delivery::Refused
            }
        };
        deliveries.push((run.id, delivery));
    }
    if deliveries.is_empty() {
        return Err(CallError::NotKingList);
    }
    store.acknowledge(&stored)?;
    deliveries.into_iter().for_each(|(run, delivery)| report(run, delivery));
    Ok(())
}

/// All that is sent about a run.
fn wire_run(entry: &OutboxEntry, cabinet: wire::CabinetId) -> wire::Run {
    let (run, score) = (entry.run, entry.run.score);
    let house = entry.of_sealed_house.then_some(wire::HouseId(run.house.0));
    wire::Run {
        run: wire::RunId(run.id.0),
        revision: wire::Revision(entry.revision),
        house: house.unwrap_or_else(|| guest_house(score.name, cabinet)),
        cabinet,
        name: HeroName::new(score.name, score.numeral),
        class: match score.class {
            Class::Warrior => wire::Class::Warrior,
            Class::Asipu => wire::Class::Asipu,
        },
        depth: score.depth.0,
        level: score.level,
        kills: score.kills,
        turns: score.turns.0,
        gold: score.gold.0,
        won: score.won,
        inherited: score.inherited,
    }
}

/// Guests rank by name, so all who use one name on this cabinet share an id.
fn guest_house(name: Name, cabinet: wire::CabinetId) -> wire::HouseId {
    let hash = Sha256::digest(format!("{cabinet}{name}").to_ascii_lowercase());
    wire::HouseId(hash.iter().fold(0, |id, &byte| id << 8 | u128::from(byte)))
}
