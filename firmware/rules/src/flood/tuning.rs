//! The Flood's numbers. Changing any of them needs a new [`crate::Replay::RULES_VERSION`].
//! Tables have an entry for each floor; times are in ticks.

use crate::{Class, Depth};

/// The real time that one tick stands for.
pub const TICK_MS: u32 = 100;
/// The ticks in a second of real time.
pub const TICKS_PER_SECOND: u32 = 1000 / TICK_MS;
const SECOND: u32 = TICKS_PER_SECOND;
/// The ticks that one credit can last. At the last of them the hero drowns.
pub const MOST_TICKS: u32 = 12 * 60 * SECOND;
/// The ticks that a player has to choose a boon.
pub const CHOICE_TICKS: u32 = 8 * SECOND;
/// The rules wait this much longer for the selected card, then take the first.
pub const CHOICE_GRACE: u32 = SECOND;
/// Inputs accepted with no tick between them.
pub const INPUT_BURST: u8 = 3;

/// This floor's entry in a table.
pub fn on_floor<T: Copy>(depth: Depth, table: [T; 10]) -> T {
    table[depth.0.clamp(1, 10) as usize - 1]
}

// The water.

pub const CALM: [u32; 10] = [70, 60, 60, 60, 60, 60, 60, 60, 60, 80];
pub const RISE: [u32; 10] = [380, 380, 380, 390, 390, 310, 300, 300, 310, 520];
/// The water runs up to this many steps behind a hero who is farther ahead.
pub const CHASE_STEPS: [u8; 10] = [6, 6, 6, 6, 6, 6, 6, 6, 6, 14];
/// The ticks that it then takes for a step.
pub const CHASE_TICKS: u32 = 2;
pub const HOLD_PER_KILL: u32 = SECOND;
/// The most that can be saved up, and the most on one floor.
pub const HOLD_AT_ONCE: u32 = 3 * SECOND;
pub const HOLD_PER_FLOOR: u32 = 12 * SECOND;
/// The water first hurts after this long in it, and then each second.
pub const SAFE_IN_WATER: u32 = SECOND / 2;
/// Its first hurt on a floor, and what each later one adds, in percent of full health.
pub const WATER_FIRST_PERCENT: u32 = 3;
pub const WATER_RISE_PERCENT: u32 = 2;
pub const DROWNING_DEPTH: u8 = 3;

// Monsters.

/// Monsters on a floor besides its guardian.
pub const MONSTERS: [u32; 10] = [10, 13, 15, 18, 17, 21, 24, 26, 27, 16];
/// The damage of one blow by a hero with the usual level and gear for the floor.
pub const TYPICAL_BLOW: [u32; 10] = [10, 16, 26, 40, 51, 68, 88, 108, 130, 130];
/// A guardian's health, in such blows.
pub const GUARDIAN_BLOWS: [u32; 10] = [6, 9, 11, 14, 14, 20, 24, 26, 30, 90];
/// An unmarked blow and a marked one, in thousandths of such a hero's health.
pub const LIGHT_BLOW: [u32; 10] = [20, 20, 25, 60, 65, 100, 135, 140, 165, 155];
pub const MARKED_BLOW: [u32; 10] = [40, 40, 55, 145, 145, 210, 250, 280, 300, 320];
pub const GUARDIAN_FORCE_PERCENT: u32 = 130;
pub const LIGHT_HIT_PERCENT: u32 = 80;
pub const MARKS_AT_ONCE: [usize; 10] = [1, 1, 2, 2, 2, 2, 3, 3, 3, 3];
pub const FIRST_COOLDOWN: u8 = 4;
/// Turns added to every cooldown between marked blows. Meanwhile a foe strikes unmarked ones.
pub const EXTRA_COOLDOWN: [u8; 10] = [0, 0, 0, 0, 0, 1, 1, 1, 1, 1];
/// The hero's turns for which a foe stays open.
pub const OPEN_TURNS: u8 = 2;
/// Sleepers wake when the hero is this near and in or beside their room.
pub const WAKE_PACES: u16 = 8;
/// How far a monster follows.
pub const HUNT_PACES: usize = 16;
/// Dodges of one monster that add to the chain and the prayer; a guardian allows three times as many.
pub const PAID_DODGES: u8 = 2;
/// Turns between two uses of Enki's powers.
pub const ENKI_COOLDOWN: u8 = 7;

// The hero.

/// What differs between the classes, besides their rows.
pub struct ClassTuning {
    /// Damage, in percent of the plain blow.
    pub melee: u32,
    pub shot: u32,
    pub prayer: u32,
    pub prayer_reach: u16,
    pub shots: u32,
    /// Damage taken, in percent.
    pub frailty: u32,
}

pub const fn of_class(class: Class) -> ClassTuning {
    match class {
        Class::Warrior => ClassTuning {
            melee: 100,
            shot: 90,
            prayer: 150,
            prayer_reach: 3,
            shots: 3,
            frailty: 100,
        },
        Class::Asipu => ClassTuning {
            melee: 92,
            shot: 150,
            prayer: 150,
            prayer_reach: 5,
            shots: 5,
            frailty: 97,
        },
    }
}

/// Health beyond the class's own at the first level.
pub const EXTRA_HEALTH: u16 = 26;
/// The plain blow adds this, and the next for each level, to the weapon's.
pub const BLOW_BONUS: u32 = 5;
pub const BLOW_PER_LEVEL: u32 = 2;
pub const ARMOR_PERCENT_PER_POINT: u32 = 2;
pub const SHOT_REACH: u16 = 8;
/// Kills and dodges to a prayer.
pub const PRAYER_COST: u32 = 16;
pub const DRAUGHTS_AT_START: u8 = 2;
/// The draughts that a hero can carry.
pub const MOST_DRAUGHTS: u8 = 3;
pub const DRAUGHT_PERCENT: u32 = 40;
pub const STAIR_HEALING_PERCENT: u32 = 15;

// Boons, for each time taken.

pub const GULA_PER_MILLE: u32 = 6;
pub const MELAMMU_PERCENT: u32 = 25;
pub const ZABABA_PERCENT: u32 = 25;
pub const ISTAR_PERCENT_PER_LINK: u32 = 3;
pub const SARUR_PERCENT: u32 = 100;
pub const GIRRA_PERCENT: u32 = 75;
pub const ISKUR_PERCENT: u32 = 60;
pub const PABILSAG_SHOTS: u32 = 2;
pub const PABILSAG_PERCENT: u32 = 30;
pub const MAQLU_PERCENT: u32 = 75;
pub const NERGAL_SOONER: u32 = 4;
pub const NERGAL_PERCENT: u32 = 50;
pub const ENLIL_TICKS: u32 = 6 * SECOND;
pub const NIDABA_HEALING_PERCENT: u32 = 4;

// The score.

pub const MOST_MULTIPLIER: u8 = 8;
/// A dodge is one link. The step up from ×n takes the links of n kills.
pub const LINKS_PER_KILL: u32 = 2;
/// With no kill, dodge or double blow for this long, each multiplier falls by one.
pub const CHAIN_TICKS: [u32; MOST_MULTIPLIER as usize] = [80, 80, 70, 60, 50, 40, 30, 20];
pub const GOLD_PILES: u32 = 4;
/// Points, each multiplied by the floor's [`point_scale`].
pub const KILL_POINTS_PER_BLOW: u32 = 10;
pub const GOLD_PER_PILE: u32 = 25;
pub const POINTS_PER_SECOND_LEFT: u32 = 10;
pub const UNHURT_POINTS: u32 = 200;
pub const CLEARED_POINTS: u32 = 300;

/// It rises gently, so that a beginner's floors pay well too.
pub const fn point_scale(depth: Depth) -> u32 {
    depth.0 + 4
}
