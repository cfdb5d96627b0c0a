//! One player's line of heroes, and their settings.

use naqbu_rules::{Family, Name};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// Names one house, everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct HouseId(pub u128);

/// One player's line of heroes.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct House {
    /// Its id.
    pub id: HouseId,
    /// It gets a name when it is sealed; until then it is a guest's.
    pub name: Option<Name>,
    /// What the last hero left; nothing until one has died or won.
    pub estate: Option<Family>,
    /// Heroes lost.
    pub deaths: u32,
    /// Heroes who beat Enki.
    pub wins: u32,
    /// Its settings.
    pub preferences: Preferences,
    /// The last hero died so soon that the next costs no credit.
    pub free_heir: bool,
}

impl House {
    /// A new guest's.
    pub fn new(id: HouseId, preferences: Preferences) -> Self {
        Self { id, name: None, estate: None, deaths: 0, wins: 0, preferences, free_heir: false }
    }
}

/// The settings that belong to a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preferences {
    /// No flashes, swells or flying letters.
    pub reduced_motion: bool,
    /// Short, high-contrast labels for the big moments.
    pub event_labels: bool,
    /// Whether its ranked runs go to the server, where the operator allows that.
    pub post_scores: bool,
    /// A personal god, and shrines in the dungeon.
    pub gods: bool,
    /// First-time advice.
    pub hints: bool,
    /// Flat, steady letters with no screen treatment.
    pub clean_display: bool,
    /// Messages, menus and Look are read aloud.
    pub speech: bool,
    /// How large the map's letters are.
    pub zoom: Zoom,
}

/// How large the map is in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
pub enum Zoom {
    /// The 80x30 terminal, whose map has the text's letter size and moves by half screens.
    Whole,
    /// A quarter larger.
    Wide,
    /// Twice the size, drawing back as far as one and a half to hold the room and its foes.
    Close,
    /// Two and a half times the size.
    Closest,
}

impl Zoom {
    /// The close view from the whole one, and the whole view from any other.
    #[must_use]
    pub fn other(self) -> Self {
        if self == Self::Whole { Self::Close } else { Self::Whole }
    }
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            reduced_motion: false,
            event_labels: true,
            post_scores: true,
            gods: false,
            hints: true,
            clean_display: false,
            speech: false,
            zoom: Zoom::Close,
        }
    }
}
