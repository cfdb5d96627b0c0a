//! Sets a page's row of tabs.

use crate::page::{Page, PageAction};
use crate::pen::Pen;
use crate::target::Target;
use crate::text::width;
use crate::theme;

pub(crate) const TAB_ROWS: i16 = 2;

/// The columns that these tabs take, with an arrow at each end.
pub(crate) fn span(tabs: &[&str]) -> i16 {
    tabs.iter().map(|name| width(name) + 2).sum::<i16>() + 4
}

/// Tabs that do not fit slide out of sight, before the open one and then after it.
pub(crate) fn draw_tabs(page: &Page<impl PageAction>, pen: &mut Pen) {
    let (open, count) = (page.cursor.tab, page.tabs.len());
    let first =
        (0..open).find(|&first| span(&page.tabs[first..=open]) <= pen.columns()).unwrap_or(open);
    let arrow = |pen: &mut Pen, x, glyph, tab: usize| {
        pen.put(x, 0, glyph, theme::GOLD);
        pen.part(x - 1, 0, 3, TAB_ROWS).target(Target::Tab((tab % count) as u8));
    };
    arrow(pen, 0, '◄', open + count - 1);
    let mut x = 2;
    for (index, name) in page.tabs.iter().enumerate().skip(first) {
        if span(&page.tabs[first..=index]) > pen.columns() {
            break;
        }
        if index == open {
            pen.chip(x, 0, theme::GOLD, name);
        } else {
            pen.text(x + 1, 0, theme::QUIET, name);
        }
        pen.part(x, 0, width(name) + 2, TAB_ROWS).target(Target::Tab(index as u8));
        x += width(name) + 2;
    }
    arrow(pen, x + 1, '►', open + 1);
}
