//! Ends of runs that the store could not take, kept until it can.

use heapless::Vec;
use naqbu_records::{House, HouseId, HouseUpdate, Posting, RunId, ScoredRun, Seal};

/// More than there are guests' slots, whose heroes anybody can resume and lose.
const MOST_UNSAVED: usize = 12;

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
pub(crate) struct UnsavedResults(Vec<RunResult, MOST_UNSAVED>);

impl UnsavedResults {
    pub(crate) fn oldest(&self) -> Option<&RunResult> {
        self.0.first()
    }

    pub(crate) fn add(&mut self, result: RunResult) {
        if let Some(unsaved) = self.0.iter_mut().find(|unsaved| unsaved.run.id == result.run.id) {
            *unsaved = result;
            return;
        }
        if self.0.is_full()
            && result.was_saved
            && let Some(unknown) = self.0.iter().rposition(|unsaved| !unsaved.was_saved)
        {
            self.0.remove(unknown);
        }
        self.0.push(result).ok();
    }

    pub(crate) fn settle(&mut self, run: RunId) {
        self.0.retain(|unsaved| unsaved.run.id != run);
    }

    pub(crate) fn has(&self, run: RunId) -> bool {
        self.0.iter().any(|unsaved| unsaved.run.id == run)
    }

    /// The house as it now stands, if the store is behind.
    pub(crate) fn house(&self, id: HouseId) -> Option<&House> {
        self.0.iter().map(|unsaved| &unsaved.house).rfind(|house| house.id == id)
    }

    /// A late end must store the house as a later `run` has left it, not as it was.
    pub(crate) fn follow(&mut self, run: RunId, HouseUpdate { house, new_seal, .. }: &HouseUpdate) {
        let is_earlier =
            |unsaved: &&mut RunResult| unsaved.house.id == house.id && unsaved.run.id != run;
        for unsaved in self.0.iter_mut().filter(is_earlier) {
            (unsaved.house, unsaved.new_seal) = (house.clone(), new_seal.or(unsaved.new_seal));
        }
    }
}
