//! What each part of a scene does to the pixels, at 8 by 16 to a cell.

use naqbu_render::colour::hex;
use naqbu_render::{
    Area, Cell, Face, Layer, Lens, Letter, MapLayer, Offset, Paper, PixelFormat, Rgb888, RgbColor,
    Scale, Scene,
};

use crate::Screen;

const WHITE: Rgb888 = Rgb888::WHITE;

fn picture(compose: impl FnOnce(&mut Scene)) -> Screen {
    let mut scene = Scene::default();
    compose(&mut scene);
    Screen::showing(&scene, (640, 480), PixelFormat::XRGB8888)
}

/// The left, top, width and height of whatever is over half white in the picture.
fn lit(compose: impl FnOnce(&mut Scene)) -> [u32; 4] {
    let [left, top, right, bottom] = picture(compose).bounds(|pixel| pixel.g() > 127);
    [left, top, right + 1 - left, bottom + 1 - top]
}

#[test]
fn a_letter_goes_where_its_offset_scale_and_shear_put_it() {
    let block = Letter::new(10, 10, '█', WHITE);
    let table = [
        (block, [80, 160, 8, 16]),
        (Letter { offset: Offset::new(128, -256), ..block }, [84, 144, 8, 16]),
        (Letter { scale: Scale::uniform(768), ..block }, [72, 144, 24, 48]),
        (Letter { scale: Scale { x: 128, y: 256 }, ..block }, [82, 160, 4, 16]),
        (Letter { shear: 256, ..block }, [76, 160, 16, 16]),
    ];
    for (letter, bounds) in table {
        assert_eq!(lit(|scene| scene.map.push(letter)), bounds, "{letter:?}");
    }
    let leaning = picture(|scene| scene.map.push(Letter { shear: 256, ..block }));
    assert_eq!([leaning.pixel(90, 160), leaning.pixel(90, 175)], [WHITE, Rgb888::BLACK]);
}

#[test]
fn layers_stack_in_order_and_the_terminal_covers_all_but_the_overlay() {
    let layers = [Layer::Overlay, Layer::Square, Layer::Mark, Layer::Behind];
    for (skipped, top) in layers.into_iter().enumerate() {
        let screen = picture(|scene| {
            for &layer in &layers[skipped..] {
                let block = Letter { layer, ..Letter::new(0, 0, '█', hex(1 + layer as u32)) };
                scene.map.push(block);
                scene.map.push(Letter { column: 1, ..block });
            }
            scene.terminal.put(1, 0, Cell::blank(WHITE));
        });
        assert_eq!(screen.pixel(4, 8), hex(1 + top as u32));
        assert_eq!(screen.pixel(12, 8) == WHITE, top != Layer::Overlay);
    }
}

#[test]
fn smooth_paper_shades_evenly_and_stops_dead_at_crisp_paper() {
    let screen = picture(|scene| {
        for (column, row) in Area::new(0, 0, 8, 8).cells() {
            scene.map.set_paper(column, row, Paper::smooth(hex((column + row) as u32 * 16)));
        }
    });
    for (x, y) in (4..59).flat_map(|x| (8..119).map(move |y| (x, y))) {
        let exact = 2 * (x - 4) + (y - 8) + 2;
        assert!(u32::from(screen.pixel(x, y).b()).abs_diff(exact) <= 2, "({x}, {y})");
    }
    assert_eq!([screen.pixel(63, 127), screen.pixel(64, 127)], [hex(14 * 16), hex(0)]);
}

#[test]
fn the_dos_face_has_only_ink_and_paper() {
    let screen = picture(|scene| {
        scene.treatment.face = Face::Dos;
        for (index, letter) in (0..).zip(naqbu_render::repertoire()) {
            scene.terminal.put(index % 80, index / 80, Cell::new(letter, hex(0x55ffff), hex(0)));
        }
    });
    assert!(screen.pixels().all(|pixel| pixel == hex(0x55ffff) || pixel == hex(0)));
}

#[test]
fn scanlines_dim_every_other_line() {
    let screen = picture(|scene| {
        scene.treatment.scanlines = 55;
        scene.terminal.put(0, 0, Cell::blank(WHITE));
    });
    assert_eq!([0, 1, 2, 3].map(|y| screen.pixel(0, y).g()), [255, 200, 255, 200]);
}

#[test]
fn a_curved_screen_draws_its_corners_in_and_leaves_its_middle() {
    for (column, row, left, top) in [(0, 0, 4, 8), (40, 15, 320, 240), (79, 29, 628, 456)] {
        let bounds = lit(|scene| {
            scene.treatment.curvature = 128;
            scene.map.push(Letter::new(column, row, '█', WHITE));
        });
        assert_eq!(bounds, [left, top, 8, 16]);
    }
}

#[test]
fn on_a_curved_screen_a_highlight_moves_whole_and_leaves_nothing_behind() {
    for (column, row) in [(0, 28), (79, 1), (3, 0), (70, 29), (5, 25)] {
        let lit_by = |cell| {
            lit(|scene| {
                scene.treatment.curvature = 128;
                scene.terminal.fill(scene.size().area(), Cell::blank(hex(0x101010)));
                scene.terminal.put(column, row, cell);
            })
        };
        let highlight = lit_by(Cell::blank(WHITE));
        let block = lit_by(Cell::new('█', WHITE, hex(0x101010)));
        let within_a_pixel = highlight.iter().zip(block).all(|(a, b)| a.abs_diff(b) <= 1);
        assert!(within_a_pixel, "({column}, {row}): {highlight:?}, {block:?}");
    }
}

#[test]
fn a_screen_of_240_lines_is_neither_curved_nor_interlaced() {
    let mut scene = Scene::default();
    scene.terminal.print(0, 0, "Naqbu", Cell::new(' ', WHITE, hex(0x202020)));
    let flat = Screen::showing(&scene, (720, 240), PixelFormat::XRGB8888);
    (scene.treatment.curvature, scene.treatment.scanlines) = (128, 50);
    assert!(flat.bytes == Screen::showing(&scene, (720, 240), PixelFormat::XRGB8888).bytes);
}

#[test]
fn the_wings_bricks_hide_no_part_of_a_rosette() {
    let [bare, glazed] = [hex(0), hex(0x000060)].map(|wash| {
        let mut scene = Scene::default();
        scene.treatment.wings = naqbu_render::Wings { wash, ornament: hex(0xff0000) };
        Screen::showing(&scene, (1000, 480), PixelFormat::XRGB8888)
    });
    let red_of_row = |screen: &Screen| (0..16).map(|y| screen.pixel(100, 14 * 16 + y).r()).max();
    assert!(red_of_row(&bare) > Some(200), "the rosette of row 13 reaches into row 14");
    assert_eq!(red_of_row(&glazed), red_of_row(&bare));
}

#[test]
fn a_lens_pushes_near_letters_outwards_and_leaves_far_ones() {
    let left_edge = |column| {
        lit(|scene| {
            scene.map.add_lens(Lens { column: 40, row: 15, radius: 8 * 256, strength: 127 });
            scene.map.push(Letter::new(column, 15, '█', WHITE));
        })[0]
    };
    assert!(left_edge(43) > 43 * 8 + 4);
    assert_eq!(left_edge(48), 48 * 8);
}

#[test]
fn decoration_never_takes_the_room_of_a_squares_own_letter() {
    let mut scene = Scene::default();
    for _ in 0..=MapLayer::MAX_DECORATIONS {
        scene.map.push(Letter::mark(0, 0, Offset::ZERO, '*', WHITE));
    }
    for (column, row) in scene.size().area().cells() {
        scene.map.push(Letter::new(column, row, '.', WHITE));
    }
    assert_eq!(scene.map.dropped(), 1);
    assert_eq!([scene.plain_letter(0, 0), scene.plain_letter(79, 29)], ['.'; 2]);
}
