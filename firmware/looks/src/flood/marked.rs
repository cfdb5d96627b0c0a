//! Marked squares: red plates with bright stripes, outlined together with whoever marked them,
//! who turns black on the stripes' colour.

use naqbu_render::colour::hex;
use naqbu_render::{Layer, Letter, Rgb888, Scale, Weight};
use naqbu_rules::{Depth, FloodView, Game, Mark as Blow, Pos, Squares, Wetness};

use super::shapes::{Brush, GO};
use crate::canvas::{Mark, Point};
use crate::colours::mix;
use crate::maths::{Angle, WHOLE};
use crate::places::Era;

pub(super) const WARNING: Rgb888 = hex(0xffe840);
const PLATE: Rgb888 = hex(0xf02810);
/// Under the hero, whose letter is white, and under any other letter.
const UNDER_HERO: Rgb888 = hex(0xc40808);
const UNDER_OTHERS: Rgb888 = hex(0x540000);
const GLINT: Rgb888 = hex(0xfffff0);
/// The last floor on which the ways off a mark are pointed out.
const LAST_TAUGHT: Depth = Depth(2);
/// The ink and the lean of the stripes of each mark that can lie at once.
const STRIPES: [(Rgb888, i32); 3] = [(WARNING, 1), (hex(0xfff0f0), -1), (hex(0xffd0ff), 1)];

pub(super) fn draw(brush: &mut Brush, game: &Game, flood: FloodView) {
    if flood.marks().is_empty() {
        return;
    }
    let (hero, mut all) = (game.pos(), Squares::EMPTY);
    ways_out(brush, game, flood);
    let marks = || flood.marks().iter().zip(STRIPES.into_iter().cycle());
    for (mark, (ink, lean)) in marks() {
        let squares: Squares = mark.squares().collect();
        for square in (squares - all).iter() {
            match brush.is_occupied(square) {
                true if square == hero => under_hero(brush, square, ink),
                true if brush.has_sixteen_colours() => brush.plate(square, hex(0), WHOLE),
                true => brush.plate(square, UNDER_OTHERS, WHOLE),
                false => stripe(brush, square, mark.by.pos, ink, lean),
            }
        }
        all = all | squares;
    }
    let owners = flood.marks().iter().map(|mark| mark.by.pos).collect::<Squares>();
    uncover(brush, all | owners, owners);
    for (mark, (ink, _)) in marks() {
        let (squares, owner) = (mark.squares().collect::<Squares>(), Squares::of(mark.by.pos));
        brush.plate(mark.by.pos, ink, WHOLE);
        brush.outline(squares | owner, ink);
        if (owner.spread() & squares).is_empty() {
            tether(brush, mark, all, ink);
        }
    }
}

/// The dry squares that a marked hero can step to are swept bare. At first they have arrows too.
fn ways_out(brush: &mut Brush, game: &Game, flood: FloodView) {
    for (east, south, arrow) in [(0, -1, '▲'), (1, 0, '▶'), (0, 1, '▼'), (-1, 0, '◀')] {
        let square = game.pos().offset(east, south);
        let is_safe = flood.ground().contains(square)
            && !flood.is_marked(square)
            && flood.water_at(square) <= Wetness::Next;
        if is_safe && flood.is_marked(game.pos()) && !brush.is_occupied(square) {
            brush.plate(square, hex(0), WHOLE);
            if game.depth() <= LAST_TAUGHT {
                brush.clear(square);
                brush.sign(Mark::new(square.into(), arrow, GO));
            }
        }
    }
}

/// A glint runs through the stripes, away from their owner.
fn stripe(brush: &mut Brush, square: Pos, owner: Pos, ink: Rgb888, lean: i32) {
    let lag = Angle::turns(-i32::from(square.distance(owner)), 5);
    let glint = (brush.canvas.beat(528) + lag).wave() & !0x3f;
    brush.clear(square);
    brush.plate(square, PLATE, WHOLE);
    let ink = if brush.has_sixteen_colours() { ink } else { mix(ink, GLINT, glint * 3 / 4) };
    for south in [-WHOLE / 4, WHOLE / 4] {
        let stripe = Mark::new(Point::from(square) + Point::new(0, south), '█', ink);
        brush.stretched(stripe.leaning(lean * WHOLE), Scale::uniform(WHOLE as u16 / 2));
    }
}

/// Stripes would hide the letter, so there is a bar above it and another below.
fn under_hero(brush: &mut Brush, square: Pos, ink: Rgb888) {
    brush.plate(square, UNDER_HERO, WHOLE);
    for glyph in ['▔', '▁'] {
        brush.sign(Mark::new(square.into(), glyph, ink));
    }
}

/// Beads from a foe to squares that it does not touch.
fn tether(brush: &mut Brush, mark: &Blow, marked: Squares, ink: Rgb888) {
    let (from, to) = (Point::from(mark.by.pos), Point::from(mark.target));
    let beads = ((to - from).span() / 110).max(1);
    for bead in 1..beads {
        let at = from.towards(to, bead * WHOLE / beads);
        if !marked.contains(at.square()) && !brush.is_occupied(at.square()) {
            brush.sign(Mark::new(at, '■', ink).sized(96));
        }
    }
}

/// Takes sparks and tracks off these squares, and brings down what floats on them. The owners'
/// letters turn black, and keep to their plates.
fn uncover(brush: &mut Brush, squares: Squares, owners: Squares) {
    let (left, top) = brush.canvas.view.cell(Pos::new(0, 0));
    let floats = brush.era == Era::HighDefinition;
    for letter in brush.canvas.letters() {
        let square = Pos::new(letter.column - left, letter.row - top);
        match letter.layer {
            Layer::Mark if squares.contains(square) => letter.opacity = 0,
            Layer::Square if owners.contains(square) => {
                let plain = Letter::new(letter.column, letter.row, letter.glyph, hex(0));
                *letter = Letter { weight: Weight::Bold, ..plain };
            }
            Layer::Square if floats && squares.contains(square) => letter.offset.y = 0,
            _ => {}
        }
    }
}
