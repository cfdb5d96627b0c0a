use std::collections::HashSet;
use std::fs;

use serde_json::{Value, json};

use crate::{output, path, read_png, refusal, sim};

#[test]
fn scenes_names_the_screens_and_every_place_once() {
    let listing = output(&["scenes"], "");
    let names: HashSet<_> = listing.lines().collect();
    assert_eq!(names.len(), listing.lines().count());
    for name in ["title", "kinglist", "tombstone", "victory", "town", "floor-1", "floor-10"] {
        assert!(names.contains(name), "{name}");
    }
}

#[test]
fn a_shot_has_the_size_asked_for_and_moves_with_time() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("shot.png");
    let shot = |arguments: &[&str]| {
        output(&[arguments, &["--out", path(&file)]].concat(), "");
        read_png(&file)
    };
    let early = shot(&["--size", "720x240", "shot", "floor-2", "--at", "3000"]);
    assert_eq!((early.0, early.1), (720, 240));
    assert!(early.2.iter().any(|&channel| channel > 200));
    assert!(early == shot(&["shot", "floor-2", "--at", "3000", "--size", "720x240"]));
    assert!(early != shot(&["shot", "floor-2", "--at", "4500", "--size", "720x240"]));
}

#[test]
fn the_catalog_has_the_field_guides_tables() {
    let catalog: Value = serde_json::from_str(&output(&["catalog", "--json"], "")).unwrap();
    let table = |name: &str| catalog[name].as_array().unwrap();
    let sizes =
        ["monsters", "items", "incantations", "gods", "shrines"].map(|name| table(name).len());
    assert_eq!(sizes, [45, 58, 12, 8, 12]);
    let worm =
        json!({"name": "white worm mass", "glyph": "w", "floor": 1, "hp": "3d4", "ac": 1, "xp": 2});
    let spear = json!({"name": "Šukur spear", "glyph": "/", "value": 160, "floor": 3});
    let namburbi = json!({"name": "Namburbi", "level": 7, "cost": 4});
    for (name, row) in [("monsters", worm), ("items", spear), ("incantations", namburbi)] {
        assert!(table(name).contains(&row), "{row}");
    }

    let readable = output(&["catalog"], "");
    let worm = readable.lines().find(|line| line.contains("white worm mass")).unwrap();
    let words: Vec<_> = worm.split_whitespace().collect();
    assert_eq!(words.join(" "), "w white worm mass 1 3d4 1 2");
}

#[test]
fn bad_arguments_are_refused_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let config = folder.path().join("bad.toml");
    fs::write(&config, "[controls]\nstik = 4").unwrap();
    let nowhere = folder.path().join("absent/shot.png");
    for (arguments, cause) in [
        (&["shot", "tombston", "--out", path(&nowhere)][..], "the nearest is `tombstone`"),
        (&["shot", "title", "--out", path(&nowhere)], "absent/shot.png: No such file"),
        (&["scenes", "--size", "big"], "WIDTHxHEIGHT"),
        (&["scenes", "--size", "0x0"], "sizes run from 480x240"),
        (&["scenes", "--size", "99999x99999"], "to 7680x7680"),
        (&["scenes", "--floor", "2147483647"], "0 (the town) to 2147483646"),
        (&["scenes", "--config", path(&config)], "bad.toml:2: there is no key `stik`"),
        (&["soak", "--runs", "0"], "--runs"),
        (&["soak", "--runs", "1", "--class", "thief"], "thief"),
        (&["--watch", "scenes"], "are for the window"),
        (&["script", "absent.txt"], "absent.txt: cannot be read"),
        (&["script", "-", "--state-dir", path(&config)], "cannot keep state in"),
    ] {
        let message = refusal(arguments, "");
        assert!(message.contains(cause), "{arguments:?}: {message}");
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for arguments in [&["scenes"][..], &["catalog"], &["catalog", "--json"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let outcome = sim(arguments).stdout(writer).output().unwrap();
        assert_eq!((outcome.status.code(), outcome.stderr), (Some(0), Vec::new()), "{arguments:?}");
    }
}
