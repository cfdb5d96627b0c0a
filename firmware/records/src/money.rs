//! Coins, credits, and what the books count.

use serde::{Deserialize, Serialize};

use crate::{GameMode, Money, Prices};

/// What has been paid for and not yet played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Purse {
    /// Whole credits.
    pub credits: u32,
    /// Coins toward the next one.
    pub coins: u32,
    /// Coins put in since a credit was last spent, which count towards the tiers.
    pub streak: u32,
}

impl Purse {
    /// The purse once `delta` is added. The machine and the store both reckon with this.
    ///
    /// Spending a credit ends the streak. A delta that holds coins as well does not say which came
    /// first, so then the streak goes on, which can only favour the player.
    #[must_use]
    pub fn after(self, TakingsDelta { takings, prices }: TakingsDelta) -> Self {
        let (streak, bonus) = match takings.coins {
            0 if takings.paid_starts > 0 => (0, 0),
            0 => (self.streak, 0),
            _ if prices.tiers.iter().next().is_none() => (0, 0),
            coins => {
                let streak = self.streak.saturating_add(coins);
                (streak, prices.bonus(streak) - prices.bonus(self.streak))
            }
        };
        let price = u64::from(prices.coins_per_credit.get());
        let coins = u64::from(self.coins) + u64::from(takings.coins) + bonus;
        let gained = clamped(coins / price).saturating_add(takings.service_credits);
        let gained = gained.saturating_add(takings.flood.returned_credits);
        let credits = self.credits.saturating_add(gained).saturating_sub(takings.paid_starts);
        Self { credits, coins: clamped(coins % price), streak }
    }
}

fn clamped(count: u64) -> u32 {
    count.try_into().unwrap_or(u32::MAX)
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
    /// Credits spent, on a life or on more time. One that is later returned stays counted here.
    pub paid_starts: u32,
    /// Time with a player's hero on screen.
    pub seconds_played: u32,
    /// The Flood's part of all that. The rest is the Descent's.
    pub flood: GameTakings,
    /// What the coins were worth when they were taken. The store fills in this and the next.
    pub money: Money,
    /// How many of the coins had a worth then, and so are in that sum.
    pub valued_coins: u32,
}

/// What the books count for one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameTakings {
    /// Games and continues begun for nothing.
    pub free_starts: u32,
    /// Credits spent on a game or a continue.
    pub paid_starts: u32,
    /// How many of those starts were continues of the Flood.
    pub continues: u32,
    /// Credits given back, because the power or the service menu cut their play off.
    pub returned_credits: u32,
    /// Time in play.
    pub seconds_played: u32,
}

impl Takings {
    /// These of the Flood's, counted in the totals too.
    pub fn of_flood(flood: GameTakings) -> Self {
        let GameTakings { free_starts, paid_starts, seconds_played, .. } = flood;
        Self { free_starts, paid_starts, seconds_played, flood, ..Self::default() }
    }

    /// Both together.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self::combine([self, other], |[one, other]| one.saturating_add(other))
    }

    /// One game's part. Coins belong to neither.
    pub fn of_game(self, mode: GameMode) -> GameTakings {
        match mode {
            GameMode::Flood => self.flood,
            GameMode::Descent => GameTakings {
                free_starts: self.free_starts.saturating_sub(self.flood.free_starts),
                paid_starts: self.paid_starts.saturating_sub(self.flood.paid_starts),
                seconds_played: self.seconds_played.saturating_sub(self.flood.seconds_played),
                ..GameTakings::default()
            },
        }
    }

    /// Works out each count from the same count in each of `all`.
    pub fn combine<const N: usize>(all: [Self; N], work_out: impl Fn([u64; N]) -> u64) -> Self {
        let count = |of: fn(Self) -> u32| clamped(work_out(all.map(of).map(u64::from)));
        Self {
            coins: count(|it| it.coins),
            service_credits: count(|it| it.service_credits),
            free_starts: count(|it| it.free_starts),
            paid_starts: count(|it| it.paid_starts),
            seconds_played: count(|it| it.seconds_played),
            flood: GameTakings {
                free_starts: count(|it| it.flood.free_starts),
                paid_starts: count(|it| it.flood.paid_starts),
                continues: count(|it| it.flood.continues),
                returned_credits: count(|it| it.flood.returned_credits),
                seconds_played: count(|it| it.flood.seconds_played),
            },
            money: Money(work_out(all.map(|it| it.money.0))),
            valued_coins: count(|it| it.valued_coins),
        }
    }

    /// The coins that were taken before a coin's worth was set.
    pub fn unvalued_coins(self) -> u32 {
        self.coins.saturating_sub(self.valued_coins)
    }

    /// Whether there is nothing to count.
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }
}

/// Takings that the store has yet to count. They are a change, not a total, so that a machine
/// that could not read the purse cannot overwrite it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TakingsDelta {
    /// What has happened.
    pub takings: Takings,
    /// The prices in force.
    pub prices: Prices,
}

impl TakingsDelta {
    /// The takings as the books enter them, with the coins' worth.
    pub fn valued(self) -> Takings {
        let Self { takings, prices } = self;
        let value = prices.value_of(takings.coins);
        let valued_coins = value.map_or(0, |_| takings.coins);
        Takings { money: value.unwrap_or_default(), valued_coins, ..takings }
    }
}
