//! The chain's panel.

use naqbu_records::Millis;
use naqbu_render::colour::{dim, hex, mix};
use naqbu_render::{Offset, Rgb888, UNIT};
use naqbu_rules::{Chain, Meter, TICKS_PER_SECOND};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::text::Line;
use naqbu_ui::theme;

use super::{HudContext, LargeText};
use crate::hud::bars::{fill, track};
use crate::world::ChainChange;

const CHAIN_GREW: Millis = Millis(350);
const CHAIN_BROKE: Millis = Millis(900);
/// From cold to hot.
const CHAIN_COLOURS: [u32; Chain::MOST as usize] =
    [0x9c917f, 0x78e07a, 0x5ce0d0, 0x74b9ff, 0xc890ff, 0xff7ad0, 0xff7850, 0xffc020];
const BROKEN: Rgb888 = hex(0xa01810);
/// At its longest the panel burns, from this colour at the top to the next at the foot.
const FIRE: [Rgb888; 2] = [hex(0xff5410), hex(0xffe838)];

/// The multiplier, over its links and the time that it has left.
pub(super) fn draw_chain(HudContext { world, flood, hud, large_text }: HudContext, pen: &mut Pen) {
    let (chain, columns, is_tall) = (flood.chain(), pen.columns(), pen.rows() > 3);
    let colour = hex(CHAIN_COLOURS[usize::from(chain.multiplier.clamp(1, Chain::MOST)) - 1]);
    let change = world.moments.flood.chain.map(|(change, since)| (change, hud.now - since));
    let is_longest = chain.multiplier == Chain::MOST;
    let (paper, ink) = match change {
        Some((ChainChange::Broke { from }, age)) if age < CHAIN_BROKE => {
            let age = if hud.settings.reduced_motion { Millis(0) } else { age };
            return draw_broken_chain(from, age, pen, large_text);
        }
        _ if is_longest => (FIRE[0], theme::NIGHT),
        Some((ChainChange::Grew, age)) if age < CHAIN_GREW && !hud.settings.reduced_motion => {
            (colour, theme::NIGHT)
        }
        _ => (dim(colour, 12 + 6 * chain.multiplier), colour),
    };
    let (top, foot) = if is_tall { (1, pen.rows() - 2) } else { (0, pen.rows() - 1) };
    let mut face = pen.part(0, 0, columns, foot).papered(paper);
    for y in (1..foot).filter(|_| is_longest) {
        face.row(0, y).papered(mix(FIRE[0], FIRE[1], (255 * y / (foot - 1)) as u8));
    }
    if is_tall {
        face.centre(0, bold(ink), if is_longest { "MAX CHAIN" } else { "CHAIN" });
    }
    let figure = Line::of(format_args!("×{}", chain.multiplier));
    large_text.write(&mut face.part(0, top, columns, foot - top), ink, &figure);
    // Under reduced motion the time runs down a second at a time.
    let step = if hud.settings.reduced_motion { TICKS_PER_SECOND } else { 1 };
    let time =
        Meter { now: chain.time.now.next_multiple_of(step).min(chain.time.max), ..chain.time };
    let mut row = pen.row(0, pen.rows() - 1).papered(track(colour));
    fill(&mut row, time, dim(colour, 130), track(colour));
    // One sign for each kill that the next multiplier takes. A dodge is half a kill.
    let (kills, halves) = (chain.progress.max / 2, chain.progress.now);
    let link = |kill: u32| ['·', '◇', '◆'][halves.saturating_sub(2 * kill).min(2) as usize];
    let gap = if 2 * kills as i16 <= columns { " " } else { "" };
    let mut links = Line::default();
    (0..kills).for_each(|kill| links.join(gap, link(kill)));
    large_text.write(&mut pen.row(0, foot), mix(colour, theme::BRIGHT, 120), &links);
}

/// The multiplier that was lost falls apart.
fn draw_broken_chain(from: u8, age: Millis, pen: &mut Pen, large_text: LargeText) {
    let (columns, foot) = (pen.columns(), pen.rows() - 1);
    let mut pen = pen.part(0, 0, columns, foot + 1).papered(BROKEN);
    pen.centre(foot, bold(theme::BRIGHT), "BROKEN");
    let (first, figure) = (pen.scene.map.letters().len(), Line::of(format_args!("×{from}")));
    large_text.write(&mut pen.part(0, 0, columns, foot), theme::BRIGHT, &figure);
    let fallen = (age.0 * u64::from(u8::MAX) / CHAIN_BROKE.0) as i32;
    let halves = pen.scene.map.letters_mut()[first..].iter_mut();
    for (half, side) in halves.zip([-1, 1]).filter(|_| fallen > 0) {
        half.offset += Offset::new(side * fallen, fallen * fallen / 128);
        (half.shear, half.opacity) = (side as i16 * UNIT / 4, u8::MAX - fallen as u8);
    }
}
