//! Arranges a game for attract mode, named scenes and tests. No player's run uses it.
//!
//! ```
//! use naqbu_rules::{Class, Depth, MonsterKind, stage::Stage};
//!
//! let mut game = Stage::arena(1, Class::Asipu, Depth(3)).level(9).finish();
//! let gallu = game.stage().monster(MonsterKind::Gallu, 3, 0).unwrap();
//! assert_eq!(game.creatures()[0].id, gallu);
//! ```

mod flood;
mod siege;

use crate::play::experience_for;
use crate::state::{Ground, Item, MOST_IN_STACK, Monster};
use crate::{
    Arrival, Bonus, Building, Class, CreatureId, Depth, Game, God, Gold, ItemKind, MAX_LEVEL,
    MonsterKind, Pos, Power, Rect, Shrine, Slot, Spell, Start, Status, Turn, Wonder, generate,
    tuning,
};

/// The first floor from this one down that is such a wonder in a run with this seed.
pub fn find_wonder(seed: u64, wonder: Wonder, from: Depth) -> Depth {
    let mut floors = (from.0..Depth::LAST.0).map(Depth);
    floors.find(|&depth| generate::wonder_at(seed, depth) == Some(wonder)).unwrap_or(Depth::LAST)
}

/// A game being arranged. The hero looks around after every change, and no turn passes.
pub struct Stage<G>(G);

impl Game {
    /// Lets this game be arranged in place.
    pub fn stage(&mut self) -> Stage<&mut Self> {
        Stage(self)
    }
}

impl Stage<Game> {
    /// A level 1 hero alone in the middle of a bare, lit hall 31 squares by 15, at any depth but the town.
    pub fn arena(seed: u64, class: Class, depth: Depth) -> Self {
        let mut game = Game::new(Start::new(seed, class));
        if depth.is_deep() {
            game.skip_victory();
        }
        game.log.clear();
        game.change_floor(depth.clamp(Depth::FIRST, Depth::LAST), Arrival::Down, None);
        game.floor = generate::arena(game.depth());
        Self(game).move_to(Rect::MAP.centre())
    }

    /// A new hero in the first town from `seed` on that has this building.
    pub fn town_with(seed: u64, class: Class, building: Building) -> Self {
        let mut seed = seed;
        loop {
            let game = Game::new(Start::new(seed, class));
            if game.floor.lot(building).is_some() {
                return Self(game);
            }
            seed = seed.wrapping_add(1);
        }
    }

    /// The arranged game.
    pub fn finish(self) -> Game {
        self.0
    }
}

impl<G: core::borrow::BorrowMut<Game>> Stage<G> {
    fn change(mut self, change: impl FnOnce(&mut Game)) -> Self {
        self.ask(change);
        self
    }

    fn ask<T>(&mut self, change: impl FnOnce(&mut Game) -> T) -> T {
        let game = self.0.borrow_mut();
        let answer = change(game);
        game.look_around();
        answer
    }

    fn change_monster(self, id: CreatureId, change: impl FnOnce(&mut Monster)) -> Self {
        self.change(|game| {
            if let Some(index) = game.floor.monster_with(id) {
                change(&mut game.floor.monsters[index]);
            }
        })
    }

    /// Raises the hero to this level, healed, and restocks the shops to match.
    pub fn level(self, level: u8) -> Self {
        self.change(|game| {
            game.run.hero.experience =
                game.run.hero.experience.max(experience_for(level.min(MAX_LEVEL)));
            while game.run.hero.gain_level(&mut game.run.rng) {}
            game.restock();
        })
        .hp(u32::MAX)
        .sp(u32::MAX)
    }

    /// Sets health, between 1 and full.
    pub fn hp(self, hp: u32) -> Self {
        self.change(|game| game.run.hero.hp = hp.clamp(1, game.run.hero.max_hp()))
    }

    /// Sets full health, before any boon, and heals.
    pub fn max_hp(self, hp: u16) -> Self {
        self.change(|game| game.run.hero.rolled_hp = hp.max(1)).hp(u32::MAX)
    }

    /// Sets spell points, up to full.
    pub fn sp(self, sp: u32) -> Self {
        self.change(|game| game.run.hero.sp = sp.min(game.run.hero.max_sp()))
    }

    /// Sets the turns of nourishment left.
    pub fn food(self, turns: u32) -> Self {
        self.change(|game| game.run.hero.food = turns.min(tuning::FOOD_MOST))
    }

    /// Sets the purse.
    pub fn gold(self, gold: Gold) -> Self {
        self.change(|game| game.run.hero.gold = gold)
    }

    /// Sets the turn and the count of kills.
    pub fn turn_and_kills(self, turn: Turn, kills: u64) -> Self {
        self.change(|game| (game.run.turn, game.run.kills) = (turn, kills))
    }

    /// Sets a timed effect's turns.
    pub fn status(self, status: Status, turns: u16) -> Self {
        self.change(|game| game.run.hero.status_turns[status as usize] = turns)
    }

    /// Sets the personal god, ready to be prayed to.
    pub fn god(self, god: God) -> Self {
        self.change(|game| {
            (game.run.hero.god, game.run.family.god, game.run.hero.prayer_wait) =
                (Some(god), Some(god), 0)
        })
    }

    /// Teaches the family a potion or scroll.
    pub fn learn(self, kind: ItemKind) -> Self {
        self.change(|game| game.run.family.lore.learn(kind))
    }

    /// Empties the pack.
    pub fn empty_pack(self) -> Self {
        self.change(|game| game.run.hero.pack.clear())
    }

    /// Takes the hero to a floor, as if by its stairs; the game's events are then the arrival's.
    /// Under the Abzu, the hero has won.
    pub fn floor(self, depth: Depth) -> Self {
        self.change(|game| {
            if depth.is_deep() {
                game.skip_victory();
            }
            let how = if depth < game.depth() { Arrival::Up } else { Arrival::Down };
            if depth.min(Depth::LAST) != game.depth() {
                game.log.clear();
                game.change_floor(depth.min(Depth::LAST), how, None);
            }
        })
    }

    /// Makes the hero a winner who has gone on, with the Abzu's stair open.
    pub fn gone_on(self) -> Self {
        self.change(Game::skip_victory)
    }

    /// Puts the hero on a square, or the nearest free one.
    pub fn move_to(self, pos: Pos) -> Self {
        self.change(|game| game.place_hero(pos))
    }

    /// Puts the hero in the middle of the largest lit room.
    pub fn move_to_largest_room(self) -> Self {
        self.change(|game| {
            let grid = &game.floor.grid;
            let open = game.floor.rooms.iter().filter(|room| {
                grid.tile(room.centre()).is_lit() && !grid.tile(room.centre()).is_secluded()
            });
            if let Some(room) = open.max_by_key(|room| room.width() * room.height()) {
                game.place_hero(room.centre());
            }
        })
    }

    /// Puts the hero on the stairs down, found or not.
    pub fn move_to_stairs_down(self) -> Self {
        self.change(|game| {
            game.place_hero(game.floor.grid.find(Ground::StairsDown).unwrap_or(game.pos()));
        })
    }

    /// Puts the hero at a building's door, if this is the town and has it.
    pub fn move_to_door(self, building: Building) -> Self {
        self.change(|game| {
            game.place_hero(game.floor.lot(building).map_or(game.pos(), |lot| lot.door));
        })
    }

    /// Makes the whole floor and its loot remembered.
    pub fn reveal(self) -> Self {
        self.change(|game| {
            game.map_within(u16::MAX);
            game.floor.loot.iter_mut().for_each(|loot| loot.seen = true);
            game.floor.gold.iter_mut().for_each(|pile| pile.seen = true);
        })
    }

    /// Makes the halls within `reach` of the hero remembered.
    pub fn remember_within(self, reach: u16) -> Self {
        self.change(|game| game.map_within(reach))
    }

    /// Removes every monster from the floor.
    pub fn clear_monsters(self) -> Self {
        self.change(|game| {
            game.floor.monsters.clear();
            game.floor.sightings.clear();
        })
    }

    /// Removes one monster.
    pub fn remove(self, id: CreatureId) -> Self {
        self.change(|game| game.floor.monsters.retain(|monster| monster.id != id))
    }

    /// Sets a monster's health and full health.
    pub fn monster_health(self, id: CreatureId, hp: u32, max_hp: u32) -> Self {
        self.change_monster(id, |monster| {
            (monster.hp, monster.max_hp) = (hp.max(1), max_hp.max(hp).max(1))
        })
    }

    /// Holds a monster where it stands.
    pub fn hold(self, id: CreatureId, turns: u16) -> Self {
        self.change_monster(id, |monster| monster.held_turns = turns)
    }

    /// Sends a monster to sleep.
    pub fn lull(self, id: CreatureId) -> Self {
        self.change_monster(id, |monster| monster.asleep = true)
    }

    /// Makes a monster cast now, whatever its kind; the game's events are then that spell's.
    pub fn force_spell(self, id: CreatureId, spell: Spell) -> Self {
        self.change(|game| {
            game.log.clear();
            if let Some(index) = game.floor.monster_with(id) {
                game.monster_casts(index, spell);
            }
        })
    }

    /// Puts a fresh shrine under the hero, in place of the floor's own.
    pub fn shrine(self, shrine: Shrine) -> Self {
        self.change(|game| {
            let floor = &mut game.floor;
            if let Some(old) = floor.grid.find(Ground::Shrine) {
                floor.grid.set(old, Ground::Floor);
            }
            if floor.grid.ground(game.run.hero.pos).is_bare() {
                floor.grid.set(game.run.hero.pos, Ground::Shrine);
                (floor.shrine, floor.shrine_used) = (Some(shrine), false);
            }
        })
    }

    /// Lays an item on or beside the square so far east and south of the hero.
    pub fn item(self, piece: impl Into<Piece>, east: i16, south: i16) -> Self {
        self.change(|game| {
            _ = game.floor.put_loot(game.run.hero.pos.offset(east, south), piece.into().0, false)
        })
    }

    /// Lays gold on the square so far east and south of the hero, if that is bare floor.
    pub fn gold_pile(self, gold: Gold, east: i16, south: i16) -> Self {
        self.change(|game| {
            generate::put_gold(&mut game.floor, game.run.hero.pos.offset(east, south), gold)
        })
    }

    /// Puts on a piece of gear in place of what was worn.
    pub fn wear(self, piece: impl Into<Piece>) -> Self {
        self.change(|game| _ = game.run.hero.wear(piece.into().0))
    }

    /// Puts an item in the pack, if it fits, without naming it.
    pub fn give(&mut self, piece: impl Into<Piece>) -> Option<Slot> {
        self.ask(|game| game.run.hero.stow(piece.into().0).ok())
    }

    /// Places a waking monster on the free square nearest to one so far east and south of the hero.
    pub fn monster(&mut self, kind: MonsterKind, east: i16, south: i16) -> Option<CreatureId> {
        self.ask(|game| {
            let pos = game.free_square_near(game.pos().offset(east, south))?;
            let index = game.spawn(kind, pos)?;
            Some(game.floor.monsters[index].id)
        })
    }

    /// The insides of the floor's rooms, known or not.
    pub fn rooms(&self) -> &[Rect] {
        &self.0.borrow().floor.rooms
    }

    /// The secret door, while it is one.
    pub fn secret_door(&self) -> Option<Pos> {
        self.0.borrow().floor.secret_door
    }

    /// Every monster on the floor, in view or not, as it really is.
    pub fn census(&self) -> impl Iterator<Item = (MonsterKind, Pos)> + '_ {
        self.0.borrow().floor.monsters.iter().map(|monster| (monster.kind, monster.pos))
    }

    /// The hero's experience, which no screen shows.
    pub fn experience(&self) -> u64 {
        self.0.borrow().run.hero.experience
    }
}

/// An item to stage. An [`ItemKind`] converts into one plain piece; a wand has its most charges.
#[derive(Clone, Copy, Debug)]
pub struct Piece(Item);

impl From<ItemKind> for Piece {
    fn from(kind: ItemKind) -> Self {
        let charges = match kind.row().power {
            Power::Wand { charges, .. } => charges.1 as u8,
            _ => 0,
        };
        Self(Item { charges, ..Item::one(kind) })
    }
}

impl Piece {
    /// So many of something that stacks.
    pub fn stack(kind: ItemKind, count: u8) -> Self {
        let Self(item) = kind.into();
        let count = if item.is_stackable() { count.clamp(1, MOST_IN_STACK) } else { 1 };
        Self(Item { count, ..item })
    }

    /// A weapon or launcher with bonuses to hit and damage.
    pub fn weapon(kind: ItemKind, hit: u8, damage: u8) -> Self {
        Self(Item { bonus: Bonus { hit, damage, armor: 0 }, ..Item::one(kind) })
    }

    /// Armor with a bonus.
    pub fn armor(kind: ItemKind, armor: u8) -> Self {
        Self(Item { bonus: Bonus { armor, ..Bonus::NONE }, ..Item::one(kind) })
    }

    /// A wand with so many charges.
    pub fn wand(kind: ItemKind, charges: u8) -> Self {
        Self(Item { charges, ..Item::one(kind) })
    }
}
