//! X servers of other depths, and without shared memory.

use super::{Desktop, Mirror, eventually, is_bright};
use crate::{path, play, read_png, sim};

/// Five bits a channel, dithered, stay this close to eight.
const TOLERANCE: u8 = 12;

/// The window must come to show what `shot` draws of a still page, and again after being hidden.
fn shows_the_service_menu(size: &str, depth: u8, server_options: &[&str]) {
    let state = tempfile::tempdir().unwrap();
    let file = state.path().join("expected.png");
    let script = format!("wait 3000\ntap test\nwait 2000\nshot {}", path(&file));
    play(&["--size", size], &script);
    let (.., expected) = read_png(&file);
    let lit = expected.as_chunks().0.iter().enumerate().filter(|(_, pixel)| is_bright(pixel));
    let lit: Vec<_> = lit.collect();
    assert!(lit.len() > 1000);

    let desktop = Desktop::with(&format!("{size}x{depth}"), server_options);
    let options = ["--trace", "--size", size, "--state-dir", path(state.path())];
    let mut mirror = Mirror::start(desktop, sim(&options));
    mirror.settled();
    let desktop = &mirror.desktop;
    let is_shown = || {
        let shown = desktop.pixels();
        let is_alike = |(index, pixel): &&(usize, &[u8; 3])| {
            shown[*index].iter().zip(*pixel).all(|(one, other)| one.abs_diff(*other) <= TOLERANCE)
        };
        // The legend differs, since the window's names keys.
        lit.iter().filter(is_alike).count() > lit.len() * 8 / 10
    };
    desktop.xdotool("keydown F2");
    eventually("the service menu", is_shown);
    desktop.xdotool(&format!("keyup F2 windowunmap --sync {}", mirror.window));
    assert!(!is_shown());
    desktop.xdotool(&format!("windowmap --sync {}", mirror.window));
    eventually("the service menu again", is_shown);
}

#[test]
#[ignore = "needs Xvfb and xdotool, which .ci/run installs"]
fn every_true_colour_depth_shows_the_right_colours() {
    for depth in [16, 30, 15, 24] {
        shows_the_service_menu("640x480", depth, &[]);
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool, which .ci/run installs"]
fn a_4k_window_is_drawn_without_shared_memory() {
    shows_the_service_menu("3840x2160", 24, &["-extension", "MIT-SHM"]);
}

#[test]
#[ignore = "needs Xvfb, which .ci/run installs"]
fn a_display_with_a_palette_is_refused_with_the_remedy() {
    let desktop = Desktop::with("640x480x8", &[]);
    let mut command = sim(&["--state-dir", &desktop.file("state")]);
    let outcome = command.env("DISPLAY", &desktop.display).output().unwrap();
    let message = String::from_utf8(outcome.stderr).unwrap();
    assert_eq!(outcome.status.code(), Some(1), "{message}");
    assert!(message.contains("has depth 8") && message.contains("at depth 24"), "{message}");
}
