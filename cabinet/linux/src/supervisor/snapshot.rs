//! What the running game says about itself.

use std::sync::Arc;

use naqbu_host::StatusLine;
use naqbu_machine::{Machine, Status};
use naqbu_records::{Health, Millis, SyncError};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::controls::GrabbedControls;

/// One moment of the game loop. Taking it allocates nothing.
pub struct StatusSnapshot {
    status: Status,
    at: Millis,
    frames_shown: u64,
    free_play: bool,
    missing: MissingDevices,
    health: Health,
    has_backup_failed: bool,
    last_sync: Option<Millis>,
    sync_trouble: Option<SyncError>,
}

/// The devices that the game has yet to find, or to be given.
pub struct MissingDevices {
    pub display: bool,
    pub controls: bool,
    pub taken: Arc<GrabbedControls>,
}

/// A snapshot in words, and as the fields of `status --json`.
#[derive(Serialize, Deserialize)]
pub struct StatusReport {
    pub summary: String,
    pub problems: Vec<String>,
    /// The controls that another program has, by name.
    pub taken_controls: Vec<String>,
    pub fields: Map<String, Value>,
}

impl StatusSnapshot {
    pub fn of(machine: &Machine, at: Millis, frames_shown: u64, missing: MissingDevices) -> Self {
        Self {
            status: machine.status(),
            at,
            frames_shown,
            free_play: machine.policy().free_play,
            missing,
            health: machine.health(),
            has_backup_failed: machine.has_backup_failed(),
            last_sync: machine.network().last_success,
            sync_trouble: machine.network().trouble().cloned(),
        }
    }

    /// `from_start` is what went wrong at start-up.
    pub fn report(&self, from_start: &[String]) -> StatusReport {
        let display = self.missing.display.then_some("no display");
        let controls = self.missing.controls.then_some("no controls");
        let backup = self.has_backup_failed.then_some("the daily backup failed");
        let faults = [disk_problem(self.health), display, controls, backup];
        let mut problems: Vec<_> = faults.into_iter().flatten().map(str::to_owned).collect();
        let taken_controls = self.missing.taken.devices.clone();
        problems
            .extend(taken_controls.iter().map(|name| format!("another program has taken {name}")));
        problems.extend(from_start.iter().cloned());
        problems.extend(self.sync_trouble.iter().map(|trouble| format!("sync: {}", trouble.words)));

        let line = StatusLine::from(self.status).to_string();
        let mut fields: Map<_, _> = serde_json::from_str(&line).unwrap_or_default();
        let seconds_since = |then: Millis| self.at.0.saturating_sub(then.0) / 1000;
        fields.insert("free_play".into(), self.free_play.into());
        fields.insert("uptime_seconds".into(), seconds_since(Millis(0)).into());
        fields.insert("seconds_since_sync".into(), self.last_sync.map(seconds_since).into());
        let (has_display, is_writable) = (!self.missing.display, self.health == Health::Sound);
        fields.insert("pid".into(), std::process::id().into());
        fields.insert("display".into(), has_display.into());
        fields.insert("frames_shown".into(), self.frames_shown.into());
        fields.insert("store_writable".into(), is_writable.into());
        fields.insert("ready".into(), (has_display && self.frames_shown > 0 && is_writable).into());
        StatusReport { summary: self.summary(&problems), problems, taken_controls, fields }
    }

    fn summary(&self, problems: &[String]) -> String {
        let Status { screen, credits, outbox, hero, .. } = self.status;
        let mut summary = match (screen, hero) {
            ("title" | "kinglist" | "demo" | "watch", _) | (_, None) => {
                format!("On the {screen} screen")
            }
            (_, Some(hero)) if hero.floor.0 == 0 => "A hero is in town".into(),
            (_, Some(hero)) => format!("A hero is on floor {}", hero.floor.0),
        };
        summary += &match (self.free_play, credits) {
            (true, _) => "; free play".into(),
            (false, 1) => "; coin mode, 1 credit".into(),
            (false, _) => format!("; coin mode, {credits} credits"),
        };
        if outbox > 0 && (self.last_sync.is_some() || self.sync_trouble.is_some()) {
            summary += &format!("; {outbox} to post");
        }
        for problem in problems {
            // systemd's protocol has one assignment on each line.
            summary += &format!("; PROBLEM: {}", problem.replace('\n', " "));
        }
        summary
    }
}

/// In the words of `systemctl status`.
pub fn disk_problem(health: Health) -> Option<&'static str> {
    match health {
        Health::Sound => None,
        Health::Full => Some("cannot save: the disk is full"),
        Health::ReadOnly => Some("cannot save: the disk is read-only"),
        Health::Volatile => Some("saves will be lost at power-off"),
        Health::Unusable => Some("cannot save: the store cannot be used"),
    }
}
