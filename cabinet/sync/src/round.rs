//! One visit to the server: send all that is waiting, then fetch the boards and events. The store
//! is held only between calls, never during one.

use std::thread;
use std::time::{Duration, Instant};

use naqbu_records::{Delivery, Millis, Problems};
use naqbu_rules::Name;
use naqbu_store::{OutboxEntry, Store, StoreHandle, UnsentGame};
use naqbu_wire::{CabinetStatus, MAX_BATCH, Receipts, routes};

use crate::error::CallError;
use crate::posting::{self, OnDelivery};
use crate::receipts::ReceiptKeeper;
use crate::report::Reporter;
use crate::server::Server;
use crate::world::WorldBoards;
use crate::{events, hiding};

/// The longest pause that [`sync_once`] sits out when the server asks for one.
const SHORT_PAUSE: Duration = Duration::from_secs(10);

/// What [`sync_once`] did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SyncReport {
    /// Runs that the server acknowledged.
    pub sent: u32,
    /// Runs that it refused, which are set aside.
    pub refused: u32,
    /// Runs still in the outbox.
    pub outbox: u32,
    /// What stopped it from sending everything and fetching the boards.
    pub error: Option<CallError>,
}

/// Sends the outbox and fetches the boards, and waits until that is done or has failed.
pub fn sync_once(server: &Server, store: &Store) -> SyncReport {
    let (store, mut synced) = (&store.handle(), SyncReport::default());
    let (start, memory, problems) = (Instant::now(), &mut Memory::default(), &Problems::default());
    let uptime = &|| Millis(start.elapsed().as_millis() as u64);
    loop {
        let sent_before = synced.sent;
        let on_delivery = &mut |_, delivery, _| match delivery {
            Delivery::Refused => synced.refused += 1,
            _ => synced.sent += 1,
        };
        let outcome = Round { server, store, memory, uptime, problems, on_delivery }.make();
        let asked = outcome.error.as_ref().and_then(CallError::retry_after);
        let has_sent_more = synced.sent > sent_before;
        let Some(pause) = asked.filter(|&pause| pause <= SHORT_PAUSE && has_sent_more) else {
            let outbox = store.outbox_len().unwrap_or(0);
            let unjoined = (outbox > 0 && !server.has_token()).then_some(CallError::NoToken);
            return SyncReport { outbox, error: outcome.error.or(unjoined), ..synced };
        };
        thread::sleep(pause);
    }
}

/// What one round leaves for the next, until the power goes off.
#[derive(Default)]
pub(crate) struct Memory {
    receipts: ReceiptKeeper,
    reporter: Reporter,
    knows_server_time: bool,
}

pub(crate) struct Round<'a> {
    pub server: &'a Server,
    pub store: &'a StoreHandle,
    pub memory: &'a mut Memory,
    pub uptime: &'a dyn Fn() -> Millis,
    pub problems: &'a Problems,
    pub on_delivery: OnDelivery<'a>,
}

/// How a round ended.
#[derive(Default)]
pub(crate) struct RoundOutcome {
    /// The first.
    pub error: Option<CallError>,
    pub has_fetched: bool,
    pub has_reported: bool,
}

type Step<'a> = fn(&mut Round<'a>, &mut RoundOutcome) -> Result<(), CallError>;

impl<'a> Round<'a> {
    /// Hidings go first, so that a run which is put back learns its rank.
    const STEPS: [Step<'a>; 5] =
        [Self::send_hidings, Self::send_runs, Self::send_floods, Self::report, Self::fetch];

    pub fn make(mut self) -> RoundOutcome {
        let mut outcome = RoundOutcome::default();
        // Until the cabinet has joined, its scores wait and it only looks.
        if !self.server.has_token() {
            self.take(&[Self::fetch], &mut outcome);
            return outcome;
        }
        let is_reachable = self.take(&Self::STEPS, &mut outcome);
        if is_reachable && self.memory.receipts.is_check_due() {
            let check: Step = |round, _| round.memory.receipts.check(round.server, round.store);
            self.take(&[&[check][..], &Self::STEPS].concat(), &mut outcome);
        }
        outcome
    }

    /// Says whether it got to the end.
    fn take(&mut self, steps: &[Step<'a>], outcome: &mut RoundOutcome) -> bool {
        steps.iter().all(|step| {
            let Err(error) = step(self, outcome) else { return true };
            let goes_on = error.spares_other_calls();
            outcome.error.get_or_insert(error);
            goes_on
        })
    }

    fn send_hidings(&mut self, _: &mut RoundOutcome) -> Result<(), CallError> {
        loop {
            let hidings = self.store.untold_hidings(MAX_BATCH)?;
            if hidings.is_empty() {
                return Ok(());
            }
            let receipts = hiding::tell(&hidings, self.server)?;
            let receipt = self.memory.receipts.note(receipts, self.store)?;
            self.store.acknowledge_hidings(&hidings, receipt)?;
        }
    }

    fn send_runs(&mut self, _: &mut RoundOutcome) -> Result<(), CallError> {
        let receipts = &mut self.memory.receipts;
        posting::send::<OutboxEntry>(self.server, self.store, receipts, self.on_delivery)
    }

    fn send_floods(&mut self, _: &mut RoundOutcome) -> Result<(), CallError> {
        // After a restart, only the server can say how long ago a game began.
        if !self.memory.knows_server_time && !self.store.flood_outbox(0, 1)?.is_empty() {
            self.status()?;
        }
        self.store.set_uptime((self.uptime)());
        let receipts = &mut self.memory.receipts;
        posting::send::<UnsentGame>(self.server, self.store, receipts, self.on_delivery)
    }

    fn report(&mut self, outcome: &mut RoundOutcome) -> Result<(), CallError> {
        if self.server.wants_reports() {
            let Memory { reporter, receipts, .. } = self.memory;
            reporter.send(((self.uptime)(), self.problems), self.server, self.store, receipts)?;
            outcome.has_reported = true;
        }
        Ok(())
    }

    fn fetch(&mut self, outcome: &mut RoundOutcome) -> Result<(), CallError> {
        let (server, store) = (self.server, self.store);
        let overview = server.overview()?;
        store.write_cache(Some(WorldBoards::of(&overview)?))?;
        outcome.has_fetched = true;
        if !server.has_token() {
            return Ok(store.set_world_flood(Some(&events::top(&server.flood_board()?.entries)))?);
        }
        let status = self.status()?;
        // Only now is it known that the token is good, without which the list would be empty.
        let hidden = overview.hidden_names.iter().filter_map(|name| Name::new(name.as_str()).ok());
        store.set_hidden_by_server(&hidden.collect::<Vec<_>>())?;
        store.set_world_flood(Some(&events::top(&status.flood)))?;
        Ok(store.set_server_events(&events::chosen(&status.events))?)
    }

    /// Asks for the cabinet's status, and takes the server's time and receipt from it.
    fn status(&mut self) -> Result<CabinetStatus, CallError> {
        let status: CabinetStatus = self.server.get(routes::CABINET)?;
        self.store.set_uptime((self.uptime)());
        self.store.set_server_time(status.now.0)?;
        self.memory.knows_server_time = true;
        let receipts = Receipts { before: status.receipt, after: status.receipt };
        self.memory.receipts.note(receipts, self.store)?;
        Ok(status)
    }
}
