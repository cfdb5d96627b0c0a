//! Scripts that touch the screen.

use crate::{play, status_after};

/// A 9:16 screen on its side, with cells of 12 by 24 pixels once the picture is turned.
const SIZE: (usize, usize) = (960, 540);

/// The column and row at which these words begin, on the screen that the script ends on.
pub fn cell_of(options: &[&str], script: &str, words: &str) -> (usize, usize) {
    let text = play(options, &format!("{script}\ntext"));
    let column = |line: &str| Some(line.split_once(words)?.0.chars().count());
    let cells = text.lines().enumerate().filter_map(|(row, line)| Some((column(line)?, row)));
    cells.last().unwrap_or_else(|| panic!("no {words:?} in\n{text}"))
}

pub fn hero_box(status: &serde_json::Value) -> [i64; 4] {
    serde_json::from_value(status["hero_box"].clone()).unwrap()
}

/// A status without what depends on the camera.
pub fn but_for_the_camera(mut status: serde_json::Value) -> serde_json::Value {
    status.as_object_mut().unwrap().remove("hero_box");
    status
}

#[test]
fn touches_start_a_run_and_travel_on_a_screen_turned_by_the_config() {
    let folder = tempfile::tempdir().unwrap();
    let config = folder.path().join("turned.toml");
    std::fs::write(&config, "[display]\nrotate = 90").unwrap();
    let options = ["--size", "960x540", "--touch", "--config", crate::path(&config)];
    let touch = |(column, row): (usize, usize)| {
        // Cells are 11 by 22, inside margins of 22 and 40.
        format!("\ntouch {} {}\nwait 3000", SIZE.0 - 40 - 22 * row - 11, 22 + 11 * column + 5)
    };
    let mut script = "wait 6000".to_owned();
    for words in ["PRESS START", "New game"] {
        script += &touch(cell_of(&options, &script, words));
    }
    let before = status_after(&options, &script);
    let [x, y, width, height] = hero_box(&before);
    let beside = format!("\ntouch {} {}\nwait 3000", x + width / 2, y - 5 * height / 2);
    let after = status_after(&options, &(script + &beside));
    assert_eq!(after["x"], before["x"].as_i64().unwrap() - 3);
    assert_eq!(after["y"], before["y"]);
}

#[test]
fn the_wheel_zooms_and_a_drag_moves_the_map_but_not_the_hero() {
    let begun = "tap start\ntap a\nwait 3000\n";
    let after = |lines: &str| status_after(&[], &format!("{begun}{lines}\nwait 1000"));
    let (still, dragged) = (after(""), after("drag 700 360 640 360"));
    assert_eq!(hero_box(&after("wheel in 640 360"))[3], 60);
    assert_eq!(hero_box(&after("type 0"))[3], 24);
    assert!((hero_box(&still)[0] - hero_box(&dragged)[0]).abs_diff(60) <= 1);
    assert_eq!(but_for_the_camera(dragged), but_for_the_camera(still));
}
