//! Names that must not be public, and what the cabinet's operator can do about them.

use std::fs;

use naqbu_host::Storage;
use naqbu_records::Switch::{A, Down, Right, Test};
use naqbu_records::{
    HouseId, Millis, NameVerdict, Posting, Reply, Request, Reset, RunId, ScoredRun, ServiceReply,
    ServiceRequest, Visibility,
};
use naqbu_rules::Name;
use naqbu_store::{Backup, Inspection};
use naqbu_tests::stored::{explorer, house_with_estate, save_hero};
use naqbu_wire::routes;

use super::boards::first_board;
use super::proxy::{Fault, FaultProxy};
use super::site::{PlaybackExt, Site, flood_game, online, scored_run};

pub fn named(name: &str) -> Name {
    Name::new(name).unwrap()
}

/// The names on the world's boards of both games.
pub fn public(proxy: &FaultProxy) -> Vec<String> {
    let mut names = [proxy.names("kills"), proxy.names("flood")].concat();
    names.sort();
    names
}

#[track_caller]
pub fn operate_and_sync(site: &Site, requests: impl IntoIterator<Item = ServiceRequest>) {
    requests.into_iter().for_each(|request| assert_eq!(site.service(request), ServiceReply::Done));
    assert_eq!(site.sync().error, None);
}

#[test]
fn a_name_that_is_denied_after_its_run_waits_until_it_is_renamed() {
    let (proxy, site) = online();
    site.store_runs([scored_run(1, "Zorblat"), scored_run(2, "Ea")]);
    site.store_floods([flood_game(3, "Z0rblat"), flood_game(4, "Anu")]);
    fs::write(site.file("deny.txt"), "zorblat").unwrap();
    assert_eq!((site.sync().outbox, public(&proxy)), (2, vec!["Anu".into(), "Ea".into()]));
    operate_and_sync(&site, [1, 3].map(|run| ServiceRequest::Rename(RunId(run), named("Zu"))));
    assert_eq!(public(&proxy), ["Anu", "Ea", "Zu", "Zu"]);
    assert!(proxy.log().requests.iter().all(|(_, body)| !body.contains("rblat")));
}

#[test]
fn hiding_or_erasing_a_sent_score_withdraws_it_even_with_posting_off() {
    let (proxy, site) = online();
    site.store_runs([scored_run(1, "Rude"), scored_run(2, "Ea")]);
    site.store_floods([flood_game(3, "Crude"), flood_game(4, "Anu")]);
    site.sync();
    let set = |visibility| [1, 3].map(|run| ServiceRequest::Hide(RunId(run), visibility));
    operate_and_sync(&site, set(Visibility::Hidden));
    assert_eq!(public(&proxy), ["Anu", "Ea"]);
    operate_and_sync(&site, set(Visibility::Shown));
    assert_eq!(public(&proxy), ["Anu", "Crude", "Ea", "Rude"]);

    let backup = site.file("backup");
    Inspection::open(&site.file("state")).unwrap().backup(&backup, None).unwrap();
    site.store_runs([scored_run(5, "Unsent")]);
    site.configure(&proxy.url(), "[game]\nallow_posting = false");
    operate_and_sync(&site, [ServiceRequest::Reset(Reset::Scores)]);
    assert_eq!((public(&proxy).len(), site.sync().outbox), (0, 0));

    let backup = Backup::check(&backup).unwrap();
    backup.restore_to(&site.file("state"), Default::default()).unwrap();
    site.sync();
    assert_eq!(public(&proxy).len(), 4, "restoring the scores brings them back");
}

#[test]
fn a_score_whose_acknowledgement_was_lost_is_withdrawn_too() {
    let (proxy, site) = online();
    site.store_runs([scored_run(1, "Rude")]);
    proxy.set(Fault::DropsReply);
    assert_eq!((site.sync().outbox, public(&proxy).len()), (1, 1));
    proxy.set(Fault::None);
    operate_and_sync(&site, [ServiceRequest::Hide(RunId(1), Visibility::Hidden)]);
    assert!(public(&proxy).is_empty());
}

#[test]
fn renaming_a_score_renames_its_house_and_hero_here_and_its_runs_there() {
    let (proxy, site) = online();
    let (mut store, house) = (site.store(), || house_with_estate(7, Some("Rude")));
    for run in [1, 2] {
        let run = ScoredRun { house: HouseId(7), ..scored_run(run, "Rude") };
        store.serve(&Request::End(house(), run, Posting::Post));
    }
    let mut heir = explorer(1, 1);
    heir.rename(named("Rude"), None);
    save_hero(&mut store, house(), heir);
    drop(store);
    site.sync();
    operate_and_sync(&site, [ServiceRequest::Rename(RunId(1), named("Kind"))]);
    assert_eq!(public(&proxy), ["Kind"]);
    let view = Inspection::open(&site.file("state")).unwrap();
    let stored = format!("{:?} {:?}", view.houses().unwrap(), view.scores().unwrap());
    assert_eq!((stored.matches("Kind").count(), stored.contains("Rude")), (4, false), "{stored}");
}

#[test]
fn a_game_whose_replay_has_been_let_go_can_still_be_renamed() {
    let (proxy, site) = online();
    site.store_floods([flood_game(1, "Rude")]);
    site.sync();
    let sql = rusqlite::Connection::open(site.file("state/naqbu.db")).unwrap();
    assert_eq!(sql.execute("DELETE FROM replays", []), Ok(1));
    drop(sql);
    operate_and_sync(&site, [ServiceRequest::Rename(RunId(1), named("Kind"))]);
    assert!(proxy.posts(routes::FLOODS)[1].contains(r#""replay":"""#));
    assert_eq!(public(&proxy), ["Kind"]);
}

#[test]
fn one_choice_in_the_service_menu_removes_a_name_here_and_from_this_cabinets_runs_there() {
    let (proxy, site) = online();
    let other = Site::new(&proxy, "two");
    site.store_runs([scored_run(1, "Zorblat"), scored_run(2, "Zorblat2")]);
    site.store_floods([flood_game(3, "Z0rblat"), flood_game(4, "Ea")]);
    other.store_runs([scored_run(5, "ZORBLAT")]);
    other.sync();
    let choose = |row| {
        let mut cabinet = site.boot(Storage::Immediate);
        cabinet.wait(Millis(5000));
        cabinet.tap(&[Test]);
        ["Names", "Hide or rename"].into_iter().for_each(|row| cabinet.choose(row));
        cabinet.tap(&[Right]);
        cabinet.taps(&[Down, A]);
        cabinet.choose(row);
        cabinet.wait(Millis(500));
    };
    let verdict = || site.store().serve(&Request::CheckName(named("Z0rb1at")));

    choose("Remove this name everywhere");
    assert_eq!(public(&proxy), ["Ea", "ZORBLAT"]);
    assert!(!first_board(&site).concat().to_lowercase().contains("rblat"));
    assert!(matches!(verdict(), Reply::Name(NameVerdict::Refused)));
    choose("Allow this name again");
    assert_eq!(public(&proxy).len(), 5);
    assert!(matches!(verdict(), Reply::Name(NameVerdict::Allowed)));
}

#[test]
fn the_servers_hidden_names_cover_lookalikes_here_and_outlast_a_revoked_token() {
    let (proxy, site) = online();
    site.store_runs([scored_run(1, "Z0rblat"), scored_run(2, "Zorblat2"), scored_run(3, "Ea")]);
    proxy.operate(&["name", "hide", "Zorblat"]);
    assert!(!proxy.get(routes::OVERVIEW).contains("zorblat"));
    for _ in 0..2 {
        let [here, _] = first_board(&site);
        assert!(here.contains("Ea") && !here.contains("rblat"), "{here}");
        proxy.operate(&["cabinet", "revoke", "one"]);
    }
}
