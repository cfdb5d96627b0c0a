//! Ended games of the Flood.

use naqbu_records::{FloodEnd, FloodGame, Posting, RunId};

use crate::error::Result;
use crate::singletons::flood_credits::BegunGame;
use crate::tables::flood::game_record::GameRecord;
use crate::tables::flood::outbox::QueuedGame;
use crate::tables::flood::replays::ReplayRecord;
use crate::tables::withdrawals;
use crate::transaction::{Transaction, key};

pub(crate) fn find(tx: &Transaction<'_>, game: RunId) -> Result<Option<GameRecord>> {
    tx.find(key(game.0))
}

/// Keeps a game and its replay. Once it is kept, only its name and its posting can change.
pub(crate) fn enter(tx: &Transaction<'_>, end: &FloodEnd, begun: BegunGame) -> Result<()> {
    let posting = end.posting != Posting::Keep;
    let is_known = edit(tx, end.game.id, |record| {
        record.posting = posting;
        if end.is_named {
            (record.game.name, record.is_named) = (end.game.name, true);
        }
    })?;
    if is_known {
        return Ok(());
    }
    // An event's seed may have been learnt, so a game that missed its event is on no board.
    let ranked = end.game.ranked && end.game.event == begun.event;
    let record = GameRecord {
        game: FloodGame { event: begun.event, ranked, ..end.game },
        began: begun.began,
        is_named: end.is_named,
        hidden: false,
        posting,
        revision: 0,
    };
    put(tx, record, None)?;
    tx.put(&ReplayRecord::new(end.game.id, &end.replay)).map(drop)
}

/// Changes a game, and says whether there is one with this id.
pub(crate) fn edit(
    tx: &Transaction<'_>,
    game: RunId,
    change: impl FnOnce(&mut GameRecord),
) -> Result<bool> {
    let Some(former) = find(tx, game)? else { return Ok(false) };
    let mut record = former;
    change(&mut record);
    put(tx, record, former.published()).map(|()| true)
}

/// Stores a game, and tells the server if that changes what it has `published`.
fn put(tx: &Transaction<'_>, mut record: GameRecord, published: Option<FloodGame>) -> Result<()> {
    match QueuedGame::of(&record) {
        _ if record.published() == published => {}
        Some(queued) => {
            record.revision = record.revision.saturating_add(1);
            tx.put(&QueuedGame { revision: record.revision, ..queued })?;
            withdrawals::put_back(tx, record.game.id)?;
        }
        None => withdrawals::withdraw(tx, record.game.id)?,
    }
    tx.put(&record).map(drop)
}
