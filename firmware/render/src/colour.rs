//! Arithmetic on colours. Amounts run from 0 (none) to 255 (all).

use embedded_graphics::pixelcolor::raw::RawU24;
use embedded_graphics::pixelcolor::{IntoStorage, Rgb888, RgbColor};

/// Where the channels of a [`spread`] colour are.
const CHANNELS: u64 = 0x00ff_00ff_00ff_00ff;

/// The colour written `0xRRGGBB`.
#[inline]
pub const fn hex(value: u32) -> Rgb888 {
    Rgb888::new((value >> 16) as u8, (value >> 8) as u8, value as u8)
}

/// Exactly `from` at 0 and exactly `to` at 255.
#[inline]
pub fn mix(from: Rgb888, to: Rgb888, amount: u8) -> Rgb888 {
    rounded(spread(from) * u64::from(!amount) + spread(to) * u64::from(amount))
}

/// Black at 0 and unchanged at 255.
#[inline]
pub fn dim(colour: Rgb888, brightness: u8) -> Rgb888 {
    rounded(spread(colour) * u64::from(brightness))
}

/// Two lights on one spot; stops at white.
#[inline]
pub fn add(one: Rgb888, other: Rgb888) -> Rgb888 {
    let sums = spread(one) + spread(other);
    let carries = sums & !CHANNELS;
    gathered(sums | (carries - (carries >> 8)))
}

/// `colour` as it looks under `light`; white light leaves it unchanged.
#[inline]
pub fn multiply(colour: Rgb888, light: Rgb888) -> Rgb888 {
    let channel = |level: fn(&Rgb888) -> u8| mix_channel(0, level(&colour), level(&light));
    Rgb888::new(channel(Rgb888::r), channel(Rgb888::g), channel(Rgb888::b))
}

/// One channel of [`mix`]. It fits 16 bits, so rows of it vectorise.
#[inline]
pub const fn mix_channel(from: u8, to: u8, amount: u8) -> u8 {
    let kept = (from as u16).wrapping_mul(!amount as u16);
    let added = (to as u16).wrapping_mul(amount as u16);
    (kept.wrapping_add(added).wrapping_add(255) >> 8) as u8
}

/// Gives each channel sixteen bits, so that one multiplication does for all three.
#[inline]
fn spread(colour: Rgb888) -> u64 {
    let bits = u64::from(colour.into_storage());
    (bits | bits << 24) & CHANNELS
}

#[inline]
fn gathered(channels: u64) -> Rgb888 {
    let channels = channels & CHANNELS;
    RawU24::new((channels | channels >> 24) as u32).into()
}

/// From spread channels in 255ths, as [`mix_channel`] rounds them.
#[inline]
fn rounded(products: u64) -> Rgb888 {
    gathered((products + CHANNELS) >> 8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mixing_is_exact_at_both_ends_and_between_equals() {
        for one in 0..=255 {
            for other in 0..=255 {
                assert_eq!(mix_channel(one, other, 0), one);
                assert_eq!(mix_channel(one, other, 255), other);
                assert_eq!(mix_channel(one, one, other), one);
            }
        }
    }
}
