//! What a row of the spells' table can say: strokes, each a shape that plays for a while.

use crate::canvas::ParticlePath;
use crate::colours::Ramp;

/// Everything that one spell, blow or gift draws.
pub(crate) type SpellLook = &'static [SpellStroke];

/// One shape in one set of colours. Times are milliseconds from the start of the look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SpellStroke {
    pub(crate) shape: StrokeShape,
    pub(crate) ramp: Ramp,
    pub(crate) anchor: Anchor,
    pub(crate) start: u32,
    pub(crate) length: u32,
}

/// Which end of a look a stroke is centred on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Anchor {
    Source,
    Target,
}

/// The primitives. Lengths are in cell widths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StrokeShape {
    /// A hot line between source and target that cools, shedding these marks.
    Trace(&'static [char]),
    /// One mark flies from source to target with a tail.
    Dart(char),
    /// A zigzag from source to target that strikes twice.
    Lightning,
    /// A widening cone from source to target, full of these marks.
    Breath(&'static [char]),
    /// Fills the squares this many paces around, then cools.
    Burst(i32),
    /// A billowing patch.
    Cloud(i32),
    /// A front that sweeps outward through floor and walls.
    Ring(i32),
    /// A front that lights only the walls, and leaves them glowing.
    Survey(i32),
    /// Spokes that spread and turn a little.
    Rays(i32),
    /// A circle that is drawn, set with stars and held.
    Ward(i32),
    /// Flowers open and close.
    Flowers(i32),
    /// The light drains away and comes back.
    Drain(i32),
    /// A mesh of dots falls.
    Net(i32),
    /// The letters wind round and unwind.
    Twist(i32),
    /// The letters jitter.
    Quake(i32),
    /// The letters fold in to the centre, or open out of it.
    Fold(Winding),
    /// A turning ring with a dark heart.
    Portal,
    /// A shaft of light from above.
    Pillar,
    /// Marks along a spiral.
    Spiral(Winding, i32),
    /// The glass bulges, or with a negative strength pinches.
    Lens { radius: i32, strength: i32 },
    /// One throw of particles.
    Sparks { glyphs: &'static [char], count: u32, reach: i32, path: ParticlePath },
    /// A soft light that flares and dies.
    Flare(i32),
    /// A thin circle that grows, or closes in.
    Circle(Winding, i32),
    /// A short cut across the target, square to the blow.
    Slash,
    /// The look's caption rises.
    Caption,
    /// The slain creature's letter swells and fades.
    Remains,
    /// The whole map brightens, if the flash budget allows.
    Flash,
    /// The whole map jolts by this many 256ths of a cell.
    Shake(i32),
}

/// Toward the centre or away from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Winding {
    In,
    Out,
}

impl StrokeShape {
    /// At the target, from `start` for `length` milliseconds.
    pub(crate) const fn during(self, ramp: Ramp, start: u32, length: u32) -> SpellStroke {
        SpellStroke { shape: self, ramp, anchor: Anchor::Target, start, length }
    }

    /// Whether it shows who aimed at whom, and so is drawn under any budget.
    pub(crate) const fn informs(self) -> bool {
        matches!(
            self,
            Self::Trace(_) | Self::Dart(_) | Self::Lightning | Self::Breath(_) | Self::Burst(_)
        )
    }
}

impl SpellStroke {
    pub(crate) const fn at_source(self) -> Self {
        Self { anchor: Anchor::Source, ..self }
    }
}
