//! A hero, a family and a floor in format 1.

use heapless::{String, Vec as Bounded};
use serde::{Deserialize, Serialize};

/// The position of a content row, or of an enum's variant that has no fields.
pub type Variant = u32;
pub type Name = String<12>;
type Pos = (i16, i16);
type Rect = (i16, i16, i16, i16);
type Stock = Bounded<Option<Item>, 8>;

#[derive(Serialize, Deserialize)]
pub struct RunRecord {
    seed: u64,
    rng: (u64, u64),
    turn: u64,
    fate: Fate,
    hero: Hero,
    family: Family,
    inherited: bool,
    depth: u32,
    deepest: u32,
    restocked_for: u32,
    departure: Option<(u32, Pos)>,
    stock: [Stock; SHOPS],
    kills: u64,
    met: u64,
    /// Kills, turns and gold.
    victory: Option<(u64, u64, u64)>,
}

const SHOPS: usize = 7;

#[derive(Serialize, Deserialize)]
enum Fate {
    Alive,
    Dead(Harm),
    Won,
}

#[derive(Serialize, Deserialize)]
enum Harm {
    Blow(Variant),
    Spell(Variant, Variant),
    Poison,
    Starvation,
}

#[derive(Serialize, Deserialize)]
struct Hero {
    class: Variant,
    god: Option<Variant>,
    pos: Pos,
    level: u8,
    experience: u64,
    rolled_hp: u16,
    hp: u32,
    sp: u32,
    hp_fraction: u16,
    sp_fraction: u16,
    food: u32,
    gold: u64,
    actions_left: u8,
    status_turns: [u16; 9],
    immune_turns: u16,
    recall_turns: u16,
    prayer_wait: u16,
    boons: [u8; 7],
    weapon: Item,
    armor: Item,
    light: Item,
    ranged: Option<Item>,
    pack: Bounded<Item, 43>,
    pack_size: u8,
    me: u8,
}

#[derive(Serialize, Deserialize)]
struct Item {
    kind: Variant,
    count: u8,
    /// To hit, to damage and to armor.
    bonus: [u8; 3],
    charges: u8,
}

#[derive(Serialize, Deserialize)]
pub struct Family {
    name: Name,
    numeral: u16,
    class: Variant,
    kit: Variant,
    god: Option<Variant>,
    town_seed: u64,
    potion_colors: [Variant; 12],
    scroll_titles: [Variant; 12],
    learned: u64,
    spent: [u64; SHOPS],
    bank: u64,
    vault: u8,
    shelves: u8,
    home: Bounded<Item, 20>,
    obelisk: bool,
    experience: u64,
}

#[derive(Serialize, Deserialize)]
pub struct FloorRecord {
    depth: u32,
    grid: Vec<u8>,
    rooms: Bounded<Rect, 15>,
    lots: Bounded<Lot, 15>,
    stalls: Bounded<Stock, 15>,
    wonder: Option<Variant>,
    barren: bool,
    shrine: Option<Variant>,
    shrine_used: bool,
    secret_door: Option<Pos>,
    monsters: Bounded<Monster, 48>,
    next_id: u16,
    loot: Bounded<Loot, 128>,
    gold: Bounded<GoldPile, 16>,
    sightings: Bounded<Sighting, 48>,
}

#[derive(Serialize, Deserialize)]
struct Lot {
    building: Variant,
    area: Rect,
    door: Pos,
    sign: Pos,
}

#[derive(Serialize, Deserialize)]
struct Monster {
    id: u16,
    kind: Variant,
    pos: Pos,
    hp: u32,
    max_hp: u32,
    energy: u8,
    asleep: bool,
    held_turns: u16,
    stolen: u64,
    trick_spent: bool,
    in_view: bool,
    adjacent: bool,
}

#[derive(Serialize, Deserialize)]
struct Loot {
    pos: Pos,
    item: Item,
    seen: bool,
    discarded: bool,
}

#[derive(Serialize, Deserialize)]
struct GoldPile {
    pos: Pos,
    gold: u64,
    seen: bool,
}

#[derive(Serialize, Deserialize)]
struct Sighting {
    id: u16,
    kind: Variant,
    pos: Pos,
    still: bool,
}
