//! The colours of items, of their names and of shops.

use naqbu_records::Millis;
use naqbu_render::colour::hex;
use naqbu_render::{Rgb888, RgbColor};
use naqbu_rules::{Appearance, Building, Category, Epithet, ItemKind, ItemView, PotionColor, Tier};

use super::{legible, mix};
use crate::Style;
use crate::maths::{WHOLE, part, ramp};

pub(crate) const GOLD: Rgb888 = hex(0xffd428);

/// The colour of a name of this tier.
pub const fn tier_colour(tier: Tier) -> Rgb888 {
    hex(match tier {
        Tier::Common => 0xd8d0c0,
        Tier::Fine => 0x70e070,
        Tier::Rare => 0x60b0ff,
        Tier::Epic => 0xd880ff,
        Tier::Legendary => 0xffc030,
    })
}

/// The colour of one letter of a name: a gleam runs along those that are rare or better.
pub fn name_shimmer(tier: Tier, letter_index: usize, now: Millis, style: Style) -> Rgb888 {
    shimmer(tier_colour(tier), tier, (letter_index % 64) as i32, now, style)
}

pub(crate) fn shimmer(ink: Rgb888, tier: Tier, place: i32, now: Millis, style: Style) -> Rgb888 {
    const PER_LETTER: i32 = 45;
    const WIDTH: i32 = 220;
    let period: u64 = match tier {
        Tier::Rare => 2800,
        Tier::Epic => 2100,
        Tier::Legendary => 1500,
        Tier::Common | Tier::Fine => return ink,
    };
    if !style.moves_letters() {
        return ink;
    }
    let since = ((now.0 % period) as i32 - place * PER_LETTER).rem_euclid(period as i32);
    mix(ink, Rgb888::WHITE, part(ramp((since - WIDTH).abs(), WIDTH, 0), WHOLE * 3 / 4))
}

/// The colour of an item's letter, wherever it is shown.
pub fn item_colour(item: &ItemView) -> Rgb888 {
    legible(hex(match (item.epithet(), item.appearance) {
        _ if item.tier == Tier::Legendary => return tier_colour(Tier::Legendary),
        (Some(Epithet::Keen), _) => 0x70f0f0,
        (Some(Epithet::Cruel), _) => 0xff6860,
        (Some(Epithet::Dread), _) => 0xe070ff,
        (Some(Epithet::Warded), _) => 0x78b0ff,
        (None, Some(Appearance::Potion(colour))) => potion(colour),
        (None, _) => plain(item),
    }))
}

const fn potion(colour: PotionColor) -> u32 {
    match colour {
        PotionColor::Crimson => 0xff4858,
        PotionColor::Amber => 0xffa028,
        PotionColor::Golden => 0xffe040,
        PotionColor::Green => 0x58e858,
        PotionColor::Turquoise => 0x40e8d8,
        PotionColor::Lapis => 0x5888ff,
        PotionColor::Violet => 0xc068ff,
        PotionColor::Rose => 0xff98c8,
        PotionColor::Milky => 0xf0e8d8,
        PotionColor::Smoky => 0x9890a0,
        PotionColor::Muddy => 0xb08858,
        PotionColor::Silver => 0xc0d0e8,
    }
}

const fn plain(item: &ItemView) -> u32 {
    match (item.kind, item.category) {
        (Some(ItemKind::MagicMissile), _) => 0xe088ff,
        (Some(ItemKind::StinkingCloud), _) => 0xa0e040,
        (Some(ItemKind::LightningBolts), _) => 0xf8f070,
        (Some(ItemKind::SlimeMold), _) => 0x80d890,
        (_, Category::Wand) => 0x88d8ff,
        (_, Category::Potion) => 0xe8a0d0,
        (_, Category::Scroll) => 0xf0e0b0,
        (_, Category::Food) => 0xe0a860,
        (_, Category::Weapon) => 0xd0d8e0,
        (_, Category::Armor) => 0xc8b898,
        (_, Category::Light) => 0xffc868,
        (_, Category::Launcher) => 0xd8a878,
        (_, Category::Ammunition) => 0xb8b8b0,
    }
}

/// The colour of a building's door and sign.
pub const fn trade_colour(building: Building) -> Rgb888 {
    hex(match building {
        Building::GeneralStore => 0xf0d090,
        Building::Armory => 0xb0d0f0,
        Building::Weaponsmith => 0xff9878,
        Building::Temple => 0xf0e8c8,
        Building::AlchemyShop => 0x80f0a0,
        Building::MagicShop => 0xe0a0ff,
        Building::Home => 0xffb8c8,
        Building::Bank => 0xffdc50,
        Building::BlackMarket => 0xc0b0c8,
        Building::Guild => 0x70e8f0,
        Building::Sage => 0xa8b8ff,
    })
}
