//! Squares coming into the light and leaving it.

use naqbu_records::Millis;
use naqbu_render::Form;
use naqbu_rules::{Game, MAP_HEIGHT, MAP_WIDTH, Pos, Rect, Sight};

use super::style::{Era, Feature, PlaceLook};
use super::{denoising, dream};
use crate::canvas::{Canvas, Point, SquareKind};
use crate::maths::{WHOLE, byte, ease_out, ramp, smooth};

const SQUARES: usize = MAP_WIDTH as usize * MAP_HEIGHT as usize;
/// Milliseconds for the light to cross one column, to fade up, and for a wall to slump.
const PER_COLUMN: i32 = 9;
const FADE: i32 = 160;
const SLUMP: i32 = 700;
const INTERLACE: i32 = 320;
const DENOISE: i32 = 700;
/// By then every change has played out.
const SETTLED: u32 = 900;

#[derive(Clone, Copy, Debug)]
struct SightChange {
    from: Sight,
    to: Sight,
    /// The low bits of the time, which tell the age of anything recent.
    at: u32,
}

/// When each square's sight last changed.
#[derive(Clone, Debug)]
pub(crate) struct Reveal {
    changes: [SightChange; SQUARES],
    settles: Millis,
}

impl Reveal {
    pub(crate) const fn new() -> Self {
        let unseen = SightChange { from: Sight::Unknown, to: Sight::Unknown, at: 0 };
        Self { changes: [unseen; SQUARES], settles: Millis(0) }
    }

    pub(crate) fn enter(&mut self, game: &Game) {
        for (change, square) in self.changes.iter_mut().zip(Rect::MAP.squares()) {
            let sight = game.sight(square);
            *change = SightChange { from: sight, to: sight, at: 0 };
        }
        self.settles = Millis(0);
    }

    pub(crate) fn observe(&mut self, game: &Game, now: Millis) {
        for (change, square) in self.changes.iter_mut().zip(Rect::MAP.squares()) {
            let sight = game.sight(square);
            if sight != change.to {
                *change = SightChange { from: change.to, to: sight, at: now.0 as u32 };
                self.settles = now + Millis(SETTLED.into());
            }
        }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, look: &PlaceLook, hero: Pos) {
        if canvas.now >= self.settles || !canvas.style.moves_letters() {
            return;
        }
        for (index, change) in self.changes.iter().enumerate() {
            let age = (canvas.now.0 as u32).wrapping_sub(change.at);
            if change.from != change.to && age < SETTLED {
                let square = Pos::new(index as i16 % MAP_WIDTH, index as i16 / MAP_WIDTH);
                change.draw(canvas, look, square, hero, age as i32);
            }
        }
    }
}

impl SightChange {
    fn draw(self, canvas: &mut Canvas, look: &PlaceLook, square: Pos, hero: Pos, age: i32) {
        let is_dream_wall =
            look.has(Feature::Dream) && canvas.tile(square).ground == SquareKind::Wall;
        if self.from == Sight::Unknown {
            let age = age - (Point::from(square) - hero.into()).span() * PER_COLUMN / WHOLE;
            let mut light = ease_out(ramp(age, -FADE / 2, FADE));
            // Where the unexplored is bright, a square that began black would be a hole in it.
            canvas.shade(square, (WHOLE - light) / if look.era.is_bright() { 4 } else { 1 });
            if look.era == Era::Denoising && age < DENOISE {
                light = smooth(ramp(age, 0, DENOISE));
                denoising::speckle(canvas, look, square, (WHOLE - light) * 5 / 8);
            }
            match canvas.terrain_letter(square) {
                Some(letter) if look.era == Era::Interlaced && age < INTERLACE => {
                    letter.form = Form::AlternateLines
                }
                Some(letter) => letter.opacity = letter.opacity.min(byte(light)),
                None => {}
            }
        } else if let Some(letter) = canvas.terrain_letter(square).filter(|_| is_dream_wall) {
            match self.to {
                Sight::InView if age < 2 * FADE => {
                    dream::slump(letter, square, hero, WHOLE - ease_out(ramp(age, 0, 2 * FADE)))
                }
                Sight::InView => {}
                _ => dream::slump(letter, square, hero, smooth(ramp(age, 0, SLUMP))),
            }
        }
    }
}
