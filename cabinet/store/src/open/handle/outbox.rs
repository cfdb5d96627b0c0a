//! What is to be posted, and what the server has answered.

use naqbu_records::{FloodGame, RunId};

use super::{StoreHandle, Unavailable};
use crate::error;
use crate::options::StoreOptions;
use crate::singletons::table::{Overrides, Receipt};
use crate::tables::censor::Censor;
use crate::tables::flood::game_record::GameRecord;
use crate::tables::flood::outbox::QueuedGame;
use crate::tables::flood::{games, replays};
use crate::tables::outbox::{self, OutboxEntry, Queued};
use crate::tables::score_record::ScoreRecord;
use crate::tables::scores;
use crate::transaction::{Transaction, key};

/// A run and its revision.
type SentRun = (RunId, u32);

/// A game of the Flood as it is to be posted.
#[derive(Clone, Debug)]
pub struct UnsentGame {
    /// Its name and result.
    pub game: FloodGame,
    /// Counts from 1, and rises whenever its name is changed.
    pub revision: u32,
    /// Empty if it was sent long ago, and only its name has changed since.
    pub replay: Vec<u8>,
    /// Only in a server's event, and only if the cabinet can tell.
    pub began_seconds_ago: Option<u32>,
}

/// The server's final answer for one revision of a run of either game.
#[derive(Clone, Debug)]
pub struct Answered {
    /// The run, and the revision that was sent.
    pub label: (RunId, u32),
    /// Why the server will never take it.
    pub refusal: Option<String>,
}

/// None may leave while the operator has posting off or an update is on trial, nor one whose name
/// this cabinet refuses.
fn sendable<T: Queued>(
    tx: &Transaction<'_>,
    options: &StoreOptions,
    (after, limit): (i64, usize),
    held: Option<RunId>,
) -> error::Result<Vec<(i64, T)>> {
    if options.is_on_trial()
        || !options.configured.with(&tx.singleton::<Overrides>()?.0).allow_posting
    {
        return Ok(Vec::new());
    }
    let censor = Censor::own(tx, &options.words)?;
    let may_go =
        |queued: &T| Some(queued.label().0) != held && censor.allows(queued.name().as_str());
    outbox::oldest(tx, after, limit, may_go)
}

impl StoreHandle {
    /// The oldest runs that may leave and whose positions come after `after`, each with its position.
    pub fn outbox(&self, after: i64, limit: usize) -> Result<Vec<(i64, OutboxEntry)>, Unavailable> {
        self.transact(|tx, options| sendable(tx, options, (after, limit), None))
    }

    /// The same for the Flood.
    pub fn flood_outbox(
        &self,
        after: i64,
        limit: usize,
    ) -> Result<Vec<(i64, UnsentGame)>, Unavailable> {
        let games = self.locked(|store| {
            let held = store.unsettled;
            store.transact(|tx, options| {
                let clock = tx.singleton()?;
                let unsent = |(position, QueuedGame { game, began, revision })| {
                    let replay = replays::bytes(tx, game.id)?.unwrap_or_default();
                    let began_seconds_ago =
                        began.and_then(|at| at.seconds_ago(clock, &options.calendar));
                    Ok((position, UnsentGame { game, revision, replay, began_seconds_ago }))
                };
                sendable(tx, options, (after, limit), held)?.into_iter().map(unsent).collect()
            })
        });
        games?.map_err(|_| Unavailable)
    }

    /// How many runs of both games wait to be sent.
    pub fn outbox_len(&self) -> Result<u32, Unavailable> {
        self.transact(|tx, _| outbox::count(tx))
    }

    /// Takes these out of the outbox, sets the refused ones aside, and keeps the receipt.
    pub fn acknowledge(&self, answers: &[Answered], receipt: u64) -> Result<(), Unavailable> {
        self.transact(|tx, _| {
            for Answered { label, refusal } in answers {
                outbox::take::<OutboxEntry>(tx, *label, refusal.as_deref())?;
                outbox::take::<QueuedGame>(tx, *label, refusal.as_deref())?;
            }
            tx.set(Receipt(receipt))
        })
    }

    /// Goes through the scores in the order of their ids, from `first`. Gives those of the next
    /// `limit` that the server should have, with their revisions, and the id to go on from.
    pub fn sent_runs(
        &self,
        first: RunId,
        limit: usize,
    ) -> Result<(Vec<SentRun>, Option<RunId>), Unavailable> {
        self.transact(|tx, _| {
            let clauses = format!("WHERE run >= ? ORDER BY run LIMIT {}", limit + 1);
            let scores = tx.all::<ScoreRecord>(&clauses, [key(first.0)])?.into_iter();
            let games = tx.all::<GameRecord>(&clauses, [key(first.0)])?.into_iter();
            let scores = scores.map(|it| (it.run.id, it.revision, it.published().is_some()));
            let games = games.map(|it| (it.game.id, it.revision, it.published().is_some()));
            let mut all = Vec::from_iter(scores.chain(games));
            all.sort_by_key(|(run, ..)| run.0);
            let (refused, mut sent) = (
                &outbox::refused::<OutboxEntry>(tx)? | &outbox::refused::<QueuedGame>(tx)?,
                Vec::new(),
            );
            for &(run, revision, is_published) in all.iter().take(limit) {
                let is_settled = !outbox::has(tx, run)? && !refused.contains(&(run.0, revision));
                sent.extend((is_published && is_settled).then_some((run, revision)));
            }
            Ok((sent, all.get(limit).map(|&(run, ..)| run)))
        })
    }

    /// Puts runs that the server has lost back in the outbox.
    pub fn send_again(&self, runs: &[RunId]) -> Result<(), Unavailable> {
        self.transact(|tx, _| {
            for &run in runs {
                if let Some(entry) = scores::outbox_entry(tx, run)? {
                    tx.put(&entry)?;
                }
                if let Some(queued) = games::find(tx, run)?.as_ref().and_then(QueuedGame::of) {
                    tx.put(&queued)?;
                }
            }
            Ok(())
        })
    }
}
