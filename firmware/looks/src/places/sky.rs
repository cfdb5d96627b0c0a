//! Day, night and rain over Eridu. They follow the run's turns, and change nothing but the look.

use naqbu_render::Rgb888;
use naqbu_render::colour::{hex, multiply};
use naqbu_rules::Game;

use crate::colours::mix;
use crate::maths::{WHOLE, between};
use crate::noise::square_hash;

/// Short enough to see the light change on one visit to the shops.
const TURNS_A_DAY: u64 = 640;
const TURNS_A_SHOWER: u64 = 150;
const RAIN_ONE_IN: u32 = 4;
const OVERCAST: Rgb888 = hex(0xa4b4cc);

/// From morning round to dawn: each part's name, its light, and how brightly lamps burn in it.
const HOURS: [(&str, u32, i32); 8] = [
    ("Morning", 0xffffff, 0),
    ("Noon", 0xffffff, 0),
    ("Afternoon", 0xfff0d8, 0),
    ("Dusk", 0xf0a488, 120),
    ("Evening", 0x8878c0, WHOLE),
    ("Night", 0x5868b8, WHOLE),
    ("Night", 0x5868b8, WHOLE),
    ("Dawn", 0xe0a8b8, 60),
];

/// The sky at one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sky {
    /// The part of the day.
    pub hour: &'static str,
    /// Whether it is raining.
    pub rains: bool,
    light: Rgb888,
    /// How brightly the lamps in the doorways burn, up to a whole.
    pub(super) lamps: i32,
}

impl Sky {
    /// Over this game's Eridu. A run begins on a dry morning.
    pub fn over(game: &Game) -> Self {
        // The light moves in steps of eight turns, so that most turns repaint little.
        let (turn, part) = (game.turn().0, TURNS_A_DAY / HOURS.len() as u64);
        let index = (turn % TURNS_A_DAY / part) as usize;
        let progress = (((turn % part) & !7) * WHOLE as u64 / part) as i32;
        let [(hour, light, lamps), (_, next_light, next_lamps)] =
            [index, index + 1].map(|at| HOURS[at % HOURS.len()]);
        let shower = turn / TURNS_A_SHOWER;
        let chance = square_hash(shower as i32, game.seed() as i32, 7) >> 16;
        let rains = shower > 0 && chance.is_multiple_of(RAIN_ONE_IN);
        let light = mix(hex(light), hex(next_light), progress);
        let light = if rains { multiply(light, OVERCAST) } else { light };
        Self { hour, rains, light, lamps: between(lamps, next_lamps, progress) }
    }

    /// A colour under this sky. `share` of the change is made, up to a whole.
    pub(super) fn shade(self, colour: Rgb888, share: i32) -> Rgb888 {
        if self.light == hex(0xffffff) {
            colour
        } else {
            mix(colour, multiply(colour, self.light), share)
        }
    }
}
