//! What a place does by itself: flicker, ripples, reeds, drips and weather.

use naqbu_render::colour::hex;

use naqbu_rules::{Game, Pos};

use super::style::{Era, Feature, PlaceLook, Water, Weather};
use crate::budget::Decoration;
use crate::canvas::ParticlePath::{Drift, Wink};
use crate::canvas::{Canvas, Mark, Particles, Point, SquareInfo, SquareKind};
use crate::colours::{ega, lit};
use crate::marks;
use crate::maths::{Angle, WHOLE, arch, between, part, ramp};
use crate::noise::{clouds, pos_hash};

/// Streaks, and the rings where they land.
const RAIN: [Weather; 2] = [
    Weather::Everywhere(
        Particles::new(&['│', '╷'], 0xd0e4ff, 90, 520, Drift(-120, 1100)).sized(256),
    ),
    Weather::Everywhere(Particles::new(&['◦', '○'], 0xa0c0e8, 18, 420, Wink).sized(192)),
];

pub(super) fn draw(canvas: &mut Canvas, game: &Game, look: &PlaceLook) {
    if canvas.affords(Decoration::Shimmer) {
        flicker(canvas, game, look);
        if let Some(water) = look.water {
            ripple(canvas, water, look.era);
        }
    }
    if canvas.affords(Decoration::Weather) {
        super::waves::draw(canvas, look);
        if look.has(Feature::Reeds) {
            reeds(canvas, look);
        }
        if look.has(Feature::Seeping) {
            drips(canvas);
        }
        if game.depth().is_town() && super::Sky::over(game).rains {
            (8..).zip(&RAIN).for_each(|(key, weather)| blow(canvas, weather, key));
        }
        (0..).zip(look.weather).for_each(|(key, weather)| blow(canvas, weather, key));
    }
}

fn flicker(canvas: &mut Canvas, game: &Game, look: &PlaceLook) {
    let (hero, reach) = (Point::from(game.pos()), super::torch_reach(game));
    let time = (canvas.beat_clock().0 % 3_600_000) as i32;
    for (square, way) in canvas.block(hero, Point::new(reach * 4 / 3, reach * 4 / 5)) {
        let tile = canvas.tile(square);
        if !tile.in_sight || tile.torchlight < 16 {
            continue;
        }
        let flame = part(clouds(time + way.x / 8, way.y / 6, 0), tile.torchlight.into());
        match look.era {
            // Its dots would be taken for a mark.
            Era::SixteenColours if game.flood().is_some() => return,
            Era::SixteenColours => dither(canvas, square, tile, flame),
            Era::Tube | Era::EarlyThreeD | Era::HighDefinition => return,
            _ => canvas.repaper(square, |paper| lit(paper, look.torch, flame / 10)),
        }
    }
}

/// Sixteen colours have no dim brown, so torchlight is a screen of dots.
fn dither(canvas: &mut Canvas, square: Pos, tile: SquareInfo, flame: i32) {
    if tile.is_dry_floor() && i32::from(tile.torchlight) + flame / 2 > 110 {
        canvas.mark(Mark::new(square.into(), '░', ega::BROWN));
    }
}

fn ripple(canvas: &mut Canvas, water: Water, era: Era) {
    let (flow, chop) = (canvas.beat(2900), canvas.beat(4700));
    for &square in canvas.backdrop().rippling() {
        let (x, y, tile) = (i32::from(square.x), i32::from(square.y), canvas.tile(square));
        let across = (chop + Angle::turns(y * 5 + x, 17)).sin();
        let crest = (-flow + Angle::turns(x * 30 + y * 70 + across / 4, WHOLE)).wave();
        let gleam = part(part(crest, crest), tile.water.into());
        if era == Era::SixteenColours {
            let opacity = if gleam > 120 { WHOLE } else { 0 };
            canvas.mark(Mark::new(square.into(), '≈', hex(0x5555ff)).faded(opacity));
        } else {
            let strength = if tile.in_sight { 44 } else { 22 };
            canvas.repaper(square, |paper| lit(paper, water.gleam, part(gleam, strength)));
        }
    }
}

/// Reeds grow on both sides of the walls, and in town at the water's edge.
fn reeds(canvas: &mut Canvas, look: &PlaceLook) {
    const GREENS: [u32; 4] = [0x58b038, 0x70b038, 0x389848, 0x489830];
    let gust = canvas.cycle(3400);
    for (square, &tile) in canvas.backdrop().tiles() {
        let is_bank = |next: Pos| canvas.tile(next).is_dry_floor();
        let grows = match look.era {
            Era::Tube => tile.water > 0 && square.neighbours().take(4).any(is_bank),
            _ if !tile.by_wall => false,
            _ if tile.ground == SquareKind::Floor => tile.in_sight,
            _ => tile.ground == SquareKind::Dark,
        };
        let bits = pos_hash(square, 2);
        if !grows || bits.is_multiple_of(4) {
            continue;
        }
        let stirs = tile.in_sight || tile.torchlight > 0;
        let wind =
            if stirs { (gust + Angle::turns(-i32::from(square.x), 19)).sin() / 3 } else { 0 };
        // Inside a room they are stubble against the wall, or they could be taken for weapons.
        let indoors = tile.is_dry_floor();
        let is_wall = |&next: &Pos| canvas.tile(next).ground == SquareKind::Wall;
        let root = indoors
            .then(|| square.neighbours().find(is_wall))
            .flatten()
            .map_or(square.into(), |wall| Point::from(square).towards(wall.into(), 96));
        for stalk in 0..2 {
            let bits = bits >> (8 + 8 * stalk);
            let lean = (wind + (stalk * 2 - 1) * 56 + (bits & 31) as i32) & !0x1f;
            let at = root + Point::new((stalk * 2 - 1) * 50 + lean / 3, 16);
            let reed = Mark::new(at, '│', hex(GREENS[(bits >> 5 & 3) as usize])).leaning(lean);
            let size = if indoors { 128 } else { 160 } + (bits >> 2 & 32) as i32;
            canvas.mark(reed.sized(size).faded(if stirs { 200 } else { 96 }));
        }
    }
}

/// Drops run down from the walls into the pools at their feet.
fn drips(canvas: &mut Canvas) {
    for &square in canvas.backdrop().rippling() {
        if canvas.tile(square.offset(0, -1)).ground == SquareKind::Wall {
            let phase = Angle(pos_hash(square, 3) as u16);
            let fall = ramp((canvas.cycle(2300) + phase).progress(), 0, 110);
            let at = Point::from(square) + Point::new(60, between(-200, 40, part(fall, fall)));
            canvas.mark(Mark::new(at, '•', ega::LIGHT_CYAN).faded(arch(fall) * 4));
        }
    }
}

fn blow(canvas: &mut Canvas, weather: &Weather, key: u32) {
    let (particles, suits): (_, fn(SquareInfo) -> bool) = match weather {
        Weather::Everywhere(particles) => (particles, |_| true),
        Weather::InTheLight(particles) => (particles, |tile| tile.in_sight),
        Weather::InTheDark(particles) => (particles, |tile| tile.ground == SquareKind::Dark),
        Weather::OnTheWater(particles) => (particles, |tile| tile.water > 128),
    };
    let shown = canvas.view.squares().grown(3);
    let first = Point::from(Pos::new(shown.left, shown.top));
    let last = Point::from(Pos::new(shown.right, shown.bottom));
    for index in 0..particles.count {
        let mark = particles.particle(canvas, key, index, |rng| {
            Point::new(rng.within(first.x, last.x), rng.within(first.y, last.y))
        });
        let tile = canvas.tile(mark.at.square());
        if suits(tile) {
            let opacity = if tile.in_sight { mark.opacity } else { part(mark.opacity, 160) };
            canvas.scatter(mark.faded(opacity).sized(marks::size_on(tile, mark.glyph, mark.size)));
        }
    }
}
