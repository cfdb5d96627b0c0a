//! Has each call made when it is due.

use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use naqbu_records::{Millis, Problems};
use naqbu_store::{STACK_SIZE, StoreHandle};
use naqbu_text::log;

use crate::caller::Caller;
use crate::settings::SyncSettings;
use crate::state::SyncHandle;

/// The real time that a script may lose to one call, and to all its failed rounds together.
const SCRIPT_TIMEOUT: Duration = Duration::from_secs(3);

/// Where calls to the server are made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CallMode {
    /// On a thread of their own.
    Background,
    /// In [`Syncer::tick`], so that a script always plays the same way.
    Immediate,
}

/// Runs sync for one engine, until it is dropped.
pub struct Syncer {
    handle: SyncHandle,
    /// Without a store there is no outbox, and nowhere to keep the boards.
    store: Option<StoreHandle>,
    mode: CallMode,
    runner: Option<Runner>,
}

enum Runner {
    Thread(Thread),
    Script { caller: Box<Caller>, time_lost: Duration },
}

impl Syncer {
    /// It calls nobody until [`Self::start`].
    pub fn new(store: Option<StoreHandle>, mode: CallMode) -> Self {
        let handle = SyncHandle::default();
        handle.state().has_changed = true;
        Self { handle, store, mode, runner: None }
    }

    /// For whoever routes the machine's requests.
    pub fn handle(&self) -> &SyncHandle {
        &self.handle
    }

    /// Starts to call the server that is configured or joined, now or later. Settings that cannot
    /// be used are reported to the operator.
    pub fn start(&mut self, settings: &SyncSettings) {
        let Some(store) = self.store.take() else { return };
        let (handle, mut settings) = (self.handle.clone(), settings.clone());
        if self.mode == CallMode::Immediate {
            settings.timeout.get_or_insert(SCRIPT_TIMEOUT);
            let caller = Box::new(Caller::new(handle, store, settings, 0));
            self.runner = Some(Runner::Script { caller, time_lost: Duration::ZERO });
            return;
        }
        // Without entropy, cabinets only lose their jitter.
        let caller = Caller::new(handle.clone(), store, settings, getrandom::u64().unwrap_or(0));
        // The store may repair itself on any thread that uses it.
        let builder = thread::Builder::new().name("sync".into()).stack_size(STACK_SIZE);
        match builder.spawn(move || work(&handle, caller)) {
            Ok(worker) => self.runner = Some(Runner::Thread(worker.thread().clone())),
            Err(error) => log(format_args!("nothing will be sent: no thread for sync: {error}")),
        }
    }

    /// Starts whatever call is due, and says whether the status has changed.
    pub fn tick(&mut self, now: Millis, problems: impl FnOnce() -> Problems) -> bool {
        let Some(mut state) = self.handle.try_state() else { return false };
        state.now = now;
        if state.is_round_due() {
            state.problems = problems();
        }
        let is_due = state.is_round_due() || state.is_membership_due();
        match self.runner.as_mut().filter(|_| is_due) {
            Some(Runner::Thread(thread)) => thread.unpark(),
            Some(Runner::Script { caller, time_lost }) => {
                drop(state);
                caller.update_membership();
                let start = Instant::now();
                if *time_lost < SCRIPT_TIMEOUT && caller.make_round().is_some() {
                    *time_lost += start.elapsed();
                }
                state = self.handle.state();
            }
            None => {}
        }
        std::mem::take(&mut state.has_changed)
    }
}

impl Drop for Syncer {
    /// A call under way is abandoned. Its runs stay in the outbox, and sending them again is safe.
    fn drop(&mut self) {
        self.handle.state().is_closed = true;
        if let Some(Runner::Thread(thread)) = &self.runner {
            thread.unpark();
        }
    }
}

fn work(handle: &SyncHandle, mut caller: Caller) {
    while !handle.state().is_closed {
        caller.update_membership();
        caller.make_round();
        thread::park();
    }
}
