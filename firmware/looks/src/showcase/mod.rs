//! Named scenes on the map, each a real game and a real command.

mod sets;

use core::fmt;

use naqbu_records::Millis;
use naqbu_rules::{
    Command, Depth, Direction, Game, God, Incantation, ItemKind, MonsterKind, Power, Shrine, Spell,
    TownStage, Wonder,
};
use strum::VariantArray;

use crate::places::swell::SWELL_PEAK;

/// One scene. It displays as its name, such as `floor-3` or `spell-word-of-marduk`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Showcase {
    /// Eridu in one of its four looks.
    Town(TownStage),
    /// A floor half explored, with its own creatures in a lit room.
    Floor(Depth),
    /// The same under a swell.
    Swell(Depth),
    /// A rare floor of the Deep.
    Wonder(Wonder),
    /// The hero has touched a borer once.
    Borer,
    /// The āšipu speaks an incantation.
    Incantation(Incantation),
    /// The hero uses a wand, a potion, a scroll or a launcher.
    Item(ItemKind),
    /// The hero prays.
    Prayer(God),
    /// The hero pays a shrine.
    Boon(Shrine),
    /// A creature casts.
    Cast(Spell),
    /// Every creature native to a depth.
    Monsters(Depth),
    /// The hero kills, and gains a level.
    Melee,
    /// Gear of every tier and epithet, and every potion.
    Loot,
    /// Enki with his images, a swell and a spell at once.
    Worst,
}

/// The floors of the Deep that have scenes: each era once, and each degree of strangeness.
const DEEP_FLOORS: [u32; 11] = [11, 12, 18, 23, 27, 34, 45, 50, 999, 1_000_000, Depth::LAST.0];

impl Showcase {
    /// Every scene.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let floors = (Depth::FIRST.0..=Depth::BOTTOM.0).map(Depth);
        let usable = ItemKind::all().filter(|&kind| use_of(kind).is_some());
        (TownStage::VARIANTS.iter().copied().map(Self::Town))
            .chain(floors.clone().map(Self::Floor))
            .chain(DEEP_FLOORS.map(Depth).map(Self::Floor))
            .chain(Wonder::all().map(Self::Wonder))
            .chain([Self::Borer])
            .chain([Depth(8), Depth(10)].map(Self::Swell))
            .chain(Incantation::all().map(Self::Incantation))
            .chain(usable.map(Self::Item))
            .chain(God::all().map(Self::Prayer))
            .chain(Shrine::all().map(Self::Boon))
            .chain(Spell::all().map(Self::Cast))
            .chain([Depth::TOWN].into_iter().chain(floors).map(Self::Monsters))
            .chain([Self::Melee, Self::Loot, Self::Worst])
    }

    /// The game just before the scene's command.
    pub fn game(&self) -> Game {
        match *self {
            Self::Town(stage) => sets::town(stage),
            Self::Floor(depth) | Self::Swell(depth) => sets::exploring(depth),
            Self::Wonder(wonder) => sets::wonder(wonder),
            Self::Borer => sets::borer(),
            Self::Incantation(incantation) => sets::casting_range(incantation as u32),
            Self::Item(kind) => sets::holding(kind),
            Self::Prayer(god) => {
                with(sets::casting_range(god as u32), |game| _ = game.stage().god(god))
            }
            Self::Boon(shrine) => {
                with(sets::casting_range(shrine as u32), |game| _ = game.stage().shrine(shrine))
            }
            Self::Cast(spell) => sets::facing(caster_of(spell)),
            Self::Monsters(depth) => sets::parade(depth),
            Self::Melee => sets::melee(),
            Self::Loot => sets::hoard(),
            Self::Worst => sets::last_fight(),
        }
    }

    /// Gives the command that the scene shows, leaving its events in the game to be observed.
    pub fn perform(&self, game: &mut Game) {
        let target =
            game.foes().iter().rev().map(|foe| foe.pos).find(|&pos| game.has_clear_shot(pos));
        let command = match *self {
            Self::Incantation(incantation) => Command::Cast { incantation, target },
            Self::Worst => {
                let bystander = game.foes().into_iter().find(|foe| foe.kind == MonsterKind::Nergal);
                let target = bystander.map(|foe| foe.pos);
                Command::Cast { incantation: Incantation::Maqlu, target }
            }
            Self::Item(kind) => match (game.find(kind), target) {
                (Some(slot), _)
                    if matches!(kind.row().power, Power::Potion(_) | Power::Scroll(_)) =>
                {
                    Command::Use(slot)
                }
                (_, target) => Command::Fire(target.unwrap_or(game.pos())),
            },
            Self::Prayer(_) => Command::Pray,
            Self::Boon(_) => Command::Offer,
            Self::Cast(spell) => {
                if let Some(caster) = game.foes().first() {
                    game.stage().force_spell(caster.id, spell);
                }
                return;
            }
            Self::Melee | Self::Borer | Self::Floor(_) | Self::Swell(_) => {
                Command::Step(Direction::East)
            }
            Self::Town(_) | Self::Monsters(_) | Self::Wonder(_) | Self::Loot => Command::Wait,
        };
        let outcome = game.apply(command);
        debug_assert_eq!(outcome, Ok(()), "{self}");
    }

    /// How long the hero has been on the floor when the command is given.
    pub const fn start(&self) -> Millis {
        if matches!(self, Self::Swell(_) | Self::Worst) { SWELL_PEAK } else { Millis(0) }
    }
}

fn with(mut game: Game, change: impl FnOnce(&mut Game)) -> Game {
    change(&mut game);
    game
}

/// The first word of the name of the scene that shows this item in use.
const fn use_of(kind: ItemKind) -> Option<&'static str> {
    match kind.row().power {
        Power::Wand { .. } => Some("wand"),
        Power::Potion(_) => Some("potion"),
        Power::Scroll(_) => Some("scroll"),
        Power::Ammunition(_) => Some("shot"),
        _ => None,
    }
}

fn caster_of(spell: Spell) -> MonsterKind {
    MonsterKind::all().find(|kind| kind.row().spells.contains(&spell)).unwrap_or(MonsterKind::Enki)
}

impl fmt::Display for Showcase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Town(TownStage::ReedHuts) => f.write_str("town"),
            Self::Town(stage) => write!(f, "town-{}", stage as u8 + 1),
            Self::Floor(depth) => write!(f, "floor-{}", depth.0),
            Self::Swell(depth) => write!(f, "swell-{}", depth.0),
            Self::Incantation(incantation) => write_name(f, "spell", incantation),
            Self::Item(kind) => write_name(f, use_of(kind).unwrap_or("item"), kind),
            Self::Prayer(god) => write_name(f, "prayer", god),
            Self::Boon(shrine) => write_name(f, "shrine", shrine),
            Self::Cast(spell) => write_name(f, "cast", spell),
            Self::Monsters(depth) => write!(f, "monster-{}", depth.0),
            Self::Wonder(wonder) => write_name(f, "rare", wonder),
            Self::Borer => f.write_str("borer"),
            Self::Melee => f.write_str("melee"),
            Self::Loot => f.write_str("loot"),
            Self::Worst => f.write_str("worst"),
        }
    }
}

/// `group`, then the words of an id's own name in lower case, all joined by hyphens.
fn write_name(f: &mut fmt::Formatter, group: &str, id: impl fmt::Debug) -> fmt::Result {
    struct Hyphenated<'a, 'b>(&'a mut fmt::Formatter<'b>);

    impl fmt::Write for Hyphenated<'_, '_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            text.chars().try_for_each(|letter| {
                let hyphen = if letter.is_ascii_uppercase() { "-" } else { "" };
                write!(self.0, "{hyphen}{}", letter.to_ascii_lowercase())
            })
        }
    }

    f.write_str(group)?;
    fmt::Write::write_fmt(&mut Hyphenated(f), format_args!("{id:?}"))
}
