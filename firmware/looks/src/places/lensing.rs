//! The last era: a darkened hall, a huge letter behind the glass, a ring of light, and walls that
//! bend round it.
//!
//! Until Enki is seen, all of it is centred on the screen, so it says nothing of where he is. Then
//! the ring moves to the middle of all his shapes, so it does not say which is the true one.

use naqbu_records::Millis;
use naqbu_render::colour::hex;
use naqbu_render::{Layer, Letter, Magnification, Rgb888, Scale};
use naqbu_rules::{FLOOD_FLOOR, Fate, Game, MonsterKind, Rect, Trait};

use super::style::{Era, PlaceLook};
use crate::budget::Decoration;
use crate::camera::Placement;
use crate::canvas::{Canvas, Mark, Point, SquareInfo, SquareKind};
use crate::colours::{below_white, dim, lit, mix};
use crate::maths::{WHOLE, between, byte, part, ramp, smooth};

const DEEP_WATER: Rgb888 = hex(0x50ffd8);
/// Bluer than Enki and the walls, which must stand out from it.
const BEHIND_GLASS: Rgb888 = hex(0x68b0ff);
const RING_LIGHT: Rgb888 = hex(0xc8fff0);
/// Milliseconds for the hall to change when he comes or goes. Any faster could be a flash.
const CHANGE: u64 = 900;
/// The ring's widths, and how far from its centre walls bend.
const EMPTY_RING: i32 = 15 * WHOLE;
const LEAST_RING: i32 = 9 * WHOLE;
const WIDEST_RING: i32 = 24 * WHOLE;
const REACH: i32 = 26 * WHOLE;
/// Leans come in few sizes, so that few shapes need to be resampled.
const LEAN_STEP: i32 = 64;

/// Where Enki's shapes were last seen.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lensing {
    centre: Point,
    ring: i32,
    is_in_view: bool,
    /// When he last came or went, and his [presence](Self::presence) then.
    changed: (Millis, i32),
}

impl Lensing {
    pub(crate) fn enter(&mut self, game: &Game) {
        *self = Self::default();
        self.observe(game, Millis(0));
        self.changed = (Millis(0), self.settled());
    }

    pub(crate) fn observe(&mut self, game: &Game, now: Millis) {
        let creatures = game.creatures();
        let shapes = creatures.iter().filter(|creature| creature.kind.row().has(Trait::LastFoe));
        let shapes = shapes.map(|shape| Point::from(shape.pos));
        let count = shapes.clone().count() as i32;
        if self.is_in_view != (count > 0) {
            (self.changed, self.is_in_view) = ((now, self.presence(now)), count > 0);
        }
        if count > 0 {
            let sum = shapes.clone().fold(Point::default(), |sum, shape| sum + shape);
            self.centre = Point::new(sum.x / count, sum.y / count);
            let spread = shapes.map(|shape| (shape - self.centre).span()).max().unwrap_or(0);
            self.ring = (LEAST_RING + 2 * spread).min(WIDEST_RING);
        }
    }

    const fn settled(&self) -> i32 {
        if self.is_in_view { WHOLE } else { 0 }
    }

    /// From 0 while he is unseen to 256 once he has been in view for a moment.
    fn presence(&self, now: Millis) -> i32 {
        let (since, from) = self.changed;
        between(from, self.settled(), ((now - since).0.min(CHANGE) * WHOLE as u64 / CHANGE) as i32)
    }

    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        game: &Game,
        look: &PlaceLook,
        placement: Placement,
    ) {
        if look.era != Era::Lensing || canvas.style.clean_display {
            return;
        }
        let (presence, middle) = (self.presence(canvas.now), super::warp::middle(placement));
        let moved = if canvas.style.reduced_motion { self.settled() } else { smooth(presence) };
        let (centre, ring) =
            (middle.towards(self.centre, moved), between(EMPTY_RING, self.ring, moved));
        darken(canvas, presence);
        // The Flood is fought square by square, so only its outer walls bend.
        let rigid = game.flood().map(|_| FLOOD_FLOOR.grown(-1));
        bend(canvas, centre, ring, presence, rigid);
        if !canvas.affords(Decoration::Bloom) {
            return;
        }
        // Once he has fallen, the hero holds the me.
        let has_fallen = game.depth().is_deep() || game.fate() == Fate::Won;
        let (glyph, least) =
            if has_fallen { ('@', 40) } else { (MonsterKind::Enki.row().glyph, 64) };
        // In the Flood, blue is the water.
        let ink = game.flood().map_or(BEHIND_GLASS, |_| dim(look.accent, 130));
        let huge = Mark::new(middle, glyph, ink).bold().letter(canvas.view);
        let (scale, opacity) = (filling(placement), byte(between(least, 84, presence) & !3));
        canvas.put(Letter { scale, opacity, layer: Layer::Behind, ..huge });
        let brightness = between(170, WHOLE, presence) & !0xf;
        canvas.ring(centre, ring, RING_LIGHT, brightness);
        canvas.ring(centre, ring + WHOLE / 2, look.accent, brightness * 2 / 3);
        break_ring(canvas, centre, ring);
        // When he is in view, the foreground does this for itself.
        if !self.is_in_view {
            canvas.darken_behind_foreground();
        }
    }
}

/// The ring is brighter than a door or an item, so it is blacked out where it passes behind one.
fn break_ring(canvas: &mut Canvas, centre: Point, ring: i32) {
    const GAP: Scale = Scale { x: 3 * WHOLE as u16, y: 5 * WHOLE as u16 / 2 };
    for (square, way) in canvas.disc(centre, ring / 2 + 2 * WHOLE) {
        if canvas.tile(square).has_foreground && way.span() > ring / 2 - 2 * WHOLE {
            canvas.shadow(square.into(), GAP, WHOLE);
        }
    }
}

/// The size at which a capital fills the viewport. It comes to the same pixels at any magnification,
/// so it is not resampled as the camera draws back.
fn filling(placement: Placement) -> Scale {
    let (viewport, magnification) = match placement.projection {
        Some(projection) => (projection.viewport, projection.magnification),
        None => (placement.painted(), Magnification::NONE),
    };
    let side = |cells: i16| magnification.reduce(i32::from(cells) * WHOLE) as u16;
    Scale { x: side(viewport.columns * 9 / 8), y: side(viewport.rows * 5 / 4) }
}

/// Walls lose the most, since their paper cannot bend with their letters.
fn darken(canvas: &mut Canvas, presence: i32) {
    let light = between(WHOLE, 130, presence);
    canvas.repaper_all(|_, tile, paper| {
        let kept = match tile.ground {
            SquareKind::Dark => 44,
            SquareKind::Wall if tile.in_sight => 56,
            _ if tile.in_sight => 130,
            _ => WHOLE,
        };
        dim(paper, part(kept, light))
    });
}

/// Straight walls bow out near the centre and curl in toward it further off, and their tops lean to it.
fn bend(canvas: &mut Canvas, centre: Point, ring: i32, presence: i32, rigid: Option<Rect>) {
    let force = between(200, WHOLE, presence);
    for (square, &SquareInfo { ground, in_sight: is_lit, .. }) in canvas.backdrop().tiles() {
        let way = Point::from(square) - centre;
        let distance = way.span();
        if distance > REACH {
            continue;
        }
        if (distance - ring / 2).abs() < 2 * WHOLE {
            let halo = ramp((distance - ring / 2).abs(), 2 * WHOLE, 0);
            canvas.repaper(square, |paper| lit(paper, DEEP_WATER, halo / 8));
        }
        if ground == SquareKind::Dark || rigid.is_some_and(|rigid| rigid.contains(square)) {
            continue;
        }
        let grip = part(ramp(distance, REACH, REACH / 2), force);
        let bow = between(170, -150, smooth(ramp(way.x.abs(), 0, 10 * WHOLE)));
        let south = part(part(bow, grip), way.y.clamp(-WHOLE, WHOLE));
        // A passage's two walls must not meet.
        let south = if bow < 0 { part(south, ramp(way.y.abs(), 0, 3 * WHOLE)) } else { south };
        let east = -part(way.x / 16, part(grip, ramp(way.y.abs(), 0, 3 * WHOLE) * 2));
        let shift = Point::new(east.clamp(-200, 200), south);
        if ground != SquareKind::Wall {
            canvas.bend_clear(square, shift.scaled(WHOLE / 2), 0);
            continue;
        }
        let lean = part((-way.x / 5).clamp(-300, 300), grip) / LEAN_STEP * LEAN_STEP;
        if let Some(letter) = canvas.terrain_letter(square).filter(|_| is_lit) {
            letter.ink = below_white(mix(letter.ink, DEEP_WATER, part(grip, presence)));
            letter.shear = 0;
        }
        canvas.bend_clear(square, shift, if is_lit { lean } else { 0 });
    }
}
