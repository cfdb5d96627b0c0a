//! The colours of floors, walls and the unexplored dark, in each era's light.

use naqbu_render::colour::{hex, multiply};
use naqbu_render::{Rgb888, RgbColor};

use super::frost;
use super::scenery::PatternPoint;
use super::style::{Era, Palette, PlaceLook, SquareColours};
use crate::canvas::{SquareInfo, SquareKind};
use crate::colours::{at_least, at_most, below_white, brightened, dim, ega, lit, mix};
use crate::maths::{WHOLE, between, part};

/// The share of full light that a lit room has of its own, and that anything in sight has.
const ROOM_LIGHT: i32 = 244;
const LEAST_LIGHT: i32 = 190;
/// The luma of an evenly lit floor: as bright as a pale letter can stand on.
pub(super) const EVEN_FLOOR: i32 = 84;

pub(super) fn in_sight(
    look: &PlaceLook,
    is_lit: bool,
    tile: SquareInfo,
    spot: PatternPoint,
) -> SquareColours {
    let is_wall = tile.ground == SquareKind::Wall;
    let own = if is_wall { look.wall } else { look.floor };
    let more = match (look.era, is_wall) {
        (Era::HighDefinition, _) => return even(own, is_wall),
        (Era::EarlyThreeD, true) => 220,
        (Era::EarlyThreeD, false) if spot.is_dark_tile() => 30,
        (Era::EarlyThreeD, false) => 190,
        (Era::Interlaced, false) => 220,
        (Era::Interlaced | Era::Denoising, true) => 0,
        (_, true) => 60,
        (_, false) => 110,
    };
    let material = Palette {
        papers: own.papers.map(|paper| brightened(paper, more)),
        ink: brightened(own.ink, 40),
    };
    under_light(look, material, if is_lit { ROOM_LIGHT } else { LEAST_LIGHT }, tile, spot)
}

/// One flat colour, with no grain and no shade in the corners.
fn even(material: Palette, is_wall: bool) -> SquareColours {
    let paper = brightened(material.papers[0], if is_wall { 130 } else { WHOLE });
    let paper = if is_wall { paper } else { at_most(brightened(paper, 64), EVEN_FLOOR) };
    SquareColours { paper, ink: at_least(material.ink, if is_wall { 216 } else { 170 }) }
}

/// A material under its own light and the hero's.
pub(super) fn under_light(
    look: &PlaceLook,
    material: Palette,
    own_light: i32,
    tile: SquareInfo,
    spot: PatternPoint,
) -> SquareColours {
    let (is_wall, speckle) = (tile.ground == SquareKind::Wall, (spot.bits() >> 24) as i32);
    let torch = match look.era {
        Era::EarlyThreeD => i32::from(tile.torchlight) & !0x3f,
        Era::Tube => i32::from(tile.torchlight) / 2,
        _ => tile.torchlight.into(),
    };
    let blend = if is_wall { speckle } else { spot.blotches(5) };
    let mut paper = mix(material.papers[0], material.papers[1], blend);
    let mut ink = material.ink;
    if let Some(water) = look.water.filter(|_| tile.water > 0) {
        paper = mix(paper, water.depths, tile.water.into());
        ink = mix(ink, water.gleam, i32::from(tile.water) / 2);
    }
    let corner_shade = if tile.by_wall && look.era != Era::EarlyThreeD { 40 } else { 0 };
    let light = between(own_light - corner_shade, WHOLE, torch);
    let ink = dim(ink, light + 24 - speckle / 8);
    if torch == 0 {
        return SquareColours { paper: dim(paper, light), ink: below_white(ink) };
    }
    let caught = match look.era {
        Era::EarlyThreeD if is_wall => 210,
        _ if is_wall => 150,
        _ => 116,
    };
    // Torchlight partly replaces a square's own colour, or amber on blue would be grey.
    // Where there is other light, only the centre of the torchlight shows.
    let warmth = if own_light > LEAST_LIGHT { part(torch, torch) } else { torch };
    let warmth = part(warmth, WHOLE - i32::from(tile.water) * 2 / 3);
    let flame = multiply(look.torch, look.torch);
    let paper = lit(dim(paper, light - warmth * 2 / 3), flame, part(warmth, caught));
    let ink = mix(ink, look.torch, warmth * 3 / 4);
    SquareColours { paper, ink: below_white(ink) }
}

pub(super) fn remembered(
    look: &PlaceLook,
    is_lit: bool,
    tile: SquareInfo,
    spot: PatternPoint,
) -> SquareColours {
    let speckle = if tile.evenly_lit { 0 } else { (spot.bits() >> 28) as i32 };
    let (wall, floor) = match look.era {
        Era::HighDefinition => (200, 150),
        Era::Interlaced => (140, 104),
        Era::EarlyThreeD => (214, if spot.is_dark_tile() { 48 } else { 76 }),
        Era::Denoising => (56, 56),
        _ => (96, 62),
    };
    if tile.ground == SquareKind::Wall {
        let paper = dim(look.memory, wall + speckle);
        return SquareColours {
            paper,
            ink: below_white(brightened(look.memory, wall / 2 + speckle)),
        };
    }
    let mut paper = dim(look.memory, if is_lit || tile.evenly_lit { floor } else { floor * 3 / 4 });
    if let Some(water) = look.water.filter(|_| tile.water > 0) {
        paper = mix(paper, dim(water.depths, 190), tile.water.into());
    }
    SquareColours { paper, ink: below_white(brightened(look.memory, floor / 2)) }
}

/// The scenery's `haze`, as the era shows it.
pub(super) fn unexplored(look: &PlaceLook, haze: Rgb888, tile: SquareInfo) -> Rgb888 {
    let paper = match look.era {
        Era::SixteenColours => return haze,
        Era::Tube => haze,
        Era::EarlyThreeD => lit(haze, look.memory, 20),
        // A tube is never black, and its lines show only where it is lit.
        Era::Interlaced => lit(brightened(haze, 40), look.memory, 58),
        Era::HighDefinition => lit(haze, look.memory, 56),
        Era::FrostedGlass => frost::over(look, haze),
        _ => brightened(haze, 110),
    };
    let spill = i32::from(tile.torchlight) / if tile.evenly_lit { 4 } else { 8 };
    if spill > 0 { lit(paper, multiply(look.torch, look.torch), spill) } else { paper }
}

/// With sixteen colours, light is a choice between them.
pub(super) fn sixteen_colours(look: &PlaceLook, tile: SquareInfo) -> SquareColours {
    let near = tile.in_sight && tile.torchlight > 60;
    let (paper, ink) = match (tile.ground, tile.in_sight) {
        (SquareKind::Wall, true) if near => (Rgb888::BLACK, ega::YELLOW),
        (SquareKind::Wall, true) => (Rgb888::BLACK, look.wall.ink),
        (SquareKind::Wall, false) => (Rgb888::BLACK, look.memory),
        (_, true) if tile.water > 0 => (ega::BLUE, ega::LIGHT_CYAN),
        (_, false) if tile.water > 0 => (hex(0x000055), ega::DARK_GREY),
        (_, true) if near => (Rgb888::BLACK, ega::YELLOW),
        (_, true) => (Rgb888::BLACK, ega::GREY),
        (_, false) => (Rgb888::BLACK, ega::DARK_GREY),
    };
    SquareColours { paper, ink }
}
