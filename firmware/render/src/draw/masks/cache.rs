//! Masks of the variants in use. When it is full it is emptied, and fills again as they are drawn.

use super::huge::{HugeMask, HugeShape};
use super::resample::{self, Scratch};
use super::turn::turn;
use super::variant::MAX_LEAN_CELLS;
use super::{AtlasView, Variant};
use crate::draw::Memory;
use crate::draw::lanes::{LANES, Lanes};
use crate::draw::metrics::Metrics;
use crate::draw::vectors::Vectors;
use crate::{Rotation, Scale, UNIT};

const SLOTS: usize = 4096;
/// Keeping a quarter of the slots empty keeps searches short.
const MAX_ENTRIES: usize = SLOTS * 3 / 4;
/// Room for the largest mask and its draft, or for thousands of the usual size.
const LARGEST_MASKS: usize = 2;

#[derive(Clone, Copy)]
struct CacheSlot {
    /// Zero while empty.
    key: u64,
    start: u32,
}

impl CacheSlot {
    const EMPTY: Self = Self { key: 0, start: u32::MAX };
}

#[derive(Default)]
struct Occupancy {
    entries: usize,
    strips: usize,
}

pub struct VariantCache<M: Memory> {
    slots: M::Buffer<CacheSlot>,
    strips: M::Buffer<Lanes>,
    occupancy: Occupancy,
    scratch: M::Buffer<Scratch>,
}

impl<M: Memory> VariantCache<M> {
    pub fn new(seen: &Metrics, memory: &mut M) -> Self {
        let metrics = seen.with_large_cell();
        let cells = |scale: u16| i32::from(scale) / i32::from(UNIT) + 2;
        let width = (cells(Scale::MAX.x) + MAX_LEAN_CELLS) * metrics.cell_width;
        let height = cells(Scale::MAX.y) * metrics.cell_height;
        let largest = (width as usize).div_ceil(LANES) * (height as usize).next_multiple_of(LANES);
        Self {
            slots: memory.lend(SLOTS, CacheSlot::EMPTY),
            strips: memory.lend(largest * LARGEST_MASKS, [u8::MAX; LANES]),
            occupancy: Occupancy::default(),
            scratch: memory.lend(1, Scratch::NEW),
        }
    }

    pub fn clear(&mut self) {
        self.view().clear();
    }

    pub fn view(&mut self) -> Variants<'_> {
        Variants {
            slots: &mut self.slots,
            strips: &mut self.strips,
            occupancy: &mut self.occupancy,
            scratch: &mut self.scratch[0],
        }
    }
}

pub struct Variants<'a> {
    slots: &'a mut [CacheSlot],
    strips: &'a mut [Lanes],
    occupancy: &'a mut Occupancy,
    scratch: &'a mut Scratch,
}

impl Variants<'_> {
    /// The variant's mask, and whatever follows it.
    #[inline(always)]
    pub fn strips(
        &mut self,
        vectors: impl Vectors,
        variant: &Variant,
        key: u64,
        atlas: AtlasView,
        metrics: &Metrics,
    ) -> &[Lanes] {
        let found = self.slots[self.slot_for(key)];
        let start =
            if found.key == 0 { self.add(vectors, variant, atlas, metrics) } else { found.start };
        &self.strips[start as usize..]
    }

    /// The same for a huge one.
    pub fn huge(
        &mut self,
        vectors: impl Vectors,
        variant: &Variant,
        atlas: AtlasView,
        metrics: &Metrics,
    ) -> HugeMask<'_> {
        let shape = huge_shape(variant, atlas, metrics);
        HugeMask { shape, strips: self.strips(vectors, variant, variant.key(), atlas, metrics) }
    }

    fn clear(&mut self) {
        if self.occupancy.entries == 0 {
            return;
        }
        self.slots.fill(CacheSlot::EMPTY);
        *self.occupancy = Occupancy::default();
    }

    /// The slot that holds `key`, or else the empty one where it belongs.
    #[inline]
    fn slot_for(&self, key: u64) -> usize {
        const SPREAD: u64 = 0xd6e8_feb8_6659_fd93;
        let scrambled = (key ^ key >> 32).wrapping_mul(SPREAD);
        let mut index = (scrambled >> (u64::BITS - SLOTS.ilog2())) as usize;
        while self.slots[index].key != key && self.slots[index].key != 0 {
            index = (index + 1) % SLOTS;
        }
        index
    }

    #[cold]
    #[inline(never)]
    fn add(
        &mut self,
        vectors: impl Vectors,
        variant: &Variant,
        atlas: AtlasView,
        metrics: &Metrics,
    ) -> u32 {
        let (extent, rotation) = (variant.extent(atlas, metrics), atlas.rotation);
        let huge = variant.is_huge().then(|| huge_shape(variant, atlas, metrics));
        let needed = huge.as_ref().map_or(extent.turned(rotation).storage(), HugeShape::storage);
        // A mask that is to be turned is first drawn in the free room after its own.
        let is_drafted = rotation != Rotation::None && huge.is_none();
        let draft = if is_drafted { extent.storage() } else { 0 };
        if self.occupancy.entries == MAX_ENTRIES
            || self.occupancy.strips + needed + draft > self.strips.len()
        {
            self.clear();
        }
        let (key, start) = (variant.key(), self.occupancy.strips);
        let (mask, free) = self.strips[start..].split_at_mut(needed);
        if let Some(shape) = &huge {
            resample::draw_huge(vectors, variant, shape, atlas, metrics, self.scratch, mask);
        } else {
            let upright = if is_drafted { &mut free[..draft] } else { &mut *mask };
            resample::draw(vectors, variant, extent, atlas, metrics, self.scratch, upright);
        }
        if is_drafted {
            turn(vectors, free, extent, rotation, mask);
        }
        self.slots[self.slot_for(key)] = CacheSlot { key, start: start as u32 };
        self.occupancy.entries += 1;
        self.occupancy.strips += needed;
        start as u32
    }
}

fn huge_shape(variant: &Variant, atlas: AtlasView, seen: &Metrics) -> HugeShape {
    HugeShape::new(
        variant,
        variant.extent(atlas, seen),
        &variant.size.metrics(seen),
        atlas.rotation,
    )
}
