//! The service menu and the config file together.

use std::fs;
use std::path::Path;

use crate::path;

const OPEN_MENU: &str = "wait 500\ntap test\n";
/// Leaves the menu and asks for a Descent, which coin mode puts second.
const TRY_TO_PLAY: &str = "tap test\nwait 3000\ntap start\ntap right\ntap a\nwait 2000\ntext\n";

fn play(folder: &Path, state: &str, config: &str, script: &str) -> String {
    let (file, state) = (folder.join("naqbu.toml"), folder.join(state));
    fs::write(&file, format!("{config}\n[data]\nusb_folder = 'stick'")).unwrap();
    crate::play(&["--config", path(&file), "--state-dir", path(&state)], script)
}

#[test]
fn a_setting_turned_back_to_the_files_value_follows_the_file_again() {
    let folder = tempfile::tempdir().unwrap();
    let coins_page = format!("{OPEN_MENU}tap down\ntap down\ntap a\n");
    let shown = play(folder.path(), "state", "", &format!("{coins_page}tap a\ntext\ntap a\n"));
    assert!(shown.contains("changed here"), "{shown}");
    let script = format!("{OPEN_MENU}{TRY_TO_PLAY}");
    let shown = play(folder.path(), "state", "[coins]\nfree_play = false", &script);
    assert!(shown.contains("Insert coin"), "{shown}");
}

#[test]
fn a_backup_restored_from_the_menu_is_named_and_its_settings_hold_once_the_menu_closes() {
    let folder = tempfile::tempdir().unwrap();
    let data_page = format!("{OPEN_MENU}{}tap a\n", "tap down\n".repeat(7));
    let venue = "[coins]\nfree_play = false\ntime_limit_minutes = 5";
    play(folder.path(), "old", venue, &format!("{data_page}tap a\n"));
    let restore = format!("{data_page}tap down\ntap a\ntap a\ntext\ntap down\ntap a\n");
    let shown = play(folder.path(), "new", "", &format!("{restore}{TRY_TO_PLAY}"));
    assert!(shown.contains("one life, and 5 minutes"), "{shown}");
    assert!(shown.contains("It is from ANOTHER cabinet"), "{shown}");
}

#[test]
fn only_the_flag_brings_a_new_cabinets_guide() {
    let page = |options| crate::status_after(options, "wait 6000\ntap start")["page"].clone();
    assert_eq!(page(&["--first-boot"]), "guide-welcome");
    assert!(page(&[]).is_null());
}
