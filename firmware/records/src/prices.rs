//! What coins buy.
//!
//! A tier is reckoned as extra coins. At two coins a credit, "2 credits for 3 coins" makes the
//! third coin count twice. So a tier only ever adds to the base price, and no odd coin is lost.

use core::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use crate::Money;

/// How many tiers there can be.
pub const MOST_TIERS: usize = 3;

/// So many credits for so many coins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tier {
    /// What it costs.
    pub coins: NonZeroU8,
    /// What it buys in all.
    pub credits: NonZeroU8,
}

/// The operator's tiers, in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tiers(pub [Option<Tier>; MOST_TIERS]);

impl Tiers {
    /// Those that are set.
    pub fn iter(self) -> impl Iterator<Item = Tier> {
        self.0.into_iter().flatten()
    }
}

/// What coins buy, and what they are worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prices {
    /// The base price.
    pub coins_per_credit: NonZeroU8,
    /// Better prices for more coins.
    pub tiers: Tiers,
    /// What one coin is worth, if the operator has said.
    pub coin_value: Option<Money>,
}

impl Default for Prices {
    fn default() -> Self {
        Self::flat(NonZeroU8::MIN)
    }
}

impl Prices {
    /// A base price alone.
    pub fn flat(coins_per_credit: NonZeroU8) -> Self {
        Self { coins_per_credit, tiers: Tiers::default(), coin_value: None }
    }

    /// What so many coins are worth.
    pub fn value_of(self, coins: u32) -> Option<Money> {
        self.coin_value.map(|value| value.times(coins))
    }

    /// What to show players, cheapest first: the base price and each tier, leaving out any that
    /// the others equal or beat.
    pub fn offers(self) -> impl Iterator<Item = Tier> {
        let base = Tier { coins: self.coins_per_credit, credits: NonZeroU8::MIN };
        let mut all = [Some(base); MOST_TIERS + 1];
        for (index, tier) in self.tiers.0.into_iter().enumerate() {
            let is_repeat = all.contains(&tier);
            all[index + 1] = tier.filter(|&tier| !is_repeat && self.is_bargain(tier));
        }
        all.sort_unstable();
        let is_beaten = self.bonus(base.coins.get().into()) > 0;
        all.into_iter().flatten().filter(move |&offer| offer != base || !is_beaten)
    }

    /// Whether a tier gives more than its coins would buy without it.
    pub fn is_bargain(self, tier: Tier) -> bool {
        let others = Tiers(self.tiers.0.map(|other| other.filter(|&other| other != tier)));
        self.gain(tier) > Self { tiers: others, ..self }.bonus(tier.coins.get().into())
    }

    /// The extra coins that a tier amounts to.
    fn gain(self, Tier { coins, credits }: Tier) -> u64 {
        let at_base_price = u64::from(credits.get()) * u64::from(self.coins_per_credit.get());
        at_base_price.saturating_sub(coins.get().into())
    }

    /// The extra coins that so many in a row earn, by the best mix of tiers.
    pub(crate) fn bonus(self, coins: u32) -> u64 {
        let cost_and_gain = |tier: Tier| (u64::from(tier.coins.get()), self.gain(tier));
        let mut tiers = self.tiers.0.map(|tier| tier.map_or((1, 0), cost_and_gain));
        tiers.sort_unstable_by(|one, other| (other.1 * one.0).cmp(&(one.1 * other.0)));
        let [(best_cost, best_gain), (second_cost, second_gain), (third_cost, third_gain)] = tiers;
        // `best_cost` of any other tier could be swapped for the best without loss.
        let counts = |coins: u64, cost: u64| 0..=(coins / cost).min(best_cost - 1);
        let coins = u64::from(coins);
        let mut most = 0;
        for seconds in counts(coins, second_cost) {
            let left = coins - seconds * second_cost;
            for thirds in counts(left, third_cost) {
                let bests = (left - thirds * third_cost) / best_cost;
                most = most.max(bests * best_gain + seconds * second_gain + thirds * third_gain);
            }
        }
        most
    }
}
