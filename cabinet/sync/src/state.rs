//! What the frame, the store's thread and the sync thread share. Its lock is never held over a
//! call to the disk or the network, and the frame only ever tries it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use naqbu_records::{
    Delivery, Freshness, Millis, Network, PageAddress, Posting, Problems, RunId, SyncOrder,
    SyncQuery, SyncStatus,
};
use naqbu_store::StoreHandle;
use naqbu_text::log;
use naqbu_wire::CardId;

use crate::error::CallError;
use crate::round::{Memory, Round, RoundOutcome};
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
    /// As of when the last round fell due.
    pub problems: Problems,
    latest: Option<(RunId, Delivery)>,
    /// That run's own page.
    card: Option<PageAddress>,
    /// Whether the last round fetched the boards.
    is_live: bool,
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
        let known = known.filter(|_| posting != Posting::Keep);
        state.card.take_if(|_| known.is_none());
        state.latest = known.or((posting != Posting::Keep).then_some((run, Delivery::Waiting)));
    }

    /// Brings the next round forward if there is now anything to send.
    pub fn review_outbox(&self, store: &StoreHandle) {
        let has_runs = store.outbox_len().is_ok_and(|length| length > 0)
            || store.untold_hidings(1).is_ok_and(|hidings| !hidings.is_empty());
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
                store.set_server_events(&[]).ok();
                store.set_world_flood(None).ok();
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
        SyncStatus { network, latest: state.latest, card: state.card.clone(), board }
    }

    /// Makes a round if one is due, and says whether it went wrong.
    pub(crate) fn call(
        &self,
        server: &Server,
        store: &StoreHandle,
        memory: &mut Memory,
    ) -> Option<CallError> {
        self.state().begin()?;
        let problems = self.state().problems.clone();
        let (problems, uptime) = (&problems, &|| self.state().now);
        let on_delivery = &mut |run, delivery, card: Option<CardId>| {
            let card = card.and_then(|card| server.link(&card.path()));
            self.state().record_delivery(run, delivery, card);
        };
        let outcome = Round { server, store, memory, uptime, problems, on_delivery }.make();
        let message = self.state().finish(&outcome);
        message.into_iter().for_each(log);
        outcome.error
    }
}

impl SyncState {
    fn call_now(&mut self) {
        self.schedule.iter_mut().for_each(Schedule::call_now);
    }

    fn begin(&mut self) -> Option<()> {
        self.schedule.as_mut().filter(|schedule| schedule.is_due(self.now))?.begin();
        self.has_changed = true;
        Some(())
    }

    fn record_delivery(&mut self, run: RunId, delivery: Delivery, card: Option<PageAddress>) {
        if let Some((_, known)) = self.latest.as_mut().filter(|(latest, _)| *latest == run) {
            (*known, self.card) = (delivery, card);
        }
        self.network.refused += u32::from(delivery == Delivery::Refused);
        self.has_changed = true;
    }

    /// Gives a line for the journal when the error has changed.
    fn finish(&mut self, outcome: &RoundOutcome) -> Option<String> {
        let (schedule, error) = (self.schedule.as_mut()?, &outcome.error);
        schedule.finish(self.now, error.as_ref());
        if outcome.has_reported {
            schedule.keep_reporting(self.now);
        }
        self.is_live = outcome.has_fetched;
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
