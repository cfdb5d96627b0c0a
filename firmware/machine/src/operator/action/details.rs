//! What tells apart pages and actions of one kind.

use naqbu_records::Reset;
use strum::{EnumCount, IntoStaticStr, VariantArray};

/// What cannot be undone, and so is asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confirmation {
    Reset(Reset),
    Code,
    Wiring,
    EndEvent,
    RemoveEvent,
    ClearHours,
    LeaveServer,
    Restart,
    ShutDown,
}

/// One of the numbers in a date and time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum ClockField {
    Year,
    Month,
    Day,
    Hour,
    Minute,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    Host(Trouble),
    Disk,
    /// One of the store's, by its place in their list.
    Damage(u8),
    Switches,
    Untaught,
    CardSettings,
    RolledBack,
    UpdateFailed,
    DailyBackup,
    /// There are opening hours, and no clock to keep them by.
    Clock,
}

/// Something wrong that only the host can know of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray)]
pub enum Trouble {
    /// The config file has a mistake, and the last good settings hold.
    Config,
    /// The King List server will not have this cabinet's scores.
    Server,
    /// Another program has grabbed a stick, keyboard or touchscreen.
    Controls,
}

/// What is being typed. As a string it is its page's name in a status report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum TextField {
    CabinetName,
    WifiName,
    WifiPassword,
    ServerAddress,
}

/// A page of the set-up guide, in order. As a string it is its name in a status report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", prefix = "guide-")]
pub enum GuideStep {
    /// Only at first boot.
    Welcome,
    Controls,
    Picture,
    Code,
    Name,
    Price,
    Wifi,
    Done,
}

/// What a row can ask of the computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SystemAction {
    Scan,
    /// Take up this row of the list of networks.
    PickNetwork(u8),
    /// Join the network that was picked, with no new password.
    Join,
    Forget,
    /// Take up this row of the list of regions, or of one region's zones.
    PickZone(u8),
    /// Make the time on the page the cabinet's.
    SetTime,
    Update,
}
