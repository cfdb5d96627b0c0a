//! The service menu waits for what the operator has asked for, but not for ever.

use naqbu_machine::Setup;
use naqbu_records::{
    Card, CardUpdate, Joining, Membership, Millis, OrderKind, OrderState, Reply, Request, Seal,
    ServiceRequest, SystemStatus, fitted,
};

use crate::fixtures::coin_mode;
use crate::service::{CODE, code, in_service_menu, on_title_with_code};
use crate::service_network::tell;
use crate::service_system::with_card;
use crate::storage::{Disk, TestStore};
use crate::tester::Tester;

const MINUTE: u64 = 60_000;

/// It is on the first page while the work lasts, then on the second for the usual two minutes.
#[track_caller]
fn assert_waits(mut tester: Tester, [during, after]: [&str; 2], end_work: fn(&mut Tester)) {
    tester.wait(3 * MINUTE);
    assert_eq!(tester.page(), during);
    end_work(&mut tester);
    tester.wait(2 * MINUTE - 1000);
    assert_eq!(tester.page(), after);
    tester.wait(2000);
    assert_eq!(tester.page(), "title");
}

fn stop_rewriting(tester: &mut Tester) {
    tester.store.rewrite = |_, reply| reply;
}

fn installing(_: &Request, reply: Reply) -> Reply {
    let update = CardUpdate::Installing(fitted("2.0"), 50);
    with_card(reply, Some(Card { update, ..Card::default() }))
}

fn await_approval(tester: &mut Tester) {
    let (code, page) = (fitted("BCDF-GHJK"), fitted("https://k.org/fleet"));
    let waiting = Joining::Waiting { code, page, expires: Millis(10 * MINUTE) };
    tell(tester, Membership::NotJoined, Some(waiting));
}

#[test]
fn it_waits_for_wifi() {
    let mut tester = in_service_menu(&["Network", "Wi-Fi", "Market Square"]);
    tester.store.rewrite = |_, reply| {
        let Reply::System(status) = reply else { return reply };
        Reply::System(SystemStatus {
            order: Some((OrderKind::Join, OrderState::Working)),
            ..status
        })
    };
    assert_waits(tester, ["working", "done"], stop_rewriting);
}

#[test]
fn it_waits_for_a_code_to_be_approved() {
    let mut tester = in_service_menu(&["Network", "Join a King List"]);
    await_approval(&mut tester);
    assert_waits(tester, ["join-code", "join-done"], |tester| {
        tell(tester, Membership::Joined, Some(Joining::Done));
    });
}

#[test]
fn it_waits_for_an_update() {
    let mut tester = in_service_menu(&["System", "Look for an update"]);
    tester.store.rewrite = installing;
    assert_waits(tester, ["system", "system"], stop_rewriting);
}

#[test]
fn it_waits_for_a_backup() {
    let mut tester = in_service_menu(&["Data"]);
    tester.store.disk = Disk::Stalled;
    tester.choose("Back up");
    assert_waits(tester, ["working", "done"], |tester| tester.repair_disk_and_wait(100));
}

#[test]
fn it_does_not_wait_for_ever_nor_for_an_unasked_update_nor_at_the_code() {
    let mut tester = in_service_menu(&["System", "Look for an update"]);
    tester.store.rewrite = installing;
    tester.wait(32 * MINUTE);
    assert_eq!(tester.page(), "title");

    let mut tester = in_service_menu(&["Network"]);
    tester.store.rewrite = installing;
    tester.wait(2 * MINUTE);
    assert_eq!(tester.page(), "title");

    let mut tester = on_title_with_code(Setup::default(), Some(code()));
    await_approval(&mut tester);
    tester.taps("test");
    tester.wait(20_000);
    assert_eq!(tester.page(), "title");
}

/// The operator has left the joining code on screen, and a customer has since put a coin in.
fn left_alone(setup: Setup, code: Option<Seal>) -> Tester {
    let mut tester = on_title_with_code(setup, code);
    tester.taps("test");
    code.iter().for_each(|_| tester.taps(CODE));
    tester.choose_each(&["Network", "Join a King List"]);
    await_approval(&mut tester);
    tester.wait(2 * MINUTE);
    tester.taps("coin");
    assert_eq!(tester.page(), "join-code");
    tester
}

#[test]
fn a_page_that_was_left_alone_asks_for_the_code_before_it_takes_a_press() {
    let mut tester = left_alone(Setup::default(), Some(code()));
    tester.taps("b");
    assert_eq!(tester.page(), "code");
    tester.taps(CODE);
    assert_eq!(tester.page(), "join-code");
    tester.taps("b");
    assert_eq!(tester.page(), "network");

    let mut tester = left_alone(Setup::default(), Some(code()));
    tester.taps("b b");
    assert_eq!(tester.page(), "title");

    let mut tester = left_alone(Setup::default(), Some(code()));
    tester.taps("b");
    tester.tap_times("down", 5 * Seal::MOVES);
    tester.assert_shows("Too many wrong codes");
    tester.taps("test");
    tester.taps(CODE);
    assert_eq!(tester.page(), "home");
}

#[test]
fn a_notice_of_damage_is_still_there_after_the_code() {
    let mut store = TestStore::after_damage();
    store.service(ServiceRequest::SetCode(Some(code())));
    let mut tester = Tester::on_title(store);
    tester.taps("test");
    tester.taps(CODE);
    tester.choose("was damaged");
    await_approval(&mut tester);
    tester.wait(2 * MINUTE + 1000);
    tester.assert_hides("no longer so");
    tester.taps("b");
    assert_eq!(tester.page(), "code");
    tester.taps(CODE);
    assert_eq!(tester.page(), "notice");
    tester.assert_hides("no longer so");
}

#[test]
fn with_no_code_that_press_closes_the_menu_in_coin_mode() {
    for (setup, page) in [(coin_mode(1, 0), "title"), (Setup::default(), "network")] {
        let mut tester = left_alone(setup, None);
        tester.taps("b");
        assert_eq!(tester.page(), page);
    }
}
