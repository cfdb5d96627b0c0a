//! Composing one row of cells. Only its changed tiles come out right; the rest is never written.

mod band;
mod falloff;
mod letters;
mod light;
mod paper;
mod ring;
mod shade;
mod skewed;
mod wide;

pub use band::{Band, bytes_needed};
pub use paper::{PaperLine, PaperLines};

use super::damage::SpriteSet;
use super::lanes::{self, LANES, PAIR};
use super::masks::{AtlasView, Variants};
use super::metrics::{Metrics, TILE};
use super::pairs::Pairs;
use super::scene_rows::SceneRows;
use super::sprite::Falloff::Flat;
use super::sprite::{Sprite, SpriteList, SpriteShape};
use super::vectors::{Vectors, out_of_line};

pub struct Masks<'a> {
    pub atlas: AtlasView<'a>,
    pub variants: Variants<'a>,
    /// The cell as the player sees it, which is how letters are reshaped.
    pub seen: &'a Metrics,
}

pub fn band<V: Vectors>(
    band: &mut Band<V>,
    scene_rows: &SceneRows,
    sprites: &SpriteList,
    touching: SpriteSet,
    lines: &mut PaperLines,
    masks: &mut Masks,
) {
    let (all, covered) = (sprites.all(), sprites.covered());
    let open = lines.paint_map(band, scene_rows);
    let mut draw = |band: &mut Band<V>, indices| {
        out_of_line!(band.vectors, draw_all(band, all, touching.within(indices), masks))
    };
    if let Some(columns) = open {
        band.seen_only_in(columns, |band| draw(band, 0..covered));
    }
    let over = touching.within(covered..all.len()).map(|index| &all[index]);
    // Without wings, the search costs more than it saves.
    let has_wings = band.metrics.left > 0 || band.metrics.wing_rows > 0;
    let hidden = if has_wings { behind_blocks(band, over) } else { Pairs::NONE };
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
    let vectors = band.vectors;
    for index in indices {
        let sprite = &sprites[index];
        if !band.changed.any(sprite.tiles()) {
            continue;
        }
        band.look_ahead();
        let mask = match &sprite.shape {
            SpriteShape::Plain(start) => masks.atlas.strips(*start),
            SpriteShape::Reshaped(variant, key) => {
                masks.variants.strips(vectors, variant, *key, masks.atlas, masks.seen)
            }
            _ => {
                draw_shape(band, sprite, masks);
                continue;
            }
        };
        letters::letter(band, sprite, mask);
    }
}

/// Draws anything that has no ready mask.
#[inline(always)]
fn draw_shape(band: &mut Band<impl Vectors>, sprite: &Sprite, masks: &mut Masks) {
    let vectors = band.vectors;
    match sprite.shape {
        SpriteShape::Plain(_) | SpriteShape::Reshaped(..) => {}
        SpriteShape::Huge(ref variant) => {
            let mask = masks.variants.huge(vectors, variant, masks.atlas, masks.seen);
            out_of_line!(vectors, letters::huge(band, sprite, mask));
        }
        SpriteShape::Wash { across: Flat, down: Flat, lean: 0 } => match sprite.opacity {
            u8::MAX => out_of_line!(vectors, light::block(band, sprite)),
            _ => out_of_line!(vectors, light::veil(band, sprite)),
        },
        SpriteShape::Wash { across, down, lean: 0 } => {
            out_of_line!(vectors, light::wash(band, sprite, [across, down]));
        }
        SpriteShape::Wash { across: Flat, down, lean } => {
            out_of_line!(vectors, skewed::leaning(band, sprite, down, lean));
        }
        SpriteShape::Wash { across, down, lean } => {
            out_of_line!(vectors, light::leaning(band, sprite, [across, down], lean));
        }
        SpriteShape::Slant { across, down: Flat, drop } => {
            out_of_line!(vectors, skewed::dropping(band, sprite, across, drop));
        }
        SpriteShape::Slant { across, down, drop } => {
            out_of_line!(vectors, light::slant(band, sprite, [across, down], drop));
        }
        SpriteShape::Ring => out_of_line!(vectors, ring::ring(band, sprite)),
    }
}
