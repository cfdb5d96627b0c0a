//! Thirty-two pixels in a display's format. The common formats have an encoder each, which takes
//! the channels from the highest bits down, whichever of red and blue that is.

use core::hint::black_box;

use bytemuck::cast_mut;
use fearless_simd::prelude::*;

use super::lanes::{LANES, Lanes, PAIR, Pair};
use super::metrics::CACHE_LINE;
use super::vectors::{Levels, Vectors};
use crate::{PixelFormat, Rgb888};

pub trait Encoder<const BYTES: usize>: Copy {
    /// Whether any channel may lose its low bits.
    const DITHERS: bool;
    /// Whether it is quick enough for a loop's own instructions to matter.
    const IS_QUICK: bool = false;

    fn encode<V: Vectors>(
        self,
        vectors: V,
        channels: [Levels<V>; 3],
        out: &mut [[u8; BYTES]; PAIR],
    );
}

#[derive(Clone, Copy)]
pub struct FiveSixFive;

impl Encoder<2> for FiveSixFive {
    const IS_QUICK: bool = true;
    const DITHERS: bool = true;

    #[inline(always)]
    fn encode<V: Vectors>(self, vectors: V, channels: [Levels<V>; 3], out: &mut [[u8; 2]; PAIR]) {
        vectors.store_two(vectors.five_six_five(channels), cast_mut(out));
    }
}

#[derive(Clone, Copy)]
pub struct ThreeBytes;

impl Encoder<3> for ThreeBytes {
    const DITHERS: bool = false;

    #[inline(always)]
    fn encode<V: Vectors>(self, _: V, [a, b, c]: [Levels<V>; 3], out: &mut [[u8; 3]; PAIR]) {
        #[inline(never)]
        fn interleave([high, green, low]: &[[u8; PAIR]; 3], out: &mut [[u8; 3]; PAIR]) {
            for (lane, pixel) in out.iter_mut().enumerate() {
                *pixel = [low[lane], green[lane], high[lane]];
            }
        }
        interleave(&[a.into(), b.into(), c.into()], out);
    }
}

#[derive(Clone, Copy)]
pub struct FourBytes {
    pub spare: u8,
}

impl Encoder<4> for FourBytes {
    const IS_QUICK: bool = true;
    const DITHERS: bool = false;

    #[inline(always)]
    fn encode<V: Vectors>(self, vectors: V, channels: [Levels<V>; 3], out: &mut [[u8; 4]; PAIR]) {
        let [high, green, low] = channels;
        vectors.store_four([low, green, high, vectors.all(self.spare)], cast_mut(out));
    }
}

/// Takes red, green and blue, in that order.
#[derive(Clone, Copy)]
pub struct AnyBitfields(pub PixelFormat);

impl<const BYTES: usize> Encoder<BYTES> for AnyBitfields {
    const DITHERS: bool = true;

    #[inline(always)]
    fn encode<V: Vectors>(self, _: V, [a, b, c]: [Levels<V>; 3], out: &mut [[u8; BYTES]; PAIR]) {
        self.encode_each(&[a.into(), b.into(), c.into()], out);
    }
}

impl AnyBitfields {
    #[inline(never)]
    fn encode_each<const BYTES: usize>(
        self,
        [red, green, blue]: &[[u8; PAIR]; 3],
        out: &mut [[u8; BYTES]; PAIR],
    ) {
        for (lane, pixel) in out.iter_mut().enumerate() {
            let value = self.0.encode(Rgb888::new(red[lane], green[lane], blue[lane]));
            pixel.copy_from_slice(&value.to_le_bytes()[..BYTES]);
        }
    }
}

/// How much of its light a row keeps.
#[derive(Clone, Copy)]
pub enum RowLight {
    All,
    /// What [`Treatment::TUBE_SCANLINES`](crate::Treatment::TUBE_SCANLINES) leaves, which takes no
    /// multiplying.
    NineSixteenths,
    /// So many 256ths.
    Share(u8),
}

impl RowLight {
    #[inline(always)]
    fn unhoisted(self) -> Self {
        if let Self::Share(share) = self { Self::Share(black_box(share)) } else { self }
    }
}

/// Dims, dithers and encodes one row.
pub struct RowEncoder<V: Vectors, E, const BYTES: usize> {
    vectors: V,
    encoder: E,
    light: RowLight,
    /// How many bytes on the next row is.
    stride: usize,
    dither: [Levels<V>; 3],
}

impl<V: Vectors, E: Encoder<BYTES>, const BYTES: usize> RowEncoder<V, E, BYTES> {
    #[inline(always)]
    pub fn new(
        vectors: V,
        encoder: E,
        light: RowLight,
        stride: usize,
        [a, b, c]: &[Lanes; 3],
    ) -> Self {
        let dither = [vectors.join(a, a), vectors.join(b, b), vectors.join(c, c)];
        Self { vectors, encoder, light, stride, dither }
    }

    /// Each line has a pair more than `pixels` has whole ones.
    #[inline(always)]
    pub fn row(&self, pixels: &mut [[u8; BYTES]], [high, green, low]: [&[Pair]; 3]) {
        let (pairs, rest) = pixels.as_chunks_mut::<PAIR>();
        let (count, mut done) = (pairs.len(), 0);
        // Runs are written out, since the compiler does not unroll so long a loop.
        macro_rules! runs {
            ($length:literal: $($index:literal)*) => {
                let lines = [&high[done..count], &green[done..count], &low[done..count]];
                let outs = pairs[done..].as_chunks_mut::<$length>().0;
                for run in 0..outs.len() {
                    // Left to step its own pointers and to hoist the share, the compiler takes a
                    // quarter more arm64 instructions.
                    let (run, light) = (black_box(run), self.light.unhoisted());
                    let line = |channel: usize| &lines[channel].as_chunks::<$length>().0[run];
                    let (high, green, low, out) = (line(0), line(1), line(2), &mut outs[run]);
                    $(self.pair([&high[$index], &green[$index], &low[$index]], light, &mut out[$index]);)*
                }
                done += outs.len() * $length;
            };
        }
        if E::IS_QUICK {
            runs!(10: 0 1 2 3 4 5 6 7 8 9);
            runs!(4: 0 1 2 3);
        }
        for index in done..count {
            self.pair([&high[index], &green[index], &low[index]], self.light, &mut pairs[index]);
        }
        if !rest.is_empty() {
            let mut last = [[0; BYTES]; PAIR];
            self.pair([&high[count], &green[count], &low[count]], self.light, &mut last);
            match rest.len() {
                LANES => rest.copy_from_slice(&last[..LANES]),
                length => rest.copy_from_slice(&{ last }[..length]),
            }
        }
    }

    #[inline(always)]
    fn pair(&self, [high, green, low]: [&Pair; 3], light: RowLight, out: &mut [[u8; BYTES]; PAIR]) {
        let channels = [
            self.finished(high, light, 0),
            self.finished(green, light, 1),
            self.finished(low, light, 2),
        ];
        // A frame is larger than a core's cache, and each row would otherwise wait for memory.
        for start in (0..BYTES * PAIR).step_by(CACHE_LINE) {
            self.vectors.prefetch(out.as_flattened().as_ptr().wrapping_add(self.stride + start));
        }
        self.encoder.encode(self.vectors, channels, out);
    }

    #[inline(always)]
    fn finished(&self, pair: &Pair, light: RowLight, channel: usize) -> Levels<V> {
        let (vectors, levels) = (self.vectors, self.vectors.load(pair));
        let dither = if E::DITHERS { self.dither[channel] } else { vectors.all(0) };
        match light {
            RowLight::All => levels.saturating_add(dither),
            RowLight::NineSixteenths => vectors.mean(levels, dither + dither) + (levels >> 4),
            RowLight::Share(share) => {
                vectors.share(levels, vectors.spread(share)).saturating_add(dither)
            }
        }
    }
}
