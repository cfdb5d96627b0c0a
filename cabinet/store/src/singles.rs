//! What a cabinet has exactly one of. Each has a row from the start, so that a lost one is noticed.

use std::collections::BTreeSet;
use std::mem::discriminant;

use naqbu_records::{Policy, RunId, SettingOverride, Wiring};
use naqbu_rules::Turn;
use rusqlite::types::Value;
use serde::{Deserialize, Serialize};
use strum::EnumCount;

use super::books::Till;
use super::locks::{Secret, WrongTries};
use super::record::Flaw;
use super::restore::Restores;
use super::session::{Filed, Session};
use super::settings::{CabinetName, RestoredSettings, SettingsInForce};
use super::{Failure, Result};
use crate::log;

const NOTICES_KEPT: usize = 16;

/// One of the variants of [`Single`].
pub(super) trait OneOf: Sized + Into<Single> {
    const KIND: i64;

    fn out_of(single: Single) -> Option<Self>;
}

macro_rules! singles {
    ($($kind:literal $name:ident,)*) => {
        #[derive(Serialize, Deserialize)]
        #[expect(clippy::large_enum_variant, reason = "each is unwrapped as soon as it is read")]
        pub(super) enum Single {
            $($name($name),)*
        }

        impl Single {
            pub fn defaults() -> Vec<Self> {
                vec![$(Self::$name($name::default()),)*]
            }

            fn kind(&self) -> i64 {
                match self {
                    $(Self::$name(_) => $kind,)*
                }
            }
        }

        $(impl From<$name> for Single {
            fn from(value: $name) -> Self {
                Self::$name(value)
            }
        }

        impl OneOf for $name {
            const KIND: i64 = $kind;

            fn out_of(single: Single) -> Option<Self> {
                if let Single::$name(value) = single { Some(value) } else { None }
            }
        })*
    };
}

// They are stored by position, so a new one goes last.
singles! {
    0 CabinetId,
    1 Choices,
    2 Code,
    3 Wiring,
    4 Till,
    5 Notices,
    6 WrongTries,
    7 Crashes,
    8 Probe,
    9 HiddenByServer,
    10 SyncNote,
    11 CabinetName,
    12 SettingsInForce,
    13 RestoredSettings,
    14 Restores,
}

impl Single {
    /// Whether the spare settings file holds it too.
    pub fn is_setting(&self) -> bool {
        matches!(
            self,
            Self::CabinetId(_)
                | Self::Choices(_)
                | Self::Code(_)
                | Self::Wiring(_)
                | Self::RestoredSettings(_)
        )
    }
}

impl Filed for Single {
    const TABLE: &str = "singles";
    const KEYS: &[&str] = &["kind"];
    const HAS_TWIN: bool = true;

    fn keys(&self) -> Vec<Value> {
        vec![self.kind().into()]
    }
}

/// Names one cabinet. It is drawn at first boot, and moves with a backup.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CabinetId(pub u128);

/// The operator's changes to the configured policy.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Choices(pub heapless::Vec<SettingOverride, { SettingOverride::COUNT }>);

impl Choices {
    pub fn make(&mut self, choice: SettingOverride) {
        self.0.retain(|other| discriminant(other) != discriminant(&choice));
        self.0.push(choice).ok();
        self.0.sort_unstable_by_key(|choice| <&str>::from(choice));
    }

    /// A choice that is the config's own value would go unmarked, and yet outlast a change there.
    pub fn drop_same_as(&mut self, configured: Policy) {
        self.0.retain(|&choice| configured.with(&[choice]) != configured);
    }
}

/// What opens the service menu.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Code(pub Option<Secret>);

/// What the operator has yet to read, newest first.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Notices(pub Vec<String>);

/// The saves that were in play when the game crashed.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Crashes(pub Vec<(RunId, Turn)>);

/// Changed only to learn whether a disk that failed works again.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Probe(pub bool);

/// The names that the server's operator has hidden, in lower case.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct HiddenByServer(pub BTreeSet<String>);

/// What the sync worker remembers between boots, as a record of its own.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct SyncNote(pub Vec<u8>);

impl Session<'_> {
    pub fn single<T: OneOf>(&self) -> Result<T> {
        let found = self.find(T::KIND.into())?.and_then(T::out_of);
        found.ok_or_else(|| Failure::flawed(Single::TABLE, &Flaw::Missing))
    }

    pub fn set(&self, single: impl Into<Single>) -> Result<()> {
        let single = single.into();
        if self.put(&single)? && single.is_setting() {
            self.changed_settings.set(true);
        }
        Ok(())
    }

    pub fn change<T: OneOf>(&self, change: impl FnOnce(&mut T)) -> Result<()> {
        let mut value = self.single()?;
        change(&mut value);
        self.set(value)
    }

    /// Tells the operator, in the journal now and in the service menu later.
    pub fn tell(&self, notice: String) -> Result<()> {
        log(&notice);
        self.change(|Notices(notices)| {
            notices.insert(0, notice);
            notices.truncate(NOTICES_KEPT);
        })
    }
}
