//! Sets a page on the screen.

use naqbu_looks::draw_object;
use naqbu_records::Millis;
use naqbu_render::colour::{hex, mix};
use naqbu_render::{Area, GridSize, Scene, Wings};
use naqbu_rules::Direction;

use crate::page::{Cursor, Page, PageAction, Prose, Shape};
use crate::pen::{Pen, bold};
use crate::rows::{self, GUTTER};
use crate::screen_layout::{PointingDevice, is_narrow, legend_top};
use crate::tabs::{TAB_ROWS, draw_tabs};
use crate::target::Target;
use crate::text::{width, wrap};
use crate::theme::{self, TabletColours};
pub use crate::viewing::Viewing;

const OBJECT_COLUMNS: i16 = 34;
const OBJECT_ROWS: i16 = 14;
const POPUP_PROSE_COLUMNS: i16 = 52;
/// The frame and the margin inside it.
const BORDER: i16 = 3;
const ARROWS_COLUMNS: i16 = 28;
const BANNER_ROWS: i16 = 6;

impl<A: PageAction> Page<A> {
    /// The page that `fill` makes, with the cursor on one of its rows.
    pub fn build(cursor: Cursor, grid: GridSize, fill: impl Fn(&mut Self)) -> Self {
        let mut page = Self::new(cursor);
        fill(&mut page);
        // The list has shrunk under the cursor, as when the last of something is sold.
        if page.is_list() && page.cursor.row >= page.stops() {
            page = Self::new(Cursor { row: page.stops() - 1, ..cursor });
            fill(&mut page);
        }
        page.scroll = overflow(&page, grid);
        page
    }
}

pub fn draw(page: &Page<impl PageAction>, scene: &mut Scene, viewing: Viewing) {
    // Nothing under a page answers to a finger.
    scene.regions.clear();
    match page.shape {
        Shape::Tablet => draw_tablet(page, scene, viewing),
        Shape::ScoreList => crate::score_list::draw(page, scene, viewing),
        Shape::Cards { heading } => crate::card_layout::draw(page, heading, scene, viewing),
        Shape::Popup | Shape::Plaque { .. } | Shape::Footer => draw_popup(page, scene, viewing),
    }
}

/// How many lines of a page with no list are out of sight on this grid.
fn overflow(page: &Page<impl PageAction>, grid: GridSize) -> usize {
    if page.shape != Shape::Tablet || page.is_list() {
        return 0;
    }
    let inside = inside(grid);
    let taken = if page.tabs.is_empty() { 0 } else { TAB_ROWS }
        + i16::from(page.outcome.is_some())
        + page.object.map_or(0, |_| OBJECT_ROWS);
    let lines = wrap(&fit_tables(&page.prose, grid), inside.columns).count();
    lines.saturating_sub((inside.rows - taken) as usize)
}

fn inside(grid: GridSize) -> Area {
    Area::new(BORDER, 3, grid.columns() - 2 * BORDER, legend_top(grid) - 4)
}

/// A narrow page has no room for tables, so each pair of their cells becomes a line.
fn fit_tables(prose: &Prose, grid: GridSize) -> Prose {
    if grid == GridSize::STANDARD {
        return prose.clone();
    }
    let mut narrowed = Prose::default();
    for line in prose.lines() {
        let cells = line.split("  ").map(str::trim).filter(|cell| !cell.is_empty());
        for (index, cell) in cells.enumerate() {
            let gap = match index {
                0 => "",
                _ if index % 2 == 1 => ": ",
                _ => "\n",
            };
            narrowed.add(format_args!("{gap}{cell}"));
        }
        narrowed.add('\n');
    }
    narrowed
}

const CLAY: TabletColours = TabletColours {
    paper: theme::TABLET,
    frame: theme::CLAY,
    band: theme::FOCUS,
    wings: Wings { wash: hex(0x0c1430), ornament: hex(0x5a4420) },
};

/// Covers all but the button row with a titled clay tablet, and gives a pen for its inside.
pub fn tablet<'a>(scene: &'a mut Scene, title: &str, aside: &str) -> Pen<'a> {
    tablet_in(CLAY, scene, title, aside)
}

fn tablet_in<'a>(
    colours: TabletColours,
    scene: &'a mut Scene,
    title: &str,
    aside: &str,
) -> Pen<'a> {
    scene.treatment.wings = colours.wings;
    scene.regions.clear();
    let grid = scene.size();
    let (area, inside) = (Area { rows: legend_top(grid), ..grid.area() }, inside(grid));
    let mut pen = Pen::on(scene, area, colours.paper);
    pen.frame(colours.frame);
    pen.part(1, 2, area.columns - 2, 1).rule(0, '▾', mix(colours.paper, colours.frame, 150));
    // An aside that does not fit beside the title covers the row of ornaments.
    let crowded = width(title) + width(aside) + i16::from(!aside.is_empty()) > inside.columns;
    let mut band = pen.part(1, 1, area.columns - 2, 1 + i16::from(crowded)).papered(colours.band);
    let mut heading = band.part(BORDER - 1, 0, inside.columns, band.rows());
    heading.right(heading.rows() - 1, theme::GOLD, aside);
    heading.prose(0, bold(theme::BRIGHT), title);
    pen.into_part(inside.column, inside.row, inside.columns, inside.rows)
}

fn draw_tablet(page: &Page<impl PageAction>, scene: &mut Scene, viewing: Viewing) {
    let (grid, narrow) = (scene.size(), is_narrow(scene));
    let colours = page.shopfront.map_or(CLAY, |front| front.colours());
    let mut pen = tablet_in(colours, scene, &page.title, &page.aside);
    let (columns, mut top, mut bottom) = (pen.columns(), 0, pen.rows());
    let mut is_prose_set = false;
    if let Some(front) = page.shopfront {
        (top, is_prose_set) = front.draw(page, &mut pen, viewing);
    } else if !page.tabs.is_empty() {
        draw_tabs(page, &mut pen.row(0, 0));
        top += TAB_ROWS;
    }
    if !page.banner.is_empty() {
        draw_banner(&page.banner, pen.part(0, top, columns, BANNER_ROWS).papered(theme::PLAQUE));
        top += BANNER_ROWS + 1;
    }
    let (outcome_rows, detail_rows) = if narrow { (2, 6) } else { (1, 3) };
    if page.is_list() || page.outcome.is_some() {
        bottom -= outcome_rows;
    }
    if let Some((outcome, colour)) = &page.outcome {
        pen.part(0, bottom, columns, outcome_rows).prose(0, bold(*colour), outcome);
    }
    if page.is_list() {
        bottom -= detail_rows + 1;
        pen.rule(bottom, '─', theme::FAINT);
        pen.part(0, bottom + 1, columns, detail_rows).prose(0, theme::TEXT, &page.detail);
    }
    if let Some((kind, colour)) = page.object {
        bottom -= OBJECT_ROWS;
        let area =
            pen.part((columns - OBJECT_COLUMNS) / 2, bottom, OBJECT_COLUMNS, OBJECT_ROWS).area;
        let age = if viewing.style.reduced_motion { Millis(0) } else { viewing.age };
        draw_object(&mut pen.scene.terminal, area, kind, age, colour);
    }
    let prose = fit_tables(&page.prose, grid);
    if page.scroll > 0 {
        let (first, rows) = (page.cursor.row.min(page.scroll), bottom - top);
        for (y, line) in (top..bottom).zip(wrap(&prose, columns).skip(first)) {
            pen.prose(y, theme::TEXT, line);
        }
        let mut with_gutter = pen.part(0, top, columns + GUTTER, rows);
        rows::draw_more_marks(&mut with_gutter, first > 0, first < page.scroll);
    } else if !page.prose.is_empty() && !is_prose_set {
        top = pen.part(0, 0, columns, bottom).prose(top, theme::TEXT, &prose) + 1;
    }
    if let Some(percent) = page.progress {
        let done = columns * i16::from(percent.min(100)) / 100;
        pen.rule(top - 1, '░', theme::FAINT);
        pen.part(0, top - 1, done, 1).rule(0, '█', theme::GOOD);
        top += 1;
    }
    // A short list is set wide, to be read standing up.
    let spare = bottom - top - rows::total_height(page, columns, viewing.keys);
    let roomy = spare >= page.rows.len() as i16;
    // A blank row under a shopfront gives way to a long list.
    top += i16::from(is_prose_set && spare > 0);
    let list = &mut pen.part(-GUTTER, top, columns + 2 * GUTTER, bottom - top);
    rows::draw(page, list, roomy.into(), viewing);
}

fn draw_banner(words: &str, mut pen: Pen) {
    pen.frame(theme::GOLD);
    let times = ((pen.columns() - 2) / width(words)).min(BANNER_ROWS - 2);
    // Unseen under the large letters, it keeps the screen's plain text whole.
    pen.centre(BANNER_ROWS / 2, theme::PLAQUE, words);
    pen.enlarged((BANNER_ROWS - times) / 2, times, theme::GOLD, words);
}

fn draw_popup(page: &Page<impl PageAction>, scene: &mut Scene, viewing: Viewing) {
    let (screen, foot) = (scene.size().area(), legend_top(scene.size()));
    let most = screen.columns - 2 * BORDER;
    let row_widths = page.rows.iter().map(|row| rows::natural_width(row, viewing.keys));
    let prose_widths = wrap(&page.prose, POPUP_PROSE_COLUMNS.min(most)).map(width);
    let has_arrows = page.stick_actions.is_some() && viewing.pointer != PointingDevice::None;
    let least = (width(&page.title) + 2).max(if has_arrows { ARROWS_COLUMNS } else { 0 });
    let columns = row_widths.chain(prose_widths).fold(least, i16::max).min(most);
    // A title too long for the frame goes inside it.
    let is_long = width(&page.title) > columns + 2;
    let inner_title = if is_long { wrap(&page.title, columns).count() as i16 + 1 } else { 0 };
    let prose_rows = inner_title + wrap(&page.prose, columns).count() as i16;
    let list_top = prose_rows + i16::from(prose_rows > inner_title && !page.rows.is_empty());
    let list_rows = rows::total_height(page, columns, viewing.keys);
    // On a touchscreen, a blank line between rows makes each easier to hit.
    let is_touched = viewing.pointer == PointingDevice::Touch && page.shape == Shape::Popup;
    let gap = i16::from(is_touched && list_top + 2 * list_rows <= screen.rows - 8);
    let gaps = gap * (page.rows.len() as i16 - 1).max(0);
    let rows = (list_top + list_rows + gaps + if has_arrows { 4 } else { 0 }).min(screen.rows - 8);

    let margin = if page.shape == Shape::Footer { 1 } else { 2 };
    let (outer_columns, outer_rows) = (columns + 2 * BORDER, rows + 2 * margin);
    let (middle, top) = match page.shape {
        Shape::Plaque { column, row } => (column, row),
        Shape::Footer => (screen.columns / 2, foot - outer_rows),
        _ => (screen.columns / 2, (screen.rows - outer_rows) / 2),
    };
    let area = Area::new(middle - outer_columns / 2, top, outer_columns, outer_rows);
    let mut pen = Pen::on(scene, area, theme::PLAQUE);
    pen.frame(theme::GOLD);
    let mut text = pen.part(BORDER, margin, columns, rows);
    if inner_title > 0 {
        text.prose(0, bold(theme::GOLD), &page.title);
    }
    text.prose(inner_title, theme::TEXT, &page.prose);
    if has_arrows {
        let left = (columns - ARROWS_COLUMNS) / 2;
        draw_arrow_keys(&mut text.part(left, rows - 3, ARROWS_COLUMNS, 3));
    }
    if inner_title == 0 && !page.title.is_empty() {
        pen.centre(0, bold(theme::GOLD), format_args!(" {} ", page.title));
    }
    let list =
        &mut pen.part(BORDER - GUTTER, margin + list_top, columns + 2 * GUTTER, rows - list_top);
    rows::draw(page, list, gap, viewing);
}

/// Four keys that stand for the stick, side by side.
pub fn draw_arrow_keys(pen: &mut Pen) {
    use Direction::{East, North, South, West};
    let columns = pen.columns() / 4;
    for (index, (arrow, way)) in (0..).zip([('◄', West), ('▼', South), ('▲', North), ('►', East)])
    {
        let mut key = pen.part(index * columns, 0, columns, 3);
        key.frame(theme::CLAY);
        key.centre(1, bold(theme::BRIGHT), arrow);
        key.target(Target::Arrow(way));
    }
}
