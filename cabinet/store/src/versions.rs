//! The version of each kind of record: the format in which its layout last changed.
//!
//! To change a stored type, set its version here to [`FORMAT`], and tell its frozen type how to
//! fill what is new. No other kind of record is written any differently.

use naqbu_rules::{FloorRecord, RunRecord};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::archives::archive::{ArchiveEntry, ArchiveHeader};
use crate::archives::items::Item;
use crate::format_1;
use crate::record::{FORMAT, Record};
use crate::singletons::table::Singleton;
use crate::tables::books::DayRecord;
use crate::tables::collections::CollectionRecord;
use crate::tables::flood::game_record::GameRecord;
use crate::tables::flood::outbox::QueuedGame;
use crate::tables::flood::replays::ReplayRecord;
use crate::tables::heroes::{EncodedRun, Snapshot};
use crate::tables::houses::HouseRecord;
use crate::tables::outbox::{Cached, OutboxEntry};
use crate::tables::score_record::ScoreRecord;
use crate::tables::withdrawals::Withdrawal;

macro_rules! versions {
    ($($live:ty => $frozen:ty, $version:expr;)*) => {
        $(impl Record for $live {
            type Format1 = $frozen;

            fn version(&self) -> u32 {
                $version
            }
        })*
    };
}

versions! {
    ArchiveHeader => format_1::ArchiveHeader, FORMAT;
    DayRecord => format_1::DayRecord, 2;
    HouseRecord => format_1::HouseRecord, 2;
    EncodedRun => format_1::EncodedRun, 1;
    Snapshot => format_1::Snapshot, 1;
    RunRecord => format_1::game::RunRecord, 1;
    FloorRecord => format_1::game::FloorRecord, 1;
    ScoreRecord => format_1::ScoreRecord, 1;
    OutboxEntry => format_1::OutboxEntry, 1;
    GameRecord => format_1::Absent, 2;
    ReplayRecord => format_1::Absent, 2;
    QueuedGame => format_1::Absent, 2;
    Withdrawal => format_1::Absent, 2;
    CollectionRecord => format_1::Absent, 2;
}

impl Record for Singleton {
    type Format1 = format_1::Singleton;

    fn version(&self) -> u32 {
        match self {
            // SQLite's header has no checksum, so this record confirms the format given there.
            Self::CabinetId(_) => FORMAT,
            Self::ServiceCode(_)
            | Self::Wiring(_)
            | Self::Notices(_)
            | Self::Crashes(_)
            | Self::WriteProbe(_)
            | Self::HiddenByServer(_)
            | Self::SyncCache(_) => 1,
            Self::Overrides(_)
            | Self::Accounts(_)
            | Self::WrongTries(_)
            | Self::CabinetName(_)
            | Self::SettingsInForce(_)
            | Self::RestoredSettings(_)
            | Self::Restores(_)
            | Self::Events(_)
            | Self::ServerClock(_)
            | Self::Receipt(_)
            | Self::RemovedNames(_)
            | Self::WorldFlood(_)
            | Self::OffersGuide(_)
            | Self::Membership(_) => 2,
        }
    }
}

impl Record for ArchiveEntry {
    type Format1 = format_1::ArchiveEntry;

    fn version(&self) -> u32 {
        match self {
            Self::Item(Item::Singleton(singleton)) => singleton.version(),
            Self::Item(Item::Day(day)) => day.version(),
            Self::Item(Item::House(house)) => house.version(),
            Self::Item(Item::Hero(hero)) => hero.version(),
            Self::Item(Item::Score(score)) => score.version(),
            Self::Item(Item::OutboxEntry(entry)) => entry.version(),
            Self::Item(Item::FloodGame(game)) => game.version(),
            Self::Item(Item::Replay(replay)) => replay.version(),
            Self::Item(Item::QueuedGame(game)) => game.version(),
            Self::Item(Item::Withdrawal(withdrawal)) => withdrawal.version(),
            Self::Item(Item::Collection(collection)) => collection.version(),
            Self::Item(Item::Queued(_)) | Self::Ending(_) => 1,
        }
    }
}

impl<T: Serialize + DeserializeOwned> Record for Cached<T> {
    type Format1 = format_1::WorldBoards;

    fn version(&self) -> u32 {
        1
    }
}
