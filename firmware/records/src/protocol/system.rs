//! The computer in the cabinet: its Wi-Fi, clock, power and updates.
//!
//! The host answers from what it already holds and carries out orders on another thread, so the
//! machine asks again to see how they went.

use core::fmt;

use heapless::{String, Vec};

use super::{LocalTime, Sentence};

/// How many Wi-Fi networks are listed.
pub const WIFI_ROWS: usize = 24;
/// How many regions or zones a page holds.
pub const ZONE_ROWS: usize = 14;

/// The version of the game or of the card.
pub type VersionName = String<40>;
/// A time zone such as `Europe/London`, or the start of one such as `Europe`.
pub type ZoneName = String<48>;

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

/// The network connections.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Wifi {
    /// The radio.
    pub state: WifiState,
    /// The cabinet's address on the Wi-Fi network.
    pub address: Option<String<40>>,
    /// Its address on a network cable.
    pub cable_address: Option<String<40>>,
    /// The one that is joined, then those that are saved, then the others by strength.
    pub networks: Vec<WifiNetwork, WIFI_ROWS>,
    /// Advice, such as that no country is set and so some networks cannot be seen.
    pub note: Option<Sentence>,
}

/// What the radio is doing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "the firmware has no heap")]
pub enum WifiState {
    /// Wi-Fi cannot be set up from here, for this reason.
    Unavailable(Sentence),
    /// It is off until [`SystemOrder::Scan`].
    Off,
    /// No network is joined.
    #[default]
    Idle,
    /// One is being joined.
    Joining,
    /// This one is.
    Joined(Ssid),
}

/// A network that is in range, or saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WifiNetwork {
    /// Its name.
    pub ssid: Ssid,
    /// From 0 to 100, if it is in range.
    pub signal: Option<u8>,
    /// What it takes to join it.
    pub security: WifiSecurity,
    /// Whether the cabinet remembers it, and so can forget it.
    pub is_saved: bool,
}

/// What it takes to join a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WifiSecurity {
    /// Nothing.
    Open,
    /// A password.
    Password,
    /// A user name or WEP, which cannot be set up from the stick.
    Unsupported,
}

/// What joins a network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WifiLogin {
    /// Its name.
    pub ssid: Ssid,
    /// None for an open network, or to use the saved one.
    pub password: Option<WifiPassword>,
    /// Whether the name was typed, since the network does not announce it.
    pub is_hidden: bool,
}

/// A network's name, which may be any bytes. It displays with `?` for what is not plain ASCII.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ssid(pub Vec<u8, 32>);

impl Ssid {
    /// None if it is empty or too long.
    pub fn new(name: impl AsRef<[u8]>) -> Option<Self> {
        Vec::from_slice(name.as_ref()).ok().filter(|name| !name.is_empty()).map(Self)
    }
}

impl fmt::Display for Ssid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = |letter| match letter {
            ' '..='~' => letter,
            '‘' | '’' => '\'',
            _ => '?',
        };
        let mut letters = self.0.utf8_chunks().flat_map(|chunk| {
            chunk.valid().chars().map(plain).chain(chunk.invalid().first().map(|_| '?'))
        });
        letters.try_for_each(|letter| fmt::Write::write_char(out, letter))
    }
}

/// A secret, which no log shows.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct WifiPassword(pub String<64>);

impl fmt::Debug for WifiPassword {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("(hidden)")
    }
}

/// The date, time and zone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SystemClock {
    /// As far as it is known.
    pub time: LocalTime,
    /// With none the time is a guess, and takings are not dated.
    pub source: Option<ClockSource>,
    /// Empty if the system's zone has no name.
    pub zone: ZoneName,
}

/// What confirms the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClockSource {
    /// A time server has set the clock since boot, so [`SystemOrder::SetTime`] is refused.
    TimeSync,
    /// A clock with a battery agrees with the system's.
    HardwareClock,
    /// The operator has given the time since boot.
    Operator,
}

impl fmt::Display for ClockSource {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::TimeSync => "time sync",
            Self::HardwareClock => "the hardware clock",
            Self::Operator => "the operator's word",
        })
    }
}

/// Which page of time zones to read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ZoneQuery {
    /// Empty for the list of regions.
    pub region: ZoneName,
    /// How many to pass over.
    pub skip: u32,
}

/// One page of regions, or of one region's zones, in alphabetical order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ZonePage {
    /// What was asked.
    pub query: ZoneQuery,
    /// How many the whole list holds.
    pub total: u32,
    /// Regions such as `Europe`, or whole names such as `Europe/Isle_of_Man`.
    pub rows: Vec<ZoneName, ZONE_ROWS>,
}

/// The state of the card image.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Card {
    /// The version that is running.
    pub version: VersionName,
    /// How the last or present update stands.
    pub update: CardUpdate,
    /// The version that failed to start, if the card has gone back from one.
    pub failed_version: Option<VersionName>,
    /// What is wrong in the boot partition's settings file, with its line.
    pub settings_mistake: Option<Sentence>,
}

/// How an update stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum CardUpdate {
    /// None has been looked for since power-on.
    #[default]
    Unchecked,
    /// One is being looked for, or fetched.
    Looking,
    /// There is nothing newer.
    NoneFound,
    /// This version is being written, and is so many percent done.
    Installing(VersionName, u8),
    /// This version starts at the next boot. The host restarts the cabinet once nobody is at it.
    Ready(VersionName),
    /// One was refused or could not be installed, and nothing has changed.
    Failed(Sentence),
}
