//! The innermost loops, which are all that depends on the processor. Every set of them gives the
//! same pixels.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod baseline;

pub use baseline::Baseline;

use super::lanes::{Lanes, Pair};
use super::neighbours::ColourSum;
use super::strip::{Pixels, Strip};

/// Which vector instructions a [`Renderer`](crate::Renderer) draws with.
#[derive(Clone, Copy, Debug, Default)]
pub enum Instructions {
    /// Those that every processor of its kind has: NEON on arm64, and SSE2 on x86-64.
    #[default]
    Baseline,
    /// With proof that this processor has them, which only the host can get.
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
}

/// Makes an expression a function of its own, compiled for some [`Vectors`]. Whatever it calls
/// gets their instructions only by being inlined.
macro_rules! out_of_line {
    ($vectors:expr, $work:expr) => {
        $vectors.enter(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use out_of_line;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shading {
    /// It will not be seen, so anything may be painted there.
    Hidden,
    /// Every row is the middle one.
    Level,
    Graded,
}

/// The paper of two neighbouring tiles.
pub struct PaperGradient {
    /// Red, green and blue at the squares' top, middle and foot.
    pub lines: [[Pair; 3]; 3],
    pub shadings: [Shading; 2],
    /// From the top to the middle, and from there to the foot.
    pub slopes: [Slope; 2],
}

/// The rows of half a square that are in a band.
#[derive(Clone, Copy)]
pub struct Slope {
    pub rows: usize,
    /// How many of the half's rows come before them.
    pub skipped: i16,
    /// How much of the whole rise falls to each row, out of `1 << (17 - shift)`.
    pub per_row: i16,
    pub shift: u32,
}

impl Slope {
    /// What is added to a level in 256ths before its low byte is dropped.
    pub const ROUNDING: i16 = 192;

    /// For so many `rows` from `first` on, in a square of this `height`. A square of under four
    /// rows is all one level.
    #[inline(always)]
    pub fn halves(height: i32, first: i32, rows: usize) -> Option<[Self; 2]> {
        let half = |start: i32, length: i32| {
            let within = |row: i32| (row - start).clamp(0, length);
            // Each row may lose `1 << shift` 256ths, and all of them no more than the rounding.
            let shift = if 4 * length <= Self::ROUNDING.into() { 2 } else { 0 };
            Self {
                rows: (within(first + rows as i32) - within(first)) as usize,
                skipped: within(first) as i16,
                per_row: ((1 << (17 - shift)) / length) as i16,
                shift,
            }
        };
        (height >= 4).then(|| [half(0, height / 2), half(height / 2, height - height / 2)])
    }
}

pub trait Vectors: Copy {
    /// See [`out_of_line`].
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// Lays `ink` over two rows of a strip.
    fn blend(self, rows: [Pixels; 2], ink: &[Lanes; 3], coverage: Pair);

    /// Makes a strip's rows alike, for an even number of tiles.
    fn fill<const TILES: usize>(self, strip: Strip, colours: [[Lanes; TILES]; 3]);

    /// The red, green and blue of two ramps: from the first mean to the second, and from that to
    /// the third. `amounts` says how far each pixel is along its own.
    fn ramps(self, means: [ColourSum; 3], amounts: Pair) -> [Pair; 3];

    /// Shades two neighbouring tiles.
    fn shade(self, strip: Strip, tiles: &PaperGradient);

    /// `share` is in 256ths.
    fn dim(self, levels: Pair, share: u8) -> Pair;

    /// The bytes of 32 pixels in turn, from a plane of each.
    fn interleave(self, planes: [Pair; 4]) -> [Pair; 4];
}
