//! The controls on a desktop, where keyboards and mice are the window system's and nothing is
//! taken from other programs.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use anyhow::Result;
use evdev::KeyCode;
use evdev::raw_stream::RawDevice;
use naqbu_records::Wiring;

use super::device::InputDevices;
use super::roles::GAME_BUTTONS;
use super::{DeviceRules, Evdev, InputReceiver};
use crate::node::Node;

/// Starts reading every gamepad and joystick encoder, present and future.
pub fn start_on_desktop(rules: DeviceRules, taught: &Wiring) -> Result<InputReceiver> {
    super::start_on(GamepadNodes, rules, taught)
}

struct GamepadNodes;

impl InputDevices for GamepadNodes {
    type Device = RawDevice;

    const IS_SHARED: bool = true;

    /// sysfs tells what a device is without opening it, which a user may not do to a keyboard.
    fn nodes(&self) -> Vec<Node> {
        let mut nodes = Evdev.nodes();
        nodes.retain(|node| {
            let device = Path::new("/sys/class/input").join(format!("event{}/device", node.number));
            fs::read_to_string(device.join("capabilities/key")).is_ok_and(|keys| is_gamepad(&keys))
        });
        nodes
    }

    fn open(&self, node: &Node) -> io::Result<RawDevice> {
        Evdev.open(node)
    }

    fn wait(&self, devices: &[&RawDevice], limit: Duration) {
        Evdev.wait(devices, limit);
    }
}

/// `keys` has a bit for each key and button, in hexadecimal words with the highest first.
fn is_gamepad(keys: &str) -> bool {
    let has = |code: u16| {
        let (word, bit) = (u32::from(code) / usize::BITS, u32::from(code) % usize::BITS);
        let word = keys.split_whitespace().rev().nth(word as usize);
        word.and_then(|word| usize::from_str_radix(word, 16).ok())
            .is_some_and(|word| word >> bit & 1 == 1)
    };
    let types_or_points =
        [KeyCode::KEY_Q, KeyCode::BTN_LEFT, KeyCode::BTN_TOUCH, KeyCode::BTN_STYLUS];
    // A keyboard's media keys often include one game button.
    GAME_BUTTONS.into_iter().flatten().filter(|&code| has(code)).count() > 1
        && !types_or_points.iter().any(|key| has(key.0))
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    use super::is_gamepad;

    #[test]
    fn only_pads_and_encoders_are_read() {
        let devices = [
            ("buttons 288 to 299", "fff00000000 0 0 0 0\n", true),
            ("an Xbox pad", "7cdb000000000000 0 0 0 0\n", true),
            ("buttons 704 to 711", "ff 0 0 0 0 0 0 0 0 0 0 0\n", true),
            ("a keyboard", "fffffffffffffffe\n", false),
            ("a keyboard with game buttons", "ff 0 0 0 fffffffffffffffe\n", false),
            ("media keys", "1 0 0 e000000000000 0\n", false),
            ("a mouse", "1f0000 0 0 0 0\n", false),
            ("a tablet's buttons", "800 ff 0 0 0 0\n", false),
            ("a pad's motion sensor", "0\n", false),
        ];
        for (name, keys, is_read) in devices {
            assert_eq!(is_gamepad(keys), is_read, "{name}");
        }
    }
}
