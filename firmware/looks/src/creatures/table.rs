//! Every creature's style.

use naqbu_rules::MonsterKind;

use super::style::Aura::*;
use super::style::LetterMotion::*;
use super::style::{Aura, CreatureLook, TrailPattern, look, trail};
use crate::canvas::ParticlePath::{self, *};
use crate::canvas::Particles;

const SPECKS: &[char] = &['·', '∙'];
const DROPS: &[char] = &['•', '∙'];
const STARS: &[char] = &['✦', '✧'];
const BUBBLES: &[char] = &['°', '◦', '○'];
const SMOKE: &[char] = &['∴', '≈'];
const CRUMBS: &[char] = &['▪', '∙', '∴'];
const PAWS: &[char] = &['∴', '∵'];
const CLOVEN: &[char] = &['▾'];
const RIME: &[char] = &['✳', '✶', '·'];
const RISE: ParticlePath = Drift(0, -480);
const BLACK: u32 = 0;

const fn particles(
    glyphs: &'static [char],
    ink: u32,
    count: u32,
    life: u32,
    path: ParticlePath,
    spread: i32,
) -> Aura {
    Particles(Particles::new(glyphs, ink, count, life, path).spread(spread))
}

const fn pool(colour: u32, radius: i32) -> Aura {
    Pool { colour, radius }
}

const fn halo(colour: u32, width: i32, period: u32) -> Aura {
    Halo { colour, width, period }
}

pub(super) const fn orbit(glyph: char, ink: u32, count: i32, radius: i32, period: u32) -> Aura {
    Orbit { glyph, ink, count, radius, period }
}

const fn emblems(marks: &'static [(char, i32, i32)], ink: u32, size: i32, beat: i32) -> Aura {
    Emblems { marks, ink, size, beat }
}

const fn strewn(glyphs: &'static [char], ink: u32, radius: i32) -> Aura {
    Strewn { glyphs, ink, radius, by_walls: false }
}

const WINGS: &[(char, i32, i32)] =
    &[('▸', 230, -140), ('◂', -230, -140), ('▸', 230, 140), ('◂', -230, 140)];
/// A winding line of beads on each side.
#[rustfmt::skip]
const SERPENTS: &[(char, i32, i32)] = &[
    ('●', -270, -84), ('•', -220, -42), ('•', -250, 0), ('•', -290, 42), ('•', -240, 84),
    ('●', 270, -84), ('•', 220, -42), ('•', 250, 0), ('•', 290, 42), ('•', 240, 84),
];

#[rustfmt::skip]
pub(crate) const fn look_of(kind: MonsterKind) -> &'static CreatureLook {
    macro_rules! rows {
        ($($kind:ident: $look:expr,)+) => { match kind { $(MonsterKind::$kind => &const { $look },)+ } };
    }
    rows! {
        VillageIdiot: look(0xb8e070, Writhe(2600), &const { [particles(&['★'], 0xfff0a0, 1, 3400, Drift(200, -700), 260)] })
            .leaves(trail(&['≈'], 0xa08860, 144, 6)),
        Wretch: look(0xb0a8a0, Steady, &const { [particles(SPECKS, 0xb8b0a0, 3, 1700, Drop(150), 300)] })
            .leaves(trail(CRUMBS, 0x908878, 128, 5).staining(0x484440)),
        Merchant: look(0xf09858, Glint(2300), &const { [particles(STARS, 0xffa060, 1, 2300, Wink, 600)] }),
        GratefulTownsperson: look(0xffd870, Glint(1100), &const { [halo(0xffb040, 1100, 1800), particles(&['✦', '•'], 0xffe080, 5, 1500, RISE, 330)] }),
        Dog: look(0xd8a878, Twitch(1500), &[]).leaves(trail(PAWS, 0xc0a070, 160, 9)),

        GiantRat: look(0xd0a890, Twitch(900), &[]).leaves(trail(&['∵'], 0xb09880, 112, 3)),
        LesserUtukku: look(0xe090e8, Steady, &const { [particles(SMOKE, 0xa890b8, 3, 1900, RISE, 170)] }),
        Jackal: look(0xf0b050, Steady, &const { [emblems(&[('•', -50, -136), ('•', 50, -136)], 0xe8ff60, 112, 0)] })
            .leaves(trail(PAWS, 0xc09050, 144, 6)),
        WormMass: look(0xf0e0e0, Writhe(900), &const { [pool(0x405858, 400)] })
            .leaves(trail(&['∙'], 0xa8d0d0, 192, 14).staining(0x305050).in_pattern(TrailPattern::Thread)),

        Kusarikku: look(0xff8050, Breathe(1500), &const { [emblems(&[('☼', 0, -200)], 0xffe040, 192, 12), halo(0xff9020, 900, 3000)] })
            .leaves(trail(&['▾'], 0xd08040, 192, 8)),
        Urmahlullu: look(0xffd848, Breathe(2200), &const { [halo(0xffb820, 1400, 2200), orbit('∙', 0xffd040, 12, 380, 30_000)] }),
        CaveSpider: look(0x90e0f0, Twitch(700), &const { [Strewn { glyphs: &['✳', '╳'], ink: 0xb0b0c0, radius: 900, by_walls: true }] })
            .leaves(trail(&['·'], 0xd0d0e0, 144, 8).in_pattern(TrailPattern::Thread)),
        FloatingEye: look(0x70f0a0, Hover(2400), &[Stare(0x40e080)]),
        Utukku: look(0xff70d8, Breathe(3000), &const { [pool(BLACK, 800), halo(0xc030c0, 900, 3000), particles(SMOKE, 0xb080c8, 4, 2300, RISE, 260)] }),

        GalluWhelp: look(0xb0e868, Twitch(600), &[]).leaves(trail(CLOVEN, 0x98b070, 160, 6)),
        Gallu: look(0xff8868, Steady, &const { [particles(SMOKE, 0xa0c040, 2, 2100, RISE, 200)] })
            .leaves(trail(CLOVEN, 0xc08868, 240, 8)),
        Humbaba: look(0x70e890, Breathe(2600), &const { [halo(0x30c060, 1700, 2600), orbit('✶', 0xffe070, 7, 620, 7000), particles(&['╱', '╲'], 0x58b868, 4, 2400, Drift(60, 380), 700)] }),
        YellowJelly: look(0xf8e838, Breathe(3400), &const { [pool(0x887808, 640), halo(0xd0c010, 800, 3400)] }),

        Lamashtu: look(0xff70a8, Writhe(3200), &const { [pool(0x581038, 700), emblems(SERPENTS, 0x70f070, 96, 24), particles(&['●'], 0xffd040, 4, 1900, Inward, 1200)] }),
        BlackGallu: look(0x98a0c0, Glint(1700), &const { [pool(BLACK, 480), particles(&['✦'], 0xe0f0ff, 1, 1700, Wink, 560)] }),
        Zombie: look(0xa0c088, Writhe(3800), &const { [particles(&['∙'], 0xd0d8b0, 3, 2100, Buzz, 420)] })
            .leaves(trail(&['≡'], 0x887858, 176, 12).staining(0x282014)),
        ShadowCultist: look(0xc090ff, Breathe(1300), &const { [orbit('∙', 0xb080f0, 8, 440, 5000)] }),
        Shrieker: look(0xf8a8e8, Twitch(1200), &const { [strewn(&['∴', '∵', '◦'], 0xc890c8, 760), particles(SPECKS, 0xf8c8f0, 4, 2800, RISE, 500)] }),

        PlagueHound: look(0xb8c890, Twitch(1100), &const { [particles(DROPS, 0xb0d860, 2, 900, Drop(220), 280)] })
            .leaves(trail(PAWS, 0x98a880, 176, 8).staining(0x384020)),
        ClayGiant: look(0xf09060, Breathe(4200), &const { [particles(CRUMBS, 0xd88050, 3, 1300, Drop(260), 340)] })
            .leaves(trail(CRUMBS, 0xc07040, 176, 14).staining(0x583018)),
        Lahmu: look(0xe8b880, Breathe(3600), &const { [particles(&['°'], 0xc0d0d8, 1, 3600, Drift(200, -240), 200)] })
            .leaves(trail(&['●'], 0x887058, 160, 12)),
        Lilu: look(0xc8f0ff, Fade(1700), &const { [particles(&['─', '≈'], 0xa8d8f0, 4, 1000, Drift(-620, -40), 300)] })
            .leaves(trail(&['≈'], 0xb0e0f8, 208, 3).staining(0x305068).in_pattern(TrailPattern::Adrift)),

        BasaltGiant: look(0xa8b0c8, Steady, &const { [strewn(CRUMBS, 0x9090a0, 560), particles(SPECKS, 0xb0b0c0, 3, 2200, Drift(380, 120), 280)] }),
        Edimmu: look(0xa0e0ff, Fade(3600), &const { [pool(0x386890, 720), strewn(RIME, 0xb8e8ff, 640)] }),
        PriestOfKur: look(0xe070ff, Breathe(2000), &const { [pool(BLACK, 760), orbit('◆', 0xc060f0, 10, 720, 12_000)] }),
        Pazuzu: look(0xff7040, Hover(1100), &const { [halo(0xff5010, 1500, 1100), emblems(WINGS, 0xffa050, 192, 50), particles(&['─', '≈', '·'], 0xffa060, 9, 900, Drift(-1700, 0), 800)] }),

        Zaqiqu: look(0xe0b0ff, Hover(3200), &const { [pool(0x381868, 800), Sink { radius: 1100 }, particles(BUBBLES, 0xe0b8ff, 4, 2800, Drift(0, -640), 420)] }),
        GalluWarden: look(0xe8a070, Steady, &[Shields(0xb8c8e0)]),
        FireVortex: look(0xff9030, Writhe(420), &const { [pool(0x902808, 640), Heat { radius: 900 }, particles(&['✦', '∙'], 0xffc040, 6, 700, Drift(0, -520), 380)] })
            .leaves(trail(&['∴', '∙'], 0xf06020, 160, 10).staining(0x280800)),
        Illusionist: look(0xff98e0, Fade(2300), &const { [particles(STARS, 0xffb0f0, 3, 900, Wink, 1100), particles(STARS, 0x90f0ff, 3, 1300, Wink, 900)] }),

        Etemmu: look(0xc0e8ff, Hover(4000), &const { [pool(0x386898, 1200), strewn(RIME, 0xa0d0f0, 1050), particles(RIME, 0xe0f4ff, 4, 1900, Drift(0, 300), 420)] }),
        Basmu: look(0x70f060, Writhe(1500), &const { [particles(DROPS, 0xb0ff40, 1, 1300, Drop(200), 280)] })
            .leaves(trail(&['∙', '•', '✧'], 0x90ff40, 160, 14).staining(0x286010).in_pattern(TrailPattern::Thread)),
        Asakku: look(0xc0a090, Steady, &const { [halo(0x904020, 800, 6000)] })
            .leaves(trail(&['▪', '▴', '∴'], 0x988078, 208, 20)),

        Mushussu: look(0xff6848, Breathe(1900), &const { [halo(0xe03010, 900, 1900), particles(&['∙', '✦'], 0xff9030, 4, 1500, RISE, 400)] })
            .leaves(trail(&['●'], 0xf06030, 224, 5).staining(0x401004).in_pattern(TrailPattern::Tail)),
        Serpent: look(0xd0f8c8, Writhe(700), &const { [particles(&['≈'], 0xc0d8b0, 2, 2600, Drift(-420, -200), 300)] })
            .leaves(trail(&['≈'], 0xc8d8b8, 192, 7).in_pattern(TrailPattern::Adrift)),
        Gidim: look(0xa098f0, Fade(2900), &const { [pool(BLACK, 1300), halo(0x4030b0, 700, 2900)] })
            .leaves(trail(&['●'], 0x282048, 208, 7).staining(BLACK).in_pattern(TrailPattern::Lagging)),
        MawOfKur: look(0xd0f040, Breathe(1200), &const { [pool(BLACK, 1100), halo(0x90b010, 800, 1200), Sink { radius: 1500 }, particles(DROPS, 0xc8e860, 9, 1500, Inward, 1500)] }),
        Nergal: look(0xffa078, Breathe(900), &const { [pool(0x600808, 900), particles(BUBBLES, 0xb8d030, 3, 2200, RISE, 520), Heat { radius: 1100 }, Waves { colour: 0x90b018, radius: 2000, period: 3400 }] }),

        Enki: look(0x48ffe8, Breathe(2800), &const { [pool(0x022448, 1100), Waves { colour: 0x186878, radius: 1200, period: 2600 }, Streams { ink: 0x90e8ff, drops: 6 }, particles(&['▪', '▫'], 0xffe090, 4, 3000, Drift(0, -800), 800)] }),
        ImageOfEnki: look(0xa0c4cc, Breathe(2800), &const { [pool(0x0c2838, 800), Streams { ink: 0x6098b0, drops: 3 }, particles(DROPS, 0xa0e0f0, 1, 1100, Drop(260), 340)] }),

        ClayWarrior: look(0xffa070, Breathe(3100), &const { [pool(0x502010, 700), particles(CRUMBS, 0xd88050, 4, 1100, Drop(260), 380)] })
            .leaves(trail(&['∙'], 0xc07040, 192, 10).staining(0x583018)),
        ClayAsipu: look(0xffa878, Breathe(3100), &const { [pool(0x502010, 700), orbit('▪', 0xd88050, 5, 420, 4200)] })
            .leaves(trail(&['∙'], 0xc07040, 192, 10).staining(0x583018)),
        Trader: look(0xffc888, Glint(2900), &const { [halo(0xffa030, 1500, 4100)] }),
        Borer: look(0xf0b860, Writhe(520), &const { [pool(BLACK, 700), orbit('▪', 0xd09848, 6, 520, 1100), halo(0xe08020, 1100, 1100)] }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_creatures_share_a_style_even_apart_from_its_ink() {
        let style = |kind| (look_of(kind).motion, look_of(kind).trail, look_of(kind).auras);
        for (index, &one) in MonsterKind::ALL.iter().enumerate() {
            for &other in &MonsterKind::ALL[..index] {
                assert_ne!(style(one), style(other), "{one:?} and {other:?}");
                assert_ne!(look_of(one).ink, look_of(other).ink, "{one:?} and {other:?}");
            }
        }
    }
}
