//! The timed effects that the hero can be under.

use strum::{IntoStaticStr, VariantArray};

/// A timed effect on the hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[expect(missing_docs, reason = "see `name`")]
pub enum Status {
    Poisoned,
    Paralyzed,
    Asleep,
    Confused,
    #[strum(serialize = "Fast")]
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
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether the hero would rather be without it.
    pub const fn is_bad(self) -> bool {
        matches!(self, Self::Poisoned | Self::Paralyzed | Self::Asleep | Self::Confused)
    }
}
