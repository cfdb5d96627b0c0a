//! Checks on decoded records, so that no stored value can break the rules' assumptions.

use strum::VariantArray;

use super::{
    Family, FloorCache, FloorRecord, Ground, Hero, Invalid, Item, Lore, MOST_IN_STACK, Monster,
    RunRecord, Stock,
};
use crate::content::prices;
use crate::{Bonus, Category, Depth, Fate, GearSlot, MAX_LEVEL, Numeral, Pos, Rect, Trait, tuning};

/// Far above any generated monster's health, and low enough to be multiplied by 100.
const MOST_MONSTER_HP: u32 = 1_000_000;

fn require(holds: bool, otherwise: Invalid) -> Result<(), Invalid> {
    if holds { Ok(()) } else { Err(otherwise) }
}

fn all_differ<T: PartialEq>(items: impl Iterator<Item = T> + Clone) -> bool {
    let is_new = |(index, item)| !items.clone().take(index).any(|earlier| earlier == item);
    items.clone().enumerate().all(is_new)
}

fn is_on_map(area: Rect) -> bool {
    let (first, last) = (Pos::new(area.left, area.top), Pos::new(area.right, area.bottom));
    first.is_on_map() && last.is_on_map() && area.contains(first)
}

fn is_rung(rung: u8, ladder: prices::Ladder) -> bool {
    usize::from(rung) < ladder.len()
}

impl Item {
    fn validate(self) -> Result<(), Invalid> {
        let most = if self.is_stackable() { MOST_IN_STACK } else { 1 };
        let allowed = match self.category() {
            Category::Weapon | Category::Launcher => Bonus { armor: 0, ..self.bonus },
            Category::Armor => Bonus { armor: self.bonus.armor, ..Bonus::NONE },
            _ => Bonus::NONE,
        };
        let charges_fit = self.charges == 0 || self.category() == Category::Wand;
        let count_fits = (1..=most).contains(&self.count);
        require(count_fits && self.bonus == allowed && charges_fit, Invalid::Item)
    }
}

impl Monster {
    fn is_possible(&self) -> bool {
        (1..=self.max_hp).contains(&self.hp) && self.max_hp <= MOST_MONSTER_HP && self.energy < 2
    }
}

impl Stock {
    fn validate(&self) -> Result<(), Invalid> {
        self.lines.iter().flatten().try_for_each(|item| item.validate())
    }
}

impl Hero {
    fn validate(&self, fate: Fate) -> Result<(), Invalid> {
        require((1..=MAX_LEVEL).contains(&self.level), Invalid::Hero("level"))?;
        let is_dead = matches!(fate, Fate::Dead(_));
        let in_range = self.rolled_hp > 0 && self.hp <= self.max_hp();
        require(in_range && (self.hp == 0) == is_dead, Invalid::Hero("health"))?;
        require(self.sp <= self.max_sp(), Invalid::Hero("spell points"))?;
        require(self.hp_fraction.max(self.sp_fraction) < 1000, Invalid::Hero("recovery"))?;
        require(self.food <= tuning::FOOD_MOST, Invalid::Hero("food"))?;
        require(self.actions_left <= 2, Invalid::Hero("speed"))?;
        require(is_rung(self.pack_size, prices::PACK_SLOTS), Invalid::Hero("pack size"))?;
        require(self.pack_slots().now <= self.pack_slots().max, Invalid::Hero("load"))?;
        let fits = |&slot: &GearSlot| {
            self.worn(slot).is_none_or(|item| GearSlot::of(item.category()) == Some(slot))
        };
        require(GearSlot::VARIANTS.iter().all(fits), Invalid::Item)?;
        self.belongings().try_for_each(Item::validate)
    }
}

impl Family {
    /// Checks a decoded family before it is used.
    pub fn validate(&self) -> Result<(), Invalid> {
        let Lore { colors, titles, .. } = &self.lore;
        require(all_differ(colors.iter()) && all_differ(titles.iter()), Invalid::Family("lore"))?;
        require(self.numeral >= Numeral::FIRST, Invalid::Family("numeral"))?;
        require(is_rung(self.vault, prices::VAULT_INTEREST), Invalid::Family("vault"))?;
        let shelves = prices::HOME_SHELVES.get(usize::from(self.shelves));
        let all_fit = shelves.is_some_and(|&(slots, _)| self.home.len() as u32 <= slots);
        require(all_fit, Invalid::Family("shelving"))?;
        self.home.iter().try_for_each(|item| item.validate())
    }
}

impl RunRecord {
    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        require(self.rng.is_live(), Invalid::RandomStream)?;
        let least = self.depth.max(self.restocked_for);
        require((least..=Depth::LAST).contains(&self.deepest), Invalid::Depth)?;
        require(self.fate != Fate::Won || self.victory.is_some(), Invalid::Victory)?;
        require(!self.deepest.is_deep() || self.has_gone_on(), Invalid::Victory)?;
        require(self.hero.me == self.deepest.grade(), Invalid::Hero("mastery"))?;
        let is_visited = |(depth, pos): (Depth, Pos)| {
            !depth.is_town() && depth <= self.deepest && pos.is_on_map()
        };
        require(self.departure.is_none_or(is_visited), Invalid::Position("the obelisk's far end"))?;
        self.hero.validate(self.fate)?;
        self.family.validate()?;
        self.stock.iter().try_for_each(Stock::validate)
    }

    pub(crate) fn validate_against(
        &self,
        current: &FloorRecord,
        others: &FloorCache,
    ) -> Result<(), Invalid> {
        require(others.iter().all(|floor| floor.depth <= self.deepest), Invalid::Depth)?;
        let abzu = others.iter().chain([current]).find(|floor| floor.depth == Depth::BOTTOM);
        let is_open = |abzu: &FloorRecord| abzu.grid.find(Ground::StairsDown).is_some();
        require(abzu.is_none_or(|abzu| is_open(abzu) == self.has_gone_on()), Invalid::Victory)?;
        let pos = self.hero.pos;
        let stands = current.grid.ground(pos).is_walkable() && current.monster_at(pos).is_none();
        require(stands, Invalid::Position("the hero"))
    }
}

impl FloorRecord {
    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        require(self.depth <= Depth::LAST, Invalid::Depth)?;
        require(self.wonder.is_none() || self.depth.is_deep(), Invalid::Depth)?;
        self.validate_terrain()?;
        self.validate_stalls()?;
        self.validate_monsters()?;
        let mut spots =
            self.loot.iter().map(|loot| loot.pos).chain(self.gold.iter().map(|pile| pile.pos));
        require(spots.all(|pos| self.grid.ground(pos).is_walkable()), Invalid::Position("loot"))?;
        self.loot.iter().try_for_each(|loot| loot.item.validate())
    }

    fn validate_terrain(&self) -> Result<(), Invalid> {
        let has = |ground| self.grid.find(ground).is_some();
        require(has(Ground::StairsUp) != self.depth.is_town(), Invalid::Terrain)?;
        let leads_on = has(Ground::StairsDown) == (self.depth < Depth::LAST);
        require(leads_on || self.depth == Depth::BOTTOM, Invalid::Terrain)?;
        require(has(Ground::Shrine) == self.shrine.is_some(), Invalid::Terrain)?;
        let secret_door = self.grid.find(Ground::SecretDoor);
        require(self.secret_door == secret_door, Invalid::Position("a secret door"))?;
        require(self.rooms.iter().all(|&room| is_on_map(room)), Invalid::Position("a room"))?;
        let stands = |lot: &super::Lot| {
            is_on_map(lot.area)
                && lot.area.contains(lot.sign)
                && self.grid.ground(lot.door) == Ground::Entrance
        };
        require(self.lots.iter().all(stands), Invalid::Position("a building"))
    }

    fn validate_stalls(&self) -> Result<(), Invalid> {
        let stalls = if self.depth.is_town() { &[][..] } else { &self.lots };
        let all_sell = stalls.iter().all(|lot| lot.building.row().shop.is_some());
        require(all_sell && stalls.len() == self.stalls.len(), Invalid::Position("a stall"))?;
        self.stalls.iter().try_for_each(Stock::validate)
    }

    fn validate_monsters(&self) -> Result<(), Invalid> {
        let monsters = self.monsters.iter();
        require(monsters.clone().all(Monster::is_possible), Invalid::Monster)?;
        require(all_differ(monsters.clone().map(|monster| monster.id)), Invalid::Monster)?;
        let enkis = monsters.clone().filter(|monster| monster.is(Trait::LastFoe));
        require(enkis.count() <= 1, Invalid::Monster)?;
        let squares = monsters.map(|monster| monster.pos);
        let all_stand = squares.clone().all(|pos| self.grid.ground(pos).is_walkable());
        require(all_stand && all_differ(squares), Invalid::Position("a monster"))?;
        let all_on_map = self.sightings.iter().all(|sighting| sighting.pos.is_on_map());
        require(all_on_map, Invalid::Position("a remembered creature"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Class, Game, Grade, ItemKind, Might, MonsterKind, Start, Wonder};

    type Corruption = fn(&mut RunRecord, &mut FloorRecord);

    #[test]
    fn the_stoutest_monster_of_the_last_floor_is_well_within_the_limit() {
        for &kind in MonsterKind::ALL {
            let most = Might::of(kind, Depth::LAST).health(kind.row().hp.max());
            assert!(most <= MOST_MONSTER_HP / 10, "{kind:?} has {most}");
        }
    }

    #[test]
    fn each_kind_of_damage_is_named() {
        let game = Game::new(Start { floor: Some(Depth(3)), ..Start::new(1, Class::Warrior) });
        let cases: [(Corruption, Invalid); 20] = [
            (|run, _| run.deepest = Depth::LAST.below(), Invalid::Depth),
            (|run, _| run.deepest = Depth(11), Invalid::Victory),
            (|run, _| run.fate = Fate::Won, Invalid::Victory),
            (|run, _| run.hero.me = Grade(1), Invalid::Hero("mastery")),
            (|_, floor| floor.wonder = Some(Wonder::Market), Invalid::Depth),
            (|_, floor| floor.stalls.extend([Stock::default()]), Invalid::Position("a stall")),
            (|run, _| run.hero.level = 0, Invalid::Hero("level")),
            (|run, _| run.hero.hp = 0, Invalid::Hero("health")),
            (|run, _| run.hero.pack_size = 4, Invalid::Hero("pack size")),
            (|run, _| run.hero.pos = Pos::new(-1, 3), Invalid::Position("the hero")),
            (|run, _| run.hero.weapon = Item::one(ItemKind::Ration), Invalid::Item),
            (|run, _| run.hero.pack[0].count = 0, Invalid::Item),
            (|run, _| run.family.vault = 9, Invalid::Family("vault")),
            (
                |run, _| run.family.lore.colors[0] = run.family.lore.colors[1],
                Invalid::Family("lore"),
            ),
            (|run, floor| floor.grid.set(run.hero.pos, Ground::Floor), Invalid::Terrain),
            (|_, floor| floor.monsters[0].hp = 0, Invalid::Monster),
            (|_, floor| floor.monsters[0].max_hp = u32::MAX, Invalid::Monster),
            (|_, floor| floor.monsters[0].id = floor.monsters[1].id, Invalid::Monster),
            (
                |_, floor| floor.monsters[0].pos = floor.monsters[1].pos,
                Invalid::Position("a monster"),
            ),
            (|_, floor| floor.loot[0].pos = Pos::new(0, 0), Invalid::Position("loot")),
        ];
        for (damage, expected) in cases {
            let (mut run, mut floor) = (game.run.clone(), game.floor.clone());
            damage(&mut run, &mut floor);
            assert_eq!(Game::restore(run, [floor]).err(), Some(expected));
        }
    }

    #[test]
    fn a_stair_down_is_refused_where_there_can_be_none() {
        for (depth, expected) in
            [(Depth::BOTTOM, Invalid::Victory), (Depth::LAST, Invalid::Terrain)]
        {
            let mut game = Game::new(Start { floor: Some(depth), ..Start::new(1, Class::Warrior) });
            let spot = game.free_square_near(game.pos()).unwrap();
            game.floor.grid.set(spot, Ground::StairsDown);
            assert_eq!(Game::restore(game.run, [game.floor]).err(), Some(expected));
        }
    }
}
