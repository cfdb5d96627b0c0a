//! Reduced motion is a hard limit.

use naqbu_render::PixelFormat;
use naqbu_tests::Monitor;

use super::{SETTLED, Show, map_scenes};
use crate::views;

#[test]
fn with_reduced_motion_no_pixel_is_written_while_nothing_happens() {
    let mut screen = Monitor::with_format((640, 480), PixelFormat::RGB_BYTES);
    for (case, name) in map_scenes().enumerate() {
        for zoom in views::for_case(case) {
            let mut show = Show::of(&name, zoom);
            show.after(SETTLED);
            show.key('F');
            screen.show(show.after(SETTLED));
            // The waits cross a swell, on the floors that have them.
            for wait in [17, 66, 450, 1300, 3000] {
                assert_eq!(screen.show(show.after(wait)), 0, "{name}, {zoom:?}");
            }
        }
    }
}
