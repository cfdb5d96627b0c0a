//! The config and the word lists travel in a backup.

use naqbu_host::Config;
use naqbu_records::SettingOverride::{FreePlay, WatchMode};
use naqbu_records::{Contents, FileKind, Origin, Reset, ServiceReply, ServiceRequest};
use naqbu_store::{Media, StoreOptions};
use tempfile::TempDir;

use crate::config_folder::ConfigFolder;
use crate::test_store::{TestStore, restore_to};

const VENUE: &str = "[coins]\nfree_play = false\ntime_limit_minutes = 5\n\
    [sync]\nurl = 'https://kings.invalid'\ntoken = 'Secret'\n[cabinet]\nname = 'Ḫarbour Bar'";

/// Starts the game in `state` on this config and deny list.
fn start(state: TempDir, stick: &TempDir, text: &str, deny: &str) -> (TestStore, Config) {
    let etc = ConfigFolder::new();
    etc.write("deny.txt", deny).write("ours.pem", "an authority");
    let mut config = etc.load(text).unwrap();
    let media = Media::Folder(stick.path().into());
    let options = |config: &Config| StoreOptions { media: media.clone(), ..config.store_options() };
    let store = config.open_store(state.path(), options).unwrap();
    (TestStore { inner: store, folder: state }, config)
}

fn new_card() -> TempDir {
    tempfile::tempdir().unwrap()
}

/// A new card on which a backup of a cabinet with this config has been restored.
fn restored(stick: &TempDir, text: &str) -> TempDir {
    restored_from(&start(new_card(), stick, text, "zorblat").0)
}

fn restored_from(old: &TestStore) -> TempDir {
    let (card, file) = (new_card(), old.file("backup"));
    old.inspect().backup(&file, None).unwrap();
    restore_to(&card, &file);
    card
}

#[test]
fn a_new_card_gets_the_settings_and_word_lists_and_passes_them_on_in_its_own_backups() {
    let stick = new_card();
    let expected = start(new_card(), &stick, VENUE, "").1;
    let (store, first) = start(restored(&stick, VENUE), &stick, "", "# none");
    for config in [first, start(restored_from(&store), &stick, "", "").1] {
        assert!(!config.policy.free_play && !config.words.allows("Zorblat"));
        assert_eq!((config.policy, &config.sync), (expected.policy, &expected.sync));
        assert_eq!(config.name.as_deref(), Some("Ḫarbour Bar"));
        let printed = config.effective(&[]).to_string();
        assert!(printed.contains("time_limit_minutes = 5               # restored backup"));
        assert!(!format!("{printed}{config:?}").contains("Secret"));
    }
}

#[test]
fn a_private_authority_comes_back_without_its_file() {
    let stick = new_card();
    let config = start(restored(&stick, "[sync]\nca_file = 'ours.pem'"), &stick, "", "").1;
    assert_eq!(config.sync.ca_file, None);
    assert_eq!(config.sync.restored_authority.as_deref(), Some("an authority"));
}

#[test]
fn the_cards_own_files_win_and_take_over_for_good_and_a_token_goes_only_to_its_server() {
    let stick = new_card();
    let own = "[coins]\ntime_limit_minutes = 9\n[sync]\nurl = 'https://other.invalid'";
    let (store, config) = start(restored(&stick, VENUE), &stick, own, "gallu\nzorblat");
    assert_eq!(config.policy.time_limit.map(|minutes| minutes.0.get()), Some(9));
    assert!(!config.policy.free_play && config.sync.token.is_none());
    assert!(!config.words.allows("Gallu") && !config.words.allows("Zorblat"));
    let (_, config) = start(store.close(), &stick, "", "");
    assert!(!config.policy.free_play && config.policy.time_limit.is_none());
    assert!(config.words.allows("Zorblat") && config.sync.url.is_none());
}

#[test]
fn the_service_menu_names_both_cabinets_and_asks_for_a_restart_when_settings_change() {
    let stick = new_card();
    let mut old = start(new_card(), &stick, VENUE, "").0;
    let ServiceReply::Written(path) = old.service(ServiceRequest::Backup) else { panic!() };
    let name = path.rsplit(['/', '\\']).next().unwrap();
    assert!(name.starts_with("harbour-bar-"), "{name}");
    let name = || name.try_into().unwrap();

    let mut new = start(new_card(), &stick, "", "").0;
    let another = Origin::Another(old.summary().cabinet);
    assert!(old.summary().cabinet.starts_with("Ḫarbour Bar ("));
    assert!(new.summary().cabinet.starts_with("cabinet "));
    for (store, origin) in [(&mut old, Origin::Here), (&mut new, another)] {
        let is_another = origin != Origin::Here;
        let contents = Contents::Backup { origin, houses: 0, scores: 0 };
        let checked = store.service(ServiceRequest::Check(FileKind::Backup, name()));
        assert_eq!(checked, ServiceReply::Checked(contents));
        store.service_done(ServiceRequest::Import(FileKind::Backup, name()));
        assert_eq!(store.summary().has_new_settings, is_another);
    }

    let mut new = start(new.close(), &stick, "", "").0;
    assert!(!new.summary().has_new_settings);
    new.service_done(ServiceRequest::Reset(Reset::Choices));
    assert!(new.summary().has_new_settings);
    assert!(start(new.close(), &stick, "", "").1.policy.free_play);
}

#[test]
fn a_choice_that_is_the_files_own_value_is_not_kept() {
    let stick = new_card();
    let mut store = start(new_card(), &stick, "", "").0;
    for choice in [FreePlay(false), FreePlay(true), WatchMode(true)] {
        store.choose(choice);
    }
    assert_eq!(store.summary().overrides, [WatchMode(true)]);
    let mut store = start(store.close(), &stick, "[game]\nwatch_mode = true", "").0;
    assert_eq!(store.summary().overrides, []);
}

#[test]
fn coin_mode_chosen_in_the_menu_outlasts_a_start_on_a_broken_config() {
    let (stick, etc) = (new_card(), ConfigFolder::new());
    let mut store = start(new_card(), &stick, "", "").0;
    store.choose(FreePlay(false));
    let (folder, file) = (store.close(), etc.write("naqbu.toml", "[coins").path("naqbu.toml"));
    let mut config = naqbu_host::ConfigFile::Named(file).boot(folder.path()).0;
    assert!(!config.policy.free_play);
    drop(config.open_store(folder.path(), Config::store_options).unwrap());
    assert_eq!(start(folder, &stick, "", "").0.summary().overrides, [FreePlay(false)]);
}
