//! The two callings and what they set out with.

use serde::{Deserialize, Serialize};

use crate::Span;

/// The highest level.
pub const MAX_LEVEL: u8 = 30;

/// One class.
#[derive(Debug)]
pub struct ClassRow {
    /// Its name.
    pub name: &'static str,
    /// A sentence about it.
    pub description: &'static str,
    /// Hit points at level 1.
    pub first_hp: u32,
    /// Hit points gained with each level.
    pub hp_per_level: Span,
    /// Spell points at level 1.
    pub first_sp: u32,
    /// Spell points gained with each level.
    pub sp_per_level: u32,
    /// Levels to each extra blow, if it gains any.
    pub levels_per_blow: Option<u8>,
    /// Levels to each point of strength, if it gains any.
    pub levels_per_strength: Option<u8>,
    /// Its launchers' damage, in percent.
    pub launcher_percent: u32,
    /// Its wands' damage, in percent.
    pub wand_percent: u32,
    /// Its ranks, one to every three levels.
    pub titles: [&'static str; 10],
}

table! {
    /// A hero's class.
    Class => ClassRow {
        Warrior: ClassRow {
            name: "Warrior",
            description: "Hard to kill, and strikes harder and more often with every few levels.",
            first_hp: 24, hp_per_level: Span(7, 13), first_sp: 0, sp_per_level: 0,
            levels_per_blow: Some(5), levels_per_strength: Some(4), launcher_percent: 110, wand_percent: 90,
            titles: ["Rookie", "Guard", "Spearman", "Soldier", "Swordsman", "Veteran", "Charioteer", "Captain",
                "Champion", "Warlord"],
        },
        Asipu: ClassRow {
            name: "Āšipu",
            description: "An exorcist: frail, but with twelve incantations to learn and a way with wands.",
            first_hp: 16, hp_per_level: Span(4, 8), first_sp: 6, sp_per_level: 3,
            levels_per_blow: None, levels_per_strength: None, launcher_percent: 100, wand_percent: 120,
            titles: ["Novice", "Scribe", "Chanter", "Purifier", "Diviner", "Healer", "Exorcist", "Āšipu", "Sage",
                "Chief Āšipu"],
        },
    }
}

impl Class {
    /// The rank of a hero of this level.
    pub fn title(self, level: u8) -> &'static str {
        self.row().titles[usize::from(level.clamp(1, MAX_LEVEL) - 1) / 3]
    }
}

/// The starting gear.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray,
)]
pub enum Kit {
    /// The class's own weapon.
    #[default]
    Standard,
    /// A dagger, a sling and shots.
    Sling,
}

impl Kit {
    /// What it holds, in a few words.
    pub const fn name(self, class: Class) -> &'static str {
        match (self, class) {
            (Self::Standard, Class::Warrior) => "Short sword",
            (Self::Standard, Class::Asipu) => "Dagger",
            (Self::Sling, _) => "Dagger and sling",
        }
    }
}
