//! The stored totals of money, and what restores have done to them.

use std::collections::{BTreeMap, BTreeSet};

use naqbu_records::{Purse, Takings};
use serde::{Deserialize, Serialize};

use crate::singletons::flood_credits::FloodCredits;
use crate::singletons::settings::CabinetId;
use crate::system::calendar::Day;

/// The credits and the running totals. Each day's takings are in the `days` table.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Accounts {
    /// The cabinet that took its first entry, and those of any books that a restore has added.
    pub opened_by: BTreeSet<CabinetId>,
    /// How many entries it has had, which tells the later of two copies without a clock.
    pub entries: u64,
    pub purse: Purse,
    pub lifetime: Takings,
    pub since_reset: Takings,
    pub undated: Takings,
    /// It shares the purse's record, so that no repair can join one's past to the other's present
    /// and return a credit twice.
    pub flood_credits: FloodCredits,
}

/// The books at one moment.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct BooksCopy {
    pub cabinet: CabinetId,
    pub accounts: Accounts,
    pub days: BTreeMap<Day, Takings>,
    /// By id.
    pub collections: BTreeSet<u128>,
}

/// What a restore did to the books. It can be taken back, leaving what has come in since.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct BooksChange {
    pub before: BooksCopy,
    pub after: BooksCopy,
}

/// Names one restore.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RestoreId(pub u128);

/// What restores have done to the books.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Restores {
    /// The last restore, until it is undone.
    pub last: Option<(RestoreId, BooksChange)>,
    /// The books that came with the last change of identity.
    pub adopted: Option<BooksChange>,
}

impl Restores {
    /// The change to take back, if this is the last restore.
    pub fn undone_by(&self, restore: Option<RestoreId>) -> Option<&BooksChange> {
        self.last.as_ref().filter(|(id, _)| Some(*id) == restore).map(|(_, change)| change)
    }

    /// Applies an operator's reset here too, so that an undo does not take it back.
    pub fn follow_reset(&mut self, reset: fn(&mut Accounts)) {
        let last = self.last.as_mut().map(|(_, change)| change);
        for change in last.into_iter().chain(&mut self.adopted) {
            reset(&mut change.before.accounts);
            reset(&mut change.after.accounts);
        }
    }
}
