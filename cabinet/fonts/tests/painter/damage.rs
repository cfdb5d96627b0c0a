//! Drawing only what changed.

use naqbu_fonts::Painter;
use naqbu_render::colour::hex;
use naqbu_render::{
    Area, Cell, FramePage, Instructions, Letter, MapLayer, Mounting, Paper, PixelFormat, Rotation,
    Scale, Scene,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::scenes::{change, config};
use crate::{Screen, set_papers};

const SIZES: [(u32, u32); 11] = [
    (640, 480),
    (720, 240),
    (803, 487),
    (1366, 768),
    (1920, 1080),
    (2600, 500),
    (1301, 2161),
    (300, 200),
    (79, 29),
    (1, 1),
    (0, 0),
];
const FORMATS: [PixelFormat; 3] =
    [PixelFormat::RGB565, PixelFormat::XRGB8888, PixelFormat::RGB_BYTES];

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn drawing_what_changed_on_two_pages_equals_drawing_everything(
        size in select(&SIZES[..]),
        format in select(&FORMATS[..]),
        rotation in select(&Rotation::ALL[..]),
        frames in vec(vec(change(), 0..8), 1..12),
    ) {
        // Where the processor has quicker instructions, this also shows that they agree.
        let mounting = Mounting { rotation, ..Mounting::default() };
        let mut painter = Painter::mounted(size.0, size.1, mounting);
        let mut fresh = Painter::mounted(size.0, size.1, mounting).using(Instructions::Baseline);
        let mut pages = [(); 2].map(|()| Screen::new(size, format));
        let (mut scene, mut page) = (Scene::default(), FramePage::First);
        for changes in frames {
            changes.iter().for_each(|change| change.apply(&mut scene));
            let shown = &mut pages[page as usize];
            shown.draw(&mut painter, &scene, page);
            prop_assert_eq!(shown.draw(&mut painter, &scene, page), 0);

            let mut whole = Screen::new(size, format);
            fresh.invalidate();
            prop_assert_eq!(whole.draw(&mut fresh, &scene, page), u64::from(size.0 * size.1));
            prop_assert!(whole.bytes == shown.bytes);
            prop_assert!(whole.padding_is_untouched());
            page = page.other();
        }
    }
}

#[test]
fn one_changed_cell_costs_its_own_tiles_once_on_each_page() {
    let mut painter = Painter::new(640, 480);
    let mut screen = Screen::new((640, 480), PixelFormat::RGB565);
    let mut scene = Scene::default();
    let mut draw = |scene: &Scene| {
        [FramePage::First, FramePage::Second].map(|page| screen.draw(&mut painter, scene, page))
    };
    assert_eq!(draw(&scene), [640 * 480; 2]);
    scene.terminal.put(7, 7, Cell::new('x', hex(0xffffff), hex(0x000040)));
    assert_eq!(draw(&scene), [16 * 16; 2]);
    assert_eq!(draw(&scene), [0; 2]);
}

#[test]
fn a_faint_gradient_beside_text_does_not_depend_on_what_was_drawn_before() {
    let gradient = |step: u32| {
        let mut scene = Scene::default();
        set_papers(&mut scene, |_, y| Paper::smooth(hex(y * step)));
        scene
    };
    let mut faint = gradient(2);
    faint.terminal.fill(Area::new(0, 0, 21, 30), Cell::blank(hex(0)));
    let (mut painter, mut screen) =
        (Painter::new(640, 480), Screen::new((640, 480), PixelFormat::XRGB8888));
    screen.draw(&mut painter, &gradient(8), FramePage::First);
    screen.draw(&mut painter, &faint, FramePage::First);
    assert!(screen.bytes == Screen::showing(&faint, (640, 480), PixelFormat::XRGB8888).bytes);
}

#[test]
fn more_shapes_than_the_cache_holds_are_drawn_the_same_every_time() {
    let mut scene = Scene::default();
    for index in 0..MapLayer::MAX_LETTERS as i16 + 10 {
        let glyph = char::from(b'!' + (index % 94) as u8);
        let plain = Letter::new(index % 80, index / 80 % 30, glyph, hex(0xffffff));
        let scale = Scale::uniform(64 + 16 * (index / 94) as u16);
        scene.map.push(Letter { scale, opacity: 40, ..plain });
    }
    assert_eq!(scene.map.dropped(), 10);
    let mut painter = Painter::new(640, 480);
    let [first, second] = [FramePage::First, FramePage::Second].map(|page| {
        let mut screen = Screen::new((640, 480), PixelFormat::XRGB8888);
        screen.draw(&mut painter, &scene, page);
        screen
    });
    assert!(first.bytes == second.bytes);
    assert!(first.pixels().any(|pixel| pixel != hex(0)));
}

#[test]
fn a_surface_of_the_wrong_size_gets_whatever_fits() {
    let mut scene = Scene::default();
    scene.terminal.fill(scene.size().area(), Cell::blank(hex(0x123456)));
    for size in [(333, 111), (700, 500)] {
        let mut screen = Screen::new(size, PixelFormat::XRGB8888);
        screen.draw(&mut Painter::new(640, 480), &scene, FramePage::First);
        assert_eq!(screen.pixel(size.0.min(640) - 1, size.1.min(480) - 1), hex(0x123456));
        assert!(screen.padding_is_untouched());
    }
}
