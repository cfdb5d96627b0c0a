//! Carries requests from the machine to the store, and replies back.

use std::mem;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TryRecvError, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use naqbu_machine::Machine;
use naqbu_records::{Millis, Reply, Request, StoreFault};
use naqbu_store::{STACK_SIZE, Store};

use crate::log;
use crate::sync::Desk;

/// The store's long chores wait until start-up is over.
const FIRST_CHORES: Millis = Millis(2000);
/// How often an idle worker sees to them.
const BETWEEN_ROUNDS: Duration = Duration::from_secs(2);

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

pub(crate) enum Link {
    Worker(Worker),
    Direct(Store),
    Cut,
}

impl Link {
    pub fn new(storage: Storage, desk: &Arc<Desk>, machine: &mut Machine) -> Self {
        match storage {
            Storage::Background(mut store) => {
                // The first frame must already obey the stored settings, reduced motion above all.
                serve_all(&mut store, desk, machine);
                Worker::spawn(store, Arc::clone(desk)).map(Self::Worker).unwrap_or_else(|error| {
                    log(format_args!("nothing will be saved: no thread for the store: {error}"));
                    Self::Cut
                })
            }
            Storage::Immediate(store) => Self::Direct(store),
            Storage::None => Self::Cut,
        }
    }

    pub fn exchange(&mut self, desk: &Desk, machine: &mut Machine, now: Millis) {
        match self {
            Self::Worker(worker) => {
                if worker.exchange(machine, now).is_err() {
                    self.lose_worker(machine);
                }
            }
            Self::Direct(store) => {
                store.set_uptime(now);
                serve_all(store, desk, machine);
                if now >= FIRST_CHORES {
                    store.tend();
                }
            }
            Self::Cut => {
                while machine.take_request().is_some() {
                    machine.reply(Reply::Failed(StoreFault::Unavailable));
                }
            }
        }
    }

    /// Waits for the request in hand, then has the machine save and meets all that it asks.
    pub fn finish(&mut self, desk: &Desk, machine: &mut Machine, now: Millis) {
        *self = match mem::replace(self, Self::Cut) {
            Self::Worker(worker) => worker.stop(machine).map_or(Self::Cut, Self::Direct),
            link => link,
        };
        machine.save_now();
        self.exchange(desk, machine, now);
        if let Self::Direct(store) = self {
            store.finish();
        }
    }

    /// A worker is only ever found gone while it holds a request, which must still be answered.
    fn lose_worker(&mut self, machine: &mut Machine) {
        *self = Self::Cut;
        log("nothing more will be saved: the store's thread has stopped");
        machine.reply(Reply::Failed(StoreFault::Unavailable));
    }
}

fn serve_all(store: &mut Store, desk: &Desk, machine: &mut Machine) {
    while let Some(request) = machine.take_request() {
        machine.reply(desk.serve(store, &request));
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
    outward: SyncSender<Box<Envelope>>,
    homeward: Receiver<Box<Envelope>>,
    thread: JoinHandle<Store>,
}

struct WorkerGone;

impl Worker {
    fn spawn(store: Store, desk: Arc<Desk>) -> std::io::Result<Self> {
        let (outward, requests) = sync_channel(1);
        let (replies, homeward) = sync_channel(1);
        let thread = thread::Builder::new()
            .name("store".into())
            .stack_size(STACK_SIZE)
            .spawn(move || work(store, &desk, &requests, &replies))?;
        Ok(Self { envelope: Some(Box::default()), outward, homeward, thread })
    }

    fn exchange(&mut self, machine: &mut Machine, now: Millis) -> Result<(), WorkerGone> {
        let mut envelope = match self.envelope.take().map_or_else(|| self.homeward.try_recv(), Ok) {
            Ok(envelope) => envelope,
            Err(TryRecvError::Empty) => return Ok(()),
            Err(TryRecvError::Disconnected) => return Err(WorkerGone),
        };
        envelope.deliver_reply(machine);
        (envelope.uptime, envelope.request) = (now, machine.take_request());
        if envelope.request.is_some() {
            return self.outward.try_send(envelope).map_err(|_| WorkerGone);
        }
        self.envelope = Some(envelope);
        Ok(())
    }

    fn stop(self, machine: &mut Machine) -> Option<Store> {
        drop(self.outward);
        if let Ok(mut envelope) = self.homeward.recv() {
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
    desk: &Desk,
    requests: &Receiver<Box<Envelope>>,
    replies: &SyncSender<Box<Envelope>>,
) -> Store {
    loop {
        match requests.recv_timeout(BETWEEN_ROUNDS) {
            Ok(mut envelope) => {
                let uptime = envelope.uptime;
                store.set_uptime(uptime);
                envelope.reply =
                    envelope.request.as_ref().map(|request| desk.serve(&mut store, request));
                // If the engine has gone, the next turn of the loop ends it.
                replies.send(envelope).ok();
                if uptime >= FIRST_CHORES {
                    store.tend_in_background();
                }
            }
            Err(RecvTimeoutError::Timeout) => store.tend_in_background(),
            Err(RecvTimeoutError::Disconnected) => return store,
        }
    }
}
