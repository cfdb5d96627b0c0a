//! What the looks that cover the whole view share, to keep the foreground readable.

use naqbu_render::{Layer, Letter};
use naqbu_rules::{Pos, Rect};

use super::foreground::dark_spot;
use crate::camera::Placement;
use crate::canvas::{Canvas, Point};
use crate::maths::WHOLE;

const LEAST_LEAN: i32 = 64;

/// The place on the floor that is in the middle of the viewport. What is drawn there stays put on
/// the screen while the map scrolls.
pub(crate) fn middle(placement: Placement) -> Point {
    let Some(projection) = placement.projection else {
        return placement.view.squares().centre().into();
    };
    let within = Point::new(projection.centre.x - WHOLE / 2, projection.centre.y - WHOLE / 2);
    Point::from(placement.square_at((0, 0))) + within
}

impl Canvas<'_> {
    /// Whether a life-size letter here would lie over the hero, a creature, an item or a fixture.
    pub(super) fn would_cover(&self, at: Point) -> bool {
        const REACH: Point = Point::new(112, 80);
        let (first, last) = ((at - REACH).square(), (at + REACH).square());
        self.backdrop().has_foreground_in(Rect {
            left: first.x,
            top: first.y,
            right: last.x,
            bottom: last.y,
        })
    }

    /// As [`Self::bend`], but a letter that would reach over the foreground stays, and hardly leans.
    pub(super) fn bend_clear(&mut self, square: Pos, shift: Point, shear: i32) {
        let (at, overhang) = (Point::from(square) + shift, Point::new(shear / 2, 0));
        if self.would_cover(at + overhang) || (shear != 0 && self.would_cover(at - overhang)) {
            self.bend(square, Point::default(), shear.signum() * LEAST_LEAN);
        } else {
            self.bend(square, shift, shear);
        }
    }

    /// Hides any of the first `count` letters that several bends together have brought onto the
    /// foreground.
    pub(crate) fn hide_strays(&mut self, count: usize) {
        let (left, top) = self.view.cell(Pos::new(0, 0));
        for index in 0..count {
            let Letter { column, row, offset, layer, .. } = self.letters()[index];
            let shift = Point::new(offset.x.into(), offset.y.into());
            if shift.x.abs().max(shift.y.abs()) > WHOLE / 4
                && layer != Layer::Behind
                && self.would_cover(Point::from(Pos::new(column - left, row - top)) + shift)
            {
                self.letters()[index].opacity = 0;
            }
        }
    }

    /// Sets all of the foreground off from the large lights drawn so far.
    pub(super) fn darken_behind_foreground(&mut self) {
        for square in self.backdrop().foreground() {
            dark_spot(self, square.into());
        }
    }
}
