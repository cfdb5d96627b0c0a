//! Eridu's doors, what lies behind them and what it costs.

use crate::Gold;
use crate::ItemKind::{self, *};

/// One building.
#[derive(Debug)]
pub struct BuildingRow {
    /// The digit on its door.
    pub door: char,
    /// Its name.
    pub name: &'static str,
    /// One word that fits on its roof.
    pub sign: &'static str,
    /// Who runs it; empty for the home.
    pub keeper: &'static str,
    /// What it sells, if it sells goods.
    pub shop: Option<ShopKind>,
}

const fn building(
    door: char,
    name: &'static str,
    sign: &'static str,
    keeper: &'static str,
    shop: Option<ShopKind>,
) -> BuildingRow {
    BuildingRow { door, name, sign, keeper, shop }
}

table! {
    /// A building with a door. A town has the first eight, and perhaps one of the rest.
    Building => BuildingRow {
        GeneralStore: building('1', "General Store", "Store", "Ur-Nanshe the Friendly", Some(ShopKind::GeneralStore)),
        Armory: building('2', "Armory", "Armory", "Lugal-zage the Gruff", Some(ShopKind::Armory)),
        Weaponsmith: building('3', "Weaponsmith", "Weapons", "Gimil-Ninurta the Smith", Some(ShopKind::Weaponsmith)),
        Temple: building('4', "Temple", "Temple", "En-hedu the Humble", Some(ShopKind::Temple)),
        AlchemyShop: building('5', "Alchemy Shop", "Alchemy", "Tappūtī the Perfumer", Some(ShopKind::AlchemyShop)),
        MagicShop: building('6', "Magic Shop", "Magic", "Ea-nasir the Greedy", Some(ShopKind::MagicShop)),
        Home: building('7', "Home", "Home", "", None),
        Bank: building('8', "Bank", "Bank", "The House of Egibi", None),
        BlackMarket: building('9', "Black Market", "Market", "A voice behind a curtain", Some(ShopKind::BlackMarket)),
        Guild: building('9', "Enchanters' Guild", "Guild", "The masters of the Guild", None),
        Sage: building('9', "The Sage's Tower", "Sage", "The Sage", None),
    }
}

impl Building {
    /// Those that may stand behind a ninth door.
    pub const NINTH: [Self; 3] = [Self::BlackMarket, Self::Guild, Self::Sage];
}

/// One shop's trade.
#[derive(Debug)]
pub struct ShopRow {
    /// Where it is.
    pub building: Building,
    /// What it never runs out of.
    pub staples: &'static [ItemKind],
    /// What a restock draws from.
    pub drawn: &'static [ItemKind],
    /// Its prices against an item's worth, in percent.
    pub price_percent: u32,
}

const fn shop(
    building: Building,
    staples: &'static [ItemKind],
    drawn: &'static [ItemKind],
) -> ShopRow {
    ShopRow { building, staples, drawn, price_percent: 100 }
}

table! {
    /// A building that sells goods.
    ShopKind => ShopRow {
        GeneralStore: shop(Building::GeneralStore, &[Ration, Torch, CureLight, PhaseDoor],
            &[SlimeMold, Lantern, NuruStone, Light, WordOfRecall]),
        Armory: shop(Building::Armory, &[SoftLeather],
            &[Robe, StuddedJerkin, HardLeather, StuddedLeather, SiriamCoat, ChainMail, HeavyChainMail, FullPlate, ElectrumMail]),
        Weaponsmith: shop(Building::Weaponsmith, &[Dagger, Sling, IronShot, Arrow],
            &[QastuBow, LongBow, Crossbow, Bolt, ShortSword, SickleSword, Spear, LongSword, PasuAxe, KakkuMace, AnbarBlade]),
        Temple: shop(Building::Temple, &[CureLight],
            &[CureSerious, CureCritical, Blessing, Heroism, WordOfRecall]),
        AlchemyShop: shop(Building::AlchemyShop, &[CureLight, PhaseDoor],
            &[CureSerious, CureCritical, MagicMapping, WordOfRecall, Teleportation, Enlightenment, Speed]),
        MagicShop: shop(Building::MagicShop, &[MagicMissile],
            &[StinkingCloud, LightningBolts, FrostBolts, EnchantWeapon, EnchantArmor]),
        BlackMarket: ShopRow { price_percent: 250, ..shop(Building::BlackMarket, &[],
            &[Spear, LongSword, PasuAxe, KakkuMace, AnbarBlade, SiriamCoat, ChainMail, HeavyChainMail, FullPlate,
                ElectrumMail, LongBow, Crossbow, NuruStone, LightningBolts, FrostBolts, Speed, CureCritical]) },
    }
}

/// One rank of customer.
#[derive(Debug)]
pub struct PatronageRow {
    /// Its name.
    pub name: &'static str,
    /// Gold spent in one shop to earn it.
    pub spent: Gold,
    /// Percent off.
    pub discount_percent: u32,
    /// More items on the shelves.
    pub extra_items: u8,
}

const fn rank(
    name: &'static str,
    spent: u64,
    discount_percent: u32,
    extra_items: u8,
) -> PatronageRow {
    PatronageRow { name, spent: Gold(spent), discount_percent, extra_items }
}

table! {
    /// What one shopkeeper thinks of the family.
    Patronage => PatronageRow {
        Stranger: rank("Stranger", 0, 0, 0),
        Regular: rank("Regular", 250, 5, 1),
        Valued: rank("Valued", 900, 10, 2),
        Friend: rank("Friend of the house", 2500, 15, 3),
    }
}

impl Patronage {
    /// The rank that this much spending has earned.
    pub fn earned_by(spent: Gold) -> Self {
        Self::all().rfind(|rank| rank.row().spent <= spent).unwrap_or(Self::Stranger)
    }

    /// The rank after this one.
    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }
}

/// How grand Eridu looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::VariantArray)]
#[expect(missing_docs, reason = "named for the look")]
pub enum TownStage {
    ReedHuts,
    MudBrick,
    GlazedTemple,
    Lamps,
}

impl TownStage {
    /// The look for a hero of this level.
    pub const fn at_level(level: u8) -> Self {
        match level {
            ..8 => Self::ReedHuts,
            8..14 => Self::MudBrick,
            14..20 => Self::GlazedTemple,
            20.. => Self::Lamps,
        }
    }
}

/// Improvements, each a ladder of (what it gives, what it costs) whose first rung is free.
pub(crate) mod prices {
    use crate::Gold;

    pub type Ladder = [(u32, Gold); 4];

    pub const VAULT_INTEREST: Ladder =
        [(3, Gold(0)), (5, Gold(400)), (8, Gold(1500)), (12, Gold(4000))];
    pub const HOME_SHELVES: Ladder =
        [(6, Gold(0)), (10, Gold(250)), (14, Gold(900)), (20, Gold(2500))];
    pub const PACK_SLOTS: Ladder =
        [(22, Gold(0)), (26, Gold(500)), (30, Gold(1500)), (34, Gold(4000))];
    pub const OBELISK: Gold = Gold(3000);
    pub const BUNDLE: u8 = 10;
    pub const GIFT_PERCENT: u32 = 40;
}
