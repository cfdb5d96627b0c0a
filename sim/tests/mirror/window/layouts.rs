//! Keyboards in other languages. xdotool takes a number for the key in that place.

use std::process::Command;

use super::{Desktop, Mirror, position};
use crate::{NEW_GAME, status_after};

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
    println!("the layout is {layout:?}");
    let desktop = Desktop::start();
    let set = Command::new("setxkbmap").args(layout).env("DISPLAY", &desktop.display).status();
    assert!(set.expect("setxkbmap is installed").success());
    let mut mirror = Mirror::open(desktop, &["--seed", "1", "--keys", "roguelike"], "");
    let (x, y) = mirror.new_game(["Return"; 2]);
    assert_eq!((x, y), position(&status_after(&["--seed", "1"], NEW_GAME)));

    mirror.key(right);
    mirror.until_at((x + 1, y));
    mirror.key(left);
    mirror.until_at((x, y));
    mirror.wait_and_quit(wait, quit);
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap, which .ci/run installs"]
fn russian_greek_and_hebrew_keys_go_by_their_places() {
    for layout in ["ru", "gr", "il"] {
        plays_and_quits(&[layout], [L, H, PERIOD, Q]);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap, which .ci/run installs"]
fn azerty_and_dvorak_keys_go_by_their_letters() {
    plays_and_quits(&["fr"], [L, H, SHIFT_COMMA, A]);
    plays_and_quits(&["us", "dvorak"], [P, J, E, X]);
}

#[test]
#[ignore = "needs Xvfb and xdotool, which .ci/run installs"]
fn a_keyboard_encoder_plays_by_its_own_keys() {
    let mut mirror = Mirror::open(Desktop::start(), &["--keys", "encoder", "--seed", "1"], "");
    let (x, y) = mirror.new_game(["1", "Control_L"]);
    mirror.key("Right");
    mirror.until_at((x + 1, y));
}
