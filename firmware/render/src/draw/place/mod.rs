//! Listing a scene as sprites.

mod border;
mod curved_paper;
mod distortion;
mod overlays;
mod turn;

use super::lanes::channels;
use super::masks::{AtlasView, Extent, GlyphId, MaskSource, Variant};
use super::metrics::Metrics;
use super::sprite::{Falloff, Sprite, SpriteList, SpriteShape};
use crate::repertoire::joins;
use crate::{Cell, Face, Form, Layer, Letter, Rgb888, Scale, Scene, Weight};
use distortion::Distortion;
pub use turn::sprites as turn;

pub fn scene(scene: &Scene, metrics: &Metrics, atlas: AtlasView, sprites: &mut SpriteList) {
    let treatment = &scene.treatment;
    let mut placer =
        Placer { metrics, atlas, sprites, face: Face::Smooth, distortion: Distortion::FLAT };
    border::wings(&mut placer, treatment.wings, &scene.wings);

    placer.face = treatment.face;
    overlays::wing_text(&mut placer, &scene.wings);
    placer.distortion = Distortion::new(treatment, metrics);
    for layer in [Layer::Behind, Layer::Mark, Layer::Square] {
        placer.layer(scene, layer);
    }
    placer.sprites.cover_with_terminal();
    if placer.distortion.is_curved() {
        curved_paper::follow_letters(&mut placer, &scene.terminal);
    }
    for row in 0..metrics.rows {
        let cells = scene.terminal.row(row);
        placer.text(0, row, &cells[..cells.len().min(metrics.columns as usize)]);
    }
    overlays::chart(&mut placer, &scene.chart);
    placer.layer(scene, Layer::Overlay);
    border::lights(&mut placer, treatment);
}

struct Placer<'a, 'list> {
    metrics: &'a Metrics,
    atlas: AtlasView<'a>,
    sprites: &'a mut SpriteList<'list>,
    face: Face,
    distortion: Distortion,
}

impl Placer<'_, '_> {
    fn layer(&mut self, scene: &Scene, layer: Layer) {
        let bends = matches!(layer, Layer::Mark | Layer::Square);
        let lenses = if bends { scene.map.lenses() } else { &[] };
        for letter in
            scene.map.letters().iter().filter(|letter| letter.layer == layer && letter.opacity > 0)
        {
            if lenses.is_empty() {
                self.letter(letter);
            } else {
                self.letter(&lenses.iter().fold(*letter, distortion::through_lens));
            }
        }
    }

    #[inline(always)]
    fn letter(&mut self, letter: &Letter) {
        let is_plain = (letter.form, letter.scale, letter.shear) == (Form::Glyph, Scale::ONE, 0);
        if !is_plain || self.face == Face::Coarse {
            return self.any_letter(letter);
        }
        let Letter { column, row, offset, .. } = *letter;
        let x = self.metrics.x(column) + self.metrics.across(offset.x.into());
        let y = self.metrics.y(row) + self.metrics.down(offset.y.into());
        self.glyph((x, y), letter.glyph, letter.weight, letter.ink, letter.opacity);
    }

    /// Adds a letter as the atlas has it, in the cell that has this corner on a flat screen.
    #[inline(always)]
    fn glyph(
        &mut self,
        (x, y): (i32, i32),
        letter: char,
        weight: Weight,
        ink: Rgb888,
        opacity: u8,
    ) {
        let (x, y, fringe) = self.distortion.bend(x, y);
        // Lines and bars would show a seam wherever the fringe widens.
        let fringe = if joins(letter) { 0 } else { fringe };
        let glyph = self.atlas.glyph(GlyphId::new(letter, self.face, weight));
        let (ink, shape) = (channels(ink), SpriteShape::Plain(glyph.start));
        self.mask(glyph.extent, Sprite { x, y, ink, opacity, fringe, shape, ..Sprite::NOTHING });
    }

    fn any_letter(&mut self, letter: &Letter) {
        let metrics = self.metrics;
        let (mut x, mut y) =
            (metrics.across(letter.offset.x.into()), metrics.down(letter.offset.y.into()));
        let coarse = self.face == Face::Coarse && letter.layer != Layer::Overlay;
        if coarse {
            let (width, height) = metrics.coarse_block();
            (x, y) = (x / width * width, y / height * height);
        }
        let (x, y, fringe) =
            self.distortion.bend(metrics.x(letter.column) + x, metrics.y(letter.row) + y);
        let (ink, opacity) = (channels(letter.ink), letter.opacity);
        let cell = Sprite { x, y, ink, opacity, ..Sprite::NOTHING };
        let source = match letter.form {
            Form::Glow | Form::Ring => return self.light(letter, cell),
            Form::Mosaic(letters) => MaskSource::Mosaic(letters),
            Form::Glyph | Form::AlternateLines => {
                let face = if coarse { Face::Smooth } else { self.face };
                MaskSource::Glyph(GlyphId::new(letter.glyph, face, letter.weight))
            }
        };
        let mut variant = Variant::new(source, letter.scale, letter.shear);
        variant.coarse = coarse;
        variant.alternate_lines = letter.form == Form::AlternateLines;
        let (extent, shape) = match source {
            MaskSource::Glyph(glyph) if variant.keeps_pixels() && !variant.alternate_lines => {
                let glyph = self.atlas.glyph(glyph);
                (glyph.extent, SpriteShape::Plain(glyph.start))
            }
            _ => (variant.extent(self.atlas, metrics), SpriteShape::Reshaped(variant)),
        };
        let fringe = if joins(letter.glyph) { 0 } else { fringe };
        self.mask(extent, Sprite { shape, fringe, ..cell });
    }

    /// Adds the part of `cell` that a mask takes up.
    #[inline(always)]
    fn mask(&mut self, extent: Extent, cell: Sprite) {
        let (x, y) = (cell.x + i32::from(extent.x), cell.y + i32::from(extent.y));
        self.sprites.push(Sprite { x, y, width: extent.width, height: extent.height, ..cell });
    }

    fn light(&mut self, letter: &Letter, cell: Sprite) {
        let metrics = self.metrics;
        let width = metrics.across(letter.scale.x.min(Scale::MAX.x).into());
        let height = metrics.down(letter.scale.y.min(Scale::MAX.y).into());
        let (shape, lean) = if letter.form == Form::Ring {
            (SpriteShape::Ring, 0)
        } else {
            let lean = (width * i32::from(letter.shear) / 256).clamp(-4 * width, 4 * width) as i16;
            (SpriteShape::Wash { across: Falloff::Bell, down: Falloff::Bell, lean }, lean)
        };
        let width = width + i32::from(lean).abs();
        let (x, y) = ((metrics.cell_width - width) / 2, (metrics.cell_height - height) / 2);
        let extent =
            Extent { x: x as i16, y: y as i16, width: width as u16, height: height as u16 };
        self.mask(extent, Sprite { shape, ..cell });
    }

    /// Adds the letters of a row of cells that starts at `column`.
    #[inline(always)]
    fn text(&mut self, column: i16, row: i16, cells: &[Option<Cell>]) {
        for (cell, column) in cells.iter().zip(column..) {
            let Some(cell) = cell.as_ref().filter(|cell| cell.glyph != ' ') else { continue };
            let corner = (self.metrics.x(column), self.metrics.y(row));
            self.glyph(corner, cell.glyph, cell.weight, cell.ink, u8::MAX);
        }
    }

    /// Adds an upright wash over `[x, y, width, height]`.
    fn wash(&mut self, bounds: [i32; 4], [across, down]: [Falloff; 2], ink: Rgb888, opacity: u8) {
        self.sprites.push(wash(bounds, SpriteShape::Wash { across, down, lean: 0 }, ink, opacity));
    }
}

fn wash([x, y, width, height]: [i32; 4], shape: SpriteShape, ink: Rgb888, opacity: u8) -> Sprite {
    let length = |pixels: i32| pixels.clamp(0, u16::MAX.into()) as u16;
    let (width, height) = (length(width), length(height));
    Sprite { x, y, width, height, ink: channels(ink), opacity, shape, ..Sprite::NOTHING }
}
