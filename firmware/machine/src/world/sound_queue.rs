//! What the world has given to be heard since the host last listened.

use heapless::Vec;
use naqbu_rules::{
    Arrival, Event, Figure, FloodEvent, Harm, Hunger, Incantation, ItemVerb, Refusal, Spell,
    Strike, Trait,
};
use naqbu_sound::Cue;
use strum::VariantArray;

/// More foes than this, seen at once, are not named one by one.
const MOST_NAMED: usize = 4;

#[derive(Default)]
pub(crate) struct SoundQueue {
    /// No cue is in it twice, so it cannot fill.
    pub cues: Vec<Cue, { Cue::VARIANTS.len() }>,
    /// The foes that came into view, unique ones first.
    pub foes: Vec<Figure, MOST_NAMED>,
}

impl SoundQueue {
    pub(super) fn notice(&mut self, event: Event) {
        cue(event).into_iter().for_each(|cue| self.sound(cue));
        match event {
            Event::Arrived { .. } => self.foes.clear(),
            Event::Sighted { who, foe: true, .. } if is_unique(who) => {
                self.foes.truncate(MOST_NAMED - 1);
                self.foes.insert(0, who).ok();
            }
            Event::Sighted { who, foe: true, .. } => _ = self.foes.push(who),
            _ => {}
        }
    }

    pub(super) fn refuse(&mut self, refusal: Refusal) {
        self.sound(if refusal == Refusal::Blocked { Cue::Bump } else { Cue::Refuse });
    }

    pub(crate) fn sound(&mut self, cue: Cue) {
        if !self.cues.contains(&cue) {
            self.cues.push(cue).ok();
        }
    }
}

pub(crate) fn is_unique(who: Figure) -> bool {
    who.kind.row().has(Trait::Unique)
}

/// Whether it must be told before anything else.
pub(crate) fn is_alarming(event: Event) -> bool {
    matches!(cue(event), Some(Cue::Danger | Cue::Boss | Cue::Death | Cue::Marked | Cue::WaterCame))
}

fn cue(event: Event) -> Option<Cue> {
    Some(match event {
        Event::Stepped { .. } => Cue::Step,
        Event::Stumbled => Cue::Bump,
        Event::DoorOpened(_) => Cue::Door,
        Event::SecretFound(_) | Event::StairOpened(_) => Cue::Secret,
        Event::Arrived { how: Arrival::Start, .. } => return None,
        Event::Arrived { how: Arrival::Down, .. } => Cue::StairsDown,
        Event::Arrived { how: Arrival::Up, .. } => Cue::StairsUp,
        Event::Arrived { how: Arrival::Borer, .. } | Event::BorerStirred(_) => Cue::Thunder,
        Event::Arrived { .. }
        | Event::Teleported { .. }
        | Event::TradedPlaces { .. }
        | Event::Vanished { .. } => Cue::Teleport,

        Event::Sighted { who, foe: true, .. } if is_unique(who) => Cue::Boss,
        Event::Sighted { foe: true, .. } => Cue::Foe,
        Event::Hit { how: Strike::Magic, .. } => return None,
        Event::Hit { .. } => Cue::Hit,
        Event::Missed { .. } => Cue::Miss,
        Event::Killed(_) | Event::ImageSplashed(_) => Cue::Kill,
        Event::Shot { .. } => Cue::Shot,
        Event::Struck { damage: 1.., .. } | Event::Hurt { by: Harm::Spell(..), .. } => Cue::Hurt,
        Event::Dodged { .. } => Cue::Dodge,
        Event::HealthLow => Cue::Danger,
        Event::HungerChanged { now, worse: true } if now >= Hunger::Weak => Cue::Danger,
        Event::StatusBegan { status, renewed: false } if status.is_bad() => Cue::Affliction,
        Event::Hurt { .. } | Event::Robbed { .. } | Event::Drained | Event::Shrieked(_) => {
            Cue::Affliction
        }
        Event::Died(_) => Cue::Death,
        Event::Won => Cue::Victory,

        Event::Cast { incantation: Incantation::Fire | Incantation::Maqlu, .. }
        | Event::CreatureCast { spell: Spell::BreatheFire, .. } => Cue::Flame,
        Event::Cast { incantation: Incantation::WordOfMarduk | Incantation::UdugHul, .. } => {
            Cue::Thunder
        }
        Event::Cast { .. } | Event::RecallBegan => Cue::Spell,
        Event::Zapped { .. } => Cue::Bolt,
        Event::CreatureCast { .. } | Event::ShedSkin(_) => Cue::Hex,
        Event::Prayed { .. } | Event::Offered { .. } | Event::Reprieved => Cue::Prayer,
        Event::Consumed { item, .. } => match item.usage() {
            Some(ItemVerb::Quaff) => Cue::Drink,
            Some(ItemVerb::Read) => Cue::Spell,
            _ => Cue::Eat,
        },
        Event::Healed(_) => Cue::Heal,
        Event::LevelGained(_) | Event::Mastered(_) => Cue::LevelUp,

        Event::PickedUp(_) | Event::Took(_) => Cue::Loot,
        Event::NoRoom(_) => Cue::Refuse,
        Event::Dropped(_) | Event::Stored(_) | Event::Equipped(_) => Cue::Handle,
        Event::FoundGold(_)
        | Event::Recovered(_)
        | Event::Bought { .. }
        | Event::Sold { .. }
        | Event::Deposited(_)
        | Event::Withdrew(_)
        | Event::Ordered { .. } => Cue::Gold,
        Event::Upgraded(_)
        | Event::Enchanted(_)
        | Event::Identified(_)
        | Event::Received(_)
        | Event::Gift { .. } => Cue::Treasure,
        Event::Flood(event) => return flood_cue(event),
        _ => return None,
    })
}

fn flood_cue(event: FloodEvent) -> Option<Cue> {
    Some(match event {
        FloodEvent::Scored { multiplier, .. } | FloodEvent::ChainGrew { multiplier } => {
            Cue::chain(multiplier)
        }
        FloodEvent::ChainBroke { .. } => Cue::ChainBroken,
        FloodEvent::Marked(_) => Cue::Marked,
        FloodEvent::BlowFell { hit_hero: true, .. } => Cue::BlowLanded,
        FloodEvent::BlowFell { hit_hero: false, .. } => Cue::BlowMissed,
        FloodEvent::DoubleBlow(_) => Cue::DoubleBlow,
        FloodEvent::SwungAtNothing => Cue::Miss,
        FloodEvent::Burst { reach: 0, .. } => Cue::Bolt,
        FloodEvent::Burst { .. } => Cue::Flame,
        FloodEvent::WaterCame => Cue::WaterCame,
        FloodEvent::WaterHurt { .. } => Cue::WaterHurt,
        FloodEvent::Drowned(_) => Cue::Drowned,
        FloodEvent::GuardianFell { .. } => Cue::StairsOpen,
        FloodEvent::EnkiPhase(_) => Cue::Boss,
        FloodEvent::FloorDone => Cue::Treasure,
        FloodEvent::BoonTaken(_) => Cue::Prayer,
        // The kill that held it has a sound already.
        FloodEvent::WaterHeld => return None,
    })
}
