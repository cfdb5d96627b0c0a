//! What the map tells the player outright: the cursor, a shot's path, and danger.

use naqbu_render::colour::hex;
use naqbu_render::{Layer, Letter, Offset, Rgb888, Scale, Weight};
use naqbu_rules::{Fate, Game, Pos, Rect};

use crate::Pointer;
use crate::canvas::{Canvas, Mark, Point};
use crate::colours::{lit, mix};
use crate::maths::{Angle, WHOLE, between, part, ramp};

const LOOKING: Rgb888 = hex(0x70e8ff);
const CLEAR_SHOT: Rgb888 = hex(0xffd840);
const BLOCKED_SHOT: Rgb888 = hex(0xff6058);
const DANGER: Rgb888 = hex(0xb00010);
/// Below this share of full health, the edges of the view turn red.
const DANGER_PERCENT: u32 = 25;

pub(crate) fn draw_pointer(canvas: &mut Canvas, game: &Game, pointer: Pointer) {
    match pointer {
        Pointer::None => {}
        Pointer::Look(square) => cursor(canvas, square, LOOKING),
        Pointer::Aim { target } => {
            let path = game.shot_path(target);
            let reached = path.iter().position(|&square| square == target);
            let colour = if reached.is_some() { CLEAR_SHOT } else { BLOCKED_SHOT };
            for (index, &square) in path.iter().enumerate() {
                // A shot that meets nothing flies on past its target.
                let strength = if reached.is_some_and(|last| index > last) { 110 } else { WHOLE };
                let march = (canvas.cycle(700) + Angle::turns(-(index as i32), 5)).wave();
                canvas.repaper(square, |paper| mix(paper, colour, part(strength, 70)));
                let opacity = part(strength, between(170, WHOLE, march));
                canvas.mark(Mark::new(square.into(), '•', colour).faded(opacity));
            }
            cursor(canvas, target, colour);
        }
    }
}

/// Four corners that stand just outside the square.
fn cursor(canvas: &mut Canvas, square: Pos, ink: Rgb888) {
    let (column, row) = canvas.view.cell(square);
    let spread = if canvas.style.moves_letters() { part(canvas.cycle(900).wave(), 30) } else { 0 };
    canvas.repaper(square, |paper| mix(paper, ink, 70));
    for (glyph, east, south) in [('┏', -1, -1), ('┓', 1, -1), ('┗', -1, 1), ('┛', 1, 1)] {
        let offset = Offset::new(east * (176 + spread), south * (140 + spread / 2));
        let corner =
            Letter { weight: Weight::Bold, ..Letter::mark(column, row, offset, glyph, ink) };
        canvas.put(Letter { scale: Scale { x: 256, y: 160 }, layer: Layer::Front, ..corner });
    }
}

/// Steady, so that it costs nothing and flashes nothing.
pub(crate) fn draw_danger(canvas: &mut Canvas, game: &Game, shown: Rect) {
    if game.fate() == Fate::Won || game.hero().hp.percent() > DANGER_PERCENT {
        return;
    }
    for square in canvas.view.squares().squares() {
        let inset = Point::new(
            (square.x - shown.left).min(shown.right - square.x).into(),
            (square.y - shown.top).min(shown.bottom - square.y).into(),
        );
        let nearness = ramp(inset.x.min(2 * inset.y), i32::from(shown.width()) / 8, 0);
        if nearness > 0 {
            canvas.repaper(square, |paper| lit(paper, DANGER, part(nearness, nearness) / 2));
        }
    }
}
