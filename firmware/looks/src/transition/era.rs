//! The arrivals that belong to a floor's graphics era, which need no screen before them.

use naqbu_records::Millis;
use naqbu_render::colour::{dim, hex, mix};
use naqbu_render::{Beam, Form, Gleam, Layer, Letter, Offset, Paper, Rgb888, Scene};
use naqbu_rules::Place;

use super::geometry::{ScreenPoint, TransitionArea, is_hero, map_letters};
use crate::maths::{WHOLE, byte, part, ramp, smooth};
use crate::noise::square_hash;

/// How many steps the noise is taken out in.
const DENOISING_STEPS: i32 = 12;
const NOISE_LETTERS: [char; 8] = ['·', ':', '∴', '+', '∙', '×', '░', '≈'];
const NOISE_INKS: [Rgb888; 4] = [hex(0x3860e0), hex(0x30c8b8), hex(0x8058d8), hex(0xd8b050)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ArrivalMotion {
    Full,
    Calm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EraArrival {
    Beam,
    Road,
    Gleam,
    Noise,
}

impl EraArrival {
    pub const fn of(place: Place) -> Option<Self> {
        match place {
            Place::ReedMarsh => Some(Self::Beam),
            Place::RoadOfNoReturn => Some(Self::Road),
            Place::RiverHubur => Some(Self::Gleam),
            Place::GardenOfJewels => Some(Self::Noise),
            _ => None,
        }
    }

    pub const fn duration(self) -> Millis {
        Millis(match self {
            Self::Beam | Self::Gleam => 900,
            Self::Noise => 1100,
            Self::Road => 2600,
        })
    }
}

/// Plays any but the road, which outlasts its transition.
pub(super) fn play(scene: &mut Scene, place: Place, stage: &TransitionArea, motion: ArrivalMotion) {
    match EraArrival::of(place) {
        Some(EraArrival::Beam) => raster(scene, stage),
        Some(EraArrival::Gleam) => gleam(scene, stage.progress),
        Some(EraArrival::Noise) => denoise(scene, stage, motion),
        Some(EraArrival::Road) | None => {}
    }
}

/// The beam, `depth` 256ths of the way down the stage.
pub(super) fn beam(scene: &mut Scene, stage: &TransitionArea, depth: i32) {
    let depth = (i32::from(stage.area.rows) * depth) as i16;
    scene.treatment.beam = Some(Beam { area: stage.area, depth, colour: hex(0x40d868) });
}

pub(super) fn gleam(scene: &mut Scene, progress: i32) {
    let progress = (smooth(progress) * i32::from(u16::MAX) / WHOLE) as u16;
    scene.treatment.gleam = Some(Gleam { progress, colour: hex(0x485c70) });
}

/// The beam paints one field of scanlines, and the other follows a few rows behind.
fn raster(scene: &mut Scene, stage: &TransitionArea) {
    const SECOND_FIELD: i32 = 32;
    let depth = part(WHOLE + SECOND_FIELD, stage.progress);
    let behind = |column, row| depth - stage.down(ScreenPoint::of(column, row + 1));
    for letter in map_letters(scene) {
        match behind(letter.column, letter.row) {
            ..0 => letter.opacity = 0,
            0..SECOND_FIELD if letter.form == Form::Glyph => letter.form = Form::AlternateLines,
            _ => {}
        }
    }
    for (column, row) in stage.area.cells() {
        let paper = scene.map.paper(column, row);
        let colour = dim(paper.colour, byte(ramp(behind(column, row), 0, SECOND_FIELD / 2)));
        scene.map.set_paper(column, row, Paper { colour, ..paper });
    }
    beam(scene, stage, depth);
}

/// Each step throws fresh noise, and less of it. Calm keeps one pattern, and only fades it.
fn denoise(scene: &mut Scene, stage: &TransitionArea, motion: ArrivalMotion) {
    let left = WHOLE - stage.progress;
    let step = (stage.progress * DENOISING_STEPS / WHOLE) as u32;
    let (step, shake) =
        if motion == ArrivalMotion::Full { (step, part(left, left)) } else { (0, 0) };
    let noise = |column: i16, row: i16| {
        square_hash(column.into(), row.into(), step).to_le_bytes().map(i32::from)
    };
    let ink = |chance: i32| NOISE_INKS[chance as usize % NOISE_INKS.len()];
    for letter in map_letters(scene).filter(|letter| !is_hero(letter, stage.focus)) {
        let [threshold, hue, x, y] = noise(letter.column, letter.row);
        let clarity = ramp(stage.progress, threshold / 3, WHOLE * 2 / 3 + threshold / 3);
        letter.ink = mix(ink(hue), letter.ink, byte(clarity));
        letter.opacity = byte(part(letter.opacity.into(), clarity));
        if letter.layer == Layer::Square {
            letter.offset +=
                Offset::new(part(x - WHOLE / 2, shake), part(y - WHOLE / 2, shake) / 2);
        }
    }
    for (column, row) in stage.area.cells() {
        let [threshold, hue, shape, blotch] = noise(column, row);
        let paper = scene.map.paper(column, row);
        let colour = mix(paper.colour, dim(ink(hue), (blotch / 4) as u8), byte(smooth(left)));
        let edge = if left > WHOLE / 4 { Paper::smooth(colour).edge } else { paper.edge };
        scene.map.set_paper(column, row, Paper { colour, edge });
        let opacity = byte(left - threshold);
        if opacity > 0 && (column, row) != stage.focus {
            let glyph = NOISE_LETTERS[shape as usize % NOISE_LETTERS.len()];
            let speck = Letter::mark(column, row, Offset::ZERO, glyph, ink(hue));
            scene.map.push(Letter { opacity, ..speck });
        }
    }
}
