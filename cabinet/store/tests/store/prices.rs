//! The reckoning that the machine and the store share.

use naqbu_records::{Money, Prices, Purse, Request, Takings, TakingsDelta, Tier, Tiers};
use proptest::array::uniform3;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::test_flood::{credit, paid};
use crate::test_store::TestStore;

fn tier((credits, coins): (u8, u8)) -> Tier {
    Tier { credits: credits.try_into().unwrap(), coins: coins.try_into().unwrap() }
}

/// Each tier is so many credits for so many coins.
fn prices(base: u8, tiers: &[(u8, u8)]) -> Prices {
    let tiers = Tiers(std::array::from_fn(|index| tiers.get(index).copied().map(tier)));
    Prices { tiers, ..Prices::flat(base.try_into().unwrap()) }
}

fn any_prices() -> impl Strategy<Value = Prices> {
    (1..=5_u8, uniform3(option::of((1..=12_u8, 1..=12_u8)))).prop_map(|(base, tiers)| Prices {
        tiers: Tiers(tiers.map(|it| it.map(tier))),
        ..prices(base, &[])
    })
}

fn delta(coins: u32, paid_starts: u32, prices: Prices) -> TakingsDelta {
    TakingsDelta { takings: Takings { coins, paid_starts, ..Takings::default() }, prices }
}

/// The most credits that so many coins buy, by trying every purchase.
fn best_buy(coins: u32, prices: Prices) -> u32 {
    let all = || prices.tiers.iter().chain([tier((1, prices.coins_per_credit.get()))]);
    let mut best = vec![0];
    for total in 1..=coins as usize {
        let with = |tier: Tier| {
            Some(best[total.checked_sub(tier.coins.get().into())?] + u32::from(tier.credits.get()))
        };
        best.push(all().filter_map(with).max().unwrap_or(0));
    }
    best[coins as usize]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: if std::env::var_os("NAQBU_FULL").is_some() { 20_000 } else { 500 },
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn coins_buy_the_best_mix_of_prices_however_they_are_batched(
        prices in any_prices(),
        batches in vec(0..30_u32, 0..8),
    ) {
        let add = |purse: Purse, &coins: &u32| purse.after(delta(coins, 0, prices));
        let (purse, coins) = (batches.iter().fold(Purse::default(), add), batches.iter().sum());
        prop_assert_eq!(purse, add(Purse::default(), &coins));
        prop_assert_eq!(purse.credits, best_buy(coins, prices));
    }

    #[test]
    fn starts_batched_with_coins_never_cost_the_player_and_tiers_never_do(
        prices in any_prices(),
        batches in vec(vec(any::<bool>(), 1..5), 0..20),
    ) {
        let flat = Prices::flat(prices.coins_per_credit);
        let [mut batched, mut singly, mut at_base] = [Purse { credits: 80, ..Purse::default() }; 3];
        for batch in batches {
            let coins = batch.iter().filter(|&&is_coin| is_coin).count() as u32;
            batched = batched.after(delta(coins, batch.len() as u32 - coins, prices));
            for is_coin in batch {
                singly = singly.after(delta(is_coin.into(), (!is_coin).into(), prices));
                at_base = at_base.after(delta(is_coin.into(), (!is_coin).into(), flat));
            }
            prop_assert!(batched.credits >= singly.credits && singly.credits >= at_base.credits);
        }
    }

    #[test]
    fn each_offer_gives_what_it_says_and_no_better_one_is_left_out(prices in any_prices()) {
        let offers: Vec<_> = prices.offers().collect();
        prop_assert!(offers.is_sorted_by(|one, next| one.coins < next.coins));
        for offer in &offers {
            prop_assert_eq!(best_buy(offer.coins.get().into(), prices), u32::from(offer.credits.get()));
        }
        let shown = Tiers(prices.tiers.0.map(|tier| tier.filter(|tier| offers.contains(tier))));
        for coins in 0..=12 {
            prop_assert_eq!(best_buy(coins, Prices { tiers: shown, ..prices }), best_buy(coins, prices));
        }
    }
}

#[test]
fn the_largest_counts_and_prices_do_not_overflow() {
    let prices = Prices {
        coin_value: Some(Money(u64::MAX)),
        ..prices(255, &[(255, 1), (255, 254), (254, 255)])
    };
    let most = delta(u32::MAX, 0, prices);
    assert_eq!(Purse::default().after(most).after(most).credits, u32::MAX);
    assert_eq!(most.valued().and(most.valued()).money, Money(u64::MAX));
}

#[test]
fn progress_towards_a_tier_outlasts_a_power_cut_and_ends_at_a_start() {
    let coin = || Request::Bank(delta(1, 0, prices(1, &[(3, 2)])));
    let mut store = TestStore::new();
    store.commit(coin());
    let mut store = store.restart();
    store.commit(coin());
    store.commit(coin());
    assert_eq!(store.begin(paid(credit(1, 0))).0, 3);
    store.commit(coin());
    // The start is sent again, and then its credit is returned. Neither ends the new streak.
    assert_eq!(store.begin(paid(credit(1, 0))).0, 4);
    let mut store = store.restart();
    store.commit(coin());
    assert_eq!(store.summary().purse.credits, 7);
}
