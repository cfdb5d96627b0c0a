//! What can be done with a carried item.

use naqbu_rules::{
    Carried, Category, Command, FireChoice, Game, GearSlot, ItemKind, ItemVerb, Slot,
};

use super::{Action, Menu};

/// A roguelike key's question: which item to do this to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
pub enum Picking {
    Quaff,
    Read,
    Eat,
    Aim,
    Wear,
    Ready,
    Use,
    Drop,
}

impl Picking {
    pub(crate) fn has_any(self, game: &Game) -> bool {
        game.pack().any(|carried| self.action(carried).is_some())
    }

    pub(crate) fn action(self, carried: Carried) -> Option<Action> {
        let (category, use_it) = (carried.item.category, Action::Do(Command::Use(carried.slot)));
        match (self, category) {
            (Self::Quaff, Category::Potion)
            | (Self::Read, Category::Scroll)
            | (Self::Eat, Category::Food) => Some(use_it),
            (Self::Aim, Category::Wand) | (Self::Use, _) => {
                default_use(carried).map(|(_, action)| action)
            }
            (Self::Ready, Category::Wand | Category::Launcher) => Some(use_it),
            (Self::Wear, _) => GearSlot::of(category).map(|_| use_it),
            (Self::Drop, _) => Some(Action::Do(Command::Drop(carried.slot))),
            _ => None,
        }
    }
}

/// What using it is called, and does.
pub(crate) fn default_use(carried: Carried) -> Option<(&'static str, Action)> {
    let usage = carried.item.usage()?;
    let action = match usage {
        ItemVerb::Aim => Action::Aim(FireChoice::Wand(carried.slot, carried.item)),
        _ => Action::Do(Command::Use(carried.slot)),
    };
    Some((usage.name(), action))
}

/// What a click on the panel's quick list does. Whatever could be regretted is read about first.
pub(crate) fn quick_use(slot: Slot, game: &Game) -> Option<Action> {
    let carried = game.carried(slot)?;
    match carried.item.kind {
        Some(ItemKind::WordOfRecall | ItemKind::Teleportation) => {
            Some(Action::Open(Menu::AboutCarried(slot)))
        }
        _ => default_use(carried).map(|(_, action)| action),
    }
}
