//! What the Deep adds to any floor, rare ones too. Each thing starts at a grade and grows to the last.
//!
//! All of it is in the unexplored dark or in the walls' letters, so the floor reads as it always does.

use naqbu_records::Millis;
use naqbu_render::colour::hex;
use naqbu_render::{Form, Layer, Letter, Rgb888, Scale};
use naqbu_rules::{Game, Grade, Pos, Rect};

use super::deep::{WHEEL, turned};
use super::style::PlaceLook;
use crate::Style;
use crate::budget::Decoration;
use crate::canvas::{Canvas, Mark, Point, SquareKind};
use crate::colours::{dim, lit, mix};
use crate::maths::{Angle, WHOLE, between, part, ramp};
use crate::noise::square_hash;

/// From these grades: the walls ripple; rifts open in the dark; the dark becomes a whirlpool; script
/// circles in it; the walls swell and shrink; one great rift opens round the screen's middle.
const RIPPLING: Grade = Grade(8);
const RIFTS: Grade = Grade(20);
const WHIRLPOOL: Grade = Grade(42);
const SCRIPT: Grade = Grade(52);
const SWELLING: Grade = Grade(60);
const GREAT_RIFT: Grade = Grade(90);
const VIVID: Rgb888 = hex(0xff006e);
/// The dark has at most one rift in each patch of this many columns and rows.
const PATCH: (i16, i16) = (9, 3);
/// The whirlpool repaints most of the screen, so it turns only this often, in milliseconds.
const WHIRL_STEP: u64 = 264;

pub(super) fn has_whirlpool(game: &Game, style: Style) -> bool {
    game.depth().grade() >= WHIRLPOOL && !style.clean_display
}

/// `middle` is the [middle](super::warp::middle) of the viewport.
pub(crate) fn draw(canvas: &mut Canvas, game: &Game, look: &PlaceLook, middle: Point) {
    let grade = game.depth().grade();
    if grade < RIPPLING || canvas.style.clean_display {
        return;
    }
    let grown = |from: Grade| ramp(grade.0.into(), from.0.into(), Grade::MOST.0.into());
    if canvas.affords(Decoration::ViewMotion) {
        ripple(canvas, grown(RIPPLING), grown(SWELLING));
    }
    if !canvas.affords(Decoration::Scenery) {
        return;
    }
    if has_whirlpool(game, canvas.style) {
        whirlpool(canvas, look.accent, middle, grown(WHIRLPOOL));
    }
    if grade >= SCRIPT && canvas.affords(Decoration::Weather) {
        script(canvas, look.accent, middle, grown(SCRIPT));
    }
    if grade >= RIFTS && canvas.affords(Decoration::Bloom) {
        rifts(canvas, game, look.accent, grown(RIFTS));
    }
    if grade >= GREAT_RIFT && canvas.affords(Decoration::Bloom) {
        outline(canvas, middle, Scale { x: 32 * WHOLE as u16, y: 9 * WHOLE as u16 }, look.accent);
        canvas.ring(middle, 17 * WHOLE, look.accent, 150);
        canvas.darken_behind_foreground();
    }
}

/// A wave runs through the lit walls, and stands still in the others.
fn ripple(canvas: &mut Canvas, height: i32, swelling: i32) {
    let flow = canvas.beat(3700);
    for (square, tile) in canvas.walls() {
        let place = Angle::turns(i32::from(square.x) + 2 * i32::from(square.y), 9);
        let phase = if tile.in_sight { place + flow } else { place };
        let shift = Point::new(part(phase.cos(), 90), part(phase.sin(), 100)).scaled(height);
        canvas.bend_clear(square, shift, 0);
        let swells = swelling > 0 && !canvas.backdrop().has_foreground_in(Rect::around(square, 1));
        if let Some(letter) = canvas.terrain_letter(square).filter(|_| swells) {
            // Few sizes and no lean, so that few shapes need to be resampled.
            let growth = part(phase.sin(), between(70, 110, swelling)) / 32 * 32;
            (letter.scale, letter.shear) = (Scale::uniform((WHOLE + growth) as u16), 0);
        }
    }
}

fn whirlpool(canvas: &mut Canvas, accent: Rgb888, middle: Point, strength: i32) {
    const ARMS: u16 = 3;
    let turn = Angle::cycle(Millis(canvas.clock.0 - canvas.clock.0 % WHIRL_STEP), 9000);
    let vivid = mix(accent, VIVID, 150);
    let hues = [0, 1, 2].map(|third| turned(vivid, third * WHEEL / 3));
    canvas.repaper_all(|square, tile, paper| {
        if tile.ground != SquareKind::Dark || tile.has_foreground {
            return paper;
        }
        let way = Point::from(square) - middle;
        let round = way.angle() + Angle::turns(way.span(), 34 * WHOLE);
        let arm = Angle(round.0.wrapping_mul(ARMS));
        let crest = (arm + turn).wave();
        let along = round.progress() * 3;
        let hue = |step: i32| hues[((along / WHOLE + step) % 3) as usize];
        let light = mix(hue(0), hue(1), along % WHOLE);
        // It stays dim beside the walls, which must stand out from it.
        let amount =
            part(part(crest, crest), between(30, 170, strength)) >> u32::from(tile.by_wall);
        lit(dim(paper, WHOLE - strength), light, amount)
    });
}

/// Wedges wind in toward the middle.
fn script(canvas: &mut Canvas, ink: Rgb888, middle: Point, strength: i32) {
    const WEDGES: [char; 4] = ['▾', '▸', '◂', '▴'];
    let (count, flow) = (between(18, 72, strength), canvas.cycle(40_000));
    for index in 0..count {
        let age = flow + Angle::turns(index, count);
        let radius = (i32::from(!age.0) * 28) >> 8;
        let angle = Angle(age.0.wrapping_mul(2)) + Angle::turns(index % 3, 3);
        let at = middle + Point::polar(angle, radius);
        let tile = canvas.tile(at.square());
        if tile.ground == SquareKind::Dark && !tile.by_wall {
            canvas.mark(Mark::new(at, WEDGES[index as usize % WEDGES.len()], ink).faded(120));
        }
    }
}

/// Rifts in the dark slant toward the hero. More of them open, and wider, with each grade.
fn rifts(canvas: &mut Canvas, game: &Game, ink: Rgb888, strength: i32) {
    let shown = canvas.view.squares();
    for row in shown.top.div_euclid(PATCH.1)..=shown.bottom.div_euclid(PATCH.1) {
        for column in shown.left.div_euclid(PATCH.0)..=shown.right.div_euclid(PATCH.0) {
            let bits = square_hash(column.into(), row.into(), game.depth().0);
            if (bits >> 24) as i32 > between(40, 230, strength) {
                continue;
            }
            let square =
                Pos::new(column * PATCH.0 + 2 + (bits >> 16 & 3) as i16, row * PATCH.1 + 1);
            let at = Point::from(square) + Point::new(0, (bits >> 8 & 255) as i32 - 128);
            let width = 3 * WHOLE + part((bits >> 18 & 3) as i32 * WHOLE + WHOLE, strength);
            let is_dark = |(square, _)| {
                let tile = canvas.tile(square);
                tile.ground == SquareKind::Dark && !tile.has_foreground
            };
            let is_aloof = (Point::from(game.pos()) - at).span() > 7 * WHOLE;
            if is_aloof && canvas.block(at, Point::new(width / 2, width / 8)).all(is_dark) {
                rift(canvas, at, width, (Point::from(game.pos()) - at).resized(width / 7), ink);
            }
        }
    }
}

/// A mouth, and a smaller one that lies deeper in by `slant`.
fn rift(canvas: &mut Canvas, at: Point, width: i32, slant: Point, ink: Rgb888) {
    for (at, width) in [(at, width), (at + Point::new(slant.x, slant.y / 3), width * 5 / 8)] {
        outline(canvas, at, Scale { x: width as u16, y: (width / 4) as u16 }, ink);
    }
}

fn outline(canvas: &mut Canvas, at: Point, scale: Scale, ink: Rgb888) {
    let letter = Mark::new(at, ' ', ink).faded(140).letter(canvas.view);
    canvas.put(Letter { scale, form: Form::Ring, layer: Layer::Behind, ..letter });
}
