//! On macOS and Windows gilrs reads them, and its list of makes names a pad's buttons.

use std::collections::VecDeque;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use gilrs::ev::Code;
use gilrs::{Axis, Button, EventType, Gamepad, Gilrs, GilrsBuilder, MappingSource};
use naqbu_host::Controls;
use naqbu_machine::{Familiarity, Input};
use naqbu_records::{DeviceId, Switch, Wiring};
use naqbu_text::log;

use super::panel::{Pad, PadPanel, numbered_button};

/// DragonRise and Xin-Mo encoders. gilrs lists them as pads, with their buttons in another order.
const ENCODERS: [(u16, u16); 2] = [(0x0079, 0x0006), (0x16c0, 0x05e1)];

pub struct Gamepads {
    gilrs: Option<Gilrs>,
    panel: PadPanel,
    waiting: VecDeque<(SystemTime, Input)>,
}

impl Gamepads {
    /// A system that cannot give gamepads leaves the keyboard to play with.
    pub fn start(settings: &Controls, taught: &Wiring) -> Result<Self> {
        let builder = GilrsBuilder::new().with_default_filters(false).with_force_feedback(false);
        let gilrs = builder.build().map_err(|error| log(format_args!("no gamepads: {error}"))).ok();
        let mut panel = PadPanel::new(settings.analogue, taught.clone());
        let present = gilrs.iter().flat_map(Gilrs::gamepads);
        let inputs = present.flat_map(|(_, gamepad)| plug(&mut panel, &gamepad));
        let waiting = inputs.map(|input| (SystemTime::now(), input)).collect();
        Ok(Self { gilrs, panel, waiting })
    }

    /// The oldest input that is waiting, and how long ago it happened.
    pub fn next_input(&mut self) -> Option<(Duration, Input)> {
        let gilrs = self.gilrs.as_mut()?;
        while let Some(event) = gilrs.next_event() {
            let inputs = follow(&mut self.panel, &gilrs.gamepad(event.id), event.event);
            self.waiting.extend(inputs.into_iter().map(|input| (event.time, input)));
        }
        self.waiting.pop_front().map(|(at, input)| (at.elapsed().unwrap_or_default(), input))
    }

    pub fn rewire(&mut self, taught: &Wiring) {
        let inputs = self.panel.rewire(taught);
        self.waiting.extend(inputs.into_iter().map(|input| (SystemTime::now(), input)));
    }
}

fn plug(panel: &mut PadPanel, gamepad: &Gamepad<'_>) -> Vec<Input> {
    log(format_args!("controls: using {:?}", gamepad.name()));
    let is_known = is_encoder(gamepad) || has_named_buttons(gamepad);
    panel.plug(pad(gamepad), if is_known { Familiarity::Known } else { Familiarity::Guessed })
}

fn follow(panel: &mut PadPanel, gamepad: &Gamepad<'_>, event: EventType) -> Vec<Input> {
    match event {
        EventType::Connected => plug(panel, gamepad),
        EventType::Disconnected => panel.unplug(pad(gamepad)),
        EventType::ButtonPressed(button, code) | EventType::ButtonReleased(button, code) => {
            let usual = if has_named_buttons(gamepad) {
                named_button(button)
            } else {
                button_number(code).and_then(numbered_button)
            };
            let is_down = matches!(event, EventType::ButtonPressed(..));
            panel.button(pad(gamepad), short(code), usual, is_down)
        }
        EventType::AxisChanged(axis, position, code) => {
            let usual = match axis {
                Axis::LeftStickX | Axis::DPadX => Some([Switch::Left, Switch::Right]),
                Axis::LeftStickY | Axis::DPadY => Some([Switch::Down, Switch::Up]),
                _ => None,
            };
            panel.axis(pad(gamepad), short(code), usual, position)
        }
        _ => Vec::new(),
    }
}

fn pad(gamepad: &Gamepad<'_>) -> Pad {
    let (vendor, product) = make(gamepad);
    let device = DeviceId(u64::from(vendor) << 16 | u64::from(product));
    Pad { number: gamepad.id().into(), device }
}

/// Its USB vendor and product, from the id that gilrs keeps even after the pad has gone.
fn make(gamepad: &Gamepad<'_>) -> (u16, u16) {
    let id = gamepad.uuid();
    (u16::from_le_bytes([id[4], id[5]]), u16::from_le_bytes([id[8], id[9]]))
}

fn is_encoder(gamepad: &Gamepad<'_>) -> bool {
    ENCODERS.contains(&make(gamepad))
}

fn has_named_buttons(gamepad: &Gamepad<'_>) -> bool {
    // gilrs gives no id to the pads whose buttons Windows itself names.
    let is_named_by_windows = cfg!(windows) && gamepad.uuid() == [0; 16];
    let is_listed = gamepad.mapping_source() == MappingSource::SdlMappings;
    is_named_by_windows || is_listed && !is_encoder(gamepad)
}

/// As in `gamepad.toml`.
fn named_button(button: Button) -> Option<Switch> {
    Some(match button {
        Button::DPadUp => Switch::Up,
        Button::DPadDown => Switch::Down,
        Button::DPadLeft => Switch::Left,
        Button::DPadRight => Switch::Right,
        Button::South => Switch::A,
        Button::East => Switch::B,
        Button::West => Switch::C,
        Button::North => Switch::D,
        Button::LeftTrigger | Button::RightTrigger => Switch::E,
        Button::LeftTrigger2 | Button::RightTrigger2 => Switch::F,
        Button::Select => Switch::Coin,
        Button::Start => Switch::Start,
        _ => return None,
    })
}

/// A code's upper half is its kind. Windows counts buttons from zero in kind 0, and macOS from one
/// in HID's page 9.
fn button_number(code: Code) -> Option<u32> {
    let first = if cfg!(windows) { 0 } else { 9 << 16 | 1 };
    code.into_u32().checked_sub(first)
}

/// The low byte of each half, which is enough to tell a pad's controls apart.
fn short(code: Code) -> u16 {
    let [_, kind, _, number] = code.into_u32().to_be_bytes();
    u16::from_be_bytes([kind, number])
}
