//! What lies behind a message, a creature, a square or an item.

use naqbu_rules::{
    BlowEffect, Dice, Element, Event, Game, Grade, Harm, ItemView, MonsterKind, Speed, Status,
    Terrain, Trait, tuning,
};
use naqbu_ui::text::{Capital, Text};

use super::The;
use crate::words::Note;

pub(crate) type Explanation = Text<640>;

const DEEP: &str = "The Deep goes on for two billion floors. The nearest stay as you left them; the rest grow \
back with no loot and no experience. Only a floor deeper than ever before has anything to give.";

/// The rule behind a message.
pub(crate) fn note(note: Note, game: &Game) -> Explanation {
    let event = match note {
        Note::Event(event) => event,
        Note::Refused(_) => return Text::of("That could not be done, and it cost no turn."),
        Note::Stopped(_) => return Text::of(STOPPING),
        Note::Said(_) | Note::Setting(..) => {
            return Text::of("A word from the cabinet. It cost no turn.");
        }
    };
    if let Some(kind) = creature_in(event) {
        return monster(kind, game);
    }
    if let Some(item) = item_in(event) {
        return Text::of(item.description());
    }
    Text::of(match event {
        Event::StatusBegan { status, .. } | Event::StatusEnded(status) => status_effect(status),
        Event::Cast { incantation, .. } | Event::Learned(incantation) => {
            incantation.row().description
        }
        Event::Prayed { god, .. } => god.row().prayer,
        Event::Offered { shrine, .. } | Event::Reached(Terrain::Shrine(shrine)) => {
            shrine.row().boon
        }
        Event::HungerChanged { .. } | Event::Hurt { .. } => {
            "Each turn burns a little food. Weak heroes heal at half speed, and starving ones lose health."
        }
        Event::LevelGained(_) => {
            "Kills bring experience. Each level brings more health and a surer aim."
        }
        Event::HealthLow | Event::Healed(_) => {
            "Health creeps back by itself, and faster while you rest. Potions work at once."
        }
        Event::Drained => {
            "The restless dead take a little experience with each touch, though never a level."
        }
        Event::Stumbled => status_effect(Status::Confused),
        Event::SecretFound(_) => {
            "Waiting searches nearby walls, and walking into a hidden door always finds it."
        }
        Event::RecallBegan => {
            "The status row counts down the turns. You can go on playing meanwhile."
        }
        Event::Restocked | Event::Interest(_) => {
            "This happens whenever you return from a floor deeper than any before."
        }
        Event::PatronageRose { .. } => {
            "Spending in one shop earns your family lower prices and a fuller shelf there."
        }
        Event::Deposited(_) | Event::Withdrew(_) => {
            "Banked gold is safe from thieves, earns interest and can pass to an heir."
        }
        Event::FoundGold(_) | Event::Recovered(_) => {
            "Gold is spent in Eridu and at shrines, and counts on the Richest board."
        }
        Event::Ordered { .. } => {
            "What you build in Eridu stays with the family; what you carry does not."
        }
        Event::Reprieved => "Ereškigal's boon is spent. The next fatal blow will be fatal.",
        Event::Mastered(me) => return mastery(me),
        Event::BorerStirred(who) => return monster(who.kind, game),
        Event::Arrived { depth, .. } if depth.is_deep() => DEEP,
        Event::Beheld(_) | Event::Regrown | Event::StairOpened(_) => DEEP,
        Event::Won => "Your victory is on record, whatever becomes of you now.",
        Event::Died(_) => "The run is over, and its heir may take up the house.",
        _ => "Floors stay as you left them. Each is 50 ft below the last, and Enki waits at 500.",
    })
}

const STOPPING: &str = "Walking, running, travel and rest all stop when something needs your attention. Let the stick centre, then go on.";

fn creature_in(event: Event) -> Option<MonsterKind> {
    use Event as E;
    match event {
        E::Sighted { who, .. } | E::Hit { who, .. } | E::Missed { who, .. } => Some(who.kind),
        E::Vanished { who, .. } | E::TradedPlaces { who, .. } => Some(who.kind),
        E::Killed(who) | E::Woke(who) | E::Summoned(who) | E::ShedSkin(who) => Some(who.kind),
        E::ImageRose(who) | E::SlippedAway(who) | E::ImageSplashed(who) => Some(who.kind),
        E::Greeted(who) | E::Shrieked(who) | E::Held(who) | E::StoodFirm(who) => Some(who.kind),
        E::Struck { by, .. } | E::Dodged { by, .. } => Some(by.kind),
        E::CreatureCast { by, .. } | E::Robbed { by, .. } => Some(by.kind),
        E::Hurt { by: Harm::Spell(kind, _), .. } => Some(kind),
        _ => None,
    }
}

fn item_in(event: Event) -> Option<ItemView> {
    use Event as E;
    match event {
        E::Consumed { item, .. } | E::Underfoot { item, .. } | E::Gift { item, .. } => Some(item),
        E::Bought { item, .. } | E::Sold { item, .. } | E::Zapped { wand: item, .. } => Some(item),
        E::PickedUp(item) | E::NoRoom(item) | E::Dropped(item) | E::Received(item) => Some(item),
        E::Equipped(item) | E::Upgraded(item) | E::Enchanted(item) => Some(item),
        E::Identified(item) | E::Stored(item) | E::Took(item) => Some(item),
        _ => None,
    }
}

fn status_effect(status: Status) -> &'static str {
    match status {
        Status::Poisoned => {
            "Poison costs health every turn and stops wounds closing. Healing potions ease or cure it."
        }
        Status::Paralyzed | Status::Asleep => {
            "You lose a few turns, and are then safe from it for a little while."
        }
        Status::Confused => {
            "While confused, many of your steps stray and most incantations fail you. Strong healing cures it."
        }
        Status::Hasted => "You act twice for each turn that others get.",
        Status::Heroic => "Heroism gives +12 to hit and +3 damage.",
        Status::Blessed => "A blessing gives +5 armor and +8 to hit.",
        Status::Furious => "Fury raises melee damage, aim and armor by a fifth.",
        Status::Sunlit => "Your light reaches twelve squares.",
    }
}

/// A kind of monster's row of the bestiary, against this hero.
pub(crate) fn monster(kind: MonsterKind, game: &Game) -> Explanation {
    let row = kind.row();
    let mut text = Explanation::of(format_args!("{}: armor {}.", Capital(The(kind)), row.armor));
    if !row.has(Trait::Friendly) {
        text.add(format_args!(" You hit it {} times in 100.", game.chance_to_hit(kind)));
    }
    for (index, blow) in row.blows.iter().enumerate() {
        text.add(format_args!("{} {} you", if index == 0 { " It" } else { "," }, blow.verb.row()));
        if blow.dice != Dice::NONE {
            text.add(format_args!(" for {}", blow.dice));
        }
        text.add(blow.effect.map_or("", effect_note));
    }
    if !row.blows.is_empty() {
        text.add(format_args!(", landing {} in 100.", game.chance_to_be_hit(kind)));
    }
    if game.depth().is_deep() && !row.has(Trait::Friendly) {
        let percent = game.might(kind).damage_percent;
        text.add(format_args!(" This deep, it does {percent}% of its usual damage."));
    }
    for (index, spell) in row.spells.iter().enumerate() {
        let end = if index + 1 == row.spells.len() { "." } else { "" };
        let start = if index == 0 { " Its magic:" } else { "," };
        text.add(format_args!("{start} {}{end}", spell.name()));
    }
    text.add(match row.speed {
        Speed::Half => " It moves at half your pace.",
        Speed::Normal => "",
        Speed::Double => " It is twice as fast as you.",
        Speed::Triple => " It is three times as fast as you.",
    });
    let notes = if row.has(Trait::Bores) { &[Trait::Bores] } else { row.traits };
    notes.iter().for_each(|&special| text.add(trait_note(special)));
    text
}

/// What the me do for a hero who has mastered so many.
pub(crate) fn mastery(me: Grade) -> Explanation {
    Explanation::of(format_args!(
        "With {} of the «me», the divine powers, your health and all healing are up {}%, and incantations and wands {}%.",
        me.0,
        me.times(tuning::ME_HEALTH_PERCENT),
        me.times(tuning::ME_MAGIC_PERCENT),
    ))
}

fn effect_note(effect: BlowEffect) -> &'static str {
    match effect {
        BlowEffect::Poison => " (poison)",
        BlowEffect::Paralyze => " (paralysis)",
        BlowEffect::Confuse => " (confusion)",
        BlowEffect::Steal => " (theft)",
        BlowEffect::Drain => " (drain)",
        BlowEffect::Element(Element::Fire) => " (fire)",
        BlowEffect::Element(Element::Cold) => " (cold)",
    }
}

fn trait_note(special: Trait) -> &'static str {
    match special {
        Trait::Unique => " There is only one.",
        Trait::Pack => " It brings friends: meet them in a passage.",
        Trait::Rooted => " It cannot follow you.",
        Trait::Friendly => " It means you well: walk into it to talk.",
        Trait::Blinks => " It will not stay in one place.",
        Trait::Demon => " It is a demon.",
        Trait::Dead => " It is one of the dead.",
        Trait::Shrieks => " Stand beside it and it wakes the neighbours.",
        Trait::ShedsSkin => " Near death it is healed, once.",
        Trait::LastFoe => " His images are paler than he is. Beat him to win.",
        Trait::Double => " It has your health, and carries copies of your goods.",
        Trait::Bores => " Walk into it twice and it carries you many floors down, for good.",
        Trait::BendsLight | Trait::Plaguebearer | Trait::Image => "",
    }
}

/// What a kind of square is good for.
pub(crate) fn terrain(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::StairsDown => "They lead 50 ft further down. Stand on them to take them.",
        Terrain::StairsUp => "They lead back up one floor. Stand on them to take them.",
        Terrain::ClosedDoor => "Walk into it to open it.",
        Terrain::Shrine(shrine) => shrine.row().boon,
        Terrain::SpentShrine(_) => "Its one boon has been given.",
        Terrain::Entrance(_) => "Walk onto its door to go in.",
        Terrain::Obelisk => "Walk into it to be put back exactly where you left the dungeon.",
        _ => "",
    }
}
