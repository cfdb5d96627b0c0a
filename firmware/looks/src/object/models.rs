//! A model for every kind of item. Each slice is (height from the top, distance right of the
//! axis, half width), and a model is 48 tall.

use naqbu_rules::ItemKind;

use super::Object;
use super::material::*;
use super::solid::{SolidPart, flat, oval, round};

#[rustfmt::skip]
mod parts {
    use super::*;

    pub const GRIP: SolidPart = round(&BINDING, &[(36, 0, 1), (44, 0, 1)]);
    pub const POMMEL: SolidPart = round(&GOLD, &[(44, 0, 2), (46, 0, 3), (48, 0, 2)]);
    pub const HAFT: SolidPart = round(&WOOD, &[(2, 0, 1), (48, 0, 1)]);
    pub const HAFT_GRIP: SolidPart = round(&BINDING, &[(36, 0, 2), (48, 0, 2)]);
    pub const BOWSTRING: SolidPart = round(&CORD, &[(1, -6, 0), (47, -6, 0)]);
    pub const BOW_GRIP: SolidPart = round(&BINDING, &[(20, 7, 2), (28, 7, 2)]);
    pub const WAND: SolidPart = round(&TWISTED_WOOD, &[(16, 0, 1), (48, 0, 2)]);
    pub const COLLAR: SolidPart = round(&GOLD, &[(16, 0, 4), (20, 0, 2)]);

    pub const VEST: &[(i8, i8, i8)] = &[(8, 0, 10), (12, 0, 12), (20, 0, 11), (30, 0, 9), (40, 0, 11)];
    pub const SHIRT: &[(i8, i8, i8)] = &[(6, 0, 9), (10, 0, 12), (20, 0, 11), (28, 0, 9), (44, 0, 12)];
    pub const COAT: &[(i8, i8, i8)] = &[(4, 0, 8), (8, 0, 11), (16, 0, 10), (24, 0, 8), (48, 0, 14)];
    pub const STRAP: &[(i8, i8, i8)] = &[(0, 7, 2), (8, 7, 3)];
    pub const SHORT_SLEEVE: &[(i8, i8, i8)] = &[(4, 9, 3), (10, 13, 4), (20, 17, 4)];
    pub const LONG_SLEEVE: &[(i8, i8, i8)] = &[(4, 9, 3), (10, 13, 4), (32, 19, 3)];
    pub const PAULDRON: &[(i8, i8, i8)] = &[(2, 12, 2), (6, 13, 6), (12, 15, 6), (16, 17, 4)];
    pub const BELT: SolidPart = oval(&BINDING, &[(28, 0, 10), (32, 0, 11)]);
    pub const GOLD_BELT: SolidPart = oval(&GOLD, &[(24, 0, 10), (28, 0, 11)]);
    pub const BADGE: SolidPart = oval(&GOLD, &[(12, 0, 2), (16, 0, 3), (20, 0, 2)]).forward(7);

    pub const CORK: SolidPart = round(&WOOD, &[(0, 0, 3), (4, 0, 3)]);
    pub const STOPPER: SolidPart = round(&GOLD, &[(0, 0, 1), (2, 0, 4), (4, 0, 3)]);
    pub const NECK: SolidPart = round(&GLASS, &[(4, 0, 5), (8, 0, 3), (16, 0, 3), (20, 0, 6)]);
    pub const HANDLE: SolidPart = round(&GOLD, &[(8, 5, 2), (9, 10, 2), (14, 14, 1), (20, 14, 1), (26, 10, 1)]);
    pub const GLOBE: &[(i8, i8, i8)] = &[(20, 0, 6), (24, 0, 11), (30, 0, 14), (38, 0, 14), (44, 0, 11), (48, 0, 6)];

    pub const SHEET: SolidPart = flat(&PARCHMENT, &[(8, 0, 13), (40, 0, 13)]);
    pub const TOP_ROLL: SolidPart = flat(&BRONZE, &[(4, 0, 17), (8, 0, 17)]);
    pub const FOOT_ROLL: SolidPart = flat(&BRONZE, &[(40, 0, 17), (44, 0, 17)]);
}
use parts::*;

/// An open scroll, with a sign on its face.
macro_rules! scroll {
    ($($sign:expr),+) => { const { &[SHEET, TOP_ROLL, FOOT_ROLL, $(flat(&OWN, $sign).forward(3)),+] } };
}

macro_rules! model {
    ($($part:expr),+) => { const { &[$($part),+] } };
}

#[rustfmt::skip]
pub(super) fn of(object: Object) -> &'static [SolidPart] {
    use ItemKind::*;
    let kind = match object {
        Object::Known(kind) => kind,
        Object::Gold => return model![flat(&GOLD, &[(0, 0, 5), (4, 0, 11), (10, 0, 15), (20, 0, 15), (26, 0, 11), (30, 0, 5)]), flat(&LAPIS, &[(7, 0, 1), (15, 0, 7), (23, 0, 1)]).forward(3).times(2), round(&FLUTED_GOLD, &[(35, 0, 9), (48, 0, 9)]), round(&GOLD, &[(40, 14, 5), (48, 14, 5)]).times(3)],
        Object::UnknownPotion => return model![CORK, NECK, round(&SWIRLING, GLOBE)],
        Object::UnknownScroll => return model![SHEET, TOP_ROLL, FOOT_ROLL, flat(&WRITING, &[(12, 0, 9), (36, 0, 9)]).forward(2)],
    };
    match kind {
        Dagger => model![flat(&BRONZE, &[(6, 0, 0), (16, 0, 4), (28, 0, 5)]), flat(&GOLD, &[(28, 0, 8), (32, 0, 7)]), round(&LAPIS, &[(32, 0, 2), (44, 0, 2)]), POMMEL],
        ShortSword => model![flat(&BRONZE, &[(0, 0, 0), (8, 0, 4), (14, 0, 5), (32, 0, 3)]), flat(&GOLD, &[(32, 0, 9), (36, 0, 9)]), GRIP, POMMEL],
        SickleSword => model![flat(&BRONZE, &[(0, -3, 1), (3, 3, 4), (9, 9, 4), (16, 10, 4), (22, 6, 4), (26, 0, 2), (34, 0, 1)]), flat(&GOLD, &[(32, 0, 4), (36, 0, 4)]), GRIP, POMMEL],
        Spear => model![HAFT, flat(&BRONZE, &[(0, 0, 0), (10, 0, 5), (16, 0, 2), (20, 0, 2)]), flat(&FEATHER, &[(20, 2, 1), (28, 6, 2)])],
        HassinnuAxe => model![HAFT, HAFT_GRIP, flat(&BRONZE, &[(1, 14, 1), (6, 6, 10), (12, 6, 10), (19, 14, 1)])],
        LongSword => model![flat(&IRON, &[(0, 0, 0), (5, 0, 3), (32, 0, 3)]), flat(&IRON, &[(32, 0, 13), (36, 0, 11)]), GRIP, POMMEL],
        PasuAxe => model![HAFT, HAFT_GRIP, flat(&IRON, &[(0, 8, 1), (4, 11, 3), (9, 8, 8), (15, 8, 8), (20, 11, 3), (24, 8, 1)]).times(2)],
        SibirruRod => model![round(&TWISTED_WOOD, &[(12, 0, 2), (44, 0, 2)]), POMMEL, round(&GOLD, &[(0, 6, 2), (2, 6, 5), (5, 1, 2), (16, 0, 2)]), round(&GOLD, &[(3, 10, 2), (8, 12, 2), (14, 10, 1)])],
        KakkuMace => model![HAFT, HAFT_GRIP, round(&STONE, &[(0, 0, 3), (4, 0, 8), (9, 0, 9), (16, 0, 5), (20, 0, 2)])],
        AnbarBlade => model![flat(&SKY_IRON, &[(0, 0, 0), (7, 0, 5), (24, 0, 4), (32, 0, 6)]), flat(&GOLD, &[(26, 12, 1), (32, 8, 4), (36, 3, 4)]).times(2), GRIP, POMMEL],
        MittuMace => model![round(&LAPIS, &[(16, 0, 2), (44, 0, 2)]), POMMEL, round(&FLUTED_GOLD, &[(0, 0, 0), (5, 0, 5), (11, 0, 7), (17, 0, 5), (22, 0, 2)]), flat(&IRON, &[(4, 5, 1), (11, 9, 6), (18, 5, 1)]).times(4)],

        Robe => model![oval(&WOOL, COAT), oval(&WOOL, LONG_SLEEVE).times(2), oval(&FEATHER, &[(44, 0, 14), (48, 0, 15)])],
        SoftLeather => model![oval(&HIDE, VEST), oval(&HIDE, STRAP).times(2), BELT],
        StuddedJerkin => model![oval(&STUDDED_HIDE, VEST), oval(&DARK_HIDE, STRAP).times(2)],
        HardLeather => model![oval(&DARK_HIDE, SHIRT), oval(&HIDE, PAULDRON).times(2), BELT],
        StuddedLeather => model![oval(&STUDDED_HIDE, SHIRT), oval(&DARK_HIDE, SHORT_SLEEVE).times(2), BELT],
        SiriamCoat => model![oval(&STUDDED_HIDE, COAT), oval(&BRONZE, PAULDRON).times(2), GOLD_BELT],
        ChainMail => model![oval(&MAIL, SHIRT), oval(&MAIL, SHORT_SLEEVE).times(2), BELT],
        LamellarCoat => model![oval(&LAMELLAE, COAT), oval(&LAMELLAE, SHORT_SLEEVE).times(2)],
        HeavyChainMail => model![oval(&MAIL, COAT), oval(&MAIL, LONG_SLEEVE).times(2), round(&IRON, &[(0, 0, 5), (6, 0, 7)])],
        FullPlate => model![oval(&IRON, VEST), round(&IRON, PAULDRON).times(2), oval(&LAMELLAE, &[(32, 0, 10), (48, 0, 14)]), BELT, BADGE],
        BronzeScale => model![oval(&SCALES, SHIRT), oval(&SCALES, SHORT_SLEEVE).times(2), BELT],
        ElectrumMail => model![oval(&ELECTRUM_MAIL, SHIRT), round(&GOLD, PAULDRON).times(2), BELT],
        LapisMail => model![oval(&LAPIS_MAIL, COAT), round(&GOLD, PAULDRON).times(2), GOLD_BELT, BADGE],

        Torch => model![round(&WOOD, &[(26, 0, 3), (48, 0, 1)]), round(&BINDING, &[(20, 0, 5), (28, 0, 4)]), round(&FLAME, &[(0, 3, 0), (6, -1, 3), (14, 1, 7), (20, 0, 5)])],
        Lantern => model![round(&GOLD, &[(0, 0, 2), (2, 3, 1), (6, 3, 1)]).times(2), round(&BRONZE, &[(6, 0, 2), (16, 0, 12)]), round(&BRONZE, &[(16, 10, 0), (40, 10, 0)]).times(4), round(&FLAME, &[(20, 1, 0), (32, 0, 5), (40, 0, 2)]), round(&BRONZE, &[(40, 0, 10), (48, 0, 13)])],
        NuruStone => model![oval(&DAYLIGHT, &[(6, 0, 0), (18, 0, 11), (28, 0, 11), (42, 0, 0)]), round(&LIGHTNING, &[(20, 19, 0), (24, 19, 2), (28, 19, 0)]).times(3)],

        Sling => model![round(&CORD, &[(0, 2, 0), (32, 8, 0)]).times(2), oval(&HIDE, &[(34, 0, 10), (42, 0, 9), (48, 0, 3)]), round(&IRON, &[(28, 0, 1), (32, 0, 4), (36, 0, 4)])],
        QastuBow => model![round(&WOOD, &[(0, -8, 1), (5, -4, 1), (9, 5, 2), (15, 9, 2), (24, 6, 1), (33, 9, 2), (39, 5, 2), (43, -4, 1), (48, -8, 1)]), BOWSTRING, BOW_GRIP],
        LongBow => model![round(&WOOD, &[(0, -6, 1), (8, 2, 1), (16, 6, 2), (24, 7, 2), (32, 6, 2), (40, 2, 1), (48, -6, 1)]), BOWSTRING, BOW_GRIP],
        Crossbow => model![round(&WOOD, &[(6, 0, 2), (36, 0, 2), (48, 0, 4)]), flat(&IRON, &[(8, 3, 4), (11, 12, 4), (15, 18, 2), (20, 21, 1)]).times(2), round(&CORD, &[(20, 21, 0), (32, 0, 0)]).times(2), flat(&IRON, &[(0, 0, 0), (6, 0, 3)])],

        IronShot => model![round(&IRON, &[(28, 9, 2), (32, 9, 7), (36, 9, 8), (40, 9, 7), (44, 9, 2)]).times(3), round(&IRON, &[(12, 0, 2), (16, 0, 7), (20, 0, 8), (24, 0, 7), (28, 0, 2)])],
        Arrow => model![round(&WOOD, &[(8, 0, 0), (48, 0, 0)]), flat(&BRONZE, &[(0, 0, 0), (12, 0, 5)]), flat(&FEATHER, &[(32, 1, 0), (38, 3, 3), (48, 5, 2)]).times(3)],
        Bolt => model![round(&WOOD, &[(14, 0, 2), (44, 0, 2)]), round(&IRON, &[(4, 0, 0), (13, 0, 4), (16, 0, 2)]), flat(&HIDE, &[(30, 2, 0), (44, 5, 3)]).times(2)],

        MagicMissile => model![WAND, COLLAR, flat(&ARCANE, &[(0, 0, 0), (6, 0, 2), (8, 0, 11), (10, 0, 2), (16, 0, 0)]), round(&ARCANE, &[(4, 0, 2), (8, 0, 4), (12, 0, 2)])],
        StinkingCloud => model![WAND, COLLAR, round(&MARSH_GAS, &[(0, 4, 1), (4, 3, 5), (8, -2, 9), (12, 0, 8), (16, 0, 3)])],
        LightningBolts => model![WAND, COLLAR, flat(&LIGHTNING, &[(0, 10, 0), (8, 4, 3), (9, 8, 3), (16, 2, 1)]).times(2)],
        FrostBolts => model![WAND, COLLAR, round(&ICE, &[(0, 0, 0), (10, 0, 4), (16, 0, 2)]), round(&ICE, &[(6, 11, 0), (12, 7, 2), (16, 3, 1)]).times(3)],

        CureLight => model![CORK, NECK, oval(&SWIRLING, &[(20, 0, 6), (25, 0, 11), (42, 0, 10), (48, 0, 7)])],
        CureSerious => model![CORK, NECK, oval(&SWIRLING, GLOBE), HANDLE],
        CureCritical => model![STOPPER, NECK, round(&SWIRLING, &[(20, 0, 9), (26, 0, 12), (34, 0, 10), (44, 0, 3)]), round(&GOLD, &[(44, 0, 4), (48, 0, 9)]), HANDLE.times(2)],
        Heroism => model![round(&GOLD, &[(4, -4, 10), (8, -4, 9)]), round(&SWIRLING, &[(8, -4, 9), (20, -5, 8), (32, -1, 6), (40, 6, 4), (44, 12, 3)]), round(&GOLD, &[(40, 16, 1), (46, 13, 3)])],
        Speed => model![STOPPER, NECK, round(&SWIRLING, &[(20, 0, 6), (26, 0, 7), (48, 0, 0)]), flat(&CORD, &[(10, 18, 1), (18, 13, 5), (28, 7, 1)]).times(2)],
        Enlightenment => model![STOPPER, NECK, oval(&OWN, &[(20, 0, 6), (32, 0, 17), (48, 0, 3)]), oval(&DAYLIGHT, &[(28, 0, 2), (32, 0, 5), (36, 0, 2)]).forward(9)],
        SpoiledPotion => model![round(&MARSH_GAS, &[(0, 4, 1), (6, -2, 2), (12, 1, 1)]), round(&GLASS, &[(12, 2, 4), (24, 0, 4)]), round(&SWIRLING, &[(24, 0, 5), (32, -2, 13), (42, 1, 15), (48, 0, 12)])],
        Sleep => model![CORK, NECK, round(&SWIRLING, &[(20, 0, 5), (44, 0, 16), (48, 0, 15)])],
        SaltWater => model![round(&OWN, &[(6, 0, 6), (8, 0, 7)]), round(&CLAY, &[(8, 0, 9), (14, 0, 6), (24, 0, 12), (36, 0, 12), (48, 0, 7)]), round(&CLAY, &[(12, -8, 2), (14, -14, 2), (22, -17, 1), (32, -12, 1)])],

        PhaseDoor => scroll![&[(12, 0, 3), (16, 0, 7)], &[(16, -5, 2), (36, -5, 2)], &[(16, 5, 2), (36, 5, 2)]],
        Light => scroll![&[(12, 0, 0), (20, 0, 3), (24, 0, 10), (28, 0, 3), (36, 0, 0)]],
        MagicMapping => scroll![&[(12, -5, 4), (20, -5, 4)], &[(20, -4, 1), (28, 4, 1)], &[(28, 5, 4), (36, 5, 4)]],
        Teleportation => scroll![&[(12, 0, 9), (24, 0, 1), (36, 0, 9)]],
        WordOfRecall => scroll![&[(12, 0, 3), (20, 0, 3)], &[(20, 0, 6), (28, 0, 6)], &[(28, 0, 9), (36, 0, 9)]],
        EnchantWeapon => scroll![&[(12, 0, 1), (36, 0, 1)], &[(28, 0, 6), (32, 0, 6)]],
        EnchantArmor => scroll![&[(12, 0, 8), (26, 0, 8), (36, 0, 1)]],
        Blessing => scroll![&[(12, -7, 2), (26, -5, 2), (32, 0, 3)], &[(12, 7, 2), (26, 5, 2), (32, 0, 3)], &[(16, 0, 2), (20, 0, 2)]],
        AggravateMonster => scroll![&[(12, 0, 3), (28, 0, 1)], &[(32, 0, 2), (36, 0, 2)]],

        Ration => model![oval(&CRUST, &[(16, -4, 4), (20, -4, 12), (28, -4, 16), (36, -4, 16)]), round(&CLAY, &[(36, 0, 23), (44, 0, 14)]), round(&WOOL, &[(20, 16, 0), (28, 16, 4), (32, 16, 5), (36, 16, 3)])],
        SlimeMold => model![round(&MOULD, &[(24, 2, 3), (28, 1, 11), (36, 0, 15), (44, 0, 20)]), round(&MOULD, &[(12, 10, 1), (16, 10, 4), (20, 9, 2), (30, 7, 1)]).times(3)],
    }
}
