//! Sticks and buttons. A thread finds and reads the devices; the frame thread takes their edges.

mod contact_map;
mod controller;
mod desktop;
mod device;
mod diagnose;
mod grabbed;
mod kernel;
mod merge;
mod panel;
mod pointer;
mod profile;
mod roles;
#[cfg(test)]
mod tests;
mod typing;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::Instant;

use anyhow::Result;
use naqbu_records::Wiring;

use crate::journal::Journal;
use crate::node::SCAN_PERIOD;
pub use desktop::start_on_desktop;
use device::InputDevices;
pub use diagnose::{Grabs, diagnose};
pub use grabbed::GrabbedControls;
pub use kernel::Evdev;
pub use panel::TimedInput;
use panel::{ClockPair, Panel};
pub use pointer::PointerMotion;
pub use roles::DeviceRules;

/// When this many edges wait the reader stops, and the kernel's own buffers take over.
const QUEUE_LENGTH: usize = 1024;

/// The frame thread's end of the controls.
pub struct InputReceiver {
    /// It closes only if the controls' thread dies.
    pub edges: Receiver<TimedInput>,
    pub motions: Receiver<PointerMotion>,
    /// A new list, whenever it changes.
    pub taken: Receiver<Arc<GrabbedControls>>,
    wirings: SyncSender<Wiring>,
    sent: Wiring,
    is_empty: Arc<AtomicBool>,
}

/// The controls thread's end, which sends inputs to an [`InputReceiver`].
pub struct InputSender {
    pub edges: SyncSender<TimedInput>,
    pub motions: SyncSender<PointerMotion>,
    pub taken: SyncSender<Arc<GrabbedControls>>,
    pub wirings: Receiver<Wiring>,
    /// Set while there is nothing to play with.
    pub is_empty: Arc<AtomicBool>,
}

impl InputReceiver {
    /// Connects a machine and a panel that both start with this wiring.
    pub fn new(wiring: Wiring) -> (Self, InputSender) {
        let (edge_sender, edges) = sync_channel(QUEUE_LENGTH);
        let (motion_sender, motions) = sync_channel(QUEUE_LENGTH);
        let (taken_sender, taken) = sync_channel(1);
        let (wirings, wiring_receiver) = sync_channel(1);
        let is_empty = Arc::default();
        let sender = InputSender {
            edges: edge_sender,
            motions: motion_sender,
            taken: taken_sender,
            wirings: wiring_receiver,
            is_empty: Arc::clone(&is_empty),
        };
        (Self { edges, motions, taken, wirings, sent: wiring, is_empty }, sender)
    }

    /// Whether the last scan found no stick, keyboard, touchscreen or mouse.
    pub fn is_empty(&self) -> bool {
        self.is_empty.load(Ordering::Relaxed)
    }

    /// Passes on the machine's wiring if it has changed, or leaves that for a later call.
    pub fn rewire(&mut self, wiring: &Wiring) {
        if *wiring != self.sent && self.wirings.try_send(wiring.clone()).is_ok() {
            self.sent.clone_from(wiring);
        }
    }
}

/// Starts reading every control, present and future.
pub fn start(rules: DeviceRules, taught: &Wiring) -> Result<InputReceiver> {
    start_on(Evdev, rules, taught)
}

fn start_on(
    source: impl InputDevices + Send + 'static,
    mut rules: DeviceRules,
    taught: &Wiring,
) -> Result<InputReceiver> {
    rules.taught.clone_from(taught);
    let (receiver, sender) = InputReceiver::new(taught.clone());
    let forward = move || forward(source, rules, &sender);
    thread::Builder::new().name("controls".into()).spawn(forward)?;
    Ok(receiver)
}

fn forward(source: impl InputDevices, rules: DeviceRules, sender: &InputSender) -> Result<()> {
    let InputSender { edges, motions, taken, wirings, is_empty } = sender;
    let mut told = Vec::new();
    let mut panel = Panel::new(source, rules, Journal::stderr(), Instant::now());
    loop {
        panel.scan();
        is_empty.store(panel.is_empty(), Ordering::Relaxed);
        let devices = panel.taken();
        if devices != told
            && taken.try_send(Arc::new(GrabbedControls::new(devices.clone()))).is_ok()
        {
            told = devices;
        }
        let next_scan = Instant::now() + SCAN_PERIOD;
        while let Some(left) = next_scan.checked_duration_since(Instant::now()) {
            panel.wait(left);
            wirings.try_iter().for_each(|taught| panel.rewire(taught));
            panel.read(ClockPair::now).into_iter().try_for_each(|edge| edges.send(edge))?;
            panel.read_pointers().into_iter().try_for_each(|motion| motions.send(motion))?;
        }
    }
}
