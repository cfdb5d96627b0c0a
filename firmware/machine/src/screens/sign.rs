//! The sign beside an ending, which points to the server's page and says how the run is faring.

use naqbu_records::Delivery;
use naqbu_render::{Area, Scene};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::qr::Qr;
use naqbu_ui::theme::{BRIGHT, GOLD, PLAQUE, TEXT, WARNING};

/// Room for the longest of the words under the card.
const LEAST_COLUMNS: i16 = 33;

/// A run that goes to the server.
#[derive(Clone, Copy)]
pub(crate) struct PostedRun<'a> {
    pub delivery: Delivery,
    pub is_offline: bool,
    /// The server's page, and its code unless it is too long for one.
    pub address: &'a str,
    pub qr: Option<&'a Qr>,
    /// The code is for this run's own page instead.
    pub is_qr_a_card: bool,
}

impl PostedRun<'_> {
    pub(crate) fn draw(self, scene: &mut Scene, area: Area) {
        let room = Area { rows: area.rows - 1, ..area };
        let card = match self.qr {
            Some(qr) => qr.draw(scene, room),
            None => self.write_address(scene, room),
        };
        let (ink, words) = match self.delivery {
            Delivery::Waiting if self.is_offline => (WARNING, "Offline: it will be sent later"),
            Delivery::Waiting => (TEXT, "Sending your run to the world"),
            Delivery::Refused => (WARNING, "The server refused this run"),
            _ if self.is_qr_a_card => (GOLD, "Scan for your run's own page"),
            _ if self.qr.is_some() => (GOLD, "Scan for the world's King List"),
            _ => (GOLD, "Your run has reached the world"),
        };
        let columns = card.columns.max(LEAST_COLUMNS);
        let band = Area::new(card.column - (columns - card.columns) / 2, card.bottom(), columns, 1);
        Pen::on(scene, band, PLAQUE).centre(0, bold(ink), words);
    }

    fn write_address(self, scene: &mut Scene, room: Area) -> Area {
        let card = Area::new(room.column + 1, room.bottom() - 11, room.columns - 2, 10);
        let mut pen = Pen::on(scene, card, PLAQUE);
        pen.frame(GOLD);
        pen.centre(0, bold(GOLD), " The world's King List ");
        pen.part(1, 2, card.columns - 2, 6).prose(0, BRIGHT, self.address);
        card
    }
}
