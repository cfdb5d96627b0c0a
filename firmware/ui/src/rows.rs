//! Sets a page's rows. One that is too long for its line takes more of them.

use naqbu_looks::name_shimmer;
use naqbu_rules::Direction;

use crate::input::KeyLayout;
use crate::page::{Page, PageAction, Row, Tint, UPGRADE};
use crate::pen::{Ink, Pen, bold};
use crate::target::Target;
use crate::text::{Line, width, wrap};
use crate::theme;
use crate::viewing::Viewing;

/// Kept at each side of a list: for the cursor, and for the marks of more rows.
pub(crate) const GUTTER: i16 = 2;

/// Before the label: the roguelike key and the badge.
fn indent(row: &Row<impl PageAction>, keys: KeyLayout) -> i16 {
    2 * (i16::from(keys == KeyLayout::Roguelike) + i16::from(row.badge.is_some()))
}

/// After the label: the tag, and the value with its arrows.
fn suffix_width(row: &Row<impl PageAction>) -> i16 {
    let spaced = |text: &str| if text.is_empty() { 0 } else { width(text) + 2 };
    let arrows = if row.is_adjustable() { 4 } else { 0 };
    spaced(row.tag) + i16::from(!row.tag.is_empty()) + spaced(&row.value) + arrows
}

/// The columns that a row wants on one line.
pub(crate) fn natural_width(row: &Row<impl PageAction>, keys: KeyLayout) -> i16 {
    indent(row, keys) + width(&row.label) + suffix_width(row)
}

/// Whether its tag and its value cannot share a line, so that the value goes under the tag.
fn is_crowded(row: &Row<impl PageAction>, room: i16) -> bool {
    !row.tag.is_empty() && suffix_width(row) - 2 > room
}

/// The lines that a row takes in so many columns.
pub(crate) fn height(row: &Row<impl PageAction>, columns: i16, keys: KeyLayout) -> i16 {
    let room = columns - indent(row, keys);
    let (lines, last) =
        wrap(&row.label, room).fold((0, 0), |(lines, _), line| (lines + 1, width(line)));
    if is_crowded(row, room) {
        return lines + i16::from(last + width(row.tag) + 3 > room) + 1;
    }
    // A value needs only one space before it.
    lines.max(1) + i16::from(last + suffix_width(row) - i16::from(!row.value.is_empty()) > room)
}

/// The lines that all of them take.
pub(crate) fn total_height(page: &Page<impl PageAction>, columns: i16, keys: KeyLayout) -> i16 {
    page.rows.iter().map(|row| height(row, columns, keys)).sum()
}

/// The pen includes the gutters. `gap` is the blank lines after each row.
pub(crate) fn draw(page: &Page<impl PageAction>, pen: &mut Pen, gap: i16, viewing: Viewing) {
    let (columns, room) = (pen.columns() - 2 * GUTTER, pen.rows().max(1));
    let tall = |row: &Row<_>| height(row, columns, viewing.keys);
    // How many rows, counted back from `end`, fit in so many lines.
    let fitting = |end: usize, lines: i16| {
        let sums = page.rows[..end.min(page.rows.len())].iter().rev().scan(0, |sum, row| {
            *sum += tall(row);
            Some(*sum)
        });
        sums.take_while(|&sum| sum <= lines).count()
    };
    let (count, focus) = (page.rows.len(), page.cursor.row);
    let first = focus.saturating_sub(fitting(focus, room / 2)).min(count - fitting(count, room));
    let (mut y, mut drawn_to) = (0, first);
    for (index, row) in page.rows.iter().enumerate().skip(first) {
        if y + tall(row) > room && y > 0 {
            break;
        }
        pen.part(0, y, pen.columns(), (tall(row) + gap).min(room - y))
            .target(Target::Row(index as u8));
        draw_with_cursor(row, pen.part(0, y, pen.columns(), tall(row)), index == focus, viewing);
        (y, drawn_to) = (y + tall(row) + gap, index + 1);
    }
    draw_more_marks(pen, first > 0, drawn_to < count);
}

/// The pen includes the gutters.
pub(crate) fn draw_with_cursor(
    row: &Row<impl PageAction>,
    mut pen: Pen,
    focused: bool,
    viewing: Viewing,
) {
    if focused {
        pen = pen.papered(theme::FOCUS);
        pen.put(0, 0, '►', theme::GOLD);
    }
    let (columns, rows) = (pen.columns() - 2 * GUTTER, pen.rows());
    draw_row(row, &mut pen.part(GUTTER, 0, columns, rows), focused, viewing);
}

/// Says, in the right gutter, that there is more above or below.
pub(crate) fn draw_more_marks(pen: &mut Pen, above: bool, below: bool) {
    let marks = [(above, 0, '▲', Direction::North), (below, pen.rows() - 1, '▼', Direction::South)];
    for (_, y, mark, way) in marks.into_iter().filter(|(more, ..)| *more) {
        let mut corner = pen.part(pen.columns() - GUTTER, y, GUTTER, 1);
        corner.put(GUTTER - 1, 0, mark, theme::GOLD);
        corner.target(Target::Arrow(way));
    }
}

fn draw_row(row: &Row<impl PageAction>, pen: &mut Pen, focused: bool, viewing: Viewing) {
    let (last, left) = (pen.rows() - 1, indent(row, viewing.keys));
    if viewing.keys == KeyLayout::Roguelike {
        pen.put(0, 0, row.key.unwrap_or(' '), theme::MAGIC);
    }
    if let Some((glyph, colour)) = row.badge {
        pen.put(left - 2, 0, glyph, bold(colour));
    }
    let tag_line = last - i16::from(is_crowded(row, pen.columns() - left));
    let (mut x, mut letters) = (left, 0);
    for (y, line) in (0..).zip(wrap(&row.label, pen.columns() - left)) {
        let end = pen.letters(left, y, line, |index| {
            let colour = match row.tint {
                Tint::Plain(colour) => colour,
                Tint::Tier(tier) => {
                    name_shimmer(tier, (letters + index) as usize, viewing.age, viewing.style)
                }
            };
            if focused { bold(colour) } else { Ink::from(colour) }
        });
        (x, letters) = (if y == tag_line { end + 1 } else { left }, letters + width(line) + 1);
    }
    let value = match (row.is_adjustable(), focused) {
        (true, true) => Line::of(format_args!("◄ {} ►", row.value)),
        (true, false) => Line::of(format_args!("{}  ", row.value)),
        (false, _) => Line::of(&row.value),
    };
    let ink = if focused && row.is_adjustable() { bold(theme::GOLD) } else { theme::GOLD.into() };
    let mut rest = pen.right(last, ink, &value);
    if tag_line < last {
        rest = pen.row(0, tag_line);
    }
    if !row.tag.is_empty() {
        rest.chip(x, 0, if row.tag == UPGRADE { theme::GOOD } else { theme::QUIET }, row.tag);
    }
    if focused && row.is_adjustable() {
        pen.part(pen.columns() - width(&value) - 1, last, 3, 1)
            .target(Target::Arrow(Direction::West));
    }
}
