//! The framebuffer. A thread finds and prepares it; the frame thread only draws.

mod device;
mod diagnose;
#[cfg(test)]
mod diagnose_tests;
mod driver;
#[cfg(test)]
pub mod fake;
mod geometry;
mod kernel;
mod screen;
#[cfg(test)]
mod tests;
mod watcher;

use std::sync::mpsc::{Receiver, TryRecvError, sync_channel};
use std::thread;

use anyhow::{Result, bail};
use framebuffer::Framebuffer;

use crate::journal::Journal;
use crate::node::SCAN_PERIOD;
pub use device::Device;
use device::Framebuffers;
pub use diagnose::diagnose;
pub use kernel::Fbdev;
use screen::Screen;
use watcher::{ScreenChange, Watcher};

/// One scan can withdraw a screen and supply another.
const CHANGES_PER_SCAN: usize = 2;

/// The frame thread's handle to the current screen, if there is one.
pub struct Display<D> {
    changes: Receiver<ScreenChange<D>>,
    screen: Option<Box<Screen<D>>>,
    frames_shown: u64,
}

impl Display<Framebuffer> {
    /// Starts looking for a framebuffer, without waiting for one.
    pub fn start(settings: naqbu_host::Display) -> Result<Self> {
        let (display, mut watcher) = Self::watching(Fbdev, settings, Journal::stderr());
        thread::Builder::new().name("display".into()).spawn(move || {
            while watcher.scan().is_ok() {
                watcher.wait(SCAN_PERIOD);
            }
        })?;
        Ok(display)
    }
}

impl<D: Device> Display<D> {
    fn watching<S: Framebuffers<Device = D>>(
        source: S,
        settings: naqbu_host::Display,
        journal: Journal,
    ) -> (Self, Watcher<S>) {
        let (sender, changes) = sync_channel(CHANGES_PER_SCAN);
        (
            Self { changes, screen: None, frames_shown: 0 },
            Watcher::new(source, settings, journal, sender),
        )
    }

    pub fn is_present(&self) -> bool {
        self.screen.is_some()
    }

    pub fn flip(&mut self) {
        if let Some(screen) = &mut self.screen {
            self.frames_shown += u64::from(screen.flip());
        }
    }

    pub fn frames_shown(&self) -> u64 {
        self.frames_shown
    }

    /// The screen, if there is one just now.
    pub fn screen(&mut self) -> Result<Option<&mut Screen<D>>> {
        loop {
            match self.changes.try_recv() {
                Ok(ScreenChange::Screen(screen)) => self.screen = screen,
                Ok(ScreenChange::Painter(painter)) => {
                    if let Some(screen) = &mut self.screen {
                        screen.receive(painter);
                    }
                }
                Err(TryRecvError::Empty) => return Ok(self.screen.as_deref_mut()),
                Err(TryRecvError::Disconnected) => bail!("the display's thread has stopped"),
            }
        }
    }
}
