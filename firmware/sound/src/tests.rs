use std::f64::consts::TAU;

use strum::VariantArray;

use crate::fixed::{Noise, ONE};
use crate::instruments::*;
use crate::pitch::Pitch;
use crate::themes::BARS;
use crate::voice::{Note, VoicePool};
use crate::{Ambience, BLOCK, CEILING, Cue, SAMPLE_RATE, Synth, Tension, Theme};

const RATE: f64 = SAMPLE_RATE as f64;

fn synth(theme: Option<Theme>, volume: u8) -> Box<Synth> {
    let mut synth = Box::<Synth>::default();
    synth.set(Ambience { theme, tension: None, volume });
    render(&mut synth, 20);
    synth
}

/// With full scale as 1.
fn render(synth: &mut Synth, millis: usize) -> Vec<f64> {
    (0..millis).flat_map(|_| synth.block(None)).map(|sample| f64::from(sample) / 32768.).collect()
}

fn note(instrument: &'static Instrument, pitch: &str) -> Note {
    let pitch = Pitch::named(pitch);
    Note { instrument, delay: 0, length: 1000, pitch, slide_to: pitch, loudness: 100 }
}

fn samples(voices: &mut VoicePool<1>, millis: usize) -> Vec<f64> {
    (0..millis).flat_map(|_| voices.block()).map(|sum| f64::from(sum) / f64::from(ONE)).collect()
}

fn solo(instrument: &'static Instrument, pitch: &str, millis: usize) -> Vec<f64> {
    let mut voices = VoicePool::new();
    voices.play(note(instrument, pitch));
    samples(&mut voices, millis)
}

fn decibels(wave: &[f64]) -> f64 {
    10. * (wave.iter().map(|sample| sample * sample).sum::<f64>() / wave.len() as f64).log10()
}

/// The strength of one frequency, under a Hann window.
fn strength(wave: &[f64], hertz: f64) -> f64 {
    let (mut sine, mut cosine) = (0., 0.);
    for (at, sample) in wave.iter().enumerate() {
        let sample = sample * (1. - (TAU * at as f64 / wave.len() as f64).cos());
        let angle = TAU * hertz * at as f64 / RATE;
        (sine, cosine) = (sine + sample * angle.sin(), cosine + sample * angle.cos());
    }
    sine.hypot(cosine) / wave.len() as f64 * 2.
}

fn steepest(wave: &[f64]) -> f64 {
    wave.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0., f64::max)
}

#[test]
fn nothing_clips_whatever_is_mashed() {
    let (mut synth, mut dice) = (synth(None, 100), Noise::default());
    let (mut peak, mut flat, mut last) = (0, 0, 0);
    for millis in 0..22_000_usize {
        let tension = (millis % 2000 > 1000).then(|| Tension::new(100));
        synth.set(Ambience {
            theme: Some(Theme::VARIANTS[millis / 2000]),
            tension,
            volume: u8::MAX,
        });
        Cue::VARIANTS.iter().filter(|_| dice.below(8) == 0).for_each(|&cue| synth.play(cue));
        let shout = [if millis % 4 < 2 { i16::MAX } else { i16::MIN }; BLOCK];
        for sample in synth.block((millis % 1000 < 200).then_some(&shout)) {
            peak = peak.max(sample.unsigned_abs());
            flat += usize::from(sample == last && sample.abs() >= CEILING - 1);
            last = sample;
        }
    }
    assert!((29_000..=CEILING as u16).contains(&peak), "the peak is {peak}");
    assert!(flat < 20, "{flat} samples lie flat against the ceiling");
}

#[test]
fn every_cue_is_heard_and_then_dies_away() {
    let mut heard = Vec::new();
    for &cue in Cue::VARIANTS {
        let mut synth = synth(None, 100);
        synth.play(cue);
        let wave = render(&mut synth, 5000);
        let loudest = wave.chunks(100 * BLOCK).map(decibels).fold(f64::MIN, f64::max);
        assert!((-32.0..-8.0).contains(&loudest), "{cue:?} is at {loudest:.1} dB");
        assert!(wave[4900 * BLOCK..].iter().all(|&sample| sample == 0.), "{cue:?} hangs on");
        assert!(!heard.contains(&wave), "{cue:?} sounds like another");
        heard.push(wave);
    }
}

#[test]
fn themes_are_quiet_and_about_as_loud_as_each_other() {
    for &theme in Theme::VARIANTS {
        let wave = render(&mut synth(Some(theme), 100), 15_000);
        let (level, drift) = (decibels(&wave), wave.iter().sum::<f64>() / wave.len() as f64);
        assert!((-30.0..-24.0).contains(&level), "{theme:?} is at {level:.1} dB");
        assert!(drift.abs() < 1e-4, "{theme:?} has DC of {drift}");
    }
}

/// The same note on each era's lead, told by its harmonics and by how its loudness moves.
#[test]
fn each_era_has_its_own_voice_from_a_square_wave_to_a_plucked_string() {
    let timbre = |theme: &Theme| {
        let wave = solo(theme.composition().lead, "A4", 800);
        let (early, level) = (&wave[..200 * BLOCK], decibels(&wave[..200 * BLOCK]));
        let harmonics = (1..=8).map(|number| strength(early, 440. * f64::from(number)));
        let harmonics = harmonics.map(|strength| (20. * strength.log10() - level).max(-40.));
        let shape = [0, 700].map(|from| decibels(&wave[from * BLOCK..][..30 * BLOCK]) - level);
        harmonics.chain(shape).collect::<Vec<_>>()
    };
    let timbres: Vec<_> = Theme::VARIANTS.iter().map(timbre).collect();
    for (first, one) in timbres.iter().enumerate() {
        for (second, other) in timbres.iter().enumerate().take(first) {
            let gap = one.iter().zip(other).map(|(a, b)| (a - b).abs()).fold(0., f64::max);
            assert!(gap > 6., "eras {second} and {first} are only {gap:.1} dB apart");
        }
    }
    let (square, lyre) = (&timbres[0], &timbres[10]);
    assert!(square[1] == -40. && square[2] > -9., "a square has only odd harmonics: {square:?}");
    assert!(lyre[1] > -9. && lyre[8] > lyre[9] + 6., "a string has all, and fades: {lyre:?}");
}

#[test]
fn no_two_places_share_a_tune() {
    let tunes: Vec<_> =
        Theme::VARIANTS.iter().flat_map(|theme| theme.composition().phrases).collect();
    for (index, (tune, _)) in tunes.iter().enumerate() {
        assert!(tunes[..index].iter().all(|(other, _)| other != tune), "{tune} is used twice");
    }
}

#[test]
fn every_bar_is_full_and_begins_on_a_chord_note() {
    let string = |letter| (i16::from(letter & !0x20) - i16::from(b'A')).rem_euclid(7);
    for theme in Theme::VARIANTS {
        let composition = theme.composition();
        assert!(composition.figure.bytes().all(|sign| b"158X-.".contains(&sign)), "{theme:?}");
        for (tune, roots) in composition.phrases {
            assert_eq!(tune.split(' ').count(), BARS, "{tune}");
            for (bar, &root) in tune.split(' ').zip(roots) {
                assert_eq!(bar.len(), composition.figure.len(), "{theme:?}: {bar}");
                let is_sign = |sign| b"-.".contains(&sign) || Pitch::written(sign).is_some();
                assert!(bar.bytes().all(is_sign), "{theme:?}: {bar}");
                assert_ne!(root, b'B', "{theme:?}: the fifth above B is a tritone");
                let interval = (string(bar.as_bytes()[0]) - string(root)).rem_euclid(7) + 1;
                assert!([1, 3, 4, 5, 7].contains(&interval), "{theme:?}: {bar} on a {interval}th");
            }
        }
    }
}

#[test]
fn instruments_are_in_tune_with_pure_fifths() {
    for instrument in [SQUARE, TINES, LUTE, LYRE] {
        for (pitch, hertz) in [("A2", 110.), ("D4", 440. * 2. / 3.), ("A4", 440.), ("B5", 990.)] {
            let wave = solo(instrument, pitch, 400);
            let at = |cents: f64| strength(&wave, hertz * (cents / 1200.).exp2());
            assert!(at(0.) > at(-4.).max(at(4.)).max(0.01), "{pitch} is over two cents out");
        }
    }
}

#[test]
fn a_note_does_not_click_when_it_ends_or_is_cut_off() {
    let whole = solo(HUM, "A3", 2000);
    let smooth = steepest(&whole[200 * BLOCK..900 * BLOCK]) * 1.1;
    assert!(steepest(&whole) < smooth);
    let mut voices = VoicePool::new();
    let mut wave = Vec::new();
    for millis in 301..311 {
        voices.play(note(HUM, "A3"));
        wave.extend(samples(&mut voices, millis));
    }
    assert!(steepest(&wave) < smooth);
}

#[test]
fn a_long_stay_has_rests_and_does_not_loop() {
    let composition = Theme::Eridu.composition();
    let phrase = usize::from(composition.beat) * composition.figure.len() * BARS;
    let mut synth = synth(Some(Theme::Eridu), 100);
    let levels: Vec<_> = (0..24).map(|_| decibels(&render(&mut synth, phrase))).collect();
    let (mut played, rests): (Vec<_>, Vec<_>) = levels.iter().partition(|&&level| level > -45.);
    assert!((4..=8).contains(&rests.len()), "{levels:?}");
    played.sort_by(f64::total_cmp);
    assert!(played.windows(2).all(|pair| pair[0] != pair[1]), "{played:?}");
}

#[test]
fn volume_falls_to_silence_and_music_stands_back_for_speech() {
    let level = |volume| decibels(&render(&mut synth(Some(Theme::Abzu), volume), 2000));
    assert!((level(100) - level(50) - 12.).abs() < 0.1);
    assert_eq!(level(0), f64::NEG_INFINITY);

    let mut under = synth(Some(Theme::Abzu), 100);
    let wave = (0..2000).flat_map(|_| under.block(Some(&[0; BLOCK])));
    let wave: Vec<_> = wave.map(|sample| f64::from(sample) / 32768.).collect();
    assert!(decibels(&wave) < level(100) - 10.);
}

fn tense(theme: Theme, percent: u32, millis: usize) -> Vec<f64> {
    let mut synth = synth(None, 100);
    synth.set(Ambience { theme: Some(theme), tension: Some(Tension::new(percent)), volume: 100 });
    render(&mut synth, 600);
    render(&mut synth, millis)
}

/// The milliseconds after which the rises in loudness most resemble themselves, within two beats.
fn pulse(wave: &[f64]) -> usize {
    let power: Vec<f64> =
        wave.chunks(BLOCK).map(|block| block.iter().map(|it| it * it).sum()).collect();
    let levels: Vec<_> = power.windows(20).map(|span| span.iter().sum::<f64>().sqrt()).collect();
    let rises: Vec<_> = levels.windows(11).map(|span| (span[10] - span[0]).max(0.)).collect();
    let likeness = |lag: usize| rises.iter().zip(&rises[lag..]).map(|(a, b)| a * b).sum::<f64>();
    (260..520).max_by(|&a, &b| likeness(a).total_cmp(&likeness(b))).unwrap()
}

#[test]
fn the_music_quickens_as_the_tension_rises() {
    for (percent, two_beats) in [(0, 480), (50, 380), (100, 280)] {
        let measured = pulse(&tense(Theme::ReedMarsh, percent, 6000));
        assert!(measured.abs_diff(two_beats) <= 4, "{measured} ms at {percent}");
    }
}

#[test]
fn tense_music_never_rests_and_stays_under_a_marks_warning() {
    let mut warned = synth(None, 100);
    warned.play(Cue::Marked);
    let warning = decibels(&render(&mut warned, 250)[40 * BLOCK..]);
    for &theme in &Theme::VARIANTS[1..] {
        let level = decibels(&tense(theme, 100, 4000));
        assert!((-30.0..warning - 6.).contains(&level), "{theme:?}: {level:.1}, {warning:.1} dB");
    }
    // A whole verse, whose last phrase would otherwise be silent.
    let verse = tense(Theme::Ganzir, 100, 17_000);
    assert!(verse.chunks(500 * BLOCK).all(|half_second| decibels(half_second) > -34.));
}

#[test]
fn each_link_of_the_chain_is_higher_than_the_last() {
    let pitch = |multiplier| {
        let mut synth = synth(None, 100);
        synth.play(Cue::chain(multiplier));
        let wave = &render(&mut synth, 90)[50 * BLOCK..];
        let strongest =
            |&a: &u16, &b: &u16| strength(wave, a.into()).total_cmp(&strength(wave, b.into()));
        (400..2000).step_by(10).max_by(strongest)
    };
    let pitches: Vec<_> = (1..=8).map(pitch).collect();
    assert!(pitches.is_sorted_by(|a, b| a < b), "{pitches:?}");
}
