//! What the hero noticed while a command played out.

use core::fmt;

use crate::{
    Building, Depth, Element, Figure, FloodEvent, God, Gold, Grade, Harm, Hunger, Incantation,
    ItemView, MonsterKind, Patronage, Pos, Service, ShopKind, Shrine, Site, Spell, Status, Terrain,
    Verb,
};

/// How the hero hurt a creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strike {
    /// With the weapon in hand.
    Melee,
    /// With a blow that Šarur guided.
    Guided,
    /// With ammunition.
    Shot,
    /// With a wand, an incantation or a prayer.
    Magic,
}

/// How the hero came to a floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// The run begins here.
    Start,
    /// Down a stair.
    Down,
    /// Up a stair.
    Up,
    /// By Word of Recall, either way.
    Recall,
    /// From the obelisk.
    Obelisk,
    /// On a borer's back.
    Borer,
}

/// One thing the hero noticed, complete in itself so that it can be worded or drawn later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "fields are described with their variant")]
pub enum Event {
    /// The hero walked.
    Stepped { from: Pos, to: Pos },
    /// The confused hero walked into a wall.
    Stumbled,
    /// The hero was carried across the floor at once.
    Teleported { from: Pos, to: Pos },
    /// The hero is on another floor; earlier events happened on the last one.
    Arrived { depth: Depth, how: Arrival, first_visit: bool },
    /// The floor just reached is a new one of the Deep.
    Beheld(Site),
    /// The floor just reached has grown anew, with nothing on it to gain.
    Regrown,
    /// The hero has now mastered this many of the me.
    Mastered(Grade),
    /// The stair under the Abzu opened here.
    StairOpened(Pos),
    /// The hero touched a borer, which will go at the next touch.
    BorerStirred(Figure),
    /// The hero stepped onto stairs or an unused shrine.
    Reached(Terrain),
    /// A door swung open in sight.
    DoorOpened(Pos),
    /// A wall turned out to be a door.
    SecretFound(Pos),

    /// A creature came into view; `first` if the hero had never seen its kind. Townsfolk are sighted
    /// again, as `first`, when one of their kind first comes near.
    Sighted { who: Figure, foe: bool, first: bool },
    /// A foe is now next to the hero.
    Approached(Figure),
    /// A creature in view walked to `who.pos`.
    CreatureStepped { who: Figure, from: Pos },
    /// A creature in view woke.
    Woke(Figure),
    /// A creature blinked or was sent away from `who.pos`; `to` only if that is in view.
    Vanished { who: Figure, to: Option<Pos> },
    /// A creature was called into view.
    Summoned(Figure),
    /// Another Enki rose from the water. Either of them may now be the god.
    ImageRose(Figure),
    /// The struck Enki traded places with one of his images, which ends a flurry.
    SlippedAway(Figure),
    /// What was hit was only an image.
    ImageSplashed(Figure),
    /// Enki traded places with the hero, who now stands at `who.pos`; he stands at `hero_was`.
    TradedPlaces { who: Figure, hero_was: Pos },
    /// The Serpent is whole again.
    ShedSkin(Figure),
    /// Mushrooms screamed and woke the neighbourhood.
    Shrieked(Figure),
    /// The net holds a creature.
    Held(Figure),
    /// A great one stayed where it was.
    StoodFirm(Figure),

    /// The hero hurt a creature.
    Hit { who: Figure, how: Strike, damage: u32 },
    /// The hero missed a creature.
    Missed { who: Figure, how: Strike },
    /// A creature died.
    Killed(Figure),
    /// A creature's blow landed. Beggars and thieves do no damage.
    Struck { by: Figure, verb: Verb, element: Option<Element>, damage: u32 },
    /// A creature's blow missed.
    Dodged { by: Figure, verb: Verb },
    /// A creature cast at `to`: the hero's square, or its own.
    CreatureCast { by: Figure, spell: Spell, to: Pos },
    /// The hero lost health to something other than a blow.
    Hurt { by: Harm, damage: u32 },
    /// A thief took gold.
    Robbed { by: Figure, gold: Gold },
    /// A dead thief's takings came back.
    Recovered(Gold),
    /// The hero lost experience.
    Drained,
    /// Health fell to a dangerous level.
    HealthLow,
    /// Ereškigal refused the hero, who lives.
    Reprieved,
    /// The run ended in death.
    Died(Harm),
    /// Enki is dead and the run is won.
    Won,

    /// The hero spoke an incantation; `to` is where a bolt stopped, else `from`.
    Cast { incantation: Incantation, from: Pos, to: Pos },
    /// The hero aimed a wand.
    Zapped { wand: ItemView, from: Pos, to: Pos },
    /// The hero shot one piece of ammunition.
    Shot { ammunition: ItemView, from: Pos, to: Pos },
    /// The hero drank, read or ate one of these, named as it is now known.
    Consumed { item: ItemView, at: Pos },
    /// The hero prayed.
    Prayed { god: God, at: Pos },
    /// A shrine gave its boon.
    Offered { shrine: Shrine, at: Pos, price: Gold },
    /// The hero regained health at once.
    Healed(u32),
    /// A timed effect began, or (`renewed`) was lengthened.
    StatusBegan { status: Status, renewed: bool },
    /// A timed effect ended or was cured.
    StatusEnded(Status),
    /// The word for the hero's hunger changed.
    HungerChanged { now: Hunger, worse: bool },
    /// A Word of Recall started counting down.
    RecallBegan,
    /// The hero gained a level.
    LevelGained(u8),
    /// The āšipu can speak a new incantation.
    Learned(Incantation),

    /// Something lies underfoot, with `others` more beneath it.
    Underfoot { item: ItemView, others: u8 },
    /// Gold was picked up.
    FoundGold(Gold),
    /// Something was picked up.
    PickedUp(ItemView),
    /// Something wanted stayed on the floor because the pack is full.
    NoRoom(ItemView),
    /// Something was put down.
    Dropped(ItemView),
    /// Gear was put on by choice.
    Equipped(ItemView),
    /// Better gear went straight on.
    Upgraded(ItemView),
    /// Worn gear gained a plus.
    Enchanted(ItemView),
    /// A potion or scroll became known; its `appearance` is what it was called before.
    Identified(ItemView),
    /// A god or shrine gave something.
    Received(ItemView),
    /// The hero passed a few words with a friend, and changed places with one who walks.
    Greeted(Figure),
    /// The grateful townsperson handed something over.
    Gift { from: Figure, item: ItemView },

    /// The hero stands at a building's door.
    Entered(Building),
    /// The shops have new goods.
    Restocked,
    /// The bank paid interest.
    Interest(Gold),
    /// Goods were bought.
    Bought { item: ItemView, price: Gold },
    /// Goods were sold.
    Sold { item: ItemView, price: Gold },
    /// A shopkeeper thinks better of the family.
    PatronageRose { shop: ShopKind, to: Patronage },
    /// Gold went into the bank.
    Deposited(Gold),
    /// Gold came out of the bank.
    Withdrew(Gold),
    /// Something was left at home.
    Stored(ItemView),
    /// Something was taken from home.
    Took(ItemView),
    /// An improvement or service was paid for.
    Ordered { service: Service, price: Gold },

    /// Something that happens only in the Flood.
    Flood(FloodEvent),
}

/// Why automatic movement must stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "their Display says it")]
pub enum Disturbance {
    FoeAppeared(MonsterKind),
    FoeAdjacent(MonsterKind),
    Damage,
    Robbed,
    Status(Status),
    Hunger(Hunger),
    Teleport,
    Stairs,
    Shrine,
    Door,
    Secret,
    Gift,
    RunOver,
}

impl Event {
    /// Whether this stops walking, running, travel, exploring and rest, and why.
    pub fn disturbance(&self) -> Option<Disturbance> {
        Some(match *self {
            Self::Sighted { who, foe: true, .. } => Disturbance::FoeAppeared(who.kind),
            Self::Approached(who) => Disturbance::FoeAdjacent(who.kind),
            Self::Struck { damage: 1.., .. } | Self::Hurt { .. } => Disturbance::Damage,
            Self::Robbed { .. } => Disturbance::Robbed,
            Self::StatusBegan { status, renewed: false } => Disturbance::Status(status),
            Self::HungerChanged { now, worse: true } if now >= Hunger::Hungry => {
                Disturbance::Hunger(now)
            }
            Self::Teleported { .. } | Self::TradedPlaces { .. } => Disturbance::Teleport,
            Self::Arrived { how: Arrival::Recall | Arrival::Obelisk, .. } => Disturbance::Teleport,
            Self::BorerStirred(_) => Disturbance::Stairs,
            Self::Reached(Terrain::Shrine(_)) => Disturbance::Shrine,
            Self::Arrived { .. } | Self::Reached(_) => Disturbance::Stairs,
            Self::Entered(_) => Disturbance::Door,
            Self::SecretFound(_) => Disturbance::Secret,
            Self::Gift { .. } => Disturbance::Gift,
            Self::Died(_) | Self::Won => Disturbance::RunOver,
            _ => return None,
        })
    }

    fn importance(&self) -> Importance {
        match self {
            Self::CreatureStepped { .. }
            | Self::Dodged { .. }
            | Self::Woke(_)
            | Self::DoorOpened(_) => Importance::Slight,
            Self::Died(_)
            | Self::Won
            | Self::Arrived { .. }
            | Self::Reprieved
            | Self::HealthLow => Importance::Vital,
            Self::Struck { .. }
            | Self::Hit { .. }
            | Self::Missed { .. }
            | Self::CreatureCast { .. } => Importance::Routine,
            _ => Importance::Notable,
        }
    }
}

impl fmt::Display for Disturbance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::FoeAppeared(kind) => write!(f, "{} in sight", kind.row().short_name),
            Self::FoeAdjacent(kind) => write!(f, "{} beside you", kind.row().short_name),
            Self::Status(status) => write!(f, "now {}", status.name()),
            Self::Hunger(hunger) => write!(f, "now {}", hunger.name()),
            Self::Damage => f.write_str("you are hurt"),
            Self::Robbed => f.write_str("you are robbed"),
            Self::Teleport => f.write_str("you are somewhere else"),
            Self::Stairs => f.write_str("stairs"),
            Self::Shrine => f.write_str("a shrine"),
            Self::Door => f.write_str("a door"),
            Self::Secret => f.write_str("a secret door"),
            Self::Gift => f.write_str("a gift"),
            Self::RunOver => f.write_str("the run is over"),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Importance {
    Slight,
    Routine,
    Notable,
    Vital,
}

/// The events of one command. When it is full, the oldest of the least important makes way.
#[derive(Clone, Debug, Default)]
pub(crate) struct EventLog {
    events: heapless::Vec<Event, 192>,
    /// The events are the last command's, kept until this one is known not to be refused.
    stale: bool,
}

impl EventLog {
    pub fn begin(&mut self) {
        self.stale = true;
    }

    pub fn end(&mut self, carried_out: bool) {
        if core::mem::take(&mut self.stale) && carried_out {
            self.events.clear();
        }
    }

    pub fn push(&mut self, event: Event) {
        self.end(true);
        if self.events.is_full() {
            let least = self.events.iter().map(Event::importance).zip(0usize..).min();
            if let Some((_, index)) = least.filter(|&(least, _)| least <= event.importance()) {
                self.events.remove(index);
            }
        }
        self.events.push(event).ok();
    }

    pub fn clear(&mut self) {
        self.events.clear();
    }

    pub fn as_slice(&self) -> &[Event] {
        &self.events
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_log_keeps_what_matters() {
        let mut log = EventLog::default();
        log.push(Event::LevelGained(2));
        (0..500).for_each(|_| log.push(Event::DoorOpened(Pos::new(1, 1))));
        assert_eq!(log.as_slice()[0], Event::LevelGained(2));
        (0..500).for_each(|_| log.push(Event::Drained));
        log.push(Event::Died(Harm::Poison));
        (0..500).for_each(|_| log.push(Event::Drained));
        assert!(log.as_slice().contains(&Event::Died(Harm::Poison)));
    }
}
