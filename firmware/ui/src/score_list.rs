//! A list of names over whatever backdrop is there, each row appearing after the one above.

use naqbu_records::Millis;
use naqbu_render::colour::{hex, mix};
use naqbu_render::{Area, Rgb888, Scene};

use crate::page::{Page, PageAction, Row, Tint};
use crate::pen::{Pen, bold};
use crate::scramble::settling;
use crate::screen_layout::{is_narrow, legend_top};
use crate::tabs::{draw_tabs, span};
use crate::target::Target;
use crate::theme;
use crate::viewing::Viewing;

/// The width of each of two lists that stand side by side.
pub const HALF: usize = 36;
/// The tag of the player's own row.
pub const YOURS: &str = "yours";

const VACANT: Rgb888 = hex(0x6274c0);
const MARGIN: i16 = 3;
const FIRST_ROW: i16 = 8;
const ROLL_IN_ROW: Millis = Millis(140);
const ROLL_IN_LETTER: Millis = Millis(9);

/// Gold, silver and bronze for the first three places, counted from 1.
pub fn place_colour(place: usize) -> Rgb888 {
    let metals = [theme::GOLD, hex(0xdfe6f0), hex(0xe89a5c)];
    metals.get(place - 1).copied().unwrap_or(theme::TEXT)
}

/// A place that nobody holds, in a list as wide as the screen.
pub fn vacant_wide<A: PageAction>(place: usize) -> Row<A> {
    let (name, amount) = ("· · · · · · · · · · ·", "· · · · ·");
    Row::new(format_args!("{place:>2}  {name:<58}{amount:>10}")).tinted(VACANT)
}

/// The same, in one of [`HALF`] the width.
pub fn vacant_narrow<A: PageAction>(place: usize) -> Row<A> {
    let (name, amount) = ("· · · · · · ·", "· · ·");
    Row::new(format_args!("{place:>2}  {name:<0$}{amount}", HALF - 9)).tinted(VACANT)
}

/// A page with two headings has two lists, of half its rows each. A row's value goes under it.
pub(crate) fn draw(page: &Page<impl PageAction>, scene: &mut Scene, viewing: Viewing) {
    let screen = scene.size().area();
    let (narrow, foot) = (is_narrow(scene), legend_top(scene.size()));
    let mut pen = Pen::over(scene, Area::new(MARGIN, 0, screen.columns - 2 * MARGIN, screen.rows));
    pen.headline(1, theme::GOLD, &page.title);
    let tabs = span(&page.tabs).min(screen.columns);
    draw_tabs(page, &mut pen.part((pen.columns() - tabs) / 2, 4, tabs, 1));
    let below = pen.centred_prose(6, bold(theme::BRIGHT), &page.prose);
    pen.part(-MARGIN, foot - 1, screen.columns, 1).centre(0, theme::TEXT, &page.aside);
    let (columns, height, half) = (pen.columns() + 2, pen.rows() - FIRST_ROW, HALF as i16 + 2);
    let centred = (pen.columns() - half) / 2;
    let [left, right] = page.headings.as_slice() else {
        let upright = (centred, below.max(FIRST_ROW - 1), half, 3);
        let (x, y, columns, pitch) = if narrow { upright } else { (-1, FIRST_ROW, columns, 2) };
        let focus = page.is_list().then_some(page.cursor.row);
        return draw_list(&page.rows, focus, &mut pen.part(x, y, columns, height), pitch, viewing);
    };
    let (first, second) = page.rows.split_at(page.rows.len() / 2);
    // Upright, the lists stand one over the other, a line to a name.
    let places =
        if narrow { [(centred, 7), (centred, 22)] } else { [(-2, 6), (columns - half, 6)] };
    let pitch = if narrow { 1 } else { 2 };
    let lists = [(left, first, page.is_list().then_some(page.cursor.row)), (right, second, None)];
    for ((x, y), (heading, rows, focus)) in places.into_iter().zip(lists) {
        let mut band = pen.part(x, y, half, 1).papered(hex(0x3a2a10));
        band.centre(0, bold(theme::GOLD), heading);
        draw_list(rows, focus, &mut pen.part(x, y + 2, half, height), pitch, viewing);
    }
}

fn draw_list(
    rows: &[Row<impl PageAction>],
    focus: Option<usize>,
    pen: &mut Pen,
    pitch: i16,
    viewing: Viewing,
) {
    for (index, row) in (0..).zip(rows) {
        let due = Millis(index as u64 * ROLL_IN_ROW.0);
        let age = if viewing.style.reduced_motion { Millis(u64::MAX) } else { viewing.age - due };
        if age == Millis(0) {
            break;
        }
        let rolling = |words: &str| settling(words, age, ROLL_IN_LETTER);
        let Tint::Plain(colour) = row.tint else { continue };
        let height = if row.value.is_empty() { 1 } else { pitch.min(2) };
        let mut lines = pen.part(0, index * pitch, pen.columns(), height);
        let is_focused = focus == Some(index as usize);
        if row.choice.is_some() {
            lines.part(0, 0, lines.columns(), pitch).target(Target::Row(index as u8));
        }
        if is_focused || row.tag == YOURS {
            lines = lines.papered(theme::FOCUS);
        }
        if is_focused {
            lines.put(0, 0, '►', theme::GOLD);
        }
        lines.text(1, 0, bold(colour), rolling(&row.label));
        lines.text(5, 1, mix(colour, hex(0x8c9ce0), 190), rolling(&row.value));
    }
}
