//! A thin, soft ellipse, which is worked out as it is drawn.

use fearless_simd::i16x16;
use fearless_simd::prelude::*;

use super::band::rows_of;
use super::{Band, Coverage};
use crate::draw::lanes::{self, LANES};
use crate::draw::metrics::TILE;
use crate::draw::sprite::Sprite;
use crate::draw::vectors::{Levels, Vectors};
use crate::output::MAX_CELL;

/// The square of the distance from a ring's centre to its outer edge.
const RIM: i32 = 1 << 20;
/// How many places there are from its inner edge to its outer.
const PLACES: i32 = 256;

#[inline(always)]
pub fn ring(band: &mut Band<impl Vectors>, sprite: &Sprite, room: &mut Coverage) {
    let (width, height) = (i32::from(sprite.width), i32::from(sprite.height));
    let ((cell, _), (breadth, _)) =
        (band.metrics.cell_as_seen(), band.metrics.as_seen(width, height));
    let thickness = (cell * 3 / 4).max(2).min(breadth / 2);
    let hole = squared(thickness, per_pixel(breadth), breadth).min(RIM - 256);
    // The limit keeps the product within 32 bits, and the sum of two places within 16.
    let per_step = (PLACES << 22) / (RIM - hole + 1);
    let limit = (i32::MAX - (2 << 17)) / per_step;
    let places =
        |square: i32| (((square >> 5).clamp(-limit, limit) * per_step + (1 << 16)) >> 17) as i16;
    let (rows, vectors) = (band.clip(sprite.rows()), band.vectors);
    let down = |y: i32| squared(y - sprite.y, per_pixel(height), height);
    let least = down((sprite.y + height / 2).clamp(rows.start, rows.end - 1));
    let most = down(rows.start).max(down(rows.end - 1));
    let mut downs = [0; MAX_CELL.height as usize];
    let downs = &mut downs[..rows.len().div_ceil(sprite.row_step() as usize)];
    downs
        .iter_mut()
        .zip(rows.clone().step_by(sprite.row_step() as usize))
        .for_each(|(place, y)| *place = places(down(y) - least));

    // How far either side of the middle the band's rows are inside a square of this size.
    let reach = |square: i32| (square.max(0).isqrt() << 11) / per_pixel(width).max(1);
    let (outer, inner) = (reach(RIM - least) + 2, reach(hole - most) - 2);
    let first = (width / 2 - outer).max(0) / TILE * TILE;
    let starts = (first..width.min(width / 2 + outer)).step_by(LANES);
    for start in starts.filter(|start| (start + TILE / 2 - width / 2).abs() + TILE / 2 > inner) {
        let (x, across) = (sprite.x + start, |pixel| squared(pixel, per_pixel(width), width));
        let nearest = across((width / 2).clamp(start, start + TILE - 1));
        let furthest = across(start).max(across(start + TILE - 1));
        if furthest + most <= hole || nearest + least >= RIM || !band.needs(x..x + TILE) {
            continue;
        }
        let (near, far) = (places(nearest + least - hole), places(furthest + least - hole));
        let shows = |down: &i16| far + down > 0 && near + down < PLACES as i16;
        let Some(top) = downs.iter().position(shows) else { continue };
        let shown = &downs[top..=downs.iter().rposition(shows).unwrap_or(top)];
        let acrosses: [i16; LANES] = core::array::from_fn(
            #[inline(always)]
            |lane| places(across(start + lane as i32) + least - hole),
        );
        let acrosses = i16x16::from_slice(vectors, &acrosses) - 128;
        for (rows, downs) in room.as_chunks_mut().0.iter_mut().zip(shown.chunks(2)) {
            let (upper, lower) = (acrosses + downs[0], acrosses + downs[downs.len() - 1]);
            // Signed bytes, which stop at either edge.
            let places = vectors.saturating_narrow_i16x16(upper, lower);
            *rows = vectors.store(bell(vectors, places.bitcast::<Levels<_>>() ^ 128));
        }
        let rows = rows_of(top..top + shown.len(), &rows, sprite);
        band.lay(x, rows, sprite, &room[..shown.len()], Some(lanes::spread(sprite.opacity)));
    }
}

#[inline(always)]
fn per_pixel(length: i32) -> i32 {
    (RIM.isqrt() << 12) / length
}

/// The square of a pixel's distance from the middle of `length`, where `RIM` is either end's.
#[inline(always)]
fn squared(pixel: i32, per_pixel: i32, length: i32) -> i32 {
    let distance = ((2 * pixel + 1 - length).min(2 * length) * per_pixel) >> 12;
    distance * distance
}

/// The square of an arch that is nothing at either end.
#[inline(always)]
fn bell<V: Vectors>(vectors: V, places: Levels<V>) -> Levels<V> {
    let [first, second] = vectors.product(places, !places);
    let arch = vectors.high_bytes([first << 2, second << 2]);
    vectors.share(arch, arch)
}
