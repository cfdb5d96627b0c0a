//! Where each part of the Flood's HUD goes, on each shape of screen.

use naqbu_render::Area;
use naqbu_ui::screen_layout::ScreenLayout;

/// The whole floor, at twice the size of the text.
const FLOOR: Area = Area::new(0, 3, 80, 26);
/// The rows of one square. The floor's outer wall is this thick, so a plaque there hides nothing.
/// What stays is on the bottom wall, because some eras raise their letters into the top one.
const WALL: i16 = 2;
/// Upright, the columns of the chain and of the floor's number.
const SIDE: i16 = 13;

#[derive(Clone, Copy)]
pub(crate) struct HudAreas {
    pub map: Area,
    pub score: Area,
    pub chain: Area,
    pub health: Area,
    pub water: Area,
    pub floor: Area,
    pub rival: Area,
    pub guardian: Area,
    /// Lessons and messages.
    pub prompt: Area,
    pub boons: Area,
    /// Empty where the touch keys stand in for it.
    pub buttons: Area,
    /// The directions and the four buttons, on a touchscreen.
    pub pad: Option<[Area; 2]>,
}

impl HudAreas {
    pub(crate) fn of(layout: ScreenLayout) -> Self {
        match layout.wings {
            _ if layout.is_upright() => Self::upright(layout),
            // The screen as text has no wings.
            1.. if layout.is_close() => Self::winged(layout),
            _ => Self::squarish(),
        }
    }

    fn squarish() -> Self {
        let top = |column, columns| Area::new(column, 0, columns, FLOOR.row);
        Self {
            map: FLOOR,
            health: top(1, 16),
            chain: top(18, 8),
            score: top(27, 23),
            floor: top(51, 10),
            water: top(62, 17),
            guardian: Area::new(1, FLOOR.bottom() - WALL, 44, WALL),
            rival: Area::new(46, FLOOR.bottom() - WALL, 33, WALL),
            prompt: Area::new(0, FLOOR.row, FLOOR.columns, WALL),
            boons: Area::new(62, FLOOR.bottom(), 18, 1),
            buttons: Area::new(0, FLOOR.bottom(), 62, 1),
            pad: None,
        }
    }

    fn winged(layout: ScreenLayout) -> Self {
        let (wing, pad) = (layout.wings, layout.pad());
        let [left_foot, right_foot] = pad.map_or([FLOOR.bottom(); 2], |pad| pad.map(|it| it.row));
        let left = |row, bottom: i16| Area::new(-wing, row, wing - 1, bottom - row);
        let right = |row, bottom: i16| Area::new(FLOOR.right() + 1, row, wing - 1, bottom - row);
        Self {
            health: Area::new(1, 0, 23, FLOOR.row),
            score: Area::new(25, 0, 29, FLOOR.row),
            rival: Area::new(55, 0, 24, FLOOR.row),
            chain: left(0, 8),
            boons: left(9, left_foot),
            floor: right(0, 4),
            water: right(5, right_foot),
            guardian: Area::new(14, FLOOR.bottom() - WALL, 52, WALL),
            buttons: Area::new(0, FLOOR.bottom(), FLOOR.columns, 1),
            pad,
            ..Self::squarish()
        }
    }

    fn upright(layout: ScreenLayout) -> Self {
        let (columns, rows) = (layout.grid.columns(), layout.grid.rows());
        let band = |row, rows| Area::new(0, row, columns, rows);
        let wide = |row| Area::new(0, row, columns - SIDE - 1, 3);
        let side = |row| Area::new(columns - SIDE, row, SIDE, 3);
        let plain = Self {
            score: wide(0),
            chain: side(0),
            health: wide(3),
            floor: side(3),
            map: band(6, FLOOR.rows),
            prompt: band(6, WALL),
            guardian: band(30, WALL),
            water: band(32, 3),
            rival: wide(35),
            boons: side(35),
            buttons: band(38, rows - 38),
            pad: None,
        };
        let Some(pad) = layout.pad() else { return plain };
        let (half, pad) = (columns / 2, pad.map(|it| it.shifted(0, rows - it.bottom())));
        Self {
            map: band(8, 17),
            guardian: band(25, WALL),
            water: Area::new(0, 27, half - 1, 3),
            rival: Area::new(half, 27, columns - half, 3),
            boons: band(30, 1),
            buttons: Area::default(),
            pad: Some(pad),
            ..plain
        }
    }
}

#[cfg(test)]
mod tests {
    use naqbu_ui::screen_layout::{Monitor, PointingDevice};

    use super::*;

    #[test]
    fn plaques_lie_on_the_outer_wall_or_off_the_map() {
        for (width, height) in [(1920, 1080), (640, 480), (720, 240), (1080, 1920), (480, 640)] {
            let plain = Monitor::new(width, height);
            for monitor in [plain, Monitor { pointer: PointingDevice::Touch, ..plain }] {
                let areas = HudAreas::of(
                    ScreenLayout::new(monitor, Default::default()).at(naqbu_records::Zoom::Close),
                );
                // A shorter map scrolls, so any of its rows may hold a fight.
                let wall = if areas.map.rows == FLOOR.rows { WALL } else { 0 };
                let (top, bottom) = (areas.map.row + wall, areas.map.bottom() - wall);
                for plaque in [areas.prompt, areas.guardian, areas.rival] {
                    assert!(plaque.bottom() <= top || plaque.row >= bottom, "{monitor:?}");
                }
            }
        }
    }
}
