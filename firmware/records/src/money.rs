//! Coins, credits, and what the books count.

use core::num::NonZeroU8;

use serde::{Deserialize, Serialize};

/// What has been paid for and not yet played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Purse {
    /// Whole credits.
    pub credits: u32,
    /// Coins toward the next one.
    pub coins: u32,
}

impl Purse {
    /// The purse once `tally` is added. The machine and the store both reckon with this.
    #[must_use]
    pub fn after(self, TakingsDelta { takings, coins_per_credit }: TakingsDelta) -> Self {
        let price = u32::from(coins_per_credit.get());
        let coins = self.coins.saturating_add(takings.coins);
        let gained = (coins / price).saturating_add(takings.service_credits);
        let credits = self.credits.saturating_add(gained).saturating_sub(takings.paid_starts);
        Self { credits, coins: coins % price }
    }
}

/// What the books count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Takings {
    /// Coins put in.
    pub coins: u32,
    /// Credits that the operator gave.
    pub service_credits: u32,
    /// Lives begun for nothing.
    pub free_starts: u32,
    /// Credits spent, on a life or on more time.
    pub paid_starts: u32,
    /// Time with a player's hero on screen.
    pub seconds_played: u32,
}

impl Takings {
    /// Both together.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self {
            coins: self.coins.saturating_add(other.coins),
            service_credits: self.service_credits.saturating_add(other.service_credits),
            free_starts: self.free_starts.saturating_add(other.free_starts),
            paid_starts: self.paid_starts.saturating_add(other.paid_starts),
            seconds_played: self.seconds_played.saturating_add(other.seconds_played),
        }
    }

    /// Whether there is nothing to count.
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }
}

/// Takings that the store has yet to count. They are a change, not a total, so that a machine
/// that could not read the purse cannot overwrite it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TakingsDelta {
    /// What has happened.
    pub takings: Takings,
    /// The price in force.
    pub coins_per_credit: NonZeroU8,
}

impl Default for TakingsDelta {
    fn default() -> Self {
        Self { takings: Takings::default(), coins_per_credit: NonZeroU8::MIN }
    }
}
