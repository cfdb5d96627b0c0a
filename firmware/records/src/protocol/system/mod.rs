//! The computer in the cabinet: its Wi-Fi, clock, power and updates.
//!
//! The host answers from what it already holds and carries out orders on another thread, so the
//! machine asks again to see how they went.

mod card;
mod clock;
mod wifi;

pub use self::card::*;
pub use self::clock::*;
pub use self::wifi::*;
use super::{LocalTime, Sentence};

/// Asks for the [`SystemStatus`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SystemQuery {
    /// Whether the operator is looking. Wi-Fi and the clock are kept up to date only meanwhile.
    pub is_watched: bool,
    /// The zones on screen.
    pub zones: Option<ZoneQuery>,
    /// To be set going first.
    pub order: Option<SystemOrder>,
}

/// What the operator can ask of the computer. Orders are carried out one at a time, in turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SystemOrder {
    /// Turn the radio on if it is off, and look for networks.
    Scan,
    /// Join a network and remember it. If that fails, the earlier one is joined again.
    Join(WifiLogin),
    /// Leave a network and forget its password.
    Forget(Ssid),
    /// Set the clock, which is then trusted.
    SetTime(LocalTime),
    /// Change the time zone.
    SetZone(ZoneName),
    /// Look for a new version of the card, and install it.
    Update,
    /// Save, and start the computer again.
    Restart,
    /// Save, and stop the computer.
    ShutDown,
}

/// A [`SystemOrder`] without its details.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the orders")]
pub enum OrderKind {
    Scan,
    Join,
    Forget,
    SetTime,
    SetZone,
    Update,
    Restart,
    ShutDown,
}

impl SystemOrder {
    /// Which order it is.
    pub fn kind(&self) -> OrderKind {
        match self {
            Self::Scan => OrderKind::Scan,
            Self::Join(_) => OrderKind::Join,
            Self::Forget(_) => OrderKind::Forget,
            Self::SetTime(_) => OrderKind::SetTime,
            Self::SetZone(_) => OrderKind::SetZone,
            Self::Update => OrderKind::Update,
            Self::Restart => OrderKind::Restart,
            Self::ShutDown => OrderKind::ShutDown,
        }
    }
}

/// How far an order has got.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "the firmware has no heap")]
pub enum OrderState {
    /// It is under way, or waiting its turn.
    Working,
    /// It was carried out.
    Done,
    /// It was not, for this reason.
    Failed(Sentence),
}

/// How things stand with the computer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SystemStatus {
    /// In the mirror, where none of it is real.
    pub is_simulated: bool,
    /// The game's version.
    pub version: VersionName,
    /// The latest order. The reply to an order already names it.
    pub order: Option<(OrderKind, OrderState)>,
    /// None until it has been watched for a moment.
    pub wifi: Option<Wifi>,
    /// Likewise.
    pub clock: Option<SystemClock>,
    /// The zones that were asked for, once the host has read the list.
    pub zones: Option<ZonePage>,
    /// None unless the cabinet runs from the card image.
    pub card: Option<Card>,
}
