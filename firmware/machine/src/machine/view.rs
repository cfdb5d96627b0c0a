//! Zoom: which part of the play screen fills the display. It never touches the run.

use core::ops::RangeInclusive;

use naqbu_records::{Millis, Zoom};
use naqbu_render::{Area, Scene};
use strum::VariantArray;

use super::{Machine, Screen};
use crate::hud::zoomed;
use crate::play::Mode;
use crate::setup::Zooming;
use crate::ui::plan::Plan;

const GLIDE: Millis = Millis(160);

type Cell = (i16, i16);

#[derive(Default)]
pub(super) struct View {
    /// The window's top left cell, once it has stopped gliding.
    corner: Cell,
    /// Where it set out from, and when.
    glide: (Cell, Millis),
    /// After a drag or a zoom it stays put until the hero's square or turn is another.
    held_at: Option<(naqbu_rules::Pos, naqbu_rules::Turn)>,
    /// A glide counts from here, so that a host which seldom composes never sees a stale view.
    composed_at: Millis,
    /// What was last composed, if that was zoomed.
    pub shown: Option<Area>,
}

impl View {
    fn corner_at(&self, now: Millis) -> Cell {
        let (from, since) = self.glide;
        let age = (now - since).min(GLIDE).0 as i16;
        let between = |from: i16, to: i16| from + (to - from) * age / GLIDE.0 as i16;
        (between(from.0, self.corner.0), between(from.1, self.corner.1))
    }

    fn cut_to(&mut self, corner: Cell) {
        (self.corner, self.glide.0) = (corner, corner);
    }
}

/// Where a window of this size may start, across and down. Its own rows stand for all that is above
/// and below the map.
fn reach(plan: Plan, size: Cell) -> [RangeInclusive<i16>; 2] {
    let (map, part) = (plan.viewport(), zoomed::map_part(plan, size));
    let lowest = (map.bottom() - part.bottom()).clamp(0, plan.grid.rows() - size.1);
    [0..=plan.grid.columns() - size.0, (map.row - part.row).clamp(0, lowest)..=lowest]
}

fn within(reach: &RangeInclusive<i16>, start: i16) -> i16 {
    start.clamp(*reach.start(), *reach.end())
}

/// Keeps `at` a quarter of `length` from the edges, and shows the start of the grid, where the panel
/// is, if that does so.
fn follow(start: i16, length: i16, reach: &RangeInclusive<i16>, at: i16) -> i16 {
    let margin = length / 4;
    let suits = |start: &i16| {
        (start == reach.start() || at >= start + margin)
            && (start == reach.end() || at < start + length - margin)
    };
    let centred = within(reach, at - length / 2);
    [within(reach, start), *reach.start()].into_iter().find(suits).unwrap_or(centred)
}

impl Machine {
    /// The window's size, while the screen is one that zooms.
    pub(super) fn window_size(&self) -> Option<Cell> {
        let play = self.screen.play().filter(|play| !play.is_ending_shown())?;
        let on_map = self.is_on_the_map()
            && self.countdown().is_none()
            && !matches!(play.mode, Mode::Wheel(_));
        let zoom = self.preferences.zoom;
        (on_map && zoom != Zoom::Whole)
            .then(|| self.plan().window(zoom, self.monitor, self.framing()))
    }

    /// Cuts the finished play screen down to the window, if it is zoomed.
    pub(super) fn crop_to_window(&mut self, scene: &mut Scene) -> Option<Area> {
        let was_zoomed = self.view.shown.take().is_some();
        let last_composed = core::mem::replace(&mut self.view.composed_at, self.now);
        let (size, plan, play) = (self.window_size()?, self.plan(), self.screen.play()?);
        let (game, view) = (&play.world.game, &mut self.view);
        let ([across, down], part) = (reach(plan, size), zoomed::map_part(plan, size));
        if view.held_at != Some((game.pos(), game.turn())) {
            let focus = match play.mode {
                Mode::Look(cursor) | Mode::Aim(_, cursor) => cursor,
                _ => game.pos(),
            };
            let (column, row) = play.world.cell_of(focus);
            let corner = (
                follow(view.corner.0, part.columns, &across, column),
                follow(view.corner.1, part.rows, &down, row - part.row),
            );
            if !was_zoomed {
                view.cut_to(corner);
            } else if corner != view.corner {
                (view.glide, view.corner) =
                    ((view.corner_at(last_composed), last_composed), corner);
            }
            view.held_at = None;
        }
        let corner =
            if self.preferences.reduced_motion { view.corner } else { view.corner_at(self.now) };
        let window = Area::new(within(&across, corner.0), within(&down, corner.1), size.0, size.1);
        scene.crop(window);
        view.shown = Some(window);
        view.shown
    }

    /// One rung of the ladder. The cell at `anchor`, in the scene last composed, stays under it.
    pub(super) fn zoom(&mut self, zooming: Zooming, anchor: Option<Cell>) {
        let rung = self.preferences.zoom as usize;
        let rung = if zooming == Zooming::In { rung + 1 } else { rung.wrapping_sub(1) };
        let Some(&zoom) = Zoom::VARIANTS.get(rung) else { return };
        let plan = self.plan();
        let old = self.view.shown.unwrap_or(plan.grid.area());
        let (columns, rows) = plan.window(zoom, self.monitor, self.framing());
        self.preferences.zoom = zoom;
        match anchor {
            Some((column, row)) => self.hold_view((
                old.column + column - column.clamp(0, old.columns) * columns / old.columns,
                old.row + row - row.clamp(0, old.rows) * rows / old.rows,
            )),
            None => self.view.held_at = None,
        }
        if let Screen::Play(play) = &mut self.screen {
            play.note_change(self.now);
        }
    }

    /// Moves the view by so many cells: the window as far as it goes, and then the map within it.
    pub(super) fn pan(&mut self, east: i16, south: i16) {
        let before = self.view.corner;
        let mut left = (east, south);
        if self.window_size().is_some() {
            self.hold_view((before.0 + east, before.1 + south));
            left =
                (east - (self.view.corner.0 - before.0), south - (self.view.corner.1 - before.1));
        }
        if let Screen::Play(play) = &mut self.screen {
            play.world.looks.pan(left.0, left.1);
            self.view.held_at = Some((play.world.game.pos(), play.world.game.turn()));
        }
    }

    /// Whether there is a zoom or a drag to undo.
    pub(super) fn is_view_moved(&self) -> bool {
        let here = self.game().map(|game| (game.pos(), game.turn()));
        self.preferences.zoom != Zoom::Whole || (here.is_some() && self.view.held_at == here)
    }

    pub(super) fn reset_view(&mut self) {
        (self.preferences.zoom, self.view.held_at) = (Zoom::Whole, None);
        if let Screen::Play(play) = &mut self.screen {
            play.world.looks.recentre();
            play.note_change(self.now);
        }
    }

    fn hold_view(&mut self, corner: Cell) {
        if let Some([across, down]) = self.window_size().map(|size| reach(self.plan(), size)) {
            self.view.cut_to((within(&across, corner.0), within(&down, corner.1)));
        }
        self.view.held_at = self.game().map(|game| (game.pos(), game.turn()));
    }
}
