//! What the frame, the store's thread and the sync thread share. Its lock is never held over a
//! call to the disk or the network, and the frame only ever tries it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use naqbu_records::{
    Delivery, Freshness, Millis, Network, Posting, RunId, SyncOrder, SyncQuery, SyncStatus,
};
use naqbu_store::StoreHandle;
use naqbu_text::log;

use crate::error::CallError;
use crate::round::{RoundOutcome, round};
use crate::schedule::Schedule;
use crate::server::Server;
use crate::world::WorldBoards;

/// The state of sync, for any thread.
#[derive(Clone, Default)]
pub struct SyncHandle(Arc<Mutex<SyncState>>);

#[derive(Default)]
pub(crate) struct SyncState {
    pub now: Millis,
    /// None unless there is a server to call.
    pub schedule: Option<Schedule>,
    /// Whether the status has changed since the machine was last told.
    pub has_changed: bool,
    /// The engine has gone.
    pub is_closed: bool,
    /// Its outbox, world and next call are filled in when it is asked for.
    pub network: Network,
    latest: Option<(RunId, Delivery)>,
    /// Whether the last round fetched the boards.
    is_live: bool,
    /// While this is false, a round that sent nothing also checks the token.
    is_token_checked: bool,
}

impl SyncHandle {
    pub(crate) fn state(&self) -> MutexGuard<'_, SyncState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn try_state(&self) -> Option<MutexGuard<'_, SyncState>> {
        self.0.try_lock().ok()
    }

    /// Follows this run's delivery. Call it before the run is stored, since the server may
    /// acknowledge it at once.
    pub fn track_run(&self, run: RunId, posting: Posting) {
        let mut state = self.state();
        let known = state.latest.filter(|(latest, _)| *latest == run);
        state.latest =
            (posting == Posting::Post).then(|| known.unwrap_or((run, Delivery::Waiting)));
    }

    /// Brings the next round forward if the outbox now holds anything.
    pub fn review_outbox(&self, store: &StoreHandle) {
        let has_runs = store.outbox_len().is_ok_and(|length| length > 0);
        let mut state = self.state();
        state.has_changed = true;
        if let Some(schedule) = state.schedule.as_mut().filter(|_| has_runs) {
            schedule.bring_forward();
        }
    }

    /// Carries out the query's order, if it has one, and says how sync stands.
    pub fn answer(&self, SyncQuery { board, order }: SyncQuery, store: &StoreHandle) -> SyncStatus {
        match order {
            Some(SyncOrder::SyncNow) => self.state().call_now(),
            // If this fails the boards stay, and the page shows that they have.
            Some(SyncOrder::ForgetWorld) => {
                store.set_hidden_by_server(&[]).ok();
                store.write_cache(None::<WorldBoards>).ok();
            }
            None => {}
        }
        let world = store.read_cache::<Option<WorldBoards>>().ok().flatten().flatten();
        let page = world.as_ref().zip(board).map(|(world, query)| world.page(query));
        let board = page.and_then(|page| store.censor(page).ok());
        let outbox = store.outbox_len();
        let state = self.state();
        let network = Network {
            outbox: outbox.unwrap_or(0),
            world: world.map(|_| if state.is_live { Freshness::Live } else { Freshness::Cached }),
            next_call: state.schedule.as_ref().and_then(Schedule::due),
            ..state.network.clone()
        };
        SyncStatus { network, latest: state.latest, board }
    }

    /// Makes a round if one is due, and says whether it went wrong.
    pub(crate) fn call(&self, server: &Server, store: &StoreHandle) -> Option<CallError> {
        self.state().begin()?;
        let mut outcome =
            round(server, store, &mut |run, end| self.state().record_delivery(run, end));
        if outcome.error.is_none() && server.has_token() && !self.state().is_token_checked {
            outcome.error = server.check().err();
        }
        let message = self.state().finish(&outcome);
        message.into_iter().for_each(log);
        outcome.error
    }
}

impl SyncState {
    fn call_now(&mut self) {
        self.is_token_checked = false;
        self.schedule.iter_mut().for_each(Schedule::call_now);
    }

    fn begin(&mut self) -> Option<()> {
        self.schedule.as_mut().filter(|schedule| schedule.is_due(self.now))?.begin();
        self.has_changed = true;
        Some(())
    }

    fn record_delivery(&mut self, run: RunId, delivery: Delivery) {
        if let Some((_, known)) = self.latest.as_mut().filter(|(latest, _)| *latest == run) {
            *known = delivery;
        }
        self.network.refused += u32::from(delivery == Delivery::Refused);
        (self.is_token_checked, self.has_changed) = (true, true);
    }

    /// Gives a line for the journal when the error has changed.
    fn finish(&mut self, RoundOutcome { error, has_fetched }: &RoundOutcome) -> Option<String> {
        self.schedule.as_mut()?.finish(self.now, error.as_ref());
        (self.is_live, self.is_token_checked) = (*has_fetched, error.is_none());
        self.record_outcome(error.as_ref()).filter(|_| !self.is_closed)
    }

    pub fn record_outcome(&mut self, error: Option<&CallError>) -> Option<String> {
        self.has_changed = true;
        let before = self.network.trouble().map(|sync_error| sync_error.words.clone());
        let Some(error) = error else {
            self.network.last_success = Some(self.now);
            self.network.last_error.iter_mut().for_each(|sync_error| sync_error.is_over = true);
            return before.map(|_| "sync works again".to_owned());
        };
        let sync_error = self.network.last_error.insert(error.sync_error(self.now));
        (before.as_ref() != Some(&sync_error.words))
            .then(|| format!("sync: {}. {}", sync_error.words, sync_error.remedy))
    }
}
