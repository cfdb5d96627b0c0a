//! The pictures on the classes' cards.

use naqbu_render::Rgb888;
use naqbu_render::colour::{add, dim, hex};
use naqbu_ui::card::Canvas;
use naqbu_ui::picture::{Dress, Picture};

use super::scenery::{glow, step};

/// In a gold helmet and a red cloak.
#[rustfmt::skip]
const WARRIOR: Picture = Picture(&[
    ".........y",
    "........yy",
    "......yyyy",
    ".....yywyy",
    "....yywyyy",
    "....yyyyyy",
    "...YrYyYrY",
    "...Yykkssy",
    "...YyskksY",
    "...YysEesY",
    "...Yysssss",
    "...YyksssS",
    "....YkkssS",
    "....kkkkkk",
    "....kKkkSS",
    ".....kkKkk",
    "..ccckKkkK",
    ".cccckkKkk",
    "ccCcyckkkK",
    "cCccccMkKk",
    "cCcCcMmMkk",
    "CccCMmMmMm",
    "CcCcmMmMmM",
    "CcCcMmMmMm",
    "CCCcNNNNyy",
    "CCCcmMmMmM",
]);

/// In the fish cloak of his calling, whose head is his hood.
#[rustfmt::skip]
const ASIPU: Picture = Picture(&[
    ".......c..",
    "......ccc.",
    "......cbcc",
    ".....ccccc",
    "....cwkcbc",
    "....cccccc",
    "...cbcCyyy",
    "...ccCssss",
    "..cbcCwwss",
    "..ccCsEess",
    "..cbCsssss",
    "..ccCSsssS",
    "..bcCwsssS",
    "..ccCwwwww",
    "..cbCwWwSS",
    ".cccCWwwww",
    ".cbcbCwWww",
    "cccccCwwWw",
    "cbcbccCwww",
    "cccccbCWwW",
    "bcbcccCBww",
    "ccccbcCBBw",
    "cbcccCBByB",
    "cccbcCBBBy",
    "bccccCBBBB",
    "ccbcCByByB",
]);

#[rustfmt::skip]
const SWORD: Picture = Picture(&[
    "..w", ".mw", ".mw", ".mw", ".mw", ".mw", ".mw", ".mw", ".mw", ".mw", ".mw", ".mw", ".mw", ".mw",
    "yyy", "Y.N", ".ss", ".sS", ".ss", "..N", ".yy",
]);

#[rustfmt::skip]
const SHIELD: Picture = Picture(&[
    "..yy", ".ynn", "ynnn", "ynNn", "ynnY", "ynYy", "ynYy", "ynnY", "ynNn", "ynnn", ".ynn", "..yy",
]);

#[rustfmt::skip]
const STAFF: Picture = Picture(&[
    "..w", ".bw", "bww", ".bw", "y.b", ".yy", "..n", "..n", "..n", "..n", "..n", "..n", "..n", "..n",
    "..n", "..n", ".ss", ".sS", ".ss", "..n", "..n", "..n", "..n", "..n",
]);

/// The two shapes between which a flame in the hand flickers.
#[rustfmt::skip]
const FLAMES: [Picture; 2] = [
    Picture(&["...r", "...o", "..ro", ".roo", ".roy", "rooy", "royw", "royw", ".roy", "....", "ssss", ".Sss"]),
    Picture(&["....", ".r.r", "..ro", "r.oo", ".roy", "royy", "royw", "ooyw", ".roy", "....", "ssss", ".Sss"]),
];

/// The eyes are shut for one step in so many.
const BLINK: i16 = 24;

pub(crate) fn warrior(canvas: &mut Canvas) {
    portrait(canvas, &WARRIOR, [&SWORD, &SHIELD], hex(0xd03828), hex(0xa04818));
}

pub(crate) fn asipu(canvas: &mut Canvas) {
    let flame = &FLAMES[step(canvas) as usize / 2 % FLAMES.len()];
    portrait(canvas, &ASIPU, [&STAFF, flame], hex(0x1c9898), hex(0x5830b0));
}

/// What is `held` is left out on a card too narrow for it.
fn portrait(canvas: &mut Canvas, hero: &Picture, held: [&Picture; 2], cloth: Rgb888, halo: Rgb888) {
    let (width, height) = canvas.size();
    let dress = Dress { cloth, is_blinking: step(canvas) % BLINK == BLINK - 1 };
    let (left, top) = ((width - hero.columns()) / 2, (height - 2 * hero.rows()).max(0));
    let foot = top + 2 * hero.rows();
    let hands = [(held[0], left - held[0].columns()), (held[1], left + hero.columns() - 1)];
    let has_room = left >= held[0].columns();
    canvas.paint(|x, y| {
        let mut things = hands.iter().filter(|_| has_room);
        let thing = things.find_map(|(it, left)| it.dot(x - left, y - foot + 2 * it.rows(), dress));
        let light = add(hex(0x0c0a1c), dim(halo, glow(x - width / 2, y - top - 10, 22)));
        thing.or(hero.dot(x - left, y - top, dress)).unwrap_or(light)
    });
}
