//! Turns the positions of one device's buttons and axes into closed contacts.

use naqbu_host::Analogue;
use naqbu_records::ContactStroke;

use super::device::{Control, Identity, Travel};
use super::profile::ControlStroke;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ContactState {
    /// Not yet seen at rest, so it does not count. The kernel reports zero for an axis that has not
    /// yet sent an event, which on many encoders reads as hard up and left.
    Untrusted,
    Open,
    Closed,
}

#[derive(Debug)]
struct MappedContact<Label> {
    label: Label,
    contact: ControlStroke,
    travel: Travel,
    state: ContactState,
}

impl<Label> MappedContact<Label> {
    /// How far `value` is along this contact's stroke. Values beyond the stated range exceed 100.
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
pub struct ContactMap<Label> {
    entries: Vec<MappedContact<Label>>,
    thresholds: Analogue,
}

impl<Label: Copy> ContactMap<Label> {
    /// Of those `contacts` that the device has.
    pub fn new(
        contacts: impl Iterator<Item = (Label, ControlStroke)>,
        device: &Identity,
        thresholds: Analogue,
    ) -> Self {
        let mapped = |(label, contact): (Label, ControlStroke)| {
            let travel = device.travel(contact.control)?;
            Some(MappedContact { label, contact, travel, state: ContactState::Untrusted })
        };
        Self { entries: contacts.filter_map(mapped).collect(), thresholds }
    }

    /// Moves every contact to its control's position, if `position` knows it.
    pub fn update(&mut self, position: impl Fn(Control) -> Option<i32>) {
        let on = i64::from(self.thresholds.on_percent);
        let off = i64::from(self.thresholds.off_percent);
        for mapped in &mut self.entries {
            match position(mapped.contact.control).map(|value| mapped.percent(value)) {
                Some(percent) if percent <= off => mapped.state = ContactState::Open,
                Some(percent) if percent >= on && mapped.state == ContactState::Open => {
                    mapped.state = ContactState::Closed;
                }
                _ => {}
            }
        }
    }

    pub fn labels(&self) -> impl Iterator<Item = Label> {
        self.entries.iter().map(|mapped| mapped.label)
    }

    pub fn closed(&self) -> Vec<(Label, usize)> {
        self.numbered(|mapped| mapped.state == ContactState::Closed)
    }

    /// The buttons that have been down from the first. Axes are left out, since one may just not
    /// have sent an event yet.
    pub fn jammed(&self) -> Vec<(Label, usize)> {
        self.numbered(|mapped| {
            mapped.state == ContactState::Untrusted && mapped.contact.stroke == ContactStroke::Press
        })
    }

    fn numbered(&self, is_wanted: impl Fn(&MappedContact<Label>) -> bool) -> Vec<(Label, usize)> {
        let entries = self.entries.iter().zip(0..).filter(|(mapped, _)| is_wanted(mapped));
        entries.map(|(mapped, number)| (mapped.label, number)).collect()
    }
}
