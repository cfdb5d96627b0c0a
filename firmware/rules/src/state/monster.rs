//! A monster as it really is.

use serde::{Deserialize, Serialize};

use crate::{Gold, MonsterKind, MonsterRow, Pos, Trait};

/// Tells one creature from another on a floor. Enki and an image exchange ids with their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CreatureId(pub u16);

/// A creature as it seemed at that moment. An image of Enki seems to be Enki.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure {
    /// Which one, on this floor.
    pub id: CreatureId,
    /// What it looked like.
    pub kind: MonsterKind,
    /// Where it stood.
    pub pos: Pos,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Monster {
    pub id: CreatureId,
    pub kind: MonsterKind,
    pub pos: Pos,
    pub hp: u32,
    pub max_hp: u32,
    pub energy: u8,
    pub asleep: bool,
    pub held_turns: u16,
    pub stolen: Gold,
    /// It has used what it can do only once: shed its skin, or made its entrance.
    pub trick_spent: bool,
    /// The hero could see it when last they looked.
    pub in_view: bool,
    /// It was then a foe next to the hero.
    pub adjacent: bool,
}

impl Monster {
    pub const fn row(&self) -> &'static MonsterRow {
        self.kind.row()
    }

    pub fn is(&self, wanted: Trait) -> bool {
        self.row().has(wanted)
    }

    /// The kind that the hero takes it for.
    pub fn apparent_kind(&self) -> MonsterKind {
        if self.kind == MonsterKind::ImageOfEnki { MonsterKind::Enki } else { self.kind }
    }

    pub fn figure(&self) -> Figure {
        Figure { id: self.id, kind: self.apparent_kind(), pos: self.pos }
    }
}
