//! Prayers and shrines.

use super::{Outcome, TimeTaken};
use crate::content::favor;
use crate::state::{Ground, Item};
use crate::units::share;
use crate::{
    Cure, Effect, Event, Game, God, ItemKind, Power, Refusal, Shrine, Status, Strike, Terrain,
    Trait, tuning,
};

const RATIONS: Item = Item::stack(ItemKind::Ration, favor::NIDABA_RATIONS);

impl Game {
    pub(super) fn pray(&mut self) -> Outcome {
        let god = self.run.hero.god.ok_or(Refusal::NoGod)?;
        if self.run.hero.prayer_wait > 0 {
            return Err(Refusal::PrayedTooSoon(self.run.hero.prayer_wait));
        }
        if god == God::Nidaba && !self.can_receive(RATIONS) {
            return Err(Refusal::PackFull);
        }
        self.run.hero.prayer_wait = favor::PRAYER_WAIT;
        self.emit(Event::Prayed { god, at: self.pos() });
        match god {
            God::Samas => {
                self.map_within(favor::PRAYER_MAP_REACH);
                self.lengthen(Status::Sunlit, favor::SUNLIGHT_TURNS);
                self.look_around();
                self.smite(god);
            }
            God::Nanna => self.reveal_by_moonlight(),
            God::Istar => self.lengthen(Status::Furious, favor::FURY_TURNS),
            God::Gula => {
                let amount = share(self.run.hero.max_hp(), favor::GULA_HEALING_PERCENT);
                self.take_effect(Effect::Heal { amount, cure: Cure::Poison });
            }
            God::Nabu => self.identify_pack(),
            God::Nergal => self.smite(god),
            God::Nidaba => self.receive(RATIONS),
            God::Ninurta => self.run.hero.boons.guided_hits = favor::GUIDED_HITS,
        }
        Ok(TimeTaken::Action)
    }

    pub(super) fn make_offering(&mut self) -> Outcome {
        let Some(Terrain::Shrine(shrine)) = self.terrain(self.pos()) else {
            return Err(Refusal::NoShrine);
        };
        if shrine == Shrine::Pabilsag && !self.can_receive(self.quiver()) {
            return Err(Refusal::PackFull);
        }
        let price = Shrine::price(self.depth());
        self.pay(price)?;
        self.floor.shrine_used = true;
        self.emit(Event::Offered { shrine, at: self.pos(), price });
        self.grant_boon(shrine);
        Ok(TimeTaken::Action)
    }

    pub(crate) fn grant_boon(&mut self, shrine: Shrine) {
        let add_one = |count: &mut u8| *count = count.saturating_add(1);
        let hero = &mut self.run.hero;
        match shrine {
            Shrine::An => {
                let wound = hero.max_hp() - hero.hp;
                add_one(&mut hero.boons.an);
                hero.hp = hero.max_hp() - wound;
            }
            Shrine::Ereskigal => add_one(&mut hero.boons.reprieves),
            Shrine::Girra => add_one(&mut hero.boons.girra),
            Shrine::Nuska => add_one(&mut hero.boons.nuska),
            Shrine::Zababa => add_one(&mut hero.boons.zababa),
            Shrine::Ningiszida => add_one(&mut hero.boons.ningiszida),
            Shrine::Iskur => hero.ranged.iter_mut().chain(&mut hero.pack).for_each(recharge),
            Shrine::Enlil => self.lengthen(Status::Hasted, favor::ENLIL_TURNS),
            Shrine::Papsukkal => self.show_the_way(),
            Shrine::Ninazu => self.take_effect(Effect::FULL_HEAL),
            Shrine::Gestinanna => self.identify_pack(),
            Shrine::Pabilsag => self.receive(self.quiver()),
        }
    }

    fn smite(&mut self, god: God) {
        self.for_each_foe_in_sight(|game, index| {
            let monster = game.floor.monsters[index];
            let is_doubled = god == God::Samas && monster.is(Trait::Dead);
            if god == God::Nergal && monster.is(Trait::Plaguebearer) {
                game.emit(Event::StoodFirm(monster.figure()));
            } else {
                let percent = favor::SMITE_PERCENT << u32::from(is_doubled);
                game.damage(index, Strike::Magic, share(monster.max_hp, percent));
            }
        });
    }

    fn reveal_by_moonlight(&mut self) {
        self.map_within(favor::PRAYER_MAP_REACH);
        for index in 0..self.floor.monsters.len() {
            if self.floor.monsters[index].pos.distance(self.pos()) <= favor::PRAYER_MAP_REACH {
                self.remember_creature(index);
            }
        }
    }

    fn show_the_way(&mut self) {
        self.map_within(tuning::PAPSUKKAL_REACH);
        for stairs in [Ground::StairsDown, Ground::StairsUp] {
            if let Some(pos) = self.floor.grid.find(stairs) {
                self.floor.grid.remember(pos);
            }
        }
    }

    /// For the ready launcher, else the first in the pack, else a sling.
    fn quiver(&self) -> Item {
        let kind =
            self.run.hero.belongings().find_map(Item::ammunition).unwrap_or(ItemKind::IronShot);
        Item::stack(kind, favor::PABILSAG_SHOTS)
    }

    fn receive(&mut self, item: Item) {
        self.emit(Event::Received(self.describe(item)));
        self.acquire(item);
    }
}

fn recharge(item: &mut Item) {
    if let Power::Wand { charges, .. } = item.kind.row().power {
        item.charges =
            item.charges.saturating_add(share(charges.1.into(), favor::ISKUR_CHARGE_PERCENT) as u8);
    }
}
