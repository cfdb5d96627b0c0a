//! The devices that are plugged in, and which of their contacts are closed.

use heapless::Vec;
use naqbu_records::{Contact, ContactStroke, DeviceId, Millis, Wiring};

use crate::input::{Signal, Standing};

/// A device that appears this soon after power-on was there all along.
const BOOT: Millis = Millis(15_000);

#[derive(Clone, Copy)]
struct Socket {
    device: DeviceId,
    standing: Standing,
    since: Millis,
    /// The wizard has had its chance to offer itself.
    is_greeted: bool,
}

/// What does not fit is not known of, and cannot be taught.
#[derive(Default)]
pub(crate) struct Devices {
    plugged: Vec<Socket, 32>,
    /// Each with the time that it closed.
    closed: Vec<(Contact, Millis), 32>,
    latest: Option<Contact>,
}

impl Devices {
    pub(crate) fn note(&mut self, signal: Signal, now: Millis) {
        match signal {
            Signal::Plugged(device, standing) => {
                self.plugged.push(Socket { device, standing, since: now, is_greeted: false }).ok();
            }
            // The first of two, since a replugged device may be heard of before its loss is.
            Signal::Unplugged(device) => {
                if let Some(place) = self.plugged.iter().position(|socket| socket.device == device)
                {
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

    pub(crate) fn standing(&self, device: DeviceId) -> Option<Standing> {
        self.plugged.iter().find(|socket| socket.device == device).map(|socket| socket.standing)
    }

    pub(super) fn has_strangers(&self) -> bool {
        self.plugged.iter().any(|socket| socket.standing != Standing::Known)
    }

    /// Whether any working control is plugged in, but for those that `is_excepted`.
    pub(crate) fn has_controls_besides(&self, is_excepted: impl Fn(DeviceId) -> bool) -> bool {
        let works = |socket: &Socket| socket.standing != Standing::Unknown;
        self.plugged.iter().any(|socket| works(socket) && !is_excepted(socket.device))
    }

    /// The one button that is down, if there is just one, and since when.
    pub(crate) fn lone_button(&self) -> Option<(Contact, Millis)> {
        let mut buttons =
            self.closed().filter(|(contact, _)| contact.stroke == ContactStroke::Press);
        buttons.next().filter(|_| buttons.next().is_none())
    }

    /// Whether the wizard should offer itself, which it does once for each device. A second
    /// player's encoder beside a taught one is not asked about at every boot.
    pub(crate) fn greet(&mut self, taught: &Wiring, trusts_guesses: bool) -> bool {
        let mut is_wanted = false;
        for place in 0..self.plugged.len() {
            let socket = self.plugged[place];
            if !socket.is_greeted {
                let is_spare = socket.since < BOOT
                    && self.plugged.iter().any(|other| taught.knows(other.device));
                is_wanted |= match socket.standing {
                    Standing::Known => false,
                    Standing::Guessed => !trusts_guesses && !is_spare,
                    Standing::Unknown => !is_spare,
                };
                self.plugged[place].is_greeted = true;
            }
        }
        is_wanted
    }

    pub(crate) fn has_newcomers(&self) -> bool {
        self.plugged.last().is_some_and(|socket| !socket.is_greeted)
    }
}
