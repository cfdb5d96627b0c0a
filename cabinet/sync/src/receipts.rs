//! Noticing that the server has lost what it acknowledged, and finding what to send again.
//! [`naqbu_wire::receipts`] describes the exchange.
//!
//! A receipt is stored only with an acknowledgement, which writes anyway. So a report or a check
//! that finds nothing writes nothing, and at worst the next start makes a needless check.

use naqbu_records::RunId;
use naqbu_store::StoreHandle;
use naqbu_text::log;
use naqbu_wire::{self as wire, MAX_BATCH, MAX_LISTED_RUNS, Receipts, RunLabel, RunList, routes};

use crate::error::CallError;
use crate::hiding;
use crate::server::Server;

/// No server gives this, so storing it makes the next start check too.
const CHECK_DUE: u64 = u64::MAX;

#[derive(Default)]
pub(crate) struct ReceiptKeeper {
    /// The last that was given since the start.
    last: Option<u64>,
    /// The run from which the server has yet to be asked what it lacks.
    next_run: Option<RunId>,
    /// How many of the hidings have been repeated, until they all have.
    repeated: Option<usize>,
    /// How often the receipts have differed.
    pub mismatches: u32,
}

impl ReceiptKeeper {
    /// Takes the receipts of an answer, and gives the one to store with its acknowledgements.
    pub fn note(&mut self, receipts: Receipts, store: &StoreHandle) -> Result<u64, CallError> {
        let expected = self.last.map_or_else(|| store.receipt(), Ok)?;
        if receipts.before.0 != expected {
            (self.next_run, self.repeated) = (Some(RunId(0)), Some(0));
            self.mismatches = self.mismatches.wrapping_add(1);
        }
        self.last = Some(receipts.after.0);
        Ok(if self.is_check_due() { CHECK_DUE } else { receipts.after.0 })
    }

    pub fn is_check_due(&self) -> bool {
        self.next_run.is_some() || self.repeated.is_some()
    }

    /// Repeats the hidings, and queues the runs that the server lacks. After a failure it goes on
    /// from where it was, so that a rate limit cannot keep it from ending.
    pub fn check(&mut self, server: &Server, store: &StoreHandle) -> Result<(), CallError> {
        while let Some(repeated) = self.repeated {
            let hidings = store.all_hidings(repeated, MAX_BATCH)?;
            if hidings.is_empty() {
                self.repeated = None;
                break;
            }
            let (receipts, mismatches) = (hiding::tell(&hidings, server)?, self.mismatches);
            self.repeated = Some(repeated + MAX_BATCH);
            self.note(receipts, store)?;
            if self.mismatches != mismatches {
                return Ok(());
            }
        }
        while let Some(first) = self.next_run {
            let (sent, next) = store.sent_runs(first, MAX_LISTED_RUNS)?;
            queue_missing(&sent, server, store)?;
            self.next_run = next;
        }
        Ok(())
    }
}

fn queue_missing(
    sent: &[(RunId, u32)],
    server: &Server,
    store: &StoreHandle,
) -> Result<(), CallError> {
    if sent.is_empty() {
        return Ok(());
    }
    let label = |&(run, revision): &(RunId, u32)| RunLabel {
        run: wire::RunId(run.0),
        revision: wire::Revision(revision),
    };
    let asked = RunList { runs: sent.iter().map(label).collect() };
    let RunList { runs } = server.post(routes::MISSING, &asked)?;
    let lost = Vec::from_iter(runs.iter().map(|label| RunId(label.run.0)));
    if !lost.is_empty() {
        log(format_args!("the server lacks {} runs that it had, so they go again", lost.len()));
    }
    Ok(store.send_again(&lost)?)
}
