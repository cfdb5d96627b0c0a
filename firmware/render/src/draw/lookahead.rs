//! Fetching the surface into the cache while bands are painted.
//!
//! A frame is larger than a core's cache. Without this, memory is idle while a band is painted, and
//! the processor waits for it while the band is written. The addresses are only ever hints, so they
//! may be off the surface.

use core::ops::Range;

use super::metrics::{CACHE_LINE, Metrics};
use super::vectors::Vectors;
use crate::Surface;

/// How many hints are given at a time. Many more would stall the painting.
const HINTS: usize = 4;
/// The bytes from each hint to the next. The processor fetches the line between by itself.
const SPACING: usize = 2 * CACHE_LINE;
/// How many bands may be fetched from the top of the one being painted. A band of text is painted
/// too quickly to fetch its own.
const BANDS: i32 = 3;

pub struct Lookahead {
    origin: *const u8,
    stride: usize,
    /// How many bytes of a row one drawn pixel becomes.
    depth: usize,
    /// Which bytes of each row are fetched.
    columns: Range<usize>,
    /// The next byte to fetch, and the end of those in its row.
    next: *const u8,
    row_end: *const u8,
    /// The end of the band being painted, and of those that may be fetched.
    band_end: *const u8,
    limit: *const u8,
}

impl Lookahead {
    pub fn new(surface: &Surface, metrics: &Metrics) -> Self {
        let (origin, stride) = (surface.address(), surface.stride());
        let depth = surface.format().bytes_per_pixel() * metrics.magnification as usize;
        let [next, row_end, band_end, limit] = [origin; 4];
        Self { origin, stride, depth, columns: 0..0, next, row_end, band_end, limit }
    }

    /// Turns to some columns of a band, expecting that the next bands will change in the same.
    #[inline(always)]
    pub fn aim<V: Vectors>(&mut self, row: i16, columns: &Range<i32>, metrics: &Metrics) {
        if !V::PREFETCHES {
            return;
        }
        let bytes = |lines: i32| self.stride.wrapping_mul((lines * metrics.magnification) as usize);
        let top = self.origin.wrapping_add(bytes(metrics.y(row)));
        let columns = columns.start as usize * self.depth..columns.end as usize * self.depth;
        // Most of the hints for a narrow run would fall beside it.
        let height = if columns.len() < HINTS * SPACING { 0 } else { metrics.cell_height };
        [self.band_end, self.limit] =
            [1, BANDS].map(|bands| top.wrapping_add(bytes(bands * height)));
        if columns != self.columns || self.next < top {
            [self.next, self.row_end] = [columns.start, columns.end].map(|x| top.wrapping_add(x));
        }
        self.columns = columns;
    }

    /// Asks for a little more. This is for painting that leaves memory idle.
    #[inline(always)]
    pub fn advance(&mut self, vectors: impl Vectors) {
        self.advance_before(vectors, self.limit);
    }

    /// The same, unless it has all of this band. This is for painting that is mostly stores.
    #[inline(always)]
    pub fn keep_up(&mut self, vectors: impl Vectors) {
        self.advance_before(vectors, self.band_end);
    }

    #[inline(always)]
    fn advance_before<V: Vectors>(&mut self, vectors: V, end: *const u8) {
        if !V::PREFETCHES || self.next >= end {
            return;
        }
        let mut next = self.next;
        for _ in 0..HINTS {
            vectors.prefetch_far(next);
            next = next.wrapping_add(SPACING);
        }
        if next >= self.row_end {
            self.row_end = self.row_end.wrapping_add(self.stride);
            next = next.max(self.row_end.wrapping_sub(self.columns.len()));
        }
        self.next = next;
    }
}
