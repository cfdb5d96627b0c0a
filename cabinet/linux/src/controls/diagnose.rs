//! What `doctor` says of the controls. It leaves a running game's alone.

use std::io::ErrorKind;

use naqbu_machine::Familiarity;

use super::device::{Device, InputDevices};
use super::pointer::PointerKind;
use super::roles::DeviceRules;
use crate::finding::{Finding, Severity};

const TEACH: &str = "Teach it in the wiring wizard: the service menu's Controls page.";

/// How to learn which controls another program has grabbed. The kernel does not say who has one.
#[derive(Clone, Copy)]
pub enum Grabs<'a> {
    /// The game is running and has the rest. It was refused those of these names.
    Reported(&'a [String]),
    /// No game is running, so each is grabbed for an instant.
    Probed,
}

impl Grabs<'_> {
    fn has_taken(self, device: &mut impl Device) -> bool {
        match self {
            Self::Reported(names) => names.contains(&device.identity().to_string()),
            Self::Probed => {
                let probe = device.grab().and_then(|()| device.ungrab());
                probe.is_err_and(|error| error.kind() == ErrorKind::ResourceBusy)
            }
        }
    }
}

pub fn diagnose(source: &impl InputDevices, rules: &DeviceRules, grabs: Grabs) -> Vec<Finding> {
    let (mut findings, mut pointers) = (Vec::new(), Vec::new());
    for node in source.nodes() {
        let mut device = match source.open(&node) {
            Ok(device) => device,
            Err(error) => {
                let refused = error.kind() == ErrorKind::PermissionDenied;
                let fix = if refused { "Use sudo, or join the group input." } else { "Replug it." };
                let what = format!("cannot open {}: {error}", node.path.display());
                findings.push(Finding::fail(what, fix));
                continue;
            }
        };
        let identity = device.identity();
        let (role, kind) = (rules.role(&identity, identity.socket()), PointerKind::of(&identity));
        if (role.is_some() || kind.is_some()) && grabs.has_taken(&mut device) {
            let fix = format!("Stop that program. `fuser -v {}` lists it.", node.path.display());
            findings.push(Finding::fail(format_args!("another program has taken {identity}"), fix));
            continue;
        }
        let Some(role) = role else {
            let what = kind.map(|kind| format!("{identity} is used as {}", kind.name()));
            pointers.extend(what.map(Finding::ok));
            continue;
        };
        let what = format!("{identity} is used as {}", role.name);
        findings.push(match role.familiarity {
            Familiarity::Known => Finding::ok(what),
            Familiarity::Guessed => Finding::warn(format_args!("{what}, which is a guess"), TEACH),
            Familiarity::Unknown => Finding::warn(format_args!("{identity} is unknown"), TEACH),
        });
    }
    if findings.is_empty() {
        let fix = "Plug in the encoder, and look for it in `dmesg`.";
        let what = "there is no stick, encoder or keyboard";
        // A touchscreen is enough to play, but cannot open the service menu.
        let verdict = if pointers.is_empty() { Severity::Fail } else { Severity::Warn };
        findings.push(Finding { verdict, ..Finding::fail(what, fix) });
    }
    findings.append(&mut pointers);
    findings
}
