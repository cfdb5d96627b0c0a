//! The screen being left, as one letter and one paper for each cell.

use naqbu_render::colour::mix;
use naqbu_render::{
    Area, Cell, Edge, GridSize, Layer, Letter, Offset, Paper, Projection, Rgb888, RgbColor, Scale,
    Scene,
};

use super::old_overlays::OldOverlays;

#[derive(Clone, Copy, Debug)]
pub(super) struct OldCell {
    pub cell: Cell,
    /// `None` for the terminal's paper, which covers the map.
    pub map_edge: Option<Edge>,
    /// How its letter stood, if that was a magnified square's.
    pub offset: Offset,
    pub scale: Scale,
}

impl OldCell {
    const EMPTY: Self = Self::new(Cell::blank(Rgb888::BLACK), Some(Edge::Crisp));

    const fn new(cell: Cell, map_edge: Option<Edge>) -> Self {
        Self { cell, map_edge, offset: Offset::ZERO, scale: Scale::ONE }
    }

    pub fn paper(self) -> Paper {
        Paper { colour: self.cell.paper, edge: self.map_edge.unwrap_or(Edge::Crisp) }
    }

    /// Its letter, if it has one, as it would stand on a square.
    pub fn letter(self, column: i16, row: i16) -> Option<Letter> {
        let Cell { glyph, ink, weight, .. } = self.cell;
        let Self { offset, scale, .. } = self;
        (glyph != ' ').then_some(Letter {
            weight,
            offset,
            scale,
            ..Letter::new(column, row, glyph, ink)
        })
    }
}

#[derive(Clone, Debug)]
pub(super) struct OldScreen {
    size: GridSize,
    cells: [OldCell; GridSize::MAX_CELLS],
    /// Whether those are a magnified map's squares, and not the terminal's cells.
    is_magnified: bool,
    pub overlays: OldOverlays,
}

impl Default for OldScreen {
    fn default() -> Self {
        let (cells, overlays) = ([OldCell::EMPTY; GridSize::MAX_CELLS], OldOverlays::default());
        Self { size: GridSize::STANDARD, cells, is_magnified: false, overlays }
    }
}

impl OldScreen {
    /// As it looks, on the terminal's grid.
    pub fn take(&mut self, scene: &Scene) {
        self.take_through(scene, scene.projection, |column, row| scene.terminal.get(column, row));
        self.overlays.take(scene);
        self.is_magnified = false;
    }

    /// For a change from one floor to another. A magnified map is taken alone, on its own grid.
    pub fn take_map(&mut self, scene: &Scene) {
        if scene.projection.is_magnified() {
            self.take_through(scene, Projection::flat(scene.size()), |_, _| None);
            self.is_magnified = true;
        } else {
            self.take(scene);
        }
        // There is one hero, who is already on the new floor.
        let heroes =
            self.cells.iter_mut().filter(|old| old.map_edge.is_some() && old.cell.glyph == '@');
        heroes.for_each(|old| old.cell.glyph = ' ');
    }

    /// Before a morph into a magnified map: gives each square what was on screen where it now is.
    pub fn move_onto(&mut self, projection: &Projection) {
        if !projection.is_magnified() || core::mem::replace(&mut self.is_magnified, true) {
            return;
        }
        let cells = self.cells;
        for (index, (column, row)) in self.size.area().cells().enumerate() {
            let (x, y) = projection.cell_of(column, row);
            let old = self.index(x, y).map_or(OldCell::EMPTY, |index| cells[index]);
            self.cells[index] = OldCell::new(old.cell, old.map_edge);
        }
    }

    fn take_through(
        &mut self,
        scene: &Scene,
        projection: Projection,
        text: impl Fn(i16, i16) -> Option<Cell>,
    ) {
        self.size = scene.size();
        let is_magnified = projection.is_magnified();
        for (old, (column, row)) in self.cells.iter_mut().zip(self.size.area().cells()) {
            *old = text(column, row).map(|cell| OldCell::new(cell, None)).unwrap_or_else(|| {
                let (x, y) =
                    if is_magnified { projection.square_under(column, row) } else { (column, row) };
                let Paper { colour, edge } = scene.map.paper(x, y);
                OldCell::new(Cell::blank(colour), Some(edge))
            });
        }
        let scale = Scale::uniform(projection.magnification.fine() as u16);
        let seen = |letter: &&Letter| letter.layer == Layer::Square && letter.opacity > 0;
        for letter in scene.map.letters().iter().filter(seen) {
            let (column, row) = projection.cell_of(letter.column, letter.row);
            let Some(index) = self.index(column, row) else { continue };
            if let old @ OldCell { map_edge: Some(_), .. } = &mut self.cells[index] {
                let middle = projection.on_terminal(letter.column, letter.row);
                let way = middle - Area::new(column, row, 1, 1).middle();
                (old.offset, old.scale) = (Offset::new(way.x, way.y), scale);
                let cell = &mut old.cell;
                let ink = mix(cell.paper, letter.ink, letter.opacity);
                *cell = Cell { glyph: letter.glyph, ink, weight: letter.weight, ..*cell };
            }
        }
    }

    #[inline(always)]
    pub fn get(&self, column: i16, row: i16) -> OldCell {
        self.index(column, row).map_or(OldCell::EMPTY, |index| self.cells[index])
    }

    #[inline]
    fn index(&self, column: i16, row: i16) -> Option<usize> {
        let inside = self.size.area().contains(column, row);
        inside.then(|| row as usize * self.size.columns() as usize + column as usize)
    }
}
