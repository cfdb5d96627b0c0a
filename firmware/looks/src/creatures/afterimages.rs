//! Fading copies of the letters of whoever has walked by.
//!
//! A copy is thin, translucent and tinted, while whoever left it is bold and solid.

use heapless::Deque;
use naqbu_records::Millis;
use naqbu_render::{Rgb888, RgbColor, Weight};
use naqbu_rules::{Event, Game, MAP_HEIGHT, MAP_WIDTH, MonsterKind, Pos};

use super::table::look_of;
use crate::canvas::{Canvas, Mark, Point};
use crate::colours::{lit, mix};
use crate::maths::{WHOLE, between, part, ramp};

/// When either list is full, its oldest entry is dropped.
const HEROS_STEPS: usize = 26;
const CREATURES_STEPS: usize = 64;
/// Milliseconds for a creature's copy to fade away, and for the hero's to fade as far as time takes it.
const LINGER: i32 = 9000;
/// The opacity of the newest copy.
const STRONGEST: i32 = 190;
const _: () = assert!(MAP_WIDTH as u32 <= u128::BITS);

#[derive(Clone, Copy, Debug)]
struct Step {
    from: Pos,
    to: Pos,
    at: Millis,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Afterimages {
    hero: Deque<Step, HEROS_STEPS>,
    creatures: Deque<(MonsterKind, Step), CREATURES_STEPS>,
}

/// The squares that have a copy already, a bit each.
struct Taken([u128; MAP_HEIGHT as usize]);

impl Taken {
    /// Whether it was free.
    fn take(&mut self, square: Pos) -> bool {
        let Some(row) = self.0.get_mut(square.y as usize) else { return false };
        let bit = 1_u128.checked_shl(square.x as u32).unwrap_or(0);
        core::mem::replace(row, *row | bit) & bit == 0
    }
}

fn push<T, const N: usize>(list: &mut Deque<T, N>, entry: T) {
    if list.is_full() {
        list.pop_front();
    }
    list.push_back(entry).ok();
}

impl Afterimages {
    pub(super) fn observe(&mut self, game: &Game, at: Millis) {
        for event in game.events() {
            match *event {
                Event::Stepped { from, to } => push(&mut self.hero, Step { from, to, at }),
                Event::CreatureStepped { who, from } => {
                    push(&mut self.creatures, (who.kind, Step { from, to: who.pos, at }))
                }
                _ => {}
            }
        }
    }

    /// The hero's copies fade mostly by steps, so a trail stays through a fight or a pause. Under
    /// reduced motion they fade by steps alone, and creatures leave none.
    pub(super) fn draw(&self, canvas: &mut Canvas, tint: Rgb888) {
        let (now, is_calm) = (canvas.now, canvas.style.reduced_motion);
        let left = |step: &Step| ramp((now - step.at).0.min(LINGER as u64) as i32, LINGER, 0);
        let mut taken = Taken([0; MAP_HEIGHT as usize]);
        for (kind, step) in self.creatures.iter().rev().filter(|_| !is_calm) {
            let strength = part(left(step), left(step));
            if strength > WHOLE / 8 && taken.take(step.from) {
                let ink = mix(tint, look_of(*kind).ink, strength / 2);
                step.draw(canvas, kind.row().glyph, ink, strength * 7 / 8);
            }
        }
        for (steps_ago, step) in (0..).zip(self.hero.iter().rev()) {
            let recency = ramp(steps_ago, HEROS_STEPS as i32, 0);
            let strength = between(64, WHOLE, (recency + part(recency, recency)) / 2);
            let strength =
                part(strength, if is_calm { 200 } else { between(190, WHOLE, left(step)) });
            if taken.take(step.from) {
                step.draw(
                    canvas,
                    '@',
                    mix(tint, Rgb888::WHITE, between(130, 220, strength)),
                    strength,
                );
            }
        }
    }
}

impl Step {
    /// A copy where the step began. A fainter one half way, and some light on the floor, join the
    /// copies into a streak.
    fn draw(&self, canvas: &mut Canvas, glyph: char, ink: Rgb888, strength: i32) {
        if !canvas.can_mark(self.from) {
            return;
        }
        let copy = Mark::new(self.from.into(), glyph, ink).faded(part(STRONGEST, strength));
        canvas.mark(copy);
        canvas.repaper(self.from, |paper| lit(paper, ink, part(strength, strength) / 4));
        if canvas.can_mark(self.to) && self.from.distance(self.to) == 1 {
            let at = Point::from(self.from).towards(self.to.into(), WHOLE / 2);
            let faintness = if self.from.y == self.to.y { 3 } else { 2 };
            canvas.mark(Mark { at, weight: Weight::Thin, ..copy }.faded(copy.opacity / faintness));
        }
        if let Some(floor) = canvas.terrain_letter(self.from) {
            floor.opacity /= 3;
        }
    }
}
