//! What the Flood changes in a place. It is darker, so that the marks and the water stand out, and
//! has no water of its own.

use naqbu_render::Rgb888;
use naqbu_render::colour::hex;
use naqbu_rules::EnkiPhase;

use super::style::{Era, Feature, Palette, PlaceLook, SquareColours};
use crate::canvas::SquareKind;
use crate::colours::{at_most, dim};

/// The highest luma of the paper of a floor, and of a wall.
const BRIGHTEST_FLOOR: i32 = 52;
const BRIGHTEST_WALL: i32 = 80;

/// Paper does not follow a curve, and the water's must stay under its waves.
pub(crate) const MOST_CURVATURE: u8 = 36;

pub(super) fn adapted(look: PlaceLook, enki: Option<EnkiPhase>) -> PlaceLook {
    let is_wet = look.has(Feature::HeavyWater) || look.has(Feature::Seeping);
    let features = if is_wet { &[] } else { look.features };
    let look = PlaceLook { water: None, features, ..look };
    match look.era {
        // Its own walls are the marks' red.
        Era::SixteenColours => {
            PlaceLook { wall: Palette { ink: look.memory, ..look.wall }, ..look }
        }
        // Its own floor is the water's blue.
        Era::Denoising => PlaceLook { floor: Palette::new(0x102048, 0x04383c, 0x58a8d8), ..look },
        Era::Lensing => enkis_hall(look, enki),
        _ => look,
    }
}

/// Each phase has its own light: teal, violet and then gold.
fn enkis_hall(look: PlaceLook, phase: Option<EnkiPhase>) -> PlaceLook {
    let (accent, floor, wall) = match phase {
        None | Some(EnkiPhase::Images) => return look,
        Some(EnkiPhase::Trading) => (0xd080ff, 0x481c70, 0x8040c0),
        Some(EnkiPhase::Breath) => (0xffc040, 0x583408, 0xa86818),
    };
    let (floor, wall) = (Palette::new(floor, floor, accent), Palette::new(wall, wall, accent));
    PlaceLook { accent: hex(accent), floor, wall, haze: floor.papers, ..look }
}

pub(super) fn muted(look: &PlaceLook, colours: SquareColours, ground: SquareKind) -> SquareColours {
    let SquareColours { paper, ink } = colours;
    match (look.era, ground) {
        (Era::SixteenColours, SquareKind::Wall) => SquareColours { paper, ink: dim(ink, 190) },
        (Era::SixteenColours, _) => SquareColours { paper, ink: dim(ink, 150) },
        // Enki's hall is dark already.
        (Era::Lensing, SquareKind::Wall) => colours,
        (Era::Lensing, _) => SquareColours { paper: at_most(paper, 40), ink: dim(ink, 150) },
        // A block has no bright letter to set it off.
        (Era::EarlyThreeD, SquareKind::Wall) => SquareColours { paper: dim(paper, 200), ink },
        (_, SquareKind::Wall) => {
            SquareColours { paper: at_most(dim(paper, 190), BRIGHTEST_WALL), ink: dim(ink, 200) }
        }
        _ => SquareColours { paper: muted_ground(paper), ink: dim(ink, 140) },
    }
}

/// The paper of a floor, or of the rock between the rooms.
pub(super) fn muted_ground(paper: Rgb888) -> Rgb888 {
    at_most(dim(paper, 116), BRIGHTEST_FLOOR)
}
