//! Touchscreens, mice and trackballs: their events, as motions that fit a screen of any size.

use std::io;
use std::mem::take;

use evdev::{AbsoluteAxisCode as Axis, KeyCode, RelativeAxisCode as Relative};
use naqbu_host::TouchPanel;
use naqbu_machine::{Finger, PointingDevice};
use naqbu_records::Rotate;

use super::device::{Control, Device, Event, Identity, Travel};

/// More fingers than these are not followed.
const SLOTS: usize = 10;
const MULTITOUCH: [Axis; 2] = [Axis::ABS_MT_POSITION_X, Axis::ABS_MT_POSITION_Y];
const SINGLE_TOUCH: [Axis; 2] = [Axis::ABS_X, Axis::ABS_Y];

/// Across and down the display, from 0 to `u16::MAX`.
pub type TouchPoint = [u16; 2];

/// One thing that a pointing device did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointerMotion {
    Plugged(PointingDevice),
    Unplugged(PointingDevice),
    Down(Finger, TouchPoint),
    Move(Finger, TouchPoint),
    Up(Finger),
    /// What became of it is not known, so it has made no tap.
    Lost(Finger),
    /// The mouse has moved right and towards the player.
    Roll([i32; 2]),
    Click,
    /// Notches away from the player.
    Wheel(i32),
}

/// What kind of pointing device it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointerKind {
    Mouse,
    /// It reports each finger in a slot of its own.
    Multitouch,
    /// It reports one place, and this button while it is touched.
    SingleTouch(KeyCode),
}

impl PointerKind {
    /// None for a touchpad or a drawing tablet, whose surface is not the screen.
    pub fn of(device: &Identity) -> Option<Self> {
        let has_key = |key: KeyCode| device.has(key.into());
        let has_axes = |axes: &[Axis]| axes.iter().all(|&axis| device.has(axis.into()));
        let has_relative = |axis: Relative| device.relative_axes.contains(&axis.0);
        let rolls = has_relative(Relative::REL_X) && has_relative(Relative::REL_Y);
        // Older drivers do not say that they are direct, but only pads and tablets name their tools.
        let is_screen = device.is_direct
            || !(has_key(KeyCode::BTN_TOOL_FINGER) || has_key(KeyCode::BTN_TOOL_PEN));
        if rolls && has_key(KeyCode::BTN_LEFT) {
            Some(Self::Mouse)
        } else if is_screen && has_axes(&MULTITOUCH) && has_axes(&[Axis::ABS_MT_SLOT]) {
            Some(Self::Multitouch)
        } else {
            let button =
                [KeyCode::BTN_TOUCH, KeyCode::BTN_LEFT].into_iter().find(|&key| has_key(key));
            button.filter(|_| is_screen && has_axes(&SINGLE_TOUCH)).map(Self::SingleTouch)
        }
    }

    pub fn name(self) -> &'static str {
        if self == Self::Mouse { "a mouse" } else { "a touchscreen" }
    }

    fn device(self) -> PointingDevice {
        if self == Self::Mouse { PointingDevice::Mouse } else { PointingDevice::Touch }
    }

    fn axes(self) -> [Axis; 2] {
        if self == Self::Multitouch { MULTITOUCH } else { SINGLE_TOUCH }
    }
}

#[derive(Clone, Copy, Default)]
struct TouchSlot {
    /// It outlasts a touch, because the kernel does not repeat a value.
    position: [i32; 2],
    is_down: bool,
    /// It has come down since the last report, perhaps in place of another finger.
    has_landed: bool,
    /// Its position as last reported to the machine.
    told: Option<TouchPoint>,
}

/// One grabbed pointing device.
pub struct Pointer<D> {
    pub device: D,
    pub identity: Identity,
    kind: PointerKind,
    mounting: TouchPanel,
    slots: [TouchSlot; SLOTS],
    /// The one that multitouch events are about.
    current: i32,
    rolled: [i32; 2],
    notches: i32,
    is_announced: bool,
    /// After an overflow, the rest of the broken report means nothing.
    discarding: bool,
}

impl<D: Device> Pointer<D> {
    /// A finger or a button that is down already counts only once it has come down again.
    pub fn new(device: D, kind: PointerKind, mounting: TouchPanel) -> io::Result<Self> {
        let mut pointer = Self {
            identity: device.identity(),
            device,
            kind,
            mounting,
            slots: Default::default(),
            current: 0,
            rolled: [0; 2],
            notches: 0,
            is_announced: false,
            discarding: false,
        };
        pointer.ask_position()?;
        Ok(pointer)
    }

    /// Appends what has happened. An error means that the device has gone.
    pub fn read(&mut self, motions: &mut Vec<PointerMotion>) -> io::Result<()> {
        if !std::mem::replace(&mut self.is_announced, true) {
            motions.push(PointerMotion::Plugged(self.kind.device()));
        }
        let mut events = Vec::new();
        let mut outcome = self.device.read(&mut events);
        for &event in &events {
            match (event, self.discarding) {
                (Event::Dropped, _) => {
                    self.discarding = true;
                    self.lose_fingers(motions);
                    outcome = outcome.and_then(|()| self.ask_position());
                }
                (Event::Report(_), true) => self.discarding = false,
                (_, true) => {}
                (Event::Report(_), false) => self.report(motions),
                (Event::Moved(control, value), false) => self.follow(control, value),
                (Event::MovedBy(code, distance), false) => self.roll(Relative(code), distance),
            }
        }
        if outcome.is_err() {
            self.lose_fingers(motions);
            motions.push(PointerMotion::Unplugged(self.kind.device()));
        }
        outcome
    }

    fn ask_position(&mut self) -> io::Result<()> {
        let positions = self.device.positions()?;
        let position = |axis: Axis| positions.get(&axis.into()).copied().unwrap_or(0);
        match self.kind {
            PointerKind::Multitouch => self.current = position(Axis::ABS_MT_SLOT),
            _ => self.slots[0].position = SINGLE_TOUCH.map(position),
        }
        Ok(())
    }

    fn follow(&mut self, control: Control, value: i32) {
        let (contact, is_down) = match self.kind {
            PointerKind::Multitouch if control == Axis::ABS_MT_SLOT.into() => {
                return self.current = value;
            }
            PointerKind::Multitouch => (Axis::ABS_MT_TRACKING_ID.into(), value >= 0),
            PointerKind::SingleTouch(button) => (button.into(), value != 0),
            PointerKind::Mouse => (KeyCode::BTN_LEFT.into(), value != 0),
        };
        let slot = usize::try_from(self.current).ok().and_then(|slot| self.slots.get_mut(slot));
        let Some(slot) = slot else { return };
        if control == contact {
            (slot.is_down, slot.has_landed) = (is_down, is_down);
        } else if let Some(axis) = self.kind.axes().iter().position(|&axis| control == axis.into())
        {
            slot.position[axis] = value;
        }
    }

    fn roll(&mut self, axis: Relative, distance: i32) {
        let total = match axis {
            Relative::REL_X => &mut self.rolled[0],
            Relative::REL_Y => &mut self.rolled[1],
            Relative::REL_WHEEL => &mut self.notches,
            _ => return,
        };
        *total = total.saturating_add(distance);
    }

    fn report(&mut self, motions: &mut Vec<PointerMotion>) {
        let (rolled, notches) = (take(&mut self.rolled), take(&mut self.notches));
        motions.extend((rolled != [0; 2]).then_some(PointerMotion::Roll(rolled)));
        motions.extend((notches != 0).then_some(PointerMotion::Wheel(notches)));
        // Lifted fingers are reported first, so that one finger after another is never a pinch.
        for index in 0..SLOTS {
            let (finger, slot) = (self.finger(index), &mut self.slots[index]);
            if (slot.has_landed || !slot.is_down) && slot.told.take().is_some() {
                motions.push(PointerMotion::Up(finger));
            }
        }
        for index in 0..SLOTS {
            let (finger, place) = (self.finger(index), self.place(self.slots[index].position));
            let slot = &mut self.slots[index];
            let motion = match (take(&mut slot.has_landed), slot.told) {
                (true, _) if self.kind == PointerKind::Mouse => PointerMotion::Click,
                (true, _) => PointerMotion::Down(finger, place),
                (false, Some(told)) if told != place => PointerMotion::Move(finger, place),
                _ => continue,
            };
            slot.told = Some(place);
            motions.push(motion);
        }
    }

    fn lose_fingers(&mut self, motions: &mut Vec<PointerMotion>) {
        for index in 0..SLOTS {
            let (finger, slot) = (self.finger(index), &mut self.slots[index]);
            motions.extend(slot.told.map(|_| PointerMotion::Lost(finger)));
            *slot = TouchSlot { position: slot.position, ..TouchSlot::default() };
        }
    }

    fn finger(&self, slot: usize) -> Finger {
        if self.kind == PointerKind::Mouse { Finger::MOUSE } else { Finger(slot as u8) }
    }

    fn place(&self, position: [i32; 2]) -> TouchPoint {
        let [across, down] = [0, 1].map(|axis| {
            let travel = self.identity.travel(self.kind.axes()[axis].into());
            travel.map_or(0, |travel| share(position[axis], travel))
        });
        let across = if self.mounting.mirrored { !across } else { across };
        match self.mounting.rotation {
            Rotate::Not => [across, down],
            Rotate::By90 => [!down, across],
            Rotate::By180 => [!across, !down],
            Rotate::By270 => [down, !across],
        }
    }
}

/// The middle of the value's part of the travel. Beyond either end is at that end.
fn share(value: i32, Travel { minimum, maximum }: Travel) -> u16 {
    let steps = i64::from(maximum) - i64::from(minimum) + 1;
    let halves = 2 * (i64::from(value) - i64::from(minimum)) + 1;
    (halves << 15).checked_div(steps).unwrap_or(0).clamp(0, u16::MAX.into()) as u16
}
