//! Whether a post could be saved. Only a write can tell, since a full or locked disk is still read.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use tokio::sync::Mutex;

use crate::store::Store;

/// Anybody may ask, so one answer serves for this long.
const FRESH_FOR: Duration = Duration::from_secs(1);
const PATIENCE: Duration = Duration::from_secs(3);
const USUAL_BYTES: usize = 256;
/// More than a post writes. A disk that has just refused one may still have room for less.
const BYTES_AFTER_A_FAILURE: usize = 512 * 1024;

#[derive(Default)]
pub(super) struct WriteCheck {
    has_failed: AtomicBool,
    /// When the last trial ended, and whether it passed.
    last: Mutex<Option<(Instant, bool)>>,
}

impl WriteCheck {
    /// A post could not be saved.
    pub(super) fn note_failure(&self) {
        self.has_failed.store(true, Ordering::Relaxed);
    }

    pub(super) async fn passes(&self, store: &Store) -> bool {
        let mut last = self.last.lock().await;
        let has_failed = self.has_failed.load(Ordering::Relaxed);
        if let Some((ended, passed)) = *last
            && ended.elapsed() < FRESH_FOR
            && !(passed && has_failed)
        {
            return passed;
        }
        let bytes = if has_failed { BYTES_AFTER_A_FAILURE } else { USUAL_BYTES };
        let trial = tokio::time::timeout(PATIENCE, store.try_writing(bytes)).await;
        let passed = matches!(trial, Ok(Ok(())));
        self.has_failed.store(!passed, Ordering::Relaxed);
        *last = Some((Instant::now(), passed));
        passed
    }
}
