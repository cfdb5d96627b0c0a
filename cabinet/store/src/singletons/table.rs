//! The `singles` table. Each kind has a row from the start, so that a lost one is noticed.

use std::collections::BTreeSet;
use std::mem::discriminant;

use naqbu_records::{Policy, RunId, SettingOverride, Wiring, WorldTop};
use naqbu_rules::Turn;
use naqbu_text::log;
use rusqlite::types::Value;
use serde::{Deserialize, Serialize};
use strum::EnumCount;

use crate::error::{Failure, Result};
use crate::options::StoreOptions;
use crate::record::Flaw;
use crate::singletons::events::Events;
use crate::singletons::locks::{SealHash, WrongTries};
use crate::singletons::membership::Membership;
use crate::singletons::money::{Accounts, Restores};
use crate::singletons::names::RemovedNames;
use crate::singletons::server_clock::ServerClock;
use crate::singletons::settings::{
    CabinetId, CabinetLabel, CabinetName, RestoredSettings, SettingsInForce,
};
use crate::transaction::{TableRecord, Transaction};

const NOTICES_KEPT: usize = 16;

/// One of the variants of [`Singleton`].
pub(crate) trait SingletonKind: Sized + Into<Singleton> {
    const KIND: i64;

    fn extract(singleton: Singleton) -> Option<Self>;
}

macro_rules! singletons {
    ($($kind:literal $name:ident,)*) => {
        #[derive(Serialize, Deserialize)]
        #[expect(clippy::large_enum_variant, reason = "each is unwrapped as soon as it is read")]
        pub(crate) enum Singleton {
            $($name($name),)*
        }

        impl Singleton {
            pub fn defaults() -> Vec<Self> {
                vec![$(Self::$name($name::default()),)*]
            }

            fn kind(&self) -> i64 {
                match self {
                    $(Self::$name(_) => $kind,)*
                }
            }
        }

        $(impl From<$name> for Singleton {
            fn from(value: $name) -> Self {
                Self::$name(value)
            }
        }

        impl SingletonKind for $name {
            const KIND: i64 = $kind;

            fn extract(singleton: Singleton) -> Option<Self> {
                if let Singleton::$name(value) = singleton { Some(value) } else { None }
            }
        })*
    };
}

// They are stored by position, so a new one goes last.
singletons! {
    0 CabinetId,
    1 Overrides,
    2 ServiceCode,
    3 Wiring,
    4 Accounts,
    5 Notices,
    6 WrongTries,
    7 Crashes,
    8 WriteProbe,
    9 HiddenByServer,
    10 SyncCache,
    11 CabinetName,
    12 SettingsInForce,
    13 RestoredSettings,
    14 Restores,
    15 Events,
    16 ServerClock,
    17 Receipt,
    18 RemovedNames,
    19 WorldFlood,
    20 OffersGuide,
    21 Membership,
}

impl Singleton {
    /// Whether the spare settings file holds it too.
    pub fn is_setting(&self) -> bool {
        matches!(
            self,
            Self::CabinetId(_)
                | Self::Overrides(_)
                | Self::ServiceCode(_)
                | Self::Wiring(_)
                | Self::RestoredSettings(_)
                | Self::Membership(_)
        )
    }
}

impl TableRecord for Singleton {
    const TABLE: &str = "singles";
    const KEYS: &[&str] = &["kind"];
    const IS_STORED_TWICE: bool = true;

    fn keys(&self) -> Vec<Value> {
        vec![self.kind().into()]
    }
}

/// The operator's changes to the configured policy.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Overrides(pub heapless::Vec<SettingOverride, { SettingOverride::COUNT }>);

impl Overrides {
    pub fn make(&mut self, choice: SettingOverride) {
        self.0.retain(|other| discriminant(other) != discriminant(&choice));
        self.0.push(choice).ok();
        self.0.sort_unstable_by_key(|choice| <&str>::from(choice));
    }

    /// An override equal to the config's value would not show, yet would hide a later edit of it.
    pub fn drop_same_as(&mut self, configured: Policy, CabinetName(name): &CabinetName) {
        self.0.retain(|&choice| match choice {
            SettingOverride::Name(Some(chosen)) => Some(chosen.as_str()) != name.as_deref(),
            _ => configured.with(&[choice]) != configured,
        });
    }

    /// The name chosen at the cabinet, which wins over the config's.
    pub fn name(&self) -> Option<String> {
        let chosen = Policy::default().with(&self.0).name?;
        Some(chosen.as_str().to_owned())
    }
}

/// Whether first boot's guide is still to be offered.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct OffersGuide(pub bool);

/// What opens the service menu.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct ServiceCode(pub Option<SealHash>);

/// What the operator has yet to read, newest first.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Notices(pub Vec<String>);

/// The saves that were in play when the game crashed.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Crashes(pub Vec<(RunId, Turn)>);

/// Changed only to learn whether a disk that failed works again.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct WriteProbe(pub bool);

/// The names that the server's operator has hidden, in lower case.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct HiddenByServer(pub BTreeSet<String>);

/// What the sync worker remembers between boots, as a record of its own.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct SyncCache(pub Vec<u8>);

/// The last that the server gave with an acknowledgement.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Receipt(pub u64);

/// The world's all-time board of the Flood, as it was last fetched.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct WorldFlood(pub Option<WorldTop>);

impl Transaction<'_> {
    pub fn singleton<T: SingletonKind>(&self) -> Result<T> {
        let found = self.find(T::KIND.into())?.and_then(T::extract);
        found.ok_or_else(|| Failure::flawed(Singleton::TABLE, &Flaw::Missing))
    }

    pub fn set(&self, singleton: impl Into<Singleton>) -> Result<()> {
        let singleton = singleton.into();
        if self.put(&singleton)? && singleton.is_setting() {
            self.changed_settings.set(true);
        }
        Ok(())
    }

    pub fn change<T: SingletonKind>(&self, change: impl FnOnce(&mut T)) -> Result<()> {
        let mut value = self.singleton()?;
        change(&mut value);
        self.set(value)
    }

    pub fn label(&self) -> Result<CabinetLabel> {
        let name = self.singleton::<Overrides>()?.name().or(self.singleton::<CabinetName>()?.0);
        Ok(CabinetLabel { id: self.singleton()?, name })
    }

    /// The settings in force.
    pub fn policy(&self, options: &StoreOptions) -> Result<Policy> {
        Ok(options.configured.with(&self.singleton::<Overrides>()?.0))
    }

    /// Tells the operator, in the journal now and in the service menu later.
    pub fn notify_operator(&self, notice: String) -> Result<()> {
        log(&notice);
        self.change(|Notices(notices)| {
            notices.insert(0, notice);
            notices.truncate(NOTICES_KEPT);
        })
    }
}
