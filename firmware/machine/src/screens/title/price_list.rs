//! The prices on the title: a ticket for each offer, along the shore.

use naqbu_records::{Policy, Tier};
use naqbu_render::{Area, Scene};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::text::{Line, width};
use naqbu_ui::theme;

use crate::screens::backdrop::{SHORE, lowering};
use crate::words::prices;

const ROWS: i16 = 3;
const LEAST_COLUMNS: i16 = 11;
const GAP: i16 = 2;

pub(crate) fn draw(scene: &mut Scene, policy: Policy) {
    let (grid, offers) = (scene.size(), || policy.prices().offers());
    let cost = |offer: Tier| prices::cost(policy, offer.coins.get());
    let count = offers().count() as i16;
    let longest = offers().map(|offer| width(&cost(offer))).max().unwrap_or(0);
    let ticket_columns = |times: i16| (times * longest + 2).max(LEAST_COLUMNS);
    let fits = |across: i16, times| across * (ticket_columns(times) + GAP) - GAP <= grid.columns();
    // Only an upright screen has room for a second row.
    let half = if lowering(grid) > 0 { count.min(2) } else { count };
    let choices = [(count, 2), (half, 2), (count, 1)];
    let (across, times) =
        choices.into_iter().find(|&(across, times)| fits(across, times)).unwrap_or((half, 1));
    let (columns, lines) = (ticket_columns(times), (count + across - 1) / across.max(1));
    let top = SHORE + lowering(grid) + 1 - lines * (ROWS + 1);
    for (index, offer) in (0..).zip(offers()) {
        let (line, place) = (index / across, index % across);
        let in_line = across.min(count - line * across);
        let left = (grid.columns() + GAP - in_line * (columns + GAP)) / 2 + place * (columns + GAP);
        let area = Area::new(left, top + line * (ROWS + 1), columns, ROWS);
        let mut pen = Pen::on(scene, area, theme::PLAQUE);
        let band = if offer.credits.get() > 1 { theme::GOOD } else { theme::GOLD };
        let plural = if offer.credits.get() > 1 { "S" } else { "" };
        let games = Line::of(format_args!("{} GAME{plural}", offer.credits));
        pen.row(0, 0).papered(band).centre(0, bold(theme::NIGHT), games);
        match times {
            1 => pen.centre(1, bold(theme::BRIGHT), cost(offer)),
            _ => pen.large(1, theme::BRIGHT, &cost(offer)),
        }
    }
}
