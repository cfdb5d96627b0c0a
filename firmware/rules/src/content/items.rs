//! What a row of the item table can say, and the table.

use crate::units::dice;
use crate::{Depth, Dice, Gold, Status};

/// One kind of item.
#[derive(Debug)]
pub struct ItemRow {
    /// Its name in the item guide, without "Potion of" and the like.
    pub name: &'static str,
    /// At most 16 characters.
    pub short_name: &'static str,
    /// What stands before `name` in full: "Potion of ", or nothing.
    pub prefix: &'static str,
    /// Its letter on the map.
    pub glyph: char,
    /// The worth of one plain piece.
    pub value: Gold,
    /// The first floor on which it is found.
    pub floor: Depth,
    /// No shop sells it.
    pub dungeon_only: bool,
    /// What it does.
    pub power: Power,
    /// Its name at legendary tier; empty unless it can be enchanted.
    pub legend: &'static str,
    /// A sentence or two about it, without the figures that enchantment changes.
    pub description: &'static str,
}

impl ItemRow {
    /// Its section of the item guide.
    pub const fn category(&self) -> Category {
        match self.power {
            Power::Weapon(_) => Category::Weapon,
            Power::Armor(_) => Category::Armor,
            Power::Light(_) => Category::Light,
            Power::Launcher { .. } => Category::Launcher,
            Power::Ammunition(_) => Category::Ammunition,
            Power::Wand { .. } => Category::Wand,
            Power::Potion(_) => Category::Potion,
            Power::Scroll(_) => Category::Scroll,
            Power::Food(_) => Category::Food,
        }
    }

    /// Whether using it only does harm.
    pub fn is_bad(&self) -> bool {
        self.value == Gold(0)
    }

    /// The hit points that drinking it restores, if it is a healing potion.
    pub const fn healing(&self) -> Option<u32> {
        match self.power {
            Power::Potion(Effect::Heal { amount, .. }) => Some(amount),
            _ => None,
        }
    }

    const fn called(self, short_name: &'static str) -> Self {
        Self { short_name, ..self }
    }

    const fn unprefixed(self) -> Self {
        Self { prefix: "", ..self }
    }

    const fn found_only(self) -> Self {
        Self { dungeon_only: true, ..self }
    }

    const fn legend(self, legend: &'static str) -> Self {
        Self { legend, ..self }
    }

    const fn about(self, description: &'static str) -> Self {
        Self { description, ..self }
    }
}

/// The least and the most, both possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span(pub u16, pub u16);

/// What a kind of item does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "fields are described with their variant")]
pub enum Power {
    /// Damage of a blow.
    Weapon(Dice),
    /// Armor class.
    Armor(u32),
    /// Light radius.
    Light(u32),
    /// Multiplies the damage of its ammunition.
    Launcher { multiplier: u32, ammunition: ItemKind },
    /// Damage before the launcher multiplies it.
    Ammunition(Dice),
    /// Damage of a bolt, and the charges a new wand has.
    Wand { damage: Dice, charges: Span },
    /// Drunk.
    Potion(Effect),
    /// Read.
    Scroll(Effect),
    /// Turns of nourishment.
    Food(u32),
}

/// What healing does for poison and confusion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "named for what they do")]
pub enum Cure {
    EasesPoison,
    Poison,
    PoisonAndConfusion,
}

/// What a potion or scroll does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the item table describes each")]
pub enum Effect {
    Heal { amount: u32, cure: Cure },
    Grant { status: Status, turns: Span, heal: u32 },
    MapFloor,
    MapWithin(u16),
    Poison,
    Sleep,
    Vomit,
    Phase(Span),
    Teleport,
    Light,
    Recall(Span),
    EnchantWeapon,
    EnchantArmor,
    Aggravate,
}

impl Effect {
    pub(crate) const FULL_HEAL: Self = heal(u32::MAX, Cure::PoisonAndConfusion);
}

table! {
    /// A section of the item guide; its row is the heading. The pack is kept in this order.
    Category => &'static str {
        Potion: "Potions", Scroll: "Scrolls", Food: "Food", Wand: "Wands", Weapon: "Weapons", Armor: "Armor",
        Light: "Light", Launcher: "Launchers", Ammunition: "Ammunition",
    }
}

table! {
    /// How exceptional a piece is for its depth; its row is the word.
    Tier => &'static str {
        Common: "common", Fine: "fine", Rare: "rare", Epic: "epic", Legendary: "legendary",
    }
}

table! {
    /// The word that enchantment puts before a name; its row is the word.
    Epithet => &'static str {
        Keen: "Keen", Cruel: "Cruel", Dread: "Dread", Warded: "Warded",
    }
}

const fn item(glyph: char, name: &'static str, power: Power, value: u64, floor: u32) -> ItemRow {
    let prefix = match power {
        Power::Wand { .. } => "Wand of ",
        Power::Potion(_) => "Potion of ",
        Power::Scroll(_) => "Scroll of ",
        _ => "",
    };
    let (value, floor) = (Gold(value), Depth(floor));
    ItemRow {
        name,
        short_name: name,
        prefix,
        glyph,
        value,
        floor,
        dungeon_only: false,
        power,
        legend: "",
        description: "",
    }
}

const fn weapon(glyph: char, name: &'static str, damage: Dice, value: u64, floor: u32) -> ItemRow {
    item(glyph, name, Power::Weapon(damage), value, floor)
}

const fn armor(name: &'static str, class: u32, value: u64, floor: u32) -> ItemRow {
    item('[', name, Power::Armor(class), value, floor)
}

const fn launcher(
    name: &'static str,
    multiplier: u32,
    ammunition: ItemKind,
    value: u64,
    floor: u32,
) -> ItemRow {
    item('}', name, Power::Launcher { multiplier, ammunition }, value, floor)
}

const fn wand(name: &'static str, damage: Dice, charges: Span, value: u64, floor: u32) -> ItemRow {
    item('-', name, Power::Wand { damage, charges }, value, floor)
}

const fn potion(name: &'static str, effect: Effect, value: u64, floor: u32) -> ItemRow {
    item('!', name, Power::Potion(effect), value, floor)
}

const fn scroll(name: &'static str, effect: Effect, value: u64, floor: u32) -> ItemRow {
    item('?', name, Power::Scroll(effect), value, floor)
}

const fn heal(amount: u32, cure: Cure) -> Effect {
    Effect::Heal { amount, cure }
}

const fn grant(status: Status, turns: Span, heal: u32) -> Effect {
    Effect::Grant { status, turns, heal }
}

table! {
    /// A kind of item.
    ItemKind => ItemRow {
        Dagger: weapon('|', "Patru dagger", dice(1, 4), 10, 0).legend("Gilgameš's dagger")
            .about("A hand of bronze, as much for dinner as for demons."),
        ShortSword: weapon('|', "Short sword", dice(1, 7), 40, 1).legend("Gilgameš's sword")
            .about("What the city watch is issued."),
        SickleSword: weapon('|', "Sickle-sword", dice(1, 8), 80, 2).legend("Gilgameš's sickle-sword")
            .about("Curved to hook past a shield."),
        Spear: weapon('/', "Šukur spear", dice(2, 5), 160, 3).legend("Ninurta's spear")
            .about("A leaf of metal on a long ash pole."),
        HassinnuAxe: weapon('/', "Hassinnu axe", dice(2, 6), 240, 4).found_only().legend("Enkidu's axe")
            .about("A woodsman's axe that went to war."),
        LongSword: weapon('|', "Long sword", dice(3, 4), 320, 5).legend("Gilgameš's sword")
            .about("Few smiths can cast a blade this long."),
        PasuAxe: weapon('/', "Pāšu axe", dice(2, 8), 380, 6).legend("Gilgameš's axe")
            .about("A crescent head made for splitting helmets."),
        SibirruRod: weapon('\\', "Šibirru rod", dice(2, 9), 560, 7).found_only().legend("Šargaz rod")
            .about("A king's staff of office, weighted to settle disputes."),
        KakkuMace: weapon('\\', "Kakku mace", dice(3, 6), 700, 8).legend("Šarur mace")
            .about("A pear of polished stone on a short haft."),
        AnbarBlade: weapon('|', "Anbar blade", dice(4, 5), 1600, 9).legend("Gilgameš's blade")
            .about("Beaten from iron that fell out of the sky."),
        MittuMace: weapon('\\', "Mittu mace", dice(3, 8), 2600, 10).found_only().legend("Marduk's mace")
            .about("Made for a god's grip; yours barely closes on it."),

        Robe: armor("Kusītu robe", 2, 4, 0).legend("Enkidu's robe")
            .about("Fringed wool, better against drafts than claws."),
        SoftLeather: armor("Soft leather armor", 3, 18, 0).called("Soft leather").legend("Enkidu's armor")
            .about("Goatskin, oiled until it bends."),
        StuddedJerkin: armor("Studded jerkin", 4, 35, 1).legend("Enkidu's jerkin")
            .about("A sleeveless hide dotted with copper."),
        HardLeather: armor("Hard leather armor", 5, 60, 2).called("Hard leather").legend("Enkidu's armor")
            .about("Oxhide boiled stiff."),
        StuddedLeather: armor("Studded leather", 6, 100, 3).legend("Enkidu's leather")
            .about("Thick hide with a rivet wherever a tooth might land."),
        SiriamCoat: armor("Siriam coat", 7, 140, 3).legend("Enkidu's coat")
            .about("A charioteer's knee-length coat, metal over leather."),
        ChainMail: armor("Chain mail", 9, 260, 4).legend("Melammu mail")
            .about("A year of someone's life, ring by ring."),
        LamellarCoat: armor("Lamellar coat", 10, 360, 5).found_only().legend("Melammu coat")
            .about("Small plates laced edge over edge."),
        HeavyChainMail: armor("Heavy chain mail", 11, 480, 6).legend("Melammu mail")
            .about("Doubled rings that hang like wet rope."),
        FullPlate: armor("Full plate armor", 14, 750, 7).legend("Melammu armor")
            .about("Shaped metal from neck to shin."),
        BronzeScale: armor("Bronze scale", 15, 1100, 8).found_only().legend("Melammu scale")
            .about("It makes a great carp of whoever wears it."),
        ElectrumMail: armor("Electrum mail", 17, 1800, 9).legend("Melammu mail")
            .about("Pale gold links that no rust has touched."),
        LapisMail: armor("Lapis mail", 19, 2800, 10).found_only().legend("Melammu mail")
            .about("Night-blue stone, somehow woven."),

        Torch: item('~', "Wooden torch", Power::Light(2), 2, 0)
            .about("Reeds and bitumen on a stick. Lights 2 squares and never burns down."),
        Lantern: item('~', "Brass lantern", Power::Light(4), 120, 3)
            .about("A steady sesame-oil flame. Lights 4 squares."),
        NuruStone: item('~', "Nūru stone", Power::Light(5), 900, 6)
            .about("A pebble that remembers noon. Lights 5 squares."),

        Sling: launcher("Sling", 2, ItemKind::IronShot, 5, 0).legend("Ninurta's sling")
            .about("A shepherd's cord and pouch. Hurls iron shots for double damage."),
        QastuBow: launcher("Qaštu bow", 2, ItemKind::Arrow, 50, 1).legend("Marduk's bow")
            .about("Horn and sinew, short enough for a chariot. Shoots arrows for double damage."),
        LongBow: launcher("Long bow", 3, ItemKind::Arrow, 120, 3).legend("Marduk's bow")
            .about("As tall as its archer. Shoots arrows for triple damage."),
        Crossbow: launcher("Crossbow", 3, ItemKind::Bolt, 240, 5).legend("Ninurta's crossbow")
            .about("A bow that holds its own breath. Shoots bolts for triple damage."),

        IronShot: item('{', "Iron shot", Power::Ammunition(dice(1, 4)), 1, 0)
            .about("For a sling: 1d4 before its multiplier. Shops count them in tens."),
        Arrow: item('{', "Arrow", Power::Ammunition(dice(1, 4)), 1, 1)
            .about("For either bow: 1d4 before its multiplier. Shops count them in tens."),
        Bolt: item('{', "Bolt", Power::Ammunition(dice(1, 5)), 2, 4)
            .about("For a crossbow: 1d5 before its multiplier. Shops count them in tens."),

        MagicMissile: wand("Magic Missile", dice(3, 4), Span(8, 14), 200, 1)
            .about("A dart of light that cannot miss, for 3d4. New, it holds 8 to 14."),
        // Twelve one-sided dice are the cloud's flat 12.
        StinkingCloud: wand("Stinking Cloud", dice(12, 1), Span(6, 12), 250, 2)
            .about("Marsh gas chokes the first foe in its way for 12. New, it holds 6 to 12."),
        LightningBolts: wand("Lightning Bolts", dice(4, 8), Span(6, 10), 450, 4)
            .about("A storm kept in a tamarisk twig, for 4d8. New, it holds 6 to 10."),
        FrostBolts: wand("Frost Bolts", dice(6, 8), Span(5, 9), 700, 6)
            .about("A spike of mountain winter, for 6d8. New, it holds 5 to 9."),

        CureLight: potion("Cure Light Wounds", heal(15, Cure::EasesPoison), 20, 0).called("Cure Light")
            .about("Honey and willow. Gives back 15 health and halves poison."),
        CureSerious: potion("Cure Serious Wounds", heal(40, Cure::PoisonAndConfusion), 60, 3).called("Cure Serious")
            .about("A temple remedy. Gives back 40 health; poison and confusion end."),
        CureCritical: potion("Cure Critical Wounds", heal(100, Cure::PoisonAndConfusion), 160, 6).called("Cure Critical")
            .about("Gula's own recipe. Gives back 100 health; poison and confusion end."),
        Heroism: potion("Heroism", grant(Status::Heroic, Span(25, 40), 10), 40, 2)
            .about("Strong date wine: 10 health now, then +12 to hit and +3 damage for 25 to 40 turns."),
        Speed: potion("Speed", grant(Status::Hasted, Span(20, 30), 0), 150, 4)
            .about("The world drags: you get two moves to its one for 20 to 30 turns."),
        Enlightenment: potion("Enlightenment", Effect::MapFloor, 200, 5)
            .about("One swallow, and you know every hall of this floor."),
        SpoiledPotion: potion("Spoiled Potion", Effect::Poison, 0, 1).unprefixed()
            .about("Whatever it once was, it is poison now. Let a shop have it."),
        Sleep: potion("Sleep", Effect::Sleep, 0, 1)
            .about("Poppy milk. You drop where you stand, whoever is watching."),
        SaltWater: potion("Salt Water", Effect::Vomit, 0, 1)
            .about("A mouthful of the Gulf. Your last meal will not stay down."),

        PhaseDoor: scroll("Phase Door", Effect::Phase(Span(4, 10)), 15, 0)
            .about("Sets you down 4 to 10 squares away: room to breathe."),
        Light: scroll("Light", Effect::Light, 10, 0)
            .about("Daylight settles on this room and the ground near you, and stays."),
        MagicMapping: scroll("Magic Mapping", Effect::MapWithin(30), 80, 2)
            .about("A surveyor's plan of everything up to 30 squares off."),
        Teleportation: scroll("Teleportation", Effect::Teleport, 60, 3)
            .about("Flings you to some distant part of this floor."),
        WordOfRecall: scroll("Word of Recall", Effect::Recall(Span(15, 30)), 150, 2)
            .about("Takes 15 to 30 turns to work. Below, it leads home; in Eridu, to your deepest floor."),
        EnchantWeapon: scroll("Enchant Weapon", Effect::EnchantWeapon, 120, 2)
            .about("The weapon in your hand gains a point of aim or of damage for good."),
        EnchantArmor: scroll("Enchant Armor", Effect::EnchantArmor, 120, 2)
            .about("The armor on your back gains a point for good."),
        Blessing: scroll("Blessing", grant(Status::Blessed, Span(12, 24), 0), 25, 1)
            .about("A kind spirit walks beside you for 12 to 24 turns: +5 armor, +8 to hit."),
        AggravateMonster: scroll("Aggravate Monster", Effect::Aggravate, 0, 2).called("Aggravation")
            .about("An insult loud enough to rouse the whole floor. Let a shop have it."),

        Ration: item(',', "Ration of Food", Power::Food(2500), 3, 0)
            .about("Barley cake, onions and dried fish: 2500 turns' worth."),
        SlimeMold: item(',', "Slime Mold", Power::Food(1500), 2, 1)
            .about("Better than it looks, which is not hard: 1500 turns' worth."),
    }
}
