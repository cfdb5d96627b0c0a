//! A frame as a list of rectangles of pixels, back to front.

use core::ops::Range;

use super::lanes::PAIR;
use super::map_grid::Bounds;
use super::masks::Variant;
use super::metrics::{Metrics, TILE};
use crate::{GridSize, MapLayer, WingText};

/// How a wash's strength runs from one side to the other.
#[derive(Clone, Copy, Debug)]
pub enum Falloff {
    Flat,
    /// From nothing up to full in the middle, and down again.
    Bell,
    /// The first half of a bell.
    Rise,
    /// The second half.
    Fall,
}

impl Falloff {
    pub const fn reversed(self) -> Self {
        match self {
            Self::Rise => Self::Fall,
            Self::Fall => Self::Rise,
            even => even,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum SpriteShape {
    /// A letter as the atlas has it, from this strip on.
    Plain(u32),
    /// A letter that has to be reshaped, and its [key](Variant::key).
    Reshaped(Variant, u64),
    /// The same, for a [huge](Variant::is_huge) one.
    Huge(Variant),
    /// A rectangle of colour, whose top is `lean` pixels right of its foot.
    Wash {
        across: Falloff,
        down: Falloff,
        lean: i16,
    },
    /// A leaning wash on its side, whose right end is `drop` pixels below its left.
    Slant {
        across: Falloff,
        down: Falloff,
        drop: i16,
    },
    Ring,
}

#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    pub x: i32,
    pub y: i32,
    pub width: u16,
    pub height: u16,
    pub ink: [u8; 3],
    pub opacity: u8,
    /// How far right its red is drawn, and how far left its blue.
    pub fringe: i8,
    /// On its side, how far down its red is drawn instead, and how far up its blue.
    pub fringe_down: i8,
    pub shape: SpriteShape,
    /// Whether each of its rows is worked out once for two.
    pub is_doubled: bool,
    /// The tiles under its columns, which the list works out.
    pub tiles: (u16, u16),
}

impl Sprite {
    pub const NARROWEST_DOUBLED: i32 = PAIR as i32;
    pub const NOTHING: Self = Self {
        x: 0,
        y: 0,
        width: 0,
        height: 0,
        ink: [0; 3],
        opacity: 0,
        fringe: 0,
        fringe_down: 0,
        shape: SpriteShape::Plain(0),
        is_doubled: false,
        tiles: (0, 0),
    };

    /// Every column of pixels that it can touch.
    #[inline]
    pub fn columns(&self) -> Range<i32> {
        let spread = i32::from(self.fringe).abs();
        self.x - spread..self.x + i32::from(self.width) + spread
    }

    /// Some columns, two tiles at a time: where each pair starts, and which of its lanes to draw.
    #[inline(always)]
    pub fn pairs(&self, columns: Range<i32>) -> impl Iterator<Item = (i32, Range<i32>)> + use<> {
        self.pairs_before(self.x + i32::from(self.width), columns)
    }

    /// The same, where it has not signed the tiles from `edge` on. Doubling changes every lane of a
    /// pair, so the last pair of a doubled sprite is moved back.
    #[inline(always)]
    pub fn pairs_before(
        &self,
        edge: i32,
        Range { mut start, end }: Range<i32>,
    ) -> impl Iterator<Item = (i32, Range<i32>)> + use<> {
        let last = if self.is_doubled { edge - Self::NARROWEST_DOUBLED } else { i32::MAX };
        core::iter::from_fn(move || {
            let (x, first) = (start.min(last), start);
            start += PAIR as i32;
            (first < end).then_some((x, first - x..end - x))
        })
    }

    /// Whether it is a leaning wash with hard sides, which leaves most of its rectangle alone.
    #[inline]
    pub fn is_skewed(&self) -> bool {
        match self.shape {
            SpriteShape::Wash { across: Falloff::Flat, lean, .. } => lean != 0,
            SpriteShape::Slant { down: Falloff::Flat, .. } => true,
            _ => false,
        }
    }

    /// The columns that a [skewed](Self::is_skewed) one can touch in some of its rows.
    #[inline]
    pub fn columns_in(&self, rows: Range<i32>) -> Range<i32> {
        let (width, height) = (i64::from(self.width), i64::from(self.height));
        let (top, foot) = (i64::from(rows.start - self.y), i64::from(rows.end - self.y));
        let (start, end) = match self.shape {
            SpriteShape::Wash { lean, .. } => {
                let (lean, breadth) = (i64::from(lean), width - i64::from(lean).abs());
                let [upper, lower] = [top, foot].map(|y| lean.max(0) - lean * y / height);
                (upper.min(lower), upper.max(lower) + breadth)
            }
            SpriteShape::Slant { drop, .. } if drop != 0 => {
                let (drop, breadth) = (i64::from(drop), height - i64::from(drop).abs());
                let [upper, lower] =
                    [top - breadth, foot].map(|y| (y + drop.min(0)) * width / drop);
                (upper.min(lower), upper.max(lower))
            }
            _ => (0, width),
        };
        let least = if self.is_doubled { Self::NARROWEST_DOUBLED.into() } else { 0 };
        let start = (start - 1).min(width - least).max(0);
        self.x + start as i32..self.x + (end + 1).max(start + least).min(width) as i32
    }

    #[inline]
    pub fn tiles(&self) -> Range<usize> {
        self.tiles.0.into()..self.tiles.1.into()
    }

    /// The tiles under as much of it as is in some bounds, if any is.
    #[inline(always)]
    fn tiles_in(&self, bounds: &Bounds) -> Option<(u16, u16)> {
        let (columns, rows) = (self.columns(), self.rows());
        let (left, right) = (columns.start.max(bounds.left), columns.end.min(bounds.right));
        let is_seen = self.width > 0
            && left < right
            && rows.start.max(bounds.top) < rows.end.min(bounds.bottom);
        let tile = |x: i32| (x >> TILE.ilog2()) as u16;
        is_seen.then(|| (tile(left), tile(right - 1) + 1))
    }

    /// Every row of pixels that it can touch.
    #[inline]
    pub fn rows(&self) -> Range<i32> {
        let spread = i32::from(self.fringe_down).abs();
        self.y - spread..self.y + i32::from(self.height) + spread
    }
}

pub struct SpriteList<'a> {
    sprites: &'a mut [Sprite],
    length: usize,
    /// How many are under the terminal's paper.
    covered: usize,
    /// Where the next can be seen: the map's window, and later the screen.
    seen_in: Bounds,
    screen: Bounds,
}

impl<'a> SpriteList<'a> {
    /// Room for every map letter, a letter and a paper for every cell, the screen's border and the
    /// overlays.
    pub const CAPACITY: usize =
        MapLayer::MAX_LETTERS + 2 * GridSize::MAX_CELLS + Self::BORDER + Self::OVERLAYS;
    const OVERLAYS: usize = crate::scene::MOST_PATCHES
        + 4 * (WingText::MAX_COLUMNS * GridSize::STANDARD.rows()) as usize;
    const BORDER: usize = 16 * GridSize::MAX_SIDE as usize;

    /// It begins with the map's sprites, which are seen only in its `window`.
    pub fn new(sprites: &'a mut [Sprite], window: Bounds, metrics: &Metrics) -> Self {
        let (top, bottom) = (metrics.top, metrics.bottom());
        let screen = Bounds { left: 0, top, right: metrics.width, bottom };
        let seen_in = Bounds { right: window.right.min(screen.right), ..window };
        Self { sprites, length: 0, covered: 0, seen_in, screen }
    }

    /// Adds a sprite, unless it could not be seen.
    #[inline(always)]
    pub fn push(&mut self, sprite: Sprite) {
        if let Some(tiles) = sprite.tiles_in(&self.seen_in).filter(|_| sprite.opacity > 0)
            && let Some(slot) = self.sprites.get_mut(self.length)
        {
            *slot = Sprite { tiles, ..sprite };
            self.length += 1;
        }
    }

    /// Puts each sprite somewhere else, on a screen of other `metrics`. One that cannot be seen
    /// there has no tiles.
    #[inline(always)]
    pub fn move_all(&mut self, window: Bounds, metrics: &Metrics, shift: impl Fn(&mut Sprite)) {
        let Self { length, covered, .. } = *self;
        let moved = Self::new(core::mem::take(&mut self.sprites), window, metrics);
        let (under, over) = moved.sprites[..length].split_at_mut(covered);
        for (sprites, seen_in) in [(under, moved.seen_in), (over, moved.screen)] {
            for sprite in sprites {
                shift(sprite);
                sprite.tiles = sprite.tiles_in(&seen_in).unwrap_or_default();
            }
        }
        *self = Self { length, covered, ..moved };
    }

    /// The terminal's paper covers the sprites so far, and none that follow.
    pub fn cover_with_terminal(&mut self) {
        (self.covered, self.seen_in) = (self.length, self.screen);
    }

    pub fn covered(&self) -> usize {
        self.covered
    }

    pub fn covered_mut(&mut self) -> &mut [Sprite] {
        &mut self.sprites[..self.covered]
    }

    pub fn all(&self) -> &[Sprite] {
        &self.sprites[..self.length]
    }
}
