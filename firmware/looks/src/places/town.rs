//! Eridu: its four looks, its signs and its signs of life.

use naqbu_render::colour::hex;
use naqbu_render::{Letter, Rgb888, Weight};
use naqbu_rules::{Building, Game, Lot, Pos, Rect, Terrain, TownStage};

use super::sky::Sky;
use super::style::{Palette, PlaceLook, SquareColours};
use super::walls::SquareSet;
use crate::budget::Decoration;
use crate::canvas::ParticlePath::{Drift, Wink};
use crate::canvas::{Canvas, Mark, Particles, Point};
use crate::colours::{GOLD, below_white, dim, legible, lit, mix, trade_colour};
use crate::maths::{Angle, WHOLE, between, part, ramp};

const LAMP: Rgb888 = hex(0xffa030);
const LAMP_REACH: i32 = 6 * WHOLE;
const WARM_SIGN: Rgb888 = hex(0xffb848);
const GLAZE: Palette = Palette::new(0x1438b0, 0x0c50a0, 0xe8c050);
/// The levels from which the alchemist's bubbles, and at which the magic shop gains a wisp.
const BUBBLE_LEVEL: u8 = 8;
const LEVELS_PER_WISP: u8 = 6;
const MOST_WISPS: u8 = 4;

/// For each stage of the town.
const ROOFS: [Palette; 4] = [
    Palette::new(0xa88434, 0x94782c, 0xd8b860),
    Palette::new(0xb06838, 0x9c5830, 0xd89860),
    Palette::new(0x944834, 0x7c3830, 0xd88860),
    Palette::new(0x383468, 0x2c2c5c, 0x7070b0),
];
const STREETS: [Palette; 4] = [
    Palette::new(0x544428, 0x4c3c24, 0xa89060),
    Palette::new(0x685030, 0x60482c, 0xc0a068),
    Palette::new(0x583438, 0x4c2c34, 0xc08878),
    Palette::new(0x1c2044, 0x202448, 0x6870a8),
];
const PALM_INKS: [u32; 4] = [0x58c058, 0x60c848, 0x58a858, 0x309070];

/// What the town's light depends on, worked out once for all its squares.
pub(super) struct Streets {
    stage: TownStage,
    roofs: SquareSet,
    near_lamps: SquareSet,
}

impl Streets {
    pub(super) fn of(game: &Game) -> Self {
        const REACH: i16 = (LAMP_REACH / WHOLE) as i16 - 1;
        let lots = game.lots().iter();
        let lit = |&Lot { door, .. }: &Lot| {
            Rect::new(door.x - REACH, door.y - REACH / 2, 2 * REACH + 1, REACH / 2 * 2 + 1)
        };
        let is_roof = |&pos: &Pos| {
            matches!(game.terrain(pos), Some(Terrain::Building(_) | Terrain::Entrance(_)))
        };
        let roofs = SquareSet::from_squares(
            lots.clone().flat_map(|lot| lot.area.squares()).filter(is_roof),
        );
        let near_lamps = SquareSet::from_squares(lots.flat_map(|lot| lit(lot).squares()));
        Self { stage: game.town_stage(), roofs, near_lamps }
    }

    /// What a square is made of, and how much daylight falls on it.
    #[inline]
    pub(super) fn material(&self, look: &PlaceLook, pos: Pos, terrain: Terrain) -> (Palette, i32) {
        let stage = self.stage;
        let material = match terrain {
            Terrain::Building(Building::Temple) if stage >= TownStage::GlazedTemple => GLAZE,
            Terrain::Building(_) => ROOFS[stage as usize],
            Terrain::Wall => look.wall,
            Terrain::Road | Terrain::Entrance(_) => STREETS[stage as usize],
            Terrain::Palm => Palette { ink: hex(PALM_INKS[stage as usize]), ..look.floor },
            _ => look.floor,
        };
        let is_roof = |pos| self.roofs.contains(pos);
        // The sun stands in the north-west: far eaves are lit, near walls shaded, and shadows fall south-east.
        let daylight = match terrain {
            Terrain::Building(_) if !is_roof(pos.offset(0, 1)) => 150,
            Terrain::Building(_) if !is_roof(pos.offset(0, -1)) => WHOLE,
            Terrain::Building(_) => 215,
            Terrain::Wall => 190,
            _ if is_roof(pos.offset(-1, -1)) || is_roof(pos.offset(-1, 0)) => 150,
            _ => WHOLE,
        };
        (material, daylight)
    }

    /// Adds signs, doors, the hour's light and lamps to a square's daylight colours.
    #[inline]
    pub(super) fn finish(
        &self,
        game: &Game,
        sky: Sky,
        pos: Pos,
        terrain: Terrain,
        by_day: SquareColours,
    ) -> SquareColours {
        let (mut surface, stage) = (by_day, self.stage);
        if let Terrain::Building(building) = terrain
            && sign_letter(game, pos, building).is_some()
        {
            surface.paper = mix(dim(surface.paper, 70), trade_colour(building), 20);
        } else if let Terrain::Entrance(building) = terrain {
            surface.paper = trade_colour(building);
        } else {
            // Eridu at its height is lit by its lamps at any hour.
            let (share, lamps) =
                if stage == TownStage::Lamps { (WHOLE / 3, WHOLE) } else { (WHOLE, sky.lamps) };
            surface.paper = sky.shade(surface.paper, share);
            surface.ink = sky.shade(surface.ink, share / 2);
            if lamps == 0 || !self.near_lamps.contains(pos) {
                return surface;
            }
            let doors = game.lots().iter().map(|lot| lot.door);
            let doors =
                doors.filter(|door| i32::from(door.y.abs_diff(pos.y)) * 2 * WHOLE < LAMP_REACH);
            let doors = doors.filter(|door| i32::from(door.x.abs_diff(pos.x)) * WHOLE < LAMP_REACH);
            let nearest = doors.map(|door| (Point::from(pos) - door.into()).span()).min();
            let glow = part(ramp(nearest.unwrap_or(LAMP_REACH), LAMP_REACH, 0), lamps);
            surface.paper = lit(surface.paper, LAMP, part(part(glow, glow), 170));
            surface.ink = below_white(lit(surface.ink, LAMP, glow));
        }
        surface
    }
}

fn sign_letter(game: &Game, pos: Pos, building: Building) -> Option<char> {
    let lot = game.lots().iter().find(|lot| lot.building == building && lot.sign.y == pos.y)?;
    building.row().sign.chars().nth(usize::try_from(pos.x - lot.sign.x).ok()?)
}

/// Writes a roof's square as its sign has it.
pub(super) fn write_sign(game: &Game, pos: Pos, terrain: Terrain, letter: &mut Letter) {
    if let Terrain::Building(building) = terrain
        && let Some(glyph) = sign_letter(game, pos, building)
    {
        let is_warm = building == Building::Temple && game.town_stage() >= TownStage::GlazedTemple;
        let ink = legible(if is_warm { WARM_SIGN } else { trade_colour(building) });
        *letter = Letter { glyph, ink, weight: Weight::Bold, ..*letter };
    }
}

pub(super) fn draw_life(canvas: &mut Canvas, game: &Game) {
    if !game.depth().is_town() || !canvas.affords(Decoration::Auras) {
        return;
    }
    let (level, stage) = (game.hero().level, game.town_stage());
    for lot in game.lots() {
        let chimney =
            Point::from(Pos::new(lot.area.centre().x, lot.area.top)) - Point::new(0, WHOLE / 2);
        match lot.building {
            Building::MagicShop => {
                wisps(canvas, chimney, (1 + level / LEVELS_PER_WISP).min(MOST_WISPS))
            }
            Building::AlchemyShop if level >= BUBBLE_LEVEL => {
                let bubble = Particles::new(&['○'], 0x90ffb0, 1, 2600, Drift(60, -520));
                bubble.sized(256).draw(canvas, chimney, 3);
            }
            Building::Temple if stage >= TownStage::GlazedTemple => {
                let warmth = between(50, 90, canvas.beat(4000).wave());
                canvas.glow(sign_middle(lot), 11 * WHOLE, WARM_SIGN, warmth);
            }
            Building::Bank if stage >= TownStage::Lamps => {
                let glint =
                    Particles::new(&['✦'], 0xfff0a0, 1, 1700, Wink).spread(2 * WHOLE).sized(352);
                glint.draw(canvas, sign_middle(lot) - Point::new(0, WHOLE / 2), 1);
                canvas.glow(sign_middle(lot), 7 * WHOLE, GOLD, 40);
            }
            _ => {}
        }
        if stage == TownStage::Lamps {
            lamps(canvas, lot);
        }
    }
}

fn sign_middle(lot: &Lot) -> Point {
    Point::from(lot.sign) + Point::new((lot.building.row().sign.len() as i32 - 1) * WHOLE / 2, 0)
}

/// Each wisp is a bright head and a short tail, rising and winding.
fn wisps(canvas: &mut Canvas, chimney: Point, count: u8) {
    const BEADS: i32 = 5;
    for wisp in 0..i32::from(count) {
        let turn = canvas.cycle(3600) + Angle::turns(wisp, count.into()) + Angle::QUARTER;
        let head = turn.progress();
        for bead in 0..BEADS {
            let age = (head - bead * 12).max(0);
            let wind = (Angle::turns(age * 3, 2 * WHOLE) + Angle::turns(wisp, 3)).sin();
            let at = chimney
                + Point::new((wisp * 2 + 1 - i32::from(count)) * 170 + wind / 2, -part(620, age));
            let (glyph, size) = if bead == 0 { ('✦', 256) } else { ('•', 128) };
            let opacity = part(ramp(age, WHOLE, 170).min(ramp(age, 0, 30)), WHOLE - bead * 40);
            canvas.mark(Mark::new(at, glyph, hex(0xe0a8ff)).sized(size).faded(opacity));
        }
    }
}

fn lamps(canvas: &mut Canvas, lot: &Lot) {
    let flicker = (canvas.beat(1300) + Angle::turns(lot.door.x.into(), 7)).wave();
    canvas.glow(lot.door.into(), 4 * WHOLE, LAMP, between(40, 60, flicker));
}
