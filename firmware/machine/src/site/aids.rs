//! The site map's parts one by one, for the close view to place.

use heapless::Vec;
use naqbu_render::{Area, Scene};
use naqbu_rules::{Game, Pos};
use naqbu_ui::pen::Pen;
use naqbu_ui::target::{PadKey, Target};

use super::compass::{self, Bearing};
use super::inset::Inset;
use super::minimap::{self, Extent};

/// A tap on any of them opens the Map page.
const TARGET: Target = Target::Key(PadKey::Map);

pub(crate) struct Aids<'a> {
    game: &'a Game,
    bearings: Vec<Bearing, { compass::MOST }>,
}

impl<'a> Aids<'a> {
    /// `goal` is where the hero was last sent.
    pub(crate) fn new(game: &'a Game, goal: Option<Pos>) -> Self {
        Self { game, bearings: compass::bearings(game, goal) }
    }

    pub(crate) fn draw_minimap(&self, scene: &mut Scene, area: Area) {
        minimap::draw(self.game, &self.bearings, &mut scene.chart, area, Extent::Explored);
        scene.regions.add(area, TARGET.into());
    }

    /// How many rows the compass could fill.
    pub(crate) fn compass_rows(&self) -> i16 {
        self.bearings.len().max(1) as i16
    }

    pub(crate) fn draw_compass(&self, pen: &mut Pen) {
        pen.target(TARGET);
        compass::draw(&self.bearings, pen);
    }

    /// The floor beyond nearby stairs, if the hero remembers it.
    pub(crate) fn draw_inset(&self, pen: &mut Pen) {
        if let Some(inset) = Inset::nearest(self.game) {
            pen.target(TARGET);
            inset.draw(pen);
        }
    }
}
