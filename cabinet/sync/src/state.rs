//! What the frame, the store's thread and the sync thread share. Its lock is never held over a
//! call to the disk or the network, and the frame only ever tries it.

use std::fmt::Display;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use naqbu_records::{
    Delivery, Freshness, Joining, Membership, Millis, Network, PageAddress, Posting, Problems,
    RunId, SyncOrder, SyncQuery, SyncStatus,
};
use naqbu_store::{ServerToken, StoreHandle, Unavailable};
use naqbu_text::log;
use naqbu_wire::CardId;

use crate::error::{CallError, fitted_ascii};
use crate::round::{Memory, Round, RoundOutcome};
use crate::schedule::Schedule;
use crate::server::Server;
use crate::world::{self, WorldBoards};

/// The state of sync, for any thread.
#[derive(Clone, Default)]
pub struct SyncHandle(Arc<Mutex<SyncState>>);

/// The next call towards joining.
pub(crate) enum JoinStep {
    /// For a code, at the address that was typed, if one was.
    Ask(Option<String>),
    /// At this time, whether it has been approved.
    Poll(Millis),
}

impl JoinStep {
    fn is_due(&self, now: Millis) -> bool {
        !matches!(*self, Self::Poll(due) if now < due)
    }
}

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
    /// Leaving or a restore may have changed the stored token.
    pub may_have_new_token: bool,
    /// The operator has left its server, which has yet to be told. It has its order's number.
    pub token_to_revoke: Option<(u32, ServerToken)>,
    join_step: Option<JoinStep>,
    /// Counts the operator's orders about joining, so that the answer to an old one is dropped.
    join_number: u32,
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
        (state.has_changed, state.may_have_new_token) = (true, true);
        if let Some(schedule) = state.schedule.as_mut().filter(|_| has_runs) {
            schedule.bring_forward();
        }
    }

    /// Carries out the query's order, if it has one, and says how sync stands.
    pub fn answer(&self, query: &SyncQuery, store: &StoreHandle) -> SyncStatus {
        match query.order {
            Some(SyncOrder::SyncNow) => self.state().call_now(),
            Some(SyncOrder::ForgetWorld) => world::forget(store),
            Some(SyncOrder::Join) => {
                self.state().restart_joining(Some(JoinStep::Ask(
                    query.address.as_deref().map(str::to_owned),
                )));
            }
            Some(SyncOrder::CancelJoin) => self.state().restart_joining(None),
            Some(SyncOrder::Leave) => _ = self.leave(store),
            Some(SyncOrder::LeaveAndRevoke) => self.leave_and_revoke(store),
            None => {}
        }
        let world = store.read_cache::<Option<WorldBoards>>().ok().flatten().flatten();
        let page = world.as_ref().zip(query.board).map(|(world, query)| world.page(query));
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

    /// If the token cannot be dropped, the page shows that the cabinet is still joined.
    fn leave(&self, store: &StoreHandle) -> Result<(), Unavailable> {
        self.state().restart_joining(None);
        store.set_membership(None)?;
        self.state().may_have_new_token = true;
        Ok(())
    }

    /// How it goes is reported as joining is: asking, and then a failure or nothing.
    fn leave_and_revoke(&self, store: &StoreHandle) {
        let token = store.own_membership().and_then(|token| self.leave(store).map(|()| token));
        let mut state = self.state();
        state.network.joining = Some(match token {
            Ok(Some(token)) => {
                state.token_to_revoke = Some((state.join_number, token));
                state.may_have_new_token = true;
                Joining::Asking
            }
            Ok(None) => not_revoked("it came with a backup, and another cabinet may use it"),
            Err(error) => not_revoked(CallError::from(error)),
        });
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
    pub fn is_round_due(&self) -> bool {
        self.schedule.as_ref().is_some_and(|schedule| schedule.is_due(self.now))
    }

    pub fn is_membership_due(&self) -> bool {
        self.may_have_new_token || self.join_step.as_ref().is_some_and(|it| it.is_due(self.now))
    }

    /// Forgets how things stood with any earlier server.
    pub fn begin_with(&mut self, server: Option<PageAddress>, membership: Membership) {
        let joining = self.network.joining.take();
        self.network = Network { server, membership, joining, ..Network::default() };
        (self.latest, self.card, self.is_live, self.has_changed) = (None, None, false, true);
    }

    fn restart_joining(&mut self, step: Option<JoinStep>) {
        self.network.joining = step.as_ref().map(|_| Joining::Asking);
        (self.join_step, self.join_number) = (step, self.join_number.wrapping_add(1));
    }

    pub fn take_join_step(&mut self) -> Option<(u32, JoinStep)> {
        Some((self.join_number, self.join_step.take_if(|step| step.is_due(self.now))?))
    }

    pub fn is_current(&self, join_number: u32) -> bool {
        join_number == self.join_number
    }

    pub fn record_joining(&mut self, number: u32, joining: Joining, next_poll: Option<Millis>) {
        if self.is_current(number) {
            self.has_changed |= self.network.joining.as_ref() != Some(&joining);
            (self.network.joining, self.join_step) = (Some(joining), next_poll.map(JoinStep::Poll));
        }
    }

    pub fn record_revoking(&mut self, number: u32, error: Option<CallError>) {
        if self.is_current(number) {
            (self.network.joining, self.has_changed) = (error.map(not_revoked), true);
        }
    }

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

fn not_revoked(cause: impl Display) -> Joining {
    let remedy = "Whoever runs the server can stop it with `cabinet revoke`.";
    Joining::Failed(fitted_ascii(format_args!("The old token may still work: {cause}. {remedy}")))
}
