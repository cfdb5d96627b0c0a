//! Everything about a run but its floors.

use serde::{Deserialize, Serialize};

use super::{Family, Hero, Item};
use crate::random::Rng;
use crate::{Depth, Gold, MonsterKind, Pos, ShopKind, Spell, Turn};

/// What hurt, or killed, the hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Harm {
    /// A creature's blow.
    Blow(MonsterKind),
    /// A creature's spell or breath.
    Spell(MonsterKind, Spell),
    /// Poison in the blood.
    Poison,
    /// An empty stomach.
    Starvation,
    /// The Flood.
    Water,
}

/// How a run stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    /// Still going.
    Alive,
    /// Killed by this, on the current floor.
    Dead(Harm),
    /// Enki is dead, and the hero has not gone on.
    Won,
}

/// A run's kills, turns and gold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunTotals {
    /// Monsters killed.
    pub kills: u64,
    /// Turns played.
    pub turns: Turn,
    /// Carried and banked.
    pub gold: Gold,
}

/// A shop's randomly drawn goods. Those beyond the family's patronage are not offered yet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stock {
    /// `None` once sold out.
    pub lines: heapless::Vec<Option<Item>, 8>,
}

/// The hero and the run as they are stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunRecord {
    pub(crate) seed: u64,
    pub(crate) rng: Rng,
    pub(crate) turn: Turn,
    pub(crate) fate: Fate,
    pub(crate) hero: Hero,
    pub(crate) family: Family,
    pub(crate) inherited: bool,
    pub(crate) depth: Depth,
    pub(crate) deepest: Depth,
    /// The deepest floor as of the last restock.
    pub(crate) restocked_for: Depth,
    /// Where the hero last left the dungeon.
    pub(crate) departure: Option<(Depth, Pos)>,
    pub(crate) stock: [Stock; ShopKind::COUNT],
    pub(crate) kills: u64,
    /// A bit for each [`MonsterKind`] seen.
    pub(crate) met: u64,
    /// How things stood when Enki fell.
    pub(crate) victory: Option<RunTotals>,
}

impl RunRecord {
    /// Whether the stair under the Abzu has opened.
    pub(crate) fn has_gone_on(&self) -> bool {
        self.victory.is_some() && self.fate != Fate::Won
    }
}

const _: () = assert!(MonsterKind::COUNT <= u64::BITS as usize);
