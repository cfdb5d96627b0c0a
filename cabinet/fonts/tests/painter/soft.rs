//! Lights and gradients on a screen whose rows are fine enough to be drawn two at a time.

use naqbu_fonts::Painter;
use naqbu_render::colour::hex;
use naqbu_render::{
    Edge, Form, FramePage, Layer, Letter, Magnification, Offset, Paper, PixelFormat, Point, Rgb888,
    RgbColor, Scale, Scene,
};

use crate::{Screen, difference, set_papers};

const SIZE: (u32, u32) = (1440, 1080);
const FORMAT: PixelFormat = PixelFormat::XRGB8888;

fn magnified(south: i32) -> Box<Scene> {
    let mut scene = Box::<Scene>::default();
    scene.projection.magnification = Magnification::new(320);
    scene.projection.centre += Point::new(0, south);
    scene
}

#[test]
fn a_faint_light_moves_no_edge_of_the_paper_or_of_a_letter_under_it() {
    // The squares are 45 rows tall, so their edges fall on both odd and even rows.
    let mut scene = magnified(0);
    set_papers(&mut scene, |_, y| Paper::crisp(hex(y % 2 * 0xc0c0c0)));
    scene.map.push(Letter { layer: Layer::Behind, ..Letter::new(20, 14, '#', Rgb888::WHITE) });
    let unlit = Screen::showing(&scene, SIZE, FORMAT);
    for (column, ink) in [(20, Rgb888::RED), (45, Rgb888::RED), (60, Rgb888::BLACK)] {
        scene.map.push(Letter::glow(column, 14, Scale::uniform(2500), ink, 24));
    }
    let lit = Screen::showing(&scene, SIZE, FORMAT);
    let most = unlit.pixels().zip(lit.pixels()).map(difference).max();
    assert!((Some(16)..=Some(24)).contains(&most), "{most:?}");
}

#[test]
fn a_light_that_stays_put_over_a_moving_black_map_is_the_same_however_it_was_reached() {
    let ringed = |south: i32| {
        let mut scene = magnified(south);
        let ring = Letter::ring(40, 15, Scale::round(4000), Rgb888::WHITE, 255);
        scene.map.push(Letter { offset: Offset::new(0, south), ..ring });
        scene
    };
    let (mut painter, mut screen) = (Painter::new(SIZE.0, SIZE.1), Screen::new(SIZE, FORMAT));
    for south in [0, 6, 11, 17] {
        screen.draw(&mut painter, &ringed(south), FramePage::First);
        assert!(screen.bytes == Screen::showing(&ringed(south), SIZE, FORMAT).bytes, "{south}");
    }
}

#[test]
fn a_gentle_gradient_has_no_step_of_more_than_three_levels() {
    for rise in [2, 5, 8, 20] {
        let mut scene = magnified(0);
        let level = |y: u32| (y.clamp(9, 21) - 9) * rise;
        set_papers(&mut scene, |_, y| Paper { colour: hex(level(y)), edge: Edge::Smooth });
        let screen = Screen::showing(&scene, SIZE, FORMAT);
        let blues: Vec<_> = (0..SIZE.1).map(|y| screen.pixel(700, y).b()).collect();
        let steepest = blues.windows(2).map(|pair| pair[0].abs_diff(pair[1])).max();
        assert!(blues.is_sorted() && steepest <= Some(3), "{rise}: {blues:?}");
        assert_eq!(u32::from(blues[1079]), 12 * rise);
    }
}

#[test]
fn a_steep_streak_has_shaded_sides_and_costs_only_the_tiles_that_it_crosses() {
    let mut scene = Box::<Scene>::default();
    let (mut painter, mut screen) = (Painter::new(SIZE.0, SIZE.1), Screen::new(SIZE, FORMAT));
    screen.draw(&mut painter, &scene, FramePage::First);
    let form = Form::Streak(Offset::new(9000, 5000));
    scene.map.push(Letter { form, ..Letter::new(10, 3, ' ', Rgb888::WHITE) });
    let written = screen.draw(&mut painter, &scene, FramePage::First);
    let [left, top, right, bottom] = screen.bounds(|pixel| pixel != Rgb888::BLACK);
    assert!(written < u64::from((right - left) * (bottom - top) / 4), "{written}");
    let row = (left..right).map(|x| screen.pixel(x, top + 40).g()).filter(|&level| level > 0);
    let row: Vec<_> = row.collect();
    assert!(row[0] < row[1] && row[1] == row[row.len() - 2], "{row:?}");
}
