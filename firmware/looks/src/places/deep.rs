//! The floors under the Abzu: one place drawn in another's era, and stranger with each ten grades.
//!
//! This is what changes in a floor's row of the table. What is drawn on top is in [`super::strange`].

use naqbu_render::colour::hex;
use naqbu_render::{Rgb888, RgbColor};
use naqbu_rules::{Depth, Grade, Place, Site, TownStage, Wonder};

use super::scenery::PatternPoint;
use super::style::Weather::{Everywhere, InTheDark, InTheLight};
use super::style::{Era, Palette, PlaceLook, Scenery, WaterLayout, Weather};
use super::table::{look_of, water};
use crate::canvas::ParticlePath::{Drift, Wink};
use crate::canvas::Particles;
use crate::colours::{ega, luma, mix};
use crate::maths::{WHOLE, between, byte, part, ramp, smooth};
use crate::noise::CosmeticRng;

/// From these grades: the dark is the era's and not the place's; the walls are a third place's;
/// the weather is no place's; the colours are turned; they turn across the floor.
const OTHER_DARK: Grade = Grade(11);
const OTHER_WALLS: Grade = Grade(21);
const OTHER_WEATHER: Grade = Grade(21);
const TURNED: Grade = Grade(31);
const MARBLED: Grade = Grade(36);
/// A whole turn of the colour wheel.
pub(super) const WHEEL: i32 = 3 * WHOLE;

/// The places that may lend their walls.
#[rustfmt::skip]
const COLOURFUL: [Place; 7] = [
    Place::ReedMarsh, Place::Ganzir, Place::RoadOfNoReturn, Place::PathOfTheSun, Place::GardenOfJewels,
    Place::WatersOfDeath, Place::Abzu,
];

/// Rain that rises, script that falls, and stars underground.
#[rustfmt::skip]
static STRANGE_WEATHER: [&[Weather]; 3] = [
    &[InTheDark(Particles::new(&['│'], 0x80c0ff, 22, 1800, Drift(0, -2200)))],
    &[InTheDark(Particles::new(&['▼', '►'], 0xe8b868, 22, 5200, Drift(120, 900)))],
    &[InTheDark(Particles::new(&['✦', '✧', '✶'], 0xfff0d0, 22, 2600, Wink).sized(256))],
];

pub(super) fn look(site: Site) -> PlaceLook {
    match site.wonder {
        Some(wonder) => wonder_look(wonder),
        None if site.depth == Depth::LAST => ROOT,
        None => blend(site),
    }
}

fn blend(site: Site) -> PlaceLook {
    let (grade, mut rng) = (site.depth.grade(), CosmeticRng::new(site.depth.0, 0));
    let first = |place| look_of(place, TownStage::ReedHuts);
    let (era, third) = (first(site.era()), mixable(first(rng.pick(&COLOURFUL))));
    let mut look =
        PlaceLook { era: era.era, features: era.features, ..mixable(first(site.place())) };
    if grade >= OTHER_DARK {
        look.scenery = mixable(era).scenery;
    }
    if grade >= OTHER_WALLS {
        (look.wall, look.memory, look.haze[1]) = (third.wall, third.memory, third.haze[0]);
    }
    if grade >= OTHER_WEATHER {
        look.weather =
            rng.pick(&[STRANGE_WEATHER[0], STRANGE_WEATHER[1], STRANGE_WEATHER[2], third.weather]);
    }
    if grade >= TURNED {
        look = look.turned(rng.within(WHEEL / 6, WHEEL * 5 / 6));
    }
    if look.era == Era::Interlaced {
        // The reeds are the marsh's, and would not fit in the frame's budget besides.
        look.features = &[];
    }
    if look.era == Era::SixteenColours {
        look.wall.ink = ega::snap_brightly(look.wall.papers[0]);
        (look.memory, look.scenery, look.grade) =
            (ega::snap_darkly(look.memory), era.scenery, era.grade);
        look.water = era.water;
    }
    look
}

/// Ganzir has no colours to mix, so another era is given these.
#[rustfmt::skip]
fn mixable(look: &PlaceLook) -> PlaceLook {
    if look.era != Era::SixteenColours {
        return *look;
    }
    PlaceLook {
        torch: hex(0xffc870), grade: hex(0xffe8f8), memory: hex(0xa84898),
        floor: Palette::new(0x301828, 0x381c38, 0xb078a0), wall: Palette::new(0x882848, 0x702860, 0xf898b0),
        scenery: Scenery::Mist, haze: [hex(0x300828), hex(0x180c38)], water: water(WaterLayout::Pools, 0x101078, 0x55e0ff),
        ..*look
    }
}

impl PlaceLook {
    /// The torch's colour is never changed, since it belongs to the hero and not to the floor.
    fn turned(mut self, turn: i32) -> Self {
        let materials = [&mut self.floor, &mut self.wall]
            .into_iter()
            .flat_map(|material| material.papers.iter_mut().chain([&mut material.ink]));
        let water = self.water.iter_mut().flat_map(|water| [&mut water.depths, &mut water.gleam]);
        let others = [&mut self.accent, &mut self.memory].into_iter().chain(&mut self.haze);
        materials.chain(water).chain(others).for_each(|colour| *colour = turned(*colour, turn));
        Self { grade: Rgb888::WHITE, ..self }
    }
}

/// The colour so far round the wheel, as bright as it was, so that contrasts hold.
pub(super) fn turned(colour: Rgb888, turn: i32) -> Rgb888 {
    let turn = turn.rem_euclid(WHEEL);
    let bits = u64::from(u32::from_be_bytes([0, colour.r(), colour.g(), colour.b()]));
    // Turning by a third moves each channel up one.
    let third = |steps: i32| hex(((bits << 24 | bits) >> (24 - 8 * steps)) as u32);
    let hue = mix(third(turn / WHOLE), third(turn / WHOLE + 1), turn % WHOLE);
    let gain = luma(colour) * WHOLE / luma(hue).max(1);
    let scaled = |channel: u8| byte(part(channel.into(), gain));
    Rgb888::new(scaled(hue.r()), scaled(hue.g()), scaled(hue.b()))
}

/// How far round the wheel a floor's colours stray: not at all, up to the whole way.
pub(super) fn marbling(site: Site, look: &PlaceLook) -> i32 {
    let grade = site.depth.grade();
    if grade < MARBLED || site.wonder.is_some() || look.era == Era::SixteenColours {
        return 0;
    }
    between(WHEEL / 3, WHEEL, ramp(grade.0.into(), MARBLED.0.into(), Grade::MOST.0.into()))
}

/// How far they stray on one square.
#[inline]
pub(super) fn vein(spot: PatternPoint, marbling: i32) -> i32 {
    part(smooth(spot.blotches(25)) - WHOLE / 2, marbling)
}

/// A rare floor looks the same at any depth, to be known at a glance.
#[rustfmt::skip]
const fn wonder_look(wonder: Wonder) -> PlaceLook {
    match wonder {
        Wonder::Market => PlaceLook {
            era: Era::HighDefinition, accent: hex(0xffb848), torch: hex(0xffc060), grade: hex(0xfff0e0), memory: hex(0xc87850),
            floor: Palette::new(0x481420, 0x201850, 0xd08870), wall: Palette::new(0xa83028, 0xa07818, 0xffd898),
            scenery: Scenery::Carpet, haze: [hex(0x140c38), hex(0x300c24)], water: None,
            weather: &const { [Everywhere(Particles::new(&['•'], 0xffc050, 26, 5200, Drift(120, -520)).sized(160))] },
            features: &[],
        },
        Wonder::Vault => PlaceLook {
            era: Era::CastShadows, accent: hex(0xe89070), torch: hex(0xb0c0e0), grade: hex(0xffe8e0), memory: hex(0xa05848),
            floor: Palette::new(0x20242c, 0x2c2428, 0x9890a0), wall: Palette::new(0x804030, 0x683428, 0xe8a888),
            scenery: Scenery::Ripples, haze: [hex(0x401810), hex(0x2c1414)], water: None,
            weather: &const { [InTheDark(Particles::new(&['∙', '•'], 0xff6828, 14, 3600, Drift(80, -900)))] },
            features: &[],
        },
        Wonder::Hoard => PlaceLook {
            era: Era::HighDefinition, accent: hex(0xffe058), torch: hex(0xffd060), grade: hex(0xfff8d8), memory: hex(0xa89030),
            floor: Palette::new(0x302808, 0x403008, 0xb89838), wall: Palette::new(0x186040, 0x105048, 0x88e0a8),
            scenery: Scenery::Dunes, haze: [hex(0x483800), hex(0x403008)], water: None,
            weather: &const { [InTheDark(Particles::new(&['✦', '✧'], 0xffe880, 24, 1500, Wink).sized(256))] },
            features: &[],
        },
        Wonder::Library => PlaceLook {
            era: Era::Recursion, accent: hex(0xe8d0a0), torch: hex(0xffc888), grade: hex(0xfff4e4), memory: hex(0xa89068),
            floor: Palette::new(0x141c40, 0x1c2048, 0x7888c0), wall: Palette::new(0x786040, 0x645034, 0xf8e0b0),
            scenery: Scenery::Facets, haze: [hex(0x0c1430), hex(0x1c1810)], water: None,
            weather: STRANGE_WEATHER[1], features: &[],
        },
        Wonder::Dilmun => PlaceLook {
            era: Era::HighDefinition, accent: hex(0x90f0b8), torch: hex(0xfff0a0), grade: hex(0xf0fff8), memory: hex(0x78b890),
            floor: Palette::new(0x184828, 0x385020, 0x88e078), wall: Palette::new(0x988858, 0x887c50, 0xfff0c0),
            scenery: Scenery::Billows, haze: [hex(0x045878), hex(0x04486c)], water: water(WaterLayout::Pools, 0x085878, 0x80e8ff),
            weather: &const { [InTheLight(Particles::new(&['✿'], 0xffb0c8, 40, 5200, Drift(700, 260)).sized(128))] },
            features: &[],
        },
    }
}

/// The last floor: rock, and stars where there should be more.
#[rustfmt::skip]
const ROOT: PlaceLook = PlaceLook {
    era: Era::CastShadows, accent: hex(0xf0d8ff), torch: hex(0xffd890), grade: hex(0xffffff), memory: hex(0x9868d0),
    floor: Palette::new(0x201438, 0x141c38, 0x9888c8), wall: Palette::new(0x6838a0, 0x384898, 0xe0c8ff),
    scenery: Scenery::Ripples, haze: [hex(0x340c50), hex(0x0c1c50)], water: None,
    weather: STRANGE_WEATHER[2], features: &[],
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turned_colour_has_another_hue_and_the_same_brightness() {
        let brick = hex(0x984828);
        assert_eq!(turned(brick, 0), brick);
        for turn in (WHEEL / 6..=WHEEL * 5 / 6).step_by(8) {
            let other = turned(brick, turn);
            assert!(other.r().abs_diff(brick.r()) > 12, "{turn}: {other:?}");
            assert!(luma(brick).abs_diff(luma(other)) <= 4, "{turn}: {other:?}");
        }
    }

    #[test]
    fn no_two_of_the_first_ninety_floors_look_alike() {
        let looks: Vec<_> =
            (11..101).map(|floor| format!("{:?}", look(Site::at(Depth(floor))))).collect();
        assert!(looks.iter().enumerate().all(|(index, look)| !looks[..index].contains(look)));
    }
}
