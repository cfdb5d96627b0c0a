//! Chooses a framebuffer, and notices when it appears, changes or goes.

use std::fs;
use std::io;
use std::path::Path;
use std::sync::mpsc::{Receiver, SendError, SyncSender, sync_channel};
use std::time::Duration;

use anyhow::Result;
use naqbu_fonts::Painter;
use naqbu_host::Display as Settings;
use naqbu_render::Mounting;

use super::device::{Device, FramebufferInfo, Framebuffers, ModeReader};
use super::driver::Driver;
use super::geometry::VideoMode;
use super::screen::Screen;
use crate::journal::{FAILURES_BEFORE_REPORT, Journal};

/// More requests for letters than a player can cause between two scans.
const REQUESTS_PER_SCAN: usize = 8;

/// What to draw with from now on.
pub enum ScreenChange<D> {
    Screen(Option<Box<Screen<D>>>),
    /// For the same screen, with the letters that it asked for.
    Painter(Box<Painter>),
}

struct InUse {
    mode: VideoMode,
    flips: bool,
    mode_reader: ModeReader,
}

impl InUse {
    fn is_unchanged(&self) -> bool {
        (self.mode_reader)().is_ok_and(|mode| {
            // Flipping moves the offset. Otherwise someone else has, and the picture is out of sight.
            let offset = if self.flips { self.mode.offset } else { mode.offset };
            VideoMode { offset, ..mode } == self.mode
        })
    }
}

/// Keeps the frame thread supplied with a screen.
pub struct Watcher<S: Framebuffers> {
    source: S,
    settings: Settings,
    journal: Journal,
    changes: SyncSender<ScreenChange<S::Device>>,
    requests: (SyncSender<Mounting>, Receiver<Mounting>),
    /// A request for other letters that arrived while waiting for the next scan.
    pending: Option<Mounting>,
    /// The latest request for letters, which a new screen starts with.
    mounting: Mounting,
    chosen: Option<FramebufferInfo>,
    in_use: Option<InUse>,
    failures: u32,
}

impl<S: Framebuffers> Watcher<S> {
    pub fn new(
        source: S,
        settings: Settings,
        journal: Journal,
        changes: SyncSender<ScreenChange<S::Device>>,
    ) -> Self {
        Self {
            source,
            settings,
            journal,
            changes,
            requests: sync_channel(REQUESTS_PER_SCAN),
            pending: None,
            mounting: Mounting::default(),
            chosen: None,
            in_use: None,
            failures: 0,
        }
    }

    /// Waits for the next scan, but not while the picture waits for letters.
    pub fn wait(&mut self, period: Duration) {
        self.pending = self.requests.1.recv_timeout(period).ok();
    }

    /// Looks once. It fails only when the frame thread has finished.
    pub fn scan(&mut self) -> Result<(), SendError<ScreenChange<S::Device>>> {
        let best = choose(&self.source, &self.settings);
        let requested = self.requests.1.try_iter().last().or(self.pending.take());
        self.mounting = requested.unwrap_or(self.mounting);
        if let Some(in_use) = &self.in_use
            && best == self.chosen
            && in_use.is_unchanged()
        {
            let VideoMode { width, height, .. } = in_use.mode;
            let Some(mounting) = requested else { return Ok(()) };
            let painter = Box::new(Painter::mounted(width, height, mounting));
            return self.changes.send(ScreenChange::Painter(painter));
        }
        if self.in_use.take().is_some() {
            self.journal.note("display: it has changed or gone".into());
            self.changes.send(ScreenChange::Screen(None))?;
        }
        self.failures = if best == self.chosen { self.failures.saturating_add(1) } else { 1 };
        self.chosen.clone_from(&best);
        let is_time_to_report = self.failures == FAILURES_BEFORE_REPORT;
        match best.map(|candidate| (self.open(&candidate), candidate)) {
            Some((Ok((screen, in_use)), FramebufferInfo { node, name })) => {
                let path = node.path.display();
                self.journal.note(format!("display: using {path} ({name}), {screen}"));
                (self.in_use, self.failures) = (Some(in_use), 0);
                self.changes.send(ScreenChange::Screen(Some(Box::new(screen))))?;
            }
            Some((Err(error), candidate)) if is_time_to_report => {
                self.journal.trouble(&candidate.node.path, &error, "video");
            }
            None if is_time_to_report => {
                let wanted = self.settings.device.as_deref().unwrap_or("a framebuffer");
                self.journal.note(format!("display: waiting for {wanted}"));
            }
            _ => {}
        }
        Ok(())
    }

    fn open(&self, candidate: &FramebufferInfo) -> io::Result<(Screen<S::Device>, InUse)> {
        let device = self.source.open(&candidate.node)?;
        let (mode, mode_reader) = (device.mode(), device.mode_reader()?);
        let requests = self.requests.0.clone();
        let screen = Screen::new(device, self.settings.page_flip, requests, self.mounting)?;
        let in_use = InUse { mode, flips: screen.flips(), mode_reader };
        Ok((screen, in_use))
    }
}

pub(super) fn choose(source: &impl Framebuffers, settings: &Settings) -> Option<FramebufferInfo> {
    let mut candidates = source.candidates().into_iter();
    let Some(wanted) = &settings.device else {
        return candidates.min_by_key(|candidate| Driver::of(&candidate.name).preference());
    };
    // A udev rule may have given the device a steadier path, as a link.
    let path = fs::canonicalize(wanted).unwrap_or_else(|_| Path::new(wanted).into());
    candidates.find(|candidate| candidate.name == *wanted || candidate.node.path == path)
}
