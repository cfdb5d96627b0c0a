//! One visit to the server: send the outbox, then fetch the boards. The store is held only
//! between calls, never during one.

use naqbu_records::{Delivery, RunId, WorldRank};
use naqbu_rules::{Class, Name};
use naqbu_store::{OutboxEntry, StoreHandle, Unavailable};
use naqbu_wire::{self as wire, Acks, Batch, HeroName, MAX_BATCH, Outcome};
use sha2::{Digest, Sha256};

use super::trouble::printable;
use super::world::World;
use super::{Server, Trouble};
use crate::log;

/// With more runs than this turned away one by one, the fault is not in the runs.
const MOST_PASSED_OVER: usize = 4;

impl From<Unavailable> for Trouble {
    fn from(_: Unavailable) -> Self {
        Self::Storage
    }
}

/// How a round ended.
pub(super) struct Verdict {
    pub trouble: Option<Trouble>,
    pub has_fetched: bool,
}

/// `settled` hears of each run as it leaves the outbox.
pub(super) fn round(
    server: &Server,
    store: &StoreHandle,
    settled: &mut dyn FnMut(RunId, Delivery),
) -> Verdict {
    let unsent = send_outbox(server, store, settled).err();
    let spares_the_boards = |trouble: &Trouble| {
        matches!(trouble, Trouble::NoToken | Trouble::BadToken | Trouble::Status(_))
    };
    let fetched = unsent.as_ref().is_none_or(spares_the_boards).then(|| fetch(server, store));
    Verdict {
        has_fetched: fetched == Some(Ok(())),
        trouble: unsent.or(fetched.and_then(Result::err)),
    }
}

fn fetch(server: &Server, store: &StoreHandle) -> Result<(), Trouble> {
    let overview = server.overview()?;
    let world = World::of(&overview)?;
    let hidden = overview.hidden_names.iter().filter_map(|name| Name::new(name.as_str()).ok());
    store.set_hidden_by_server(&hidden.collect::<Vec<_>>())?;
    Ok(store.write_note(Some(world))?)
}

/// The King List answers for each run, but a proxy before it may turn a whole batch away. Halving
/// finds a size that passes, or the run to pass over until the next round.
fn send_outbox(
    server: &Server,
    store: &StoreHandle,
    settled: &mut dyn FnMut(RunId, Delivery),
) -> Result<(), Trouble> {
    let (mut size, mut after, mut passed_over, mut outcome) = (MAX_BATCH, 0, 0, Ok(()));
    loop {
        let (positions, queue): (Vec<_>, Vec<_>) =
            store.outbox(after, size as u32)?.into_iter().unzip();
        let Some(&first) = positions.first() else { return outcome };
        let cabinet = wire::CabinetId(store.cabinet_id()?.0);
        let runs = queue.iter().map(|parcel| report(parcel, cabinet)).collect();
        match server.post(&Batch { runs }) {
            Ok(acks) => {
                settle(&queue, &acks, store, settled)?;
                size = MAX_BATCH.min(2 * size);
            }
            Err(trouble) if !trouble.blames_the_batch() => return Err(trouble),
            Err(_) if queue.len() > 1 => size = queue.len() / 2,
            Err(trouble) if passed_over == MOST_PASSED_OVER => return Err(trouble),
            Err(trouble) => (after, passed_over, outcome) = (first, passed_over + 1, Err(trouble)),
        }
    }
}

/// Only an answer that names a run and the revision that was sent lets that run go.
fn settle(
    queue: &[OutboxEntry],
    Acks { acks }: &Acks,
    store: &StoreHandle,
    settled: &mut dyn FnMut(RunId, Delivery),
) -> Result<(), Trouble> {
    let (mut stored, mut deliveries) = (Vec::new(), Vec::new());
    for &OutboxEntry { score, revision, .. } in queue {
        let sent = (score.run.0, revision);
        let Some(ack) = acks.iter().find(|ack| (ack.run.0, ack.revision.0) == sent) else {
            continue;
        };
        let delivery = match &ack.outcome {
            Outcome::Stored { ranks } | Outcome::Duplicate { ranks } => {
                stored.push((score.run, revision));
                let rank =
                    |rank: wire::Rank| WorldRank { place: rank.rank, is_this_run: rank.this_run };
                Delivery::Ranked(wire::Board::ALL.map(|board| ranks.on(board).map(rank)))
            }
            Outcome::Rejected { reason } => {
                let reason = printable(reason);
                store.reject(score.run, revision, &reason)?;
                log(format_args!("the server refused run {}, now set aside: {reason}", ack.run));
                Delivery::Refused
            }
        };
        deliveries.push((score.run, delivery));
    }
    if deliveries.is_empty() {
        return Err(Trouble::Impostor);
    }
    store.acknowledge(&stored)?;
    deliveries.into_iter().for_each(|(run, delivery)| settled(run, delivery));
    Ok(())
}

/// All that is sent about a run.
fn report(
    &OutboxEntry { score, revision, of_sealed_house }: &OutboxEntry,
    cabinet: wire::CabinetId,
) -> wire::Run {
    wire::Run {
        run: wire::RunId(score.run.0),
        revision: wire::Revision(revision),
        house: if of_sealed_house {
            wire::HouseId(score.house.0)
        } else {
            guest_house(score.name, cabinet)
        },
        cabinet,
        name: HeroName::new(score.name.as_str(), score.numeral.0)
            .expect("the game and the server have one rule for names"),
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
