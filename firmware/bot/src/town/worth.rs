//! What goods are worth to this hero, in gold.

use naqbu_rules::{
    Category, Class, Command, Depth, GearSlot, Gold, Incantation, ItemKind, ItemView, Service,
    ShelfSlot,
};

use crate::situation::Situation;
use crate::{gear, walk};

#[derive(Clone, Copy, Debug)]
pub(super) enum Goods {
    Ware(ShelfSlot, ItemView),
    Service(Service),
}

impl Goods {
    pub const fn command(self) -> Command {
        match self {
            Self::Ware(shelf, _) => Command::Buy(shelf),
            Self::Service(service) => Command::Order(service),
        }
    }

    pub const fn item(self) -> Option<ItemView> {
        match self {
            Self::Ware(_, item) => Some(item),
            Self::Service(_) => None,
        }
    }
}

/// What one percent more damage, or less harm, is worth for each floor of [`Needs::reach`].
const GOLD_PER_PERCENT: u32 = 8;
/// The share of harm that a point of armor keeps off.
const PERCENT_PER_ARMOR: u32 = 4;

/// A supply, what the first is worth, and how many are enough.
type Supply = (ItemKind, u32, u32);

pub(super) struct Needs {
    class: Class,
    /// Grows with depth, as gold gets cheaper.
    reach: u32,
    weapon: u32,
    melee_bonus: u32,
    armor: u32,
    light: u32,
    launcher: u32,
    /// Twice the damage left in all wands.
    wand_damage: u32,
    supplies: [Supply; 11],
}

impl Needs {
    pub fn of(now: &Situation) -> Self {
        let game = now.game;
        let worn = |slot| game.worn(slot).map_or(0, |item| gear::strength(&item));
        let launcher = gear::best_owned(game, Category::Launcher);
        let wands = gear::belongings(game)
            .map(|item| u32::from(item.charges.unwrap_or(0)) * gear::strength(&item));
        Self {
            class: now.hero.class,
            reach: game.deepest().rating() + 2,
            weapon: worn(GearSlot::Weapon),
            melee_bonus: now.hero.melee.bonus,
            armor: worn(GearSlot::Armor),
            light: worn(GearSlot::Light),
            launcher: launcher.map_or(0, |launcher| gear::strength(&launcher)),
            wand_damage: wands.sum(),
            supplies: supplies(now, launcher.and_then(|launcher| gear::ammunition_for(&launcher))),
        }
    }

    /// The worth of these goods to a hero who has `held` of each kind.
    pub fn worth(&self, goods: Goods, held: &[u32; ItemKind::COUNT]) -> Gold {
        let worth = match goods {
            Goods::Service(Service::EnchantArmor) => self.of_armor(1),
            Goods::Service(_) => self.of_weapon(2),
            Goods::Ware(_, item) => {
                item.kind.map_or(0, |kind| self.of_item(&item, kind, held[kind as usize]))
            }
        };
        Gold(worth.into())
    }

    fn of_item(&self, item: &ItemView, kind: ItemKind, held: u32) -> u32 {
        const PER_SQUARE_OF_LIGHT: u32 = 30;
        const PER_HALF_POINT_OF_SHOT: u32 = 5;
        let over = |owned| gear::strength(item).saturating_sub(owned);
        match (item.category, kind) {
            (Category::Weapon, _) => self.of_weapon(over(self.weapon)),
            (Category::Armor, _) => self.of_armor(over(self.armor)),
            (Category::Light, _) => over(self.light) * PER_SQUARE_OF_LIGHT * self.reach,
            (Category::Launcher, _) => over(self.launcher) * PER_HALF_POINT_OF_SHOT * self.reach,
            (Category::Wand, _) => self.of_wand(item) / (1 + held),
            (_, ItemKind::EnchantArmor) => self.of_armor(1),
            (_, ItemKind::EnchantWeapon) => self.of_weapon(1),
            _ => self.of_supply(kind, held).unwrap_or(0),
        }
    }

    fn of_supply(&self, kind: ItemKind, held: u32) -> Option<u32> {
        let &(_, first, enough) = self.supplies.iter().find(|supply| supply.0 == kind)?;
        (first * enough.saturating_sub(held)).checked_div(enough)
    }

    /// The worth of so many half points of damage on every blow.
    fn of_weapon(&self, gain: u32) -> u32 {
        let percent = 100 * gain / (self.weapon + self.melee_bonus).max(1);
        let worth = percent * GOLD_PER_PERCENT * self.reach;
        if self.class == Class::Warrior { worth } else { worth / 5 }
    }

    fn of_armor(&self, gain: u32) -> u32 {
        gain * PERCENT_PER_ARMOR * GOLD_PER_PERCENT * self.reach
    }

    fn of_wand(&self, wand: &ItemView) -> u32 {
        /// Twice the damage in hand at which another wand is worth half as much.
        const WELL_ARMED: u32 = 600;
        let strength = gear::strength(wand);
        // A bolt that is weak for the depth is hardly better than the hero's own attack.
        let edge = strength.saturating_sub(2 * self.reach);
        let worth = 4 * edge * u32::from(wand.charges.unwrap_or(0)) * WELL_ARMED
            / (WELL_ARMED + self.wand_damage);
        if self.class == Class::Asipu { worth } else { worth / 4 }
    }
}

fn supplies(now: &Situation, ammunition: Option<ItemKind>) -> [Supply; 11] {
    let depth = now.game.deepest().min(Depth::BOTTOM).0;
    let can_blink = now.game.incantations().any(|known| known == Incantation::Namburbi);
    let recalls = u32::from(walk::needs_recall(now.game)) + u32::from(depth >= 2);
    // From the Deep, the next trip home needs two scrolls besides the one that leads back.
    let recalls = recalls + 2 * u32::from(now.game.deepest().is_deep());
    let heroisms = if now.hero.class == Class::Warrior { depth / 2 } else { 0 };
    [
        (ItemKind::Ration, 100, 4),
        (ammunition.unwrap_or(ItemKind::IronShot), 60, if ammunition.is_some() { 40 } else { 0 }),
        (ItemKind::CureLight, 120, 6 + 3 * depth),
        (ItemKind::CureSerious, 300, 3 + 2 * depth),
        (ItemKind::CureCritical, 800, 3 + 2 * depth),
        (ItemKind::PhaseDoor, 200, if can_blink { 2 + depth } else { 4 + 2 * depth }),
        (ItemKind::Teleportation, 600, 1 + depth),
        (ItemKind::WordOfRecall, 700, recalls),
        (ItemKind::Speed, 700, depth),
        (ItemKind::Heroism, 150, heroisms),
        (ItemKind::Blessing, 120, depth / 2),
    ]
    .map(|(kind, first, enough)| (kind, first * (10 + u32::from(now.hero.me.0)) / 10, enough))
}
