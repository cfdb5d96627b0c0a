//! Coins, credits and the time limit.

use naqbu_machine::{Key, Setup};
use naqbu_records::{Purse, Takings};
use naqbu_rules::Class;

use crate::fixtures::{arena, coin_mode, die, doomed, title_with};
use crate::storage::{Disk, TestStore};
use crate::tester::Tester;

/// The shortest pulse that a coin mechanism gives.
fn drop_coin(tester: &mut Tester) {
    tester.hold_for("coin", 20);
    tester.wait(20);
}

/// Passes time as a player would who is there but takes no turn.
fn idle_in_menus(tester: &mut Tester, seconds: u64) {
    for _ in 0..seconds {
        tester.taps("d b");
        tester.wait(160);
    }
}

/// Puts the hero in play beside a killer, as the same run.
fn kill_hero(mut tester: Tester, setup: Setup) -> Tester {
    tester.machine.save_now();
    tester.wait(20);
    tester.store.edit(|_, run| run.game = doomed());
    let mut tester = Tester::resuming(setup, tester.store);
    die(&mut tester);
    tester
}

#[test]
fn one_credit_buys_one_life_in_one_transaction() {
    let mut tester = title_with(coin_mode(2, 0));
    tester.assert_shows("CREDITS 0 · 2 coins a credit");
    tester.taps("start a");
    assert_eq!(tester.screen(), "coin");
    tester.taps("coin a");
    tester.assert_shows("CREDITS 0 + 1/2");
    tester.taps("coin");
    tester.store.disk = Disk::Stalled;
    tester.taps("coin a");
    assert_eq!((tester.screen(), tester.credits()), ("play", 0));
    while let Some(request) = tester.machine.take_request() {
        let reply = tester.store.answer(&request);
        tester.machine.reply(reply);
        assert_eq!(tester.store.purse().credits + tester.store.counts().parked_heroes, 1);
    }
    assert_eq!(tester.store.purse(), Purse { coins: 1, ..Purse::default() });
    assert_eq!(tester.store.takings(), Takings { coins: 3, paid_starts: 1, ..Takings::default() });
}

#[test]
fn a_coin_is_shown_only_once_it_is_stored() {
    let mut tester = title_with(coin_mode(1, 0));
    tester.store.disk = Disk::Stalled;
    tester.taps("coin coin start a");
    assert_eq!((tester.screen(), tester.credits()), ("coin", 0));
    tester.repair_disk_and_wait(20);
    assert_eq!((tester.credits(), tester.store.purse().credits), (2, 2));
}

#[test]
fn a_coin_counts_on_every_screen_and_costs_no_turn() {
    let mut tester = Tester::fresh(coin_mode(1, 0));
    let counts = |tester: &mut Tester, screen| {
        assert_eq!(tester.screen(), screen);
        let before = tester.credits();
        drop_coin(tester);
        assert_eq!(tester.credits(), before + 1, "{screen}");
        assert_eq!(tester.store.purse().credits, before + 1, "{screen}");
        tester.wait(300);
        tester.assert_shows(&format!("CREDITS {}", before + 1));
    };
    counts(&mut tester, "title");
    tester.wait(31_000);
    tester.assert_shows("CREDITS 1");
    counts(&mut tester, "kinglist");
    tester.wait(58_000);
    tester.assert_shows("CREDITS 2");
    counts(&mut tester, "demo");
    tester.taps("start a");
    tester.wait(2000);
    counts(&mut tester, "play");
    // A screen that has just opened ignores every other switch.
    tester.hold("d");
    counts(&mut tester, "pack");
    assert_eq!(tester.turn().0, 0);
    counts(&mut kill_hero(tester, coin_mode(1, 0)), "tombstone");
}

#[test]
fn free_play_counts_coins_and_spends_none() {
    let mut tester = title_with(Setup::default());
    tester.assert_shows("FREE PLAY");
    tester.taps("coin start a");
    assert_eq!((tester.screen(), tester.credits()), ("play", 1));
    assert_eq!(tester.store.takings(), Takings { coins: 1, free_starts: 1, ..Takings::default() });
}

#[test]
fn coming_back_is_free() {
    let tester = Tester::playing_with(coin_mode(1, 0), arena(Class::Warrior).finish());
    assert_eq!((tester.screen(), tester.store.takings().paid_starts), ("play", 0));
}

#[test]
fn a_short_life_earns_one_free_heir_for_each_credit() {
    let setup = coin_mode(1, 0);
    let mut tester = title_with(setup);
    tester.taps("coin start a");
    idle_in_menus(&mut tester, 170);
    let mut tester = kill_hero(tester, setup);
    tester.choose("Heir");
    assert_eq!((tester.screen(), tester.store.takings().free_starts), ("play", 1));
    let mut tester = kill_hero(tester, setup);
    tester.choose("Heir");
    assert_eq!(tester.screen(), "coin");
    tester.taps("coin a");
    assert_eq!(tester.screen(), "play");
    assert_eq!(tester.credits(), 0);
    assert_eq!(tester.store.takings().paid_starts, 2);
    idle_in_menus(&mut tester, 181);
    let mut tester = kill_hero(tester, setup);
    tester.choose("Heir");
    assert_eq!(tester.screen(), "coin");
}

#[test]
fn the_time_limit_warns_then_parks_and_a_credit_buys_more() {
    let mut tester = title_with(coin_mode(1, 2));
    tester.taps("coin start a");
    tester.wait(2000);
    idle_in_menus(&mut tester, 59);
    tester.assert_shows("One minute left");
    let hp = tester.hero().hp;
    tester.wait(60_000);
    assert_eq!(tester.screen(), "continue-countdown");
    assert_eq!(tester.store.takings().seconds_played, 120);
    tester.wait(20_000);
    assert_eq!(tester.screen(), "time-up");
    tester.taps("b down a");
    tester.wait(4000);
    tester.taps("a left");
    assert_eq!((tester.screen(), tester.turn().0), ("continue-countdown", 0));
    tester.taps("coin");
    assert_eq!((tester.screen(), tester.credits(), tester.hero().hp), ("play", 0, hp));
    assert_eq!(tester.store.hero().header.account.seconds_left, Some(120));
}

#[test]
fn time_left_stays_with_a_parked_hero() {
    let mut tester = title_with(coin_mode(1, 5));
    tester.taps("coin start a");
    tester.wait(81_000);
    let mut tester = Tester::resuming(coin_mode(1, 5), tester.store);
    tester.assert_shows("3:4");
}

#[test]
fn the_time_limit_never_parks_a_hero_who_cannot_be_saved() {
    let mut tester = title_with(coin_mode(1, 1));
    tester.taps("coin start a");
    tester.store.disk = Disk::Full;
    tester.wait(2000);
    idle_in_menus(&mut tester, 80);
    assert!(tester.machine.game().is_some());
    tester.repair_disk_and_wait(6000);
    assert_eq!(tester.screen(), "continue-countdown");
}

#[test]
fn a_credit_in_hand_is_spent_on_time_only_when_the_player_says_so() {
    let mut tester = title_with(coin_mode(1, 1));
    tester.taps("coin coin coin start a");
    tester.wait(30_000);
    tester.choose_from_more("More time");
    assert_eq!((tester.screen(), tester.credits()), ("play", 1));
    while tester.screen() == "play" {
        idle_in_menus(&mut tester, 1);
    }
    tester.wait(5000);
    assert_eq!((tester.screen(), tester.credits()), ("continue-countdown", 1));
    tester.assert_shows("Press START for 1 more minute");
    tester.taps("start");
    assert_eq!((tester.screen(), tester.credits()), ("play", 0));
}

#[test]
fn each_coin_toward_a_credit_starts_the_countdown_again() {
    let mut tester = title_with(coin_mode(3, 1));
    tester.taps("coin coin coin start a");
    tester.wait(61_000);
    for _ in 0..3 {
        tester.wait(15_000);
        assert_eq!(tester.screen(), "continue-countdown");
        tester.taps("coin");
    }
    assert_eq!((tester.screen(), tester.store.takings().paid_starts), ("play", 2));
}

#[test]
fn no_stored_hero_is_offered_while_nothing_can_be_stored() {
    let mut store = Tester::playing(doomed()).store;
    store.disk = Disk::Full;
    let mut tester = Tester::on_title(store);
    for attempt in [Key::Enter, Key::Char('c')] {
        tester.key(attempt);
        assert_eq!((tester.screen(), tester.machine.status().hero), ("fault", None));
        tester.key(Key::Escape);
        tester.wait(500);
    }
    tester.taps("start");
    tester.assert_shows("Saved heroes   must wait");
    tester.assert_hides("Continue");
    tester.taps("down a");
    tester.assert_shows("heroes wait, unharmed");
    tester.repair_disk_and_wait(11_000);
    tester.taps("b a");
    assert!(tester.machine.status().hero.is_some());
}

#[test]
fn a_full_disk_asks_for_no_coins_and_honours_one_that_goes_in() {
    let mut tester = title_with(coin_mode(1, 0));
    tester.store.disk = Disk::Full;
    tester.wait(10_000);
    tester.assert_shows("No coins: the storage is full");
    tester.taps("start a");
    tester.assert_shows("No coins, please");
    assert!(!tester.text().to_lowercase().contains("insert"));
    tester.taps("coin coin a");
    assert_eq!((tester.screen(), tester.credits()), ("play", 1));
    tester.wait(25_000);
    tester.repair_disk_and_wait(11_000);
    assert_eq!(tester.credits(), 1);
    assert_eq!(tester.store.purse().credits, 1);
    assert_eq!(tester.store.takings().coins, 2);
}

#[test]
fn a_coin_taken_while_the_purse_was_unreadable_is_added_to_it() {
    let mut store = TestStore::default();
    store.add_credits(4);
    store.disk = Disk::Failing;
    let mut tester = Tester::new(coin_mode(1, 0), store);
    tester.taps("coin");
    assert_eq!(tester.credits(), 1);
    tester.repair_disk_and_wait(11_000);
    assert_eq!((tester.credits(), tester.store.purse().credits), (5, 5));
}

/// Takes the heir of a hero whose death the disk refused, and walks away.
fn heir_on_a_full_disk() -> Tester {
    let mut store = Tester::playing(doomed()).store;
    store.edit(|_, run| run.header.account.paid = true);
    let mut tester = Tester::resuming(coin_mode(1, 0), store);
    tester.store.disk = Disk::Full;
    die(&mut tester);
    tester.choose("Heir");
    assert_eq!(tester.screen(), "play");
    tester.wait(81_000);
    tester
}

#[test]
fn a_free_heir_is_not_given_again_because_the_disk_could_not_note_it() {
    let mut tester = heir_on_a_full_disk();
    tester.repair_disk_and_wait(11_000);
    tester.taps("start");
    tester.choose("Take up an estate");
    tester.taps("a");
    tester.choose("Heir");
    assert_eq!(tester.screen(), "coin");
    assert_eq!((tester.store.counts().scores, tester.store.house().free_heir), (1, false));
}

#[test]
fn a_credit_spent_on_a_failing_disk_stays_spent_once_its_death_is_stored() {
    let mut store = Tester::playing(doomed()).store;
    store.edit(|_, run| run.header.account.seconds_left = Some(0));
    store.add_credits(1);
    let mut tester = Tester::new(coin_mode(1, 5), store);
    tester.taps("start down a");
    tester.wait(4000);
    tester.store.disk = Disk::Full;
    tester.taps("start");
    die(&mut tester);
    tester.repair_disk_and_wait(11_000);
    assert_eq!(tester.screen(), "tombstone");
    assert_eq!(tester.store.counts().scores, 1);
    assert_eq!(tester.store.purse().credits, 0);
}
