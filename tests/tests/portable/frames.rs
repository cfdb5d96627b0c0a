//! The pixels of the named scenes.

use std::fmt::Write;

use crc::{CRC_32_ISO_HDLC, Crc};
use naqbu_records::{Millis, Zoom};
use naqbu_render::{Form, FramePage, PixelFormat, Scene, can_draw};
use naqbu_scenes::{NamedScene, Showing};
use naqbu_tests::Monitor;

const FORMATS: [PixelFormat; 3] =
    [PixelFormat::RGB565, PixelFormat::XRGB8888, PixelFormat::RGB_BYTES];

/// With the screen that it changes from composed, and then its first frame.
fn begun(name: NamedScene, zoom: Zoom) -> Showing {
    let mut showing = Showing::new(name, zoom);
    showing.compose();
    showing.compose();
    showing
}

/// A scene in the whole view and in the close one.
fn in_both_views(name: NamedScene) -> [Showing; 2] {
    [Zoom::Whole, Zoom::Close].map(|zoom| begun(name, zoom))
}

fn every_showing(
    names: impl Iterator<Item = NamedScene>,
) -> impl Iterator<Item = (NamedScene, Showing)> {
    names.flat_map(|name| in_both_views(name).map(|showing| (name, showing)))
}

fn frame_at(showing: &mut Showing, millis: u64) -> &Scene {
    showing.tick(Millis(millis));
    showing.compose()
}

fn named(name: &str) -> NamedScene {
    NamedScene::parse(name).unwrap_or_else(|| panic!("there is no scene called {name}"))
}

/// When the pictures are meant to change, docs/testing.md says how to renew these.
#[test]
fn frames_have_their_golden_hashes() {
    static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
    let mut lines = String::new();
    let mut record = |display: &mut Monitor, name: NamedScene, times: &[u64]| {
        let (width, height) = display.size;
        write!(lines, "{name} {width}x{height}x{}", 8 * display.format.bytes_per_pixel()).unwrap();
        for mut showing in in_both_views(name) {
            for &millis in times {
                let pixels = display.draw_whole(frame_at(&mut showing, millis));
                write!(lines, " {:08x}", CRC.checksum(pixels)).unwrap();
            }
        }
        lines.push('\n');
    };
    let mut smallest = Monitor::with_format((640, 480), PixelFormat::RGB565);
    NamedScene::all().for_each(|name| record(&mut smallest, name, &[300, 900]));
    let others = [
        ((1920, 1080), FORMATS[0]),
        ((1280, 720), FORMATS[1]),
        ((720, 240), FORMATS[2]),
        ((3840, 2160), FORMATS[0]),
    ];
    for (size, format) in others {
        let mut display = Monitor::with_format(size, format);
        for name in ["title", "floor-1", "floor-2", "floor-3", "floor-9", "arrival-5", "worst"] {
            record(&mut display, named(name), &[700]);
        }
    }
    insta::assert_snapshot!("golden", lines);
}

/// By default each scene takes one format and size in turn, and a frame in ten.
#[test]
fn drawing_what_changed_on_two_pages_equals_drawing_everything() {
    let full = naqbu_tests::is_full();
    let sizes = [(640, 480), (1000, 490), (720, 240)];
    let modes = sizes.into_iter().flat_map(|size| FORMATS.map(|format| (size, format)));
    let modes: Vec<_> = modes.chain(full.then_some(((1920, 1080), PixelFormat::RGB565))).collect();
    for (turn, &(size, format)) in modes.iter().enumerate() {
        let [mut flipping, mut fresh] = [(); 2].map(|()| Monitor::with_format(size, format));
        let (first, step) = if full { (0, 1) } else { (turn, modes.len()) };
        for (name, mut showing) in every_showing(NamedScene::all().skip(first).step_by(step)) {
            let mut page = FramePage::First;
            for millis in (0..1400).step_by(if full { 50 } else { 170 }) {
                let scene = frame_at(&mut showing, millis);
                flipping.draw(scene, page);
                let same = flipping.pages[page as usize] == fresh.draw_whole(scene);
                assert!(same, "{name} at {millis} ms, {size:?}, {format:?}");
                page = page.other();
            }
        }
    }
}

#[test]
fn a_still_screen_writes_no_pixel() {
    let mut displays = FORMATS.map(|format| Monitor::with_format((1920, 1080), format));
    for (name, index) in [("settings", 0), ("help", 1), ("history", 2), ("item-guide", 0)] {
        let display = &mut displays[index];
        let mut showing = begun(named(name), Zoom::Close);
        let pages = [FramePage::First, FramePage::Second];
        for page in pages {
            assert!(display.draw(frame_at(&mut showing, 1000), page) > 0, "{name}");
        }
        for (millis, page) in (1016..3000).step_by(16).zip(pages.into_iter().cycle()) {
            let written = display.draw(frame_at(&mut showing, millis), page);
            assert_eq!(written, 0, "{name} at {millis} ms");
        }
    }
}

#[test]
fn no_scene_uses_a_letter_that_cannot_be_drawn_or_runs_out_of_room() {
    for (name, mut showing) in every_showing(NamedScene::all()) {
        for millis in (0..2800).step_by(200) {
            let scene = frame_at(&mut showing, millis);
            let text =
                scene.size().area().cells().map(|(column, row)| scene.plain_letter(column, row));
            let marks = scene.map.letters().iter().filter(|letter| letter.form == Form::Glyph);
            let glyphs = text.chain(marks.map(|letter| letter.glyph));
            let missing: String = glyphs.filter(|&glyph| !can_draw(glyph)).collect();
            assert_eq!((missing.as_str(), scene.map.dropped()), ("", 0), "{name} at {millis} ms");
        }
    }
}
