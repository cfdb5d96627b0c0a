//! Plates, outlines and signs that keep to the grid and to the era's colours.

use naqbu_render::colour::hex;
use naqbu_render::{Layer, Letter, Offset, Rgb888, Scale};
use naqbu_rules::{Pos, Squares};

use crate::canvas::{Canvas, Mark, Point};
use crate::colours::ega;
use crate::maths::WHOLE;
use crate::places::{Era, PlaceLook};

/// The colour of what the hero should make for: an open foe, or open stairs.
pub(super) const GO: Rgb888 = hex(0x58ff70);

/// Draws behind the squares' own letters, where no lens bends it. What is drawn later is on top.
pub(super) struct Brush<'a, 'canvas> {
    pub(super) canvas: &'a mut Canvas<'canvas>,
    pub(super) era: Era,
}

impl<'a, 'canvas> Brush<'a, 'canvas> {
    pub(super) fn new(canvas: &'a mut Canvas<'canvas>, look: &PlaceLook) -> Self {
        Self { canvas, era: look.era }
    }

    pub(super) fn has_sixteen_colours(&self) -> bool {
        self.era == Era::SixteenColours && !self.canvas.style.clean_display
    }

    /// The colour as this era can show it.
    pub(super) fn colour(&self, colour: Rgb888) -> Rgb888 {
        if self.has_sixteen_colours() { ega::snap(colour) } else { colour }
    }

    pub(super) fn is_occupied(&self, square: Pos) -> bool {
        self.canvas.tile(square).has_foreground
    }

    /// How far the letter that stands on a square has moved from it.
    pub(super) fn offset_of(&mut self, square: Pos) -> Offset {
        let cell = self.canvas.view.cell(square);
        let is_own = |it: &&Letter| it.layer == Layer::Square && (it.column, it.row) == cell;
        self.canvas.letters().iter().rfind(is_own).map_or(Offset::ZERO, |it| it.offset)
    }

    pub(super) fn sign(&mut self, mark: Mark) {
        self.stretched(mark, Scale::uniform(mark.size as u16));
    }

    pub(super) fn stretched(&mut self, mark: Mark, scale: Scale) {
        // Sixteen colours cannot fade.
        let opacity = match self.has_sixteen_colours() {
            true if mark.opacity >= WHOLE / 2 => WHOLE,
            true => 0,
            false => mark.opacity,
        };
        if opacity > 0 {
            let letter = mark.faded(opacity).letter(self.canvas.view);
            let ink = self.colour(mark.ink);
            self.canvas.put(Letter { ink, scale, layer: Layer::Behind, ..letter });
        }
    }

    /// Fills a square.
    pub(super) fn plate(&mut self, square: Pos, colour: Rgb888, opacity: i32) {
        self.sign(Mark::new(square.into(), '█', colour).faded(opacity));
    }

    /// Hides a floor's or a wall's letter.
    pub(super) fn clear(&mut self, square: Pos) {
        self.canvas.terrain_letter(square).into_iter().for_each(|letter| letter.opacity = 0);
    }

    /// How far from a square's middle a line along its top or bottom lies. Coarse letters are larger.
    pub(super) fn edge(&self) -> i32 {
        if self.era == Era::EarlyThreeD { 136 } else { 120 }
    }

    /// A thin line as wide as a square.
    pub(super) fn rule(&mut self, middle: Point, ink: Rgb888) {
        self.stretched(Mark::new(middle, '█', ink), Scale { x: WHOLE as u16, y: 16 });
    }

    /// A line round some squares. A letter is as wide as its square, so the sides lie just outside,
    /// and are left out beside another letter.
    pub(super) fn outline(&mut self, squares: Squares, ink: Rgb888) {
        for square in squares.iter() {
            for south in [-1, 1] {
                if !squares.contains(square.offset(0, south)) {
                    self.rule(
                        Point::from(square) + Point::new(0, i32::from(south) * self.edge()),
                        ink,
                    );
                }
            }
            for (side, glyph) in [(square.offset(-1, 0), '▕'), (square.offset(1, 0), '▏')] {
                if !squares.contains(side) && !self.is_occupied(side) {
                    self.sign(Mark::new(side.into(), glyph, ink));
                }
            }
        }
    }

    /// Bold letters in a row about `middle`, over a black copy that sets them off.
    pub(super) fn text(&mut self, middle: Point, text: &str, ink: Rgb888, size: i32, opacity: i32) {
        let first = middle - Point::new((text.chars().count() as i32 - 1) * size / 2, 0);
        let shadow = Point::new(size / 10, size / 20);
        for (shift, ink) in [(shadow, hex(0)), (Point::default(), ink)] {
            for (index, glyph) in (0..).zip(text.chars()) {
                let at = first + shift + Point::new(index * size, 0);
                self.sign(Mark::new(at, glyph, ink).bold().sized(size).faded(opacity));
            }
        }
    }
}
