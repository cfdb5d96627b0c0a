//! Finding what changed. Each tile has a signature of everything that touches it, in order, and
//! each page keeps the signatures of what it was last given.

mod paper_sums;
mod sprites;

use core::ops::Range;

use embedded_graphics::pixelcolor::IntoStorage;

use self::paper_sums::PaperSums;
use self::sprites::SpriteSigner;
use super::Memory;
use super::lanes::{LANES, PAIR};
use super::map_grid::Bounds;
use super::metrics::Metrics;
use super::pairs::Pairs;
use super::scene_rows::SceneRows;
use super::sprite::SpriteList;
use crate::{Cell, FramePage};

/// Words in one band's set of sprites.
const SET_WORDS: usize = SpriteList::CAPACITY.div_ceil(u64::BITS as usize);
/// Arbitrary odd numbers with well-mixed bits.
const SALTS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xbf58_476d_1ce4_e5b9];
/// A flag above a paper's 24 bits of colour.
const WRITTEN: u64 = 1 << 24;

pub struct Damage<M: Memory> {
    tiles: usize,
    /// What every signature starts as.
    untouched: u64,
    wanted: M::Buffer<u64>,
    shown: [M::Buffer<u64>; 2],
    /// For each band, a bit for each sprite that touches it.
    sprite_sets: M::Buffer<u64>,
    changed_before: M::Buffer<u32>,
    paper_sums: M::Buffer<u64>,
    pair_corners: M::Buffer<[u8; 2]>,
}

/// The work in one panel of a band.
pub struct Changes<'a> {
    pub tiles: ChangedTiles<'a>,
    pub sprites: SpriteSet<'a>,
}

impl<M: Memory> Damage<M> {
    pub fn new(metrics: &Metrics, memory: &mut M) -> Self {
        let (tiles, bands) = (metrics.tiles, metrics.rows as usize);
        Self {
            tiles,
            untouched: 0,
            wanted: memory.lend(tiles * bands, 1),
            shown: [(); 2].map(|()| memory.lend(tiles * bands, 1)),
            sprite_sets: memory.lend(SET_WORDS * bands, 1),
            changed_before: memory.lend(tiles + 1, 0),
            paper_sums: memory.lend(PaperSums::ROOM, 1),
            pair_corners: memory.lend(tiles.div_ceil(2), [0; 2]),
        }
    }

    /// Works out every tile's signature, and every band's sprites.
    pub fn sign_tiles(
        &mut self,
        scene_rows: &SceneRows,
        sprites: &SpriteList,
        scanlines: u8,
        metrics: &Metrics,
    ) {
        let window = scene_rows.map.window;
        self.untouched = u64::from(scanlines) ^ bounds_word(window);
        self.wanted.fill(self.untouched);
        let sums = PaperSums::new(scene_rows, &mut self.paper_sums, &mut self.pair_corners);
        for (band, signatures) in (0..).zip(self.wanted.chunks_exact_mut(self.tiles)) {
            sign_cells(scene_rows.cells(band), metrics, signatures);
            sign_papers(scene_rows, &sums, band, metrics, signatures);
        }
        self.sprite_sets.fill(0);
        let (under, over) = sprites.all().split_at(sprites.covered());
        let (signatures, sets) = (&mut self.wanted, &mut self.sprite_sets);
        let mut signer = SpriteSigner { metrics, map: &scene_rows.map, signatures, sets };
        signer.sign(under, 0, true);
        signer.sign(over, under.len(), false);
    }

    /// What must be drawn in one panel of a band, if anything. The page is then taken to show it.
    /// Changed tiles that nothing touches need no drawing, and go to `blank` a run at a time.
    pub fn take_changes(
        &mut self,
        page: FramePage,
        row: i16,
        panel: Range<usize>,
        everything: bool,
        mut blank: impl FnMut(Range<usize>),
    ) -> Option<Changes<'_>> {
        let band = row as usize;
        let wanted = &self.wanted[band * self.tiles..][panel.clone()];
        let shown = &mut self.shown[page as usize][band * self.tiles..][panel.clone()];
        if !everything && wanted == shown {
            return None;
        }
        let untouched = self.untouched;
        let (mut changed, mut blanks, mut pairs) = (0, 0, Pairs::NONE);
        self.changed_before[..=panel.start].fill(0);
        let tiles = wanted.iter().zip(shown).zip(&mut self.changed_before[panel.start + 1..]);
        for (tile, ((&wanted, shown), count)) in panel.clone().zip(tiles) {
            let differs = everything | (wanted != *shown);
            if differs & (wanted == untouched) {
                blanks += 1;
            } else {
                changed += u32::from(differs);
                pairs |= Pairs::holding(tile, differs);
                if blanks > 0 {
                    blank(tile - core::mem::take(&mut blanks)..tile);
                }
            }
            (*shown, *count) = (wanted, changed);
        }
        if blanks > 0 {
            blank(panel.end - blanks..panel.end);
        }
        self.changed_before[panel.end..].fill(changed);
        let sprites = SpriteSet(&self.sprite_sets[band * SET_WORDS..][..SET_WORDS]);
        let (before, panel) = (&self.changed_before, (panel.start, panel.end));
        (changed > 0).then_some(Changes { tiles: ChangedTiles { before, panel, pairs }, sprites })
    }
}

/// The tiles to be drawn, which are all in one panel.
#[derive(Clone, Copy)]
pub struct ChangedTiles<'a> {
    /// For each tile of the band, and for its end, how many of them come before.
    before: &'a [u32],
    panel: (usize, usize),
    /// The pairs that they are in.
    pub pairs: Pairs,
}

impl ChangedTiles<'_> {
    #[inline]
    pub fn any(self, tiles: Range<usize>) -> bool {
        self.before[tiles.start] != self.before[tiles.end]
    }

    #[inline]
    pub fn all(self, tiles: Range<usize>) -> bool {
        (self.before[tiles.end] - self.before[tiles.start]) as usize == tiles.len()
    }

    pub fn panel(self) -> Range<usize> {
        self.panel.0..self.panel.1
    }

    /// Each unbroken run of them.
    pub fn runs(self) -> impl Iterator<Item = Range<usize>> {
        let (left, end) = self.panel;
        let tile = move |x: i32| (left + x as usize / LANES).min(end);
        let (mut pairs, mut rest) = (self.pairs.runs(), 0..0);
        core::iter::from_fn(move || {
            let start = loop {
                match rest.find(|&tile| self.any(tile..tile + 1)) {
                    Some(start) => break start,
                    None => rest = pairs.next().map(|run| tile(run.start)..tile(run.end))?,
                }
            };
            if self.all(start..rest.end - 1) {
                rest.start = (rest.end - 1).max(start + 1);
            }
            let unchanged = rest.find(|&tile| !self.any(tile..tile + 1));
            Some(start..unchanged.unwrap_or(rest.end))
        })
    }
}

#[derive(Clone, Copy)]
pub struct SpriteSet<'a>(&'a [u64]);

impl SpriteSet<'_> {
    /// The members among some sprites, back to front.
    #[inline(always)]
    pub fn within(self, sprites: Range<usize>) -> impl Iterator<Item = usize> {
        const BITS: usize = u64::BITS as usize;
        let mut position = sprites.start / BITS;
        let mut words = self.0[position..sprites.end.div_ceil(BITS)].iter();
        let mut bits = words.next().map_or(0, |word| word & u64::MAX << (sprites.start % BITS));
        core::iter::from_fn(move || {
            while bits == 0 {
                (position, bits) = (position + 1, *words.next()?);
            }
            let index = position * BITS + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            (index < sprites.end).then_some(index)
        })
    }
}

#[inline(always)]
fn add_to_signature(signature: &mut u64, addition: u64) {
    *signature = (signature.rotate_left(29) ^ addition).wrapping_mul(SALTS[0]);
}

fn bounds_word(Bounds { left, top, right, bottom }: Bounds) -> u64 {
    let mut word = SALTS[1];
    [left, top, right, bottom]
        .into_iter()
        .for_each(|edge| add_to_signature(&mut word, edge as u64));
    word
}

/// Adds to the tiles under some columns of pixels. On a screen too narrow for the terminal, some
/// have no tile.
#[inline(always)]
fn sign_span(signatures: &mut [u64], pixels: Range<i32>, word: u64) {
    let end = (pixels.end as usize).div_ceil(LANES).min(signatures.len());
    let start = (pixels.start as usize / LANES).min(end);
    signatures[start..end].iter_mut().for_each(|tile| add_to_signature(tile, word));
}

fn sign_cells(cells: &[Option<Cell>], metrics: &Metrics, signatures: &mut [u64]) {
    for (cell, column) in cells.iter().zip(0..) {
        if let Some(cell) = cell {
            let word = u64::from(cell.paper.into_storage()) | WRITTEN | (column as u64) << 32;
            sign_span(signatures, metrics.x(column)..metrics.x(column + 1), word);
        }
    }
}

/// How two tiles are shaded depends on the paper of both, so they share a signature.
fn sign_papers(
    scene_rows: &SceneRows,
    sums: &PaperSums,
    band: i16,
    metrics: &Metrics,
    signatures: &mut [u64],
) {
    let (place, word) =
        (bounds_word(scene_rows.map.squares), sums.in_band(scene_rows, band, metrics));
    let window = scene_rows.map.window;
    scene_rows.each_span(
        band,
        window.left..window.right.min(metrics.width),
        metrics,
        |span, paper| {
            if paper.is_some() {
                return;
            }
            let (pairs, odd) = signatures.as_chunks_mut::<2>();
            for pair in span.start as usize / PAIR..(span.end as usize).div_ceil(PAIR) {
                let Some(word) = word(pair).map(|word| word.wrapping_add(place)) else { continue };
                match pairs.get_mut(pair) {
                    Some(tiles) => tiles.iter_mut().for_each(|tile| add_to_signature(tile, word)),
                    None => odd.iter_mut().for_each(|tile| add_to_signature(tile, word)),
                }
            }
        },
    );
}
