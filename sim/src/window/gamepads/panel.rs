//! From the buttons and axes of any number of pads to one panel's switches, and to the signals
//! that the wiring wizard learns from.

use naqbu_host::Analogue;
use naqbu_machine::{Familiarity, Input, Signal};
use naqbu_records::{Contact, ContactStroke, DeviceId, Switch, Wiring};
use strum::VariantArray;

/// What a button of a plain encoder is, counting from zero, as in `joystick.toml`.
pub fn numbered_button(number: u32) -> Option<Switch> {
    use Switch::{A, B, C, Coin, D, E, F, Start, Test};
    let switches =
        [(0, A), (1, B), (2, C), (3, D), (4, E), (5, F), (8, Coin), (9, Start), (11, Test)];
    switches.into_iter().find(|(button, _)| *button == number).map(|(_, switch)| switch)
}

/// One connected pad. Two of the same make share a `device`, and so what the wizard is taught.
#[derive(Clone, Copy, PartialEq)]
pub struct Pad {
    pub number: usize,
    pub device: DeviceId,
}

/// A contact that is closed, and the switch that it closes.
struct ClosedContact {
    pad: Pad,
    contact: Contact,
    switch: Option<Switch>,
}

pub struct PadPanel {
    thresholds: Analogue,
    taught: Wiring,
    /// Each with its standing before the wizard has wired it.
    pads: Vec<(Pad, Familiarity)>,
    closed: Vec<ClosedContact>,
}

impl PadPanel {
    pub fn new(thresholds: Analogue, taught: Wiring) -> Self {
        Self { thresholds, taught, pads: Vec::new(), closed: Vec::new() }
    }

    pub fn plug(&mut self, pad: Pad, familiarity: Familiarity) -> Vec<Input> {
        let mut inputs = self.unplug(pad);
        self.pads.push((pad, familiarity));
        let familiarity =
            if self.taught.knows(pad.device) { Familiarity::Known } else { familiarity };
        inputs.push(Input::Signal(Signal::Plugged(pad.device, familiarity)));
        inputs
    }

    pub fn unplug(&mut self, pad: Pad) -> Vec<Input> {
        let mut inputs = self.open(|closed| closed.pad == pad);
        let gone = self.pads.extract_if(.., |(other, _)| *other == pad);
        inputs.extend(gone.map(|_| Input::Signal(Signal::Unplugged(pad.device))));
        inputs
    }

    /// A pad whose wiring has changed is announced again, with nothing held.
    pub fn rewire(&mut self, taught: &Wiring) -> Vec<Input> {
        if *taught == self.taught {
            return Vec::new();
        }
        let before = std::mem::replace(&mut self.taught, taught.clone());
        let mut changed = self.pads.clone();
        changed.retain(|(pad, _)| !before.of(pad.device).eq(taught.of(pad.device)));
        changed.into_iter().flat_map(|(pad, familiarity)| self.plug(pad, familiarity)).collect()
    }

    /// `usual` is the switch that it closes unless the wizard has been taught otherwise.
    pub fn button(
        &mut self,
        pad: Pad,
        code: u16,
        usual: Option<Switch>,
        is_down: bool,
    ) -> Vec<Input> {
        let contact = Contact { device: pad.device, code, stroke: ContactStroke::Press };
        self.travel(pad, contact, usual, f32::from(is_down))
    }

    /// `position` runs from -1 to 1, and `usual` has the switches at those ends.
    pub fn axis(
        &mut self,
        pad: Pad,
        code: u16,
        usual: Option<[Switch; 2]>,
        position: f32,
    ) -> Vec<Input> {
        let mut ends = [
            (ContactStroke::Negative, usual.map(|[negative, _]| negative), -position),
            (ContactStroke::Positive, usual.map(|[_, positive]| positive), position),
        ];
        // The end that it has left comes first, so that a stick is never both left and right.
        ends.sort_by(|one, other| one.2.total_cmp(&other.2));
        let follow = |(stroke, usual, share)| {
            self.travel(pad, Contact { device: pad.device, code, stroke }, usual, share)
        };
        ends.into_iter().flat_map(follow).collect()
    }

    fn travel(
        &mut self,
        pad: Pad,
        contact: Contact,
        usual: Option<Switch>,
        share: f32,
    ) -> Vec<Input> {
        let is_this = |closed: &ClosedContact| (closed.pad, closed.contact) == (pad, contact);
        if 100.0 * share <= f32::from(self.thresholds.off_percent) {
            return self.open(is_this);
        }
        if 100.0 * share < f32::from(self.thresholds.on_percent) || self.closed.iter().any(is_this)
        {
            return Vec::new();
        }
        let switch = if self.taught.knows(pad.device) { self.taught_as(contact) } else { usual };
        let press = switch.filter(|&switch| !self.holds(switch)).map(Input::Press);
        self.closed.push(ClosedContact { pad, contact, switch });
        [Input::Signal(Signal::Closed(contact))].into_iter().chain(press).collect()
    }

    fn taught_as(&self, contact: Contact) -> Option<Switch> {
        // The wizard calls an axis that rests at its minimum a trigger.
        let as_signalled = |taught: Contact| match taught.stroke {
            ContactStroke::Trigger => Contact { stroke: ContactStroke::Positive, ..taught },
            _ => taught,
        };
        let mut wires = self.taught.of(contact.device);
        wires.find(|&(_, taught)| as_signalled(taught) == contact).map(|(switch, _)| switch)
    }

    fn open(&mut self, is_opened: impl Fn(&ClosedContact) -> bool) -> Vec<Input> {
        let opened: Vec<_> = self.closed.extract_if(.., |closed| is_opened(closed)).collect();
        let is_released = |switch: &Switch| {
            opened.iter().any(|closed| closed.switch == Some(*switch)) && !self.holds(*switch)
        };
        let releases = Switch::VARIANTS.iter().copied().filter(is_released).map(Input::Release);
        let signals = opened.iter().map(|closed| Input::Signal(Signal::Opened(closed.contact)));
        signals.chain(releases).collect()
    }

    fn holds(&self, switch: Switch) -> bool {
        self.closed.iter().any(|closed| closed.switch == Some(switch))
    }
}

#[cfg(test)]
mod tests {
    use Input::{Press, Release};
    use Switch::{A, Left, Right, Start};

    use super::*;

    const PAD: Pad = Pad { number: 0, device: DeviceId(7) };
    const TWIN: Pad = Pad { number: 1, ..PAD };

    fn panel() -> PadPanel {
        let mut panel = PadPanel::new(Analogue::default(), Wiring::default());
        for pad in [PAD, TWIN] {
            panel.plug(pad, Familiarity::Guessed);
        }
        panel
    }

    fn edges(mut inputs: Vec<Input>) -> Vec<Input> {
        inputs.retain(|input| !matches!(input, Input::Signal(_)));
        inputs
    }

    #[test]
    fn a_stick_does_not_chatter_and_is_never_at_both_ends() {
        let mut panel = panel();
        let mut push = |position| edges(panel.axis(PAD, 0, Some([Left, Right]), position));
        assert_eq!(push(0.45), []);
        assert_eq!(push(0.6), [Press(Right)]);
        assert_eq!([push(0.4), push(0.6)].concat(), []);
        assert_eq!(push(-1.0), [Release(Right), Press(Left)]);
        assert_eq!(push(1.0), [Release(Left), Press(Right)]);
        assert_eq!(push(0.3), [Release(Right)]);
    }

    #[test]
    fn a_switch_opens_when_the_last_pad_that_holds_it_is_unplugged() {
        let mut panel = panel();
        assert_eq!(edges(panel.button(PAD, 0, numbered_button(0), true)), [Press(A)]);
        assert_eq!(edges(panel.button(TWIN, 0, numbered_button(0), true)), []);
        assert_eq!(edges(panel.unplug(PAD)), []);
        assert_eq!(edges(panel.unplug(TWIN)), [Release(A)]);
        assert_eq!(panel.unplug(TWIN), []);
    }

    #[test]
    fn the_wizard_hears_any_button_and_its_lesson_replaces_the_usual_wiring() {
        let mut panel = panel();
        let contact = Contact { device: PAD.device, code: 20, stroke: ContactStroke::Press };
        let heard = panel.button(PAD, 20, numbered_button(20), true);
        assert_eq!(heard, [Input::Signal(Signal::Closed(contact))]);
        let mut taught = Wiring::default();
        taught.learn(&[(Start, contact)]);
        let known = Input::Signal(Signal::Plugged(PAD.device, Familiarity::Known));
        assert_eq!(panel.rewire(&taught).last(), Some(&known));
        assert_eq!(panel.rewire(&taught), []);
        assert_eq!(edges(panel.button(PAD, 20, None, true)), [Press(Start)]);
        assert_eq!(edges(panel.button(PAD, 0, Some(A), true)), []);
    }
}
