//! Which look each event starts, where, and how long after the command.

use naqbu_records::Millis;
use naqbu_rules::{Event, Figure, Game, Harm, Incantation, ItemView, Pos, Spell, Strike, Trait};

use super::style::SpellLook;
use super::{Caption, Spells, flood, table};
use crate::creatures::{REPLY, creature_colour};

const FLIGHT: Millis = Millis(table::FLIGHT as u64);
/// Between the blows of one flurry.
const FLURRY: Millis = Millis(70);
/// However much happens in one turn, its last look starts no later than this.
const LATEST: Millis = Millis(520);
/// A wound is heavy if it takes this share of full health.
const HEAVY_PERCENT: u32 = 15;

impl Spells {
    /// Starts the looks of the last command's events.
    pub(crate) fn observe(&mut self, game: &Game, now: Millis) {
        self.forget_ended(now);
        let mut cues = Triggers { spells: self, game, now, delay: Millis(0) };
        game.events().iter().for_each(|&event| cues.cue(event));
    }
}

struct Triggers<'a> {
    spells: &'a mut Spells,
    game: &'a Game,
    now: Millis,
    delay: Millis,
}

impl Triggers<'_> {
    fn cue(&mut self, event: Event) {
        let (hero, is_flood) = (self.game.pos(), self.game.flood().is_some());
        match event {
            Event::Cast { incantation, from, to } if is_flood => {
                self.aim(flood::shot(incantation), from, to)
            }
            Event::Prayed { god, at } if is_flood => self.at(flood::prayer(god), at),
            Event::LevelGained(_) if is_flood => self.at(flood::LEVEL, hero),
            Event::Flood(event) => {
                if let Some((look, source, target)) = flood::look_of(event, hero) {
                    self.spells.play(look, (source, target), Caption::None, self.now, Millis(0));
                }
            }

            Event::Cast { incantation, from, to } => self.cast(incantation, from, to),
            Event::Zapped { wand: item, from, to } | Event::Shot { ammunition: item, from, to } => {
                self.aim(look_of(item), from, to)
            }
            Event::Consumed { item, at } => {
                self.between(look_of(item), at, self.teleported_to().unwrap_or(at))
            }
            Event::Prayed { god, at } => self.at(table::prayer(god), at),
            Event::Offered { shrine, at, .. } => self.at(table::boon(shrine), at),
            Event::CreatureCast { by, spell, to } => self.creature_casts(by, spell, to),

            Event::Hit { who, how, damage } => self.hit(who, how, damage),
            Event::Missed { who, .. } => self.between(table::MISS, hero, who.pos),
            Event::Killed(who) if who.kind.row().has(Trait::Unique) => {
                self.with_figure(table::GREAT_KILL, who)
            }
            Event::Killed(who) => self.with_figure(table::KILL, who),
            Event::Struck { by, element, damage: damage @ 1.., .. } => {
                self.wound(table::wound(element), by.pos, damage)
            }
            Event::Hurt { by: Harm::Spell(..), damage } => {
                self.wound(table::wound(None), hero, damage)
            }
            Event::Hurt { by: Harm::Poison, .. } => self.at(table::POISON, hero),

            Event::Vanished { who, to } => {
                self.at(table::FOLD_IN, who.pos);
                to.into_iter().for_each(|to| self.at(table::FOLD_OUT, to));
            }
            Event::Summoned(who) => self.at(table::SUMMONED, who.pos),
            Event::ImageRose(who) | Event::ImageSplashed(who) | Event::SlippedAway(who) => {
                self.at(table::SPLASH, who.pos)
            }
            Event::ShedSkin(who) => self.with_figure(table::SHED_SKIN, who),
            Event::Shrieked(who) => self.at(table::SHRIEK, who.pos),
            Event::Held(who) => self.at(table::SNARED, who.pos),
            Event::StoodFirm(who) => self.at(table::FIRM, who.pos),
            Event::Woke(who) => self.at(table::WAKING, who.pos),
            Event::Sighted { who, first: true, .. } if who.kind.row().has(Trait::Unique) => {
                self.at(table::GREAT_ONE, who.pos)
            }

            Event::Robbed { by, .. } => self.between(table::THEFT, hero, by.pos),
            Event::Gift { from, .. } => self.between(table::GIFT, from.pos, hero),
            Event::FoundGold(gold) | Event::Recovered(gold) => {
                self.gain(table::COINS, u32::try_from(gold.0).unwrap_or(u32::MAX))
            }
            Event::Healed(health @ 1..) => self.gain(table::HEALED, health),
            Event::PickedUp(_) => self.at(table::PICKUP, hero),
            Event::LevelGained(_) => self.at(table::LEVEL, hero),
            Event::Drained => self.at(table::DRAINED, hero),
            Event::Reprieved => self.at(table::REPRIEVE, hero),
            Event::Died(_) => self.at(table::DEATH, hero),
            Event::SecretFound(door) => self.at(table::SECRET, door),
            Event::DoorOpened(door) => self.at(table::DOOR_DUST, door),
            _ => {}
        }
    }

    fn play(&mut self, look: SpellLook, source: Pos, target: Pos, caption: Caption) {
        // The only numbers on the Flood's map are points.
        let is_number = matches!(caption, Caption::Loss(_) | Caption::Gain(_));
        let caption =
            if is_number && self.game.flood().is_some() { Caption::None } else { caption };
        self.spells.play(look, (source, target), caption, self.now, self.delay.min(LATEST));
    }

    fn between(&mut self, look: SpellLook, source: Pos, target: Pos) {
        self.play(look, source, target, Caption::None);
    }

    fn at(&mut self, look: SpellLook, square: Pos) {
        self.between(look, square, square);
    }

    /// What follows waits for it to arrive.
    fn aim(&mut self, look: SpellLook, source: Pos, target: Pos) {
        self.between(look, source, target);
        self.delay += FLIGHT;
    }

    fn gain(&mut self, look: SpellLook, amount: u32) {
        self.play(look, self.game.pos(), self.game.pos(), Caption::Gain(amount));
    }

    fn with_figure(&mut self, look: SpellLook, who: Figure) {
        let figure = Caption::Figure(who.kind.row().glyph, creature_colour(who.kind));
        self.play(look, who.pos, who.pos, figure);
    }

    fn teleported_to(&self) -> Option<Pos> {
        self.game.events().iter().find_map(|event| match *event {
            Event::Teleported { to, .. } => Some(to),
            _ => None,
        })
    }

    fn cast(&mut self, incantation: Incantation, from: Pos, to: Pos) {
        let look = table::incantation(incantation);
        if incantation.row().aimed {
            self.aim(look, from, to);
        } else {
            self.between(look, from, self.teleported_to().unwrap_or(to));
        }
    }

    fn creature_casts(&mut self, by: Figure, spell: Spell, to: Pos) {
        self.delay = self.delay.max(REPLY);
        if to == by.pos {
            self.at(table::spell(spell), to)
        } else {
            self.aim(table::spell(spell), by.pos, to)
        }
    }

    fn hit(&mut self, who: Figure, how: Strike, damage: u32) {
        let hero = self.game.pos();
        self.total(table::DAMAGE, hero, who.pos, damage);
        match how {
            Strike::Melee => self.between(table::BLOW, hero, who.pos),
            Strike::Guided => self.between(table::GUIDED_BLOW, hero, who.pos),
            Strike::Shot | Strike::Magic => return,
        }
        self.delay += FLURRY;
    }

    fn wound(&mut self, look: SpellLook, from: Pos, damage: u32) {
        let hero = self.game.hero();
        self.delay = self.delay.max(REPLY);
        self.total(look, from, hero.pos, damage);
        if damage.saturating_mul(100) >= hero.hp.max * HEAVY_PERCENT {
            self.at(table::HEAVY_WOUND, hero.pos);
        }
    }

    /// One square shows one number: what it has lost in this turn.
    fn total(&mut self, look: SpellLook, source: Pos, target: Pos, mut damage: u32) {
        for playing in self.spells.playing.iter_mut().filter(|playing| playing.target == target) {
            if let Caption::Loss(earlier) = playing.caption {
                damage += if playing.cued == self.now { earlier } else { 0 };
                playing.caption = Caption::None;
            }
        }
        self.play(look, source, target, Caption::Loss(damage));
    }
}

/// A potion or scroll that is still unknown shows nothing that would name it.
fn look_of(item: ItemView) -> SpellLook {
    item.kind.map_or(table::PICKUP, table::item)
}
