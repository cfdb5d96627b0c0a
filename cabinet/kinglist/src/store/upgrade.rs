//! The part of an upgrade that SQL cannot do. It is one transaction, so a crash repeats it.

use std::collections::BTreeSet;

use naqbu_words::WordFilter;
use sha2::{Digest, Sha256};
use sqlx::Row;

use super::lists::ListPosition;
use super::names::Affected;
use super::{Db, Result, Store, cards, hiding, runs, shortlists, sql, venue_changes};

/// What `upkeep` says has been done.
#[derive(PartialEq, Eq)]
struct Upkeep {
    is_filled: bool,
    /// A hash of the word lists by which the stored names were judged.
    words: Vec<u8>,
}

impl Upkeep {
    async fn read(db: &mut Db) -> Result<Self> {
        let rows = sql::run(db, "SELECT is_filled, words FROM upkeep", []).await?;
        let row = sql::only(&rows)?;
        Ok(Self { is_filled: sql::flag(row, "is_filled")?, words: row.try_get("words")? })
    }
}

impl Store {
    /// Fills in what schema 3 added, and judges the stored names if the word lists have changed.
    pub(super) async fn upgrade(&self) -> Result<()> {
        let words = Sha256::digest(WordFilter::BUILT_IN_LISTS.concat()).to_vec();
        let current = Upkeep { is_filled: true, words };
        if Upkeep::read(&mut *self.readers.acquire().await?).await? == current {
            return Ok(());
        }
        let mut db = self.write().await?;
        // Another copy may have got here first.
        let done = Upkeep::read(&mut db).await?;
        if !done.is_filled {
            add_cards(&mut db).await?;
            deepen_shortlists(&mut db).await?;
            venue_changes::fold_all(&mut db).await?;
        }
        if done.words != current.words {
            hiding::review_names(&mut db, Affected { sender: None, like: None }).await?;
        }
        let update = "UPDATE upkeep SET is_filled = 1, words = $1";
        sql::run(&mut db, update, [current.words.as_slice().into()]).await?;
        db.commit().await
    }
}

async fn add_cards(db: &mut Db) -> Result<()> {
    const AT_ONCE: i64 = 10_000;
    for after in (0..runs::count(db).await?).step_by(AT_ONCE as usize) {
        let select = "SELECT id FROM runs WHERE number > $1 AND number <= $2";
        let rows = sql::run(db, select, [after.into(), (after + AT_ONCE).into()]).await?;
        cards::add(db, rows.iter().map(runs::read_id).collect::<Result<Vec<_>>>()?).await?;
    }
    Ok(())
}

/// Schema 2 cut its lists shorter.
async fn deepen_shortlists(db: &mut Db) -> Result<()> {
    let mut cut = BTreeSet::new();
    for row in sql::run(db, "SELECT cutoff FROM shortlists", []).await? {
        let cutoff = ListPosition::read(&row, "cutoff")?;
        // A whole list's cutoff is the start of the next.
        cut.extend((cutoff != cutoff.list.start()).then_some(cutoff.list));
    }
    shortlists::refill(db, &cut).await
}
