//! Turning a mask, sixteen pixels square at a time.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::Extent;
use crate::Rotation;
use crate::draw::lanes::{self, LANES, Lanes};
use crate::draw::vectors::{Vectors, out_of_line};

/// Writes the mask of this `extent` to the start of `turned`.
pub fn turn(
    vectors: impl Vectors,
    mask: &[Lanes],
    extent: Extent,
    rotation: Rotation,
    turned: &mut [Lanes],
) {
    let (width, height) = (usize::from(extent.width), usize::from(extent.height));
    let (mask, turned) =
        (&mask[..extent.storage()], &mut turned[..extent.turned(rotation).storage()]);
    match rotation {
        _ if mask.is_empty() => {}
        Rotation::None => turned.copy_from_slice(mask),
        Rotation::Half => out_of_line!(vectors, half(vectors, mask, width, height, turned)),
        Rotation::Quarter => {
            out_of_line!(vectors, quarter::<true>(vectors, mask, width, height, turned))
        }
        Rotation::ThreeQuarters => {
            out_of_line!(vectors, quarter::<false>(vectors, mask, width, height, turned))
        }
    }
}

#[inline(always)]
fn half(vectors: impl Vectors, mask: &[Lanes], width: usize, height: usize, turned: &mut [Lanes]) {
    // A turned strip is the start of one strip and the end of that before it, both reversed.
    let last = ((width - 1) % LANES) as u8;
    let own = vectors.load_one(&lanes::each(|lane| last.wrapping_sub(lane as u8)));
    for (index, strip) in turned.chunks_exact_mut(height).rev().enumerate() {
        let rows = mask[index * height..].iter().zip(&mask[index.saturating_sub(1) * height..]);
        let earlier = if index == 0 { u8x16::splat(vectors, u8::MAX) } else { own + LANES as u8 };
        for (out, (row, before)) in strip.iter_mut().rev().zip(rows) {
            let start = vectors.load_one(row).swizzle_dyn_precise(own);
            *out = (start | vectors.load_one(before).swizzle_dyn_precise(earlier)).into();
        }
    }
}

type Square = [Lanes; LANES];

#[inline(always)]
fn quarter<const CLOCKWISE: bool>(
    vectors: impl Vectors,
    mask: &[Lanes],
    width: usize,
    height: usize,
    turned: &mut [Lanes],
) {
    for (index, strip) in turned.chunks_exact_mut(width).enumerate() {
        let top = index * LANES;
        let (mut padded, mut cropped): (Square, Square) = ([[0; _]; _], [[0; _]; _]);
        for (index, source) in mask.chunks_exact(height).enumerate() {
            let rows = if CLOCKWISE { &source[..height - top] } else { &source[top..] };
            let square = match if CLOCKWISE { rows.last_chunk() } else { rows.first_chunk() } {
                Some(square) => square,
                None => {
                    let first = if CLOCKWISE { LANES - rows.len() } else { 0 };
                    padded[first..][..rows.len()].copy_from_slice(rows);
                    &padded
                }
            };
            let left = index * LANES;
            let columns = if CLOCKWISE { &mut strip[left..] } else { &mut strip[..width - left] };
            let out = if CLOCKWISE { columns.first_chunk_mut() } else { columns.last_chunk_mut() };
            turn_square::<CLOCKWISE>(vectors, square, out.unwrap_or(&mut cropped));
            if columns.len() < LANES {
                let first = if CLOCKWISE { 0 } else { LANES - columns.len() };
                columns.copy_from_slice(&cropped[first..][..columns.len()]);
            }
        }
    }
}

/// Four perfect shuffles swap a pixel's row with its column.
#[inline(always)]
fn turn_square<const CLOCKWISE: bool>(vectors: impl Vectors, square: &Square, out: &mut Square) {
    let mut rows = [u8x16::splat(vectors, 0); LANES];
    for (index, row) in rows.iter_mut().enumerate() {
        *row = vectors.load_one(&square[if CLOCKWISE { LANES - 1 - index } else { index }]);
    }
    let columns = shuffled(shuffled(shuffled(shuffled(rows))));
    for (index, row) in out.iter_mut().enumerate() {
        *row = columns[if CLOCKWISE { index } else { LANES - 1 - index }].into();
    }
}

#[inline(always)]
fn shuffled<V: Vectors>(rows: [u8x16<V>; LANES]) -> [u8x16<V>; LANES] {
    let mut shuffled = rows;
    for (index, pair) in shuffled.as_chunks_mut().0.iter_mut().enumerate() {
        *pair = rows[index].interleave(rows[index + LANES / 2]).into();
    }
    shuffled
}

#[cfg(test)]
mod tests {
    use embedded_graphics::prelude::{Point, Size};

    use super::*;

    #[test]
    fn every_pixel_goes_where_the_rotation_says_and_the_padding_is_clear() {
        let level = |at: Point| (1 + (7 * at.x + 31 * at.y) % 255) as u8;
        let mask = |extent: Extent, level: &dyn Fn(Point) -> u8| -> Vec<Lanes> {
            let (width, height) = (i32::from(extent.width), i32::from(extent.height));
            let pixel = |x, y| if x < width { level(Point::new(x, y)) } else { 0 };
            let rows = (0..width).step_by(LANES).flat_map(|x| (0..height).map(move |y| (x, y)));
            rows.map(|(x, y)| lanes::each(|lane| pixel(x + lane as i32, y))).collect()
        };
        for (width, height) in [(0, 0), (1, 1), (16, 32), (17, 5), (47, 50)] {
            for rotation in Rotation::ALL {
                let extent = Extent { x: 0, y: 0, width, height };
                let size = rotation.turned(Size::new(width.into(), height.into()));
                let wanted = mask(extent.turned(rotation), &|at| level(rotation.as_seen(at, size)));
                let mut turned = vec![[0xa5; LANES]; wanted.len()];
                turn(
                    crate::draw::vectors::baseline(),
                    &mask(extent, &level),
                    extent,
                    rotation,
                    &mut turned,
                );
                assert_eq!(turned, wanted, "{width}x{height} {rotation:?}");
            }
        }
    }
}
