//! Listing a scene as sprites.

mod border;
mod curved_paper;
mod distortion;
mod figures;
mod overlays;
mod pane;
mod soft;
mod turn;

use super::lanes::channels;
use super::map_grid::MapGrid;
use super::masks::{AtlasView, Extent, GlyphId, MaskSource, SourceSize, Variant};
use super::metrics::Metrics;
use super::sprite::{Falloff, Sprite, SpriteList, SpriteShape};
use crate::repertoire::joins;
use crate::{
    Cell, Face, Form, Layer, Letter, Magnification, MapLayer, Rgb888, Scale, Scene, UNIT, Weight,
};
use distortion::Distortion;
pub use soft::double_rows;
pub use turn::sprites as turn;

/// In pixels. It keeps a leaning light's size within a sprite's.
const MAX_LEAN: i32 = 1 << 14;
/// A letter at least this large is made from the large ones.
const LARGE_FROM: u16 = 6 * UNIT as u16 / 5;

pub fn scene(
    scene: &Scene,
    map: &MapGrid,
    metrics: &Metrics,
    atlas: AtlasView,
    sprites: &mut SpriteList,
) {
    let treatment = &scene.treatment;
    let mut placer = Placer {
        metrics,
        grid: map.as_cells(metrics),
        magnification: scene.projection.magnification,
        atlas,
        sprites,
        face: treatment.face,
        distortion: Distortion::new(treatment, metrics),
        spare_sprites: MapLayer::MAX_LETTERS - scene.map.letters().len(),
    };
    // Only a magnified map has room for a bevel. The whole view has the terminal's rim instead.
    let pane = treatment.rim.filter(|_| scene.projection.is_magnified());
    pane.into_iter().for_each(|colour| pane::over_map(&mut placer, map.window, colour));
    for layer in [Layer::Behind, Layer::Mark, Layer::Square, Layer::Front] {
        placer.layer(scene, layer);
    }
    treatment.beam.into_iter().for_each(|beam| border::beam(&mut placer, beam));
    placer.sprites.cover_with_terminal();

    (placer.grid, placer.magnification) = (*metrics, Magnification::NONE);
    let distortion = core::mem::replace(&mut placer.distortion, Distortion::FLAT);
    placer.face = Face::Smooth;
    border::wings(&mut placer, treatment.wings, &scene.wings);
    placer.face = treatment.face;
    overlays::wing_text(&mut placer, &scene.wings);
    placer.distortion = distortion;
    if placer.distortion.is_curved() {
        curved_paper::follow_letters(&mut placer, &scene.terminal);
    }
    for row in 0..metrics.rows {
        let cells = scene.terminal.row(row);
        placer.text(0, row, &cells[..cells.len().min(metrics.columns as usize)]);
    }
    overlays::chart(&mut placer, &scene.chart);
    placer.layer(scene, Layer::Overlay);
    border::lights(&mut placer, treatment, pane.is_some());
}

struct Placer<'a, 'list> {
    metrics: &'a Metrics,
    /// The cells that letters have their homes in: the map's squares, and later the terminal's.
    grid: Metrics,
    magnification: Magnification,
    atlas: AtlasView<'a>,
    sprites: &'a mut SpriteList<'list>,
    face: Face,
    distortion: Distortion,
    /// The room that the scene's letters leave over, for forms that take several sprites.
    spare_sprites: usize,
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
        if !is_plain || self.face == Face::Coarse || self.magnification != Magnification::NONE {
            return self.any_letter(letter);
        }
        let Letter { column, row, offset, .. } = *letter;
        let x = self.grid.x(column) + self.grid.across(offset.x.into());
        let y = self.grid.y(row) + self.grid.down(offset.y.into());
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
        let glyph = self.atlas.glyph(GlyphId::new(letter, self.face, weight, SourceSize::Terminal));
        let (ink, shape) = (channels(ink), SpriteShape::Plain(glyph.start));
        self.mask(glyph.extent, Sprite { x, y, ink, opacity, fringe, shape, ..Sprite::NOTHING });
    }

    fn any_letter(&mut self, letter: &Letter) {
        let (metrics, grid) = (self.metrics, &self.grid);
        let (mut x, mut y) =
            (grid.across(letter.offset.x.into()), grid.down(letter.offset.y.into()));
        let coarse = self.face == Face::Coarse && letter.layer != Layer::Overlay;
        if coarse {
            let (width, height) = grid.coarse_block();
            (x, y) = (x / width * width, y / height * height);
        }
        let (x, y) = centred((grid.x(letter.column) + x, grid.y(letter.row) + y), grid, metrics);
        let (x, y, fringe) = self.distortion.bend(x, y);
        let (ink, opacity) = (channels(letter.ink), letter.opacity);
        let cell = Sprite { x, y, ink, opacity, ..Sprite::NOTHING };
        let (size, scale) = self.source_for(letter.scale);
        let source = match letter.form {
            Form::Glow | Form::Ring => return self.light(letter, cell),
            Form::Block { front, side } => return figures::block(self, letter, cell, front, side),
            Form::Streak(reach) => return figures::streak(self, letter, cell, reach),
            Form::Noise { seed, density } => {
                return figures::noise(self, letter, cell, seed, density);
            }
            Form::Mosaic(letters) => MaskSource::Mosaic(letters),
            Form::Glyph | Form::AlternateLines => {
                let face = if coarse { Face::Smooth } else { self.face };
                MaskSource::Glyph(GlyphId::new(letter.glyph, face, letter.weight, size))
            }
        };
        let (x, y) = centred((x, y), metrics, &size.metrics(metrics));
        let mut variant = Variant::new(source, size, scale, letter.shear);
        variant.coarse = coarse;
        variant.alternate_lines = letter.form == Form::AlternateLines;
        variant.two_levels = self.face == Face::Dos;
        let (extent, shape) = match source {
            MaskSource::Glyph(glyph) if variant.keeps_pixels() && !variant.alternate_lines => {
                let glyph = self.atlas.glyph(glyph);
                (glyph.extent, SpriteShape::Plain(glyph.start))
            }
            _ => (variant.extent(self.atlas, metrics), SpriteShape::Reshaped(variant)),
        };
        let fringe = if joins(letter.glyph) { 0 } else { fringe };
        self.mask(extent, Sprite { x, y, shape, fringe, ..cell });
    }

    /// Which letters one of this scale is made from, and its scale against those.
    #[inline(always)]
    fn source_for(&self, scale: Scale) -> (SourceSize, Scale) {
        let [x, y] = [scale.x, scale.y].map(|scale| self.magnification.enlarge(scale.into()));
        let is_large = x.min(y) >= LARGE_FROM.into();
        let size = if is_large { SourceSize::Large } else { SourceSize::Terminal };
        let (cell, source) = (self.metrics, size.metrics(self.metrics));
        let x = (x * cell.cell_width / source.cell_width).min(u16::MAX.into()) as u16;
        let y = (y * cell.cell_height / source.cell_height).min(u16::MAX.into()) as u16;
        (size, Scale { x, y })
    }

    /// Adds the part of `cell` that a mask takes up.
    #[inline(always)]
    fn mask(&mut self, extent: Extent, cell: Sprite) {
        let (x, y) = (cell.x + i32::from(extent.x), cell.y + i32::from(extent.y));
        self.sprites.push(Sprite { x, y, width: extent.width, height: extent.height, ..cell });
    }

    fn light(&mut self, letter: &Letter, cell: Sprite) {
        let metrics = self.metrics;
        let width = self.grid.across(letter.scale.x.min(Scale::MAX.x).into());
        let height = self.grid.down(letter.scale.y.min(Scale::MAX.y).into());
        let (shape, lean) = if letter.form == Form::Ring {
            (SpriteShape::Ring, 0)
        } else {
            let widest = (4 * width).min(MAX_LEAN);
            let lean = (width * i32::from(letter.shear) / 256).clamp(-widest, widest) as i16;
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

/// The corner of a cell of `inner`'s size, in the middle of one of `outer`'s that has this corner.
#[inline(always)]
fn centred((x, y): (i32, i32), outer: &Metrics, inner: &Metrics) -> (i32, i32) {
    (x + (outer.cell_width - inner.cell_width) / 2, y + (outer.cell_height - inner.cell_height) / 2)
}

fn wash([x, y, width, height]: [i32; 4], shape: SpriteShape, ink: Rgb888, opacity: u8) -> Sprite {
    let length = |pixels: i32| pixels.clamp(0, u16::MAX.into()) as u16;
    let (width, height) = (length(width), length(height));
    Sprite { x, y, width, height, ink: channels(ink), opacity, shape, ..Sprite::NOTHING }
}
