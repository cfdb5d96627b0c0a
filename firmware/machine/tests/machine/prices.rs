//! Prices in money, offers, and collections.

use std::num::NonZeroU8;

use naqbu_machine::{Monitor, Setup};
use naqbu_records::{Currency, Money, ServiceReply, ServiceRequest, SettingOverride, Tier, Tiers};

use crate::fixtures::{UPRIGHT, coin_mode, title_with};
use crate::service::in_service_menu;
use crate::tester::Tester;

fn priced(currency: &str, coin: u64, price: u8, tiers: [(u8, u8); 3]) -> Setup {
    let mut setup = coin_mode(price, 1);
    let tier = |(coins, credits)| {
        Some(Tier { coins: NonZeroU8::new(coins)?, credits: NonZeroU8::new(credits)? })
    };
    (setup.policy.currency, setup.policy.coin_value) =
        (Currency::new(currency).unwrap(), Some(Money(coin)));
    setup.policy.tiers = Tiers(tiers.map(tier));
    setup
}

#[test]
fn an_offer_set_by_stick_is_on_the_title_and_credits_reckon_by_it() {
    let mut tester = in_service_menu(&["Coins", "Free play", "Prices and offers"]);
    tester.taps("right down");
    tester.tap_times("right", 5);
    tester.choose("Offer 1");
    tester.taps("down");
    tester.assert_shows("It saves nothing");
    tester.taps("up a down a up b test");
    let mut tester = Tester::on_title(tester.store);
    tester.assert_shows_each(&["1 GAME", "$0.50", "3 GAMES", "$1\n", "INSERT COIN"]);
    tester.assert_hides("6 GAMES");
    tester.taps("start a");
    tester.assert_shows_each(&["1 game for $0.50", "3 games for $1"]);
    let credits = [(); 4].map(|()| {
        tester.taps("coin");
        tester.credits()
    });
    assert_eq!(credits, [1, 3, 4, 6]);

    tester.taps("test");
    tester.choose_each(&["Coins", "Prices and offers", "Offer 1"]);
    tester.taps("d");
    assert_eq!(tester.machine.policy().tiers, Tiers::default());
}

#[test]
fn the_demo_shows_each_offer_in_turn() {
    let mut tester = title_with(priced("USD", 100, 1, [(2, 3), (0, 0), (0, 0)]));
    tester.wait(52_000);
    assert_eq!(tester.screen(), "demo");
    tester.assert_shows("$1 a credit");
    tester.wait(4000);
    tester.assert_shows("3 for $2");
}

#[test]
fn the_dearest_prices_fit_wherever_a_coin_is_asked_for() {
    let setup = priced("CHF", 999_999, 10, [(99, 20), (199, 99), (255, 255)]);
    for monitor in [Monitor::default(), UPRIGHT] {
        let mut tester = title_with(setup).on(monitor);
        tester.assert_shows_each(&["255 GAMES", "2549997.45 CHF", "1 GAME"]);
        for _ in 0..20 {
            tester.wait(4000);
            tester.text();
        }
        for stroke in ["start", "a", "test"] {
            tester.taps(stroke);
            tester.text();
        }
        tester.choose_each(&["Coins", "Prices and offers", "Offer 3"]);
        tester.assert_shows("255 games");
        tester.taps("test");
        tester.tap_times("coin", 10);
        tester.taps("start a");
        tester.wait(30_000);
        tester.taps("right a");
        tester.wait(35_000);
        tester.assert_shows_each(&["PLAY ON?", "1 for 99999.90 CHF"]);
    }
}

#[test]
fn a_collection_is_one_press_and_is_kept() {
    let mut tester = title_with(priced("USD", 50, 1, [(0, 0); 3]));
    // This store has read no config.
    tester.store.set(SettingOverride::Currency(Currency::new("USD").unwrap()));
    tester.taps("coin coin coin test");
    tester.choose_each(&["Books", "Collect"]);
    assert_eq!(tester.page(), "done");
    tester.assert_shows("$1.50");
    tester.taps("b");
    assert!(tester.focused_row().unwrap().contains("0 coins"));
    tester.taps("a");
    assert_eq!(tester.page(), "failed");
    tester.taps("b left");
    assert!(tester.focused_row().unwrap().contains("$1.50"));
    let ServiceReply::Books(books) = tester.store.service(ServiceRequest::Books) else { panic!() };
    assert_eq!((books.collections.len(), books.since_reset.coins, books.lifetime.coins), (1, 0, 3));
}

#[test]
fn the_days_end_and_the_daily_backups_are_set_by_stick() {
    let mut tester = in_service_menu(&["Books", "The day ends at"]);
    tester.taps("right right right b");
    tester.choose_each(&["Data", "Daily backups"]);
    let policy = Tester::on_title(tester.store).machine.policy();
    assert_eq!((policy.day_ends.get(), policy.daily_backups), (4, 8));
}

#[test]
fn every_currency_on_offer_can_be_drawn() {
    let prices: String = Currency::COMMON.map(|it| Money(150).as_price(it).to_string()).concat();
    assert_eq!(prices.replace(naqbu_render::can_draw, ""), "");
}

#[test]
fn coins_for_more_time_earn_an_offer_and_a_lone_one_is_spent_after_a_moment() {
    for (coins, credits_left) in [(1, 0), (2, 2)] {
        let mut tester = title_with(priced("GBP", 50, 1, [(2, 3), (0, 0), (0, 0)]));
        tester.taps("coin start a");
        tester.wait(61_000);
        assert_eq!(tester.screen(), "continue-countdown");
        for _ in 0..coins {
            tester.taps("coin");
            tester.wait(3000);
        }
        tester.wait(2000);
        assert_eq!((tester.screen(), tester.credits()), ("play", credits_left));
    }
}
