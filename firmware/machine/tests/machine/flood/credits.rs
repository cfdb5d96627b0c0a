//! One credit a game: taking it, continuing, getting it back, and a bad disk.

use naqbu_bot::Skill;
use naqbu_records::{EventPlan, ServiceRequest};
use naqbu_render::{Layer, Letter};
use naqbu_rules::{Class, FloodStage, Points};
use naqbu_ui::theme::PLAQUE;

use super::{ARRIVAL, SETTLE, for_coins, in_flood, paid_game, seeded};
use crate::fixtures::{UPRIGHT, title_with};
use crate::storage::{Disk, TestStore};
use crate::tester::Tester;

/// Paid starts, continues and returned credits.
fn books(tester: &Tester) -> [u32; 3] {
    let flood = tester.store.takings().flood;
    [flood.paid_starts, flood.continues, flood.returned_credits]
}

fn scores(tester: &Tester) -> Vec<Points> {
    let games = tester.store.inspect().flood_games().unwrap();
    games.iter().map(|(game, _)| game.result.points).collect()
}

#[test]
fn neither_a_game_nor_its_end_is_shown_until_it_is_stored() {
    let mut tester = title_with(for_coins());
    tester.taps("coin coin");
    tester.store.disk = Disk::Stalled;
    tester.taps("start a a a a");
    assert!(tester.machine.game().is_none());
    tester.repair_disk_and_wait(ARRIVAL);
    assert_eq!((tester.screen(), tester.credits(), books(&tester)), ("play", 1, [1, 0, 0]));
    tester.store.disk = Disk::Stalled;
    tester.wait(120_000);
    assert_eq!((tester.screen(), tester.is_over()), ("play", true));
    tester.repair_disk_and_wait(100);
    assert_eq!((tester.screen(), scores(&tester).len()), ("continue-countdown", 1));
    assert_eq!(tester.store.takings().flood.seconds_played, tester.flood().result().seconds());
}

#[test]
fn a_continue_takes_a_credit_and_leaves_the_first_score_on_the_boards() {
    let mut tester = paid_game(0);
    tester.play_until(naqbu_bot::Skill::Expert, |it| it.depth().0 == 2);
    tester.wait_for("continue-countdown");
    let first = tester.flood().points();
    tester.wait(7000);
    tester.taps("start coin");
    tester.wait(8000);
    assert_eq!((tester.screen(), tester.credits()), ("continue-countdown", 1));
    tester.taps("start");
    assert_eq!((tester.flood().stage(), tester.depth().0), (FloodStage::Fighting, 2));
    assert_eq!((tester.credits(), books(&tester)), (0, [2, 1, 0]));
    tester.lose_with(tester.flood().result().kills);
    assert_eq!((scores(&tester), tester.machine.status().score), (vec![first], Some(first)));
}

#[test]
fn hammering_through_a_death_spends_no_credit_and_skips_nothing() {
    let buttons = ["a", "b", "c", "d"].into_iter();
    for (button, period) in buttons.flat_map(|it| [(it, 200), (it, 420), (it, 1250)]) {
        let mut tester = paid_game(2);
        assert!(tester.play_until(Skill::Expert, |it| it.flood().result().kills > 0));
        while !tester.is_over() {
            tester.hammer(button, period, 1);
        }
        tester.hammer(button, period, 10_000 / period as usize);
        assert_eq!(tester.screen(), "continue-countdown", "{button}");
        tester.hammer(button, period, 20_000 / period as usize);
        tester.assert_prints(&["YOUR NAME"]);
        assert_eq!((tester.credits(), books(&tester)), (2, [1, 0, 0]), "{button}");
    }
}

#[test]
fn b_declines_the_continue_and_free_play_has_none() {
    let mut tester = paid_game(1);
    tester.wait_for("continue-countdown");
    tester.wait(1000);
    tester.taps("b");
    assert_eq!((tester.screen(), tester.credits()), ("game-over", 1));

    let mut tester = in_flood(seeded(1));
    while !tester.is_over() {
        tester.wait(100);
    }
    assert!(tester.wait_for("game-over") <= 1400);
}

#[test]
fn the_service_menu_returns_only_a_credit_that_is_being_played() {
    let mut tester = paid_game(0);
    tester.taps("test");
    assert_eq!((tester.screen(), tester.credits(), books(&tester)), ("service", 1, [1, 0, 1]));
    tester.taps("test");
    assert_eq!((tester.screen(), scores(&tester).len()), ("title", 0));

    tester.start_flood();
    tester.wait_for("continue-countdown");
    tester.taps("test test");
    assert_eq!((tester.credits(), books(&tester), scores(&tester).len()), (0, [2, 0, 1], 1));

    tester.taps("coin");
    tester.store.disk = Disk::Stalled;
    tester.machine.stage().start_flood(Class::Warrior, None);
    tester.taps("test");
    tester.repair_disk_and_wait(100);
    assert_eq!(
        (tester.machine.game().is_none(), tester.credits(), books(&tester)),
        (true, 1, [3, 0, 2])
    );
}

#[test]
fn a_game_on_a_full_disk_is_played_and_then_booked_once_when_that_mends() {
    let mut tester = title_with(for_coins());
    tester.taps("coin");
    tester.store.disk = Disk::Full;
    tester.start_flood();
    assert_eq!(tester.credits(), 0);
    tester.lose_with(2);
    tester.assert_prints(&["SCORE NOT RECORDED", "OUT OF ORDER"]);
    let points = tester.flood().points();
    tester.repair_disk_and_wait(25_000);
    assert_eq!((tester.credits(), books(&tester), scores(&tester)), (0, [1, 0, 0], vec![points]));
}

#[test]
fn a_credit_is_returned_once_whether_the_disk_fails_before_its_game_or_during_it() {
    for fails_first in [true, false] {
        let mut tester = title_with(for_coins());
        tester.taps("coin");
        tester.store.disk = if fails_first { Disk::Full } else { Disk::Working };
        tester.start_flood();
        tester.store.disk = Disk::Full;
        tester.taps("test test");
        tester.repair_disk_and_wait(25_000);
        assert_eq!((tester.credits(), tester.store.purse().credits), (1, 1));
        assert_eq!(books(&tester), [1, 0, 1]);
    }
}

#[test]
fn each_game_of_an_event_has_its_seed_and_goes_on_its_board() {
    let mut store = TestStore::default();
    let plan = EventPlan { name: "Cup".try_into().unwrap(), seed: 77, hours: None };
    store.service(ServiceRequest::StartEvent(plan));
    let mut tester = Tester::on_title(store);
    let event = tester.machine.stage().summary().flood.events[0].id;
    tester.machine.stage().start_flood(Class::Asipu, Some(event));
    tester.wait(ARRIVAL);
    tester.lose_with(1);
    tester.assert_prints(&["EVENT No. 1"]);
    assert_eq!(tester.store.inspect().flood_games().unwrap()[0].0.event, Some(event));
    tester.taps("a");
    tester.wait(SETTLE);
    tester.taps("a");
    assert_eq!((tester.screen(), tester.machine.last_replay().unwrap().seed()), ("play", 77));
}

#[test]
fn no_marker_shows_through_the_continue_box() {
    let mut tester = paid_game(0).on(UPRIGHT);
    tester.wait_for("continue-countdown");
    let scene = tester.scene();
    let is_box = |column, row| scene.terminal.get(column, row).is_some_and(|it| it.paper == PLAQUE);
    let over_it = scene.map.letters().iter().filter(|letter| {
        letter.layer == Layer::Overlay && is_box(letter.column, letter.row) && letter.row > 9
    });
    let (hidden, shown): (Vec<&Letter>, Vec<_>) = over_it.partition(|letter| letter.opacity == 0);
    assert_eq!(shown.iter().map(|letter| letter.glyph).collect::<String>(), "CONTINUE?");
    assert!(!hidden.is_empty(), "this game has no marker there");
}

#[test]
fn the_last_screen_asks_for_a_coin_aloud() {
    let mut tester = paid_game(0).listening();
    tester.wait_for("game-over");
    tester.wait(SETTLE);
    tester.assert_said("INSERT COIN");
}
