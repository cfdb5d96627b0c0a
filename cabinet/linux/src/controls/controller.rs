//! One device, and the reading of its event stream.

use std::io;
use std::time::SystemTime;

use naqbu_machine::{Familiarity, Input, Signal};
use naqbu_records::{Contact, DeviceId, Switch};

use super::contact_map::ContactMap;
use super::device::{Control, Device, Event, Identity, Positions};
use super::roles::{ControlMeaning, DeviceRole};
use super::typing;

/// An input, and when the kernel saw it. A correction has no such time.
pub type StampedInput = (Option<SystemTime>, Input);

/// What the machine was last told about a device. Each closed contact has a number that tells it
/// from others with the same label. The default is a device that is not there.
#[derive(Default)]
struct Reported {
    familiarity: Option<(Familiarity, usize)>,
    closed: Vec<(Switch, usize)>,
    jammed: Vec<(Switch, usize)>,
    contacts: Vec<(Contact, usize)>,
}

/// A device that is part of the control panel.
pub struct Controller<D> {
    pub device: D,
    pub identity: Identity,
    pub id: DeviceId,
    role: DeviceRole,
    contacts: ContactMap<Contact>,
    positions: Positions,
    reported: Reported,
    /// Keys typed since the last report.
    typed: Vec<Input>,
    /// After an overflow, the rest of the broken report means nothing.
    discarding: bool,
    /// It is new or has a new role, which the machine has yet to hear.
    needs_report: bool,
}

impl<D: Device> Controller<D> {
    pub fn new(
        device: D,
        id: DeviceId,
        role: DeviceRole,
        contacts: ContactMap<Contact>,
    ) -> io::Result<Self> {
        let mut controller = Self {
            identity: device.identity(),
            device,
            id,
            role,
            contacts,
            positions: Positions::new(),
            reported: Reported::default(),
            typed: Vec::new(),
            discarding: false,
            needs_report: true,
        };
        controller.ask_positions()?;
        Ok(controller)
    }

    /// What is held in the old role opens, and counts in the new one only once it has been let go.
    pub fn change_role(&mut self, role: DeviceRole) {
        (self.role, self.needs_report) = (role, true);
        self.follow_positions();
    }

    /// Appends what has happened. If the device has gone, that ends with all its switches opening.
    pub fn read(&mut self, seen: &mut Vec<StampedInput>) -> io::Result<()> {
        let mut events = Vec::new();
        let mut outcome = self.device.read(&mut events);
        if std::mem::take(&mut self.needs_report) {
            let first_report = events.iter().find_map(|event| match event {
                Event::Report(time) => Some(*time),
                _ => None,
            });
            self.report(first_report, seen);
        }
        for &event in &events {
            self.follow(event, seen);
        }
        // Asked last, because the answer is newer than every event that was waiting.
        if events.iter().any(|event| matches!(event, Event::Dropped)) {
            outcome = outcome.and_then(|()| self.ask_positions());
            self.report(None, seen);
        }
        if outcome.is_err() {
            self.tell(Reported::default(), None, seen);
        }
        outcome
    }

    fn follow(&mut self, event: Event, seen: &mut Vec<StampedInput>) {
        match (event, self.discarding) {
            (Event::Dropped, _) => self.discarding = true,
            (Event::Report(_), true) => self.discarding = false,
            (Event::Moved(..), true) | (Event::MovedBy(..), _) => {}
            (Event::Report(time), false) => self.report(Some(time), seen),
            (Event::Moved(control, value), false) => {
                self.positions.insert(control, value);
                let position = |wired: Control| (wired == control).then_some(value);
                self.contacts.update(position);
                match &mut self.role.meaning {
                    ControlMeaning::Panel(switches) => switches.update(position),
                    ControlMeaning::Keyboard => {
                        self.typed.extend(typing::typed(control, value, &self.positions));
                    }
                }
            }
        }
    }

    fn ask_positions(&mut self) -> io::Result<()> {
        self.positions = self.device.positions()?;
        self.follow_positions();
        Ok(())
    }

    fn follow_positions(&mut self) {
        let position = |control| Some(self.positions.get(&control).copied().unwrap_or(0));
        self.contacts.update(position);
        if let ControlMeaning::Panel(switches) = &mut self.role.meaning {
            switches.update(position);
        }
    }

    fn report(&mut self, time: Option<SystemTime>, seen: &mut Vec<StampedInput>) {
        let (familiarity, contacts) = (Some((self.role.familiarity, 0)), self.contacts.closed());
        let mut now = Reported { familiarity, contacts, ..Reported::default() };
        if let ControlMeaning::Panel(switches) = &self.role.meaning {
            (now.closed, now.jammed) = (switches.closed(), switches.jammed());
        }
        self.tell(now, time, seen);
        seen.extend(self.typed.drain(..).map(|input| (time, input)));
    }

    fn tell(&mut self, now: Reported, time: Option<SystemTime>, seen: &mut Vec<StampedInput>) {
        let before = std::mem::replace(&mut self.reported, now);
        let (now, id) = (&self.reported, self.id);
        let familiarity = changes(
            (before.familiarity.as_slice(), |_| Signal::Unplugged(id)),
            (now.familiarity.as_slice(), |familiarity| Signal::Plugged(id, familiarity)),
        );
        let jams = changes((&before.jammed, Signal::Freed), (&now.jammed, Signal::Jammed));
        let contacts = changes((&before.contacts, Signal::Opened), (&now.contacts, Signal::Closed));
        let switches = changes((&before.closed, Input::Release), (&now.closed, Input::Press));
        let inputs = familiarity.chain(jams).chain(contacts).map(Input::Signal).chain(switches);
        seen.extend(inputs.map(|input| (time, input)));
    }
}

/// Releases come first, so that a stick thrown across is never both left and right.
fn changes<T: Copy + PartialEq, Output>(
    (before, gone): (&[(T, usize)], impl Fn(T) -> Output),
    (now, come): (&[(T, usize)], impl Fn(T) -> Output),
) -> impl Iterator<Item = Output> {
    let went = before.iter().filter(|item| !now.contains(item)).map(move |item| gone(item.0));
    went.chain(now.iter().filter(|item| !before.contains(item)).map(move |item| come(item.0)))
}
