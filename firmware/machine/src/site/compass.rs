//! Which way each known place of interest lies, and how far.

use core::fmt::{self, Display};

use heapless::Vec;
use naqbu_looks::{creature_colour, item_colour, trade_colour};
use naqbu_render::Rgb888;
use naqbu_render::colour::hex;
use naqbu_rules::MonsterKind::{Enki, ImageOfEnki};
use naqbu_rules::{Game, Landmark, LandmarkKind, Pos, Terrain, Tier};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::text::{Text, width, wrap};
use naqbu_ui::theme;

const POINTS: [&str; 16] = [
    "N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE", "S", "SSW", "SW", "WSW", "W", "WNW", "NW",
    "NNW",
];
/// The tangents, in thousandths, of the angles between the points of one quarter.
const BETWEEN_POINTS: [i32; 4] = [199, 668, 1497, 5027];
const NEAR: u16 = 10;
const FAR: u16 = 25;
const GOAL: Rgb888 = hex(0x50e8f0);
/// As many as the Map page has rows for.
pub(super) const MOST: usize = 24;

/// With room for so many letters, a longer name keeps its first words.
const NAME_ROOM: i16 = 16;

type Name = Text<32>;

pub(super) struct Bearing {
    pub pos: Pos,
    pub colour: Rgb888,
    glyph: char,
    name: Name,
    point: &'static str,
    distance: u16,
    is_goal: bool,
}

impl Display for Bearing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.distance {
            0 => write!(f, "{}: here.", self.name),
            distance => write!(f, "{}: {distance} {}.", self.name, self.point),
        }
    }
}

/// The nearest of sixteen points, or `---` on arrival.
fn point(from: Pos, to: Pos) -> &'static str {
    let (east, north) = (i32::from(to.x - from.x), i32::from(from.y - to.y));
    let from_meridian =
        BETWEEN_POINTS.iter().filter(|&&tangent| east.abs() * 1000 > north.abs() * tangent).count();
    let index = match (east >= 0, north >= 0) {
        _ if from == to => return "---",
        (true, true) => from_meridian,
        (true, false) => 8 - from_meridian,
        (false, false) => 8 + from_meridian,
        (false, true) => 16 - from_meridian,
    };
    POINTS[index % POINTS.len()]
}

/// The goal first, and then the nearest. The goal is where the hero was last `sent`, else the
/// way down, else Enki.
pub(super) fn bearings(game: &Game, sent: Option<Pos>) -> Vec<Bearing, MOST> {
    let here = game.pos();
    let bearing = |pos, (glyph, colour, name)| Bearing {
        pos,
        colour,
        glyph,
        name,
        point: point(here, pos),
        distance: here.distance(pos),
        is_goal: false,
    };
    let mut all = Vec::<Bearing, MOST>::new();
    let mut way_down = None;
    for Landmark { pos, kind } in game.landmarks() {
        let Some(look) = look_of(kind, sent == Some(pos)) else { continue };
        if kind == LandmarkKind::StairsDown {
            way_down = Some(pos);
        }
        // The last place is kept for a goal that is no landmark.
        if all.len() + 1 < MOST {
            all.push(bearing(pos, look)).ok();
        }
    }
    let enki = || {
        let in_view = game.creatures();
        let seen =
            in_view.iter().map(|creature| (creature.kind, creature.pos)).chain(game.last_seen());
        // The nearest of him and his images, so that the compass cannot tell them apart.
        let likenesses = seen.filter(|(kind, _)| matches!(kind, Enki | ImageOfEnki));
        likenesses.map(|(_, pos)| pos).min_by_key(|pos| (here.distance(*pos), pos.y, pos.x))
    };
    let goal = match sent.or(way_down) {
        Some(pos) => Some(bearing(pos, ('×', GOAL, Name::of("Your goal")))),
        None => enki().map(|pos| bearing(pos, ('E', creature_colour(Enki), Name::of("Enki")))),
    };
    if let Some(goal) = goal {
        match all.iter_mut().find(|bearing| bearing.pos == goal.pos && goal.glyph != 'E') {
            Some(listed) => listed.is_goal = true,
            None => _ = all.push(Bearing { is_goal: true, ..goal }),
        }
    }
    all.sort_unstable_by_key(|it| (!it.is_goal, it.distance, it.pos.y, it.pos.x));
    all
}

/// Loot is listed if it is rare, or the hero is on the way to it.
fn look_of(kind: LandmarkKind, is_sought: bool) -> Option<(char, Rgb888, Name)> {
    let (glyph, colour, name) = match kind {
        LandmarkKind::StairsDown => ('>', hex(0xffe860), "Stairs down"),
        LandmarkKind::StairsUp => ('<', hex(0xa8d8ff), "Stairs up"),
        LandmarkKind::Obelisk => (Terrain::Obelisk.glyph(), hex(0xf0b0ff), "Obelisk"),
        LandmarkKind::Shrine(shrine) => ('_', hex(0xf0b0ff), shrine.row().name),
        LandmarkKind::Building(building) => {
            (building.row().door, trade_colour(building), building.row().name)
        }
        LandmarkKind::Item(item) if is_sought || item.tier >= Tier::Rare => {
            return Some((item.glyph(), item_colour(&item), Name::of(item.short_name())));
        }
        LandmarkKind::Gold(_) if is_sought => ('$', theme::GOLD, "Gold"),
        LandmarkKind::Item(_) | LandmarkKind::Gold(_) => return None,
    };
    Some((glyph, colour, Name::of(name)))
}

/// As many as there are rows for, with their names if there is room.
pub(super) fn draw(bearings: &[Bearing], pen: &mut Pen) {
    if bearings.is_empty() {
        pen.text(0, 0, theme::QUIET, "None yet");
    }
    for (y, bearing) in (0..pen.rows()).zip(bearings) {
        let colour = match bearing.distance {
            0 => theme::BRIGHT,
            1..=NEAR => theme::GOOD,
            distance if distance <= FAR => hex(0xb4681c),
            _ => hex(0x8c8c94),
        };
        pen.put(0, y, bearing.glyph, bold(bearing.colour));
        pen.text(2, y, bold(colour), bearing.point);
        if bearing.distance > 0 {
            pen.text(6, y, colour, format_args!("{:>2}", bearing.distance));
        }
        if bearing.is_goal {
            pen.put(8, y, '◄', bold(GOAL));
        }
        let room = pen.columns() - 10;
        if room >= width(&bearing.name).min(NAME_ROOM) {
            let name = wrap(&bearing.name, room).next().unwrap_or_default();
            pen.text(10, y, if bearing.is_goal { GOAL } else { theme::TEXT }, name);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bearing_is_the_nearest_of_sixteen_points() {
        let here = Pos::new(44, 17);
        for there in naqbu_rules::Rect::MAP.squares().filter(|&there| there != here) {
            let degrees =
                f64::from(there.x - here.x).atan2(f64::from(here.y - there.y)).to_degrees();
            let nearest = (degrees / 22.5).round().rem_euclid(16.0) as usize;
            assert_eq!(point(here, there), POINTS[nearest], "{there:?}");
        }
        assert_eq!(point(here, here), "---");
    }
}
