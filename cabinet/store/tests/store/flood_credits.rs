//! Each of the Flood's credits is played or returned, once.

use std::fs;

use naqbu_records::{
    FloodBegin, FloodBoard, FloodEnd, GameMode, GameTakings, Payment, Prices, Purse, Request,
    Takings, TakingsDelta,
};

use crate::test_flood::{credit, ending, paid};
use crate::test_store::{TestStore, restore_to};

fn with_credits(coins: u32) -> TestStore {
    let mut store = TestStore::new();
    store.insert_coins(coins);
    store
}

/// The credits in hand, and the Flood's paid starts, continues and returned credits.
fn money(store: &mut TestStore) -> [u32; 4] {
    let (credits, books) = (store.summary().purse.credits, store.inspect().books(None).unwrap());
    let GameTakings { paid_starts, continues, returned_credits, .. } = books.lifetime.flood;
    assert_eq!(books.lifetime.paid_starts, paid_starts);
    assert_eq!(books.lifetime.of_game(GameMode::Descent), GameTakings::default());
    [credits, paid_starts, continues, returned_credits]
}

#[test]
fn every_request_can_be_sent_again() {
    let mut store = with_credits(5);
    for _ in 0..2 {
        assert_eq!(store.begin(paid(credit(1, 0))).0, 4);
    }
    for _ in 0..2 {
        store.finish(ending(1, "Ea", 10));
        assert_eq!(store.abandon(credit(1, 0)), 4);
    }
    for continues in [1, 1, 0] {
        assert_eq!(store.begin(paid(credit(1, continues))).0, 3);
    }
    for _ in 0..2 {
        assert_eq!(store.abandon(credit(1, 1)), 4);
        assert_eq!(store.begin(paid(credit(1, 1))).0, 4);
    }
    let mut store = store.restart();
    assert_eq!((money(&mut store), store.count("flood_games")), ([4, 2, 1, 1], 1));
}

#[test]
fn a_game_or_a_continue_that_is_cut_off_is_returned_at_the_next_start_only() {
    let mut store = with_credits(3);
    store.begin(paid(credit(1, 0)));
    let mut store = store.restart().restart();
    assert_eq!(money(&mut store), [3, 1, 0, 1]);

    store.begin(paid(credit(2, 0)));
    store.finish(FloodEnd { is_named: false, ..ending(2, "Anu", 10) });
    store.begin(paid(credit(2, 1)));
    // The first credit's end, sent again, is not the continue's.
    store.finish(ending(2, "Ea", 10));
    let mut store = store.restart().restart();
    assert_eq!((money(&mut store), store.top(FloodBoard::AllTime)), ([2, 3, 1, 2], vec![2]));

    store.begin(paid(credit(3, 0)));
    store.begin(paid(credit(3, 1)));
    store.finish(FloodEnd { continues: 1, ..ending(3, "Bel", 5) });
    assert_eq!(money(&mut store.restart()), [0, 5, 2, 2]);
}

#[test]
fn nothing_is_returned_that_was_not_paid() {
    let mut store = TestStore::new();
    store.begin(paid(credit(1, 0)));
    store.insert_coins(1);
    store.begin(FloodBegin { payment: Payment::Free, ..paid(credit(2, 0)) });
    assert_eq!([1, 2, 3].map(|game| store.abandon(credit(game, 0))), [1; 3]);
    assert_eq!(store.inspect().books(None).unwrap().lifetime.flood.free_starts, 2);
}

#[test]
fn coins_that_come_with_a_start_pay_for_it_and_odd_ones_outlast_its_return() {
    let mut store = TestStore::new();
    let coins = |coins| TakingsDelta {
        takings: Takings { coins, ..Takings::default() },
        prices: Prices::flat(3.try_into().unwrap()),
    };
    store.commit(Request::Bank(coins(1)));
    assert_eq!(store.begin(FloodBegin { takings: coins(4), ..paid(credit(1, 0)) }).0, 0);
    assert_eq!(store.restart().summary().purse, Purse { credits: 1, coins: 2, streak: 0 });
}

#[test]
fn a_copy_made_during_a_game_does_not_return_its_credit_after_it_was_played() {
    let mut store = with_credits(1);
    store.begin(paid(credit(1, 0)));
    store.inner.maintain();
    let elsewhere = tempfile::tempdir().unwrap();
    let backup = elsewhere.path().join("backup");
    fs::copy(store.file("naqbu.good"), &backup).unwrap();
    store.finish(ending(1, "Ea", 10));
    store.sql().execute("UPDATE flood_games SET record = x'00'", []).unwrap();
    assert_eq!(money(&mut store), [0, 1, 0, 0]);
    assert!(store.file("naqbu.db.damaged-1").exists());

    for folder in [store.close(), tempfile::tempdir().unwrap()] {
        restore_to(&folder, &backup);
        assert_eq!(money(&mut TestStore::open(folder)), [0, 1, 0, 0]);
    }
}
