//! What the frame, the store's thread and the sync thread share. Its lock is never held over a
//! call to the disk or the network, and the frame only ever tries it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use naqbu_records::{
    Delivery, Freshness, Millis, Network, Posting, Reply, Request, RunId, SyncOrder, SyncQuery,
    SyncStatus,
};
use naqbu_store::{Store, StoreHandle};

use super::round::{Verdict, round};
use super::schedule::Schedule;
use super::world::World;
use super::{Server, Trouble};
use crate::log;

#[derive(Default)]
pub(crate) struct Desk(Mutex<Papers>);

#[derive(Default)]
pub(super) struct Papers {
    pub now: Millis,
    /// None unless there is a server to call.
    pub schedule: Option<Schedule>,
    pub has_news: bool,
    /// The engine has gone.
    pub is_closed: bool,
    /// Its outbox, world and next call are filled in when it is asked for.
    pub network: Network,
    latest: Option<(RunId, Delivery)>,
    is_live: bool,
    /// With nothing to send, no other call would show up a bad token.
    is_token_proven: bool,
}

impl Desk {
    pub(super) fn papers(&self) -> MutexGuard<'_, Papers> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn try_papers(&self) -> Option<MutexGuard<'_, Papers>> {
        self.0.try_lock().ok()
    }

    /// Answers an enquiry itself, passes any other request to the store, and notes what that may
    /// have done to the outbox.
    pub fn serve(&self, store: &mut Store, request: &Request) -> Reply {
        match request {
            Request::Online(sync_query) => {
                return Reply::Online(self.news(*sync_query, &store.handle()));
            }
            // Noted first, since the run may be acknowledged as soon as it is stored.
            Request::End(_, score, posting) => self.papers().expect(score.run, *posting),
            Request::Record(_, run, posting) => self.papers().expect(run.header.id, *posting),
            Request::Service(_) => {}
            // Sealing a house revises its runs.
            Request::Save(update, _) if update.new_seal.is_some() => {}
            _ => return store.serve(request),
        }
        let reply = store.serve(request);
        let has_post = store.handle().outbox_len().is_ok_and(|length| length > 0);
        let mut papers = self.papers();
        papers.has_news = true;
        if let Some(schedule) = papers.schedule.as_mut().filter(|_| has_post) {
            schedule.hasten();
        }
        reply
    }

    fn news(&self, SyncQuery { board, order }: SyncQuery, store: &StoreHandle) -> SyncStatus {
        match order {
            Some(SyncOrder::SyncNow) => self.papers().call_now(),
            // If this fails the boards stay, and the page shows that they have.
            Some(SyncOrder::ForgetWorld) => {
                store.set_hidden_by_server(&[]).ok();
                store.write_note(None::<World>).ok();
            }
            None => {}
        }
        let world = store.read_note::<Option<World>>().ok().flatten().flatten();
        let board = world
            .as_ref()
            .zip(board)
            .and_then(|(world, query)| store.censor(world.page(query)).ok());
        let outbox = store.outbox_len();
        let papers = self.papers();
        let network = Network {
            outbox: outbox.unwrap_or(0),
            world: world.map(|_| if papers.is_live { Freshness::Live } else { Freshness::Cached }),
            next_call: papers.schedule.as_ref().and_then(Schedule::due),
            ..papers.network.clone()
        };
        SyncStatus { network, latest: papers.latest, board }
    }

    /// Makes a round if one is due, and says whether it went wrong.
    pub(super) fn call(&self, server: &Server, store: &StoreHandle) -> Option<Trouble> {
        self.papers().begin()?;
        let mut verdict = round(server, store, &mut |run, end| self.papers().settle(run, end));
        if verdict.trouble.is_none() && server.has_token() && !self.papers().is_token_proven {
            verdict.trouble = server.check().err();
        }
        let remark = self.papers().finish(&verdict);
        remark.into_iter().for_each(log);
        verdict.trouble
    }
}

impl Papers {
    fn expect(&mut self, run: RunId, posting: Posting) {
        let known = self.latest.filter(|(latest, _)| *latest == run);
        self.latest = (posting == Posting::Post).then(|| known.unwrap_or((run, Delivery::Waiting)));
    }

    fn call_now(&mut self) {
        self.is_token_proven = false;
        self.schedule.iter_mut().for_each(Schedule::call_now);
    }

    fn begin(&mut self) -> Option<()> {
        self.schedule.as_mut().filter(|schedule| schedule.is_due(self.now))?.begin();
        self.has_news = true;
        Some(())
    }

    fn settle(&mut self, run: RunId, delivery: Delivery) {
        if let Some((_, known)) = self.latest.as_mut().filter(|(latest, _)| *latest == run) {
            *known = delivery;
        }
        self.network.refused += u32::from(delivery == Delivery::Refused);
        (self.is_token_proven, self.has_news) = (true, true);
    }

    /// Gives a line for the journal when the trouble has changed.
    fn finish(&mut self, Verdict { trouble, has_fetched }: &Verdict) -> Option<String> {
        self.schedule.as_mut()?.finish(self.now, trouble.as_ref());
        (self.is_live, self.is_token_proven) = (*has_fetched, trouble.is_none());
        self.note(trouble.as_ref()).filter(|_| !self.is_closed)
    }

    pub fn note(&mut self, trouble: Option<&Trouble>) -> Option<String> {
        self.has_news = true;
        let before = self.network.trouble().map(|sync_error| sync_error.words.clone());
        let Some(trouble) = trouble else {
            self.network.last_success = Some(self.now);
            self.network.last_error.iter_mut().for_each(|sync_error| sync_error.is_over = true);
            return before.map(|_| "sync works again".to_owned());
        };
        let sync_error = self.network.last_error.insert(trouble.sync_error(self.now));
        (before.as_ref() != Some(&sync_error.words))
            .then(|| format!("sync: {}. {}", sync_error.words, sync_error.remedy))
    }
}
