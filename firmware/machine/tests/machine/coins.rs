//! Coins, credits and the time limit.

use core::num::NonZeroU8;

use naqbu_machine::{Key, Setup};
use naqbu_records::{Minutes, Policy, Purse, Takings};
use naqbu_rules::Class;

use crate::rig::{Rig, arena};
use crate::runs::{die, doomed};
use crate::store::{Condition, Store};

pub fn coin_mode(price: u8, minutes: u8) -> Setup {
    let policy = Policy {
        free_play: false,
        coins_per_credit: NonZeroU8::new(price).unwrap(),
        time_limit: NonZeroU8::new(minutes).map(Minutes),
        ..Policy::default()
    };
    Setup { policy, ..Setup::default() }
}

fn on_title(setup: Setup) -> Rig {
    let mut rig = Rig::new(setup, Store::default());
    rig.wait(5000);
    rig
}

pub fn credits(rig: &Rig) -> u32 {
    rig.machine.status().credits
}

/// The shortest pulse that a coin mechanism gives.
fn drop_coin(rig: &mut Rig) {
    rig.hold("coin");
    rig.wait(20);
    rig.release("coin");
    rig.wait(20);
}

/// Passes time as a player would who is there but takes no turn.
fn linger(rig: &mut Rig, seconds: u64) {
    for _ in 0..seconds {
        rig.taps("d b");
        rig.wait(160);
    }
}

/// Puts the hero in play beside a killer, as the same run.
fn doom(mut rig: Rig, setup: Setup) -> Rig {
    rig.machine.save_now();
    rig.wait(20);
    rig.store.parked[0].1.game = doomed();
    let mut rig = Rig::resuming(setup, rig.store);
    die(&mut rig);
    rig
}

#[test]
fn one_credit_buys_one_life_in_one_transaction() {
    let mut rig = on_title(coin_mode(2, 0));
    rig.assert_shows("CREDITS 0 · 2 coins a credit");
    rig.taps("start a");
    assert_eq!(rig.screen(), "coin");
    rig.taps("coin a");
    rig.assert_shows("CREDITS 0 + 1/2");
    rig.taps("coin");
    rig.store.condition = Condition::Stalled;
    rig.taps("coin a");
    assert_eq!((rig.screen(), credits(&rig)), ("play", 0));
    while let Some(request) = rig.machine.take_request() {
        let reply = rig.store.answer(request);
        rig.machine.reply(reply);
        assert_eq!(rig.store.purse.credits as usize + rig.store.parked.len(), 1);
    }
    assert_eq!(rig.store.purse, Purse { credits: 0, coins: 1 });
    assert_eq!(rig.store.books, Takings { coins: 3, paid_starts: 1, ..Takings::default() });
}

#[test]
fn a_coin_is_shown_only_once_it_is_stored() {
    let mut rig = on_title(coin_mode(1, 0));
    rig.store.condition = Condition::Stalled;
    rig.taps("coin coin start a");
    assert_eq!((rig.screen(), credits(&rig)), ("coin", 0));
    rig.store.condition = Condition::Sound;
    rig.wait(20);
    assert_eq!((credits(&rig), rig.store.purse.credits), (2, 2));
}

#[test]
fn a_coin_counts_on_every_screen_and_costs_no_turn() {
    let mut rig = Rig::new(coin_mode(1, 0), Store::default());
    let counts = |rig: &mut Rig, screen| {
        assert_eq!(rig.screen(), screen);
        let before = credits(rig);
        drop_coin(rig);
        assert_eq!((credits(rig), rig.store.purse.credits), (before + 1, before + 1), "{screen}");
        rig.wait(300);
        rig.assert_shows(&format!("CREDITS {}", before + 1));
    };
    counts(&mut rig, "title");
    rig.wait(31_000);
    rig.assert_shows("CREDITS 1");
    counts(&mut rig, "kinglist");
    rig.wait(58_000);
    rig.assert_shows("CREDITS 2");
    counts(&mut rig, "demo");
    rig.taps("start a");
    rig.wait(2000);
    counts(&mut rig, "play");
    // A new screen is deaf to everything else.
    rig.hold("d");
    counts(&mut rig, "pack");
    assert_eq!(rig.game().turn().0, 0);
    counts(&mut doom(rig, coin_mode(1, 0)), "tombstone");
}

#[test]
fn free_play_counts_coins_and_spends_none() {
    let mut rig = on_title(Setup::default());
    rig.assert_shows("FREE PLAY");
    rig.taps("coin start a");
    assert_eq!((rig.screen(), credits(&rig)), ("play", 1));
    assert_eq!(rig.store.books, Takings { coins: 1, free_starts: 1, ..Takings::default() });
}

#[test]
fn coming_back_is_free() {
    let rig = Rig::playing_with(coin_mode(1, 0), arena(Class::Warrior).finish());
    assert_eq!((rig.screen(), rig.store.books.paid_starts), ("play", 0));
}

#[test]
fn a_short_life_earns_one_free_heir_for_each_credit() {
    let setup = coin_mode(1, 0);
    let mut rig = on_title(setup);
    rig.taps("coin start a");
    linger(&mut rig, 170);
    let mut rig = doom(rig, setup);
    rig.choose("Heir");
    assert_eq!((rig.screen(), rig.store.books.free_starts), ("play", 1));
    let mut rig = doom(rig, setup);
    rig.choose("Heir");
    assert_eq!(rig.screen(), "coin");
    rig.taps("coin a");
    assert_eq!((rig.screen(), credits(&rig), rig.store.books.paid_starts), ("play", 0, 2));
    linger(&mut rig, 181);
    let mut rig = doom(rig, setup);
    rig.choose("Heir");
    assert_eq!(rig.screen(), "coin");
}

#[test]
fn the_time_limit_warns_then_parks_and_a_credit_buys_more() {
    let mut rig = on_title(coin_mode(1, 2));
    rig.taps("coin start a");
    rig.wait(2000);
    linger(&mut rig, 59);
    rig.assert_shows("One minute left");
    let hp = rig.game().hero().hp;
    rig.wait(60_000);
    assert_eq!((rig.screen(), rig.store.books.seconds_played), ("continue-countdown", 120));
    rig.wait(20_000);
    assert_eq!(rig.screen(), "time-up");
    rig.taps("b down a");
    rig.wait(4000);
    rig.taps("a left");
    assert_eq!((rig.screen(), rig.game().turn().0), ("continue-countdown", 0));
    rig.taps("coin");
    assert_eq!((rig.screen(), credits(&rig), rig.game().hero().hp), ("play", 0, hp));
    assert_eq!(rig.store.parked[0].1.header.meter.seconds_left, Some(120));
}

#[test]
fn time_left_stays_with_a_parked_hero() {
    let mut rig = on_title(coin_mode(1, 5));
    rig.taps("coin start a");
    rig.wait(81_000);
    let mut rig = Rig::resuming(coin_mode(1, 5), rig.store);
    rig.assert_shows("3:4");
}

#[test]
fn the_time_limit_never_parks_a_hero_who_cannot_be_saved() {
    let mut rig = on_title(coin_mode(1, 1));
    rig.taps("coin start a");
    rig.store.condition = Condition::Full;
    rig.wait(2000);
    linger(&mut rig, 80);
    assert!(rig.machine.game().is_some());
    rig.store.condition = Condition::Sound;
    rig.wait(6000);
    assert_eq!(rig.screen(), "continue-countdown");
}

#[test]
fn a_credit_in_hand_is_spent_on_time_only_when_the_player_says_so() {
    let mut rig = on_title(coin_mode(1, 1));
    rig.taps("coin coin coin start a");
    rig.wait(30_000);
    rig.taps("start down+left a");
    rig.choose("More time");
    assert_eq!((rig.screen(), credits(&rig)), ("play", 1));
    while rig.screen() == "play" {
        linger(&mut rig, 1);
    }
    rig.wait(5000);
    assert_eq!((rig.screen(), credits(&rig)), ("continue-countdown", 1));
    rig.assert_shows("Press START for 1 more minute");
    rig.taps("start");
    assert_eq!((rig.screen(), credits(&rig)), ("play", 0));
}

#[test]
fn each_coin_toward_a_credit_starts_the_countdown_again() {
    let mut rig = on_title(coin_mode(3, 1));
    rig.taps("coin coin coin start a");
    rig.wait(61_000);
    for _ in 0..3 {
        rig.wait(15_000);
        assert_eq!(rig.screen(), "continue-countdown");
        rig.taps("coin");
    }
    assert_eq!((rig.screen(), rig.store.books.paid_starts), ("play", 2));
}

#[test]
fn no_stored_hero_is_offered_while_nothing_can_be_stored() {
    let store = Store { condition: Condition::Full, ..Rig::playing(doomed()).store };
    let mut rig = Rig::on_title(store);
    for attempt in [Key::Enter, Key::Char('c')] {
        rig.key(attempt);
        assert_eq!((rig.screen(), rig.machine.status().hero), ("fault", None));
        rig.key(Key::Escape);
        rig.wait(500);
    }
    rig.taps("start");
    rig.assert_shows("Saved heroes  must wait");
    assert!(!rig.text().contains("Continue"));
    rig.taps("down a");
    rig.assert_shows("heroes wait, unharmed");
    rig.store.condition = Condition::Sound;
    rig.wait(11_000);
    rig.taps("b a");
    assert!(rig.machine.status().hero.is_some());
}

#[test]
fn a_full_disk_asks_for_no_coins_and_honours_one_that_goes_in() {
    let mut rig = on_title(coin_mode(1, 0));
    rig.store.condition = Condition::Full;
    rig.wait(10_000);
    rig.assert_shows("No coins: the storage is full");
    rig.taps("start a");
    rig.assert_shows("No coins, please");
    assert!(!rig.text().to_lowercase().contains("insert"));
    rig.taps("coin coin a");
    assert_eq!((rig.screen(), credits(&rig)), ("play", 1));
    rig.wait(25_000);
    rig.store.condition = Condition::Sound;
    rig.wait(11_000);
    assert_eq!((credits(&rig), rig.store.purse.credits, rig.store.books.coins), (1, 1, 2));
}

#[test]
fn a_coin_taken_while_the_purse_was_unreadable_is_added_to_it() {
    let purse = Purse { credits: 4, coins: 0 };
    let store = Store { purse, condition: Condition::Failing, ..Store::default() };
    let mut rig = Rig::new(coin_mode(1, 0), store);
    rig.taps("coin");
    assert_eq!(credits(&rig), 1);
    rig.store.condition = Condition::Sound;
    rig.wait(11_000);
    assert_eq!((credits(&rig), rig.store.purse.credits), (5, 5));
}

/// Takes the heir of a hero whose death the disk refused, and walks away.
fn heir_on_a_full_disk() -> Rig {
    let mut store = Rig::playing(doomed()).store;
    store.parked[0].1.header.meter.paid = true;
    let mut rig = Rig::resuming(coin_mode(1, 0), store);
    rig.store.condition = Condition::Full;
    die(&mut rig);
    rig.choose("Heir");
    assert_eq!(rig.screen(), "play");
    rig.wait(81_000);
    rig
}

#[test]
fn a_free_heir_is_not_given_again_because_the_disk_could_not_note_it() {
    let mut rig = heir_on_a_full_disk();
    rig.store.condition = Condition::Sound;
    rig.wait(11_000);
    rig.taps("start");
    rig.choose("Take up an estate");
    rig.taps("a");
    rig.choose("Heir");
    assert_eq!(rig.screen(), "coin");
    assert_eq!((rig.store.ended.len(), rig.store.houses[0].free_heir), (1, false));
}

#[test]
fn a_credit_spent_on_a_failing_disk_stays_spent_once_its_death_is_stored() {
    let mut store = Rig::playing(doomed()).store;
    store.parked[0].1.header.meter.seconds_left = Some(0);
    store.purse.credits = 1;
    let mut rig = Rig::new(coin_mode(1, 5), store);
    rig.taps("start down a");
    rig.wait(4000);
    rig.store.condition = Condition::Full;
    rig.taps("start");
    die(&mut rig);
    rig.store.condition = Condition::Sound;
    rig.wait(11_000);
    assert_eq!((rig.screen(), rig.store.ended.len(), rig.store.purse.credits), ("tombstone", 1, 0));
}
