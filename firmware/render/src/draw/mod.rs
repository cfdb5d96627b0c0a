//! From a scene to pixels, in four steps.
//!
//! 1. `place` lists the scene as sprites: rectangles of pixels, back to front. For a turned
//!    screen it then turns their places, as the atlas has turned their letters.
//! 2. `damage` sums up what touches each tile, a cell tall and sixteen pixels wide, and compares
//!    that with what the page was last given.
//! 3. `paint` composes each row of tiles in a band of red, green and blue lines.
//! 4. `pack` writes the band's changed tiles in the surface's format.
//!
//! Pixels are handled sixteen or thirty-two at a time. What differs between processors is in
//! `vectors`.

mod damage;
mod encode;
mod lanes;
mod lookahead;
mod map_grid;
mod masks;
mod metrics;
mod neighbours;
mod pack;
mod paint;
mod pairs;
mod place;
mod scene_rows;
mod sprite;
mod strip;
mod vectors;

use core::ops::DerefMut;

use crate::{Area, Cell, FramePage, Layout, Paper, PixelFormat, Scene, Surface};
use damage::{Changes, Damage};
use lookahead::Lookahead;
use map_grid::MapGrid;
pub use masks::Typefaces;
use masks::{Atlas, VariantCache};
use metrics::Metrics;
use pack::Packer;
use paint::{Band, Masks, PaperLine, PaperLines};
use scene_rows::SceneRows;
use sprite::{Sprite, SpriteList};
pub use vectors::Instructions;
use vectors::Vectors;

/// How the host lends the renderer its buffers. It is asked only by [`Renderer::new`].
pub trait Memory {
    /// A run of values that lasts as long as the renderer.
    type Buffer<T: 'static>: DerefMut<Target = [T]>;

    /// `length` copies of `value`. A host may leave zeros unmapped until they are touched, so the
    /// buffers that every frame needs start as something else.
    fn lend<T: Copy + 'static>(&mut self, length: usize, value: T) -> Self::Buffer<T>;
}

/// Draws scenes for one [`Layout`], and remembers what each of two pages holds.
pub struct Renderer<M: Memory> {
    layout: Layout,
    seen: Metrics,
    metrics: Metrics,
    instructions: Instructions,
    atlas: Atlas<M>,
    variants: VariantCache<M>,
    sprites: M::Buffer<Sprite>,
    turned_cells: M::Buffer<Option<Cell>>,
    turned_papers: M::Buffer<Paper>,
    damage: Damage<M>,
    band: M::Buffer<u8>,
    paper_lines: M::Buffer<PaperLine>,
    doubled_row: M::Buffer<u8>,
    /// `None` while a page's pixels are unknown.
    page_formats: [Option<PixelFormat>; 2],
}

impl<M: Memory> Renderer<M> {
    /// Borrows every buffer that it will need, and has `typefaces` draw every letter.
    pub fn new(layout: Layout, memory: &mut M, typefaces: &mut dyn Typefaces) -> Self {
        let seen = Metrics::new(&layout);
        let metrics = seen.turned(layout.rotation);
        Self {
            layout,
            seen,
            metrics,
            instructions: Instructions::Baseline,
            atlas: Atlas::new(&seen, layout.rotation, memory, typefaces),
            variants: VariantCache::new(&seen, memory),
            sprites: memory.lend(SpriteList::CAPACITY, Sprite::NOTHING),
            turned_cells: memory.lend(SceneRows::room_needed(&metrics), None),
            turned_papers: memory.lend(SceneRows::room_needed(&metrics), Paper::BLACK),
            damage: Damage::new(&metrics, memory),
            band: memory.lend(paint::bytes_needed(&metrics), u8::MAX),
            paper_lines: memory.lend(PaperLines::COUNT, PaperLines::BLANK),
            doubled_row: memory.lend(Packer::BYTES_NEEDED, 0),
            page_formats: [None; 2],
        }
    }

    /// Draws with these from now on, which changes its speed and no pixel.
    pub fn use_instructions(&mut self, instructions: Instructions) {
        self.instructions = instructions;
    }

    /// Where the cells are.
    pub const fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Forgets everything drawn so far, so that each page is next drawn whole.
    pub fn invalidate(&mut self) {
        self.variants.clear();
        self.page_formats = [None; 2];
    }

    /// Makes `surface` show `scene`, given that it still holds what was last drawn on `page`.
    /// Returns how many pixels that took. Whatever does not fit the surface is left out.
    pub fn draw(&mut self, scene: &Scene, surface: &mut Surface, page: FramePage) -> u64 {
        self.draw_part(scene, surface, page, None)
    }

    /// As [`Self::draw`], for a host that may cover all but a `part`: the rest may be left undrawn.
    /// Call [`Self::invalidate`] before drawing any more than that part.
    pub fn draw_part(
        &mut self,
        scene: &Scene,
        surface: &mut Surface,
        page: FramePage,
        part: Option<Area>,
    ) -> u64 {
        let (seen, metrics) = (&self.seen, &self.metrics);
        let format = Some(surface.format());
        let unknown = core::mem::replace(&mut self.page_formats[page as usize], format) != format;

        let atlas = self.atlas.view();
        let (instructions, scanlines) = (self.instructions, scene.treatment.scanlines);
        let map = MapGrid::new(&scene.projection, seen);
        let mut sprites = SpriteList::new(&mut self.sprites, map.window, seen);
        place::scene(scene, &map, seen, atlas, &mut sprites);
        let map = map.turned(seen, metrics);
        place::turn(&mut sprites, map.window, seen, metrics);
        place::double_rows(sprites.covered_mut(), metrics);
        let scene_rows =
            SceneRows::new(scene, map, metrics, &mut self.turned_cells, &mut self.turned_papers);
        self.damage.sign_tiles(&scene_rows, &sprites, scanlines, metrics);

        let lookahead = Lookahead::new(surface, metrics);
        let mut packer = Packer::new(surface, &mut self.doubled_row, metrics, scanlines);
        let mut written = if unknown && part.is_none() { packer.blank_margins() } else { 0 };
        let mut painter = BandPainter {
            scene_rows,
            sprites,
            metrics,
            band: &mut self.band,
            lines: PaperLines::new(&mut self.paper_lines, &map, metrics),
            masks: Masks { atlas, variants: self.variants.view(), seen },
            lookahead,
        };
        for row in part.map_or(0..metrics.rows, |cells| metrics.bands_across(cells)) {
            for panel in metrics.panels() {
                let blank = |tiles| written += packer.blank(tiles, row);
                if let Some(changes) = self.damage.take_changes(page, row, panel, unknown, blank) {
                    written += painter.draw(instructions, row, changes, &mut packer);
                }
            }
        }
        written
    }
}

/// Paints the bands of one frame. It is not generic, so that its code is
/// compiled and optimised here rather than in the host.
struct BandPainter<'a> {
    scene_rows: SceneRows<'a>,
    sprites: SpriteList<'a>,
    metrics: &'a Metrics,
    band: &'a mut [u8],
    lines: PaperLines<'a>,
    masks: Masks<'a>,
    lookahead: Lookahead,
}

impl BandPainter<'_> {
    /// Returns how many pixels it wrote.
    fn draw(&mut self, with: Instructions, row: i16, changes: Changes, packer: &mut Packer) -> u64 {
        match with {
            Instructions::Baseline => self.draw_with(vectors::baseline(), row, changes, packer),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(avx2) => self.draw_with(avx2, row, changes, packer),
        }
    }

    fn draw_with(
        &mut self,
        vectors: impl Vectors,
        row: i16,
        changes: Changes,
        packer: &mut Packer,
    ) -> u64 {
        let Self { scene_rows, sprites, metrics, band, lines, masks, lookahead } = self;
        let map = &scene_rows.map;
        let mut band = Band::new(band, vectors, metrics, map, row, changes.tiles, lookahead);
        paint::band(&mut band, scene_rows, sprites, changes.sprites, lines, masks);
        packer.write(&band)
    }
}
