//! Wi-Fi networks, and how the cabinet stands with them.

use core::fmt;

use heapless::{String, Vec};

use crate::Sentence;

/// How many Wi-Fi networks are listed.
pub const WIFI_ROWS: usize = 24;

/// The network connections.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Wifi {
    /// The radio.
    pub state: WifiState,
    /// The cabinet's address on the Wi-Fi network.
    pub address: Option<String<40>>,
    /// Its address on a network cable.
    pub cable_address: Option<String<40>>,
    /// The one that is joined, then those that are saved, then the others.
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
    /// It is off until the next scan.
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
