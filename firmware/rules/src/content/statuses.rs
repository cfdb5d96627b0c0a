//! The timed effects that the hero can be under.

use strum::VariantArray;

/// A timed effect on the hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
#[expect(missing_docs, reason = "see `name`")]
pub enum Status {
    Poisoned,
    Paralyzed,
    Asleep,
    Confused,
    Hasted,
    Heroic,
    Blessed,
    /// Ištar's battle fury.
    Furious,
    /// Šamaš's light.
    Sunlit,
}

impl Status {
    /// One word for the status line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Poisoned => "Poisoned",
            Self::Paralyzed => "Paralyzed",
            Self::Asleep => "Asleep",
            Self::Confused => "Confused",
            Self::Hasted => "Fast",
            Self::Heroic => "Heroic",
            Self::Blessed => "Blessed",
            Self::Furious => "Furious",
            Self::Sunlit => "Sunlit",
        }
    }

    /// Whether the hero would rather be without it.
    pub const fn is_bad(self) -> bool {
        matches!(self, Self::Poisoned | Self::Paralyzed | Self::Asleep | Self::Confused)
    }
}
