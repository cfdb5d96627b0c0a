use naqbu_records::{
    Collection, Currency, Money, Prices, Request, Reset, ServiceReply, ServiceRequest,
    SettingOverride, Takings, TakingsDelta,
};

use crate::test_flood::Clock;
use crate::test_store::{TestStore, restore_to};

fn insert(store: &mut TestStore, coins: u32, value: u64) {
    let prices = Prices { coin_value: Some(Money(value)), ..Prices::default() };
    let takings = Takings { coins, ..Takings::default() };
    store.commit(Request::Bank(TakingsDelta { takings, prices }));
}

fn collect(store: &mut TestStore) -> Collection {
    let reply = store.service(ServiceRequest::Collect);
    let ServiceReply::Collected(collection) = reply else { panic!("{reply:?}") };
    collection
}

/// The coins of each, oldest first.
fn collected(store: &TestStore) -> Vec<u32> {
    store.inspect().collections().unwrap().iter().map(|it| it.takings.coins).collect()
}

fn having_collected(counts: &[u32]) -> TestStore {
    let mut store = Clock::default().store();
    for &coins in counts {
        store.insert_coins(coins);
        collect(&mut store);
    }
    store
}

#[test]
fn a_collection_holds_the_coins_since_the_last_or_a_reset_at_their_worth_then() {
    let clock = Clock::default();
    let mut store = clock.store();
    store.choose(SettingOverride::Currency(Currency::new("GBP").unwrap()));
    insert(&mut store, 9, 20);
    store.service_done(ServiceRequest::Reset(Reset::Books));
    store.insert_coins(1);
    insert(&mut store, 2, 20);
    insert(&mut store, 4, 50);
    let first = collect(&mut store);
    let takings = first.takings;
    assert_eq!((takings.coins, takings.unvalued_coins(), takings.money), (7, 1, Money(240)));
    assert_eq!((first.at, first.currency.code()), (None, "GBP"));
    assert!(matches!(store.service(ServiceRequest::Collect), ServiceReply::Refused(_)));

    clock.set(0);
    insert(&mut store, 1, 100);
    let second = collect(&mut store);
    let ServiceReply::Books(books) = store.service(ServiceRequest::Books) else { panic!() };
    assert_eq!(second.at.unwrap().date, books.days[0].0);
    assert_eq!(books.collections, [second, first]);
    let sums = [books.lifetime, books.since_reset, books.days[0].1].map(|it| it.money.0);
    assert_eq!((sums, store.summary().purse.credits), ([520, 0, 100], 17));
    let contents = store.inspect().backup(&store.file("all"), None).unwrap().to_string();
    assert!(contents.contains(", £5.20 taken, 2 collections, "), "{contents}");
}

#[test]
fn a_restore_loses_and_doubles_no_collection_and_its_undoing_takes_out_only_what_it_added() {
    let old = having_collected(&[1, 2]);
    let backup = old.file("all");
    old.inspect().backup(&backup, None).unwrap();
    let card = having_collected(&[3]).close();
    restore_to(&card, &backup);
    let mut store = TestStore::open(card);
    store.insert_coins(4);
    collect(&mut store);
    assert_eq!(collected(&store), [1, 2, 3, 4]);

    let card = store.close();
    restore_to(&card, &card.path().join("naqbu.before-restore"));
    let store = TestStore::open(card);
    assert_eq!(collected(&store), [3, 4]);
    let card = store.close();
    (0..2).for_each(|_| restore_to(&card, &backup));
    assert_eq!(collected(&TestStore::open(card)), [1, 2, 3, 4]);
}

#[test]
fn collections_outlast_the_loss_of_the_database() {
    let mut store = having_collected(&[5, 6]);
    store.inner.maintain();
    let card = store.close();
    std::fs::remove_file(card.path().join("naqbu.db")).unwrap();
    assert_eq!(collected(&TestStore::open(card)), [5, 6]);
}

#[test]
fn a_later_backup_does_not_put_collected_coins_back_in_the_box() {
    let mut old = having_collected(&[1]);
    let [monday, tuesday] = [("monday", 10), ("tuesday", 2)].map(|(day, coins)| {
        old.insert_coins(coins);
        old.insert_coins(coins);
        old.inspect().backup(&old.file(day), None).unwrap();
        old.file(day)
    });
    let card = TestStore::new().close();
    restore_to(&card, &monday);
    let mut store = TestStore::open(card);
    collect(&mut store);
    let card = store.close();
    restore_to(&card, &tuesday);
    let mut store = TestStore::open(card);
    collect(&mut store);
    assert_eq!(collected(&store), [1, 20, 4]);
}
