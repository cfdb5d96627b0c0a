//! Keyboards in other languages. xdotool takes a number for the key in that place.

use std::process::Command;

use super::{Desktop, Mirror, position};
use crate::{CONTINUE, NEW_GAME, path, status_after};

// X's numbers for keys, by their names on a US keyboard.
const Q: &str = "24";
const E: &str = "26";
const P: &str = "33";
const A: &str = "38";
const H: &str = "43";
const J: &str = "44";
const L: &str = "46";
const X: &str = "53";
const SHIFT_COMMA: &str = "shift+59";
const PERIOD: &str = "60";

/// Presses the keys that should be `l`, `h`, `.` and Ctrl+Q.
fn plays_and_quits(layout: &[&str], [right, left, wait, quit]: [&str; 4]) {
    let desktop = Desktop::start();
    let set = Command::new("setxkbmap").args(layout).env("DISPLAY", &desktop.display).status();
    assert!(set.expect("setxkbmap is installed").success());
    let state = tempfile::tempdir().unwrap();
    let options = ["--seed", "1", "--state-dir", path(state.path())];
    let mut mirror = Mirror::open(&desktop, &[&options[..], &["--keys", "roguelike"]].concat());
    for _ in 0..2 {
        mirror.settled();
        desktop.xdotool("key Return");
    }
    let (x, y) = position(&mirror.until("a run", |status| status["screen"] == "play"));
    assert_eq!((x, y), position(&status_after(&["--seed", "1"], NEW_GAME)));
    mirror.settled();

    desktop.xdotool(&format!("key {right}"));
    mirror.until("a step right", |status| position(status) == (x + 1, y));
    desktop.xdotool(&format!("key {left}"));
    mirror.until("a step back", |status| position(status) == (x, y));
    desktop.xdotool(&format!("key {wait}"));
    let last = mirror.until("a third turn", |status| status["turn"] == 3);
    desktop.xdotool(&format!("key ctrl+{quit}"));
    mirror.expect_clean_exit();
    assert_eq!(status_after(&options, CONTINUE), last);
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap, which .ci/run installs"]
fn russian_keys_go_by_their_places() {
    plays_and_quits(&["ru"], [L, H, PERIOD, Q]);
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap, which .ci/run installs"]
fn greek_keys_go_by_their_places() {
    plays_and_quits(&["gr"], [L, H, PERIOD, Q]);
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap, which .ci/run installs"]
fn hebrew_keys_go_by_their_places() {
    plays_and_quits(&["il"], [L, H, PERIOD, Q]);
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap, which .ci/run installs"]
fn azerty_keys_go_by_their_letters() {
    plays_and_quits(&["fr"], [L, H, SHIFT_COMMA, A]);
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap, which .ci/run installs"]
fn dvorak_keys_go_by_their_letters() {
    plays_and_quits(&["us", "dvorak"], [P, J, E, X]);
}

#[test]
#[ignore = "needs Xvfb and xdotool, which .ci/run installs"]
fn a_keyboard_encoder_plays_by_its_own_keys() {
    let desktop = Desktop::start();
    let state = tempfile::tempdir().unwrap();
    let options = ["--keys", "encoder", "--seed", "1", "--state-dir", path(state.path())];
    let mut mirror = Mirror::open(&desktop, &options);
    for key in ["1", "Control_L"] {
        mirror.settled();
        desktop.xdotool(&format!("key {key}"));
    }
    let (x, y) = position(&mirror.until("a run", |status| status["screen"] == "play"));
    mirror.settled();
    desktop.xdotool("key Right");
    mirror.until("a step right", |status| position(status) == (x + 1, y));
}
