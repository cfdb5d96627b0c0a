//! What objects are made of: a colour, a shine, a pattern, and letters from dark to light.

use naqbu_render::Rgb888;
use naqbu_render::colour::{hex, mix};

use crate::maths::Angle;

#[derive(Clone, Copy)]
pub(super) enum Pattern {
    Plain,
    /// Rings, as of binding or laced plates.
    Bands,
    /// Stripes from top to bottom.
    Folds,
    Twist,
    Studs,
}

pub(super) struct Material {
    colour: Rgb888,
    /// How much of the object's own colour it takes, out of 255.
    tint: u8,
    /// The strength of its highlight, out of 256.
    pub shine: i32,
    /// The least light that it ever has, out of 256.
    pub glow: i32,
    pub pattern: Pattern,
    pub letters: &'static [u8],
}

impl Material {
    pub fn colour(&self, own: Rgb888) -> Rgb888 {
        mix(self.colour, own, self.tint)
    }

    const fn patterned(self, pattern: Pattern) -> Self {
        Self { pattern, ..self }
    }

    const fn lettered(self, letters: &'static [u8]) -> Self {
        Self { letters, ..self }
    }
}

impl Pattern {
    /// The light added at a spot `around` the part and `height` down the model.
    pub fn relief(self, around: Angle, height: i32) -> i32 {
        let ring = |spacing: i32| Angle::turns(height, spacing);
        let stripe = |count: u16| Angle(around.0.wrapping_mul(count));
        match self {
            Self::Plain => 0,
            Self::Bands => ring(8).sin() / 5,
            Self::Folds => stripe(7).sin() / 4,
            Self::Twist => (stripe(1) + ring(10)).sin() / 3,
            Self::Studs => (stripe(9).sin().min(ring(8).sin())).max(0),
        }
    }
}

const fn metal(colour: u32) -> Material {
    let (colour, letters) = (hex(colour), b":=+*#%@");
    Material { colour, tint: 60, shine: 200, glow: 50, pattern: Pattern::Plain, letters }
}

const fn matt(colour: u32) -> Material {
    Material { tint: 24, shine: 30, letters: b":;=xX#%", ..metal(colour) }
}

const fn light(colour: u32) -> Material {
    Material { tint: 0, glow: 170, letters: b"...:+*%@", ..metal(colour) }
}

pub(super) const BRONZE: Material = metal(0xe8a050);
pub(super) const IRON: Material = metal(0xb8c8dc);
pub(super) const SKY_IRON: Material = metal(0x90b0ff).patterned(Pattern::Twist);
pub(super) const GOLD: Material = metal(0xffd040);
pub(super) const FLUTED_GOLD: Material = GOLD.patterned(Pattern::Folds);
pub(super) const STONE: Material = metal(0xd8d0c0).patterned(Pattern::Folds);
pub(super) const LAPIS: Material = metal(0x4070ff);
pub(super) const MAIL: Material = IRON.lettered(b":coo88&").patterned(Pattern::Folds);
pub(super) const ELECTRUM_MAIL: Material = Material { colour: hex(0xf8e8a0), ..MAIL };
pub(super) const LAPIS_MAIL: Material = Material { colour: hex(0x4878ff), ..MAIL };
pub(super) const SCALES: Material = BRONZE.lettered(b":vuwUWW").patterned(Pattern::Folds);
pub(super) const LAMELLAE: Material = IRON.lettered(b":=IHHMM").patterned(Pattern::Bands);

pub(super) const WOOD: Material = matt(0xc88848).lettered(b":!IIHH#");
pub(super) const TWISTED_WOOD: Material = WOOD.patterned(Pattern::Twist).lettered(b":;)S%%#");
pub(super) const BINDING: Material = matt(0xa05838).patterned(Pattern::Bands);
pub(super) const HIDE: Material = matt(0xd09860);
pub(super) const DARK_HIDE: Material = matt(0xa06038);
pub(super) const STUDDED_HIDE: Material = matt(0xb87848).patterned(Pattern::Studs);
pub(super) const WOOL: Material = matt(0xe8dcc0).patterned(Pattern::Folds).lettered(b":;|)(SS");
pub(super) const CORD: Material = Material { glow: 150, ..matt(0xe0d8c0) };
pub(super) const FEATHER: Material = matt(0xf06050).patterned(Pattern::Bands);
pub(super) const CLAY: Material = matt(0xd88050);
pub(super) const CRUST: Material = matt(0xe8b060).patterned(Pattern::Folds);
pub(super) const MOULD: Material =
    Material { shine: 160, ..matt(0x80d050) }.patterned(Pattern::Studs).lettered(b":~ocO0@");
pub(super) const PARCHMENT: Material = Material { glow: 90, ..matt(0xf0e0b0) }.lettered(b"..::::;");
pub(super) const WRITING: Material = matt(0xc8a868).patterned(Pattern::Folds).lettered(b"<v>=Y<v>");
pub(super) const GLASS: Material = metal(0xb0d8e8).lettered(b"..::;+*");

pub(super) const FLAME: Material = light(0xffa030).patterned(Pattern::Twist);
pub(super) const DAYLIGHT: Material = light(0xfff4c0).patterned(Pattern::Folds);
pub(super) const ARCANE: Material = light(0xd080ff);
pub(super) const MARSH_GAS: Material = light(0x90e050).patterned(Pattern::Twist);
pub(super) const LIGHTNING: Material = light(0xfff060);
pub(super) const ICE: Material = light(0x98e8ff).patterned(Pattern::Folds);
/// Wholly the object's own colour: a potion's liquid, or a scroll's sign.
pub(super) const OWN: Material = Material { tint: 255, glow: 90, ..metal(0) };
pub(super) const SWIRLING: Material = OWN.patterned(Pattern::Twist);
