//! A USB encoder laid out like a DragonRise "zero delay" board, made with uinput.

use std::io::ErrorKind;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result};
use evdev::raw_stream::RawDevice;
use evdev::uinput::VirtualDevice;
use evdev::{
    AbsInfo, AbsoluteAxisCode, AttributeSet, BusType, InputEvent, InputId, KeyCode, UinputAbsSetup,
};
use serde::Deserialize;

const BUTTONS: std::ops::RangeInclusive<u16> = 288..=299;
const AXES: [u16; 5] = [0, 1, 2, 3, 5];
const HAT: [AbsoluteAxisCode; 2] = [AbsoluteAxisCode::ABS_HAT0X, AbsoluteAxisCode::ABS_HAT0Y];

/// One event in a report of its own, and the pause after it.
#[derive(Deserialize)]
pub struct Step {
    kind: u16,
    code: u16,
    value: i32,
    pause_ms: u64,
}

/// What the encoder says that it is.
#[derive(Deserialize)]
pub struct Model {
    name: String,
    vendor: u16,
    product: u16,
}

/// Dropping it unplugs it.
pub struct Encoder {
    device: VirtualDevice,
    /// The agent's own hold on it, which lasts while this is open.
    grabbed: Option<RawDevice>,
}

impl Encoder {
    pub fn plug(model: &Model) -> Result<Self> {
        let mut builder = VirtualDevice::builder()?
            .name(&model.name)
            .input_id(InputId::new(BusType::BUS_USB, model.vendor, model.product, 0x0110))
            .with_keys(&BUTTONS.map(KeyCode).collect::<AttributeSet<_>>())?;
        let axes = AXES.map(|code| (AbsoluteAxisCode(code), AbsInfo::new(127, 0, 255, 0, 15, 0)));
        let hat = HAT.map(|code| (code, AbsInfo::new(0, -1, 1, 0, 0, 0)));
        for (code, range) in axes.into_iter().chain(hat) {
            builder = builder.with_absolute_axis(&UinputAbsSetup::new(code, range))?;
        }
        Ok(Self { device: builder.build()?, grabbed: None })
    }

    pub fn play(&mut self, steps: &[Step]) -> Result<()> {
        for step in steps {
            self.device.emit(&[InputEvent::new(step.kind, step.code, step.value)])?;
            sleep(Duration::from_millis(step.pause_ms));
        }
        Ok(())
    }

    fn open(&mut self) -> Result<RawDevice> {
        let mut nodes = self.device.enumerate_dev_nodes_blocking()?;
        Ok(RawDevice::open(nodes.next().context("it has no node")??)?)
    }

    pub fn grab(&mut self) -> Result<()> {
        let reader = self.open()?;
        Ok(self.grabbed.insert(reader).grab()?)
    }

    pub fn ungrab(&mut self) {
        self.grabbed = None;
    }

    pub fn is_grabbed(&mut self) -> Result<bool> {
        match self.open()?.grab() {
            Err(error) if error.kind() == ErrorKind::ResourceBusy => Ok(true),
            grabbed => Ok(grabbed.map(|()| false)?),
        }
    }
}
