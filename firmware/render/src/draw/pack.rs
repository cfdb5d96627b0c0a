//! Writing a band's changed tiles to the surface, left to right, in the surface's own format.

use core::ops::Range;

use embedded_graphics::prelude::{OriginDimensions, Point, Size};
use embedded_graphics::primitives::Rectangle;

use super::encode::{
    AnyBitfields, Encoder, FiveSixFive, FourBytes, RowEncoder, RowLight, ThreeBytes,
};
use super::lanes::{self, LANES, Lanes, PAIR};
use super::metrics::{Metrics, PANEL_TILES};
use super::paint::Band;
use super::strip::PixelRow;
use super::vectors::{Vectors, out_of_line};
use crate::{Rgb888, RgbColor, Surface, Treatment};

/// The order in which the pixels of a four by four block round up.
const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

pub struct Packer<'a, 'pixels> {
    output: SurfaceWriter<'a, 'pixels>,
    doubled: &'a mut [u8],
    metrics: &'a Metrics,
}

impl<'a, 'pixels> Packer<'a, 'pixels> {
    pub const BYTES_NEEDED: usize = size_of::<PixelRow>();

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
        let (mut written, vectors, top) = (0, band.vectors, band.top as usize);
        let mut write = |top, tiles: Range<usize>, rows: &[PixelRow], place: usize| {
            let source = Source { rows, order, place };
            written +=
                out_of_line!(vectors, self.output.write(top, tiles, source, vectors, encoder));
        };
        for tiles in band.changed.runs() {
            if self.metrics.magnification == 1 {
                write(top, tiles.clone(), band.rows(), band.place(tiles.start));
                continue;
            }
            let doubled = self.doubled.as_chunks_mut().0.first_chunk_mut().expect("a row was lent");
            for start in tiles.clone().step_by(PANEL_TILES / 2) {
                let end = tiles.end.min(start + PANEL_TILES / 2);
                for (y, row) in (top..).zip(band.rows()) {
                    double(row, band.place(start)..band.place(end), doubled);
                    for y in [2 * y, 2 * y + 1] {
                        write(y, 2 * start..2 * end, core::slice::from_ref(doubled), 0);
                    }
                }
            }
        }
        written as u64
    }
}

fn double(row: &PixelRow, tiles: Range<usize>, doubled: &mut PixelRow) {
    for (line, wide) in row.iter().zip(doubled) {
        let levels = &line[tiles.start * LANES..tiles.end * LANES];
        wide.as_chunks_mut().0.iter_mut().zip(levels).for_each(|(pair, &level)| *pair = [level; 2]);
    }
}

/// Rows that are to be written.
struct Source<'a> {
    rows: &'a [PixelRow],
    /// The order in which the encoder wants red, green and blue.
    order: [usize; 3],
    /// The tile of a line to start from.
    place: usize,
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
    /// Writes as much as fits of `source`, from `top` down, and returns how many pixels that was.
    #[inline(always)]
    fn write<const BYTES: usize>(
        &mut self,
        top: usize,
        tiles: Range<usize>,
        Source { rows, order, place }: Source,
        vectors: impl Vectors,
        encoder: impl Encoder<BYTES>,
    ) -> usize {
        let (brightness, scanline, stride) =
            (self.brightness, self.scanline, self.surface.stride());
        let first_dim = if brightness == u8::MAX { usize::MAX } else { scanline };
        let (mut phase, mut y) = (top % (2 * scanline), top);
        let (count, spans) = self.surface.spans(tiles.start * LANES..tiles.end * LANES, top);
        // What is left over after the whole pairs is encoded as one more.
        let (start, length) = (place * LANES, (count / PAIR + 1) * PAIR);
        for (span, row) in spans.zip(rows) {
            let line = |channel: usize| {
                row[order[channel].min(2)][start..][..length].as_chunks().0.as_chunks().0
            };
            let (pixels, lines) =
                (&mut span.as_chunks_mut().0[..count], [line(0), line(1), line(2)]);
            let dither = &self.dither[y % 4];
            // Each has a loop of its own, in which nothing is tested.
            if phase < first_dim {
                RowEncoder::new(vectors, encoder, RowLight::All, stride, dither).row(pixels, lines);
            } else if brightness == !Treatment::TUBE_SCANLINES {
                let light = RowLight::NineSixteenths;
                RowEncoder::new(vectors, encoder, light, stride, dither).row(pixels, lines);
            } else {
                let light = RowLight::Share(brightness + 1);
                RowEncoder::new(vectors, encoder, light, stride, dither).row(pixels, lines);
            }
            phase = if phase + 1 == 2 * scanline { 0 } else { phase + 1 };
            y += 1;
        }
        count * (y - top)
    }
}
