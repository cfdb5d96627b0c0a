//! The screen of the closed hours.

use naqbu_records::{Millis, Purse};
use naqbu_render::{Area, Scene};
use naqbu_ui::pen::Pen;
use naqbu_ui::text::Line;
use naqbu_ui::theme;

use super::backdrop::{Sky, lowering};
use crate::hud::credits::CreditStatus;

const WRITING: (i16, i16) = (38, 7);
/// The words move a little this often, since they stay up all night.
const STEP: Millis = Millis(60_000);

/// What has been paid for and must wait, if anything.
pub(crate) fn kept_credits(credits: CreditStatus) -> Option<Line> {
    let Purse { credits: whole, coins, .. } = credits.purse;
    (whole > 0 || coins > 0)
        .then(|| Line::of(format_args!("Kept for later: {}", credits.balance())))
}

/// With no `time` it is still.
pub(crate) fn draw(scene: &mut Scene, time: Option<Millis>, credits: CreditStatus) {
    let (grid, time, (columns, rows)) = (scene.size(), time.unwrap_or_default(), WRITING);
    let step = (time.0 / STEP.0 % 15) as i16;
    let left = (grid.columns() - columns) / 2 + (step + 2) % 5 - 2;
    let writing = Area::new(left, 3 + lowering(grid) / 2 + step % 3, columns, rows);
    Sky::ASLEEP.paint(scene, time, writing);
    let mut pen = Pen::over(scene, writing);
    pen.headline(0, theme::MAGIC, "CLOSED");
    pen.centre(3, theme::TEXT, credits.opening());
    kept_credits(credits).iter().for_each(|kept| _ = pen.centred_prose(5, theme::GOLD, kept));
}
