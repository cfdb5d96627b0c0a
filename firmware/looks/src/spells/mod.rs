//! Looks that play once: spells, blows and gifts.

mod fields;
mod flood;
mod lines;
mod marks;
mod style;
mod table;
mod triggers;

use heapless::Deque;
use naqbu_records::Millis;
use naqbu_render::Rgb888;
use naqbu_rules::Pos;

use self::marks::Written;
use self::style::{Anchor, SpellLook, SpellStroke, StrokeShape};
use crate::budget::Decoration;
use crate::canvas::{Canvas, Mark, Point};
use crate::colours::Ramp;
use crate::flash::FlashLimiter;
use crate::maths::{WHOLE, part, ramp};
use crate::noise::CosmeticRng;

/// When more than this many play at once, the oldest ends early.
const MAX_PLAYING: usize = 40;
/// Under reduced motion a stroke holds this moment of itself, dimmed, and fades.
const CALM_MOMENT: i32 = 90;
const CALM_STRENGTH: i32 = 130;

/// What a look shows besides its strokes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Caption {
    None,
    Loss(u32),
    Gain(u32),
    /// A creature's letter.
    Figure(char, Rgb888),
}

/// One look, at a place and a time.
#[derive(Clone, Copy, Debug)]
struct ActiveSpell {
    look: SpellLook,
    source: Pos,
    target: Pos,
    /// When the command was given, which may be a little before the look starts.
    cued: Millis,
    start: Millis,
    caption: Caption,
    may_flash: bool,
    key: u32,
}

impl ActiveSpell {
    fn end(&self) -> Millis {
        let length = self.look.iter().map(|stroke| stroke.start + stroke.length).max();
        self.start + Millis(length.unwrap_or(0).into())
    }
}

/// The looks now playing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spells {
    playing: Deque<ActiveSpell, MAX_PLAYING>,
    started: u32,
    pub(crate) flashes: FlashLimiter,
}

impl Spells {
    /// Ends every look. The flash budget stays spent.
    pub(crate) fn clear(&mut self) {
        self.playing.clear();
        self.started = 0;
    }

    /// Points the hero out.
    pub(crate) fn point_out(&mut self, hero: Pos, now: Millis) {
        self.play(table::HERE, (hero, hero), Caption::None, now, Millis(0));
    }

    fn play(
        &mut self,
        look: SpellLook,
        (source, target): (Pos, Pos),
        caption: Caption,
        cued: Millis,
        delay: Millis,
    ) {
        let start = cued + delay;
        let flash = look.iter().find(|stroke| stroke.shape == StrokeShape::Flash);
        let may_flash =
            flash.is_some_and(|flash| self.flashes.claim(start + Millis(flash.start.into())));
        if self.playing.is_full() {
            self.playing.pop_front();
        }
        self.started = self.started.wrapping_add(1);
        let key = self.started;
        let spell = ActiveSpell { look, source, target, cued, start, caption, may_flash, key };
        self.playing.push_back(spell).ok();
    }

    fn forget_ended(&mut self, now: Millis) {
        self.playing.retain(|playing| playing.end() > now);
    }

    /// Draws them all, and says how far they jolt the view.
    pub(crate) fn draw(&self, canvas: &mut Canvas) -> Point {
        let mut jolt = Point::default();
        let is_caption = |stroke: &&SpellStroke| stroke.shape == StrokeShape::Caption;
        for playing in &self.playing {
            for stroke in playing.look.iter().filter(|stroke| !is_caption(stroke)) {
                if let Some(mut active) = ActiveStroke::new(canvas, playing, stroke) {
                    jolt = jolt + active.draw(stroke.shape);
                }
            }
        }
        // The newest number has the first choice of place.
        let mut written = Written::new();
        for playing in self.playing.iter().rev() {
            for stroke in playing.look.iter().filter(is_caption) {
                if let Some(mut active) = ActiveStroke::new(canvas, playing, stroke) {
                    active.caption(&mut written);
                }
            }
        }
        jolt
    }
}

/// One stroke at one moment.
struct ActiveStroke<'a, 'canvas> {
    canvas: &'a mut Canvas<'canvas>,
    playing: &'a ActiveSpell,
    ramp: Ramp,
    centre: Point,
    source: Point,
    target: Point,
    /// Milliseconds since the stroke began.
    age: i32,
    length: i32,
    /// From 0 to 256 over its length.
    progress: i32,
    strength: i32,
}

impl<'a, 'canvas> ActiveStroke<'a, 'canvas> {
    fn new(
        canvas: &'a mut Canvas<'canvas>,
        playing: &'a ActiveSpell,
        stroke: &SpellStroke,
    ) -> Option<Self> {
        let start = playing.start + Millis(stroke.start.into());
        // A killed creature leaves the game at once, but must be shown until the bolt arrives.
        let begun = canvas.now >= start || stroke.shape == StrokeShape::Remains;
        let age = u32::try_from((canvas.now - start).0).ok();
        let age = age.filter(|&age| begun && age < stroke.length)?;
        if !stroke.shape.informs() && !canvas.affords(Decoration::Flourishes) {
            return None;
        }
        let length = stroke.length as i32;
        let (age, strength) = if canvas.style.reduced_motion {
            let held = part(length, CALM_MOMENT).max(table::FLIGHT as i32).min(length - 1);
            (held, part(CALM_STRENGTH, ramp(age as i32, length, length / 2)))
        } else {
            (age as i32, WHOLE)
        };
        let (source, target) = (playing.source.into(), playing.target.into());
        let centre = if stroke.anchor == Anchor::Source { source } else { target };
        let progress = age * WHOLE / length;
        Some(Self {
            canvas,
            playing,
            ramp: stroke.ramp,
            centre,
            source,
            target,
            age,
            length,
            progress,
            strength,
        })
    }

    fn draw(&mut self, shape: StrokeShape) -> Point {
        match shape {
            StrokeShape::Trace(glyphs) => self.trace(glyphs),
            StrokeShape::Dart(glyph) => self.dart(glyph),
            StrokeShape::Lightning => self.lightning(),
            StrokeShape::Breath(glyphs) => self.breath(glyphs),
            StrokeShape::Burst(paces) => self.burst(paces * WHOLE),
            StrokeShape::Cloud(radius) => self.cloud(radius * WHOLE),
            StrokeShape::Ring(radius) => self.ring(radius * WHOLE),
            StrokeShape::Survey(radius) => self.survey(radius * WHOLE),
            StrokeShape::Rays(radius) => self.rays(radius * WHOLE),
            StrokeShape::Ward(radius) => self.ward(radius * WHOLE),
            StrokeShape::Flowers(radius) => self.flowers(radius * WHOLE),
            StrokeShape::Drain(radius) => self.drain(radius * WHOLE),
            StrokeShape::Net(radius) => self.net(radius * WHOLE),
            StrokeShape::Twist(radius) => self.twist(radius * WHOLE),
            StrokeShape::Quake(radius) => self.quake(radius * WHOLE),
            StrokeShape::Fold(winding) => self.fold(winding),
            StrokeShape::Portal => self.portal(),
            StrokeShape::Pillar => self.pillar(),
            StrokeShape::Spiral(winding, radius) => self.spiral(winding, radius * WHOLE),
            StrokeShape::Lens { radius, strength } => self.lens(radius * WHOLE, strength),
            StrokeShape::Sparks { glyphs, count, reach, path } => {
                self.sparks(glyphs, count, reach * WHOLE, path)
            }
            StrokeShape::Flare(width) => self.flare(width * WHOLE),
            StrokeShape::Circle(winding, width) => self.circle(winding, width * WHOLE),
            StrokeShape::Slash => self.slash(),
            // Numbers are drawn after all else.
            StrokeShape::Caption => {}
            StrokeShape::Remains => self.remains(),
            StrokeShape::Flash => self.flash(),
            StrokeShape::Shake(reach) => return self.shake(reach),
        }
        Point::default()
    }

    /// What is left of the stroke, from 256 down to 0.
    const fn remaining(&self) -> i32 {
        WHOLE - self.progress
    }

    const fn is_calm(&self) -> bool {
        self.canvas.style.reduced_motion
    }

    fn rng(&self, index: i32) -> CosmeticRng {
        CosmeticRng::new(self.playing.key, index as u32 ^ (self.length as u32) << 16)
    }

    /// Lights a square with the colour for this heat, as strongly as it is hot.
    #[inline]
    fn heat(&mut self, square: Pos, heat: i32) {
        if heat > 0 {
            let light = self.ramp.at(48 + heat * 5 / 8);
            self.canvas.shine(square, light, part(heat.min(WHOLE), self.strength));
        }
    }

    #[inline]
    fn mark(&mut self, mark: Mark) {
        if !self.is_calm() {
            self.canvas.mark(mark);
        }
    }

    #[inline]
    fn bend(&mut self, square: Pos, shift: Point, shear: i32) {
        if !self.is_calm() {
            self.canvas.bend(square, shift, shear);
        }
    }

    fn glow(&mut self, at: Point, width: i32, opacity: i32) {
        if !self.is_calm() {
            self.canvas.glow(at, width, self.ramp.body, opacity);
        }
    }
}
