use std::num::NonZeroU8;
use std::sync::{Arc, Mutex};

use naqbu_records::{
    Date, FloodBoard, Hour, Prices, Purse, Request, ServiceReply, ServiceRequest, SettingOverride,
    Takings, TakingsDelta, WeekTime, Weekday,
};
use naqbu_store::{Calendar, Day, StoreOptions};

use crate::test_flood::{Clock, credit, ending, paid};
use crate::test_store::TestStore;

#[test]
fn coins_toward_a_credit_outlast_a_restart() {
    let mut store = TestStore::new();
    let takings = Takings { coins: 7, service_credits: 1, paid_starts: 1, ..Takings::default() };
    let prices = Prices::flat(NonZeroU8::new(3).unwrap());
    store.commit(Request::Bank(TakingsDelta { takings, prices }));
    assert_eq!(store.restart().summary().purse, Purse { credits: 2, coins: 1, streak: 0 });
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

#[test]
fn the_books_the_report_and_todays_board_follow_the_business_day() {
    let clock = Clock::default();
    let mut store = clock.store();
    assert_eq!(store.summary().time, None);
    let mut hours_to = |day, hour: u8| {
        let is_then = |hours: &u64| {
            clock.set(*hours);
            let time = store.summary().time.unwrap();
            (time.weekday(), time.hour()) == (day, hour.into())
        };
        (24..24 * 8).find(is_then).unwrap()
    };
    // The test's time zone may be any, but Monday is 18 January 2027 in all of them.
    let midnight = hours_to(Weekday::Monday, 0);
    let (sunday, monday) = (Day::new(2027, 1, 17).unwrap(), Day::new(2027, 1, 18).unwrap());
    let days = |store: &TestStore| {
        let report = store.inner.handle().report(7).unwrap();
        (report.today.unwrap(), Vec::from_iter(report.days.iter().map(|it| (it.0, it.1.coins))))
    };
    store.choose(SettingOverride::DayEnds(Hour::from(4)));
    clock.set(midnight - 1);
    store.insert_coins(1);
    store.begin(paid(credit(1, 0)));
    store.finish(ending(1, "Ea", 10));
    clock.set(midnight + 3);
    store.insert_coins(2);
    assert_eq!(
        (days(&store), store.top(FloodBoard::Today)),
        ((sunday, vec![(sunday, 3)]), vec![1])
    );
    let wall_clock = store.summary().time.unwrap();
    assert!(WeekTime::new(Weekday::Monday, 3.into()).minutes_until(wall_clock) < 60);
    clock.set(midnight + 4);
    store.insert_coins(4);
    assert_eq!(
        (days(&store), store.top(FloodBoard::Today)),
        ((monday, vec![(monday, 4), (sunday, 3)]), vec![])
    );

    // Moving the end of the day back to Sunday hides nothing.
    store.choose(SettingOverride::DayEnds(Hour::from(6)));
    store.insert_coins(8);
    let ServiceReply::Books(books) = store.service(ServiceRequest::Books) else { panic!() };
    assert_eq!(
        [books.days[0], books.days[1], books.weeks[0], books.weeks[1]].map(|it| it.1.coins),
        [4, 11, 4, 11]
    );

    store.choose(SettingOverride::DayEnds(Hour::from(22)));
    clock.set(midnight - 2);
    assert_eq!(days(&store).0, monday);
}
