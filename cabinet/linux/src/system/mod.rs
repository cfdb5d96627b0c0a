//! The cabinet's own computer. A thread carries out orders and reads how things stand, and the
//! frame only ever takes a copy.

pub mod card;
mod clock;
mod computer;
pub mod programs;
#[cfg(test)]
mod tests;
pub mod wifi;

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, sync_channel};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use naqbu_host::{System, zone_page};
use naqbu_records::{
    Card, Millis, OrderKind, OrderState, SystemClock, SystemOrder, SystemQuery, SystemStatus, Wifi,
    fitted,
};
use naqbu_text::log;

pub use self::computer::Computer;

const MOST_WAITING_ORDERS: usize = 8;
const CARD_PERIOD: Duration = Duration::from_secs(2);
/// Each reading starts several programs, which a Pi 3 notices.
const WIFI_PERIOD: Duration = Duration::from_secs(5);
const WIFI_RETRY_PERIOD: Duration = Duration::from_secs(60);
/// Readings are dropped once nobody has asked for this long, so that none is shown stale.
const WATCH_LAPSE: Duration = Duration::from_secs(10);

/// What the thread last found.
#[derive(Clone, Default)]
struct Readings {
    wifi: Option<Wifi>,
    clock: Option<SystemClock>,
    card: Option<Card>,
    /// How many orders it has finished, and how the last one went.
    finished: Option<(u64, OrderState)>,
}

#[derive(Default)]
struct Shared {
    readings: Mutex<Readings>,
    /// Set by each query of an operator who is looking, and cleared by the thread.
    is_watched: AtomicBool,
    zones: OnceLock<Vec<String>>,
}

/// The frame thread's end.
pub struct LinuxSystem {
    shared: Arc<Shared>,
    orders: SyncSender<SystemOrder>,
    thread: Thread,
    readings: Readings,
    sent: u64,
    /// The latest order, and whether the thread has it.
    latest: Option<(OrderKind, bool)>,
}

impl LinuxSystem {
    pub fn start(computer: Computer) -> io::Result<Self> {
        let readings = Readings { card: computer.card(), ..Readings::default() };
        let shared = Arc::new(Shared { readings: readings.clone().into(), ..Shared::default() });
        let (orders, queue) = sync_channel(MOST_WAITING_ORDERS);
        let theirs = Arc::clone(&shared);
        let builder = thread::Builder::new().name("system".into());
        let thread = builder.spawn(move || work(&computer, &theirs, &queue))?.thread().clone();
        Ok(Self { shared, orders, thread, readings, sent: 0, latest: None })
    }

    fn order_state(&self, was_taken: bool) -> OrderState {
        match &self.readings.finished {
            _ if !was_taken => OrderState::Failed(fitted("The computer is busy. Try again soon.")),
            Some((count, state)) if *count == self.sent => state.clone(),
            _ => OrderState::Working,
        }
    }
}

impl System for LinuxSystem {
    fn answer(&mut self, query: &SystemQuery, _: Millis) -> SystemStatus {
        if let Some(order) = &query.order {
            let was_taken = self.orders.try_send(order.clone()).is_ok();
            self.sent += u64::from(was_taken);
            self.latest = Some((order.kind(), was_taken));
        }
        if query.is_watched || query.order.is_some() || query.zones.is_some() {
            self.shared.is_watched.store(true, Ordering::Relaxed);
            self.thread.unpark();
        }
        if let Ok(readings) = self.shared.readings.try_lock() {
            self.readings.clone_from(&readings);
        }
        let zones = query.zones.as_ref().zip(self.shared.zones.get());
        SystemStatus {
            is_simulated: false,
            version: fitted(env!("CARGO_PKG_VERSION")),
            order: self.latest.map(|(kind, was_taken)| (kind, self.order_state(was_taken))),
            wifi: self.readings.wifi.clone(),
            clock: self.readings.clock.clone(),
            zones: zones.map(|(query, zones)| zone_page(zones, query)),
            card: self.readings.card.clone(),
        }
    }
}

fn work(computer: &Computer, shared: &Shared, orders: &Receiver<SystemOrder>) {
    let publish = |readings: &Readings| {
        shared.readings.lock().unwrap_or_else(PoisonError::into_inner).clone_from(readings);
    };
    let is_within = |then: Option<Instant>, span| then.is_some_and(|then| then.elapsed() < span);
    let mut readings = Readings::default();
    let (mut finished, mut watched_at, mut wifi_read_at) = (0, None, None);
    let mut wifi_retried_at = Instant::now();
    loop {
        let order = match orders.try_recv() {
            Ok(order) => Some(order),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => return,
        };
        if let Some(order) = &order {
            let outcome = computer.carry_out(order);
            outcome.as_ref().err().into_iter().for_each(|why| log(format_args!("system: {why}")));
            finished += 1;
            let failed = |why| OrderState::Failed(fitted(why));
            readings.finished =
                Some((finished, outcome.map_or_else(failed, |()| OrderState::Done)));
            // An outcome is published together with the state that it led to.
            if matches!(order.kind(), OrderKind::Scan | OrderKind::Join | OrderKind::Forget) {
                (readings.wifi, wifi_read_at) = (Some(computer.wifi()), Some(Instant::now()));
            }
        }
        if shared.is_watched.swap(false, Ordering::Relaxed) || order.is_some() {
            watched_at = Some(Instant::now());
        }
        let is_watched = is_within(watched_at, WATCH_LAPSE);
        readings.card = computer.card();
        readings.clock = is_watched.then(|| computer.clock());
        readings.wifi.take_if(|_| !is_watched);
        publish(&readings);
        if is_watched {
            shared.zones.get_or_init(clock::zones);
        }
        if order.is_some() {
            continue;
        }
        if is_watched && (readings.wifi.is_none() || !is_within(wifi_read_at, WIFI_PERIOD)) {
            (readings.wifi, wifi_read_at) = (Some(computer.wifi()), Some(Instant::now()));
            publish(&readings);
        }
        // An operator's order would have to wait for it.
        if !is_watched && wifi_retried_at.elapsed() >= WIFI_RETRY_PERIOD {
            computer.retry_wifi();
            wifi_retried_at = Instant::now();
        }
        thread::park_timeout(CARD_PERIOD);
    }
}
