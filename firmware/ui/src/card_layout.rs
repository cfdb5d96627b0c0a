//! Sets a page's cards side by side over whatever backdrop is there, and its other rows under them.

use naqbu_records::Millis;
use naqbu_render::colour::{dim, mix};
use naqbu_render::{Area, Scene};
use naqbu_rules::Direction;

use crate::card::{Canvas, Card};
use crate::page::{Page, PageAction, Row};
use crate::pen::{Pen, bold};
use crate::rows::{self, GUTTER};
use crate::screen_layout::{is_narrow, legend_rows, legend_top};
use crate::target::Target;
use crate::text::{Line, width, wrap};
use crate::theme;
use crate::viewing::Viewing;

const TOP: i16 = 3;
const MOST_COLUMNS: i16 = 38;
const MOST_PICTURE_ROWS: i16 = 15;
const LEAST_LIST_COLUMNS: i16 = 24;
const DIMMED: u8 = 150;

/// The first of the rows that are left free under the cards and the list.
pub fn footnote_row(scene: &Scene) -> i16 {
    legend_top(scene.size()) - legend_rows(scene.size())
}

pub(crate) fn draw(
    page: &Page<impl PageAction>,
    heading: &str,
    scene: &mut Scene,
    viewing: Viewing,
) {
    let (screen, open, count) = (scene.size().area(), page.cursor.tab, page.cards.len());
    let (most_shown, gap) = if is_narrow(scene) { (2, 1) } else { (3, 2) };
    let foot = footnote_row(scene);
    let mut pen = Pen::over(scene, screen);
    pen.headline(1, theme::GOLD, heading);
    let foot = draw_list(page, &mut pen, foot, viewing);

    let shown = count.min(most_shown);
    let first = (open + 1).saturating_sub(shown);
    let pitch = ((screen.columns + gap) / shown.max(1) as i16).min(MOST_COLUMNS + gap);
    let (columns, left) = (pitch - gap, (screen.columns + gap - pitch * shown as i16) / 2);
    let words = WordRows::of(page.cards.iter().map(|(card, _)| card), columns - 2);
    let rows = (foot - TOP).min(words.total() + MOST_PICTURE_ROWS + 2);
    let top = TOP + (foot - TOP - rows) / 2;
    for (place, (index, (card, button))) in
        (0..).zip(page.cards.iter().enumerate().skip(first).take(shown))
    {
        let mut face = pen.part(left + place * pitch, top, columns, rows);
        face.target(Target::Card(index as u8));
        let focus = match (index == open, page.cursor.row) {
            (false, _) => Focus::Elsewhere,
            (true, 0) => Focus::Here,
            (true, _) => Focus::Below,
        };
        draw_card(card, button, face, words, focus, viewing);
    }
    let arrows = [(0, '◄', Direction::West), (screen.columns - 5, '►', Direction::East)];
    for (x, glyph, way) in arrows.into_iter().filter(|_| count > 1) {
        let mut key = pen.part(x, 1, 5, 2);
        key.headline(0, theme::BRIGHT, &Line::of(glyph));
        key.target(Target::Arrow(way));
    }
    if count > shown {
        pen.centre(0, theme::TEXT, format_args!("{} of {count}", open + 1));
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Focus {
    /// On another card.
    Elsewhere,
    Here,
    /// In the list, having left this card.
    Below,
}

/// The rows that each part takes on the card that needs most, so that the cards line up.
#[derive(Clone, Copy)]
struct WordRows {
    name: i16,
    subtitle: i16,
    description: i16,
}

impl WordRows {
    fn of<'a>(cards: impl Iterator<Item = &'a Card> + Clone, columns: i16) -> Self {
        let lines = |text: &str, columns| wrap(text, columns).count() as i16;
        let most = |rows: &dyn Fn(&Card) -> i16| cards.clone().map(rows).max().unwrap_or(0);
        Self {
            name: most(&|card| match is_large(&card.name, columns) {
                true => 2 * lines(&card.name, columns / 2),
                false => lines(&card.name, columns),
            }),
            subtitle: most(&|card| lines(&card.subtitle, columns)),
            description: most(&|card| lines(&card.description, columns)),
        }
    }

    /// With the button's.
    fn total(self) -> i16 {
        self.name + self.subtitle + self.description + 1
    }
}

/// Whether a name fits two lines at twice the size, with no word broken.
fn is_large(name: &str, columns: i16) -> bool {
    name.split(' ').all(|word| 2 * width(word) <= columns) && wrap(name, columns / 2).count() <= 2
}

fn draw_card(
    card: &Card,
    button: &Row<impl PageAction>,
    pen: Pen,
    words: WordRows,
    focus: Focus,
    viewing: Viewing,
) {
    let light = if focus == Focus::Elsewhere { DIMMED } else { u8::MAX };
    let lit = |colour| dim(colour, light.saturating_add(40));
    let mut pen = pen.papered(mix(theme::NIGHT, card.colour, light / 9));
    pen.frame(if focus == Focus::Here { theme::BRIGHT } else { dim(card.colour, light) });
    let (columns, rows) = (pen.columns() - 2, pen.rows() - 2);
    let mut inside = pen.part(1, 1, columns, rows);

    let mut y = rows - words.total();
    let is_moving = focus == Focus::Here && !viewing.style.reduced_motion;
    let time = if is_moving { viewing.age } else { Millis(0) };
    let area = Area { rows: y, ..inside.area };
    (card.picture)(&mut Canvas { scene: inside.scene, area, light, time });

    if is_large(&card.name, columns) {
        let top = y + words.name / 2 - wrap(&card.name, columns / 2).count() as i16;
        for (index, line) in (0..).zip(wrap(&card.name, columns / 2)) {
            inside.large(top + 2 * index, lit(theme::BRIGHT), line);
        }
    } else {
        inside.centred_prose(y, bold(lit(theme::BRIGHT)), &card.name);
    }
    y += words.name;
    inside.centred_prose(y, bold(lit(card.colour)), &card.subtitle);
    inside.centred_prose(y + words.subtitle, lit(theme::TEXT), &card.description);

    let is_pressed = focus == Focus::Here;
    let paper = if is_pressed { card.colour } else { mix(theme::NIGHT, card.colour, 50) };
    let ink = if is_pressed { bold(theme::NIGHT) } else { lit(theme::TEXT).into() };
    let mut bar = inside.row(0, rows - 1).papered(paper);
    bar.put(0, 0, if is_pressed { '►' } else { ' ' }, ink);
    if button.value.is_empty() {
        bar.centre(0, ink, &button.label);
    } else {
        bar.text(GUTTER, 0, ink, &button.label);
        bar.part(0, 0, columns - 1, 1).right(0, ink, &button.value);
    }
}

/// Draws every row but the first in a frame that ends above `foot`, and gives the frame's top row.
fn draw_list(page: &Page<impl PageAction>, pen: &mut Pen, foot: i16, viewing: Viewing) -> i16 {
    let listed = || page.rows.iter().enumerate().skip(1);
    let widest = listed().map(|(_, row)| rows::natural_width(row, viewing.keys)).max();
    let Some(widest) = widest else { return foot };
    let columns = widest.clamp(LEAST_LIST_COLUMNS, pen.columns() - 2 * GUTTER - 2);
    let tall = |row| rows::height(row, columns, viewing.keys);
    let (across, down) = (columns + 2 * GUTTER, listed().map(|(_, row)| tall(row)).sum::<i16>());
    let (left, top) = ((pen.columns() - across - 2) / 2, foot - down - 2);
    let mut plaque = pen.part(left, top, across + 2, down + 2).papered(theme::PLAQUE);
    plaque.frame(if page.cursor.row > 0 { theme::GOLD } else { theme::FAINT });
    listed().fold(1, |y, (index, row)| {
        let mut lines = plaque.part(1, y, across, tall(row));
        lines.target(Target::Row(index as u8));
        rows::draw_with_cursor(row, lines, index == page.cursor.row, viewing);
        y + tall(row)
    });
    top
}
