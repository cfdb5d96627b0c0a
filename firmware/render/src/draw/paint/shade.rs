//! Gradients down a band, two tiles at a time.

use wide::u8x16;

use crate::draw::lanes::{LANES, Lanes, Pair};
use crate::draw::strip::Strip;
use crate::draw::vectors::{PaperGradient, Shading, Slope, Vectors};

/// Shades two tiles from their top colours through their middle ones to those at their foot. The
/// colours of the `hidden` pixels are left over from other cells, and must not affect the rest.
#[inline(always)]
pub fn shade(
    vectors: impl Vectors,
    strip: Strip,
    lines: [[Pair; 3]; 3],
    hidden: Pair,
    slopes: Option<[Slope; 2]>,
) {
    let Some(slopes) = slopes else { return vectors.fill(strip, lines[1]) };
    let shadings = [0, 1].map(
        #[inline(always)]
        |tile| match hidden[tile] {
            hidden if hidden == [u8::MAX; LANES] => Shading::Hidden,
            hidden if is_level(&lines, tile, hidden) => Shading::Level,
            _ => Shading::Graded,
        },
    );
    if shadings.contains(&Shading::Graded) {
        vectors.shade(strip, &PaperGradient { lines, shadings, slopes });
    } else {
        vectors.fill(strip, lines[1]);
    }
}

/// Whether a tile is nowhere more than one level from its middle, which no eye could tell.
#[inline(always)]
fn is_level([top, middle, foot]: &[[Pair; 3]; 3], tile: usize, hidden: Lanes) -> bool {
    let mut differences = u8x16::splat(0);
    for end in [top, foot] {
        for (end, middle) in end.iter().zip(middle) {
            let (end, middle) = (u8x16::from_array(end[tile]), u8x16::from_array(middle[tile]));
            differences |= end.max(middle) - end.min(middle);
        }
    }
    differences & !u8x16::from_array(hidden) & u8x16::splat(!1) == u8x16::splat(0)
}
