//! Sends finished runs to the King List server, and fetches the world's boards.
//!
//! Calls are made on a thread of their own, which nothing ever waits for: not a frame, not the
//! store, not a shutdown. Only a script, which has no frames to lose, makes them itself.

mod address;
mod desk;
mod round;
mod schedule;
mod server;
mod trouble;
mod world;

use std::sync::Arc;
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use naqbu_records::{Delivery, Millis};

pub(crate) use self::desk::Desk;
use self::schedule::Schedule;
pub use self::server::{Server, ServerError};
pub use self::trouble::Trouble;
use crate::{Storage, log};
use naqbu_store::Store;
use naqbu_store::{STACK_SIZE, StoreHandle};

/// The real time that a script may lose to one call, and to all its failed rounds together.
const SCRIPT_PATIENCE: Duration = Duration::from_secs(3);
/// The longest pause that [`sync_once`] sits out when the server asks for one.
const SHORT_PAUSE: Duration = Duration::from_secs(10);

/// The engine's end of sync.
pub(crate) struct Syncer {
    pub desk: Arc<Desk>,
    /// Without a store there is no outbox, and nowhere to keep the boards.
    store: Option<StoreHandle>,
    is_script: bool,
    caller: Option<Caller>,
}

enum Caller {
    Thread(Thread),
    Script { server: Box<Server>, store: StoreHandle, time_lost: Duration },
}

impl Syncer {
    pub fn new(storage: &Storage) -> Self {
        let desk = Arc::<Desk>::default();
        desk.papers().has_news = true;
        let is_script = matches!(storage, Storage::Immediate(_));
        Self { desk, store: storage.store().map(Store::handle), is_script, caller: None }
    }

    pub fn join(&mut self, server: Result<Server, ServerError>) {
        let Some(store) = self.store.take() else { return };
        let mut papers = self.desk.papers();
        let server = match server {
            Ok(server) => server,
            Err(error) => return papers.note(Some(&error.into())).into_iter().for_each(log),
        };
        // Without entropy, cabinets only lose their jitter.
        let seed = if self.is_script { 0 } else { getrandom::u64().unwrap_or(0) };
        papers.schedule = Some(Schedule::new(seed));
        papers.network.server = Some(server.page().clone());
        papers.has_news = true;
        if self.is_script {
            let server = Box::new(server.hurried(SCRIPT_PATIENCE));
            self.caller = Some(Caller::Script { server, store, time_lost: Duration::ZERO });
            return;
        }
        let desk = Arc::clone(&self.desk);
        // The store may mend itself on any thread that uses it.
        let builder = thread::Builder::new().name("sync".into()).stack_size(STACK_SIZE);
        match builder.spawn(move || work(&desk, &server, &store)) {
            Ok(handle) => self.caller = Some(Caller::Thread(handle.thread().clone())),
            Err(error) => log(format_args!("nothing will be sent: no thread for sync: {error}")),
        }
    }

    /// Sets a call going if one is due, and says whether there is news for the machine.
    pub fn tick(&mut self, now: Millis) -> bool {
        let Some(mut papers) = self.desk.try_papers() else { return false };
        papers.now = now;
        let is_due = papers.schedule.as_ref().is_some_and(|schedule| schedule.is_due(now));
        match self.caller.as_mut().filter(|_| is_due) {
            Some(Caller::Thread(thread)) => thread.unpark(),
            Some(Caller::Script { server, store, time_lost }) if *time_lost < SCRIPT_PATIENCE => {
                drop(papers);
                let start = Instant::now();
                if self.desk.call(server, store).is_some() {
                    *time_lost += start.elapsed();
                }
                papers = self.desk.papers();
            }
            _ => {}
        }
        std::mem::take(&mut papers.has_news)
    }
}

impl Drop for Syncer {
    /// A call under way is abandoned. Its runs stay in the outbox, and sending them again is safe.
    fn drop(&mut self) {
        self.desk.papers().is_closed = true;
        if let Some(Caller::Thread(thread)) = &self.caller {
            thread.unpark();
        }
    }
}

fn work(desk: &Desk, server: &Server, store: &StoreHandle) {
    while !desk.papers().is_closed {
        desk.call(server, store);
        thread::park();
    }
}

/// What [`sync_once`] did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Synced {
    /// Runs that the server acknowledged.
    pub sent: u32,
    /// Runs that it refused, which are set aside.
    pub refused: u32,
    /// Runs still in the outbox.
    pub outbox: u32,
    /// What stopped it from sending everything and fetching the boards.
    pub trouble: Option<Trouble>,
}

/// Sends the outbox and fetches the boards, and waits until that is done or has failed.
pub fn sync_once(server: &Server, store: &Store) -> Synced {
    let (store, mut synced) = (store.handle(), Synced::default());
    loop {
        let sent_before = synced.sent;
        let verdict = round::round(server, &store, &mut |_, delivery| match delivery {
            Delivery::Refused => synced.refused += 1,
            _ => synced.sent += 1,
        });
        match verdict.trouble.as_ref().and_then(Trouble::retry_after) {
            Some(pause) if pause <= SHORT_PAUSE && synced.sent > sent_before => {
                thread::sleep(pause)
            }
            _ => {
                let outbox = store.outbox_len().unwrap_or(0);
                return Synced { outbox, trouble: verdict.trouble, ..synced };
            }
        }
    }
}
