//! Arbitrary changes to a scene, from the usual to the absurd.

use naqbu_render::colour::hex;
use naqbu_render::{
    Area, Beam, Cell, Face, Form, Gleam, Layer, Lens, Letter, Magnification, Offset, Paper, Point,
    Projection, Rgb888, Scale, Scene, Treatment, Weight, Wings,
};
use proptest::array::uniform3;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

pub fn config(cases: u32) -> ProptestConfig {
    let full = std::env::var_os("NAQBU_FULL").is_some();
    ProptestConfig {
        cases: if full { cases * 10 } else { cases },
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    }
}

#[derive(Clone, Debug)]
pub enum Change {
    Text(Area, Cell),
    Unwrite(Area),
    Paper(Area, Paper),
    /// Smooth paper that changes by so much from each square to the next, across and down.
    Gradient(Area, u32, u32),
    Letter(Letter),
    NudgeLetters(Offset),
    Lens(Lens),
    Treatment(Treatment),
    Project(Projection),
    /// By so many 256ths of a square.
    Scroll(Point),
    ClearMap,
}

impl Change {
    pub fn apply(&self, scene: &mut Scene) {
        match *self {
            Self::Text(area, cell) => scene.terminal.fill(area, cell),
            Self::Unwrite(area) => area.cells().for_each(|(x, y)| _ = scene.terminal.take(x, y)),
            Self::Paper(area, paper) => {
                area.cells().for_each(|(x, y)| scene.map.set_paper(x, y, paper))
            }
            Self::Gradient(area, across, down) => area.cells().for_each(|(x, y)| {
                let colour = (x - area.column) as u32 * across + (y - area.row) as u32 * down;
                scene.map.set_paper(x, y, Paper::smooth(hex(colour)));
            }),
            Self::Letter(letter) => scene.map.push(letter),
            Self::NudgeLetters(by) => {
                scene.map.letters_mut().iter_mut().for_each(|letter| letter.offset += by)
            }
            Self::Lens(lens) => scene.map.add_lens(lens),
            Self::Treatment(treatment) => scene.treatment = treatment,
            Self::Project(projection) => scene.projection = projection,
            Self::Scroll(by) => {
                scene.projection.centre += by * i32::from(scene.projection.is_magnified())
            }
            Self::ClearMap => scene.map.clear(),
        }
    }
}

fn colour() -> impl Strategy<Value = Rgb888> {
    (0..=0xff_ffffu32).prop_map(hex)
}

fn area() -> impl Strategy<Value = Area> {
    (-4..82i16, -3..31i16, 1..40i16, 1..16i16)
        .prop_map(|(x, y, columns, rows)| Area::new(x, y, columns, rows))
}

/// Usually within `usual`, and now and then anything at all.
fn mostly(usual: std::ops::Range<i16>) -> impl Strategy<Value = i16> {
    prop_oneof![12 => usual, 1 => any::<i16>()]
}

fn offset() -> impl Strategy<Value = Offset> {
    (mostly(-300..300), mostly(-300..300)).prop_map(|(x, y)| Offset { x, y })
}

fn glyph() -> impl Strategy<Value = char> {
    select(&[' ', '.', '#', '@', 'W', 'ḫ', '█', '╬', '字'][..])
}

fn form() -> impl Strategy<Value = Form> {
    const PLAIN: [Form; 6] = [
        Form::Glyph,
        Form::AlternateLines,
        Form::Mosaic(*b"#.#@\xff.# W"),
        Form::Glow,
        Form::Ring,
        Form::Block { front: true, side: true },
    ];
    let reach = (mostly(-3000..3000), mostly(-1500..1500));
    prop_oneof![
        6 => select(&PLAIN[..]),
        1 => reach.prop_map(|(x, y)| Form::Streak(Offset { x, y })),
        1 => any::<(u16, u8)>().prop_map(|(seed, density)| Form::Noise { seed, density }),
    ]
}

fn scale() -> impl Strategy<Value = Scale> {
    let length = || mostly(0..2000).prop_map(i16::cast_unsigned);
    prop_oneof![Just(Scale::ONE), (length(), length()).prop_map(|(x, y)| Scale { x, y })]
}

prop_compose! {
    fn letter()(
        (column, row, glyph, ink) in (mostly(-3..83), mostly(-2..32), glyph(), colour()),
        offset in offset(),
        scale in scale(),
        shear in prop_oneof![Just(0), mostly(-400..400)],
        opacity in any::<u8>(),
        form in form(),
        layer in select(&[Layer::Behind, Layer::Mark, Layer::Square, Layer::Front, Layer::Overlay][..]),
    ) -> Letter {
        let plain = Letter::new(column, row, glyph, ink);
        Letter { offset, scale, shear, opacity, form, layer, ..plain }
    }
}

prop_compose! {
    fn treatment()(
        face in select(&[Face::Smooth, Face::Dos, Face::Coarse][..]),
        [scanlines, fringe, curvature] in uniform3(prop_oneof![Just(0), any::<u8>()]),
        rim in option::of(colour()),
        beam in option::of((area(), mostly(0..4000), colour())),
        gleam in option::of((any::<u16>(), colour())),
        (wash, ornament) in (colour(), colour()),
    ) -> Treatment {
        let beam = beam.map(|(area, depth, colour)| Beam { area, depth, colour });
        let gleam = gleam.map(|(progress, colour)| Gleam { progress, colour });
        let wings = Wings { wash, ornament };
        Treatment { face, scanlines, fringe, curvature, rim, beam, gleam, wings }
    }
}

prop_compose! {
    fn projection()(
        viewport in prop_oneof![Just(Area::new(0, 2, 80, 26)), area()],
        fine in prop_oneof![Just(512), 257..700],
        (x, y) in (mostly(0..80 * 256), mostly(0..30 * 256)),
    ) -> Projection {
        let (magnification, centre) = (Magnification::new(fine), Point::new(x.into(), y.into()));
        Projection { viewport, magnification, centre }
    }
}

pub fn change() -> impl Strategy<Value = Change> {
    let weight = select(&[Weight::Thin, Weight::Regular, Weight::Bold][..]);
    let parts = (glyph(), colour(), colour(), weight);
    let cell = parts.prop_map(|(glyph, ink, paper, weight)| Cell { glyph, ink, paper, weight });
    let faint = (0..4u32).prop_map(|level| Paper::smooth(hex(level)));
    let paper = prop_oneof![1 => colour().prop_map(Paper::crisp), 3 => colour().prop_map(Paper::smooth), 3 => faint];
    let lens = (mostly(0..80), mostly(0..30), any::<u16>(), any::<i8>())
        .prop_map(|(column, row, radius, strength)| Lens { column, row, radius, strength });
    prop_oneof![
        3 => (area(), cell).prop_map(|(area, cell)| Change::Text(area, cell)),
        2 => area().prop_map(Change::Unwrite),
        8 => (area(), paper).prop_map(|(area, paper)| Change::Paper(area, paper)),
        4 => (area(), 0..7u32, 0..17u32).prop_map(|(area, x, y)| Change::Gradient(area, x, y << 8)),
        12 => letter().prop_map(Change::Letter),
        2 => offset().prop_map(Change::NudgeLetters),
        1 => lens.prop_map(Change::Lens),
        2 => treatment().prop_map(Change::Treatment),
        3 => projection().prop_map(Change::Project),
        3 => (-600..600, -600..600).prop_map(|(x, y)| Change::Scroll(Point::new(x, y))),
        1 => Just(Change::ClearMap),
    ]
}
