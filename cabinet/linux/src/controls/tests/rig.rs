//! A panel on a pretend kernel, with clocks that the test moves.

use std::cell::{RefCell, RefMut};
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::rc::Rc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant, SystemTime};

use naqbu_host::Controls;
use naqbu_machine::Input;

use crate::controls::DeviceRules;
use crate::controls::device::{Control, Device, Event, Identity, InputDevices, Positions};
use crate::controls::panel::{ClockPair, Panel};
use crate::journal::Journal;
use crate::node::Node;

pub struct DeviceState {
    identity: Identity,
    pub positions: Positions,
    pub events: Vec<Event>,
    pub grabbed: bool,
    pub forbidden: bool,
    pub unplugged: bool,
}

#[derive(Clone)]
pub struct FakeDevice(Rc<RefCell<DeviceState>>);

impl FakeDevice {
    pub fn state(&self) -> RefMut<'_, DeviceState> {
        self.0.borrow_mut()
    }
}

impl Device for FakeDevice {
    fn identity(&self) -> Identity {
        self.0.borrow().identity.clone()
    }

    fn grab(&mut self) -> io::Result<()> {
        let taken = std::mem::replace(&mut self.state().grabbed, true);
        if taken { Err(ErrorKind::ResourceBusy.into()) } else { Ok(()) }
    }

    fn ungrab(&mut self) -> io::Result<()> {
        self.state().grabbed = false;
        Ok(())
    }

    fn read(&mut self, events: &mut Vec<Event>) -> io::Result<()> {
        let mut state = self.state();
        events.append(&mut state.events);
        if state.unplugged { Err(ErrorKind::NotFound.into()) } else { Ok(()) }
    }

    fn positions(&self) -> io::Result<Positions> {
        Ok(self.0.borrow().positions.clone())
    }
}

#[derive(Clone, Default)]
pub struct FakeDevices(Rc<RefCell<BTreeMap<Node, FakeDevice>>>);

impl InputDevices for FakeDevices {
    type Device = FakeDevice;

    fn nodes(&self) -> Vec<Node> {
        let devices = self.0.borrow();
        let plugged = devices.iter().filter(|(_, plug)| !plug.state().unplugged);
        plugged.map(|(node, _)| node.clone()).collect()
    }

    fn open(&self, node: &Node) -> io::Result<FakeDevice> {
        let plug = self.0.borrow()[node].clone();
        if plug.state().forbidden { Err(ErrorKind::PermissionDenied.into()) } else { Ok(plug) }
    }

    fn wait(&self, _: &[&FakeDevice], _: Duration) {}
}

pub struct Rig {
    pub panel: Panel<FakeDevices>,
    pub devices: FakeDevices,
    start: Instant,
    pub now: ClockPair,
    pub journal: Receiver<String>,
}

impl Rig {
    pub fn new() -> Self {
        Self::with(DeviceRules::load(&Controls::default()).unwrap())
    }

    /// A panel that has found this one device.
    pub fn with_device(identity: Identity) -> (Self, FakeDevice) {
        let mut rig = Self::new();
        let plug = rig.plug(0, identity);
        (rig, plug)
    }

    pub fn with(rules: DeviceRules) -> Self {
        let now = ClockPair { steady: Instant::now(), wall: SystemTime::UNIX_EPOCH };
        let (devices, (recorder, journal)) = (FakeDevices::default(), Journal::recording());
        let panel = Panel::new(devices.clone(), rules, recorder, now.steady);
        Self { panel, devices, start: now.steady, now, journal }
    }

    /// Connects a device as `event<number>`, with every axis at zero as the kernel starts it.
    pub fn connect(&mut self, number: u32, identity: Identity) -> FakeDevice {
        let (positions, events, grabbed, forbidden, unplugged) = Default::default();
        let state = DeviceState { identity, positions, events, grabbed, forbidden, unplugged };
        let plug = FakeDevice(Rc::new(RefCell::new(state)));
        let mut devices = self.devices.0.borrow_mut();
        let (path, inode) = (format!("/dev/input/event{number}").into(), devices.len() as u64);
        devices.insert(Node { number, path, inode }, plug.clone());
        plug
    }

    /// Connects a device and lets the panel find it.
    pub fn plug(&mut self, number: u32, identity: Identity) -> FakeDevice {
        let plug = self.connect(number, identity);
        self.scan();
        plug
    }

    pub fn scan(&mut self) {
        self.panel.scan();
    }

    pub fn pass(&mut self, milliseconds: u64) {
        self.now.steady += Duration::from_millis(milliseconds);
        self.now.wall += Duration::from_millis(milliseconds);
    }

    /// Queues one report in which these controls move.
    pub fn send<C: Into<Control> + Copy>(&self, plug: &FakeDevice, moves: &[(C, i32)]) {
        let mut state = plug.state();
        for &(control, value) in moves {
            state.positions.insert(control.into(), value);
            state.events.push(Event::Moved(control.into(), value));
        }
        state.events.push(Event::Report(self.now.wall));
    }

    /// What the game hears of one move.
    pub fn after(&mut self, plug: &FakeDevice, control: impl Into<Control>, to: i32) -> Vec<Input> {
        self.send(plug, &[(control.into(), to)]);
        self.inputs()
    }

    pub fn inputs(&mut self) -> Vec<Input> {
        self.edges().into_iter().map(|(_, input)| input).collect()
    }

    /// What the game hears, each with its milliseconds since the start.
    pub fn edges(&mut self) -> Vec<(u128, Input)> {
        let mut edges = self.everything();
        edges.retain(|(_, input)| !matches!(input, Input::Signal(_)));
        edges
    }

    /// The same with what only the service menu hears.
    pub fn everything(&mut self) -> Vec<(u128, Input)> {
        let edges = self.panel.read(|| self.now).into_iter();
        edges.map(|edge| ((edge.at - self.start).as_millis(), edge.input)).collect()
    }
}
