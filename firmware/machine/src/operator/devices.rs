//! The devices that are plugged in, and which of their contacts are closed.

use heapless::Vec;
use naqbu_records::{Contact, ContactStroke, DeviceId, Millis, Wiring};

use crate::input::{Familiarity, Signal};

/// A device that appears this soon after power-on was there all along.
const BOOT: Millis = Millis(15_000);

#[derive(Clone, Copy)]
struct PluggedDevice {
    device: DeviceId,
    familiarity: Familiarity,
    since: Millis,
    /// The wizard has had its chance to offer itself.
    is_greeted: bool,
}

/// What does not fit is not known of, and cannot be taught.
#[derive(Default)]
pub(crate) struct Devices {
    plugged: Vec<PluggedDevice, 32>,
    /// Each with the time that it closed.
    closed: Vec<(Contact, Millis), 32>,
    latest: Option<Contact>,
}

impl Devices {
    pub(crate) fn note(&mut self, signal: Signal, now: Millis) {
        match signal {
            Signal::Plugged(device, familiarity) => {
                let entry = PluggedDevice { device, familiarity, since: now, is_greeted: false };
                self.plugged.push(entry).ok();
            }
            // The first of two, since a replugged device may be heard of before its loss is.
            Signal::Unplugged(device) => {
                if let Some(place) = self.plugged.iter().position(|entry| entry.device == device) {
                    self.plugged.remove(place);
                }
            }
            Signal::Closed(contact) => {
                self.closed.push((contact, now)).ok();
                self.latest = Some(contact);
            }
            Signal::Opened(contact) => self.closed.retain(|(other, _)| *other != contact),
            Signal::Jammed(_) | Signal::Freed(_) => {}
        }
    }

    pub(super) fn count(&self) -> usize {
        self.plugged.len()
    }

    pub(super) fn latest(&self) -> Option<Contact> {
        self.latest
    }

    pub(super) fn closed(&self) -> impl Iterator<Item = (Contact, Millis)> {
        self.closed.iter().copied()
    }

    pub(crate) fn familiarity(&self, device: DeviceId) -> Option<Familiarity> {
        self.plugged.iter().find(|entry| entry.device == device).map(|entry| entry.familiarity)
    }

    pub(super) fn has_unknown_device(&self) -> bool {
        self.plugged.iter().any(|entry| entry.familiarity != Familiarity::Known)
    }

    /// Whether any working control is plugged in, but for those that `is_excepted`.
    pub(crate) fn has_controls_besides(&self, is_excepted: impl Fn(DeviceId) -> bool) -> bool {
        let works = |entry: &PluggedDevice| entry.familiarity != Familiarity::Unknown;
        self.plugged.iter().any(|entry| works(entry) && !is_excepted(entry.device))
    }

    /// The one button that is down, if there is just one, and since when.
    pub(crate) fn lone_button(&self) -> Option<(Contact, Millis)> {
        let mut buttons =
            self.closed().filter(|(contact, _)| contact.stroke == ContactStroke::Press);
        buttons.next().filter(|_| buttons.next().is_none())
    }

    /// Whether the wizard should offer itself, which it does once for each device. A second
    /// player's encoder beside a taught one is not asked about at every boot.
    pub(crate) fn should_offer_wizard(&mut self, taught: &Wiring, trusts_guesses: bool) -> bool {
        let has_taught_device = self.plugged.iter().any(|entry| taught.knows(entry.device));
        let mut is_wanted = false;
        for entry in self.plugged.iter_mut().filter(|entry| !entry.is_greeted) {
            let is_spare = entry.since < BOOT && has_taught_device;
            is_wanted |= match entry.familiarity {
                Familiarity::Known => false,
                Familiarity::Guessed => !trusts_guesses && !is_spare,
                Familiarity::Unknown => !is_spare,
            };
            entry.is_greeted = true;
        }
        is_wanted
    }

    pub(crate) fn has_new_device(&self) -> bool {
        self.plugged.last().is_some_and(|entry| !entry.is_greeted)
    }
}
