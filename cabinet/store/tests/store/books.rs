use std::num::NonZeroU8;
use std::sync::{Arc, Mutex};

use naqbu_records::{Date, Purse, Request, ServiceReply, ServiceRequest, Takings, TakingsDelta};
use naqbu_store::{Calendar, Day, StoreOptions};

use crate::test_store::TestStore;

#[test]
fn coins_toward_a_credit_outlast_a_restart() {
    let mut store = TestStore::new();
    let takings = Takings { coins: 7, service_credits: 1, paid_starts: 1, ..Takings::default() };
    let coins_per_credit = NonZeroU8::new(3).unwrap();
    store.commit(Request::Bank(TakingsDelta { takings, coins_per_credit }));
    assert_eq!(store.restart().summary().purse, Purse { credits: 2, coins: 1 });
}

#[test]
fn takings_fall_in_their_day_and_week_however_the_clock_steps() {
    let clock = Arc::new(Mutex::new(None));
    let same_clock = Arc::clone(&clock);
    let calendar = Calendar::new(move || *same_clock.lock().unwrap());
    let options = StoreOptions { calendar, ..StoreOptions::default() };
    let mut store = TestStore::open_with(tempfile::tempdir().unwrap(), options);
    let dates = [
        (1970, 1, 1),
        (2028, 3, 1),
        (2099, 1, 1),
        (2028, 2, 27),
        (2028, 2, 23),
        (2027, 3, 8),
        (2027, 3, 7),
        (2028, 3, 1),
    ];
    for (bit, (year, month, day)) in dates.into_iter().enumerate() {
        *clock.lock().unwrap() = Day::new(year, month, day);
        store.insert_coins(1 << bit);
    }
    let ServiceReply::Books(books) = store.service(ServiceRequest::Books) else { panic!() };
    let totals = [books.lifetime, books.since_reset, books.undated];
    assert_eq!(totals.map(|total| total.coins), [255, 255, 1]);
    let coins = |rows: &[(Date, Takings)]| rows.iter().map(|row| row.1.coins).collect::<Vec<_>>();
    assert_eq!(coins(&books.days), [2 + 128, 0, 0, 8, 0, 0, 0]);
    assert_eq!(books.days[1].0, Date { year: 2028, month: 2, day: 29 });
    assert_eq!(coins(&books.weeks), [&[2 + 128, 8 + 16], &[0; 49][..], &[32]].concat());
    assert_eq!(books.weeks[0].0, Date { year: 2028, month: 2, day: 28 });

    let unset = store.inspect().books(None).unwrap();
    assert_eq!((unset.lifetime.coins, unset.days.len(), unset.weeks.len()), (255, 0, 0));
}
