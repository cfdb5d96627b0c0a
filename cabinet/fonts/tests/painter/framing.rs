//! Overscan margins, the drift against burn-in, and the test pattern.

use std::collections::BTreeSet;

use naqbu_fonts::Painter;
use naqbu_render::{Area, Cell, FramePage, Inset, Mounting, PixelFormat, Rgb888, RgbColor, Scene};

use crate::Screen;

fn within(width: u32, height: u32, inset: Inset) -> Painter {
    Painter::mounted(width, height, Mounting { inset, ..Mounting::default() })
}

fn sheet(inset: Inset) -> Box<Scene> {
    let mut scene = Box::<Scene>::default();
    scene.terminal.fill(scene.size().area(), Cell::blank(Rgb888::WHITE));
    scene.framing.inset = inset;
    scene
}

fn lit(screen: &Screen) -> [u32; 4] {
    screen.bounds(|pixel| pixel != Rgb888::BLACK)
}

#[test]
fn margins_are_black_and_the_whole_grid_stays_inside_them() {
    let inset = Inset { sides: 5, ends: 10, drifts: false };
    for (size, bounds) in [((640, 480), [80, 60, 559, 419]), ((720, 240), [40, 30, 679, 209])] {
        let mut screen = Screen::new(size, PixelFormat::XRGB8888);
        screen.draw(&mut within(size.0, size.1, inset), &sheet(inset), FramePage::First);
        assert_eq!(lit(&screen), bounds);
        assert!(screen.padding_is_untouched());
    }
}

#[test]
fn a_doubled_screen_stays_doubled_within_its_margins() {
    let painter = within(3840, 2160, Inset { sides: 5, ends: 5, drifts: true });
    assert_eq!(painter.layout().magnification(), 2);
}

#[test]
fn drift_moves_both_pages_a_pixel_at_a_time_and_cuts_nothing_off() {
    let inset = Inset { drifts: true, ..Inset::NONE };
    let (mut scene, mut painter) = (sheet(inset), within(640, 480, inset));
    let mut pages = [FramePage::First, FramePage::Second]
        .map(|page| (page, Screen::new((640, 480), PixelFormat::RGB565)));
    let mut corners = Vec::new();
    for drift in 0..12 {
        scene.framing.drift = drift;
        for (page, screen) in &mut pages {
            screen.draw(&mut painter, &scene, *page);
            assert_eq!(screen.draw(&mut painter, &scene, *page), 0, "still between steps");
        }
        let [left, top, right, bottom] = lit(&pages[0].1);
        assert_eq!(pages[0].1.bytes, pages[1].1.bytes);
        assert_eq!((right - left + 1, bottom - top + 1), (80 * 7, 30 * 14));
        corners.push((left, top));
    }
    assert!(corners.is_sorted_by(|a, b| a.0.abs_diff(b.0) == 1 && a.1.abs_diff(b.1) == 1));
    assert_eq!(BTreeSet::from_iter(corners).len(), 6);
}

#[test]
fn the_test_pattern_reaches_the_margins_spares_its_plaque_and_leaves_no_trace() {
    let inset = Inset { sides: 5, ends: 5, drifts: false };
    let (mut scene, mut painter) = (sheet(inset), within(800, 600, inset));
    let mut screen = Screen::new((800, 600), PixelFormat::XRGB8888);
    screen.draw(&mut painter, &scene, FramePage::First);
    let before = screen.bytes.clone();

    scene.framing.test_pattern = Some(Area::new(30, 12, 20, 6));
    screen.draw(&mut painter, &scene, FramePage::First);
    assert_eq!(lit(&screen), [40, 30, 759, 569]);
    assert_eq!([screen.pixel(40, 100), screen.pixel(401, 301)], [Rgb888::WHITE; 2]);
    assert!(screen.pixels().any(|pixel| pixel == Rgb888::new(191, 191, 0)), "the yellow bar");
    assert_eq!(screen.draw(&mut painter, &scene, FramePage::First), 0);

    scene.framing.test_pattern = None;
    screen.draw(&mut painter, &scene, FramePage::First);
    assert!(screen.bytes == before);
}
