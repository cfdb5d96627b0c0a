//! Composing one row of cells. Only its changed tiles come out right; the rest is never written.

mod band;
mod doubled;
mod falloff;
mod letters;
mod light;
mod paper;
mod ring;
mod shade;
mod skewed;

pub use band::{Band, bytes_needed};
pub use paper::{PaperLine, PaperLines};

use super::damage::SpriteSet;
use super::lanes::{self, LANES, Lanes, PAIR};
use super::masks::{AtlasView, Variants};
use super::metrics::{Metrics, TILE};
use super::pairs::Pairs;
use super::scene_rows::SceneRows;
use super::sprite::Falloff::Flat;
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
    lines.paint_map(band, scene_rows);
    let mut draw = |band: &mut Band<V>, indices| {
        out_of_line!(band.vectors, draw_all(band, all, touching.within(indices), masks))
    };
    draw(band, 0..covered);
    let hidden = behind_blocks(band, touching.within(covered..all.len()).map(|index| &all[index]));
    out_of_line!(band.vectors, lines.paint_terminal(band, hidden));
    draw(band, covered..all.len());
    if band.metrics.rotation.is_sideways() {
        out_of_line!(band.vectors, clear_margins(band));
    }
}

/// The pairs that broad blocks will cover from top to foot, as the wings' paper does.
fn behind_blocks<'a>(
    band: &Band<impl Vectors>,
    sprites: impl Iterator<Item = &'a Sprite>,
) -> Pairs {
    let (panel, mut hidden) = (band.changed.panel(), Pairs::NONE);
    let (left, right) = (panel.start as i32 * TILE, panel.end as i32 * TILE);
    for sprite in sprites.filter(|sprite| usize::from(sprite.width) >= 2 * PAIR) {
        let is_block =
            matches!(sprite.shape, SpriteShape::Wash { across: Flat, down: Flat, lean: 0 });
        if is_block
            && sprite.opacity == u8::MAX
            && band.clip(sprite.rows()).len() == band.rows().len()
        {
            hidden |=
                Pairs::within(sprite.x.max(left) - left..sprite.columns().end.min(right) - left);
        }
    }
    hidden
}

/// No band covers the margins above and below the terminal, unless the screen is on its side.
#[inline(always)]
fn clear_margins(band: &mut Band<impl Vectors>) {
    let (metrics, vectors, height) = (band.metrics, band.vectors, band.rows().len());
    for margin in [0..metrics.left, metrics.right()..metrics.width] {
        for tile in metrics.tiles_under(margin.clone()) {
            let x = tile as i32 * TILE;
            if !margin.is_empty() && band.changed.any(tile..tile + 1) {
                let before = |edge: i32| lanes::first((edge - x).max(0) as usize);
                let (start, end) = (before(margin.start), before(margin.end));
                let mask = lanes::each(|lane| end[lane] & !start[lane]);
                band.column(x).cover(
                    vectors,
                    band.rows_from(band.top, height),
                    [[0; LANES]; 3],
                    mask,
                );
            }
        }
    }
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
                masks.variants.strips(band.vectors, variant, masks.atlas, masks.seen)
            }
            SpriteShape::Wash { across: Flat, down: Flat, lean: 0 } => {
                out_of_line!(band.vectors, light::block(band, sprite));
                continue;
            }
            &SpriteShape::Wash { across: Flat, down, lean } if lean != 0 => {
                out_of_line!(band.vectors, skewed::leaning(band, sprite, down, lean, room));
                continue;
            }
            &SpriteShape::Slant { across, down: Flat, drop } => {
                out_of_line!(band.vectors, skewed::dropping(band, sprite, across, drop, room));
                continue;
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
                out_of_line!(band.vectors, ring::ring(band, sprite, room));
                continue;
            }
        };
        if sprite.fringe_down != 0 {
            out_of_line!(band.vectors, letters::fringed_down(band, sprite, strips));
        } else if sprite.opacity == u8::MAX && usize::from(sprite.width) <= LANES {
            let rows = band.clip(sprite.rows());
            let coverage =
                &strips[(rows.start - sprite.y) as usize..(rows.end - sprite.y) as usize];
            band.blend((sprite.x, rows.start), sprite, coverage, None);
        } else if sprite.is_huge() {
            out_of_line!(band.vectors, letters::huge(band, sprite, strips, room));
        } else {
            out_of_line!(band.vectors, letters::any(band, sprite, strips));
        }
    }
}
