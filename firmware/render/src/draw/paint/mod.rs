//! Composing one row of cells. Only its changed tiles come out right; the rest is never written.

mod band;
mod light;
mod paper;
mod shade;

pub use band::{Band, bytes_needed};
pub use paper::{PaperLine, PaperLines};

use super::damage::SpriteSet;
use super::lanes::{self, LANES, Lanes};
use super::masks::{AtlasView, Variants};
use super::metrics::{Metrics, TILE};
use super::scene_rows::SceneRows;
use super::sprite::{Sprite, SpriteList, SpriteShape};
use super::vectors::{Vectors, out_of_line};
use crate::output::MAX_CELL;

pub struct Masks<'a> {
    pub atlas: AtlasView<'a>,
    pub variants: Variants<'a>,
    /// The cell as the player sees it, which is how letters are reshaped.
    pub seen: &'a Metrics,
    pub scratch: Coverage,
}

/// Room for a strip of a mask that is worked out as it is drawn.
pub type Coverage = [Lanes; MAX_CELL.height as usize];

pub fn band<V: Vectors>(
    band: &mut Band<V>,
    scene_rows: &SceneRows,
    sprites: &SpriteList,
    touching: SpriteSet,
    lines: &mut PaperLines,
    masks: &mut Masks,
) {
    let (all, covered) = (sprites.all(), sprites.covered());
    out_of_line!(band.vectors, lines.paint_map(band, scene_rows));
    let mut draw = |band: &mut Band<V>, indices| {
        out_of_line!(band.vectors, draw_all(band, all, touching.within(indices), masks))
    };
    draw(band, 0..covered);
    out_of_line!(band.vectors, lines.paint_terminal(band));
    draw(band, covered..all.len());
}

#[inline(always)]
fn draw_all(
    band: &mut Band<impl Vectors>,
    sprites: &[Sprite],
    indices: impl Iterator<Item = usize>,
    masks: &mut Masks,
) {
    let room = &mut masks.scratch;
    for index in indices {
        let sprite = &sprites[index];
        if !band.changed.any(sprite.tiles()) {
            continue;
        }
        let strips = match &sprite.shape {
            SpriteShape::Plain(start) => masks.atlas.strips(*start),
            SpriteShape::Reshaped(variant) => {
                masks.variants.strips(variant, masks.atlas, masks.seen)
            }
            &SpriteShape::Wash { across, down, lean } => {
                out_of_line!(band.vectors, light::wash(band, sprite, [across, down], lean, room));
                continue;
            }
            &SpriteShape::Slant { across, down, drop } => {
                out_of_line!(band.vectors, light::slant(band, sprite, [across, down], drop, room));
                continue;
            }
            SpriteShape::Ring => {
                out_of_line!(band.vectors, light::ring(band, sprite, room));
                continue;
            }
        };
        if sprite.fringe_down != 0 {
            out_of_line!(band.vectors, blend_fringed_down(band, sprite, strips, room));
        } else if sprite.opacity == u8::MAX && usize::from(sprite.width) <= LANES {
            let rows = band.clip(sprite.rows());
            let coverage =
                &strips[(rows.start - sprite.y) as usize..(rows.end - sprite.y) as usize];
            band.blend((sprite.x, rows.start), sprite, coverage);
        } else {
            out_of_line!(band.vectors, blend_mask(band, sprite, strips, room));
        }
    }
}

#[inline(always)]
fn blend_mask(
    band: &mut Band<impl Vectors>,
    sprite: &Sprite,
    strips: &[Lanes],
    room: &mut Coverage,
) {
    let rows = band.clip(sprite.rows());
    let (skipped, spread) = ((rows.start - sprite.y) as usize, i32::from(sprite.fringe).abs());
    let (width, height) = (usize::from(sprite.width), usize::from(sprite.height));
    for strip in 0..width.div_ceil(LANES) {
        let (x, mut y) = (sprite.x + strip as i32 * TILE, rows.start);
        let mut coverage = &strips[strip * height + skipped..][..(rows.end - y) as usize];
        if width > LANES {
            if !band.needs(x - spread..x + TILE + spread) {
                continue;
            }
            // A leaning or a round letter leaves the ends of some of its strips empty.
            while let [first, rest @ ..] = coverage
                && *first == [0; LANES]
            {
                (coverage, y) = (rest, y + 1);
            }
            while let [rest @ .., last] = coverage
                && *last == [0; LANES]
            {
                coverage = rest;
            }
        }
        band.blend((x, y), sprite, faded(coverage, sprite.opacity, room));
    }
}

/// A letter on its side has its fringe above and below, so each channel covers other rows.
#[inline(always)]
fn blend_fringed_down(
    band: &mut Band<impl Vectors>,
    sprite: &Sprite,
    strips: &[Lanes],
    room: &mut Coverage,
) {
    let (height, fringe) = (usize::from(sprite.height), i32::from(sprite.fringe_down));
    for strip in 0..usize::from(sprite.width).div_ceil(LANES) {
        let x = sprite.x + strip as i32 * TILE;
        if !band.needs(x..x + TILE) {
            continue;
        }
        for (channel, top) in
            [sprite.y + fringe, sprite.y, sprite.y - fringe].into_iter().enumerate()
        {
            let rows = band.clip(top..top + height as i32);
            if !rows.is_empty() {
                let coverage =
                    &strips[strip * height + (rows.start - top) as usize..][..rows.len()];
                let coverage = faded(coverage, sprite.opacity, room);
                band.strip((x, rows.start), rows.len(), 0).blend_channel(
                    channel,
                    sprite.ink[channel],
                    coverage,
                );
            }
        }
    }
}

#[inline(always)]
fn faded<'a>(coverage: &'a [Lanes], opacity: u8, room: &'a mut Coverage) -> &'a [Lanes] {
    if opacity == u8::MAX {
        return coverage;
    }
    for (faded, row) in room.iter_mut().zip(coverage) {
        *faded = lanes::dim(*row, opacity);
    }
    &room[..coverage.len()]
}
