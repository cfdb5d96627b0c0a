//! What fills the unexplored dark, and where water lies. Both are patterns over the floor's
//! coordinates, so they give nothing away.

use core::cell::Cell;

use naqbu_render::colour::hex;
use naqbu_render::{Edge, Paper};
use naqbu_rules::{MAP_HEIGHT, MAP_WIDTH, Pos};

use super::style::{PlaceLook, Scenery, WaterLayout};
use crate::canvas::{Mark, Point, SquareInfo, SquareKind};
use crate::colours::{dim, mix};
use crate::maths::{Angle, WHOLE, part, ramp, smooth};
use crate::noise::{CloudSpan, clouds, square_hash};

/// Blotches are narrower than this many columns.
const WIDTHS: usize = 32;

/// One floor's patterns. Its squares are quickest to ask about in reading order.
pub(super) struct Patterns {
    /// What makes them differ from another floor's.
    salt: u32,
    /// For each width of blotch, the span that was last used, and its column and row.
    spans: [Cell<([i32; 2], CloudSpan)>; WIDTHS],
}

impl Patterns {
    pub(super) fn new(salt: u32) -> Self {
        Self {
            salt,
            spans: core::array::from_fn(|_| Cell::new(([i32::MIN; 2], CloudSpan::default()))),
        }
    }

    pub(super) fn at(&self, square: Pos) -> PatternPoint<'_> {
        PatternPoint { x: square.x.into(), y: square.y.into(), patterns: self }
    }
}

/// A square of those patterns.
#[derive(Clone, Copy)]
pub(super) struct PatternPoint<'a> {
    x: i32,
    y: i32,
    patterns: &'a Patterns,
}

impl PatternPoint<'_> {
    /// Round blotches about `width` columns across; each width has its own.
    #[inline(always)]
    pub(super) fn blotches(self, width: i32) -> i32 {
        let (x, last) = (self.x * WHOLE / width, &self.patterns.spans[width as usize]);
        let place = [x.div_euclid(WHOLE), self.y];
        if last.get().0 != place {
            let salt = self.patterns.salt ^ width as u32;
            last.set((place, CloudSpan::at(x, self.y * 2 * WHOLE / width, salt)));
        }
        last.get().1.level(x)
    }

    /// Lines `thickness` thick where the blotches cross their middle.
    fn veins(self, width: i32, thickness: i32) -> i32 {
        // Slanted, because lines that ran with the grid could be taken for passages.
        let along = (self.x * 2 + self.y * 4) * WHOLE / 3 / width;
        let across = (self.y * 4 - self.x * 2) * WHOLE / 3 / width;
        ramp((clouds(along, across, self.patterns.salt) - WHOLE / 2).abs(), thickness, 0)
    }

    /// Whether it is one of the darker tiles of a chequered floor, which are two columns wide.
    pub(super) const fn is_dark_tile(self) -> bool {
        (self.x.div_euclid(2) + self.y) & 1 == 0
    }

    pub(super) const fn bits(self) -> u32 {
        square_hash(self.x, self.y, self.patterns.salt)
    }
}

pub(super) fn haze(look: &PlaceLook, spot: PatternPoint) -> Paper {
    let PatternPoint { x, y, patterns: &Patterns { salt, .. } } = spot;
    let strength = match look.scenery {
        Scenery::Black => return Paper::BLACK,
        Scenery::Mist => smooth(spot.blotches(13)) * 3 / 4 + spot.blotches(5) / 4,
        Scenery::Facets => {
            let lean = (y.rem_euclid(8) - 4).abs();
            let face = square_hash((x + 2 * lean).div_euclid(8), y.div_euclid(4), salt) >> 30;
            40 + face as i32 * 60
        }
        Scenery::Dunes => 90 + Angle::turns(y * 14 + x * 3, WHOLE).wave() * 5 / 8,
        Scenery::Frost => 60 + spot.blotches(17) / 2 + (spot.bits() >> 26) as i32,
        Scenery::Sunrise => 30 + ramp(y, 0, MAP_HEIGHT.into()) / 3 + spot.blotches(19) / 4,
        Scenery::Branches => 50 + spot.blotches(19) / 3 + spot.veins(11, 22) / 2,
        Scenery::Billows => {
            let crest = Angle::turns(y * 56 + spot.blotches(15), WHOLE).wave();
            20 + part(part(crest, crest), 100 + spot.blotches(23) * 2 / 3)
        }
        Scenery::Carpet => {
            let is_hole = |size: i32| {
                [x.div_euclid(2), y].iter().all(|along| along.div_euclid(size).rem_euclid(3) == 1)
            };
            if [1, 3, 9].into_iter().any(is_hole) { 30 } else { 110 + spot.blotches(21) / 2 }
        }
        Scenery::Ripples => {
            let way = Point::new(x - i32::from(MAP_WIDTH) / 2, y - i32::from(MAP_HEIGHT) / 2);
            let radius = ((way.x * way.x + 4 * way.y * way.y) * WHOLE).isqrt();
            let crest = Angle::turns(radius + spot.blotches(17) / 8, 8 * 16).wave();
            50 + part(part(crest, crest), 110 + spot.blotches(21) / 3)
        }
    };
    let is_crisp = matches!(look.scenery, Scenery::Facets | Scenery::Carpet);
    let edge = if is_crisp { Edge::Crisp } else { Edge::Smooth };
    let blend = if is_crisp { y * 7 } else { smooth(spot.blotches(29)) };
    Paper { colour: dim(mix(look.haze[0], look.haze[1], blend), strength), edge }
}

/// The [`haze`] with no pattern, at about its mean strength.
pub(super) fn even_haze(look: &PlaceLook) -> Paper {
    Paper::smooth(dim(mix(look.haze[0], look.haze[1], WHOLE / 2), WHOLE / 2))
}

/// A still mark in the dark, if this square has one.
pub(super) fn ornament(look: &PlaceLook, spot: PatternPoint) -> Option<Mark> {
    let bits = spot.bits();
    let one_in = |count: u32| (bits >> 4).is_multiple_of(count);
    let nudge = Point::new((bits >> 16 & 127) as i32 - 64, (bits >> 24 & 63) as i32 - 32);
    let at = Point::new(spot.x * WHOLE, spot.y * WHOLE) + nudge;
    let mark = |glyph, ink| Mark::new(at, glyph, hex(ink));
    match look.scenery {
        Scenery::Mist if !one_in(3) && spot.blotches(7) > 165 => {
            Some(mark('│', 0x1c7038).leaning(nudge.x & !0x1f).sized(208))
        }
        Scenery::Black if one_in(2) && spot.blotches(12) > 176 => {
            Some(Mark { at: at - nudge, ..mark('≈', 0x0000aa) })
        }
        // Far larger than a letter, so that it is not taken for a gem.
        Scenery::Frost if one_in(9) && spot.blotches(11) > 120 => {
            Some(mark('✳', 0xe0f0ff).sized(if one_in(2) { 768 } else { 512 }).faded(40))
        }
        Scenery::Billows if one_in(7) && spot.blotches(9) > 140 => Some(mark('≈', 0x3c1c64)),
        _ => None,
    }
}

/// How deep the water is, from 0 to 256.
pub(super) fn water_depth(layout: WaterLayout, spot: PatternPoint, tile: SquareInfo) -> i32 {
    let floor = tile.ground == SquareKind::Floor;
    match layout {
        WaterLayout::Pools if floor && tile.by_wall && spot.blotches(6) > 110 => WHOLE,
        WaterLayout::Moat if floor && tile.by_wall => WHOLE,
        WaterLayout::Moat if floor => ramp(spot.blotches(6), 170, 230),
        WaterLayout::Rills if floor => spot.veins(11, 44),
        WaterLayout::River if tile.ground != SquareKind::Wall => {
            let bend = (Angle::turns(spot.x, 61) + Angle(spot.patterns.salt as u16)).sin() * 5
                + Angle::turns(spot.x, 23).sin();
            let middle = i32::from(MAP_HEIGHT) * WHOLE / 2 + bend;
            ramp((spot.y * WHOLE - middle).abs(), 4 * WHOLE, 2 * WHOLE)
        }
        _ => 0,
    }
}
