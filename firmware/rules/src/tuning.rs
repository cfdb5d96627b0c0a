//! Every number that the original game leaves open. `firmware/rules/README.md` has the formulas they go into.
//! L is the hero's level and D the floor.

use crate::units::dice;
use crate::{Depth, Dice, Gold, Span};

// Fighting.

/// A warrior's chance to hit, in percent, before anything is added.
pub const WARRIOR_HIT: u32 = 80;
/// An āšipu's.
pub const ASIPU_HIT: u32 = 75;
/// Added to the hero's chance for each level.
pub const HIT_PER_LEVEL: u32 = 1;
/// Taken from the hero's chance for each point of a monster's armor, in tenths of a percent.
pub const MISS_PER_MONSTER_ARMOR_TENTHS: u32 = 27;
/// A monster's chance to hit, in percent, before anything is added.
pub const MONSTER_HIT: u32 = 32;
/// Added to it for each floor of the monster's native depth.
pub const MONSTER_HIT_PER_FLOOR: u32 = 9;
/// Taken from it for each point of the hero's armor, in tenths of a percent.
pub const MISS_PER_HERO_ARMOR_TENTHS: u32 = 12;
/// The least and the greatest chance of any blow.
pub const HIT_LIMITS: Span = Span(5, 95);
/// The least chance of a monster's blow.
pub const MONSTER_LEAST_HIT: u32 = 5;
/// How far shots and bolts fly.
pub const SHOT_RANGE: u16 = 12;
/// The share of shots that can be picked up again.
pub const RECOVERABLE_PERCENT: u32 = 75;
/// The share of health left to a hero whom Ereškigal refuses.
pub const REPRIEVE_HEALTH_PERCENT: u32 = 25;
/// How far around the hero a spell of light reaches, outside rooms.
pub const LIGHT_SPELL_REACH: u16 = 3;
/// How far around the hero Papsukkal maps.
pub const PAPSUKKAL_REACH: u16 = 15;
/// Health at or under this share is low.
pub const LOW_HEALTH_PERCENT: u32 = 30;

// Growing and recovering.

/// Total experience for a level is this times L², plus L⁴ over the next number.
pub const EXPERIENCE_SQUARE: u64 = 3;
/// See [`EXPERIENCE_SQUARE`].
pub const EXPERIENCE_FOURTH_DIVISOR: u64 = 10;
/// The level of a hero who begins on each floor.
pub const LEVEL_FOR_FLOOR: [u8; 10] = [2, 5, 7, 9, 12, 14, 17, 19, 21, 22];
/// Health regained each turn, in thousandths of full health.
pub const HP_REGAIN_PER_MILLE: u32 = 4;
/// Spell points regained each turn, in thousandths of the most.
pub const SP_REGAIN_PER_MILLE: u32 = 18;
/// How many times faster rest is.
pub const REST_FACTOR: u32 = 3;

// Food, in turns of nourishment.

/// A new hero's.
pub const FOOD_AT_START: u32 = 2500;
/// All a stomach holds.
pub const FOOD_MOST: u32 = 5000;
/// Full above this.
pub const FOOD_FULL: u32 = 4000;
/// Hungry below this.
pub const FOOD_HUNGRY: u32 = 750;
/// Weak below this.
pub const FOOD_WEAK: u32 = 300;
/// What salt water leaves at most.
pub const FOOD_AFTER_VOMITING: u32 = 600;
/// Turns to each hit point that starving costs.
pub const STARVING_TURNS_PER_HP: u64 = 5;

// Afflictions.

/// Turns of poison from a hit, before the monster's native floor is added.
pub const POISON_TURNS: u16 = 2;
/// Turns of poison from a spoiled potion.
pub const SPOILED_POISON_TURNS: u16 = 10;
/// The most turns of poison that build up.
pub const POISON_MOST_TURNS: u16 = 20;
/// Turns lost to paralysis or sleep.
pub const PARALYSIS_TURNS: Span = Span(1, 3);
/// Turns of immunity afterwards.
pub const PARALYSIS_IMMUNE_TURNS: u16 = 5;
/// Turns of confusion.
pub const CONFUSION_TURNS: Span = Span(3, 6);
/// The share of a confused hero's steps that stray.
pub const STRAY_PERCENT: u32 = 50;
/// The share of experience that a drain takes.
pub const DRAIN_PERCENT: u64 = 2;
/// The share of gold that a thief takes.
pub const THEFT_PERCENT: u32 = 10;

// Monsters' spells and habits.

/// Damage of a magic missile.
pub const MISSILE_DAMAGE: Dice = dice(2, 6);
/// Damage of a mind blast.
pub const MIND_BLAST_DAMAGE: Dice = dice(3, 8);
/// Damage of a frost bolt.
pub const FROST_BOLT_DAMAGE: Dice = dice(5, 8);
/// Breath does the breather's health divided by this.
pub const BREATH_DIVISOR: u32 = 4;
/// The share of its health that a monster's healing restores.
pub const MONSTER_HEAL_PERCENT: u32 = 25;
/// How far monsters cast.
pub const SPELL_RANGE: u16 = 8;
/// How far a blink, or Namburbi, carries.
pub const BLINK_REACH: Span = Span(4, 10);
/// The chance that a monster which blinks by nature does so after its blows.
pub const BLINK_AFTER_BLOWS_PERCENT: u32 = 33;
/// The least distance of a far teleport.
pub const TELEPORT_LEAST: u16 = 20;
/// How far a shrieker is heard.
pub const SHRIEK_REACH: u16 = 12;
/// The share of monsters found asleep, before the next number is taken off for each floor.
pub const ASLEEP_PERCENT: u32 = 80;
/// See [`ASLEEP_PERCENT`].
pub const WAKEFUL_PER_FLOOR: u32 = 5;
/// The chance each turn that a sleeper in sight wakes.
pub const WAKE_PERCENT: u32 = 25;
/// How near the hero must be for that.
pub const WAKE_REACH: u16 = 6;
/// How many steps away a waking monster can follow the hero's trail.
pub const HUNT_STEPS: u16 = 26;
/// How near the hero must come for townsfolk to take an interest.
pub const TOWN_NOTICE_REACH: u16 = 3;
/// Turns that the Net of Ningirsu holds.
pub const NET_TURNS: Span = Span(4, 6);
/// Turns that it holds a unique.
pub const NET_UNIQUE_TURNS: u16 = 2;

// Enki.

/// The chance that a blow or bolt which hurts him while an image stands makes him trade places with it.
pub const ENKI_SLIP_PERCENT: u32 = 100;
/// The chance that, hurt with no image standing, he raises them at once and so slips away.
pub const ENKI_REFLEX_PERCENT: u32 = 60;
/// The chance that he chooses his breath over his other spells, if it would reach.
pub const ENKI_PREFERS_BREATH_PERCENT: u32 = 75;
/// Damage of his breath, which his wounds do not weaken.
pub const ENKI_BREATH_DAMAGE: Dice = dice(11, 12);
/// Health that the sweet water gives him back in each turn out of the hero's sight.
pub const ENKI_MENDS: u32 = 15;

// Filling a floor.

/// Groups of monsters on each floor, besides its uniques.
pub const GROUPS: [u8; 10] = [9, 9, 11, 15, 21, 19, 21, 17, 16, 8];
/// Monsters in a pack, before its depth adds to them.
pub const PACK_SIZE: Span = Span(2, 4);
/// Floors to each further monster in a pack.
pub const FLOORS_PER_PACK_MEMBER: u32 = 5;
/// Turns between wandering groups.
pub const WANDERER_TURNS: u64 = 150;
/// The share of monsters from one floor deeper is this times D.
pub const DEEPER_PERCENT_PER_FLOOR: u32 = 2;
/// The share native to the floor; the rest come from one to three floors up.
pub const NATIVE_PERCENT: u32 = 50;
/// People and dogs in Eridu's streets.
pub const TOWNSFOLK: u32 = 5;
/// The share of rooms that are lit, before the next number is taken off for each floor.
pub const LIT_PERCENT: u32 = 100;
/// See [`LIT_PERCENT`].
pub const DARKER_PER_FLOOR: u32 = 4;
/// The share of floors with a secret room.
pub const SECRET_ROOM_PERCENT: u32 = 50;
/// How many floors deeper its loot is rolled.
pub const SECRET_LOOT_DEEPER: u32 = 2;
/// The chance each turn of noticing a secret door from the next square.
pub const NOTICE_PERCENT: u32 = 64;

// Loot.

/// Piles of gold on a floor.
pub const GOLD_PILES: u32 = 6;
/// A pile holds between these two numbers times D.
pub const GOLD_PER_FLOOR: Span = Span(6, 24);
/// Weapons and armor on a floor.
pub const GEAR_PER_FLOOR: u32 = 3;
/// Other items on a floor.
pub const SUPPLIES_PER_FLOOR: u32 = 6;
/// Weapons and armor in a secret room.
pub const SECRET_GEAR: u32 = 1;
/// Other items there.
pub const SECRET_SUPPLIES: u32 = 2;
/// The weight of gear in the draw on its first floor.
pub const GEAR_WEIGHT: u32 = 8;
/// What it loses for each floor below that, down to 1.
pub const GEAR_WEIGHT_LOST: u32 = 2;
/// The weight of a healing potion among other items.
pub const HEALING_WEIGHT: u32 = 8;
/// Of food.
pub const FOOD_WEIGHT: u32 = 5;
/// Of any other good potion or scroll, and of ammunition.
pub const SUPPLY_WEIGHT: u32 = 4;
/// Of a wand, launcher or light, and of anything harmful.
pub const ODDMENT_WEIGHT: u32 = 2;
/// Ammunition in one find.
pub const AMMUNITION_FOUND: Span = Span(8, 16);
/// The share of gear that is enchanted, before the next number is added for each floor.
pub const ENCHANTED_PERCENT: u32 = 30;
/// See [`ENCHANTED_PERCENT`].
pub const ENCHANTED_PERCENT_PER_FLOOR: u32 = 5;
/// Enchanted gear has from 1 to this plus D points.
pub const ENCHANTMENT_POINTS: u32 = 1;
/// The share of enchanted gear that has a great deal more.
pub const GREAT_PERCENT: u32 = 23;
/// How much more.
pub const GREAT_POINTS: Span = Span(4, 8);
/// Points that make a piece legendary, before its kind's first floor is added.
pub const LEGENDARY_POINTS: u32 = 5;

// Trade.

/// A new hero's purse.
pub const STARTING_GOLD: Gold = Gold(100);
/// What each plus adds to an item's worth.
pub const WORTH_PER_PLUS: Gold = Gold(100);
/// Shops pay an item's worth divided by this.
pub const SELL_DIVISOR: u64 = 4;
/// What they pay for a potion or scroll that the hero cannot name.
pub const UNKNOWN_SELLS_FOR: Gold = Gold(3);
/// The Guild asks this times the next plus.
pub const GUILD_PRICE_PER_PLUS: Gold = Gold(200);
/// What the Sage asks.
pub const SAGE_PRICE: Gold = Gold(50);
/// Shops stock goods down to floor 1 + L divided by this.
pub const LEVELS_PER_STOCK_FLOOR: u32 = 3;
/// How many floors deeper the Black Market's goods are.
pub const MARKET_DEEPER: u32 = 3;
/// Lines drawn at a restock, for a stranger.
pub const DRAWN_LINES: u8 = 3;
/// Potions, scrolls or food in one drawn line.
pub const DRAWN_COUNT: Span = Span(1, 3);
/// Bundles of ammunition in one.
pub const DRAWN_BUNDLES: u8 = 5;
/// The share of gifts that are gear, not potions.
pub const GIFT_GEAR_PERCENT: u32 = 50;
/// The share of towns with a ninth door.
pub const NINTH_DOOR_PERCENT: u32 = 50;

// The Deep. G is a floor's grade.

/// Down to here, each floor is a grade.
pub const STEADY_TO: Depth = Depth(50);
/// The health and the damage, in percent, with which the natives of each floor from the first to
/// the eighth come back.
pub const DEEP_LIFT: [(u32, u32); 8] = [
    (1500, 350),
    (700, 240),
    (400, 240),
    (280, 200),
    (180, 130),
    (150, 110),
    (150, 110),
    (100, 100),
];
/// Added to monsters' health for each grade, in percent.
pub const DEEP_HEALTH_PERCENT: u32 = 12;
/// Added to their damage.
pub const DEEP_DAMAGE_PERCENT: u32 = 5;
/// Monsters aim like natives of these floors.
pub const DEEP_AIM_FLOORS: Span = Span(7, 9);
/// Added to their chance to hit for each grade, in tenths of a percent.
pub const DEEP_HIT_TENTHS: u32 = 6;
/// Taken from the hero's.
pub const DEEP_MISS_TENTHS: u32 = 3;
/// Groups of monsters on a floor, before the next number is added.
pub const DEEP_GROUPS: u32 = 11;
/// Tenths of a group for each grade.
pub const DEEP_GROUPS_TENTHS: u32 = 1;
/// The share of them native to the place that the floor echoes.
pub const ECHO_PERCENT: u32 = 50;
/// The native floors of the rest.
pub const DEEP_NATIVES: Span = Span(6, 9);
/// Taken from the Abzu's shares of lit rooms and of sleepers for each grade, in tenths of a percent.
pub const DEEP_GLOOM_TENTHS: u32 = 2;
/// Enchanted gear has a further point for every so many grades.
pub const GRADES_PER_POINT: u32 = 2;
/// What each of the me adds to the hero's health and to healing, in percent.
pub const ME_HEALTH_PERCENT: u32 = 2;
/// What it adds to incantations and wands.
pub const ME_MAGIC_PERCENT: u32 = 6;
/// The share of floors that are rare, before the next number is added.
pub const WONDER_PERCENT: u32 = 10;
/// Tenths of a percent for each grade.
pub const WONDER_TENTHS: u32 = 4;
/// The share of floors with a borer.
pub const BORER_PERCENT: u32 = 6;
/// It goes down this many floors, and from a quarter of the depth to all of it again.
pub const BORER_FLOORS: u32 = 5;
/// The pluses by which the clay double's gear beats the hero's.
pub const DOUBLE_PLUSES: u8 = 2;
/// The most of each of the hero's potions and scrolls that it carries.
pub const DOUBLE_COPIES: u8 = 5;
