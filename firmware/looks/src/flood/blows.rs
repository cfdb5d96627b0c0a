//! A marked blow as it falls: its squares flare one after another, in the pattern's own order.

use heapless::HistoryBuf;
use naqbu_records::Millis;
use naqbu_rules::{Event, FloodEvent, Game, Mark as Blow, Pattern, Pos};

use super::shapes::Brush;
use crate::canvas::Mark;
use crate::colours::Ramp;
use crate::maths::{WHOLE, part, ramp};
use crate::noise::pos_hash;

/// Milliseconds for a square to cool, and by which every square has.
const COOLING: i32 = 260;
const LONGEST: Millis = Millis(520);

/// Two turns' worth. The oldest makes way.
#[derive(Clone, Debug, Default)]
pub(super) struct Blows(HistoryBuf<(Blow, Millis), 6>);

impl Blows {
    pub(super) fn observe(&mut self, game: &Game, now: Millis) {
        for event in game.events() {
            if let Event::Flood(FloodEvent::BlowFell { mark, .. }) = *event {
                self.0.write((mark, now));
            }
        }
    }

    pub(super) fn draw(&self, brush: &mut Brush) {
        let (now, is_calm) = (brush.canvas.now, brush.canvas.style.reduced_motion);
        for (blow, fell) in self.0.oldest_ordered().filter(|(_, fell)| now - *fell < LONGEST) {
            let (age, (colours, glyph)) = ((now - *fell).0 as i32, look_of(blow));
            for square in blow.squares() {
                let age = if is_calm { age } else { age - delay(blow, square) };
                let heat = ramp(age, COOLING, 0);
                if heat == 0 || brush.is_occupied(square) {
                    continue;
                }
                if is_calm || age < 0 {
                    brush.plate(square, colours.body, heat / 2);
                    continue;
                }
                brush.clear(square);
                brush.plate(square, colours.at(heat), part(heat, 200));
                let streak = Mark::new(square.into(), glyph, colours.hot);
                brush.sign(streak.bold().faded((2 * heat).min(WHOLE)));
            }
        }
    }
}

/// No colour is the marks' red or the water's blue.
fn look_of(blow: &Blow) -> (Ramp, char) {
    const STEEL: Ramp = Ramp::new(0xffffff, 0xd0c8b8, 0x585048);
    const EARTH: Ramp = Ramp::new(0xfff0d0, 0xc89858, 0x503418);
    const ARCANE: Ramp = Ramp::new(0xfff0ff, 0xd060ff, 0x481878);
    let is_across = blow.facing.delta().1 == 0;
    let (along, across) = if is_across { ('━', '┃') } else { ('┃', '━') };
    match blow.pattern {
        Pattern::Thrust => (STEEL, along),
        Pattern::Sweep => (STEEL, across),
        Pattern::Charge => (EARTH, if is_across { '≡' } else { '║' }),
        Pattern::Stamp => (EARTH, '▒'),
        Pattern::Bolt => (ARCANE, along),
        Pattern::Cross => (ARCANE, '╋'),
        Pattern::Breath => (Ramp::new(0xfff8c0, 0xffa020, 0x603008), '✸'),
        Pattern::Lash => (Ramp::new(0xf0ffc0, 0x88d020, 0x285008), across),
        Pattern::Storm => (Ramp::new(0xffffff, 0xb8b0ff, 0x382868), '✦'),
    }
}

/// Milliseconds until the blow reaches a square.
fn delay(blow: &Blow, square: Pos) -> i32 {
    let paces = i32::from(square.distance(blow.by.pos)) - 1;
    let aside = i32::from(square.x - blow.target.x + square.y - blow.target.y);
    match blow.pattern {
        Pattern::Stamp => 0,
        Pattern::Thrust | Pattern::Bolt | Pattern::Charge => 14 * paces,
        Pattern::Cross | Pattern::Breath => 36 * paces,
        Pattern::Sweep | Pattern::Lash => 30 * (aside + 2),
        Pattern::Storm => (pos_hash(square, 8) >> 25) as i32,
    }
}
