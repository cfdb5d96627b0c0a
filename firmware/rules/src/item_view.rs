//! Items as the hero sees them.

use core::fmt;

use crate::state::Item;
use crate::{Appearance, Bonus, Category, Epithet, Gold, ItemKind, ItemRow, Power, Tier};

/// An item or a stack. It displays as its full name with any enchantment, but not its count:
/// `Keen Patru dagger (+2,+1)`, `Warded Chain mail [+3]`, `Wand of Frost Bolts`, `Amber potion`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ItemView {
    /// What it is, unless it is a potion or scroll that the hero cannot name.
    pub kind: Option<ItemKind>,
    /// How a potion or scroll looks. A shop's labelled stock shows none until it is known.
    pub appearance: Option<Appearance>,
    /// Its section of the item guide.
    pub category: Category,
    /// How many.
    pub count: u8,
    /// Its enchantment.
    pub bonus: Bonus,
    /// A wand's charges.
    pub charges: Option<u8>,
    /// How exceptional it is.
    pub tier: Tier,
}

/// The natural thing to do with an item, which [`crate::Command::Use`] does; `Aim` is
/// [`crate::Command::Zap`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[expect(missing_docs, reason = "verbs")]
pub enum ItemVerb {
    Quaff,
    Read,
    Eat,
    Aim,
    Wield,
    Wear,
    Ready,
}

impl ItemVerb {
    /// The verb, for a button.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl ItemView {
    /// One plain, known piece of a kind, as the item guide shows it.
    pub fn of(kind: ItemKind) -> Self {
        Self { charges: None, ..Self::labelled(Item::one(kind)) }
    }

    pub(crate) fn labelled(item: Item) -> Self {
        Self {
            kind: Some(item.kind),
            appearance: None,
            category: item.category(),
            count: item.count,
            bonus: item.bonus,
            charges: (item.category() == Category::Wand).then_some(item.charges),
            tier: item.tier(),
        }
    }

    /// Its letter on the map.
    pub const fn glyph(&self) -> char {
        match (self.kind, self.category) {
            (Some(kind), _) => kind.row().glyph,
            (None, Category::Scroll) => '?',
            (None, _) => '!',
        }
    }

    /// Its name where room is short, in at most 23 characters: `Warded Soft leather`, `Cure Light`.
    pub fn short_name(&self) -> impl fmt::Display + use<> {
        self.named(|row| ("", row.short_name))
    }

    /// What its enchantment has earned. At legendary tier the name gives it up, the letter does not.
    pub fn epithet(&self) -> Option<Epithet> {
        self.bonus.epithet()
    }

    /// A sentence or two about it, and what this very piece does in a fight.
    pub fn description(&self) -> impl fmt::Display + use<> {
        let (item, Bonus { hit, damage, armor }) = (*self, self.bonus);
        fmt::from_fn(move |f| {
            let Some(row) = item.kind.map(ItemKind::row) else {
                return f.write_str(match item.category {
                    Category::Scroll => {
                        "The title tells you nothing. Read it aloud to learn what it does."
                    }
                    _ => "The color tells you nothing. Drink it to learn what it does.",
                });
            };
            f.write_str(row.description)?;
            match row.power {
                Power::Weapon(_) if hit == 0 => write!(f, " Strikes for {}.", item.stats()),
                Power::Weapon(_) => {
                    write!(f, " Strikes for {}, with +{hit} to hit.", item.stats())
                }
                Power::Armor(class) => write!(f, " Gives {} armor.", class + u32::from(armor)),
                Power::Launcher { .. } => match (hit, damage) {
                    (0, 0) => Ok(()),
                    (_, 0) => write!(f, " It adds +{hit} to hit."),
                    (0, _) => write!(f, " It adds +{damage} damage."),
                    _ => write!(f, " It adds +{hit} to hit and +{damage} damage."),
                },
                _ => Ok(()),
            }
        })
    }

    /// What one piece is worth with its enchantment, if the hero can name it.
    pub fn worth(&self) -> Option<Gold> {
        self.kind.map(|kind| Item { bonus: self.bonus, ..Item::one(kind) }.worth())
    }

    /// The natural thing to do with it; ammunition has none.
    pub const fn usage(&self) -> Option<ItemVerb> {
        Some(match self.category {
            Category::Potion => ItemVerb::Quaff,
            Category::Scroll => ItemVerb::Read,
            Category::Food => ItemVerb::Eat,
            Category::Wand => ItemVerb::Aim,
            Category::Weapon => ItemVerb::Wield,
            Category::Armor => ItemVerb::Wear,
            Category::Light | Category::Launcher => ItemVerb::Ready,
            Category::Ammunition => return None,
        })
    }

    /// What it gives, in a few words: `1d7+2`, `AC 4`, `×3+1 Arrows`, `4d8, 6 charges`, `heals 15`.
    /// Empty for what only a sentence can say.
    pub fn stats(&self) -> impl fmt::Display + use<> {
        let item = *self;
        fmt::from_fn(move |f| {
            let Some(row) = item.kind.map(ItemKind::row) else { return Ok(()) };
            let plus = fmt::from_fn(|f| match item.bonus.damage {
                0 => Ok(()),
                damage => write!(f, "+{damage}"),
            });
            match row.power {
                Power::Weapon(dice) | Power::Ammunition(dice) => write!(f, "{dice}{plus}"),
                Power::Armor(class) => write!(f, "AC {}", class + u32::from(item.bonus.armor)),
                Power::Light(radius) => write!(f, "radius {radius}"),
                Power::Launcher { multiplier, ammunition } => {
                    write!(f, "×{multiplier}{plus} {}s", ammunition.row().name)
                }
                Power::Wand { damage, .. } => match item.charges {
                    Some(1) => write!(f, "{damage}, 1 charge"),
                    Some(charges) => write!(f, "{damage}, {charges} charges"),
                    None => write!(f, "{damage}"),
                },
                Power::Food(turns) => write!(f, "{turns} turns"),
                Power::Potion(_) | Power::Scroll(_) => {
                    row.healing().map_or(Ok(()), |amount| write!(f, "heals {amount}"))
                }
            }
        })
    }

    /// The name alone: `Keen Patru dagger`.
    pub fn name(&self) -> impl fmt::Display + use<> {
        self.named(|row| (row.prefix, row.name))
    }

    /// `plain` gives the prefix and the name of a piece with no enchantment.
    fn named(
        &self,
        plain: fn(&ItemRow) -> (&'static str, &'static str),
    ) -> impl fmt::Display + use<> {
        let item = *self;
        fmt::from_fn(move |f| match (item.kind.map(ItemKind::row), item.epithet()) {
            (None, _) => f.write_str(item.appearance.map(Appearance::name).unwrap_or_default()),
            (Some(row), Some(_)) if item.tier == Tier::Legendary => f.write_str(row.legend),
            (Some(row), Some(epithet)) => write!(f, "{} {}", epithet.row(), plain(row).1),
            (Some(row), None) => write!(f, "{}{}", plain(row).0, plain(row).1),
        })
    }
}

impl fmt::Display for ItemView {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.bonus {
            Bonus::NONE => write!(f, "{}", self.name()),
            Bonus { armor: armor @ 1.., .. } => write!(f, "{} [+{armor}]", self.name()),
            Bonus { hit, damage, .. } => write!(f, "{} (+{hit},+{damage})", self.name()),
        }
    }
}
