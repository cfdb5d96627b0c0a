//! The week as a picture: a row for each day, and a square for each hour.

use naqbu_records::{Admission, Hour, WeekTime, Weekday};
use naqbu_render::colour::{dim, hex};
use naqbu_render::{Area, Rgb888, Scene};
use naqbu_ui::page_layout::draw_arrow_keys;
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::screen_layout::{PointingDevice, is_narrow};
use naqbu_ui::text::{Capital, width};
use naqbu_ui::theme;
use strum::VariantArray;

use super::pages::admission_name;
use super::state::Context;

const LABEL_COLUMNS: i16 = 5;
const ROWS: i16 = 17;
const KEYS_COLUMNS: i16 = 28;

/// Under the page's prose.
pub(super) fn draw(scene: &mut Scene, context: &Context) {
    let (screen, top) = (scene.size().columns(), if is_narrow(scene) { 12 } else { 7 });
    let each = ((screen - 6 - LABEL_COLUMNS) / 24).min(2);
    let columns = LABEL_COLUMNS + 24 * each + 1;
    let area = Area::new((screen - columns) / 2, top, columns, ROWS + 3);
    let mut pen = Pen::on(scene, area, theme::TABLET);
    for hour in (0..24).step_by(3) {
        pen.text(LABEL_COLUMNS + hour * each, 0, theme::QUIET, hour);
    }
    let editor = context.service.hours;
    for (y, &day) in (1..).step_by(2).zip(Weekday::VARIANTS) {
        let is_today = context.credits.time.is_some_and(|time| time.weekday() == day);
        let ink = if is_today { bold(theme::GOLD) } else { theme::TEXT.into() };
        pen.text(0, y, ink, &<&str>::from(day)[..3]);
        for hour in 0..24 {
            let time = WeekTime::new(day, Hour::from(hour));
            let (glyph, paper) = look(context.policy.schedule.at(time));
            let (ink, paper) = match editor.block().any(|marked| marked == time) {
                true => (theme::NIGHT, theme::BRIGHT),
                false => (theme::BRIGHT, dim(paper, if hour % 2 == 0 { 255 } else { 205 })),
            };
            let square = pen.part(LABEL_COLUMNS + i16::from(hour) * each, y, each, 1);
            square.papered(paper).put(0, 0, glyph, bold(ink));
        }
    }
    let mut x = (columns - 28) / 2;
    for &admission in Admission::VARIANTS {
        let ((glyph, paper), name) = (look(admission), admission_name(admission, context.policy));
        pen.part(x, ROWS - 2, 1, 1).papered(paper).put(0, 0, glyph, bold(theme::BRIGHT));
        pen.text(x + 2, ROWS - 2, theme::TEXT, Capital(name));
        x += width(name) + 6;
    }
    if context.layout.pointer != PointingDevice::None {
        draw_arrow_keys(&mut pen.part((columns - KEYS_COLUMNS) / 2, ROWS, KEYS_COLUMNS, 3));
    }
}

fn look(admission: Admission) -> (char, Rgb888) {
    match admission {
        Admission::Paid => ('·', hex(0x94681c)),
        Admission::Free => ('F', hex(0x1e8038)),
        Admission::Closed => ('×', hex(0x283060)),
    }
}
