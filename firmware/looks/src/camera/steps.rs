//! The whole view's movement: it holds still, and then jumps by half a screen.

use naqbu_render::Area;
use naqbu_rules::{Pos, Rect};

use super::View;

/// A point on a floor that the viewport is centred on, as far as the floor's edges allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Steps {
    centre: Pos,
    bounds: Rect,
}

impl Steps {
    pub(super) const fn new(centre: Pos, bounds: Rect) -> Self {
        Self { centre, bounds }
    }

    /// Moved by half screens until `target` is clear of the viewport's edges.
    pub(super) fn following(self, target: Pos, viewport: Area) -> Self {
        let [across, down] = self.axes(viewport);
        let Pos { x, y } = self.centre;
        self.centred_on(Pos::new(across.follow(x, target.x), down.follow(y, target.y)))
    }

    pub(super) const fn centred_on(self, centre: Pos) -> Self {
        Self { centre, ..self }
    }

    pub(super) fn panned(self, east: i16, south: i16, viewport: Area) -> Self {
        let [across, down] = self.axes(viewport);
        let moved = |axis: Axis, centre, by: i16| {
            (axis.start(centre) + axis.shown / 2)
                .saturating_add(by.clamp(-axis.length, axis.length))
        };
        let (x, y) = (moved(across, self.centre.x, east), moved(down, self.centre.y, south));
        self.centred_on(Pos::new(x, y))
    }

    pub(super) fn view(self, viewport: Area) -> View {
        let [across, down] = self.axes(viewport);
        View::new(Pos::new(across.start(self.centre.x), down.start(self.centre.y)), viewport)
    }

    fn axes(self, viewport: Area) -> [Axis; 2] {
        [
            Axis { first: self.bounds.left, length: self.bounds.width(), shown: viewport.columns },
            Axis { first: self.bounds.top, length: self.bounds.height(), shown: viewport.rows },
        ]
    }
}

struct Axis {
    first: i16,
    length: i16,
    shown: i16,
}

impl Axis {
    /// The first square shown. A floor that fits is centred.
    fn start(&self, centre: i16) -> i16 {
        let spare = self.length - self.shown;
        if spare <= 0 {
            return self.first + spare / 2;
        }
        // It looks a little past the floor's edge, so that no fight is jammed against the screen's.
        let beyond = self.shown / 8;
        (centre - self.shown / 2).clamp(self.first - beyond, self.first + spare + beyond)
    }

    fn follow(&self, centre: i16, target: i16) -> i16 {
        let (half, margin) = ((self.shown / 2).max(1), self.shown / 5);
        let start = self.start(centre);
        let target = target.clamp(self.first, self.first + self.length - 1);
        let past_start = (start + margin - target).max(0);
        let past_end = (target - (start + self.shown - 1 - margin)).max(0);
        let jumps = |overshoot: i16| (overshoot + half - 1) / half;
        start + self.shown / 2 + half * (jumps(past_end) - jumps(past_start))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Frame;

    #[test]
    fn every_square_can_be_brought_into_any_viewport_and_stays_there() {
        for viewport in [Frame::VIEWPORT, Area::new(0, 4, 30, 40), Area::new(3, 3, 9, 5)] {
            for from in [Pos::new(0, 0), Pos::new(44, 17), Pos::new(87, 33)] {
                for target in Rect::MAP.squares() {
                    let camera = Steps::new(from, Rect::MAP).following(target, viewport);
                    let view = camera.view(viewport);
                    assert!(view.index(target).is_some(), "{target:?}");
                    assert_eq!(camera.following(target, viewport).view(viewport), view);
                }
            }
        }
    }

    #[test]
    fn the_view_holds_still_then_jumps_half_a_screen() {
        let mut camera = Steps::new(Pos::new(0, 0), Rect::MAP);
        let mut corners = [0; 60];
        for (x, corner) in (0..).zip(&mut corners) {
            camera = camera.following(Pos::new(x, 0), Frame::VIEWPORT);
            *corner = camera.view(Frame::VIEWPORT).squares().left;
        }
        assert!(corners[..40].iter().all(|&corner| corner == -7), "{corners:?}");
        assert!(corners[40..].iter().all(|&corner| corner == 22), "{corners:?}");
    }
}
