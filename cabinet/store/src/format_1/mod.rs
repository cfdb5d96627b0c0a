//! Format 1, as it was released. Nothing here names a live type, and what these types read never
//! changes.
//!
//! A format 1 record is read as one of these and written out again for the live type to read. A
//! field that has been added since is marked `skip_deserializing`, and so starts at its default.

pub mod game;

use std::collections::{BTreeMap, BTreeSet};

use heapless::Vec as Bounded;
use serde::{Deserialize, Deserializer, Serialize};

use self::game::{Family, Name, Variant};

pub const SCHEMA: &str = include_str!("schema.sql");
/// How many rows the `singles` table had.
pub const SINGLETONS: usize = 11;

/// Stands for a kind of record that format 1 did not have. Nothing can be read as one.
#[derive(Serialize, Deserialize)]
pub enum Absent {}

#[derive(Serialize, Deserialize)]
pub struct ArchiveHeader {
    kind: Variant,
    made: Option<u16>,
    #[serde(skip_deserializing)]
    undoes: Option<u128>,
}

#[derive(Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
pub enum ArchiveEntry {
    Item(Item),
    Ending(u32),
}

#[derive(Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
pub enum Item {
    Singleton(Singleton),
    Day(DayRecord),
    House(HouseRecord),
    Hero(EncodedRun),
    Score(ScoreRecord),
    OutboxEntry(OutboxEntry),
    Queued(Vec<(u128, u32)>),
}

#[derive(Serialize, Deserialize)]
pub enum Singleton {
    CabinetId(u128),
    Overrides(Bounded<Choice, 16>),
    ServiceCode(Option<SealHash>),
    Wiring(Box<Bounded<(Variant, Contact), 52>>),
    Accounts(Accounts),
    Notices(Vec<String>),
    WrongTries(BTreeMap<LockId, u8>),
    Crashes(Vec<(u128, u64)>),
    WriteProbe(bool),
    HiddenByServer(BTreeSet<String>),
    SyncCache(Vec<u8>),
}

#[derive(Serialize, Deserialize)]
pub enum Choice {
    FreePlay(bool),
    CoinsPerCredit(u8),
    TimeLimit(Option<u8>),
    InheritBank(bool),
    InheritExperience(Variant),
    AllowGods(bool),
    AllowPosting(bool),
    FixedSeed(Option<u64>),
    WatchMode(bool),
    SideMargin(u8),
    TopMargin(u8),
    BurnInShift(bool),
    Bottomless(bool),
    Rotate(Variant),
    Volume(u8),
    AttractSound(bool),
}

#[derive(Serialize, Deserialize)]
pub struct SealHash {
    salt: [u8; 16],
    hash: [u8; 32],
}

#[derive(Serialize, Deserialize)]
pub struct Contact {
    device: u64,
    code: u16,
    stroke: Variant,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum LockId {
    ServiceMenu,
    House(u128),
}

#[derive(Serialize, Deserialize)]
pub struct Accounts {
    opened_by: BTreeSet<u128>,
    entries: u64,
    credits: u32,
    coins: u32,
    #[serde(skip_deserializing)]
    streak: u32,
    lifetime: Takings,
    since_reset: Takings,
    undated: Takings,
    #[serde(skip_deserializing)]
    flood_credits: Vec<Absent>,
}

#[derive(Serialize, Deserialize)]
struct Takings {
    coins: u32,
    service_credits: u32,
    free_starts: u32,
    paid_starts: u32,
    seconds_played: u32,
    #[serde(skip_deserializing)]
    flood: [u32; 5],
    #[serde(skip_deserializing)]
    money: u64,
    #[serde(skip_deserializing)]
    valued_coins: u32,
}

#[derive(Serialize, Deserialize)]
pub struct DayRecord {
    day: u16,
    takings: Takings,
}

#[derive(Serialize, Deserialize)]
pub struct HouseRecord {
    house: House,
    seal_hash: Option<SealHash>,
    hero: Option<Score>,
    lost_hero: bool,
    archived: bool,
    played: i64,
    #[serde(skip_deserializing)]
    is_paid_for: bool,
}

#[derive(Serialize, Deserialize)]
struct House {
    id: u128,
    name: Option<Name>,
    estate: Option<Family>,
    deaths: u32,
    wins: u32,
    preferences: Preferences,
    free_heir: bool,
}

#[derive(Serialize, Deserialize)]
struct Preferences {
    reduced_motion: bool,
    event_labels: bool,
    post_scores: bool,
    gods: bool,
    hints: bool,
    clean_display: bool,
    speech: bool,
    #[serde(deserialize_with = "close_unless_zoomed")]
    zoom: Variant,
}

/// Format 1's first size was its default, so such a house takes the close view, which is today's.
fn close_unless_zoomed<'de, D: Deserializer<'de>>(stored: D) -> Result<Variant, D::Error> {
    const CLOSE: Variant = 2;
    Variant::deserialize(stored).map(|zoom| if zoom == 0 { CLOSE } else { zoom })
}

/// Each part is a record of its own: a [`game::RunRecord`], then each [`game::FloorRecord`].
#[derive(Serialize, Deserialize)]
pub struct EncodedRun {
    header: RunHeader,
    parts: Vec<Vec<u8>>,
}

#[derive(Serialize, Deserialize)]
struct RunHeader {
    id: u128,
    house: u128,
    ranking: Variant,
    guest: bool,
    hints_given: u32,
    paid: bool,
    seconds_played: u32,
    seconds_left: Option<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    version: i64,
    header: RunHeader,
    score: Score,
    parts: Vec<(i64, u32)>,
}

#[derive(Serialize, Deserialize)]
struct Score {
    run: u128,
    house: u128,
    figures: Figures,
    ranked: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Figures {
    name: Name,
    numeral: u16,
    class: Variant,
    depth: u32,
    level: u8,
    kills: u64,
    turns: u64,
    gold: u64,
    won: bool,
    inherited: bool,
}

#[derive(Serialize, Deserialize)]
pub struct ScoreRecord {
    score: Score,
    of_sealed_house: bool,
    hidden: bool,
    lives_on: bool,
    posting: bool,
    revision: u32,
}

#[derive(Serialize, Deserialize)]
pub struct OutboxEntry {
    score: Score,
    of_sealed_house: bool,
    revision: u32,
}

/// The record inside [`Singleton::SyncCache`]: the world's four boards, with heirs and without.
pub type WorldBoards = Option<[[Bounded<(u32, Figures), 10>; 2]; 4]>;
