//! Which squares of a floor are on the screen, and where.
//!
//! The camera keeps its place in both views, so that either can be drawn at any time.

mod fixed_floor;
mod follow;
mod framing;
mod glide;
mod steps;
mod view;

use naqbu_records::{Millis, Zoom};
use naqbu_render::Area;
use naqbu_rules::{Game, Pos, Rect, Turn};

use self::fixed_floor::FloorCamera;
use self::follow::Follow;
use self::steps::Steps;
pub use self::view::Placement;
pub(crate) use self::view::View;
use crate::Frame;

#[derive(Clone, Debug)]
pub(crate) struct Camera {
    /// The one on screen.
    zoom: Zoom,
    whole: Steps,
    /// The whole view's, whose halves it steps by.
    viewport: Area,
    close: Follow,
    /// In the Flood, this stands in for the close view.
    floor: Option<FloorCamera>,
    hero: Pos,
    turn: Turn,
    cursor: Option<Pos>,
    /// It has been moved by hand since the last turn.
    is_dragged: bool,
}

impl Camera {
    pub(crate) fn new() -> Self {
        let hero = Rect::MAP.centre();
        Self {
            zoom: Zoom::Close,
            whole: Steps::new(hero, Rect::MAP),
            viewport: Frame::VIEWPORT,
            close: Follow::new(Zoom::Close, Frame::CLOSE_VIEWPORT, hero),
            floor: None,
            hero,
            turn: Turn(0),
            cursor: None,
            is_dragged: false,
        }
    }

    /// Cuts to the hero on a new floor.
    pub(crate) fn enter(&mut self, game: &Game) {
        let (zoom, viewport) = self.close.fitted();
        self.whole = Steps::new(game.pos(), game.bounds());
        self.close = Follow::framing(zoom, viewport, game);
        self.floor = game.flood().map(|_| FloorCamera::on(game.pos()));
        (self.hero, self.cursor, self.is_dragged) = (game.pos(), None, false);
    }

    /// The same after a stair or a recall, except that a close view of the hero stays as it is.
    pub(crate) fn arrive(&mut self, game: &Game) {
        let (mut close, follows_hero) =
            (self.close.clone(), !self.is_dragged && self.cursor.is_none());
        self.enter(game);
        if follows_hero {
            close.carry_over(game.pos());
            self.close = close;
        }
    }

    /// Follows the hero, and says whether what is on screen has jumped.
    pub(crate) fn after_turn(&mut self, game: &Game, now: Millis) -> bool {
        let before = self.whole.view(self.viewport);
        self.whole = self.whole.following(game.pos(), self.viewport);
        // Shopping takes no turn, and is no reason to move.
        let is_new_turn = core::mem::replace(&mut self.turn, game.turn()) != game.turn();
        if let Some(floor) = &mut self.floor {
            floor.follow(game.pos(), now);
        } else if is_new_turn || self.is_dragged || self.hero != game.pos() {
            self.close.after_turn(game, now);
        }
        (self.hero, self.is_dragged) = (game.pos(), false);
        self.zoom == Zoom::Whole && self.whole.view(self.viewport) != before
    }

    /// Takes up the zoom, viewport and cursor of the frames to come.
    pub(crate) fn fit(&mut self, game: &Game, frame: &Frame, whole_viewport: Area) {
        if core::mem::replace(&mut self.viewport, whole_viewport) != whole_viewport {
            self.recentre();
        }
        let was_whole = core::mem::replace(&mut self.zoom, frame.zoom) == Zoom::Whole;
        if frame.zoom == Zoom::Whole {
            return;
        }
        let (zoom, viewport) = self.close.fitted();
        if was_whole || viewport != frame.viewport {
            (self.close, self.cursor) = (Follow::framing(frame.zoom, frame.viewport, game), None);
        } else if zoom != frame.zoom {
            self.close.zoom_to(frame.zoom, game, frame.now);
        }
        let cursor = frame.pointer.square();
        if core::mem::replace(&mut self.cursor, cursor) != cursor {
            self.close.look_at(game, cursor, frame.now);
        }
    }

    /// In a close view, brings a square to one of the terminal's cells until the next turn.
    pub(crate) fn pin(&mut self, square: Pos, cell: (i16, i16), now: Millis) {
        self.close.pin(square, cell, now);
        self.is_dragged |= self.zoom != Zoom::Whole;
    }

    /// Moves the view by so many of the terminal's cells, until the next turn.
    pub(crate) fn pan(&mut self, east: i16, south: i16) {
        match self.zoom {
            Zoom::Whole => self.whole = self.whole.panned(east, south, self.viewport),
            _ => self.close.pan(east, south),
        }
        self.is_dragged = true;
    }

    /// Puts the hero in the middle of the whole view, as far as the floor's edges allow.
    pub(crate) fn recentre(&mut self) {
        (self.whole, self.is_dragged) = (self.whole.centred_on(self.hero), false);
    }

    pub(crate) const fn is_dragged(&self) -> bool {
        self.is_dragged
    }

    pub(crate) fn placement(&self, frame: &Frame) -> Placement {
        if frame.zoom != Zoom::Whole {
            let now = (!frame.style.reduced_motion).then_some(frame.now);
            return match self.floor {
                Some(floor) => floor.placement(frame.viewport, now),
                None => self.close.placement(now),
            };
        }
        let viewport = frame.viewport;
        let is_fitted = viewport == self.viewport;
        let steps = if is_fitted { self.whole } else { self.whole.following(self.hero, viewport) };
        let steps = frame.pointer.square().map_or(steps, |it| steps.following(it, viewport));
        Placement { view: steps.view(viewport), projection: None }
    }
}
