//! The forms that are made of several washes: blocks, streaks and noise.

use super::{Placer, wash};
use crate::colour::{dim, mix_channel, multiply};
use crate::draw::sprite::Falloff::{self, Fall, Flat, Rise};
use crate::draw::sprite::{Sprite, SpriteShape};
use crate::{Letter, Offset, Rgb888, Scale};

/// How far a block's foot is from its top, in 256ths of a square.
const BLOCK_DEPTH: (i32, i32) = (150, 128);
/// How much light its front, its side and the joint around its top have.
const FRONT: u8 = 150;
const SIDE: u8 = 84;
const JOINT: u8 = 190;
/// A fading block's sides fade first, and at this opacity only its top is left.
const SIDES_GONE: u8 = 112;
/// In pixels. It keeps a streak's size within a sprite's.
const LONGEST_STREAK: i32 = 2048;
const MOST_STREAK_STEPS: i32 = 24;
const MOST_SPECKS_A_SIDE: i32 = 16;

const fn shape(across: Falloff, down: Falloff, lean: i32) -> SpriteShape {
    SpriteShape::Wash { across, down, lean: lean as i16 }
}

/// The pixels of a letter's scaled cell, as `[x, y, width, height]`.
fn bounds(placer: &Placer, letter: &Letter, cell: Sprite) -> [i32; 4] {
    let width = placer.grid.across(letter.scale.x.min(Scale::MAX.x).into());
    let height = placer.grid.down(letter.scale.y.min(Scale::MAX.y).into());
    let (x, y) = (placer.metrics.cell_width - width, placer.metrics.cell_height - height);
    [cell.x + x / 2, cell.y + y / 2, width, height]
}

/// Takes room for so many sprites, if there is that much.
fn reserve(placer: &mut Placer, count: usize) -> bool {
    placer.spare_sprites.checked_sub(count).map(|left| placer.spare_sprites = left).is_some()
}

pub fn block(placer: &mut Placer, letter: &Letter, cell: Sprite, front: bool, side: bool) {
    let [x, y, width, height] = bounds(placer, letter, cell);
    let (east, south) = (placer.grid.across(BLOCK_DEPTH.0), placer.grid.down(BLOCK_DEPTH.1));
    let (right, hidden) = (x + width, east.min(width));
    // A block that is fading has fallen out of its wall, and needs no joint.
    let is_solid = letter.opacity == u8::MAX;
    let joint = if is_solid { width / 12 } else { 0 };
    let faces = [
        ([right, y + south, east, height], 0, SIDE),
        ([right - hidden, y, hidden + east, south], -east, SIDE),
        ([x, y + height, width + east, south], -east, FRONT),
        ([x, y, width, height], 0, JOINT),
        ([x, y, width - joint, height - joint], 0, u8::MAX),
    ];
    if reserve(placer, faces.len()) {
        let shown =
            faces.into_iter().zip([side, side, front, is_solid, true]).filter(|face| face.1);
        for ((bounds, lean, light), _) in shown {
            let ink = dim(letter.ink, light);
            let clear = !letter.opacity;
            // Its top hides as much as two faces would.
            let opacity = match light {
                u8::MAX => !mix_channel(0, clear, clear),
                _ => {
                    (i32::from(letter.opacity.saturating_sub(SIDES_GONE)) * 255
                        / i32::from(!SIDES_GONE)) as u8
                }
            };
            placer.sprites.push(wash(bounds, shape(Flat, Flat, lean), ink, opacity));
        }
    }
}

pub fn streak(placer: &mut Placer, letter: &Letter, cell: Sprite, reach: Offset) {
    let [left, top, thickness, height] = bounds(placer, letter, cell);
    let (x, y) = (left + thickness / 2, top + height / 2);
    let [east, south] = [placer.grid.across(reach.x.into()), placer.grid.down(reach.y.into())]
        .map(|pixels| pixels.clamp(-LONGEST_STREAK, LONGEST_STREAK));
    let length = (east * east + south * south).isqrt();
    if 3 * south.abs() > east.abs() {
        let width = thickness * length / south.abs();
        let (down, lean) = if south > 0 { (Fall, -east) } else { (Rise, east) };
        let bounds =
            [x + east.min(0) - width / 2, y + south.min(0), width + east.abs(), south.abs()];
        placer.sprites.push(wash(bounds, shape(Flat, down, lean), letter.ink, letter.opacity));
        return;
    }
    // A wash cannot lean so far, so it is drawn in upright steps.
    let steps = (east.abs() / (placer.metrics.cell_width * 3 / 4).max(1)).min(MOST_STREAK_STEPS);
    if !reserve(placer, steps as usize) {
        return;
    }
    for step in 0..steps {
        let (start, end) = (east * step / steps, east * (step + 1) / steps);
        let along = (2 * step + 1) * 128 / steps;
        let strength = (256 - along * along / 256).pow(3) >> 16;
        let top = y + south * along / 256 - thickness / 2;
        let bounds = [x + start.min(end), top, (end - start).abs(), thickness];
        let opacity = (i32::from(letter.opacity) * strength / 256) as u8;
        placer.wash(bounds, [Flat; 2], letter.ink, opacity);
    }
}

pub fn noise(placer: &mut Placer, letter: &Letter, cell: Sprite, seed: u16, density: u8) {
    let [x, y, width, height] = bounds(placer, letter, cell);
    let side = (placer.metrics.cell_width / 2).max(2);
    let [columns, rows] = [width, height].map(|pixels| (pixels / side).min(MOST_SPECKS_A_SIDE));
    let mut bits = u32::from(seed).wrapping_mul(0x9e37_79b1) | 1;
    for row in 0..rows {
        for column in 0..columns {
            bits ^= bits << 13;
            bits ^= bits >> 17;
            bits ^= bits << 5;
            let [light, red, green, chance] = bits.to_le_bytes();
            if chance < density && reserve(placer, 1) {
                let hue = Rgb888::new(red | 0x80, green | 0x80, u8::MAX);
                let ink = dim(multiply(letter.ink, hue), light.max(0x50));
                let bounds = [x + width * column / columns, y + height * row / rows, side, side];
                placer.wash(bounds, [Flat; 2], ink, letter.opacity);
            }
        }
    }
}
