//! Input devices through evdev.

use std::io;
use std::os::fd::AsFd;
use std::time::Duration;

use evdev::raw_stream::RawDevice;
use evdev::{EventSummary, InputEvent, PropType, SynchronizationCode as Syn};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};

use super::device::{Control, Device, Event, Identity, InputDevices, Positions, ProductId, Travel};
use crate::node::Node;

/// The event nodes under `/dev/input`.
pub struct Evdev;

impl InputDevices for Evdev {
    // Not `evdev::Device`, which hides overflows and can lose a release in correcting for one.
    type Device = RawDevice;

    fn nodes(&self) -> Vec<Node> {
        Node::list("/dev/input".as_ref(), "event")
    }

    fn open(&self, node: &Node) -> io::Result<RawDevice> {
        let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
        RawDevice::from_fd(rustix::fs::open(&node.path, flags, Mode::empty())?)
    }

    fn wait(&self, devices: &[&RawDevice], limit: Duration) {
        let readable = |device| PollFd::from_borrowed_fd(AsFd::as_fd(device), PollFlags::IN);
        let mut descriptors: Vec<_> = devices.iter().copied().map(readable).collect();
        // A signal only ends the wait early.
        let _ = poll(&mut descriptors, Some(&Timespec::try_from(limit).unwrap_or_default()));
    }
}

impl Device for RawDevice {
    fn identity(&self) -> Identity {
        let id = self.input_id();
        let axes = self.get_absinfo().into_iter().flatten().map(|(axis, info)| {
            (axis.0, Travel { minimum: info.minimum(), maximum: info.maximum() })
        });
        let relative_axes = self.supported_relative_axes().into_iter().flatten();
        Identity {
            name: self.name().unwrap_or_default().to_owned(),
            physical_path: self.physical_path().unwrap_or_default().to_owned(),
            bus: id.bus_type(),
            id: ProductId { vendor: id.vendor(), product: id.product() },
            buttons: self.supported_keys().into_iter().flatten().map(|key| key.0).collect(),
            axes: axes.collect(),
            relative_axes: relative_axes.map(|axis| axis.0).collect(),
            is_direct: self.properties().contains(PropType::DIRECT),
        }
    }

    fn grab(&mut self) -> io::Result<()> {
        RawDevice::grab(self)
    }

    fn ungrab(&mut self) -> io::Result<()> {
        RawDevice::ungrab(self)
    }

    fn read(&mut self, events: &mut Vec<Event>) -> io::Result<()> {
        loop {
            match self.fetch_events() {
                Ok(batch) => events.extend(batch.filter_map(translate)),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Ok(()),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }

    fn positions(&self) -> io::Result<Positions> {
        let held = self.get_key_state()?;
        let axes = self.get_absinfo()?.map(|(axis, info)| (axis.into(), info.value()));
        Ok(held.iter().map(|key| (Control::from(key), 1)).chain(axes).collect())
    }
}

fn translate(event: InputEvent) -> Option<Event> {
    let time = event.timestamp();
    match event.destructure() {
        EventSummary::Key(_, key, value) => Some(Event::Moved(key.into(), value)),
        EventSummary::AbsoluteAxis(_, axis, value) => Some(Event::Moved(axis.into(), value)),
        EventSummary::RelativeAxis(_, axis, distance) => Some(Event::MovedBy(axis.0, distance)),
        EventSummary::Synchronization(_, Syn::SYN_REPORT, _) => Some(Event::Report(time)),
        EventSummary::Synchronization(_, Syn::SYN_DROPPED, _) => Some(Event::Dropped),
        _ => None,
    }
}
