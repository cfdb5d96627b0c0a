//! Lines for the operator. Under systemd, standard error is the journal.

use std::io::{self, ErrorKind};
use std::path::Path;

/// A new node belongs to root until udev has run, so the first few failures are not logged.
pub const FAILURES_BEFORE_REPORT: u32 = 20;

/// Where a device layer says what it found.
pub struct Journal(Box<dyn Fn(String) + Send>);

impl Journal {
    pub fn stderr() -> Self {
        Self(Box::new(naqbu_text::log))
    }

    /// For tests.
    pub fn recording() -> (Self, std::sync::mpsc::Receiver<String>) {
        let (sender, lines) = std::sync::mpsc::channel();
        (Self(Box::new(move |line| drop(sender.send(line)))), lines)
    }

    pub fn note(&self, line: String) {
        (self.0)(line);
    }

    /// Says why a device that belongs to `group` cannot be used, and what to do about it.
    pub fn trouble(&self, device: &Path, error: &io::Error, group: &str) {
        let advice = match error.kind() {
            ErrorKind::PermissionDenied => format!("; this user must be in the group {group}"),
            ErrorKind::ResourceBusy => "; another program has taken it".to_owned(),
            _ => String::new(),
        };
        self.note(format!("cannot use {}: {error}{advice}", device.display()));
    }
}
