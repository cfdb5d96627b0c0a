//! Items as solids that turn in characters.

mod frame;
mod lettering;
mod material;
mod models;
mod solid;
#[cfg(test)]
mod tests;

pub use frame::UpgradeFrame;

use naqbu_records::Millis;
use naqbu_render::{Area, Rgb888, Terminal};
use naqbu_rules::ItemKind;

use crate::maths::Angle;

const TURN_MILLIS: u32 = 4800;

/// What can be shown turning. Unknown potions and scrolls have shapes that give nothing away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Object {
    /// An item that the hero can name.
    Known(ItemKind),
    /// Any potion that the hero cannot.
    UnknownPotion,
    /// Any scroll that the hero cannot.
    UnknownScroll,
    /// A coin that spins over a stack of others.
    Gold,
}

impl From<ItemKind> for Object {
    fn from(kind: ItemKind) -> Self {
        Self::Known(kind)
    }
}

/// Draws an object as it stands `age` after it began to turn, as large as fits in `area`, on the
/// paper that is there. `colour` fills a potion, seals a scroll, and tints the rest.
pub fn draw_object(
    terminal: &mut Terminal,
    area: Area,
    object: impl Into<Object>,
    age: Millis,
    colour: Rgb888,
) {
    let (model, angle) = (models::of(object.into()), Angle::cycle(age, TURN_MILLIS));
    lettering::draw(terminal, area, model, angle, colour);
}
