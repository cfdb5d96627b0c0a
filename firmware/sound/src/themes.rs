//! A theme for each place, one row each.
//!
//! A tune has one sign to a beat: a letter is a string (see [`crate::pitch::Pitch::written`]), `-`
//! holds it and `.` rests. The accompaniment plays its figure in every bar, on that bar's root:
//! `1`, `5`, `8` and `X` are the root, fifth, octave and tenth.

use strum::VariantArray;

use crate::instruments::*;

/// The music of a place, from the town down. The further down, the newer its instruments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
#[expect(missing_docs, reason = "each is named after its place")]
pub enum Theme {
    Eridu,
    ReedMarsh,
    Ganzir,
    SevenGates,
    RoadOfNoReturn,
    RiverHubur,
    PathOfTheSun,
    GardenOfJewels,
    WatersOfDeath,
    HouseOfDust,
    Abzu,
}

pub(crate) const BARS: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Composition {
    pub lead: &'static Instrument,
    pub accompaniment: &'static Instrument,
    /// In milliseconds.
    pub beat: u16,
    /// How much of the room is heard, in percent.
    pub echo: u8,
    pub figure: &'static str,
    /// An opening, an answer and a close: each a tune, and the roots of its bars.
    pub phrases: [(&'static str, &'static [u8; BARS]); 3],
}

impl Theme {
    pub(crate) fn composition(self) -> &'static Composition {
        &COMPOSITIONS[self as usize]
    }
}

#[rustfmt::skip]
static COMPOSITIONS: [Composition; Theme::VARIANTS.len()] = [
    // Eridu: a rocking song on G.
    Composition { lead: SQUARE, accompaniment: SQUARE, beat: 310, echo: 0, figure: "1-.5-.", phrases: [
        ("G-Ad-B c-BA-- F-GA-c B-AG--", b"GFFG"),
        ("d-ef-d e-cd-- c-AF-A G-Ad--", b"DCFG"),
        ("g-fd-c d-BG-- A-cA-F G-----", b"GGFG"),
    ] },
    // The Reed Marsh: short calls on D, with gaps for the frogs.
    Composition { lead: THIN_PULSE, accompaniment: TRIANGLE, beat: 290, echo: 0, figure: "1-.58-5.", phrases: [
        ("D-FGA-.. c-AGA-.. G-EGA-E- D---....", b"DACD"),
        ("A-cdc-A- B-G-A-.. A-GFG-AF E---....", b"FGDA"),
        ("d-..c-A- G-ABD-.. C-DFE-C- D---....", b"DGCD"),
    ] },
    // Ganzir: on E, leaning on the half step above it.
    Composition { lead: FM_ORGAN, accompaniment: FM_BASS, beat: 380, echo: 6, figure: "1--5-8", phrases: [
        ("E--G-E A--G-- F-ED-F E-----", b"EADE"),
        ("B--c-B A-GA-- c-AG-F E--...", b"EAFE"),
        ("e--d-c d-cA-- A-GF-D E-----", b"ADDE"),
    ] },
    // The Seven Gates: seven beats to the bar, and seven steps down in the close.
    Composition { lead: SAW_LEAD, accompaniment: FM_BASS, beat: 310, echo: 12, figure: "1-5-8-5", phrases: [
        ("A-E-AB- c-B-A-- G-D-GA- B-G-E--", b"AAGE"),
        ("e-d-cd- e-c-A-- d-c-Ac- B---...", b"CADE"),
        ("agfedcB A---... F-A-G-E A---...", b"DADA"),
    ] },
    // The Road of No Return: a steady walk on D.
    Composition { lead: TINES, accompaniment: SAW_PAD, beat: 330, echo: 18, figure: "1---5---", phrases: [
        ("A---G-F- G---D--- F-G-A-c- A-------", b"DGFD"),
        ("d---c-A- c---G--- A-G-F-D- E-------", b"DCDA"),
        ("F---E-D- A---c-d- e-d-c-E- D-------", b"DFCD"),
    ] },
    // The River Hubur: falling lines on A, over ripples.
    Composition { lead: GLASS, accompaniment: TINES, beat: 370, echo: 30, figure: "158X85", phrases: [
        ("e--cBA B--E-- c--AGF G-----", b"AEFC"),
        ("A-ce-g f-ed-- e-cA-c B-----", b"ADAE"),
        ("a--g-e e-dc-- d-BG-B A-----", b"FCGA"),
    ] },
    // The Path of the Sun: a rising procession on F.
    Composition { lead: REED, accompaniment: TINES, beat: 310, echo: 24, figure: "1--58-5-", phrases: [
        ("F-A-c--d e-d-c--- d-B-G-AB c-A-----", b"FCGF"),
        ("c-e-g--e f-e-d--- e-c-A-Bc d-------", b"CDAG"),
        ("f--ec-A- B--AG--- G-c-G-E- F-------", b"FGCF"),
    ] },
    // The Garden of Jewels: five beats to the bar, on C.
    Composition { lead: CHIME, accompaniment: HUM, beat: 350, echo: 34, figure: "1--5-", phrases: [
        ("Gce-d c-A-- Acd-c G----", b"CAFC"),
        ("ega-g d-B-- cde-A d----", b"AGAG"),
        ("g-edc A-c-- dcA-B c----", b"CFDC"),
    ] },
    // The Waters of Death: long breaths on E.
    Composition { lead: FLUTE, accompaniment: LUTE, beat: 450, echo: 42, figure: "1-5-8-", phrases: [
        ("B----- c--A-- A-GF-- E-----", b"EADE"),
        ("e---d- c--B-- A-cd-- B-----", b"AAFE"),
        ("G--A-B c--d-- A--F-- E-----", b"EFDE"),
    ] },
    // The House of Dust: a halting tread on A.
    Composition { lead: LUTE, accompaniment: HUM, beat: 390, echo: 30, figure: "1---5---", phrases: [
        ("A--Ac-B- A---E--- F--FA-G- E---....", b"AADE"),
        ("c--ce-d- c---G--- A--Ad-c- B---....", b"CCDE"),
        ("e-d-c-B- A---F--- E--EG-B- A---....", b"AFEA"),
    ] },
    // The Abzu: Eridu's song again, at its source.
    Composition { lead: LYRE, accompaniment: LYRE, beat: 370, echo: 40, figure: "158X-5", phrases: [
        ("GABd-B cdcA-- FGAc-d B-AG--", b"GFFG"),
        ("defa-f gecd-- cAFA-c BABd--", b"DCFG"),
        ("g-fdcd B-dG-- AcdcAF G-----", b"GGFG"),
    ] },
];
