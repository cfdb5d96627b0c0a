//! The small frame in which a new piece of gear turns once.

use naqbu_records::Millis;
use naqbu_render::colour::{dim, hex, mix};
use naqbu_render::{Area, Cell, Layer, Letter, Offset, Rgb888, RgbColor, Scene};
use naqbu_rules::{ItemKind, Tier};

use super::{lettering, models};
use crate::maths::{Angle, WHOLE, byte, ease_out, length, part, ramp, smooth};
use crate::noise::{CosmeticRng, square_hash};

const PAPER: Rgb888 = hex(0x0c0a08);
/// How much of the tier's colour the paper takes at most, out of 256.
const BACKLIGHT: i32 = 44;
const HEADING: &str = " Upgrade ";
const UNSETTLED: [char; 6] = ['▾', '▸', '◂', '†', '≡', '·'];
/// When each thing is over, out of 256.
const TURNED: i32 = 200;
const GLINTED: i32 = 130;
const SETTLED: i32 = 110;
/// How many cells of the border the glint lights.
const GLINT_LENGTH: i32 = 9;

/// An upgrade being shown off.
#[derive(Clone, Copy, Debug)]
pub struct UpgradeFrame<'a> {
    /// The whole frame: the object, and a border with the caption in its foot. 28 by 16 shows
    /// as much as About does.
    pub area: Area,
    /// What turns in it.
    pub kind: ItemKind,
    /// Rare and better throw sparks.
    pub tier: Tier,
    /// The tier's colour.
    pub colour: Rgb888,
    /// The piece's name.
    pub caption: &'a str,
}

impl UpgradeFrame<'_> {
    /// How long it stays. From then on nothing in it moves, which suits reduced motion.
    pub const DURATION: Millis = Millis(2400);

    /// Draws it as it is `age` after it opened.
    pub fn draw(&self, scene: &mut Scene, age: Millis) {
        let progress = (age.min(Self::DURATION).0 * WHOLE as u64 / Self::DURATION.0) as i32;
        self.backlight(scene);
        let inside = self.area.inset(1);
        let angle = Angle::turns(smooth(ramp(progress, 0, TURNED)), WHOLE);
        let model = models::of(self.kind.into());
        lettering::draw(&mut scene.terminal, inside, model, angle, self.colour);
        self.border(scene, progress);
        self.settle_caption(scene, progress);
        self.sparks(scene, progress);
    }

    /// A pool of the tier's colour, which is deepest behind the object.
    fn backlight(&self, scene: &mut Scene) {
        let Area { column: left, row: top, columns, rows } = self.area;
        let from_middle =
            |at: i16, span: i16| i32::from(2 * at + 1 - span) * WHOLE / i32::from(span);
        for (column, row) in self.area.cells() {
            let distance =
                length(from_middle(column - left, columns), from_middle(row - top, rows));
            let light = part(BACKLIGHT, smooth(ramp(distance, WHOLE, 0)));
            scene.terminal.put(column, row, Cell::blank(mix(PAPER, self.colour, byte(light))));
        }
    }

    fn border(&self, scene: &mut Scene, progress: i32) {
        let Area { column: left, row: top, .. } = self.area;
        let (right, bottom) = (self.area.right() - 1, self.area.bottom() - 1);
        let top_side = (left..right).map(|x| (x, top, if x == left { '╭' } else { '─' }));
        let right_side = (top..bottom).map(|y| (right, y, if y == top { '╮' } else { '│' }));
        let foot = (left + 1..=right).map(|x| (x, bottom, if x == right { '╯' } else { '─' }));
        let left_side = (top + 1..=bottom).map(|y| (left, y, if y == bottom { '╰' } else { '│' }));
        let clockwise = top_side.chain(right_side).chain(foot.rev()).chain(left_side.rev());
        let around = 2 * i32::from(right - left + bottom - top);
        let glint = part(around + GLINT_LENGTH, ramp(progress, 0, GLINTED));
        for (step, (column, row, glyph)) in (0..).zip(clockwise) {
            let light = if step < glint { ramp(glint - step, GLINT_LENGTH, 1) } else { 0 };
            let ink = mix(dim(self.colour, 190), Rgb888::WHITE, byte(light));
            let paper = mix(PAPER, self.colour, byte(light / 6));
            scene.terminal.put(column, row, Cell::new(glyph, ink, paper));
        }
        let start = left + (self.area.columns - HEADING.len() as i16) / 2;
        scene.terminal.print(start, top, HEADING, Cell::new(' ', self.colour, PAPER).bold());
    }

    fn settle_caption(&self, scene: &mut Scene, progress: i32) {
        let inside = self.area.inset(1);
        let length = (self.caption.chars().count() as i16).min(inside.columns);
        let (start, row) = (inside.column + (inside.columns - length) / 2, inside.bottom());
        for column in
            [start - 1, start + length].into_iter().filter(|&x| inside.contains(x, inside.row))
        {
            scene.terminal.put(column, row, Cell::blank(PAPER));
        }
        for (index, own) in (0..length).zip(self.caption.chars()) {
            let settles = SETTLED * i32::from(index + 1) / i32::from(length);
            let cell = if own == ' ' || progress >= settles {
                Cell::new(own, self.colour, PAPER).bold()
            } else {
                let sign = square_hash(index.into(), progress / 8, 0) as usize % UNSETTLED.len();
                Cell::new(UNSETTLED[sign], dim(self.colour, 110), PAPER)
            };
            scene.terminal.put(start + index, row, cell);
        }
    }

    fn sparks(&self, scene: &mut Scene, progress: i32) {
        let count = match self.tier {
            Tier::Common | Tier::Fine => 0,
            Tier::Rare => 8,
            Tier::Epic => 14,
            Tier::Legendary => 24,
        };
        let (column, row) = self.area.centre();
        for index in 0..count {
            let mut rng = CosmeticRng::new(self.kind as u32, index);
            let start = rng.within(10, 130);
            let time = ramp(progress, start, start + 90);
            let reach = i32::from(self.area.columns) * rng.within(110, 190);
            let (x, y) = rng.angle().reach(reach / 3 + part(reach * 2 / 3, ease_out(time)));
            let offset = Offset::new(x, y + part(time, time));
            let ink = mix(Rgb888::WHITE, self.colour, byte(2 * time));
            if (1..WHOLE).contains(&time) {
                let spark =
                    Letter::mark(column, row - 1, offset, rng.pick(&['✦', '·', '✧', '∙']), ink);
                let opacity = byte(2 * (WHOLE - time));
                scene.map.push(Letter { layer: Layer::Overlay, opacity, ..spark });
            }
        }
    }
}
