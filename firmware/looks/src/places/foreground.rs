//! What must stay readable and stands still: items, gold, doors, stairs and shrines.

use heapless::Vec;
use naqbu_render::colour::hex;
use naqbu_render::{GridSize, Letter, Rgb888, RgbColor, Scale, Weight};
use naqbu_rules::{Creature, Creatures, Game, Pos, Sight, Square, Terrain, Tier, Trait};

use self::ForegroundKind::{Door, Gold, Item, Landmark};
use super::style::{Era, PlaceLook};
use super::surfaces::EVEN_FLOOR;
use crate::budget::Decoration;
use crate::canvas::{Canvas, ParticlePath, Particles, Point};
use crate::colours::{
    GOLD, at_least, at_most, ega, item_colour, legible, mix, quiet, shimmer, tier_colour,
    trade_colour,
};
use crate::maths::{WHOLE, between, part};
use crate::noise::pos_hash;

const DOOR: Rgb888 = hex(0xf0a850);
const WAY_DOWN: Rgb888 = hex(0xffe860);
const WAY_UP: Rgb888 = hex(0xa8d8ff);
const SHRINE: Rgb888 = hex(0xf0b0ff);
const SPENT: Rgb888 = hex(0x989098);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ForegroundKind {
    Door,
    /// Stairs, shrines and the obelisk, which glow to be found.
    Landmark,
    Item(Tier),
    Gold,
}

#[derive(Clone, Copy, Debug)]
struct ForegroundLetter {
    square: Pos,
    glyph: char,
    ink: Rgb888,
    role: ForegroundKind,
}

/// Everything in one view that must stay readable.
#[derive(Clone, Debug, Default)]
pub(crate) struct Foreground {
    fixed: Vec<ForegroundLetter, { GridSize::MAX_CELLS }>,
    hero: Pos,
    /// A bit for each column that a creature is in, counted round and round. Most have none.
    columns: u64,
    pub(crate) creatures: Creatures,
}

impl Foreground {
    pub(crate) fn reset(&mut self, game: &Game) {
        self.fixed.clear();
        self.hero = game.pos();
        self.creatures = game.creatures();
        self.columns =
            self.creatures.iter().fold(0, |bits, creature| bits | column_bit(creature.pos));
    }

    /// Whether the hero or a creature is on a square.
    pub(crate) fn stands_on(&self, square: Pos) -> bool {
        let is_here = |creature: &Creature| creature.pos == square;
        square == self.hero
            || self.columns & column_bit(square) != 0 && self.creatures.iter().any(is_here)
    }

    /// Whether the hero or a creature is within two squares.
    pub(crate) fn stands_near(&self, square: Pos) -> bool {
        let mut standing = self.creatures.iter().map(|creature| creature.pos).chain([self.hero]);
        standing.any(|pos| pos.distance(square) <= 2)
    }

    /// Takes in a known square, and says whether anything on it must stay readable.
    pub(crate) fn note(&mut self, pos: Pos, square: &Square, look: &PlaceLook) -> bool {
        // A creature that is only remembered covers its square as a present one would.
        if self.stands_on(pos) || square.last_seen.is_some() {
            return true;
        }
        let Some((glyph, ink, role)) = topmost(square) else { return false };
        let fades =
            square.sight != Sight::InView && role != Landmark && look.era != Era::SixteenColours;
        let ink = if fades { mix(ink, look.memory, 100) } else { ink };
        self.fixed.push(ForegroundLetter { square: pos, glyph, ink, role }).is_ok()
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, look: &PlaceLook) {
        self.fixed.iter().for_each(|entry| entry.draw(canvas, look));
    }

    /// Darkens the ground under every foreground letter, whatever has been shone on it.
    pub(crate) fn clear_ground(&self, canvas: &mut Canvas, look: &PlaceLook) {
        // Enki's huge letter and his ring can lie behind anything; other glows are fainter.
        let is_dazzling =
            self.creatures.iter().any(|creature| creature.kind.row().has(Trait::LastFoe));
        let standing = self.creatures.iter().map(|creature| creature.pos).chain([self.hero]);
        let fixed = self.fixed.iter().map(|entry| {
            let in_glow =
                || self.creatures.iter().any(|creature| creature.pos.distance(entry.square) <= 1);
            (entry.middle(), entry.lies_loose() || in_glow())
        });
        let is_bright = look.era.is_bright();
        for (at, needs_dark_spot) in standing.map(|square| (square.into(), false)).chain(fixed) {
            let square = Point::square(at);
            let (tile, is_hero) = (canvas.tile(square), square == self.hero);
            // The sides of blocks reach into the squares below them and to their right.
            let is_behind_block = look.era == Era::EarlyThreeD && tile.by_wall;
            let is_on_bright = is_behind_block || (is_bright && !is_hero);
            if is_dazzling || is_on_bright || (needs_dark_spot && tile.in_sight) {
                dark_spot(canvas, at);
            }
            canvas.repaper(square, |paper| match look.era {
                Era::SixteenColours => Rgb888::BLACK,
                Era::HighDefinition if !is_dazzling => at_most(paper, EVEN_FLOOR),
                // White stands out on more than other inks do.
                Era::CastShadows if is_hero => at_most(paper, 100),
                _ => quiet(paper),
            });
        }
    }
}

const fn column_bit(square: Pos) -> u64 {
    1u64.wrapping_shl(square.x as u32)
}

/// Stairs and doors come before what lies on them, so that the way is never hidden.
fn topmost(square: &Square) -> Option<(char, Rgb888, ForegroundKind)> {
    let fixture = |ink, role| Some((square.terrain.glyph(), ink, role));
    match (square.terrain, square.item, square.gold) {
        (Terrain::StairsDown, ..) => fixture(WAY_DOWN, Landmark),
        (Terrain::StairsUp, ..) => fixture(WAY_UP, Landmark),
        (Terrain::Shrine(_) | Terrain::Obelisk, ..) => fixture(SHRINE, Landmark),
        (Terrain::Entrance(building), ..) => fixture(trade_colour(building), Door),
        (Terrain::ClosedDoor, ..) => fixture(DOOR, Door),
        (_, Some(item), _) => Some((item.glyph(), item_colour(&item), Item(item.tier))),
        (_, _, Some(_)) => Some(('$', GOLD, Gold)),
        (Terrain::OpenDoor, ..) => fixture(DOOR, Door),
        (Terrain::SpentShrine(_), ..) => fixture(SPENT, Door),
        _ => None,
    }
}

/// A dark spot behind a letter, which sets it off from the glows around it.
pub(crate) fn dark_spot(canvas: &mut Canvas, at: Point) {
    let opacity = if canvas.tile(at.square()).evenly_lit { 76 } else { 190 };
    canvas.shadow(at, Scale { x: 2 * WHOLE as u16, y: 3 * WHOLE as u16 / 2 }, opacity);
}

/// An ink that stands out in this place.
pub(crate) fn readable(ink: Rgb888, look: &PlaceLook, canvas: &Canvas) -> Rgb888 {
    if look.era == Era::SixteenColours && !canvas.style.clean_display {
        ega::snap_brightly(ink)
    } else if look.era == Era::HighDefinition {
        at_least(legible(ink), 204)
    } else if matches!(look.era, Era::Interlaced | Era::Afterimages) {
        // A thin letter may lie wholly on a dim line, and any letter on a trail.
        at_least(legible(ink), 196)
    } else {
        legible(ink)
    }
}

impl ForegroundLetter {
    const fn lies_loose(&self) -> bool {
        matches!(self.role, Item(_) | Gold)
    }

    /// Where its strokes are: an open door's are at the top of its square.
    fn middle(&self) -> Point {
        let is_high = self.glyph == Terrain::OpenDoor.glyph();
        Point::from(self.square) - Point::new(0, if is_high { 44 } else { 0 })
    }

    fn draw(&self, canvas: &mut Canvas, look: &PlaceLook) {
        let (column, row) = canvas.view.cell(self.square);
        let (at, key) = (Point::from(self.square), pos_hash(self.square, 0));
        let ink = match self.role {
            Item(tier) => shimmer(self.ink, tier, (key >> 26) as i32, canvas.now, canvas.style),
            _ => self.ink,
        };
        let mut letter = Letter::new(column, row, self.glyph, readable(ink, look, canvas));
        letter.weight = Weight::Bold;
        self.decorate(canvas, at, key);
        canvas.put(letter);
    }

    fn decorate(&self, canvas: &mut Canvas, at: Point, key: u32) {
        let sparkles = |count, life, ink| Particles {
            ink,
            ..Particles::new(&['✦', '✧'], 0, count, life, ParticlePath::Wink).spread(560).sized(256)
        };
        let tile = canvas.tile(self.square);
        let (glow, sparkles) = match self.role {
            Landmark => (between(44, 72, canvas.beat(2400).wave()) & !7, None),
            Item(tier @ Tier::Epic) => (48, Some(sparkles(2, 1300, tier_colour(tier)))),
            Item(tier @ Tier::Legendary) => (68, Some(sparkles(4, 1100, tier_colour(tier)))),
            Item(_) | Gold if tile.in_sight && !tile.evenly_lit => (28, None),
            _ => return,
        };
        canvas.glow(at, part(4 * WHOLE, 160 + 2 * glow.min(48)), self.ink, glow);
        if let Some(sparkles) = sparkles.filter(|_| canvas.affords(Decoration::Auras)) {
            sparkles.draw(canvas, at, key >> 20);
        }
    }
}
