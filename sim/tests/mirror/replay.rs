//! `replay`, and `--mode`.

use std::fs;

use naqbu_bot::{Skill, play_flood};
use naqbu_rules::Class;
use serde_json::Value;

use crate::{output, path, refusal, status_after};

#[test]
fn a_replay_is_checked_and_a_bad_one_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.replay");
    let (game, replay) = play_flood(5, Class::Asipu, Skill::Novice);
    let (bytes, result) = (replay.to_bytes().to_vec(), game.flood().unwrap().result());
    let check = ["replay", path(&file), "--json"];
    assert!(refusal(&check, "").contains("cannot read"));

    fs::write(&file, &bytes).unwrap();
    let report: Value = serde_json::from_str(&output(&check, "")).unwrap();
    let expected = [result.points.0, result.depth.0, result.ticks / 10].map(Value::from);
    assert_eq!(["score", "floor", "seconds"].map(|key| report[key].clone()), expected);
    assert!(refusal(&check[..2], "").contains("window"));

    let mut changed = bytes.clone();
    changed[bytes.len() / 2] ^= 1;
    let cut = bytes[..bytes.len() - 1].to_vec();
    for (bytes, cause) in [(changed, "changed"), (cut, "cut short"), (Vec::new(), "not a replay")] {
        fs::write(&file, bytes).unwrap();
        // Even without --json, the file is refused before a window is looked for.
        let message = refusal(&check[..2], "");
        assert!(message.contains(cause) && message.contains("game.replay"), "{message}");
    }
    fs::File::create(&file).unwrap().set_len(1 << 30).unwrap();
    assert!(refusal(&check, "").contains("larger than 16 KiB"));
}

#[test]
fn mode_puts_a_game_first_whatever_the_config_says() {
    let folder = tempfile::tempdir().unwrap();
    let config = folder.path().join("naqbu.toml");
    for (configured, mode) in [("descent", "flood"), ("flood", "descent")] {
        fs::write(&config, format!("[game]\nmodes = ['{configured}']")).unwrap();
        let options = ["--mode", mode, "--config", path(&config)];
        assert_eq!(status_after(&options, "wait 500\ntap start\ntap a\ntap a")["mode"], mode);
    }
    assert!(refusal(&["--mode", "both", "scenes"], "").contains("descent, flood"));
    for floor in ["0", "11"] {
        let message = refusal(&["script", "-", "--mode", "flood", "--floor", floor], "");
        assert!(message.contains("floors 1 to 10"), "{message}");
    }
}
