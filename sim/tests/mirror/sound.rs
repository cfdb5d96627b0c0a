use std::fs;

use super::{NEW_GAME, path, play, refusal};

const WAV_HEADER: usize = 44;
const SAMPLES_A_MILLISECOND: usize = 48;

fn recording(options: &[&str], config: &str, script: &str) -> Vec<i16> {
    let folder = tempfile::tempdir().unwrap();
    let (wav, settings) = (folder.path().join("out.wav"), folder.path().join("naqbu.toml"));
    fs::write(&settings, config).unwrap();
    let files = ["--wav", path(&wav), "--config", path(&settings)];
    assert_eq!(play(&[&files, options].concat(), script), "");
    let bytes = fs::read(wav).unwrap();
    assert_eq!((&bytes[..4], &bytes[24..28]), (&b"RIFF"[..], &48_000_u32.to_le_bytes()[..]));
    bytes[WAV_HEADER..].as_chunks().0.iter().copied().map(i16::from_le_bytes).collect()
}

fn peak(samples: &[i16]) -> u16 {
    samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap()
}

#[test]
fn a_script_records_its_sound_on_its_own_clock() {
    let script = format!("{NEW_GAME}tap left\ntap coin\nwait 2000\n");
    let record = |floor, config| recording(&["--floor", floor], config, &script);
    let town = record("0", "[sound]\nvolume_percent = 100");
    assert_eq!(town.len(), (500 + 4 * 420 + 4000) * SAMPLES_A_MILLISECOND);
    assert!((10_000..=29_200).contains(&peak(&town)), "{}", peak(&town));
    assert!(town == record("0", "[sound]\nvolume_percent = 100"));

    let abzu = record("10", "[sound]\nvolume_percent = 100");
    let last_second = town.len() - 1000 * SAMPLES_A_MILLISECOND;
    assert!(town[last_second..] != abzu[last_second..] && peak(&abzu[last_second..]) > 1000);
    assert_eq!(peak(&record("0", "[sound]\nvolume_percent = 0")), 0);
    assert_eq!(peak(&recording(&[], "[sound]\nattract_sound = false", "wait 3000")), 0);
}

#[test]
#[ignore = "needs espeak-ng"]
fn speech_is_mixed_into_the_recording() {
    let record = |speech| recording(&[], &format!("[players]\nspeech = {speech}"), "wait 3000");
    assert!(peak(&record(true)) > 3 * peak(&record(false)));
}

#[test]
fn announcements_are_printed_in_their_place_among_the_results() {
    let printed = play(&["--announce"], "wait 5000\nstatus\ntap start\nwait 80000");
    let lines: Vec<_> = printed.lines().take(6).collect();
    assert_eq!(lines[..2], ["say: Naqbu.", "say: Press START."]);
    assert!(lines[2].starts_with('{'));
    let card =
        "say: THE DESCENT. AN HOUR OR MORE. No clock to beat. Your hero is saved. Card 1 of 2.";
    assert_eq!(lines[3..], ["say: Main menu.", card, "say: New game. 1 of 4."]);
    let idle = play(&["--announce"], &format!("{NEW_GAME}wait 61000"));
    assert!(idle.lines().last().unwrap().starts_with("warning: Still there?"), "{idle}");
}

#[test]
fn a_recording_that_cannot_be_made_is_refused_with_its_name() {
    let message = refusal(&["script", "-", "--wav", "/no/such/folder/out.wav"], "status");
    assert!(message.contains("cannot write /no/such/folder/out.wav"), "{message}");
    let message = refusal(&["script", "-", "--wav", "/no/out.wav"], &"wait 3600000\n".repeat(13));
    assert!(message.contains("twelve hours"), "{message}");
}
