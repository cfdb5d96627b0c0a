//! Starts an installed update once nobody is at the cabinet.

use naqbu_machine::{Input, Machine, Pointing};
use naqbu_records::{CardUpdate, Millis, SystemOrder, SystemQuery};

use super::System;

/// How long attract mode must have run untouched.
const QUIET: Millis = Millis(60_000);
const CHECK_PERIOD: Millis = Millis(1000);
const UNATTENDED_SCREENS: [&str; 5] = ["title", "kinglist", "demo", "watch", "closed"];

#[derive(Default)]
pub(crate) struct UpdateRestart {
    quiet_since: Millis,
    next_check: Millis,
}

impl UpdateRestart {
    pub fn note_input(&mut self, at: Millis, input: Input) {
        // A worn trackball or a loose plug must not put an update off for ever.
        if !matches!(input, Input::Signal(_) | Input::Point(Pointing::Move(..))) {
            self.quiet_since = self.quiet_since.max(at);
        }
    }

    pub fn tick(&mut self, machine: &Machine, system: &mut dyn System, now: Millis) {
        if now < self.next_check {
            return;
        }
        self.next_check = now + CHECK_PERIOD;
        // While the store fails, credits and results are held only in memory.
        if !UNATTENDED_SCREENS.contains(&machine.status().screen) || !machine.health().can_store() {
            self.quiet_since = now;
        }
        if now < self.quiet_since + QUIET {
            return;
        }
        let card = system.answer(&SystemQuery::default(), now).card;
        if card.is_some_and(|card| matches!(card.update, CardUpdate::Ready(_))) {
            let order = Some(SystemOrder::Restart);
            system.answer(&SystemQuery { order, ..SystemQuery::default() }, now);
            // If it is refused, it is tried again after as long.
            self.quiet_since = now;
        }
    }
}
