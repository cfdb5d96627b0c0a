//! What a row of the bestiary can say.

use crate::{Depth, Dice};

/// One kind of monster.
#[derive(Debug)]
pub struct MonsterRow {
    /// Its name; those of uniques take no article.
    pub name: &'static str,
    /// At most 19 characters.
    pub short_name: &'static str,
    /// Its letter on the map.
    pub glyph: char,
    /// Its native floor.
    pub floor: Depth,
    /// Its hit points.
    pub hp: Dice,
    /// Its armor class.
    pub armor: u32,
    /// Experience for killing it.
    pub experience: u32,
    /// Its melee round.
    pub blows: &'static [Blow],
    /// How often it acts.
    pub speed: Speed,
    /// The share of its moves made at random.
    pub erratic_percent: u32,
    /// It casts one turn in this many; 0 if it has no spells.
    pub casts_one_in: u32,
    /// What it casts.
    pub spells: &'static [Spell],
    /// What else is special about it.
    pub traits: &'static [Trait],
    /// Said when the hero first sees one.
    pub sighting: &'static str,
}

impl MonsterRow {
    /// Whether it has this trait.
    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    /// Whether any of its blows does more than annoy.
    pub fn has_harmful_blow(&self) -> bool {
        self.blows.iter().any(|blow| blow.dice != Dice::NONE || blow.effect.is_some())
    }

    pub(super) const fn called(self, short_name: &'static str) -> Self {
        Self { short_name, ..self }
    }

    pub(super) const fn blows(self, blows: &'static [Blow]) -> Self {
        Self { blows, ..self }
    }

    pub(super) const fn speed(self, speed: Speed) -> Self {
        Self { speed, ..self }
    }

    pub(super) const fn erratic(self, erratic_percent: u32) -> Self {
        Self { erratic_percent, ..self }
    }

    pub(super) const fn casts(self, casts_one_in: u32, spells: &'static [Spell]) -> Self {
        Self { casts_one_in, spells, ..self }
    }

    pub(super) const fn is(self, traits: &'static [Trait]) -> Self {
        Self { traits, ..self }
    }

    pub(super) const fn seen(self, sighting: &'static str) -> Self {
        Self { sighting, ..self }
    }
}

/// Something true of a kind of monster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    /// There is only one: a great one.
    Unique,
    /// Comes in packs.
    Pack,
    /// Never walks.
    Rooted,
    /// Takes no part in fights.
    Friendly,
    /// Blinks away between rounds of melee.
    Blinks,
    /// Void-touched: light bends around it.
    BendsLight,
    /// Udug-ḫul hurts it twice as much.
    Demon,
    /// Udug-ḫul and Šamaš hurt it twice as much.
    Dead,
    /// Wakes the neighbourhood when the hero is beside it.
    Shrieks,
    /// Is whole again, once, below a third of its health.
    ShedsSkin,
    /// Nergal's plague passes it by.
    Plaguebearer,
    /// Killing it wins the game.
    LastFoe,
    /// Water in Enki's shape.
    Image,
    /// Clay in the hero's shape, with as much health and copies of their goods.
    Double,
    /// Carries the hero down many floors.
    Bores,
}

/// How often a creature acts, against the hero's once a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "multipliers")]
pub enum Speed {
    Half,
    Normal,
    Double,
    Triple,
}

impl Speed {
    /// Actions in two turns.
    pub const fn energy(self) -> u8 {
        match self {
            Self::Half => 1,
            Self::Normal => 2,
            Self::Double => 4,
            Self::Triple => 6,
        }
    }
}

/// One blow of a melee round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blow {
    /// What it does to "you".
    pub verb: Verb,
    /// Its damage.
    pub dice: Dice,
    /// What else follows a hit.
    pub effect: Option<BlowEffect>,
}

/// What a blow does besides damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "named for what they do")]
pub enum BlowEffect {
    Poison,
    Paralyze,
    Confuse,
    Steal,
    Drain,
    Element(Element),
}

/// What a blow feels like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "elements")]
pub enum Element {
    Fire,
    Cold,
}

table! {
    /// How a creature attacks; its row is the words before "you".
    Verb => &'static str {
        Hits: "hits", Bites: "bites", Touches: "touches", Gores: "gores", Mauls: "mauls", Gazes: "gazes at",
        Stamps: "stamps on", Crushes: "crushes", Claws: "claws", Engulfs: "engulfs", Coils: "coils around",
        Whips: "whips", Lashes: "lashes", Drools: "drools on", Begs: "begs from",
    }
}

table! {
    /// A monster's spell or breath; its row is its name.
    Spell => &'static str {
        MagicMissile: "magic missile", MindBlast: "mind blast", FrostBolt: "frost bolt",
        BreatheFire: "fire breath", BreatheFrost: "frost breath", Confusion: "confusion",
        Heal: "healing", Blink: "blinking", Summon: "summoning", Images: "images",
        TradePlaces: "trading places",
    }
}

impl Spell {
    /// What a bestiary calls it.
    pub const fn name(self) -> &'static str {
        self.row()
    }
}
