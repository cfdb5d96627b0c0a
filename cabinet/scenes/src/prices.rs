//! The named scenes of prices in money, collections and opening hours.

use std::num::NonZeroU8;

use naqbu_machine::stage::{Menu, Purchase, ServiceAction, ServicePage, Stage};
use naqbu_records::{
    Admission, Books, Collection, Currency, DailyBackup, Date, Hour, LocalTime, Minutes, Money,
    Purse, Reply, Schedule, ServiceReply, SettingOverride, Takings, Tier, Tiers, WeekTime, Weekday,
};
use naqbu_rules::Direction;
use naqbu_ui::input::{Button, Gesture};

use crate::games::veteran;
use crate::service::{answer, open, takings};
use crate::staging::{Staging, still};

const COIN: Money = Money(50);

pub(crate) const SCREENS: &[Staging] = &[
    still("title-prices", priced),
    still("coin-prices", |s| {
        priced(s);
        s.open(Menu::Price(Purchase::Guest));
    }),
    still("continue-prices", |s| {
        priced(s);
        s.override_setting(SettingOverride::TimeLimit(NonZeroU8::new(5).map(Minutes)));
        s.play(veteran());
        s.run_out_of_time();
    }),
    still("title-free-hour", |s| at(s, Weekday::Friday, 17)),
    still("closed", |s| {
        at(s, Weekday::Tuesday, 4);
        s.summary().purse = Purse { credits: 1, ..Purse::default() };
        s.0.tick(s.now() + naqbu_records::Millis(1));
    }),
    still("service-prices", |s| {
        priced(s);
        open(s, &[ServicePage::Coins, ServicePage::Prices]);
    }),
    still("service-offer", |s| {
        priced(s);
        open(s, &[ServicePage::Prices, ServicePage::Offer { slot: 0, tier: tier(2, 3) }]);
    }),
    still("service-hours", hours),
    still("service-hours-marking", marking),
    still("service-hours-marked", |s| {
        marking(s);
        s.gesture(Gesture::Button(Button::A));
    }),
    still("service-copy-day", |s| {
        hours(s);
        s.gesture(Gesture::Button(Button::D));
    }),
    still("service-takings", |s| books(s, 0)),
    still("service-collections", |s| books(s, 4)),
    still("service-collected", |s| {
        books(s, 0);
        s.operate(ServiceAction::Collect);
        s.answer_task(Reply::Service(ServiceReply::Collected(collection((9, 388)))));
    }),
    still("service-daily-backup", |s| {
        s.summary().daily_backup = DailyBackup::Done { day: Some(in_march(9).date), kept: 7 };
        open(s, &[ServicePage::Data]);
    }),
];

fn tier(coins: u8, credits: u8) -> Tier {
    let [coins, credits] = [coins, credits].map(|it| NonZeroU8::new(it).unwrap_or(NonZeroU8::MIN));
    Tier { coins, credits }
}

fn dollars() -> Currency {
    Currency::new("USD").unwrap_or_default()
}

pub(crate) fn priced(stage: &mut Stage) {
    stage.override_setting(SettingOverride::FreePlay(false));
    stage.override_setting(SettingOverride::Currency(dollars()));
    stage.override_setting(SettingOverride::CoinValue(Some(COIN)));
    stage.override_setting(SettingOverride::Tiers(Tiers([
        Some(tier(2, 3)),
        Some(tier(4, 7)),
        None,
    ])));
}

/// In a bar that is shut from 01:00 to 11:00, and has two free hours on Fridays.
fn at(stage: &mut Stage, day: Weekday, hour: u8) {
    let (mut schedule, monday) =
        (Schedule::default(), WeekTime::new(Weekday::Monday, Hour::from(0)));
    for hour in (0..7 * 24).filter(|hour| (1..11).contains(&(hour % 24))) {
        schedule.set(monday.plus_minutes(60 * hour), Admission::Closed);
    }
    for hour in [17, 18] {
        schedule.set(WeekTime::new(Weekday::Friday, hour.into()), Admission::Free);
    }
    priced(stage);
    stage.override_setting(SettingOverride::Schedule(schedule));
    stage.set_time(WeekTime::new(day, hour.into()));
}

fn hours(stage: &mut Stage) {
    at(stage, Weekday::Wednesday, 12);
    open(stage, &[ServicePage::Coins, ServicePage::Hours]);
}

fn marking(stage: &mut Stage) {
    hours(stage);
    let push =
        |stage: &mut Stage, way, times| (0..times).for_each(|_| stage.gesture(Gesture::Push(way)));
    push(stage, Direction::East, 12);
    stage.gesture(Gesture::Button(Button::A));
    push(stage, Direction::East, 1);
    push(stage, Direction::South, 4);
}

fn in_march(day: u8) -> LocalTime {
    LocalTime { date: Date { year: 2026, month: 3, day }, hour: 10, minute: 5 + day }
}

fn valued(coins: u32) -> Takings {
    Takings { money: COIN.times(coins), valued_coins: coins, ..takings(coins) }
}

fn collection((day, coins): (u8, u32)) -> Collection {
    Collection { at: Some(in_march(day)), takings: valued(coins), currency: dollars() }
}

fn books(stage: &mut Stage, tab: usize) {
    let [lifetime, since_reset, undated] = [2914, 388, 14].map(valued);
    let collections = [(6, 402), (4, 327), (1, 455)].map(collection).into();
    priced(stage);
    open(stage, &[ServicePage::Books]);
    stage.operate(ServiceAction::Tab(tab));
    answer(
        stage,
        ServiceReply::Books(Books {
            lifetime,
            since_reset,
            undated,
            collections,
            ..Books::default()
        }),
    );
}
