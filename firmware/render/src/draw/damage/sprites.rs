//! Signing tiles with the sprites that touch them, and noting which touch each band.

use core::num::NonZero;
use core::ops::Range;

use super::{SALTS, SET_WORDS, add_to_signature};
use crate::draw::map_grid::MapGrid;
use crate::draw::metrics::Metrics;
use crate::draw::sprite::{Falloff, Sprite, SpriteShape};

pub struct SpriteSigner<'a> {
    pub metrics: &'a Metrics,
    pub map: &'a MapGrid,
    pub signatures: &'a mut [u64],
    pub sets: &'a mut [u64],
}

impl SpriteSigner<'_> {
    /// Signs the list's sprites from the `first` on, which may be covered by the terminal.
    pub fn sign(&mut self, sprites: &[Sprite], first: usize, is_covered: bool) {
        let (metrics, map) = (*self.metrics, self.map);
        let (signatures, sets) = (&mut *self.signatures, &mut *self.sets);
        let seen = if is_covered {
            map.window.top..map.window.bottom
        } else {
            metrics.top..metrics.bottom()
        };
        // Which rows are doubled together depends on where the squares' edges are.
        let pairing = (map.squares.top as u64) << 32 | map.square_height as u64;
        let height = NonZero::new(metrics.cell_height as u32).unwrap_or(NonZero::<u32>::MIN);
        let band_at = |y: i32| ((y - metrics.top) as u32 / height) as usize;
        for (sprite, index) in sprites.iter().zip(first..) {
            if sprite.tiles().is_empty() {
                continue;
            }
            let word =
                sprite_word(sprite, is_covered) ^ if sprite.is_doubled { pairing } else { 0 };
            let rows = sprite.rows();
            for band in band_at(rows.start.max(seen.start))..band_at(rows.end.min(seen.end) - 1) + 1
            {
                sets[band * SET_WORDS + index / 64] |= 1 << (index % 64);
                let tiles = if sprite.is_skewed() {
                    skewed_tiles(sprite, band, self.metrics)
                } else {
                    sprite.tiles()
                };
                let start = band * metrics.tiles;
                if let Some(tiles) = signatures.get_mut(start + tiles.start..start + tiles.end) {
                    sign_all(tiles, word);
                }
            }
        }
    }
}

/// Whether a letter has one tile or two cannot be predicted, so both take the same path.
#[inline(always)]
fn sign_all(signatures: &mut [u64], word: u64) {
    let [others @ .., last] = signatures else { return };
    let mut signed = *last;
    add_to_signature(&mut signed, word);
    let end = others.len();
    add_to_signature(&mut signatures[0], word);
    signatures[end] = signed;
    let mut tile = 1;
    while tile < end {
        add_to_signature(&mut signatures[tile], word);
        tile += 1;
    }
}

#[inline(never)]
fn skewed_tiles(sprite: &Sprite, band: usize, metrics: &Metrics) -> Range<usize> {
    let (rows, y, all) = (sprite.rows(), metrics.y(band as i16), sprite.tiles());
    let rows = rows.start.max(y)..rows.end.min(y + metrics.cell_height);
    let tiles = metrics.tiles_under(sprite.columns_in(rows));
    tiles.start.max(all.start)..tiles.end.min(all.end)
}

#[inline(always)]
fn sprite_word(sprite: &Sprite, covered: bool) -> u64 {
    let [red, green, blue] = sprite.ink;
    let colour = u32::from_le_bytes([red, green, blue, sprite.opacity]);
    let wash = |across: Falloff, down: Falloff, lean: i16| {
        u64::from(lean as u16) << 16 | (down as u64) << 8 | across as u64
    };
    let (kind, detail) = match sprite.shape {
        SpriteShape::Plain(strip) => (0, strip.into()),
        SpriteShape::Reshaped(_, key) => (1, key),
        SpriteShape::Huge(variant) => (1, variant.key()),
        SpriteShape::Wash { across, down, lean } => (2, wash(across, down, lean)),
        SpriteShape::Slant { across, down, drop } => (4, wash(across, down, drop)),
        SpriteShape::Ring => (3, 0),
    };
    let both = |low: u32, high: u32| u64::from(high) << 32 | u64::from(low);
    let size = u32::from(sprite.height) << 16 | u32::from(sprite.width);
    let fringe = u16::from_le_bytes([sprite.fringe as u8, sprite.fringe_down as u8]);
    let mut word = u64::from(u32::from(fringe) << 8 | kind << 1 | u32::from(covered)) | 1 << 32;
    for part in [both(sprite.x as u32, sprite.y as u32), detail, both(size, colour)] {
        word = word.wrapping_mul(SALTS[0]).rotate_left(29) ^ part;
    }
    let word = word.wrapping_mul(SALTS[0]);
    word ^ word >> 32
}
