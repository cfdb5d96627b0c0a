//! The look of every incantation, wand, potion, scroll, prayer, monster's spell and blow.

use naqbu_rules::{Element, God, Incantation, ItemKind, Shrine, Spell};

use super::style::SpellLook;
use super::style::StrokeShape::{self, *};
use super::style::Winding::{In, Out};
use crate::canvas::ParticlePath::{self, Drift, Drop, Fountain, Inward, Outward, Wink};
use crate::colours::Ramp;

/// Milliseconds that anything aimed takes to arrive.
pub(crate) const FLIGHT: u32 = 220;

pub(super) const FIRE: Ramp = Ramp::new(0xffe890, 0xff7010, 0x901000);
pub(super) const SUN: Ramp = Ramp::new(0xfff8d0, 0xffc838, 0xb05808);
pub(super) const STORM: Ramp = Ramp::new(0xf0f4ff, 0x88a8ff, 0x4020c0);
pub(super) const SPARK: Ramp = Ramp::new(0xffffe0, 0xf0e860, 0x5060c0);
const FROST: Ramp = Ramp::new(0xf0fcff, 0x70d0ff, 0x1848b0);
pub(super) const WATER: Ramp = Ramp::new(0xd8fff8, 0x30e0d0, 0x085090);
pub(super) const VENOM: Ramp = Ramp::new(0xe0ff80, 0x78c818, 0x285008);
const LIFE: Ramp = Ramp::new(0xffe8f4, 0xff80b8, 0x20a050);
pub(super) const HERB: Ramp = Ramp::new(0xe8ffe0, 0x68f090, 0x107048);
pub(super) const ARCANE: Ramp = Ramp::new(0xffe0ff, 0xd060ff, 0x4818b0);
const DREAM: Ramp = Ramp::new(0xffd8f0, 0xff58c0, 0x602090);
const MOON: Ramp = Ramp::new(0xf0f4ff, 0x88b4ff, 0x2838a0);
const LAPIS: Ramp = Ramp::new(0xfff0b0, 0x5890ff, 0x1828a0);
const BLOOD: Ramp = Ramp::new(0xffb0a0, 0xff3028, 0x700008);
pub(super) const DUST: Ramp = Ramp::new(0xf8e8c8, 0xc8a068, 0x584028);
pub(super) const STEEL: Ramp = Ramp::new(0xffffff, 0xffe0a0, 0xc06020);
pub(super) const GOLD: Ramp = Ramp::new(0xfff8c0, 0xffd030, 0xc07800);
pub(super) const PALE: Ramp = Ramp::new(0xd0d8e0, 0x98a0b0, 0x485060);

pub(super) const DOTS: &[char] = &['•', '∙', '·'];
pub(super) const GRIT: &[char] = &['•', '∴', '∵'];
pub(super) const STARS: &[char] = &['✦', '✧', '✶'];
pub(super) const EMBERS: &[char] = &['✦', '•', '∙'];
const FLAKES: &[char] = &['✳', '✶', '·'];
pub(super) const BUBBLES: &[char] = &['°', '◦', '○'];
const RISE: ParticlePath = Drift(0, -700);

pub(super) const fn sparks(
    glyphs: &'static [char],
    count: u32,
    reach: i32,
    path: ParticlePath,
) -> StrokeShape {
    Sparks { glyphs, count, reach, path }
}

const fn lens(radius: i32, strength: i32) -> StrokeShape {
    Lens { radius, strength }
}

/// Strokes, each written `shape, colours, start, length` and perhaps `, at_source`.
macro_rules! look {
    ($($shape:expr, $ramp:ident, $start:expr, $length:expr $(, $anchor:ident)?);+ $(;)?) => {
        &const { [$($shape.during($ramp, $start, $length)$(.$anchor())?),+] }
    };
}
pub(super) use look;

#[rustfmt::skip]
pub(crate) const fn incantation(incantation: Incantation) -> SpellLook {
    match incantation {
        Incantation::Fire => look![Trace(EMBERS), FIRE, 0, 1400; Flare(6), FIRE, FLIGHT, 450; sparks(EMBERS, 12, 3, Fountain(300)), FIRE, FLIGHT, 700],
        Incantation::LightOfSamas => look![Rays(17), SUN, 0, 1400; Flare(9), SUN, 0, 900; Spiral(Out, 11), SUN, 0, 1300],
        Incantation::SealOfAsalluhi => look![Ward(5), LAPIS, 0, 3200; Spiral(In, 10), LAPIS, 0, 1100],
        Incantation::Namburbi => look![Twist(8), ARCANE, 0, 1100, at_source; lens(8, -90), ARCANE, 0, 700, at_source; Spiral(In, 8), ARCANE, 0, 900; Circle(In, 7), ARCANE, 100, 500],
        Incantation::WordOfMarduk => look![Lightning, STORM, 0, 900; Flash, STORM, 0, 200; lens(7, 100), STORM, 60, 500; sparks(STARS, 14, 5, Outward), STORM, 80, 600; Shake(60), STORM, 0, 200],
        Incantation::GazeOfSamas => look![Survey(48), SUN, 0, 1900; lens(10, 80), SUN, 0, 600; Spiral(Out, 14), SUN, 0, 1300],
        Incantation::Banishing => look![Ring(28), MOON, 0, 1000; Flare(8), MOON, 0, 400; lens(10, 110), MOON, 0, 550; Spiral(Out, 15), MOON, 0, 1100],
        Incantation::Maqlu => look![Trace(EMBERS), FIRE, 0, 1000; Burst(2), FIRE, FLIGHT, 1300; Circle(Out, 14), FIRE, FLIGHT, 450; sparks(EMBERS, 34, 8, Outward), FIRE, FLIGHT, 900; Flash, FIRE, FLIGHT, 200; Shake(80), FIRE, FLIGHT, 260],
        Incantation::BitRimki => look![Flowers(9), LIFE, 0, 2000; Spiral(Out, 10), WATER, 0, 1500],
        Incantation::NetOfNingirsu => look![Drain(17), MOON, 0, 2400; Net(15), MOON, 60, 1500; lens(10, -90), MOON, 0, 650],
        Incantation::UdugHul => look![Quake(17), BLOOD, 0, 1100; Circle(Out, 20), DUST, 0, 500; sparks(GRIT, 90, 16, Drop(330)), DUST, 0, 1900],
        Incantation::WordOfEa => look![Spiral(Out, 16), WATER, 0, 1400; lens(10, 100), WATER, 0, 650; Circle(Out, 18), WATER, 0, 700],
    }
}

/// What using an item looks like; gear has no look.
#[rustfmt::skip]
pub(crate) const fn item(kind: ItemKind) -> SpellLook {
    use ItemKind::*;
    match kind {
        IronShot => look![Dart('•'), PALE, 0, 330],
        Arrow => look![Dart('∙'), DUST, 0, 330],
        Bolt => look![Dart('◆'), STEEL, 0, 330],

        MagicMissile => look![Dart('✦'), ARCANE, 0, 480; Flare(5), ARCANE, FLIGHT, 350; sparks(STARS, 9, 3, Outward), ARCANE, FLIGHT, 500],
        StinkingCloud => look![Dart('●'), VENOM, 0, 400; Cloud(5), VENOM, FLIGHT, 1900; sparks(BUBBLES, 12, 4, Drift(0, -300)), VENOM, FLIGHT, 1700],
        LightningBolts => look![Lightning, SPARK, 0, 700; sparks(EMBERS, 10, 4, Outward), SPARK, 60, 450],
        FrostBolts => look![Trace(FLAKES), FROST, 0, 1600; Flare(6), FROST, FLIGHT, 500; sparks(FLAKES, 14, 4, Outward), FROST, FLIGHT, 900],

        CureLight => look![Flowers(4), LIFE, 0, 1200],
        CureSerious => look![Flowers(6), LIFE, 0, 1400; sparks(DOTS, 10, 4, RISE), HERB, 100, 1100],
        CureCritical => look![Flowers(8), LIFE, 0, 1700; sparks(STARS, 16, 6, RISE), HERB, 100, 1400; Circle(Out, 14), HERB, 0, 700],
        Heroism => look![Rays(8), BLOOD, 0, 900; sparks(EMBERS, 16, 3, RISE), GOLD, 0, 1100],
        Speed => look![Spiral(Out, 7), SPARK, 0, 600; sparks(DOTS, 22, 5, Drift(-1800, 0)), SPARK, 0, 700],
        Enlightenment => look![Survey(64), MOON, 0, 2200; Pillar, MOON, 0, 900],
        SpoiledPotion => look![Cloud(4), VENOM, 0, 1500; sparks(BUBBLES, 8, 2, RISE), VENOM, 0, 1400],
        Sleep => look![Drain(9), MOON, 0, 1800; sparks(BUBBLES, 6, 2, Drift(300, -600)), MOON, 0, 1800],
        SaltWater => look![sparks(DOTS, 20, 4, Fountain(260)), WATER, 0, 800; Cloud(2), WATER, 300, 900],

        PhaseDoor => look![Fold(In), ARCANE, 0, 500, at_source; sparks(STARS, 10, 3, Outward), ARCANE, 0, 600, at_source; Fold(Out), ARCANE, 80, 500; Circle(In, 8), ARCANE, 0, 450],
        Light => look![Rays(13), GOLD, 0, 1100; Flare(8), GOLD, 0, 700],
        MagicMapping => look![Survey(48), LAPIS, 0, 1800; Circle(Out, 12), LAPIS, 0, 500],
        Teleportation => look![Twist(6), STORM, 0, 700, at_source; Pillar, STORM, 0, 700; Spiral(In, 12), STORM, 0, 900; lens(8, 90), STORM, 100, 500],
        WordOfRecall => look![Spiral(In, 13), SUN, 0, 2000; Circle(In, 16), SUN, 0, 1200],
        EnchantWeapon => look![sparks(STARS, 16, 7, Inward), STEEL, 0, 700; Flare(6), STEEL, 550, 450],
        EnchantArmor => look![Ward(3), FROST, 0, 1400; sparks(DOTS, 14, 6, Inward), FROST, 0, 700],
        Blessing => look![Pillar, SUN, 0, 1300; sparks(STARS, 12, 4, Drift(0, 200)), SUN, 0, 1300],
        AggravateMonster => look![Ring(34), BLOOD, 0, 900; Quake(7), BLOOD, 0, 500],

        Ration => look![sparks(DOTS, 6, 2, Drop(200)), DUST, 0, 600],
        SlimeMold => look![sparks(DOTS, 6, 2, Drop(200)), HERB, 0, 600],
        _ => &[],
    }
}

#[rustfmt::skip]
pub(crate) const fn prayer(god: God) -> SpellLook {
    match god {
        God::Samas => look![Pillar, SUN, 0, 1400; Rays(24), SUN, 100, 1700; Flash, SUN, 100, 260],
        God::Nanna => look![Pillar, MOON, 0, 1600; Survey(36), MOON, 150, 1900; sparks(STARS, 24, 16, Wink), MOON, 0, 1800],
        God::Istar => look![Pillar, DREAM, 0, 1200; Rays(11), BLOOD, 100, 1300; sparks(&['✸'], 8, 7, Outward), GOLD, 100, 1100],
        God::Gula => look![Pillar, HERB, 0, 1300; Flowers(8), LIFE, 150, 1800],
        God::Nabu => look![Pillar, LAPIS, 0, 1300; sparks(&['▾', '▸', '◂'], 22, 9, Inward), LAPIS, 0, 1400],
        God::Nergal => look![Pillar, BLOOD, 0, 1000; Ring(22), VENOM, 100, 1500; Cloud(7), VENOM, 100, 1600],
        God::Nidaba => look![Pillar, GOLD, 0, 1300; sparks(DOTS, 40, 7, Drop(420)), GOLD, 100, 1500],
        God::Ninurta => look![Pillar, STEEL, 0, 900; Quake(7), STEEL, 150, 500; Circle(Out, 14), STEEL, 150, 600],
    }
}

#[rustfmt::skip]
pub(crate) const fn boon(shrine: Shrine) -> SpellLook {
    match shrine {
        Shrine::An => look![Pillar, LAPIS, 0, 1400; sparks(STARS, 26, 12, Wink), LAPIS, 0, 1600],
        Shrine::Enlil => look![Pillar, PALE, 0, 1000; sparks(DOTS, 40, 10, Drift(2400, 0)), MOON, 0, 1100],
        Shrine::Ereskigal => look![Drain(13), ARCANE, 0, 2000; Ward(4), ARCANE, 200, 1800],
        Shrine::Girra => look![Pillar, FIRE, 0, 1200; sparks(EMBERS, 26, 4, RISE), FIRE, 0, 1400],
        Shrine::Nuska => look![Pillar, GOLD, 0, 1200; Flare(14), GOLD, 100, 1500],
        Shrine::Papsukkal => look![Pillar, WATER, 0, 1000; Survey(40), WATER, 100, 1800],
        Shrine::Zababa => look![Pillar, BLOOD, 0, 1100; Rays(9), STEEL, 100, 1100],
        Shrine::Iskur => look![Pillar, STORM, 0, 700; Quake(8), STORM, 60, 500; sparks(STARS, 20, 8, Outward), SPARK, 60, 800],
        Shrine::Ninazu => look![Pillar, LIFE, 0, 1300; Flowers(7), HERB, 100, 1700],
        Shrine::Gestinanna => look![Pillar, DREAM, 0, 1300; sparks(BUBBLES, 18, 7, RISE), DREAM, 0, 1800],
        Shrine::Pabilsag => look![Pillar, MOON, 0, 1100; sparks(&['✦'], 20, 12, Inward), STEEL, 0, 1100],
        Shrine::Ningiszida => look![Pillar, HERB, 0, 1200; Spiral(In, 9), HERB, 0, 1300; Ward(3), HERB, 300, 1400],
    }
}

#[rustfmt::skip]
pub(crate) const fn spell(spell: Spell) -> SpellLook {
    match spell {
        Spell::MagicMissile => look![Dart('✶'), DREAM, 0, 480; Flare(4), DREAM, 0, 300, at_source; sparks(STARS, 8, 3, Outward), DREAM, FLIGHT, 450],
        Spell::MindBlast => look![Trace(BUBBLES), ARCANE, 0, 600; Circle(In, 12), ARCANE, 60, 420; Circle(In, 12), DREAM, 220, 420; lens(7, -110), ARCANE, FLIGHT, 550],
        Spell::FrostBolt => look![Trace(FLAKES), FROST, 0, 1200; sparks(FLAKES, 10, 3, Drop(240)), FROST, FLIGHT, 900],
        Spell::BreatheFire => look![Breath(EMBERS), FIRE, 0, 1200],
        Spell::BreatheFrost => look![Breath(FLAKES), FROST, 0, 1300],
        Spell::Confusion => look![Dart('✧'), ARCANE, 0, 360; Twist(5), DREAM, FLIGHT, 900; Spiral(In, 6), DREAM, FLIGHT, 900],
        Spell::Heal => look![Flowers(4), HERB, 0, 1200, at_source],
        Spell::Blink => look![Circle(In, 7), ARCANE, 0, 400, at_source; sparks(STARS, 8, 3, Outward), ARCANE, 100, 500, at_source],
        Spell::Summon => look![Portal, BLOOD, 0, 1300, at_source; Spiral(Out, 8), ARCANE, 0, 1000, at_source],
        Spell::Images => look![Ring(12), WATER, 0, 1000, at_source; sparks(DOTS, 20, 6, Fountain(500)), WATER, 0, 900, at_source],
        Spell::TradePlaces => look![Trace(BUBBLES), WATER, 0, 700; Twist(5), WATER, 0, 800; Twist(5), WATER, 0, 800, at_source],
    }
}

#[rustfmt::skip]
pub(crate) const fn wound(element: Option<Element>) -> SpellLook {
    match element {
        None => look![Slash, BLOOD, 0, 200; Flare(6), BLOOD, 0, 340; sparks(DOTS, 6, 3, Fountain(160)), BLOOD, 0, 450; Caption, BLOOD, 0, 800],
        Some(Element::Fire) => look![Flare(6), FIRE, 0, 450; sparks(EMBERS, 10, 3, RISE), FIRE, 0, 600; Caption, BLOOD, 0, 800],
        Some(Element::Cold) => look![Flare(6), FROST, 0, 450; sparks(FLAKES, 10, 3, Outward), FROST, 0, 600; Caption, BLOOD, 0, 800],
    }
}

pub(crate) const BLOW: SpellLook =
    look![Slash, STEEL, 0, 200; sparks(EMBERS, 6, 3, Outward), STEEL, 0, 320];
pub(crate) const GUIDED_BLOW: SpellLook = look![Slash, GOLD, 0, 260; Circle(Out, 8), GOLD, 0, 320; sparks(STARS, 12, 5, Outward), GOLD, 0, 480];
pub(crate) const DAMAGE: SpellLook = look![Flare(4), STEEL, 0, 200; Caption, GOLD, 0, 750];
pub(crate) const MISS: SpellLook = look![Slash, PALE, 0, 160];
pub(crate) const KILL: SpellLook = look![Remains, STEEL, 0, 380; Circle(Out, 7), STEEL, 0, 300; sparks(EMBERS, 16, 6, Outward), FIRE, 0, 560];
pub(crate) const GREAT_KILL: SpellLook = look![Remains, GOLD, 0, 900; Ring(20), GOLD, 0, 900; sparks(STARS, 36, 10, Outward), GOLD, 0, 1300; Flash, GOLD, 0, 240; Shake(90), GOLD, 0, 320];
pub(crate) const HEAVY_WOUND: SpellLook = look![Shake(70), BLOOD, 0, 220; Flash, BLOOD, 0, 240];
pub(crate) const POISON: SpellLook = look![Flare(3), VENOM, 0, 300];
pub(crate) const HEALED: SpellLook = look![Caption, HERB, 0, 1000];
pub(crate) const LEVEL: SpellLook = look![Pillar, GOLD, 200, 1400; Ring(16), GOLD, 200, 900; sparks(STARS, 28, 6, Drift(0, -1000)), GOLD, 200, 1600];
pub(crate) const COINS: SpellLook =
    look![sparks(&['•', '✦'], 10, 3, Fountain(380)), GOLD, 0, 650; Caption, GOLD, 0, 900];
pub(crate) const THEFT: SpellLook =
    look![Dart('●'), GOLD, 0, 420; sparks(&['•'], 8, 3, Fountain(240)), GOLD, 0, 600, at_source];
pub(crate) const PICKUP: SpellLook = look![sparks(STARS, 5, 3, Inward), MOON, 0, 380];
pub(crate) const GIFT: SpellLook =
    look![Dart('✦'), GOLD, 0, 400; sparks(STARS, 16, 4, Fountain(420)), GOLD, FLIGHT, 900];
pub(crate) const FOLD_IN: SpellLook = look![Fold(In), WATER, 0, 750];
pub(crate) const FOLD_OUT: SpellLook = look![Fold(Out), WATER, 150, 750];
pub(crate) const SUMMONED: SpellLook = look![Portal, ARCANE, 0, 1000];
pub(crate) const SPLASH: SpellLook =
    look![sparks(DOTS, 18, 4, Fountain(380)), WATER, 0, 750; Circle(Out, 9), WATER, 0, 550];
pub(crate) const SHED_SKIN: SpellLook =
    look![Remains, HERB, 0, 1100; Spiral(Out, 7), HERB, 0, 1000];
pub(crate) const SHRIEK: SpellLook =
    look![Ring(20), DREAM, 0, 700; Circle(Out, 12), DREAM, 120, 450];
pub(crate) const SNARED: SpellLook = look![Circle(In, 7), MOON, 100, 500];
pub(crate) const FIRM: SpellLook = look![Circle(Out, 5), DUST, 100, 400];
pub(crate) const WAKING: SpellLook = look![Circle(Out, 4), BLOOD, 0, 300];
pub(crate) const GREAT_ONE: SpellLook =
    look![Circle(In, 16), BLOOD, 0, 600; Flare(7), BLOOD, 400, 600];
pub(crate) const DRAINED: SpellLook =
    look![Drain(6), ARCANE, 0, 900; sparks(DOTS, 10, 2, RISE), ARCANE, 0, 900];
pub(crate) const REPRIEVE: SpellLook =
    look![Drain(20), ARCANE, 0, 1600; Pillar, ARCANE, 0, 1400; Ward(4), ARCANE, 0, 2000];
pub(crate) const DEATH: SpellLook = look![Drain(40), BLOOD, 0, 3000; Circle(Out, 16), BLOOD, 0, 900; sparks(DOTS, 16, 2, Drift(0, -1200)), MOON, 100, 1600];
pub(crate) const SECRET: SpellLook =
    look![Circle(In, 9), GOLD, 0, 500; sparks(STARS, 10, 3, Wink), GOLD, 200, 900];
pub(crate) const DOOR_DUST: SpellLook = look![sparks(DOTS, 5, 2, Outward), DUST, 0, 400];
/// Leads the eye back to the hero after the view jumps.
pub(crate) const HERE: SpellLook = look![Circle(In, 12), STEEL, 0, 380];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_spells_look_alike() {
        let incantations = Incantation::ALL.iter().map(|&id| (format!("{id:?}"), incantation(id)));
        let items = ItemKind::ALL.iter().map(|&id| (format!("{id:?}"), item(id)));
        let looks: Vec<_> = incantations
            .chain(items.filter(|(_, look)| !look.is_empty()))
            .chain(God::ALL.iter().map(|&id| (format!("{id:?}"), prayer(id))))
            .chain(Shrine::ALL.iter().map(|&id| (format!("{id:?}"), boon(id))))
            .chain(Spell::ALL.iter().map(|&id| (format!("{id:?}"), spell(id))))
            .collect();
        // 12 incantations, 3 shots, 4 wands, 9 potions, 9 scrolls, 2 foods, 8 gods, 12 shrines, 11 spells.
        assert_eq!(looks.len(), 70);
        for (index, (name, look)) in looks.iter().enumerate() {
            assert!(looks[..index].iter().all(|(_, other)| other != look), "{name}");
        }
    }

    #[test]
    fn lenses_and_spirals_are_where_the_field_guide_has_them() {
        let (none, inward, outward) = (None, Some(In), Some(Out));
        #[rustfmt::skip]
        let guide = [
            (false, none), (false, outward), (false, inward), (true, inward), (true, none), (true, outward),
            (true, outward), (false, none), (false, outward), (true, none), (false, none), (true, outward),
        ];
        for (&id, expected) in Incantation::ALL.iter().zip(guide) {
            let mut shapes = incantation(id).iter().map(|stroke| stroke.shape);
            let bends = shapes.clone().any(|shape| matches!(shape, Lens { .. }));
            let winds = shapes.find_map(|shape| match shape {
                Spiral(winding, _) => Some(winding),
                _ => None,
            });
            assert_eq!((bends, winds), expected, "{id:?}");
        }
    }
}
