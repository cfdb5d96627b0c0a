//! Which contact of which device is which switch, as taught in the wiring wizard.

use heapless::Vec;
use serde::{Deserialize, Serialize};
use strum::EnumCount;

use crate::Switch;

/// Room for four whole panels.
const MOST_WIRES: usize = 4 * Switch::COUNT;

/// One device in one socket. The host derives it, and it outlasts a reboot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DeviceId(pub u64);

/// The movement of a control that closes a contact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ContactStroke {
    /// A button goes down.
    Press,
    /// An axis leaves its centre for its minimum.
    Negative,
    /// An axis leaves its centre for its maximum.
    Positive,
    /// An axis leaves its minimum, where it rests.
    Trigger,
}

/// A button, or one stroke of an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contact {
    /// Whose it is.
    pub device: DeviceId,
    /// The device's own number for the button or axis.
    pub code: u16,
    /// How it closes.
    pub stroke: ContactStroke,
}

impl Contact {
    /// Whether both are strokes of one axis.
    pub fn shares_axis(self, other: Self) -> bool {
        let axis =
            |contact: Self| (contact.device, contact.code, contact.stroke != ContactStroke::Press);
        self.stroke != ContactStroke::Press && axis(self) == axis(other)
    }
}

/// Every taught contact, oldest first. A device that appears here has no other contacts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wiring(Vec<(Switch, Contact), MOST_WIRES>);

impl Wiring {
    /// What one device was taught.
    pub fn of(&self, device: DeviceId) -> impl Iterator<Item = (Switch, Contact)> {
        self.0.iter().copied().filter(move |(_, contact)| contact.device == device)
    }

    /// Whether the device was taught anything.
    pub fn knows(&self, device: DeviceId) -> bool {
        self.of(device).next().is_some()
    }

    /// Whether nothing has been taught.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Replaces all that the lesson's devices knew. For want of room, the device taught longest
    /// ago is forgotten whole.
    pub fn learn(&mut self, lesson: &[(Switch, Contact)]) {
        lesson.iter().for_each(|(_, contact)| self.forget(contact.device));
        for &wire in lesson {
            if self.0.is_full() {
                self.forget(self.0[0].1.device);
            }
            self.0.push(wire).ok();
        }
    }

    fn forget(&mut self, device: DeviceId) {
        self.0.retain(|(_, contact)| contact.device != device);
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn a_fifth_panel_takes_the_place_of_the_first() {
        let mut wiring = Wiring::default();
        for device in [1, 2, 3, 4, 2, 5].map(DeviceId) {
            let wire =
                |(code, &switch)| (switch, Contact { device, code, stroke: ContactStroke::Press });
            wiring.learn(&(0..).zip(Switch::VARIANTS).map(wire).collect::<std::vec::Vec<_>>());
        }
        let known = [1, 2, 3, 4, 5].map(|device| wiring.of(DeviceId(device)).count());
        assert_eq!(known, [0, 13, 13, 13, 13]);
    }
}
