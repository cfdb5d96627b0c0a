//! Choosing the lights and shadows that are drawn two rows at a time. That blurs whatever is under
//! them, so none is that lies on anything bright and sharp.

use crate::draw::metrics::Metrics;
use crate::draw::sprite::Falloff::Flat;
use crate::draw::sprite::{Sprite, SpriteShape};

/// The screen is divided into this many patches each way.
const PATCHES: usize = u64::BITS as usize;

/// No blurring shows on anything of this opacity or less.
const FAINT: u8 = 160;

pub fn double_rows(sprites: &mut [Sprite], metrics: &Metrics) {
    let last = metrics.has_fine_rows().then(|| sprites.iter().rposition(is_soft)).flatten();
    let Some(last) = last else { return };
    let (width, height) = metrics.whole();
    let shift = (width.max(height) as u32 / PATCHES as u32).max(1).ilog2() + 1;
    let patch = |pixel: i32| (pixel >> shift).clamp(0, PATCHES as i32 - 1) as usize;
    let mut sharp = [0u64; PATCHES];
    for sprite in &mut sprites[..=last] {
        let (columns, rows) = (sprite.columns(), sprite.rows());
        let across = (2u64 << patch(columns.end - 1)).wrapping_sub(1 << patch(columns.start));
        let rows = &mut sharp[patch(rows.start)..=patch(rows.end - 1)];
        if is_soft(sprite) {
            sprite.is_doubled = breadth(sprite) >= Sprite::NARROWEST_DOUBLED
                && rows.iter().all(|row| row & across == 0);
        } else if sprite.opacity > FAINT && sprite.ink != [0; 3] {
            rows.iter_mut().for_each(|row| *row |= across);
        }
    }
}

/// How wide each of its rows is.
#[inline(always)]
fn breadth(sprite: &Sprite) -> i32 {
    match sprite.shape {
        SpriteShape::Wash { lean, .. } if !sprite.is_skewed() => {
            i32::from(sprite.width) - i32::from(lean).abs()
        }
        _ => sprite.width.into(),
    }
}

#[inline(always)]
fn is_soft(sprite: &Sprite) -> bool {
    match sprite.shape {
        SpriteShape::Plain(_) | SpriteShape::Reshaped(..) => false,
        SpriteShape::Huge(_) => sprite.opacity <= FAINT,
        // Only a shadow's edges are meant to be soft.
        SpriteShape::Wash { across: Flat, down: Flat, .. }
        | SpriteShape::Slant { across: Flat, down: Flat, .. } => {
            sprite.ink == [0; 3] && sprite.opacity < u8::MAX
        }
        SpriteShape::Wash { .. } | SpriteShape::Slant { .. } | SpriteShape::Ring => true,
    }
}
