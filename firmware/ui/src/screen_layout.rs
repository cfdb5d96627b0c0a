//! Where things go on this screen: the terminal with its wings, or a narrow upright grid.

use naqbu_looks::Frame;
use naqbu_records::Zoom;
use naqbu_render::{Area, Framing, GridSize, Mounting, Scene, Size, WingText};

/// Forty rows suit 9:16 screens with 45 columns, and 3:4 screens with 60.
const UPRIGHT_ROWS: i16 = 40;
const UPRIGHT_COLUMNS: (i16, i16) = (45, 60);
/// A wing narrower than this holds nothing.
const LEAST_WING: i16 = 11;
const UPRIGHT_MESSAGE_ROWS: i16 = 3;
const STRIP_ROWS: i16 = 3;
const PAD_ROWS: i16 = 9;
const WING_ACTION_ROWS: i16 = 14;
/// The close view's health bar, with a row of smaller bars under it. It keeps off the first
/// column, where a curved screen would leave a sliver of it behind.
const VITALS: Area = Area::new(1, 0, 27, 3);
/// The close view's panel and depth gauge, on a screen with no wings.
const NARROW_PANEL: i16 = 17;
const NARROW_GAUGE: i16 = 2;
/// The minimap and pack under an upright close view, where there is no pad.
const DOCK_ROWS: i16 = 8;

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
            // One column is the margin.
            let columns = (fitted - 1).clamp(UPRIGHT_COLUMNS.0, UPRIGHT_COLUMNS.1);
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
        let screen = self.grid.area();
        if self.is_upright() {
            return Area { rows: UPRIGHT_MESSAGE_ROWS, ..screen };
        }
        if !self.is_close() {
            return Area { rows: Frame::VIEWPORT.row, ..screen };
        }
        let (left, right) = (VITALS.right() + 1, screen.columns - self.overlap());
        Area::new(left, 0, right - left, VITALS.rows)
    }

    /// The side panel, or upright the strip that stands for it.
    pub fn panel(self) -> Area {
        let top = self.messages().bottom();
        if self.is_upright() {
            let rows = if self.is_close() { VITALS.rows + 1 } else { STRIP_ROWS };
            return Area::new(0, top, self.grid.columns(), rows);
        }
        let (left, right) = match (self.is_close(), self.wings) {
            (false, _) => (0, Frame::VIEWPORT.column),
            (true, 0) => (0, NARROW_PANEL),
            (true, wing) => (-wing, self.overlap()),
        };
        Area::new(left, top, right - left, self.buttons().row - top)
    }

    pub fn viewport(self) -> Area {
        let (panel, right) = (self.panel(), self.grid.columns() - self.gauge_columns());
        if !self.is_upright() {
            return Area { column: panel.right(), columns: right - panel.right(), ..panel };
        }
        Area::new(0, panel.bottom(), right, self.dock().row - panel.bottom())
    }

    /// Upright, the rows between the map and the legend: the pad's, or the close view's minimap's.
    pub fn dock(self) -> Area {
        let rows = match (self.has_touch(), self.is_close()) {
            (true, _) => PAD_ROWS,
            (false, true) => DOCK_ROWS,
            (false, false) => 0,
        };
        Area::new(0, self.buttons().row - rows, self.grid.columns(), rows)
    }

    /// The close view's health, spell points and food.
    pub fn vitals(self) -> Area {
        VITALS.shifted(0, if self.is_upright() { self.panel().row } else { 0 })
    }

    /// The close view's columns to the right of the map, which hold the depth gauge.
    pub fn gauge(self) -> Area {
        let viewport = self.viewport();
        Area { column: viewport.right(), columns: self.gauge_columns(), ..viewport }
    }

    fn gauge_columns(self) -> i16 {
        if self.is_close() { self.overlap().max(NARROW_GAUGE) } else { 0 }
    }

    /// How many of the terminal's columns the close view adds to each wing.
    fn overlap(self) -> i16 {
        if self.wings > 0 { WingText::OVERLAP } else { 0 }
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
                return split_pad(self.dock());
            }
            let at_foot = |column, height| Area::new(column, rows - height, self.wings, height);
            [at_foot(-self.wings, PAD_ROWS), at_foot(columns, WING_ACTION_ROWS)]
        })
    }
}

/// The directions take the left two fifths, and the actions the rest.
fn split_pad(area: Area) -> [Area; 2] {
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
        assert_eq!(layout(800, 1280, Touch), (52, 40, 0));
        assert_eq!(layout(480, 640, None), (60, 40, 0));
        assert_eq!(layout(0, 0, None), (80, 30, 0));
    }

    #[test]
    fn between_wings_the_close_view_is_centred() {
        for (width, height) in [(1920, 1080), (1280, 720), (3440, 1440)] {
            let layout = ScreenLayout::new(Monitor::new(width, height), Framing::PLAIN);
            assert_eq!(layout.viewport(), Frame::VIEWPORT);
            assert_eq!(layout.at(Zoom::Close).viewport(), Area::new(6, 3, 68, 25));
        }
    }
}
