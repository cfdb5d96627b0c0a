//! Thirty-two pixels in a display's format. The common formats have an encoder each, which takes
//! the channels from the highest bits down, whichever of red and blue that is.

use core::hint::black_box;

use bytemuck::cast_mut;
use fearless_simd::prelude::*;

use super::lanes::{self, LANES, Lanes, PAIR, Pair};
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
        let [low, high] = vectors.five_six_five(channels);
        let (first, second) = low.interleave(high);
        let out: &mut [Pair; 2] = cast_mut(out);
        out[0] = vectors.store(first);
        out[1] = vectors.store(second);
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

/// Dims, dithers and encodes one row.
pub struct RowEncoder<V: Vectors, E, const BYTES: usize> {
    vectors: V,
    encoder: E,
    share: Option<u8>,
    dither: [Levels<V>; 3],
}

impl<V: Vectors, E: Encoder<BYTES>, const BYTES: usize> RowEncoder<V, E, BYTES> {
    /// A dim row keeps only `share` 256ths of its light.
    #[inline(always)]
    pub fn new(vectors: V, encoder: E, share: Option<u8>, [a, b, c]: &[Lanes; 3]) -> Self {
        let dither = [vectors.join(a, a), vectors.join(b, b), vectors.join(c, c)];
        Self { vectors, encoder, share, dither }
    }

    /// Each line has a pair more than `pixels` has whole ones.
    #[inline(always)]
    pub fn row(&self, pixels: &mut [[u8; BYTES]], [high, green, low]: [&[Pair]; 3]) {
        const RUN: usize = 6;
        let (pairs, rest) = pixels.as_chunks_mut::<PAIR>();
        let count = pairs.len();
        let runs = if E::IS_QUICK { count / RUN } else { 0 };
        for run in 0..runs {
            // Left to step its own pointers and to hoist the share, the compiler takes a quarter more arm64 instructions.
            let run = black_box(run);
            let share = self.share.map(black_box);
            let [high, green, low] = [
                &high[..count].as_chunks::<RUN>().0[run],
                &green[..count].as_chunks::<RUN>().0[run],
                &low[..count].as_chunks::<RUN>().0[run],
            ];
            let out = &mut pairs.as_chunks_mut::<RUN>().0[run];
            // Written out, since the compiler does not unroll so long a loop.
            macro_rules! pairs {
                ($($index:literal)*) => {
                    $(self.pair([&high[$index], &green[$index], &low[$index]], share, &mut out[$index]);)*
                };
            }
            pairs!(0 1 2 3 4 5);
        }
        for index in runs * RUN..count {
            self.pair([&high[index], &green[index], &low[index]], self.share, &mut pairs[index]);
        }
        if !rest.is_empty() {
            let mut last = [[0; BYTES]; PAIR];
            self.pair([&high[count], &green[count], &low[count]], self.share, &mut last);
            match rest.len() {
                LANES => rest.copy_from_slice(&last[..LANES]),
                length => rest.copy_from_slice(&{ last }[..length]),
            }
        }
    }

    #[inline(always)]
    fn pair(
        &self,
        [high, green, low]: [&Pair; 3],
        share: Option<u8>,
        out: &mut [[u8; BYTES]; PAIR],
    ) {
        let channels = [
            self.finished(high, share, 0),
            self.finished(green, share, 1),
            self.finished(low, share, 2),
        ];
        self.encoder.encode(self.vectors, channels, out);
    }

    #[inline(always)]
    fn finished(&self, pair: &Pair, share: Option<u8>, channel: usize) -> Levels<V> {
        let mut levels = self.vectors.load(pair);
        if let Some(share) = share.map(lanes::spread) {
            levels = self.vectors.share(levels, self.vectors.join(share, share));
        }
        if E::DITHERS { levels.saturating_add(self.dither[channel]) } else { levels }
    }
}
