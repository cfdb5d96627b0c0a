//! What the Flood offers at each stair.

/// One boon.
#[derive(Debug)]
pub struct BoonRow {
    /// At most 12 characters.
    pub name: &'static str,
    /// Its letter on a card.
    pub glyph: char,
    /// What it does, in at most 28 characters.
    pub words: &'static str,
    /// How many times it can be taken.
    pub most: u8,
}

const fn boon(glyph: char, name: &'static str, most: u8, words: &'static str) -> BoonRow {
    BoonRow { name, glyph, words, most }
}

table! {
    /// A lasting gift in the Flood.
    Boon => BoonRow {
        An: boon('♥', "An", 2, "A fifth more health"),
        Gula: boon('+', "Gula", 2, "Kills heal you"),
        Ninazu: boon('!', "Ninazu", 1, "A draught at every stair"),
        Ereskigal: boon('Ω', "Ereškigal", 1, "Cheat death once"),
        Melammu: boon('[', "Melammu", 2, "Blows hurt you less"),
        Zababa: boon('|', "Zababa", 3, "Strike harder"),
        Istar: boon('*', "Ištar", 2, "Your chain adds damage"),
        Sarur: boon('\\', "Šarur", 2, "Double blows hit harder"),
        Axe: boon('/', "Enkidu's axe", 1, "Strike all around you"),
        Girra: boon('^', "Girra", 2, "The slain explode"),
        Iskur: boon('§', "Iškur", 2, "Dodges call lightning"),
        Pabilsag: boon('}', "Pabilsag", 2, "More and harder shots"),
        Maqlu: boon('☼', "Maqlû", 1, "Shots burst"),
        Net: boon('#', "The Net", 1, "Shots leave foes open"),
        Nergal: boon('_', "Nergal", 2, "Pray sooner and harder"),
        Enlil: boon('≈', "Enlil", 2, "The water comes later"),
        Nabu: boon('?', "Nabû", 1, "A broken chain keeps half"),
        Nidaba: boon('$', "Nidaba", 1, "Gold heals and scores double"),
    }
}
