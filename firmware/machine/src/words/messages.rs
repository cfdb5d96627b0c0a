//! The wording of messages.

use core::fmt::{self, Display};

use naqbu_render::Rgb888;
use naqbu_rules::{
    Arrival, Element, Event, Figure, Harm, Hunger, ItemKind, ItemVerb, ItemView, MonsterKind,
    Service, Site, Spell, Status, Strike, Terrain, tuning,
};
use naqbu_ui::text::{Capital, Counted, Line};
use naqbu_ui::theme::{BRIGHT, DANGER, GOLD, GOOD, MAGIC, QUIET, TEXT, WARNING};

use super::The;
use crate::words::{Entry, Note};

type Message = Option<(Line, Rgb888)>;

macro_rules! say {
    ($colour:expr, $($words:tt)*) => {
        Some((Line::of(format_args!($($words)*)), $colour))
    };
}

/// A stack with its count, where that is more than one.
pub(crate) struct Stack(pub ItemView);

impl Display for Stack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.count {
            ..=1 => self.0.fmt(f),
            count => write!(f, "{} ×{count}", self.0),
        }
    }
}

/// How often, after a space; nothing for once.
struct Times(u16);

impl Display for Times {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            ..=1 => Ok(()),
            2 => f.write_str(" twice"),
            times => write!(f, " {times} times"),
        }
    }
}

/// The entry's words and colour, unless it goes without saying.
pub(crate) fn word(entry: &Entry) -> Message {
    match entry.note {
        Note::Event(Event::Flood(event)) => super::flood::word(event),
        Note::Event(event) => summed(event, entry).or_else(|| {
            let topics = [travel, creatures, harm, magic, body, goods];
            let (line, colour) = topics.iter().find_map(|topic| topic(event))?;
            match line.strip_suffix(['.', '!']).filter(|_| entry.times > 1) {
                Some(start) => {
                    say!(colour, "{start},{}{}", Times(entry.times), &line[start.len()..])
                }
                None => Some((line, colour)),
            }
        }),
        Note::Refused(refusal) => say!(WARNING, "{refusal}"),
        Note::Stopped(reason) => say!(QUIET, "You stop: {reason}."),
        Note::Said(words) => say!(TEXT, "{words}"),
        Note::Setting(name, value) => say!(TEXT, "{name}: {value}."),
    }
}

/// The messages that may tell of several blows, or of several creatures of one kind.
fn summed(event: Event, entry: &Entry) -> Message {
    let is_group = entry.creatures > 1;
    let verb = |of_one, of_many| if is_group { of_many } else { of_one };
    let others = fmt::from_fn(|f| match entry.creatures {
        ..=1 => Ok(()),
        2 => f.write_str(" and another"),
        creatures => write!(f, " and {} others", creatures - 1),
    });
    let they = |who| Line::of(format_args!("{}{others}", subject(who)));
    // A group's size says enough of how many blows there were.
    let often = Times(if is_group { 1 } else { entry.times });
    let in_all = if entry.times > 1 { " in all" } else { "" };
    let total = |damage: u32| Line::of(format_args!("{often} ({damage}{in_all})"));
    match event {
        Event::Hit { who, how, damage } => match (how, total(damage)) {
            (Strike::Melee, total) => say!(BRIGHT, "You hit {}{total}.", the(who)),
            (Strike::Guided, total) => say!(GOLD, "Šarur smites {}{total}!", the(who)),
            (Strike::Shot, total) => say!(BRIGHT, "Your shot hits {}{total}.", the(who)),
            (Strike::Magic, total) => {
                say!(BRIGHT, "{} {} blasted{total}.", they(who), verb("is", "are"))
            }
        },
        Event::Missed { who, .. } => say!(QUIET, "You miss {}{often}.", the(who)),
        Event::Struck { by, verb, damage: 0, .. } if is_group => {
            say!(TEXT, "{} {} you, and is not alone.", subject(by), verb.row())
        }
        Event::Struck { by, verb, damage: 0, .. } => {
            say!(TEXT, "{} {} you{often}.", subject(by), verb.row())
        }
        Event::Struck { by, verb: blow, element, damage } => {
            let with = match element {
                Some(Element::Fire) => " with fire",
                Some(Element::Cold) => " with frost",
                None => "",
            };
            say!(DANGER, "{} {} you{with}{}.", they(by), verb(blow.row(), "hit"), total(damage))
        }
        Event::Dodged { by, .. } => say!(QUIET, "{} {}{often}.", they(by), verb("misses", "miss")),
        Event::Killed(who) => say!(GOOD, "{} {}.", they(who), verb("falls", "fall")),
        Event::Woke(who) => say!(TEXT, "{} {}.", they(who), verb("wakes", "wake")),
        Event::Held(who) => say!(MAGIC, "{} {} netted.", they(who), verb("is", "are")),
        Event::Vanished { who, .. } => {
            say!(MAGIC, "{} {} away.", they(who), verb("flickers", "flicker"))
        }
        Event::Summoned(who) => {
            let one = Capital(super::One(who.kind));
            say!(WARNING, "{one}{others} {} the call.", verb("answers", "answer"))
        }
        Event::ImageRose(_) if entry.times > 1 => {
            say!(MAGIC, "More of Enki's shapes rise from the water. Which is the god?")
        }
        Event::ImageRose(_) => say!(MAGIC, "{}", MonsterKind::ImageOfEnki.row().sighting),
        _ => None,
    }
}

fn the(who: Figure) -> The {
    The(who.kind)
}

fn subject(who: Figure) -> Capital<The> {
    Capital(the(who))
}

fn travel(event: Event) -> Message {
    match event {
        Event::Stumbled => say!(WARNING, "You reel into the wall."),
        Event::Teleported { .. } => say!(MAGIC, "You are elsewhere."),
        Event::Arrived { depth, first_visit: true, how } if how != Arrival::Borer => {
            say!(GOLD, "{}", Site::at(depth).lore()).filter(|_| !depth.is_deep())
        }
        Event::Beheld(site) => say!(GOLD, "{}", site.lore()),
        Event::Regrown => say!(QUIET, "These halls have grown back, with nothing in them to gain."),
        Event::StairOpened(_) => {
            say!(GOLD, "The water parts over a stair that even Enki never took.")
        }
        Event::BorerStirred(_) => {
            say!(WARNING, "The borer shudders. Touch it again to ride it many floors down.")
        }
        Event::Mastered(me) => {
            say!(MAGIC, "You have mastered {} of the hundred «me», the divine powers.", me.0)
        }
        Event::Arrived { depth, how, .. } => {
            let verb = match how {
                Arrival::Up => "You climb to",
                Arrival::Start | Arrival::Down => "You go down to",
                Arrival::Recall => "The Word draws you to",
                Arrival::Obelisk => "The obelisk sends you to",
                Arrival::Borer => "The borer drags you down to",
            };
            match depth.is_deep() {
                true => say!(TEXT, "{verb} {depth}."),
                false => say!(TEXT, "{verb} {}.", Site::at(depth)),
            }
        }
        Event::Reached(Terrain::Shrine(shrine)) => {
            say!(GOLD, "A lamp burns at this shrine of {}.", shrine.row().name)
        }
        Event::SecretFound(_) => say!(GOLD, "A draught gives away a secret door!"),
        Event::RecallBegan => say!(MAGIC, "The air begins to wind around you."),
        _ => None,
    }
}

fn creatures(event: Event) -> Message {
    match event {
        Event::Sighted { who, foe, first: true } => {
            let (colour, words) = (if foe { WARNING } else { QUIET }, who.kind.row().sighting);
            match words.split_once(" me,") {
                Some((start, end)) => say!(colour, "{start} «me», his divine powers,{end}"),
                None => say!(colour, "{words}"),
            }
        }
        Event::Greeted(Figure { kind: MonsterKind::Trader, .. }) => {
            say!(TEXT, "\"Step up to the stall, and mind the scales,\" says the trader.")
        }
        Event::Greeted(_) => say!(TEXT, "\"Eridu is proud of you,\" says your neighbor."),
        Event::SlippedAway(_) => say!(MAGIC, "Enki flows from one shape to another."),
        Event::ImageSplashed(_) => say!(MAGIC, "Only water! It falls at your feet."),
        Event::TradedPlaces { who, .. } => {
            say!(MAGIC, "{} is standing where you stood.", subject(who))
        }
        Event::ShedSkin(who) => {
            say!(WARNING, "{} leaves its wounds in an empty skin!", subject(who))
        }
        Event::Shrieked(_) => say!(WARNING, "The mushrooms scream, and the dark stirs."),
        Event::StoodFirm(who) => say!(WARNING, "{} will not be moved.", subject(who)),
        _ => None,
    }
}

fn harm(event: Event) -> Message {
    match event {
        Event::Hurt { by: Harm::Spell(_, spell), damage } => {
            say!(DANGER, "The {} hits ({damage}).", spell.name())
        }
        Event::Hurt { by: Harm::Starvation, damage } => {
            say!(DANGER, "Hunger costs you {damage} health.")
        }
        Event::Robbed { by, gold } => say!(WARNING, "{} lifts {gold} of your gold!", subject(by)),
        Event::Recovered(gold) => say!(GOLD, "You take back {gold} gold."),
        Event::Drained => {
            say!(DANGER, "You lose up to {}% of your experience!", tuning::DRAIN_PERCENT)
        }
        Event::HealthLow => say!(DANGER, "Your health is low!"),
        Event::Reprieved => say!(GOLD, "Ereškigal will not have you yet. That reprieve is spent."),
        Event::Died(_) => say!(DANGER, "You die."),
        Event::Won => say!(GOLD, "Enki bows. The «me», his divine powers, are yours!"),
        _ => None,
    }
}

fn magic(event: Event) -> Message {
    match event {
        Event::CreatureCast { by, spell, .. } => {
            let deed = match spell {
                Spell::MagicMissile => "flings a dart of light",
                Spell::MindBlast => "reaches into your mind",
                Spell::FrostBolt => "hurls ice",
                Spell::BreatheFire => "breathes fire",
                Spell::BreatheFrost => "breathes frost",
                Spell::Confusion => "says your name backwards",
                Spell::Heal => "mends",
                Spell::Summon => "calls into the dark",
                Spell::Blink | Spell::Images | Spell::TradePlaces => return None,
            };
            say!(WARNING, "{} {deed}.", subject(by))
        }
        Event::Cast { incantation, .. } => {
            let row = incantation.row();
            say!(MAGIC, "{}, for {}!", row.name, Counted(row.cost.into(), "spell point"))
        }
        Event::Zapped { wand, .. } => match wand.charges.unwrap_or(0) {
            0 => say!(WARNING, "You aim the {wand}, and spend its last charge."),
            left => say!(MAGIC, "You aim the {wand}: {} left.", Counted(left.into(), "charge")),
        },
        Event::Prayed { god, .. } => say!(GOLD, "{} hears you.", god.row().name),
        Event::Offered { shrine, price, .. } => {
            say!(GOLD, "{} accepts {price} gold, and is generous.", shrine.row().name)
        }
        Event::Learned(incantation) => say!(MAGIC, "You have learned {}.", incantation.row().name),
        _ => None,
    }
}

fn body(event: Event) -> Message {
    match event {
        Event::Healed(health) => say!(GOOD, "You regain {health} health."),
        Event::StatusBegan { status, renewed: false } => {
            say!(if status.is_bad() { DANGER } else { GOOD }, "{}", status_words(status).0)
        }
        Event::StatusEnded(status) => say!(TEXT, "{}", status_words(status).1),
        Event::HungerChanged { now: Hunger::Hungry, .. } => say!(WARNING, "You are hungry."),
        Event::HungerChanged { now: Hunger::Weak, .. } => {
            say!(DANGER, "You are weak with hunger, and heal at half speed.")
        }
        Event::HungerChanged { now: Hunger::Starving, .. } => {
            say!(DANGER, "You are starving, and losing health!")
        }
        Event::HungerChanged { now: Hunger::Full, .. } => say!(GOOD, "You are full."),
        Event::LevelGained(level) => say!(GOLD, "You reach level {level}!"),
        _ => None,
    }
}

/// What is said when it begins, and when it ends.
fn status_words(status: Status) -> (&'static str, &'static str) {
    match status {
        Status::Poisoned => ("You are poisoned, and lose 1 health a turn!", "The poison is gone."),
        Status::Paralyzed => ("You cannot move, and lose your turns!", "Your limbs answer again."),
        Status::Asleep => ("You fall asleep, and lose your turns.", "You wake."),
        Status::Confused => ("You are confused, and your steps stray!", "Your head clears."),
        Status::Hasted => ("The world slows.", "The world catches up: you lose your double speed."),
        Status::Heroic => {
            ("You could wrestle Enkidu.", "Heroism ends: you lose 12 to hit and 3 damage.")
        }
        Status::Blessed => {
            ("You are blessed.", "The blessing lifts: you lose 5 armor and 8 to hit.")
        }
        Status::Furious => {
            ("Ištar's fury takes you.", "The fury ends: you lose its 20% to damage, aim and armor.")
        }
        Status::Sunlit => {
            ("Noon comes underground.", "The borrowed noon sets: you lose its far light.")
        }
    }
}

fn goods(event: Event) -> Message {
    match event {
        Event::Consumed { item, .. } if item.kind == Some(ItemKind::AggravateMonster) => {
            say!(WARNING, "The scroll bellows an insult, and the whole floor wakes.")
        }
        Event::Consumed { item, .. } if item.kind == Some(ItemKind::SaltWater) => {
            say!(WARNING, "You drink the {item}, and lose nearly all that you have eaten.")
        }
        Event::Consumed { item, .. } => {
            let verb = match item.usage() {
                Some(ItemVerb::Quaff) => "drink",
                Some(ItemVerb::Read) => "read",
                _ => "eat",
            };
            say!(TEXT, "You {verb} the {item}.")
        }
        Event::Underfoot { item, others: 0 } => say!(TEXT, "Here: {}.", Stack(item)),
        Event::Underfoot { item, others } => {
            say!(TEXT, "Here: {}, and {others} more.", Stack(item))
        }
        Event::FoundGold(gold) => say!(GOLD, "You find {gold} gold."),
        Event::PickedUp(item) | Event::Took(item) => say!(TEXT, "Taken: {}.", Stack(item)),
        Event::NoRoom(item) => say!(WARNING, "Your pack is too full for this: {}.", Stack(item)),
        Event::Dropped(item) => say!(TEXT, "Dropped: {}.", Stack(item)),
        Event::Equipped(item) => say!(TEXT, "Now in use: {item}."),
        Event::Upgraded(item) => say!(GOOD, "Upgrade: {item}!"),
        Event::Enchanted(item) => say!(MAGIC, "It rings, and is now {item}."),
        Event::Identified(item) => {
            let unknown = item.appearance.map_or("That", |appearance| appearance.name());
            say!(MAGIC, "{unknown} is now known: {item}.")
        }
        Event::Received(item) => say!(GOLD, "Granted: {}.", Stack(item)),
        Event::Gift { item, .. } => say!(GOLD, "\"For you, from all of us\": {}.", Stack(item)),
        Event::Restocked => say!(TEXT, "The shops have new goods."),
        Event::Interest(gold) => say!(GOLD, "The bank adds {gold} gold of interest."),
        Event::Bought { item, price } => say!(GOOD, "Bought for {price} gold: {}.", Stack(item)),
        Event::Sold { item, price } => say!(GOLD, "Sold for {price} gold: {}.", Stack(item)),
        Event::PatronageRose { to, .. } => {
            let (name, discount) = (to.row().name, to.row().discount_percent);
            say!(GOLD, "Your standing here is now {name}: {discount}% off.")
        }
        Event::Deposited(gold) => say!(GOLD, "You bank {gold} gold."),
        Event::Withdrew(gold) => say!(GOLD, "You draw {gold} gold."),
        Event::Stored(item) => say!(TEXT, "Shelved: {}.", Stack(item)),
        Event::Ordered { service, price } => {
            say!(GOOD, "{}: done, for {price} gold.", service_name(service))
        }
        _ => None,
    }
}

pub(crate) fn service_name(service: Service) -> &'static str {
    match service {
        Service::Shelves => "More shelves",
        Service::Pack => "A bigger pack",
        Service::Obelisk => "An obelisk",
        Service::Vault => "A better vault",
        Service::EnchantWeapon => "Enchant your weapon",
        Service::EnchantArmor => "Enchant your armor",
        Service::Identify => "Name your potions and scrolls",
    }
}
