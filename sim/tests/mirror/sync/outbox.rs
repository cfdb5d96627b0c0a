use std::collections::BTreeSet;

use naqbu_host::Storage;
use naqbu_records::{RunId, ServiceReply, ServiceRequest, Visibility};
use naqbu_rules::{Name, Numeral};
use naqbu_store::{Backup, StoreOptions};
use naqbu_sync::{CallError, SyncReport};
use naqbu_tests::count;
use serde_json::{Value, json};

use super::proxy::{Fault, FaultProxy};
use super::site::{PlaybackExt, Site, online, scored_run};

fn sent(sent: u32) -> SyncReport {
    SyncReport { sent, ..SyncReport::default() }
}

#[test]
fn a_run_is_sent_as_these_fields_and_no_others() {
    let (proxy, site) = online();
    let heir = scored_run(7, "Ea").with(|it| (it.inherited, it.numeral) = (true, Numeral(2)));
    site.store_runs([heir]);
    assert_eq!(site.sync(), sent(1));
    let body: Value = serde_json::from_str(&proxy.log().requests[0].1).unwrap();
    let run = &body["runs"][0];
    let expected = json!({"runs": [{
        "name": "Ea II", "class": "asipu", "depth": 3, "level": 4, "kills": 27, "turns": 907,
        "gold": 307, "won": false, "inherited": true, "revision": 1,
        "run": format!("{:032x}", 7), "house": run["house"], "cabinet": run["cabinet"],
    }]});
    assert_eq!(body, expected);
}

#[test]
fn guests_of_one_name_are_one_player_but_only_on_one_cabinet() {
    let proxy = FaultProxy::up();
    let (one, two) = (Site::new(&proxy, "one"), Site::new(&proxy, "two"));
    one.store_runs([scored_run(1, "Ea"), scored_run(2, "EA"), scored_run(3, "Anu")]);
    two.store_runs([scored_run(4, "Ea")]);
    assert_eq!([one.sync(), two.sync()], [sent(3), sent(1)]);
    let houses = Vec::from_iter(proxy.posted_runs().iter().map(|run| run.house));
    assert_eq!(houses[0], houses[1]);
    assert_eq!(BTreeSet::from_iter(houses).len(), 3);
}

#[test]
fn a_name_entered_later_is_a_new_revision_of_the_same_run() {
    let (proxy, site) = online();
    for (name, runs_sent) in [("Adapa", 1), ("Adapa", 0), ("Bk", 1)] {
        site.store_runs([scored_run(1, name)]);
        assert_eq!(site.sync(), sent(runs_sent));
    }
    assert_eq!(Vec::from_iter(proxy.log().arrivals.keys().copied()), [(1, 1), (1, 2)]);
    proxy.assert_holds_once(1);
}

#[test]
fn an_impossible_run_is_set_aside_and_blocks_nothing() {
    let (proxy, site) = online();
    site.store_runs([scored_run(9, "Cheat").with(|it| it.kills = u64::MAX)]);
    site.store_deaths(0..2);
    assert_eq!(site.sync(), SyncReport { refused: 1, ..sent(2) });
    assert_eq!(site.sync(), sent(0));
    proxy.assert_holds_once(2);
}

#[test]
fn a_run_that_a_proxy_turns_away_waits_and_blocks_nothing() {
    let (proxy, site) = online();
    site.store_deaths(0..20);
    proxy.set(Fault::TurnsAway(400, |body| body.contains("\"Hero3\"")));
    let error = Some(CallError::Status(400));
    assert_eq!(site.sync(), SyncReport { outbox: 1, error, ..sent(19) });
    proxy.set(Fault::None);
    assert_eq!(site.sync(), sent(1));
    proxy.assert_holds_once(20);
}

#[test]
fn batches_shrink_to_a_proxys_limit_but_not_for_ever() {
    let (proxy, site) = online();
    site.store_deaths(0..60);
    proxy.set(Fault::Status(400));
    assert_eq!(site.sync().outbox, 60);
    assert!(proxy.log().requests.len() < 15);
    proxy.set(Fault::TurnsAway(413, |body| body.len() > 4000));
    assert_eq!(site.sync(), sent(60));
    proxy.assert_holds_once(60);
}

#[test]
fn a_bad_token_keeps_every_run_and_still_gets_the_boards() {
    let (proxy, mut site) = online();
    site.store_deaths(0..3);
    proxy.operate(&["cabinet", "revoke", "one"]);
    assert_eq!(site.server().check(), Err(CallError::BadToken));
    let cabinet = site.boot(Storage::Immediate);
    let network = cabinet.network();
    assert!(network.trouble().is_some_and(|it| it.needs_operator && it.words.contains("token")));
    assert!(network.outbox == 3 && network.world.is_some());
    cabinet.engine.shut_down();

    site.token = proxy.operate(&["cabinet", "renew", "one"]);
    site.configure(&proxy.url(), "");
    assert!(site.server().check().unwrap().ends_with("as one"));
    assert_eq!(site.sync(), sent(3));
    proxy.assert_holds_once(3);
}

#[test]
fn a_bad_token_is_noticed_with_nothing_to_send() {
    let (proxy, site) = online();
    proxy.operate(&["cabinet", "revoke", "one"]);
    assert!(site.boot(Storage::Immediate).network().trouble().unwrap().words.contains("token"));
}

#[test]
fn a_backlog_drains_in_batches_oldest_first() {
    let runs = count(1_000, 10_000) as u32;
    let (proxy, site) = online();
    // Some numbers read as refused words, and a run with such a name is never sent.
    let words = StoreOptions::default().words;
    let names = (0..).map(|number| format!("Ea{number}")).filter(|name| words.allows(name));
    site.store_runs((0..runs).zip(names).map(|(run, name)| scored_run(run, &name)));
    let mut cabinet = site.boot(Storage::Background);
    cabinet.until(|cabinet| cabinet.network().last_success.is_some());
    assert_eq!(cabinet.engine.status().outbox, 0);
    assert_eq!(proxy.batches().len() as u32, runs / 100);
    assert!(proxy.posted_runs().iter().map(|run| run.run.0).eq(0..runs.into()));
    proxy.assert_holds_once(runs);
}

/// The backup holds one run that had been sent, two that had not, and knows nothing of a fourth.
#[test]
fn restoring_a_backup_posts_no_duplicates_here_or_on_a_new_machine() {
    let proxy = FaultProxy::up();
    let (old, new) = (Site::new(&proxy, "old"), Site::new(&proxy, "new"));
    old.store_runs([scored_run(0, "Ea")]);
    assert_eq!(old.sync(), sent(1));
    old.store_deaths(1..3);
    let reply = old.service(ServiceRequest::Backup);
    let ServiceReply::Written(file) = reply else { panic!("no backup") };
    let backup = Backup::check(file.as_str().as_ref()).unwrap();
    old.store_deaths(3..4);
    assert_eq!(old.sync(), sent(3));

    for (site, sent_again) in [(&old, 0), (&new, 2)] {
        backup.restore_to(&site.file("state"), Default::default()).unwrap();
        assert_eq!(site.sync(), sent(sent_again));
        proxy.assert_holds_once(4);
    }
    new.store_runs([scored_run(4, "Ea")]);
    assert_eq!(new.sync(), sent(1));
    let runs = proxy.posted_runs();
    let player = |run: &naqbu_wire::Run| (run.cabinet, run.house);
    assert_eq!(runs.first().map(player), runs.last().map(player), "Ea is still one player");
}

#[test]
fn the_operators_renaming_is_sent_and_a_hidden_run_is_not() {
    let (proxy, site) = online();
    site.store_deaths(0..1);
    assert_eq!(site.sync(), sent(1));
    site.store_deaths(1..2);
    site.service(ServiceRequest::Rename(RunId(0), Name::new("Anu").unwrap()));
    site.service(ServiceRequest::Hide(RunId(1), Visibility::Hidden));
    assert_eq!(site.sync(), sent(1));
    assert_eq!(proxy.batches()[1].runs[0].name.letters(), "Anu");
    proxy.assert_holds_once(1);
}
