//! Turned screens, and grids that change while the game runs.

use embedded_graphics::prelude::{Point, Size};
use naqbu_fonts::{Painter, PainterSlot};
use naqbu_render::colour::hex;
use naqbu_render::{
    Area, Beam, Cell, Face, Form, FramePage, Gleam, GridSize, Inset, Letter, Magnification,
    Mounting, Offset, Paper, PixelFormat, Projection, Rgb888, RgbColor, Rotation, Scale, Scene,
    Wings,
};

use crate::{Screen, difference, set_papers};

const FORMAT: PixelFormat = PixelFormat::XRGB8888;
/// The upright grid has cells of 12 by 24 on one, and of 11 by 22 in wide margins on the other.
const UPRIGHT: [(u32, u32); 2] = [(552, 984), (540, 960)];

/// The pixels in the order that the player reads them, on a screen that looks this large.
fn as_seen(scene: &Scene, seen: (u32, u32), rotation: Rotation) -> Vec<Rgb888> {
    let (mut scene, size) = (Box::new(scene.clone()), rotation.turned(seen.into()));
    scene.framing.rotation = rotation;
    let mut screen = Screen::new(size.into(), FORMAT);
    let mut painter = Painter::mounted(size.width, size.height, scene.mounting());
    screen.draw(&mut painter, &scene, FramePage::First);
    assert!(screen.padding_is_untouched());
    let mut pixels = vec![Rgb888::BLACK; (seen.0 * seen.1) as usize];
    for (index, pixel) in (0..).zip(screen.pixels()) {
        let at = Point::zero() + Size::new(index % size.width, index / size.width);
        let Point { x, y } = rotation.as_seen(at, size);
        pixels[y as usize * seen.0 as usize + x as usize] = pixel;
    }
    pixels
}

/// The most that a channel of any turned picture differs from the upright one's.
fn worst_difference(scene: &Scene, seen: (u32, u32)) -> u8 {
    let upright = as_seen(scene, seen, Rotation::None);
    assert!(upright.iter().any(|pixel| pixel.g() > 100), "a dark scene would prove nothing");
    let worst = |&rotation| {
        upright.iter().copied().zip(as_seen(scene, seen, rotation)).map(difference).max()
    };
    Rotation::ALL[1..].iter().filter_map(worst).max().unwrap()
}

/// Text, crisp paper and every kind of letter, on a curved screen with a fringe.
fn lettered(grid: GridSize, face: Face) -> Box<Scene> {
    let mut scene = Box::new(Scene::new(grid));
    set_papers(&mut scene, |x, y| Paper::crisp(hex(x * 3 + y * 256)));
    for row in [0, grid.rows() - 1] {
        let style = Cell::new(' ', hex(0xffe0a0), hex(0x203050));
        scene.terminal.print(0, row, "╔═ Ḫumbaba guards the cedars, gjq ═╗", style);
    }
    let forms = [Form::Glyph, Form::AlternateLines, Form::Mosaic(*b"#.#@+<>'.")];
    for index in 0..36 {
        scene.map.push(Letter {
            form: forms[index as usize % 3],
            scale: Scale::uniform([256, 200, 256, 900][index as usize % 4]),
            shear: [0, 0, 0, 90, -200][index as usize % 5],
            opacity: [255, 140][index as usize / 18],
            ..Letter::new(2 + index % 6 * 8, 3 + index / 6 * 4, 'R', hex(0x80ffc0))
        });
    }
    (scene.treatment.face, scene.treatment.curvature, scene.treatment.fringe) = (face, 100, 60);
    scene.treatment.wings = Wings { wash: hex(0x102040), ornament: hex(0x806020) };
    scene
}

fn upright_grid() -> GridSize {
    GridSize::new(45, 40).unwrap()
}

#[test]
fn a_magnified_map_turns_pixel_for_pixel() {
    for (grid, seen, fine) in
        [(upright_grid(), (540, 960), 448), (GridSize::STANDARD, (853, 480), 512)]
    {
        let mut scene = lettered(grid, Face::Smooth);
        let (viewport, centre) = (grid.area().inset(3), Point::new(4321, 2345));
        scene.projection = Projection { viewport, magnification: Magnification::new(fine), centre };
        assert_eq!(worst_difference(&scene, seen), 0, "{seen:?}");
    }
}

#[test]
fn letters_flat_paper_and_wings_turn_pixel_for_pixel() {
    for (grid, seen, face) in [
        (upright_grid(), (540, 960), Face::Smooth),
        (upright_grid(), (1080, 1920), Face::Coarse),
        (GridSize::STANDARD, (853, 480), Face::Dos),
    ] {
        assert_eq!(worst_difference(&lettered(grid, face), seen), 0, "{seen:?}");
    }
}

#[test]
fn doubling_margins_drift_and_the_test_pattern_turn_too() {
    let mut scene = lettered(upright_grid(), Face::Smooth);
    assert_eq!(worst_difference(&scene, (2160, 2240)), 0);
    (scene.framing.inset, scene.framing.drift) = (Inset { sides: 3, ends: 7, drifts: true }, 3);
    scene.framing.test_pattern = Some(Area::new(10, 12, 20, 6));
    assert_eq!(worst_difference(&scene, (600, 1000)), 0);
}

/// Each way rounds twice, across and down, and may treat a slope of one level as flat.
#[test]
fn smooth_paper_turns_to_within_its_rounding() {
    let mut scene = Box::new(Scene::new(upright_grid()));
    set_papers(&mut scene, |x, y| {
        Paper::smooth(hex((x * 5) << 16 | (y * 6) << 8 | (x * y % 7 * 9)))
    });
    let worst = UPRIGHT.map(|seen| worst_difference(&scene, seen));
    assert!(worst.iter().all(|&worst| worst <= 3), "{worst:?}");
}

#[test]
fn lights_turn_to_within_a_step_of_their_curves() {
    const INK: Rgb888 = hex(0xffd080);
    let worst = |light: fn(&mut Scene)| {
        let mut scene = Box::new(Scene::new(upright_grid()));
        light(&mut scene);
        UPRIGHT.map(|seen| worst_difference(&scene, seen)).into_iter().max().unwrap()
    };
    let square = worst(|scene| {
        let area = Area::new(3, 2, 30, 20);
        scene.treatment.rim = Some(INK);
        scene.treatment.beam = Some(Beam { area, depth: 1500, colour: INK });
        scene.map.push(Letter::glow(10, 30, Scale { x: 3000, y: 700 }, INK, 200));
    });
    let ring = worst(|scene| {
        scene.map.push(Letter::ring(30, 20, Scale { x: 4000, y: 1300 }, INK, 200));
    });
    let leaning = worst(|scene| {
        scene.treatment.gleam = Some(Gleam { progress: 30_000, colour: hex(0x404040) });
        for (column, shear) in [(12, 150), (32, -150)] {
            let glow = Letter::glow(column, 12, Scale::uniform(2000), INK, 150);
            scene.map.push(Letter { shear, ..glow });
        }
    });
    // A step along a bell is up to four levels. A ring's radius is rounded by a tenth of a pixel,
    // on edges that rise by a hundred levels in one. A lean's steps are cut three pixels apart.
    assert!(square <= 4 && ring <= 12 && leaning <= 20, "{square}, {ring} and {leaning}");
}

/// Each way samples the other direction first, and the sharpening magnifies the difference.
#[test]
fn a_huge_letter_has_the_same_outline_every_way_up() {
    let mut scene = Box::new(Scene::new(upright_grid()));
    scene.map.push(Letter {
        scale: Scale { x: 7000, y: 3500 },
        ..Letter::new(20, 18, 'R', Rgb888::WHITE)
    });
    let worst = worst_difference(&scene, UPRIGHT[0]);
    assert!(worst <= 40, "{worst}");
}

#[test]
fn a_streak_and_a_block_have_the_same_sides_every_way_up() {
    let mut scene = Box::new(Scene::new(upright_grid()));
    let white = |column, row| Letter::new(column, row, ' ', Rgb888::WHITE);
    for (x, y) in [(2000, 2500), (-3000, 900), (-700, -2000), (2500, -1200)] {
        scene.map.push(Letter { form: Form::Streak(Offset::new(x, y)), ..white(22, 20) });
    }
    scene.map.push(Letter { form: Form::Block { front: true, side: true }, ..white(4, 4) });
    let worst = worst_difference(&scene, UPRIGHT[0]);
    assert!(worst <= 20, "{worst}");
}

#[test]
fn a_slot_draws_nothing_until_it_has_the_letters_for_the_scene() {
    let scene = lettered(GridSize::STANDARD, Face::Smooth);
    let (mut slot, mut screen) = (PainterSlot::default(), Screen::new((640, 480), FORMAT));
    assert_eq!(slot.draw(&scene, &mut screen.surface(), FramePage::First), None);
    assert!(screen.bytes == Screen::new((640, 480), FORMAT).bytes);
    slot.fit(640, 480, scene.mounting());
    assert_eq!(slot.draw(&scene, &mut screen.surface(), FramePage::First), Some(640 * 480));
    assert_eq!(slot.draw(&scene, &mut screen.surface(), FramePage::First), Some(0));
    assert!(screen.pixels().eq(as_seen(&scene, (640, 480), Rotation::None)));
    slot.fit(640, 480, Mounting { rotation: Rotation::Half, ..scene.mounting() });
    assert_eq!(slot.draw(&scene, &mut screen.surface(), FramePage::First), None);
}
