//! What a finger or the mouse can land on. Whatever draws a thing also marks its place.

use naqbu_render::Tag;
use naqbu_rules::{Direction, Slot};
use strum::VariantArray;

use crate::input::Button;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Does nothing, and hides whatever is under it.
    Cover,
    Button(Button),
    /// Stands for a push of the stick.
    Arrow(Direction),
    Row(u8),
    Tab(u8),
    /// A place on the name grid.
    Letter(u8),
    Spoke(Direction),
    Map,
    /// A direction on the pad: tap to step, hold to run.
    Step(Direction),
    Key(PadKey),
    /// A row of the panel's quick list.
    Carried(Slot),
    /// One of the creatures in view.
    Creature(u8),
    /// One of a page's large cards.
    Card(u8),
}

/// The pad's keys besides its directions, and the panel's rows that act as keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum PadKey {
    Centre,
    Context,
    Fire,
    Cast,
    Read,
    Quaff,
    Rest,
    Pray,
    Pack,
    More,
    Gear,
    Ranged,
    Map,
}

impl From<Target> for Tag {
    fn from(target: Target) -> Self {
        Self(match target {
            Target::Cover => [0, 0],
            Target::Button(button) => [1, button as u8],
            Target::Arrow(direction) => [2, direction as u8],
            Target::Row(row) => [3, row],
            Target::Tab(tab) => [4, tab],
            Target::Letter(place) => [5, place],
            Target::Spoke(direction) => [6, direction as u8],
            Target::Map => [7, 0],
            Target::Step(direction) => [8, direction as u8],
            Target::Key(key) => [9, key as u8],
            Target::Carried(Slot(slot)) => [10, slot],
            Target::Creature(index) => [11, index],
            Target::Card(index) => [12, index],
        })
    }
}

impl Target {
    pub fn of(Tag([kind, detail]): Tag) -> Option<Self> {
        let index = usize::from(detail);
        let direction = Direction::VARIANTS.get(index).copied();
        Some(match kind {
            0 => Self::Cover,
            1 => Self::Button(*Button::VARIANTS.get(index)?),
            2 => Self::Arrow(direction?),
            3 => Self::Row(detail),
            4 => Self::Tab(detail),
            5 => Self::Letter(detail),
            6 => Self::Spoke(direction?),
            7 => Self::Map,
            8 => Self::Step(direction?),
            9 => Self::Key(*PadKey::VARIANTS.get(index)?),
            10 => Self::Carried(Slot(detail)),
            11 => Self::Creature(detail),
            12 => Self::Card(detail),
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_target_survives_its_tag() {
        let tags =
            (0..=u8::MAX).flat_map(|kind| (0..=u8::MAX).map(move |detail| Tag([kind, detail])));
        let targets: Vec<Target> = tags.filter_map(Target::of).collect();
        assert!(targets.contains(&Target::Creature(255)));
        assert!(targets.iter().all(|&target| Target::of(target.into()) == Some(target)));
    }
}
