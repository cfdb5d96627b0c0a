//! Coins, paid time and the operator's code, from the panel to the real store.

use std::num::NonZeroU8;

use naqbu_machine::{Input, Setup};
use naqbu_records::Switch::{self, A, B, C, Coin, D, Down, Start, Test, Up};
use naqbu_records::{GUEST_SLOTS, Millis, Minutes, Modes, Policy};
use naqbu_store::Inspection;
use naqbu_tests::Cabinet;

fn coin_mode(minutes: u8) -> Cabinet {
    let time_limit = NonZeroU8::new(minutes).map(Minutes);
    let modes = Some(Modes::DescentFirst);
    let policy = Policy { free_play: false, time_limit, modes, ..Policy::default() };
    let mut cabinet = Cabinet::new(Setup { policy, ..Setup::default() });
    cabinet.settle();
    cabinet
}

fn credits(cabinet: &Cabinet) -> u32 {
    cabinet.engine.status().credits
}

fn page(cabinet: &Cabinet) -> &'static str {
    cabinet.engine.status().page.unwrap_or(cabinet.screen())
}

fn inspect(cabinet: &Cabinet) -> Inspection {
    Inspection::open(cabinet.disk()).unwrap()
}

#[track_caller]
fn assert_shows(cabinet: &mut Cabinet, words: &str) {
    let text = cabinet.text();
    assert!(text.contains(words), "{words:?} is not on the screen:\n{text}");
}

#[test]
fn noise_on_the_coin_line_is_no_coin_and_short_pulses_are() {
    let mut cabinet = coin_mode(0);
    // The line is closed and open by turns, for so many milliseconds.
    let signals: [(&[u64], u32); 10] = [
        (&[1], 0),
        (&[1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1], 0),
        (&[50, 12, 3], 1),
        (&[10, 2, 3], 1),
        (&[1, 1, 1, 1, 40, 1, 1], 1),
        (&[30, 2, 30], 1),
        (&[10, 10, 10, 10, 10], 3),
        (&[10, 90, 10], 2),
        (&[40, 0, 40], 2),
        (&[5000], 1),
    ];
    // A busy host may hear of every edge only after the frame that it fell in.
    for ((spans, coins), is_late) in signals.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let (before, mut at) = (credits(&cabinet), cabinet.now());
        if is_late {
            cabinet.wait(Millis(spans.iter().sum()));
        }
        let edges = [Input::Press, Input::Release].into_iter().cycle();
        for (span, edge) in spans.iter().chain(&[0]).zip(edges) {
            cabinet.engine.input(at, edge(Coin));
            at += Millis(*span);
            if !is_late {
                cabinet.wait(Millis(*span));
            }
        }
        cabinet.wait(Millis(500));
        assert_eq!(credits(&cabinet) - before, coins, "{spans:?}, late: {is_late}");
    }
}

#[test]
fn every_paid_guest_who_walks_away_can_come_back() {
    let mut cabinet = coin_mode(0);
    let guests = GUEST_SLOTS as u32 + 2;
    for _ in 0..guests {
        cabinet.tap(&[Coin]);
        cabinet.new_game();
        cabinet.wait(Millis(81_000));
        assert_eq!(cabinet.screen(), "title");
    }
    let counts = inspect(&cabinet).counts().unwrap();
    assert_eq!((counts.parked_heroes, counts.houses), (guests, guests));
}

/// A hero who has paid for two minutes, and has so many seconds left.
fn short_of_time(seconds: u64) -> Cabinet {
    let mut cabinet = coin_mode(2);
    cabinet.taps(&[Coin, Start, A]);
    for _ in 0..120 - seconds {
        cabinet.taps(&[D, B]);
        cabinet.wait(Millis(160));
    }
    cabinet
}

#[track_caller]
fn assert_one_hero_has_had(cabinet: &mut Cabinet, credits_spent: u32) {
    cabinet.settle();
    let view = inspect(cabinet);
    let (books, counts) = (view.books(None).unwrap().lifetime, view.counts().unwrap());
    assert_eq!((counts.parked_heroes, books.paid_starts), (1, credits_spent));
    assert!(cabinet.engine.status().hero.is_some() && cabinet.screen() != "continue-countdown");
}

#[test]
fn when_time_is_up_a_coin_plays_on_with_the_same_hero() {
    let mut cabinet = short_of_time(3);
    cabinet.wait(Millis(6000));
    let (screen, hero) = (cabinet.screen(), cabinet.engine.status().hero);
    cabinet.taps(&[Up, A, Start, Down]);
    cabinet.taps(&[Coin, Start, Start]);
    assert_one_hero_has_had(&mut cabinet, 2);
    assert_eq!((screen, cabinet.engine.status().hero), ("continue-countdown", hero));
}

#[test]
fn after_the_countdown_the_hero_is_parked_and_a_coin_and_start_still_find_them() {
    let mut cabinet = short_of_time(3);
    cabinet.wait(Millis(26_000));
    assert_eq!(cabinet.screen(), "time-up");
    cabinet.taps(&[Coin, Start]);
    cabinet.settle();
    cabinet.tap(&[Start]);
    assert_one_hero_has_had(&mut cabinet, 2);
}

#[test]
fn more_time_is_offered_in_the_last_minute_and_added_to_what_is_left() {
    let mut cabinet = short_of_time(80);
    cabinet.tap(&[Coin]);
    assert_eq!(credits(&cabinet), 1, "it may be the next player's");
    let mut cabinet = short_of_time(40);
    assert_shows(&mut cabinet, "INSERT COIN: +2 MIN");
    cabinet.tap(&[Coin]);
    assert_one_hero_has_had(&mut cabinet, 2);
    assert_shows(&mut cabinet, " 2:3");
}

#[test]
fn the_title_and_the_price_screen_state_the_time_limit() {
    let mut cabinet = coin_mode(5);
    assert_shows(&mut cabinet, "5 minutes of play");
    cabinet.taps(&[Start, A]);
    assert_eq!(cabinet.screen(), "coin");
    assert_shows(&mut cabinet, "one life, and 5 minutes");
}

fn hold_the_chord(cabinet: &mut Cabinet) {
    for (edge, span) in [(Input::Press as fn(Switch) -> Input, 5100), (Input::Release, 300)] {
        [B, C, D].into_iter().for_each(|switch| cabinet.input(edge(switch)));
        cabinet.wait(Millis(span));
    }
}

#[test]
fn with_no_code_the_chord_works_only_just_after_power_on_and_asks_for_one() {
    let mut cabinet = Cabinet::new(Setup::default());
    cabinet.wait(Millis(61_000));
    hold_the_chord(&mut cabinet);
    assert_eq!(page(&cabinet), "title");

    let mut cabinet = cabinet.restart();
    cabinet.settle();
    hold_the_chord(&mut cabinet);
    assert_eq!(page(&cabinet), "new-code");
    cabinet.tap(&[B]);
    assert_eq!(page(&cabinet), "title");
    hold_the_chord(&mut cabinet);
    cabinet.taps(&[Up; 12]);
    cabinet.tap(&[A]);
    assert_eq!((page(&cabinet), inspect(&cabinet).has_code().unwrap()), ("home", true));
}

#[test]
fn wrong_codes_from_the_panel_never_lock_out_the_test_switch() {
    let mut cabinet = coin_mode(0);
    cabinet.taps(&[Test, Up, Up, Up, A, A]);
    cabinet.taps(&[Up; 12]);
    cabinet.tap(&[Test]);
    hold_the_chord(&mut cabinet);
    cabinet.taps(&[Down; 5 * 6]);
    cabinet.taps(&[Up; 6]);
    assert_shows(&mut cabinet, "Too many wrong codes");
    for mut cabinet in [cabinet.after_power_cut(), cabinet] {
        cabinet.tap(&[Test]);
        cabinet.taps(&[Up; 6]);
        assert_eq!(page(&cabinet), "home");
    }
}
