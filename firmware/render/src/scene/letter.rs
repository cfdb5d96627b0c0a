//! The one thing that moves: a letter that can be shifted, leant, stretched and faded.

use core::ops::{Add, AddAssign};

use embedded_graphics::pixelcolor::Rgb888;

/// One whole cell in an [`Offset`] or a shear, and life size in a [`Scale`].
pub const UNIT: i16 = 256;

/// How heavy a letter's strokes are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "type weights")]
pub enum Weight {
    Thin,
    #[default]
    Regular,
    Bold,
}

/// A distance in 256ths of a cell. A cell is twice as tall as it is wide, so a circle has
/// half as much `y` as `x`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offset {
    /// Rightwards, in 256ths of a cell's width.
    pub x: i16,
    /// Downwards, in 256ths of a cell's height.
    pub y: i16,
}

impl Offset {
    /// No distance.
    pub const ZERO: Self = Self { x: 0, y: 0 };

    /// Stops at 128 cells either way.
    #[inline]
    pub fn new(x: i32, y: i32) -> Self {
        let narrow = |value: i32| value.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        Self { x: narrow(x), y: narrow(y) }
    }
}

impl Add for Offset {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x.saturating_add(other.x), y: self.y.saturating_add(other.y) }
    }
}

impl AddAssign for Offset {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// A stretch about the cell's centre, in 256ths. It is drawn in steps of a sixteenth, and no
/// larger than [`Scale::MAX`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    /// Across.
    pub x: u16,
    /// Down.
    pub y: u16,
}

impl Scale {
    /// Life size.
    pub const ONE: Self = Self::uniform(UNIT as u16);
    /// 32 cells across and 16 down.
    pub const MAX: Self = Self { x: 32 * UNIT as u16, y: 16 * UNIT as u16 };

    /// The same both ways.
    pub const fn uniform(scale: u16) -> Self {
        Self { x: scale, y: scale }
    }

    /// Makes a glow or a ring round, and `width` 256ths of a cell across.
    pub const fn round(width: u16) -> Self {
        Self { x: width, y: width / 2 }
    }
}

/// Where a letter comes, from the back. Within a layer, later letters are drawn over earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// Glows, shadows and huge letters.
    Behind,
    /// Particles, tracks and afterimages, which can therefore never cover a square's own letter.
    Mark,
    /// What stands on a square. Only these count as the screen's plain text.
    Square,
    /// Over the squares' own letters: a cursor.
    Front,
    /// Above the terminal, and in its cells however the map is magnified: sparks and large text.
    Overlay,
}

/// What is drawn in a letter's cell, before it is scaled and sheared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The glyph.
    Glyph,
    /// Only every other scanline of the glyph.
    AlternateLines,
    /// Nine tiny ASCII letters in reading order, in place of the glyph.
    Mosaic([u8; 9]),
    /// A soft spot that fades to nothing at the cell's edge: a halo or, in black, a shadow.
    Glow,
    /// A thin, soft outline of the ellipse that fits the cell.
    Ring,
    /// The lit top of a solid block, whose shaded front and side reach out below and to the right.
    Block {
        /// Whether its front is drawn. A block below would hide it.
        front: bool,
        /// Whether its side is. A block to the right would hide it.
        side: bool,
    },
    /// A band as thick as the cell is wide, which runs this far from its middle and fades out.
    Streak(Offset),
    /// Specks of uneven colour, half a terminal cell wide.
    Noise {
        /// Which pattern they make.
        seed: u16,
        /// How much of the cell they cover, in 256ths.
        density: u8,
    },
}

/// A letter on the map layer. It is drawn at whole pixels, so it stays sharp, and costs nothing
/// while it does not change. Otherwise its cost is its area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Letter {
    /// The letter; see [`can_draw`](crate::can_draw).
    pub glyph: char,
    /// Its home column, which may be off the grid.
    pub column: i16,
    /// Its home row, which may be off the grid.
    pub row: i16,
    /// Its colour.
    pub ink: Rgb888,
    /// From 0 (unseen) to 255 (solid).
    pub opacity: u8,
    /// How heavy its strokes are.
    pub weight: Weight,
    /// How far it is from home.
    pub offset: Offset,
    /// How far its cell's top leans right of its foot, in 256ths of the cell's width. It is
    /// drawn in steps of a sixteenth, up to four cells.
    pub shear: i16,
    /// How large it is.
    pub scale: Scale,
    /// What it is drawn over.
    pub layer: Layer,
    /// What is drawn.
    pub form: Form,
}

impl Letter {
    /// A square's own letter: solid, upright and at home.
    #[inline]
    pub const fn new(column: i16, row: i16, glyph: char, ink: Rgb888) -> Self {
        Self {
            glyph,
            column,
            row,
            ink,
            opacity: u8::MAX,
            weight: Weight::Regular,
            offset: Offset::ZERO,
            shear: 0,
            scale: Scale::ONE,
            layer: Layer::Square,
            form: Form::Glyph,
        }
    }

    /// A particle or a track, `offset` from a square.
    #[inline]
    pub const fn mark(column: i16, row: i16, offset: Offset, glyph: char, ink: Rgb888) -> Self {
        Self { offset, layer: Layer::Mark, ..Self::new(column, row, glyph, ink) }
    }

    /// A soft spot behind the letters, `scale` cells large and `opacity` strong at its centre.
    #[inline]
    pub const fn glow(column: i16, row: i16, scale: Scale, ink: Rgb888, opacity: u8) -> Self {
        let (layer, form) = (Layer::Behind, Form::Glow);
        Self { scale, opacity, layer, form, ..Self::new(column, row, ' ', ink) }
    }

    /// A ring of light behind the letters, `scale` cells large.
    #[inline]
    pub const fn ring(column: i16, row: i16, scale: Scale, ink: Rgb888, opacity: u8) -> Self {
        Self { form: Form::Ring, ..Self::glow(column, row, scale, ink, opacity) }
    }
}
