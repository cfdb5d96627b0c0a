//! Points fly off a kill, larger and hotter with the chain.

use core::fmt::Write;

use heapless::{HistoryBuf, String};
use naqbu_records::Millis;
use naqbu_render::colour::hex;
use naqbu_rules::{Creature, Event, FLOOD_FLOOR, FloodEvent, Game, Pos, Rect, Squares};

use super::shapes::Brush;
use crate::canvas::Point;
use crate::maths::{WHOLE, between, ease_out, ramp};

/// Milliseconds.
const LIFE: i32 = 760;
/// The opacity of a number that a foe stands on.
const BEHIND_A_FOE: i32 = WHOLE / 4;
/// The size and ink for each multiplier. There are few sizes, so that few digits are resampled.
const BY_CHAIN: [(i32, u32); 8] = [
    (256, 0xe8e0c0),
    (256, 0xfff098),
    (320, 0xffe060),
    (320, 0xffd040),
    (320, 0xffb848),
    (384, 0xffa070),
    (384, 0xff98c0),
    (384, 0xff90ff),
];

#[derive(Clone, Copy, Debug)]
struct Number {
    points: u32,
    multiplier: u8,
    from: Pos,
    /// -1 for up, and 1 for down.
    heading: i32,
    scored: Millis,
}

/// The oldest makes way.
#[derive(Clone, Debug, Default)]
pub(super) struct FlyingPoints(HistoryBuf<Number, 3>);

impl FlyingPoints {
    /// All that one command scores is one number, since several would lie on each other.
    pub(super) fn observe(&mut self, game: &Game, scored: Millis) {
        let numbers = game.events().iter().filter_map(|event| match *event {
            Event::Flood(FloodEvent::Scored { points, at: from, multiplier }) => {
                let (from, heading) = take_off(game, from);
                Some(Number { points: points.0, multiplier, from, heading, scored })
            }
            _ => None,
        });
        self.0.extend(numbers.reduce(|first, next| Number {
            points: first.points.saturating_add(next.points),
            multiplier: first.multiplier.max(next.multiplier),
            ..first
        }));
    }

    /// They stay within the `shown` squares, and off the top and bottom walls, which have text on them.
    pub(super) fn draw(&self, brush: &mut Brush, shown: Rect, creatures: &[Creature]) {
        let (top, bottom) = (FLOOD_FLOOR.top + 1, FLOOD_FLOOR.bottom - 1);
        let shown = Rect { top: shown.top.max(top), bottom: shown.bottom.min(bottom), ..shown };
        self.0.oldest_ordered().for_each(|number| number.draw(brush, shown, creatures));
    }
}

/// Where a number starts from and which way it flies: away from the hero, by the way that has the
/// fewest foes and marks.
fn take_off(game: &Game, kill: Pos) -> (Pos, i32) {
    let away: i16 = if kill.y > game.pos().y { 1 } else { -1 };
    let foes: Squares = game.foes().iter().map(|foe| foe.pos).collect();
    let is_taken = |&pos: &Pos| {
        pos == game.pos() || foes.contains(pos) || game.flood().is_some_and(|it| it.is_marked(pos))
    };
    let crowd = |&(from, heading): &(Pos, i16)| {
        let way = [1, 2].map(|rows| (-3..=3).map(move |east| from.offset(east, rows * heading)));
        way.into_iter().flatten().filter(is_taken).count()
    };
    let starts = (0..3).flat_map(|rows| [away, -away].map(|way| (kill.offset(0, rows * way), way)));
    let starts = starts.filter(|&(from, way)| FLOOD_FLOOR.grown(-1).contains(from.offset(0, way)));
    let (from, heading) = starts.min_by_key(crowd).unwrap_or((kill, away));
    (from, heading.into())
}

impl Number {
    fn draw(&self, brush: &mut Brush, shown: Rect, creatures: &[Creature]) {
        let age = (brush.canvas.now - self.scored).0.min(LIFE as u64) as i32;
        let mut text = String::<10>::new();
        if age == LIFE || write!(text, "{}", self.points).is_err() {
            return;
        }
        let (size, ink) = BY_CHAIN[usize::from(self.multiplier).clamp(1, BY_CHAIN.len()) - 1];
        let flown =
            if brush.canvas.style.reduced_motion { 0 } else { ease_out(ramp(age, 0, LIFE)) };
        let way = self.heading * (size / 3 + between(150, 520, flown));
        let half = Point::new(text.len() as i32 * size / 2, size / 3);
        let edge = Point::new(WHOLE / 2, WHOLE / 2);
        let least = Point::from(Pos::new(shown.left, shown.top)) - edge + half;
        let most = Point::from(Pos::new(shown.right, shown.bottom)) + edge - half;
        let Point { x, y } = Point::from(self.from) + Point::new(0, way);
        let middle = Point::new(x.min(most.x).max(least.x), y.min(most.y).max(least.y));
        let under = brush.canvas.block(middle, half - Point::new(WHOLE / 4, WHOLE / 4));
        let under: Squares = under.map(|(square, _)| square).collect();
        let most =
            if creatures.iter().any(|foe| under.contains(foe.pos)) { BEHIND_A_FOE } else { WHOLE };
        let opacity = ramp(age, LIFE, LIFE * 2 / 3).min(most);
        if opacity > WHOLE / 2 {
            under.iter().for_each(|square| brush.clear(square));
        }
        brush.text(middle, &text, hex(ink), size, opacity);
    }
}
