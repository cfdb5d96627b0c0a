//! A page of pixels, lent by the host.

use core::convert::Infallible;
use core::ops::Range;
use core::slice::ChunksMut;

use embedded_graphics::pixelcolor::{Rgb888, RgbColor};
use embedded_graphics::prelude::{Dimensions, DrawTarget, OriginDimensions, Pixel, Point, Size};
use embedded_graphics::primitives::Rectangle;

use super::PixelFormat;

/// Why some memory cannot be a surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages explain the fields")]
pub enum SurfaceError {
    #[error("rows are {stride} bytes apart, but each needs {needed}")]
    Stride { stride: usize, needed: u64 },
    #[error("the pixel memory has {length} bytes, but the screen needs {needed}")]
    Length { length: usize, needed: u64 },
}

/// Borrowed pixels. They are only ever written, because reading a framebuffer is slow.
#[derive(Debug)]
pub struct Surface<'a> {
    bytes: &'a mut [u8],
    size: Size,
    stride: usize,
    format: PixelFormat,
}

impl<'a> Surface<'a> {
    /// `bytes` starts at the top left pixel, and rows are `stride` bytes apart.
    pub fn new(
        bytes: &'a mut [u8],
        width: u32,
        height: u32,
        stride: usize,
        format: PixelFormat,
    ) -> Result<Self, SurfaceError> {
        let row = u64::from(width) * format.bytes_per_pixel() as u64;
        if (stride as u64) < row {
            return Err(SurfaceError::Stride { stride, needed: row });
        }
        let needed = height
            .checked_sub(1)
            .map_or(0, |last| u64::from(last).saturating_mul(stride as u64).saturating_add(row));
        if (bytes.len() as u64) < needed {
            return Err(SurfaceError::Length { length: bytes.len(), needed });
        }
        Ok(Self { bytes, size: Size::new(width, height), stride, format })
    }

    /// As much of `area` as is on this surface, as a surface of its own.
    pub fn window(&mut self, area: Rectangle) -> Surface<'_> {
        let Rectangle { top_left, size } = area.intersection(&self.bounding_box());
        let (stride, format) = (self.stride, self.format);
        if size.width == 0 || size.height == 0 {
            return Surface { bytes: &mut [], size: Size::zero(), stride, format };
        }
        let start = top_left.y as usize * stride + top_left.x as usize * format.bytes_per_pixel();
        Surface { bytes: &mut self.bytes[start..], size, stride, format }
    }

    /// How its pixels are stored.
    pub const fn format(&self) -> PixelFormat {
        self.format
    }

    pub(crate) const fn stride(&self) -> usize {
        self.stride
    }

    pub(crate) const fn address(&self) -> *const u8 {
        self.bytes.as_ptr()
    }

    /// Blacks out all but `window`, and returns how many pixels that took.
    pub fn black_out_around(&mut self, window: Rectangle) -> u64 {
        around(window, self.size).into_iter().map(|area| self.black_out(area)).sum()
    }

    pub(crate) fn black_out(&mut self, area: Rectangle) -> u64 {
        let area = area.intersection(&self.bounding_box());
        let Ok(()) = self.fill_solid(&area, Rgb888::BLACK);
        u64::from(area.size.width) * u64::from(area.size.height)
    }

    /// How many of `columns` are on the surface, and each row from `top` down, cut to start at
    /// them. The caller writes no further along a row than that count.
    #[inline(always)]
    pub(crate) fn spans(
        &mut self,
        columns: Range<usize>,
        top: usize,
    ) -> (usize, ChunksMut<'_, u8>) {
        let (width, height) = (self.size.width as usize, self.size.height as usize);
        let (depth, end) = (self.format.bytes_per_pixel(), columns.end.min(width));
        let count = end.saturating_sub(columns.start);
        if count == 0 || top >= height {
            return (0, self.bytes[..0].chunks_mut(1));
        }
        let bytes =
            top * self.stride + columns.start * depth..(height - 1) * self.stride + end * depth;
        (count, self.bytes[bytes].chunks_mut(self.stride))
    }
}

/// The parts of a screen above, below, left and right of `hole`.
pub(super) fn around(hole: Rectangle, screen: Size) -> [Rectangle; 4] {
    let (near, far) = (hole.top_left, hole.top_left + hole.size);
    let end = Point::zero() + screen;
    let part = |left: i32, top: i32, right: i32, foot: i32| {
        let size = Size::new((right - left).max(0) as u32, (foot - top).max(0) as u32);
        Rectangle::new(Point::new(left, top), size)
    };
    [
        part(0, 0, end.x, near.y),
        part(0, far.y, end.x, end.y),
        part(0, near.y, near.x, far.y),
        part(far.x, near.y, end.x, far.y),
    ]
}

impl OriginDimensions for Surface<'_> {
    fn size(&self) -> Size {
        self.size
    }
}

impl DrawTarget for Surface<'_> {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<Rgb888>>,
    {
        pixels.into_iter().try_for_each(|Pixel(point, colour)| {
            self.fill_solid(&Rectangle::new(point, Size::new_equal(1)), colour)
        })
    }

    fn fill_solid(&mut self, area: &Rectangle, colour: Rgb888) -> Result<(), Infallible> {
        let area = area.intersection(&self.bounding_box());
        if area.is_zero_sized() {
            return Ok(());
        }
        let depth = self.format.bytes_per_pixel();
        let pixel = &self.format.encode(colour).to_le_bytes()[..depth];
        let one_byte = pixel.iter().all(|&byte| byte == pixel[0]);
        let (left, top) = (area.top_left.x as usize, area.top_left.y as usize);
        // A whole number of pixels of any depth, so that a row is a few long copies.
        let mut tile = [0; 192];
        let tiled = if one_byte { 0 } else { tile.len().min(area.size.width as usize * depth) };
        tile[..tiled].iter_mut().zip(pixel.iter().cycle()).for_each(|(byte, value)| *byte = *value);
        let (count, spans) = self.spans(left..left + area.size.width as usize, top);
        for span in spans.take(area.size.height as usize) {
            let span = &mut span[..count * depth];
            if one_byte {
                span.fill(pixel[0]);
            } else {
                span.chunks_mut(tile.len())
                    .for_each(|bytes| bytes.copy_from_slice(&tile[..bytes.len()]));
            }
        }
        Ok(())
    }
}
