//! Between this version's books and the frozen ones.

use naqbu_records::{
    Collection, Currency, Date, GameTakings, LocalTime, Money, Payment, Purse, Takings,
};

use super::format::{Books, Collected, Counts};
use crate::error::Result;
use crate::singletons::money::{Accounts, BooksCopy};
use crate::singletons::settings::CabinetId;
use crate::system::calendar::Day;
use crate::tables::collections::{self, CollectionRecord};
use crate::transaction::Transaction;

impl Books {
    pub fn of(tx: &Transaction<'_>) -> Result<Self> {
        let BooksCopy { cabinet, accounts, days, .. } = BooksCopy::of(tx)?;
        let Purse { credits, coins, streak } = accounts.purse;
        let games = accounts.flood_credits.0.iter();
        Ok(Self {
            cabinet: cabinet.0,
            purse: [credits, coins, streak],
            open_credits: games.filter(|game| game.open == Some(Payment::Credit)).count() as u32,
            lifetime: counts(accounts.lifetime),
            since_reset: counts(accounts.since_reset),
            undated: counts(accounts.undated),
            days: days.into_iter().map(|(day, takings)| (day.0, counts(takings))).collect(),
            collections: collections::all(tx)?.iter().map(Collected::of).collect(),
        })
    }

    pub fn to_live(&self) -> BooksCopy {
        let [credits, coins, streak] = self.purse;
        BooksCopy {
            cabinet: CabinetId(self.cabinet),
            accounts: Accounts {
                purse: Purse { credits, coins, streak },
                lifetime: takings(self.lifetime),
                since_reset: takings(self.since_reset),
                undated: takings(self.undated),
                ..Accounts::default()
            },
            days: self.days.iter().map(|(&day, &counts)| (Day(day), takings(counts))).collect(),
            collections: self.collections.iter().map(|collected| collected.id).collect(),
        }
    }
}

impl Collected {
    fn of(CollectionRecord { id, collection }: &CollectionRecord) -> Self {
        let at = collection.at.map(|LocalTime { date, hour, minute }| {
            (date.year, [date.month, date.day, hour, minute])
        });
        let currency = collection.currency.code().into();
        Self { id: *id, at, counts: counts(collection.takings), currency }
    }

    pub fn to_live(&self) -> CollectionRecord {
        let at = self.at.map(|(year, [month, day, hour, minute])| LocalTime {
            date: Date { year, month, day },
            hour,
            minute,
        });
        let currency = Currency::new(&self.currency).unwrap_or_default();
        let collection = Collection { at, takings: takings(self.counts), currency };
        CollectionRecord { id: self.id, collection }
    }
}

fn counts(all: Takings) -> Counts {
    let numbers = [
        all.coins,
        all.service_credits,
        all.free_starts,
        all.paid_starts,
        all.seconds_played,
        all.flood.free_starts,
        all.flood.paid_starts,
        all.flood.continues,
        all.flood.returned_credits,
        all.flood.seconds_played,
        all.valued_coins,
    ];
    (numbers, all.money.0)
}

fn takings((numbers, money): Counts) -> Takings {
    let [
        coins,
        service_credits,
        free_starts,
        paid_starts,
        seconds_played,
        flood @ ..,
        valued_coins,
    ] = numbers;
    let flood = {
        let [free_starts, paid_starts, continues, returned_credits, seconds_played] = flood;
        GameTakings { free_starts, paid_starts, continues, returned_credits, seconds_played }
    };
    let money = Money(money);
    Takings {
        coins,
        service_credits,
        free_starts,
        paid_starts,
        seconds_played,
        flood,
        money,
        valued_coins,
    }
}
