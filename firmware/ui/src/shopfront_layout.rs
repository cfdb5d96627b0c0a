//! Draws the head of a shop's page: an awning, the keeper, and a turning object.

use naqbu_looks::draw_object;
use naqbu_render::colour::{dim, mix};
use naqbu_render::{Area, Cell, Rgb888, Wings};

use crate::page::{Page, PageAction};
use crate::pen::{Pen, bold};
use crate::picture::Dress;
use crate::screen_layout::is_narrow;
use crate::shopfront::Shopfront;
use crate::tabs::{TAB_ROWS, draw_tabs};
use crate::text::Line;
use crate::theme::{self, TabletColours};
use crate::viewing::Viewing;

const ROWS: i16 = 11;
const UPRIGHT_ROWS: i16 = 9;
const OBJECT_COLUMNS: i16 = 21;
/// How far it reaches past the page's text, up to the frame.
const MARGIN: i16 = 2;
const STRIPE_COLUMNS: i16 = 3;
/// The keeper's eyes are shut for the last part of each period, in milliseconds.
const BLINK: (u64, u64) = (3400, 140);

impl Shopfront {
    pub(crate) fn colours(&self) -> TabletColours {
        TabletColours {
            paper: dim(self.cloth, 30),
            frame: self.sign,
            band: dim(self.cloth, 120),
            wings: Wings { wash: dim(self.cloth, 70), ornament: dim(self.sign, 130) },
        }
    }

    /// Draws it with the page's tabs. Gives the row after them, and whether it has set the prose too.
    pub(crate) fn draw(
        &self,
        page: &Page<impl PageAction>,
        pen: &mut Pen,
        viewing: Viewing,
    ) -> (i16, bool) {
        let (is_upright, columns) = (is_narrow(pen.scene), pen.columns());
        let rows = if is_upright { UPRIGHT_ROWS } else { ROWS };
        let wall = dim(self.cloth, 52);
        let mut front = pen.part(-MARGIN, 0, columns + 2 * MARGIN, rows).papered(wall);
        self.draw_keeper_and_object(&mut front, wall, viewing);
        if is_upright {
            if page.tabs.is_empty() {
                return (rows + 1, false);
            }
            draw_tabs(page, &mut pen.row(0, rows));
            return (rows + TAB_ROWS, false);
        }
        self.draw_awning(&mut front.row(0, -1), wall);
        let left = self.keeper.columns() + 4;
        let mut middle = front.part(left, 1, front.columns() - left - OBJECT_COLUMNS, rows - 1);
        let greeting = Line::of(format_args!("“{}”", self.greeting));
        let next = middle.prose(0, bold(self.sign), &greeting) + 1;
        if page.is_list() {
            middle.prose(next, theme::TEXT, &page.prose);
        }
        if !page.tabs.is_empty() {
            draw_tabs(page, &mut middle.row(0, middle.rows() - TAB_ROWS));
        }
        (rows + i16::from(!page.is_list()), page.is_list())
    }

    fn draw_awning(&self, pen: &mut Pen, wall: Rgb888) {
        for x in 0..pen.columns() {
            let is_pale = x / STRIPE_COLUMNS % 2 == 1;
            let ink = if is_pale { mix(self.sign, theme::BRIGHT, 120) } else { self.cloth };
            let glyph = if x % STRIPE_COLUMNS == 1 { '▂' } else { '▄' };
            pen.scene.terminal.put(pen.area.column + x, pen.area.row, Cell::new(glyph, wall, ink));
        }
    }

    fn draw_keeper_and_object(&self, pen: &mut Pen, wall: Rgb888, viewing: Viewing) {
        let (front, terminal) = (pen.area, &mut pen.scene.terminal);
        let age = if viewing.style.reduced_motion { Default::default() } else { viewing.age };
        // A lamp behind the keeper sets off dark hair.
        let niche = Area { columns: self.keeper.columns() + 2, ..front };
        for (column, row) in niche.cells() {
            let across = 2 * (column - niche.column) + 1 - niche.columns;
            let down = 4 * (row - niche.bottom()) + 22;
            let light = (255 - (across * across + down * down) / 2).max(0) as u8;
            terminal.put(column, row, Cell::blank(mix(wall, dim(self.sign, 150), light)));
        }
        let dress = Dress { cloth: self.cloth, is_blinking: age.0 % BLINK.0 >= BLINK.0 - BLINK.1 };
        self.keeper.print(terminal, niche.column + 1, niche.bottom() - self.keeper.rows(), dress);
        let stand =
            Area::new(front.right() - OBJECT_COLUMNS, front.row, OBJECT_COLUMNS, front.rows);
        draw_object(terminal, stand, self.object.0, age, self.object.1);
    }
}
