//! The sixteen colours of 100 ft.

use naqbu_render::colour::hex;
use naqbu_render::{Rgb888, RgbColor};

use super::{dim, peak};
use crate::maths::WHOLE;

pub(crate) const BLUE: Rgb888 = hex(0x0000aa);
pub(crate) const BROWN: Rgb888 = hex(0xaa5500);
pub(crate) const GREY: Rgb888 = hex(0xaaaaaa);
pub(crate) const DARK_GREY: Rgb888 = hex(0x555555);
const MAGENTA: Rgb888 = hex(0xaa00aa);
const LIGHT_RED: Rgb888 = hex(0xff5555);
pub(crate) const LIGHT_CYAN: Rgb888 = hex(0x55ffff);
pub(crate) const YELLOW: Rgb888 = hex(0xffff55);

/// Each hue's (dark, light) colour, by its red, green and blue bits.
const HUES: [(Rgb888, Rgb888); 8] = [
    (GREY, Rgb888::WHITE),
    (BLUE, hex(0x5555ff)),
    (hex(0x00aa00), hex(0x55ff55)),
    (hex(0x00aaaa), LIGHT_CYAN),
    (hex(0xaa0000), LIGHT_RED),
    (MAGENTA, hex(0xff55ff)),
    (BROWN, YELLOW),
    (GREY, Rgb888::WHITE),
];

/// The EGA colour of the same hue. The nearest would turn most muted colours grey.
#[inline]
pub(crate) fn snap(colour: Rgb888) -> Rgb888 {
    let (dark, light) = HUES[hue(colour)];
    match peak(colour) {
        ..0x38 => Rgb888::BLACK,
        0x38..0x78 if dark == GREY => DARK_GREY,
        0x38..0xc8 => dark,
        _ => light,
    }
}

/// As [`snap`], but never white, which on the map is the hero's alone.
#[inline]
pub(crate) fn snap_below_white(colour: Rgb888) -> Rgb888 {
    let snapped = snap(colour);
    if snapped == Rgb888::WHITE { GREY } else { snapped }
}

/// The light colour of the same hue, which stands out on black.
pub(crate) fn snap_brightly(colour: Rgb888) -> Rgb888 {
    let (dark, light) = HUES[hue(colour)];
    if dark == GREY { GREY } else { light }
}

/// The dark colour of the same hue, unless that is the blue that water has.
pub(crate) fn snap_darkly(colour: Rgb888) -> Rgb888 {
    let (dark, _) = HUES[hue(colour)];
    if dark == BLUE { HUES[3].0 } else { dark }
}

/// The dark colour of the same hue at half its strength, which letters can be read on.
pub(crate) fn shadow(colour: Rgb888) -> Rgb888 {
    dim(HUES[hue(colour)].0, WHOLE / 2 - 1)
}

#[inline]
fn hue(colour: Rgb888) -> usize {
    let (high, low) = (peak(colour), i32::from(colour.r().min(colour.g()).min(colour.b())));
    if (high - low) * 4 < high {
        return 0;
    }
    let strong = |channel: u8| usize::from(i32::from(channel) * 20 >= low * 11 + high * 9);
    strong(colour.r()) << 2 | strong(colour.g()) << 1 | strong(colour.b())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sixteen_colours_snap_to_themselves() {
        let hues = HUES.iter().flat_map(|&(dark, light)| [dark, light]);
        for colour in hues.chain([Rgb888::BLACK, DARK_GREY]) {
            assert_eq!(snap(colour), colour);
        }
    }
}
