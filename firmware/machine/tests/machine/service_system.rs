//! The clock, power, updates, and what the card and the daily backup have to tell.

use naqbu_records::{
    Card, CardUpdate, DailyBackup, Reply, Request, ServiceReply, ServiceRequest, StickJob,
    StoreSummary, SystemOrder, SystemQuery, SystemStatus,
};

use crate::fixtures::{UPRIGHT, coin_mode, in_arena};
use crate::largest::long_sentence;
use crate::service::in_service_menu;
use crate::service_network::ORDER_TIME;
use crate::storage::{Disk, TestStore};
use crate::tester::Tester;

#[test]
fn the_operator_gives_the_date_under_books_and_the_day_stays_within_its_month() {
    let mut tester = in_service_menu(&["Books", "Set the date"]);
    tester.taps("up up right down down down right down left down");
    tester.assert_shows("2028-02-29 12:00");
    tester.taps("right right up right down a");
    tester.wait(ORDER_TIME);
    assert_eq!(tester.page(), "done");
    tester.taps("a b");
    tester.choose("System");
    tester.assert_shows("2028-02-29 13:59");
}

#[test]
fn a_zone_is_chosen_by_region_and_city() {
    let mut tester =
        in_service_menu(&["System", "Date and time", "Time zone", "America", "New York"]);
    tester.wait(ORDER_TIME);
    tester.taps("a");
    assert_eq!(tester.page(), "time");
    tester.assert_shows("America/New York");
}

fn power_order(request: &Request) -> Option<&SystemOrder> {
    let Request::System(SystemQuery { order, .. }) = request else { return None };
    order.as_ref()
}

#[test]
fn the_power_comes_with_a_warning_until_a_backup_has_ended() {
    for row in ["Restart", "Shut down"] {
        let mut tester = in_service_menu(&["Data"]);
        tester.store.rewrite = |request, reply| match request {
            Request::Service(ServiceRequest::Backup | ServiceRequest::Follow(_)) => {
                Reply::Service(ServiceReply::Working(StickJob(1)))
            }
            _ => reply,
        };
        tester.choose("Back up");
        tester.taps("b b");
        tester.choose_each(&["System", row]);
        tester.assert_shows("Work on the USB stick");
        tester.store.rewrite = |_, reply| reply;
        tester.wait(200);
        assert_eq!(tester.page(), "confirm");
        tester.assert_hides("USB stick");
    }
}

#[test]
fn the_power_is_asked_about_and_the_order_follows_everything_unsaved() {
    for (row, order) in [("Restart", SystemOrder::Restart), ("Shut down", SystemOrder::ShutDown)] {
        let mut tester = in_arena();
        tester.store.disk = Disk::Full;
        tester.taps("right coin test");
        tester.choose_each(&["Display", "Burn-in", "Volume", "Back", "System", row]);
        tester.assert_shows("may be lost");
        tester.store.log = Some(Vec::new());
        tester.taps("a a down");
        tester.store.disk = Disk::Stalled;
        tester.taps("a");
        tester.repair_disk_and_wait(ORDER_TIME);
        let log = tester.store.log.take().unwrap();
        assert_eq!(log.iter().filter_map(power_order).collect::<Vec<_>>(), [&order]);
        let mut later = log.iter().skip_while(|request| power_order(request).is_none());
        assert!(later.all(|request| matches!(request, Request::System(_) | Request::Summary)));
        assert_eq!(
            (tester.store.takings().coins, tester.store.hero().game.turn()),
            (1, tester.turn())
        );
        assert_eq!(tester.store.inspect().choices().unwrap().len(), 2);
    }
}

pub fn with_card(reply: Reply, card: Option<Card>) -> Reply {
    let Reply::System(status) = reply else { return reply };
    Reply::System(SystemStatus { card, ..status })
}

#[test]
fn an_update_is_looked_for_and_followed_but_only_on_a_card() {
    let mut tester = in_service_menu(&["System", "Look for an update"]);
    tester.assert_shows("Looking for an update");
    tester.wait(ORDER_TIME);
    tester.assert_shows("nothing newer");
    tester.store.rewrite = |_, reply| {
        let update = CardUpdate::Installing("2.0".try_into().unwrap(), 50);
        with_card(reply, Some(Card { update, ..Card::default() }))
    };
    tester.wait(400);
    tester.assert_shows_each(&["Installing version 2.0: 50%", &format!(" {}░", "█".repeat(37))]);
    tester.store.rewrite = |_, reply| with_card(reply, None);
    tester.wait(400);
    tester.assert_shows("install the newer package");
}

fn all_wrong(_: &Request, reply: Reply) -> Reply {
    let version = "9".repeat(40).as_str().try_into().unwrap();
    let card = Card {
        failed_version: Some(Clone::clone(&version)),
        version,
        update: CardUpdate::Failed(long_sentence()),
        settings_mistake: format!("line 12: {}", long_sentence().replace('…', ""))
            .as_str()
            .try_into()
            .ok(),
        has_cleared_code: false,
    };
    match reply {
        Reply::Summary(summary) => Reply::Summary(StoreSummary {
            daily_backup: DailyBackup::Failed(long_sentence()),
            ..summary
        }),
        reply => with_card(reply, Some(card)),
    }
}

#[test]
fn a_mistake_on_the_card_is_on_the_title_with_its_line_and_each_trouble_is_a_notice() {
    for monitor in [Default::default(), UPRIGHT] {
        let mut store = TestStore::default();
        store.rewrite = all_wrong;
        let mut tester = Tester::on_title(store).on(monitor);
        tester.assert_shows_each(&["Card settings: line 12:", "PRESS START"]);
        assert!(tester.machine.problems().bad_config);
        tester.taps("test");
        for row in
            ["card's settings", "was undone", "not installed", "backup failed", "System", "Data"]
        {
            tester.choose(row);
            tester.text();
            tester.taps("b");
        }
        tester.taps("a");
        tester.assert_shows("The daily backup failed");
    }
}

#[test]
fn in_coin_mode_the_buttons_set_a_code_in_the_first_minute_after_the_card_has_cleared_it() {
    for (wait, opens) in [(0, true), (60_000, false)] {
        let mut store = TestStore::default();
        store.rewrite =
            |_, reply| with_card(reply, Some(Card { has_cleared_code: true, ..Card::default() }));
        let mut tester = Tester::on_title_with(coin_mode(1, 0), store);
        tester.wait(wait);
        tester.hold_for("b+c+d", 5100);
        tester.wait(300);
        assert_eq!(tester.page() == "new-code", opens);
    }
}
