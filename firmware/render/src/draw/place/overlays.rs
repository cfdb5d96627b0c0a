//! The text in the wings, and the chart. Both lie flat, however the screen is curved.

use embedded_graphics::prelude::OriginDimensions;

use super::Placer;
use crate::draw::sprite::Falloff::Flat;
use crate::{Chart, Rgb888, RgbColor, WingText};

pub fn wing_text(placer: &mut Placer, text: &WingText) {
    let metrics = placer.metrics;
    for wing in text.areas() {
        for row in 0..wing.rows {
            let (y, mut x) = (metrics.y(row), metrics.x(wing.column));
            let cells = text.row(wing, row);
            let paper = |cell: &Option<crate::Cell>| cell.map_or(Rgb888::BLACK, |cell| cell.paper);
            for run in cells.chunk_by(|one, other| paper(one) == paper(other)) {
                let (width, paper) = (run.len() as i32 * metrics.cell_width, paper(&run[0]));
                if paper != Rgb888::BLACK {
                    placer.wash([x, y, width, metrics.cell_height], [Flat; 2], paper, u8::MAX);
                }
                x += width;
            }
            placer.text(wing.column, row, cells);
        }
    }
}

pub fn chart(placer: &mut Placer, chart: &Chart) {
    let (metrics, area, dots) = (placer.metrics, chart.area(), chart.size());
    let (left, top) = (metrics.x(area.column), metrics.y(area.row));
    // Pixels to a dot, in 256ths.
    let pitch = |pixels: i32, dots: u32| (pixels << 8) / dots.max(1) as i32;
    let across = pitch(metrics.x(area.right()) - left, dots.width);
    let down = pitch(metrics.y(area.bottom()) - top, dots.height);
    for patch in chart.patches() {
        let [x, y, width, height] = patch.bounds.map(i32::from);
        let (start, end) = (
            ((x * across) >> 8, (y * down) >> 8),
            (((x + width) * across) >> 8, ((y + height) * down) >> 8),
        );
        let bounds =
            [left + start.0, top + start.1, (end.0 - start.0).max(1), (end.1 - start.1).max(1)];
        placer.wash(bounds, [Flat; 2], patch.colour, u8::MAX);
    }
}
