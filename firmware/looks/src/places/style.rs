//! What a row of the places' table can say.

use naqbu_render::Rgb888;
use naqbu_render::colour::hex;

use crate::canvas::Particles;

/// One place's look, with the era that it is drawn in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlaceLook {
    pub(crate) era: Era,
    /// For headings and frames.
    pub(crate) accent: Rgb888,
    /// The hero's light.
    pub(crate) torch: Rgb888,
    pub(crate) floor: Palette,
    pub(crate) wall: Palette,
    /// A remembered wall's letter; the rest of memory is this, darker.
    pub(crate) memory: Rgb888,
    /// The light that the whole screen is seen under.
    pub(crate) grade: Rgb888,
    pub(crate) scenery: Scenery,
    /// The two colours that the scenery drifts between, at its strongest.
    pub(crate) haze: [Rgb888; 2],
    pub(crate) water: Option<Water>,
    pub(crate) weather: &'static [Weather],
    pub(crate) features: &'static [Feature],
}

impl PlaceLook {
    pub(crate) fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }
}

/// A generation of graphics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Era {
    /// A plain curved tube.
    Tube,
    Interlaced,
    SixteenColours,
    EarlyThreeD,
    HighDefinition,
    FrostedGlass,
    CastShadows,
    Denoising,
    Afterimages,
    Recursion,
    Lensing,
}

impl Era {
    /// Whether its paper is bright even out of sight and over the unexplored.
    pub(super) const fn is_bright(self) -> bool {
        matches!(
            self,
            Self::Interlaced | Self::HighDefinition | Self::FrostedGlass | Self::CastShadows
        )
    }
}

/// Something more that a place does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    /// Stalks beside the walls, which a wind stirs.
    Reeds,
    /// Water runs down the walls, and the view sways on it.
    Seeping,
    /// Dumuzi's dream: letters lean, and walls out of the light slump.
    Dream,
    /// The view rolls under an occasional swell.
    HeavyWater,
}

/// Stone or ground in full light. Each square's paper lies between the two.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Palette {
    pub(crate) papers: [Rgb888; 2],
    pub(crate) ink: Rgb888,
}

impl Palette {
    pub(crate) const fn new(one: u32, other: u32, ink: u32) -> Self {
        Self { papers: [hex(one), hex(other)], ink: hex(ink) }
    }
}

/// A square's colours, once it is lit.
#[derive(Clone, Copy)]
pub(super) struct SquareColours {
    pub(super) paper: Rgb888,
    pub(super) ink: Rgb888,
}

/// What fills the unexplored dark. It never depends on what is really there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scenery {
    Black,
    Mist,
    Facets,
    Dunes,
    Frost,
    Sunrise,
    Branches,
    Billows,
    Carpet,
    Ripples,
}

/// Water, and how it catches the light.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Water {
    pub(crate) layout: WaterLayout,
    pub(crate) depths: Rgb888,
    pub(crate) gleam: Rgb888,
}

/// Where water lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WaterLayout {
    /// Patches of floor that touch a wall.
    Pools,
    /// All floor that touches a wall.
    Moat,
    /// One broad river across the whole floor.
    River,
    /// Many small streams.
    Rills,
    /// On the squares that are water.
    Mapped,
}

/// Particles over the whole view.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Weather {
    Everywhere(Particles),
    /// Only where the hero can see.
    InTheLight(Particles),
    /// Only over the unexplored dark.
    InTheDark(Particles),
    /// Only on water.
    OnTheWater(Particles),
}
