//! What the cabinet's operator does to runs that are, or would be, on the server.

use naqbu_records::{Request, RunId, ServiceReply, ServiceRequest, SettingOverride, Visibility};
use naqbu_rules::Name;
use naqbu_store::{Backup, Inspection};
use naqbu_sync::SyncReport;

use super::boards::first_board;
use super::proxy::FaultProxy;
use super::site::{Site, online, scored_run};

#[test]
fn runs_that_wait_stay_here_while_posting_is_off_in_the_config_or_the_menu() {
    let (proxy, site) = online();
    site.store_deaths(0..3);
    site.configure(&proxy.url(), "[game]\nallow_posting = false");
    assert_eq!(site.sync(), SyncReport { outbox: 3, ..SyncReport::default() });

    site.configure(&proxy.url(), "");
    for (is_allowed, sent) in [(false, 0), (true, 3)] {
        site.store().serve(&Request::Override(SettingOverride::AllowPosting(is_allowed)));
        assert_eq!(site.sync(), SyncReport { sent, outbox: 3 - sent, ..SyncReport::default() });
    }
}

#[test]
fn a_run_hidden_here_is_not_shown_from_the_worlds_boards_but_a_namesakes_is() {
    let proxy = FaultProxy::up();
    let (here, there) = (Site::new(&proxy, "here"), Site::new(&proxy, "there"));
    here.store_runs([scored_run(1, "Rude")]);
    there.store_runs([scored_run(2, "Rude")]);
    assert_eq!([here.sync().sent, there.sync().sent], [1, 1]);
    for (visibility, shown) in [(Visibility::Hidden, 1), (Visibility::Shown, 2)] {
        assert_eq!(here.service(ServiceRequest::Hide(RunId(1), visibility)), ServiceReply::Done);
        assert_eq!(first_board(&here)[1].matches("Rude").count(), shown);
    }
}

#[test]
fn a_rename_after_a_restore_still_reaches_the_server() {
    let (_proxy, site) = online();
    let (state, file) = (site.file("state"), site.file("backup"));
    site.store_runs([scored_run(1, "First")]);
    Inspection::open(&state).unwrap().backup(&file, None).unwrap();
    let rename = |name| {
        let reply = site.service(ServiceRequest::Rename(RunId(1), Name::new(name).unwrap()));
        assert_eq!(reply, ServiceReply::Done);
        assert_eq!(site.sync().sent, 1);
    };
    rename("Second");
    Backup::check(&file).unwrap().restore_to(&state, Default::default()).unwrap();
    rename("Third");
    assert!(first_board(&site)[1].contains("Third"));
}
