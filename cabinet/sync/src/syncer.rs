//! Makes each round when it is due.

use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use naqbu_records::{Millis, Problems};
use naqbu_store::{STACK_SIZE, StoreHandle};
use naqbu_text::log;

use crate::round::Memory;
use crate::schedule::Schedule;
use crate::server::Server;
use crate::settings::SyncSettingsError;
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
    caller: Option<Caller>,
}

enum Caller {
    Thread(Thread),
    Script { server: Box<Server>, store: StoreHandle, memory: Memory, time_lost: Duration },
}

impl Syncer {
    /// It calls nobody until [`Self::join`].
    pub fn new(store: Option<StoreHandle>, mode: CallMode) -> Self {
        let handle = SyncHandle::default();
        handle.state().has_changed = true;
        Self { handle, store, mode, caller: None }
    }

    /// For whoever routes the machine's requests.
    pub fn handle(&self) -> &SyncHandle {
        &self.handle
    }

    /// Starts to call this server, or reports why its settings cannot be used.
    pub fn join(&mut self, server: Result<Server, SyncSettingsError>) {
        let Some(store) = self.store.take() else { return };
        let mut state = self.handle.state();
        let server = match server {
            Ok(server) => server,
            Err(error) => {
                return state.record_outcome(Some(&error.into())).into_iter().for_each(log);
            }
        };
        // Without entropy, cabinets only lose their jitter.
        let seed = if self.mode == CallMode::Immediate { 0 } else { getrandom::u64().unwrap_or(0) };
        state.schedule = Some(Schedule::new(seed));
        state.network.server = Some(server.page().clone());
        state.has_changed = true;
        if self.mode == CallMode::Immediate {
            let server = Box::new(server.with_timeout(SCRIPT_TIMEOUT));
            let (memory, time_lost) = Default::default();
            self.caller = Some(Caller::Script { server, store, memory, time_lost });
            return;
        }
        let handle = self.handle.clone();
        // The store may repair itself on any thread that uses it.
        let builder = thread::Builder::new().name("sync".into()).stack_size(STACK_SIZE);
        match builder.spawn(move || work(&handle, &server, &store)) {
            Ok(worker) => self.caller = Some(Caller::Thread(worker.thread().clone())),
            Err(error) => log(format_args!("nothing will be sent: no thread for sync: {error}")),
        }
    }

    /// Starts a round if one is due, and says whether the status has changed.
    pub fn tick(&mut self, now: Millis, problems: impl FnOnce() -> Problems) -> bool {
        let Some(mut state) = self.handle.try_state() else { return false };
        state.now = now;
        let is_due = state.schedule.as_ref().is_some_and(|schedule| schedule.is_due(now));
        if is_due {
            state.problems = problems();
        }
        match self.caller.as_mut().filter(|_| is_due) {
            Some(Caller::Thread(thread)) => thread.unpark(),
            Some(Caller::Script { server, store, memory, time_lost })
                if *time_lost < SCRIPT_TIMEOUT =>
            {
                drop(state);
                let start = Instant::now();
                if self.handle.call(server, store, memory).is_some() {
                    *time_lost += start.elapsed();
                }
                state = self.handle.state();
            }
            _ => {}
        }
        std::mem::take(&mut state.has_changed)
    }
}

impl Drop for Syncer {
    /// A call under way is abandoned. Its runs stay in the outbox, and sending them again is safe.
    fn drop(&mut self) {
        self.handle.state().is_closed = true;
        if let Some(Caller::Thread(thread)) = &self.caller {
            thread.unpark();
        }
    }
}

fn work(handle: &SyncHandle, server: &Server, store: &StoreHandle) {
    let mut memory = Memory::default();
    while !handle.state().is_closed {
        handle.call(server, store, &mut memory);
        thread::park();
    }
}
