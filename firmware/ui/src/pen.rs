//! Writes into one rectangle of the screen, and never outside it.

use core::fmt::Display;

use naqbu_render::{Area, Cell, Layer, Letter, Offset, Rgb888, Scale, Scene, UNIT, Weight};

use crate::target::Target;
use crate::text::{CUT, Line, width, wrap};

/// A colour and a weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink {
    pub colour: Rgb888,
    pub weight: Weight,
}

impl From<Rgb888> for Ink {
    fn from(colour: Rgb888) -> Self {
        Self { colour, weight: Weight::Regular }
    }
}

pub fn bold(colour: Rgb888) -> Ink {
    Ink { colour, weight: Weight::Bold }
}

/// Positions are counted from the top left of its area. Text that would leave the area ends in
/// [`CUT`].
pub struct Pen<'a> {
    pub scene: &'a mut Scene,
    pub area: Area,
    /// Without paper, letters stand on whatever the map layer has painted.
    paper: Option<Rgb888>,
}

impl<'a> Pen<'a> {
    /// A pen that covers `area` with `paper`. A minimap there is removed, or it would show through.
    pub fn on(scene: &'a mut Scene, area: Area, paper: Rgb888) -> Self {
        scene.fill(area, Cell::blank(paper));
        if scene.chart.area().overlaps(area) {
            scene.chart.clear();
        }
        Self { scene, area, paper: Some(paper) }
    }

    /// The same, and it hides the letters that would be drawn over that paper, such as markers.
    pub fn covering(scene: &'a mut Scene, area: Area, paper: Rgb888) -> Self {
        let is_beneath = |letter: &&mut Letter| {
            letter.layer == Layer::Overlay && area.contains(letter.column, letter.row)
        };
        scene.map.letters_mut().iter_mut().filter(is_beneath).for_each(|letter| letter.opacity = 0);
        Self::on(scene, area, paper)
    }

    /// A pen that writes over a painted backdrop.
    pub fn over(scene: &'a mut Scene, area: Area) -> Self {
        Self { scene, area, paper: None }
    }

    /// A pen for part of this one's area.
    pub fn part(&mut self, x: i16, y: i16, columns: i16, rows: i16) -> Pen<'_> {
        Pen { scene: &mut *self.scene, area: self.area, paper: self.paper }
            .into_part(x, y, columns, rows)
    }

    pub fn into_part(self, x: i16, y: i16, columns: i16, rows: i16) -> Self {
        Self { area: Area::new(self.area.column + x, self.area.row + y, columns, rows), ..self }
    }

    /// A pen for one row, from column `x` on.
    pub fn row(&mut self, x: i16, y: i16) -> Pen<'_> {
        self.part(x, y, self.columns() - x, 1)
    }

    /// The same area, covered with other paper.
    pub fn papered(self, paper: Rgb888) -> Self {
        Self::on(self.scene, self.area, paper)
    }

    /// Makes its area answer to a finger or the mouse.
    pub fn target(&mut self, target: Target) {
        self.scene.regions.add(self.area, target.into());
    }

    pub fn columns(&self) -> i16 {
        self.area.columns
    }

    pub fn rows(&self) -> i16 {
        self.area.rows
    }

    pub fn put(&mut self, x: i16, y: i16, glyph: char, ink: impl Into<Ink>) {
        let (column, row) = (self.area.column + x, self.area.row + y);
        let Ink { colour, weight } = ink.into();
        match self.paper {
            _ if !self.area.contains(column, row) => {}
            Some(paper) => {
                write(self.scene, column, row, Cell { weight, ..Cell::new(glyph, colour, paper) });
            }
            None if glyph == ' ' => {}
            None => {
                self.scene.map.push(Letter { weight, ..Letter::new(column, row, glyph, colour) })
            }
        }
    }

    /// Writes text whose ink may differ by letter, and gives the column after it.
    pub fn letters(&mut self, x: i16, y: i16, text: &str, ink: impl Fn(i16) -> Ink) -> i16 {
        let end = x + width(text);
        for (column, glyph) in (x..self.columns()).zip(text.chars()) {
            let cut = end > self.columns() && column == self.columns() - 1;
            self.put(column, y, if cut { CUT } else { glyph }, ink(column - x));
        }
        end
    }

    /// Writes text and gives the column after it.
    pub fn text(&mut self, x: i16, y: i16, ink: impl Into<Ink>, text: impl Display) -> i16 {
        let ink = ink.into();
        self.letters(x, y, &Line::of(text), |_| ink)
    }

    pub fn centre(&mut self, y: i16, ink: impl Into<Ink>, text: impl Display) {
        let (ink, text) = (ink.into(), Line::of(text));
        self.letters(((self.columns() - width(&text)) / 2).max(0), y, &text, |_| ink);
    }

    /// Centres text of twice the size on this row and the next, over a painted backdrop.
    pub fn headline(&mut self, y: i16, colour: Rgb888, text: &str) {
        self.scaled(y, 2, colour, text, Layer::Square);
    }

    /// The same, over this pen's paper.
    pub fn large(&mut self, y: i16, colour: Rgb888, text: &str) {
        // Unseen under the large letters, it keeps the screen's plain text whole.
        self.centre(y, self.paper.unwrap_or_default(), text);
        self.enlarged(y, 2, colour, text);
    }

    /// Centres text so many `times` the size on as many rows, over whatever is there.
    pub fn enlarged(&mut self, y: i16, times: i16, colour: Rgb888, text: &str) {
        self.scaled(y, times, colour, text, Layer::Overlay);
    }

    fn scaled(&mut self, y: i16, times: i16, colour: Rgb888, text: &str, layer: Layer) {
        let (length, growth) = (width(text), i32::from((times - 1) * UNIT / 2));
        let left = self.area.column + (self.columns() - length) / 2;
        let half_cell = i32::from((self.columns() - length) % 2 * UNIT / 2);
        for (index, glyph) in (0..).zip(text.chars()) {
            // The letters keep neighbouring home cells, so the screen's plain text still reads.
            let offset =
                Offset::new(i32::from(2 * index + 1 - length) * growth + half_cell, growth);
            let (scale, weight) = (Scale::uniform((times * UNIT) as u16), Weight::Bold);
            let letter = Letter::new(left + index, self.area.row + y, glyph, colour);
            self.scene.map.push(Letter { offset, scale, weight, layer, ..letter });
        }
    }

    /// Writes a word on its own paper, and gives the column after it.
    pub fn chip(&mut self, x: i16, y: i16, paper: Rgb888, word: &str) -> i16 {
        let columns = (width(word) + 2).min(self.columns() - x);
        self.part(x, y, columns, 1).papered(paper).text(1, 0, bold(crate::theme::NIGHT), word);
        x + columns
    }

    /// Writes text against the right edge, and gives a pen for the rest of that row.
    pub fn right(&mut self, y: i16, ink: impl Into<Ink>, text: impl Display) -> Pen<'_> {
        let (ink, text) = (ink.into(), Line::of(text));
        let x = (self.columns() - width(&text)).max(0);
        self.letters(x, y, &text, |_| ink);
        self.part(0, y, if text.is_empty() { x } else { x - 1 }, 1)
    }

    /// Writes wrapped text and gives the row after it. A line that starts `# ` is a heading.
    pub fn prose(&mut self, y: i16, ink: impl Into<Ink>, text: &str) -> i16 {
        let ink = ink.into();
        wrap(text, self.columns()).fold(y, |y, line| {
            match line.strip_prefix("# ") {
                _ if y >= self.rows() => self.put(self.columns() - 1, self.rows() - 1, CUT, ink),
                Some(heading) => _ = self.text(0, y, bold(crate::theme::GOLD), heading),
                None => _ = self.letters(0, y, line, |_| ink),
            }
            y + 1
        })
    }

    /// Centres each line of wrapped text, and gives the row after it.
    pub fn centred_prose(&mut self, y: i16, ink: impl Into<Ink>, text: &str) -> i16 {
        let ink = ink.into();
        wrap(text, self.columns()).fold(y, |y, line| {
            if y < self.rows() {
                self.centre(y, ink, line);
            } else {
                self.put(self.columns() - 1, self.rows() - 1, CUT, ink);
            }
            y + 1
        })
    }

    /// Fills a row with one glyph.
    pub fn rule(&mut self, y: i16, glyph: char, ink: Rgb888) {
        (0..self.columns()).for_each(|x| self.put(x, y, glyph, ink));
    }

    /// Draws a rounded frame just inside the area's edge.
    pub fn frame(&mut self, ink: Rgb888) {
        let (right, bottom) = (self.columns() - 1, self.rows() - 1);
        self.rule(0, '─', ink);
        self.rule(bottom, '─', ink);
        for y in 1..bottom {
            self.put(0, y, '│', ink);
            self.put(right, y, '│', ink);
        }
        for (x, y, corner) in [(0, 0, '╭'), (right, 0, '╮'), (0, bottom, '╰'), (right, bottom, '╯')]
        {
            self.put(x, y, corner, ink);
        }
    }
}

#[inline]
fn write(scene: &mut Scene, column: i16, row: i16, cell: Cell) {
    if scene.wings.takes(column, row) {
        scene.wings.put(column, row, cell);
    } else {
        scene.terminal.put(column, row, cell);
    }
}
