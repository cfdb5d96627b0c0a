use std::fs;

use serde_json::json;

use crate::pointing::but_for_the_camera;
use crate::{CONTINUE, NEW_GAME, Running, output, path, read_png, refusal, start, status_after};

const WANDER: &str = "tap right\ntap down+left\nhold up\nwait 900\nrelease up\ntype ..l\n";

#[test]
fn the_title_has_a_status_with_no_hero() {
    assert_eq!(status_after(&[], ""), json!({"screen": "title", "credits": 0, "outbox": 0}));
}

#[test]
fn start_then_a_begins_a_run_and_a_diagonal_tap_is_one_step() {
    let before = status_after(&["--seed", "1"], NEW_GAME);
    assert_eq!(json!([before["screen"], before["floor"], before["hp"]]), json!(["play", 0, 24]));
    let after = status_after(&["--seed", "1"], &format!("{NEW_GAME}tap down+right"));
    for field in ["x", "y", "turn"] {
        assert_eq!(after[field], before[field].as_u64().unwrap() + 1, "{field}");
    }
}

#[test]
fn text_is_thirty_lines_of_eighty() {
    let text = output(&["script", "-"], &format!("{NEW_GAME}text"));
    assert_eq!(text.lines().map(|line| line.chars().count()).collect::<Vec<_>>(), [80; 30]);
    assert!(text.contains('@') && text.contains("Eridu"), "{text}");
}

#[test]
fn a_script_repeats_itself_with_or_without_a_seed() {
    let script = format!("{NEW_GAME}{WANDER}text");
    let play =
        |options: &[&str]| output(&[options, &["--floor", "3", "script", "-"]].concat(), &script);
    assert_eq!(play(&[]), play(&[]));
    let largest = ["--seed", "18446744073709551615"];
    assert_eq!(play(&largest), play(&largest));
    assert_ne!(play(&["--seed", "7"]), play(&["--seed", "8"]));
    assert!(play(&[]).contains("150 ft"));
}

#[test]
fn taking_pictures_does_not_change_the_run() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a picture.png");
    let options = ["--floor", "2", "--size", "640x480"];
    let watched = format!("{NEW_GAME}shot {0}\n{WANDER}shot {0}\n", path(&file));
    let unwatched = format!("{NEW_GAME}{WANDER}");
    assert_eq!(status_after(&options, &watched), status_after(&options, &unwatched));
    let (width, height, _) = read_png(&file);
    assert_eq!((width, height), (640, 480));
}

#[test]
fn a_hero_is_saved_at_the_end_even_when_a_line_fails() {
    let state = tempfile::tempdir().unwrap();
    let options = ["--state-dir", path(state.path())];
    let played = format!("{NEW_GAME}{WANDER}");
    let failing = format!("{played}shot {}/absent/x.png", path(state.path()));
    let message = refusal(&[&["script", "-"], &options[..]].concat(), &failing);
    assert!(message.contains("stdin:11: cannot write"), "{message}");
    let [continued, unbroken] = [status_after(&options, CONTINUE), status_after(&[], &played)];
    assert_eq!(but_for_the_camera(continued), but_for_the_camera(unbroken));
}

#[test]
fn a_mistake_names_its_line_and_nothing_is_played() {
    let folder = tempfile::tempdir().unwrap();
    let (file, state) = (folder.path().join("walk.txt"), folder.path().join("state"));
    for (line, cause) in [
        ("jump", "there is no line `jump`"),
        ("tap up+lefty", "there is no switch `lefty`"),
        ("tap", "`tap` needs a switch"),
        ("wait 1.5", "`wait` takes a whole number of milliseconds"),
        ("wait 99999999999999", "`wait` takes a whole number of milliseconds up to"),
        ("key entr", "there is no key `entr`"),
        ("touch 1280 0", "the pixel 1280 0 is outside the 1280x720 screen"),
        ("drag 5 5 5 720", "the pixel 5 720 is outside"),
        ("touch -1 5", "`touch` takes a pixel"),
        ("touch 1 2 3", "`touch` takes a pixel"),
        ("wheel up 1 2", "`wheel` takes in or out"),
        ("status now", "`status` takes nothing after it"),
    ] {
        fs::write(&file, format!("\u{feff}status\r\n\r\n{line}\r\n")).unwrap();
        let message = refusal(&["script", path(&file), "--state-dir", path(&state)], "");
        assert!(message.contains(&format!("walk.txt:3: {cause}")), "{message}");
        assert!(!state.exists());
    }
}

#[test]
fn an_undecodable_byte_matters_only_outside_a_comment() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("walk.txt");
    fs::write(&file, b"status # caf\xe9\ntype caf\xe9").unwrap();
    let message = refusal(&["script", path(&file)], "");
    assert!(message.contains("walk.txt:2: this line has a byte that is not UTF-8"), "{message}");
}

#[test]
fn a_second_process_is_refused_until_the_first_is_killed() {
    let state = tempfile::tempdir().unwrap();
    let options = ["script", "-", "--state-dir", path(state.path())];
    let script = format!("{NEW_GAME}{WANDER}wait 5000\nstatus\nwait 8000000000");
    let mut first = Running(start(&options, &script));
    let shown = first.first_line();
    assert!(refusal(&options, "").contains("is in use by another running Naqbu"));
    drop(first);
    let continued = output(&options, &format!("{CONTINUE}status"));
    let read = |line: &str| but_for_the_camera(serde_json::from_str(line).unwrap());
    assert_eq!(read(&continued), read(&shown));
}

#[test]
fn killed_just_after_a_name_is_accepted_the_score_is_there_once() {
    let state = tempfile::tempdir().unwrap();
    naqbu_tests::park(state.path(), naqbu_tests::doomed_guest());
    let options = ["script", "-", "--state-dir", path(state.path())];
    let dying = "tap right\n".repeat(5);
    let script = format!(
        "{CONTINUE}{dying}wait 4000\ntap a\ntype Zimri\nhold start\nwait 17\nstatus\nwait 8000000000"
    );
    let mut doomed = Running(start(&options, &script));
    let shown = doomed.first_line();
    assert!(shown.contains("kinglist"), "{shown}");
    drop(doomed);

    let board = output(&options, "wait 10000\ntype k\nwait 3000\ntext");
    assert_eq!(["Zimri", "250 ft"].map(|words| board.matches(words).count()), [1, 1], "{board}");
}

#[test]
fn a_game_of_the_flood_has_a_status_and_is_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.replay");
    let options = ["--mode", "flood", "--record", file.to_str().unwrap()];
    let fight =
        "wait 3000\ntap start\ntap a\ntap a\nwait 1000\n".to_owned() + &"tap c\ntap a\n".repeat(9);
    let playing = status_after(&options, &fight);
    assert_eq!(json!([playing["screen"], playing["mode"]]), json!(["play", "flood"]));
    let check = ["replay", crate::path(&file), "--json"];
    let checked = || serde_json::from_str::<serde_json::Value>(&crate::output(&check, "")).unwrap();
    let so_far = checked();
    assert!(playing["score"] != 0 && so_far["score"] == playing["score"], "{so_far}");
    assert_eq!(so_far["finished"], false);

    let mut ends = (2..11).map(|tens| status_after(&options, &format!("{fight}wait {tens}0000")));
    let end = ends.find(|status| status["screen"] == "game-over").expect("the water ends it");
    let whole = checked();
    assert!(end["score"] != 0 && whole["score"] == end["score"], "{end}");
    assert_eq!(whole["finished"], true);
}
