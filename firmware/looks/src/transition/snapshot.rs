//! The screen being left, as one letter and one paper for each cell.

use naqbu_render::colour::mix;
use naqbu_render::{Cell, Edge, GridSize, Layer, Letter, Paper, Rgb888, RgbColor, Scene};

#[derive(Clone, Copy, Debug)]
pub(super) struct OldCell {
    pub cell: Cell,
    /// `None` for the terminal's paper, which covers the map.
    pub map_edge: Option<Edge>,
}

impl OldCell {
    const EMPTY: Self = Self { cell: Cell::blank(Rgb888::BLACK), map_edge: Some(Edge::Crisp) };

    pub fn paper(self) -> Paper {
        Paper { colour: self.cell.paper, edge: self.map_edge.unwrap_or(Edge::Crisp) }
    }

    /// Its letter, if it has one, as it would stand on a square.
    pub fn letter(self, column: i16, row: i16) -> Option<Letter> {
        let Cell { glyph, ink, weight, .. } = self.cell;
        (glyph != ' ').then_some(Letter { weight, ..Letter::new(column, row, glyph, ink) })
    }
}

#[derive(Clone, Debug)]
pub(super) struct OldScreen {
    size: GridSize,
    cells: [OldCell; GridSize::MAX_CELLS],
}

impl Default for OldScreen {
    fn default() -> Self {
        Self { size: GridSize::STANDARD, cells: [OldCell::EMPTY; GridSize::MAX_CELLS] }
    }
}

impl OldScreen {
    pub fn take(&mut self, scene: &Scene) {
        self.size = scene.size();
        for (old, (column, row)) in self.cells.iter_mut().zip(self.size.area().cells()) {
            let Paper { colour, edge } = scene.map.paper(column, row);
            *old = match scene.terminal.get(column, row) {
                Some(cell) => OldCell { cell, map_edge: None },
                None => OldCell { cell: Cell::blank(colour), map_edge: Some(edge) },
            };
        }
        // There is one hero, who is already on the new screen.
        let seen = |letter: &&Letter| {
            letter.layer == Layer::Square && letter.opacity > 0 && letter.glyph != '@'
        };
        for letter in scene.map.letters().iter().filter(seen) {
            let Some(index) = self.index(letter.column, letter.row) else { continue };
            if let OldCell { cell, map_edge: Some(_) } = &mut self.cells[index] {
                let ink = mix(cell.paper, letter.ink, letter.opacity);
                *cell = Cell { glyph: letter.glyph, ink, weight: letter.weight, ..*cell };
            }
        }
    }

    #[inline]
    pub fn get(&self, column: i16, row: i16) -> OldCell {
        self.index(column, row).map_or(OldCell::EMPTY, |index| self.cells[index])
    }

    #[inline]
    fn index(&self, column: i16, row: i16) -> Option<usize> {
        let inside = self.size.area().contains(column, row);
        inside.then(|| row as usize * self.size.columns() as usize + column as usize)
    }
}
