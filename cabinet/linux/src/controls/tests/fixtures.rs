//! Devices as the kernel describes them.

use std::ops::RangeInclusive;

use evdev::{AbsoluteAxisCode as Axis, BusType};

use crate::controls::device::{Identity, ProductId, Travel};

pub fn device(
    (vendor, product): (u16, u16),
    buttons: impl IntoIterator<Item = u16>,
    axes: &[(&[Axis], RangeInclusive<i32>)],
) -> Identity {
    let axes = axes.iter().flat_map(|(codes, range)| {
        let travel = Travel { minimum: *range.start(), maximum: *range.end() };
        codes.iter().map(move |code| (code.0, travel))
    });
    Identity {
        name: "Test device".into(),
        physical_path: "usb-1.1/input0".into(),
        bus: BusType::BUS_USB,
        id: ProductId { vendor, product },
        buttons: buttons.into_iter().collect(),
        axes: axes.collect(),
        relative_axes: [].into(),
        is_direct: false,
    }
}

const HAT: (&[Axis], RangeInclusive<i32>) = (&[Axis::ABS_HAT0X, Axis::ABS_HAT0Y], -1..=1);
pub const UNKNOWN: (u16, u16) = (0x1234, 0x5678);

pub fn dragonrise() -> Identity {
    let axes = [Axis::ABS_X, Axis::ABS_Y, Axis::ABS_Z, Axis::ABS_RX, Axis::ABS_RZ];
    device((0x0079, 0x0006), 288..=299, &[(&axes, 0..=255), HAT])
}

/// Both players on one device, as without the kernel's quirk.
pub fn xin_mo() -> Identity {
    let axes = [Axis::ABS_X, Axis::ABS_Y, Axis::ABS_Z, Axis::ABS_RX];
    device((0x16c0, 0x05e1), (288..=303).chain(704..=709), &[(&axes, -1..=1)])
}

pub fn xinput(trigger_maximum: i32) -> Identity {
    let sticks = [Axis::ABS_X, Axis::ABS_Y, Axis::ABS_RX, Axis::ABS_RY];
    let triggers = [Axis::ABS_Z, Axis::ABS_RZ];
    let buttons = [304, 305, 307, 308, 310, 311].into_iter().chain(314..=318);
    let axes = [(&sticks[..], -32768..=32767), (&triggers, 0..=trigger_maximum), HAT];
    device((0x045e, 0x028e), buttons, &axes)
}

/// A Hori Real Arcade Pro.EX, whose triggers are buttons.
pub fn xinput_stick() -> Identity {
    let sticks = [Axis::ABS_X, Axis::ABS_Y, Axis::ABS_RX, Axis::ABS_RY];
    let buttons = [304, 305, 307, 308].into_iter().chain(310..=318);
    device((0x0f0d, 0x0016), buttons, &[(&sticks, -32768..=32767), HAT])
}

/// A DualShock 4 or a DualSense, whose triggers are both axes and buttons.
pub fn playstation(product: u16) -> Identity {
    let axes = [Axis::ABS_X, Axis::ABS_Y, Axis::ABS_Z, Axis::ABS_RX, Axis::ABS_RY, Axis::ABS_RZ];
    let buttons = [304, 305, 307, 308].into_iter().chain(310..=318);
    device((0x054c, product), buttons, &[(&axes, 0..=255), HAT])
}

/// A plain HID gamepad, whose ABS_Z and ABS_RZ are a second stick.
pub fn hid_gamepad() -> Identity {
    let axes = [Axis::ABS_X, Axis::ABS_Y, Axis::ABS_Z, Axis::ABS_RZ];
    device(UNKNOWN, 304..=316, &[(&axes, 0..=255), HAT])
}

pub fn keyboard() -> Identity {
    device(UNKNOWN, 1..=127, &[])
}

pub fn i_pac() -> Identity {
    device((0xd209, 0x0410), 1..=127, &[])
}
