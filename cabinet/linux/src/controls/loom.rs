//! Turns the positions of one device's buttons and axes into closed contacts.

use naqbu_host::Analogue;
use naqbu_records::ContactStroke;

use super::device::{Control, Identity, Travel};
use super::profile::Contact;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    /// Not yet seen at rest, so it does not count. The kernel reports zero for an axis that has
    /// yet to speak, which on many encoders reads as hard up and left.
    Untrusted,
    Open,
    Closed,
}

#[derive(Debug)]
struct Wire<Label> {
    label: Label,
    contact: Contact,
    travel: Travel,
    state: State,
}

impl<Label> Wire<Label> {
    /// How far `value` is along this wire's stroke. Values beyond the stated range exceed 100.
    fn percent(&self, value: i32) -> i64 {
        let (minimum, maximum) = (i64::from(self.travel.minimum), i64::from(self.travel.maximum));
        let value = i64::from(value);
        // Doubled, because the centre of 0 to 255 is not a whole number.
        let from_centre = 2 * value - minimum - maximum;
        let distance = match self.contact.stroke {
            ContactStroke::Press | ContactStroke::Trigger => value - minimum,
            ContactStroke::Negative => -from_centre,
            ContactStroke::Positive => from_centre,
        };
        (100 * distance).checked_div(maximum - minimum).unwrap_or(0)
    }
}

/// Some of one device's contacts, each under a label that others may share.
#[derive(Debug)]
pub struct Loom<Label> {
    wires: Vec<Wire<Label>>,
    thresholds: Analogue,
}

impl<Label: Copy> Loom<Label> {
    /// Of those `contacts` that the device has.
    pub fn new(
        contacts: impl Iterator<Item = (Label, Contact)>,
        device: &Identity,
        thresholds: Analogue,
    ) -> Self {
        let wire = |(label, contact): (Label, Contact)| {
            let travel = match contact.control {
                Control::Button(code) => {
                    device.buttons.get(&code).map(|_| Travel { minimum: 0, maximum: 1 })?
                }
                Control::Axis(code) => *device.axes.get(&code)?,
            };
            Some(Wire { label, contact, travel, state: State::Untrusted })
        };
        Self { wires: contacts.filter_map(wire).collect(), thresholds }
    }

    /// Moves every wire to its control's position, if `position` knows it.
    pub fn update(&mut self, position: impl Fn(Control) -> Option<i32>) {
        let on = i64::from(self.thresholds.on_percent);
        let off = i64::from(self.thresholds.off_percent);
        for wire in &mut self.wires {
            match position(wire.contact.control).map(|value| wire.percent(value)) {
                Some(percent) if percent <= off => wire.state = State::Open,
                Some(percent) if percent >= on && wire.state == State::Open => {
                    wire.state = State::Closed;
                }
                _ => {}
            }
        }
    }

    pub fn labels(&self) -> impl Iterator<Item = Label> {
        self.wires.iter().map(|wire| wire.label)
    }

    pub fn closed(&self) -> Vec<(Label, usize)> {
        self.numbered(|wire| wire.state == State::Closed)
    }

    /// The buttons that have been down from the first. An axis may only be silent.
    pub fn jammed(&self) -> Vec<(Label, usize)> {
        self.numbered(|wire| {
            wire.state == State::Untrusted && wire.contact.stroke == ContactStroke::Press
        })
    }

    fn numbered(&self, is_wanted: impl Fn(&Wire<Label>) -> bool) -> Vec<(Label, usize)> {
        let wires = self.wires.iter().zip(0..).filter(|(wire, _)| is_wanted(wire));
        wires.map(|(wire, number)| (wire.label, number)).collect()
    }
}
