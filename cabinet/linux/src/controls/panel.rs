//! Every controller merged into one control panel, as devices come and go.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::time::{Duration, Instant, SystemTime};

use naqbu_machine::Input;
use naqbu_records::{DeviceId, Wiring};

use super::controller::Controller;
use super::device::{Device, Identity, InputDevices};
use super::merge::SwitchMerger;
use super::pointer::{Pointer, PointerKind, PointerMotion};
use super::roles::DeviceRules;
use crate::journal::{FAILURES_BEFORE_REPORT, Journal};
use crate::node::Node;

/// One input, and when it happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedInput {
    pub at: Instant,
    pub input: Input,
}

/// One moment by both clocks. The kernel stamps events by the wall clock, which can be stepped,
/// so only their age is taken from it.
#[derive(Clone, Copy, Debug)]
pub struct ClockPair {
    pub steady: Instant,
    pub wall: SystemTime,
}

impl ClockPair {
    pub fn now() -> Self {
        Self { steady: Instant::now(), wall: SystemTime::now() }
    }

    /// When something with this stamp happened, given that it was not before `earliest`.
    fn date(self, stamp: Option<SystemTime>, earliest: Instant) -> Instant {
        let age = stamp.and_then(|stamp| self.wall.duration_since(stamp).ok()).unwrap_or_default();
        self.steady - age.min(self.steady.duration_since(earliest))
    }
}

enum DeviceSlot<D> {
    Controller(Box<Controller<D>>),
    Pointer(Box<Pointer<D>>),
    /// Not a control.
    Ignored,
    Failing {
        attempts: u32,
        /// Its name, if another program has grabbed it.
        taken: Option<String>,
    },
}

impl<D> DeviceSlot<D> {
    /// The device, if it is being read.
    fn device(&self) -> Option<&D> {
        match self {
            Self::Controller(controller) => Some(&controller.device),
            Self::Pointer(pointer) => Some(&pointer.device),
            Self::Ignored | Self::Failing { .. } => None,
        }
    }
}

/// The cabinet's controls.
pub struct Panel<B: InputDevices> {
    source: B,
    rules: DeviceRules,
    journal: Journal,
    slots: BTreeMap<Node, DeviceSlot<B::Device>>,
    merger: SwitchMerger,
    last_read: Instant,
}

impl<B: InputDevices> Panel<B> {
    pub fn new(source: B, rules: DeviceRules, journal: Journal, now: Instant) -> Self {
        let (slots, merger) = (BTreeMap::new(), SwitchMerger::new(rules.stuck));
        Self { source, rules, journal, slots, merger, last_read: now }
    }

    /// Takes up new devices, and tries again those that could not be opened.
    pub fn scan(&mut self) {
        let nodes = self.source.nodes();
        // A device in use leaves through `read`, which lets go of its switches.
        self.slots.retain(|node, slot| slot.device().is_some() || nodes.contains(node));
        for node in &nodes {
            let attempts = match self.slots.get(node) {
                None => 1,
                Some(DeviceSlot::Failing { attempts, .. }) => attempts.saturating_add(1),
                Some(_) => continue,
            };
            let mut identity = None;
            let attached = self.source.open(node).and_then(|device| {
                let identity = identity.insert(device.identity());
                self.attach(device, identity, &nodes)
            });
            let slot = attached.unwrap_or_else(|error| {
                if attempts == FAILURES_BEFORE_REPORT {
                    self.journal.trouble(&node.path, &error, "input");
                }
                let taken = identity.filter(|_| error.kind() == ErrorKind::ResourceBusy);
                DeviceSlot::Failing { attempts, taken: taken.as_ref().map(Identity::to_string) }
            });
            self.slots.insert(node.clone(), slot);
        }
    }

    /// Whether there is nothing to play with.
    pub fn is_empty(&self) -> bool {
        self.slots.values().all(|slot| slot.device().is_none())
    }

    /// The names of the controls that another program had at the last scan.
    pub fn taken(&self) -> Vec<String> {
        let names = self.slots.values().filter_map(|slot| match slot {
            DeviceSlot::Failing { taken, .. } => taken.clone(),
            DeviceSlot::Controller(_) | DeviceSlot::Pointer(_) | DeviceSlot::Ignored => None,
        });
        names.collect()
    }

    fn attach(
        &self,
        mut device: B::Device,
        identity: &Identity,
        present: &[Node],
    ) -> io::Result<DeviceSlot<B::Device>> {
        let id = self.free_id(identity, present);
        let mut grab = || if B::IS_SHARED { Ok(()) } else { device.grab() };
        let Some(role) = self.rules.role(identity, id) else {
            let Some(kind) = PointerKind::of(identity) else { return Ok(DeviceSlot::Ignored) };
            grab()?;
            let pointer = Pointer::new(device, kind, self.rules.touch)?;
            self.journal.note(format!("controls: using {identity} as {}", kind.name()));
            return Ok(DeviceSlot::Pointer(Box::new(pointer)));
        };
        let line = format!("controls: using {identity} as {}", role.name);
        grab()?;
        let controller = Controller::new(device, id, role, self.rules.contacts(identity, id))?;
        self.journal.note(line);
        Ok(DeviceSlot::Controller(Box::new(controller)))
    }

    /// A board for two players can appear twice in one socket under one name, player one first.
    fn free_id(&self, identity: &Identity, present: &[Node]) -> DeviceId {
        let ids = present.iter().filter_map(|node| match self.slots.get(node)? {
            DeviceSlot::Controller(controller) => Some(controller.id),
            _ => None,
        });
        let in_use: Vec<_> = ids.collect();
        let mut id = identity.socket();
        while in_use.contains(&id) {
            id.0 = id.0.wrapping_add(1);
        }
        id
    }

    /// Follows what the wizard has been taught. A device that it does not touch is not disturbed.
    pub fn rewire(&mut self, taught: Wiring) {
        let before = std::mem::replace(&mut self.rules.taught, taught);
        for slot in self.slots.values_mut() {
            if let DeviceSlot::Controller(controller) = slot
                && !before.of(controller.id).eq(self.rules.taught.of(controller.id))
                && let Some(role) = self.rules.role(&controller.identity, controller.id)
            {
                self.journal
                    .note(format!("controls: using {} as {}", controller.identity, role.name));
                controller.change_role(role);
            }
        }
    }

    /// Sleeps until there is something to read, or for `limit`.
    pub fn wait(&self, limit: Duration) {
        let devices: Vec<_> = self.slots.values().filter_map(DeviceSlot::device).collect();
        self.source.wait(&devices, limit);
    }

    /// What the touchscreens and mice have done since the last call.
    pub fn read_pointers(&mut self) -> Vec<PointerMotion> {
        let mut motions = Vec::new();
        for slot in self.slots.values_mut() {
            if let DeviceSlot::Pointer(pointer) = slot
                && pointer.read(&mut motions).is_err()
            {
                self.journal.note(format!("controls: lost {}", pointer.identity));
                *slot = DeviceSlot::Failing { attempts: 0, taken: None };
            }
        }
        motions
    }

    /// Everything else that has happened since the last call, in order of time.
    pub fn read(&mut self, clock: impl Fn() -> ClockPair) -> Vec<TimedInput> {
        let earliest = std::mem::replace(&mut self.last_read, clock().steady);
        let mut edges = Vec::new();
        for slot in self.slots.values_mut() {
            let DeviceSlot::Controller(controller) = slot else { continue };
            let mut seen = Vec::new();
            if controller.read(&mut seen).is_err() {
                self.journal.note(format!("controls: lost {}", controller.identity));
                *slot = DeviceSlot::Failing { attempts: 0, taken: None };
            }
            // One device's edges keep their order, whatever the wall clock did between them.
            let (now, mut at) = (clock(), earliest);
            edges.extend(seen.into_iter().map(|(stamp, input)| {
                at = now.date(stamp, at);
                TimedInput { at, input }
            }));
        }
        edges.sort_by_key(|edge| edge.at);
        let merge = |TimedInput { at, input }| {
            self.merger.merge(input, at).map(move |input| TimedInput { at, input })
        };
        edges.into_iter().flat_map(merge).collect()
    }
}
