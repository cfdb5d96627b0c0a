//! Where things go on this screen: the terminal with its wings, or a narrow upright grid.

use naqbu_looks::Frame;
use naqbu_records::Zoom;
use naqbu_render::{Area, Framing, GridSize, Mounting, Scene, Size, WingText};

/// Forty rows fill 9:16, 10:16 and 3:4 screens exactly, with 45, 50 and 60 columns.
const UPRIGHT_ROWS: i16 = 40;
const UPRIGHT_COLUMNS: (i16, i16) = (45, 60);
/// A wing narrower than this holds nothing.
const LEAST_WING: i16 = 11;
const UPRIGHT_MESSAGE_ROWS: i16 = 3;
const STRIP_ROWS: i16 = 3;
const PAD_ROWS: i16 = 9;
const WING_ACTION_ROWS: i16 = 14;

/// The screen that the machine is shown on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Monitor {
    /// Its own pixels across, whichever way the picture is turned.
    pub width: u32,
    /// Its own pixels down.
    pub height: u32,
    /// What can point at it.
    pub pointer: PointingDevice,
}

impl Monitor {
    /// One that nothing points at.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height, pointer: PointingDevice::None }
    }

    pub const fn size(self) -> Size {
        Size::new(self.width, self.height)
    }
}

impl Default for Monitor {
    fn default() -> Self {
        Self::new(640, 480)
    }
}

/// What can point at the screen. If both are plugged in, it is `Touch`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum PointingDevice {
    #[default]
    None,
    /// A mouse or a trackball.
    Mouse,
    /// A touchscreen, which brings keys onto the screen.
    Touch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScreenLayout {
    pub grid: GridSize,
    /// Columns in each wing.
    pub wings: i16,
    pub pointer: PointingDevice,
    pub zoom: Zoom,
}

/// Whether this scene has the upright grid.
pub fn is_narrow(scene: &Scene) -> bool {
    scene.size().columns() < GridSize::STANDARD.columns()
}

/// How many rows the button legend has at the foot of a page.
pub fn legend_rows(grid: GridSize) -> i16 {
    if grid.columns() < GridSize::STANDARD.columns() { 2 } else { 1 }
}

/// The row on which that legend begins.
pub(crate) fn legend_top(grid: GridSize) -> i16 {
    grid.rows() - legend_rows(grid)
}

impl ScreenLayout {
    /// In the whole view.
    pub fn new(monitor: Monitor, framing: Framing) -> Self {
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
            wings: wings.min(WingText::MAX_COLUMNS),
            pointer: monitor.pointer,
            zoom: Zoom::Whole,
        }
    }

    /// The same screen, with its map at this size.
    pub fn at(self, zoom: Zoom) -> Self {
        Self { zoom, ..self }
    }

    pub fn is_close(self) -> bool {
        self.zoom != Zoom::Whole
    }

    pub fn is_upright(self) -> bool {
        self.grid != GridSize::STANDARD
    }

    pub fn has_touch(self) -> bool {
        self.pointer == PointingDevice::Touch
    }

    pub fn messages(self) -> Area {
        let rows = if self.is_upright() { UPRIGHT_MESSAGE_ROWS } else { Frame::VIEWPORT.row };
        Area { rows, ..self.grid.area() }
    }

    /// The side panel, or upright the strip that stands for it.
    pub fn panel(self) -> Area {
        let top = self.messages().bottom();
        if self.is_upright() {
            Area::new(0, top, self.grid.columns(), STRIP_ROWS)
        } else if self.is_close() && self.wings > 0 {
            Area::new(-self.wings, top, self.wings, Frame::VIEWPORT.rows)
        } else {
            Area::new(0, top, Frame::VIEWPORT.column, Frame::VIEWPORT.rows)
        }
    }

    pub fn viewport(self) -> Area {
        if !self.is_upright() {
            let has_panel_in_a_wing = self.is_close() && self.wings > 0;
            return if has_panel_in_a_wing { Frame::CLOSE_VIEWPORT } else { Frame::VIEWPORT };
        }
        let (top, pad) = (self.panel().bottom(), if self.has_touch() { PAD_ROWS } else { 0 });
        Area::new(0, top, self.grid.columns(), self.buttons().row - pad - top)
    }

    /// The legend's rows in play, over the status row.
    pub fn buttons(self) -> Area {
        let rows = legend_rows(self.grid);
        Area::new(0, self.grid.rows() - 1 - rows, self.grid.columns(), rows)
    }

    /// Where the directions and the actions go, if there is a touchscreen.
    pub fn pad(self) -> Option<[Area; 2]> {
        let (columns, rows) = (self.grid.columns(), self.grid.rows());
        self.has_touch().then(|| {
            if self.is_upright() {
                return split_pad(Area::new(0, self.viewport().bottom(), columns, PAD_ROWS));
            }
            let at_foot = |column, height| Area::new(column, rows - height, self.wings, height);
            [at_foot(-self.wings, PAD_ROWS), at_foot(columns, WING_ACTION_ROWS)]
        })
    }
}

/// The directions take the left two fifths, and the actions the rest.
pub fn split_pad(area: Area) -> [Area; 2] {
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

    fn layout(width: u32, height: u32, pointer: PointingDevice) -> (i16, i16, i16) {
        let layout = ScreenLayout::new(Monitor { width, height, pointer }, Framing::PLAIN);
        (layout.grid.columns(), layout.grid.rows(), layout.wings)
    }

    #[test]
    fn each_shape_of_screen_gets_its_grid() {
        use PointingDevice::{None, Touch};
        assert_eq!(layout(640, 480, None), (80, 30, 0));
        assert_eq!(layout(640, 480, Touch), (80, 30, 11));
        assert_eq!(layout(720, 240, None), (80, 30, 0));
        assert_eq!(layout(1920, 1080, None), (80, 30, 13));
        assert_eq!(layout(3840, 2160, None), (80, 30, 13));
        assert_eq!(layout(1080, 1920, None), (45, 40, 0));
        assert_eq!(layout(800, 1280, Touch), (50, 40, 0));
        assert_eq!(layout(480, 640, None), (60, 40, 0));
        assert_eq!(layout(0, 0, None), (80, 30, 0));
    }
}
