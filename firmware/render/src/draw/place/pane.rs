//! A pane of glass over the map: its reflections, its frosted edges and its bevel.

use super::{Placer, wash};
use crate::draw::map_grid::Bounds;
use crate::draw::sprite::Falloff::{Fall, Flat, Rise};
use crate::draw::sprite::SpriteShape;
use crate::{Rgb888, RgbColor};

/// It lies just over the map's paper, in the map's `window`.
pub fn over_map(placer: &mut Placer, window: Bounds, light: Rgb888) {
    let cell = placer.metrics.cell_width;
    let thickness = cell * 3 / 2;
    reflections(placer, window, light);
    glow_inwards(placer, inset(window, thickness), 3 * cell, light, 84);
    bevel(placer, window, thickness, light);
}

const fn inset(Bounds { left, top, right, bottom }: Bounds, by: i32) -> Bounds {
    Bounds { left: left + by, top: top + by, right: right - by, bottom: bottom - by }
}

/// A broad slanted streak and a thin one, from the top and from the foot.
fn reflections(placer: &mut Placer, Bounds { left, top, right, bottom }: Bounds, light: Rgb888) {
    let (cell, height) = (placer.metrics.cell_width, (bottom - top) * 2 / 3);
    let lean = height * 2 / 3;
    let streaks = [
        (left - 2 * cell, top, 5, Fall),
        (left + 5 * cell, top, 1, Fall),
        (right - lean - 3 * cell, bottom - height, 3, Rise),
        (right - lean - 6 * cell, bottom - height, 1, Rise),
    ];
    for (x, y, cells, down) in streaks {
        let shape = SpriteShape::Wash { across: Flat, down, lean: lean as i16 };
        placer.sprites.push(wash([x, y, cells * cell + lean, height], shape, light, 44));
    }
}

/// The top, left, bottom and right of a frame, as `[x, y, width, height]`.
const fn sides(Bounds { left, top, right, bottom }: Bounds, thickness: i32) -> [[i32; 4]; 4] {
    let (width, height) = (right - left, bottom - top - 2 * thickness);
    [
        [left, top, width, thickness],
        [left, top + thickness, thickness, height],
        [left, bottom - thickness, width, thickness],
        [right - thickness, top + thickness, thickness, height],
    ]
}

pub fn glow_inwards(
    placer: &mut Placer,
    Bounds { left, top, right, bottom }: Bounds,
    depth: i32,
    light: Rgb888,
    opacity: u8,
) {
    let (width, height) = (right - left, bottom - top);
    let edges = [
        ([left, top, width, depth], [Flat, Fall]),
        ([left, top, depth, height], [Fall, Flat]),
        ([left, bottom - depth, width, depth], [Flat, Rise]),
        ([right - depth, top, depth, height], [Rise, Flat]),
    ];
    edges.into_iter().for_each(|(bounds, profiles)| placer.wash(bounds, profiles, light, opacity));
}

/// Four facets lit from the upper left, and a bright line where they meet the flat of the glass.
fn bevel(placer: &mut Placer, outside: Bounds, thickness: i32, light: Rgb888) {
    let facets = [(light, 160), (light, 120), (Rgb888::BLACK, 110), (light, 36)];
    for (bounds, (ink, opacity)) in sides(outside, thickness).into_iter().zip(facets) {
        placer.wash(bounds, [Flat; 2], ink, opacity);
    }
    let line = (thickness / 8).max(1);
    outline(placer, outside, line, light);
    outline(placer, inset(outside, thickness - line), line, light);
}

pub fn outline(placer: &mut Placer, outside: Bounds, thickness: i32, ink: Rgb888) {
    for bounds in sides(outside, thickness) {
        placer.wash(bounds, [Flat; 2], ink, u8::MAX);
    }
}
