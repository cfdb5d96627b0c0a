//! The game's content: one row per monster, item, incantation, god and place. The figures here are
//! the original game's; those it leaves open are in [`crate::tuning`].

/// Declares an id type and its table together, so that a new entry is one new row.
macro_rules! table {
    ($(#[$doc:meta])* $id:ident => $row:ty { $($variant:ident: $value:expr,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[derive(strum::VariantArray)]
        pub enum $id {
            $(#[doc = concat!("The row `", stringify!($variant), "`.")] $variant,)+
        }

        impl $id {
            /// Every one, in the table's order.
            pub const ALL: &'static [Self] = &[$(Self::$variant,)+];
            /// How many there are.
            pub const COUNT: usize = Self::ALL.len();

            /// [`Self::ALL`], by value.
            pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
                Self::ALL.iter().copied()
            }

            /// Its row of the table.
            pub const fn row(self) -> &'static $row {
                static ROWS: [$row; $id::COUNT] = [$($value,)+];
                &ROWS[self as usize]
            }
        }
    };
}

mod abilities;
mod appearances;
mod boons;
mod classes;
mod deep;
mod gods;
mod incantations;
mod items;
mod monsters;
mod places;
mod statuses;
mod town;

pub use abilities::{Blow, BlowEffect, Element, MonsterRow, Speed, Spell, Trait, Verb};
pub use appearances::{Appearance, PotionColor, ScrollTitle};
pub use boons::{Boon, BoonRow};
pub use classes::{Class, ClassRow, Kit, MAX_LEVEL};
pub use deep::{Site, Wonder, WonderRow};
pub use gods::{God, GodRow, Shrine, ShrineRow};
pub use incantations::{Incantation, IncantationRow};
pub use items::{Category, Cure, Effect, Epithet, ItemKind, ItemRow, Power, Span, Tier};
pub use monsters::MonsterKind;
pub use places::{Place, PlaceRow};
pub use statuses::Status;
pub use town::{Building, BuildingRow, Patronage, PatronageRow, ShopKind, ShopRow, TownStage};

pub(crate) use gods::favor;
pub(crate) use town::prices;
