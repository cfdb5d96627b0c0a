//! The map, from the game and the time.

use naqbu_records::Millis;
use naqbu_render::{Area, Point as GridPoint, Scene};
use naqbu_rules::{Depth, Event, Game, Pos, Turn};

use crate::budget::Decoration;
use crate::camera::{Camera, Placement, View};
use crate::canvas::{Backdrop, Canvas, Point};
use crate::creatures::{self, Traces};
use crate::flood::{self, FloodLooks};
use crate::maths::WHOLE;
use crate::off_screen::Marker;
use crate::places::dream::Dream;
use crate::places::foreground::Foreground;
use crate::places::lensing::Lensing;
use crate::places::sway::{self, LetterRanges};
use crate::places::swell::Swell;
use crate::places::{self, Era, Lighting, Reveal, eras, grade, strange, warp};
use crate::spells::Spells;
use crate::{Frame, Style, indicators, last_seen, marks, off_screen};

/// Paints one game's map.
///
/// A frame depends on the game, on what was [observed](Self::observe) and on the [`Frame`], and
/// never on which frames were painted before it.
#[derive(Clone, Debug)]
pub struct Looks {
    camera: Camera,
    entered: Option<Millis>,
    /// When the floor's light comes on. A new floor is a full-screen change, so on stairs taken
    /// faster than the flash budget allows, it stays dark until the player lets up.
    lights_on: Millis,
    reveal: Reveal,
    dream: Dream,
    lensing: Lensing,
    traces: Traces,
    spells: Spells,
    flood: FloodLooks,
    backdrop: Backdrop,
    foreground: Foreground,
    baked: Option<BackdropKey>,
    shed: u32,
}

/// What the backdrop was last worked out for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct BackdropKey {
    moment: (Depth, Turn, Pos),
    view: View,
    style: Style,
    has_scenery: bool,
}

impl Looks {
    /// Ready to [enter](Self::enter) a floor.
    pub fn new() -> Self {
        Self {
            camera: Camera::new(),
            entered: None,
            lights_on: Millis(0),
            reveal: Reveal::new(),
            dream: Dream::default(),
            lensing: Lensing::default(),
            traces: Traces::default(),
            spells: Spells::default(),
            flood: FloodLooks::default(),
            backdrop: Backdrop::default(),
            foreground: Foreground::default(),
            baked: None,
            shed: 0,
        }
    }

    /// For a new run, a loaded one or a new floor: centres the view and ends every effect.
    pub fn enter(&mut self, game: &Game, now: Millis) {
        self.camera.enter(game);
        self.begin_floor(game, now);
    }

    fn begin_floor(&mut self, game: &Game, now: Millis) {
        self.baked = None;
        if self.entered.replace(now) != Some(now) {
            self.lights_on = self.spells.flashes.defer(now);
        }
        self.reveal.enter(game);
        self.dream.enter(game.pos());
        self.lensing.enter(game);
        self.traces.clear();
        self.spells.clear();
        self.flood = FloodLooks::default();
        if game.flood().is_some() {
            self.spells.point_out(game.pos(), now + flood::ARRIVED);
        }
    }

    /// After each command: follows the hero and starts the looks of its events.
    pub fn observe(&mut self, game: &Game, now: Millis) {
        if game.events().iter().any(|event| matches!(event, Event::Arrived { .. })) {
            self.camera.arrive(game);
            return self.begin_floor(game, now);
        }
        // Most of the Flood's ticks change nothing that is remembered here.
        if game.flood().is_some() && game.events().is_empty() {
            return;
        }
        self.baked = None;
        self.flood.observe(game, now);
        self.reveal.observe(game, now);
        self.dream.observe(game.pos(), now);
        self.lensing.observe(game, now);
        self.traces.observe(game, now);
        self.spells.observe(game, now);
        if self.camera.after_turn(game, now) {
            self.spells.point_out(game.pos(), now);
        }
    }

    /// Sets the camera up for frames like this one. `whole_viewport` is the whole view's, which it
    /// keeps stepping through whatever is on screen.
    pub fn fit(&mut self, game: &Game, frame: &Frame, whole_viewport: Area) {
        self.camera.fit(game, frame, whole_viewport);
    }

    /// Moves the view by so many of the terminal's cells, until the next command.
    pub fn pan(&mut self, east: i16, south: i16) {
        self.camera.pan(east, south);
    }

    /// In a close view, brings a square to one of the terminal's cells until the next command.
    pub fn pin(&mut self, square: Pos, cell: (i16, i16), now: Millis) {
        self.camera.pin(square, cell, now);
    }

    /// Puts the hero in the middle of the whole view, as far as the floor's edges allow.
    pub fn recentre(&mut self) {
        self.camera.recentre();
    }

    /// Whether the view has been moved by hand since the last command.
    pub const fn is_dragged(&self) -> bool {
        self.camera.is_dragged()
    }

    /// Whether a bright full-screen pulse may start now, out of the budget that the map's own
    /// flashes share: at most two in any second. A floor and its arrival count as one.
    pub fn claim_flash(&mut self, now: Millis) -> bool {
        if self.entered == Some(now) {
            self.lights_on <= now
        } else {
            self.spells.flashes.claim(now)
        }
    }

    /// Until when the Flood's last heavy blow holds the picture.
    pub fn pause_until(&self) -> Millis {
        self.flood.impact.pause_until()
    }

    /// Paints the map into the frame's viewport.
    pub fn paint(&mut self, game: &Game, frame: &Frame, scene: &mut Scene) {
        let placement = self.placement(frame);
        scene.projection = placement.projection.unwrap_or(scene.projection);
        if placement.projection.is_some() {
            let Point { x, y } = self.flood.impact.shake(frame);
            scene.projection.centre += GridPoint::new(x, y);
        }
        let frame = &Frame { now: self.flood.impact.shown_time(frame), ..*frame };
        self.bake(game, frame, placement.view);
        let (look, creatures) = (&places::look_in(game), &self.foreground.creatures);
        let light = self.light(frame.now);
        let canvas = &mut Canvas::new(&mut scene.map, &self.backdrop, frame);
        canvas.affords(Decoration::Scenery);

        let (middle, on_floor) =
            (warp::middle(placement), frame.now - self.entered.unwrap_or_default());
        let swell = Swell::at(canvas, look, on_floor, middle);

        self.reveal.draw(canvas, look, game.pos());
        self.dream.draw(canvas, look);
        places::draw(canvas, game, look, creatures);
        self.lensing.draw(canvas, game, look, placement);
        strange::draw(canvas, game, look, middle);
        if light < WHOLE {
            places::turn_down(canvas, light);
        }
        let tracks = canvas.letters().len();
        creatures::draw_traces(canvas, game, look, &self.traces);
        let items = canvas.letters().len();
        self.foreground.draw(canvas, look);
        let ranges = LetterRanges {
            marks: self.backdrop.letter_count(),
            items,
            creatures: canvas.letters().len(),
        };
        creatures::draw(canvas, game, look, &self.traces, creatures);
        let jolt = self.spells.draw(canvas);
        let fighters = creatures.iter().map(|creature| creature.pos).chain([game.pos()]);
        let sizes = match look.era {
            Era::SixteenColours => marks::LetterSizes::OnlyLifeSize,
            _ => marks::LetterSizes::Any,
        };
        marks::limit(canvas, tracks, sizes, fighters);
        indicators::draw_danger(canvas, game, placement.seen());
        indicators::draw_pointer(canvas, game, frame.pointer);

        if let Some(swell) = swell {
            swell.draw(canvas, look, items);
        }
        canvas.hide_strays(items);
        sway::sway(canvas, look, ranges);
        if jolt != Point::default() {
            canvas.letters().iter_mut().for_each(|letter| letter.offset += jolt.into());
        }
        eras::finish(canvas, look, game.pos());
        self.foreground.clear_ground(canvas, look);
        if look.era == Era::SixteenColours && !frame.style.clean_display {
            grade::snap_papers(canvas);
            grade::snap_letters(canvas.letters());
        }
        self.flood.draw(canvas, game, look, creatures, placement);
        self.shed = canvas.shed();
        last_seen::draw(game, placement, frame.pointer.square(), scene);
        let (viewport, map) = (frame.viewport, &mut scene.map);
        if let Some(flood) = game.flood() {
            let markers = flood::markers(game, flood, creatures, placement);
            off_screen::draw(markers, game, creatures, placement, viewport, map);
        } else {
            let markers = creatures.iter().filter(|it| it.foe).map(Marker::of);
            off_screen::draw(markers, game, creatures, placement, viewport, map);
        }
    }

    /// Puts the whole screen, text and all, under the place's light and the era's treatment.
    pub fn grade(&self, game: &Game, frame: &Frame, scene: &mut Scene) {
        grade::apply(&places::look_in(game), frame.style, self.light(frame.now), scene);
        if game.flood().is_some() {
            scene.treatment.curvature =
                scene.treatment.curvature.min(places::flood::MOST_CURVATURE);
        }
    }

    /// Where the squares are in this frame.
    pub fn placement(&self, frame: &Frame) -> Placement {
        self.camera.placement(frame)
    }

    /// How many decorations the last frame left out.
    pub const fn shed(&self) -> u32 {
        self.shed
    }

    /// How far the floor's light has come on, from 0 to 256.
    fn light(&self, now: Millis) -> i32 {
        const FADE: u64 = 250;
        if self.entered.is_none_or(|entered| self.lights_on <= entered) {
            return WHOLE;
        }
        ((now - self.lights_on).0.min(FADE) * WHOLE as u64 / FADE) as i32
    }

    fn bake(&mut self, game: &Game, frame: &Frame, view: View) {
        let has_scenery = frame.budget.affords(Decoration::Scenery);
        let moment = (game.depth(), game.turn(), game.pos());
        let wanted = BackdropKey { moment, view, style: frame.style, has_scenery };
        if self.baked.replace(wanted) != Some(wanted) {
            let lighting = Lighting::new(game, frame.style, has_scenery);
            lighting.bake(view, &mut self.backdrop, &mut self.foreground);
        }
    }
}

impl Default for Looks {
    fn default() -> Self {
        Self::new()
    }
}
