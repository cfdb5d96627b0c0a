//! Where things go on this screen: the terminal with its wings, or a narrow upright grid.

use naqbu_looks::Frame;
use naqbu_records::Zoom;
use naqbu_render::{Area, Framing, GridSize, Mounting, Scene};

use crate::setup::{Monitor, PointingDevice};

/// Forty rows fill 9:16, 10:16 and 3:4 screens exactly, with 45, 50 and 60 columns.
const UPRIGHT_ROWS: i16 = 40;
const UPRIGHT_COLUMNS: (i16, i16) = (45, 60);
/// A wing narrower than this holds nothing.
const LEAST_WING: i16 = 11;
const UPRIGHT_MESSAGE_ROWS: i16 = 3;
const STRIP_ROWS: i16 = 3;
const PAD_ROWS: i16 = 9;
const WING_ACTION_ROWS: i16 = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub grid: GridSize,
    /// Columns in each wing.
    pub wings: i16,
    pub pointer: PointingDevice,
}

/// Whether this scene has the upright grid.
pub(crate) fn is_narrow(scene: &Scene) -> bool {
    scene.size().columns() < GridSize::STANDARD.columns()
}

/// How many rows the button legend has at the foot of a page.
pub(crate) fn legend_rows(grid: GridSize) -> i16 {
    if grid.columns() < GridSize::STANDARD.columns() { 2 } else { 1 }
}

impl Plan {
    pub(crate) fn new(monitor: Monitor, framing: Framing) -> Self {
        let seen = framing.rotation.turned(monitor.size());
        let spare = |grid| columns_across(monitor, framing, grid);
        let (grid, wings) = if seen.height > seen.width {
            let fitted = spare(GridSize::new(1, UPRIGHT_ROWS).unwrap_or_default());
            let columns = fitted.clamp(UPRIGHT_COLUMNS.0, UPRIGHT_COLUMNS.1);
            (GridSize::new(columns, UPRIGHT_ROWS).unwrap_or_default(), 0)
        } else {
            let wing = (spare(GridSize::STANDARD) - GridSize::STANDARD.columns()) / 2;
            let least = if monitor.pointer == PointingDevice::Touch { LEAST_WING } else { 0 };
            (GridSize::STANDARD, if wing >= LEAST_WING { wing } else { least })
        };
        Self {
            grid,
            wings: wings.min(naqbu_render::WingText::MAX_COLUMNS),
            pointer: monitor.pointer,
        }
    }

    pub(crate) fn is_upright(self) -> bool {
        self.grid != GridSize::STANDARD
    }

    pub(crate) fn has_touch(self) -> bool {
        self.pointer == PointingDevice::Touch
    }

    pub(crate) fn messages(self) -> Area {
        let rows = if self.is_upright() { UPRIGHT_MESSAGE_ROWS } else { Frame::VIEWPORT.row };
        Area { rows, ..self.grid.area() }
    }

    /// The side panel, or upright the strip that stands for it.
    pub(crate) fn panel(self) -> Area {
        let top = self.messages().bottom();
        if self.is_upright() {
            Area::new(0, top, self.grid.columns(), STRIP_ROWS)
        } else {
            Area::new(0, top, Frame::VIEWPORT.column, Frame::VIEWPORT.rows)
        }
    }

    pub(crate) fn viewport(self) -> Area {
        if !self.is_upright() {
            return Frame::VIEWPORT;
        }
        let (top, pad) = (self.panel().bottom(), if self.has_touch() { PAD_ROWS } else { 0 });
        Area::new(0, top, self.grid.columns(), self.buttons().row - pad - top)
    }

    /// The legend's rows in play, over the status row.
    pub(crate) fn buttons(self) -> Area {
        let rows = legend_rows(self.grid);
        Area::new(0, self.grid.rows() - 1 - rows, self.grid.columns(), rows)
    }

    /// Where the directions and the actions go, if there is a touchscreen.
    pub(crate) fn pad(self) -> Option<[Area; 2]> {
        let (columns, rows) = (self.grid.columns(), self.grid.rows());
        self.has_touch().then(|| {
            if self.is_upright() {
                split_pad(Area::new(0, self.viewport().bottom(), columns, PAD_ROWS))
            } else {
                [
                    Area::new(-self.wings, rows - PAD_ROWS, self.wings, PAD_ROWS),
                    Area::new(columns, rows - WING_ACTION_ROWS, self.wings, WING_ACTION_ROWS),
                ]
            }
        })
    }

    /// The size of the part of the grid that fills the screen at this zoom.
    pub(crate) fn window(self, zoom: Zoom, monitor: Monitor, framing: Framing) -> (i16, i16) {
        let ladder = if self.is_upright() { [40, 34, 29, 24] } else { [30, 22, 18, 15] };
        let rows = ladder[zoom as usize];
        let across = match GridSize::new(1, rows) {
            Some(strip) if monitor.has_square_pixels() => columns_across(monitor, framing, strip),
            _ => self.grid.columns() * rows / self.grid.rows(),
        };
        let least = self.grid.columns() * rows / self.grid.rows();
        (across.clamp(least, self.grid.columns()), rows)
    }
}

/// The directions take the left two fifths, and the actions the rest.
pub(crate) fn split_pad(area: Area) -> [Area; 2] {
    let keys = area.columns / 3;
    let left = 3 * (keys * 2 / 5).max(3);
    [Area { columns: left, ..area }, Area { column: left, columns: area.columns - left, ..area }]
}

/// How many of this grid's cells would fit across the screen.
fn columns_across(monitor: Monitor, framing: Framing, grid: GridSize) -> i16 {
    let Framing { rotation, inset, .. } = framing;
    let layout = Mounting { rotation, inset, grid, wings: 0 }.layout(monitor.size());
    let across = layout.screen().width / (layout.cell().width * layout.magnification());
    across.try_into().unwrap_or(i16::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(width: u32, height: u32, pointer: PointingDevice) -> (i16, i16, i16) {
        let plan = Plan::new(Monitor { width, height, pointer }, Framing::PLAIN);
        (plan.grid.columns(), plan.grid.rows(), plan.wings)
    }

    #[test]
    fn each_shape_of_screen_gets_its_grid() {
        use PointingDevice::{None, Touch};
        assert_eq!(plan(640, 480, None), (80, 30, 0));
        assert_eq!(plan(640, 480, Touch), (80, 30, 11));
        assert_eq!(plan(720, 240, None), (80, 30, 0));
        assert_eq!(plan(1920, 1080, None), (80, 30, 13));
        assert_eq!(plan(3840, 2160, None), (80, 30, 13));
        assert_eq!(plan(1080, 1920, None), (45, 40, 0));
        assert_eq!(plan(800, 1280, Touch), (50, 40, 0));
        assert_eq!(plan(480, 640, None), (60, 40, 0));
        assert_eq!(plan(0, 0, None), (80, 30, 0));
    }
}
