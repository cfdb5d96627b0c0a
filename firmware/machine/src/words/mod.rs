//! Everything the game says, apart from the lines that belong to a row of its tables.

pub(crate) mod advice;
pub(crate) mod events;
pub(crate) mod explain;
pub(crate) mod flood;
pub(crate) mod help;
mod log;
pub(crate) mod messages;
pub(crate) mod names;
pub(crate) mod opening;
pub(crate) mod prices;
pub(crate) mod recap;
pub(crate) mod spoken;
pub(crate) mod summary;

use core::fmt::{self, Display};

use naqbu_rules::{Harm, MonsterKind, Name, Numeral, ShotOutlook, Trait};

pub(crate) use self::log::{Entry, Log, Note};

/// A monster with "the" before it, unless it has a name of its own.
#[derive(Clone, Copy)]
pub(crate) struct The(pub MonsterKind);

impl Display for The {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = self.0.row();
        let article = if row.has(Trait::Unique) { "" } else { "the " };
        write!(f, "{article}{}", row.short_name)
    }
}

/// A monster with "a" or "an" before it, unless it has a name of its own.
#[derive(Clone, Copy)]
pub(crate) struct One(pub MonsterKind);

impl Display for One {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = self.0.row();
        let article = match row.name.as_bytes().first() {
            _ if row.has(Trait::Unique) => "",
            Some(b'a' | b'e' | b'i' | b'o' | b'u') => "an ",
            _ => "a ",
        };
        write!(f, "{article}{}", row.name)
    }
}

/// A hero's name with an heir's numeral.
#[derive(Clone, Copy)]
pub(crate) struct FullName(pub Name, pub Numeral);

impl Display for FullName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        naqbu_ui::text::Line::of(format_args!("{}{}", self.0, self.1)).fmt(f)
    }
}

/// How a hero died, as the tombstone has it.
pub(crate) struct Death(pub Harm);

impl Display for Death {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Harm::Blow(kind) => write!(f, "killed by {}", One(kind)),
            Harm::Spell(kind, spell) => {
                write!(f, "killed by the {} of {}", spell.name(), One(kind))
            }
            Harm::Poison => f.write_str("killed by poison"),
            Harm::Starvation => f.write_str("killed by hunger"),
            Harm::Water => f.write_str("drowned by the Flood"),
        }
    }
}

/// What is wrong with a shot, if anything.
pub(crate) fn shot_warning(outlook: ShotOutlook) -> Option<&'static str> {
    match outlook {
        ShotOutlook::Clear => None,
        ShotOutlook::Unclear => Some("The shot is not clear."),
        ShotOutlook::Blocked => Some("No shot can get there."),
        ShotOutlook::OutOfRange => Some("It is out of range."),
    }
}

/// A creature in view, with how it is faring.
pub(crate) struct Sighted(pub naqbu_rules::Creature);

impl Display for Sighted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let health = match self.0.health.percent() {
            100 => "unhurt",
            60..100 => "scratched",
            25..60 => "wounded",
            _ => "nearly dead",
        };
        let state = match (self.0.asleep, self.0.held) {
            (_, true) => ", netted",
            (true, _) => ", asleep",
            _ => "",
        };
        write!(f, "{} ({health}{state})", One(self.0.kind))
    }
}

#[cfg(test)]
mod tests {
    use naqbu_rules::stage::Stage;
    use naqbu_rules::{Class, Depth, Event, Figure, Turn};

    use super::*;

    #[test]
    fn the_me_are_marked_in_enkis_own_words() {
        let mut stage = Stage::arena(1, Class::Warrior, Depth(2));
        let (kind, id) = (MonsterKind::Enki, stage.monster(MonsterKind::Enki, 3, 0).unwrap());
        let who = Figure { id, kind, pos: Default::default() };
        let sighted = Note::Event(Event::Sighted { who, foe: true, first: true });
        let (words, _) = messages::word(&Entry::new(sighted, Turn(0))).unwrap();
        assert!(words.contains("If you want the «me», his divine powers, come"), "{words}");
    }
}
