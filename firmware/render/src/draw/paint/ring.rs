//! A thin, soft ellipse, which is worked out as it is drawn.

use fearless_simd::i16x16;
use fearless_simd::prelude::*;

use super::Band;
use crate::draw::lanes::LANES;
use crate::draw::metrics::TILE;
use crate::draw::sprite::Sprite;
use crate::draw::vectors::{Levels, Vectors};
use crate::output::MAX_CELL;

/// The square of the distance from a ring's centre to its outer edge.
const RIM: i32 = 1 << 20;
/// How many places there are from its inner edge to its outer.
const PLACES: i32 = 256;

#[inline(always)]
pub fn ring(band: &mut Band<impl Vectors>, sprite: &Sprite) {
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
    let (groups, vectors) = (band.groups(sprite, sprite.rows()), band.vectors);
    let (count, per_row, per_column) = (groups.count(), per_pixel(height), per_pixel(width));
    let down = |y: i32| squared(y - sprite.y, per_row, height);
    let (top, foot) = (groups.top, groups.y(count - 1));
    let (least, most) =
        (down((sprite.y + height / 2).max(top).min(foot)), down(top).max(down(foot)));
    let mut downs = [0; MAX_CELL.height as usize];
    let downs = &mut downs[..count];
    downs
        .iter_mut()
        .enumerate()
        .for_each(|(group, place)| *place = places(down(groups.y(group)) - least));

    // How far either side of the middle the band's rows are inside a square of this size.
    let reach = |square: i32| (square.max(0).isqrt() << 11) / per_column.max(1);
    let (outer, inner) = (reach(RIM - least) + 2, reach(hole - most) - 2);
    let column = |way: i32| sprite.x + (width / 2 + way).clamp(0, width);
    // Two arcs that are near enough to share a pair are drawn as one.
    let (end, start) = if inner > TILE { (-inner, inner) } else { (outer, outer) };
    for arc in [column(-outer)..column(end), column(start)..column(outer)] {
        for (x, own) in sprite.pairs(arc) {
            if !band.needs_pair(x) {
                continue;
            }
            let place =
                |lane: i32| places(squared(x - sprite.x + lane, per_column, width) + least - hole);
            let mut acrosses = [[0; LANES]; 2];
            for (lane, across) in acrosses.as_flattened_mut().iter_mut().enumerate() {
                *across = place(lane as i32);
            }
            let [left, right] = [
                i16x16::from_slice(vectors, &acrosses[0]),
                i16x16::from_slice(vectors, &acrosses[1]),
            ];
            let near = vectors.reduce_min_i16x16(left.min(right));
            let far = acrosses[0][0].max(acrosses[1][LANES - 1]);
            let shows = |down: &i16| far + down > 0 && near + down < PLACES as i16;
            let Some(first) = downs.iter().position(shows) else { continue };
            let shown = first..downs.iter().rposition(shows).unwrap_or(first) + 1;
            let (left, right) = (left - 128, right - 128);
            let shares = vectors.spread(sprite.opacity) & vectors.only(own);
            band.wide(x, &groups, shown).lay(
                sprite.ink,
                #[inline(always)]
                |group| {
                    // Signed bytes, which stop at either edge.
                    let places =
                        vectors.saturating_narrow_i16x16(left + downs[group], right + downs[group]);
                    vectors.share(bell(vectors, places.bitcast::<Levels<_>>() ^ 128), shares)
                },
            );
        }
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
