//! A running checksum of what the hero sees. It takes figures alone, so that it outlasts any change
//! of wording, of a Rust name or of the save format.

use crc::{CRC_32_ISO_HDLC, Crc, Digest};
use naqbu_rules::{Event, Game, GearSlot, ItemView, Pos, Refusal};
use strum::VariantArray;

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

pub struct Checksum(Digest<'static, u32>);

impl Default for Checksum {
    fn default() -> Self {
        Self(CRC.digest())
    }
}

impl Checksum {
    pub fn value(&self) -> u32 {
        self.0.clone().finalize()
    }

    /// The blows of the last command, and then the hero, the creatures in view and the goods at hand.
    pub fn add_command(&mut self, game: &Game, outcome: Result<(), Refusal>) {
        self.add([outcome.is_ok()]);
        game.events().iter().for_each(|&event| self.add_event(event));
        let (hero, totals) = (game.hero(), game.totals());
        self.add([totals.turns.0, totals.kills, hero.gold.0, game.bank().balance.0]);
        self.add([game.depth().0, hero.level.into(), hero.progress.now, hero.food.now]);
        self.add([hero.hp.now, hero.hp.max, hero.sp.now, hero.armor_class, hero.melee.bonus]);
        self.add_square(hero.pos);
        game.statuses().for_each(|(status, turns)| self.add([status as u16, turns]));
        for creature in game.creatures() {
            self.add([creature.kind as u32, creature.health.now, creature.asleep.into()]);
            self.add_square(creature.pos);
        }
        let worn = GearSlot::VARIANTS.iter().filter_map(|&slot| game.worn(slot));
        worn.chain(game.pack().map(|carried| carried.item)).for_each(|item| self.add_item(item));
        for ware in game.shop().iter().flat_map(|shop| &shop.wares) {
            self.add([ware.shelf.0.into(), ware.price.0]);
            self.add_item(ware.item);
        }
    }

    /// Every known square of the floor, and what lies on it.
    pub fn add_map(&mut self, game: &Game) {
        for pos in game.bounds().squares() {
            self.add([game.terrain(pos).map_or(' ', |terrain| terrain.glyph())]);
            game.square(pos).gold.into_iter().for_each(|gold| self.add([gold.0]));
            game.pile(pos).for_each(|item| self.add_item(item));
        }
    }

    fn add_event(&mut self, event: Event) {
        let (sort, figure, pos) = match event {
            Event::Hit { who, damage, .. } => (1, damage, who.pos),
            Event::Missed { who, .. } => (2, 0, who.pos),
            Event::Killed(who) => (3, 0, who.pos),
            Event::Struck { by, damage, .. } => (4, damage, by.pos),
            Event::Dodged { by, .. } => (5, 0, by.pos),
            Event::CreatureCast { by, spell, .. } => (6, spell as u32, by.pos),
            Event::Cast { to, .. } | Event::Zapped { to, .. } | Event::Shot { to, .. } => {
                (7, 0, to)
            }
            _ => return,
        };
        self.add([sort, figure]);
        self.add_square(pos);
    }

    fn add_item(&mut self, item: ItemView) {
        let kind = item.kind.map_or(u8::MAX, |kind| kind as u8);
        self.add([kind, item.count, item.charges.unwrap_or(0)]);
        self.add([item.bonus.hit, item.bonus.damage, item.bonus.armor]);
    }

    fn add_square(&mut self, pos: Pos) {
        self.add([pos.x, pos.y].map(i16::cast_unsigned));
    }

    fn add<T: Into<u64>>(&mut self, figures: impl IntoIterator<Item = T>) {
        figures.into_iter().for_each(|figure| self.0.update(&figure.into().to_le_bytes()));
    }
}
