//! Has each request built by the part that wants it, and takes the reply back there.

use naqbu_records::{
    FloodReply, House, NameVerdict, Network, Ranks, ReplayState, Reply, Request, Run, StoreFault,
    SyncQuery, SyncStatus,
};
use naqbu_rules::{Name, Replay};

use super::Machine;
use crate::action::{Action, Menu, Naming};
use crate::flood::FloodSession;
use crate::operator::Trouble;
use crate::screen::Screen;
use crate::session::Session;
use crate::shared::{BookedBy, FloodPurchase, PendingRequest, Written};

impl Machine {
    /// The next piece of work for the store. There is none until the last has had its reply.
    pub fn take_request(&mut self) -> Option<Request> {
        loop {
            let pending = self.shared.store.take_next()?;
            if let Some(request) = self.request_for(pending) {
                self.shared.store.note_sent(pending, &request);
                return Some(request);
            }
        }
    }

    /// Hands over the store's answer to the last request.
    pub fn reply(&mut self, reply: Reply) {
        use PendingRequest::{
            CheckName, Open, Park, Save, ServiceReading, ServiceTask, UnsavedResult, Wiring,
        };
        let Some((pending, written)) = self.shared.store.take_answered() else { return };
        self.shared.note_write(written, !matches!(reply, Reply::Failed(_)));
        match (reply, pending) {
            (reply, Wiring(_) | ServiceTask | ServiceReading(_)) => {
                let effect = self.operator.reply(pending, reply, &mut self.shared);
                self.apply(effect);
            }
            (Reply::System(status), _) => self.operator.take_system_status(Some(status)),
            (Reply::Failed(_), PendingRequest::System) => self.operator.take_system_status(None),
            (Reply::Failed(fault), _) => self.note_failure(pending, fault),
            (Reply::Summary(summary), _) => {
                self.shared.take_summary(summary, self.has_unsaved_hero())
            }
            (Reply::Board(page), _) => {
                self.shared.board = Some(page);
                // The cabinet's side of a board has come, so the world's side is due.
                if self.network().world.is_some() {
                    self.announce_news();
                }
            }
            (Reply::Online(news), _) => self.take_sync_status(news),
            (Reply::Houses(page), _) => self.shared.houses = Some(page),
            (Reply::Opened(house, run), _) => self.enter_house(house, run),
            (Reply::Denied(denial), Open(_, seal)) => {
                self.player.deny(denial, seal.is_some(), &mut self.shared)
            }
            (Reply::Name(verdict), CheckName(name)) => self.take_verdict(name, verdict),
            (Reply::Flood(reply), _) => self.take_flood_reply(reply, pending),
            (Reply::Ended(ranks), UnsavedResult) => self.settle_oldest_result(ranks),
            (Reply::Ended(ranks), _) => self.note_stored((pending, written), Some(ranks)),
            (Reply::Stored, Park(_) | Save) => self.note_stored((pending, written), None),
            (Reply::Stored | Reply::Denied(_) | Reply::Service(_) | Reply::Name(_), _) => {}
        }
    }

    /// Asks for anything unsaved to be stored now, as before a shutdown.
    pub fn save_now(&mut self) {
        self.operator.retry_wiring(&mut self.shared);
        self.shared.store.retry_writes();
        let has_unsent_takings = self.screen.play().is_some() && !self.shared.credits.is_all_sent();
        if self.has_unsaved_hero() || has_unsent_takings {
            self.shared.store.ask(PendingRequest::Save);
        }
    }

    /// Tells the machine that the host has news, which it then asks for.
    pub fn announce_news(&mut self) {
        self.shared.store.ask(PendingRequest::Online);
    }

    pub(super) fn check_store(&mut self) {
        if !self.shared.store.is_check_due(self.shared.now) {
            return;
        }
        self.operator.retry_wiring(&mut self.shared);
        self.operator.store_guides_end(&mut self.shared);
        let store = &mut self.shared.store;
        if store.is_failing {
            store.retry_writes();
        }
        if store.is_failing || self.screen.session().is_none_or(Session::has_ended) {
            store.ask(PendingRequest::Summary);
            store.ask(PendingRequest::System);
        }
    }

    pub(super) fn take_sync_status(&mut self, news: SyncStatus) {
        // The summary holds the server's events and Flood boards.
        let call = |network: &Network| (network.last_success, network.next_call, network.world);
        if call(&news.network) != call(self.network()) {
            self.shared.store.ask(PendingRequest::Summary);
        }
        self.shared.online.update(news);
        self.operator.set_trouble(Trouble::Server, self.shared.online.notice().as_deref());
    }

    fn has_unsaved_hero(&self) -> bool {
        self.screen.play().is_some_and(|play| play.saving.due().is_some())
    }

    /// Only a session has a house and a run id, so a demo has nothing to send.
    fn request_for(&mut self, pending: PendingRequest) -> Option<Request> {
        let shared = &mut self.shared;
        if let Screen::Session(session) = &mut self.screen
            && let request @ Some(_) = session.request(pending, &self.player, shared)
        {
            return request;
        }
        match pending {
            PendingRequest::Bank => {
                let takings = match self.screen.session() {
                    Some(session) if !session.has_ended() => shared.credits.send_received(),
                    _ => shared.credits.send_all(),
                };
                (!takings.is_empty()).then(|| Request::Bank(shared.at_todays_price(takings)))
            }
            PendingRequest::Online => {
                let is_shown = matches!(&self.screen, Screen::Attract(it) if it.is_on_boards())
                    || matches!(self.player.menus.top(), Some(Menu::KingList { .. }));
                let board = shared.board.as_ref().filter(|_| is_shown).map(|page| page.query);
                let (order, address) =
                    (shared.online.order.take(), shared.online.typed_address.take());
                Some(Request::Online(SyncQuery { board, order, address }))
            }
            PendingRequest::System => Some(Request::System(self.operator.system_query(shared))),
            PendingRequest::Wiring(_)
            | PendingRequest::ServiceTask
            | PendingRequest::ServiceReading(_) => self.operator.request(pending),
            _ => shared.request(pending),
        }
    }

    fn enter_house(&mut self, house: House, run: Option<Run>) {
        let (player, shared) = (&mut self.player, &mut self.shared);
        let Some(house) = player.enter_house(house, shared) else { return };
        match run.filter(|run| !shared.unsaved_results.has(run.header.id)) {
            Some(run) => self.screen = Screen::Session(Session::resume(house, run, player, shared)),
            None => player.show_house(house, shared),
        }
    }

    fn take_verdict(&mut self, name: Name, verdict: NameVerdict) {
        let (player, shared) = (&mut self.player, &mut self.shared);
        if let Screen::Flood(flood) = &mut self.screen {
            return flood.take_verdict(name, verdict, shared);
        }
        let Some(name) = player.checked_name(verdict, self.screen.play(), shared) else { return };
        if let Screen::Session(session) = &mut self.screen {
            session.rename(name, player, shared);
        }
        let effect = (player.draft.naming == Naming::NewHero).then(|| player.start_drafted());
        self.apply(effect);
    }

    fn take_flood_reply(&mut self, reply: FloodReply, pending: PendingRequest) {
        match (reply, pending) {
            (FloodReply::Begun { purse, event }, PendingRequest::BeginFlood(purchase)) => {
                self.shared.summary.purse = purse;
                let event = purchase.event.filter(|_| event.is_some());
                self.begin_flood(FloodPurchase { event, ..purchase }, BookedBy::Store);
            }
            (FloodReply::Ended(ranks), _) => {
                let game = self.shared.settle_flood_write();
                let flood = self.screen.flood_mut().filter(|flood| Some(flood.id()) == game);
                flood.into_iter().for_each(|flood| flood.note_end(Some(ranks.clone())));
            }
            (FloodReply::Abandoned(purse), _) => {
                self.shared.summary.purse = purse;
                self.shared.settle_flood_write();
            }
            (FloodReply::Replay(replay), _) => self.take_replay(replay),
            (FloodReply::Begun { .. }, _) => {}
        }
    }

    /// Whoever asked for it may have left the board since.
    fn take_replay(&mut self, replay: Option<Replay>) {
        match (self.player.menus.top(), replay) {
            (Some(Menu::KingList { .. }), Some(replay)) => self.watch(replay),
            (Some(Menu::KingList { .. }), None) => {
                self.perform(Action::Open(Menu::NoReplay(ReplayState::Missing)))
            }
            _ => {}
        }
    }

    /// The service menu may have opened while the store was taking the credit.
    fn begin_flood(&mut self, purchase: FloodPurchase, booked_by: BookedBy) {
        let (shared, is_continue) = (&mut self.shared, purchase.credit.continues > 0);
        match self.screen.flood_mut() {
            Some(flood) if is_continue => flood.play_on(purchase, booked_by, shared),
            _ if is_continue || self.operator.is_open() => {
                shared.return_credit(purchase, booked_by)
            }
            last => {
                self.player.preferences.post_scores &=
                    !last.as_ref().is_some_and(|it| it.is_withdrawn());
                let name = last.and_then(|last| last.given_name());
                let flood =
                    FloodSession::start(purchase, booked_by, name, &mut self.player, shared);
                self.screen = Screen::Flood(flood);
            }
        }
    }

    fn settle_oldest_result(&mut self, ranks: Ranks) {
        if let Some(run) = self.shared.unsaved_results.oldest().map(|result| result.run.id) {
            self.shared.unsaved_results.settle(run);
            self.screen.session_mut().into_iter().for_each(|it| it.note_late_ending(run, ranks));
        }
        self.shared.store.ask(PendingRequest::UnsavedResult);
    }

    fn note_stored(&mut self, request: (PendingRequest, Written), ranks: Option<Ranks>) {
        let Screen::Session(session) = &mut self.screen else { return };
        let effect = session.note_stored(request, ranks, &mut self.player, &mut self.shared);
        self.apply(effect);
    }

    fn note_failure(&mut self, pending: PendingRequest, fault: StoreFault) {
        if let Screen::Session(session) = &mut self.screen {
            let effect = session.note_failure(pending, &mut self.player, &mut self.shared);
            self.apply(effect);
        }
        match pending {
            PendingRequest::Open(..) | PendingRequest::Houses(_) | PendingRequest::Replay(_) => {
                self.shared.store.ask(PendingRequest::Summary);
                self.player.report_fault(fault, self.screen.play(), &mut self.shared);
            }
            // Play goes on without a store. A name that is not stored is shown to nobody else.
            PendingRequest::CheckName(name) => self.take_verdict(name, NameVerdict::Allowed),
            PendingRequest::BeginFlood(purchase) => {
                self.shared.credits.count(purchase.credit.takings(purchase.payment));
                self.begin_flood(purchase, BookedBy::Machine);
            }
            PendingRequest::FloodWrite => {
                self.screen.flood_mut().into_iter().for_each(|flood| flood.note_end(None))
            }
            PendingRequest::Summary => self.shared.store.is_failing = true,
            _ => {}
        }
    }
}
