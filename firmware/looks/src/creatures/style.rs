//! What a row of the creatures' table can say.

use naqbu_render::Rgb888;
use naqbu_render::colour::hex;

use crate::canvas::Particles;

/// One kind of creature's own style.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct CreatureLook {
    pub(crate) ink: Rgb888,
    pub(crate) motion: LetterMotion,
    pub(crate) trail: Option<Trail>,
    pub(crate) auras: &'static [Aura],
}

pub(super) const fn look(ink: u32, motion: LetterMotion, auras: &'static [Aura]) -> CreatureLook {
    CreatureLook { ink: hex(ink), motion, trail: None, auras }
}

impl CreatureLook {
    pub(super) const fn leaves(self, trail: Trail) -> Self {
        Self { trail: Some(trail), ..self }
    }
}

/// What its letter does. Periods are in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LetterMotion {
    Steady,
    /// Swells and brightens.
    Breathe(u32),
    /// Leans from side to side.
    Writhe(u32),
    /// Jerks now and then.
    Twitch(u32),
    /// Comes and goes, but never altogether.
    Fade(u32),
    /// Bobs in the air.
    Hover(u32),
    /// Catches the light now and then.
    Glint(u32),
}

/// What it leaves on the squares that it has walked over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Trail {
    pub(crate) glyphs: &'static [char],
    pub(crate) ink: Rgb888,
    pub(crate) size: i32,
    /// How many turns it lasts.
    pub(crate) turns: u8,
    pub(crate) stain: Option<Rgb888>,
    pub(crate) pattern: TrailPattern,
}

/// How a trail's marks lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TrailPattern {
    /// Left and right by turns.
    Steps,
    /// In an unbroken line.
    Thread,
    /// A line of beads that thins toward its end.
    Tail,
    /// Rising from where they were left.
    Adrift,
    /// Like steps, but each appears a moment late.
    Lagging,
}

pub(super) const fn trail(glyphs: &'static [char], ink: u32, size: i32, turns: u8) -> Trail {
    Trail { glyphs, ink: hex(ink), size, turns, stain: None, pattern: TrailPattern::Steps }
}

impl Trail {
    pub(super) const fn staining(self, colour: u32) -> Self {
        Self { stain: Some(hex(colour)), ..self }
    }

    pub(super) const fn in_pattern(self, pattern: TrailPattern) -> Self {
        Self { pattern, ..self }
    }
}

/// Something that surrounds it. Colours are `0xRRGGBB`, and lengths 256ths of a cell's width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aura {
    /// A swarm that is born around it.
    Particles(Particles),
    /// The floor takes a colour; black is a shadow.
    Pool { colour: u32, radius: i32 },
    /// A soft light that swells.
    Halo { colour: u32, width: i32, period: u32 },
    /// Marks that turn around it.
    Orbit { glyph: char, ink: u32, count: i32, radius: i32, period: u32 },
    /// Marks that it carries, each (glyph, east, south), which beat outward.
    Emblems { marks: &'static [(char, i32, i32)], ink: u32, size: i32, beat: i32 },
    /// Marks that lie on the floor nearby, or only along its walls.
    Strewn { glyphs: &'static [char], ink: u32, radius: i32, by_walls: bool },
    /// Rings that roll outward through the floor.
    Waves { colour: u32, radius: i32, period: u32 },
    /// A lit line of floor toward the hero.
    Stare(u32),
    /// A rank of small plates held toward the hero.
    Shields(u32),
    /// The floor's letters slide toward it.
    Sink { radius: i32 },
    /// The floor's letters waver, as over a fire.
    Heat { radius: i32 },
    /// Two arcs of water from its shoulders.
    Streams { ink: u32, drops: i32 },
}
