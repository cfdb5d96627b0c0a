//! Screen sizes and pixel formats.

use naqbu_render::colour::hex;
use naqbu_render::{
    Bitfield, Cell, FormatError, GridSize, Layout, Mounting, Paper, PixelFormat, RgbColor, Scene,
    Surface, SurfaceError, UNIT,
};

use crate::{Screen, difference, set_papers};

fn format(bits: u32, fields: [(u32, u32); 4]) -> Result<PixelFormat, FormatError> {
    let [red, green, blue, alpha] = fields.map(|(offset, length)| Bitfield::new(offset, length));
    PixelFormat::from_bitfields(bits, red, green, blue, alpha)
}

fn colourful() -> Scene {
    let mut scene = Scene::default();
    set_papers(&mut scene, |x, y| Paper::smooth(hex((x * 3) << 16 | (y * 8) << 8 | 0x30)));
    scene.terminal.print(3, 3, "Naqbu", Cell::new(' ', hex(0xffc020), hex(0x1020a0)));
    scene
}

#[test]
fn cells_have_the_documented_sizes() {
    let table = [
        ((640, 480), (8, 16), 1),
        ((720, 240), (9, 8), 1),
        ((1280, 1024), (16, 32), 1),
        ((1920, 1080), (18, 36), 1),
        ((1080, 1920), (13, 26), 1),
        ((3840, 2160), (18, 36), 2),
        ((0, 0), (1, 1), 1),
    ];
    for ((width, height), cell, magnification) in table {
        let layout = Layout::new(width, height, GridSize::STANDARD);
        assert_eq!((layout.cell().into(), layout.magnification()), (cell, magnification));
    }
}

#[test]
fn a_pixel_leads_back_to_its_cell() {
    let cells = [(479, 0), (480, 0), (515, 71), (516, 72), (3359, 2159), (3360, 0)].map(|pixel| {
        let fine = Mounting::default().locate((3840, 2160).into(), 0, pixel.into());
        (fine.x.div_euclid(UNIT.into()), fine.y.div_euclid(UNIT.into()))
    });
    assert_eq!(cells, [(-1, 0), (0, 0), (0, 0), (1, 1), (79, 29), (80, 0)]);
}

#[test]
fn every_format_shows_the_same_picture_within_its_precision() {
    /// Dither adds up to 7, and a display stretches five bits to eight by up to 7 more.
    const FIVE_BITS: u8 = 14;
    const NO_ALPHA: (u32, u32) = (0, 0);
    let table = [
        (16, [(11, 5), (5, 6), (0, 5), NO_ALPHA], FIVE_BITS),
        (16, [(0, 5), (5, 6), (11, 5), NO_ALPHA], FIVE_BITS),
        (16, [(10, 5), (5, 5), (0, 5), (15, 1)], FIVE_BITS),
        (24, [(16, 8), (8, 8), (0, 8), NO_ALPHA], 0),
        (24, [(0, 8), (16, 8), (8, 8), NO_ALPHA], 0),
        (32, [(0, 8), (8, 8), (16, 8), (24, 8)], 0),
        (32, [(24, 8), (16, 8), (8, 8), (0, 8)], 0),
        (32, [(20, 10), (10, 10), (0, 10), NO_ALPHA], 0),
    ];
    let exact = Screen::showing(&colourful(), (645, 480), PixelFormat::XRGB8888);
    for (bits, fields, tolerance) in table {
        let screen = Screen::showing(&colourful(), (645, 480), format(bits, fields).unwrap());
        let errors = exact.pixels().zip(screen.pixels()).map(difference);
        assert!(errors.max() <= Some(tolerance), "{fields:?}");
    }
}

#[test]
fn alpha_is_written_opaque() {
    let with_alpha = format(32, [(16, 8), (8, 8), (0, 8), (24, 8)]).unwrap();
    let screen = Screen::showing(&Scene::default(), (640, 500), with_alpha);
    assert!(screen.bytes.chunks(screen.stride()).all(|row| row.starts_with(&[0, 0, 0, 0xff])));
}

#[test]
fn dithering_gives_five_bits_every_one_of_the_dark_levels() {
    let mut scene = Scene::default();
    (0..80).for_each(|level| scene.map.set_paper(level, 0, Paper::crisp(hex(level as u32))));
    let screen = Screen::showing(&scene, (640, 480), PixelFormat::RGB565);
    let blue_of =
        |cell: u32| (0..16).map(|at| u32::from(screen.pixel(8 * cell + at % 4, at / 4).b())).sum();
    let totals: Vec<u32> = (0..80).map(blue_of).collect();
    assert_eq!(totals[0], 0);
    assert!(totals.is_sorted_by(|darker, lighter| darker < lighter), "{totals:?}");
}

#[test]
fn from_2160_lines_each_pixel_of_the_half_sized_picture_is_doubled() {
    let [half, whole] = [(700, 1080), (1400, 2160)]
        .map(|size| Screen::showing(&colourful(), size, PixelFormat::XRGB8888));
    assert!((0..2160).all(|y| (0..1400).all(|x| whole.pixel(x, y) == half.pixel(x / 2, y / 2))));
}

#[test]
fn impossible_formats_and_surfaces_are_refused() {
    assert_eq!(format(8, [(5, 3), (2, 3), (0, 2), (0, 0)]), Err(FormatError::Depth(8)));
    for red in [(0, 0), (4, 8), (12, 5), (u32::MAX, 5), (11, u32::MAX)] {
        assert_eq!(format(16, [red, (5, 6), (0, 5), (0, 0)]), Err(FormatError::Channels));
    }
    let refusal = |length: usize, stride| {
        Surface::new(&mut vec![0; length], 4, 3, stride, PixelFormat::RGB565).err()
    };
    assert_eq!(refusal(100, 7), Some(SurfaceError::Stride { stride: 7, needed: 8 }));
    assert_eq!(refusal(27, 10), Some(SurfaceError::Length { length: 27, needed: 28 }));
    assert_eq!(refusal(28, 10), None);
}
