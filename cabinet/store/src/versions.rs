//! The version of each kind of record: the format in which its layout last changed.
//!
//! To change a stored type, set its version here to [`FORMAT`], and tell its frozen twin how to
//! fill what is new. No other kind of record is written any differently.

use naqbu_rules::{FloorRecord, RunRecord};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::archive::{Entry, Heading};
use super::books::DayRecord;
use super::format_1;
use super::heroes::{Hero, Snapshot};
use super::houses::HouseRecord;
use super::items::Item;
use super::outbox::{Note, OutboxEntry};
use super::record::{FORMAT, Record};
use super::scores::ScoreRecord;
use super::singles::Single;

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
    Heading => format_1::Heading, FORMAT;
    DayRecord => format_1::DayRecord, 1;
    HouseRecord => format_1::HouseRecord, 2;
    Hero => format_1::Hero, 1;
    Snapshot => format_1::Snapshot, 1;
    RunRecord => format_1::game::RunRecord, 1;
    FloorRecord => format_1::game::FloorRecord, 1;
    ScoreRecord => format_1::ScoreRecord, 1;
    OutboxEntry => format_1::OutboxEntry, 1;
}

impl Record for Single {
    type Format1 = format_1::Single;

    fn version(&self) -> u32 {
        match self {
            // SQLite's header has no checksum, so this record vouches for the format given there.
            Self::CabinetId(_) => FORMAT,
            Self::Choices(_)
            | Self::Code(_)
            | Self::Wiring(_)
            | Self::Till(_)
            | Self::Notices(_)
            | Self::Crashes(_)
            | Self::Probe(_)
            | Self::HiddenByServer(_)
            | Self::SyncNote(_) => 1,
            Self::WrongTries(_)
            | Self::CabinetName(_)
            | Self::SettingsInForce(_)
            | Self::RestoredSettings(_)
            | Self::Restores(_) => 2,
        }
    }
}

impl Record for Entry {
    type Format1 = format_1::Entry;

    fn version(&self) -> u32 {
        match self {
            Self::Item(Item::Single(single)) => single.version(),
            Self::Item(Item::Day(day)) => day.version(),
            Self::Item(Item::House(house)) => house.version(),
            Self::Item(Item::Hero(hero)) => hero.version(),
            Self::Item(Item::Score(score)) => score.version(),
            Self::Item(Item::OutboxEntry(parcel)) => parcel.version(),
            Self::Item(Item::Queued(_)) | Self::Ending(_) => 1,
        }
    }
}

impl<T: Serialize + DeserializeOwned> Record for Note<T> {
    type Format1 = format_1::WorldBoards;

    fn version(&self) -> u32 {
        1
    }
}
