//! On Linux the cabinet's own code reads them, so a stick does at a desk what it will do there.

use std::time::Duration;

use anyhow::Result;
use naqbu_cabinet::controls::{DeviceRules, InputReceiver, start_on_desktop};
use naqbu_host::Controls;
use naqbu_machine::Input;
use naqbu_records::Wiring;
use naqbu_text::log;

pub struct Gamepads(InputReceiver);

impl Gamepads {
    pub fn start(settings: &Controls, taught: &Wiring) -> Result<Self> {
        // A cabinet's config file may name a folder that this machine does not have.
        let rules = DeviceRules::load_or_built_in(settings, log)?;
        start_on_desktop(rules, taught).map(Self)
    }

    /// The oldest input that is waiting, and how long ago it happened.
    pub fn next_input(&mut self) -> Option<(Duration, Input)> {
        self.0.edges.try_recv().ok().map(|edge| (edge.at.elapsed(), edge.input))
    }

    pub fn rewire(&mut self, taught: &Wiring) {
        self.0.rewire(taught);
    }
}
