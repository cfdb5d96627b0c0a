//! The machine's side of sync: it keeps the last news, and asks again when the host says so.

use naqbu_records::{BoardPage, Network, RunId, SyncOrder, SyncQuery, SyncStatus};

use super::clerk::Errand;
use super::{Machine, Screen};
use crate::menus::Menu;
use crate::screens::sign::Abroad;
use crate::service::Trouble;
use crate::ui::qr::Qr;
use crate::ui::text::{Capital, Text};

#[derive(Default)]
pub(crate) struct Online {
    pub news: SyncStatus,
    /// The code for the server's page, worked out once.
    qr: Option<Qr>,
    order: Option<SyncOrder>,
}

impl Online {
    /// What the ending says of the world, if this run is on its way there.
    pub(crate) fn abroad(&self, run: RunId) -> Option<Abroad<'_>> {
        let (_, delivery) = self.news.latest.filter(|(latest, _)| *latest == run)?;
        Some(Abroad {
            delivery,
            is_offline: self.news.network.trouble().is_some(),
            address: self.news.network.server.as_deref()?,
            qr: self.qr.as_ref(),
        })
    }
}

impl Machine {
    /// Tells the machine that the host has news, which it then asks for.
    pub fn announce_news(&mut self) {
        self.clerk.ask(Errand::Online);
    }

    /// The state of the connection, as last heard.
    pub fn network(&self) -> &Network {
        &self.online.news.network
    }

    pub(super) fn order_sync(&mut self, order: SyncOrder) {
        self.online.order = Some(order);
        self.clerk.ask(Errand::Online);
    }

    pub(super) fn hear(&mut self, news: SyncStatus) {
        if news.network.server != self.network().server {
            self.online.qr = news.network.server.as_deref().and_then(Qr::of);
        }
        let notice = news
            .network
            .trouble()
            .filter(|sync_error| sync_error.needs_operator)
            .map(|it| Text::<400>::of(format_args!("{}. {}", Capital(&it.words), it.remedy)));
        self.tell_operator(Trouble::Server, notice.as_deref());
        self.online.news = news;
    }

    /// The cabinet's side of a board has come, so the world's side is due.
    pub(super) fn take_board(&mut self, page: BoardPage) {
        self.board = Some(page);
        if self.network().world.is_some() {
            self.clerk.ask(Errand::Online);
        }
    }

    pub(super) fn sync_query(&mut self) -> SyncQuery {
        let is_showing = matches!(self.screen, Screen::Boards { .. })
            || matches!(self.menus.top(), Some(Menu::KingList { .. }));
        let board = self.board.as_ref().filter(|_| is_showing).map(|page| page.query);
        SyncQuery { board, order: self.online.order.take() }
    }
}
