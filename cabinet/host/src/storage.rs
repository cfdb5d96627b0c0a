//! Carries requests from the machine to the store, and replies back.

use std::mem;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TryRecvError, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use naqbu_machine::Machine;
use naqbu_records::{Millis, Reply, Request, StoreFault};
use naqbu_store::{STACK_SIZE, Store};
use naqbu_sync::SyncHandle;
use naqbu_text::log;

use crate::router::{RequestSource, Serve, route};

/// The store's maintenance waits until start-up is over.
const FIRST_MAINTENANCE: Millis = Millis(2000);
/// How often an idle worker runs it.
const MAINTENANCE_INTERVAL: Duration = Duration::from_secs(2);

/// Where the machine's requests go.
pub enum Storage {
    /// To a worker thread, so that no frame waits for the disk.
    Background(Store),
    /// Straight to the store, before the next tick, so that a script always plays the same way.
    Immediate(Store),
    /// Nowhere: the machine is told that storage is unavailable, and plays on.
    None,
}

impl Storage {
    pub(crate) fn store(&self) -> Option<&Store> {
        match self {
            Self::Background(store) | Self::Immediate(store) => Some(store),
            Self::None => None,
        }
    }
}

pub(crate) enum StoreConnection {
    Worker(Worker),
    Direct(Store),
    None,
}

impl StoreConnection {
    pub fn new(storage: Storage, sync: &SyncHandle, source: &mut RequestSource) -> Self {
        match storage {
            Storage::Background(mut store) => {
                // The first frame must already obey the stored settings, reduced motion above all.
                serve_all(&mut store, Store::serve_without_waiting, sync, source);
                Worker::spawn(store, sync.clone()).map(Self::Worker).unwrap_or_else(|error| {
                    log(format_args!("nothing will be saved: no thread for the store: {error}"));
                    Self::None
                })
            }
            Storage::Immediate(store) => Self::Direct(store),
            Storage::None => Self::None,
        }
    }

    pub fn exchange(&mut self, sync: &SyncHandle, source: &mut RequestSource) {
        match self {
            Self::Worker(worker) => {
                if worker.exchange(source).is_err() {
                    self.lose_worker(source.machine);
                }
            }
            Self::Direct(store) => {
                store.set_uptime(source.now);
                serve_all(store, Store::serve, sync, source);
                if source.now >= FIRST_MAINTENANCE {
                    store.maintain();
                }
            }
            Self::None => {
                while source.take_request().is_some() {
                    source.machine.reply(Reply::Failed(StoreFault::Unavailable));
                }
            }
        }
    }

    pub fn is_busy(&self) -> bool {
        matches!(self, Self::Worker(Worker { envelope: None, .. }))
    }

    /// Waits for the current request, then has the machine save and serves all its requests.
    pub fn finish(&mut self, sync: &SyncHandle, source: &mut RequestSource) {
        *self = match mem::replace(self, Self::None) {
            Self::Worker(worker) => worker.stop(source.machine).map_or(Self::None, Self::Direct),
            connection => connection,
        };
        source.machine.save_now();
        // Not by `exchange`, whose maintenance would wait for a stalled USB stick.
        let Self::Direct(store) = self else { return self.exchange(sync, source) };
        store.set_uptime(source.now);
        serve_all(store, Store::serve_without_waiting, sync, source);
        store.finish();
    }

    /// A worker is only ever found gone while it holds a request, which must still be answered.
    fn lose_worker(&mut self, machine: &mut Machine) {
        *self = Self::None;
        log("nothing more will be saved: the store's thread has stopped");
        machine.reply(Reply::Failed(StoreFault::Unavailable));
    }
}

fn serve_all(store: &mut Store, serve: Serve, sync: &SyncHandle, source: &mut RequestSource) {
    while let Some(request) = source.take_request() {
        source.machine.reply(route(&request, store, serve, sync));
    }
}

/// The one buffer that goes to the worker with a request and comes back with the reply.
#[derive(Default)]
struct Envelope {
    uptime: Millis,
    request: Option<Request>,
    reply: Option<Reply>,
}

/// The machine makes one request at a time and keeps the rest, so the channels cannot fill.
pub(crate) struct Worker {
    envelope: Option<Box<Envelope>>,
    to_worker: SyncSender<Box<Envelope>>,
    from_worker: Receiver<Box<Envelope>>,
    thread: JoinHandle<Store>,
}

struct WorkerGone;

impl Worker {
    fn spawn(store: Store, sync: SyncHandle) -> std::io::Result<Self> {
        let (to_worker, requests) = sync_channel(1);
        let (replies, from_worker) = sync_channel(1);
        let thread = thread::Builder::new()
            .name("store".into())
            .stack_size(STACK_SIZE)
            .spawn(move || work(store, &sync, &requests, &replies))?;
        Ok(Self { envelope: Some(Box::default()), to_worker, from_worker, thread })
    }

    fn exchange(&mut self, source: &mut RequestSource) -> Result<(), WorkerGone> {
        let at_hand = self.envelope.take().map_or_else(|| self.from_worker.try_recv(), Ok);
        let mut envelope = match at_hand {
            Ok(envelope) => envelope,
            Err(TryRecvError::Empty) => return Ok(()),
            Err(TryRecvError::Disconnected) => return Err(WorkerGone),
        };
        envelope.deliver_reply(source.machine);
        (envelope.uptime, envelope.request) = (source.now, source.take_request());
        if envelope.request.is_some() {
            return self.to_worker.try_send(envelope).map_err(|_| WorkerGone);
        }
        self.envelope = Some(envelope);
        Ok(())
    }

    fn stop(self, machine: &mut Machine) -> Option<Store> {
        drop(self.to_worker);
        if let Ok(mut envelope) = self.from_worker.recv() {
            envelope.deliver_reply(machine);
        }
        self.thread.join().ok()
    }
}

impl Envelope {
    fn deliver_reply(&mut self, machine: &mut Machine) {
        if let Some(reply) = self.reply.take() {
            machine.reply(reply);
        }
    }
}

fn work(
    mut store: Store,
    sync: &SyncHandle,
    requests: &Receiver<Box<Envelope>>,
    replies: &SyncSender<Box<Envelope>>,
) -> Store {
    loop {
        match requests.recv_timeout(MAINTENANCE_INTERVAL) {
            Ok(mut envelope) => {
                let uptime = envelope.uptime;
                store.set_uptime(uptime);
                envelope.reply = envelope
                    .request
                    .as_ref()
                    .map(|request| route(request, &mut store, Store::serve_without_waiting, sync));
                // If the engine has gone, the next turn of the loop ends it.
                replies.send(envelope).ok();
                if uptime >= FIRST_MAINTENANCE {
                    store.maintain_in_background();
                }
            }
            Err(RecvTimeoutError::Timeout) => store.maintain_in_background(),
            Err(RecvTimeoutError::Disconnected) => return store,
        }
    }
}
