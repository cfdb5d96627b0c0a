//! How the «me» are set, and what effects say was lost.

use std::fs;
use std::path::Path;

use naqbu_rules::stage::Piece;
use naqbu_rules::{Class, ItemKind, MonsterKind, Status};

use crate::fixtures::{Staging, arena};

/// Every string in the sources under `folder` that has the word "me", but for their unit tests.
fn strings_with_me(folder: &Path) -> Vec<String> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(strings_with_me(&path));
            continue;
        }
        let source = fs::read_to_string(path).unwrap();
        let lines = source.lines().take_while(|&line| line != "mod tests {");
        let code: String = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
        let code = code.replace("\\\\", "").replace("\\\"", "").replace("'\"'", "");
        let has_me =
            |text: &&str| text.split(|it: char| !it.is_alphanumeric()).any(|it| it == "me");
        found.extend(code.split('"').skip(1).step_by(2).filter(has_me).map(str::to_owned));
    }
    found
}

#[test]
fn the_me_are_always_marked_and_glossed() {
    let firmware = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let crates = ["machine", "ui", "looks", "records", "rules"];
    let mut strings = crates.map(|name| strings_with_me(&firmware.join(name).join("src"))).concat();
    // The first is marked as it is shown. The others are looked for, and never shown.
    strings.retain(|it| ![MonsterKind::Enki.row().sighting, " me,", "«me»"].contains(&it.as_str()));
    assert!(strings.len() > 5);
    for string in strings {
        let unmarked = string.replace("«me»", "");
        let mut words = unmarked.split(|it: char| !it.is_alphanumeric());
        assert!(words.all(|word| word != "me") && string.contains("divine powers"), "{string}");
    }
}

#[test]
fn an_effect_that_ends_says_what_went_with_it() {
    let mut tester = arena(Class::Warrior).status(Status::Blessed, 1).play();
    let armor = tester.hero().armor_class;
    tester.types(".");
    tester.assert_shows(&format!("you lose {} armor", armor - tester.hero().armor_class));

    let mut tester = arena(Class::Warrior).status(Status::Heroic, 1).play();
    let damage = tester.hero().melee.bonus;
    tester.types(".");
    tester.assert_shows(&format!("and {} damage", damage - tester.hero().melee.bonus));
}

#[test]
fn a_wand_counts_down_its_charges() {
    let stage = arena(Class::Warrior).wear(Piece::wand(ItemKind::MagicMissile, 3));
    let mut tester = stage.with_sturdy_monster(MonsterKind::Shrieker, 4, 0, 900).play();
    for words in ["2 charges left", "1 charge left", "its last charge"] {
        tester.taps("c c");
        tester.assert_shows(words);
    }
}

#[test]
fn a_drain_names_experience() {
    let stage = arena(Class::Warrior).level(9).max_hp(9000);
    let mut tester = stage.with_monster(MonsterKind::Etemmu, 1, 0).play().listening();
    (0..30).for_each(|_| tester.types("."));
    tester.assert_said("You lose up to 2% of your experience");
}
