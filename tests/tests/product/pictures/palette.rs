//! The sixteen colours of 100 ft.

use std::collections::BTreeSet;

use naqbu_render::PixelFormat;
use naqbu_tests::Monitor;

use super::{SETTLED, Show};
use crate::views;

#[rustfmt::skip]
const EGA: [u32; 16] = [
    0x000000, 0x0000aa, 0x00aa00, 0x00aaaa, 0xaa0000, 0xaa00aa, 0xaa5500, 0xaaaaaa,
    0x555555, 0x5555ff, 0x55ff55, 0x55ffff, 0xff5555, 0xff55ff, 0xffff55, 0xffffff,
];
/// A pixel is bright if any channel is above the darkest EGA grey.
const DIM: u8 = 0x55;

#[test]
fn at_a_hundred_feet_every_bright_pixel_is_an_ega_colour_before_the_fringe() {
    let mut screen = Monitor::with_format((1440, 1080), PixelFormat::RGB_BYTES);
    for (case, name) in ["floor-2", "monster-2", "arrival-2"].into_iter().enumerate() {
        for zoom in views::for_case(case) {
            let mut show = Show::of(name, zoom);
            for wait in [SETTLED, 700, 1900] {
                let scene = show.after(wait);
                scene.treatment.fringe = 0;
                screen.show(scene);
                let pixels = screen.pages[0].as_chunks::<3>().0;
                let bright =
                    pixels.iter().filter(|pixel| pixel.iter().any(|&channel| channel > DIM));
                let used: BTreeSet<_> =
                    bright.map(|&[r, g, b]| u32::from_be_bytes([0, r, g, b])).collect();
                let is_ega = used.iter().all(|colour| EGA.contains(colour));
                assert!(used.len() > 6 && is_ega, "{name}, {zoom:?}: {used:06x?}");
            }
        }
    }
}
