//! Sending either game's outbox.

use naqbu_records::{Delivery, RunId, WorldRank};
use naqbu_rules::{Name, Numeral};
use naqbu_store::{Answered, OutboxEntry, StoreHandle, Unavailable, UnsentGame};
use naqbu_text::log;
use naqbu_wire::{
    self as wire, Acks, Batch, CardId, HeroName, MAX_BATCH, MAX_FLOOD_BATCH, MAX_REQUEST_BYTES,
    Outcome, routes,
};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::error::{CallError, printable};
use crate::receipts::ReceiptKeeper;
use crate::server::Server;

/// If more single runs than this are refused in one round, the runs are not the cause.
const MOST_SKIPPED: usize = 4;
/// More than any run's JSON takes, without a replay.
const BYTES_A_RUN: usize = 500;

/// Called for each run as it leaves the outbox, with its card if the server has it.
pub(crate) type OnDelivery<'a> = &'a mut dyn FnMut(RunId, Delivery, Option<CardId>);

/// A run of one game, as it waits in the outbox.
pub(crate) trait Unsent: Sized {
    const ROUTE: &str;
    const MOST: usize;

    fn oldest(
        store: &StoreHandle,
        after: i64,
        limit: usize,
    ) -> Result<Vec<(i64, Self)>, Unavailable>;
    fn label(&self) -> (RunId, u32);
    /// At least as many as it takes in a request.
    fn bytes(&self) -> usize;
    /// All that is sent about it.
    fn on_the_wire(&self, cabinet: wire::CabinetId) -> impl Serialize;
}

/// The King List answers for each run, but a proxy before it may turn a whole batch away. Halving
/// finds a size that passes, or the run to skip until the next round.
pub(crate) fn send<T: Unsent>(
    server: &Server,
    store: &StoreHandle,
    receipts: &mut ReceiptKeeper,
    report: OnDelivery,
) -> Result<(), CallError> {
    let (mut size, mut after, mut skipped, mut outcome) = (T::MOST, 0, 0, Ok(()));
    loop {
        let mut bytes = 0;
        let fits = |(_, run): &(i64, T)| {
            bytes += run.bytes();
            bytes <= MAX_REQUEST_BYTES
        };
        let (positions, queue): (Vec<_>, Vec<_>) =
            T::oldest(store, after, size)?.into_iter().take_while(fits).unzip();
        let Some(&first) = positions.first() else { return outcome };
        let cabinet = wire::CabinetId(store.cabinet_id()?.0);
        let runs = queue.iter().map(|run| run.on_the_wire(cabinet)).collect();
        match server.post(T::ROUTE, &Batch { runs }) {
            Ok(acks) => {
                apply_acks(&queue, &acks, store, receipts, report)?;
                size = T::MOST.min(2 * size);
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
    queue: &[impl Unsent],
    Acks { acks, receipts }: &Acks,
    store: &StoreHandle,
    keeper: &mut ReceiptKeeper,
    report: OnDelivery,
) -> Result<(), CallError> {
    let (mut answers, mut deliveries) = (Vec::new(), Vec::new());
    for label @ (run, revision) in queue.iter().map(Unsent::label) {
        let Some(ack) = acks.iter().find(|ack| (ack.run.0, ack.revision.0) == (run.0, revision))
        else {
            continue;
        };
        let (delivery, refusal) = match &ack.outcome {
            Outcome::Stored { ranks } | Outcome::Duplicate { ranks } => (ranked(ranks), None),
            Outcome::Rejected { reason } => {
                let reason = printable(reason);
                log(format_args!("the server refused run {}, now set aside: {reason}", ack.run));
                (Delivery::Refused, Some(reason))
            }
        };
        answers.push(Answered { label, refusal });
        deliveries.push((run, delivery, ack.card));
    }
    if answers.is_empty() {
        return Err(CallError::NotKingList);
    }
    store.acknowledge(&answers, keeper.note(*receipts, store)?)?;
    deliveries.into_iter().for_each(|(run, delivery, card)| report(run, delivery, card));
    Ok(())
}

fn ranked(ranks: &wire::Ranks) -> Delivery {
    let rank = |rank: wire::Rank| WorldRank { place: rank.rank, is_this_run: rank.this_run };
    match ranks.flood {
        Some(flood) => Delivery::FloodRanked(flood.in_event.or(flood.all_time).map(rank)),
        None => Delivery::Ranked(wire::Board::ALL.map(|board| ranks.on(board).map(rank))),
    }
}

impl Unsent for UnsentGame {
    const ROUTE: &str = routes::FLOODS;
    const MOST: usize = MAX_FLOOD_BATCH;

    fn oldest(
        store: &StoreHandle,
        after: i64,
        limit: usize,
    ) -> Result<Vec<(i64, Self)>, Unavailable> {
        store.flood_outbox(after, limit)
    }

    fn label(&self) -> (RunId, u32) {
        (self.game.id, self.revision)
    }

    fn bytes(&self) -> usize {
        BYTES_A_RUN + self.replay.len().div_ceil(3) * 4
    }

    fn on_the_wire(&self, cabinet: wire::CabinetId) -> impl Serialize {
        wire::FloodRun {
            run: wire::RunId(self.game.id.0),
            revision: wire::Revision(self.revision),
            cabinet,
            name: HeroName::new(self.game.name, Numeral::FIRST),
            result: self.game.result.into(),
            replay: wire::ReplayBytes(self.replay.clone()),
            began_seconds_ago: self.began_seconds_ago,
        }
    }
}

impl Unsent for OutboxEntry {
    const ROUTE: &str = routes::RUNS;
    const MOST: usize = MAX_BATCH;

    fn oldest(
        store: &StoreHandle,
        after: i64,
        limit: usize,
    ) -> Result<Vec<(i64, Self)>, Unavailable> {
        store.outbox(after, limit)
    }

    fn label(&self) -> (RunId, u32) {
        (self.run.id, self.revision)
    }

    fn bytes(&self) -> usize {
        BYTES_A_RUN
    }

    fn on_the_wire(&self, cabinet: wire::CabinetId) -> impl Serialize {
        let (run, score) = (self.run, self.run.score);
        let house = self.of_sealed_house.then_some(wire::HouseId(run.house.0));
        wire::Run {
            run: wire::RunId(run.id.0),
            revision: wire::Revision(self.revision),
            house: house.unwrap_or_else(|| guest_house(score.name, cabinet)),
            cabinet,
            name: HeroName::new(score.name, score.numeral),
            class: score.class.into(),
            depth: score.depth.0,
            level: score.level,
            kills: score.kills,
            turns: score.turns.0,
            gold: score.gold.0,
            won: score.won,
            inherited: score.inherited,
        }
    }
}

/// Guests rank by name, so all who use one name on this cabinet share an id.
fn guest_house(name: Name, cabinet: wire::CabinetId) -> wire::HouseId {
    let hash = Sha256::digest(format!("{cabinet}{name}").to_ascii_lowercase());
    wire::HouseId(hash.iter().fold(0, |id, &byte| id << 8 | u128::from(byte)))
}
