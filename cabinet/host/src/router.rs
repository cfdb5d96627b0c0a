//! Decides who answers each of the machine's requests: the store, sync or the computer.

use naqbu_machine::Machine;
use naqbu_records::{FloodRequest, Millis, Reply, Request};
use naqbu_store::Store;
use naqbu_sync::SyncHandle;

use crate::system::System;

/// The machine, as the store sees it. What it asks of the computer is answered on the spot.
pub(crate) struct RequestSource<'a> {
    pub machine: &'a mut Machine,
    pub system: &'a mut dyn System,
    pub now: Millis,
}

impl RequestSource<'_> {
    pub fn take_request(&mut self) -> Option<Request> {
        loop {
            let request = self.machine.take_request();
            let Some(Request::System(query)) = &request else { return request };
            self.machine.reply(Reply::System(self.system.answer(query, self.now)));
        }
    }
}

/// [`Store::serve`] or [`Store::serve_without_waiting`].
pub(crate) type Serve = fn(&mut Store, &Request) -> Reply;

pub(crate) fn route(
    request: &Request,
    store: &mut Store,
    serve: Serve,
    sync: &SyncHandle,
) -> Reply {
    match request {
        Request::Online(query) => return Reply::Online(sync.answer(query, &store.handle())),
        Request::End(_, score, posting) => sync.track_run(score.id, *posting),
        Request::Record(_, run, posting) => sync.track_run(run.header.id, *posting),
        Request::Flood(FloodRequest::End(end)) => sync.track_run(end.game.id, end.posting),
        _ => {}
    }
    let reply = serve(store, request);
    if may_change_outbox(request) {
        sync.review_outbox(&store.handle());
    }
    reply
}

fn may_change_outbox(request: &Request) -> bool {
    match request {
        Request::End(..) | Request::Record(..) | Request::Service(_) => true,
        Request::Flood(FloodRequest::End(_)) => true,
        // Sealing a house revises its runs.
        Request::Save(update, _) => update.new_seal.is_some(),
        _ => false,
    }
}
