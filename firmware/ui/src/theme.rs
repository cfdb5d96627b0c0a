//! The interface's colours: lapis, gold and fired clay.

use naqbu_records::Millis;
use naqbu_render::Rgb888;
use naqbu_render::colour::hex;

/// Behind the side panel and the rows above and below the map.
pub const NIGHT: Rgb888 = hex(0x07080e);
/// Behind a page.
pub const TABLET: Rgb888 = hex(0x1b130d);
/// Behind a small page that lies over another.
pub const PLAQUE: Rgb888 = hex(0x0b1026);
/// Behind the focused row.
pub const FOCUS: Rgb888 = hex(0x1d3c86);
/// A page's frame.
pub const CLAY: Rgb888 = hex(0xb9793d);
/// Rules and empty bars.
pub const FAINT: Rgb888 = hex(0x453c38);

pub const BRIGHT: Rgb888 = hex(0xfffaf0);
pub const TEXT: Rgb888 = hex(0xe2d6bd);
pub const QUIET: Rgb888 = hex(0x9c917f);
pub const GOLD: Rgb888 = hex(0xffcc4d);
pub const GOOD: Rgb888 = hex(0x78e07a);
pub const WARNING: Rgb888 = hex(0xffa23e);
pub const DANGER: Rgb888 = hex(0xff5f52);
pub const MAGIC: Rgb888 = hex(0x74b9ff);

/// The colour of blinking words at this time. With no time, they stay lit.
pub fn blinking(time: Option<Millis>) -> Rgb888 {
    const PERIOD: u64 = 1400;
    if time.is_none_or(|time| time.0 % PERIOD < PERIOD * 2 / 3) { BRIGHT } else { CLAY }
}

#[derive(Clone, Copy)]
pub(crate) struct TabletColours {
    pub paper: Rgb888,
    pub frame: Rgb888,
    /// Behind the title.
    pub band: Rgb888,
    pub wings: naqbu_render::Wings,
}
