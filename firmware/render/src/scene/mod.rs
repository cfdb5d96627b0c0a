//! What is to be drawn, in cells rather than pixels.

mod chart;
mod framing;
mod grid;
mod letter;
mod map;
mod projection;
mod regions;
mod terminal;
mod treatment;
mod wing_text;

use core::fmt::{self, Display, Write};

pub(crate) use chart::MOST_PATCHES;
pub use chart::{Chart, Patch};
pub use framing::{Framing, Inset, Rotation};
pub use projection::{Magnification, Projection};
pub use regions::{Regions, Tag};
pub use wing_text::WingText;

pub use grid::{Area, GridSize};
pub use letter::{Form, Layer, Letter, Offset, Scale, UNIT, Weight};
pub use map::{Edge, Lens, MapLayer, Paper};
pub use terminal::{Cell, Terminal};
pub use treatment::{Beam, Face, Gleam, Treatment, Wings};

/// One frame's picture. It is large, so keep one and [`clear`](Self::clear) it for each frame.
///
/// From the back: the map's paper, its letters by [`Layer`], the terminal's written cells, then
/// the [`Layer::Overlay`] letters. Both layers have grids of one size, with (0, 0) at the top left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    /// The text. A written cell covers the map.
    pub terminal: Terminal,
    /// What shows through the unwritten cells.
    pub map: MapLayer,
    /// Where the map's grid lies on the terminal's.
    pub projection: Projection,
    /// What is done to the whole screen.
    pub treatment: Treatment,
    /// Where it all sits on the screen. The host sees to that, not the [`Renderer`](crate::Renderer).
    pub framing: Framing,
    /// The text beside the terminal.
    pub wings: WingText,
    /// A minimap, over the text or in a wing.
    pub chart: Chart,
    /// What answers to a finger or a mouse.
    pub regions: Regions,
}

impl Default for Scene {
    fn default() -> Self {
        Self::new(GridSize::STANDARD)
    }
}

impl Scene {
    /// A black screen.
    pub const fn new(size: GridSize) -> Self {
        Self {
            terminal: Terminal::new(size),
            map: MapLayer::new(size),
            projection: Projection::flat(size),
            treatment: Treatment::CLEAN,
            framing: Framing::PLAIN,
            wings: WingText::new(size, 0),
            chart: Chart::new(),
            regions: Regions::new(),
        }
    }

    /// The size of both layers.
    pub const fn size(&self) -> GridSize {
        self.terminal.size()
    }

    /// Back to a black screen with no treatment.
    pub fn clear(&mut self) {
        self.reset(self.size(), self.wings.columns());
    }

    /// The same, on another grid, with so many columns in each wing.
    pub fn reset(&mut self, size: GridSize, wings: i16) {
        self.terminal.reset(size);
        self.map.reset(size);
        self.projection = Projection::flat(size);
        self.treatment = Treatment::CLEAN;
        self.framing = Framing::PLAIN;
        self.wings = WingText::new(size, wings);
        self.chart.clear();
        self.regions.clear();
    }

    /// Writes `cell` all over `area`, on the terminal or in the wings, whichever has each part.
    pub fn fill(&mut self, area: Area, cell: Cell) {
        for row in area.row..area.bottom() {
            let taken = if self.wings.takes(0, row) { WingText::OVERLAP } else { 0 };
            let within = |column: i16| column.min(area.right()).max(area.column);
            let (start, end) = (within(taken), within(self.size().columns()));
            self.terminal.fill(Area::new(start, row, end - start, 1), cell);
            self.wings.fill(area.column..start, row, cell);
            self.wings.fill(end..area.right(), row, cell);
        }
    }

    /// Every [`plain_letter`](Self::plain_letter), with a newline after each row.
    pub fn plain_text(&self) -> impl Display {
        fmt::from_fn(|out| {
            self.size().area().cells().try_for_each(|(column, row)| {
                out.write_char(self.plain_letter(column, row))?;
                if column + 1 == self.size().columns() { out.write_char('\n') } else { Ok(()) }
            })
        })
    }

    /// The screen as plain text: the terminal's letter, else that of the square whose middle is in
    /// this cell, else a space.
    pub fn plain_letter(&self, column: i16, row: i16) -> char {
        let projection = &self.projection;
        match self.terminal.get(column, row) {
            Some(cell) => cell.glyph,
            None if !projection.is_magnified() => self.map.plain_letter(column, row),
            None => {
                let (x, y) = projection.square_under(column, row);
                let is_here = projection.viewport.contains(column, row)
                    && projection.cell_of(x, y) == (column, row);
                if is_here { self.map.plain_letter(x, y) } else { ' ' }
            }
        }
    }
}
