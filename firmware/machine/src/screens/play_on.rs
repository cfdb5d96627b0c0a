//! The countdowns over a game whose time has run out, or whose player has gone.

use naqbu_records::Millis;
use naqbu_render::{Area, Scene};
use naqbu_ui::input::{Button, KeyLayout};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::target::Target;
use naqbu_ui::text::{Counted, Line};
use naqbu_ui::theme;

use crate::hud::credits::CreditStatus;
use crate::words::prices;

const PLAQUE: (i16, i16) = (43, 17);
/// From so many seconds on, the number turns red.
const URGENT: u64 = 5;
/// Each digit is three squares by five, top row first. A square is two cells wide.
#[rustfmt::skip]
const DIGITS: [[u8; 5]; 10] = [
    [7, 5, 5, 5, 7], [2, 6, 2, 2, 7], [7, 1, 7, 4, 7], [7, 1, 3, 1, 7], [5, 5, 7, 1, 1],
    [7, 4, 7, 1, 7], [7, 4, 7, 5, 7], [7, 1, 1, 2, 2], [7, 5, 7, 5, 7], [7, 5, 7, 1, 7],
];
const SQUARE: i16 = 2;
const DIGIT_PITCH: i16 = 4 * SQUARE;

/// What a credit buys, and how to give one.
pub(crate) fn offer(credits: CreditStatus, keys: KeyLayout) -> Line {
    let more = Counted(credits.minutes().unwrap_or(0).into(), "more minute");
    match credits.trouble() {
        _ if credits.can_play() => {
            Line::of(format_args!("Press {} for {more}", Button::Start.name(keys)))
        }
        Some(trouble) => Line::of(format_args!("No coins: {trouble}")),
        None => Line::of(format_args!("Insert coin for {more}")),
    }
}

pub(crate) fn draw(scene: &mut Scene, left: Millis, credits: CreditStatus, keys: KeyLayout) {
    let (offer, note) = (&offer(credits, keys), "If not, your hero is parked, unharmed.");
    Countdown { title: "PLAY ON?", left, offer, note }.draw(scene, credits);
}

/// An offer that lapses, on a plaque over the game.
pub(crate) struct Countdown<'a> {
    pub title: &'a str,
    pub left: Millis,
    pub offer: &'a str,
    pub note: &'a str,
}

impl Countdown<'_> {
    pub(crate) fn draw(&self, scene: &mut Scene, credits: CreditStatus) {
        scene.regions.clear();
        if scene.size().area().contains(scene.chart.area().column, 0) {
            scene.chart.clear();
        }
        let ((middle, halfway), (columns, rows)) = (scene.size().area().centre(), PLAQUE);
        let area = Area::new(middle - columns / 2, halfway - rows / 2 - 1, columns, rows);
        let mut pen = Pen::covering(scene, area, theme::PLAQUE);
        pen.target(Target::Button(Button::Start));
        pen.frame(theme::GOLD);
        pen.large(2, theme::BRIGHT, self.title);
        let seconds = self.left.0.div_ceil(1000);
        let colour = if seconds <= URGENT { theme::DANGER } else { theme::GOLD };
        let number = Line::of(seconds);
        let first = (columns - DIGIT_PITCH * number.len() as i16 + SQUARE) / 2;
        for (place, digit) in (0..).zip(number.bytes()) {
            for (y, bits) in (5..).zip(DIGITS[usize::from(digit - b'0')]) {
                for x in (0..3).filter(|x| bits & (4 >> x) != 0) {
                    pen.part(first + place * DIGIT_PITCH + x * SQUARE, y, SQUARE, 1)
                        .papered(colour);
                }
            }
        }
        pen.centre(11, bold(theme::BRIGHT), self.offer);
        if credits.shows_price_list() {
            pen.centre(12, bold(theme::GOLD), prices::brief_offers(credits.policy, columns - 2));
            pen.centre(13, bold(theme::GOLD), credits.balance());
        } else {
            pen.centre(12, bold(theme::GOLD), credits.line());
        }
        pen.centre(14, theme::TEXT, self.note);
    }
}

/// The countdown for a player who seems to have gone.
pub(crate) fn draw_still_there(left: Millis, scene: &mut Scene) {
    if scene.size().area().contains(scene.chart.area().column, 0) {
        scene.chart.clear();
    }
    let (middle, halfway) = scene.size().area().centre();
    let mut pen = Pen::covering(scene, Area::new(middle - 22, halfway - 6, 45, 11), theme::PLAQUE);
    pen.frame(theme::WARNING);
    pen.centre(2, bold(theme::BRIGHT), "Still there?");
    pen.large(4, theme::WARNING, &Line::of(left.0.div_ceil(1000)));
    pen.centre(7, theme::TEXT, "Touch the stick or any button to play on.");
    pen.centre(8, theme::TEXT, "If not, your hero is parked, unharmed.");
}
