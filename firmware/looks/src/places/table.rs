//! Every place's look.

use naqbu_render::colour::hex;
use naqbu_rules::{Place, TownStage};

use super::style::Weather::{Everywhere, InTheDark, InTheLight, OnTheWater};
use super::style::{Era, Feature, Palette, PlaceLook, Scenery, Water, WaterLayout};
use crate::canvas::ParticlePath::{Drift, Wink};
use crate::canvas::Particles;

const SPECKS: &[char] = &['·', '∙'];

pub(super) const fn water(layout: WaterLayout, depths: u32, gleam: u32) -> Option<Water> {
    Some(Water { layout, depths: hex(depths), gleam: hex(gleam) })
}

pub(crate) const fn look_of(place: Place, stage: TownStage) -> &'static PlaceLook {
    match place {
        Place::Eridu => &ERIDU[stage as usize],
        Place::ReedMarsh => &REED_MARSH,
        Place::Ganzir => &GANZIR,
        Place::SevenGates => &SEVEN_GATES,
        Place::RoadOfNoReturn => &ROAD,
        Place::RiverHubur => &HUBUR,
        Place::PathOfTheSun => &SUN_PATH,
        Place::GardenOfJewels => &GARDEN,
        Place::WatersOfDeath => &WATERS,
        Place::HouseOfDust => &HOUSE_OF_DUST,
        Place::Abzu => &ABZU,
    }
}

/// Eridu grows through one day: dawn, noon, dusk and a lamplit night.
#[rustfmt::skip]
static ERIDU: [PlaceLook; 4] = [
    DAWN,
    PlaceLook {
        floor: Palette::new(0x402c14, 0x303414, 0x907840), wall: Palette::new(0x84502c, 0x6c4024, 0xc89058),
        haze: [hex(0x302410), hex(0x283018)], water: water(WaterLayout::Mapped, 0x085078, 0x70d8f0),
        weather: &[Everywhere(Particles::new(SPECKS, 0xe8c890, 12, 3600, Drift(1500, -60)))],
        ..DAWN
    },
    PlaceLook {
        floor: Palette::new(0x402028, 0x30182c, 0xa86860), wall: Palette::new(0x7c3c30, 0x602c30, 0xd88058),
        haze: [hex(0x401428), hex(0x281038)], water: water(WaterLayout::Mapped, 0x302060, 0xff9868), grade: hex(0xffece4),
        weather: &[Everywhere(Particles::new(&['✿'], 0xffa0b0, 8, 5200, Drift(1100, 420)).sized(128))],
        ..DAWN
    },
    PlaceLook {
        floor: Palette::new(0x0c1030, 0x101828, 0x485890), wall: Palette::new(0x282858, 0x1c2048, 0x6870b0),
        haze: [hex(0x0c1034), hex(0x081c34)], water: water(WaterLayout::Mapped, 0x081848, 0x6898ff), grade: hex(0xf4f0ff),
        weather: &[Everywhere(Particles::new(&['•'], 0xffd070, 14, 4200, Drift(160, -420)).sized(128))],
        ..DAWN
    },
];

#[rustfmt::skip]
const DAWN: PlaceLook = PlaceLook {
    era: Era::Tube, accent: hex(0xf0b858), torch: hex(0xffb860), grade: hex(0xfff6e8), memory: hex(0x806040),
    floor: Palette::new(0x0c3424, 0x1c401c, 0x408850), wall: Palette::new(0x705830, 0x5c5028, 0xb09858),
    scenery: Scenery::Mist, haze: [hex(0x142824), hex(0x302820)], water: water(WaterLayout::Mapped, 0x084868, 0x78d0e8),
    weather: &[Everywhere(Particles::new(SPECKS, 0xe0e8b0, 10, 4400, Drift(700, -160)))],
    features: &[Feature::Reeds],
};

#[rustfmt::skip]
static REED_MARSH: PlaceLook = PlaceLook {
    era: Era::Interlaced, accent: hex(0x88e060), torch: hex(0xffc848), grade: hex(0xe4ffdc), memory: hex(0x2c9860),
    floor: Palette::new(0x104018, 0x28400c, 0x68b850), wall: Palette::new(0x388020, 0x608418, 0xb0e860),
    scenery: Scenery::Mist, haze: [hex(0x08381c), hex(0x042c30)], water: None,
    weather: &[Everywhere(Particles::new(&['•'], 0xd8ff60, 16, 3800, Drift(260, -200)).sized(128))],
    features: &[Feature::Reeds],
};

/// Its floors and walls are chosen from the sixteen colours, not mixed from these.
#[rustfmt::skip]
static GANZIR: PlaceLook = PlaceLook {
    era: Era::SixteenColours, accent: hex(0xff55ff), torch: hex(0xffff55), grade: hex(0xffffff), memory: hex(0xaa00aa),
    floor: Palette::new(0, 0, 0xaaaaaa), wall: Palette::new(0, 0, 0xff5555),
    scenery: Scenery::Black, haze: [hex(0x000000), hex(0x000000)], water: water(WaterLayout::Pools, 0x0000aa, 0x55ffff),
    weather: &[],
    features: &[Feature::Seeping],
};

#[rustfmt::skip]
static SEVEN_GATES: PlaceLook = PlaceLook {
    era: Era::EarlyThreeD, accent: hex(0x98b8e8), torch: hex(0xffc888), grade: hex(0xdce8ff), memory: hex(0x6880b0),
    floor: Palette::new(0x202c3c, 0x2c384c, 0x7888a8), wall: Palette::new(0x546888, 0x384868, 0xb8c8e8),
    scenery: Scenery::Facets, haze: [hex(0x101a30), hex(0x18182c)], water: None,
    weather: &[],
    features: &[Feature::Dream],
};

#[rustfmt::skip]
static ROAD: PlaceLook = PlaceLook {
    era: Era::HighDefinition, accent: hex(0xf89860), torch: hex(0xffb878), grade: hex(0xffe8d8), memory: hex(0xb06040),
    floor: Palette::new(0x48261a, 0x50301c, 0xc88858), wall: Palette::new(0x984828, 0x884024, 0xf0a870),
    scenery: Scenery::Dunes, haze: [hex(0x38140a), hex(0x381c0a)], water: None,
    weather: &[
        Everywhere(Particles::new(SPECKS, 0xf0a868, 34, 2200, Drift(3400, 120))),
        InTheDark(Particles::new(&['─'], 0xa85830, 10, 1700, Drift(4400, 60)).sized(256)),
    ],
    features: &[],
};

#[rustfmt::skip]
static HUBUR: PlaceLook = PlaceLook {
    era: Era::FrostedGlass, accent: hex(0xa8dcff), torch: hex(0xf8e0a8), grade: hex(0xdcf0ff), memory: hex(0x6090b8),
    floor: Palette::new(0x244058, 0x304868, 0x88b0d0), wall: Palette::new(0x5880a0, 0x48688c, 0xd0e8f8),
    scenery: Scenery::Frost, haze: [hex(0x182c40), hex(0x202844)], water: water(WaterLayout::River, 0x4878b8, 0x90c0ff),
    weather: &[OnTheWater(Particles::new(&['─', '✦', '─'], 0xd8ecff, 90, 1900, Drift(420, 0)))],
    features: &[],
};

#[rustfmt::skip]
static SUN_PATH: PlaceLook = PlaceLook {
    era: Era::CastShadows, accent: hex(0xffd040), torch: hex(0xffb030), grade: hex(0xfff0c8), memory: hex(0x987028),
    floor: Palette::new(0x382408, 0x40300c, 0xc89838), wall: Palette::new(0x785010, 0x886418, 0xf8d060),
    scenery: Scenery::Sunrise, haze: [hex(0x683804), hex(0x582008)], water: None,
    weather: &[InTheLight(Particles::new(SPECKS, 0xfff0b0, 130, 5200, Drift(200, -160)))],
    features: &[],
};

#[rustfmt::skip]
static GARDEN: PlaceLook = PlaceLook {
    era: Era::Denoising, accent: hex(0x7898ff), torch: hex(0x70b8f0), grade: hex(0xdce0ff), memory: hex(0x4868f0),
    floor: Palette::new(0x0c1868, 0x043c58, 0x58a8d8), wall: Palette::new(0x1828b0, 0x087888, 0x90d0ff),
    scenery: Scenery::Branches, haze: [hex(0x0c1060), hex(0x043448)], water: None,
    weather: &[Everywhere(Particles::new(&['✦', '✧'], 0xffd060, 16, 1900, Wink).sized(256))],
    features: &[Feature::Dream],
};

#[rustfmt::skip]
static WATERS: PlaceLook = PlaceLook {
    era: Era::Afterimages, accent: hex(0xc890f8), torch: hex(0xffb890), grade: hex(0xecdcff), memory: hex(0x7c4ca8),
    floor: Palette::new(0x342048, 0x402448, 0x9878b8), wall: Palette::new(0x543078, 0x402468, 0xc8a8e8),
    scenery: Scenery::Billows, haze: [hex(0x300c48), hex(0x140c40)], water: water(WaterLayout::Moat, 0x000002, 0x6030b0),
    weather: &[OnTheWater(Particles::new(&['○', '◦'], 0x9868e0, 60, 2600, Wink))],
    features: &[Feature::HeavyWater],
};

#[rustfmt::skip]
static HOUSE_OF_DUST: PlaceLook = PlaceLook {
    era: Era::Recursion, accent: hex(0xd0c8c0), torch: hex(0xffa868), grade: hex(0xece8e4), memory: hex(0x948c88),
    floor: Palette::new(0x302c2a, 0x3a3432, 0x908880), wall: Palette::new(0x605852, 0x4c4644, 0xe0d8d0),
    scenery: Scenery::Carpet, haze: [hex(0x181616), hex(0x201410)], water: None,
    weather: &[
        Everywhere(Particles::new(&['∙', '·', '•'], 0xc0b8b0, 44, 5600, Drift(260, 1300))),
        InTheDark(Particles::new(&['∙'], 0xff5020, 6, 4600, Drift(200, 1000))),
    ],
    features: &[],
};

#[rustfmt::skip]
static ABZU: PlaceLook = PlaceLook {
    era: Era::Lensing, accent: hex(0x48e8d0), torch: hex(0xd8d880), grade: hex(0xd4fff4), memory: hex(0x20a8a8),
    floor: Palette::new(0x042c40, 0x043838, 0x48b8b0), wall: Palette::new(0x105878, 0x18607c, 0x80d8e8),
    scenery: Scenery::Ripples, haze: [hex(0x024848), hex(0x04305c)], water: water(WaterLayout::Rills, 0x044868, 0x40f0d8),
    weather: &[Everywhere(Particles::new(&['°', '◦', '○'], 0x70e0d8, 22, 4400, Drift(60, -1300)))],
    features: &[Feature::Dream, Feature::HeavyWater],
};
