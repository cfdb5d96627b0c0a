use naqbu_sound::Urgency::{News, Screen, Warning};

use super::pronounce::respell;
use super::*;
use crate::resample::resample;

/// Says each byte for a millisecond.
struct Speller;

impl Voice for Speller {
    fn utter(&self, text: &str) -> Utterance {
        Box::new(Vec::from(text).into_iter().map(|byte| Some([byte.into(); BLOCK])))
    }
}

fn heard(speech: &mut Speech, millis: usize) -> String {
    (0..millis).map_while(|_| speech.block()).map(|block| char::from(block[0] as u8)).collect()
}

#[test]
fn a_warning_cuts_in_at_once_but_not_on_another_warning() {
    let mut speech = Speech::new(Speller);
    speech.say(Screen, "a long page ");
    speech.say(News, "news");
    assert_eq!(heard(&mut speech, 3), "a l");
    speech.say(Warning, "LOW ");
    assert_eq!(heard(&mut speech, 1), "L");
    speech.say(Warning, "DEAD ");
    assert_eq!(heard(&mut speech, 99), "OW DEAD news");
    assert_eq!(speech.block(), None);
}

#[test]
fn a_hush_spares_only_warnings() {
    let mut speech = Speech::new(Speller);
    speech.say(Screen, "old row");
    assert_eq!(heard(&mut speech, 2), "ol");
    speech.say(News, "old news");
    speech.hush();
    assert_eq!(speech.block(), None);
    speech.say(Warning, "LOW ");
    speech.say(Warning, "BOSS ");
    assert_eq!(heard(&mut speech, 1), "L");
    speech.hush();
    speech.say(Screen, "new row");
    assert_eq!(heard(&mut speech, 99), "OW BOSS new row");
}

#[test]
fn speech_that_falls_behind_drops_the_oldest_and_the_stalest() {
    let mut speech = Speech::new(Speller);
    speech.say(Warning, "!");
    ('a'..='z').for_each(|letter| speech.say(News, &letter.to_string()));
    assert_eq!(heard(&mut speech, 99), "!lmnopqrstuvwxyz");

    speech.say(Screen, &".".repeat(12_000));
    speech.say(News, "stale");
    speech.say(Screen, "row");
    assert_eq!(heard(&mut speech, 13_000).trim_start_matches('.'), "row");
}

#[test]
fn the_screens_spellings_are_said_in_full() {
    for (shown, said) in [
        ("Šamaš hears the āšipu of Ḫumbaba.", "Shamash hears the ashipu of Khumbaba."),
        ("Ganzir, 100 ft. Arrow ×12.", "Ganzir, 100 feet. Arrow times 12."),
        ("Stairs down, 12 NE. E: Heal.", "Stairs down, 12 north-east. E: Heal."),
        ("A lamp burns. Press A to go.", "A lamp burns. Press [['eI]] to go."),
        ("Robe [[+2]]", "Robe ((+2))"),
    ] {
        assert_eq!(respell(shown), said);
    }
}

#[test]
fn resampling_keeps_the_length_and_the_line() {
    assert_eq!(resample([0; 22_050].into_iter(), 22_050, 48_000).count(), 48_000);
    let doubled: Vec<_> = resample([100, 200, -200].into_iter(), 24_000, 48_000).collect();
    assert_eq!(doubled, [0, 50, 100, 150, 200, 0]);
}

#[test]
fn a_missing_or_mute_program_is_named_and_speech_goes_on() {
    let settings = |program: &str| VoiceSettings { program: program.into(), ..Default::default() };
    let failure = |program| try_voice(&settings(program)).unwrap_err();
    assert_eq!(failure("/no/espeak-ng"), "/no/espeak-ng is not installed");
    assert_eq!(failure("false"), "false made no sound");

    let espeak = Espeak::new(settings("/no/espeak-ng"), WhenLate::Wait);
    let (state, mut speech) = (espeak.state(), Speech::new(espeak));
    speech.say(Warning, "one");
    speech.say(News, "two");
    assert!(heard(&mut speech, 1000).len() < 100 && !state.is_working());
}

#[test]
#[ignore = "needs espeak-ng"]
fn espeak_says_more_words_for_longer_and_faster_if_asked() {
    let length = |text, words_per_minute| {
        let settings = VoiceSettings { words_per_minute, ..Default::default() };
        let blocks: Vec<_> = Espeak::new(settings, WhenLate::Wait).utter(text).flatten().collect();
        assert!(blocks.as_flattened().iter().any(|&sample| sample > 5000));
        blocks.len()
    };
    let sentence = "Your health is low, and the jackal is still there.";
    assert!((2000..4000).contains(&length(sentence, 175)));
    assert!(length("-v low", 175) < 1500);
    assert!(length(sentence, 350) < 1800);
    let unknown = VoiceSettings { name: Some("qqq".into()), ..Default::default() };
    assert_eq!(try_voice(&unknown).unwrap_err(), "espeak-ng made no sound with the voice \"qqq\"");
}
