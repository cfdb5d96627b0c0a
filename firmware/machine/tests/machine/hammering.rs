//! Hammering A through a death, or through the end of the time that was paid for.

use naqbu_machine::{Seeding, Setup};
use naqbu_records::Millis;
use naqbu_rules::Fate;

use crate::fixtures::{as_guest, coin_mode, die, doomed, title_with};
use crate::tester::Tester;

/// Milliseconds from one press to the next.
const PERIODS: [u64; 6] = [60, 125, 200, 420, 900, 1800];
const CREDITS: u32 = 3;

fn about_to_die(setup: Setup, is_guest: bool, has_paid: bool) -> Tester {
    let mut store = Tester::playing(doomed()).store;
    store.edit(|_, run| (run.header.guest, run.header.account.paid) = (is_guest, has_paid));
    store.add_credits(CREDITS);
    Tester::resuming(setup, store)
}

/// The screens that so long a spell of hammering passes through.
fn hammer(tester: &mut Tester, period: u64, span: Millis) -> Vec<&'static str> {
    let mut screens = Vec::new();
    for _ in 0..span.0 / period {
        tester.hammer("a", period, 1);
        screens.push(tester.screen());
        assert_eq!(tester.credits(), CREDITS, "every {period} ms, by {screens:?}");
    }
    screens.dedup();
    screens
}

#[test]
fn it_keeps_the_name_and_spends_no_credit() {
    for (seed, period) in (0..).zip(PERIODS) {
        let seeded = |setup| Setup { seeding: Seeding::Drawn(seed), ..setup };
        // A short paid life earns a free heir.
        for (setup, has_paid, last) in [
            (Setup::default(), false, "play"),
            (coin_mode(1, 0), true, "play"),
            (coin_mode(1, 0), false, "coin"),
        ] {
            let mut tester = about_to_die(seeded(setup), true, has_paid);
            let name = tester.hero().name;
            let screens = hammer(&mut tester, period, Millis(4000 + 10 * period));
            let path = ["tombstone", "name", "kinglist", "tombstone", last];
            assert!(screens.ends_with(&path), "every {period} ms: {screens:?}");
            assert_eq!((tester.store.score().score.name, tester.hero().name), (name, name));
        }
    }
}

#[test]
fn start_a_coin_or_a_pause_then_pays_for_the_heir() {
    let answers: [fn(&mut Tester); 3] = [
        |tester| tester.taps("start"),
        |tester| tester.taps("coin a"),
        |tester| {
            tester.wait(2000);
            tester.taps("a");
        },
    ];
    for answer in answers {
        let mut tester = about_to_die(coin_mode(1, 0), false, false);
        hammer(&mut tester, 200, Millis(8000));
        tester.assert_shows("START  Spend a credit");
        answer(&mut tester);
        assert_eq!((tester.game().fate(), tester.store.takings().paid_starts), (Fate::Alive, 1));
    }
}

#[test]
fn it_starts_no_paid_game_from_the_title() {
    let mut tester = about_to_die(coin_mode(1, 0), false, false);
    hammer(&mut tester, 200, Millis(8000));
    tester.taps("b b");
    assert_eq!(hammer(&mut tester, 200, Millis(8000)), ["title", "coin"]);
    tester.taps("b start");
    assert_eq!((tester.screen(), tester.credits()), ("play", CREDITS - 1));
}

#[test]
fn it_buys_no_more_time() {
    for period in PERIODS {
        let mut tester = title_with(coin_mode(1, 1));
        tester.taps("coin coin coin coin start a");
        tester.wait(55_000);
        let screens = hammer(&mut tester, period, Millis(60_000));
        assert!(screens.contains(&"continue-countdown") && screens.contains(&"time-up"));
    }
}

#[test]
fn hammering_that_begins_on_the_tombstone_keeps_the_name_too() {
    for (period, presses) in [(125, 5), (420, 4), (900, 14)] {
        let mut tester = as_guest(doomed());
        let name = tester.hero().name;
        die(&mut tester);
        tester.hammer("a", period, presses);
        assert_eq!((tester.screen(), tester.store.score().score.name), ("kinglist", name));
    }
}

#[test]
fn deliberate_presses_of_a_spell_and_start_or_d_finishes() {
    for done in ["start", "d"] {
        let mut tester = as_guest(doomed());
        die(&mut tester);
        for _ in 0..4 {
            tester.hammer("a", 1500, 1);
            tester.assert_shows("A  Add");
        }
        tester.taps(done);
        assert_eq!(tester.store.score().score.name.as_str(), "Aaa");
    }
}

#[test]
fn any_name_can_still_be_spelled() {
    for (taps, name) in [("a right a", "Ab"), ("b a a a", "Aaa")] {
        let mut tester = as_guest(doomed());
        die(&mut tester);
        tester.taps(&format!("a {taps} start"));
        assert_eq!(tester.store.score().score.name.as_str(), name);
    }
}
