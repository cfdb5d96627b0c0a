//! What the card asks of the older game, when it goes back from an update.

use super::*;

/// A cabinet that had three coins when an update began, and whose tally has these marks.
fn on_trial(marks: &str) -> Cabinet {
    let cabinet = Cabinet::new();
    cabinet.store([coins_in(3)]);
    fs::create_dir(cabinet.path("copy")).unwrap();
    fs::copy(cabinet.path("state/naqbu.db"), cabinet.path("copy/naqbu.db")).unwrap();
    for folder in ["state", "copy"] {
        fs::write(cabinet.path(folder).join("trial-tally"), marks).unwrap();
    }
    cabinet
}

fn coins_in(coins: u32) -> Request {
    let takings = Takings { coins, ..Takings::default() };
    Request::Bank(TakingsDelta { takings, ..TakingsDelta::default() })
}

fn coins_booked(cabinet: &Cabinet) -> u32 {
    Inspection::open(&cabinet.path("state")).unwrap().books(None).unwrap().lifetime.coins
}

#[test]
fn a_failed_updates_state_stays_only_if_it_is_whole_and_gets_the_coin_that_it_lacks_once() {
    let cabinet = on_trial("cc");
    let check = || cabinet.run("keep-state copy");
    cabinet.store([coins_in(1)]);
    for _ in 0..2 {
        cabinet.print("keep-state copy");
        assert_eq!(coins_booked(&cabinet), 5);
    }

    let database = cabinet.path("state/naqbu.db");
    let whole = fs::read(&database).unwrap();
    let mut newer = whole.clone();
    // The last byte of SQLite's `user_version`.
    newer[63] = 100;
    fs::write(&database, newer).unwrap();
    assert_refused(check(), "is in format 100");
    fs::write(&database, &whole[..whole.len() - 1024]).unwrap();
    assert_refused(check(), "is damaged");
    cabinet.store([coins_in(9)]);
    assert_refused(check(), "damaged and repaired");
    fs::remove_dir_all(cabinet.path("state")).unwrap();
    cabinet.store([coins_in(9)]);
    assert_refused(check(), "another cabinet's");
}

#[test]
fn a_tally_is_booked_at_the_cabinets_prices_whatever_a_power_cut_added_to_it() {
    let cabinet = on_trial("ccs\0\0ccc");
    cabinet.configure("[coins]\ncoins_per_credit = 2\n");
    cabinet.store([Request::Override(SettingOverride::CoinValue(Some(Money(20))))]);
    cabinet.print("book-tally state/trial-tally");
    let store = Inspection::open(&cabinet.path("state")).unwrap();
    let (books, purse) = (store.books(None).unwrap().lifetime, store.credits().unwrap());
    assert_eq!((books.coins, books.service_credits, books.money), (8, 1, Money(100)));
    assert_eq!((purse.credits, purse.coins), (6, 1));
}

#[test]
fn the_books_beside_a_tally_bring_its_collections_and_spent_credits() {
    let cabinet = on_trial("ccc");
    let [trial_file, trial_books] =
        ["copy/trial-tally", "state/trial-tally.books"].map(|name| Some(cabinet.path(name)));
    let options = naqbu_store::StoreOptions { trial_file, trial_books, ..Default::default() };
    let mut newer = Store::open_with(&cabinet.path("copy"), options).unwrap();
    for request in [coins(2), Request::Service(ServiceRequest::Collect)] {
        newer.serve(&request);
    }
    cabinet.print("book-tally state/trial-tally");
    let store = Inspection::open(&cabinet.path("state")).unwrap();
    let books = store.books(None).unwrap();
    assert_eq!((books.lifetime.coins, books.since_reset.coins), (6, 1));
    assert_eq!((store.credits().unwrap().credits, store.collections().unwrap().len()), (5, 1));
}

#[test]
fn a_state_with_less_than_it_had_before_the_update_does_not_stay() {
    let cabinet = on_trial("c");
    Store::open(&cabinet.path("copy")).unwrap().serve(&coins_in(1));
    assert_refused(cabinet.run("keep-state copy"), "lacks money from before");
    assert_eq!(coins_booked(&cabinet), 3);
}

#[test]
fn a_backup_from_a_trial_that_was_undone_drops_no_later_coin() {
    for marks in ["", "cccc"] {
        let cabinet = on_trial(marks);
        let takings = Takings { seconds_played: 1, ..Takings::default() };
        let play = || Request::Bank(TakingsDelta { takings, ..TakingsDelta::default() });
        cabinet.store(marks.chars().map(|_| coins_in(1)).chain([play(), play(), play()]));
        cabinet.print("backup of-trial");
        fs::remove_dir_all(cabinet.path("state")).unwrap();
        fs::rename(cabinet.path("copy"), cabinet.path("state")).unwrap();
        cabinet.print("book-tally state/trial-tally");
        cabinet.store([coins_in(10)]);
        cabinet.print("restore --yes of-trial");
        assert_eq!(coins_booked(&cabinet) as usize, 13 + marks.len());
    }
}
