//! Tells systemd that the game is ready, alive, and what it is showing.

mod snapshot;
mod status_socket;

use std::path::Path;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use naqbu_records::Millis;
use naqbu_text::log;
use sd_notify::NotifyState;

pub use snapshot::{MissingDevices, StatusReport, StatusSnapshot, disk_problem};
pub use status_socket::ask;

const BEAT_PERIOD: Millis = Millis(250);

/// Pings per watchdog period, so that a few can be late.
const PINGS_PER_PERIOD: u32 = 4;

/// Tells systemd's watchdog that the game loop is running. Notifying allocates and can block, so a
/// thread does it, but only when the loop has finished a frame: a frozen game is not reported
/// alive.
pub struct Heartbeat {
    beats: SyncSender<StatusSnapshot>,
    next: Millis,
}

impl Heartbeat {
    pub fn new() -> (Self, Receiver<StatusSnapshot>) {
        let (beats, receiver) = sync_channel(1);
        (Self { beats, next: Millis(0) }, receiver)
    }

    /// Outside systemd the notices go nowhere. `troubles` are what went wrong at start-up.
    pub fn to_systemd(state_dir: &Path, troubles: Vec<String>) -> Result<Self> {
        let (heartbeat, beats) = Self::new();
        let latest = Arc::new(LatestReport::default());
        let shared = Arc::clone(&latest);
        if let Err(error) = status_socket::open(state_dir, move || shared.if_fresh()) {
            log(format_args!("`status` will not see this game: {error}"));
        }
        let relay = move || relay(beats, &troubles, &latest);
        thread::Builder::new().name("supervisor".into()).spawn(relay)?;
        Ok(heartbeat)
    }

    pub fn beat(&mut self, now: Millis, snapshot: impl FnOnce() -> StatusSnapshot) {
        if now >= self.next && self.beats.try_send(snapshot()).is_ok() {
            self.next = now + BEAT_PERIOD;
        }
    }
}

/// The last report, and when it was made.
#[derive(Default)]
struct LatestReport(Mutex<Option<(StatusReport, Instant)>>);

impl LatestReport {
    fn set(&self, report: StatusReport) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some((report, Instant::now()));
    }

    fn if_fresh(&self) -> Vec<u8> {
        let latest = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let fresh = latest.as_ref().filter(|(_, made)| made.elapsed() < status_socket::TIMEOUT);
        fresh.and_then(|(report, _)| serde_json::to_vec(report).ok()).unwrap_or_default()
    }
}

fn relay(beats: Receiver<StatusSnapshot>, troubles: &[String], latest: &LatestReport) {
    let ping_period =
        sd_notify::watchdog_enabled().map_or(Duration::MAX, |period| period / PINGS_PER_PERIOD);
    let mut told: Option<(String, Instant)> = None;
    let mut complained = false;
    for snapshot in beats {
        let report = snapshot.report(troubles);
        let line = report.summary.clone();
        latest.set(report);
        if told.as_ref().is_some_and(|(last, at)| *last == line && at.elapsed() < ping_period) {
            continue;
        }
        let first = if told.is_none() { NotifyState::Ready } else { NotifyState::Watchdog };
        match sd_notify::notify(&[first, NotifyState::Status(&line)]) {
            Ok(()) => told = Some((line, Instant::now())),
            Err(error) if !complained => {
                log(format_args!("cannot notify systemd: {error}"));
                complained = true;
            }
            Err(_) => {}
        }
    }
}
