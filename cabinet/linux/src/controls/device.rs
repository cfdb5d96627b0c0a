//! What the controls need from the kernel, as traits, so that tests can stand in for it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::io;
use std::time::{Duration, SystemTime};

use crc::{CRC_64_XZ, Crc};
use evdev::{AbsoluteAxisCode, BusType, KeyCode};
use naqbu_records::DeviceId;
use serde::Deserialize;

use crate::node::Node;

/// One button or axis of a device, by its evdev code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub enum Control {
    Button(u16),
    Axis(u16),
}

impl From<KeyCode> for Control {
    fn from(key: KeyCode) -> Self {
        Self::Button(key.0)
    }
}

impl From<AbsoluteAxisCode> for Control {
    fn from(axis: AbsoluteAxisCode) -> Self {
        Self::Axis(axis.0)
    }
}

/// The USB vendor and product.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct ProductId {
    pub vendor: u16,
    pub product: u16,
}

/// The ends of an axis's travel.
#[derive(Clone, Copy, Debug)]
pub struct Travel {
    pub minimum: i32,
    pub maximum: i32,
}

const BUTTON_TRAVEL: Travel = Travel { minimum: 0, maximum: 1 };

/// What a device says that it is.
#[derive(Clone, Debug)]
pub struct Identity {
    pub name: String,
    /// The socket that it is plugged into. Unlike its event number, this survives a reboot.
    pub physical_path: String,
    pub bus: BusType,
    pub id: ProductId,
    pub buttons: BTreeSet<u16>,
    pub axes: BTreeMap<u16, Travel>,
    /// Axes that report a distance, as a mouse's do.
    pub relative_axes: BTreeSet<u16>,
    /// Whether its surface lies over a screen.
    pub is_direct: bool,
}

impl Identity {
    /// This kind of device in this socket. Taught wiring is stored under it, so it must not change.
    pub fn socket(&self) -> DeviceId {
        let Self { name, physical_path, id: ProductId { vendor, product }, .. } = self;
        let key = format!("{physical_path}\n{vendor:04x}:{product:04x}\n{name}");
        DeviceId(Crc::<u64>::new(&CRC_64_XZ).checksum(key.as_bytes()))
    }

    /// None if the device lacks this control.
    pub fn travel(&self, control: Control) -> Option<Travel> {
        match control {
            Control::Button(code) => self.buttons.contains(&code).then_some(BUTTON_TRAVEL),
            Control::Axis(code) => self.axes.get(&code).copied(),
        }
    }

    pub fn has(&self, control: Control) -> bool {
        self.travel(control).is_some()
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let ProductId { vendor, product } = self.id;
        write!(out, "{:?} ({vendor:04x}:{product:04x})", self.name.trim())?;
        match self.physical_path.as_str() {
            "" => Ok(()),
            path => write!(out, " at {path}"),
        }
    }
}

/// The value of a button that the keyboard is repeating; 0 is up and 1 is down.
pub const REPEATED: i32 = 2;

/// One entry of a device's event stream.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    Moved(Control, i32),
    /// One of its relative axes has moved this far.
    MovedBy(u16, i32),
    /// The moves since the last report happened together, at this time by the wall clock.
    Report(SystemTime),
    /// The kernel's buffer overflowed, and events are missing.
    Dropped,
}

/// Where every control is now. One that is absent is at zero.
pub type Positions = BTreeMap<Control, i32>;

/// An open input device.
pub trait Device {
    fn identity(&self) -> Identity;

    /// Takes the device's events away from the console and every other program.
    fn grab(&mut self) -> io::Result<()>;

    fn ungrab(&mut self) -> io::Result<()>;

    /// Appends every waiting event, without blocking. An error means that the device has gone.
    fn read(&mut self, events: &mut Vec<Event>) -> io::Result<()>;

    fn positions(&self) -> io::Result<Positions>;
}

/// The input devices of a machine.
pub trait InputDevices {
    type Device: Device;

    /// Whether other programs must still get the events, so that no device is grabbed.
    const IS_SHARED: bool = false;

    fn nodes(&self) -> Vec<Node>;

    fn open(&self, node: &Node) -> io::Result<Self::Device>;

    /// Sleeps until one of these has something to read, or for `limit`.
    fn wait(&self, devices: &[&Self::Device], limit: Duration);
}
