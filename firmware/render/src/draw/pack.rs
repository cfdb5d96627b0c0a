//! Writing a band's changed tiles to the surface, left to right, in the surface's own format.

use core::ops::Range;

use embedded_graphics::prelude::{OriginDimensions, Point, Size};
use embedded_graphics::primitives::Rectangle;

use super::encode::{AnyBitfields, Encoder, FiveSixFive, FourBytes, ThreeBytes};
use super::lanes::{self, LANES, Lanes, Pair};
use super::metrics::Metrics;
use super::paint::Band;
use super::strip::PixelRow;
use super::vectors::{Vectors, out_of_line};
use crate::{Rgb888, RgbColor, Surface};

/// The order in which the pixels of a four by four block round up.
const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

pub struct Packer<'a, 'pixels> {
    output: SurfaceWriter<'a, 'pixels>,
    doubled: &'a mut [u8],
    metrics: &'a Metrics,
}

impl<'a, 'pixels> Packer<'a, 'pixels> {
    pub fn bytes_needed(metrics: &Metrics) -> usize {
        3 * 2 * metrics.tiles * LANES
    }

    pub fn new(
        surface: &'a mut Surface<'pixels>,
        doubled: &'a mut [u8],
        metrics: &'a Metrics,
        scanlines: u8,
    ) -> Self {
        let channels = surface.format().channels();
        let dither = BAYER.map(|ranks| {
            channels.map(|field| {
                lanes::each(|lane| ((u32::from(ranks[lane % 4]) << 4) >> field.length) as u8)
            })
        });
        let brightness = if metrics.shows_scanlines() { !scanlines } else { u8::MAX };
        let scanline = (metrics.scanline() * metrics.magnification) as usize;
        Self { output: SurfaceWriter { surface, scanline, brightness, dither }, doubled, metrics }
    }

    /// Blacks out the screen above and below the terminal, which no band covers.
    pub fn blank_margins(&mut self) -> u64 {
        let Metrics { width, top, .. } = *self.metrics;
        let foot = self.output.surface.size().height as i32;
        self.black_out(0..width, 0..top) + self.black_out(0..width, self.metrics.bottom()..foot)
    }

    /// Blacks out some tiles of one band.
    pub fn blank(&mut self, tiles: Range<usize>, row: i16) -> u64 {
        let columns = (tiles.start * LANES) as i32..(tiles.end * LANES) as i32;
        self.black_out(columns, self.metrics.y(row)..self.metrics.y(row + 1))
    }

    fn black_out(&mut self, columns: Range<i32>, rows: Range<i32>) -> u64 {
        let magnification = self.metrics.magnification;
        let size = Size::new(columns.len() as u32, rows.len() as u32) * magnification as u32;
        let corner = Point::new(columns.start, rows.start) * magnification;
        self.output.surface.black_out(Rectangle::new(corner, size))
    }

    /// Writes the band's changed tiles, and returns how many pixels that was.
    pub fn write(&mut self, band: &Band<impl Vectors>) -> u64 {
        const RED_HIGHEST: [usize; 3] = [0, 1, 2];
        let format = self.output.surface.format();
        let [red, green, blue] = format.channels().map(|field| (field.offset, field.length));
        let order = if red > blue { RED_HIGHEST } else { [2, 1, 0] };
        let [.., spare] = format.encode(Rgb888::BLACK).to_le_bytes();
        match (format.bytes_per_pixel(), [red.max(blue), green, red.min(blue)]) {
            (2, [(11, 5), (5, 6), (0, 5)]) => self.write_with(band, order, FiveSixFive),
            (3, [(16, 8), (8, 8), (0, 8)]) => self.write_with(band, order, ThreeBytes),
            (4, [(16, 8), (8, 8), (0, 8)]) => self.write_with(band, order, FourBytes { spare }),
            (2, _) => self.write_with::<2>(band, RED_HIGHEST, AnyBitfields(format)),
            (3, _) => self.write_with::<3>(band, RED_HIGHEST, AnyBitfields(format)),
            _ => self.write_with::<4>(band, RED_HIGHEST, AnyBitfields(format)),
        }
    }

    /// `order` is the order in which the encoder wants red, green and blue.
    #[inline(never)]
    fn write_with<const BYTES: usize>(
        &mut self,
        band: &Band<impl Vectors>,
        order: [usize; 3],
        encoder: impl Encoder<BYTES>,
    ) -> u64 {
        let (mut written, vectors) = (0, band.vectors);
        for tiles in band.changed.runs() {
            let places = band.places(tiles.clone());
            let rows = band.rows().iter().map(
                #[inline(always)]
                |row| lines(row, order, places.clone()),
            );
            if self.metrics.magnification == 1 {
                let top = band.top as usize;
                written +=
                    out_of_line!(vectors, self.output.write(top, tiles, rows, vectors, encoder));
                continue;
            }
            for (y, lines) in (band.top as usize..).zip(rows) {
                let rows = core::iter::repeat_n(double(lines, self.doubled), 2);
                let tiles = 2 * tiles.start..2 * tiles.end;
                written +=
                    out_of_line!(vectors, self.output.write(2 * y, tiles, rows, vectors, encoder));
            }
        }
        written as u64
    }
}

#[inline(always)]
fn lines(row: &PixelRow, order: [usize; 3], tiles: Range<usize>) -> [&[Lanes]; 3] {
    let line = |channel: usize| &row[order[channel]].as_chunks().0[tiles.clone()];
    [line(0), line(1), line(2)]
}

fn double<'a>(lines: [&[Lanes]; 3], room: &'a mut [u8]) -> [&'a [Lanes]; 3] {
    let length = 2 * lines[0].len() * LANES;
    for (line, wide) in lines.into_iter().zip(room.chunks_exact_mut(length)) {
        for (pair, &level) in wide.as_chunks_mut().0.iter_mut().zip(line.as_flattened()) {
            *pair = [level; 2];
        }
    }
    [0, 1, 2].map(|line| room[line * length..][..length].as_chunks().0)
}

/// Dims scanlines, dithers, and writes rows in the surface's own pixel format.
struct SurfaceWriter<'a, 'pixels> {
    surface: &'a mut Surface<'pixels>,
    /// How many rows make a scanline.
    scanline: usize,
    /// Of every other scanline.
    brightness: u8,
    /// For each row of the pattern, what to add to each channel before its low bits are lost.
    dither: [[Lanes; 3]; 4],
}

impl SurfaceWriter<'_, '_> {
    /// Writes as much as fits of `rows`, from `top` down, and returns how many pixels that was.
    #[inline(always)]
    fn write<'rows, const BYTES: usize>(
        &mut self,
        top: usize,
        tiles: Range<usize>,
        rows: impl Iterator<Item = [&'rows [Lanes]; 3]>,
        vectors: impl Vectors,
        encoder: impl Encoder<BYTES>,
    ) -> usize {
        let (brightness, scanline) = (self.brightness, self.scanline);
        let first_dim = if brightness == u8::MAX { usize::MAX } else { scanline };
        let (mut phase, mut y) = (top % (2 * scanline), top);
        let (count, spans) = self.surface.spans(tiles.start * LANES..tiles.end * LANES, top);
        for (span, lines) in spans.zip(rows) {
            let (pixels, dither) = (&mut span.as_chunks_mut().0[..count], self.dither[y % 4]);
            if phase >= first_dim {
                encode_row(pixels, lines, Some(brightness + 1), dither, vectors, encoder);
            } else {
                encode_row(pixels, lines, None, dither, vectors, encoder);
            }
            phase = if phase + 1 == 2 * scanline { 0 } else { phase + 1 };
            y += 1;
        }
        count * (y - top)
    }
}

/// A dim row keeps only `share` 256ths of its light.
#[inline(always)]
fn encode_row<const BYTES: usize>(
    pixels: &mut [[u8; BYTES]],
    [high, green, low]: [&[Lanes]; 3],
    share: Option<u8>,
    dither: [Lanes; 3],
    vectors: impl Vectors,
    encoder: impl Encoder<BYTES>,
) {
    let (tiles, rest) = pixels.as_chunks_mut::<LANES>();
    let count = tiles.len();
    let (pairs, odd) = tiles.as_chunks_mut::<2>();
    let sources = in_pairs(high, count).zip(in_pairs(green, count)).zip(in_pairs(low, count));
    for (out, ((&high, &green), &low)) in pairs.iter_mut().zip(sources) {
        let levels = match share {
            Some(share) => {
                [vectors.dim(high, share), vectors.dim(green, share), vectors.dim(low, share)]
            }
            None => [high, green, low],
        };
        *out = encoder.encode_pair(vectors, levels, &dither);
    }
    if let [out] = odd {
        *out = encoder.encode(one_tile([high, green, low], count - 1, share), &dither);
    }
    if !rest.is_empty() {
        let last = encoder.encode(one_tile([high, green, low], count, share), &dither);
        rest.copy_from_slice(&last[..rest.len()]);
    }
}

#[inline(always)]
fn in_pairs(line: &[Lanes], tiles: usize) -> core::slice::Iter<'_, Pair> {
    line[..tiles].as_chunks().0.iter()
}

#[inline(always)]
fn one_tile([high, green, low]: [&[Lanes]; 3], tile: usize, share: Option<u8>) -> [Lanes; 3] {
    let (high, green, low) = (high[tile], green[tile], low[tile]);
    match share {
        Some(share) => [
            lanes::share_of(high, share),
            lanes::share_of(green, share),
            lanes::share_of(low, share),
        ],
        None => [high, green, low],
    }
}
