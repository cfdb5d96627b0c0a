//! The hero's figures, as they follow from level, gear, effects and gods.

use strum::VariantArray;

use crate::content::favor;
use crate::random::Rng;
use crate::state::{Hero, Item};
use crate::units::raised;
use crate::{
    Class, Depth, Dice, God, Grade, Hunger, Incantation, ItemKind, Kit, MAX_LEVEL, Melee, Meter,
    MonsterKind, Pos, Power, Status, tuning,
};

const HEROIC_HIT: u32 = 12;
const HEROIC_DAMAGE: u32 = 3;
const BLESSED_HIT: u32 = 8;
const BLESSED_ARMOR: u32 = 5;

/// The total experience at which a level is reached.
pub(crate) fn experience_for(level: u8) -> u64 {
    let square = u64::from(level).pow(2);
    if level <= 1 {
        0
    } else {
        tuning::EXPERIENCE_SQUARE * square + square * square / tuning::EXPERIENCE_FOURTH_DIVISOR
    }
}

const fn when(applies: bool, amount: u32) -> u32 {
    if applies { amount } else { 0 }
}

impl Hero {
    pub fn new(class: Class, kit: Kit, god: Option<God>) -> Self {
        let is_warrior = class == Class::Warrior;
        let has_sling = kit == Kit::Sling;
        let weapon = if is_warrior && !has_sling { ItemKind::ShortSword } else { ItemKind::Dagger };
        let shots = has_sling.then_some(Item::stack(ItemKind::IronShot, 20));
        let supplies = [Item::stack(ItemKind::CureLight, 2), Item::stack(ItemKind::Ration, 2)];
        Self {
            class,
            god,
            pos: Pos::default(),
            level: 1,
            experience: 0,
            rolled_hp: class.row().first_hp as u16,
            hp: class.row().first_hp,
            sp: class.row().first_sp,
            hp_fraction: 0,
            sp_fraction: 0,
            food: tuning::FOOD_AT_START,
            gold: tuning::STARTING_GOLD,
            actions_left: 1,
            status_turns: [0; Status::VARIANTS.len()],
            immune_turns: 0,
            recall_turns: 0,
            prayer_wait: 0,
            boons: Default::default(),
            weapon: Item::one(weapon),
            armor: Item::one(if is_warrior { ItemKind::SoftLeather } else { ItemKind::Robe }),
            light: Item::one(ItemKind::Torch),
            ranged: has_sling.then_some(Item::one(ItemKind::Sling)),
            pack: supplies.into_iter().chain(shots).collect(),
            pack_size: 0,
            me: Grade(0),
        }
    }

    /// Gains one level if the experience is there.
    pub fn gain_level(&mut self, rng: &mut Rng) -> bool {
        if self.level >= MAX_LEVEL || self.experience < experience_for(self.level + 1) {
            return false;
        }
        let wound = self.max_hp() - self.hp;
        self.level += 1;
        self.rolled_hp = self.rolled_hp.saturating_add(rng.within(self.class.row().hp_per_level));
        self.hp = self.max_hp() - wound;
        self.sp += self.class.row().sp_per_level;
        true
    }

    pub fn progress(&self) -> Meter {
        let reached = experience_for(self.level);
        let max = experience_for(self.level + 1) - reached;
        let earned = self.experience.saturating_sub(reached).min(max);
        let now = if self.level == MAX_LEVEL { max } else { earned };
        Meter { now: now as u32, max: max as u32 }
    }

    pub fn max_hp(&self) -> u32 {
        let blessed = u32::from(self.boons.an) * favor::AN_HEALTH_PERCENT;
        raised(self.rolled_hp.into(), blessed + self.me.times(tuning::ME_HEALTH_PERCENT))
    }

    pub fn max_sp(&self) -> u32 {
        self.class.row().first_sp + self.class.row().sp_per_level * u32::from(self.level - 1)
    }

    pub fn hunger(&self) -> Hunger {
        Hunger::of(self.food)
    }

    pub fn turns_of(&self, status: Status) -> u16 {
        self.status_turns[status as usize]
    }

    pub fn is(&self, status: Status) -> bool {
        self.turns_of(status) > 0
    }

    pub fn is_helpless(&self) -> bool {
        self.is(Status::Paralyzed) || self.is(Status::Asleep)
    }

    pub fn worships(&self, god: God) -> bool {
        self.god == Some(god)
    }

    pub fn knows(&self, incantation: Incantation) -> bool {
        self.class == Class::Asipu && self.level >= incantation.row().level
    }

    pub fn armor_class(&self) -> u32 {
        let extra_percent = u32::from(self.boons.ningiszida) * favor::NINGISZIDA_ARMOR_PERCENT
            + when(self.is(Status::Furious), favor::FURY_PERCENT);
        raised(self.armor.merit(), extra_percent) + when(self.is(Status::Blessed), BLESSED_ARMOR)
    }

    pub fn light_radius(&self) -> u32 {
        let lamps = (u32::from(self.boons.nuska) * favor::NUSKA_LIGHT_PERCENT)
            .min(favor::NUSKA_MOST_PERCENT);
        let gift = when(self.worships(God::Samas), favor::SAMAS_LIGHT_PERCENT);
        let carried = raised(self.light.merit(), lamps + gift);
        carried.max(when(self.is(Status::Sunlit), favor::SUNLIGHT_RADIUS))
    }

    pub fn melee(&self) -> Melee {
        let earned = |levels_each: Option<u8>| {
            levels_each.map_or(0, |levels| u32::from(self.level / levels))
        };
        Melee {
            dice: match self.weapon.kind.row().power {
                Power::Weapon(dice) => dice,
                _ => Dice::NONE,
            },
            bonus: self.damage_bonus(self.weapon) + earned(self.class.row().levels_per_strength),
            extra_percent: when(self.worships(God::Istar), favor::ISTAR_DAMAGE_PERCENT)
                + when(self.is(Status::Furious), favor::FURY_PERCENT)
                + u32::from(self.boons.girra) * favor::GIRRA_DAMAGE_PERCENT
                + u32::from(self.boons.zababa) * favor::ZABABA_PERCENT,
            blows: 1 + earned(self.class.row().levels_per_blow),
        }
    }

    pub fn damage_bonus(&self, weapon: Item) -> u32 {
        u32::from(weapon.bonus.damage) + when(self.is(Status::Heroic), HEROIC_DAMAGE)
    }

    pub fn melee_chance(&self, kind: MonsterKind, depth: Depth) -> u32 {
        let favored = when(self.worships(God::Ninurta), favor::NINURTA_HIT_POINTS)
            + when(self.is(Status::Furious), favor::FURY_PERCENT)
            + u32::from(self.boons.zababa) * favor::ZABABA_PERCENT;
        self.chance_to_hit(kind, depth, u32::from(self.weapon.bonus.hit) + favored)
    }

    pub fn shot_chance(&self, kind: MonsterKind, depth: Depth) -> u32 {
        self.chance_to_hit(kind, depth, self.ranged.map_or(0, |launcher| launcher.bonus.hit.into()))
    }

    pub fn chance_to_be_hit(&self, kind: MonsterKind, depth: Depth) -> u32 {
        let (Depth(native), aim) = (kind.row().floor, tuning::DEEP_AIM_FLOORS);
        let floor = if depth.is_deep() { native.clamp(aim.0.into(), aim.1.into()) } else { native };
        let skill = tuning::MONSTER_HIT
            + tuning::MONSTER_HIT_PER_FLOOR * floor
            + depth.grade().tenths(tuning::DEEP_HIT_TENTHS);
        let chance =
            skill.saturating_sub(self.armor_class() * tuning::MISS_PER_HERO_ARMOR_TENTHS / 10);
        chance.clamp(tuning::MONSTER_LEAST_HIT, tuning::HIT_LIMITS.1.into())
    }

    fn chance_to_hit(&self, kind: MonsterKind, depth: Depth, bonus: u32) -> u32 {
        let base =
            if self.class == Class::Warrior { tuning::WARRIOR_HIT } else { tuning::ASIPU_HIT };
        let inspired =
            when(self.is(Status::Heroic), HEROIC_HIT) + when(self.is(Status::Blessed), BLESSED_HIT);
        let skill = base + tuning::HIT_PER_LEVEL * u32::from(self.level) + inspired + bonus;
        let guard = kind.row().armor * tuning::MISS_PER_MONSTER_ARMOR_TENTHS / 10;
        let chance = skill.saturating_sub(guard + depth.grade().tenths(tuning::DEEP_MISS_TENTHS));
        chance.clamp(tuning::HIT_LIMITS.0.into(), tuning::HIT_LIMITS.1.into())
    }
}
