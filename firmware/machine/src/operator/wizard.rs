//! The wiring wizard: it asks for each switch in turn, and notes which contact answers.
//!
//! A contact is taken when it has been let go. Of several that close together, as when a stick
//! slips onto a diagonal or springs back, the one that was closed longest counts.

use heapless::Vec;
use naqbu_records::{Contact, ContactStroke, DeviceId, Millis, Switch};
use strum::{EnumCount, VariantArray};

use super::devices::Devices;
use crate::input::{Familiarity, Input, Pointing, Signal};

/// How long a button is held to begin.
const HOLD: Millis = Millis(1000);
/// With no contact for this long it gives up, and changes nothing.
const PATIENCE: Millis = Millis(30_000);
/// The quiet after a release, in which a spring or a trigger comes to rest.
const SETTLING: Millis = Millis(150);
/// The most that it waits for another contact to open.
const LONGEST_SETTLING: Millis = Millis(1000);
/// How long the last page stays up.
const LAST_PAGE_TIME: Millis = Millis(6000);

/// Who is being asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Audience {
    /// It was chosen in the service menu, and hears every device.
    #[default]
    Operator,
    /// It opened by itself. It hears only unknown devices, and any other control sends it away.
    /// It teaches Coin and Test only to one who `is_trusted`, or whose device is the only control.
    Anybody { is_trusted: bool, has_code: bool },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Step {
    #[default]
    Hold,
    Teach(Switch),
    Taught,
    /// It ran out of patience, or a device was unplugged.
    Abandoned,
}

/// What the machine must do for the wizard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Nothing,
    /// Put [`Wizard::lesson`] in force.
    Learn,
    Close,
}

/// The best contact so far of those that have closed and opened again.
#[derive(Clone, Copy)]
struct Candidate {
    contact: Contact,
    closed_for: Millis,
}

#[derive(Default)]
pub(crate) struct Wizard {
    pub(super) audience: Audience,
    pub(super) step: Step,
    /// The switch that the last contact turned out to be already.
    pub(super) duplicate: Option<Switch>,
    lesson: Vec<(Switch, Contact), { Switch::COUNT }>,
    candidate: Option<Candidate>,
    /// A contact that closed before this does not answer the step.
    asked_at: Millis,
    heard_at: Millis,
    /// A button that leaves is down, and will leave if it is let go before it begins the lesson.
    is_tapped: bool,
}

impl Wizard {
    pub(crate) fn new(audience: Audience, now: Millis) -> Self {
        Self { audience, asked_at: now, heard_at: now, ..Self::default() }
    }

    pub(crate) fn lesson(&self) -> &[(Switch, Contact)] {
        &self.lesson
    }

    pub(super) fn step_name(&self, is_storing: bool) -> &'static str {
        #[rustfmt::skip]
        const TEACHING: [&str; Switch::COUNT] = [
            "wizard-up", "wizard-down", "wizard-left", "wizard-right", "wizard-a", "wizard-b",
            "wizard-c", "wizard-d", "wizard-e", "wizard-f", "wizard-start", "wizard-coin", "wizard-test",
        ];
        match self.step {
            Step::Hold => "wizard-hold",
            Step::Teach(switch) => TEACHING[switch as usize],
            Step::Taught if is_storing => "wizard-storing",
            Step::Taught => "wizard-done",
            Step::Abandoned => "wizard-abandoned",
        }
    }

    /// Whether buttons and keys may leave it, as they may not while they are being taught.
    pub(crate) fn is_over(&self) -> bool {
        matches!(self.step, Step::Taught | Step::Abandoned)
    }

    pub(crate) fn is_teaching(&self) -> bool {
        matches!(self.step, Step::Teach(_))
    }

    pub(super) fn time_left(&self, now: Millis) -> Millis {
        self.heard_at + if self.is_over() { LAST_PAGE_TIME } else { PATIENCE } - now
    }

    /// Whether something has closed for this step and has yet to be let go.
    pub(super) fn is_answered(&self, devices: &Devices) -> bool {
        self.fresh(devices).next().is_some()
    }

    /// Goes straight to the first switch, because a button has been held already.
    pub(crate) fn begin(&mut self, now: Millis) {
        self.turn_to(Step::Teach(Switch::Up), now);
    }

    /// `devices` has yet to hear of this input.
    pub(crate) fn hear(&mut self, input: Input, devices: &Devices, now: Millis) -> Progress {
        let leaves = |switch| match self.audience {
            Audience::Operator => switch == Switch::B,
            Audience::Anybody { .. } => true,
        };
        match (input, self.step) {
            (_, Step::Taught | Step::Abandoned) => {}
            (Input::Point(Pointing::Down(..)), _) => return Progress::Close,
            (Input::Press(switch), Step::Hold) if leaves(switch) => self.is_tapped = true,
            (Input::Release(switch), Step::Hold) if leaves(switch) && self.is_tapped => {
                return Progress::Close;
            }
            (Input::Signal(Signal::Closed(contact)), _) if !self.hears(contact.device, devices) => {
                return Progress::Close;
            }
            (Input::Signal(Signal::Opened(contact)), Step::Teach(_)) => {
                self.consider_contact(contact, devices, now)
            }
            (Input::Signal(Signal::Unplugged(device)), _) if self.is_learning(device) => {
                self.turn_to(Step::Abandoned, now);
            }
            _ => {}
        }
        Progress::Nothing
    }

    pub(crate) fn tick(&mut self, devices: &Devices, now: Millis) -> Progress {
        let is_pointless = self.audience != Audience::Operator && !devices.has_unknown_device();
        let is_out_of_time = self.time_left(now) == Millis(0);
        match self.step {
            Step::Teach(_) if is_out_of_time => self.turn_to(Step::Abandoned, now),
            _ if is_out_of_time => return Progress::Close,
            Step::Hold | Step::Teach(_) if is_pointless => return Progress::Close,
            Step::Hold => {
                let is_held = |(contact, since): (Contact, Millis)| {
                    contact.stroke == ContactStroke::Press && now - since >= HOLD
                };
                if self.fresh(devices).any(is_held) {
                    self.begin(now);
                }
            }
            Step::Teach(switch) => return self.take_answer(switch, devices, now),
            Step::Taught | Step::Abandoned => {}
        }
        Progress::Nothing
    }

    fn hears(&self, device: DeviceId, devices: &Devices) -> bool {
        self.audience == Audience::Operator
            || devices.familiarity(device) != Some(Familiarity::Known)
    }

    fn is_learning(&self, device: DeviceId) -> bool {
        self.lesson.iter().any(|(_, contact)| contact.device == device)
    }

    /// The contacts that it hears which have closed since this step was asked, each with its time.
    fn fresh(&self, devices: &Devices) -> impl Iterator<Item = (Contact, Millis)> {
        let is_heard = move |contact: Contact| self.hears(contact.device, devices);
        devices
            .closed()
            .filter(move |&(contact, since)| since >= self.asked_at && is_heard(contact))
    }

    fn consider_contact(&mut self, contact: Contact, devices: &Devices, now: Millis) {
        // Its first closing counts, so one that was down before the step was asked is no answer.
        let Some(closed) = devices.closed().find(|(other, _)| *other == contact) else { return };
        let Some((_, since)) = self.fresh(devices).find(|other| *other == closed) else { return };
        let closed_for = now - since;
        if self.candidate.is_none_or(|best| closed_for > best.closed_for) {
            self.candidate = Some(Candidate { contact, closed_for });
        }
        self.heard_at = now;
    }

    /// The answer to this step, once all is still.
    fn settled(&mut self, devices: &Devices, now: Millis) -> Option<Contact> {
        let Candidate { contact, .. } = self.candidate?;
        let is_moving = self.fresh(devices).any(|(other, _)| !other.shares_axis(contact));
        let wait = if is_moving { LONGEST_SETTLING } else { SETTLING };
        if now - self.heard_at < wait {
            return None;
        }
        self.candidate = None;
        let far_end = devices.closed().find(|(other, _)| other.shares_axis(contact));
        match (contact.stroke, far_end.map(|(other, _)| other.stroke)) {
            (ContactStroke::Positive, Some(ContactStroke::Negative)) => {
                Some(Contact { stroke: ContactStroke::Trigger, ..contact })
            }
            // A trigger has left its rest, or a stick is being held again: the answer is yet to come.
            (_, Some(_)) => None,
            (_, None) => Some(contact),
        }
    }

    fn take_answer(&mut self, switch: Switch, devices: &Devices, now: Millis) -> Progress {
        let Some(contact) = self.settled(devices, now) else { return Progress::Nothing };
        let is_same = |other: Contact| {
            let is_whole_axis = [other.stroke, contact.stroke].contains(&ContactStroke::Trigger);
            other == contact || (is_whole_axis && other.shares_axis(contact))
        };
        match self.lesson.iter().find(|(_, other)| is_same(*other)) {
            Some((Switch::Start, _)) => {}
            Some(&(taught, _)) => {
                self.turn_to(self.step, now);
                self.duplicate = Some(taught);
                return Progress::Nothing;
            }
            None => _ = self.lesson.push((switch, contact)),
        }
        let optional = Switch::VARIANTS.iter().filter(|other| !Switch::ESSENTIAL.contains(other));
        let order = Switch::ESSENTIAL.iter().chain(optional).copied();
        let next = order.skip_while(|&other| other != switch).nth(1);
        let next = next.filter(|&next| next != Switch::Coin || self.may_teach_coin(devices));
        self.turn_to(next.map_or(Step::Taught, Step::Teach), now);
        if next.is_none() { Progress::Learn } else { Progress::Nothing }
    }

    fn may_teach_coin(&self, devices: &Devices) -> bool {
        match self.audience {
            Audience::Operator | Audience::Anybody { is_trusted: true, .. } => true,
            Audience::Anybody { has_code, .. } => {
                !has_code && !devices.has_controls_besides(|device| self.is_learning(device))
            }
        }
    }

    fn turn_to(&mut self, step: Step, now: Millis) {
        (self.step, self.asked_at, self.heard_at) = (step, now, now);
        (self.candidate, self.duplicate) = (None, None);
    }
}
