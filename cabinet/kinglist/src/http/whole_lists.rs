//! Filtered lists that somebody has read past their kept top. Each is worked out from all the runs,
//! so that is done for one list at a time, and the result is used for a while.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use naqbu_wire::UnixTime;

use super::error::ApiError;
use crate::store::{ListCopy, ListId, Store};

/// A copy is used for a second for each so many stored runs.
const RUNS_TO_A_SECOND: i64 = 10_000;
/// In all the copies but the newest. Each player takes 24 bytes.
const MOST_PLAYERS: usize = 2_000_000;

struct Kept {
    list: ListId,
    copy: Arc<ListCopy>,
    until: UnixTime,
}

#[derive(Default)]
pub(super) struct WholeLists {
    /// Oldest first.
    kept: Mutex<VecDeque<Kept>>,
    working: tokio::sync::Mutex<()>,
}

impl WholeLists {
    fn kept(&self) -> MutexGuard<'_, VecDeque<Kept>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn recent(&self, list: ListId, now: UnixTime) -> Option<Arc<ListCopy>> {
        let mut kept = self.kept();
        kept.retain(|kept| now < kept.until);
        kept.iter().find(|kept| kept.list == list).map(|kept| kept.copy.clone())
    }

    pub(super) async fn work_out(
        &self,
        store: &Store,
        list: ListId,
        stored_runs: i64,
        now: UnixTime,
    ) -> Result<Arc<ListCopy>, ApiError> {
        let _turn = self.working.lock().await;
        if let Some(copy) = self.recent(list, now) {
            return Ok(copy);
        }
        let copy = Arc::new(store.reader().await?.copy_whole(list).await?);
        let mut kept = self.kept();
        while kept.iter().map(|kept| kept.copy.players() as usize).sum::<usize>() > MOST_PLAYERS {
            kept.pop_front();
        }
        let until = now.plus(stored_runs / RUNS_TO_A_SECOND);
        kept.push_back(Kept { list, copy: copy.clone(), until });
        Ok(copy)
    }
}
