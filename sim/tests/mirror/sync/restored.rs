//! A server that is restored from its backup, and the cabinets that make good what it lost.

use naqbu_host::Storage;
use naqbu_records::{RunId, ServiceRequest, Visibility};
use naqbu_tests::stored::insert_coins;
use naqbu_wire::routes;

use super::names::{named, operate_and_sync, public};
use super::proxy::Fault;
use super::reports::{coins, in_the_fleet};
use super::site::{PlaybackExt, flood_game, online, scored_run};

#[test]
fn a_running_cabinet_sends_again_its_runs_games_renamings_withdrawals_and_takings() {
    let (mut proxy, site) = online();
    site.configure(&proxy.url(), "report = true");
    site.store_runs(
        [(1, "Old"), (2, "Rude"), (3, "Typo"), (4, "Zorblat")]
            .map(|(id, name)| scored_run(id, name)),
    );
    site.store_floods([flood_game(5, "Crude"), flood_game(6, "Back")]);
    site.sync();
    operate_and_sync(&site, [ServiceRequest::Hide(RunId(6), Visibility::Hidden)]);
    let backup = proxy.back_up();

    site.store_runs([scored_run(7, "New"), scored_run(8, "Cheat").with(|it| it.kills = u64::MAX)]);
    site.store_floods([flood_game(9, "Wet")]);
    insert_coins(&mut site.store(), 5);
    operate_and_sync(
        &site,
        [
            ServiceRequest::Hide(RunId(2), Visibility::Hidden),
            ServiceRequest::Rename(RunId(3), named("Right")),
            ServiceRequest::RemoveName(named("Zorblat")),
            ServiceRequest::Hide(RunId(5), Visibility::Hidden),
            ServiceRequest::Hide(RunId(6), Visibility::Shown),
        ],
    );
    let mut cabinet = site.boot(Storage::Immediate);
    let expected = ["Back", "New", "Old", "Right", "Wet"];
    assert_eq!(public(&proxy), expected);

    proxy.restore(backup);
    assert_eq!(public(&proxy), ["Crude", "Old", "Rude", "Typo", "Zorblat"]);
    cabinet.wait_for_next_call();
    assert_eq!(public(&proxy), expected);
    assert_eq!(coins(&in_the_fleet(&proxy, "ann")), 5);
    let times_sent = |name| proxy.posts(routes::RUNS).concat().matches(name).count();
    assert_eq!(["Old", "Cheat", "New"].map(times_sent), [1, 1, 2]);

    let checks = proxy.posts(routes::MISSING).len();
    cabinet.wait_for_next_call();
    assert_eq!((proxy.posts(routes::MISSING).len(), cabinet.network().trouble()), (checks, None));
}

#[test]
fn a_lost_withdrawal_alone_is_noticed_after_a_restart() {
    let (mut proxy, site) = online();
    site.store_runs([scored_run(1, "Rude")]);
    site.sync();
    let backup = proxy.back_up();
    operate_and_sync(&site, [ServiceRequest::Hide(RunId(1), Visibility::Hidden)]);
    assert!(proxy.posts(routes::MISSING).is_empty());
    proxy.restore(backup);
    assert_eq!(public(&proxy), ["Rude"]);
    site.sync();
    assert!(public(&proxy).is_empty());
}

#[test]
fn a_check_that_is_cut_off_is_made_again_though_a_new_run_has_been_acknowledged() {
    let (mut proxy, site) = online();
    let backup = proxy.back_up();
    site.store_runs([scored_run(1, "Lost")]);
    site.sync();
    proxy.restore(backup);
    site.store_runs([scored_run(2, "New")]);
    proxy.set(Fault::TurnsAway(502, |body| body.contains("revision") && !body.contains("name")));
    assert_eq!((site.sync().sent, public(&proxy).len()), (1, 1));
    proxy.set(Fault::None);
    site.sync();
    assert_eq!(public(&proxy), ["Lost", "New"]);
}
