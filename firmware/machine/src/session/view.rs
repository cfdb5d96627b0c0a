//! Zoom: which part of the play screen fills the display. It never touches the run.

use core::ops::RangeInclusive;

use naqbu_records::{Millis, Zoom};
use naqbu_render::{Area, Scene};
use naqbu_rules::{Pos, Turn};
use naqbu_ui::screen_layout::ScreenLayout;
use strum::VariantArray;

use super::Session;
use crate::hud::zoomed;
use crate::input::Zooming;
use crate::play::Mode;
use crate::player::Player;
use crate::shared::Shared;

const GLIDE: Millis = Millis(160);

type Cell = (i16, i16);

#[derive(Default)]
pub(super) struct View {
    /// The window's top left cell, once it has stopped gliding.
    corner: Cell,
    /// Where it set out from, and when.
    glide: (Cell, Millis),
    /// After a drag or a zoom it stays put until the hero's square or turn is another.
    held_at: Option<(Pos, Turn)>,
    /// A glide counts from here, so that a host which seldom composes never sees a stale view.
    composed_at: Millis,
    /// What was last composed, if that was zoomed.
    shown: Option<Area>,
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
fn reach(layout: ScreenLayout, size: Cell) -> [RangeInclusive<i16>; 2] {
    let (map, part) = (layout.viewport(), zoomed::map_part(layout, size));
    let lowest = (map.bottom() - part.bottom()).clamp(0, layout.grid.rows() - size.1);
    [0..=layout.grid.columns() - size.0, (map.row - part.row).clamp(0, lowest)..=lowest]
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

impl Session {
    /// The window's size, while the screen is one that zooms.
    pub(crate) fn window_size(&self, player: &Player, shared: &Shared) -> Option<Cell> {
        let zoom = player.preferences.zoom;
        let is_zoomed = zoom != Zoom::Whole
            && player.menus.top().is_none()
            && self.countdown(player, shared).is_none()
            && !self.play.is_ending_shown()
            && !matches!(self.play.mode, Mode::Wheel(_));
        is_zoomed.then(|| shared.layout().window(zoom, shared.monitor, shared.framing()))
    }

    /// This frame has no window. Says whether the last had one, and when that was.
    pub(crate) fn drop_window(&mut self, now: Millis) -> (bool, Millis) {
        (self.view.shown.take().is_some(), core::mem::replace(&mut self.view.composed_at, now))
    }

    /// Cuts the finished play screen down to the window, if it is zoomed.
    pub(super) fn crop_to_window(
        &mut self,
        scene: &mut Scene,
        player: &Player,
        shared: &Shared,
    ) -> Option<Area> {
        let (was_zoomed, last_composed) = self.drop_window(shared.now);
        let (size, layout, here) =
            (self.window_size(player, shared)?, shared.layout(), self.here());
        let (play, view) = (&self.play, &mut self.view);
        let ([across, down], part) = (reach(layout, size), zoomed::map_part(layout, size));
        if view.held_at != Some(here) {
            let focus = match play.mode {
                Mode::Look(cursor) | Mode::Aim(_, cursor) => cursor,
                _ => play.world.game.pos(),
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
        let glides = !player.preferences.reduced_motion;
        let corner = if glides { view.corner_at(shared.now) } else { view.corner };
        let window = Area::new(within(&across, corner.0), within(&down, corner.1), size.0, size.1);
        scene.crop(window);
        view.shown = Some(window);
        view.shown
    }

    /// One step in or out. The cell at `anchor`, in the scene last composed, stays under it.
    pub(crate) fn zoom(
        &mut self,
        zooming: Zooming,
        anchor: Option<Cell>,
        player: &mut Player,
        shared: &Shared,
    ) {
        let step = player.preferences.zoom as usize;
        let step = if zooming == Zooming::In { step + 1 } else { step.wrapping_sub(1) };
        let Some(&zoom) = Zoom::VARIANTS.get(step) else { return };
        let old = self.view.shown.unwrap_or(shared.layout().grid.area());
        let (columns, rows) = shared.layout().window(zoom, shared.monitor, shared.framing());
        player.preferences.zoom = zoom;
        if let Some((column, row)) = anchor {
            let corner = (
                old.column + column - column.clamp(0, old.columns) * columns / old.columns,
                old.row + row - row.clamp(0, old.rows) * rows / old.rows,
            );
            self.move_window(corner, player, shared);
        }
        self.view.held_at = anchor.map(|_| self.here());
        self.play.note_change(shared.now);
    }

    /// Moves the view by so many cells: the window as far as it goes, and then the map within it.
    pub(crate) fn pan(&mut self, (east, south): Cell, player: &Player, shared: &Shared) {
        let before = self.view.corner;
        self.move_window((before.0 + east, before.1 + south), player, shared);
        let after = self.view.corner;
        self.play.world.looks.pan(east - (after.0 - before.0), south - (after.1 - before.1));
        self.view.held_at = Some(self.here());
    }

    /// Whether there is a zoom or a drag to undo.
    pub(crate) fn is_view_moved(&self, player: &Player) -> bool {
        player.preferences.zoom != Zoom::Whole || self.view.held_at == Some(self.here())
    }

    /// The map's square at this cell of the scene last composed.
    pub(crate) fn square_at(&self, (column, row): Cell) -> Pos {
        let corner = self.view.shown.unwrap_or_default();
        self.play.world.square_at(corner.column + column, corner.row + row)
    }

    pub(super) fn reset_view(&mut self, player: &mut Player, now: Millis) {
        (player.preferences.zoom, self.view.held_at) = (Zoom::Whole, None);
        self.play.world.looks.recentre();
        self.play.note_change(now);
    }

    fn move_window(&mut self, corner: Cell, player: &Player, shared: &Shared) {
        if let Some(size) = self.window_size(player, shared) {
            let [across, down] = reach(shared.layout(), size);
            self.view.cut_to((within(&across, corner.0), within(&down, corner.1)));
        }
    }

    fn here(&self) -> (Pos, Turn) {
        (self.play.world.game.pos(), self.play.world.game.turn())
    }
}
