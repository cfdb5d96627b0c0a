//! Sound on macOS and Windows, through cpal.

use std::sync::{Arc, OnceLock};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{Device, ErrorKind, Stream};

use crate::output::{Output, TIMEOUT};
use crate::queue::Queue;

/// Plays through the device of this name, or else through the system's default.
pub(super) struct DesktopOutput {
    wanted: Option<String>,
    playing: Option<Playing>,
}

struct Playing {
    _stream: Stream,
    queue: Queue,
    failure: Arc<OnceLock<String>>,
}

impl DesktopOutput {
    pub fn new(wanted: Option<String>) -> Self {
        Self { wanted, playing: None }
    }

    fn device(&self) -> Result<Device, String> {
        let host = cpal::default_host();
        let Some(wanted) = &self.wanted else {
            return host.default_output_device().ok_or_else(|| "there is no sound device".into());
        };
        let devices: Vec<_> = host.output_devices().map_err(|error| error.to_string())?.collect();
        let names: Vec<_> = devices.iter().map(name_of).collect();
        let found = devices.into_iter().zip(&names).find(|(_, name)| *name == wanted);
        found
            .map(|(device, _)| device)
            .ok_or_else(|| format!("{wanted}: there is no such device among {names:?}"))
    }
}

fn name_of(device: &Device) -> String {
    device.description().map_or_else(|_| "a nameless device".into(), |about| about.name().into())
}

/// The device keeps its own rate, since on macOS a change would affect every program.
fn start(device: &Device) -> Result<Playing, cpal::Error> {
    let config = device.default_output_config()?.config();
    let (queue, mut fill) = Queue::new(config.sample_rate, config.channels.into());
    let failure = Arc::new(OnceLock::new());
    let noted = Arc::clone(&failure);
    let note = move |error: cpal::Error| match error.kind() {
        ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied | ErrorKind::Xrun => {}
        _ => _ = noted.set(error.to_string()),
    };
    let stream =
        device.build_output_stream(config, move |out, _| fill(out), note, Some(TIMEOUT))?;
    stream.play()?;
    Ok(Playing { _stream: stream, queue, failure })
}

impl Output for DesktopOutput {
    fn open(&mut self) -> Result<String, String> {
        self.playing = None;
        let device = self.device()?;
        let name = name_of(&device);
        self.playing = Some(start(&device).map_err(|error| format!("{name}: {error}"))?);
        Ok(name)
    }

    fn play(&mut self, samples: &[i16]) -> Result<(), String> {
        let Playing { queue, failure, .. } = self.playing.as_ref().ok_or("it is closed")?;
        let outcome = failure.get().cloned().map_or_else(|| queue.push(samples, TIMEOUT), Err);
        outcome.inspect_err(|_| self.playing = None)
    }
}
