//! Joining a server by a code. Most orders go straight to sync, as the Network page would give them.

use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

use naqbu_records::SyncOrder::{CancelJoin, Join, Leave, LeaveAndRevoke};
use naqbu_records::{Joining, Membership, Millis, Network, Problems, SyncOrder, SyncQuery};
use naqbu_store::{Backup, Inspection, Store, StoreOptions};
use naqbu_sync::{CallMode, Syncer};
use naqbu_wire::routes;

use super::commands::{exits, sim};
use super::network::{assert_shows, in_the_service_menu};
use super::proxy::{Fault, FaultProxy};
use super::site::{PlaybackExt, Site, online};

struct Cabinet {
    syncer: Syncer,
    store: Store,
    now: Millis,
}

impl Cabinet {
    fn boot(site: &Site) -> Self {
        Self::boot_in(site, CallMode::Immediate)
    }

    fn boot_in(site: &Site, mode: CallMode) -> Self {
        let store = site.store();
        let mut syncer = Syncer::new(Some(store.handle()), mode);
        // Not a script's short limit, which a busy machine could miss.
        let mut settings = site.config().sync;
        settings.timeout = Some(Duration::MAX);
        syncer.start(&settings);
        let mut cabinet = Self { syncer, store, now: Millis(0) };
        cabinet.wait(0);
        cabinet
    }

    fn ask(&self, query: &SyncQuery) -> Network {
        self.syncer.handle().answer(query, &self.store.handle()).network
    }

    fn wait(&mut self, seconds: u64) -> Network {
        self.now += Millis(seconds * 1000);
        self.syncer.tick(self.now, Problems::default);
        self.ask(&SyncQuery::default())
    }

    fn order(&mut self, order: SyncOrder, address: &str) -> Network {
        self.ask(&SyncQuery { board: None, order: Some(order), address: address.try_into().ok() });
        self.wait(0)
    }

    fn join(&mut self, proxy: &FaultProxy, address: &str) -> Network {
        approve(proxy, &self.order(Join, address));
        self.wait(3)
    }
}

#[track_caller]
fn approve(proxy: &FaultProxy, network: &Network) {
    let Some(Joining::Waiting { code, page, .. }) = &network.joining else { panic!("{network:?}") };
    assert!(page.starts_with(&format!("{}/fleet", proxy.url())), "{page}");
    proxy.operate(&["cabinet", "approve", code, "--name", code]);
}

#[track_caller]
fn assert_failed(network: &Network, words: &str) {
    let is_so = matches!(&network.joining, Some(Joining::Failed(why)) if why.contains(words));
    assert!(is_so, "{network:?}");
}

fn configured_for(proxy: &FaultProxy) -> String {
    format!("[sync]\nurl = {:?}", proxy.url())
}

#[test]
fn it_is_done_from_the_stick_and_the_sync_command_then_has_the_token() {
    let proxy = FaultProxy::up();
    let site = Site::unjoined(&configured_for(&proxy));
    site.store_deaths(0..1);
    let mut cabinet = in_the_service_menu(&site, site.config());
    ["Network", "Join a King List", "Ask for a code"].iter().for_each(|row| cabinet.choose(row));
    assert_shows(&mut cabinet, &["Approve this code at"]);
    approve(&proxy, cabinet.network());
    cabinet.wait(Millis(4000));
    assert_shows(&mut cabinet, &["Scores now go to the server"]);
    proxy.assert_holds_once(1);

    drop(cabinet);
    site.store_deaths(1..2);
    assert!(exits(0, &mut sim(&site, &["sync"])).0.starts_with("1 sent"));
}

#[test]
fn a_typed_server_is_joined_gets_the_waiting_runs_and_can_be_left() {
    let (proxy, site) = (FaultProxy::up(), Site::unjoined(""));
    site.store_deaths(0..2);
    let mut cabinet = Cabinet::boot(&site);
    let waiting = cabinet.order(Join, &proxy.url());
    assert_eq!((waiting.membership, &waiting.server), (Membership::NoServer, &None));
    assert_eq!(cabinet.wait(3).joining, waiting.joining);
    approve(&proxy, &waiting);
    proxy.set(Fault::DropsReply);
    assert_eq!(cabinet.wait(3).joining, waiting.joining);
    proxy.set(Fault::None);
    let joined = cabinet.wait(3);
    assert_eq!((joined.joining, joined.outbox), (Some(Joining::Done), 0));
    proxy.assert_holds_once(2);

    drop(cabinet);
    let mut cabinet = Cabinet::boot(&site);
    let again = cabinet.wait(0);
    assert!(again.membership == Membership::Joined && again.last_success.is_some(), "{again:?}");
    assert_eq!(cabinet.order(Leave, ""), Network::default());
    assert!(proxy.operate(&["cabinet", "list"]).contains("valid"));
    let calls = proxy.log().requests.len();
    drop(cabinet);
    assert_eq!(Cabinet::boot(&site).wait(600), Network::default());
    assert_eq!(proxy.log().requests.len(), calls);
}

#[test]
fn leaving_can_revoke_the_token_and_joining_again_loses_nothing() {
    let (proxy, site) = (FaultProxy::up(), Site::unjoined(""));
    site.store_deaths(0..2);
    let mut cabinet = Cabinet::boot(&site);
    cabinet.join(&proxy, &proxy.url());
    assert_eq!(cabinet.order(LeaveAndRevoke, "").joining, None);
    assert!(proxy.operate(&["cabinet", "list"]).contains("revoked"));
    let again = cabinet.join(&proxy, &proxy.url());
    assert!(again.last_success.is_some() && again.refused == 0, "{again:?}");
    proxy.assert_holds_once(2);

    proxy.set(Fault::Status(503));
    assert_eq!(cabinet.order(LeaveAndRevoke, "").membership, Membership::NoServer);
    assert_failed(&cabinet.wait(60), "may still work: the server");
    assert_failed(&cabinet.wait(0), "`cabinet revoke`.");
    assert!(proxy.operate(&["cabinet", "list"]).contains("valid"));
}

#[test]
fn a_token_that_came_with_a_backup_is_forgotten_but_not_revoked() {
    let (proxy, first, second) = (FaultProxy::up(), Site::unjoined(""), Site::unjoined(""));
    Cabinet::boot(&first).join(&proxy, &proxy.url());
    let file = first.file("backup");
    Inspection::open(&first.file("state")).unwrap().backup(&file, None).unwrap();
    Backup::check(&file)
        .unwrap()
        .restore_to(&second.file("state"), StoreOptions::default())
        .unwrap();
    let mut copy = Cabinet::boot(&second);
    assert_eq!(copy.wait(0).membership, Membership::Joined);
    assert_eq!(copy.order(LeaveAndRevoke, "").membership, Membership::NoServer);
    assert_failed(&copy.wait(0), "it came with a backup");
    assert!(proxy.posts(routes::LEAVE).is_empty());
}

#[test]
fn a_configured_address_alone_is_no_trouble_and_is_joined_on_the_real_thread() {
    let proxy = FaultProxy::up();
    let site = Site::unjoined(&configured_for(&proxy));
    site.store_deaths(0..1);
    let mut cabinet = Cabinet::boot_in(&site, CallMode::Background);
    let until = |cabinet: &mut Cabinet, is_done: fn(&Network) -> bool| {
        let start = Instant::now();
        while !is_done(&cabinet.wait(0)) {
            assert!(start.elapsed() < Duration::from_secs(120), "{:?}", cabinet.wait(0));
            sleep(Duration::from_millis(2));
        }
        cabinet.wait(0)
    };
    let looking = until(&mut cabinet, |it| it.last_success.is_some());
    assert_eq!((looking.membership, looking.outbox), (Membership::NotJoined, 1));
    assert!(looking.world.is_some() && looking.last_error.is_none());
    cabinet.order(Join, "");
    approve(&proxy, &until(&mut cabinet, |it| it.joining != Some(Joining::Asking)));
    cabinet.wait(3);
    assert_eq!(until(&mut cabinet, |it| it.outbox == 0).membership, Membership::Joined);
}

#[test]
fn a_code_lapses_or_is_given_up_and_nothing_is_stored() {
    let (proxy, site) = (FaultProxy::up(), Site::unjoined(""));
    let mut cabinet = Cabinet::boot(&site);
    cabinet.order(Join, &proxy.url());
    assert_failed(&cabinet.wait(600), "not approved in time");
    cabinet.order(Join, &proxy.url());
    proxy.set(Fault::Answers(r#"{"status":"expired"}"#));
    assert_failed(&cabinet.wait(3), "not approved in time");
    proxy.set(Fault::None);
    approve(&proxy, &cabinet.order(Join, &proxy.url()));
    let polls = proxy.posts(routes::PAIRING_POLL).len();
    cabinet.order(CancelJoin, "");
    assert_eq!(cabinet.wait(10), Network::default());
    assert_eq!(proxy.posts(routes::PAIRING_POLL).len(), polls);
}

#[test]
fn a_join_that_cannot_work_says_why_and_keeps_the_server() {
    let (proxy, other, site) = (FaultProxy::up(), FaultProxy::up(), Site::unjoined(""));
    let mut cabinet = Cabinet::boot(&site);
    assert_failed(&cabinet.order(Join, " "), "No address");
    let server = cabinet.join(&proxy, &proxy.url()).server;
    assert_failed(&cabinet.order(Join, "two words"), "not an address");
    assert_failed(&cabinet.order(Join, "http://kings.invalid"), "unencrypted");
    assert_failed(&cabinet.order(Join, &FaultProxy::down().url()), "cannot be reached");
    for (fault, words) in [(Fault::Status(404), "by a code"), (Fault::LoginPage, "login page")] {
        other.set(fault);
        assert_failed(&cabinet.order(Join, &other.url()), words);
    }
    let network = cabinet.wait(0);
    assert_eq!((network.membership, network.server), (Membership::Joined, server));

    let (proxy, site) = online();
    assert_failed(&Cabinet::boot(&site).order(Join, &proxy.url()), "config holds");
}

#[test]
fn a_token_goes_only_to_the_address_that_gave_it() {
    let ((first, authority), second) = (FaultProxy::secure("127.0.0.1"), FaultProxy::up());
    let site = Site::unjoined("[sync]\ntoken = 'stray'\nca_file = 'ca.pem'");
    fs::write(site.file("ca.pem"), authority).unwrap();
    let joined = Cabinet::boot(&site).join(&first, first.url().trim_start_matches("https://"));
    assert!(joined.last_success.is_some(), "{joined:?}");
    assert!(first.log().tokens.len() == 1 && !first.log().tokens.contains("Bearer stray"));

    fs::write(site.file("naqbu.toml"), configured_for(&second)).unwrap();
    let mut cabinet = Cabinet::boot(&site);
    assert_eq!(cabinet.wait(0).membership, Membership::NotJoined);
    assert!(!second.log().requests.is_empty() && second.log().tokens.is_empty());
    assert_eq!(cabinet.join(&second, "").membership, Membership::Joined);
    assert!(second.log().tokens.is_disjoint(&first.log().tokens));

    drop(cabinet);
    fs::write(site.file("naqbu.toml"), "").unwrap();
    assert_eq!(Cabinet::boot(&site).wait(0).membership, Membership::NoServer);
}
