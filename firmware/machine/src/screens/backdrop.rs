//! Eridu's ziggurat over the water, behind the title and the tombstone.

use naqbu_records::Millis;
use naqbu_render::colour::{add, dim, hex, mix};
use naqbu_render::{Area, GridSize, Letter, Paper, Rgb888, Scene, Wings};
use naqbu_ui::scramble::noise;

/// The first row of water.
pub(super) const SHORE: i16 = 22;
/// From the top: each terrace's first row and half its width.
const TERRACES: [(i16, i16); 4] = [(13, 3), (15, 8), (17, 14), (19, 21)];
const TWINKLE: Millis = Millis(3200);
const RIPPLE: Millis = Millis(2400);

/// How much further down everything stands on a taller grid.
pub(super) fn lowering(grid: GridSize) -> i16 {
    (grid.rows() - GridSize::STANDARD.rows()) * 4 / 5
}

/// A letter and its ink.
type Mark = (char, Rgb888);

/// The colours of one hour.
pub(crate) struct Sky {
    zenith: Rgb888,
    low: Rgb888,
    /// The light behind the ziggurat.
    glow: Rgb888,
    /// The ziggurat's colour, where there is one.
    brick: Option<Rgb888>,
    star_one_in: u32,
}

impl Sky {
    pub(super) const DUSK: Self = Self {
        zenith: hex(0x03051a),
        low: hex(0x1c2478),
        glow: hex(0xe8701c),
        brick: Some(hex(0x8a4e26)),
        star_one_in: 23,
    };
    /// The same hour, with nothing on the shore.
    pub(super) const BARE_DUSK: Self = Self { brick: None, ..Self::DUSK };
    /// The lamps are out.
    pub(super) const ASLEEP: Self = Self {
        zenith: hex(0x010208),
        low: hex(0x0a1038),
        glow: hex(0x141428),
        brick: Some(hex(0x3c3040)),
        star_one_in: 19,
    };
    pub(super) const MOURNING: Self = Self {
        zenith: hex(0x030208),
        low: hex(0x241028),
        glow: hex(0x8c1c14),
        brick: None,
        star_one_in: 41,
    };
    pub(crate) const MIDNIGHT: Self = Self {
        zenith: hex(0x04061e),
        low: hex(0x16226e),
        glow: hex(0x2a1a30),
        brick: None,
        star_one_in: 7,
    };

    /// Paints the whole screen, keeping `writing` clear of stars, reeds and ripples. `time` moves
    /// the stars and ripples.
    pub(crate) fn paint(&self, scene: &mut Scene, time: Millis, writing: Area) {
        self.paint_around(scene, time, &[writing]);
    }

    /// The same, with several areas kept clear.
    pub(super) fn paint_around(&self, scene: &mut Scene, time: Millis, clear: &[Area]) {
        scene.treatment.wings = Wings { wash: dim(self.low, 110), ornament: dim(self.glow, 130) };
        let screen = scene.size().area();
        for (column, y) in screen.cells() {
            let row = y - lowering(scene.size());
            // Counted from the middle, the same on both sides.
            let across = (2 * column + 1 - screen.columns).abs() / 2;
            let (paper, letter) = match self.masonry(across, row) {
                Some((paper, glyph, ink)) => (Paper::crisp(paper), Some((glyph, ink))),
                None if row < SHORE => {
                    let air = self.air(across, row);
                    let letter = reed(column, across, row).or(self.star(column, row, air, time));
                    (Paper::smooth(air), letter)
                }
                None => {
                    let water = dim(self.air(across, SHORE - 1 - (row - SHORE) * 3), 110);
                    (Paper::smooth(water), self.ripple(column, across, row, water, time))
                }
            };
            scene.map.set_paper(column, y, paper);
            if let Some((glyph, ink)) =
                letter.filter(|_| !clear.iter().any(|area| area.contains(column, y)))
            {
                scene.map.push(Letter::mark(column, y, Default::default(), glyph, ink));
            }
        }
    }

    fn air(&self, across: i16, row: i16) -> Rgb888 {
        let height = i32::from(SHORE - row.max(0));
        let base = mix(self.low, self.zenith, (height * 255 / i32::from(SHORE)) as u8);
        let distance = i32::from(across).pow(2) / 9 + (height * height * 3) / 2;
        let light = (255 - distance).max(0);
        add(base, dim(self.glow, (light * light / 255) as u8))
    }

    fn masonry(&self, across: i16, row: i16) -> Option<(Rgb888, char, Rgb888)> {
        let &(top, half) = TERRACES.iter().rfind(|(top, _)| row >= *top).filter(|_| row < SHORE)?;
        let brick = self.brick?;
        let shade = dim(brick, 95 - across as u8 * 2);
        let lamp = add(self.glow, hex(0x305030));
        match (across, row - top) {
            _ if across >= half => None,
            (0, 1) if top == TERRACES[0].0 => Some((lamp, ' ', lamp)),
            (0..2, _) if top != TERRACES[0].0 => Some((dim(brick, 130), '≡', lamp)),
            (_, 0) => Some((shade, '▀', dim(brick, 230 - across as u8 * 4))),
            (_, 1) if across % 5 == 0 => Some((shade, '▪', lamp)),
            _ => Some((shade, '#', dim(brick, 170 - across as u8 * 3))),
        }
    }

    fn star(&self, column: i16, row: i16, air: Rgb888, time: Millis) -> Option<Mark> {
        let roll = noise(column, row, 1);
        (roll.is_multiple_of(self.star_one_in) && row < SHORE - 5).then(|| {
            let glyph = ['·', '·', '∙', '.', '✦', '·'][(roll >> 8) as usize % 6];
            (glyph, mix(air, hex(0xdfe8ff), 70 + pulse(time, TWINKLE, roll >> 12) / 2))
        })
    }

    fn ripple(
        &self,
        column: i16,
        across: i16,
        row: i16,
        water: Rgb888,
        time: Millis,
    ) -> Option<Mark> {
        let roll = noise(column, row, 2);
        let depth = row - SHORE;
        let in_the_glow = across < 20 - depth * 7;
        (depth < 2 && (in_the_glow || roll.is_multiple_of(3))).then(|| {
            let light = if in_the_glow { self.glow } else { add(self.low, hex(0x304060)) };
            let glyph = if roll & 16 == 0 { '~' } else { '≈' };
            (glyph, mix(water, light, 60 + pulse(time, RIPPLE, roll >> 12) / 2))
        })
    }
}

/// Black reeds on the bank, taller towards the screen's edges.
fn reed(column: i16, across: i16, row: i16) -> Option<Mark> {
    let roll = noise(column, 0, 3);
    let height = (roll % 4) as i16 + (across - 32) / 3;
    const TIPS: [char; 4] = ['╿', '╷', '╿', '╭'];
    let glyph = if SHORE - row == height { TIPS[(roll >> 4) as usize % 4] } else { '│' };
    (across > 23 && SHORE - row <= height).then_some((glyph, hex(0x02030a)))
}

/// Rises and falls between 0 and 224 in eight steps, so that few cells change in any one frame.
pub(super) fn pulse(time: Millis, period: Millis, phase: u32) -> u8 {
    let step = ((time.0 + u64::from(phase)) % period.0 * 14 / period.0) as u8;
    step.min(14 - step) * 32
}
