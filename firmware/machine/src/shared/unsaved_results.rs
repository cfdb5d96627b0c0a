//! Ends of runs that the store could not take, kept until it can.

use heapless::Vec;
use naqbu_records::{House, HouseId, HouseUpdate, Posting, RunId, ScoredRun, Seal};

/// More than there are guests' slots, whose heroes anybody can resume and lose.
const MOST_OWED: usize = 12;

/// All that the end of a run stores.
#[derive(Clone)]
pub(crate) struct RunResult {
    pub house: House,
    pub new_seal: Option<Seal>,
    pub run: ScoredRun,
    pub posting: Posting,
    /// The store holds the hero, who would come back to life without this.
    pub was_saved: bool,
}

/// Oldest first. When it is full, a run that the store never knew makes way for one that it did.
#[derive(Default)]
pub(crate) struct UnsavedResults(Vec<RunResult, MOST_OWED>);

impl UnsavedResults {
    pub(crate) fn oldest(&self) -> Option<&RunResult> {
        self.0.first()
    }

    pub(crate) fn add(&mut self, result: RunResult) {
        if let Some(owed) = self.0.iter_mut().find(|owed| owed.run.id == result.run.id) {
            *owed = result;
            return;
        }
        if self.0.is_full()
            && result.was_saved
            && let Some(unknown) = self.0.iter().rposition(|owed| !owed.was_saved)
        {
            self.0.remove(unknown);
        }
        self.0.push(result).ok();
    }

    pub(crate) fn settle(&mut self, run: RunId) {
        self.0.retain(|owed| owed.run.id != run);
    }

    pub(crate) fn has(&self, run: RunId) -> bool {
        self.0.iter().any(|owed| owed.run.id == run)
    }

    /// The house as it now stands, if the store is behind.
    pub(crate) fn house(&self, id: HouseId) -> Option<&House> {
        self.0.iter().map(|owed| &owed.house).rfind(|house| house.id == id)
    }

    /// A late end must store the house as a later `run` has left it, not as it was.
    pub(crate) fn follow(&mut self, run: RunId, HouseUpdate { house, new_seal, .. }: &HouseUpdate) {
        let is_earlier = |owed: &&mut RunResult| owed.house.id == house.id && owed.run.id != run;
        for owed in self.0.iter_mut().filter(is_earlier) {
            (owed.house, owed.new_seal) = (house.clone(), new_seal.or(owed.new_seal));
        }
    }
}
