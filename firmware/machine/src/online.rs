//! The machine's side of sync: it keeps the last status, and asks again when the host says so.

use naqbu_records::{Joining, Membership, PageAddress, RunId, SyncOrder, SyncStatus};
use naqbu_ui::qr::Qr;
use naqbu_ui::text::{Capital, Text};

use crate::screens::sign::PostedRun;

#[derive(Default)]
pub(crate) struct Online {
    pub status: SyncStatus,
    /// The code for the latest run's own page, or else for the server's, worked out once.
    qr: Option<Qr>,
    is_qr_a_card: bool,
    /// The same for the page on which a code for joining is approved.
    pub joining_qr: Option<Qr>,
    /// What the operator has asked of sync, until it is passed on.
    pub order: Option<SyncOrder>,
    /// The server that the operator has typed, to go with an order to join.
    pub typed_address: Option<PageAddress>,
}

impl Online {
    /// What the ending says of the world, if this run is on its way there.
    pub(crate) fn posted(&self, run: RunId) -> Option<PostedRun<'_>> {
        let (_, delivery) = self.status.latest.filter(|(latest, _)| *latest == run)?;
        Some(PostedRun {
            delivery,
            is_offline: self.status.network.trouble().is_some()
                || self.status.network.membership == Membership::NotJoined,
            address: self.status.network.server.as_deref()?,
            qr: self.qr.as_ref(),
            is_qr_a_card: self.is_qr_a_card,
        })
    }

    pub(crate) fn update(&mut self, status: SyncStatus) {
        if status.network.server != self.status.network.server || status.card != self.status.card {
            let card = status.card.as_deref().and_then(Qr::of);
            self.is_qr_a_card = card.is_some();
            self.qr = card.or_else(|| status.network.server.as_deref().and_then(Qr::of));
        }
        if status.network.joining != self.status.network.joining {
            self.joining_qr = match &status.network.joining {
                Some(Joining::Waiting { page, .. }) => Qr::of(page),
                _ => None,
            };
        }
        self.status = status;
    }

    /// What the operator must put right, and how.
    pub(crate) fn notice(&self) -> Option<Text<400>> {
        let error = self.status.network.trouble().filter(|error| error.needs_operator)?;
        Some(Text::of(format_args!("{}. {}", Capital(&error.words), error.remedy)))
    }
}
