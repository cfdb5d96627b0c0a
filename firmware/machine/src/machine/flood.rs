//! Puts a game of the Flood, or a replay of one, on the screen, and takes the store's answers to it.

use core::mem::take;

use naqbu_looks::Transition;
use naqbu_records::{FloodBegin, FloodReply, FloodRequest, ReplayState, Request, RunId};
use naqbu_rules::Replay;

use super::Machine;
use crate::action::{Action, Menu};
use crate::attract::Attract;
use crate::effect::Effect;
use crate::flood::{FloodSession, Viewer};
use crate::screen::Screen;
use crate::shared::{FloodPurchase, PendingRequest};

impl Machine {
    /// The recording of the latest game of the Flood, which may still be going on.
    pub fn last_replay(&self) -> Option<&Replay> {
        self.screen.flood().map(FloodSession::replay).or(self.last_replay.as_ref())
    }

    pub(super) fn request_to_begin(&mut self, purchase: FloodPurchase) -> Request {
        let FloodPurchase { credit, payment, event, .. } = purchase;
        let (event, takings) = (event.map(|(id, _)| id), self.shared.send_takings());
        Request::Flood(FloodRequest::Begin(FloodBegin { credit, payment, event, takings }))
    }

    pub(super) fn take_flood_reply(&mut self, reply: FloodReply, pending: PendingRequest) {
        match (reply, pending) {
            (FloodReply::Begun { purse, event }, PendingRequest::BeginFlood(purchase)) => {
                self.shared.summary.purse = purse;
                let event = purchase.event.filter(|_| event.is_some());
                self.begin_flood(FloodPurchase { event, ..purchase }, false);
            }
            (FloodReply::Ended(ranks), _) => {
                let game = self.settle_flood_write();
                let flood = self.screen.flood_mut().filter(|flood| Some(flood.id()) == game);
                flood.into_iter().for_each(|flood| flood.note_end(Some(ranks.clone())));
            }
            (FloodReply::Abandoned(purse), _) => {
                self.shared.summary.purse = purse;
                self.settle_flood_write();
            }
            (FloodReply::Replay(replay), _) => self.take_replay(replay),
            (FloodReply::Begun { .. }, _) => {}
        }
    }

    /// As in the Descent, play goes on without a store, and its credit is counted when that mends.
    pub(super) fn begin_without_store(&mut self, purchase: FloodPurchase) {
        self.shared.credits.count(purchase.credit.takings(purchase.payment));
        self.begin_flood(purchase, true);
    }

    /// Shows a replay, unless a game is in play.
    pub fn watch(&mut self, replay: Replay) {
        if let Screen::Attract(_) = self.screen {
            let menus = take(&mut self.player.menus);
            self.screen = Screen::Replay(Viewer::new(replay, menus, &mut self.shared));
        }
    }

    pub(super) fn stop_watching(&mut self) {
        let (Screen::Replay(viewer), now) = (&mut self.screen, self.shared.now) else { return };
        self.player.menus = take(&mut viewer.menus);
        self.screen = Screen::Attract(Attract::title(now));
        self.shared.last_input = now;
        self.shared.transition.raise(Transition::TabletOpen, now);
        self.shared.change_screen();
    }

    /// Whoever asked for it may have left the board since.
    fn take_replay(&mut self, replay: Option<Replay>) {
        match (self.player.menus.top(), replay) {
            (Some(Menu::KingList { .. }), Some(replay)) => self.carry_out(Effect::Watch(replay)),
            (Some(Menu::KingList { .. }), None) => {
                self.perform(Action::Open(Menu::NoReplay(ReplayState::Missing)))
            }
            _ => {}
        }
    }

    /// The service menu may have opened while the store was taking the credit.
    fn begin_flood(&mut self, purchase: FloodPurchase, is_unbooked: bool) {
        let (shared, is_continue) = (&mut self.shared, purchase.credit.continues > 0);
        match self.screen.flood_mut() {
            Some(flood) if is_continue => flood.play_on(purchase, is_unbooked, shared),
            _ if is_continue || self.operator.is_open() => {
                shared.return_credit(purchase, is_unbooked)
            }
            last => {
                self.player.preferences.post_scores &=
                    !last.as_ref().is_some_and(|it| it.is_withdrawn());
                let name = last.and_then(|last| last.given_name());
                let flood =
                    FloodSession::start(purchase, is_unbooked, name, &mut self.player, shared);
                self.screen = Screen::Flood(flood);
            }
        }
    }

    fn settle_flood_write(&mut self) -> Option<RunId> {
        self.shared.store.ask(PendingRequest::FloodWrite);
        self.shared.store.ask(PendingRequest::Summary);
        self.shared.flood_writes.settle()
    }
}
