//! The name, first boot's guide and a joined server.

use std::fs;

use naqbu_records::{ChosenName, Policy, Reset, ServiceRequest, SettingOverride};
use naqbu_store::{ServerToken, StartSettings, StoreOptions};

use crate::test_store::{TestStore, database, restore_to};

pub fn server(token: &str) -> ServerToken {
    ServerToken { address: "https://kings.invalid".into(), token: token.into(), is_typed: true }
}

pub fn start(name: &str, keys: &[(&str, &str)]) -> StartSettings {
    let keys = keys.iter().map(|&(key, value)| (key.into(), value.into())).collect();
    StartSettings {
        name: Some(name.into()),
        in_force: naqbu_store::SavedSettings { keys, ..Default::default() },
        restored: Default::default(),
        trusted_policy: Some(Policy::default()),
    }
}

#[test]
fn a_chosen_name_wins_over_the_configs_until_they_agree_or_the_choices_are_reset() {
    let chosen = SettingOverride::Name(ChosenName::new(" Snug "));
    let mut store = TestStore::new();
    let name_with = |store: &mut TestStore, configured| {
        store.inner.start_on(start(configured, &[]), StoreOptions::default());
        store.summary().name
    };
    store.choose(chosen);
    assert_eq!(name_with(&mut store, "Café"), "Snug");
    let contents = store.inspect().backup(&store.file("all"), None).unwrap();
    assert_eq!(contents.cabinet.name.as_deref(), Some("Snug"));
    store.service_done(ServiceRequest::Reset(Reset::Choices));
    assert_eq!(store.summary().name, "Café");
    store.choose(chosen);
    assert_eq!(["Snug", "Bar"].map(|name| name_with(&mut store, name)), ["Snug", "Bar"]);
    assert_eq!(["", "é", "a\tb", &"x".repeat(33)].map(ChosenName::new), [None; 4]);
}

#[test]
fn the_guide_is_offered_until_it_is_ended_and_never_after_a_restore() {
    let mut store = TestStore::new().restart();
    assert!(store.summary().is_new);
    let (backup, card) = (store.file("all"), tempfile::tempdir().unwrap());
    store.inspect().backup(&backup, None).unwrap();
    restore_to(&card, &backup);
    assert!(!TestStore::open(card).summary().is_new);
    store.service_done(ServiceRequest::EndGuide);
    assert!(!store.restart().summary().is_new);
}

#[test]
fn a_joined_server_outlasts_damage_and_moves_only_to_a_cabinet_that_has_not_joined_one() {
    let joined = |token| {
        let store = TestStore::new();
        store.inner.handle().set_membership(Some(&server(token))).unwrap();
        store.inspect().backup(&store.file("all"), None).unwrap();
        store.close()
    };
    let (wrong, right, new) = (joined("wrong"), joined("right"), tempfile::tempdir().unwrap());
    for card in [&new, &right] {
        restore_to(card, &wrong.path().join("all"));
    }
    restore_to(&new, &right.path().join("all"));
    fs::remove_file(database(&right)).unwrap();
    for card in [new, right] {
        let mut store = TestStore::open(card);
        store.service_done(ServiceRequest::Reset(Reset::Choices));
        assert_eq!(store.inspect().membership().unwrap(), Some(server("right")));
        store.inner.handle().set_membership(None).unwrap();
        assert_eq!(store.inner.handle().membership(), Ok(None));
    }
}
