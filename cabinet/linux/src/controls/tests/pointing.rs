//! Touchscreens and mice, as their drivers report them.

use evdev::{AbsoluteAxisCode as Axis, KeyCode, RelativeAxisCode as Relative};
use naqbu_host::{Controls, TouchPanel};
use naqbu_machine::{Finger, PointingDevice};
use naqbu_records::Rotate;

use super::fixtures::*;
use super::rig::{FakeDevice, Rig};
use crate::controls::PointerMotion::*;
use crate::controls::device::{Control, Event, Identity};
use crate::controls::pointer::PointerKind;
use crate::controls::{DeviceRules, PointerMotion};

const SLOT: Axis = Axis::ABS_MT_SLOT;
const ID: Axis = Axis::ABS_MT_TRACKING_ID;
const X: Axis = Axis::ABS_MT_POSITION_X;
const Y: Axis = Axis::ABS_MT_POSITION_Y;
const FIRST: Finger = Finger(0);
const SECOND: Finger = Finger(1);

/// Its places are its own values.
fn multitouch() -> Identity {
    let axes = [(&[Axis::ABS_X, Axis::ABS_Y, X, Y, ID][..], 0..=65535), (&[SLOT], 0..=39)];
    Identity { is_direct: true, ..device(UNKNOWN, [KeyCode::BTN_TOUCH.0], &axes) }
}

/// A resistive panel, whose driver does not say that it is direct.
fn single_touch() -> Identity {
    device(UNKNOWN, [KeyCode::BTN_TOUCH.0], &[(&[Axis::ABS_X, Axis::ABS_Y], -512..=511)])
}

fn mouse() -> Identity {
    let relative_axes = [Relative::REL_X.0, Relative::REL_Y.0, Relative::REL_WHEEL.0].into();
    Identity { relative_axes, ..device(UNKNOWN, 272..=287, &[]) }
}

/// A panel that has found one pointing device.
struct PointerRig {
    rig: Rig,
    plug: FakeDevice,
}

impl PointerRig {
    fn new(settings: &Controls, identity: Identity) -> Self {
        let mut rig = Rig::with(DeviceRules::load(settings).unwrap());
        let plug = rig.plug(0, identity);
        assert!(plug.state().grabbed);
        assert!(matches!(rig.panel.read_pointers()[..], [Plugged(_)]));
        assert_eq!(rig.everything(), [], "the wizard has heard of it");
        Self { rig, plug }
    }

    fn after<C: Into<Control> + Copy>(&mut self, moves: &[(C, i32)]) -> Vec<PointerMotion> {
        self.rig.send(&self.plug, moves);
        self.rig.panel.read_pointers()
    }
}

#[test]
fn pads_tablets_and_sensors_are_not_screens() {
    let with = |key: KeyCode, is_direct| {
        let mut identity = Identity { is_direct, ..multitouch() };
        identity.buttons.insert(key.0);
        PointerKind::of(&identity)
    };
    assert_eq!(with(KeyCode::BTN_TOOL_FINGER, false), None);
    assert_eq!(with(KeyCode::BTN_TOOL_PEN, false), None);
    assert_eq!(with(KeyCode::BTN_TOOL_FINGER, true), Some(PointerKind::Multitouch));
    assert_eq!(PointerKind::of(&Identity { buttons: [].into(), ..single_touch() }), None);
    let absolute_mouse = Identity { buttons: [KeyCode::BTN_LEFT.0].into(), ..single_touch() };
    assert_eq!(PointerKind::of(&absolute_mouse), Some(PointerKind::SingleTouch(KeyCode::BTN_LEFT)));
}

#[test]
fn each_finger_keeps_its_slot_and_the_values_that_the_kernel_does_not_repeat() {
    let mut screen = PointerRig::new(&Controls::default(), multitouch());
    let first_lands = [(ID, 7), (X, 10), (Y, 20), (Axis::ABS_X, 10)];
    assert_eq!(screen.after(&first_lands), [Down(FIRST, [10, 20])]);
    let second_lands = [(Y, 25), (SLOT, 1), (ID, 8), (X, 50)];
    assert_eq!(screen.after(&second_lands), [Move(FIRST, [10, 25]), Down(SECOND, [50, 0])]);
    let third_replaces_both = [(ID, -1), (SLOT, 0), (ID, 9)];
    assert_eq!(screen.after(&third_replaces_both), [Up(FIRST), Up(SECOND), Down(FIRST, [10, 25])]);
    assert_eq!(screen.after(&[(SLOT, 39), (ID, 10), (SLOT, -1), (X, 3)]), []);
}

#[test]
fn an_overflow_or_an_unplugging_makes_no_tap() {
    let mut screen = PointerRig::new(&Controls::default(), multitouch());
    screen.after(&[(ID, 7)]);
    screen.plug.state().events = vec![Event::Dropped];
    assert_eq!(screen.after(&[(X, 1)]), [Lost(FIRST)]);
    assert_eq!(screen.after(&[(X, 2)]), []);
    assert_eq!(screen.after(&[(ID, -1)]), []);
    assert_eq!(screen.after(&[(ID, 8)]), [Down(FIRST, [2, 0])]);
    screen.plug.state().unplugged = true;
    assert_eq!(screen.rig.panel.read_pointers(), [Lost(FIRST), Unplugged(PointingDevice::Touch)]);
}

#[test]
fn a_panel_of_any_range_and_mounting_finds_the_displays_corner() {
    let (near, far) = (32, u16::MAX - 32);
    for (rotation, mirrored, corner) in [
        (Rotate::Not, false, [near, 0]),
        (Rotate::Not, true, [far, 0]),
        (Rotate::By90, false, [u16::MAX, near]),
        (Rotate::By180, false, [far, u16::MAX]),
        (Rotate::By270, true, [0, near]),
    ] {
        let settings = Controls { touch: TouchPanel { rotation, mirrored }, ..Controls::default() };
        let mut screen = PointerRig::new(&settings, single_touch());
        let [x, y] = [Axis::ABS_X, Axis::ABS_Y].map(Control::from);
        let touch = [(x, -512), (y, i32::MIN), (KeyCode::BTN_TOUCH.into(), 1)];
        assert_eq!(screen.after(&touch), [Down(FIRST, corner)]);
        assert_eq!(screen.after(&[(KeyCode::BTN_TOUCH, 0)]), [Up(FIRST)]);
    }
}

#[test]
fn a_mouse_rolls_then_clicks_and_only_its_left_button_counts() {
    let mut mouse = PointerRig::new(&Controls::default(), mouse());
    let rolls = [(Relative::REL_X, 3), (Relative::REL_Y, -2), (Relative::REL_WHEEL, 1)];
    mouse.plug.state().events.extend(rolls.map(|(axis, by)| Event::MovedBy(axis.0, by)));
    assert_eq!(mouse.after(&[(KeyCode::BTN_LEFT, 1)]), [Roll([3, -2]), Wheel(1), Click]);
    assert_eq!(mouse.after(&[(KeyCode::BTN_RIGHT, 1)]), []);
    assert_eq!(mouse.after(&[(KeyCode::BTN_LEFT, 0)]), [Up(Finger::MOUSE)]);
}
