//! The water: pale at its front and darker behind, with a wave on every square.

use naqbu_records::Millis;
use naqbu_render::colour::hex;
use naqbu_render::{Letter, Offset, Paper, Rgb888, RgbColor, Weight};
use naqbu_rules::{FloodView, Pos, Squares, TICK_MS, Water, WaterPhase, Wetness};

use super::shapes::Brush;
use crate::budget::Decoration;
use crate::canvas::{Mark, ParticlePath, Particles, Point};
use crate::colours::{ega, mix};
use crate::maths::{Angle, WHOLE, between, part};
use crate::noise::pos_hash;

pub(super) const FOAM: Rgb888 = hex(0xc8f0ff);
/// By the steps behind the front. The last is for all that is deeper.
const DEPTHS: [u32; 6] = [0x58b8f8, 0x3498f0, 0x2480e8, 0x1e72e0, 0x1a66d8, 0x165cd0];
const TROUGH: Rgb888 = hex(0x58b0f8);
/// The front, while a kill holds it.
const HELD: Rgb888 = hex(0x38c8b0);
/// Dark enough for any letter that stands in the water.
const UNDER_LETTERS: Rgb888 = hex(0x04205c);
const DAMP: Rgb888 = hex(0x062058);
/// A row's waves move this often, in milliseconds. The rows take turns, so a frame repaints few.
const WAVE_STEP: u64 = 132;
/// For this many seconds before the water comes, its spring counts down.
const COUNTED: u32 = 5;

pub(super) fn draw(brush: &mut Brush, flood: FloodView, hero: Pos) {
    let water = flood.water();
    if water.phase == WaterPhase::Calm {
        return spring(brush, water);
    }
    let moves = brush.canvas.affords(Decoration::Shimmer);
    for square in flood.ground().iter() {
        match flood.water_at(square) {
            Wetness::Dry => {}
            Wetness::Next => seep(brush, square),
            Wetness::Wet(depth) => {
                let clock = if moves { row_clock(brush.canvas.clock, square) } else { Millis(0) };
                submerge(brush, square, depth, water.held, clock);
            }
        }
    }
    // A white letter would be lost among the waves.
    if flood.water_at(hero) > Wetness::Next {
        brush.outline(Squares::of(hero), Rgb888::WHITE);
    }
}

fn row_clock(clock: Millis, square: Pos) -> Millis {
    let turn = square.y as u64 * 5 % 8 * WAVE_STEP / 8;
    Millis((clock.0 + turn) / WAVE_STEP * WAVE_STEP)
}

fn submerge(brush: &mut Brush, square: Pos, depth: u8, is_held: bool, clock: Millis) {
    let is_front = depth == 1;
    if brush.is_occupied(square) {
        let paper = if brush.has_sixteen_colours() { hex(0x000055) } else { UNDER_LETTERS };
        return brush.canvas.lay_paper(square, Paper::crisp(paper));
    }
    let paper = match brush.has_sixteen_colours() {
        _ if is_front && is_held => brush.colour(HELD),
        true if is_front => hex(0x00aaaa),
        true => hex(0x5555ff),
        false => hex(DEPTHS[usize::from(depth - 1).min(DEPTHS.len() - 1)]),
    };
    brush.canvas.lay_paper(square, Paper::crisp(paper));
    let place = Angle::turns(i32::from(square.x) * 2 + i32::from(square.y) * 3, 13);
    let phase = Angle::cycle(clock, 12 * WAVE_STEP as u32) + place;
    let ink = match brush.has_sixteen_colours() {
        true => ega::LIGHT_CYAN,
        false => mix(TROUGH, FOAM, if depth <= 2 { WHOLE } else { phase.wave() }),
    };
    let bobs = brush.canvas.style.moves_letters();
    let offset = Offset::new(0, if bobs { part(phase.cos(), 40) } else { 0 });
    if let Some(letter) = brush.canvas.terrain_letter(square) {
        let wave = Letter::new(letter.column, letter.row, '≈', ink);
        *letter = Letter { offset, weight: Weight::Bold, ..wave };
    }
}

/// The next square to be wet is damp, and spray leaps on it.
fn seep(brush: &mut Brush, square: Pos) {
    if brush.is_occupied(square) {
        return;
    }
    let paper = if brush.has_sixteen_colours() { ega::BLUE } else { DAMP };
    brush.canvas.lay_paper(square, Paper::crisp(paper));
    brush.clear(square);
    let leap = (brush.canvas.beat(528) + Angle(pos_hash(square, 7) as u16)).sin();
    brush.sign(Mark::new(Point::from(square) + Point::new(0, part(leap, 48)), '∴', FOAM).bold());
}

/// Where the water will well up. It spouts, and counts the last seconds.
fn spring(brush: &mut Brush, water: Water) {
    const SPOUT: Particles =
        Particles::new(&['•', '°'], 0x90d8ff, 10, 800, ParticlePath::Fountain(420)).spread(620);
    let (square, at) = (water.source, Point::from(water.source));
    let seconds = (water.ticks_until * TICK_MS).div_ceil(1000).max(1);
    let is_near = seconds <= COUNTED;
    submerge(brush, square, if is_near { 3 } else { 6 }, false, Millis(0));
    if is_near && !brush.is_occupied(square) {
        brush.clear(square);
        let digit = char::from_digit(seconds, 10).unwrap_or('0');
        brush.text(at, digit.encode_utf8(&mut [0; 4]), FOAM, 3 * WHOLE / 2, WHOLE);
    }
    if brush.canvas.style.reduced_motion || !brush.canvas.affords(Decoration::Auras) {
        return;
    }
    let (period, widest) = if is_near { (660, 7 * WHOLE) } else { (1980, 4 * WHOLE) };
    if !brush.has_sixteen_colours() {
        let age = brush.canvas.beat(period).progress();
        brush.canvas.ring(at, between(2 * WHOLE, widest, age) & !0x3f, TROUGH, (WHOLE - age) / 2);
    }
    if is_near {
        Particles { ink: brush.colour(SPOUT.ink), ..SPOUT }.draw(brush.canvas, at, 1);
    }
}
