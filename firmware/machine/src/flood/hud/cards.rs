//! Between two floors: the tally of the last, and three boons to choose from.

use naqbu_records::Millis;
use naqbu_render::Rgb888;
use naqbu_render::colour::{dim, hex, mix};
use naqbu_rules::{Boon, BoonSlot, CHOICE_TICKS, Meter, Points, TICKS_PER_SECOND, Tally};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::target::Target;
use naqbu_ui::text::{Figure, Line, wrap};
use naqbu_ui::theme;

use super::{HudContext, LargeText};
use crate::hud::bars::{fill, track};

/// The parts of the tally come up this far apart.
const TALLY_STEP: Millis = Millis(220);
const CARD_COLOURS: [Rgb888; 3] = [hex(0xff8a5c), hex(0xffcc4d), hex(0x6cd0ff)];
/// With fewer columns, the cards lie one above another.
const SIDE_BY_SIDE: i16 = 72;

pub(super) fn draw(context: HudContext, selected: Option<BoonSlot>, pen: &mut Pen) {
    let (Some(offers), Some(tally)) = (context.flood.offers(), context.flood.tally()) else {
        return;
    };
    pen.target(Target::Cover);
    let (columns, rows, is_wide) = (pen.columns(), pen.rows(), pen.columns() >= SIDE_BY_SIDE);
    let (top, tally_rows) = match (is_wide, rows) {
        (true, _) => (2, 4),
        (false, 26..) => (1, 4),
        (false, _) => (0, 3),
    };
    draw_tally(context, tally, &mut pen.part(0, top, columns, tally_rows));
    let first = top + tally_rows + i16::from(is_wide);
    let room = rows - first - 2;
    for (slot, place) in BoonSlot::ALL.into_iter().zip(0..) {
        let mut card = match is_wide {
            true => pen.part(1 + place * (columns / 3), first, columns / 3, room - 1),
            false => pen.part(0, first + place * (room / 3), columns, room / 3),
        };
        card.target(Target::Card(place as u8));
        let (boon, is_selected) = (offers[slot.index()], selected == Some(slot));
        draw_card(boon, CARD_COLOURS[slot.index()], is_selected, card, context.large_text);
    }
    let ticks = context.flood.choice_ticks_left();
    let seconds = ticks.div_ceil(TICKS_PER_SECOND);
    let now = if context.hud.settings.reduced_motion { seconds * TICKS_PER_SECOND } else { ticks };
    let (mut bar, empty) = (pen.part(1, rows - 2, columns - 2, 2), track(theme::FOCUS));
    for y in 0..2 {
        fill(
            &mut bar.row(0, y).papered(empty),
            Meter { now, max: CHOICE_TICKS },
            theme::FOCUS,
            empty,
        );
    }
    let words = Line::of(format_args!("CHOOSE A BOON · {seconds}"));
    context.large_text.write(&mut bar, theme::BRIGHT, &words);
}

/// A bonus that was missed is shown too, as something to try for.
fn draw_tally(HudContext { world, hud, large_text, .. }: HudContext, tally: Tally, pen: &mut Pen) {
    let time = Line::of(format_args!("{} s LEFT", tally.seconds_left));
    let parts = [(&*time, Some(tally.time)), ("UNHURT", tally.unhurt), ("CLEARED", tally.cleared)];
    let is_at_once = hud.settings.reduced_motion || !hud.layout.is_close();
    let shown = if is_at_once {
        3
    } else {
        1 + (hud.now - world.moments.flood.floor_done).0 / TALLY_STEP.0
    };
    let (each, rows) = (pen.columns() / 3, pen.rows());
    for (place, (label, points)) in (0..).zip(parts).take(shown as usize) {
        let (inks, figure) = match points {
            Some(Points(points)) => {
                ([theme::TEXT, theme::GOOD], Line::of(format_args!("+{}", Figure(points.into()))))
            }
            None => ([theme::QUIET, theme::FAINT], Line::of("–")),
        };
        let label_rows = if each >= 20 { rows - 2 } else { 1 };
        large_text.write(&mut pen.part(place * each, 0, each, label_rows), inks[0], label);
        large_text.write(&mut pen.part(place * each, label_rows, each, 2), inks[1], &figure);
    }
}

fn draw_card(boon: Boon, colour: Rgb888, is_selected: bool, pen: Pen, large_text: LargeText) {
    let (row, (columns, rows)) = (boon.row(), (pen.columns(), pen.rows()));
    let (paper, colour, ink) = match is_selected {
        true => (mix(theme::PLAQUE, colour, 56), colour, theme::BRIGHT),
        false => (theme::PLAQUE, dim(colour, 215), theme::TEXT),
    };
    let mut pen = pen.papered(paper);
    pen.frame(if is_selected { theme::BRIGHT } else { theme::FOCUS });
    let glyph = Line::of(row.glyph);
    if columns > 3 * rows {
        let (inner, left) = (rows - 2, rows + 3);
        if is_selected {
            pen.put(0, rows / 2, '►', bold(theme::BRIGHT));
        }
        large_text.write(&mut pen.part(2, 1, rows, inner), colour, &glyph);
        large_text.write(
            &mut pen.part(left, 1, columns - left - 1, (inner - 1).min(2)),
            colour,
            row.name,
        );
        return pen.part(left, rows - 2, columns - left - 1, 1).centre(0, bold(ink), row.words);
    }
    if is_selected {
        for y in [0, rows - 1] {
            pen.rule(y, '█', colour);
        }
    }
    large_text.write(&mut pen.part(1, 1, columns - 2, 5), colour, &glyph);
    large_text.write(&mut pen.part(1, 6, columns - 2, 2), colour, row.name);
    for (y, line) in (9..rows - 2).step_by(2).zip(wrap(row.words, (columns - 2) / 2)) {
        large_text.write(&mut pen.part(1, y, columns - 2, 2), ink, line);
    }
}
