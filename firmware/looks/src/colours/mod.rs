//! Colour arithmetic in 256ths, and the colours of things.

pub(crate) mod ega;
mod things;

use naqbu_render::colour::{self, hex};
use naqbu_render::{Rgb888, RgbColor};

pub(crate) use things::{GOLD, shimmer};
pub use things::{item_colour, name_shimmer, tier_colour, trade_colour};

use crate::maths::{WHOLE, byte};

/// No letter on the map but the hero's is brighter than this.
const BRIGHTEST_INK: i32 = 226;
/// With [`BRIGHTEST_GROUND`], this keeps what matters above a contrast of 3 to 1.
const DIMMEST_FOREGROUND: i32 = 182;
const BRIGHTEST_GROUND: i32 = 48;

#[inline]
pub(crate) fn mix(from: Rgb888, to: Rgb888, amount: i32) -> Rgb888 {
    colour::mix(from, to, byte(amount))
}

#[inline]
pub(crate) fn dim(colour: Rgb888, brightness: i32) -> Rgb888 {
    colour::dim(colour, byte(brightness))
}

/// `colour` with `amount` of `light` shone on it.
#[inline]
pub(crate) fn lit(colour: Rgb888, light: Rgb888, amount: i32) -> Rgb888 {
    colour::add(colour, dim(light, amount))
}

/// How bright a colour seems, from 0 to 255.
#[inline]
pub(crate) fn luma(colour: Rgb888) -> i32 {
    (54 * i32::from(colour.r()) + 183 * i32::from(colour.g()) + 19 * i32::from(colour.b())) / WHOLE
}

/// The brightest channel.
#[inline]
pub(crate) fn peak(colour: Rgb888) -> i32 {
    colour.r().max(colour.g()).max(colour.b()).into()
}

/// Held below the hero's brightness.
#[inline]
pub(crate) fn below_white(ink: Rgb888) -> Rgb888 {
    let brightness = luma(ink);
    if brightness > BRIGHTEST_INK { dim(ink, BRIGHTEST_INK * WHOLE / brightness - 1) } else { ink }
}

/// Paled, if need be, until it stands out on any [`quiet`] paper.
pub(crate) fn legible(ink: Rgb888) -> Rgb888 {
    // A pure red or blue is brighter than its luma says, so it may keep more of its colour.
    let seeming = luma(ink).max((luma(ink) * 2 + peak(ink)) / 3);
    let lack = (DIMMEST_FOREGROUND - seeming).max(0);
    below_white(mix(ink, Rgb888::WHITE, lack * WHOLE / (WHOLE - seeming)))
}

/// Darkened, if need be, to lie under a [`legible`] letter.
pub(crate) fn quiet(paper: Rgb888) -> Rgb888 {
    let seeming = (luma(paper) + peak(paper)) / 2;
    if seeming > BRIGHTEST_GROUND { dim(paper, BRIGHTEST_GROUND * WHOLE / seeming) } else { paper }
}

/// Darkened, if need be, to this luma.
pub(crate) fn at_most(colour: Rgb888, most: i32) -> Rgb888 {
    if luma(colour) > most { dim(colour, most * WHOLE / luma(colour)) } else { colour }
}

/// Paled, if need be, to this luma.
pub(crate) fn at_least(colour: Rgb888, least: i32) -> Rgb888 {
    mix(colour, Rgb888::WHITE, (least - luma(colour)).max(0) * WHOLE / (WHOLE - luma(colour)))
}

/// With `more` 256ths of its own light added.
#[inline]
pub(crate) fn brightened(colour: Rgb888, more: i32) -> Rgb888 {
    lit(colour, colour, more)
}

/// The colours that something passes through as it cools.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ramp {
    pub(crate) hot: Rgb888,
    pub(crate) body: Rgb888,
    pub(crate) cool: Rgb888,
}

impl Ramp {
    pub(crate) const fn new(hot: u32, body: u32, cool: u32) -> Self {
        Self { hot: hex(hot), body: hex(body), cool: hex(cool) }
    }

    /// Cool at 0 and hot at 256.
    #[inline]
    pub(crate) fn at(self, heat: i32) -> Rgb888 {
        const BODY: i32 = 160;
        if heat < BODY {
            mix(self.cool, self.body, heat * WHOLE / BODY)
        } else {
            mix(self.body, self.hot, (heat - BODY) * WHOLE / (WHOLE - BODY))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn luminance(colour: Rgb888) -> f64 {
        let linear = |channel: u8| ((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4);
        0.2126 * linear(colour.r()) + 0.7152 * linear(colour.g()) + 0.0722 * linear(colour.b())
    }

    #[test]
    fn any_legible_ink_stands_out_on_any_quiet_paper() {
        let levels = || (0..=255).step_by(15);
        let pairs = || levels().flat_map(move |r| levels().map(move |g| (r, g)));
        let colours = || pairs().flat_map(|(r, g)| levels().map(move |b| Rgb888::new(r, g, b)));
        let dimmest = colours().map(legible).map(luminance).fold(1.0, f64::min);
        let brightest = colours().map(quiet).map(luminance).fold(0.0, f64::max);
        assert!((dimmest + 0.05) / (brightest + 0.05) >= 3.0, "{dimmest} on {brightest}");
    }
}
