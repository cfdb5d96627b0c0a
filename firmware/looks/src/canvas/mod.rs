//! The drawing operations that an effect may use on the map.
//!
//! Every look draws through a [`Canvas`], which enforces three rules: only floors and walls
//! are tinted or bent, no mark lands on anything that matters, and the display settings hold.

mod backdrop;
mod particles;

use naqbu_records::Millis;
use naqbu_render::{Form, Layer, Lens, Letter, MapLayer, Paper, Rgb888, RgbColor, Scale, Weight};
use naqbu_rules::{Pos, Rect};

pub(crate) use crate::point::Point;
pub(crate) use backdrop::{Backdrop, SquareInfo, SquareKind};
pub(crate) use particles::{ParticlePath, Particles};

use crate::budget::Decoration;
use crate::camera::View;
use crate::colours::{below_white, dim, lit, mix};
use crate::maths::{Angle, WHOLE, byte, part};
use crate::{Budget, Frame, Style};

/// Paper changes at this interval and not every frame, because each change repaints many pixels.
const PAPER_BEAT: u64 = 66;
/// The moment that everything stands still at under reduced motion.
const STILL: Millis = Millis(60_000);
/// Marks fainter than this are left out.
const FAINTEST: i32 = 12;
/// Opacity moves in steps, so that a slow fade repaints seldom.
const OPACITY_STEP: u8 = 0x0f;

/// A particle, a track or an emblem.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub(crate) at: Point,
    pub(crate) glyph: char,
    pub(crate) ink: Rgb888,
    pub(crate) opacity: i32,
    pub(crate) size: i32,
    pub(crate) shear: i32,
    pub(crate) weight: Weight,
}

impl Mark {
    #[inline]
    pub(crate) const fn new(at: Point, glyph: char, ink: Rgb888) -> Self {
        Self { at, glyph, ink, opacity: WHOLE, size: WHOLE, shear: 0, weight: Weight::Regular }
    }

    #[inline]
    pub(crate) const fn faded(self, opacity: i32) -> Self {
        Self { opacity, ..self }
    }

    #[inline]
    pub(crate) const fn sized(self, size: i32) -> Self {
        Self { size, ..self }
    }

    #[inline]
    pub(crate) const fn leaning(self, shear: i32) -> Self {
        Self { shear, ..self }
    }

    #[inline]
    pub(crate) const fn bold(self) -> Self {
        Self { weight: Weight::Bold, ..self }
    }

    #[inline]
    pub(crate) fn letter(self, view: View) -> Letter {
        let square = self.at.square();
        let (column, row) = view.cell(square);
        let offset = (self.at - square.into()).into();
        Letter {
            opacity: byte(self.opacity) | OPACITY_STEP,
            scale: Scale::uniform(self.size.max(0) as u16),
            shear: self.shear as i16,
            weight: self.weight,
            ..Letter::mark(column, row, offset, self.glyph, below_white(self.ink))
        }
    }
}

/// One frame of the map, with its backdrop already laid.
pub(crate) struct Canvas<'a> {
    map: &'a mut MapLayer,
    backdrop: &'a Backdrop,
    /// Where the backdrop's letters start in the map's.
    first_letter: usize,
    budget: Budget,
    shed: u32,
    pub(crate) view: View,
    pub(crate) style: Style,
    pub(crate) now: Millis,
    /// The time for whatever goes on by itself. It stands still under reduced motion.
    pub(crate) clock: Millis,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(map: &'a mut MapLayer, backdrop: &'a Backdrop, frame: &Frame) -> Self {
        let first_letter = map.letters().len();
        backdrop.lay(map);
        let Frame { now, style, budget, .. } = *frame;
        let clock = if style.reduced_motion { STILL } else { now };
        let view = backdrop.view();
        Self { map, backdrop, first_letter, budget, shed: 0, view, style, now, clock }
    }

    /// Whether the budget allows this; if not, it is counted as shed.
    pub(crate) fn affords(&mut self, decoration: Decoration) -> bool {
        let affords = self.budget.affords(decoration);
        self.shed += u32::from(!affords);
        affords
    }

    /// How many things were left out, for want of time or of room.
    pub(crate) fn shed(&self) -> u32 {
        self.shed + self.map.dropped()
    }

    pub(crate) const fn backdrop(&self) -> &'a Backdrop {
        self.backdrop
    }

    /// How far round a cycle of `period` milliseconds the clock is.
    #[inline]
    pub(crate) const fn cycle(&self, period: u32) -> Angle {
        Angle::cycle(self.clock, period)
    }

    /// As [`Self::cycle`], for what changes paper or a wide glow.
    #[inline]
    pub(crate) const fn beat(&self, period: u32) -> Angle {
        Angle::cycle(self.beat_clock(), period)
    }

    pub(crate) const fn beat_clock(&self) -> Millis {
        Millis(self.clock.0 - self.clock.0 % PAPER_BEAT)
    }

    #[inline]
    pub(crate) fn tile(&self, square: Pos) -> SquareInfo {
        self.backdrop.tile(square)
    }

    /// The square that a letter has its home on.
    pub(crate) fn square_of(&self, letter: &Letter) -> Pos {
        let (left, top) = self.view.cell(Pos::new(0, 0));
        Pos::new(letter.column - left, letter.row - top)
    }

    /// The squares on screen that seem to be within `radius` of `centre`, and their way from it.
    pub(crate) fn disc(
        &self,
        centre: Point,
        radius: i32,
    ) -> impl Iterator<Item = (Pos, Point)> + use<> {
        self.block(centre, Point::new(radius, radius / 2))
            .filter(move |(_, way)| way.span() <= radius)
    }

    /// The squares on screen within `reach` of `centre` on each axis, and their way from it.
    pub(crate) fn block(
        &self,
        centre: Point,
        reach: Point,
    ) -> impl Iterator<Item = (Pos, Point)> + use<> {
        let (first, last) = ((centre - reach).square(), (centre + reach).square());
        let shown = self.view.squares();
        let block = Rect {
            left: first.x.max(shown.left),
            top: first.y.max(shown.top),
            right: last.x.min(shown.right),
            bottom: last.y.min(shown.bottom),
        };
        block.squares().map(move |square| (square, Point::from(square) - centre))
    }

    /// Shines on a square. Walls catch the most light and the unexplored dark the least.
    #[inline]
    pub(crate) fn shine(&mut self, square: Pos, light: Rgb888, amount: i32) {
        if amount <= 0 {
            return;
        }
        let caught = match self.tile(square).ground {
            SquareKind::Dark => 84,
            SquareKind::Wall => 140,
            _ => 170,
        };
        // It partly replaces the square's own colour, or fire on a blue floor would be grey.
        self.repaper(square, |paper| {
            lit(dim(paper, WHOLE - amount * 3 / 4), light, part(amount, caught))
        });
        if let Some(letter) = self.terrain_letter(square) {
            letter.ink = below_white(lit(dim(letter.ink, WHOLE - amount / 2), light, amount));
        }
    }

    /// Colours a square in sight.
    #[inline]
    pub(crate) fn stain(&mut self, square: Pos, colour: Rgb888, amount: i32) {
        if amount > 0 && self.tile(square).in_sight {
            self.repaper(square, |paper| mix(paper, colour, amount));
            if let Some(letter) = self.terrain_letter(square) {
                letter.ink = below_white(lit(dim(letter.ink, WHOLE - amount / 3), colour, amount));
            }
        }
    }

    /// Takes light from a square; its letter keeps enough to be read.
    #[inline]
    pub(crate) fn shade(&mut self, square: Pos, amount: i32) {
        self.repaper(square, |paper| dim(paper, WHOLE - amount));
        if let Some(letter) = self.terrain_letter(square) {
            letter.ink = dim(letter.ink, WHOLE - amount / 2);
        }
    }

    #[inline]
    pub(crate) fn repaper(&mut self, square: Pos, change: impl FnOnce(Rgb888) -> Rgb888) {
        let (column, row) = self.view.cell(square);
        if self.view.index(square).is_some()
            && let Some(paper) = self.map.paper_mut(column, row)
        {
            paper.colour = change(paper.colour);
        }
    }

    /// Replaces a square's paper, and how it meets its neighbours'.
    pub(crate) fn lay_paper(&mut self, square: Pos, paper: Paper) {
        let (column, row) = self.view.cell(square);
        self.map.set_paper(column, row, paper);
    }

    /// As [`Self::repaper`], for every square on screen.
    #[inline]
    pub(crate) fn repaper_all(&mut self, change: impl Fn(Pos, &SquareInfo, Rgb888) -> Rgb888) {
        let (shown, area) = (self.view.squares(), self.view.viewport);
        for (south, tiles) in (0..).zip(self.backdrop.rows()) {
            let papers = self.map.row_mut(area.column, area.row + south);
            for ((paper, tile), x) in papers.iter_mut().zip(tiles).zip(shown.left..) {
                paper.colour = change(Pos::new(x, shown.top + south), tile, paper.colour);
            }
        }
    }

    /// The walls on screen, in reading order.
    #[inline]
    pub(crate) fn walls(&self) -> impl Iterator<Item = (Pos, &'a SquareInfo)> + use<'a> {
        self.backdrop.walls()
    }

    /// Shifts and leans a floor's or a wall's letter.
    #[inline]
    pub(crate) fn bend(&mut self, square: Pos, shift: Point, shear: i32) {
        if !self.style.clean_display
            && let Some(letter) = self.terrain_letter(square)
        {
            letter.offset += shift.into();
            letter.shear = letter.shear.saturating_add(shear as i16);
        }
    }

    /// A floor's or a wall's letter.
    #[inline]
    pub(crate) fn terrain_letter(&mut self, square: Pos) -> Option<&mut Letter> {
        let tile = self.tile(square);
        if tile.has_foreground {
            return None;
        }
        self.map.letters_mut().get_mut(self.first_letter + usize::from(tile.letter?))
    }

    /// Lays a mark, unless it would fall on a creature, an item, a door or stairs.
    #[inline]
    pub(crate) fn mark(&mut self, mark: Mark) {
        if mark.opacity >= FAINTEST && self.can_mark(mark.at.square()) {
            self.map.push(mark.letter(self.view));
        }
    }

    /// As [`Self::mark`], but keeping its edges clear too: for marks that come in crowds.
    #[inline]
    pub(crate) fn scatter(&mut self, mark: Mark) {
        const EDGES: [Point; 4] =
            [Point::new(-80, 0), Point::new(80, 0), Point::new(0, -64), Point::new(0, 64)];
        if EDGES.iter().all(|&edge| !self.tile((mark.at + edge).square()).has_foreground) {
            self.mark(mark);
        }
    }

    #[inline]
    pub(crate) fn can_mark(&self, square: Pos) -> bool {
        self.view.index(square).is_some() && !self.tile(square).has_foreground
    }

    /// A soft round light `width` across, behind the letters.
    pub(crate) fn glow(&mut self, at: Point, width: i32, light: Rgb888, opacity: i32) {
        self.bloom(at, Form::Glow, Scale::round(width as u16), light, opacity);
    }

    /// A circle of light `width` across, behind the letters.
    pub(crate) fn ring(&mut self, at: Point, width: i32, light: Rgb888, opacity: i32) {
        self.bloom(at, Form::Ring, Scale::round(width as u16), light, opacity);
    }

    /// A soft patch of dark behind the letters.
    pub(crate) fn shadow(&mut self, at: Point, scale: Scale, opacity: i32) {
        self.bloom(at, Form::Glow, scale, Rgb888::BLACK, opacity);
    }

    /// Any form behind the letters, unless the display is clean or the budget is short.
    pub(crate) fn bloom(
        &mut self,
        at: Point,
        form: Form,
        scale: Scale,
        light: Rgb888,
        opacity: i32,
    ) {
        if opacity >= FAINTEST && !self.style.clean_display && self.affords(Decoration::Bloom) {
            let letter = Mark::new(at, ' ', light).letter(self.view);
            // What is wholly opaque is much cheaper to draw.
            let opacity =
                if opacity < WHOLE { byte(opacity) & !(OPACITY_STEP >> 2) } else { u8::MAX };
            self.map.push(Letter { form, scale, opacity, layer: Layer::Behind, ..letter });
        }
    }

    /// Bends the glass over a square.
    pub(crate) fn lens(&mut self, square: Pos, radius: i32, strength: i32) {
        if strength != 0 && self.style.moves_letters() && self.affords(Decoration::ViewMotion) {
            let (column, row) = self.view.cell(square);
            let strength = strength.clamp(i8::MIN.into(), i8::MAX.into()) as i8;
            self.map.add_lens(Lens { column, row, radius: radius as u16, strength });
        }
    }

    /// Adds a letter just as it is.
    pub(crate) fn put(&mut self, letter: Letter) {
        self.map.push(letter);
    }

    /// This frame's letters so far; the backdrop's come first.
    pub(crate) fn letters(&mut self) -> &mut [Letter] {
        &mut self.map.letters_mut()[self.first_letter..]
    }
}
