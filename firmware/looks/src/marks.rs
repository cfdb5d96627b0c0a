//! The limits on particles, tracks and emblems, so that none is taken for a creature or an item, and
//! no crowd of them hides a fight.

use naqbu_render::{GridSize, Layer, Letter, Scale};
use naqbu_rules::{MonsterKind, Pos, Rect};

use crate::canvas::{Canvas, Point, SquareInfo, SquareKind};
use crate::maths::{WHOLE, part};

/// At life size these could be read as `o`, `X`, a weapon, a wand, stairs or the obelisk.
const LOOKALIKES: [char; 10] = ['○', '╳', '╱', '╲', '│', '─', '►', '◄', '▼', '▲'];
const DOTS: [char; 3] = ['·', '∙', '•'];
/// The largest that a mark may be where one could stand: a lookalike, one beside a fighter, any other.
const LARGEST_LOOKALIKE: i32 = WHOLE / 2;
const LARGEST_BESIDE: i32 = 3 * WHOLE / 4;
const LARGEST: i32 = WHOLE;
/// How much one square holds. A dot counts as one, and any other mark as [`BULK`].
const ROOM: u8 = 8;
const BULK: u8 = 4;
/// Beside a fighter, so much of the room is kept empty.
const KEPT_BESIDE: u8 = 3;
/// How far a fighter's letter, and a life-size mark, reach from their middles.
const LETTER_REACH: Point = Point::new(112, 84);
const MARK_REACH: Point = Point::new(96, 48);

/// Which sizes an era can draw a letter in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LetterSizes {
    Any,
    OnlyLifeSize,
}

/// The size that a mark may have on this square.
pub(crate) fn size_on(tile: SquareInfo, glyph: char, size: i32) -> i32 {
    match tile.ground {
        SquareKind::Dark | SquareKind::Wall => size,
        _ if LOOKALIKES.contains(&glyph) => size.min(LARGEST_LOOKALIKE),
        _ => size.min(LARGEST),
    }
}

/// Shrinks or hides the marks from the `first` of the frame's letters on. The latest have first claim
/// to a square, so a spell shows over an aura. Numbers and copies of letters are left alone.
pub(crate) fn limit(
    canvas: &mut Canvas,
    first: usize,
    sizes: LetterSizes,
    fighters: impl Iterator<Item = Pos>,
) {
    let (view, backdrop) = (canvas.view, canvas.backdrop());
    let (left, top) = view.cell(Pos::new(0, 0));
    let mut squares = [Crowding::default(); GridSize::MAX_CELLS];
    for fighter in fighters {
        for square in Rect::around(fighter, 1).squares() {
            if let Some(crowding) = view.index(square).and_then(|index| squares.get_mut(index)) {
                crowding.is_beside = true;
            }
        }
    }
    let is_limited =
        |letter: &&mut Letter| letter.layer == Layer::Mark && !is_lettering(letter.glyph);
    for letter in canvas.letters().iter_mut().skip(first).rev().filter(is_limited) {
        let square = Pos::new(letter.column - left, letter.row - top);
        let Some(crowding) = view.index(square).and_then(|index| squares.get_mut(index)) else {
            continue;
        };
        if sizes == LetterSizes::OnlyLifeSize
            && size_on(backdrop.tile(square), letter.glyph, WHOLE) < WHOLE
        {
            letter.glyph = '∙';
        }
        let size = size_on(backdrop.tile(square), letter.glyph, letter.scale.x.into());
        let size = if crowding.is_beside { size.min(LARGEST_BESIDE) } else { size };
        letter.scale = Scale::uniform(size as u16);
        let is_dot = DOTS.contains(&letter.glyph);
        let offset = Point::new(letter.offset.x.into(), letter.offset.y.into());
        let reach = LETTER_REACH + MARK_REACH.scaled(if is_dot { part(size, 128) } else { size });
        let touches = |next: Pos| {
            let way = Point::from(next) - square.into() - offset;
            way.x.abs() < reach.x && way.y.abs() < reach.y && backdrop.tile(next).has_foreground
        };
        let covers = crowding.is_beside && square.neighbours().any(touches);
        if covers || !crowding.admit(if is_dot { 1 } else { BULK }) {
            letter.opacity = 0;
        }
    }
}

/// A digit or a creature's letter.
const fn is_lettering(glyph: char) -> bool {
    glyph.is_ascii() || glyph == MonsterKind::Borer.row().glyph
}

#[derive(Clone, Copy, Default)]
struct Crowding {
    /// The hero or a creature is on the square or next to it.
    is_beside: bool,
    held: u8,
}

impl Crowding {
    fn admit(&mut self, bulk: u8) -> bool {
        let fits = self.held + bulk <= if self.is_beside { ROOM - KEPT_BESIDE } else { ROOM };
        self.held += if fits { bulk } else { 0 };
        fits
    }
}
