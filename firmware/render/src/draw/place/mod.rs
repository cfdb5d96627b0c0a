//! Listing a scene as sprites.

mod border;
mod curved_paper;
mod distortion;
mod figures;
mod overlays;
mod pane;
mod reshaped;
mod soft;
mod turn;

use core::ops::Range;

use super::lanes::channels;
use super::map_grid::MapGrid;
use super::masks::{AtlasView, Extent, GlyphId, SourceSize};
use super::metrics::Metrics;
use super::sprite::{Falloff, Sprite, SpriteList, SpriteShape};
use crate::repertoire::joins;
use crate::{Cell, Face, Form, Layer, Letter, Magnification, MapLayer, Rgb888, Scale, Scene};
use distortion::Distortion;
use reshaped::{Reshaped, Reshaper};
pub use soft::double_rows;
pub use turn::sprites as turn;

/// In pixels. It keeps a leaning light's size within a sprite's.
const MAX_LEAN: i32 = 1 << 14;
const LAYERS: usize = Layer::Overlay as usize + 1;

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
        reshaper: Reshaper::new(atlas, metrics, treatment.face, scene.projection.magnification),
        atlas,
        sprites,
        distortion: Distortion::new(treatment, metrics),
        layers: layers(scene.map.letters()),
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

    placer.grid = *metrics;
    let distortion = core::mem::replace(&mut placer.distortion, Distortion::FLAT);
    placer.reshaper = Reshaper::new(atlas, metrics, Face::Smooth, Magnification::NONE);
    border::wings(&mut placer, treatment.wings, &scene.wings);
    placer.reshaper = Reshaper::new(atlas, metrics, treatment.face, Magnification::NONE);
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
    reshaper: Reshaper<'a>,
    atlas: AtlasView<'a>,
    sprites: &'a mut SpriteList<'list>,
    distortion: Distortion,
    /// For each layer, the scene's letters from its first that is seen to its last.
    layers: [Range<usize>; LAYERS],
    /// The room that the scene's letters leave over, for forms that take several sprites.
    spare_sprites: usize,
}

impl Placer<'_, '_> {
    fn layer(&mut self, scene: &Scene, layer: Layer) {
        let bends = matches!(layer, Layer::Mark | Layer::Square);
        let lenses = if bends { scene.map.lenses() } else { &[] };
        let letters = &scene.map.letters()[self.layers[layer as usize].clone()];
        for letter in letters.iter().filter(|letter| letter.layer == layer && letter.opacity > 0) {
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
        let Reshaper { face, magnification, .. } = self.reshaper;
        if !is_plain || face == Face::Coarse || magnification != Magnification::NONE {
            return self.any_letter(letter);
        }
        let Letter { column, row, offset, .. } = *letter;
        let x = self.grid.x(column) + self.grid.across(offset.x.into());
        let y = self.grid.y(row) + self.grid.down(offset.y.into());
        let style =
            Cell { weight: letter.weight, ..Cell::new(letter.glyph, letter.ink, letter.ink) };
        self.glyph((x, y), &style, letter.opacity, shows_fringe(letter));
    }

    /// Adds a letter as the atlas has it, in the cell that has this corner on a flat screen.
    #[inline(always)]
    fn glyph(
        &mut self,
        (x, y): (i32, i32),
        &Cell { glyph: letter, weight, ink, .. }: &Cell,
        opacity: u8,
        shows_fringe: bool,
    ) {
        let (x, y, fringe) = self.distortion.bend(x, y);
        // Lines and bars would show a seam wherever the fringe widens.
        let fringe = if shows_fringe && !joins(letter) { fringe } else { 0 };
        let glyph = self.atlas.glyph(GlyphId::new(
            letter,
            self.reshaper.face,
            weight,
            SourceSize::Terminal,
        ));
        let (ink, shape) = (channels(ink), SpriteShape::Plain(glyph.start));
        self.mask(glyph.extent, Sprite { x, y, ink, opacity, fringe, shape, ..Sprite::NOTHING });
    }

    fn any_letter(&mut self, letter: &Letter) {
        let (metrics, grid) = (self.metrics, &self.grid);
        let (mut x, mut y) =
            (grid.across(letter.offset.x.into()), grid.down(letter.offset.y.into()));
        if self.reshaper.is_coarse(letter) {
            let (width, height) = grid.coarse_block();
            (x, y) = (x / width * width, y / height * height);
        }
        let (x, y) = centred((grid.x(letter.column) + x, grid.y(letter.row) + y), grid, metrics);
        let (x, y, fringe) = self.distortion.bend(x, y);
        let (ink, opacity) = (channels(letter.ink), letter.opacity);
        let cell = Sprite { x, y, ink, opacity, ..Sprite::NOTHING };
        match letter.form {
            Form::Glow | Form::Ring => self.light(letter, cell),
            Form::Block { front, side } => figures::block(self, letter, cell, front, side),
            Form::Streak(reach) => figures::streak(self, letter, cell, reach),
            Form::Noise { seed, density } => figures::noise(self, letter, cell, seed, density),
            Form::Glyph | Form::AlternateLines | Form::Mosaic(_) => {
                let Reshaped { shape, extent, takes_fringe } = self.reshaper.reshape(letter);
                let fringe = if takes_fringe && shows_fringe(letter) { fringe } else { 0 };
                self.mask(extent, Sprite { shape, fringe, ..cell });
            }
        }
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
            self.glyph(corner, cell, u8::MAX, true);
        }
    }

    /// Adds an upright wash over `[x, y, width, height]`.
    fn wash(&mut self, bounds: [i32; 4], [across, down]: [Falloff; 2], ink: Rgb888, opacity: u8) {
        self.sprites.push(wash(bounds, SpriteShape::Wash { across, down, lean: 0 }, ink, opacity));
    }
}

fn layers(letters: &[Letter]) -> [Range<usize>; LAYERS] {
    let mut layers = [const { 0..0 }; LAYERS];
    for (index, letter) in letters.iter().enumerate().filter(|(_, letter)| letter.opacity > 0) {
        let layer = &mut layers[letter.layer as usize];
        *layer = if layer.end == 0 { index } else { layer.start }..index + 1;
    }
    layers
}

/// On faint letters and on marks it would not be seen.
#[inline(always)]
fn shows_fringe(letter: &Letter) -> bool {
    letter.opacity == u8::MAX && letter.layer != Layer::Mark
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
