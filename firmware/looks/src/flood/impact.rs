//! A heavy blow: the picture holds for a moment, and the whole map shakes.

use naqbu_records::Millis;
use naqbu_render::Rgb888;
use naqbu_render::colour::hex;
use naqbu_rules::{Event, FloodEvent, Game, Pos};

use super::shapes::Brush;
use crate::Frame;
use crate::budget::Decoration;
use crate::canvas::{Mark, Point};
use crate::maths::{Angle, WHOLE, part, ramp};

/// The picture runs for this long before it holds, so that the blow is seen to land.
const LEAD_IN: u64 = 34;
/// Each jolt repaints the map, so there are few.
const JOLT: u64 = 50;
const JOLTS: u64 = 4;

#[derive(Clone, Copy, Debug)]
struct HeavyBlow {
    at: Pos,
    /// Milliseconds.
    pause: u64,
    /// In 256ths of a square's width.
    shake: i32,
    colour: Rgb888,
}

impl HeavyBlow {
    fn of(event: Event, hero: Pos) -> Option<Self> {
        let Event::Flood(event) = event else { return None };
        let (at, pause, shake, colour) = match event {
            FloodEvent::DoubleBlow(who) => (who.pos, 70, 60, 0x28b040),
            FloodEvent::BlowFell { hit_hero: true, .. } => (hero, 110, 130, 0xd81810),
            FloodEvent::GuardianFell { who, .. } => (who.pos, 160, 150, 0xffc830),
            _ => return None,
        };
        Some(Self { at, pause, shake, colour: hex(colour) })
    }
}

/// The last heavy blow, and when it landed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Impact(Option<(HeavyBlow, Millis)>);

impl Impact {
    pub(super) fn observe(&mut self, game: &Game, now: Millis) {
        let blows = game.events().iter().filter_map(|&event| HeavyBlow::of(event, game.pos()));
        self.0 = blows.max_by_key(|blow| blow.pause).map(|blow| (blow, now)).or(self.0);
    }

    pub(crate) fn pause_until(&self) -> Millis {
        self.0.map_or(Millis(0), |(blow, landed)| landed + Millis(LEAD_IN + blow.pause))
    }

    /// The time that a frame shows. It stands still for the pause, and then runs fast until it has
    /// caught up.
    pub(crate) fn shown_time(&self, frame: &Frame) -> Millis {
        let Some((blow, landed)) = self.0.filter(|_| !frame.style.reduced_motion) else {
            return frame.now;
        };
        let held = (frame.now - landed - Millis(LEAD_IN)).0;
        let made_up = held.saturating_sub(blow.pause) / 2;
        frame.now - Millis(held.min(blow.pause).saturating_sub(made_up))
    }

    /// How far the map is thrown.
    pub(crate) fn shake(&self, frame: &Frame) -> Point {
        let shakes = frame.style.moves_letters() && frame.budget.affords(Decoration::ViewMotion);
        let Some((blow, landed)) = self.0.filter(|_| shakes) else { return Point::default() };
        let jolt = ((frame.now - landed).0 / JOLT).min(JOLTS) as i32;
        let way = Angle::turns(2 + 7 * jolt, 16);
        Point::polar(way, part(blow.shake, ramp(jolt, JOLTS as i32, 0)))
    }

    /// A star behind whoever was struck, which the pause holds.
    pub(super) fn draw(&self, brush: &mut Brush) {
        let Some((blow, landed)) = self.0.filter(|_| !brush.canvas.style.reduced_motion) else {
            return;
        };
        let age = (brush.canvas.now - landed).0.min(1000) as i32;
        let star = Mark::new(blow.at.into(), '✸', blow.colour).sized(4 * WHOLE);
        brush.sign(star.faded(ramp(age, 150, 60)));
    }
}
