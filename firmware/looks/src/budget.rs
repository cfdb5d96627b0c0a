//! Which decorations are left out, and in which order, when frames take too long.

use strum::VariantArray;

/// A kind of drawing that tells the player nothing. The first is shed first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub(crate) enum Decoration {
    /// Sand, ash, dust and bending reeds.
    Weather,
    /// Flickering torchlight and rippling water.
    Shimmer,
    /// Sway, swells, lenses and shakes, which move many letters at once.
    ViewMotion,
    /// Halos, soft shadows and flashes.
    Bloom,
    /// What surrounds and follows a creature or an item.
    Auras,
    /// What fills the unexplored dark.
    Scenery,
    /// All of a spell's look but the line from caster to target.
    Flourishes,
}

/// How much decoration a frame may have. Information is drawn under any budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Budget {
    kinds_kept: u8,
}

impl Budget {
    /// Everything.
    pub const FULL: Self = Self { kinds_kept: Decoration::VARIANTS.len() as u8 };
    /// Information alone.
    pub const BARE: Self = Self { kinds_kept: 0 };

    /// Without one more kind of decoration; stops at [`Self::BARE`].
    #[must_use]
    pub const fn step_down(self) -> Self {
        Self { kinds_kept: self.kinds_kept.saturating_sub(1) }
    }

    /// With the last kind shed put back; stops at [`Self::FULL`].
    #[must_use]
    pub fn step_up(self) -> Self {
        Self { kinds_kept: self.kinds_kept + 1 }.min(Self::FULL)
    }

    pub(crate) const fn affords(self, decoration: Decoration) -> bool {
        decoration as u8 + self.kinds_kept >= Self::FULL.kinds_kept
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::FULL
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_step_sheds_the_next_kind_and_can_be_undone() {
        let mut budget = Budget::FULL;
        assert_eq!(budget.step_up(), Budget::FULL);
        for &decoration in Decoration::VARIANTS {
            assert!(budget.affords(decoration) && !budget.step_down().affords(decoration));
            assert_eq!(budget.step_down().step_up(), budget);
            budget = budget.step_down();
        }
        assert_eq!([budget, budget.step_down()], [Budget::BARE; 2]);
    }
}
