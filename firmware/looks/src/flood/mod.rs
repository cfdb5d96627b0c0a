//! What the Flood adds to the map.
//!
//! It is drawn after the era has had its say, so no era can tint, bend or hide it. From the back
//! come the water, the stairs, blows that have fallen, points, and the marked squares.

mod blows;
mod foes;
mod hero;
mod impact;
mod marked;
mod points;
mod shapes;
mod stairs;
mod water;

use naqbu_records::Millis;
use naqbu_render::Form;
use naqbu_rules::{Creature, FloodView, Game, WaterPhase, Wetness};

use self::blows::Blows;
pub(crate) use self::impact::Impact;
use self::points::FlyingPoints;
use self::shapes::Brush;
use crate::canvas::Canvas;
use crate::off_screen::Marker;
use crate::places::PlaceLook;
use crate::{Placement, creature_colour};

/// This long after an arrival begins, the floor is in place and the hero is pointed out.
pub(crate) const ARRIVED: Millis = Millis(500);

/// What is remembered of the last few commands.
#[derive(Clone, Debug, Default)]
pub(crate) struct FloodLooks {
    blows: Blows,
    points: FlyingPoints,
    pub(crate) impact: Impact,
}

impl FloodLooks {
    pub(crate) fn observe(&mut self, game: &Game, now: Millis) {
        self.blows.observe(game, now);
        self.points.observe(game, now);
        self.impact.observe(game, now);
    }

    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        game: &Game,
        look: &PlaceLook,
        creatures: &[Creature],
        placement: Placement,
    ) {
        let Some(flood) = game.flood() else { return };
        let brush = &mut Brush::new(canvas, look);
        if brush.has_sixteen_colours() {
            // A ring cannot fade there, and would litter the fight with solid squares.
            let rings = brush.canvas.letters().iter_mut().filter(|it| it.form == Form::Ring);
            rings.for_each(|ring| ring.opacity = 0);
        }
        water::draw(brush, flood, game.pos());
        stairs::draw(brush, flood);
        self.blows.draw(brush);
        self.impact.draw(brush);
        self.points.draw(brush, placement.seen(), creatures);
        hero::draw(brush, flood, game.pos());
        marked::draw(brush, game, flood);
        foes::draw(brush, flood, creatures);
    }
}

/// What is pointed out if it is off the screen: foes that are awake, the guardian, open stairs,
/// and the nearest water.
pub(crate) fn markers<'a>(
    game: &'a Game,
    flood: FloodView<'a>,
    creatures: &'a [Creature],
    placement: Placement,
) -> impl Iterator<Item = Marker> + 'a {
    let guardian = flood.guardian().map(|guardian| guardian.id);
    let foes = creatures.iter().filter(move |it| !it.asleep || Some(it.id) == guardian);
    let foes = foes.map(move |foe| {
        let has_marked = flood.marks().iter().any(|mark| mark.by.id == foe.id);
        let ink = if has_marked { marked::WARNING } else { creature_colour(foe.kind) };
        Marker { ink, ..Marker::of(foe) }
    });
    let stairs = flood.stairs().filter(|_| flood.stairs_open());
    let stairs = stairs.map(|pos| Marker { pos, glyph: '>', ink: shapes::GO, arrow: shapes::GO });
    let water = flood.water();
    let is_out_of_sight = water.phase == WaterPhase::Rising && !placement.shows(water.source);
    let front = is_out_of_sight.then(|| {
        let wet = flood.ground().iter().filter(|&pos| flood.water_at(pos) > Wetness::Next);
        wet.min_by_key(|pos| pos.distance_squared(game.pos()))
    });
    let front =
        front
            .flatten()
            .map(|pos| Marker { pos, glyph: '≈', ink: water::FOAM, arrow: water::FOAM });
    stairs.into_iter().chain(front).chain(foes)
}
