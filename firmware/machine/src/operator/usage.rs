//! How each switch has behaved since power-on.

use naqbu_records::Switch;
use strum::{EnumCount, IntoStaticStr};

use crate::controls::Controls;
use crate::input::{Input, Signal};

/// A switch that play needs is silent once the others have been pressed this often without it.
pub(super) const SILENT_AFTER: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(super) enum SwitchFault {
    Stuck,
    Silent,
}

#[derive(Clone, Copy, Default)]
struct Record {
    /// Chatter counts too, so that a worn switch shows.
    presses: u32,
    /// The same since the switch test opened.
    tests: u32,
    /// Presses of other switches since its last.
    passed_over: u32,
    /// On how many devices it has been closed from the first.
    jams: u8,
}

#[derive(Default)]
pub(crate) struct SwitchUsage([Record; Switch::COUNT]);

impl SwitchUsage {
    pub(crate) fn note(&mut self, input: Input) {
        match input {
            Input::Press(switch) => {
                for other in &mut self.0 {
                    other.passed_over = other.passed_over.saturating_add(1);
                }
                let record = &mut self.0[switch as usize];
                record.presses = record.presses.saturating_add(1);
                record.tests = record.tests.saturating_add(1);
                record.passed_over = 0;
            }
            Input::Signal(Signal::Jammed(switch)) => self.count_jam(switch, 1),
            Input::Signal(Signal::Freed(switch)) => self.count_jam(switch, -1),
            _ => {}
        }
    }

    fn count_jam(&mut self, switch: Switch, change: i8) {
        let jams = &mut self.0[switch as usize].jams;
        *jams = jams.saturating_add_signed(change);
    }

    pub(crate) fn begin_test(&mut self) {
        self.0.iter_mut().for_each(|record| record.tests = 0);
    }

    pub(super) fn presses(&self, switch: Switch) -> u32 {
        self.0[switch as usize].presses
    }

    pub(super) fn tests(&self, switch: Switch) -> u32 {
        self.0[switch as usize].tests
    }

    /// A Test switch may be of the kind that stays on.
    pub(crate) fn is_stuck(&self, switch: Switch, controls: &Controls) -> bool {
        switch != Switch::Test && (self.0[switch as usize].jams > 0 || controls.is_stuck(switch))
    }

    pub(super) fn fault(&self, switch: Switch, controls: &Controls) -> Option<SwitchFault> {
        if self.is_stuck(switch, controls) {
            return Some(SwitchFault::Stuck);
        }
        let is_unused = self.0[switch as usize].passed_over >= SILENT_AFTER;
        (is_unused && Switch::ESSENTIAL.contains(&switch)).then_some(SwitchFault::Silent)
    }
}
