//! Denoising: noise where the known ends, and letters that thin with distance.

use naqbu_render::{Form, Layer, Letter, Offset, Rgb888, RgbColor, Scale, Weight};
use naqbu_rules::{Game, Pos, Rect};

use super::style::PlaceLook;
use super::walls::SquareSet;
use crate::canvas::{Canvas, Point, SquareInfo, SquareKind};
use crate::colours::mix;
use crate::maths::{WHOLE, byte, length, part};
use crate::noise::pos_hash;

/// Milliseconds for which a square keeps one pattern.
const PATTERN_LIFE: u64 = 264;
/// Within this distance a letter is struck three times, to be bolder than any face.
const HEAVY: i32 = 3 * WHOLE;

/// The two bands of the dark around what the hero knows.
pub(super) struct KnownEdge([SquareSet; 2]);

impl KnownEdge {
    pub(super) fn within(area: Rect, game: &Game) -> Self {
        let near = SquareSet::known(area, game).grown();
        let far = near.grown();
        Self([near, far])
    }

    /// How thick the noise on an unexplored square is.
    pub(super) fn noise(&self, square: Pos) -> u8 {
        let mut bands = self.0.iter().zip([104, 28]);
        bands.find(|(band, _)| band.contains(square)).map_or(0, |(_, density)| density)
    }
}

fn distance(way: Point) -> i32 {
    length(way.x * 3 / 4, way.y * 5 / 4)
}

/// Sets the weight and size of a floor's or a wall's letter, `way` from the hero.
pub(super) fn weigh(letter: &mut Letter, tile: SquareInfo, way: Point) {
    if !tile.in_sight {
        (letter.weight, letter.scale.x) = (Weight::Thin, 176);
        return;
    }
    let (weight, wall, floor) = match distance(way) / WHOLE {
        ..3 => (Weight::Bold, 288, 416),
        3..5 => (Weight::Bold, 256, 320),
        5..7 => (Weight::Regular, 256, 256),
        7..9 => (Weight::Thin, 208, 208),
        _ => (Weight::Thin, 160, 160),
    };
    let size = if tile.ground == SquareKind::Wall { wall } else { floor };
    (letter.weight, letter.scale) = (weight, Scale::uniform(size));
    if tile.ground != SquareKind::Wall {
        // A floor's dot is low in its square, and would be carried out of it.
        letter.offset += Offset::new(0, part(WHOLE - i32::from(size), 44));
    }
}

pub(super) fn draw(canvas: &mut Canvas, look: &PlaceLook, hero: Pos) {
    for square in canvas.view.squares().squares() {
        let density = canvas.tile(square).noise;
        if density > 0 {
            speckle(canvas, look, square, density.into());
        }
    }
    for (square, way) in canvas.block(hero.into(), Point::new(HEAVY * 4 / 3, HEAVY)) {
        let tile = canvas.tile(square);
        let is_heavy = tile.in_sight && tile.ground == SquareKind::Wall && distance(way) < HEAVY;
        if let Some(&mut letter) = canvas.terrain_letter(square).filter(|_| is_heavy) {
            for nudge in [Offset::new(-8, -4), Offset::new(8, 4)] {
                canvas.put(Letter {
                    offset: letter.offset + nudge,
                    layer: Layer::Behind,
                    ..letter
                });
            }
        }
    }
}

/// Lays noise on a square. Squares take turns to change their patterns, so that few are repainted at once.
pub(super) fn speckle(canvas: &mut Canvas, look: &PlaceLook, square: Pos, density: i32) {
    if canvas.can_mark(square) {
        let time = canvas.beat_clock().0 + u64::from(pos_hash(square, 4) >> 16);
        let seed = pos_hash(square, (time / PATTERN_LIFE) as u32) as u16;
        let form = Form::Noise { seed, density: byte(density) };
        let ink = mix(look.accent, Rgb888::WHITE, density);
        canvas.bloom(square.into(), form, Scale::ONE, ink, WHOLE);
    }
}
