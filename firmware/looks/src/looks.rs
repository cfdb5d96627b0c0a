//! The map, from the game and the time.

use naqbu_records::Millis;
use naqbu_render::{Area, Scene};
use naqbu_rules::{Depth, Event, Game, Pos, Rect, Turn};

use crate::budget::Decoration;
use crate::camera::{Camera, View};
use crate::canvas::{Backdrop, Canvas, Point};
use crate::creatures::{self, Traces};
use crate::maths::WHOLE;
use crate::places::foreground::Foreground;
use crate::places::sway::{self, LetterRanges, Swell};
use crate::places::{self, Era, Lighting, Reveal, grade};
use crate::spells::Spells;
use crate::{Frame, Style, indicators};

/// Paints one game's map.
///
/// A frame depends on the game, on what was [observed](Self::observe) and on the [`Frame`], and
/// never on which frames were painted before it.
#[derive(Clone, Debug)]
pub struct Looks {
    camera: Camera,
    /// The one that the camera follows the hero in.
    viewport: Area,
    /// Where the last frame's cursor was, for [`Self::cell_of`].
    pointed: Option<Pos>,
    hero: Pos,
    entered: Option<Millis>,
    /// When the floor's light comes on. A new floor is a full-screen change, so on stairs taken
    /// faster than the flash budget allows, it stays dark until the player lets up.
    lights_on: Millis,
    reveal: Reveal,
    traces: Traces,
    spells: Spells,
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
            camera: Camera::new(Rect::MAP.centre(), Rect::MAP),
            viewport: Frame::VIEWPORT,
            pointed: None,
            hero: Rect::MAP.centre(),
            entered: None,
            lights_on: Millis(0),
            reveal: Reveal::new(),
            traces: Traces::default(),
            spells: Spells::default(),
            backdrop: Backdrop::default(),
            foreground: Foreground::default(),
            baked: None,
            shed: 0,
        }
    }

    /// For a new run, a loaded one or a new floor: centres the view and ends every effect.
    pub fn enter(&mut self, game: &Game, now: Millis) {
        self.camera = Camera::new(game.pos(), game.bounds());
        (self.pointed, self.hero, self.baked) = (None, game.pos(), None);
        if self.entered.replace(now) != Some(now) {
            self.lights_on = self.spells.flashes.defer(now);
        }
        self.reveal.enter(game);
        self.traces.clear();
        self.spells.clear();
    }

    /// After each command: follows the hero and starts the looks of its events.
    pub fn observe(&mut self, game: &Game, now: Millis) {
        if game.events().iter().any(|event| matches!(event, Event::Arrived { .. })) {
            return self.enter(game, now);
        }
        let before = self.camera.view(self.viewport);
        self.camera = self.camera.following(game.pos(), self.viewport);
        (self.hero, self.baked) = (game.pos(), None);
        self.reveal.observe(game, now);
        self.traces.observe(game, now);
        self.spells.observe(game, now);
        if self.camera.view(self.viewport) != before {
            self.spells.point_out(game.pos(), now);
        }
    }

    /// Says which viewport the frames will have, so that the view jumps by halves of that.
    pub fn fit(&mut self, viewport: Area) {
        if core::mem::replace(&mut self.viewport, viewport) != viewport {
            self.recentre();
        }
    }

    /// Moves the view by so many squares, until the next command brings the hero back into it.
    pub fn pan(&mut self, east: i16, south: i16) {
        self.camera = self.camera.panned(east, south, self.viewport);
    }

    /// Puts the hero in the middle of the view, as far as the floor's edges allow.
    pub fn recentre(&mut self) {
        self.camera = self.camera.centred_on(self.hero);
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

    /// Paints the map into the frame's viewport.
    pub fn paint(&mut self, game: &Game, frame: &Frame, scene: &mut Scene) {
        self.pointed = frame.pointer.square();
        self.bake(game, frame);
        let (look, creatures) = (&places::look_in(game), &self.foreground.creatures);
        let light = self.light(frame.now);
        let canvas = &mut Canvas::new(&mut scene.map, &self.backdrop, frame);
        canvas.affords(Decoration::Scenery);

        let swell = Swell::at(canvas, look, frame.now - self.entered.unwrap_or_default());

        self.reveal.draw(canvas, look, game.pos());
        places::draw(canvas, game, look, creatures);
        if light < WHOLE {
            places::turn_down(canvas, light);
        }
        creatures::draw_traces(canvas, game, look, &self.traces);
        let items = canvas.letters().len();
        self.foreground.draw(canvas, look);
        let marks = self.backdrop.letter_count();
        let ranges = LetterRanges { marks, items, creatures: canvas.letters().len() };
        creatures::draw(canvas, game, look, &self.traces, creatures);
        let jolt = self.spells.draw(canvas);
        indicators::draw_danger(canvas, game);
        indicators::draw_pointer(canvas, game, frame.pointer);

        if let Some(swell) = swell {
            swell.wash(canvas, look);
            swell.rock(canvas, ranges);
        }
        sway::sway(canvas, look, ranges);
        if jolt != Point::default() {
            canvas.letters().iter_mut().for_each(|letter| letter.offset += jolt.into());
        }
        self.foreground.clear_ground(canvas, look);
        if look.era == Era::SixteenColours && !frame.style.clean_display {
            grade::snap_papers(canvas);
            grade::snap_letters(canvas.letters());
        }
        self.shed = canvas.shed();
        crate::last_seen::draw(game, self.view(frame.viewport), self.pointed, &mut scene.terminal);
    }

    /// Puts the whole screen, text and all, under the place's light and the era's treatment.
    pub fn grade(&self, game: &Game, frame: &Frame, scene: &mut Scene) {
        grade::apply(&places::look_in(game), frame.style, self.light(frame.now), scene);
    }

    /// Where a square is on the screen, as (column, row). It may be outside the viewport.
    pub fn cell_of(&self, square: Pos, viewport: Area) -> (i16, i16) {
        self.view(viewport).cell(square)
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

    fn view(&self, viewport: Area) -> View {
        let is_fitted = viewport == self.viewport;
        let camera =
            if is_fitted { self.camera } else { self.camera.following(self.hero, viewport) };
        self.pointed.map_or(camera, |square| camera.following(square, viewport)).view(viewport)
    }

    fn bake(&mut self, game: &Game, frame: &Frame) {
        let view = self.view(frame.viewport);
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
