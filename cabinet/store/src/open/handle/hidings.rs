//! What the server is to hide, or to show again.

use naqbu_records::RunId;

use super::{StoreHandle, Unavailable};
use crate::singletons::names::{Hiding, RemovedNames};
use crate::singletons::table::Receipt;
use crate::tables::withdrawals::Withdrawal;
use crate::transaction::key;

/// Some runs and names, each with whether it is to be hidden.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hidings {
    /// Of either game.
    pub runs: Vec<(RunId, bool)>,
    /// In lower case.
    pub names: Vec<(String, bool)>,
}

impl Hidings {
    /// Whether there is nothing to tell.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty() && self.names.is_empty()
    }
}

impl StoreHandle {
    /// Up to `limit` runs and as many names, of which the server has yet to be told.
    pub fn untold_hidings(&self, limit: usize) -> Result<Hidings, Unavailable> {
        self.hidings(false, 0, limit)
    }

    /// One page of them all, in case it has lost them. None is ever deleted, so none is passed over.
    pub fn all_hidings(&self, skip: usize, limit: usize) -> Result<Hidings, Unavailable> {
        self.hidings(true, skip, limit)
    }

    fn hidings(&self, with_told: bool, skip: usize, limit: usize) -> Result<Hidings, Unavailable> {
        self.transact(|tx, _| {
            let clauses = "WHERE told <= ? ORDER BY id LIMIT ? OFFSET ?";
            let runs = tx.all::<Withdrawal>(clauses, (with_told, limit as i64, skip as i64))?;
            let RemovedNames(names) = tx.singleton()?;
            let names =
                names.into_iter().filter(|(_, hiding)| with_told || !hiding.is_told).skip(skip);
            Ok(Hidings {
                runs: runs.iter().map(|it| (it.run, it.hiding.is_hidden)).collect(),
                names: names.take(limit).map(|(name, hiding)| (name, hiding.is_hidden)).collect(),
            })
        })
    }

    /// Notes that the server has these, but for any that have changed since, and keeps the receipt.
    pub fn acknowledge_hidings(&self, told: &Hidings, receipt: u64) -> Result<(), Unavailable> {
        self.transact(|tx, _| {
            for &(run, is_hidden) in &told.runs {
                let stored = tx.find::<Withdrawal>(key(run.0))?;
                if stored.is_some_and(|stored| stored.hiding.is_hidden == is_hidden) {
                    tx.put(&Withdrawal { run, hiding: Hiding { is_hidden, is_told: true } })?;
                }
            }
            tx.change(|RemovedNames(names)| {
                for (name, is_hidden) in &told.names {
                    let same = names.get_mut(name).filter(|it| it.is_hidden == *is_hidden);
                    same.into_iter().for_each(|hiding| hiding.is_told = true);
                }
            })?;
            tx.set(Receipt(receipt))
        })
    }
}
