//! The service menu's Network page.

use std::fs;

use naqbu_host::{Config, Engine, Playback, Storage};
use naqbu_records::Millis;
use naqbu_records::Switch::{A, B, Test};

use super::proxy::{Fault, FaultProxy};
use super::site::{FIRST_BOARD, PlaybackExt, Site, online};

pub fn in_the_service_menu(site: &Site, config: Config) -> Playback {
    let mut engine = Engine::start(config.setup().unwrap(), Storage::Immediate(site.store()));
    engine.start_sync(&config.sync);
    let mut cabinet = Playback::new(engine);
    cabinet.wait(Millis(5000));
    cabinet.tap(&[Test]);
    cabinet
}

#[track_caller]
pub fn assert_shows(cabinet: &mut Playback, phrases: &[&str]) {
    let text = cabinet.text();
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(phrases.iter().all(|phrase| words.contains(phrase)) && !text.contains('…'), "{text}");
}

#[test]
fn it_tells_of_a_bad_token_and_syncs_when_asked() {
    let (proxy, site) = online();
    proxy.set(Fault::Status(401));
    site.store_deaths(0..2);
    let mut cabinet = in_the_service_menu(&site, site.config());
    assert_shows(&mut cabinet, &["Scores are not reaching the server"]);
    cabinet.choose("Network");
    assert_shows(&mut cabinet, &[&proxy.url(), "2 runs", "does not accept this cabinet's token"]);
    assert!(!cabinet.text().contains(&site.token));

    proxy.set(Fault::None);
    cabinet.choose("Sync now");
    assert_shows(&mut cabinet, &["Outbox empty", "Last success just now", "over now"]);
    proxy.assert_holds_once(2);
    cabinet.tap(&[B]);
    assert!(!cabinet.text().contains("not reaching"));
}

#[test]
fn with_sync_off_it_can_forget_the_world() {
    let (_proxy, site) = online();
    site.sync();
    fs::write(site.file("naqbu.toml"), "").unwrap();
    let mut cabinet = in_the_service_menu(&site, site.config());
    cabinet.choose("Network");
    assert_shows(&mut cabinet, &["Scores stay on this cabinet", "Forget the world's boards"]);
    cabinet.taps(&[A, Test]);
    cabinet.wait(FIRST_BOARD);
    assert_eq!(cabinet.engine.status().screen, "kinglist");
    assert!(!cabinet.text().contains("WORLD"));
}

#[test]
fn a_setting_that_cannot_be_used_is_shown_and_the_game_goes_on() {
    let proxy = FaultProxy::down();
    let site = Site::new(&proxy, "one");
    let mut config = site.config();
    config.sync.ca_file = Some(site.file("naqbu.toml"));
    let mut cabinet = in_the_service_menu(&site, config);
    cabinet.choose("Network");
    assert_shows(&mut cabinet, &["[sync] ca_file", "holds no certificate"]);
}
